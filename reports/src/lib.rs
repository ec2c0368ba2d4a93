//! Tells people and programs what a command found.
//!
//! A command ends in one [`Answer`]. Each [`Format`] is a module with a `render` function that turns an answer,
//! or the [record] of a run, into text, and [`Status`] is what the process exits with.
//! Nothing here reads a clock or the environment, so equal answers give equal bytes.

pub mod fixtures;
mod format;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod merge;
pub mod record;
pub mod reference;
pub mod sarif;
pub mod scan;
mod status;
pub mod terminal;

use std::path::PathBuf;

pub use format::{Format, ReportFile};
pub use merge::merge;
use sqlparity_emulation::hazards::{Hazard, Page};
use sqlparity_emulation::outcome::Outcome;
use sqlparity_emulation::source::{Source, Span};
use sqlparity_harness::{Calibration, Conformance, Error, Explanation, Fixtures, Location, Report, Subject};
pub use status::Status;

#[derive(Clone, Debug)]
pub enum Answer {
    Exec(Box<Execution>),
    Diff(Box<Report>),
    Run(record::Record),
    /// What `gen` made, and the folder that holds it.
    Gen(Fixtures, PathBuf),
    Bulk(Box<sqlparity_harness::manifest::Written>),
    Converted(Vec<ConvertedFile>),
    Calibration(Calibration),
    Conformance(Conformance),
    Scan(Box<scan::Scan>),
    Hazards(Vec<&'static Hazard>),
    Hazard(Box<Explanation>),
    /// What a command that gives no verdict did, in a line or a few.
    Done(String),
    /// The command reached no result.
    Error(Error),
    /// The command line is wrong.
    Usage(String),
}

/// What a converter made of one file.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ConvertedFile {
    pub original: String,
    /// The conversion's path. `None` if there is an error.
    pub converted: Option<String>,
    pub error: Option<String>,
    pub edited: bool,
    /// A unified diff of two conversions, if they differ.
    pub nondeterminism: Option<String>,
}

/// What one script did.
#[derive(Clone, Debug)]
pub struct Execution {
    /// The script and its schema's files: an error may lie in any of them.
    pub sources: Vec<Source>,
    pub outcome: Outcome,
}

impl Execution {
    fn locate(&self, span: Option<Span>) -> Option<Location> {
        Location::find(&self.sources, span)
    }
}

/// Each fix, after the words that say which targets it is for, such as " for duckdb".
fn fix_labels(page: &Page) -> impl Iterator<Item = (String, &'static str)> {
    page.fixes.iter().map(|&(target, fix)| match (target, page.fixes.len()) {
        ("", 1) => (String::new(), fix),
        ("", _) => (" for other targets".into(), fix),
        _ => (format!(" for {target}"), fix),
    })
}

fn subject_name(subject: &Subject) -> String {
    match subject {
        Subject::Result(number) => format!("result {number}"),
        Subject::Table(name) | Subject::TableArgument(name) | Subject::File(name) => name.clone(),
        Subject::Arguments => "arguments".into(),
        Subject::OutputParameters => "output parameters".into(),
    }
}
