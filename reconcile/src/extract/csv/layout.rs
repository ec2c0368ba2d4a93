//! Finds how a text file is laid out: its delimiter, its header, and how it spells NULL.

use std::ops::Range;
use std::path::Path;

use super::ends::Ends;
use super::syntax::{Stop, Syntax};
use super::{Known, text};
use crate::extract::format::Quoting;
use crate::extract::parse::is_number;
use crate::extract::{Error, Format, names};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The records on which a delimiter is tried.
const SAMPLE: usize = 20;

pub(super) struct Layout {
    pub syntax: Syntax,
    /// Empty if the file is.
    pub names: Vec<String>,
    /// The cells of a record. Any beyond the names come of a delimiter at the end of each line, and must be empty.
    pub width: usize,
    pub header_line: u64,
    /// Where in the head the rows start.
    pub start: usize,
    /// The unquoted cells that mean NULL. `""` stands for a quoted empty one.
    pub nulls: Vec<String>,
    /// Whether spaces fill each cell to its column's width.
    pub is_padded: bool,
    pub notes: Vec<String>,
}

impl Layout {
    pub fn find(path: &Path, ends: &Ends, format: &Format, known: &Known) -> Result<Self, Error> {
        let (start, said) = preamble(ends, format);
        let blanks = ends.head[start..].len() - ends.head[start..].trim_start_matches(['\r', '\n']).len();
        let first = start + blanks;
        let syntax = |delimiter| Syntax { delimiter, newline: ends.newline, quoting: format.quoting, widths: vec![] };
        let delimiter = format.delimiter.or(said).unwrap_or_else(|| {
            let best = DELIMITERS.into_iter().rev().max_by_key(|&it| merit(&syntax(it), ends, first, known));
            best.unwrap_or(b',')
        });
        let mut layout = Self {
            syntax: syntax(delimiter),
            names: Vec::new(),
            width: 0,
            header_line: 1 + text::count(ends.newline, &ends.head[..first]),
            start,
            nulls: vec![String::new()],
            is_padded: false,
            notes: Vec::new(),
        };
        if ends.has_count {
            layout.nulls.push("NULL".into());
            layout.notes.push("sqlcmd's count of rows is passed over, and NULL is read as NULL".into());
        }
        if format.header.is_none()
            && let Some(at) = later_header(&layout.syntax, ends, first, known)
        {
            let above = text::count(ends.newline, &ends.head[..at]);
            let cause = format!(
                "the header seems to be on line {}: say skip={above} with --left-csv or --right-csv",
                above + 1
            );
            return Err(Error::in_file(path, cause).on_line(layout.header_line));
        }
        let may_be_nulls = blanks > 0 && known.names.len() == 1 && (known.is_declared || format.header == Some(false));
        if first < ends.head.len() || !ends.is_all || may_be_nulls {
            let line = layout.header_line;
            layout
                .read_header(ends, first, format, known)
                .map_err(|cause| Error::in_file(path, cause).on_line(line))?;
        }
        if let Some(null) = &format.null {
            layout.nulls = if null == "\"\"" { vec![null.clone(), String::new()] } else { vec![null.clone()] };
        }
        let rows = &ends.head[layout.start..];
        if layout.width == 1 && ends.is_all && ["\n\n", "\n\r\n"].iter().any(|blank| rows.ends_with(blank)) {
            layout.notes.push("it has one column, so its blank last line is a row".into());
        }
        Ok(layout)
    }

    /// Whether a cell with this text stands for NULL in a column of any type.
    #[inline]
    pub fn is_null(&self, text: &str, is_quoted: bool) -> bool {
        let is_listed = |text: &str| self.nulls.iter().any(|null| null == text);
        if is_quoted { text.is_empty() && is_listed("\"\"") } else { is_listed(text) }
    }

    fn read_header(&mut self, ends: &Ends, first: usize, format: &Format, known: &Known) -> Result<(), String> {
        let (mut titles, mut next) = cells(&self.syntax, ends, first).map_err(|stop| match stop {
            Stop::Fault(_, cause) => cause,
            Stop::Unfinished => "this line does not end, so it is not delimited text",
        })?;
        let (dashes, after_dashes) = line(ends, next);
        let is_report =
            format.header != Some(false) && format.report.unwrap_or_else(|| underlines(dashes, &titles, ends));
        if is_report {
            self.read_as_report(&titles, dashes, ends, format);
            titles = cells(&self.syntax, ends, first).map_err(|_| "the titles do not keep within their dashes")?.0;
            next = after_dashes;
        }
        self.width = titles.len();
        if !is_report && !format.header.map_or_else(|| is_header(&titles, known), Ok)? {
            return self.name_by_position(&titles, known);
        }
        if titles.iter().any(|title| title.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(text::not_valid(ends.encoding));
        }
        self.start = next;
        let named = titles.iter().rposition(|title| !title.trim().is_empty()).map_or(1, |last| last + 1);
        let name =
            |(at, title): (usize, &String)| if title.trim().is_empty() { unnamed(at) } else { title.trim().into() };
        self.names = titles[..named].iter().enumerate().map(name).collect();
        if is_report && known.is_declared {
            self.replace_titles(known);
        }
        Ok(())
    }

    fn read_as_report(&mut self, titles: &[String], dashes: &str, ends: &Ends, format: &Format) {
        self.syntax.quoting = Quoting::None;
        if titles.len() == 1 {
            self.syntax.widths = runs(dashes);
        }
        self.is_padded = titles.len() == 1 || titles.iter().any(|title| title.trim() != title);
        // sqlcmd counts its rows, and BTEQ puts two spaces between its columns.
        let nulls = match (ends.has_count, dashes.contains("-  -")) {
            (true, _) => &["NULL"][..],
            (false, true) => &["?"],
            (false, false) => &["NULL", "?"],
        };
        self.nulls = nulls.iter().map(|&null| null.into()).collect();
        let null = format.null.clone().unwrap_or_else(|| nulls.join(" or "));
        let padding = if self.is_padded { ", and trailing spaces cannot be told from padding" } else { "" };
        self.notes = vec![format!("it is read as a report, in which {null} means NULL{padding}")];
    }

    /// A report shows a column's TITLE, cut to the column's width.
    fn replace_titles(&mut self, known: &Known) {
        let partners = known.partners(&self.names);
        let is_in_order = partners.iter().enumerate().all(|(at, partner)| partner.is_none_or(|it| it == at));
        if partners.contains(&None) && is_in_order && self.names.len() == known.names.len() {
            self.names = known.names.iter().map(|&name| name.into()).collect();
            self.notes.push("its titles are taken for the schema's columns, in order".into());
        }
    }

    fn name_by_position(&mut self, first_row: &[String], known: &Known) -> Result<(), String> {
        if known.names.is_empty() {
            self.names = (0..self.width).map(unnamed).collect();
            return Ok(());
        }
        let giver = if known.is_declared { "the schema" } else { "the other side" };
        if !known.fits(first_row) {
            return Err(format!("this line has {} cells, and {giver} has {} columns", self.width, known.names.len()));
        }
        self.names = known.names.iter().map(|&name| name.into()).collect();
        self.notes.push(format!("it has no header, so its columns are those of {giver}, in order"));
        Ok(())
    }
}

impl Known<'_> {
    fn partners(&self, titles: &[String]) -> Vec<Option<usize>> {
        names::pair_columns(&Vec::from_iter(titles.iter().map(|title| title.trim())), &self.names)
    }

    fn count_among(&self, titles: &[String]) -> usize {
        self.partners(titles).iter().flatten().count()
    }

    /// Whether a row has a cell for each column, and perhaps a delimiter after the last.
    fn fits(&self, row: &[String]) -> bool {
        !self.names.is_empty() && row.get(self.names.len()..).is_some_and(|rest| rest.is_empty() || rest == [""])
    }
}

/// Where the table starts, and the delimiter that Excel's `sep=` line gives.
fn preamble(ends: &Ends, format: &Format) -> (usize, Option<u8>) {
    let mut start = 0;
    for _ in 0..format.skip.min(ends.head.len()) {
        start = line(ends, start).1;
    }
    let (first, next) = line(ends, start);
    match first.trim_matches('"').as_bytes() {
        [word @ .., delimiter] if word.eq_ignore_ascii_case(b"sep=") => (next, Some(*delimiter)),
        _ if first.starts_with("Changed database context to '") => (next, None),
        _ => (start, None),
    }
}

/// How well a delimiter cuts the first records. The best has the greatest.
fn merit(syntax: &Syntax, ends: &Ends, first: usize, known: &Known) -> impl Ord + use<> {
    let (titles, mut at) = cells(syntax, ends, first).unwrap_or_default();
    let mut is_even = titles.len() > 1;
    for _ in 0..SAMPLE {
        let Ok((row, next)) = cells(syntax, ends, at) else { break };
        is_even &= row.len() == titles.len() || row == [""];
        at = next;
    }
    // A file of one column has no delimiter, so the best is one that occurs nowhere.
    let is_absent = titles.len() == 1 && !ends.head.contains(char::from(syntax.delimiter));
    let is_whole = is_absent && known.names.len() == 1 && known.is_declared;
    (known.count_among(&titles), known.is_declared && known.fits(&titles), is_even, titles.len(), is_whole)
}

/// Where the known names are, if a title stands above them.
fn later_header(syntax: &Syntax, ends: &Ends, first: usize, known: &Known) -> Option<usize> {
    let named = |at| {
        let count =
            |delimiter| Some(known.count_among(&cells(&Syntax { delimiter, ..syntax.clone() }, ends, at).ok()?.0));
        DELIMITERS.into_iter().chain([syntax.delimiter]).filter_map(count).max().unwrap_or(0)
    };
    let lines = std::iter::successors(Some(first), |&at| Some(line(ends, at).1));
    (known.names.len() > 1 && named(first) == 0)
        .then(|| lines.take(SAMPLE).find(|&at| named(at) == known.names.len()))?
}

/// Taking a row for the header would leave it out of the comparison, so doubt is an error.
fn is_header(titles: &[String], known: &Known) -> Result<bool, String> {
    let is_value = |title: &&String| is_number(&title.trim().replace(['-', '/', ':', ' '], ""));
    let values = titles.iter().filter(is_value).count();
    match known.count_among(titles) {
        0 if known.is_declared && (known.fits(titles) || values > 0) => Ok(false),
        named if named * 2 > titles.len() && known.is_declared => Ok(true),
        _ if titles.first().is_some_and(|first| is_value(&first)) || values * 2 > titles.len() => {
            Err("this line looks like a row, not a header: give --schema, or say --csv header=no or header=yes".into())
        }
        _ => Ok(true),
    }
}

/// Whether a line is the dashes under a report's titles, and not a row whose cells are dashes.
fn underlines(line: &str, titles: &[String], ends: &Ends) -> bool {
    let is_rule = line.starts_with('-') && line.bytes().all(|it| b"- ".contains(&it) || DELIMITERS.contains(&it));
    let length = titles.iter().map(|title| title.chars().count() + 1).sum::<usize>() - 1;
    let least = if titles.len() > 1 || line.contains(' ') { "--" } else { "----" };
    let spans = line.len() >= length.min(titles.join(" ").trim_end().chars().count());
    is_rule && spans && (ends.has_count || line.contains(least))
}

/// Where the dashes of a line are.
fn runs(dashes: &str) -> Vec<Range<usize>> {
    let mut at = 0;
    let run = |piece: &str| {
        let start = at;
        at += piece.len() + 1;
        (!piece.is_empty()).then_some(start..start + piece.len())
    };
    dashes.split(|it| it != '-').filter_map(run).collect()
}

/// The record that starts at `at`, and the start of the next.
fn cells(syntax: &Syntax, ends: &Ends, at: usize) -> Result<(Vec<String>, usize), Stop> {
    let mut spans = Vec::new();
    let next = syntax.record(&mut syntax.marked(&ends.head), at, ends.is_all, &mut spans)?;
    Ok((spans.iter().map(|&span| syntax.text(&ends.head, span).into()).collect(), next))
}

/// The line that starts at `at`, and the start of the next.
fn line(ends: &Ends, at: usize) -> (&str, usize) {
    let line = ends.head[at..].split_inclusive(char::from(ends.newline)).next().unwrap_or_default();
    (line.trim_end_matches(['\r', '\n']), at + line.len())
}

fn unnamed(at: usize) -> String {
    format!("column{}", at + 1)
}
