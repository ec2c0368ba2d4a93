//! An in-memory DuckDB that reaches nothing outside itself.

use std::time::Duration;

use duckdb::{Config, Connection, Params};
use sqlparity_emulation::outcome::{Export, Halt, Outcome, ResultSet};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::value::Rows;

use super::watchdog::Watchdog;
use super::{cells, clock, failure};
use crate::driven::{self, Failure};
use crate::script::{Kind, Statement, quote_text};

const OPTIONS: [(&str, &str); 9] = [
    ("threads", "1"),
    ("async_threads", "0"),
    ("memory_limit", "1GiB"),
    // No spilling to disk. This comes before the files are closed off, or the folder would stay open to scripts.
    ("temp_directory", ""),
    ("autoinstall_known_extensions", "false"),
    ("autoload_known_extensions", "false"),
    ("allow_community_extensions", "false"),
    ("allow_persistent_secrets", "false"),
    // Otherwise a HUGEINT passes through DECIMAL(38), and a TIMETZ loses its offset.
    ("arrow_lossless_conversion", "true"),
];

/// Locks every setting but those that only change what SQL means or how it is planned, which a conversion may rightly need.
const LOCK: &str = "
    SET enable_external_access = false;
    SET GLOBAL errors_as_json = true;
    SET allowed_configs = [
        'TimeZone', 'Calendar', 'default_collation', 'default_null_order', 'default_order', 'integer_division',
        'error_on_division_by_zero', 'ieee_floating_point_ops', 'order_by_non_integer_literal',
        'preserve_identifier_case', 'preserve_insertion_order', 'scalar_subquery_error_on_multiple_rows',
        'enable_optimizer', 'disabled_optimizers'
    ];
    SET lock_configuration = true";

/// DuckDB does not detach the database that is in use.
const REPLACE_DATABASE: &str = "
    ATTACH ':memory:' AS sqlparity_spare; USE sqlparity_spare;
    DETACH memory; ATTACH ':memory:' AS memory;
    USE memory; DETACH sqlparity_spare";

const MAX_ROWS: usize = 1_000_000;
const MAX_CELLS: usize = 10_000_000;
const PREPARED_STATEMENTS: usize = 1024;

pub struct Sandbox {
    connection: Connection,
    watchdog: Watchdog,
    time_limit: Duration,
}

impl Sandbox {
    /// `files` are the only paths that it can open.
    pub fn open(settings: &Settings, time_limit: Duration, files: &[&str]) -> Result<Self, Failure> {
        let open = || {
            let config =
                OPTIONS.iter().try_fold(Config::default(), |config, (name, value)| config.with(name, value))?;
            let connection = Connection::open_in_memory_with_flags(config)?;
            if !files.is_empty() {
                // Each dataset rewrites the files, too quickly for a cache to tell.
                let paths = Vec::from_iter(files.iter().map(|path| quote_text(path))).join(", ");
                connection
                    .execute_batch(&format!("SET allowed_paths = [{paths}]; SET enable_external_file_cache = false"))?;
            }
            connection.execute_batch(&format!("{}; {LOCK}", clock::set_zone(settings)))?;
            Ok(connection)
        };
        let connection = open().map_err(|error: duckdb::Error| failure::dead(error.to_string()))?;
        connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
        let watchdog = Watchdog::start().map_err(|error| failure::dead(error.to_string()))?;
        Ok(Self { connection, watchdog, time_limit })
    }

    /// Starts again with an empty database and a new connection, at a tenth of the cost of [`Sandbox::open`].
    /// Global settings and other attached databases stay.
    pub fn empty(&mut self) -> Result<(), Failure> {
        self.reconnect()?;
        self.batch(REPLACE_DATABASE)
    }

    /// Starts a new session on the same database. An open transaction, temporary objects and variables are lost.
    pub fn reconnect(&mut self) -> Result<(), Failure> {
        self.connection = self.connection.try_clone()?;
        self.connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
        Ok(())
    }

    /// Gives everything that `work` runs one time limit.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        self.watchdog.watch(self.connection.interrupt_handle(), self.time_limit, work)
    }

    /// Runs a script up to its first error. The outcome has no tables.
    ///
    /// `excuse` describes an object, by its name, if its absence is no fault of the script's.
    pub fn run_script<'a>(
        &self,
        script: impl IntoIterator<Item = &'a Statement>,
        excuse: impl Fn(&str) -> Option<String>,
    ) -> Result<Outcome, Failure> {
        let mut outcome = Outcome::default();
        let run = |statement: &Statement| {
            match (self.run(statement)?, &statement.kind) {
                (Some(rows), Kind::Export(to)) => export(&mut outcome, statement, *to, rows)?,
                (result, _) => outcome.results.extend(result),
            }
            Ok(())
        };
        let result = self.timed(|| script.into_iter().try_for_each(run));
        driven::end(&mut outcome, result, excuse).map_err(Failure::Dead)?;
        Ok(outcome)
    }

    /// Runs one of the user's statements. A count of changed rows is not a result.
    pub fn run(&self, statement: &Statement) -> Result<Option<ResultSet>, Failure> {
        let failure = |error| failure::read(&error, Some(statement));
        match statement.kind {
            Kind::Query | Kind::Write { returns_rows: true } => self.fetch(&statement.text, Some(statement)).map(Some),
            Kind::Export(to) => {
                // Positions in the query are not those in the statement.
                let query = Statement { text: statement.exported_query(to), ..statement.clone() };
                self.fetch(&query.text, Some(&query)).map(Some)
            }
            Kind::Write { returns_rows: false } => {
                let mut prepared = self.connection.prepare_cached(&statement.text).map_err(failure)?;
                prepared.raw_execute().map(|_| None).map_err(failure)
            }
            Kind::Define | Kind::Begin | Kind::Commit | Kind::Variable(_) => {
                self.connection.execute_batch(&statement.text).map(|()| None).map_err(failure)
            }
            Kind::Local | Kind::Global => {
                let result = self.fetch(&statement.text, Some(statement))?;
                let is_status = matches!(&*result.columns, [only] if only.name == "Count" || only.name == "Success");
                Ok((!is_status).then_some(result))
            }
        }
    }

    /// Runs statements of our own, once.
    pub fn batch(&self, sql: &str) -> Result<(), Failure> {
        Ok(self.connection.execute_batch(sql)?)
    }

    /// Runs a statement of our own, and keeps it prepared.
    pub fn execute(&self, sql: &str, parameters: impl Params) -> Result<(), Failure> {
        Ok(self.connection.prepare_cached(sql)?.execute(parameters).map(drop)?)
    }

    /// Runs a query of our own.
    pub fn query(&self, sql: &str) -> Result<ResultSet, Failure> {
        self.fetch(sql, None)
    }

    /// Streams the rows, so that an endless result stops at the cap.
    fn fetch(&self, sql: &str, statement: Option<&Statement>) -> Result<ResultSet, Failure> {
        let span = statement.and_then(|statement| statement.span);
        let failure = |error| failure::read(&error, statement);
        let halt = |what: String| Failure::Halt(Halt { what, span });

        let mut prepared = self.connection.prepare_cached(sql).map_err(failure)?;
        // The stream's own iterator panics on an error, and `step` returns it. The client will not stream a
        // statement that has a parameter, though `$name` may just be a variable.
        let started = match prepared.parameter_count() {
            0 => prepared.stream_arrow([]).map(drop),
            _ => prepared.raw_execute().map(drop),
        };
        started.map_err(failure)?;
        let schema = prepared.schema();
        let types: Vec<_> = (0..schema.fields().len()).map(|column| prepared.column_logical_type(column)).collect();
        let columns = schema.fields().iter().zip(&types).map(|(field, ty)| cells::column(field, ty)).collect();

        let limit = MAX_ROWS.min(MAX_CELLS / types.len().max(1));
        let mut rows = Rows::new(types.len());
        while let Some(chunk) = prepared.step().map_err(failure)? {
            cells::append(&mut rows, &types, &chunk).map_err(|ty| halt(format!("a DuckDB result of type {ty}")))?;
            if rows.len() > limit {
                return Err(halt(format!("a DuckDB result of more than {limit} rows")));
            }
        }
        Ok(ResultSet { columns, rows, tie_ends: None, span })
    }
}

/// COPY TO writes no file. Its rows are kept, in place of any that the file had.
fn export(outcome: &mut Outcome, statement: &Statement, to: usize, rows: ResultSet) -> Result<(), Failure> {
    let unknown = || Failure::Halt(Halt { what: "COPY TO a path that is not a literal".into(), span: statement.span });
    let path = statement.text_at(to + 1).ok_or_else(unknown)?;
    outcome.exports.retain(|earlier| earlier.path != path);
    outcome.exports.push(Export { path: path.into(), rows, place: outcome.results.len() });
    Ok(())
}

/// Such as `2.0.1`. The safe API would open a database to ask.
#[expect(unsafe_code)]
pub fn library_version() -> String {
    // SAFETY: the function takes nothing, and returns a static string that ends in NUL.
    let version = unsafe { std::ffi::CStr::from_ptr(duckdb::ffi::duckdb_library_version()) };
    version.to_string_lossy().trim_start_matches('v').to_owned()
}
