//! What became of one object or case.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};
use sqlparity_harness::{self as harness, CaseResult, Error, Sides, Verdict};

use super::{Place, Reconciliation, Report, Script};
use crate::terminal;

/// It has a `report`, a `reconciliation` or an `error`. Start from [`Entry::new`], and set what else is known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Unique in its run, and the same from run to run.
    pub name: String,
    /// Such as "view". A case has none.
    pub kind: Option<String>,
    pub expect: Verdict,
    /// The hazards that a case expects as causes.
    pub blames: Option<Vec<String>>,
    pub as_expected: bool,
    pub report: Option<Report>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reconciliation: Option<Reconciliation>,
    pub error: Option<Problem>,
    /// The report or the error as the terminal shows it, without styles.
    pub text: String,
    pub scripts: Sides<Option<Script>>,
    /// Of each script's content. Sign-offs and the baseline are tied to them.
    pub hashes: Sides<Option<String>>,
    /// The entry upstream whose failure accounts for this one's.
    pub upstream: Option<String>,
    /// Dead code is left out of the rates.
    pub dead: bool,
    /// Whether a person changed the converter's output.
    pub edited: bool,
    /// A unified diff of two conversions of the same original, if they differ.
    pub nondeterminism: Option<String>,
    pub sign_off: Option<SignOff>,
    /// `None` if the run has no baseline.
    pub change: Option<Change>,
}

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Such as "input" or "engine".
    pub kind: String,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
}

/// A person's acceptance of a `review`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignOff {
    pub by: String,
    pub date: String,
    pub reason: String,
    /// Set if either script has changed since, so that it no longer counts.
    pub stale: bool,
}

/// An entry against the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// `None` if the baseline lacks it.
    pub before: Option<Standing>,
    pub original_changed: bool,
    pub conversion_changed: bool,
}

/// What an entry comes to, given its expectation, its sign-off and its converter's determinism. From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Pass,
    SignedOff,
    Review,
    Fail,
    Error,
}

impl Entry {
    /// One that is expected to pass.
    pub fn new(name: &str, result: Result<&harness::Report, &Error>) -> Self {
        let scripts = result.ok().map(|report| report.scripts.as_ref().map(|script| Some(script.into())));
        Self {
            as_expected: result.is_ok_and(|report| report.verdict() == Verdict::Pass),
            report: result.ok().map(Report::from),
            error: result.err().map(Problem::from),
            text: terminal::plain(result),
            scripts: scripts.unwrap_or_default(),
            ..Self::blank(name)
        }
    }

    pub(super) fn blank(name: &str) -> Self {
        Self {
            name: name.into(),
            kind: None,
            expect: Verdict::Pass,
            blames: None,
            as_expected: false,
            report: None,
            reconciliation: None,
            error: None,
            text: String::new(),
            scripts: Sides::default(),
            hashes: Sides::default(),
            upstream: None,
            dead: false,
            edited: false,
            nondeterminism: None,
            sign_off: None,
            change: None,
        }
    }

    pub fn of_case(result: &CaseResult) -> Self {
        Self {
            expect: result.expect,
            blames: result.blames.as_ref().map(|hazards| hazards.iter().map(|&it| it.into()).collect()),
            as_expected: result.is_as_expected(),
            ..Self::new(&result.name, result.report.as_ref())
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.report.as_ref().map(|report| report.verdict).or(self.reconciliation.as_ref().map(Reconciliation::verdict))
    }

    /// A pass counts as a failure where the case expects anything else.
    pub fn standing(&self) -> Standing {
        match self.verdict() {
            None => Standing::Error,
            Some(_) if self.nondeterminism.is_some() => Standing::Fail,
            Some(_) if self.as_expected => Standing::Pass,
            Some(Verdict::Review) if self.sign_off.as_ref().is_some_and(|it| !it.stale) => Standing::SignedOff,
            Some(Verdict::Review) => Standing::Review,
            Some(Verdict::Pass | Verdict::Fail) => Standing::Fail,
        }
    }

    pub fn needs_action(&self) -> bool {
        self.standing().needs_action()
    }

    /// Whether it needs action, and is new or stood better in the baseline.
    pub fn is_regression(&self) -> bool {
        self.needs_action() && self.change.is_some_and(|change| change.before < Some(self.standing()))
    }

    /// Sorts regressions first, and then failures, errors, reviews and the rest.
    pub fn urgency(&self) -> impl Ord + use<> {
        (!self.is_regression(), self.standing() != Standing::Fail, Reverse(self.standing()))
    }

    pub fn is_fixed(&self) -> bool {
        !self.needs_action() && self.change.and_then(|change| change.before).is_some_and(Standing::needs_action)
    }

    pub fn has_changed_conversion(&self) -> bool {
        self.change.is_some_and(|change| change.before.is_some() && change.conversion_changed)
    }

    pub fn has_stale_sign_off(&self) -> bool {
        self.sign_off.as_ref().is_some_and(|it| it.stale)
    }
}

impl Standing {
    pub fn needs_action(self) -> bool {
        self >= Self::Review
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::SignedOff => "signed-off",
            Self::Review => "review",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for SignOff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lapse = if self.stale { ", before a script changed" } else { "" };
        write!(f, "Signed off by {} on {}{lapse}: {}", self.by, self.date, self.reason)
    }
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        match error {
            Error::Input(error) => {
                let region = error.location.as_deref().and_then(|it| Place::from(it).region);
                let place = Place { file: Some(error.file.clone()), line: error.line, region };
                Self { kind: "input".into(), message: error.cause.clone(), place }
            }
            Error::Internal(panic) => {
                Self { kind: "internal".into(), message: panic.to_string(), place: Place::default() }
            }
            Error::Engine(error) => Self { kind: "engine".into(), message: error.to_string(), place: Place::default() },
        }
    }
}
