//! `sqlparity baseline`

use std::path::PathBuf;

use clap::Args;
use sqlparity::Engines;
use sqlparity_estate::{Config, baseline};
use sqlparity_harness::Error;
use sqlparity_reports::Answer;

use crate::estates::EstateOptions;
use crate::options::Search;

#[derive(Args)]
pub struct Baseline {
    /// The folder with the sqlparity.toml
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    #[command(flatten)]
    pub search: Search,

    #[command(flatten)]
    estate: EstateOptions,
}

impl Baseline {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let record = self.estate.run(&self.folder, &self.search, engines)?;
        Ok(Answer::Done(baseline::Baseline::accept(Config::read(&self.folder)?.folder(), &record)?))
    }
}
