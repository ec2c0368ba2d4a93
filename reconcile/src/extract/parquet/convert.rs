//! Turns a column, as the file stores it, into its kind.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, new_null_array};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType, Decimal128Type, Float64Type, Int32Type, Int64Type};
use sqlparity_emulation::value::Type;

use super::calendar::JULIAN_EPOCH;
use super::nested;
use crate::extract::builder::{Builder, OUT_OF_RANGE, one_spelling};
use crate::extract::cell::{DAY, SECOND, power_of_ten};
use crate::extract::form::Form;
use crate::extract::parse::spell_uuid;
use crate::extract::part::Feed;
use crate::extract::{Cell, Kind};

pub(super) fn convert(array: &ArrayRef, form: Form, feed: &Feed) -> Result<ArrayRef, String> {
    let kind = feed.kind;
    if form == Form::NULL {
        return Ok(new_null_array(&kind.data_type(), array.len()));
    }
    let array = &widen(array)?;
    if is_held_alike(form, kind) {
        match (array.data_type(), kind.data_type()) {
            (DataType::Float64, _) => {
                return Ok(Arc::new(array.as_primitive::<Float64Type>().unary::<_, Float64Type>(one_spelling)));
            }
            (DataType::Decimal128(..), wanted @ DataType::Decimal128(..)) => {
                return Ok(Arc::new(array.as_primitive::<Decimal128Type>().clone().with_data_type(wanted)));
            }
            (own, wanted) if *own == wanted => return Ok(array.clone()),
            (DataType::Int32 | DataType::Int64, wanted) => return cast(array, &wanted),
            _ => {}
        }
    }
    match array.data_type() {
        DataType::Int32 => integers(array.as_primitive::<Int32Type>().iter(), form, kind),
        DataType::Int64 => integers(array.as_primitive::<Int64Type>().iter(), form, kind),
        DataType::Decimal128(..) => integers(array.as_primitive::<Decimal128Type>().iter(), form, kind),
        DataType::Float64 => {
            gather(array.as_primitive::<Float64Type>().iter(), kind, |it, into| Ok(into.push(Cell::Float(it))?))
        }
        DataType::Utf8View if matches!(kind, Kind::Char(_)) => {
            gather(array.as_string_view().iter(), kind, |text, into| Ok(into.push(Cell::Text(text))?))
        }
        DataType::Utf8View => gather(array.as_string_view().iter(), kind, |text, into| feed.parser.push(text, into)),
        DataType::FixedSizeBinary(_) => {
            gather(array.as_fixed_size_binary().iter(), kind, |bytes, into| Ok(push_bytes(bytes, form, kind, into)?))
        }
        _ => {
            let rows = (0..array.len()).map(|row| array.is_valid(row).then_some(row));
            gather(rows, kind, |row, into| Ok(into.push(Cell::Text(&nested::spell(array, row)?))?))
        }
    }
}

/// Brings the rarer ways of storing a number to the usual ones.
fn widen(array: &ArrayRef) -> Result<ArrayRef, String> {
    match array.data_type() {
        DataType::Boolean => cast(array, &DataType::Int32),
        DataType::UInt32 => cast(array, &DataType::Int64),
        DataType::UInt64 => cast(array, &DataType::Decimal128(38, 0)),
        DataType::Decimal256(_, scale) => cast(array, &DataType::Decimal128(38, *scale)),
        DataType::Float16 | DataType::Float32 => cast(array, &DataType::Float64),
        _ => Ok(array.clone()),
    }
}

fn cast(array: &ArrayRef, to: &DataType) -> Result<ArrayRef, String> {
    // By default a value that does not fit would become NULL.
    cast_with_options(array, to, &CastOptions { safe: false, ..CastOptions::default() }).map_err(|it| it.to_string())
}

/// Whether the stored values are already in the kind's units.
fn is_held_alike(form: Form, kind: Kind) -> bool {
    match (form, kind) {
        (Form::Sql(ty), Kind::Exact { scale, .. }) => ty.digits().is_some_and(|(_, own)| own == scale),
        (Form::TEXT, _) => kind == Kind::Text,
        (_, Kind::Timestamp { scale }) => form.places() == scale,
        (_, Kind::Time) => form.places() == 9,
        _ => matches!(kind, Kind::Float | Kind::Date | Kind::Binary),
    }
}

fn integers<T: Into<i128>>(
    values: impl ExactSizeIterator<Item = Option<T>>,
    form: Form,
    kind: Kind,
) -> Result<ArrayRef, String> {
    let scale = if let Form::Sql(ty) = form { ty.digits().map(|(_, scale)| scale) } else { None };
    let nanos_each = power_of_ten(9 - form.places());
    gather(values, kind, |value, into| {
        let cell = match (form, scale) {
            (_, Some(scale)) => Cell::Exact { units: value.into(), scale },
            (Form::Sql(Type::Time(_)), _) => {
                Cell::Time((value.into() * nanos_each).try_into().map_err(|_| "a time is out of range")?)
            }
            _ => Cell::Timestamp(value.into() * nanos_each),
        };
        into.push(cell).map_err(|reason| format!("{cell} cannot be compared: {reason}"))
    })
}

fn push_bytes(bytes: &[u8], form: Form, kind: Kind, into: &mut Builder) -> Result<(), &'static str> {
    let little_endian = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | i128::from(byte));
    match (form, bytes.len()) {
        (Form::Sql(Type::Guid), _) => {
            into.push(Cell::Text(&spell_uuid(u128::from_be_bytes(bytes.try_into().map_err(|_| OUT_OF_RANGE)?))))
        }
        (Form::Instant(_), 12) => {
            let (nanos, day) = (little_endian(&bytes[..8]) as i64, little_endian(&bytes[8..]) as i32);
            into.push(Cell::Timestamp(i128::from(i64::from(day) - JULIAN_EPOCH) * DAY + i128::from(nanos)))
        }
        (Form::Span, 12) => {
            let [months, days, millis] = [0, 4, 8].map(|at| little_endian(&bytes[at..at + 4]));
            let (months, nanos) = (months as i32, i128::from(days as i32) * DAY + millis * (SECOND / 1000));
            match kind {
                Kind::Months if nanos == 0 => into.push(Cell::Months(months)),
                Kind::Duration if months == 0 => into.push(Cell::Duration(nanos)),
                Kind::Nested => into.push(Cell::Text(&format!("{} {}", Cell::Months(months), Cell::Duration(nanos)))),
                _ => Err("an interval has fields that the source's type lacks"),
            }
        }
        _ => into.push(Cell::Binary(bytes)),
    }
}

fn gather<T>(
    values: impl ExactSizeIterator<Item = Option<T>>,
    kind: Kind,
    push: impl Fn(T, &mut Builder) -> Result<(), String>,
) -> Result<ArrayRef, String> {
    let mut builder = Builder::new(kind, values.len());
    for value in values {
        match value {
            Some(value) => push(value, &mut builder)?,
            None => builder.push_null(),
        }
    }
    Ok(builder.finish())
}
