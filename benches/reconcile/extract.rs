//! Writes the table of sales as Parquet or CSV. Each cell is a function of its column and the row's id.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::sales::columns;

const STATUSES: [Option<&str>; 5] = [Some("open"), Some("Paid"), Some("PAID "), Some("void"), None];
/// As DuckDB writes them.
const GROUP_ROWS: u64 = 122_880;
/// A prime above any count of rows, so that its multiples visit every id once.
const STRIDE: u128 = (1 << 61) - 1;

pub struct Extract {
    pub rows: u64,
    pub width: usize,
    pub is_shuffled: bool,
    /// The first amount is a cent more where the id is a multiple of this.
    pub changed_every: Option<u64>,
}

impl Extract {
    pub fn write(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let (file, is_csv) = (File::create(path)?, path.extension().is_some_and(|it| it == "csv"));
        if is_csv { Ok(self.write_csv(BufWriter::new(file))?) } else { Ok(self.write_parquet(file)?) }
    }

    fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let dates = NaiveDate::from_ymd_opt(2020, 1, 1).into_iter().flat_map(|first| first.iter_days());
        let dates = Vec::from_iter(dates.take(2000).map(|date| date.to_string()));
        writeln!(out, "{}", Vec::from_iter(columns(self.width).into_iter().map(|(name, _)| name)).join(","))?;
        for id in (0..self.rows).map(|place| self.id(place)) {
            write!(out, "{id}")?;
            for (at, number) in (1..self.width).map(|at| (at, self.number(id, at))) {
                match at % 5 {
                    1 => write!(out, ",{number}"),
                    2 => write!(out, ",{}.{:02}", number / 100, number % 100),
                    3 => write!(out, ",{}", dates[number as usize]),
                    4 => write!(out, ",{}", STATUSES[number as usize].unwrap_or_default()),
                    _ => write!(out, ",note {number}"),
                }?;
            }
            writeln!(out)?;
        }
        out.flush()
    }

    fn write_parquet(&self, file: File) -> Result<()> {
        let field = |(name, ty): (String, &str)| match ty {
            "int" => format!("optional int32 {name};"),
            "date" => format!("optional int32 {name} (date);"),
            _ if ty.starts_with("bigint") => format!("optional int64 {name};"),
            _ if ty.starts_with("decimal") => format!("optional int64 {name} ({ty});"),
            _ => format!("optional binary {name} (string);"),
        };
        let fields = String::from_iter(columns(self.width).into_iter().map(field));
        let schema = Arc::new(parse_message_type(&format!("message sale {{ {fields} }}"))?);
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let mut file = SerializedFileWriter::new(file, schema, Arc::new(properties))?;
        for start in (0..self.rows).step_by(GROUP_ROWS as usize) {
            let ids = Vec::from_iter((start..self.rows.min(start + GROUP_ROWS)).map(|place| self.id(place)));
            let mut group = file.next_row_group()?;
            column::<Int64Type>(&mut group, &ids, |id| Some(id as i64))?;
            (1..self.width).try_for_each(|at| self.write_column(&mut group, &ids, at))?;
            group.close()?;
        }
        file.close().map(drop)
    }

    fn write_column(&self, group: &mut SerializedRowGroupWriter<File>, ids: &[u64], at: usize) -> Result<()> {
        let number = |id| self.number(id, at);
        match at % 5 {
            1 => column::<Int32Type>(group, ids, |id| Some(number(id) as i32)),
            2 => column::<Int64Type>(group, ids, |id| Some(number(id) as i64)),
            3 => column::<Int32Type>(group, ids, |id| Some(18_262 + number(id) as i32)),
            4 => column::<ByteArrayType>(group, ids, |id| STATUSES[number(id) as usize].map(ByteArray::from)),
            _ => column::<ByteArrayType>(group, ids, |id| Some(format!("note {}", number(id)).into_bytes().into())),
        }
    }

    fn id(&self, place: u64) -> u64 {
        if self.is_shuffled { (u128::from(place) * STRIDE % u128::from(self.rows)) as u64 } else { place }
    }

    /// What a cell is made from: a note's number, a buyer, cents, days since 2020 began, or a place among the statuses.
    fn number(&self, id: u64, at: usize) -> u64 {
        let choices = [1_000_000_000, 100_000, 10_000_000, 2000, 5][at % 5];
        let is_changed = at == 2 && self.changed_every.is_some_and(|every| id.is_multiple_of(every));
        xxh3_64_with_seed(&id.to_le_bytes(), at as u64) % choices + u64::from(is_changed)
    }
}

fn column<T: DataType>(
    group: &mut SerializedRowGroupWriter<File>,
    ids: &[u64],
    cell: impl Fn(u64) -> Option<T::T>,
) -> Result<()> {
    let cells: Vec<_> = ids.iter().map(|&id| cell(id)).collect();
    let levels: Vec<i16> = cells.iter().map(|cell| cell.is_some().into()).collect();
    let values: Vec<_> = cells.into_iter().flatten().collect();
    let mut column =
        group.next_column()?.ok_or_else(|| ParquetError::General("the schema has no more columns".into()))?;
    column.typed::<T>().write_batch(&values, Some(&levels), None)?;
    column.close()
}
