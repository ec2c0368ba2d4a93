//! What the data is for.

use std::collections::BTreeSet;

use sqlparity_emulation::Script;
use sqlparity_emulation::plan::Facts;
use sqlparity_emulation::syntax::{self, ast::Literal};
use sqlparity_emulation::value::{Decimal, Value};

/// What is known of the scripts that will run on the data.
#[derive(Clone, Debug)]
pub struct Hints {
    pub scope: Scope,
    pub limits: Limits,
    /// For the arguments of a call, which no DDL of the target's gives types.
    pub argument_limits: Limits,
    pub(crate) facts: Facts,
    pub(crate) literals: Vec<Value>,
    /// In lower case.
    words: BTreeSet<String>,
}

/// Which columns get awkward values. The others get plain ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// The columns that the scripts read, and all those of the tables that they write.
    Columns,
    /// Every column of the tables that get rows.
    Tables,
    /// Every column of every table.
    Schema,
}

/// Keeps data within what a target can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most fractional digits in a time.
    pub time_digits: u8,
    /// If not, every offset is zero.
    pub offsets: bool,
    /// Whether text may hold ß and İ, whose case does not map one to one.
    pub special_casing: bool,
}

impl Hints {
    pub fn for_script(original: &Script) -> Self {
        let mut hints = Self { scope: Scope::Columns, facts: original.facts().clone(), ..Self::for_schema() };
        crate::inputs::add_facts(&mut hints.facts, original.schema());
        // Binding folds some literals away, and the lengths of types never become constants.
        hints.add_literals(&original.source().code());
        hints
    }

    /// With the literals of some DDL in any dialect, and no table yet.
    pub fn for_ddl<'a>(ddl: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hints = Self { scope: Scope::Tables, ..Self::for_schema() };
        ddl.into_iter().for_each(|text| hints.add_literals(text));
        hints
    }

    /// Makes them for this one table and its parents.
    pub fn choose_table(&mut self, table: usize) {
        self.facts.read_tables = [table].into();
    }

    /// For data that no script in particular will read.
    pub fn for_schema() -> Self {
        Self {
            scope: Scope::Schema,
            limits: Limits::default(),
            argument_limits: Limits::default(),
            facts: Facts::default(),
            literals: Vec::new(),
            words: BTreeSet::new(),
        }
    }

    /// Adds a script in any dialect, such as the conversion. Its literals join the data, and the tables and columns
    /// that it seems to name count as read.
    pub fn add_text(&mut self, sql: &str) {
        self.add_literals(sql);
        self.words.extend(words(sql));
    }

    pub(crate) fn names(&self, name: &str) -> bool {
        !self.words.is_empty() && words(name).all(|word| self.words.contains(&word))
    }

    fn add_literals(&mut self, sql: &str) {
        self.literals.extend(syntax::literals(sql).into_iter().filter_map(|literal| match literal {
            Literal::Integer(digits) | Literal::Decimal(digits) | Literal::Money(digits) => {
                digits.parse().map(Value::Int).ok().or_else(|| Decimal::parse(&digits).map(Value::Decimal))
            }
            Literal::Float(digits) => digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float),
            Literal::Text { text, .. } | Literal::Typed(_, text) => Some(Value::Text(text)),
            Literal::Binary(bytes) => Some(Value::Binary(bytes.into())),
            _ => None,
        }));
    }
}

/// All that the source's types hold, but no ß or İ.
impl Default for Limits {
    fn default() -> Self {
        Self { time_digits: 7, offsets: true, special_casing: false }
    }
}

/// In lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}
