//! The file of all differing rows. It appears whole or not at all, and replaces only an earlier one.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{ArrayRef, AsArray, Int64Array, RecordBatch, StringArray, UInt64Array, new_empty_array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::kernels::numeric::mul;
use arrow::compute::{cast, take};
use arrow::datatypes::{DataType, Decimal128Type, TimeUnit};
use arrow::error::ArrowError;
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::metadata::ParquetMetaDataReader;
use parquet::file::properties::WriterProperties;
use sqlparity_harness::Draft;

use super::Result;
use super::pairing::{Couple, Extra};
use crate::extract::{Column, Kind, Width};

/// By these a later run knows a file for one of ours.
const CSV_START: &str = "\"difference\",\"copies\",\"changed_columns\",";
const CREATED_BY: &str = "sqlparity reconcile";

const LINES_IN_A_BATCH: usize = 8192;
const BYTES_IN_A_ROW_GROUP: usize = 32 << 20;

/// A path that may be written, in the format that its extension names.
pub struct Destination {
    path: PathBuf,
    is_csv: bool,
}

pub struct Output {
    destination: Destination,
    columns: Vec<Column>,
    /// It has no name until it is whole, so nothing is left of it if the process is killed.
    scratch: File,
    writer: Mutex<Writer>,
}

enum Writer {
    Csv { file: File, guarded: u64 },
    Parquet(Box<ArrowWriter<File>>),
}

struct Line {
    /// The row on each side.
    rows: [Option<usize>; 2],
    copies: u64,
    changed_columns: Option<String>,
}

impl Destination {
    pub fn new(path: PathBuf) -> std::result::Result<Self, &'static str> {
        let is_csv = match path.extension().map(|it| it.to_ascii_lowercase()) {
            Some(extension) if extension == "csv" => true,
            Some(extension) if extension == "parquet" => false,
            _ => return Err("the name of the file of differences must end in .parquet or .csv"),
        };
        let is_ours = |mut file: File| {
            let mut start = [0; CSV_START.len()];
            if is_csv {
                return file.read_exact(&mut start).is_ok() && start == CSV_START.as_bytes();
            }
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&file);
            metadata.is_ok_and(|it| it.file_metadata().created_by() == Some(CREATED_BY))
        };
        if path.symlink_metadata().is_ok() && !(path.is_file() && File::open(&path).is_ok_and(is_ours)) {
            return Err("it exists, and sqlparity did not write it for this purpose: choose another name");
        }
        Ok(Self { path, is_csv })
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> ArrowError {
        ArrowError::ExternalError(format!("cannot write {}: {cause}", self.path.display()).into())
    }
}

impl Output {
    pub fn create(destination: Destination, columns: &[Column]) -> Result<Self> {
        let nothing = Vec::from_iter(columns.iter().map(|column| new_empty_array(&column.kind.data_type())));
        let schema = batch(columns, &nothing, &[], destination.is_csv)?.schema();
        let open = || -> io::Result<_> {
            fs::create_dir_all(destination.folder())?;
            let scratch = tempfile::tempfile_in(destination.folder())?;
            let mut file = scratch.try_clone()?;
            if destination.is_csv {
                let names = Vec::from_iter(schema.fields().iter().map(|field| quoted(field.name())));
                writeln!(file, "{}", names.join(","))?;
                return Ok((scratch, Writer::Csv { file, guarded: 0 }));
            }
            let properties =
                WriterProperties::builder().set_created_by(CREATED_BY.into()).set_compression(Compression::SNAPPY);
            Ok((scratch, Writer::Parquet(Box::new(ArrowWriter::try_new(file, schema, Some(properties.build()))?))))
        };
        let (scratch, writer) = open().map_err(|error| destination.failure(error))?;
        Ok(Self { destination, columns: columns.to_vec(), scratch, writer: Mutex::new(writer) })
    }

    pub(super) fn path(&self) -> &Path {
        &self.destination.path
    }

    /// `changes` says, for each column, in which couples it changed.
    pub(super) fn write(
        &self,
        rows: &[ArrayRef],
        couples: &[Couple],
        changes: &[BooleanBuffer],
        [lefts, rights]: &[Vec<Extra>; 2],
    ) -> Result<()> {
        let changed = couples.iter().enumerate().filter_map(|(at, &Couple { left, right, copies })| {
            let columns = self.columns.iter().zip(changes).filter(|(_, changed)| changed.value(at));
            let names = Vec::from_iter(columns.map(|(column, _)| column.name.as_str()));
            (!names.is_empty()).then(|| Line {
                rows: [Some(left), Some(right)],
                copies,
                changed_columns: Some(names.join(",")),
            })
        });
        let alone = |rows, extra: &Extra| Line { rows, copies: extra.copies, changed_columns: None };
        let mut lines = changed
            .chain(lefts.iter().map(|it| alone([Some(it.row), None], it)))
            .chain(rights.iter().map(|it| alone([None, Some(it.row)], it)));
        loop {
            let lines = Vec::from_iter(lines.by_ref().take(LINES_IN_A_BATCH));
            if lines.is_empty() {
                return Ok(());
            }
            let batch = batch(&self.columns, rows, &lines, self.destination.is_csv)?;
            self.append(&batch).map_err(|error| self.destination.failure(error))?;
        }
    }

    /// Returns what a reader of the file should know.
    pub(super) fn finish(&self) -> Result<Option<String>> {
        let publish = || -> io::Result<_> {
            let guarded = match &mut *self.writer.lock().unwrap_or_else(PoisonError::into_inner) {
                Writer::Csv { guarded, .. } => *guarded,
                Writer::Parquet(writer) => writer.finish().map(|_| 0)?,
            };
            let mut scratch = &self.scratch;
            scratch.rewind()?;
            let draft = Draft::durable(self.path(), scratch)?;
            // The comparison may have taken hours.
            Destination::new(self.path().into()).map_err(io::Error::other)?;
            sqlparity_harness::publish(&[draft]).map(|()| guarded)
        };
        let guarded = publish().map_err(|error| self.destination.failure(error))?;
        Ok((guarded > 0).then(|| {
            let path = self.path().display();
            format!(
                "{path} has an added ' before text that a spreadsheet would run ({guarded} in all); Parquet is exact"
            )
        }))
    }

    fn append(&self, batch: &RecordBatch) -> io::Result<()> {
        let (text, more_guarded) = if self.destination.is_csv { csv(batch) } else { Default::default() };
        match &mut *self.writer.lock().unwrap_or_else(PoisonError::into_inner) {
            Writer::Csv { file, guarded } => {
                *guarded += more_guarded;
                file.write_all(text.as_bytes())
            }
            Writer::Parquet(writer) => {
                writer.write(batch)?;
                Ok(if writer.memory_size() > BYTES_IN_A_ROW_GROUP { writer.flush() } else { Ok(()) }?)
            }
        }
    }
}

fn batch(columns: &[Column], rows: &[ArrayRef], lines: &[Line], as_text: bool) -> Result<RecordBatch> {
    let difference = lines.iter().map(|line| match line.rows {
        [_, None] => "only_left",
        [None, _] => "only_right",
        _ => "changed",
    });
    let copies = Int64Array::from_iter_values(lines.iter().map(|line| line.copies as i64));
    let mut arrays: Vec<(String, ArrayRef)> = vec![
        ("difference".into(), Arc::new(StringArray::from_iter_values(difference))),
        ("copies".into(), if as_text { cast(&copies, &DataType::Utf8)? } else { Arc::new(copies) }),
        (
            "changed_columns".into(),
            Arc::new(StringArray::from_iter(lines.iter().map(|it| it.changed_columns.as_ref()))),
        ),
    ];
    let indices = [0, 1].map(|side| UInt64Array::from_iter(lines.iter().map(|it| it.rows[side].map(|row| row as u64))));
    for (Column { name, kind, .. }, array) in columns.iter().zip(rows) {
        for (side, indices) in ["left", "right"].iter().zip(&indices) {
            let cells = take(array, indices, None)?;
            arrays.push((format!("{side}_{name}"), if as_text { text(*kind, &cells) } else { typed(*kind, cells)? }));
        }
    }
    RecordBatch::try_from_iter_with_nullable(arrays.into_iter().map(|(name, array)| (name, array, true)))
}

/// What Parquet has no exact type for is text.
fn typed(kind: Kind, cells: ArrayRef) -> Result<ArrayRef> {
    match kind {
        Kind::Exact { scale: 0, width: Width::I32 | Width::I64 } | Kind::Float | Kind::Binary | Kind::Text => Ok(cells),
        Kind::Exact { scale, .. } => {
            let units = cast(&cells, &DataType::Decimal128(38, 0))?.as_primitive::<Decimal128Type>().clone();
            Ok(Arc::new(units.with_precision_and_scale(38, scale as i8)?))
        }
        Kind::Date => cast(&cells, &DataType::Date32),
        Kind::Timestamp { scale: scale @ ..=6 } => {
            let (unit, digits) = if scale <= 3 { (TimeUnit::Millisecond, 3) } else { (TimeUnit::Microsecond, 6) };
            let units = mul(&cells, &Int64Array::new_scalar(10i64.pow(digits - u32::from(scale))))?;
            cast(&units, &DataType::Timestamp(unit, None))
        }
        _ => Ok(text(kind, &cells)),
    }
}

fn text(kind: Kind, cells: &ArrayRef) -> ArrayRef {
    Arc::new(StringArray::from_iter((0..cells.len()).map(|row| kind.show(cells, row))))
}

/// The lines, and how many cells were guarded. NULL is the only cell without quotes.
fn csv(batch: &RecordBatch) -> (String, u64) {
    let columns = Vec::from_iter(batch.columns().iter().map(|array| array.as_string::<i32>()));
    let mut cells = Vec::from_iter(columns.iter().map(|column| column.iter()));
    let (mut lines, mut guarded) = (String::new(), 0);
    for _ in 0..batch.num_rows() {
        for column in &mut cells {
            match column.next().flatten() {
                Some(text) if is_formula(text) => {
                    guarded += 1;
                    lines += &quoted(&format!("'{text}"));
                }
                Some(text) => lines += &quoted(text),
                None => {}
            }
            lines.push(',');
        }
        lines.pop();
        lines.push('\n');
    }
    (lines, guarded)
}

/// Text that only looks guarded is guarded again, so that a program can undo it.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
