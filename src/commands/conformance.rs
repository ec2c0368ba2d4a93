//! `sqlparity conformance`

use clap::Args;
use sqlparity::Engines;
use sqlparity_emulation::{Client, Language};
use sqlparity_harness::{self as harness, Error};
use sqlparity_reports::Answer;

use super::run::show_progress;
use crate::names;

#[derive(Args)]
pub struct Conformance {
    /// Run only the cases whose names hold this, such as dates
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,

    /// The server's dialect: tsql, fabric or teradata
    #[arg(long, value_name = "DIALECT", value_parser = names::source(), hide_possible_values = true)]
    dialect: Language,
}

impl Conformance {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { filter, dialect } = self;
        if dialect.client != Client::Plain {
            return Ok(Answer::Usage(format!("{} is a client, which ODBC cannot run: use teradata", dialect.name())));
        }
        let found = harness::conformance(dialect.dialect, &*engines.source()?, filter, |done, all| {
            show_progress(&format!("ran {done} of {all}"));
        });
        show_progress("");
        let found = found?;
        if found.agreed + found.disagreed.len() + found.skipped.len() == 0 {
            return Ok(Answer::Usage(format!("no case of {} has \"{filter}\" in its name", dialect.name())));
        }
        Ok(Answer::Conformance(found))
    }
}
