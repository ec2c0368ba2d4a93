//! Reads a dialect's name, and offers the names to the help and to completions.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use sqlparity::dialects;
use sqlparity_emulation::Language;

pub fn source() -> OneOf<Language> {
    OneOf { names: dialects::sources().collect(), parse: dialects::source }
}

pub fn engine() -> OneOf<&'static str> {
    OneOf { names: dialects::engines().collect(), parse: dialects::engine }
}

/// Unlike clap's own, it lets `parse` say why a name is refused.
#[derive(Clone)]
pub struct OneOf<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T, String>,
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
