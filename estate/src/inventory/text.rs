//! Puts stretches of a file back together as a script.

use std::borrow::Cow;

use sqlparity_emulation::{Dialect, Source};

use super::{File, Unit};

/// Units of one file, in order, each on its true line.
pub fn source(files: &[File], units: &[Unit]) -> Source {
    let file = &files[units[0].file];
    if is_whole(file, &units[0]) {
        return file.source.clone();
    }
    let (mut stretches, mut last_line) = (Vec::new(), u32::MAX);
    for unit in units {
        // A routine must be alone in its batch, so the file had a GO between these two.
        if unit.line.saturating_sub(last_line) > 1 && file.language.dialect != Dialect::Teradata {
            stretches.push((unit.line - 1, Cow::Borrowed("GO")));
        }
        let written = written(file, unit);
        last_line = unit.line + written.matches('\n').count() as u32;
        stretches.push((unit.line, written));
    }
    Source::excerpt(&file.path, stretches.into_iter().chain([(last_line, "\n".into())]))
}

/// Units of any files, one after the other.
pub fn compact<'a>(files: &[File], units: impl Iterator<Item = &'a Unit>) -> String {
    let mut text = String::new();
    for unit in units {
        let file = &files[unit.file];
        if is_whole(file, unit) {
            return file.source.text().into();
        }
        if !text.is_empty() {
            text.push_str(if file.language.dialect == Dialect::Teradata { "\n" } else { "GO\n" });
        }
        text.push_str(&written(file, unit));
        text.push('\n');
    }
    text
}

/// A lone ALTER is never left as it is, since it has to become a CREATE.
fn is_whole(file: &File, unit: &Unit) -> bool {
    unit.range == (0..file.source.text().len()) && !starts_with(file.source.text(), "alter")
}

/// A unit's text, as a statement that can stand alone.
fn written<'a>(file: &'a File, unit: &Unit) -> Cow<'a, str> {
    let text = file.source.text().get(unit.range.clone()).unwrap_or_default().trim_end();
    let noun = text.split_whitespace().nth(1).unwrap_or_default();
    let is_routine = ["view", "proc", "function", "trigger"].iter().any(|it| starts_with(noun, it));
    let text = match starts_with(text, "alter") && is_routine && file.language.dialect != Dialect::Teradata {
        true => Cow::Owned(format!("CREATE OR {text}")),
        false => Cow::Borrowed(text),
    };
    // A batch, unlike a statement, comes with its own end.
    let is_batch = file.source.text().as_bytes().get(unit.range.end.wrapping_sub(1)) == Some(&b'\n');
    if is_batch || text.ends_with(';') || text.trim_start().starts_with(':') { text } else { text + ";" }
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
