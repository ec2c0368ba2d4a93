//! Reads Parquet files.
//!
//! A flat column is read as the bare integers or bytes that the file stores, and converted only if its kind holds them
//! in some other way. That spares the usual case any copy, and keeps every digit of INT96 and of intervals.

mod calendar;
mod convert;
mod nested;
mod schema;

use std::fs::File;
use std::path::Path;

use arrow::array::BooleanArray;
use arrow::buffer::BooleanBuffer;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder, RowSelection,
};
use parquet::arrow::{ArrowBinaryType, ArrowStringType};
use parquet::file::metadata::{ParquetMetaDataOptions, ParquetMetaDataReader, ParquetStatisticsPolicy};

use self::calendar::Calendar;
use self::schema::Stored;
use super::file::{FileColumn, Place};
use super::part::{Batches, Plan};
use super::{Error, Result};

const BATCH_ROWS: i64 = 8192;
/// Wide rows come in smaller batches, of about this size.
const BATCH_BYTES: i64 = 8 << 20;

pub(super) struct ParquetFile {
    metadata: ArrowReaderMetadata,
    columns: Vec<Stored>,
    calendar: Calendar,
}

impl ParquetFile {
    pub fn open(path: &Path) -> Result<(Self, Vec<FileColumn>)> {
        let file = File::open(path).map_err(|error| Error::unreadable(path, error))?;
        let damaged = |error| Error::in_file(path, format!("this is not a whole Parquet file: {error}"));
        let footer = ParquetMetaDataOptions::new().with_column_stats_policy(ParquetStatisticsPolicy::SkipAll);
        let written = ParquetMetaDataReader::new().with_metadata_options(Some(footer)).parse_and_finish(&file);
        let (bare, columns) = schema::strip(written.map_err(damaged)?.file_metadata().schema()).map_err(damaged)?;
        let options = ArrowReaderOptions::new()
            .with_parquet_schema(bare)
            .with_skip_arrow_metadata(true)
            .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_arrow_string_type(Some(ArrowStringType::Utf8View))
            .with_arrow_binary_type(Some(ArrowBinaryType::BinaryView));
        let metadata = ArrowReaderMetadata::load(&file, options).map_err(damaged)?;
        let described = columns.iter().enumerate().map(|(at, column)| FileColumn {
            name: column.name.clone(),
            place: Place::Stored(at),
            form: Some((column.form, column.type_name.clone())),
        });
        let described = described.collect();
        let whole = metadata.metadata().file_metadata();
        let (rows, calendar) = (whole.num_rows(), Calendar::of(whole));
        let file = Self { metadata, columns, calendar };
        // Arrow's reader believes the total, and would read no row if that said none.
        if file.row_groups().map(|(_, rows)| i128::from(rows)).sum::<i128>() != i128::from(rows) {
            return Err(Error::in_file(path, "its footer and its row groups disagree on how many rows it has"));
        }
        Ok((file, described))
    }

    /// The bytes and the rows of each.
    pub fn row_groups(&self) -> impl Iterator<Item = (u64, u64)> {
        let groups = self.metadata.metadata().row_groups().iter();
        groups.map(|group| (group.compressed_size().max(0) as u64, group.num_rows().max(0) as u64))
    }

    pub fn batches<'a>(&'a self, plan: &'a Plan, group: usize, rows: Option<BooleanBuffer>) -> Result<Batches<'a>> {
        let path = &plan.file.path;
        let stored =
            plan.feeds.iter().filter_map(|feed| if let Place::Stored(at) = feed.place { Some(at) } else { None });
        let mut wanted = Vec::from_iter(stored);
        wanted.sort_unstable();
        for column in wanted.iter().map(|&at| &self.columns[at]) {
            if let Some(what) = column.refusal {
                let cause = format!("{what} cannot be compared exactly: cast it, or ignore the column");
                return Err(plan.error(cause).in_column(&column.name));
            }
        }
        let sizes = self.metadata.metadata().row_group(group);
        let row_bytes = (sizes.total_byte_size() / sizes.num_rows().max(1)).max(1);
        let file = File::open(path).map_err(|error| Error::unreadable(path, error))?;
        let mut reader = ParquetRecordBatchReaderBuilder::new_with_metadata(file, self.metadata.clone())
            .with_row_groups(vec![group])
            .with_projection(ProjectionMask::roots(self.metadata.parquet_schema(), wanted.iter().copied()))
            .with_batch_size((BATCH_BYTES / row_bytes).clamp(1, BATCH_ROWS) as usize);
        if let Some(rows) = rows {
            reader = reader.with_row_selection(RowSelection::from_filters(&[BooleanArray::from(rows)]));
        }
        let reader = reader.build().map_err(|error| Error::unreadable(path, error))?;
        Ok(Box::new(reader.map(move |batch| {
            let batch = batch.map_err(|error| Error::unreadable(path, error))?;
            plan.batch(batch.num_rows(), |at, feed| {
                let array = batch.column(wanted.partition_point(|&other| other < at));
                let form = self.columns[at].form;
                self.calendar
                    .correct(array, form)
                    .and_then(|array| convert::convert(&array, form, feed))
                    .map_err(|cause| plan.error(format!("in row group {}, {cause}", group + 1)))
            })
        })))
    }
}
