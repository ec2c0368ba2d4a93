//! A job is tested once on its good path, and once for each way in which its steps are made to fail.
//!
//! Each path is a case of its own, so data is aimed at the steps that only a failure reaches, and what it shows is
//! shrunk, explained and saved as usual. A step that is made to fail does nothing on either side. If it became several,
//! each of those fails in turn and none does anything, so both sides still go on from the same tables.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::source::{Source, SourceId, Span};
use sqlparity_emulation::workflow::{Condition, Status, Step, Wait, Workflow};
use sqlparity_emulation::{Schema, Script};

use super::turns;
use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, InputError};
use crate::names::names_table;
use crate::verdict::{Reason, ReasonKind, Report, Sides, Verdict};

/// A path that reaches no new step gets this share of the trials. More paths than this share what that many would get
/// of the trials and of the search, down to these least amounts, so that the time follows the number of steps.
const LATER_SHARE: u64 = 8;
const LEAST_TRIALS: u64 = 32;
const LEAST_EFFORT: u64 = 4;

/// The steps that are made to fail, by their positions.
type Failures = Sides<BTreeSet<usize>>;

/// Adds up the paths until one fails. `blank` is a report with nothing found yet.
pub(super) fn test(
    case: &Case,
    jobs: Sides<&Workflow>,
    target: &dyn Engine,
    out: Option<&Path>,
    blank: Report,
) -> Result<Report, Error> {
    check_checkpoints(case, jobs.original)?;
    let mut total = test_path(case, jobs.original, target, out, &blank)?;
    let (mut tested, mut agreed) = (jobs.original.live(), Vec::new());
    let paths = if case.faults { paths(jobs) } else { Vec::new() };
    let share = LATER_SHARE.max(paths.len() as u64);
    for failures in paths {
        if total.verdict() == Verdict::Fail {
            return Ok(total);
        }
        let forced = jobs.zip(failures.as_ref()).map(|(job, failing)| force(job, failing));
        let live = forced.original.live();
        let is_new = live.iter().zip(&tested).any(|(live, tested)| *live && !tested);
        let failing = failures.converted.iter().map(|&at| jobs.converted.steps[at].name.as_str());
        let label = Vec::from_iter(failing).join(" and ");
        let path = on_path(case, forced.clone(), &label, (!is_new).then_some(share), target);
        let mut report = test_path(&path, &forced.original, target, out, &blank)?;
        keep_news(&mut report, &total, &scripts(jobs.original, &tested));
        total = turns::add(total, report);
        tested.iter_mut().zip(live).for_each(|(tested, live)| *tested |= live);
        agreed.push(label);
    }
    if total.verdict() != Verdict::Fail {
        total.notes.extend((!agreed.is_empty()).then(|| format!("steps made to fail, in turn: {}", agreed.join(", "))));
        for (step, _) in jobs.original.steps.iter().zip(tested).filter(|(_, tested)| !tested) {
            weigh_untested(case, step, &mut total);
        }
    }
    Ok(total)
}

/// Data or a mutant may lead off the path. What the search meets there is left to the path that is aimed at it.
fn test_path(
    case: &Case,
    job: &Workflow,
    target: &dyn Engine,
    out: Option<&Path>,
    blank: &Report,
) -> Result<Report, Error> {
    let (mut report, live) = (turns::test(case, target, out, blank.clone())?, scripts(job, &job.live()));
    let is_in_step = |span: Span| job.steps.iter().any(|step| step.script.id() == span.source);
    keep_grades(&mut report, |span| span.is_none_or(|span| live.contains(&span.source) || !is_in_step(span)));
    Ok(report)
}

/// A misspelt table would make a checkpoint that compares nothing.
fn check_checkpoints(case: &Case, job: &Workflow) -> Result<(), InputError> {
    // Whatever is wrong with the schema is reported when the first path is tested.
    let Ok(schema) = Schema::load(case.from, case.settings, &case.schema) else { return Ok(()) };
    let script = Script::new(&schema, case.original.clone());
    let tables: Vec<&ObjectName> = script.lasting_tables().collect();
    for step in job.steps.iter().filter(|_| script.unsupported().is_empty() && !script.is_dynamic()) {
        if let Some(name) = step.checkpoint.iter().find(|name| !tables.iter().any(|table| names_table(name, table))) {
            return Err(
                case.bad_input(Some(step.span), format!("this step's checkpoint names an unknown table {name}"))
            );
        }
    }
    Ok(())
}

/// For each step, the failures that lead to it, and then those with its own.
fn paths(jobs: Sides<&Workflow>) -> Vec<Failures> {
    let (mut paths, needs) = (Vec::new(), needed_failures(jobs.converted));
    for (at, needed) in needed_failures(jobs.original).into_iter().enumerate() {
        let parts = |at: usize| main_parts(jobs.converted, &needs, &jobs.original.steps[at]);
        // If the conversion lacks a step, an earlier path has shown that.
        let Some(converted) = needed.iter().map(|&at| parts(at).first().copied()).collect() else { continue };
        let way = Failures { original: needed, converted };
        let with_own = parts(at).into_iter().map(|part| {
            let own = Sides { original: at, converted: part };
            way.as_ref().zip(own).map(|(earlier, own)| earlier.iter().copied().chain([own]).collect())
        });
        for path in [way.clone()].into_iter().chain(with_own) {
            if !path.original.is_empty() && !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    paths
}

/// For each step, the fewest steps that must fail for it to run.
fn needed_failures(job: &Workflow) -> Vec<BTreeSet<usize>> {
    let mut needs: Vec<BTreeSet<usize>> = Vec::new();
    for step in &job.steps {
        let of_wait = |wait: &Wait| match wait.until {
            Condition::Success | Condition::Completion => needs[wait.step].clone(),
            Condition::Failure => needs[wait.step].iter().copied().chain([wait.step]).collect(),
            Condition::End => BTreeSet::new(),
        };
        let easiest = step.after_any.iter().map(of_wait).min_by_key(BTreeSet::len);
        needs.push(step.after.iter().map(of_wait).chain(easiest).flatten().collect());
    }
    needs
}

/// The converted steps that stand for this one, but for those that only handle the failure of another of them.
fn main_parts(converted: &Workflow, needs: &[BTreeSet<usize>], original: &Step) -> Vec<usize> {
    let is_part = |at: &usize| converted.steps[*at].stands_for == original.stands_for;
    (0..needs.len()).filter(|at| is_part(at) && !needs[*at].iter().any(is_part)).collect()
}

fn force(job: &Workflow, failing: &BTreeSet<usize>) -> Workflow {
    let forced = |(at, step): (usize, &Arc<Step>)| {
        let is_part = failing.iter().any(|&other| job.steps[other].stands_for == step.stands_for);
        let status = if failing.contains(&at) { Status::Failed } else { Status::Succeeded };
        Arc::new(Step { forced: is_part.then_some(status), ..Step::clone(step) })
    };
    Workflow { steps: job.steps.iter().enumerate().map(forced).collect() }
}

/// `share` divides the work, unless the path reaches a new step.
fn on_path(case: &Case, jobs: Sides<Workflow>, label: &str, share: Option<u64>, target: &dyn Engine) -> Case {
    let all = case.trials.unwrap_or(target.info().default_trials);
    Case {
        // The name keeps each path's saved data apart.
        name: format!("{}/failing {label}", case.name),
        original: Source::of_job(case.original.clone(), jobs.original),
        converted: Source::of_job(case.converted.clone(), jobs.converted),
        trials: share.map(|share| (all / share).max(LEAST_TRIALS).min(all)).or(case.trials),
        effort: share.map_or(case.effort, |it| (u64::from(case.effort) * LATER_SHARE / it).max(LEAST_EFFORT) as u32),
        faults: share.is_none(),
        ..case.clone()
    }
}

fn scripts(job: &Workflow, chosen: &[bool]) -> Vec<SourceId> {
    job.steps.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(|(step, _)| step.script.id()).collect()
}

/// Code is graded on the first path that runs it. On a later one, a failed step may well leave it without data.
fn keep_news(report: &mut Report, earlier: &Report, tested: &[SourceId]) {
    let graded = earlier.sites.iter().map(|it| &it.location).chain(earlier.branches.iter().map(|it| &it.location));
    let graded: BTreeSet<Span> = graded.map(|location| location.span).collect();
    keep_grades(report, |span| span.is_some_and(|span| !tested.contains(&span.source) && !graded.contains(&span)));
}

/// Drops what the report says of how well other places were exercised.
fn keep_grades(report: &mut Report, keeps: impl Fn(Option<Span>) -> bool) {
    report.sites.retain(|site| keeps(Some(site.location.span)));
    report.branches.retain(|branch| keeps(Some(branch.location.span)));
    report.reasons.retain(|it| it.kind != ReasonKind::Unexercised || keeps(it.location.as_ref().map(|at| at.span)));
}

fn weigh_untested(case: &Case, step: &Step, report: &mut Report) {
    let why = if case.faults { "no path that was tried leads to it" } else { "faults are off" };
    let message = format!("step {} is untested: {why}", step.name);
    if case.faults || case.strict {
        let location = case.locate(Some(step.span));
        report.reasons.push(Reason { kind: ReasonKind::Unexercised, message, location, tie: None });
    } else {
        report.notes.push(message);
    }
}
