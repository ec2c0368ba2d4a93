//! The exit status.

use sqlparity_emulation::outcome::Outcome;
use sqlparity_harness::Verdict;

use crate::Answer;
use crate::record::{Record, Standing};

/// In order of precedence: a run of many cases ends with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Pass,
    Review,
    Fail,
    BadInput,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Fail => 1,
            Self::BadInput => 2,
            Self::Review => 3,
        }
    }

    pub fn of(answer: &Answer) -> Self {
        match answer {
            Answer::Exec(execution) => Self::of_outcome(&execution.outcome),
            Answer::Diff(report) => match report.verdict() {
                Verdict::Pass => Self::Pass,
                Verdict::Fail => Self::Fail,
                Verdict::Review => Self::Review,
            },
            Answer::Run(record) => Self::of_record(record),
            Answer::Converted(files) if files.iter().any(|it| it.error.is_some() || it.nondeterminism.is_some()) => {
                Self::Fail
            }
            Answer::Bulk(_) | Answer::Converted(_) => Self::Pass,
            Answer::Calibration(done) if done.differences.iter().flatten().next().is_some() => Self::Fail,
            Answer::Conformance(found) if !found.disagreed.is_empty() => Self::Fail,
            Answer::Conformance(found) if found.agreed == 0 => Self::Review,
            Answer::Calibration(_) | Answer::Conformance(_) => Self::Pass,
            Answer::Gen(fixtures, _) if !fixtures.reasons.is_empty() => Self::Review,
            Answer::Done(_) | Answer::Gen(..) | Answer::Scan(_) | Answer::Hazards(_) | Answer::Hazard(_) => Self::Pass,
            Answer::Error(_) | Answer::Usage(_) => Self::BadInput,
        }
    }

    fn of_outcome(outcome: &Outcome) -> Self {
        if outcome.halt.is_some() {
            Self::Review
        } else if outcome.errors.is_empty() && outcome.exit == 0 {
            Self::Pass
        } else {
            Self::Fail
        }
    }

    pub fn of_record(record: &Record) -> Self {
        let statuses = record.those(|entry| record.is_held_against(entry)).map(|entry| match entry.standing() {
            Standing::Pass | Standing::SignedOff => Self::Pass,
            Standing::Review => Self::Review,
            Standing::Fail => Self::Fail,
            Standing::Error => Self::BadInput,
        });
        statuses.max().unwrap_or(Self::Pass)
    }
}
