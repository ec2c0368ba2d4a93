//! `sqlparity scan`

use std::path::PathBuf;

use clap::Args;
use sqlparity_emulation::Language;
use sqlparity_estate::inventory::Inventory;
use sqlparity_harness::Error;
use sqlparity_reports::Answer;

use crate::names;

#[derive(Args)]
pub struct Scan {
    /// A file, a folder or a zip of SQL
    path: PathBuf,

    /// The dialect of the files [default: tsql or teradata, whichever most of them show signs of]
    #[arg(long, visible_alias = "from", value_parser = names::source())]
    dialect: Option<Language>,
}

impl Scan {
    pub fn answer(&self) -> Result<Answer, Error> {
        Ok(Answer::Scan(Box::new(sqlparity_estate::scan(&Inventory::read(&self.path, self.dialect)?))))
    }
}
