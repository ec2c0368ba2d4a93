//! The commands. Each has a file with its arguments and its calls to the harness.

mod baseline;
mod calibrate;
mod completions;
mod conformance;
mod convert;
mod diff;
mod examples;
mod exec;
mod explain;
mod generate;
mod init;
mod merge;
#[cfg(feature = "bulk")]
mod reconcile;
mod run;
mod scan;
mod sign_off;
#[cfg(feature = "databricks")]
mod spark;

use clap::Subcommand;
use sqlparity::Engines;
use sqlparity_reports::Answer;

#[derive(Subcommand)]
pub enum Command {
    /// Test a conversion against its original, on generated data
    #[command(after_help = "\
Examples:
  sqlparity diff --from tsql --to duckdb --schema schema.sql report.sql converted/report.sql
  sqlparity diff --from tsql --to tsql --schema tables/ --set datefirst=1 before.sql after.sql
  sqlparity diff --from teradata --to fabric --schema tables.sql --target-schema converted/tables.sql

Exit status: 0 pass, 1 fail, 2 bad usage or input, 3 review.")]
    Diff(diff::Diff),

    /// Write a sqlparity.toml for a folder or zip of SQL, so that `run` tests every object in it
    #[command(after_help = "\
Examples:
  sqlparity init sql
  sqlparity init scripts.zip --to fabric --converted converted
  sqlparity init sql --converter 'mytool {input} -o {output}'")]
    Init(init::Init),

    /// Test every object of an estate, or every case under a folder
    #[command(after_help = "\
Examples:
  sqlparity run
  sqlparity run --only 'sales.*' --kind view,procedure
  sqlparity run cases --trials 5000

The options override what sqlparity.toml or each case.toml says.

Exit status: 0 if every verdict is the expected one. Otherwise 2 if a case has bad input, else 1
if one passes or fails against its expectation, else 3.")]
    Run(run::Run),

    /// Run an estate's converter, and test nothing
    #[command(after_help = "\
Example:
  sqlparity convert --twice

Exit status: 0 done, 1 a file was not converted or came out in two ways, 2 bad usage or input.")]
    Convert(convert::Convert),

    /// Test an estate, and keep the results as the baseline that later runs are compared with
    #[command(after_help = "\
Example:
  sqlparity baseline
  sqlparity run --fail-on regressions

Objects that a filter or a shard leaves out stay as they were.")]
    Baseline(baseline::Baseline),

    /// Accept an object's `review`, until either of its scripts changes
    #[command(after_help = "\
Example:
  sqlparity sign-off dbo.top_seller --by 'Ada Lovelace' --why 'Either tied seller is acceptable'")]
    SignOff(sign_off::SignOff),

    /// Join the JSON reports of a run's shards, or give a run's JSON report in other formats
    #[command(after_help = "\
Example:
  sqlparity merge shard-1.json shard-2.json --report report.html --report junit.xml

Exit status: that of the whole run, or 2 if a shard is missing, repeated or from another run.")]
    Merge(merge::Merge),

    /// Find where the risk is in a folder or zip of SQL, with no conversion and without running anything
    #[command(after_help = "\
Examples:
  sqlparity scan warehouse.zip
  sqlparity scan scripts --dialect teradata --report scan.md --report scan.json

Exit status: 0 done, even if some files have errors, 2 bad usage or nothing to read.")]
    Scan(scan::Scan),

    /// Run one script on one engine, and print what it returns
    #[command(after_help = "\
Examples:
  sqlparity exec --dialect tsql --schema schema.sql report.sql
  echo 'SELECT 7 / 2' | sqlparity exec --dialect duckdb -

Exit status: 0 clean, 1 the script raised errors, 2 bad usage or input, 3 not modelled.")]
    Exec(exec::Exec),

    /// Make data: a whole schema's at any size, or the few small datasets that exercise a script's hazards
    #[command(after_help = "\
Examples:
  sqlparity gen --dialect tsql --schema tables/ --rows 1000000 --as csv --to tsql,duckdb --out fixtures/all
  sqlparity gen --dialect tsql --schema schema.sql --for report.sql --as sql --out fixtures/report

Exit status: 0 done, 2 bad usage or input, 3 part of the script is not modelled or was never reached.")]
    Gen(Box<generate::Gen>),

    /// Compare two extracts of a table, or two folders of tables, row by row
    #[cfg(feature = "bulk")]
    #[command(after_help = "\
Examples:
  sqlparity reconcile source/orders.csv target/orders.parquet --key id
  sqlparity reconcile source target --from teradata --schema ddl --report report.html
  sqlparity reconcile a.parquet b.parquet --key id --tolerance amount=0.01 --ignore loaded_at

Exit status: 0 the extracts are equal, 1 they differ, 2 bad usage or a table that could not be read.")]
    Reconcile(reconcile::Reconcile),

    /// Not in this build, which lacks the bulk feature
    #[cfg(not(feature = "bulk"))]
    #[command(hide = true)]
    Reconcile {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true, hide = true)]
        arguments: Vec<String>,
    },

    /// Get the original's answers from a server that you cannot connect to, by a script that you run there
    #[command(after_help = "\
Example:
  sqlparity calibrate cases/report --write calibration.sql
  sqlcmd -S myserver -i calibration.sql -o calibration.txt
  sqlparity calibrate cases/report --read calibration.txt

Exit status: 0 done, 1 the emulator differs from the server, 2 bad usage or input.")]
    Calibrate(calibrate::Calibrate),

    /// Run the emulator's conformance scripts on the server in SQLPARITY_ODBC_SOURCE
    #[command(after_help = "\
Example:
  sqlparity conformance --dialect tsql dates

Exit status: 0 the server agrees, 1 it disagrees, 2 bad usage or no server, 3 no case could run.")]
    Conformance(conformance::Conformance),

    /// List the rules on which engines differ, or explain one
    #[command(after_help = "\
Examples:
  sqlparity explain
  sqlparity explain top-ties")]
    Explain(explain::Explain),

    /// Write out the catalogue of conversions that go wrong, and the manual's examples
    #[command(after_help = "\
Example:
  sqlparity examples tour")]
    Examples(examples::Examples),

    /// Print the script by which a shell completes these commands and their options
    #[command(after_help = "\
Examples:
  sqlparity completions bash > ~/.local/share/bash-completion/completions/sqlparity
  sqlparity completions fish > ~/.config/fish/completions/sqlparity.fish")]
    Completions(completions::Completions),

    /// Run the Spark that stands in for Databricks, so that later runs need not start one
    #[cfg(feature = "databricks")]
    #[command(after_help = "\
Example:
  sqlparity spark

It prints its address, and runs until Ctrl-C. In another terminal:
  SPARK_REMOTE=sc://127.0.0.1:PORT sqlparity run cases")]
    Spark,
}

impl Command {
    pub fn answer(&self, engines: &Engines) -> Answer {
        let answer = match self {
            Self::Diff(command) => command.answer(engines),
            Self::Init(command) => command.answer(),
            Self::Run(command) => command.answer(engines),
            Self::Convert(command) => command.answer(),
            Self::Baseline(command) => command.answer(engines),
            Self::SignOff(command) => command.answer(engines),
            Self::Merge(command) => command.answer(),
            Self::Scan(command) => command.answer(),
            #[cfg(feature = "bulk")]
            Self::Reconcile(command) => command.answer(engines),
            #[cfg(not(feature = "bulk"))]
            Self::Reconcile { .. } => Ok(Answer::Usage("this build lacks the bulk feature".into())),
            Self::Exec(command) => command.answer(engines),
            Self::Calibrate(command) => command.answer(engines),
            Self::Conformance(command) => command.answer(engines),
            Self::Gen(command) => command.answer(),
            Self::Explain(command) => Ok(command.answer()),
            Self::Examples(command) => command.answer(),
            Self::Completions(command) => Ok(command.answer()),
            #[cfg(feature = "databricks")]
            Self::Spark => Ok(spark::answer()),
        };
        answer.unwrap_or_else(Answer::Error)
    }

    /// Whether its answer can be given in every format.
    pub fn gives_verdicts(&self) -> bool {
        matches!(self, Self::Diff(_) | Self::Run(_) | Self::Merge(_) | Self::Reconcile { .. })
    }

    /// The reports that it reads, which it must not replace.
    pub fn reports_read(&self) -> &[std::path::PathBuf] {
        if let Self::Merge(command) = self { &command.shards } else { &[] }
    }

    /// `None` for one thread on each core.
    pub fn jobs(&self) -> Option<usize> {
        match self {
            Self::Diff(command) => command.search.jobs,
            Self::Run(command) => command.search.jobs,
            Self::Baseline(command) => command.search.jobs,
            Self::SignOff(command) => command.search.jobs,
            Self::Convert(command) => command.jobs,
            Self::Gen(command) => Some(command.jobs()),
            #[cfg(feature = "bulk")]
            Self::Reconcile(command) => command.jobs,
            Self::Scan(_) | Self::Init(_) => None,
            _ => Some(1),
        }
    }
}
