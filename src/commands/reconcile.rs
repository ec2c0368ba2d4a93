//! `sqlparity reconcile`

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sqlparity::Engines;
use sqlparity_emulation::{Language, Schema, Settings};
use sqlparity_harness::{Error, load_schema};
use sqlparity_reconcile::extract::{Format, Pair};
use sqlparity_reconcile::run::{self, Refusal, Request};
use sqlparity_reconcile::summary::Tally;
use sqlparity_reconcile::{Options, Progress, Stage, cluster, compare};
use sqlparity_reports::Answer;

use crate::names;
use crate::options::Overrides;

#[derive(Args)]
pub struct Reconcile {
    /// The source's extract: a Parquet or CSV file, a folder of a table's parts, or a folder of tables
    left: PathBuf,

    /// The target's extract
    right: PathBuf,

    /// The columns by which rows are paired. May repeat for folders [default: the schema's key, or else none]
    #[arg(long = "key", value_name = "[TABLE:]A,B")]
    keys: Vec<String>,

    /// Columns to leave out. May repeat
    #[arg(long = "ignore", value_name = "[TABLE:]A,B")]
    ignored: Vec<String>,

    /// How far cells may differ: 0.01, 0.5%, 3ms, offset, case, trailing-spaces or null-for-empty. `*` is every column.
    /// May repeat
    #[arg(long = "tolerance", value_name = "[TABLE:]A,B=RULE")]
    tolerances: Vec<String>,

    /// Also give each column's NULLs, sum, minimum and maximum
    #[arg(long)]
    aggregates: bool,

    /// How many rows to show of each kind of difference
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = RangedU64ValueParser::<usize>::from(0..=1000))]
    samples: usize,

    /// Write all differing rows to a .parquet or .csv file. {table} in its name stands for each table's
    #[arg(long, value_name = "FILE")]
    differences: Option<PathBuf>,

    /// Where the extracts are read. On Spark they are one table: paths as the cluster sees them, or table:NAME
    #[arg(long, value_name = "PLACE", default_value = "local")]
    on: Place,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    pub jobs: Option<usize>,

    /// The dialect of the schema
    #[arg(long, value_name = "DIALECT", value_parser = names::source(), requires = "schema", help_heading = "Reading")]
    from: Option<Language>,

    /// The source's DDL, for types and keys: a file, or a folder of .sql files. May repeat
    #[arg(long, value_name = "PATH", requires = "from", help_heading = "Reading")]
    schema: Vec<PathBuf>,

    /// How CSV files are written: delimiter, header, null, encoding, quote, decimal, dates, skip or report. May repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = csv_setting, help_heading = "Reading")]
    csv: Vec<String>,

    /// The same, for the left side alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = csv_setting, help_heading = "Reading")]
    left_csv: Vec<String>,

    /// The same, for the right side alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = csv_setting, help_heading = "Reading")]
    right_csv: Vec<String>,

    #[command(flatten, next_help_heading = "Reading")]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Place {
    Local,
    Spark,
}

impl Reconcile {
    pub fn answer(&self, engines: &Engines) -> Result<Answer, Error> {
        let Self { left, right, keys, ignored, tolerances, .. } = self;
        let schema = self.from.map(|from| self.load_schema(from)).transpose()?;
        let request = Request {
            left,
            right,
            formats: [self.format(&self.left_csv), self.format(&self.right_csv)],
            schema: schema.as_ref().map(|schema| schema.tables()),
            settings: run::Settings { keys, ignored, tolerances },
            samples: self.samples,
            differences: self.differences.as_deref(),
            cluster: (self.on == Place::Spark).then(|| engines.cluster()).transpose()?,
        };
        let options = Options { aggregates: self.aggregates, ..Options::default() };
        let engine = |name: &str, pair: &Pair, tally: &mut Tally| {
            let bar = progress_bar(name);
            let progress = |progress| show(&bar, progress);
            let compared = match request.cluster {
                Some(spark) => cluster::compare(spark, pair, tally, &options, &progress),
                None => compare(pair, tally, &options, &progress),
            };
            compared.map_err(|error| error.about(pair))
        };
        match run::reconcile(&request, &engine) {
            Ok(record) => Ok(Answer::Run(record)),
            Err(Refusal::Usage(message)) => Ok(Answer::Usage(message)),
            Err(Refusal::Error(error)) => Err(error),
        }
    }

    fn load_schema(&self, from: Language) -> Result<Schema, Error> {
        let sources = self.overrides.read_schema(&self.schema)?;
        Ok(load_schema(from.dialect, self.overrides.over(Settings::default()), &sources)?)
    }

    fn format(&self, own: &[String]) -> Format {
        let mut format = Format::default();
        self.csv.iter().chain(own).for_each(|it| format.set(it).expect("checked when the arguments were parsed"));
        format
    }
}

fn csv_setting(text: &str) -> Result<String, String> {
    Format::default().set(text).map(|()| text.into())
}

fn progress_bar(table: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix}: {msg:9} {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    bar.with_prefix(table.escape_debug().to_string()).with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, Progress { stage, done, total }: Progress) {
    if done == 0 {
        bar.reset();
        bar.set_length(total);
        bar.set_message(match stage {
            Stage::Scanning => "scanning",
            Stage::Fetching => "fetching",
            Stage::Comparing => "comparing",
        });
    }
    bar.set_position(done.max(bar.position()));
}
