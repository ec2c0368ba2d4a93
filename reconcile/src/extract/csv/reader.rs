//! Turns a stretch of text into batches.

use std::cell::LazyCell;
use std::ops::Range;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::buffer::{BooleanBuffer, Buffer};
use sqlparity_emulation::value::Type;

use super::syntax::{Span, Stop};
use super::text::{self, Next, Text};
use super::{CsvFile, usual};
use crate::extract::builder::Builder;
use crate::extract::form::Form;
use crate::extract::parse::Basis;
use crate::extract::part::{Feed, Plan};
use crate::extract::{Error, Result};

/// The bytes that make a batch. A wide table gets more, so that each array has enough rows to be worth making.
const CHUNK: usize = 256 << 10;
const COLUMNS_TO_A_CHUNK: usize = 256;
/// Without a limit, one stray quote would draw the rest of the file into memory.
const MAX_RECORD: usize = 128 << 20;

pub(super) struct Reader<'a> {
    file: &'a CsvFile,
    plan: &'a Plan,
    /// The stretch's first byte.
    start: u64,
    source: Text,
    next: Next,
    /// Decoded, and not yet in a batch. It starts with a record.
    text: String,
    /// The stretch's lines before `text`.
    lines: u64,
    /// Row after row.
    cells: Vec<Span>,
    /// A bit for each row of the stretch, if only some are wanted.
    wanted: Option<BooleanBuffer>,
    /// The stretch's rows before `text`.
    rows: usize,
}

impl<'a> Reader<'a> {
    pub fn open(file: &'a CsvFile, plan: &'a Plan, stretch: Range<u64>, wanted: Option<BooleanBuffer>) -> Result<Self> {
        let (path, start) = (&plan.file.path, stretch.start);
        let source = Text::open(path, stretch, file.encoding).map_err(|error| Error::unreadable(path, error))?;
        Ok(Self {
            file,
            plan,
            start,
            source,
            next: Next::More,
            text: String::new(),
            lines: 0,
            cells: Vec::new(),
            wanted,
            rows: 0,
        })
    }

    pub fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        while self.next == Next::More {
            let chunk = CHUNK * (1 + self.file.layout.width / COLUMNS_TO_A_CHUNK).min(16);
            // Growing by doubling keeps the work on a long record linear.
            let read = self.source.read(chunk.max(self.text.len()), &mut self.text);
            let batch = read.map_err(|error| Error::unreadable(&self.plan.file.path, error)).and_then(|next| {
                self.next = next;
                self.take_records()
            });
            let batch = batch.inspect_err(|_| self.next = Next::End)?;
            if batch.num_rows() > 0 {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }

    fn take_records(&mut self) -> Result<RecordBatch> {
        let used = self.cut()?;
        let width = self.file.layout.width;
        if let Some(wanted) = &self.wanted {
            let rows = (self.rows..wanted.len()).zip(self.cells.chunks(width));
            self.rows += self.cells.len() / width;
            self.cells = rows.filter(|&(row, _)| wanted.value(row)).flat_map(|(_, cells)| cells).copied().collect();
        }
        let batch = self.batch()?;
        self.lines += text::count(self.file.layout.syntax.newline, &self.text[..used]);
        self.text.drain(..used);
        Ok(batch)
    }

    fn batch(&self) -> Result<RecordBatch> {
        let (layout, text) = (&self.file.layout, self.text.as_str());
        let (rows, copy) = (self.cells.len() / layout.width, LazyCell::new(|| Buffer::from(text.as_bytes())));
        self.plan.batch(rows, |at, feed| {
            let usual = self.cells.get(at..).map(|cells| usual::Column { layout, text, cells });
            usual.and_then(|it| it.read(feed, || Buffer::clone(&copy))).map_or_else(|| self.column(at, rows, feed), Ok)
        })
    }

    /// Finds the cells of the whole records, and gives the length of their text.
    fn cut(&mut self) -> Result<usize> {
        let layout = &self.file.layout;
        self.cells.clear();
        let (mut at, mut marked) = (0, layout.syntax.marked(&self.text));
        loop {
            if at == self.text.len() && self.next != Next::Malformed {
                return Ok(at);
            }
            let before = self.cells.len();
            let record = layout.syntax.record(&mut marked, at, self.next == Next::End, &mut self.cells);
            let row = &self.cells[before..];
            let (place, cause) = match record {
                Ok(next) => {
                    let is_blank = |cells: &[Span]| cells.iter().all(|cell| cell.is_blank());
                    if row.len() == 1 && layout.names.len() > 1 && self.raw(row[0]).trim_ascii().is_empty() {
                        self.cells.truncate(before);
                    } else if row.get(layout.names.len()..).is_some_and(is_blank) && row.len() <= layout.width {
                        self.cells.resize(before + layout.width, row[0]);
                    } else {
                        return Err(self.ragged(at, row.len()));
                    }
                    at = next;
                    continue;
                }
                Err(Stop::Fault(place, cause)) => (place, cause.into()),
                Err(Stop::Unfinished) if self.next == Next::Malformed => {
                    (self.text.len(), text::not_valid(self.file.encoding))
                }
                // A cell takes more memory than its delimiter does, so such a row is not read to its end.
                Err(Stop::Unfinished) if row.len() > layout.width && self.text.len() - at > CHUNK => {
                    return Err(self.ragged(at, row.len()));
                }
                Err(Stop::Unfinished) if self.text.len() - at > MAX_RECORD => {
                    (at, format!("this row runs on for {} MB: is a quote left open?", MAX_RECORD >> 20))
                }
                Err(Stop::Unfinished) => {
                    self.cells.truncate(before);
                    return Ok(at);
                }
            };
            return Err(self.in_nth_column(self.error(place, cause), row.len()));
        }
    }

    fn column(&self, at: usize, rows: usize, feed: &Feed) -> Result<ArrayRef> {
        let (layout, parser) = (&self.file.layout, &feed.parser);
        let can_be_empty = parser.form.is_text() || matches!(parser.form, Form::Sql(Type::Binary { .. }));
        let mut builder = Builder::new(feed.kind, rows);
        for &cell in self.cells.iter().skip(at).step_by(layout.width) {
            let whole = layout.syntax.text(&self.text, cell);
            let (text, word) = match layout.is_padded {
                // Numbers are set to the right, and only a type tells them from text.
                true if parser.basis == Basis::Nowhere => (whole.trim_matches(' '), whole.trim_matches(' ')),
                true => (whole.trim_end_matches(' '), whole.trim_matches(' ')),
                false => (&*whole, &*whole),
            };
            if layout.is_null(word, cell.quoted) || !cell.quoted && !can_be_empty && text.trim_ascii().is_empty() {
                builder.push_null();
            } else {
                // bcp writes a NUL for empty text.
                let text = if text == "\0" && !cell.quoted { "" } else { text };
                parser.push(text, &mut builder).map_err(|cause| self.error(cell.start as usize, cause))?;
            }
        }
        Ok(builder.finish())
    }

    fn raw(&self, cell: Span) -> &str {
        // With its quotes, so that a quoted cell is never blank.
        &self.text[cell.start as usize - usize::from(cell.quoted)..cell.end as usize]
    }

    fn ragged(&self, at: usize, cells: usize) -> Error {
        let layout = &self.file.layout;
        let (columns, delimiter) = (layout.names.len(), char::from(layout.syntax.delimiter));
        let hint = match (columns, cells < columns) {
            (1, _) => "quote the cell, or pass over a title with --csv skip=LINES",
            (_, true) => "is the file cut short, or a line break in a cell that is not quoted?",
            (_, false) => "is the delimiter in a cell that is not quoted, perhaps as a decimal comma?",
        };
        let cause = format!("cut at {delimiter:?}, the row has {cells} cells and the table {columns}: {hint}");
        self.in_nth_column(self.error(at, cause), cells.min(columns))
    }

    fn in_nth_column(&self, error: Error, at: usize) -> Error {
        error.in_column(self.file.layout.names.get(at).unwrap_or(&(at + 1).to_string()))
    }

    /// An error at a place in `text`. Only now are the lines before the stretch counted.
    #[cold]
    fn error(&self, place: usize, cause: String) -> Error {
        let newline = self.file.layout.syntax.newline;
        let lines_before = || {
            let mut source = Text::open(&self.plan.file.path, 0..self.start, self.counting_encoding()).ok()?;
            let (mut lines, mut chunk, mut next) = (0, String::new(), Next::More);
            while next == Next::More {
                chunk.clear();
                next = source.read(CHUNK, &mut chunk).ok()?;
                lines += text::count(newline, &chunk);
            }
            Some(lines)
        };
        let line = lines_before().map(|before| before + self.lines + text::count(newline, &self.text[..place]) + 1);
        Error { line, ..self.plan.error(cause) }
    }

    /// One that finds the same newlines, and in which an earlier stretch cannot be malformed.
    fn counting_encoding(&self) -> &'static encoding_rs::Encoding {
        if self.file.encoding.is_ascii_compatible() { encoding_rs::WINDOWS_1252 } else { self.file.encoding }
    }
}
