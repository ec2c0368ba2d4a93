//! Gives lexemes their spans, and cuts them into batches: at GO lines, or into Teradata's requests.

use std::ops::Range;

use super::grammar::Grammar;
use super::lexer::{Kind, Lexer};
use super::request::Body;
use super::sqlcmd::{Command, Expansion};
use crate::source::{Source, Span};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// In upper case and with any quotes, so that it equals a keyword or a symbol only if it is one.
    pub text: &'a str,
    /// Where it starts and ends in the text that was lexed.
    pub offset: u32,
    pub end: u32,
    pub span: Span,
    /// Whether it is a `(` whose whole content is a query.
    pub opens_query: bool,
    /// Whether it is a `(` with a comma directly inside.
    pub opens_list: bool,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Script(&'a Source, &'a Expansion<'a>),
    /// A string that a script built. It goes straight to the server, so it has no GO or sqlcmd lines.
    String(Span),
}

pub struct Tokenizer<'a> {
    grammar: &'static Grammar,
    lexer: Lexer<'a>,
    upper: &'a str,
    origin: Origin<'a>,
    /// Where the last token ended, and on which line.
    offset: usize,
    line: u32,
    is_finished: bool,
    /// Whether `--` after a semicolon keeps the request open.
    comments_join: bool,
}

impl<'a> Tokenizer<'a> {
    /// `upper` is `text` with its ASCII letters in upper case.
    pub fn new(grammar: &'static Grammar, text: &'a str, upper: &'a str, origin: Origin<'a>) -> Self {
        Self {
            grammar,
            lexer: Lexer::for_grammar(grammar, text),
            upper,
            origin,
            offset: 0,
            line: 1,
            is_finished: false,
            comments_join: false,
        }
    }

    /// Starts at a request of a BTEQ script.
    pub fn for_bteq(mut self, offset: usize, line: u32) -> Self {
        self.lexer.skip_bytes(offset);
        Self { offset, line, comments_join: true, ..self }
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The tokens of the next batch, of which the last is [`Kind::Go`] or [`Kind::End`], and how often it runs.
    pub fn batch(&mut self) -> (Vec<Token<'a>>, u32) {
        let (mut tokens, mut body) = (Vec::new(), Body::default());
        let (in_script, is_teradata) = (matches!(self.origin, Origin::Script(..)), self.grammar.is_teradata());
        let repeat = loop {
            let Some((mut kind, mut range)) = self.lexer.next() else {
                self.is_finished = true;
                tokens.push(self.token(Kind::End, self.offset..self.offset));
                break 1;
            };
            let is_first = self.offset == 0;
            let starts_line = (self.move_to(range.start) || is_first) && in_script;
            let text = &self.upper[range.clone()];
            if is_teradata && starts_line && text == "." && tokens.is_empty() {
                tokens.extend([self.bteq_command(range.start), self.token(Kind::Go, self.offset..self.offset)]);
                break 1;
            } else if is_teradata && in_script && text == ";" {
                if tokens.last().is_none_or(|last| last.text != ";") {
                    tokens.push(self.token(kind, range));
                }
                if !body.is_open(&tokens) && self.ends_line() {
                    tokens.push(self.token(Kind::Go, self.offset..self.offset));
                    break 1;
                }
                continue;
            } else if !is_teradata && starts_line && text == "GO" {
                if let Some(repeat) = self.go_count() {
                    tokens.push(Token { text: "", ..self.token(Kind::Go, range) });
                    break repeat;
                }
            } else if !is_teradata && starts_line && matches!(text, ":" | "!") {
                let line = range.start..range.end + self.lexer.rest_of_line().len();
                if let Some((command, _)) = Command::read(&self.upper[line.clone()]) {
                    self.lexer.skip_bytes(line.end - range.end);
                    if command.statement().is_none() {
                        continue;
                    }
                    (kind, range) = (Kind::Command, line);
                }
            } else if text == ";" && tokens.last().is_some_and(|last: &Token| last.text == ";") {
                // A run counts as one, so that no rule has to walk over it.
                self.move_to(range.end);
                continue;
            } else if kind == Kind::Word && self.grammar.reserves(text) {
                kind = Kind::Reserved;
            }
            tokens.push(self.token(kind, range));
        };
        mark_parentheses(self.grammar, &mut tokens);
        (tokens, repeat)
    }

    /// Whether nothing but comments follows on the line.
    fn ends_line(&self) -> bool {
        let joins = self.comments_join && self.lexer.rest_of_line().trim_start().starts_with("--");
        self.lexer.clone().next().is_none_or(|(_, next)| {
            let is_sql = !matches!(&self.upper[next.clone()], "." | "*" | "=");
            self.upper[self.offset..next.start].contains(['\n', '\r']) && !(joins && is_sql)
        })
    }

    /// Passes over a line that starts with a dot. The token holds only its first word.
    fn bteq_command(&mut self, dot: usize) -> Token<'a> {
        let line = self.lexer.rest_of_line();
        let arguments = line.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic());
        self.lexer.skip_bytes(line.len());
        self.token(Kind::Command, dot..dot + 1 + line.len() - arguments.len())
    }

    /// Reads what may follow GO on its line: a count, a semicolon and a comment.
    fn go_count(&mut self) -> Option<u32> {
        let is_blank = |c: char| c.is_whitespace() || c.is_control();
        let line = self.lexer.rest_of_line();
        let count = line.trim_start_matches(is_blank);
        let after_count = count.trim_start_matches(|c: char| c.is_ascii_digit());
        let comment = after_count.trim_start_matches(|c| is_blank(c) || c == ';');
        if !(comment.is_empty() || comment.starts_with("--") || comment.starts_with("/*")) {
            return None;
        }
        let digits = &count[..count.len() - after_count.len()];
        let repeat = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        self.lexer.skip_bytes(line.len() - comment.len());
        Some(repeat)
    }

    fn token(&mut self, kind: Kind, range: Range<usize>) -> Token<'a> {
        let span = match self.origin {
            Origin::Script(source, expansion) => {
                let original = expansion.original(range.clone());
                let line = source.line_in_file(self.line);
                Span { source: source.id(), start: original.start as u32, end: original.end as u32, line }
            }
            Origin::String(span) => span,
        };
        self.move_to(range.end);
        Token {
            kind,
            offset: range.start as u32,
            end: range.end as u32,
            text: if kind == Kind::Reserved { self.grammar.spelling(&self.upper[range]) } else { &self.upper[range] },
            span,
            opens_query: false,
            opens_list: false,
        }
    }

    /// Returns whether a line ended on the way. Lines end with LF, CRLF or CR.
    fn move_to(&mut self, offset: usize) -> bool {
        let bytes = self.upper.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let lines = (self.offset..offset).filter(ends_line).count();
        self.offset = offset;
        self.line += lines as u32;
        lines > 0
    }
}

/// Finds what each `(` opens, so that the parser tells `((SELECT 1) UNION ...)` from `((SELECT 1) + ...)` without
/// backtracking.
fn mark_parentheses(grammar: &Grammar, tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..tokens.len() - 1 {
        let next = tokens[index + 1].text;
        match tokens[index].text {
            "(" => {
                tokens[index].opens_query = grammar.query_starts.contains(&next);
                open.push(index);
            }
            "," => {
                if let Some(&opener) = open.last() {
                    tokens[opener].opens_list = true;
                }
            }
            ")" => {
                if let Some(inner) = open.pop()
                    && tokens[inner].opens_query
                    && open.last().is_some_and(|outer| outer + 1 == inner)
                {
                    tokens[inner - 1].opens_query = matches!(next, ")" | "UNION" | "EXCEPT" | "INTERSECT" | "ORDER");
                }
            }
            _ => {}
        }
    }
}
