//! Reads a column whose cells are all written in the usual way, which is several times faster than reading any cell.
//!
//! It has no errors. At the first cell that is in doubt it gives up, and the column's `Parser` reads the batch.

use std::borrow::Cow;
use std::sync::Arc;

use arrow::array::builder::make_view;
use arrow::array::{ArrayRef, NullBufferBuilder, PrimitiveArray, StringViewArray};
use arrow::buffer::{Buffer, NullBuffer};
use arrow::datatypes::{ArrowPrimitiveType, Decimal128Type, Int32Type, Int64Type};
use sqlparity_emulation::value::Type;

use super::layout::Layout;
use super::syntax::Span;
use crate::extract::form::Form;
use crate::extract::parse::{plain_units, temporal, units_range};
use crate::extract::part::Feed;
use crate::extract::{Cell, Kind, Width};

/// The longest text that an Arrow view holds in itself, after four bytes of length.
const INLINE_BYTES: usize = 12;

pub(super) struct Column<'a> {
    pub layout: &'a Layout,
    pub text: &'a str,
    /// The batch's cells, from this column's first.
    pub cells: &'a [Span],
}

impl Column<'_> {
    /// `copy` gives the text as a buffer, which the batch's columns share.
    pub fn read(&self, feed: &Feed, copy: impl Fn() -> Buffer) -> Option<ArrayRef> {
        let (Form::Sql(ty), false) = (feed.parser.form, self.layout.is_padded) else { return None };
        let locale = feed.parser.locale;
        match (feed.kind, ty) {
            (Kind::Text | Kind::Char(_), Type::Text(of)) => {
                self.texts(of.length.limit().unwrap_or(usize::MAX), feed.kind != Kind::Text, copy)
            }
            (Kind::Date, Type::Date) => self.numbers::<Int32Type>(feed.kind, |text| match temporal(text, ty, locale) {
                Ok(Cell::Date(days)) => Some(days.into()),
                _ => None,
            }),
            (Kind::Exact { scale, width }, Type::Int(_) | Type::Decimal { .. } | Type::Money | Type::SmallMoney) => {
                let is_plain = locale.point.is_none_or(|point| point == b'.');
                let (precision, _) = ty.digits().filter(|&(_, own_scale)| is_plain && own_scale == scale)?;
                let range = units_range(ty, precision);
                let units = |text: &str| plain_units(text, scale).filter(|units| range.contains(units));
                match width {
                    Width::I32 => self.numbers::<Int32Type>(feed.kind, units),
                    Width::I64 => self.numbers::<Int64Type>(feed.kind, units),
                    Width::I128 => self.numbers::<Decimal128Type>(feed.kind, units),
                }
            }
            _ => None,
        }
    }

    fn numbers<T>(&self, kind: Kind, units: impl Fn(&str) -> Option<i128>) -> Option<ArrayRef>
    where
        T: ArrowPrimitiveType<Native: TryFrom<i128>>,
    {
        let (values, nulls) = self.each(|_, text| T::Native::try_from(units(text)?).ok())?;
        Some(Arc::new(PrimitiveArray::<T>::new(values.into(), nulls).with_data_type(kind.data_type())))
    }

    /// Long cells are left where they are in the text, unless they have escapes.
    #[allow(unsafe_code)]
    fn texts(&self, most_bytes: usize, trims: bool, copy: impl Fn() -> Buffer) -> Option<ArrayRef> {
        let mut unescaped = String::new();
        let (views, nulls) = self.each(|cell, _| {
            let whole = self.layout.syntax.text(self.text, cell);
            let text = if trims { whole.trim_end_matches(' ') } else { &whole };
            if text.len() > most_bytes || whole == "\0" {
                return None;
            }
            if let Cow::Owned(_) = whole {
                let view = make_view(text.as_bytes(), 1, unescaped.len() as u32);
                unescaped.push_str(text);
                return Some(view);
            }
            Some(match self.text.as_bytes()[cell.start as usize..].first_chunk() {
                // Reading past the cell's end saves a branch on its length.
                Some(&bytes) if text.len() <= INLINE_BYTES => {
                    (u128::from_le_bytes(bytes) & ((1 << (8 * text.len())) - 1)) << 32 | text.len() as u128
                }
                _ => make_view(text.as_bytes(), 0, cell.start),
            })
        })?;
        let buffers = vec![copy(), Buffer::from(unescaped.into_bytes())];
        debug_assert!(StringViewArray::try_new(views.clone().into(), buffers.clone(), nulls.clone()).is_ok());
        // SAFETY: each view is that of a `str`, at its place in one of the two buffers, and there is one for each row.
        // Checking them again would take longer than making them.
        Some(Arc::new(unsafe { StringViewArray::new_unchecked(views.into(), buffers.into(), nulls) }))
    }

    /// `value` gets each cell that is not NULL, with its text as it is written.
    #[inline]
    fn each<T: Default>(&self, mut value: impl FnMut(Span, &str) -> Option<T>) -> Option<(Vec<T>, Option<NullBuffer>)> {
        let cells = self.cells.iter().step_by(self.layout.width);
        let (mut values, mut nulls) = (Vec::with_capacity(cells.len()), NullBufferBuilder::new(cells.len()));
        for &cell in cells {
            let written = &self.text[cell.start as usize..cell.end as usize];
            let is_null = self.layout.is_null(written, cell.quoted);
            values.push(if is_null { T::default() } else { value(cell, written)? });
            nulls.append(!is_null);
        }
        Some((values, nulls.finish()))
    }
}
