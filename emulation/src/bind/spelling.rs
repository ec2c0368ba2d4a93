//! Names under a collation that minds case. The catalog keys them without it, so what is found is checked afterwards.

use super::binder::Binder;
use crate::catalog::ObjectName;
use crate::error::{Error, Result};
use crate::syntax::ast::{Ident, Name};

impl Binder<'_> {
    /// Whether only their case keeps a name from meaning the declared one.
    pub fn misspells(&self, written: &Ident, declared: &str) -> bool {
        self.minds_case() && differs_in_case(written, declared)
    }

    pub fn misspells_object(&self, written: &Name, declared: &ObjectName) -> bool {
        self.minds_case() && object_differs_in_case(written, declared)
    }

    pub fn minds_case(&self) -> bool {
        !self.settings.collation.ignores_case && self.rules.habits().names_follow_collation
    }

    /// A variable's name follows the server's collation, which need not be the database's.
    pub fn check_variable_case(&self, written: &Ident, declared: &str) -> Result<()> {
        match self.misspells(written, declared) {
            true => Err(Error::unsupported(format!("{} for the variable {declared}", written.text)).at(written.span)),
            false => Ok(()),
        }
    }
}

pub fn object_differs_in_case(written: &Name, declared: &ObjectName) -> bool {
    let schema = if declared.schema.is_empty() { "dbo" } else { &declared.schema };
    differs_in_case(written.last(), &declared.object)
        || written.qualifier().last().is_some_and(|written| differs_in_case(written, schema))
}

fn differs_in_case(written: &Ident, declared: &str) -> bool {
    written.is(declared) && written.text.trim_end_matches(' ') != declared.trim_end_matches(' ')
}
