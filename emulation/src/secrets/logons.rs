//! The logons of BTEQ and the load utilities. One in a comment or a system command is as good as any.

use std::ops::Range;

use super::values::operand;
use super::{is_in_name, line_before};

/// `text` is in lower case.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let (mut secrets, mut passed) = (Vec::new(), 0);
    for (at, _) in text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'l' | b'c')) {
        let follows_name = text[..at].ends_with(is_in_name) && !text[..at].ends_with("\\n");
        if at < passed || follows_name {
            continue;
        }
        let word = text[at..].split(|c| !is_in_name(c)).next().unwrap_or_default();
        let secret = match word {
            "logon" | "logdata" => in_logon(text, at, word),
            _ if word == "connect" || is_mistyped(word) => in_likely_logon(text, at, word),
            _ => None,
        };
        passed = secret.as_ref().map_or(passed, |secret| secret.end);
        secrets.extend(secret);
    }
    secrets
}

fn is_mistyped(word: &str) -> bool {
    let may_be_near = word.starts_with('l') && (3..=7).contains(&word.len());
    word.starts_with("logon") || may_be_near && strsim::osa_distance(word, "logon") <= 2
}

fn in_logon(text: &str, at: usize, word: &str) -> Option<Range<usize>> {
    let operands = operands(text, at, word);
    let (before, written) = (line_before(text, at), &text[operands.clone()]);
    let is_whole = written.split_once(',').is_some_and(|(user, _)| has_system(user) && is_word(user));
    let is_command = is_whole || has_dot(before) || is_bare(before, written, &text[operands.end..]);
    if operands.start == at + word.len() || !is_command {
        return None;
    }
    let after = |separator: usize| operand(&text[..operands.end], operands.start + separator + 1);
    match written.find(',') {
        _ if word == "logdata" => Some(operands.clone()),
        Some(comma) if written[comma + 1..].trim() == "-" => on_next_line(text, operands.end),
        Some(comma) if comma + 1 < written.len() => Some(after(comma)),
        None if written.contains('$') => Some(operands.clone()),
        // The comma is missing.
        None if written.split_once(' ').is_some_and(|(user, _)| has_system(user)) => written.find(' ').map(after),
        _ => on_next_line(text, operands.end).filter(|_| has_dot(before)),
    }
}

/// Such a word is often a name, so all that follows it must look the part.
fn in_likely_logon(text: &str, at: usize, word: &str) -> Option<Range<usize>> {
    let (before, after) = (line_before(text, at), &text[at + word.len()..]);
    if !has_dot(before) && !opens_command(before) {
        return None;
    }
    let is_dotted = before.trim_end().strip_suffix('.').is_some_and(opens_command);
    let is_joined = is_dotted && word.starts_with("logon") && after.starts_with('/');
    let operands = operands(text, at, word);
    let (user, _) = text[operands.clone()].split_once(',')?;
    let looks_the_part = is_word(user) && (is_dotted || has_system(user)) && after.starts_with([' ', '\t']);
    (is_joined || looks_the_part).then(|| operand(&text[..operands.end], operands.start + user.len() + 1))
}

/// Inside a quoted system command, they end with its quotes.
fn operands(text: &str, at: usize, word: &str) -> Range<usize> {
    let (before, all) = (line_before(text, at), operand(text, at + word.len()));
    let open = ['"', '\''].into_iter().filter(|&quote| before.matches(quote).count() % 2 == 1);
    let written = &text[all.clone()];
    let close = open.max_by_key(|&quote| before.rfind(quote)).and_then(|quote| {
        let mut quotes = written.match_indices(quote).map(|(at, _)| at);
        quotes.find(|&at| !written[at + 1..].starts_with(is_in_name))
    });
    all.start..close.map_or(all.end, |length| all.start + length)
}

/// Whether a dot ends the text, and is not that of a qualified name.
fn has_dot(before: &str) -> bool {
    let lead = before.trim_end_matches([' ', '\t']);
    let ends_name = |text: &str| text.ends_with(|c: char| c.is_alphanumeric() || "_])".contains(c));
    let before_dot = lead.strip_suffix('.').or_else(|| lead.strip_suffix(".set"));
    before_dot.is_some_and(|before| !ends_name(before.trim_end_matches('"')) || before.ends_with("\\n"))
}

fn opens_command(before: &str) -> bool {
    before.chars().rev().take_while(|&c| c != ';').all(|c| " \t\r/*-#".contains(c))
}

/// Without its dot the word may be a column, as in `logon int, logoff int`.
fn is_bare(before: &str, operands: &str, after: &str) -> bool {
    let (user, password) = operands.split_once(',').unwrap_or((operands, ""));
    let is_whole = is_word(user) && !matches!(user, "asc" | "desc") && is_word(password) && after.starts_with(';');
    opens_command(before) && (has_system(user) || user.starts_with('$') || is_whole)
}

fn has_system(user: &str) -> bool {
    let starts_name = user.starts_with(|c| is_in_name(c) || "$&<{".contains(c));
    starts_name && user.split_once('/').is_some_and(|(system, user)| is_word(system) && !user.starts_with('*'))
}

fn is_word(text: &str) -> bool {
    !text.trim().contains([' ', '\t', '(', ')']) && !text.trim().is_empty()
}

/// BTEQ takes the line after a logon that has no password for the answer to its prompt.
fn on_next_line(text: &str, from: usize) -> Option<Range<usize>> {
    let length = text[from..].find('\n').filter(|&length| !text[from..from + length].contains(';'))?;
    let next = operand(text, from + length + 1);
    let written = &text[next.clone()];
    let is_statement =
        text[next.end..].starts_with(';') && matches!(written, "bt" | "et" | "commit" | "logoff" | "quit");
    let starts_statement = ["sel", "select", "insert", "update", "delete", "create", "with"].contains(&written);
    let is_other = written.contains([' ', '\t']) || written.starts_with(['.', '-', '/']);
    (!is_statement && !starts_statement && !is_other).then_some(next)
}
