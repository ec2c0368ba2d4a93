//! Recursive descent over the tokens of one batch, without backtracking. This file holds the cursor; each of the
//! others adds the rules of one topic.

mod admin;
mod bulk;
mod call;
mod control;
mod cursor;
mod ddl;
mod dml;
mod expr;
mod fabric;
mod from;
mod json;
mod name;
mod query;
mod routine;
mod statement;
mod table;
mod teradata;
pub mod utility;

use std::cell::OnceCell;
use std::ops::Range;

use ecow::EcoString;

use super::ast::{Ident, OrderItem};
use super::grammar::Grammar;
use super::lexer::Kind;
use super::tokens::Token;
use super::{MAX_DEPTH, syntax_error};
use crate::error::{Error, Result};
use crate::secrets;
use crate::source::Span;

pub struct Parser<'a> {
    grammar: &'static Grammar,
    /// The text that was lexed, in its own case.
    text: &'a str,
    /// Where passwords were taken out of it.
    masks: OnceCell<Vec<Range<usize>>>,
    tokens: Vec<Token<'a>>,
    position: usize,
    /// The level of the node being parsed, and that of the deepest node below it so far.
    depth: usize,
    deepest: usize,
    /// A clause of the current statement for which the tree has no place. The whole statement is then unmodelled.
    unmodelled: Option<EcoString>,
    /// Whether the current statement starts with `WITH XMLNAMESPACES`.
    has_xml_namespaces: bool,
    /// `SET QUOTED_IDENTIFIER` acts as it is parsed, and lasts into later batches.
    double_quotes_are_names: bool,
    /// The last `NAMED x` of the current select item, which is its alias.
    named: Option<Ident>,
    /// Whether the current SELECT calls CSUM or one of its kin.
    has_ordered_function: bool,
    /// The ORDER BY that stood among the clauses of the last SELECT, until its query takes it.
    order_by: Vec<OrderItem>,
}

impl<'a> Parser<'a> {
    pub fn new(grammar: &'static Grammar, text: &'a str) -> Self {
        let tokens = Vec::new();
        Self {
            masks: OnceCell::new(),
            grammar,
            text,
            tokens,
            position: 0,
            depth: 0,
            deepest: 0,
            unmodelled: None,
            has_xml_namespaces: false,
            double_quotes_are_names: true,
            named: None,
            has_ordered_function: false,
            order_by: Vec::new(),
        }
    }

    /// Applies a rule that must use up `tokens`.
    pub fn parse<T>(&mut self, tokens: Vec<Token<'a>>, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let parsed = self.use_up(tokens, rule);
        if self.grammar.is_teradata() { parsed.map_err(teradata::renumber) } else { parsed }
    }

    fn use_up<T>(&mut self, tokens: Vec<Token<'a>>, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(error) = tokens.iter().find_map(lexical_error) {
            return Err(error);
        }
        (self.tokens, self.position, self.deepest, self.unmodelled) = (tokens, 0, 0, None);
        if self.is_fabric() {
            self.refuse_what_fabric_lacks()?;
        }
        let parsed = rule(self)?;
        if self.at_end() { Ok(parsed) } else { Err(self.expected("nothing more")) }
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.position]
    }

    fn ahead(&self, count: usize) -> &Token<'a> {
        &self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> &Token<'a> {
        &self.tokens[self.position.saturating_sub(1)]
    }

    /// Never moves past the end of the batch.
    fn advance(&mut self) -> Token<'a> {
        let token = *self.peek();
        self.position += usize::from(!self.at_end());
        token
    }

    fn kind(&self) -> Kind {
        match self.peek().kind {
            Kind::DoubleQuoted if !self.double_quotes_are_names => Kind::Text,
            kind => kind,
        }
    }

    fn at_end(&self) -> bool {
        self.position + 1 == self.tokens.len()
    }

    fn written(&self, token: &Token) -> &'a str {
        &self.text[token.offset as usize..token.end as usize]
    }

    fn span(&self) -> Span {
        self.peek().span
    }

    /// From `start` to the last token that was taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    /// How many tokens `phrase` covers, if it comes next.
    #[inline]
    fn matches(&self, phrase: &str) -> Option<usize> {
        // Nearly every attempt ends here.
        if self.peek().text.as_bytes().first() != phrase.as_bytes().first() {
            return None;
        }
        phrase_length(&self.tokens[self.position..], phrase)
    }

    #[inline]
    fn at(&self, phrase: &str) -> bool {
        self.matches(phrase).is_some()
    }

    fn at_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.at(phrase))
    }

    #[inline]
    fn eat(&mut self, phrase: &str) -> bool {
        self.matches(phrase).inspect(|length| self.position += length).is_some()
    }

    fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    /// Takes the first phrase of `table` that comes next, and returns what it stands for.
    fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(phrase, _)| self.eat(phrase)).map(|&(_, meaning)| meaning)
    }

    fn expect(&mut self, phrase: &str) -> Result<()> {
        if self.eat(phrase) {
            return Ok(());
        }
        // The error belongs at the first word that differs.
        let missing = phrase.split(' ').find(|word| !self.eat(word)).unwrap_or(phrase);
        Err(self.expected(&quote_symbol(missing)))
    }

    fn expect_choice<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<T> {
        self.choose(table).ok_or_else(|| {
            let phrases: Vec<_> = table.iter().map(|(phrase, _)| quote_symbol(phrase)).collect();
            self.expected(&phrases.join(" or "))
        })
    }

    fn on_or_off(&mut self) -> Result<bool> {
        self.expect_choice(&[("ON", true), ("OFF", false)])
    }

    /// Applies `rule` if `phrase` comes first.
    fn after<T>(&mut self, phrase: &str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.eat(phrase) { rule(self).map(Some) } else { Ok(None) }
    }

    /// One or more, with commas between them.
    fn list<T>(&mut self, mut rule: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        loop {
            items.push(rule(self)?);
            if !self.eat(",") {
                return Ok(items);
            }
        }
    }

    fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let inner = rule(self)?;
        self.expect(")")?;
        Ok(inner)
    }

    fn parenthesized_list<T>(&mut self, rule: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        let items = self.list(rule)?;
        if self.eat(")") { Ok(items) } else { Err(self.expected("',' or ')'")) }
    }

    /// Empty where no parenthesis opens.
    fn optional_list<T>(&mut self, rule: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.at("(") && !self.peek().opens_query { self.parenthesized_list(rule) } else { Ok(Vec::new()) }
    }

    /// Passes over a parenthesised group of options. `read` sees each position in it, and may take tokens.
    fn scan_group(&mut self, mut read: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect("(")?;
        let mut open = 1_usize;
        while open > 0 {
            read(self)?;
            if self.at_end() || self.at(";") {
                return Err(self.expected("')'"));
            }
            match self.advance().text {
                "(" => open += 1,
                ")" => open -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn skip_group(&mut self) -> Result<()> {
        self.scan_group(|_| Ok(()))
    }

    /// Passes over `word (...)`, if that comes next.
    fn skip_clause(&mut self, word: &str) -> Result<bool> {
        let found = self.at(word) && self.ahead(1).text == "(";
        if found {
            self.advance();
            self.skip_group()?;
        }
        Ok(found)
    }

    /// Whether `phrase` is among the tokens taken since position `start`.
    fn passed(&self, start: usize, phrase: &str) -> bool {
        (start..self.position).any(|at| phrase_length(&self.tokens[at..self.position], phrase).is_some())
    }

    /// Two values that differed before they were masked would seem equal, so no script may compute with one.
    fn refuse_masked(&mut self, string: &Token) {
        let Token { offset, end, span, .. } = *string;
        let is_within = |mask: &Range<usize>| (offset..end).contains(&(mask.start as u32));
        let holds_variable = span.range().len() != string.text.len();
        if string.text.contains(secrets::MASK)
            && (holds_variable || self.masks.get_or_init(|| secrets::find(self.text)).iter().any(is_within))
        {
            self.mark_unmodelled("a value that holds a password, which is masked");
        }
    }

    fn mark_unmodelled(&mut self, what: impl Into<EcoString>) {
        self.unmodelled.get_or_insert(what.into());
    }

    /// Applies `rule` one level down the tree.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        let parsed = self.deepen().and_then(|()| rule(self));
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
        parsed
    }

    /// Counts a node that is put on top of all that this level has parsed, as in `a + b + c`.
    fn deepen(&mut self) -> Result<()> {
        self.deepest += 1;
        if self.deepest > MAX_DEPTH {
            let message = format!(
                "the statement is nested more than {MAX_DEPTH} levels deep, counting each link of a chain of \
                 operators, joins or ELSE IFs"
            );
            return Err(syntax_error(191, message, self.span()));
        }
        Ok(())
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let code = if token.kind == Kind::Reserved { 156 } else { 102 };
        let found = match self.kind() {
            Kind::Go if self.grammar.is_teradata() => "the end of the request".into(),
            Kind::Go => "the end of the batch".into(),
            Kind::End => "the end of the script".into(),
            // These may hold a password.
            Kind::Text => "a string".into(),
            Kind::Command => "a sqlcmd command".into(),
            Kind::Reserved => format!("the keyword '{}'", self.written(token)),
            _ => format!("'{:.60}'", self.written(token)),
        };
        let span = if self.at_end() { self.previous().span } else { token.span };
        syntax_error(code, format!("incorrect syntax: expected {what}, but found {found}"), span)
    }
}

fn phrase_length(tokens: &[Token], phrase: &str) -> Option<usize> {
    let mut rest = phrase;
    for (index, token) in tokens.iter().enumerate() {
        rest = rest.strip_prefix(token.text)?;
        if rest.is_empty() {
            return Some(index + 1);
        }
        rest = rest.strip_prefix(' ')?;
    }
    None
}

fn quote_symbol(phrase: &str) -> String {
    if phrase.starts_with(char::is_alphabetic) { phrase.into() } else { format!("'{phrase}'") }
}

fn lexical_error(token: &Token) -> Option<Error> {
    let (code, message) = match token.kind {
        Kind::UnclosedComment => (113, "missing end comment mark '*/'".into()),
        Kind::UnclosedQuote if token.text.starts_with('[') => (105, "this '[' has no closing ']'".into()),
        Kind::UnclosedQuote => (105, "unclosed quotation mark".into()),
        Kind::Stray => (102, format!("incorrect syntax: {}", describe_stray(token.text.chars().next()?))),
        _ => return None,
    };
    Some(syntax_error(code, message, token.span))
}

fn describe_stray(c: char) -> String {
    match c {
        '‘'..='‛' | '´' => format!("found the typographic quote {c}, where SQL needs a straight one (')"),
        '“'..='‟' => format!("found the typographic quote {c}, where SQL needs a straight one (\" or ')"),
        '‐'..='―' | '−' => format!("found the typographic dash {c}, where SQL needs a hyphen (-)"),
        _ => format!("found the character {c:?} (U+{:04X}) outside a string or a quoted name", u32::from(c)),
    }
}
