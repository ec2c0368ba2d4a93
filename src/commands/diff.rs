//! `sqlparity diff`

use std::path::PathBuf;

use clap::Args;
use sqlparity::Engines;
use sqlparity_emulation::Language;
use sqlparity_harness::{self as harness, Authority, Case, Error, read_source, read_sources};
use sqlparity_reports::Answer;

use crate::names;
use crate::options::Search;

#[derive(Args)]
pub struct Diff {
    /// The original script. With no scripts, --target-schema is tested against --schema
    #[arg(requires = "converted", required_unless_present_all = ["schema", "target_schema"])]
    original: Option<PathBuf>,

    /// Its conversion
    converted: Option<PathBuf>,

    /// The original's dialect
    #[arg(long, value_name = "DIALECT", value_parser = names::source())]
    from: Language,

    /// The conversion's dialect
    #[arg(long, value_name = "DIALECT", value_parser = names::engine())]
    to: &'static str,

    /// The original's DDL: a file, or a folder of .sql files. May repeat
    #[arg(long, value_name = "PATH")]
    schema: Vec<PathBuf>,

    /// The target's DDL, likewise [default: tables made from --schema]
    #[arg(long, value_name = "PATH")]
    target_schema: Vec<PathBuf>,

    #[command(flatten)]
    pub search: Search,
}

impl Diff {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { original, converted, from, to, schema, target_schema, search } = self;
        let name = schema.first().and_then(|path| path.file_stem()).map(|name| name.to_string_lossy().into_owned());
        let (schema, target_schema) = (read_sources(schema)?, read_sources(target_schema)?);
        let mut case = match original.as_ref().zip(converted.as_ref()) {
            Some((original, converted)) => {
                Case { target_schema, ..Case::new(*from, schema, read_source(original)?, read_source(converted)?) }
            }
            None => Case {
                name: name.unwrap_or_else(|| "schema".into()),
                ..Case::of_schemas(from.dialect, schema, target_schema)
            },
        };
        case.authority = Authority::beside(&case.original);
        search.apply(&mut case, engines)?;
        Ok(Answer::Diff(Box::new(harness::diff(&case, engines.named(to), Some(&search.out))?)))
    }
}
