//! Scripts that are mostly valid, over a small schema with rows.

use std::fmt;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Result, Unstructured};
use sqlparity_emulation::{Dialect, Schema, Script, Settings, Source};

use crate::exercise::exercise;
use crate::grammar::Grammar;

/// One query of one row, with every function, cast and edge value among its possible parts.
#[derive(Debug)]
pub struct Expression(pub Generated);

/// Queries, writes, DDL, routines and control flow.
#[derive(Debug)]
pub struct Statements(pub Generated);

pub struct Generated {
    database: &'static Database,
    text: String,
}

struct Database {
    settings: &'static [(&'static str, &'static str)],
    schema: Schema,
    grammar: Grammar,
}

static DATABASES: LazyLock<[Database; 8]> = LazyLock::new(|| {
    [
        Database::new(Dialect::Tsql, &[]),
        Database::new(Dialect::Teradata, &[]),
        Database::new(Dialect::Tsql, &[("collation", "Latin1_General_100_CS_AS_SC_UTF8"), ("dateformat", "ydm")]),
        Database::new(Dialect::Teradata, &[("mode", "ansi"), ("round_half_away", "on"), ("century_break", "100")]),
        Database::new(Dialect::Tsql, &[("clock", "9999-12-31 23:59:59"), ("time_zone", "America/Los_Angeles")]),
        Database::new(Dialect::Teradata, &[("max_decimal", "15"), ("time_zone", "Asia/Kolkata")]),
        Database::new(Dialect::Tsql, &[("collation", "Latin1_General_CI_AI"), ("ansi_nulls", "off")]),
        Database::new(Dialect::Fabric, &[]),
    ]
});

impl Arbitrary<'_> for Expression {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        Generated::of("expression_script", bytes).map(Self)
    }
}

impl Arbitrary<'_> for Statements {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        Generated::of("script", bytes).map(Self)
    }
}

impl Generated {
    fn of(rule: &str, bytes: &mut Unstructured) -> Result<Self> {
        let database = bytes.choose(&*DATABASES)?;
        Ok(Self { database, text: database.grammar.generate(rule, bytes)? })
    }

    pub fn run(&self) {
        exercise(&Script::new(&self.database.schema, Source::new("script", &self.text)), "");
    }
}

/// The whole script with its schema, as the text targets and `sqlparity exec` take it.
impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Database { settings, schema, .. } = self.database;
        writeln!(f, "\n-- language: {}", schema.dialect().name())?;
        settings.iter().try_for_each(|(name, value)| writeln!(f, "-- set: {name}={value}"))?;
        writeln!(f, "{}\n-- The generated script:\n{}", schema.sources()[0].text(), self.text)
    }
}

impl Database {
    fn new(dialect: Dialect, settings: &'static [(&str, &str)]) -> Self {
        let (rules, ddl) = match dialect {
            Dialect::Tsql => (include_str!("../grammar/tsql.txt"), include_str!("../grammar/tsql.sql")),
            Dialect::Fabric => (include_str!("../grammar/tsql.txt"), include_str!("../grammar/fabric.sql")),
            Dialect::Teradata => (include_str!("../grammar/teradata.txt"), include_str!("../grammar/teradata.sql")),
        };
        let mut given = Settings::default();
        settings.iter().for_each(|(name, value)| given.set(name, value).expect("a valid setting"));
        let schema = Schema::load(dialect, given, &[Source::new("schema", ddl)]).expect("a valid schema");
        let shared = [include_str!("../grammar/constants.txt"), include_str!("../grammar/standard.txt")];
        Self { settings, schema, grammar: Grammar::read(&[shared[0], shared[1], rules]) }
    }
}
