//! What a conversion creates, told from its words, since the targets' SQL is never parsed.

use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::{Source, Span};
use sqlparity_harness::creation::Creation;
use sqlparity_harness::script::{Syntax, is_in_block};

/// One statement of a conversion.
#[derive(Clone, Debug)]
pub struct Created {
    /// The lasting object that it creates, with its kind as [`Creation::kind`] has it.
    pub object: Option<(String, ObjectName)>,
    /// Its names and keywords, in lower case.
    pub words: Vec<String>,
    /// Without its semicolon.
    pub span: Span,
}

/// The statements of a script for the real engine called `target`.
pub fn created(source: &Source, target: &str) -> Vec<Created> {
    let syntax = match target {
        "duckdb" | "datafusion" => Syntax::EMBEDDED,
        "databricks" => Syntax { backslashes: true, backticks: true, is_open: is_in_block, ..Syntax::STANDARD },
        _ => Syntax { is_open: is_in_block, ..Syntax::STANDARD },
    };
    let statements = syntax.split(source).into_iter().map(|statement| Created {
        object: Creation::of(&statement).filter(|made| !made.is_temporary).map(|made| (made.kind, made.name)),
        span: statement.span.unwrap_or_default(),
        words: statement.words.into_iter().map(|word| word.text).collect(),
    });
    statements.collect()
}
