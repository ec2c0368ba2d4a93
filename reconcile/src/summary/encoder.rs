//! Turns some columns of a row into bytes that sort as the values do.

use arrow::array::{ArrayRef, UInt64Array};
use arrow::compute::take_arrays;
use arrow::row::{RowConverter, Rows, SortField};

use super::Result;
use crate::extract::Column;

pub struct Encoder {
    pub columns: Vec<usize>,
    converter: RowConverter,
}

impl Encoder {
    pub fn new(all: &[Column], columns: Vec<usize>) -> Result<Self> {
        let fields = columns.iter().map(|&column| SortField::new(all[column].kind.data_type()));
        Ok(Self { converter: RowConverter::new(fields.collect())?, columns })
    }

    pub fn encode(&self, rows: &[ArrayRef]) -> Result<Rows> {
        self.converter.convert_columns(&Vec::from_iter(self.columns.iter().map(|&column| rows[column].clone())))
    }

    /// Just the rows at these places.
    pub fn encode_some(&self, rows: &[ArrayRef], places: impl Iterator<Item = usize>) -> Result<Rows> {
        self.encode(&take_arrays(rows, &UInt64Array::from_iter_values(places.map(|it| it as u64)), None)?)
    }

    /// Of an encoder of all the columns. They come in the table's order.
    pub fn decode<'a>(&self, rows: impl Iterator<Item = &'a [u8]>) -> Result<Vec<ArrayRef>> {
        let parser = self.converter.parser();
        let arrays = self.converter.convert_rows(Vec::from_iter(rows.map(|bytes| parser.parse(bytes))))?;
        let mut arrays = Vec::from_iter(self.columns.iter().zip(arrays));
        arrays.sort_by_key(|&(column, _)| column);
        Ok(arrays.into_iter().map(|(_, array)| array).collect())
    }
}
