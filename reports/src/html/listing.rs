//! A script with its line numbers, and the code at fault marked.

use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;

use super::text::Code;
use crate::record::{Place, Script};

/// The lines that an excerpt keeps on each side of the line on which a mark starts.
const CONTEXT: usize = 3;
/// What a line costs a browser beyond its text, as bytes.
const LINE_WEIGHT: usize = 30;

#[derive(Template)]
#[template(path = "listing.html", whitespace = "minimize")]
pub struct Listing<'a> {
    script: &'a Script,
    /// In order, and apart from each other.
    marks: Vec<Range<usize>>,
    is_whole: bool,
}

struct Line<'a> {
    number: u32,
    follows_gap: bool,
    /// Each with whether it is marked.
    pieces: Vec<(bool, Code<'a>)>,
}

impl HtmlSafe for Listing<'_> {}

impl<'a> Listing<'a> {
    /// It is whole if it fits in `room`, which it then uses up, and else an excerpt.
    pub fn new(script: &'a Script, faults: &[&Place], room: &mut usize) -> Self {
        let mut marks = Vec::from_iter(faults.iter().filter_map(|place| script.range_of(place)));
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|next, mark| {
            let overlaps = next.start <= mark.end;
            if overlaps {
                mark.end = mark.end.max(next.end);
            }
            overlaps
        });
        let left = room.checked_sub(script.text.len() + LINE_WEIGHT * script.text.lines().count());
        *room = left.unwrap_or(*room);
        Self { script, marks, is_whole: left.is_some() }
    }

    pub fn file(&self) -> &str {
        &self.script.file
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    fn lines(&self) -> Vec<Line<'a>> {
        let text = &self.script.text;
        let marked = Vec::from_iter(self.marks.iter().map(|mark| text[..mark.start].matches('\n').count()));
        let mut lines = Vec::<Line>::new();
        for (index, (number, start, line)) in self.script.lines().enumerate() {
            if self.is_whole || marked.iter().any(|marked| marked.abs_diff(index) <= CONTEXT) {
                let follows_gap = lines.last().is_some_and(|last| number.saturating_sub(last.number) > 1);
                let end = start + line.strip_suffix('\r').unwrap_or(line).len();
                lines.push(Line { number, follows_gap, pieces: self.pieces(start..end) });
            }
        }
        lines
    }

    fn pieces(&self, line: Range<usize>) -> Vec<(bool, Code<'a>)> {
        let inside = self.marks.iter().filter(|mark| mark.start < line.end && line.start < mark.end);
        let edges = inside.flat_map(|mark| [mark.start.max(line.start), mark.end.min(line.end)]);
        let edges = Vec::from_iter([line.start].into_iter().chain(edges).chain([line.end]));
        let pieces = edges.windows(2).enumerate().filter(|(_, ends)| ends[0] < ends[1]);
        pieces.map(|(index, ends)| (index % 2 == 1, Code(&self.script.text[ends[0]..ends[1]]))).collect()
    }
}

impl Line<'_> {
    fn is_marked(&self) -> bool {
        self.pieces.iter().any(|&(is_marked, _)| is_marked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Region;

    fn place(line: u32, column: u32, end_line: u32, end_column: u32) -> Place {
        Place { file: Some("a.sql".into()), line: Some(line), region: Some(Region { column, end_line, end_column }) }
    }

    fn shown(text: &str, faults: &[&Place], mut room: usize) -> Vec<String> {
        let script = Script { file: "a.sql".into(), line: 10, text: text.into(), jumps: Vec::new() };
        let piece = |(is_marked, code): &(bool, Code)| if *is_marked { format!("[{code}]") } else { code.to_string() };
        let line = |line: &Line| format!("{} {}", line.number, String::from_iter(line.pieces.iter().map(piece)));
        Listing::new(&script, faults, &mut room).lines().iter().map(line).collect()
    }

    #[test]
    fn marks_may_overlap_span_lines_or_lie_outside() {
        let faults = [&place(10, 2, 10, 4), &place(10, 3, 11, 2), &place(11, 3, 11, 99), &place(99, 1, 99, 2)];
        assert_eq!(shown("aébc\r\ndef\ng", &faults, 1000), ["10 a[ébc]", "11 [d]e[f]", "12 g"]);
    }

    #[test]
    fn without_room_only_the_lines_around_a_mark_are_kept() {
        let text = "x\n".repeat(100);
        assert_eq!(
            shown(&text, &[&place(50, 1, 50, 2)], 0),
            ["47 x", "48 x", "49 x", "50 [x]", "51 x", "52 x", "53 x"]
        );
        assert!(shown(&text, &[], 0).is_empty());
    }
}
