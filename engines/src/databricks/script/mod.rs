//! Runs Databricks' SQL on open-source Spark.
//!
//! [`split`] finds a script's statements, and a [`Bridge`] rewrites each in the terms that Spark has. A rewrite is
//! exact or is not made: whatever else Databricks has and Spark lacks is a [`Halt`], and so ends in review. Code that
//! is not recognised goes to Spark as it stands, to be run or refused there.

mod commands;
mod conditions;
mod diagnostics;
mod edits;
mod handlers;
mod lacks;
mod names;
mod notebook;
mod outline;
mod procedures;
mod results;
mod temporary;
#[cfg(test)]
mod tests;

use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::{Halt, ResultSet};

use self::edits::{Edits, after, find, literals};
pub use self::handlers::may_miss;
use self::names::{Catalogs, Markers};
pub use self::notebook::split;
use self::outline::Outline;
use self::procedures::Procedures;
use self::temporary::TemporaryTables;
use crate::driven::{Failure, Reach};
use crate::script::{Statement, Syntax};

pub const SYNTAX: Syntax = Syntax { backslashes: true, backticks: true, is_open: outline::is_open, ..Syntax::STANDARD };

/// Knowing that a procedure or a compound statement changes only rows saves making the tables anew for each dataset.
pub fn reach(statement: &Statement) -> Reach {
    let words = &statement.words[..];
    let replaced = outline::procedure_body(words).filter(|_| after(words, "create or replace").is_some());
    match Some(replaced.unwrap_or(words)).filter(|body| outline::is_compound(body)) {
        Some(body) if find(body, "create|replace|drop|alter|call|execute|use|time").is_none() => Reach::Rows,
        _ if after(words, "declare|set").is_some() => Reach::Session,
        _ => Reach::of(statement),
    }
}

/// Sends one statement to the server.
pub type Send<'a> = dyn FnMut(&Statement) -> Result<Vec<ResultSet>, Failure> + 'a;

/// What one connection's statements have declared that Spark does not keep.
#[derive(Clone, Default)]
pub struct Bridge {
    /// Whether the server is Databricks itself, which needs only its markers bound.
    is_native: bool,
    markers: Markers,
    catalogs: Catalogs,
    procedures: Procedures,
    temporary: TemporaryTables,
}

/// Why a statement cannot be run faithfully.
#[derive(Debug, PartialEq)]
struct Gap(String);

impl Bridge {
    pub fn new(is_native: bool) -> Self {
        Self { is_native, ..Self::default() }
    }

    pub fn execute(&mut self, statement: &Statement, send: &mut Send) -> Result<Vec<ResultSet>, Failure> {
        let halt = |Gap(what)| Failure::Halt(Halt { what, span: statement.span });
        let Some(rewritten) = self.rewrite(statement).map_err(halt)? else { return Ok(Vec::new()) };
        for table in self.temporary.take_new() {
            if send(&temporary::search_for(&table))?.iter().any(|found| !found.rows.is_empty()) {
                self.temporary.forget(&table);
                return Err(halt(Gap::lacks(format!("a temporary table that hides the table or view {table}"))));
            }
        }
        let mut answer = send(&rewritten);
        if let Some(creation) = names::missing_schema(&rewritten, &answer).filter(|_| !self.is_native) {
            answer = send(&creation).and_then(|_| send(&rewritten));
        }
        match answer {
            Ok(sets) if !self.is_native => results::checked(sets).map_err(halt),
            Err(Failure::Sql { error, missing }) => {
                let gap = lacks::behind(&error.message, statement, &rewritten, self.is_native);
                Err(gap.map_or(Failure::Sql { error, missing }, halt))
            }
            answer => answer,
        }
    }

    /// Whether one of Spark's tables stands for a temporary one.
    pub fn hides(&self, table: &ObjectName) -> bool {
        self.temporary.holds(&table.object)
    }

    /// The statements that drop what a new session would not have.
    pub fn end_session(&mut self) -> Vec<Statement> {
        self.markers = Markers::default();
        self.temporary.drop_all()
    }

    /// `None` if Spark has nothing to do.
    fn rewrite(&mut self, statement: &Statement) -> Result<Option<Statement>, Gap> {
        let statement = self.markers.bind(statement);
        if self.is_native {
            return Ok(Some(statement));
        }
        let Some(statement) = self.catalogs.remove(&statement)? else { return Ok(None) };
        if self.procedures.define(&statement)? {
            return Ok(None);
        }
        let statement = self.procedures.inline(statement)?;
        self.check_dynamic_sql(&statement)?;
        let (outline, mut edits) = (Outline::of(&statement.words), Edits::new(&statement));
        for leaf in &outline.leaves {
            lacks::check(leaf.words)?;
            self.temporary.bridge(leaf.words, &mut edits)?;
            commands::bridge(leaf.words, &mut edits)?;
        }
        lacks::check_whole(&statement.words)?;
        let passes = [
            commands::rename_functions,
            commands::widen_variables,
            diagnostics::bridge,
            conditions::bridge,
            handlers::narrow,
            results::count,
        ];
        passes.iter().try_fold(edits.finish(), |statement, pass| pass(&statement)).map(Some)
    }

    /// Text that is run by EXECUTE IMMEDIATE is out of reach, so none of it may need a bridge.
    fn check_dynamic_sql(&self, statement: &Statement) -> Result<(), Gap> {
        if !statement.mentions("immediate") {
            return Ok(());
        }
        for piece in literals(statement).flat_map(|text| SYNTAX.generated(text)) {
            // A lone word is more likely a value, such as 'commit', than a statement.
            let is_sql = piece.words.len() > 1 && !piece.mentions("immediate");
            let mut bridge = Self { markers: Markers::default(), ..self.clone() };
            if is_sql && bridge.rewrite(&piece)?.is_none_or(|rewritten| rewritten.text != piece.text) {
                return Err(Gap::lacks(format!("dynamic SQL that holds `{}`", piece.text)));
            }
        }
        Ok(())
    }
}

impl Gap {
    fn lacks(what: impl std::fmt::Display) -> Self {
        Self(format!("{what}, which Databricks has and open-source Spark lacks"))
    }
}
