//! A job: scripts that run one at a time on one database, each in a new session, as their conditions allow.
//!
//! A [`Source`] may stand for a whole workflow, so whatever takes a script takes a job too. The one scheduler is in
//! `schedule`, and an engine gives it a [`Host`].

mod schedule;

use std::sync::Arc;

pub use schedule::Host;

use crate::outcome::Outcome;
use crate::source::{Source, Span};

/// A step waits only for steps that come before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workflow {
    pub steps: Vec<Arc<Step>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub name: String,
    /// The original's step whose work this does, or does a part of. `None` if only the conversion needs it.
    pub stands_for: Option<String>,
    pub script: Source,
    /// It runs once all of these are met, and one of `after_any` if there are any.
    pub after: Vec<Wait>,
    pub after_any: Vec<Wait>,
    pub success_codes: Vec<i32>,
    /// Whether the job fails if this step does.
    pub fails_job: bool,
    /// The tables to compare once it has run, as the original names them.
    pub checkpoint: Vec<String>,
    /// If set, the script is left out, and the step just ends this way.
    pub forced: Option<Status>,
    /// Where it was declared.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    /// A position among the steps.
    pub step: usize,
    pub until: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Success,
    Failure,
    /// It ran, however it ended.
    Completion,
    /// It ran, or it never will.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Succeeded,
    Failed,
    Skipped,
}

/// What became of one step in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct StepRun {
    pub step: Arc<Step>,
    pub status: Status,
    /// It has tables only at a checkpoint, and then only in the last to run of the steps that stand for the same one.
    pub outcome: Outcome,
    /// For each step, whether that one must have ended before its fate was known, in whichever order the scheduler
    /// took them. Empty if none must.
    pub follows: Vec<bool>,
}

impl Workflow {
    /// The scripts that run unless data makes one fail, each under a heading, for a person to run in turn.
    fn listing(&self) -> String {
        let section = |(step, expected): (&Arc<Step>, Status)| {
            let heading = format!("-- Step {}{}", step.name, self.describe_waits(step));
            match (step.forced, expected) {
                (Some(Status::Failed), _) => format!("{heading}, is made to fail and does nothing.\n"),
                (Some(_), _) => format!("{heading}, is part of a step that is made to fail, and does nothing.\n"),
                (None, Status::Skipped) => format!("{heading}, is in {}.\n", step.script.name()),
                (None, _) => format!("{heading}, is meant for a new session.\n{}\n", step.script.expanded().text),
            }
        };
        Vec::from_iter(self.steps.iter().zip(self.expected()).map(section)).join("\n")
    }

    /// Whether each step's script runs, unless data makes a step fail.
    pub fn live(&self) -> Vec<bool> {
        let steps = self.steps.iter().zip(self.expected());
        steps.map(|(step, expected)| step.forced.is_none() && expected != Status::Skipped).collect()
    }

    fn describe_waits(&self, step: &Step) -> String {
        let list = |waits: &[Wait], joint: &str| {
            let words = waits.iter().map(|wait| format!("the {} of {}", wait.until.name(), self.steps[wait.step].name));
            if waits.is_empty() { String::new() } else { format!(", after {}", Vec::from_iter(words).join(joint)) }
        };
        list(&step.after, " and ") + &list(&step.after_any, " or ")
    }
}

impl Source {
    /// Its steps' scripts if it is a job, and otherwise itself.
    pub fn scripts(&self) -> impl Iterator<Item = &Source> {
        let steps = self.workflow().into_iter().flat_map(|job| &job.steps).map(|step| &step.script);
        steps.chain(self.workflow().is_none().then_some(self))
    }

    /// The text of all its scripts, for a search of their words.
    pub fn code(&self) -> String {
        Vec::from_iter(self.scripts().map(|script| script.expanded().text)).join("\n")
    }

    /// What a person would run.
    pub fn listing(&self) -> String {
        self.workflow().map_or_else(|| self.code(), Workflow::listing)
    }
}

impl Condition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Completion => "completion",
            Self::End => "end",
        }
    }

    fn is_met_by(self, status: Status) -> bool {
        match self {
            Self::Success => status == Status::Succeeded,
            Self::Failure => status == Status::Failed,
            Self::Completion => status != Status::Skipped,
            Self::End => true,
        }
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
        }
    }
}

impl Outcome {
    /// What a scheduler sees. A script that sets no status exits with 1 after an error that nothing caught.
    pub fn exit_code(&self) -> i32 {
        if self.has_status || self.exit != 0 { self.exit } else { i32::from(!self.errors.is_empty()) }
    }
}
