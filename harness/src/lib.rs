//! Runs an original and its conversion on the same data, and reaches a verdict.
//!
//! [`diff`] takes one [`Case`] through these steps:
//!
//! 1. The original is bound against its schema. Anything wrong with either is an [`InputError`], never a verdict.
//! 2. Each dataset, aimed at the original's hazards or random, runs on the [`Emulator`], which gives every outcome
//!    that SQL allows, and on the target [`Engine`]. `compare` says how two outcomes differ, and `judge` what that
//!    means for two sets of them.
//! 3. The first dataset that shows a difference is shrunk, and `cause` looks for a mutant that behaves the same way.
//!    What that mutant does not account for is a further fault. All go into a [`Report`], and are saved for next time.
//! 4. If nothing differs, the report grades each hazard by how well the data exercised it.
//!
//! A case with no scripts tests the target's DDL instead, in `diff::ddl`.
//!
//! [`run`] does the same for every case that [`discover`] finds. Both use rayon's current pool, and what they
//! return does not depend on its size.

mod authority;
mod breakage;
mod calibration;
mod call;
mod case;
mod cause;
mod chance;
mod compare;
mod conformance;
pub mod creation;
mod decoding;
mod diff;
mod digest;
mod emulator;
mod engine;
mod error;
mod exec;
mod explain;
mod files;
mod fixtures;
mod inputs;
mod judge;
pub mod manifest;
mod mapping;
mod memo;
mod names;
pub mod notation;
mod output;
mod run_files;
mod saved;
mod scratch;
pub mod script;
mod verdict;

use std::collections::BTreeSet;
use std::path::Path;

pub use authority::{Authority, Testimony};
pub use breakage::{Breakage, BreakageKind};
pub use calibration::{Calibration, read_calibration, write_calibration};
pub use call::{Call, Parameter, STATUS_VARIABLE};
pub use case::{
    Assumption, Case, Entry, ExitSign, FixedArgument, FixedCall, Given, Reader, Rules, Side, Tuning, discover,
};
pub use conformance::{Conformance, conformance};
pub use decoding::take_encoding_warnings;
pub use diff::diff;
pub use digest::digest;
pub use emulator::Emulator;
pub use engine::*;
pub use error::*;
pub use exec::exec;
pub use explain::{Explanation, explain};
pub use files::{
    Content, find_files, line_at, portable, read_bytes, read_input, read_source, read_sources, read_standard_input,
    read_stream, read_text, toml_fault, unreadable,
};
pub use fixtures::{Fixture, Fixtures, Purpose, fixtures, load_schema};
pub use mapping::Mapping;
pub use names::{Names, TableMap, names_table};
pub use output::{Draft, Turn, check_replaceable, publish, unwritable, write_file, write_folder};
use rayon::prelude::*;
pub use saved::{Counterexample, parse_cell};
pub use scratch::{Scratch, stop_writing, uninterrupted};
pub use verdict::*;

/// Where failures are saved unless the user says otherwise.
pub const DEFAULT_OUT: &str = "sqlparity-out";

/// What became of one [`Entry`].
#[derive(Clone, Debug, PartialEq)]
pub struct CaseResult {
    pub name: String,
    pub expect: Verdict,
    pub blames: Option<BTreeSet<&'static str>>,
    pub report: Result<Report, Error>,
}

/// Tests every entry, in parallel, on the engine that it names. One bad case does not stop the rest.
///
/// `out` is as for [`diff`]. `finished` hears of each result as it comes; those returned are in the entries' order.
pub fn run(
    entries: &[Entry],
    engines: &[&dyn Engine],
    out: Option<&Path>,
    finished: impl Fn(&CaseResult) + Sync,
) -> Vec<CaseResult> {
    entries.par_iter().with_max_len(1).map(|entry| entry.run(engines, out)).inspect(|result| finished(result)).collect()
}

impl Entry {
    /// Tests the conversion on the engine that it names. `out` is as for [`diff`].
    pub fn run(&self, engines: &[&dyn Engine], out: Option<&Path>) -> CaseResult {
        let report = self.case.as_ref().map_err(|error| error.clone().into());
        let report = report.and_then(|case| contained(|| diff(case, self.engine(engines)?, out))?);
        CaseResult { name: self.name.clone(), expect: self.expect, blames: self.blames.clone(), report }
    }

    fn engine<'a>(&self, engines: &[&'a dyn Engine]) -> Result<&'a dyn Engine, InputError> {
        engines.iter().copied().find(|engine| engine.info().name == self.to).ok_or_else(|| {
            let known: Vec<_> = engines.iter().map(|engine| engine.info().name).collect();
            InputError::in_file(
                &self.path,
                format!("unknown target \"{}\": the targets are {}", self.to, known.join(", ")),
            )
        })
    }
}

impl CaseResult {
    /// Whether the verdict, be that `fail`, and its causes are those that the case expects.
    pub fn is_as_expected(&self) -> bool {
        self.report.as_ref().is_ok_and(|report| {
            let causes = report.findings.iter().flat_map(|it| it.cause.iter().chain(&it.further_causes));
            let blamed = BTreeSet::from_iter(causes.map(|cause| cause.hazard.as_str()));
            report.verdict() == self.expect && self.blames.as_ref().is_none_or(|blames| *blames == blamed)
        })
    }
}
