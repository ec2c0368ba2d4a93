//! Reads the name of a dialect or a hazard, and offers the names to the help and to completions.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use sqlparity::dialects;
use sqlparity_emulation::Language;
use sqlparity_emulation::hazards::{self, Hazard};

pub fn source() -> OneOf<Language> {
    OneOf { names: dialects::sources().collect(), parse: dialects::source }
}

pub fn engine() -> OneOf<&'static str> {
    OneOf { names: dialects::engines().collect(), parse: dialects::engine }
}

pub fn hazard() -> OneOf<&'static Hazard> {
    let parse = |name: &str| match hazards::all().into_iter().min_by_key(|it| strsim::levenshtein(it.name, name)) {
        Some(hazard) if hazard.name == name => Ok(hazard),
        nearest => Err(format!(
            "there is no such hazard. The nearest is {}, and `sqlparity explain` lists them all",
            nearest.map_or("none", |it| it.name)
        )),
    };
    OneOf { names: hazards::all().iter().map(|it| it.name).collect(), parse }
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
