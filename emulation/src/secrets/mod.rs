//! Takes passwords out of a script as it is read, so that nothing can show one later.
//!
//! The masked text is also what runs, and a value with a mask in it is not modelled. So a rule should not match data, as
//! in `UPDATE account SET password = 'x'`, and must leave the quotes and comments around a secret as they were.

mod logons;
mod phrases;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) const MASK: &str = "****";

/// The text with a mask for each password, token and key. Lines keep their numbers.
pub fn masked(text: &str) -> Cow<'_, str> {
    let mut secrets = find(text);
    if secrets.is_empty() {
        return text.into();
    }
    secrets.sort_by_key(|secret| secret.start);
    let (mut masked, mut copied) = (String::new(), 0);
    for secret in secrets {
        if secret.start >= copied {
            masked.extend([&text[copied..secret.start], MASK]);
        }
        copied = copied.max(secret.end);
    }
    (masked + &text[copied..]).into()
}

/// Where the secrets are. In masked text, that is where the masks are.
pub(crate) fn find(text: &str) -> Vec<Range<usize>> {
    let lower = text.to_ascii_lowercase();
    let mut secrets = logons::find(&lower);
    secrets.extend(phrases::find(text, &lower));
    secrets.extend(variables::find(&lower, &secrets));
    // A reference to a T-SQL or TPT variable only leads to a secret.
    secrets.retain(|secret| !secret.is_empty() && !values::is_reference(&lower, secret));
    secrets
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// What comes before `at` on its line. A long line is cut, so that many hits on it cost little.
fn line_before(text: &str, at: usize) -> &str {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(500))..at];
    near.rsplit('\n').next().unwrap_or_default()
}
