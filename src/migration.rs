//! Tests conversions from a program.

use rayon::{ThreadPool, ThreadPoolBuildError};
use sqlparity_emulation::Source;
use sqlparity_harness::{self as harness, Case, Report, Verdict};
use sqlparity_reports::{Answer, terminal};

use crate::{Engines, dialects, threads};

/// Two dialects and a schema, under which any number of conversions can be tested.
///
/// Threads may share one. It writes no file, and when it is dropped it stops any Spark that it started.
pub struct Migration {
    /// It has no scripts.
    template: Case,
    to: &'static str,
    engines: Engines,
    threads: ThreadPool,
}

/// Why there is no verdict. A wrong conversion is not an error, and nor is one that the target refuses.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A dialect or a setting is not known.
    #[error("{0}")]
    Usage(String),
    /// The schema or the original is not valid, or an engine failed.
    #[error(transparent)]
    Case(#[from] harness::Error),
    /// The system refused to start threads.
    #[error(transparent)]
    Threads(#[from] ThreadPoolBuildError),
}

impl Migration {
    /// The [dialects] have the names that `--from` and `--to` take.
    pub fn new(from: &str, to: &str) -> Result<Self, Error> {
        let unknown = |name: &str, problem| Error::Usage(format!("{name}: {problem}"));
        let from = dialects::source(from).map_err(|problem| unknown(from, problem))?;
        Ok(Self {
            template: Case::new(from, Vec::new(), Source::new("", ""), Source::new("", "")),
            to: dialects::engine(to).map_err(|problem| unknown(to, problem))?,
            engines: Engines::new(None, None),
            threads: threads(None)?,
        })
    }

    /// Adds to the original's DDL. Generated rows meet all its constraints.
    #[must_use]
    pub fn schema(mut self, ddl: &str) -> Self {
        self.template.schema.push(Source::new("schema", ddl));
        self
    }

    /// Adds to the target's DDL, through which the data is loaded. With none, its tables are made from the original's.
    #[must_use]
    pub fn target_schema(mut self, ddl: &str) -> Self {
        self.template.target_schema.push(Source::new("target schema", ddl));
        self
    }

    /// As `--set NAME=VALUE`: a setting such as `datefirst`, or `target.collation` for one side.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.template.set(name, value).map_err(Error::Usage)?;
        Ok(self)
    }

    /// Runs both scripts on generated data. The same scripts always give the same report.
    pub fn diff(&self, original: &str, converted: &str) -> Result<Report, Error> {
        self.run(&self.case(original, converted))
    }

    /// For a test.
    ///
    /// # Panics
    ///
    /// Unless the verdict is `pass`, with the report or the error as the message.
    #[track_caller]
    pub fn assert_passes(&self, original: &str, converted: &str) {
        match self.diff(original, converted) {
            Ok(report) => assert!(report.verdict() == Verdict::Pass, "{}", describe(&report)),
            Err(error) => panic!("{error}"),
        }
    }

    /// What [`diff`](Self::diff) tests. Change its seed, trials, strictness or rules, and then [`run`](Self::run) it.
    pub fn case(&self, original: &str, converted: &str) -> Case {
        Case {
            name: "conversion".into(),
            original: Source::new("original", original).read_by(self.template.language().client),
            converted: Source::new("converted", converted),
            ..self.template.clone()
        }
    }

    /// Tests any case on this migration's target.
    pub fn run(&self, case: &Case) -> Result<Report, Error> {
        Ok(self.threads.install(|| harness::diff(case, self.engines.named(self.to), None))?)
    }
}

/// The report as `sqlparity diff` prints it, without colour.
pub fn describe(report: &Report) -> String {
    let styled = terminal::render(&Answer::Diff(Box::new(report.clone())));
    anstream::adapter::strip_str(&styled).to_string()
}

impl Drop for Migration {
    fn drop(&mut self) {
        self.engines.shut_down();
    }
}
