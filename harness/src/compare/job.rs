//! Compares two runs of a job, step by step in the original's order, and then as a whole.

use sqlparity_emulation::outcome::Outcome;
use sqlparity_emulation::workflow::{Status, StepRun};

use super::{Comparison, Difference, first_line};
use crate::names::names_table;
use crate::verdict::{FindingKind, Sides};

impl<'a> Comparison<'a> {
    pub(super) fn job(&mut self, jobs: Sides<&'a Outcome>) -> Option<Difference> {
        let places = Vec::from_iter(jobs.original.steps.iter().map(|run| parts_of(run, jobs.converted)));
        let in_step = jobs.original.steps.iter().zip(&places).find_map(|(run, own)| {
            let parts = Vec::from_iter(own.iter().map(|&at| &jobs.converted.steps[at]));
            let difference = status(run, &parts)
                .or_else(|| order(run, &parts, &places, jobs.converted))
                .or_else(|| self.work(run, &parts))?;
            Some(Difference { step: Some(run.step.name.clone()), ..difference })
        });
        in_step.or_else(|| job_status(jobs)).or_else(|| {
            let states = jobs.map(Outcome::state);
            self.of_parts(states.as_ref(), |it, states| it.difference(states.original, states.converted))
        })
    }

    /// What a step returned and left, given that it ended the same way on both sides.
    fn work(&mut self, run: &StepRun, parts: &[&StepRun]) -> Option<Difference> {
        if run.status == Status::Skipped || run.step.forced.is_some() {
            return None;
        }
        let (name, converted) = (&run.step.name, joined(parts));
        let outcomes = Sides { original: &run.outcome, converted: &converted };
        let placed = |place: String| {
            move |difference: Difference| Difference {
                message: format!("{place}, {}", difference.message),
                ..difference
            }
        };
        // As for one script, what a step returned counts only if it succeeded.
        let returned = outcomes.map(output);
        let returned = (run.status == Status::Succeeded)
            .then(|| self.of_parts(returned.as_ref(), |it, both| it.difference(both.original, both.converted)));
        let has_numbers = run.outcome.has_status && (converted.has_status || self.mapped_exit(&converted).is_some());
        let within = returned.flatten().or_else(|| self.exit(outcomes).filter(|_| has_numbers));
        within.map(placed(format!("in step {name}"))).or_else(|| {
            let is_listed = |table: &_| run.step.checkpoint.iter().any(|listed| names_table(listed, table));
            self.of_parts(outcomes, |it, both| it.tables_where(both, is_listed))
                .map(placed(format!("after step {name}")))
        })
    }

    /// Compares outcomes that were put together here, and so do not live as long as the comparison.
    fn of_parts(
        &mut self,
        outcomes: Sides<&Outcome>,
        compare: impl for<'p> FnOnce(&mut Comparison<'p>, Sides<&'p Outcome>) -> Option<Difference>,
    ) -> Option<Difference> {
        let mut comparison = Comparison { notes: Vec::new(), ..*self };
        let difference = compare(&mut comparison, outcomes);
        self.notes.extend(comparison.notes);
        difference
    }
}

/// The places of the converted steps that stand for this one, and ran.
fn parts_of(run: &StepRun, converted: &Outcome) -> Vec<usize> {
    let is_part = |part: &StepRun| part.status != Status::Skipped && part.step.stands_for == run.step.stands_for;
    (0..converted.steps.len()).filter(|&at| is_part(&converted.steps[at])).collect()
}

fn failed<'o>(parts: &[&'o StepRun]) -> Option<&'o StepRun> {
    parts.iter().copied().find(|part| part.status == Status::Failed)
}

fn status(run: &StepRun, parts: &[&StepRun]) -> Option<Difference> {
    let name = &run.step.name;
    let lone_run = |side: &str, spans| Difference {
        spans,
        ..Difference::new(FindingKind::Steps, format!("only the {side} runs step {name}"))
    };
    let lone_failure = |side: &str, run: &StepRun| {
        let error = run.outcome.errors.first();
        let (kind, why) = match error {
            Some(error) => (FindingKind::Error, first_line(&error.message).to_owned()),
            None => (FindingKind::Exit, format!("it exits with {}", run.outcome.exit_code())),
        };
        let spans = Sides::both(error.and_then(|error| error.span).or(Some(run.step.span)));
        Difference { spans, ..Difference::new(kind, format!("step {name} fails only in the {side}: {why}")) }
    };
    match (run.status, parts.first(), failed(parts)) {
        (Status::Skipped, None, _) => None,
        (Status::Skipped, Some(part), _) => {
            Some(lone_run("conversion", Sides { original: None, converted: Some(part.step.span) }))
        }
        (_, None, _) => Some(lone_run("original", Sides { original: Some(run.step.span), converted: None })),
        (Status::Failed, _, None) => Some(lone_failure("original", run)),
        (Status::Succeeded, _, Some(part)) => Some(lone_failure("conversion", part)),
        (Status::Succeeded | Status::Failed, ..) => None,
    }
}

/// Whatever the original is sure to run before this step, the conversion must be sure to run before each part of it.
fn order(run: &StepRun, parts: &[&StepRun], places: &[Vec<usize>], converted: &Outcome) -> Option<Difference> {
    let earlier = run.follows.iter().zip(places).filter(|(follows, _)| **follows).flat_map(|(_, places)| places);
    let mut pairs = earlier.flat_map(|&earlier| parts.iter().map(move |part| (earlier, part)));
    let (earlier, part) = pairs.find(|(earlier, part)| part.follows.get(*earlier) != Some(&true))?;
    let earlier = &converted.steps[earlier];
    let message = format!(
        "the conversion may start {} before {} has ended, and the original never does",
        part.step.name, earlier.step.name
    );
    let spans = Sides { original: Some(run.step.span), converted: Some(part.step.span) };
    Some(Difference { spans, ..Difference::new(FindingKind::Steps, message) })
}

fn job_status(jobs: Sides<&Outcome>) -> Option<Difference> {
    let culprits = jobs.map(|job| job.steps.iter().find(|run| run.status == Status::Failed && run.step.fails_job));
    let (side, run) = match culprits {
        Sides { original: Some(run), converted: None } => ("original", run),
        Sides { original: None, converted: Some(run) } => ("conversion", run),
        _ => return None,
    };
    let message = format!("the job fails only in the {side}, at step {}", run.step.name);
    let (spans, step) = (Sides::both(Some(run.step.span)), run.step.stands_for.clone());
    Some(Difference { spans, step, ..Difference::new(FindingKind::Exit, message) })
}

/// The parts as one step, which ends as the first that failed, or else as the first with a code that is not zero.
fn joined(parts: &[&StepRun]) -> Outcome {
    let ending = failed(parts).or_else(|| parts.iter().copied().find(|part| part.outcome.exit != 0));
    let mut whole = Outcome::default();
    if let Some(StepRun { outcome, .. }) = ending.or(parts.last().copied()) {
        (whole.errors, whole.exit, whole.has_status) = (outcome.errors.clone(), outcome.exit, outcome.has_status);
    }
    for part in parts {
        whole.add_output(&part.outcome);
        whole.tables.extend(part.outcome.tables.iter().cloned());
    }
    whole
}

/// Without its tables or the way it ended.
fn output(outcome: &Outcome) -> Outcome {
    let mut output = Outcome::default();
    output.add_output(outcome);
    // A later step may account for what this one rejects.
    Outcome { loads: Vec::new(), ..output }
}
