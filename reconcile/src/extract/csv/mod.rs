//! Reads delimited text, and the reports that sqlcmd and BTEQ print.

mod ends;
mod layout;
mod marks;
mod plain;
mod reader;
mod syntax;
mod text;
mod usual;

use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

use arrow::buffer::BooleanBuffer;
use encoding_rs::{Encoding, UTF_8};

use self::ends::Ends;
use self::layout::Layout;
pub(super) use self::plain::Plain;
use super::part::{Batches, Plan};
use super::{Error, Format, Result, names};

/// The least size of a part.
const STRETCH: u64 = 4 << 20;

pub(super) struct CsvFile {
    encoding: &'static Encoding,
    /// The bytes that hold the rows.
    rows: Range<u64>,
    layout: Layout,
}

/// The names that a file's columns are expected to have, in order. It may be empty.
#[derive(Clone)]
pub(super) struct Known<'a> {
    names: Vec<&'a str>,
    /// Whether the schema gives them, and not merely the other side.
    is_declared: bool,
}

impl CsvFile {
    /// Also gives the names of the columns, unless the file is empty.
    pub fn open(path: &Path, format: &Format, known: Known) -> Result<(Self, Option<Vec<String>>)> {
        let ends = Ends::read(path, format)?;
        let layout = Layout::find(path, &ends, format, &known)?;
        let rows = ends.offset_of(layout.start).min(ends.end)..ends.end;
        let names = (!layout.names.is_empty()).then(|| layout.names.clone());
        Ok((Self { encoding: ends.encoding, rows, layout }, names))
    }

    pub fn header_line(&self) -> u64 {
        self.layout.header_line
    }

    pub fn notes(&self) -> &[String] {
        &self.layout.notes
    }

    /// Stretches of whole records, which together hold the rows.
    pub fn stretches(&self, path: &Path) -> Result<Vec<Range<u64>>> {
        let Range { start, end } = self.rows;
        // In other encodings, a byte that looks like a quote or a newline may be half of a character.
        let can_cut = self.encoding == UTF_8 || self.encoding.is_single_byte();
        let mut cuts = vec![start];
        if can_cut && end - start > STRETCH {
            let bytes = text::bytes(path, start..end).map(|bytes| BufReader::with_capacity(256 << 10, bytes));
            let found = bytes.and_then(|bytes| self.layout.syntax.cuts(bytes, STRETCH));
            cuts.extend(found.map_err(|error| Error::unreadable(path, error))?.iter().map(|cut| start + cut));
        }
        cuts.push(end);
        Ok(cuts.windows(2).map(|pair| pair[0]..pair[1]).filter(|stretch| !stretch.is_empty()).collect())
    }

    pub fn batches<'a>(
        &'a self,
        plan: &'a Plan,
        stretch: Range<u64>,
        wanted: Option<BooleanBuffer>,
    ) -> Result<Batches<'a>> {
        let mut reader = reader::Reader::open(self, plan, stretch, wanted)?;
        Ok(Box::new(std::iter::from_fn(move || reader.next_batch().transpose())))
    }
}

impl<'a> Known<'a> {
    pub fn declared(names: &'a [String]) -> Self {
        Self { is_declared: !names.is_empty(), ..Self::borrowed(names) }
    }

    pub fn borrowed(names: &'a [String]) -> Self {
        Self { names: names.iter().map(String::as_str).collect(), is_declared: false }
    }

    /// The columns that a partition's files hold themselves.
    pub fn without(mut self, partition: &[(String, Option<String>)]) -> Self {
        self.names.retain(|name| !partition.iter().any(|(column, _)| names::same(column, name)));
        self
    }
}
