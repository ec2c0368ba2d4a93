//! Makes a job's empty tables, and can make them again.

use std::collections::HashSet;

use sqlparity_harness::{Breakage, Job, Obstacle};

use super::catalog::{self, Table};
use super::loader::Loader;
use super::needs::Needs;
use super::sandbox::Sandbox;
use super::{bounds, breakage, clock, type_map};
use crate::creation::Creation;
use crate::driven::type_map::DEFAULT_SCHEMA;
use crate::driven::{self, Failure};
use crate::script::{self, Kind, Statement};

pub struct Setup {
    /// In an order that is known to work.
    statements: Vec<Statement>,
    pub tables: Vec<Table>,
    pub loader: Loader,
    /// A schema that stands for the default one, as `main` does.
    pub other_default: Option<&'static str>,
}

impl Setup {
    pub fn new(sandbox: &Sandbox, job: &Job, script: &[Statement]) -> Result<Self, Obstacle> {
        let (mut ddl, other_default) = match &job.ddl[..] {
            [] => {
                let companions = Vec::from_iter(job.companions.iter().flat_map(script::split));
                let tables = type_map::ddl(job, &[script, &companions].concat())?;
                ([script::generated(&tables), companions].concat(), Some(DEFAULT_SCHEMA))
            }
            sources => (sources.iter().flat_map(script::split).collect::<Vec<_>>(), None),
        };
        // A statement that has to wait for a later one would abort a transaction.
        ddl.retain(|statement| !matches!(statement.kind, Kind::Begin | Kind::Commit));
        let all = ddl.iter().chain(script);
        let macros = script::generated(&(clock::freeze(&job.settings, all.clone()) + &bounds::macros(all)));
        Self::make(sandbox, job, [macros, ddl].concat(), other_default)
    }

    /// The same tables in an empty sandbox, with one of them broken.
    pub fn broken(&self, sandbox: &Sandbox, job: &Job, script: &[Statement], how: Breakage) -> Result<Self, Obstacle> {
        let feed = self.loader.feeds().iter().find(|feed| feed.source == how.table);
        let ddl = feed.and_then(|feed| breakage::broken(&self.statements, script, &feed.path, how.kind));
        Self::make(sandbox, job, ddl.ok_or_else(Obstacle::unbreakable)?, self.other_default)
    }

    fn make(
        sandbox: &Sandbox,
        job: &Job,
        ddl: Vec<Statement>,
        other_default: Option<&'static str>,
    ) -> Result<Self, Obstacle> {
        let mut statements = sandbox.timed(|| run_in_any_order(sandbox, ddl))?;

        let mentions = |word| statements.iter().any(|statement| statement.mentions(word));
        let tables = catalog::tables(sandbox, mentions("references"))?;
        let sequences = if mentions("sequence") { catalog::sequences(sandbox)? } else { Vec::new() };
        let loader = Loader::new(job, &tables, sequences, other_default);

        // A dataset's rows replace any that the DDL put in.
        let fills = statements.iter().filter(|statement| statement.kind != Kind::Define || statement.mentions("as"));
        let words: HashSet<_> = fills.flat_map(|it| &it.words).map(|word| word.text.to_ascii_lowercase()).collect();
        let may_be_filled = |table: &str| words.contains(&table.to_ascii_lowercase());
        let filled = loader.feeds().iter().rev().filter(|feed| may_be_filled(feed.path.object()));
        let clearing: String = filled.map(|feed| format!("DELETE FROM {};", feed.path.portable_sql())).collect();
        statements.extend(run_in_any_order(sandbox, script::generated(&clearing))?);
        Ok(Self { statements, tables, loader, other_default })
    }

    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    pub fn replay(&self, sandbox: &Sandbox, needs: &Needs) -> Result<(), Failure> {
        sandbox.timed(|| self.needed(needs).try_for_each(|statement| sandbox.run(statement).map(drop)))
    }

    /// Makes again what lasts for one session only, such as the frozen clock.
    pub fn replay_session(&self, sandbox: &Sandbox, needs: &Needs) -> Result<(), Failure> {
        let is_own = |it: &&Statement| {
            matches!(it.kind, Kind::Variable(_)) || Creation::of(it).is_some_and(|made| made.is_temporary)
        };
        sandbox.timed(|| self.needed(needs).filter(is_own).try_for_each(|it| sandbox.run(it).map(drop)))
    }

    fn needed(&self, needs: &Needs) -> impl Iterator<Item = &Statement> {
        self.statements.iter().enumerate().filter(|(at, _)| needs.has(*at)).map(|(_, statement)| statement)
    }
}

fn run_in_any_order(sandbox: &Sandbox, statements: Vec<Statement>) -> Result<Vec<Statement>, Failure> {
    driven::run_in_any_order(statements, |statement| sandbox.run(statement).map(drop))
}
