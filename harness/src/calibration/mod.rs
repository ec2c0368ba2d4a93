//! Gets the original's answers from a server that we cannot connect to: by a script that someone runs there.
//!
//! Writing the script and reading its output start from the same case, and make the same plan. Each dataset's part
//! is rehearsed on the emulator, and is kept only if what it prints reads back as what the original does.

mod answers;
mod capture;
mod cell;
mod plan;
mod recording;
mod scratch;
mod transcript;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use plan::{Queries, Trial, batch};
pub(crate) use recording::Recording;
use recording::{Answer, Recorded};
use scratch::Scratch;
use sqlparity_emulation::{Client, Dialect};
use transcript::{Event, Flaw, Tag};

use crate::authority::{Authority, recording_path};
use crate::case::Case;
use crate::diff::Bench;
use crate::digest::fingerprint;
use crate::engine::Engine;
use crate::error::{Error, InputError};
use crate::files::read_output;
use crate::saved::save_data;

const FIRST_LINE: &str = "-- sqlparity calibration script";
/// How many of the script's characters beyond ASCII are printed as a check of its encoding.
const SAMPLE: usize = 20;

/// What a step of calibration did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calibration {
    /// The script that was written, or the recording.
    pub path: PathBuf,
    pub datasets: usize,
    /// `None` until the output has been read: each dataset on which the emulator differs, from 1, and how.
    pub differences: Option<Vec<(usize, String)>>,
    pub notes: Vec<String>,
}

struct Plan<'a> {
    case: &'a Case,
    trials: Vec<Trial<'a>>,
    queries: Queries,
    scratch: Scratch,
    notes: Vec<String>,
}

/// Writes a script of at most `most` datasets for each call. They hold only what `target` can.
pub fn write_calibration(case: &Case, target: &dyn Engine, most: usize, path: &Path) -> Result<Calibration, Error> {
    with_plan(case, target, most, |plan| {
        // Without the mark, sqlcmd and Management Studio take a file for the system's code page.
        let mark = if case.from == Dialect::Teradata { "" } else { "\u{feff}" };
        crate::output::write_file(path, &format!("{mark}{}", plan.script()), |old| {
            old.trim_start_matches('\u{feff}').starts_with(FIRST_LINE)
        })?;
        Ok(Calibration { path: path.into(), datasets: plan.trials.len(), differences: None, notes: plan.notes })
    })
}

/// Reads what that script printed, and stores it beside the original.
pub fn read_calibration(case: &Case, target: &dyn Engine, most: usize, output: &Path) -> Result<Calibration, Error> {
    let text = read_output(output)?;
    with_plan(case, target, most, |mut plan| {
        let answers = plan.answers(&text).map_err(|it| InputError::in_file(output, it.cause).on_line(it.line))?;
        let (mut recorded, mut differences) = (Vec::new(), Vec::new());
        for ((trial, answer), number) in plan.trials.iter().zip(answers).zip(1..) {
            let (bench, data) = (trial.bench, &trial.data);
            let audit = bench.audit(answer.outcome().map(|outcome| (data.clone(), outcome)).into_iter().collect());
            differences.extend(audit.differences.into_iter().map(|difference| (number, difference)));
            if audit.was_on_the_clock {
                plan.notes.push(format!("dataset {number} differs, but the original reads the server's clock"));
            }
            recorded.push(Recorded {
                call: recording::call_name(&bench.job),
                data: save_data(&bench.job.schema, data),
                answer,
            });
        }
        let (path, datasets) = (recording_path(&case.original), recorded.len());
        Recording::new(case, recorded).write(&path)?;
        Ok(Calibration { path, datasets, differences: Some(differences), notes: plan.notes })
    })
}

fn with_plan<T>(
    case: &Case,
    target: &dyn Engine,
    most: usize,
    work: impl FnOnce(Plan) -> Result<T, Error>,
) -> Result<T, Error> {
    let refused = |cause: String| {
        InputError::in_file(
            case.original.name(),
            format!("cannot calibrate this by a script: {cause}. Use --source odbc"),
        )
    };
    let case = &Case { authority: Authority::Emulator, ..case.clone() };
    if case.original.workflow().is_some() || case.original.client() != Client::Plain || case.rerun {
        return Err(refused("it needs sessions of its own, as a job, a utility's script or a rerun does".into()).into());
    }
    let benches = Bench::all(case, target)?.map_err(|reason| refused(reason.message))?;
    work(Plan::new(case, &benches, most).map_err(refused)?)
}

impl<'a> Plan<'a> {
    fn new(case: &'a Case, benches: &'a [Bench<'a>], most: usize) -> Result<Self, String> {
        let (mut queries, mut trials) = (Queries::default(), Vec::new());
        for bench in benches {
            if let Some(halt) = bench.original.unsupported().first() {
                return Err(format!("the emulator does not model {}", halt.what));
            }
            if !bench.original.inputs().is_empty() {
                return Err("it reads files".into());
            }
            for data in bench.datasets_to_record(most) {
                trials.push(Trial::new(bench, data, &mut queries)?);
            }
        }
        let first = trials.first().ok_or("there is no dataset")?;
        let code = String::from_iter(trials.iter().map(Trial::code));
        if case.from == Dialect::Teradata && scratch::defines_procedure(&code) {
            return Err("BTEQ compiles a stored procedure only from a file of its own".into());
        }
        let name = format!("sqlparity_{}", &recording::inputs(case)[..8]);
        let scratch = Scratch::new(name, &first.bench.job.schema, &code)?;
        trials.iter().flat_map(|trial| &trial.built).try_for_each(|built| scratch.check(built))?;
        case.schema.iter().chain([&case.original]).try_for_each(|source| scratch.check_dynamic(&source.listing()))?;
        let mut plan = Self { case, trials: Vec::new(), queries, scratch, notes: Vec::new() };
        let mut flaws = Vec::new();
        for trial in trials {
            match plan.rehearse(&trial) {
                Ok(()) => plan.trials.push(trial),
                Err(flaw) => flaws.push(flaw),
            }
        }
        if let Some(flaw) = flaws.first() {
            let flaw = format!("printing its results changes what it does ({flaw})");
            if plan.trials.len() <= flaws.len() {
                return Err(flaw);
            }
            plan.notes.push(format!("{} of the datasets are left out: on those, {flaw}", flaws.len()));
        }
        Ok(plan)
    }

    fn rehearse(&self, trial: &Trial) -> Result<(), String> {
        let client = if self.case.from == Dialect::Teradata { Client::Bteq } else { Client::Plain };
        let outcome =
            plan::emulate(self.case.from, self.case.settings, client, &trial.script(1, &self.queries, &self.scratch));
        if let Some(halt) = &outcome.halt {
            return Err(format!("the emulator does not model {}", halt.what));
        }
        let answer = answers::rehearsed(&outcome).and_then(|events| answers::answer(trial, &self.queries, &events));
        let outcome = answer.map_err(|flaw| flaw.cause)?.outcome().unwrap_or_default();
        trial.bench.audit(vec![(trial.data.clone(), outcome)]).differences.pop_first().map_or(Ok(()), Err)
    }

    fn body(&self) -> String {
        let part = |(trial, number): (&Trial, usize)| {
            let script = trial.script(number, &self.queries, &self.scratch);
            format!("\n-- Dataset {number}\n{}{script}{}", self.scratch.enter(), self.scratch.leave())
        };
        self.trials.iter().zip(1..).map(part).collect()
    }

    /// What the header must print: the fingerprints of the case and the script, and a sample of text.
    fn checks(&self, body: &str) -> (String, String, String) {
        let beyond_ascii = BTreeSet::from_iter(body.chars().filter(|letter| !letter.is_ascii()));
        let sample = ['a'].into_iter().chain(beyond_ascii.into_iter().rev().take(SAMPLE)).collect();
        (recording::inputs(self.case), fingerprint([body.replace("\r\n", "\n")]), sample)
    }

    fn script(&self) -> String {
        let (dialect, body) = (self.case.from, self.body());
        let (inputs, script, sample) = self.checks(&body);
        let mode = if self.case.settings.ansi_mode { "ANSI" } else { "Teradata" };
        let (advice, start, finish) = match dialect {
            Dialect::Teradata => (
                format!("Log on with BTEQ in {mode} mode and the character set UTF8, and .RUN this file"),
                ".SET WIDTH 65531\n.SET FOLDLINE OFF\n.SET ERROROUT STDOUT\n",
                "",
            ),
            _ => (
                "Run this with sqlcmd, without -b, or in Management Studio with Results to Text".to_owned(),
                "SET NOCOUNT ON;\nSET QUOTED_IDENTIFIER ON;\nGO\n",
                if dialect == Dialect::Tsql { "SET NOEXEC OFF;\nGO\n" } else { "" },
            ),
        };
        let say = |tag, value: &str| batch(dialect, &capture::marker(dialect, tag, value));
        format!(
            "{FIRST_LINE}\n-- {advice}.\n-- Save all that it prints, errors too, for `sqlparity calibrate --read`.\n\
             {start}{}{}{}-- This error is meant: it shows that errors reach the output.\n{}{body}\n-- The end\n{}{finish}",
            self.scratch.claim(),
            say(Tag::Header, &format!("{inputs}{}{script}", cell::END)),
            plan::echo(dialect, &sample),
            batch(dialect, "SELECT 1 / 0 AS p0;"),
            say(Tag::Finish, ""),
        )
    }

    fn answers(&self, output: &str) -> Result<Vec<Answer>, Flaw> {
        let events = transcript::events(output)?;
        let is = |wanted: Tag| move |(_, event): &(u32, Event)| matches!(event, Event::Frame(tag, _) if *tag == wanted);
        let flaw = |line, cause: &str| Flaw { line, cause: cause.into() };
        let start = events.iter().rposition(is(Tag::Header));
        let start =
            start.ok_or_else(|| flaw(1, "this is not the output of a calibration script, or it lacks its start"))?;
        let mut parts = events[start..].chunk_by(|_, next| !is(Tag::Dataset)(next));
        self.check_header(parts.next().unwrap_or_default())?;
        if !events[start..].iter().any(is(Tag::Finish)) {
            let cause = "the output ends before the script does: it was cut short, or the client stopped at an error";
            return Err(flaw(output.lines().count() as u32, cause));
        }
        let answer = |(trial, number): (&Trial, usize)| match parts.next() {
            Some(part) if part[0].1 == Event::Frame(Tag::Dataset, number.to_string()) => {
                answers::answer(trial, &self.queries, part)
            }
            other => Err(answers::changed(other.map_or(output.lines().count() as u32, |part| part[0].0))),
        };
        self.trials.iter().zip(1..).map(answer).collect()
    }

    fn check_header(&self, events: answers::Events) -> Result<(), Flaw> {
        let (inputs, script, sample) = self.checks(&self.body());
        let [(line, Event::Frame(_, header)), rest @ ..] = events else { return Err(answers::changed(1)) };
        let echoed = rest.iter().find_map(|(_, event)| match event {
            Event::Frame(Tag::Row, row) => cell::decode(self.case.from, row),
            _ => None,
        });
        let cause = if !header.starts_with(&inputs) {
            "this output is for another case, or the schema, the original or a setting has changed since its script was written"
        } else if !header.ends_with(&script) {
            "this output is from a script with other datasets: give the options and the release that wrote it"
        } else if echoed != Some(vec![Some(sample)]) {
            "the client changed the script's text: have it read the script as UTF-8"
        } else if !rest.iter().any(|(_, event)| matches!(event, Event::Error { .. })) {
            "the server's errors are not in this output: save the messages with the results, in English"
        } else {
            return Ok(());
        };
        Err(Flaw { line: *line, cause: cause.into() })
    }
}
