//! Finds the lists inside statements: the items of an IN, the arms of a CASE and the branches of a UNION.

use sqlparity_emulation::syntax::Lexeme;

/// A pair of parentheses, a CASE, or the top of a statement.
struct Level {
    separator: &'static str,
    starts: Vec<usize>,
}

/// For each list, where its separators start. The text from one to the next can be left out, and the rest still parses.
pub fn lists(lexemes: &[Lexeme]) -> Vec<Vec<usize>> {
    let level = |separator| Level { separator, starts: Vec::new() };
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (at, lexeme) in lexemes.iter().enumerate() {
        if open.is_empty() {
            open.push(level("union"));
        }
        let top = open.len() - 1;
        let closes = lexeme.is(&[if open[top].separator == "when" { "end" } else { ")" }, ";"]);
        let is_next_to = |other: usize, words| lexemes.get(other).is_some_and(|it| it.is(words));
        if closes {
            found.extend(open.pop().map(|level| level.starts));
        } else if lexeme.is(&[open[top].separator]) {
            open[top].starts.push(lexeme.range.start);
        } else if lexeme.is(&["case"]) {
            open.push(level("when"));
        } else if lexeme.is(&["("]) {
            let holds_items = is_next_to(at.wrapping_sub(1), &["in"]) && !is_next_to(at + 1, &["select", "sel", "("]);
            open.push(level(if holds_items { "," } else { "union" }));
        }
    }
    found.extend(open.into_iter().map(|level| level.starts));
    found.retain(|starts| starts.len() > 1);
    found
}
