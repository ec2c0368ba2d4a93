//! Scripts, and places in them.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sqlparity_emulation::source::Source;
use sqlparity_harness::Location;

/// As much as is known of where something is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: Option<String>,
    /// From 1.
    pub line: Option<u32>,
    pub region: Option<Region>,
}

/// The extent of some code that starts on its place's line. Columns count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub column: u32,
    pub end_line: u32,
    /// That of the character after the last.
    pub end_column: u32,
}

/// A file, or the part of one that holds an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    pub file: String,
    /// The line of the file on which `text` starts.
    pub line: u32,
    pub text: String,
    /// Where `text` passes over lines of the file: how many of its own lines come first, and the number of the next.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub jumps: Vec<(u32, u32)>,
}

impl Place {
    pub(super) fn of(location: Option<&Location>) -> Self {
        location.map(Self::from).unwrap_or_default()
    }

    /// As in `views/sales.sql:12`.
    pub fn label(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
    }
}

impl From<&Location> for Place {
    fn from(Location { source, span }: &Location) -> Self {
        let text = source.text();
        // A real engine's positions are only as good as its messages, so they are not trusted to be in range.
        let start = text.floor_char_boundary(span.range().start);
        let end = text.ceil_char_boundary(span.range().end).max(start);
        let column = |at: usize| text[..at].chars().rev().take_while(|&it| it != '\n').count() as u32 + 1;
        let end_line = span.line.saturating_add(text[start..end].matches('\n').count() as u32);
        let region = (start < end).then(|| Region { column: column(start), end_line, end_column: column(end) });
        Self { file: Some(source.name().into()), line: Some(span.line), region }
    }
}

impl Script {
    /// The bytes of `text` that a place covers: its region, or else its line. `None` if it lies elsewhere.
    pub fn range_of(&self, place: &Place) -> Option<Range<usize>> {
        let line = place.line.filter(|_| place.file.as_ref() == Some(&self.file))?;
        let region = place.region.unwrap_or(Region { column: 1, end_line: line, end_column: u32::MAX });
        let start = self.offset(line, region.column)?;
        Some(start..self.offset(region.end_line, region.end_column).unwrap_or(self.text.len()).max(start))
    }

    pub fn start(&self) -> Place {
        Place { file: Some(self.file.clone()), line: Some(self.line), region: None }
    }

    /// Each line of `text`, with its number in the file and its first byte.
    pub fn lines(&self) -> impl Iterator<Item = (u32, usize, &str)> {
        let (mut jumps, mut next) = (self.jumps.iter().peekable(), (self.line, 0));
        (0..).zip(self.text.split('\n')).map(move |(index, line)| {
            let (number, start) = (jumps.next_if(|jump| jump.0 == index).map_or(next.0, |jump| jump.1), next.1);
            next = (number.saturating_add(1), start + line.len() + 1);
            (number, start, line)
        })
    }

    fn offset(&self, line: u32, column: u32) -> Option<usize> {
        let (_, start, line) = self.lines().find(|&(number, ..)| number == line)?;
        Some(start + line.char_indices().nth(column.saturating_sub(1) as usize).map_or(line.len(), |(at, _)| at))
    }
}

impl From<&Source> for Script {
    /// Without the blank lines at either end.
    fn from(source: &Source) -> Self {
        let whole = source.text();
        let blank = &whole[..whole.len() - whole.trim_start().len()];
        let text = whole[blank.rfind('\n').map_or(0, |at| at + 1)..].trim_end();
        let first = blank.matches('\n').count() as u32 + 1;
        let number = |index: u32| source.line_in_file(first + index);
        let jumps = (1..=text.matches('\n').count() as u32).filter(|&index| number(index) != number(index - 1) + 1);
        let jumps = jumps.map(|index| (index, number(index))).collect();
        Self { file: source.name().into(), line: number(0), text: text.into(), jumps }
    }
}
