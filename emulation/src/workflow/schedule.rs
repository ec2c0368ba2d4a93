//! Decides which step runs next, on any engine.
//!
//! Steps that are ready together may run in any order. Besides the listed order, one is tried for each such step, in
//! which it waits until nothing else can run. That puts every two steps in both orders, with one run for each step.

use super::{Status, Step, StepRun, Wait, Workflow};
use crate::exec::{Choices, MOST_RUNS};
use crate::outcome::{Choice, ChoiceKind, Outcome, Outcomes};

/// A database with one dataset, as the scheduler needs it.
pub trait Host {
    type Error;

    /// Starts again from the dataset.
    fn start(&mut self) -> Result<(), Self::Error>;

    /// Runs a step's script in a new session, and ends that session. The outcome has no tables.
    fn run(&mut self, step: usize) -> Result<Outcome, Self::Error>;

    /// An outcome with only the tables, as the steps have left them so far.
    fn state(&mut self) -> Result<Outcome, Self::Error>;
}

/// For each step, what became of it, once that is known.
type Runs = [Option<StepRun>];

/// Whether a condition is met and, for each step, whether it must have ended for that to be known.
type Decision = (bool, Vec<bool>);

impl Workflow {
    /// What a real engine does in each of the orders that are tried.
    pub fn outcomes<H: Host>(&self, host: &mut H) -> Result<Outcomes, H::Error> {
        let mut choices = Choices::default();
        choices.begin(MOST_RUNS);
        let mut outcomes = Outcomes::from(self.run(host, |_, choice| choices.choose(choice, 2) == 1)?);
        while outcomes.iter().all(|outcome| outcome.halt.is_none()) && choices.advance(0) {
            let outcome = self.run(host, |_, choice| choices.choose(choice, 2) == 1)?;
            if outcomes.iter().all(|other| *other != outcome) {
                outcomes.others.push((outcome, choices.departures().to_vec()));
            }
        }
        outcomes.capped = choices.capped();
        Ok(outcomes)
    }

    /// One run. `holds_back` says whether a step that is ready lets the others go first.
    pub(crate) fn run<H: Host>(
        &self,
        host: &mut H,
        mut holds_back: impl FnMut(&mut H, Choice) -> bool,
    ) -> Result<Outcome, H::Error> {
        host.start()?;
        let (mut runs, mut held) = (vec![None; self.steps.len()], None);
        loop {
            let mut ready = self.ready(&mut runs);
            if let [first, _, ..] = ready[..] {
                let choice = Choice { kind: ChoiceKind::StepOrder, span: self.steps[first].span };
                held = held.or_else(|| holds_back(host, choice).then_some(first));
                ready.retain(|&at| Some(at) != held);
            }
            let Some(&next) = ready.first() else { return Ok(self.sum(runs, host.state()?)) };
            let run = self.run_step(host, next, &mut runs)?;
            if run.outcome.halt.is_some() {
                return Ok(run.outcome);
            }
            runs[next] = Some(run);
        }
    }

    /// How each step ends if every script that runs succeeds.
    pub fn expected(&self) -> Vec<Status> {
        let mut runs = vec![None; self.steps.len()];
        while let Some(&next) = self.ready(&mut runs).first() {
            runs[next] = Some(self.ended(next, self.steps[next].forced.unwrap_or(Status::Succeeded)));
        }
        runs.into_iter().flatten().map(|run| run.status).collect()
    }

    /// The steps that may start. Those that never will are marked as skipped.
    fn ready(&self, runs: &mut Runs) -> Vec<usize> {
        let mut ready = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            match (runs[at].is_none() && step.has_news(runs)).then(|| step.decide(runs)).flatten() {
                Some((true, _)) => ready.push(at),
                Some((false, _)) => runs[at] = Some(self.ended(at, Status::Skipped)),
                None => {}
            }
        }
        ready
    }

    fn run_step<H: Host>(&self, host: &mut H, at: usize, runs: &mut Runs) -> Result<StepRun, H::Error> {
        let step = &self.steps[at];
        if let Some(status) = step.forced {
            return Ok(self.ended(at, status));
        }
        let mut outcome = host.run(at)?;
        if !step.checkpoint.is_empty() && outcome.halt.is_none() {
            for part in runs.iter_mut().flatten().filter(|run| run.step.stands_for == step.stands_for) {
                (part.outcome.tables, part.outcome.counted) = Default::default();
            }
            Outcome { tables: outcome.tables, counted: outcome.counted, .. } = host.state()?;
        }
        let succeeded = step.success_codes.contains(&outcome.exit_code());
        Ok(StepRun { outcome, ..self.ended(at, if succeeded { Status::Succeeded } else { Status::Failed }) })
    }

    fn ended(&self, at: usize, status: Status) -> StepRun {
        StepRun { step: self.steps[at].clone(), status, outcome: Outcome::default(), follows: Vec::new() }
    }

    /// The steps stay in their listed order, so runs that differ only in theirs are equal.
    fn sum(&self, mut runs: Vec<Option<StepRun>>, mut job: Outcome) -> Outcome {
        for (at, step) in self.steps.iter().enumerate() {
            // Only now is it known which of the waits in `after_any` could have let it start.
            let follows = step.decide(&runs).unwrap_or_default().1;
            if let Some(run) = &mut runs[at] {
                run.follows = follows;
            }
        }
        let steps: Vec<_> = runs.into_iter().flatten().collect();
        for StepRun { step, status, outcome, .. } in &steps {
            job.add_output(outcome);
            if *status == Status::Failed {
                job.errors.extend(outcome.errors.iter().cloned());
                job.exit |= i32::from(step.fails_job);
            }
        }
        Outcome { steps, ..job }
    }
}

impl Step {
    /// False while all that it waits for is yet to end.
    fn has_news(&self, runs: &Runs) -> bool {
        let mut waits = self.after.iter().chain(&self.after_any).peekable();
        waits.peek().is_none() || waits.any(|wait| runs[wait.step].is_some())
    }

    /// `None` while it has to wait.
    fn decide(&self, runs: &Runs) -> Option<Decision> {
        let decide = |wait: &Wait| {
            let run = runs[wait.step].as_ref()?;
            let mut ended = run.follows.clone();
            ended.resize(runs.len(), false);
            ended[wait.step] = true;
            Some((wait.until.is_met_by(run.status), ended))
        };
        let any = (!self.after_any.is_empty()).then(|| combine(true, self.after_any.iter().map(decide)));
        combine(false, self.after.iter().map(decide).chain(any))
    }
}

/// One part that is `decisive` settles the whole: that is `true` for "any of", and `false` for "all of".
fn combine(decisive: bool, parts: impl Iterator<Item = Option<Decision>>) -> Option<Decision> {
    let parts: Vec<_> = parts.collect();
    let settling = parts.iter().flatten().filter(|(is_met, _)| *is_met == decisive).map(|(_, ended)| ended.clone());
    if let Some(common) = settling.reduce(|a, b| merged(a, &b, bool::min)) {
        return Some((decisive, common));
    }
    let all = parts.into_iter().collect::<Option<Vec<_>>>()?;
    Some((
        !decisive,
        all.into_iter().map(|(_, ended)| ended).reduce(|a, b| merged(a, &b, bool::max)).unwrap_or_default(),
    ))
}

fn merged(mut a: Vec<bool>, b: &[bool], merge: impl Fn(bool, bool) -> bool) -> Vec<bool> {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = merge(*a, *b));
    a
}
