//! One session for every engine that is driven by sending it SQL.
//!
//! An engine supplies a [`Connection`] and a [`Flavour`]. Its `Engine::open` is then
//! `Ok(Box::new(DrivenSession::open(connection, job)?))`, its `render` is `DrivenSession::open(connection, job)?.render(data)`,
//! and its `exec` is `driven::exec(connection, script, settings)`.
//!
//! `setup` makes the tables, from the job's DDL or by the `type_map`. For each dataset, `session` has `loader` fill
//! them, runs the script through `calling`, and undoes as little as it must.

mod calling;
mod contract;
mod loader;
mod reach;
mod session;
mod setup;
pub mod type_map;

use std::time::{Duration, Instant};

use sqlparity_emulation::outcome::{Halt, Outcome, ResultSet};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::source::Source;
use sqlparity_harness::EngineError;

pub use self::contract::{Column, Connection, Failure, Filling, Flavour};
pub use self::reach::Reach;
pub use self::session::DrivenSession;
pub use self::setup::run_in_any_order;
use crate::script::Statement;

/// The longest text that `repeat` or a padding may build on an engine in this process.
pub const MAX_BUILT_LENGTH: u32 = 16 << 20;

/// Runs a script in the connection's empty database.
pub fn exec(mut connection: impl Connection, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
    let (flavour, deadline) = (connection.flavour(), deadline(&connection));
    let (prelude, statements) = (flavour.generated(&flavour.prelude(settings)), flavour.split(script, settings));
    let mut outcome = Outcome::default();
    let mut run = || {
        let statements = statements.clone().map_err(Failure::Halt)?;
        connection.execute_all(&prelude, deadline)?;
        run_script(&mut connection, &statements, |_| None, &mut outcome)
    };
    let result = run();
    end(&mut outcome, result, |_| None)?;
    Ok(outcome)
}

/// Runs statements up to the first error, and adds what they do to the outcome.
///
/// `excuse` describes an object, by its name, if its absence is no fault of the script's.
fn run_script<'a>(
    connection: &mut dyn Connection,
    script: impl IntoIterator<Item = &'a Statement>,
    excuse: impl Fn(&str) -> Option<String>,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let deadline = deadline(connection);
    let run = |statement| execute(connection, statement, deadline).map(|results| outcome.results.extend(results));
    let result = script.into_iter().try_for_each(run);
    end(outcome, result, excuse).map_err(Failure::Dead)
}

/// Records in the outcome how a script ended, unless the engine died.
pub fn end(
    outcome: &mut Outcome,
    result: Result<(), Failure>,
    excuse: impl Fn(&str) -> Option<String>,
) -> Result<(), EngineError> {
    match result {
        Ok(()) => {}
        Err(Failure::Sql { error, missing }) => match missing.and_then(|name| excuse(&name)) {
            Some(what) => outcome.halt = Some(Halt { what, span: error.span }),
            None => (outcome.errors, outcome.exit) = (vec![error], 1),
        },
        Err(Failure::Halt(halt)) => outcome.halt = Some(halt),
        Err(Failure::Dead(error)) => return Err(error),
    }
    Ok(())
}

/// What the engine does not place more exactly belongs to the whole statement.
fn execute(
    connection: &mut dyn Connection,
    statement: &Statement,
    deadline: Instant,
) -> Result<Vec<ResultSet>, Failure> {
    let mut result = connection.execute(statement, deadline);
    match &mut result {
        Ok(results) => results.iter_mut().for_each(|result| result.span = result.span.or(statement.span)),
        Err(Failure::Sql { error, .. }) => error.span = error.span.or(statement.span),
        Err(Failure::Halt(halt)) => halt.span = halt.span.or(statement.span),
        Err(Failure::Dead(_)) => {}
    }
    result
}

fn deadline(connection: &dyn Connection) -> Instant {
    const YEAR: Duration = Duration::from_secs(365 * 86_400);
    Instant::now() + connection.time_limit().min(YEAR)
}
