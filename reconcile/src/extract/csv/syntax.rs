//! Cuts text into records and cells.
//!
//! The `csv` crate does not say whether a cell was quoted, which is what tells NULL from empty text.

use std::borrow::Cow;
use std::io::{self, BufRead};

use memchr::{memchr, memchr3};

use super::marks::Marks;
use crate::extract::format::Quoting;

const QUOTE: u8 = b'"';

#[derive(Clone, Debug)]
pub(super) struct Syntax {
    pub delimiter: u8,
    /// A line feed, unless the file has only carriage returns.
    pub newline: u8,
    pub quoting: Quoting,
    /// In a report of fixed widths, the characters of a line that each column takes. Otherwise empty.
    pub widths: Vec<std::ops::Range<usize>>,
}

/// Where a cell's text is, without its quotes.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    pub quoted: bool,
    escaped: bool,
}

/// A text, with the places at which its cells may end.
pub(super) struct Marked<'a> {
    text: &'a str,
    ends: Marks<'a>,
    quotes: Marks<'a>,
}

pub(super) enum Stop {
    /// The text ends inside the record.
    Unfinished,
    /// The cell that starts here is not well formed.
    Fault(usize, &'static str),
}

impl Syntax {
    pub fn marked<'a>(&self, text: &'a str) -> Marked<'a> {
        let marks = |sought| Marks::new(text.as_bytes(), sought);
        Marked { text, ends: marks([self.delimiter, self.newline]), quotes: marks([QUOTE, self.escape()]) }
    }

    /// Adds the cells of the record that starts at `at`, and gives the start of the next.
    #[inline]
    pub fn record(&self, text: &mut Marked, mut at: usize, is_all: bool, cells: &mut Vec<Span>) -> Result<usize, Stop> {
        let Marked { text, ends, quotes } = text;
        if !self.widths.is_empty() {
            return self.fixed_record(text, at, is_all, cells);
        }
        let text = text.as_bytes();
        loop {
            let (mut cell, end) = if text.get(at) == Some(&QUOTE) && self.quoting != Quoting::None {
                self.quoted(text, quotes, at, is_all)?
            } else {
                let end = ends.find(at).unwrap_or(text.len());
                (Span::bare(at, end), end)
            };
            match text.get(end) {
                None if !is_all => return Err(Stop::Unfinished),
                Some(&byte) if byte == self.delimiter => cells.push(cell),
                _ => {
                    cell.end -= u32::from(!cell.quoted && text[at..end].ends_with(b"\r"));
                    cells.push(cell);
                    return Ok(text.len().min(end + 1));
                }
            }
            at = end + 1;
        }
    }

    /// The cell that opens at `open`, and where the delimiter or newline after it is.
    fn quoted(&self, text: &[u8], quotes: &mut Marks, open: usize, is_all: bool) -> Result<(Span, usize), Stop> {
        let (mut at, mut escaped) = (open + 1, false);
        let close = loop {
            let Some(found) = quotes.find(at) else {
                let cause = "its quote is never closed; if quotes are plain text here, say --csv quote=none";
                return Err(if is_all { Stop::Fault(open, cause) } else { Stop::Unfinished });
            };
            at = found;
            if text[at] == QUOTE && (self.quoting != Quoting::Doubled || text.get(at + 1) != Some(&QUOTE)) {
                break at;
            }
            (at, escaped) = (at + 2, true);
        };
        let cell = Span { quoted: true, escaped, ..Span::bare(open + 1, close) };
        match text[close + 1..] {
            [] => Ok((cell, close + 1)),
            [byte, ..] if byte == self.delimiter || byte == self.newline => Ok((cell, close + 1)),
            [b'\r'] | [b'\r', b'\n', ..] => Ok((cell, close + 2)),
            _ if text[close - 1] == b'\\' => Err(Stop::Fault(
                open,
                "a backslash comes before a quote, as Spark writes it: say --csv quote=backslash",
            )),
            _ => {
                Err(Stop::Fault(open, "text follows its closing quote; if quotes are plain text, say --csv quote=none"))
            }
        }
    }

    fn fixed_record(&self, text: &str, at: usize, is_all: bool, cells: &mut Vec<Span>) -> Result<usize, Stop> {
        let end = memchr(self.newline, &text.as_bytes()[at..]).map(|length| at + length);
        let end = end.or(is_all.then_some(text.len())).ok_or(Stop::Unfinished)?;
        let line = text[at..end].trim_end_matches('\r');
        let places = Vec::from_iter(line.char_indices().map(|(place, _)| place));
        let place = |character: usize| places.get(character).copied().unwrap_or(line.len());
        // A blank line is one empty cell, as in a delimited file.
        let count = if line.is_empty() { 1 } else { self.widths.len() };
        for (column, width) in self.widths.iter().enumerate().take(count) {
            let next = self.widths.get(column + 1).map(|next| place(next.start));
            let end = next.map_or(line.len(), |_| place(width.end));
            if line[end..next.unwrap_or(end)].bytes().any(|byte| byte != b' ') {
                return Err(Stop::Fault(at, "it does not keep within its dashes: export it with a delimiter"));
            }
            cells.push(Span::bare(at + place(width.start), at + end));
        }
        Ok(text.len().min(end + 1))
    }

    #[inline]
    pub fn text<'a>(&self, text: &'a str, cell: Span) -> Cow<'a, str> {
        let written = &text[cell.start as usize..cell.end as usize];
        if cell.escaped { self.unescaped(written).into() } else { written.into() }
    }

    fn unescaped(&self, mut written: &str) -> String {
        let mut plain = String::with_capacity(written.len());
        while let Some(at) = written.bytes().position(|byte| byte == self.escape()) {
            let escapes = written.as_bytes().get(at + 1).is_some_and(|&next| next == self.escape() || next == QUOTE);
            let kept = at + usize::from(escapes);
            plain.extend([&written[..at], &written[kept..=kept]]);
            written = &written[kept + 1..];
        }
        plain + written
    }

    /// Offsets at which records start, at least `apart` bytes from each other. It follows the quotes as `record` does.
    pub fn cuts(&self, mut bytes: impl BufRead, apart: u64) -> io::Result<Vec<u64>> {
        let mut cuts = Vec::new();
        let (mut base, mut due, mut before_chunk) = (0, apart, self.newline);
        let (mut is_inside, mut after_close, mut after_escape) = (false, None, None);
        loop {
            let chunk = bytes.fill_buf()?;
            let Some(&last) = chunk.last() else { return Ok(cuts) };
            let mut from = 0;
            loop {
                let sought = if base + from as u64 >= due { self.newline } else { QUOTE };
                let Some(found) = memchr3(QUOTE, self.escape(), sought, &chunk[from..]) else { break };
                let at = from + found;
                let (byte, offset) = (chunk[at], base + at as u64);
                from = at + 1;
                if after_escape == Some(offset) {
                    continue;
                } else if byte == self.newline && !is_inside {
                    cuts.push(offset + 1);
                    due = offset + 1 + apart;
                } else if byte == QUOTE && is_inside {
                    (is_inside, after_close) = (false, Some(offset + 1));
                } else if byte == QUOTE && self.quoting != Quoting::None {
                    let before = at.checked_sub(1).map_or(before_chunk, |at| chunk[at]);
                    is_inside = before == self.delimiter || before == self.newline || after_close == Some(offset);
                } else if byte == b'\\' && is_inside {
                    after_escape = Some(offset + 1);
                }
            }
            let length = chunk.len();
            (base, before_chunk) = (base + length as u64, last);
            bytes.consume(length);
        }
    }

    fn escape(&self) -> u8 {
        if self.quoting == Quoting::Backslash { b'\\' } else { QUOTE }
    }
}

impl Span {
    fn bare(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32, quoted: false, escaped: false }
    }

    pub fn is_blank(self) -> bool {
        self.start == self.end && !self.quoted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text of up to seven of the characters that matter, read through buffers that end anywhere.
    #[test]
    fn cuts_fall_only_where_records_start() {
        for quoting in [Quoting::Doubled, Quoting::Backslash, Quoting::None] {
            let syntax = Syntax { delimiter: b',', newline: b'\n', quoting, widths: Vec::new() };
            for number in 0..5usize.pow(7) {
                let text =
                    String::from_iter((0..7).map(|place| ['a', ',', '"', '\n', '\\'][number / 5usize.pow(place) % 5]));
                let mut starts = vec![0];
                while let Some(&at) = starts.last().filter(|&&at| at < text.len()) {
                    let Ok(next) = syntax.record(&mut syntax.marked(&text), at, true, &mut Vec::new()) else { break };
                    starts.push(next);
                }
                if starts.last() == Some(&text.len()) {
                    let cuts = syntax.cuts(io::BufReader::with_capacity(1 + number % 3, text.as_bytes()), 0).unwrap();
                    starts.retain(|&at| text[..at].ends_with('\n'));
                    assert_eq!(Vec::from_iter(cuts.iter().map(|&at| at as usize)), starts, "{text:?} {quoting:?}");
                }
            }
        }
    }
}
