//! Splits a script into statements, and tells from their words what each can do to the database.
//!
//! No engine's client gives both the position of a statement and its kind. Nothing here decides whether SQL is
//! valid, and a statement that is not recognised is assumed to do anything.

use std::collections::BTreeSet;
use std::ops::Range;

use logos::{Lexer, Logos};
use sqlparity_emulation::source::{Source, Span};

/// What an engine's SQL has that decides where a statement ends.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// Whether a backslash escapes the next character in single and double quotes, unless an `r` comes before them.
    pub backslashes: bool,
    /// Whether names may be quoted as `` `name` ``.
    pub backticks: bool,
    /// Whether names may be quoted as `[name]`.
    pub brackets: bool,
    /// Whether a semicolon after these words is inside their statement, as in BEGIN ... END. It is then a word too.
    pub is_open: fn(&[Word]) -> bool,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// Without its semicolon.
    pub text: String,
    pub span: Option<Span>,
    pub kind: Kind,
    /// Its keywords, names, brackets and dots, in lower case and unquoted.
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Query,
    /// INSERT, UPDATE, DELETE, MERGE or TRUNCATE, or a query with one of them in its WITH clause.
    Write {
        returns_rows: bool,
    },
    /// COPY TO, with the position of TO among its words.
    Export(usize),
    /// CREATE or DROP.
    Define,
    Begin,
    Commit,
    /// SET VARIABLE or RESET VARIABLE.
    Variable(String),
    /// Anything else that stays within one database and one connection, such as ALTER, ROLLBACK or PREPARE.
    Local,
    /// SET, ATTACH and everything unknown.
    Global,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub quoted: bool,
    /// How many parentheses are open around it.
    pub depth: usize,
    /// Its place in the statement's text.
    pub range: Range<usize>,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(extras = Syntax, skip r"[\s\u{200b}\u{2060}\u{feff}]+")]
#[logos(subpattern letter = r"[A-Za-z_[^\x00-\x7f\s\u{200b}\u{2060}\u{feff}]]")]
enum Token {
    #[regex(r"--[^\n\r]*", allow_greedy = true)]
    #[token("/*", block_comment)]
    Comment,
    #[regex(r"(?&letter)((?&letter)|[0-9$])*")]
    Word,
    #[regex(r#"['"`\[]"#, quoted)]
    Quoted,
    #[regex(r"[eE]'([^'\\]|''|\\(?s:.))*'")]
    #[regex(r"\$((?&letter)((?&letter)|[0-9])*)?\$", dollar_quoted)]
    Literal,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(";")]
    End,
}

const QUERY_VERBS: [&str; 12] = [
    "select",
    "from",
    "values",
    "table",
    "pivot",
    "pivot_wider",
    "unpivot",
    "pivot_longer",
    "describe",
    "show",
    "summarize",
    "(",
];
const WRITE_VERBS: [&str; 5] = ["insert", "update", "delete", "merge", "truncate"];

/// Functions that take a table's name or a whole query from a value.
const DYNAMIC_SQL: [&str; 3] = ["query", "query_table", "json_execute_serialized_sql"];

impl Syntax {
    /// As PostgreSQL has it.
    pub const STANDARD: Self = Self { backslashes: false, backticks: false, brackets: false, is_open: |_| false };
    /// As DuckDB and DataFusion have it.
    pub const EMBEDDED: Self = Self { backticks: true, ..Self::STANDARD };

    pub fn split(self, source: &Source) -> Vec<Statement> {
        split_by(self, source)
    }

    /// Statements of our own, whose errors have no place in the user's files, and whose data no mask may change.
    pub fn generated(self, sql: &str) -> Vec<Statement> {
        let unmasked = Source::new("", "").with_text(sql);
        self.split(&unmasked).into_iter().map(|statement| Statement { span: None, ..statement }).collect()
    }
}

pub fn split(source: &Source) -> Vec<Statement> {
    Syntax::EMBEDDED.split(source)
}

pub fn generated(sql: &str) -> Vec<Statement> {
    Syntax::EMBEDDED.generated(sql)
}

fn split_by(syntax: Syntax, source: &Source) -> Vec<Statement> {
    let expansion = source.expanded();
    let text = &*expansion.text;
    let (mut statements, mut words) = (Vec::new(), Vec::new());
    let (mut start, mut end, mut depth) = (0, 0, 0_usize);
    let (mut line, mut counted) = (1, 0);
    for (token, range) in Token::lexer_with_extras(text, syntax).spanned().chain([(Ok(Token::End), 0..0)]) {
        match token {
            Ok(Token::Comment) => {}
            Ok(Token::End) if words.is_empty() => {}
            Ok(Token::End) if range.is_empty() || !(syntax.is_open)(&words) => {
                line += line_breaks(&text.as_bytes()[counted..start]);
                (counted, depth) = (start, 0);
                let (written, line) = (expansion.original(start..end), source.line_in_file(line));
                let span = Span { source: source.id(), start: written.start as u32, end: written.end as u32, line };
                statements.push(Statement::new(&text[start..end], span, std::mem::take(&mut words)));
            }
            _ => {
                if words.is_empty() {
                    start = range.start;
                }
                end = text.ceil_char_boundary(range.end);
                depth = depth.saturating_sub((token == Ok(Token::Close)).into());
                let (place, written) = (range.start - start..end - start, text.get(range).unwrap_or_default());
                words.push(Word::new(written, token == Ok(Token::Quoted), depth, place));
                depth += usize::from(token == Ok(Token::Open));
            }
        }
    }
    statements
}

/// Whether these words leave a parenthesis or a BEGIN ... END block open.
pub fn is_in_block(words: &[Word]) -> bool {
    let mut depth = 0_usize;
    for (at, word) in words.iter().enumerate() {
        let next_is = |any: &[&str]| words.get(at + 1).is_none_or(|next| next.is_any(any));
        let follows_end = at > 0 && words[at - 1].is("end");
        if (word.is("begin") && !next_is(&["transaction", "work", "name", "(", ";"]))
            || (word.is("case") && !follows_end)
        {
            depth += 1;
        } else if word.is("end") {
            let closers = ["if", "loop", "while", "for", "repeat", "transaction", "("];
            depth = depth.saturating_sub(usize::from(at + 1 == words.len() || !next_is(&closers)));
        }
    }
    depth > 0 || words.last().is_some_and(|last| last.depth > 0 || last.is("("))
}

pub fn quote_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn quote_text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''").replace('\0', "' || chr(0) || '"))
}

impl Statement {
    fn new(text: &str, span: Span, words: Vec<Word>) -> Self {
        Self { text: text.to_owned(), span: Some(span), kind: kind_of(&words), words }
    }

    /// Whether the name is one of its words, quoted or not.
    pub fn mentions(&self, name: &str) -> bool {
        self.words.iter().any(|word| word.text.eq_ignore_ascii_case(name))
    }

    /// What a word holds, if it is in single quotes.
    pub fn text_at(&self, at: usize) -> Option<String> {
        let written = self.text.get(self.words.get(at).filter(|word| word.quoted)?.range.clone())?;
        Some(written.strip_prefix('\'')?.strip_suffix('\'')?.replace("''", "'"))
    }

    /// Changes the text, and leaves what the word is taken to say.
    pub fn replace_word(&mut self, at: usize, text: &str) {
        let (old, start) = (self.words[at].range.clone(), self.words[at].range.start);
        self.text.replace_range(old.clone(), text);
        self.words[at].range.end = start + text.len();
        for Word { range, .. } in &mut self.words[at + 1..] {
            *range = range.start + text.len() - old.len()..range.end + text.len() - old.len();
        }
    }

    /// For a COPY whose TO is at this position, the query that gives its rows.
    pub fn exported_query(&self, to: usize) -> String {
        let between = |first: usize, end: usize| &self.text[self.words[first].range.start..self.words[end].range.start];
        match self.words[..to].iter().position(|word| word.is("(")) {
            Some(1) => between(1, to).to_owned(),
            Some(open) if open + 1 < to => format!("SELECT {} FROM {}", between(open + 1, to - 1), between(1, open)),
            _ => format!("FROM {}", between(1, to)),
        }
    }

    pub fn may_read(&self, table: &str) -> bool {
        self.mentions(table) || DYNAMIC_SQL.iter().any(|function| self.mentions(function))
    }

    pub fn may_change(&self, table: &str) -> bool {
        match self.kind {
            Kind::Query | Kind::Export(_) => false,
            Kind::Local | Kind::Global => true,
            _ => self.names_after(&["into", "update", "delete", "truncate", "table"]).contains(&*fold(table)),
        }
    }

    /// Whether it inserts into the table or updates it, which is when defaults and computed columns matter.
    pub fn fills(&self, table: &str) -> bool {
        self.names_after(&["into", "update", "copy"]).contains(&*fold(table))
    }

    pub fn creates_table(&self, table: &str) -> bool {
        self.words[0].is("create") && self.names_after(&["table"]).contains(&*fold(table))
    }

    /// A CREATE TABLE with one more table constraint. `None` if it has no list of columns.
    pub fn with_constraint(&self, constraint: &str) -> Option<Self> {
        let (head, columns) = self.text.split_at(self.words.iter().find(|word| word.is("("))?.range.end);
        generated(&format!("{head}{constraint}, {columns}")).pop()
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.kind == Kind::Define && self.names_after(&["macro", "function"]).contains(name)
    }

    /// Whether it may make or drop a lasting table.
    pub fn may_change_catalog(&self) -> bool {
        let is_temporary = self.words.iter().take(4).any(|word| word.is_any(&["temp", "temporary"]));
        matches!(self.kind, Kind::Local | Kind::Global) || (self.kind == Kind::Define && !is_temporary)
    }

    /// The place `offset` bytes into the statement, or the whole statement if there is no such place.
    pub fn span_at(&self, offset: usize, length: usize) -> Option<Span> {
        let span = self.span?;
        // Where variables were replaced, offsets in the text are not those in the file.
        if span.range().len() != self.text.len() {
            return Some(span);
        }
        let (Some(before), Some(_)) = (self.text.get(..offset), self.text.get(offset..offset.saturating_add(length)))
        else {
            return Some(span);
        };
        let start = span.start + offset as u32;
        Some(Span { start, end: start + length as u32, line: span.line + line_breaks(before.as_bytes()), ..span })
    }

    /// The last part of each name, or list of names, that follows one of the keywords.
    fn names_after(&self, keywords: &[&str]) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        for (at, _) in self.words.iter().enumerate().filter(|(_, word)| word.is_any(keywords)) {
            let mut rest = &self.words[at + 1..];
            while let [word, after @ ..] = rest {
                if after.first().is_none_or(|next| !next.is(".")) {
                    names.insert(word.text.as_str());
                }
                rest = match after {
                    [separator, after @ ..] if separator.is_any(&[".", ","]) => after,
                    _ if word.is_any(&["from", "table", "only", "if", "not", "exists"]) => after,
                    _ => &[],
                };
            }
        }
        names
    }
}

fn kind_of(words: &[Word]) -> Kind {
    let is_verb = |word: &Word| word.is_any(&QUERY_VERBS) || word.is_any(&WRITE_VERBS);
    let after_with = || words.windows(2).find(|pair| pair[0].is(")") && pair[1].depth == 0 && is_verb(&pair[1]));
    let verb = if words[0].is("with") { after_with().map_or(&words[0], |pair| &pair[1]) } else { &words[0] };
    if verb.is_any(&QUERY_VERBS) {
        let writes = words.iter().any(|word| word.is_any(&WRITE_VERBS));
        return if writes { Kind::Write { returns_rows: true } } else { Kind::Query };
    }
    if verb.is_any(&WRITE_VERBS) {
        return Kind::Write { returns_rows: words.iter().any(|word| word.depth == 0 && word.is("returning")) };
    }
    let about = |objects: &[&str]| words.iter().take(5).any(|word| word.is_any(objects));
    match (verb.text.as_str(), &words[1..]) {
        ("create" | "drop", _) if about(&["secret"]) => Kind::Global,
        ("create" | "drop", _) if about(&["index", "trigger"]) || words.iter().any(|word| word.is("cascade")) => {
            Kind::Local
        }
        ("create" | "drop", _) => Kind::Define,
        ("copy", [first, ..]) if !first.is("from") => {
            words.iter().position(|word| word.depth == 0 && word.is("to")).map_or(Kind::Local, Kind::Export)
        }
        ("begin" | "start", _) if !about(&["only"]) && !words.iter().any(|word| word.is_any(&[";", "end"])) => {
            Kind::Begin
        }
        ("commit" | "end", _) => Kind::Commit,
        ("set" | "reset", [what, name, ..]) if what.is("variable") => Kind::Variable(name.text.clone()),
        ("alter" | "comment" | "rollback" | "abort" | "prepare" | "execute" | "deallocate" | "use", _) => Kind::Local,
        _ => Kind::Global,
    }
}

impl Word {
    fn new(written: &str, quoted: bool, depth: usize, range: Range<usize>) -> Self {
        let text = if quoted {
            let quote = &written[written.len() - 1..];
            written[1..written.len() - 1].replace(&quote.repeat(2), quote)
        } else {
            written.to_owned()
        };
        Self { text: fold(&text), quoted, depth, range }
    }

    pub fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.text == keyword
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }
}

/// Engines agree on ignoring the case of ASCII letters only.
fn fold(name: &str) -> String {
    name.to_ascii_lowercase()
}

fn line_breaks(text: &[u8]) -> u32 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u32
}

/// Block comments nest. One that never ends is left for the engine to refuse.
fn block_comment(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let (mut at, mut depth) = (0, 1);
    while depth > 0 && at < rest.len() {
        (at, depth) = match &rest[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    lexer.bump(at);
    depth == 0
}

/// A closing quote that is doubled stands for itself. A quote that never ends is left for the engine to refuse.
fn quoted(lexer: &mut Lexer<Token>) -> bool {
    let (syntax, before) = (lexer.extras, &lexer.source().as_bytes()[..lexer.span().start]);
    let is_raw =
        matches!(before, [earlier @ .., b'r' | b'R'] if !earlier.last().is_some_and(u8::is_ascii_alphanumeric));
    let (close, escapes) = match lexer.slice().as_bytes()[0] {
        b'`' if syntax.backticks => (b'`', false),
        b'[' if syntax.brackets => (b']', false),
        b'`' | b'[' => return false,
        quote => (quote, syntax.backslashes && !is_raw),
    };
    let (rest, mut at) = (lexer.remainder().as_bytes(), 0);
    while let Some(&byte) = rest.get(at) {
        if byte == close && rest.get(at + 1) != Some(&close) {
            lexer.bump(at + 1);
            return true;
        }
        at += if byte == close || (escapes && byte == b'\\') { 2 } else { 1 };
    }
    false
}

fn dollar_quoted(lexer: &mut Lexer<Token>) {
    let (tag, rest) = (lexer.slice(), lexer.remainder());
    lexer.bump(rest.find(tag).map_or(rest.len(), |at| at + tag.len()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one(sql: &str) -> Statement {
        generated(sql).remove(0)
    }

    #[test]
    fn a_semicolon_ends_a_statement_only_outside_quotes_and_comments() {
        let sql = "-- a;\nSELECT ';', \"a;\"\"\", E'\\';', $x$;$$;$x$ /* /* ; */ ; */ + 1;;\n\n FROM t -- ;";
        let statements = split(&Source::new("", sql));
        let found: Vec<_> = statements.iter().map(|it| (it.text.as_str(), it.span.unwrap().line)).collect();
        assert_eq!(found, [("SELECT ';', \"a;\"\"\", E'\\';', $x$;$$;$x$ /* /* ; */ ; */ + 1", 2), ("FROM t", 4)]);
    }

    #[test]
    fn the_verb_follows_the_with_clause() {
        assert_eq!(one("WITH a (x) AS (SELECT 1), b AS (FROM a) SELECT * FROM b").kind, Kind::Query);
        assert_eq!(one("WITH a AS (SELECT 1) INSERT INTO t FROM a").kind, Kind::Write { returns_rows: false });
        assert_eq!(one("WITH a AS (DELETE FROM t RETURNING *) FROM a").kind, Kind::Write { returns_rows: true });
    }

    #[test]
    fn only_targets_change() {
        for sql in [
            "INSERT OR REPLACE INTO s.\"T\" FROM u",
            "DELETE FROM memory.s.t USING u",
            "TRUNCATE TABLE t",
            "UPDATE t SET a = 1 FROM u",
            "DROP TABLE IF EXISTS v, t",
            "CREATE OR REPLACE TABLE t AS FROM u",
            "CREATE TABLE w AS WITH gone AS (DELETE FROM t RETURNING *) FROM gone, u",
        ] {
            let statement = one(sql);
            assert!(statement.may_change("t") && !statement.may_change("u") && !statement.may_change("s"), "{sql}");
        }
    }
}
