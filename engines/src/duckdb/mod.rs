//! Real DuckDB, embedded and sandboxed.
//!
//! `setup` makes the tables in a `sandbox`, from the job's DDL or by
//! the `type_map`, and `catalog` reads what came of it. For each dataset, `session` has `loader` fill the tables,
//! runs the script through `calling`, and undoes it all. Results come back through `cells`, and errors through
//! `failure`. `files` gives the script the job's input files.

mod bounds;
mod breakage;
mod calling;
mod catalog;
mod cells;
mod clock;
mod failure;
mod files;
mod loader;
mod needs;
mod sandbox;
mod session;
mod setup;
mod type_map;
mod watchdog;

use std::time::Duration;

use sqlparity_emulation::outcome::{Dataset, Outcome};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::source::Source;
use sqlparity_harness::notation::Notation;
use sqlparity_harness::{Engine, EngineError, EngineInfo, Job, Limits, Obstacle, Session};

use self::sandbox::Sandbox;
use self::session::DuckSession;
use crate::script;

const NAME: &str = "duckdb";

#[derive(Clone, Copy, Debug)]
pub struct DuckDb {
    /// For one run of a script, or of the DDL.
    pub time_limit: Duration,
}

impl DuckDb {
    pub const DEFAULT: Self = Self { time_limit: Duration::from_secs(5) };

    pub const NOTATION: Notation = Notation {
        name: script::quote_name,
        table: |name| {
            let parts = [&name.database, &name.schema, &name.object].into_iter().filter(|part| !part.is_empty());
            Vec::from_iter(parts.map(|part| script::quote_name(part))).join(".")
        },
        literal: |value, ty| loader::literal(value, &type_map::type_name(ty)),
    };
}

impl Engine for DuckDb {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: NAME, version: sandbox::library_version(), emulated: false, default_trials: 400 }
    }

    /// DuckDB counts microseconds, and keeps an instant without its offset.
    fn limits(&self) -> Limits {
        Limits { time_digits: 6, offsets: false, ..Limits::default() }
    }

    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
        let statements = script::split(script);
        let run = || {
            let sandbox = Sandbox::open(settings, self.time_limit, &[])?;
            sandbox.batch(&(clock::freeze(settings, statements.iter()) + &bounds::macros(statements.iter())))?;
            sandbox.run_script(&statements, |_| None)
        };
        run().map_err(failure::engine_error)
    }

    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle> {
        Ok(Box::new(DuckSession::open(job, self.time_limit)?))
    }

    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle> {
        Ok(DuckSession::open(job, self.time_limit)?.render(data))
    }
}
