//! From text to a syntax tree.
//!
//! `sqlcmd` substitutes scripting variables, `lexer` cuts the text into lexemes, `tokens` places them and splits
//! batches at GO lines or at the end of a Teradata `request`, and `parser` builds the [`ast`] of each batch with the
//! tables of a `grammar`. A `bteq` script is cut into requests and commands first, and `shell` finds a client's script
//! in a here-document.

pub mod ast;
mod bteq;
mod grammar;
mod lexer;
mod parser;
mod request;
mod shell;
mod sqlcmd;
mod tokens;

use ast::{Batch, Literal, Name, Parameter, Statement};
pub use bteq::{counted_queries, is_bteq, run_files};
use grammar::Grammar;
use lexer::Lexer;
use parser::Parser;
pub use shell::is_shell;
pub use sqlcmd::Expansion;
use tokens::{Origin, Tokenizer};

use crate::error::{Error, ErrorClass, Result, SqlError};
use crate::language::Client;
use crate::settings::Dialect;
use crate::source::{Source, Span};

/// How deep a tree may be. Each link of a chain of operators, joins or ELSE IFs is a level.
pub const MAX_DEPTH: usize = 2_000;

/// The longest script, in bytes.
pub const MAX_SOURCE_SIZE: usize = 64 << 20;

/// The stack, in bytes, of a thread that parses, walks or drops a tree of [`MAX_DEPTH`].
pub const STACK_SIZE: usize = 256 << 20;

/// Splits a script into batches and parses each. Batches that hold no statement are left out.
pub fn parse(dialect: Dialect, source: &Source) -> Vec<Batch> {
    let expansion = match check_size(source.text().len()).and_then(|()| sqlcmd::expand(source)) {
        Ok(expansion) => expansion,
        Err(error) => {
            let start = Span { source: source.id(), start: 0, end: 0, line: 1 };
            return vec![Batch { statements: Err(error.at(start)), repeat: 1, first_line: 1 }];
        }
    };
    if source.client() != Client::Plain {
        return bteq::parse(source, &expansion);
    }
    let grammar = Grammar::of(dialect);
    let upper = expansion.text.to_ascii_uppercase();
    let mut tokenizer = Tokenizer::new(grammar, &expansion.text, &upper, Origin::Script(source, &expansion));
    let mut parser = Parser::new(grammar, &expansion.text);
    let mut batches = Vec::new();
    let mut next_line = source.line_in_file(1);
    while !tokenizer.is_finished() {
        let (tokens, repeat) = tokenizer.batch();
        let after_go = std::mem::replace(&mut next_line, tokens.last().map_or(1, |go| go.span.line + 1));
        let first_line = if grammar.is_teradata() { tokens[0].span.line } else { after_go };
        let statements = parser.parse(tokens, Parser::batch);
        if !statements.as_ref().is_ok_and(Vec::is_empty) {
            batches.push(Batch { statements, repeat, first_line });
        }
    }
    batches
}

/// As [`parse`], for a file of DDL. Teradata's may be a script for BTEQ.
pub fn parse_schema(dialect: Dialect, source: &Source) -> Vec<Batch> {
    let is_bteq = dialect == Dialect::Teradata && is_bteq(source.text());
    parse(dialect, &source.clone().read_by(if is_bteq { Client::Bteq } else { source.client() }))
}

/// Parses dynamic SQL, which is one batch. Every span is `at`.
pub fn parse_embedded(dialect: Dialect, text: &str, at: Span) -> Result<Vec<Statement>> {
    parse_string(dialect, text, at, |parser| parser.batch())
}

/// Parses the declarations that `sp_executesql` takes, such as `@id int, @total money OUTPUT`. Every span is `at`.
pub fn parse_parameters(dialect: Dialect, text: &str, at: Span) -> Result<Vec<Parameter>> {
    parse_string(dialect, text, at, |parser| parser.parameters())
}

/// Parses a name that is given as a string, as in `OBJECT_ID('dbo.[Order Lines]')`.
pub fn parse_name(text: &str) -> Option<Name> {
    parse_string(Dialect::Tsql, text, Span::default(), |parser| parser.name_in_string())
        .ok()
        .or_else(|| loose_name(text))
}

/// A type that stands in a string, as for the XML method `value`.
pub fn parse_type(text: &str) -> Option<ast::DataType> {
    parse_string(Dialect::Tsql, text, Span::default(), |parser| parser.data_type()).ok()
}

/// Inside a string, `dbo.Order Lines` needs no brackets.
fn loose_name(text: &str) -> Option<Name> {
    let parts = text.split('.').map(|part| ast::Ident { text: part.into(), span: Span::default() });
    let name = Name(parts.take(5).collect());
    (name.0.len() <= 4 && !name.last().text.trim().is_empty() && !text.contains(['[', ']', '"'])).then_some(name)
}

/// The numbers and strings of a script in any dialect of SQL. What cannot be read is passed over.
pub fn literals(text: &str) -> Vec<Literal> {
    Lexer::with_lists(text).filter_map(|(kind, range)| lexer::literal(kind, &text[range])).collect()
}

/// The words and quoted names of a script, without their quotes.
pub fn names(text: &str) -> Vec<ecow::EcoString> {
    let name = |(kind, range): (lexer::Kind, std::ops::Range<usize>)| match kind {
        lexer::Kind::Word => Some(text[range].into()),
        lexer::Kind::Bracketed | lexer::Kind::DoubleQuoted => Some(lexer::unquote(&text[range])),
        _ => None,
    };
    Lexer::new(text).filter_map(name).collect()
}

/// A word, a name, a constant or a symbol.
#[derive(Clone, Debug)]
pub struct Lexeme<'a> {
    pub written: &'a str,
    pub range: std::ops::Range<usize>,
    /// For a word or a quoted name, its text in lower case and without quotes.
    pub name: Option<String>,
}

impl Lexeme<'_> {
    /// Whether it is written as one of these keywords or symbols.
    pub fn is(&self, any: &[&str]) -> bool {
        any.iter().any(|word| self.written.eq_ignore_ascii_case(word))
    }
}

/// All of a script but its comments, for code that edits its text.
pub fn lexemes(dialect: Dialect, text: &str) -> Vec<Lexeme<'_>> {
    let lexeme = |(kind, range): (lexer::Kind, std::ops::Range<usize>)| {
        let written = &text[range.clone()];
        let name = match kind {
            lexer::Kind::Word => Some(written.to_lowercase()),
            lexer::Kind::Bracketed | lexer::Kind::DoubleQuoted => Some(lexer::unquote(written).as_str().to_lowercase()),
            _ => None,
        };
        Lexeme { written, range, name }
    };
    Lexer::for_grammar(Grammar::of(dialect), text).map(lexeme).collect()
}

fn parse_string<T>(dialect: Dialect, text: &str, at: Span, rule: fn(&mut Parser) -> Result<T>) -> Result<T> {
    check_size(text.len()).map_err(|error| error.at(at))?;
    let grammar = Grammar::of(dialect);
    let upper = text.to_ascii_uppercase();
    let (tokens, _) = Tokenizer::new(grammar, text, &upper, Origin::String(at)).batch();
    Parser::new(grammar, text).parse(tokens, rule)
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_SOURCE_SIZE {
        let message = format!("the script is longer than the limit of {} MB", MAX_SOURCE_SIZE >> 20);
        return Err(Error::sql(0, ErrorClass::Syntax, message));
    }
    Ok(())
}

fn syntax_error(code: i32, message: impl Into<String>, span: Span) -> Error {
    SqlError { severity: 15, span: Some(span), ..SqlError::new(code, ErrorClass::Syntax, message) }.into()
}
