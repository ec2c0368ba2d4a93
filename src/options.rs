//! The options that several commands share.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use sqlparity::Engines;
use sqlparity_emulation::{Settings, Source};
use sqlparity_harness::{Authority, Case, DEFAULT_OUT, Error, Side, read_sources};

/// What `diff` and `run` share.
#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    overrides: Overrides,

    /// What answers for the original [default: the emulator or, outside an estate, its recording if it has one]
    #[arg(long, value_name = "ENGINE", value_enum)]
    source: Option<SourceEngine>,

    /// The seed of the generated data [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many datasets to try [default: set by the target]
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU64>,

    /// Ask for review if the data ran a hazard's code, but could not show that its rule was kept, or if error handling is untested
    #[arg(long)]
    strict: bool,

    /// Do not break tables to test the error handling that no data reaches
    #[arg(long)]
    no_faults: bool,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    pub jobs: Option<usize>,

    /// Where failures are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SourceEngine {
    /// The emulator alone, even if there is a recording
    Emulator,
    /// The server in SQLPARITY_ODBC_SOURCE
    Odbc,
}

#[derive(Args)]
pub struct Overrides {
    /// A setting, such as clock, time_zone, collation or mode. source.NAME and target.NAME set one side. May repeat
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,

    /// The value of $(NAME), and of @NAME in an object's name. May repeat
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    variables: Vec<(String, String)>,
}

#[derive(Args)]
pub struct EngineOptions {
    /// How long a real engine may take over one run of a script [default: set by the engine]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=86_400))]
    #[arg(display_order = 99)]
    time_limit: Option<u64>,

    /// A running Spark or a Databricks cluster, as sc://HOST:PORT/;NAME=VALUE [default: SPARK_REMOTE, or else start one]
    #[arg(long, global = true, value_name = "ADDRESS", display_order = 99, hide = !cfg!(feature = "databricks"))]
    spark_remote: Option<String>,
}

impl EngineOptions {
    pub fn engines(self) -> Engines {
        Engines::new(self.time_limit.map(Duration::from_secs), self.spark_remote)
    }
}

impl Search {
    pub fn variables(&self) -> &[(String, String)] {
        &self.overrides.variables
    }

    /// The options that bear on a verdict, as text.
    pub fn bearing(&self) -> String {
        let Self { overrides, source, seed, trials, strict, no_faults, jobs: _, out: _ } = self;
        format!("{:?}", (&overrides.settings, &overrides.variables, source, seed, trials, strict, no_faults))
    }

    pub fn apply(&self, case: &mut Case, engines: &Engines) -> Result<(), Error> {
        self.overrides.apply(case);
        match self.source {
            Some(SourceEngine::Emulator) => case.authority = Authority::Emulator,
            Some(SourceEngine::Odbc) => case.authority = Authority::Server(engines.source()?),
            None => {}
        }
        case.strict |= self.strict;
        case.faults &= !self.no_faults;
        case.seed = self.seed.unwrap_or(case.seed);
        case.trials = self.trials.map(NonZeroU64::get).or(case.trials);
        Ok(())
    }
}

impl Overrides {
    pub fn apply(&self, case: &mut Case) {
        for (name, value) in self.in_order() {
            case.set(name, value).expect("checked when the arguments were parsed");
        }
        for (name, value) in &self.variables {
            case.set_variable(name, value).expect("checked when the arguments were parsed");
        }
    }

    /// For a command that has one side, whatever it is called.
    pub fn over(&self, mut settings: Settings) -> Settings {
        for (name, value) in self.in_order() {
            settings.set(Side::of(name).1, value).expect("checked when the arguments were parsed");
        }
        settings
    }

    /// A side's own settings come last, so that they win.
    fn in_order(&self) -> Vec<&(String, String)> {
        let mut settings = Vec::from_iter(&self.settings);
        settings.sort_by_key(|(name, _)| Side::of(name).0.is_some());
        settings
    }

    pub fn with_variables(&self, mut source: Source) -> Source {
        for (name, value) in &self.variables {
            source.set_variable(name, value).expect("checked when the arguments were parsed");
        }
        source
    }

    pub fn read_schema(&self, paths: &[PathBuf]) -> Result<Vec<Source>, Error> {
        Ok(read_sources(paths)?.into_iter().map(|source| self.with_variables(source)).collect())
    }
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as datefirst=1")?;
    Settings::default().set(Side::of(name).1, value)?;
    Ok((name.into(), value.into()))
}

fn variable(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as cdm_schema=dbo")?;
    Source::new("", "").set_variable(name, value)?;
    Ok((name.into(), value.into()))
}
