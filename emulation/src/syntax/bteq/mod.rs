//! A BTEQ script, which is one program: its requests, the commands between them, and the shell around them.
//!
//! This file cuts the text into requests and commands. `commands` gives each command its meaning, and `condition`
//! reads what `.IF` tests.

mod commands;
mod condition;
mod counted;
mod names;
mod transfer;

use std::ops::Range;

pub use counted::counted_queries;
use ecow::{EcoString, eco_format};
pub use names::run_files;

use super::ast::{Batch, Ddl, Directive, Statement, StatementKind};
use super::grammar::Grammar;
use super::lexer::{Kind, Lexer};
use super::parser::{Parser, utility};
use super::shell::{self, Action};
use super::sqlcmd::Expansion;
use super::syntax_error;
use super::tokens::{Origin, Token, Tokenizer};
use crate::error::{Error, Result};
use crate::language::Client;
use crate::settings::Dialect;
use crate::source::{Source, Span};

const SYNTAX_ERROR: i32 = 3706;
/// Each repetition of a request is an instruction of its own.
const MOST_REPEATS: u32 = 1_000;
const MOST_NESTING: usize = 200;

/// One batch, or none if the script does nothing.
pub fn parse(source: &Source, expansion: &Expansion) -> Vec<Batch> {
    let text = Text::new(source, expansion);
    let statements = match shell::is_shell(&expansion.text) {
        true => text.shell(shell::steps(&expansion.text)),
        false => vec![text.run(source.client(), 0..expansion.text.len(), None)],
    };
    let is_empty = |statement: &Statement| match &statement.kind {
        StatementKind::Directive(directive) => matches!(&**directive, Directive::Run { body, .. } if body.is_empty()),
        _ => false,
    };
    let batch = (!statements.iter().all(is_empty)).then_some(statements);
    batch.map(|statements| Batch { statements: Ok(statements), repeat: 1, first_line: 1 }).into_iter().collect()
}

/// Whether a script that names no client has the marks of BTEQ.
pub fn is_bteq(text: &str) -> bool {
    let mut commands = text.lines().filter_map(|line| line.trim_start().strip_prefix('.'));
    shell::is_shell(text) || commands.any(|command| names::command(command).is_some())
}

/// A file, with its variables replaced.
struct Text<'a> {
    source: &'a Source,
    expansion: &'a Expansion<'a>,
    upper: String,
    line_starts: Vec<usize>,
}

/// What the commands read so far have said, in the order written.
#[derive(Default)]
struct Run {
    /// The outermost, which has the files that it may run.
    script: Option<Source>,
    has_logon: bool,
    is_logged_on: bool,
    has_sent: bool,
    has_called_system: bool,
    stops_repeating: bool,
    /// The count for the next request. `Some(None)` is `*`.
    repeat: Option<Option<u32>>,
    /// Whether that count is of records, and how many records each request takes: that one, and any other.
    repeats_records: bool,
    repeat_pack: Option<u32>,
    pack: u32,
    import: Option<transfer::Import>,
    last_request: Option<Statement>,
    /// How many blocks and files are open.
    depth: usize,
    open_files: usize,
}

struct Reader<'a> {
    text: &'a Text<'a>,
    run: &'a mut Run,
    at: usize,
    end: usize,
}

impl<'a> Text<'a> {
    fn new(source: &'a Source, expansion: &'a Expansion<'a>) -> Self {
        let text = &*expansion.text;
        let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Self { source, expansion, upper: text.to_ascii_uppercase(), line_starts }
    }

    fn shell(&self, steps: Vec<shell::Step>) -> Vec<Statement> {
        let statement = |shell::Step { action, range }| {
            let span = self.span(range.clone());
            let block = |steps| Box::new(Statement { kind: StatementKind::Block(self.shell(steps)), span });
            let kind = match action {
                Action::Run("bteq", body) => return self.run(Client::Bteq, body, Some(span)),
                Action::Run("fastload", body) => return self.run(Client::FastLoad, body, Some(span)),
                Action::Run("mload", body) => return self.run(Client::MultiLoad, body, Some(span)),
                Action::Run(_, body) => return self.run(Client::Tpt, body, Some(span)),
                Action::Exit(code) => Directive::Exit(code).into(),
                Action::If((left, op, right), then, otherwise) => StatementKind::If {
                    condition: left.compared(op, right, self.span(range.start..range.start + 1)),
                    then: block(then),
                    otherwise: (!otherwise.is_empty()).then(|| block(otherwise)),
                },
                Action::Listed(name) => Directive::Listed(eco_format!("the shell's `{name}` is not run")).into(),
                Action::Unmodelled(what) => StatementKind::Unmodelled(what),
            };
            Statement { kind, span }
        };
        steps.into_iter().map(statement).collect()
    }

    /// `line` is the shell's, if one starts the client.
    fn run(&self, client: Client, range: Range<usize>, line: Option<Span>) -> Statement {
        let mut run = Run { script: Some(self.source.clone()), ..Run::default() };
        let mut body = match client {
            Client::Bteq => Reader { text: self, run: &mut run, at: range.start, end: range.end }.statements(),
            _ => utility::statements(client, self.source, self.expansion, range.clone()),
        };
        let written = &self.upper[range.clone()];
        if line.is_some() && (written.contains('`') || written.contains("$(")) {
            let kind = StatementKind::Unmodelled("a command of the shell inside a here-document".into());
            body.splice(..0, line.map(|span| Statement { kind, span }));
        }
        mark_expected(&mut body, written.contains("3807"));
        // A script with no logon of its own is run by something that has logged on.
        let kind =
            Directive::Run { body, is_logged_on: !run.has_logon, end: line.map(|_| self.span(range.end..range.end)) };
        Statement { kind: kind.into(), span: self.span(range.start..range.start) }
    }

    fn span(&self, range: Range<usize>) -> Span {
        let (line, original) = (self.line(range.start), self.expansion.original(range));
        Span { source: self.source.id(), start: original.start as u32, end: original.end as u32, line }
    }

    fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }
}

impl<'a> Reader<'a> {
    /// To the end of the text.
    fn statements(&mut self) -> Vec<Statement> {
        let mut statements = self.block();
        while let Some(stray) = self.command_here() {
            self.at = stray.next;
            statements.push(self.refused("this command has no .IF", stray.range));
            statements.extend(self.block());
        }
        statements
    }

    /// Stops before .ELSEIF, .ELSE or .ENDIF.
    fn block(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while self.skip_comments() && !self.command_here().is_some_and(|command| command.ends_block()) {
            statements.extend(self.instruction());
        }
        statements
    }

    /// The command or request that starts here.
    fn instruction(&mut self) -> Vec<Statement> {
        if let Some(command) = self.command_here() {
            self.at = command.next;
            let statement = self.command(&command).unwrap_or_else(|error| Some(self.failing(error, command.range)));
            return statement.into_iter().collect();
        }
        let (request, count) = match self.rest().starts_with('=') {
            true => self.again(),
            false => (self.request(), self.run.repeat.take().unwrap_or(Some(1))),
        };
        match count.filter(|&count| count <= MOST_REPEATS && (count < 2 || !self.run.stops_repeating)) {
            Some(count) => vec![request; count as usize],
            None => {
                vec![Statement { kind: StatementKind::Unmodelled("repeating a request in this way".into()), ..request }]
            }
        }
    }

    /// `=n` sends the last request again.
    fn again(&mut self) -> (Statement, Option<u32>) {
        let line = self.at..self.line_end(self.at);
        self.at = line.end;
        let count = self.text.upper[line.start + 1..line.end].trim_matches([' ', '\t', ';']);
        match (self.run.last_request.clone(), if count.is_empty() { Ok(1) } else { count.parse() }) {
            (Some(request), Ok(count)) => (request, Some(count)),
            _ => (self.refused("= needs a count, and a request before it", line), Some(1)),
        }
    }

    fn request(&mut self) -> Statement {
        let Text { source, expansion, upper, .. } = self.text;
        let (grammar, text) = (Grammar::of(Dialect::Teradata), &expansion.text[..self.end]);
        let tokenizer = Tokenizer::new(grammar, text, upper, Origin::Script(source, expansion));
        let (tokens, _) = tokenizer.for_bteq(self.at, self.text.line(self.at)).batch();
        let (start, last) = (self.at, tokens.iter().rfind(|it| !matches!(it.text, "" | ";")).map(|it| it.end as usize));
        self.at = tokens.last().filter(|last| last.kind == Kind::Go).map_or(self.end, |last| last.end as usize);
        let span = self.text.span(start..last.unwrap_or(self.at));
        let uses_records = tokens.first().is_some_and(|first| first.text == "USING");
        let statements =
            match tokens.iter().find_map(unset_variable) {
                Some(what) => Ok(vec![Statement { kind: StatementKind::Unmodelled(what), span }]),
                None if uses_records => (Parser::new(grammar, text).parse(tokens, Parser::using_request)).and_then(
                    |(fields, statements)| Ok(vec![self.using(fields, statements, span).map_err(|it| it.at(span))?]),
                ),
                None => Parser::new(grammar, text).parse(tokens, Parser::batch),
            };
        let request = Statement { kind: Directive::Request { statements, may_miss: false }.into(), span };
        let again = Statement { kind: StatementKind::Unmodelled("= after a request with USING".into()), span };
        (self.run.has_sent, self.run.last_request) = (true, Some(if uses_records { again } else { request.clone() }));
        (self.run.repeats_records, self.run.repeat_pack) = (false, None);
        request
    }

    /// Returns whether anything is left.
    fn skip_comments(&mut self) -> bool {
        loop {
            let next = Lexer::for_grammar(Grammar::of(Dialect::Teradata), self.rest()).next();
            self.at = next.map_or(self.end, |(_, range)| self.at + range.start);
            match self.rest().chars().next() {
                Some('*') => self.at = self.line_end(self.at),
                Some(';') => self.at += 1,
                next => return next.is_some(),
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text.upper[self.at..self.end]
    }

    fn line_end(&self, from: usize) -> usize {
        self.text.upper[from..self.end].find(['\n', '\r']).map_or(self.end, |length| from + length)
    }

    fn error(&self, message: impl Into<String>, range: Range<usize>) -> Error {
        syntax_error(SYNTAX_ERROR, message, self.text.span(range))
    }

    fn refused(&self, message: &str, range: Range<usize>) -> Statement {
        self.failing(self.error(message, range.clone()), range)
    }

    /// A command that cannot be read fails as a request does.
    fn failing(&self, error: Error, range: Range<usize>) -> Statement {
        let statements: Result<_> = Err(error);
        Statement { kind: Directive::Request { statements, may_miss: false }.into(), span: self.text.span(range) }
    }
}

/// A placeholder can stand for a name, but not for the value in a string.
fn unset_variable(token: &Token) -> Option<EcoString> {
    let (name, _) = token.text.split_once("${").filter(|_| token.kind == Kind::Text)?.1.split_once('}')?;
    Some(eco_format!("the variable {name}, which has no value"))
}

/// Marks the requests that may be meant to meet a missing object: each DROP, each whose outcome the script goes on
/// from, and all of them if the script names that error.
fn mark_expected(statements: &mut [Statement], names_missing: bool) {
    let mut is_tested = false;
    for statement in statements.iter_mut().rev() {
        match &mut statement.kind {
            StatementKind::If { then, otherwise, .. } => {
                is_tested |= otherwise.is_some() || !quits(then);
                let branches = [then].into_iter().chain(otherwise);
                branches.for_each(|branch| mark_expected(std::slice::from_mut(branch), names_missing));
            }
            StatementKind::Block(inner) => mark_expected(inner, names_missing),
            StatementKind::Directive(directive) => {
                if let Directive::Request { statements: Ok(sent), may_miss } = &mut **directive {
                    *may_miss = std::mem::take(&mut is_tested) || names_missing || sent.iter().any(drops);
                }
            }
            _ => {}
        }
    }
}

fn quits(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Block(statements) => statements.last().is_some_and(quits),
        StatementKind::Directive(directive) => matches!(**directive, Directive::Quit(_)),
        _ => false,
    }
}

fn drops(statement: &Statement) -> bool {
    matches!(&statement.kind, StatementKind::Ddl(ddl) if matches!(**ddl, Ddl::Drop { .. } | Ddl::DropIndex { .. }))
}
