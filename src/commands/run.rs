//! `sqlparity run`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sqlparity::Engines;
use sqlparity_estate::{CONFIG_FILE, Config};
use sqlparity_harness::{self as harness, Error};
use sqlparity_reports::Answer;
use sqlparity_reports::record::{Gate, Record};

use crate::estates::{EstateOptions, progress_bar};
use crate::names;
use crate::options::Search;

#[derive(Args)]
pub struct Run {
    /// A folder with a sqlparity.toml, or else one with case.toml files at any depth
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Test only the conversions to these targets
    #[arg(long, value_name = "DIALECT", value_delimiter = ',', value_parser = names::engine())]
    to: Vec<&'static str>,

    /// Leave out the conversions to these targets
    #[arg(long, value_name = "DIALECT", value_delimiter = ',', value_parser = names::engine(), conflicts_with = "to")]
    not_to: Vec<&'static str>,

    #[command(flatten)]
    pub search: Search,

    #[command(flatten)]
    estate: EstateOptions,

    /// Which objects decide the exit status. `regressions` are those that stand worse than in the baseline
    #[arg(long, value_name = "WHICH", help_heading = "Estates", default_value = "any")]
    #[arg(value_parser = PossibleValuesParser::new(["any", "regressions"]).map(gate))]
    fail_on: Gate,
}

impl Run {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { folder, to, not_to, search, estate, fail_on } = self;
        if self.is_estate() && !(to.is_empty() && not_to.is_empty()) {
            return Ok(Answer::Usage(format!("an estate has one target, which its {CONFIG_FILE} names")));
        }
        if self.is_estate() {
            let mut record = Record { fail_on: *fail_on, ..estate.run(folder, search, engines)? };
            if *fail_on == Gate::Regressions && record.those(|entry| entry.change.is_none()).next().is_some() {
                record.notes.push("every object counts until `sqlparity baseline` has written a baseline".into());
            }
            return Ok(Answer::Run(record));
        }
        if estate.are_given() || *fail_on != Gate::Any {
            return Ok(Answer::Usage(format!(
                "{} has no {CONFIG_FILE}, which `sqlparity init` writes, and the options under \"Estates\" in \
                 `sqlparity run --help` do not apply to cases",
                folder.display()
            )));
        }
        let mut entries = harness::discover(folder).map_err(|mut error| {
            if error.cause.starts_with("found no") {
                error.cause += &format!(", and no {CONFIG_FILE}, which `sqlparity init` writes");
            }
            error
        })?;
        // A case file that cannot be read names no target, and is always reported.
        let is_chosen = |target: &str| (to.is_empty() || to.contains(&target)) && !not_to.contains(&target);
        entries.retain(|entry| entry.to.is_empty() || is_chosen(&entry.to));
        if entries.is_empty() {
            return Ok(Answer::Usage(format!("no case under {} has one of the chosen targets", folder.display())));
        }
        entries
            .iter_mut()
            .filter_map(|entry| entry.case.as_mut().ok())
            .try_for_each(|case| search.apply(case, engines))?;
        let bar = progress_bar();
        bar.set_length(entries.len() as u64);
        let results = harness::run(&entries, &engines.all(), Some(&search.out), |_| bar.inc(1));
        Ok(Answer::Run(Record::of_cases(&results)))
    }

    pub fn is_estate(&self) -> bool {
        Config::find(&self.folder).is_some()
    }
}

fn gate(name: String) -> Gate {
    if name == "any" { Gate::Any } else { Gate::Regressions }
}

/// Overwrites the last line of progress. A log gets none.
pub(super) fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r{text:40}\r");
    }
}
