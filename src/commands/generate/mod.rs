//! `sqlparity gen`

#[cfg(feature = "bulk")]
mod bulk;
mod options;

use std::path::PathBuf;
use std::thread;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use options::BulkOptions;
use sqlparity_emulation::{Language, Settings, Source};
use sqlparity_harness::{self as harness, Error, read_source};
use sqlparity_reports::{Answer, fixtures};

use crate::names;
use crate::options::Overrides;

/// Each takes about 25 MB.
const MOST_USUAL_THREADS: usize = 12;

#[derive(Args)]
pub struct Gen {
    /// The dialect of the schema and the scripts
    #[arg(long, visible_alias = "from", value_name = "DIALECT", value_parser = names::source())]
    dialect: Language,

    /// The DDL: a file, or a folder of .sql files. May repeat
    #[arg(long, value_name = "PATH", required = true)]
    schema: Vec<PathBuf>,

    /// A script at which to aim the data. May repeat, for bulk data
    #[arg(long = "for", value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,

    /// The seed of the generated data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The kind of file to write
    #[arg(long = "as", value_name = "KIND", value_enum)]
    kind: FileKind,

    /// The folder to write: new, empty, or as an earlier run left it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How many threads to use [default: one for each core, up to 12]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    jobs: Option<usize>,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    bulk: Option<BulkOptions>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FileKind {
    /// A folder of Parquet files for each table, and load scripts
    Parquet,
    /// The same in CSV
    Csv,
    /// INSERT scripts
    Sql,
}

impl Gen {
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from).min(MOST_USUAL_THREADS))
    }

    pub fn answer(&self) -> Result<Answer, Error> {
        let read = |path: &PathBuf| Ok(self.overrides.with_variables(read_source(path)?).read_by(self.dialect.client));
        let scripts = self.scripts.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
        let (schema, settings) = (self.overrides.read_schema(&self.schema)?, self.overrides.over(Settings::default()));
        match (&self.bulk, &scripts[..], self.kind) {
            (None, [script], FileKind::Sql) => self.datasets(schema, script.clone(), settings),
            (None, [_, _, ..], FileKind::Sql) => {
                Ok(Answer::Usage("small datasets are for one script: give one --for, or --rows for bulk data".into()))
            }
            #[cfg(not(feature = "bulk"))]
            _ => Ok(Answer::Usage("this build lacks the bulk feature, and has only --for SCRIPT --as sql".into())),
            #[cfg(feature = "bulk")]
            (options, ..) => {
                self.bulk_data(options.as_ref().unwrap_or(&BulkOptions::default()), &schema, scripts, settings)
            }
        }
    }

    fn datasets(&self, schema: Vec<Source>, script: Source, settings: Settings) -> Result<Answer, Error> {
        let made = harness::fixtures(self.dialect.dialect, schema, script, settings, self.seed)?;
        if !made.datasets.is_empty() {
            harness::write_folder(&self.out, &fixtures::files(&made))?;
        }
        Ok(Answer::Gen(made, self.out.clone()))
    }
}
