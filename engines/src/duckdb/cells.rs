//! DuckDB's result types, and the values that it sends in encodings of its own.

use arrow::array::{Array, AsArray, StructArray};
use arrow::datatypes::{DataType, Field, TimeUnit};
use duckdb::core::{LogicalTypeHandle, LogicalTypeId as Id};
use sqlparity_emulation::outcome::ResultColumn;
use sqlparity_emulation::value::{Family, Rows, TICKS_PER_DAY, Value, ZonedTime, offset_text};

use crate::cells::{self, integer, time, time_text};

pub fn column(field: &Field, ty: &LogicalTypeHandle) -> ResultColumn {
    let (type_name, family) = match (ty.id(), field.data_type()) {
        // The client has no name for this type.
        (Id::Unsupported, DataType::Timestamp(TimeUnit::Nanosecond, Some(_))) => {
            ("timestamptz_ns".to_owned(), Family::Timestamp)
        }
        _ => describe(ty),
    };
    ResultColumn { name: field.name().into(), type_name: type_name.into(), family, ty: None }
}

/// Adds a chunk's rows. The error is the name of a type that cannot be read.
pub fn append(rows: &mut Rows, types: &[LogicalTypeHandle], chunk: &StructArray) -> Result<(), String> {
    let mut cells = Vec::with_capacity(types.len());
    for row in 0..chunk.len() {
        for (ty, array) in types.iter().zip(chunk.columns()) {
            cells.push(cell(ty, array, row).ok_or_else(|| describe(ty).0)?);
        }
        rows.push(cells.drain(..));
    }
    Ok(())
}

fn describe(ty: &LogicalTypeHandle) -> (String, Family) {
    let child = |index| describe(&ty.child(index)).0;
    let members = || {
        let members = (0..ty.num_children()).map(|index| format!("{} {}", ty.child_name(index), child(index)));
        members.collect::<Vec<_>>().join(", ")
    };
    let (name, family) = match ty.id() {
        Id::Decimal => (format!("decimal({},{})", ty.decimal_width(), ty.decimal_scale()), Family::Number),
        Id::List | Id::Array => (format!("{}[]", child(0)), Family::Other),
        Id::Map => (format!("map({}, {})", child(0), child(1)), Family::Other),
        Id::Struct => (format!("struct({})", members()), Family::Other),
        Id::Union => (format!("union({})", members()), Family::Other),
        Id::SqlNull => ("null".to_owned(), Family::Number),
        Id::TimeNs => ("time_ns".to_owned(), Family::Time),
        Id::TimeTZ => ("time with time zone".to_owned(), Family::Time),
        Id::TimestampS => ("timestamp_s".to_owned(), Family::Timestamp),
        Id::TimestampMs => ("timestamp_ms".to_owned(), Family::Timestamp),
        Id::TimestampNs => ("timestamp_ns".to_owned(), Family::Timestamp),
        Id::TimestampTZ => ("timestamp with time zone".to_owned(), Family::Timestamp),
        id => (format!("{id:?}").to_lowercase(), plain_family(id)),
    };
    (ty.get_alias().map_or(name, |alias| alias.to_lowercase()), family)
}

fn plain_family(id: Id) -> Family {
    match id {
        Id::Tinyint | Id::Smallint | Id::Integer | Id::Bigint | Id::Hugeint | Id::Bignum => Family::Number,
        Id::UTinyint | Id::USmallint | Id::UInteger | Id::UBigint | Id::UHugeint => Family::Number,
        Id::Boolean | Id::Float | Id::Double => Family::Number,
        Id::Varchar | Id::Enum | Id::Uuid => Family::Text,
        Id::Blob | Id::Geometry => Family::Binary,
        Id::Date => Family::Date,
        Id::Time => Family::Time,
        Id::Timestamp => Family::Timestamp,
        Id::Interval => Family::Interval,
        _ => Family::Other,
    }
}

fn cell(ty: &LogicalTypeHandle, array: &dyn Array, row: usize) -> Option<Value> {
    if array.is_null(row) || array.data_type().is_null() {
        return Some(Value::Null);
    }
    let bytes = || Some(array.as_binary_opt::<i32>()?.value(row));
    let fixed = || Some(array.as_fixed_size_binary_opt()?.value(row));
    Some(match ty.id() {
        Id::Hugeint => integer(i128::from_ne_bytes(fixed()?.try_into().ok()?).to_string()),
        Id::UHugeint => integer(u128::from_ne_bytes(fixed()?.try_into().ok()?).to_string()),
        Id::Bignum => integer(bignum_digits(bytes()?)?),
        Id::Uuid => Value::Guid(fixed()?.try_into().ok()?),
        Id::Bit => {
            let (padding, bits) = bytes()?.split_first()?;
            Value::text(bits.iter().map(|byte| format!("{byte:08b}")).collect::<String>().get((*padding).into()..)?)
        }
        Id::TimeTZ => zoned_time(u64::from_ne_bytes(fixed()?.try_into().ok()?)),
        Id::List | Id::Array | Id::Map | Id::Struct | Id::Union => {
            cells::nested(array, row, &|index, array, row| cell(&ty.child(index), array, row))?
        }
        _ => cells::cell(array, row)?,
    })
}

/// A BIGNUM is three bytes of header and then its magnitude, most significant byte first. If it is negative,
/// every bit is inverted.
fn bignum_digits(bytes: &[u8]) -> Option<String> {
    let negative = bytes.first()? & 0x80 == 0;
    let mut digits = vec![0_u32];
    for &byte in bytes.get(3..)? {
        let mut carry = u32::from(if negative { !byte } else { byte });
        for digit in &mut digits {
            (*digit, carry) = ((*digit * 256 + carry) % 10, (*digit * 256 + carry) / 10);
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
    }
    let magnitude = digits.iter().rev().filter_map(|&digit| char::from_digit(digit, 10));
    Some(negative.then_some('-').into_iter().chain(magnitude).collect())
}

/// A TIMETZ is 40 bits of microseconds, and 24 that count down from the largest offset in seconds.
fn zoned_time(bits: u64) -> Value {
    const MAX_OFFSET: i64 = 16 * 3600 - 1;
    let offset = MAX_OFFSET - (bits & 0xFF_FFFF) as i64;
    let (nanos, minutes) = (i128::from(bits >> 24) * 1000, (offset / 60) as i16);
    match time(nanos) {
        Value::Time(local) if offset % 60 == 0 && local.0 < TICKS_PER_DAY => {
            Value::ZonedTime(ZonedTime::from_local(local, minutes))
        }
        _ => Value::text(time_text(nanos) + &offset_text(minutes)),
    }
}
