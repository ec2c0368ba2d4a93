//! Variables that hold a secret: those whose names say so, and those that a secret refers to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::phrases::Phrase;
use super::values::{self, Form, operand};
use super::{is_in_name, line_before};

const SECRET_ENDINGS: [&str; 6] = ["password", "passwd", "pwd", "_pw", "secret", "token"];

// Each of these four marks the name of a variable that is being set.
static IN_SHELL: Phrase = Phrase::new(&["="], r"(\w+)=");
static IN_SQLCMD: Phrase = Phrase::new(&[":setvar"], r":setvar[ \t]+([\w-]+)[ \t]");
static IN_TSQL: Phrase =
    Phrase::new(&["@"], r"(?:\b(?:set|select|declare)\s|,)\s*@(\w+)(?:\s+(?:as\s+)?\w+\s*(?:\(\w+\))?)?\s*=\s*n?'");
static IN_UTILITY: Phrase = Phrase::new(&["set"], r"\bset\s+(\w+)(?:\s*=|\s+to)?\s*'");

static TPT_ATTRIBUTE: Phrase =
    Phrase::new(&["tdpid", "define job", "tbuild"], r"(?:userpassword|logonmechdata)\s*=\s*");

/// `text` is in lower case, and `known` are the secrets that were found in it so far.
pub fn find(text: &str, known: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut secrets = named_secret(text);
    let mut waiting = Vec::from_iter(known.iter().chain(&secrets).flat_map(|secret| references(&text[secret.clone()])));
    let mut assigned = if waiting.is_empty() { FxHashMap::default() } else { assignments(text) };
    while let Some(reference) = waiting.pop() {
        for value in assigned.remove(&reference).into_iter().flatten() {
            waiting.extend(references(&text[value.clone()]));
            secrets.push(value);
        }
    }
    secrets
}

/// A file that the script runs may use these, so nothing here need refer to them.
fn named_secret(text: &str) -> Vec<Range<usize>> {
    let is_secret = |name: &Range<usize>| SECRET_ENDINGS.iter().any(|ending| text[name.clone()].ends_with(ending));
    let attributes = TPT_ATTRIBUTE.marks(text, text).filter_map(|mark| values::read(text, mark.end, Form::Literal));
    let mut secrets = Vec::from_iter(attributes);
    // A short number is a count, as in MAX_TOKEN.
    let may_be_secret = |value: &Range<usize>| text[value.clone()].parse::<u8>().is_err();
    let values = IN_SQLCMD.marks(text, text).filter(is_secret).map(|name| sqlcmd_value(text, &name));
    secrets.extend(values.filter(may_be_secret));
    if crate::syntax::is_shell(text) {
        let names = IN_SHELL.marks(text, text).filter(is_secret).filter(|name| starts_assignment(text, name.start));
        secrets.extend(names.map(|name| operand(text, name.end + 1)));
    }
    secrets
}

/// Each variable that a value names, with the sign by which it does.
fn references(value: &str) -> impl Iterator<Item = (char, &str)> {
    let signs = value.char_indices().filter(|&(at, sign)| "$&".contains(sign) || (at, sign) == (0, '@'));
    signs.filter_map(|(at, sign)| {
        let name = value[at + 1..].trim_start_matches(['{', '(']).split(|c| !is_in_name(c)).next()?;
        (!name.is_empty()).then_some((sign, name))
    })
}

/// The values of all variables, by the way in which they are referred to.
fn assignments(text: &str) -> FxHashMap<(char, &str), Vec<Range<usize>>> {
    let mut all = FxHashMap::<_, Vec<_>>::default();
    let mut add = |sign, name: &Range<usize>, value| all.entry((sign, &text[name.clone()])).or_default().extend(value);
    let next_literal = |name: &Range<usize>| values::read(text, name.end + text[name.end..].find('\'')?, Form::Literal);
    IN_SHELL.marks(text, text).for_each(|name| add('$', &name, Some(operand(text, name.end + 1))));
    IN_SQLCMD.marks(text, text).for_each(|name| add('$', &name, Some(sqlcmd_value(text, &name))));
    IN_TSQL.marks(text, text).for_each(|name| add('@', &name, next_literal(&name)));
    for name in IN_UTILITY.marks(text, text).filter(|name| !is_in_update(text, name.start)) {
        ['&', '@'].into_iter().for_each(|sign| add(sign, &name, next_literal(&name)));
    }
    all
}

fn is_in_update(text: &str, at: usize) -> bool {
    let statement = text[text.ceil_char_boundary(at.saturating_sub(500))..at].rsplit(';').next().unwrap_or_default();
    statement.split_whitespace().any(|word| matches!(word, "update" | "upd"))
}

fn sqlcmd_value(text: &str, name: &Range<usize>) -> Range<usize> {
    let written = operand(text, name.end);
    values::read(text, written.start, Form::Until(" \t")).unwrap_or(written)
}

fn starts_assignment(text: &str, at: usize) -> bool {
    let line = line_before(text, at);
    let is_declared = matches!(line.split_whitespace().next(), Some("export" | "typeset" | "declare" | "readonly"));
    is_declared || line.trim_matches([' ', '\t', '#']).is_empty() && !is_in_document(&text[..at])
}

/// Whether a here-document is open at the end of the text. What looks like an assignment there is SQL.
fn is_in_document(text: &str) -> bool {
    text.rsplit_once("<<").is_some_and(|(_, rest)| {
        let mut words = rest.split(|c: char| c.is_whitespace() || "-'\"\\".contains(c)).filter(|word| !word.is_empty());
        words.next().is_some_and(|delimiter| !rest.lines().skip(1).any(|line| line.trim() == delimiter))
    })
}
