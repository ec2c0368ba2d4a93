//! Which statements of a large schema a run needs, so that a new database for each dataset does not make them all.
//!
//! It goes by words, and so errs towards keeping. Only tables and views are left out, with what is done to them.

use std::collections::HashMap;

use crate::creation::Creation;
use crate::script::{Kind, Statement};

/// The words, and the beginnings of words, by which code may see an object that it does not name.
const CATALOG_WORDS: [&str; 4] = ["show", "describe", "query", "query_table"];
const CATALOG_PREFIXES: [&str; 6] = ["duckdb_", "information_schema", "pg_", "sqlite_", "pragma_", "json_execute"];

pub struct Needs {
    /// For each statement of the setup: whether it is needed, and the tables and views that it names.
    statements: Vec<(bool, Vec<String>)>,
    /// For each table or view that is not needed yet, the statements that come with it.
    unneeded: HashMap<String, Vec<usize>>,
}

impl Needs {
    pub fn new(setup: &[Statement], script: &[Statement]) -> Self {
        let is_relation = |made: &Creation| matches!(&*made.kind, "table" | "view");
        let made = |it: &Statement| Creation::of(it).filter(is_relation).map(|made| key(&made.name.object));
        let made = Vec::from_iter(setup.iter().map(made));
        let mut unneeded: HashMap<_, _> = made.iter().flatten().map(|name| (name.clone(), Vec::new())).collect();
        let named = |statement: &Statement| {
            Vec::from_iter(statement.words.iter().map(|word| key(&word.text)).filter(|it| unneeded.contains_key(it)))
        };
        let statements = Vec::from_iter(setup.iter().map(|statement| (false, named(statement))));
        let used = Vec::from_iter(script.iter().flat_map(named));
        let changed = Vec::from_iter(script.iter().filter(|it| it.kind != Kind::Query).flat_map(named));

        let sees_all = script.iter().any(changes_what_tables_rest_on)
            || setup.iter().any(|it| it.mentions("rename"))
            || script.iter().chain(setup).any(reads_catalog);
        let mut first = Vec::new();
        for (at, (_, names)) in statements.iter().enumerate() {
            let is_setting = matches!(setup[at].kind, Kind::Variable(_) | Kind::Global);
            let is_on_tables = made[at].is_some()
                || !is_setting && Creation::of(&setup[at]).is_none_or(|it| matches!(&*it.kind, "index" | "unique"));
            // A foreign key limits what can be done to its parent, even from an empty table.
            if sees_all || !is_on_tables || names.is_empty() || names.iter().any(|name| changed.contains(name)) {
                first.push(at);
            }
            for owner in made[at].as_ref().map_or(&names[..], std::slice::from_ref) {
                unneeded.entry(owner.clone()).or_default().push(at);
            }
        }
        let mut needs = Self { statements, unneeded };
        needs.keep(first);
        for name in used {
            needs.add(&name);
        }
        needs
    }

    /// Returns whether the table was not needed before.
    pub fn add(&mut self, table: &str) -> bool {
        self.unneeded.remove(&key(table)).map(|statements| self.keep(statements)).is_some()
    }

    pub fn has(&self, statement: usize) -> bool {
        self.statements[statement].0
    }

    fn keep(&mut self, mut waiting: Vec<usize>) {
        while let Some(at) = waiting.pop() {
            let (is_needed, names) = &mut self.statements[at];
            *is_needed = true;
            waiting.extend(names.iter().filter_map(|name| self.unneeded.remove(name)).flatten());
        }
    }
}

/// A table that uses such an object keeps it from being dropped or replaced.
fn changes_what_tables_rest_on(statement: &Statement) -> bool {
    let names_one = ["schema", "sequence", "type", "macro", "function"].iter().any(|kind| statement.mentions(kind));
    statement.kind == Kind::Global || matches!(statement.kind, Kind::Define | Kind::Local) && names_one
}

fn reads_catalog(statement: &Statement) -> bool {
    statement.words.iter().any(|word| {
        word.is_any(&CATALOG_WORDS) || CATALOG_PREFIXES.iter().any(|prefix| key(&word.text).starts_with(prefix))
    })
}

fn key(name: &str) -> String {
    name.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::generated;

    const SETUP: &str = "
        CREATE SEQUENCE s; CREATE TABLE parent (k INT PRIMARY KEY); CREATE TABLE child (k INT REFERENCES parent (k));
        CREATE TABLE other (k INT); CREATE UNIQUE INDEX i ON other (k); CREATE VIEW v AS FROM other;";

    fn kept(needs: &Needs) -> Vec<usize> {
        (0..6).filter(|&at| needs.has(at)).collect()
    }

    fn needs(script: &str) -> Needs {
        Needs::new(&generated(SETUP), &generated(script))
    }

    #[test]
    fn a_script_needs_what_it_names_and_what_that_rests_on() {
        assert_eq!(kept(&needs("FROM parent")), [0, 1]);
        assert_eq!(kept(&needs("FROM Child")), [0, 1, 2]);
        assert_eq!(kept(&needs("FROM v")), [0, 3, 4, 5]);
        assert_eq!(kept(&needs("DROP TABLE parent")), [0, 1, 2]);
    }

    #[test]
    fn a_script_that_reads_the_catalog_needs_everything() {
        for script in [
            "FROM duckdb_tables()",
            "SHOW TABLES",
            "FROM query_table('o' || 'ther')",
            "DROP SCHEMA x",
            "DROP SEQUENCE s",
        ] {
            assert_eq!(kept(&needs(script)).len(), 6, "{script}");
        }
    }

    #[test]
    fn a_variable_or_a_new_name_keeps_its_table() {
        for setup in ["SET VARIABLE f = (SELECT f FROM cfg)", "ALTER TABLE cfg RENAME TO t"] {
            let setup = generated(&format!("CREATE TABLE cfg (f INT); {setup}"));
            let needs = Needs::new(&setup, &generated("SELECT getvariable('f') FROM t"));
            assert!(needs.has(0) && needs.has(1));
        }
    }

    #[test]
    fn rows_add_their_table_once() {
        let mut needs = needs("SELECT 1");
        assert!(needs.add("child") && !needs.add("parent"));
        assert_eq!(kept(&needs), [0, 1, 2]);
    }
}
