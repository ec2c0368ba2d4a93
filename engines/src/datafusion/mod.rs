//! Real Apache DataFusion, embedded and sandboxed.
//!
//! It is [driven](crate::driven): `sandbox` is its connection, `flavour` its spelling, and `failure` reads its errors.

mod bounded;
mod chains;
mod failure;
mod flavour;
mod sandbox;
mod yielding;

use std::time::Duration;

use sqlparity_emulation::outcome::{Dataset, Outcome};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::source::Source;
use sqlparity_harness::{Engine, EngineError, EngineInfo, Job, Limits, Obstacle, Session};

use self::sandbox::Sandbox;
use crate::driven::{self, DrivenSession};

const NAME: &str = "datafusion";

#[derive(Clone, Copy, Debug)]
pub struct DataFusion {
    /// For one run of a script, or of the DDL.
    pub time_limit: Duration,
}

impl DataFusion {
    pub const DEFAULT: Self = Self { time_limit: Duration::from_secs(5) };

    fn session(&self, job: &Job) -> Result<DrivenSession<Sandbox>, Obstacle> {
        DrivenSession::open(Sandbox::open(&job.settings, self.time_limit)?, job)
    }
}

impl Engine for DataFusion {
    fn info(&self) -> EngineInfo {
        EngineInfo { name: NAME, version: datafusion::DATAFUSION_VERSION.into(), emulated: false, default_trials: 400 }
    }

    /// The type map counts microseconds, since nanoseconds span only six centuries. An instant loses its offset.
    fn limits(&self) -> Limits {
        Limits { time_digits: 6, offsets: false, ..Limits::default() }
    }

    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
        driven::exec(Sandbox::open(settings, self.time_limit)?, script, settings)
    }

    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle> {
        Ok(Box::new(self.session(job)?))
    }

    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle> {
        self.session(job)?.render(data)
    }
}

fn dead(message: impl ToString) -> EngineError {
    EngineError { engine: NAME, message: message.to_string() }
}
