//! What the harness needs of anything that runs SQL.

use sqlparity_emulation::Schema;
use sqlparity_emulation::error::SqlError;
use sqlparity_emulation::outcome::{Dataset, Halt, Outcome, Outcomes, TableState};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::source::{Source, Span};
pub use sqlparity_generators::Limits;

use crate::breakage::Breakage;
use crate::call::Call;
use crate::case::Case;
use crate::names::Names;

/// A database, real or emulated.
pub trait Engine: Sync {
    fn info(&self) -> EngineInfo;

    /// What the tables that the engine makes when a job has no DDL hold exactly. Nothing else is generated for them.
    fn limits(&self) -> Limits;

    /// Runs a script in an empty database.
    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError>;

    /// Makes the job's tables. Each thread opens a session of its own, and keeps it for many datasets.
    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle>;

    /// A script for the engine's own client that makes the tables, loads `data`, freezes the clock where the
    /// engine allows it, and runs the job's script.
    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle>;

    /// Removes what the engine made on a server, and ends the processes that it started. An interrupt calls this
    /// while sessions are at work, so the engine must start nothing afterwards.
    fn shut_down(&self) {}
}

/// One job on one thread. Nothing that a call does may be visible to the next.
///
/// A dataset has the shape of the job's source schema. Its rows replace those of each table that
/// [`TableMap`](crate::TableMap) pairs with a source table.
pub trait Session {
    /// Loads `data` and runs the script. An error of the script's own, a refusal too, belongs in the outcome,
    /// and so does a time limit, as a [`Halt`]. An outcome may list tables that the script left as they were.
    fn run(&mut self, data: &Dataset) -> Result<Outcomes, Obstacle>;

    /// The first of [`run`](Self::run)'s outcomes, without the work of finding the others.
    fn run_once(&mut self, data: &Dataset) -> Result<Outcome, Obstacle> {
        self.run(data).map(|outcomes| outcomes.first)
    }

    /// Loads `data` and reads every lasting table back, with its rows in the dataset's order. The harness uses
    /// this to see what loading loses.
    fn load(&mut self, data: &Dataset) -> Result<Vec<TableState>, Obstacle>;

    /// The parts of the script that the engine cannot run, whether or not any data reaches them.
    fn unsupported(&self) -> &[Halt] {
        &[]
    }

    /// The rules in the script on which an emulated engine's sources disagree, or say nothing.
    fn disputed(&self) -> &[(Span, &'static str)] {
        &[]
    }

    /// Whether a column has a default, by its place among the tables that [`Session::load`] returns.
    fn has_default(&self, _table: usize, _column: usize) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineInfo {
    /// As `--to` names it.
    pub name: &'static str,
    pub version: String,
    /// An emulated engine reports every outcome and order that SQL allows, a real one only what it did.
    pub emulated: bool,
    /// How many datasets a case gets unless it says otherwise: about half a second's worth, or some seconds' worth
    /// on an engine that [is slow](Self::is_slow).
    pub default_trials: u64,
}

/// A script, and the tables on which it runs.
#[derive(Clone)]
pub struct Job {
    /// The source's schema, which gives datasets their shape.
    pub schema: Schema,
    /// The engine's own DDL. If there is none, the engine makes the tables from `schema` by its type map.
    pub ddl: Vec<Source>,
    /// Views and routines to make after the type map's tables. Empty if there is `ddl`.
    pub companions: Vec<Source>,
    pub script: Source,
    pub settings: Settings,
    pub names: Names,
    /// What to call in the script or, if it defines nothing, the arguments to set as variables before it.
    pub call: Option<Call>,
    /// Whether the script or call runs a second time, in a new session, unless it failed.
    pub rerun: bool,
    /// A fault to build into the tables. An engine that cannot do so answers [`Obstacle::Lacks`].
    pub breakage: Option<Breakage>,
}

/// Why an engine gave no outcome.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// The engine refuses the job's DDL or script, whatever the data.
    Refused(SqlError),
    /// A row that is legal on the source does not go into the target's tables.
    Load {
        table: String,
        message: String,
    },
    /// The real target has the feature, and only this stand-in for it does not.
    Lacks(Halt),
    Dead(EngineError),
}

/// The engine itself failed, which says nothing about any script.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{engine}: {message}")]
pub struct EngineError {
    pub engine: &'static str,
    pub message: String,
}

impl EngineInfo {
    /// Whether a case can afford only a few dozen runs. Failures are then shrunk in process, as far as a mutant allows.
    pub fn is_slow(&self) -> bool {
        self.default_trials < 64
    }
}

impl Job {
    /// One that only loads rows through the case's target schema.
    pub(crate) fn loading(case: &Case, schema: Schema) -> Self {
        Self {
            schema,
            ddl: case.target_schema.clone(),
            companions: case.companions.clone(),
            script: Source::new("", ""),
            settings: case.target_settings,
            names: case.rules.names.clone(),
            call: None,
            rerun: false,
            breakage: None,
        }
    }
}

impl Obstacle {
    /// For a job whose fault cannot be built into the target's tables.
    pub fn unbreakable() -> Self {
        Self::Lacks(Halt { what: "a fault in this table of the target".into(), span: None })
    }
}

impl From<EngineError> for Obstacle {
    fn from(error: EngineError) -> Self {
        Self::Dead(error)
    }
}
