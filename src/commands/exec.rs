//! `sqlparity exec`

use std::path::{Path, PathBuf};

use clap::Args;
use sqlparity::Engines;
use sqlparity_emulation::Settings;
use sqlparity_harness::{self as harness, Error, read_source, read_standard_input};
use sqlparity_reports::{Answer, Execution};

use crate::names;
use crate::options::Overrides;

#[derive(Args)]
pub struct Exec {
    /// The script, or - for standard input
    script: PathBuf,

    /// The script's dialect
    #[arg(long, value_name = "DIALECT", value_parser = names::engine())]
    dialect: &'static str,

    /// DDL to run first: a file, or a folder of .sql files. May repeat
    #[arg(long, value_name = "PATH")]
    schema: Vec<PathBuf>,

    /// A file for the script to load, and the name by which the script knows it, if that is another. May repeat
    #[arg(long = "file", value_name = "[NAME=]PATH")]
    files: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,
}

impl Exec {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { script, dialect, schema, files, overrides } = self;
        let script = if script == Path::new("-") { read_standard_input()? } else { read_source(script)? };
        let (script, mut sources) = (overrides.with_variables(script), overrides.read_schema(schema)?);
        let named = files.iter().map(|file| file.split_once('=').unwrap_or((file, file)));
        let files =
            named.map(|(name, path)| harness::read_input(name, Path::new(path))).collect::<Result<Vec<_>, _>>()?;
        let outcome =
            harness::exec(engines.named(dialect), &sources, &script, &files, overrides.over(Settings::default()))?;
        sources.push(script);
        Ok(Answer::Exec(Box::new(Execution { sources, outcome })))
    }
}
