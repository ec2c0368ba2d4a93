//! Where a secret ends, given where it starts.

use std::ops::Range;

use super::{is_in_name, line_before};

/// No secret is longer, and a limit keeps the work on one long line in proportion.
const LONGEST: usize = 8192;

/// How a value is written.
#[derive(Clone, Copy)]
pub enum Form {
    /// In quotes, or as a variable.
    Literal,
    /// The same, or else bare up to one of these characters.
    Until(&'static str),
    /// Part of a longer string, up to one of these characters or a quote.
    Inside(&'static str),
}

/// The value at `at`, without its quotes.
pub fn read(text: &str, at: usize, form: Form) -> Option<Range<usize>> {
    let at = at + usize::from(text[at..].starts_with("n'") && !matches!(form, Form::Inside(_)));
    let line = rest_of_line(text, at);
    let found = match (form, line.chars().next()?) {
        (Form::Inside(_), '{') => 1..line.find('}')?,
        (Form::Inside(ends), _) => Some(bare(line, ends)).filter(|value| !is_placeholder(&line[value.clone()]))?,
        (_, '\'') => quoted(line)?,
        (_, '"') if !line[1..].starts_with('\'') => 1..1 + line[1..].find('"')?,
        (Form::Until(ends), _) => bare(line, ends),
        (Form::Literal, _) => reference(line)?,
    };
    Some(at + found.start..at + found.end)
}

/// Whether the range holds a variable such as `@password`, and not a password that starts with `@`.
pub fn is_reference(text: &str, range: &Range<usize>) -> bool {
    let before = line_before(text, range.start).trim_end();
    let is_operand = before.ends_with(['=', '+', '(']) || before.ends_with(',') && before.contains("sp_");
    is_operand && reference(&text[range.clone()]) == Some(0..range.len())
}

/// A wildcard of LIKE, or a gap that the script fills.
fn is_placeholder(value: &str) -> bool {
    let is_between = |open, close| {
        let name = value.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_'))
    };
    matches!(value, "%" | "%s" | "?") || is_between('#', '#') || is_between('<', '>')
}

fn reference(text: &str) -> Option<Range<usize>> {
    let name = text.strip_prefix('@')?;
    Some(0..1 + name.find(|c| !is_in_name(c)).unwrap_or(name.len()))
}

/// In SQL that builds SQL, quotes are doubled, or they end a piece to which a variable with the secret is joined.
fn quoted(line: &str) -> Option<Range<usize>> {
    let value = line.trim_start_matches('\'');
    let (quotes, next) = (line.len() - value.len(), value.trim_start());
    let after_operator = next.strip_prefix("||").or_else(|| next.strip_prefix(['+', ',', ';', ')']));
    let is_between_pieces = after_operator.is_some_and(|rest| {
        let is_call = rest.trim_start_matches(is_in_name).starts_with('(');
        rest.is_empty() || is_call || rest.starts_with([' ', '\t', '@', '\'', ';', ')'])
    });
    if next.is_empty() || is_between_pieces || quotes > 1 && next.len() < value.len() {
        let at = line.find('@').filter(|&at| next.starts_with('+') && !line[quotes..at].contains(['\'', ';']))?;
        return reference(&line[at..]).map(|name| at..at + name.end);
    }
    if quotes % 2 == 0 {
        return Some(quotes..quotes + value.find("''")?);
    }
    let mut rest = value;
    while let Some(after) = rest.find('\'').and_then(|quote| rest[quote..].strip_prefix("''")) {
        rest = after;
    }
    Some(1..line.len() - rest.len() + rest.find('\'').unwrap_or(rest.len()))
}

/// It also ends with a comment or a parenthesis that is open around it.
fn bare(line: &str, ends: &str) -> Range<usize> {
    let mut depth = 0;
    let end = line.char_indices().find(|&(at, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let is_last = |closer| line[at..].strip_prefix(closer).is_some_and(|it: &str| !it.starts_with(is_in_name));
        "'\"".contains(c) || ends.contains(c) || is_last("*/") || depth < 0 && is_last(")")
    });
    0..line[..end.map_or(line.len(), |(at, _)| at)].trim_end().len()
}

/// From the next thing on the line to the end of the command, without the blanks around it.
pub fn operand(text: &str, from: usize) -> Range<usize> {
    let start = text.len() - text[from..].trim_start_matches([' ', '\t']).len();
    let (rest, mut quote) = (rest_of_line(text, start), None);
    let end = rest.char_indices().find(|&(at, c)| {
        if matches!(c, '\'' | '"') && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        let ends_command = c == ';' || rest[at..].starts_with(" <<") || rest[at..].starts_with(" /*");
        let ends_comment = rest[at..].starts_with(" */") || &rest[at..] == "*/";
        ends_comment || quote.is_none() && ends_command
    });
    start..start + rest[..end.map_or(rest.len(), |(at, _)| at)].trim_end().len()
}

fn rest_of_line(text: &str, at: usize) -> &str {
    text[at..text.floor_char_boundary(at + LONGEST)].split(['\n', '\r']).next().unwrap_or_default()
}
