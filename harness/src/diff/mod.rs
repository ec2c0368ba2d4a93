//! Takes one case from its scripts to a report.

mod branches;
mod budget;
mod collation;
mod ddl;
mod describe;
mod faults;
mod given;
mod grades;
mod injection;
mod paths;
mod schedule;
mod shrink;
mod source;
mod trials;
mod turns;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;

pub(crate) use collation::check_side as check_collation;
pub(crate) use ddl::Loss;
use schedule::Schedule;
use shrink::Shrinker;
use sqlparity_emulation::outcome::Dataset;
use sqlparity_emulation::{ErrorClass, Schema, Script, syntax};
use sqlparity_generators::{Generator, Hints, Scope, Unfillable};
use trials::Tally;
pub(crate) use trials::is_exhaustion;
use turns::Turn;

use crate::authority::{Audit, Oracle};
use crate::call;
use crate::case::Case;
use crate::cause::Fault;
use crate::emulator::{Emulator, calling};
use crate::engine::{Engine, EngineError, Job, Obstacle};
use crate::error::{Error, InputError};
use crate::judge::{Judge, Judgement};
use crate::saved::{Folder, Saved};
use crate::verdict::{Reason, ReasonKind, Report, Sides, Verdict};

/// A target gets up to this many times its usual trials, if it takes that to run every witness.
const MOST_FOR_WITNESSES: u64 = 4;

/// Tests a conversion on `target`.
///
/// With `out`, a failure is saved in a folder of its own there, tried first the next time, and removed once the
/// case passes.
pub fn diff(case: &Case, target: &dyn Engine, out: Option<&Path>) -> Result<Report, Error> {
    collation::check(case, target)?;
    let blank = Report::blank(case, target);
    let jobs = case.original.workflow().zip(case.converted.workflow());
    let schemas = jobs.is_none().then(|| ddl::as_schemas(case)).flatten();
    case.rules.load.check(schemas.as_ref().unwrap_or(case), target)?;
    let target = &case.rules.load.feeding(target);
    let mut report = match (schemas, jobs) {
        (Some(case), _) => {
            let mut report = ddl::test(&case, target, out, blank)?;
            let note = "the source's server was not used: DDL is tested against the emulator";
            report.notes.extend(case.authority.server().map(|_| note.into()));
            Ok(report)
        }
        (None, Some((original, converted))) => paths::test(case, Sides { original, converted }, target, out, blank),
        (None, None) => turns::test(case, target, out, blank),
    }?;
    // An engine that connects when it is first needed knows its version only now.
    report.engines.converted = target.info();
    Ok(report)
}

impl Report {
    /// One in which nothing has run or been found yet.
    pub fn blank(case: &Case, target: &dyn Engine) -> Self {
        Self {
            name: case.name.clone(),
            scripts: Sides { original: case.original.clone(), converted: case.converted.clone() },
            engines: Sides { original: Emulator::of(case.language()).info(), converted: target.info() },
            source: None,
            calls: Vec::new(),
            seed: case.seed,
            trials: 0,
            rows: 0,
            findings: Vec::new(),
            reasons: Vec::new(),
            sites: Vec::new(),
            branches: Vec::new(),
            faults: Vec::new(),
            assumptions: case.assumptions.iter().map(|it| format!("{}: {}", it.table, it.constraint)).collect(),
            built: Vec::new(),
            notes: Vec::new(),
            folder: None,
        }
    }
}

/// A case that is ready to run. Threads share it.
#[derive(Clone)]
pub(crate) struct Bench<'a> {
    case: &'a Case,
    target: &'a dyn Engine,
    pub original: Script,
    pub job: Job,
    /// The schema with the case's assumptions, which says what data is legal.
    assumed: Schema,
    pub generator: Generator,
    own_rows: Vec<Dataset>,
    /// A note for each of the user's datasets that cannot be used.
    unused_rows: Vec<String>,
    oracle: Option<Oracle<'a>>,
    /// How the emulator differs from the recording.
    discrepancies: BTreeSet<String>,
}

impl<'a> Bench<'a> {
    /// For the case's first call, if it makes any. The inner error is valid input that cannot be tested.
    pub fn new(case: &'a Case, target: &'a dyn Engine) -> Result<Result<Self, Reason>, InputError> {
        Self::for_turn(case, target, turns::turns(case)?.swap_remove(0))
    }

    fn for_turn(case: &'a Case, target: &'a dyn Engine, turn: Turn) -> Result<Result<Self, Reason>, InputError> {
        let (declared, call) = match turn {
            Ok(turn) => turn,
            Err(reason) => return Ok(Err(reason)),
        };
        let with_arguments = |schema: Schema| {
            let extended = call.iter().try_fold(schema, |schema, call| schema.with_tables(&call.tables));
            extended.map_err(|error| case.bad_input(error.span(), &error))
        };
        let (schema, assumed) =
            (with_arguments(declared.clone())?, with_arguments(given::assumed_schema(case, &declared)?)?);
        let mut job = Job { script: case.converted.clone(), call, rerun: case.rerun, ..Job::loading(case, schema) };
        let (mut original, mut assumed) = (bind_original(case, &job)?, assumed);
        if !original.inputs().is_empty() || !case.files.is_empty() {
            let layouts = crate::inputs::layouts(case, &original);
            let with_files = |schema: &Schema| {
                schema.with_inputs(&layouts, &case.files).map_err(|it| case.bad_input(it.span(), &it))
            };
            (job.schema, assumed) = (with_files(&job.schema)?, with_files(&assumed)?);
            original = bind_original(case, &job)?;
        }
        let mut hints = hints(case, target, &original);
        hints.add_dynamic_sql(&original, &assumed);
        let (mut own_rows, mut unused_rows) = (Vec::new(), Vec::new());
        for source in &case.datasets {
            let data = given::own_rows(&assumed, source)?;
            if given::fits(&data, hints.limits) {
                own_rows.push(data);
            } else {
                unused_rows.push(format!("{} was not run: it has times that need a target schema", source.name()));
            }
        }
        let generator = match Generator::new(&assumed, &hints) {
            Ok(generator) => generator,
            Err(unfillable) => {
                return given::impossible_assumption(case, &declared, &hints)
                    .map_or_else(|| no_data(case, &unfillable).map(Err), Err);
            }
        };
        let (oracle, discrepancies) = Default::default();
        let bench =
            Self { case, target, original, job, assumed, generator, own_rows, unused_rows, oracle, discrepancies };
        bench.with_authority().map(Ok)
    }

    fn test(&self, out: Option<&Path>, report: &mut Report) -> Result<(), EngineError> {
        let folder = out.map(|out| Folder::new(out, self.case, &self.target.info(), &self.assumed));
        report.notes = self.standing_notes();
        report.source = self.testimony(report);
        let schedule = LazyCell::new(|| Schedule::whole(self));
        let faults = match self.judge() {
            Ok(mut judge) => {
                let mut saved = folder.as_ref().and_then(|folder| folder.read(&self.original)).unwrap_or_default();
                saved.add(&self.assumed, &self.case.counterexamples);
                let faults = self.find_faults(&mut judge, saved, &schedule, report)?;
                judge.take_audit();
                let faults = self.describe(&mut judge, faults, report)?;
                // A replay has no trials of its own to count.
                let audit = judge.take_audit();
                let is_counted = report.source.as_ref().is_some_and(|source| source.datasets > 0);
                Audit { answered: if is_counted { 0 } else { audit.answered }, ..audit }.enter(report);
                faults
            }
            Err(obstacle) => {
                let data = self.job.schema.seed().clone();
                self.record(obstacle.try_into()?, &data, report);
                vec![Fault::unexplained(data)]
            }
        };
        self.close_testimony(report);
        self.try_other_collation(&faults, || &schedule, report)?;
        let Some(folder) = folder else { return Ok(()) };
        folder.keep(&faults, report, |fault| {
            let broken = fault.breakage.and_then(|breakage| self.under(breakage));
            scripts(self.case, self.target, &broken.as_ref().unwrap_or(self).job, &fault.data)
        })
    }

    /// Tries the saved data and then the schedule. If nothing fails, it reports the grades and the reasons for review.
    fn find_faults<'s>(
        &self,
        judge: &mut Judge,
        mut saved: Saved,
        schedule: &LazyCell<Schedule<'s>, impl FnOnce() -> Schedule<'s>>,
        report: &mut Report,
    ) -> Result<Vec<Fault>, EngineError> {
        // The saved counts do not say who answered.
        saved.counts = saved.counts.filter(|_| self.oracle.is_none());
        if let Some(fault) = saved.faults.first().filter(|_| self.case.faults)
            && let Some(Judgement::Fail(_)) = self.judge_injected(fault)?
        {
            (report.trials, report.rows) = saved.counts.unwrap_or((1, call::row_count(&self.job.schema, &fault.data)));
            return Ok(saved.faults);
        }
        let mut failures = Vec::new();
        for fault in &saved.faults {
            failures.extend(matches!(judge.judge(&fault.data)?.0, Judgement::Fail(_)).then(|| fault.data.clone()));
        }
        judge.take_notes();
        if let Some(counts) = saved.counts.filter(|_| !failures.is_empty() && failures.len() == saved.faults.len()) {
            (report.trials, report.rows) = counts;
            return Ok(saved.faults);
        }
        let opening = Schedule::opening(self);
        let failure = if failures.is_empty() {
            let opening_end = self.trials().min(opening.listed.len() as u64);
            let mut tally = trials::run(self, judge, &opening, Tally::default(), opening_end)?;
            let is_endless = || !tally.halts.is_empty() && schedule.aims.first().is_some_and(|aim| aim.is_endless);
            if !tally.is_final() && !is_endless() {
                tally = trials::run(self, judge, schedule, tally, self.trials_for(schedule))?;
            }
            (report.trials, report.rows) = (tally.trials, tally.rows);
            let agreed = std::mem::take(&mut tally.agreed);
            if let Some(halt) = tally.audit.unmodelled.take().filter(|_| tally.failure.is_none()) {
                report.notes.push(source::unmodelled_note(&halt));
                tally.halts.push(halt);
            }
            std::mem::take(&mut tally.audit).enter(report);
            let Some(failure) = self.conclude(judge, tally, report)? else {
                if let Some(aim) = schedule.aims.first() {
                    report.sites = self.grade(aim, opening.listed.len(), &agreed);
                    self.weigh_futile_writes(aim, report);
                    self.weigh_load_limits(report);
                    if let Some(fault) = self.cover_branches(judge, schedule, &agreed, report)? {
                        return Ok(vec![fault]);
                    }
                    self.weigh_grades(report);
                }
                return Ok(Vec::new());
            };
            failure
        } else {
            (report.trials, report.rows) = (1, call::row_count(&self.job.schema, &failures[0]));
            failures.remove(0)
        };
        if !self.case.diagnose {
            return Ok(vec![Fault::unexplained(failure)]);
        }
        // A large script is not searched just for evidence.
        let is_spared = self.is_large() && LazyCell::get(schedule).is_none();
        faults::diagnose(self, judge, failure, failures, || if is_spared { &opening } else { schedule })
    }

    /// Returns data that fails, or else reports the reasons for review.
    fn conclude(&self, judge: &mut Judge, tally: Tally, report: &mut Report) -> Result<Option<Dataset>, EngineError> {
        if tally.failure.is_some() {
            return Ok(tally.failure);
        }
        let mut shrinker = Shrinker { bench: self, judge };
        let mut doubtful = tally.open.map(|data| shrinker.same_judgement(data)).transpose()?;
        for data in tally.outside {
            let data = shrinker.outside(data)?;
            if let (Judgement::Fail(_), _) = shrinker.judge.judge(&data)? {
                return Ok(Some(data));
            }
            doubtful.get_or_insert(data);
        }
        if let Some(data) = doubtful {
            self.record(judge.judge(&data)?.0, &data, report);
            if report.verdict() == Verdict::Pass {
                let message = "the conversion gave different results when it ran twice on the same data".into();
                report.reasons.push(Reason { kind: ReasonKind::Nondeterministic, message, location: None, tie: None });
            }
        }
        for halt in self.original.unsupported().iter().chain(judge.unsupported_in_target()).chain(&tally.halts) {
            let reason = self.case.unsupported(halt);
            if !report.reasons.contains(&reason) {
                report.reasons.push(reason);
            }
        }
        if report.reasons.is_empty() && !tally.exercised {
            let message = "on no dataset did the original succeed and return a row or change a table".into();
            report.reasons.push(Reason { kind: ReasonKind::Unexercised, message, location: None, tie: None });
        }
        if tally.trials < self.own_rows.len() as u64 {
            report.notes.push("the trials ended before all of the case's own datasets had run".into());
        }
        report.notes.extend(tally.notes);
        let cut = tally.built.len() == trials::MAX_BUILT;
        report.notes.extend(cut.then(|| format!("only the first {} statements built are listed", trials::MAX_BUILT)));
        report.built = self.built(tally.built);
        Ok(None)
    }

    fn judge(&self) -> Result<Judge<'_>, Obstacle> {
        let judge = Judge::open(&self.original, self.target, &self.job, &self.case.rules)?;
        Ok(judge.with_referee(self.oracle.as_ref().map(|oracle| self.referee(oracle))))
    }

    fn trials(&self) -> u64 {
        self.within_authority(self.case.trials.unwrap_or_else(|| self.pace().default_trials))
    }

    /// Unless a number was asked for, the target gets the witnesses and a quarter of its usual trials besides.
    fn trials_for(&self, schedule: &Schedule) -> u64 {
        let usual = self.trials();
        if self.case.trials.is_some() || !self.discrepancies.is_empty() {
            return usual;
        }
        let most = self.within_authority(self.target.info().default_trials) * MOST_FOR_WITNESSES;
        (schedule.listed.len() as u64 + usual / 4).min(most).max(usual)
    }
}

/// A runnable script for each side.
fn scripts(case: &Case, target: &dyn Engine, job: &Job, data: &Dataset) -> Result<Sides<String>, EngineError> {
    let render = |engine: &dyn Engine, job: &Job| match engine.render(job, data) {
        Ok(script) => Ok(script),
        Err(Obstacle::Dead(error)) => Err(error),
        // The engine cannot even make the tables, and the code as it stands shows that.
        Err(_) => {
            let sources = job.ddl.iter().chain(&job.companions).chain(job.script.scripts());
            Ok(sources.map(|source| format!("{}\n", source.text())).collect())
        }
    };
    let original = render(&Emulator::new(case.from), &original_job(case, job))?;
    Ok(Sides { original, converted: render(target, job)? })
}

fn original_job(case: &Case, job: &Job) -> Job {
    Job {
        ddl: Vec::new(),
        companions: Vec::new(),
        script: case.original.clone(),
        settings: case.settings,
        names: Default::default(),
        ..job.clone()
    }
}

fn bind_original(case: &Case, job: &Job) -> Result<Script, InputError> {
    let original = calling::script(&original_job(case, job), &job.schema);
    let original = original.map_err(|error| case.bad_input(error.span, &error.message))?;
    // A server may know code that the emulator does not.
    if let Some(error) = original.refusals().first().filter(|_| case.authority.server().is_none()) {
        let lacks_schema = case.schema.is_empty() && error.class == ErrorClass::MissingObject;
        let hint = if lacks_schema { " No schema was given: name the original's DDL with --schema." } else { "" };
        return Err(case.bad_input(error.span, format!("{}{hint}", error.message)));
    }
    let mut batches = case.original.scripts().flat_map(|script| syntax::parse(case.from, script));
    if batches.all(|batch| batch.statements.is_ok_and(|statements| statements.is_empty())) {
        return Err(InputError::in_file(case.original.name(), "the original holds no statement"));
    }
    Ok(original)
}

fn hints(case: &Case, target: &dyn Engine, original: &Script) -> Hints {
    let mut hints = Hints::for_script(original);
    hints.add_text(&case.converted.code());
    case.companions.iter().for_each(|companion| hints.add_text(&companion.code()));
    hints.argument_limits = target.limits();
    if case.target_schema.is_empty() {
        hints.limits = target.limits();
    } else {
        hints.scope = Scope::Tables;
    }
    hints
}

/// Constraints that provably contradict each other are bad input. Ones that are merely hard to meet need review.
fn no_data(case: &Case, unfillable: &Unfillable) -> Result<Reason, InputError> {
    if unfillable.proven {
        return Err(case.bad_input(Some(unfillable.span), unfillable));
    }
    let location = case.locate(Some(unfillable.span));
    Ok(Reason { kind: ReasonKind::Unexercised, message: unfillable.to_string(), location, tie: None })
}
