//! The syntax tree that all dialects share. It records what was written and resolves nothing.

mod client;
mod compound;
mod ddl;
mod dml;
mod expr;
mod load;
mod query;
mod statement;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use client::*;
pub use compound::*;
pub use ddl::*;
pub use dml::*;
use ecow::EcoString;
pub use expr::*;
pub use load::*;
pub use query::*;
pub use statement::*;

use crate::source::Span;

/// A name without its quotes or brackets. Variables keep their `@` and temporary tables their `#`.
#[derive(Clone, Debug)]
pub struct Ident {
    pub text: EcoString,
    pub span: Span,
}

/// A dotted name. A part that was left out, as in `tempdb..#t`, is empty.
#[derive(Clone, Debug, Hash)]
pub struct Name(pub Vec<Ident>);

/// A type as written, with synonyms of several words reduced to one: `double precision` is `float`.
/// Other types of several words are one lower-case name, with the precisions in order: `timestamp with time zone`,
/// `interval day to second` (4, 6), `interval second` (2, 6), `period(timestamp)` (0).
#[derive(Clone, Debug, Hash)]
pub struct DataType {
    pub name: Name,
    pub arguments: Vec<TypeArgument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeArgument {
    Number(u32),
    Max,
}

impl Ident {
    /// The form in which names are compared.
    pub fn key(&self) -> EcoString {
        name_key(&self.text)
    }

    pub fn is(&self, name: &str) -> bool {
        same_name(&self.text, name)
    }
}

/// Names ignore case and trailing spaces.
pub fn name_key(name: &str) -> EcoString {
    let name = name.trim_end_matches(' ');
    match name.is_ascii() {
        true => EcoString::from(name).to_ascii_lowercase(),
        false => name.chars().flat_map(char::to_lowercase).collect(),
    }
}

/// The name in double quotes.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim_end_matches(' '), b.trim_end_matches(' '));
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && name_key(a) == name_key(b))
}

impl Name {
    pub fn last(&self) -> &Ident {
        self.0.last().expect("a name has a part")
    }

    pub fn qualifier(&self) -> &[Ident] {
        &self.0[..self.0.len() - 1]
    }

    pub fn span(&self) -> Span {
        self.0[0].span.to(self.last().span)
    }
}

/// Ignores case and position.
impl Hash for Ident {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join("."))
    }
}
