//! What DuckDB's errors mean for a verdict.

use serde_json::Value as Json;
use sqlparity_emulation::error::{ErrorClass, SqlError};
use sqlparity_emulation::outcome::Halt;
use sqlparity_emulation::source::Span;
use sqlparity_harness::EngineError;

use super::NAME;
use super::type_map::UNMAPPED_DEFAULT;
use crate::driven::Failure;
use crate::script::Statement;

/// Reads an error of a database that has `errors_as_json` on.
pub fn read(error: &duckdb::Error, statement: Option<&Statement>) -> Failure {
    let text = error.to_string();
    let whole = statement.and_then(|statement| statement.span);
    let Some(details) = text.find('{').and_then(|start| serde_json::from_str::<Json>(&text[start..]).ok()) else {
        return match error {
            duckdb::Error::NulError(_) => sql(ErrorClass::Syntax, "a NUL character in the SQL", whole),
            _ => {
                Failure::Halt(Halt { what: format!("a result that DuckDB's client cannot read ({text})"), span: whole })
            }
        };
    };
    let field = |name: &str| details[name].as_str().unwrap_or_default();
    let (kind, message) = (field("exception_type"), field("exception_message"));
    let location = serde_json::from_str::<(usize, usize)>(field("location")).ok();
    let span = statement.zip(location).map_or(whole, |(statement, (at, length))| statement.span_at(at, length));
    // Later paragraphs suggest settings, and would make a report depend on memory use.
    let summary = message.split("\n\n").next().unwrap_or_default().trim();
    if matches!(kind, "INTERNAL" | "FATAL" | "NullPointer" | "Data Corruption") {
        return dead(format!("{kind} error: {summary}"));
    }
    if let Some(what) = limit_met(kind, summary) {
        return Failure::Halt(Halt { what, span: whole });
    }
    let missing = (field("error_subtype") == "MISSING_ENTRY").then(|| field("name").to_owned());
    let class = match missing {
        Some(_) if !field("type").ends_with("Function") && field("type") != "Type" => ErrorClass::MissingObject,
        _ => class_of(kind, summary, statement),
    };
    Failure::Sql { error: SqlError { span, ..SqlError::new(0, class, format!("{kind} Error: {summary}")) }, missing }
}

pub fn dead(message: impl Into<String>) -> Failure {
    Failure::Dead(EngineError { engine: NAME, message: message.into() })
}

fn sql(class: ErrorClass, message: &str, span: Option<Span>) -> Failure {
    Failure::Sql { error: SqlError { span, ..SqlError::new(0, class, message) }, missing: None }
}

/// For a statement of our own that nothing in a job should be able to break.
pub fn engine_error(failure: Failure) -> EngineError {
    match failure {
        Failure::Sql { error, .. } => EngineError { engine: NAME, message: error.message },
        Failure::Halt(halt) => EngineError { engine: NAME, message: halt.what },
        Failure::Dead(error) => error,
    }
}

impl From<duckdb::Error> for Failure {
    fn from(error: duckdb::Error) -> Self {
        read(&error, None)
    }
}

/// The limit, of the sandbox or of the client, that an error comes from.
fn limit_met(kind: &str, message: &str) -> Option<String> {
    let needs_extension = matches!(kind, "Missing Extension" | "Extension Autoloading")
        || (kind == "Catalog" && message.contains("exists in the") && message.contains("extension"));
    match kind {
        "INTERRUPT" => Some("a script that runs past DuckDB's time limit".to_owned()),
        "Conversion" if message.contains(super::bounds::MARK) => {
            Some("a value that is longer than DuckDB's sandbox allows".to_owned())
        }
        "Out of Memory" => Some("a script that runs past DuckDB's memory limit".to_owned()),
        "Permission" | "IO" | "HTTP" => Some(format!("access outside DuckDB's sandbox ({message})")),
        "Invalid Input" if message.ends_with("the configuration has been locked") => {
            Some(format!("a setting that DuckDB's sandbox locks ({message})"))
        }
        "Invalid Input" if message.starts_with(UNMAPPED_DEFAULT) => Some(message.to_owned()),
        "Not implemented" if message.starts_with("Unsupported Arrow type") => {
            Some(format!("a result that DuckDB's client cannot read ({message})"))
        }
        _ => needs_extension.then(|| format!("a DuckDB extension that is not built in ({message})")),
    }
}

fn class_of(kind: &str, message: &str, statement: Option<&Statement>) -> ErrorClass {
    let says = |words: &str| message.to_ascii_lowercase().contains(words);
    match kind {
        "Parser" | "Syntax" => ErrorClass::Syntax,
        "Catalog" if says("does not exist") && says("schema") => ErrorClass::MissingObject,
        "Binder" | "Catalog" | "Dependency" | "Not implemented" | "Mismatch Type" | "Invalid type" => {
            ErrorClass::Invalid
        }
        "Parameter Not Resolved" | "Parameter Not Allowed" => ErrorClass::Invalid,
        "Constraint" => ErrorClass::Constraint,
        "Divide by Zero" => ErrorClass::DivideByZero,
        "Out of Range" | "Decimal" => ErrorClass::Overflow,
        "Conversion" if says("value is out of range") || says("could not cast value") => ErrorClass::Overflow,
        "Conversion" => ErrorClass::Conversion,
        "Invalid Input" if says("division by zero in") => ErrorClass::DivideByZero,
        "Invalid Input" if says("could not parse string") => ErrorClass::Conversion,
        "Invalid Input" if says("values were not provided for") => ErrorClass::Invalid,
        "Invalid Input" if says("more than one row returned") => ErrorClass::Runtime,
        "Invalid Input" if statement.is_some_and(|statement| statement.mentions("error")) => ErrorClass::Raised,
        _ => ErrorClass::Runtime,
    }
}
