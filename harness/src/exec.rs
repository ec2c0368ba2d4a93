//! Runs one script by itself, with nothing to compare it to.

use sqlparity_emulation::Schema;
use sqlparity_emulation::outcome::{Dataset, Outcome};
use sqlparity_emulation::records::File;
use sqlparity_emulation::settings::{Dialect, Settings};
use sqlparity_emulation::source::Source;

use crate::diff::check_collation;
use crate::engine::{Engine, Job, Obstacle};
use crate::error::{Error, InputError};
use crate::names::Names;
use crate::verdict::Location;

/// Runs `script` in the database that `ddl` makes, with `files` to load. The script's errors are part of the outcome, but DDL that the
/// engine refuses is bad input.
pub fn exec(
    engine: &dyn Engine,
    ddl: &[Source],
    script: &Source,
    files: &[File],
    settings: Settings,
) -> Result<Outcome, Error> {
    check_collation(engine.info().name, &settings, script.name())?;
    if ddl.is_empty() && files.is_empty() {
        return Ok(with_all_errors(engine.exec(script, &settings)?));
    }
    let first = ddl.first().unwrap_or(script);
    // With no source tables nothing is loaded, so the engine's tables keep the rows that `ddl` gives them.
    let schema = Schema::load(Dialect::Tsql, settings, &[]).and_then(|schema| schema.with_inputs(&[], files));
    let schema = schema.map_err(|error| InputError::in_file(first.name(), error))?;
    let job = Job {
        schema,
        ddl: ddl.to_vec(),
        script: script.clone(),
        settings,
        names: Names::default(),
        breakage: None,
        companions: Vec::new(),
        call: None,
        rerun: false,
    };
    match engine.open(&job).and_then(|mut session| session.run_once(&Dataset::default())) {
        Ok(outcome) => Ok(with_all_errors(outcome)),
        Err(Obstacle::Lacks(halt)) => Ok(Outcome { halt: Some(halt), ..Outcome::default() }),
        Err(Obstacle::Refused(error)) => match Location::find(ddl, error.span) {
            Some(location) => Err(InputError::at(location, error.message).into()),
            None => Ok(Outcome { errors: vec![error], exit: 1, ..Outcome::default() }),
        },
        Err(Obstacle::Load { message, .. }) => Err(InputError::in_file(first.name(), message).into()),
        Err(Obstacle::Dead(error)) => Err(error.into()),
    }
}

/// With nothing to compare, the failures that a client went on from are as much of the answer as its exit code.
fn with_all_errors(outcome: Outcome) -> Outcome {
    if outcome.logged.is_empty() { outcome } else { Outcome { errors: outcome.logged.clone(), ..outcome } }
}
