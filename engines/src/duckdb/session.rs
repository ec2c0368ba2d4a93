//! Runs one script on dataset after dataset, each time as if in a new database.

use std::collections::HashMap;
use std::time::Duration;

use sqlparity_emulation::outcome::{Dataset, Outcome, Outcomes, TableState};
use sqlparity_emulation::workflow::Host;
use sqlparity_harness::{Job, Obstacle, Session};

use super::calling::Calling;
use super::catalog::{self, Path};
use super::clock;
use super::files::{self, Files};
use super::needs::Needs;
use super::sandbox::Sandbox;
use super::setup::Setup;
use crate::driven::Failure;
use crate::driven::type_map::unmapped;
use crate::script::{self, Kind, Statement};

pub struct DuckSession {
    job: Job,
    script: Vec<Statement>,
    /// If it is several steps, how many of its statements each has.
    step_sizes: Vec<usize>,
    calling: Calling,
    files: Files,
    time_limit: Duration,
    sandbox: Sandbox,
    setup: Setup,
    undo: Undo,
    /// Whether a run has left something in the sandbox.
    is_used: bool,
    /// For each of the loader's feeds, whether a run needs it.
    is_fed: Vec<bool>,
    needs: Needs,
    /// Whether the sandbox was last made from the needed statements only.
    is_partial: bool,
    /// Each of the setup's tables before any row is loaded, and the feed that fills it.
    unloaded: Vec<(TableState, Option<usize>)>,
    has_triggers: bool,
    /// The tables that the script may change, as they are before it does.
    written: Vec<(Path, TableState)>,
    calls_random: bool,
}

/// The cheapest sure way to undo a run. Deleting the rows is not one: the statistics and row ids that it leaves
/// would make the order of results depend on earlier datasets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Undo {
    Rollback,
    NewDatabase,
    NewInstance,
}

/// Functions that draw from the connection's random numbers.
const RANDOM: [&str; 6] = ["random", "uuid", "uuidv4", "gen_random_uuid", "sample", "tablesample"];

impl DuckSession {
    pub fn open(job: &Job, time_limit: Duration) -> Result<Self, Obstacle> {
        let steps: Vec<_> = job.script.scripts().map(script::split).collect();
        let mut script = steps.concat();
        let files = Files::new(&job.schema, &mut script)?;
        let mut sandbox = Sandbox::open(&job.settings, time_limit, &files.paths())?;
        let mut setup = Setup::new(&sandbox, job, &script)?;
        if let Some(breakage) = job.breakage {
            sandbox = Sandbox::open(&job.settings, time_limit, &files.paths())?;
            setup = setup.broken(&sandbox, job, &script, breakage)?;
        }
        let mentions = |word: &str| script.iter().chain(setup.statements()).any(|statement| statement.mentions(word));

        // The job's own DDL is under test, so every row goes through it.
        let reads_all = !job.ddl.is_empty() || !job.companions.is_empty();
        let is_read = |table: &str| reads_all || script.iter().any(|statement| statement.may_read(table));
        let has_triggers = mentions("trigger");
        let is_written = |table: &str| has_triggers || script.iter().any(|statement| statement.may_change(table));
        let feeds: HashMap<&Path, usize> = setup.loader.feeds().iter().map(|feed| &feed.path).zip(0..).collect();
        let (mut needs, mut unloaded, mut written) = (Needs::new(setup.statements(), &script), Vec::new(), Vec::new());
        for path in setup.tables.iter().map(|table| &table.path) {
            let (state, feed) = (path.read(&sandbox, setup.other_default)?, feeds.get(path).copied());
            if is_written(path.object()) {
                written.push((path.clone(), state.clone()));
                needs.add(path.object());
            }
            unloaded.push((state, feed));
        }
        let tables = setup.loader.feeds().iter().map(|feed| feed.path.object());
        Ok(Self {
            is_fed: tables.map(|table| is_read(table) || is_written(table)).collect(),
            needs,
            is_partial: false,
            unloaded,
            has_triggers,
            written,
            calls_random: RANDOM.iter().any(|function| mentions(function)),
            undo: Undo::choose(&script, &setup, !files.paths().is_empty()),
            calling: Calling::new(job, &script, setup.statements())?,
            files,
            is_used: false,
            job: job.clone(),
            script,
            step_sizes: steps.iter().map(Vec::len).collect(),
            time_limit,
            sandbox,
            setup,
        })
    }

    pub fn render(&self, data: &Dataset) -> String {
        let shown = self.setup.statements().iter().filter(|statement| !statement.text.contains(super::bounds::MARK));
        let setup: String = shown.map(|statement| format!("{};\n", statement.text)).collect();
        let (zone, rows) = (clock::set_zone(&self.job.settings), self.setup.loader.render(data));
        format!("{zone};\n{setup}\n{rows}\n{}", self.calling.render(data, self.job.script.listing().trim_end()))
    }

    fn rolled_back<T>(
        &mut self,
        data: &Dataset,
        work: impl FnOnce(&Self) -> Result<T, Obstacle>,
    ) -> Result<T, Obstacle> {
        self.clean(data)?;
        self.sandbox.batch("BEGIN")?;
        let result = work(self);
        self.sandbox.batch("ROLLBACK")?;
        result
    }

    fn committed<T>(&mut self, data: &Dataset, work: impl FnOnce(&Self) -> Result<T, Obstacle>) -> Result<T, Obstacle> {
        self.clean(data)?;
        self.is_used = true;
        work(self)
    }

    fn load_and_read(&self, data: &Dataset) -> Result<Vec<TableState>, Obstacle> {
        let Self { sandbox, setup, .. } = self;
        let read = |path: &Path, (unloaded, feed): &(TableState, Option<usize>)| {
            let feed = feed.map(|feed| &setup.loader.feeds()[feed]);
            if !self.has_triggers && feed.is_none_or(|feed| data.tables[feed.source].is_empty()) {
                return Ok(unloaded.clone());
            }
            let mut state = path.read(sandbox, setup.other_default)?;
            if let Some(feed) = feed {
                state.rows = state.rows.map(|stored| feed.in_dataset_order(data, &stored));
            }
            Ok(state)
        };
        sandbox.timed(|| {
            setup.loader.load(sandbox, data, |_| true)?;
            setup.tables.iter().zip(&self.unloaded).map(|(table, unloaded)| read(&table.path, unloaded)).collect()
        })
    }

    fn fill(&self, data: &Dataset) -> Result<(), Obstacle> {
        if self.calls_random {
            self.sandbox.batch("SELECT setseed(0)")?;
        }
        self.sandbox.timed(|| self.setup.loader.load(&self.sandbox, data, |feed| self.is_fed[feed]))?;
        Ok(self.files.write(&self.sandbox, &self.job.schema, data)?)
    }

    /// Inside one transaction, the script's own BEGIN and COMMIT change nothing as long as it succeeds.
    fn run_statements(&self, data: &Dataset, script: &[Statement], in_transaction: bool) -> Result<Outcome, Failure> {
        let is_skipped = |statement: &Statement| in_transaction && matches!(statement.kind, Kind::Begin | Kind::Commit);
        let mut outcome = self.calling.run(&self.sandbox, data, script, |statements| {
            self.sandbox.run_script(statements.iter().filter(|statement| !is_skipped(statement)), |name| {
                self.job.ddl.is_empty().then(|| unmapped(&self.job.schema, name)).flatten()
            })
        })?;
        self.files.restore_paths(&mut outcome);
        let stores_rejects = |it: &Statement| it.mentions("store_rejects") || it.mentions("rejects_table");
        if outcome.errors.is_empty() && outcome.halt.is_none() && script.iter().any(stores_rejects) {
            outcome.loads.push(files::rejects(&self.sandbox)?);
        }
        Ok(outcome)
    }

    fn load_and_run(&self, data: &Dataset, in_transaction: bool) -> Result<Outcome, Obstacle> {
        self.fill(data)?;
        let mut outcome = self.run_statements(data, &self.script, in_transaction)?;
        if outcome.halt.is_some() || (in_transaction && !outcome.errors.is_empty()) {
            return Ok(outcome);
        }
        if !in_transaction {
            // A transaction that the script leaves open is lost, as when its client disconnects. Usually none is.
            let _ = self.sandbox.batch("ROLLBACK");
        }
        outcome.tables = self.sandbox.timed(|| self.final_tables())?;
        Ok(outcome)
    }

    fn final_tables(&self) -> Result<Vec<TableState>, Failure> {
        let read = |path: &Path| path.read(&self.sandbox, self.setup.other_default);
        if !self.script.iter().any(Statement::may_change_catalog) {
            return self.written.iter().map(|(path, _)| read(path)).collect();
        }
        let present = catalog::table_paths(&self.sandbox)?;
        let old = self.written.iter().map(|(path, before)| match present.iter().any(|found| found.is(path)) {
            true => read(path),
            false => Ok(TableState { rows: None, ..before.clone() }),
        });
        let new = present.iter().filter(|path| !self.setup.tables.iter().any(|table| table.path.is(path)));
        old.chain(new.map(read)).collect()
    }

    /// A rollback leaves them set.
    fn forget_variables(&self) -> Result<(), Failure> {
        self.script.iter().try_for_each(|statement| match &statement.kind {
            Kind::Variable(name) => self.sandbox.batch(&format!("RESET VARIABLE {}", script::quote_name(name))),
            _ => Ok(()),
        })
    }

    /// Leaves empty tables, among them all that the data has rows for.
    fn clean(&mut self, data: &Dataset) -> Result<(), Failure> {
        for feed in self.setup.loader.feeds().iter().filter(|feed| !data.tables[feed.source].is_empty()) {
            self.is_used |= self.needs.add(feed.path.object()) && self.is_partial;
        }
        if self.is_used {
            match self.undo {
                Undo::Rollback | Undo::NewDatabase => self.sandbox.empty()?,
                Undo::NewInstance => {
                    self.sandbox = Sandbox::open(&self.job.settings, self.time_limit, &self.files.paths())?
                }
            }
            self.setup.replay(&self.sandbox, &self.needs)?;
            (self.is_used, self.is_partial) = (false, true);
        }
        Ok(())
    }
}

impl Session for DuckSession {
    fn run(&mut self, data: &Dataset) -> Result<Outcomes, Obstacle> {
        if let Some(job) = self.job.script.clone().workflow() {
            return job.outcomes(&mut Steps { session: self, data });
        }
        if self.undo == Undo::Rollback {
            let outcome = self.rolled_back(data, |session| session.load_and_run(data, true));
            self.forget_variables()?;
            let outcome = outcome?;
            // An error aborts the transaction, which hides what the statements before it would have left.
            if outcome.errors.is_empty() || self.script.iter().all(|statement| statement.kind == Kind::Query) {
                return Ok(outcome.into());
            }
        }
        self.committed(data, |session| session.load_and_run(data, false)).map(Into::into)
    }

    fn load(&mut self, data: &Dataset) -> Result<Vec<TableState>, Obstacle> {
        match self.undo {
            Undo::Rollback | Undo::NewDatabase => self.rolled_back(data, |session| session.load_and_read(data)),
            Undo::NewInstance => self.committed(data, |session| session.load_and_read(data)),
        }
    }

    fn has_default(&self, table: usize, column: usize) -> bool {
        !matches!(self.setup.tables[table].columns[column].default.as_str(), "" | "NULL")
    }
}

/// Runs the steps of a job on one dataset. Each commits its own work, so there is no rolling back.
struct Steps<'a> {
    session: &'a mut DuckSession,
    data: &'a Dataset,
}

impl Host for Steps<'_> {
    type Error = Obstacle;

    fn start(&mut self) -> Result<(), Obstacle> {
        self.session.committed(self.data, |session| session.fill(self.data))
    }

    fn run(&mut self, step: usize) -> Result<Outcome, Obstacle> {
        let session = &mut *self.session;
        let first = session.step_sizes[..step].iter().sum();
        let outcome = session.run_statements(self.data, &session.script[first..][..session.step_sizes[step]], false)?;
        session.sandbox.reconnect()?;
        session.setup.replay_session(&session.sandbox, &session.needs)?;
        if session.calls_random {
            // Each step gets numbers of its own, and the same ones in every run.
            session.sandbox.batch(&format!("SELECT setseed(1 / {})", step + 2))?;
        }
        Ok(outcome)
    }

    fn state(&mut self) -> Result<Outcome, Obstacle> {
        let tables = self.session.sandbox.timed(|| self.session.final_tables())?;
        Ok(Outcome { tables, ..Outcome::default() })
    }
}

impl Undo {
    fn choose(script: &[Statement], setup: &Setup, reads_files: bool) -> Self {
        let all = || script.iter().chain(setup.statements());
        // A transaction can write to one database only.
        let attaches = all().any(|statement| statement.kind == Kind::Global && statement.mentions("attach"));
        if attaches || script.iter().any(|statement| statement.kind == Kind::Global) {
            return Self::NewInstance;
        }
        let controls =
            script.iter().map(|statement| &statement.kind).filter(|kind| matches!(kind, Kind::Begin | Kind::Commit));
        let is_balanced = Vec::from_iter(controls).chunks(2).all(|pair| pair == [&Kind::Begin, &Kind::Commit]);
        let has_triggers = all().any(|statement| statement.mentions("trigger"));
        let is_written = |path: &Path| {
            let may_write = |it: &Statement| has_triggers || it.may_change(path.object());
            script.iter().any(|statement| statement.kind != Kind::Query && may_write(statement))
        };
        let ties_written = |table: &catalog::Table| {
            table.foreign_keys.iter().any(|key| is_written(&table.path) || is_written(&key.parent))
        };
        // Uncommitted rows have other row ids, and DuckDB's foreign keys let other things be done to them.
        let minds_commits = all().any(|statement| statement.mentions("rowid")) || setup.tables.iter().any(ties_written);
        let has_own_variables = setup.statements().iter().any(|statement| matches!(statement.kind, Kind::Variable(_)));
        let is_transactional = script.iter().all(|statement| statement.kind != Kind::Local);
        // A prepared reader would keep what it sniffed in the last dataset's file.
        if !reads_files && is_transactional && is_balanced && !minds_commits && !has_own_variables {
            Self::Rollback
        } else {
            Self::NewDatabase
        }
    }
}
