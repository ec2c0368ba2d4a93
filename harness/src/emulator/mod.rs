//! The emulator as an [`Engine`].

pub(crate) mod calling;
mod loading;
pub(crate) mod render;
pub(crate) mod teradata;
mod type_map;

use loading::Loading;
use sqlparity_emulation::catalog::{Entry, Namespace};
use sqlparity_emulation::error::{Error, ErrorClass, ErrorKind, SqlError};
use sqlparity_emulation::outcome::{Dataset, Halt, Outcome, Outcomes, TableState};
use sqlparity_emulation::settings::{Dialect, Settings};
use sqlparity_emulation::source::{Source, Span};
use sqlparity_emulation::syntax::{self, ast::same_name};
use sqlparity_emulation::{Client, Language, Runner, Schema, Script};

use crate::breakage::{Breakage, BreakageKind};
use crate::engine::{Engine, EngineError, EngineInfo, Job, Limits, Obstacle, Session};

const DEFAULT_TRIALS: u64 = 20_000;

/// Runs a dialect in process.
#[derive(Clone, Copy, Debug)]
pub struct Emulator {
    dialect: Dialect,
    client: Client,
}

struct EmulatorSession {
    script: Script,
    runner: Runner,
    /// `None` if the job has no DDL, so that datasets are installed as they are.
    loading: Option<Loading>,
    /// The job's, by which datasets are written to files.
    source: Schema,
}

impl Emulator {
    pub const fn new(dialect: Dialect) -> Self {
        Self::of(Language::plain(dialect))
    }

    pub const fn of(Language { dialect, client }: Language) -> Self {
        Self { dialect, client }
    }

    /// A script that names no client of its own is read by this engine's.
    fn own(&self, script: &Source) -> Source {
        script.clone().read_by(if script.client() == Client::Plain { self.client } else { script.client() })
    }

    /// The schema on which the job's script runs, and the way there from the source's.
    fn tables(&self, job: &Job) -> Result<(Schema, Option<Loading>), Obstacle> {
        let is_source = job.schema.dialect() == self.dialect && *job.schema.settings() == job.settings.on(self.dialect);
        let (schema, loading) = if job.ddl.is_empty() && is_source {
            (job.schema.clone(), None)
        } else {
            let schema = self.own_schema(job).map_err(refusal)?;
            let loading = Loading::new(job, &schema)?;
            (schema, Some(loading))
        };
        let Some(Breakage { table, kind }) = job.breakage else { return Ok((schema, loading)) };
        let table = loading.as_ref().map_or(Some(table), |loading| loading.target_of(table));
        let schema = table.and_then(|table| broken(&schema, Breakage { table, kind }).ok());
        Ok((schema.ok_or_else(Obstacle::unbreakable)?, loading))
    }

    /// From the job's DDL, or else from the source's or the type map, with the tables that hold the arguments.
    fn own_schema(&self, job: &Job) -> Result<Schema, Error> {
        let load = |ddl: &[Source]| Schema::load(self.dialect, job.settings, ddl);
        let is_foreign = job.schema.dialect() != self.dialect;
        let schema = match (job.ddl.is_empty(), is_foreign) {
            (false, _) => load(&job.ddl)?,
            (true, false) => load(job.schema.sources())?,
            (true, true) => {
                let tables = [type_map::ddl(job, &load(&[])?)];
                let schema = load(&tables)
                    .map_err(|error| Error::unsupported(format!("these tables without a target schema: {error}")))?;
                if job.companions.is_empty() { schema } else { load(&[&tables, &job.companions[..]].concat())? }
            }
        };
        let Some(call) = &job.call else { return Ok(schema) };
        let mut tables = call.tables.clone();
        for table in tables.iter_mut().filter(|_| is_foreign) {
            table.checks.clear();
            table.keys.clear();
            for column in &mut table.columns {
                column.ty = type_map::storable(column.ty, self.dialect, schema.settings());
                (column.default, column.computed, column.format) = (None, None, None);
            }
        }
        schema.with_tables(&tables)
    }

    /// The type map makes only tables, so missing another of the source's objects is no fault of the conversion.
    fn unmapped(&self, job: &Job) -> Option<Halt> {
        let is_mapped = job.ddl.is_empty() && job.schema.dialect() != self.dialect;
        let names = syntax::names(&job.script.code());
        let supplied = Vec::from_iter(job.companions.iter().flat_map(|it| syntax::names(&it.code())));
        let mut others = job.schema.catalog().entries().filter(|entry| entry.object.as_table().is_none());
        let is_named = |entry: &&Entry| {
            entry.object.namespace() == Namespace::Objects
                && names.iter().any(|name| same_name(name, &entry.name.object))
                && !supplied.iter().any(|name| same_name(name, &entry.name.object))
        };
        let missing = others.find(is_named).filter(|_| is_mapped)?;
        Some(Halt { what: format!("{} without a target schema that defines it", missing.name), span: None })
    }
}

impl Engine for Emulator {
    fn info(&self) -> EngineInfo {
        let version = env!("CARGO_PKG_VERSION").into();
        let name = Language { dialect: self.dialect, client: self.client }.name();
        EngineInfo { name, version, emulated: true, default_trials: DEFAULT_TRIALS }
    }

    fn limits(&self) -> Limits {
        match self.dialect {
            Dialect::Tsql => Limits::default(),
            Dialect::Fabric => Limits { time_digits: type_map::TIME_DIGITS, offsets: false, ..Limits::default() },
            Dialect::Teradata => Limits { time_digits: type_map::TIME_DIGITS, ..Limits::default() },
        }
    }

    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
        let schema = Schema::load(self.dialect, *settings, &[]);
        let schema = schema.map_err(|error| EngineError { engine: self.dialect.name(), message: error.to_string() })?;
        Ok(Runner::new(&Script::new(&schema, self.own(script))).run(schema.seed()))
    }

    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle> {
        let job = &Job { script: self.own(&job.script), ..job.clone() };
        let (schema, loading) = self.tables(job)?;
        let script = calling::script(job, &schema).map_err(Obstacle::Refused)?;
        match script.refusals().first().filter(|_| job.breakage.is_none()) {
            Some(error) => match self.unmapped(job).filter(|_| error.class == ErrorClass::MissingObject) {
                Some(halt) => Err(Obstacle::Lacks(halt)),
                None => Err(Obstacle::Refused(error.clone())),
            },
            None => {
                let (runner, source) = (Runner::new(&script), job.schema.clone());
                Ok(Box::new(EmulatorSession { runner, script, loading, source }))
            }
        }
    }

    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle> {
        let (schema, loading) = self.tables(job)?;
        let inserts = match loading {
            Some(loading) => loading.unconverted(data),
            None => render::Inserts::whole(&schema, data),
        };
        Ok(render::script(&schema, &inserts, calling::batches(job, &schema, data).map_err(Obstacle::Refused)?))
    }
}

impl EmulatorSession {
    fn on<T>(&mut self, data: &Dataset, run: fn(&mut Runner, &Dataset) -> T) -> Result<T, Obstacle> {
        let Some(loading) = &mut self.loading else { return Ok(run(&mut self.runner, data)) };
        self.runner.give(self.source.files(data));
        Ok(run(&mut self.runner, &loading.load(data)?))
    }
}

impl Session for EmulatorSession {
    fn run(&mut self, data: &Dataset) -> Result<Outcomes, Obstacle> {
        self.on(data, Runner::outcomes)
    }

    fn run_once(&mut self, data: &Dataset) -> Result<Outcome, Obstacle> {
        self.on(data, Runner::run)
    }

    fn load(&mut self, data: &Dataset) -> Result<Vec<TableState>, Obstacle> {
        let loaded = self.loading.as_mut().map_or_else(|| Ok(data.clone()), |loading| loading.load(data))?;
        let tables = self.script.schema().tables().iter().zip(loaded.tables);
        Ok(tables
            .map(|(table, rows)| TableState {
                name: table.name.clone(),
                columns: table.heading.clone(),
                rows: Some(rows),
            })
            .collect())
    }

    fn unsupported(&self) -> &[Halt] {
        self.script.unsupported()
    }

    fn disputed(&self) -> &[(Span, &'static str)] {
        self.script.disputed()
    }

    fn has_default(&self, table: usize, column: usize) -> bool {
        self.script.schema().tables()[table].columns[column].default.is_some()
    }
}

/// The schema with one of its own tables broken.
pub(crate) fn broken(schema: &Schema, Breakage { table, kind }: Breakage) -> Result<Schema, Error> {
    let full_name = if schema.dialect() == Dialect::Teradata { teradata::full_name } else { render::full_name };
    let name = full_name(&schema.tables()[table].name);
    let ddl = match kind {
        BreakageKind::RefusesWrites => format!("ALTER TABLE {name} ADD CONSTRAINT injected_fault CHECK (1 = 0);"),
        BreakageKind::Missing => format!("DROP TABLE {name};"),
        BreakageKind::LeftOver => return Ok(schema.clone()),
    };
    schema.altered(Source::new("injected fault", &format!("-- The injected fault.\n{ddl}")))
}

/// The limit of the emulator that an error stands for, if it is not the real engine's.
pub(crate) fn halt(error: &Error) -> Option<Halt> {
    (!error.is_catchable()).then(|| Halt { what: error.to_string(), span: error.span() })
}

fn refusal(error: Error) -> Obstacle {
    let refused = match error.kind() {
        ErrorKind::Sql(error) => error.clone(),
        _ => SqlError::new(0, ErrorClass::Invalid, error.to_string()),
    };
    halt(&error).map_or(Obstacle::Refused(SqlError { span: error.span(), ..refused }), Obstacle::Lacks)
}
