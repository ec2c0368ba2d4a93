//! `sqlparity init`

use std::path::PathBuf;

use clap::Args;
use sqlparity_emulation::Language;
use sqlparity_estate::{self as estate, Origin};
use sqlparity_harness::Error;
use sqlparity_reports::Answer;

use crate::names;

#[derive(Args)]
pub struct Init {
    /// The folder or zip of the originals
    #[arg(value_name = "FOLDER", default_value = ".")]
    originals: PathBuf,

    /// The originals' dialect [default: told from the files]
    #[arg(long, value_name = "DIALECT", value_parser = names::source())]
    from: Option<Language>,

    /// The conversions' dialect
    #[arg(long, value_name = "DIALECT", value_parser = names::engine(), default_value = "duckdb")]
    to: &'static str,

    /// The folder or zip of the conversions [default: convert with sqlglot]
    #[arg(long, value_name = "DIR")]
    converted: Option<PathBuf>,

    /// A command that converts one file, such as "mytool {input} -o {output}"
    #[arg(long, value_name = "COMMAND", conflicts_with = "converted")]
    converter: Option<String>,
}

impl Init {
    pub fn answer(&self) -> Result<Answer, Error> {
        let Self { originals, from, to, converted, converter } = self;
        let conversions = match (converted, converter.as_deref().map(shell_words::split)) {
            (Some(folder), _) => Origin::Folder(folder.clone()),
            (None, None) => Origin::Sqlglot,
            (None, Some(Ok(words))) if !words.is_empty() => Origin::Command(words),
            (None, Some(_)) => return Ok(Answer::Usage("--converter needs a command, with its quotes closed".into())),
        };
        Ok(Answer::Done(estate::Init { originals: originals.clone(), from: *from, to, conversions }.write()?))
    }
}
