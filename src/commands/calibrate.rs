//! `sqlparity calibrate`

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args};
use sqlparity::{Engines, dialects};
use sqlparity_emulation::{Language, Source};
use sqlparity_harness::{self as harness, Case, Error, InputError, read_source, read_sources};
use sqlparity_reports::Answer;

use crate::names;
use crate::options::Overrides;

#[derive(Args)]
#[command(group = ArgGroup::new("step").required(true))]
pub struct Calibrate {
    /// A case's folder or, with --from, the original script
    path: PathBuf,

    /// Write the script for the source's server to this file
    #[arg(long, value_name = "SCRIPT", group = "step")]
    write: Option<PathBuf>,

    /// Read what the script printed, and record it beside the original
    #[arg(long, value_name = "OUTPUT", group = "step")]
    read: Option<PathBuf>,

    /// The original's dialect: tsql, fabric or teradata
    #[arg(long, value_name = "DIALECT", value_parser = names::source(), hide_possible_values = true)]
    from: Option<Language>,

    /// The target, whose tables must hold the data [default: as --from]
    #[arg(long, value_name = "DIALECT", value_parser = names::engine(), requires = "from")]
    to: Option<&'static str>,

    /// The original's DDL: a file, or a folder of .sql files. May repeat
    #[arg(long, value_name = "PATH", requires = "from")]
    schema: Vec<PathBuf>,

    /// How many datasets to record for each call
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = RangedU64ValueParser::<usize>::from(1..=1000))]
    datasets: usize,

    #[command(flatten)]
    overrides: Overrides,
}

impl Calibrate {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let (mut case, to) = self.case()?;
        self.overrides.apply(&mut case);
        let target = engines.named(to);
        Ok(Answer::Calibration(match (&self.write, &self.read) {
            (Some(script), _) => harness::write_calibration(&case, target, self.datasets, script)?,
            (None, Some(output)) => harness::read_calibration(&case, target, self.datasets, output)?,
            (None, None) => unreachable!("checked when the arguments were parsed"),
        }))
    }

    /// The conversion is left out, so that changing it does not change the script.
    fn case(&self) -> Result<(Case, &'static str), InputError> {
        let converted = Source::new("", "");
        if let Some(from) = self.from {
            let case = Case::new(from, read_sources(&self.schema)?, read_source(&self.path)?, converted);
            return Ok((case, self.to.unwrap_or(from.name())));
        }
        if !self.path.is_dir() {
            return Err(InputError::in_file(&self.path, "this is not a case's folder: for a script, give --from"));
        }
        let mut entries = harness::discover(&self.path)?;
        if entries.iter().any(|entry| entry.path != entries[0].path) {
            return Err(InputError::in_file(&self.path, "this folder holds several cases: name one"));
        }
        let entry = entries.swap_remove(0);
        let case = Case { converted, ..entry.case? };
        Ok((case, dialects::engine(&entry.to).map_err(|cause| InputError::in_file(&entry.path, cause))?))
    }
}
