//! What stops a case from reaching any verdict.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crate::engine::EngineError;
use crate::verdict::Location;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Internal(#[from] Panic),
}

/// A fault of our own, with its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("sqlparity itself failed: {0}")]
pub struct Panic(pub String);

/// Keeps a panic in one piece of work from costing the results of the others.
pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Panic(text.unwrap_or("no message").into())
    })
}

/// Something that the user must put right: a missing file, a syntax error, contradictory constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub file: String,
    pub line: Option<u32>,
    pub cause: String,
    /// The text at fault, if it can be read.
    pub location: Option<Box<Location>>,
}

impl InputError {
    pub fn in_file(path: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self { file: path.as_ref().display().to_string(), line: None, cause: cause.to_string(), location: None }
    }

    pub fn at(location: Location, cause: impl fmt::Display) -> Self {
        let placed = Self::in_file(location.source.name(), cause).on_line(location.span.line);
        Self { location: Some(location.into()), ..placed }
    }

    pub(crate) fn on_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for InputError {}
