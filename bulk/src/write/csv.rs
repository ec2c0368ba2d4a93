//! CSV as in RFC 4180, in UTF-8 with a header and LF. NULL is an empty cell without quotes.

use std::fs::File;
use std::io::{self, Write};
use std::iter;

use arrow::array::{Array, ArrowPrimitiveType, AsArray, RecordBatch};
use arrow::datatypes::{self as types, DataType, SchemaRef};
use chrono::Datelike;
use sqlparity_emulation::value::{Date, TICKS_PER_SECOND, Time, Timestamp, Value};

const TICKS_PER_MICROSECOND: i64 = 10;
/// For each byte, wherever it stands in a cell.
const NEEDS_QUOTES: [bool; 256] = {
    let (mut all, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        all[byte as usize] = matches!(byte, b',' | b'"' | b'\\' | ..b' ');
        byte += 1;
    }
    all
};

/// Appends the cell in a row, which is not NULL.
type Printer<'a> = Box<dyn Fn(&mut Vec<u8>, usize) -> io::Result<()> + 'a>;

pub fn write(
    mut file: File,
    schema: SchemaRef,
    batches: impl Iterator<Item = io::Result<RecordBatch>>,
) -> io::Result<()> {
    let mut lines = Vec::new();
    for field in schema.fields() {
        text(&mut lines, field.name())?;
        lines.push(b',');
    }
    end_line(&mut lines);
    file.write_all(&lines)?;
    for batch in batches {
        let batch = batch?;
        let columns = batch.columns().iter().map(|array| Ok((array.nulls(), printer(array)?)));
        let columns = columns.collect::<io::Result<Vec<_>>>()?;
        lines.clear();
        for row in 0..batch.num_rows() {
            for (nulls, print) in &columns {
                if nulls.is_none_or(|nulls| nulls.is_valid(row)) {
                    print(&mut lines, row)?;
                }
                lines.push(b',');
            }
            end_line(&mut lines);
        }
        file.write_all(&lines)?;
    }
    Ok(())
}

fn end_line(lines: &mut Vec<u8>) {
    lines.pop_if(|last| *last == b',');
    lines.push(b'\n');
}

fn printer(array: &dyn Array) -> io::Result<Printer<'_>> {
    let epoch = Date::YEAR_1970.at(Time::MIDNIGHT).0;
    Ok(match *array.data_type() {
        DataType::Boolean => {
            let array = array.as_boolean();
            Box::new(|out, row| out.write_all(if array.value(row) { b"1" } else { b"0" }))
        }
        DataType::Int8 => integers::<types::Int8Type>(array),
        DataType::Int16 => integers::<types::Int16Type>(array),
        DataType::Int32 => integers::<types::Int32Type>(array),
        DataType::Int64 => integers::<types::Int64Type>(array),
        DataType::Decimal128(_, scale) => {
            printed::<types::Decimal128Type>(array, move |out, units| decimal(out, units, scale as usize))
        }
        // Widened, since the shortest digits of the greatest `real` are beyond its range when read as a `float`.
        DataType::Float32 => values::<types::Float32Type>(array, |number| Value::Float(number.into())),
        DataType::Float64 => values::<types::Float64Type>(array, Value::Float),
        DataType::Date32 => printed::<types::Date32Type>(array, |out, days| date(out, Date(Date::YEAR_1970.0 + days))),
        DataType::Time64(_) => printed::<types::Time64MicrosecondType>(array, |out, micros| {
            time(out, Time(micros * TICKS_PER_MICROSECOND))
        }),
        DataType::Timestamp(..) => printed::<types::TimestampMicrosecondType>(array, move |out, micros| {
            let timestamp = Timestamp(epoch + micros * TICKS_PER_MICROSECOND);
            date(out, timestamp.date());
            out.push(b' ');
            time(out, timestamp.time());
        }),
        DataType::Utf8 => {
            let array = array.as_string::<i32>();
            Box::new(|out, row| text(out, array.value(row)))
        }
        // Without `0x`, as bcp and BTEQ write it.
        DataType::Binary => {
            let array = array.as_binary::<i32>();
            Box::new(|out, row| match array.value(row) {
                [] => text(out, ""),
                bytes => bytes.iter().try_for_each(|byte| write!(out, "{byte:02X}")),
            })
        }
        ref other => return Err(io::Error::other(format!("{other} has no form in CSV"))),
    })
}

fn integers<T: ArrowPrimitiveType<Native: itoa::Integer>>(array: &dyn Array) -> Printer<'_> {
    printed::<T>(array, |out, number| out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()))
}

fn printed<T: ArrowPrimitiveType>(array: &dyn Array, print: impl Fn(&mut Vec<u8>, T::Native) + 'static) -> Printer<'_> {
    let array = array.as_primitive::<T>();
    Box::new(move |out, row| {
        print(out, array.value(row));
        Ok(())
    })
}

fn values<T: ArrowPrimitiveType>(array: &dyn Array, value: impl Fn(T::Native) -> Value + 'static) -> Printer<'_> {
    let array = array.as_primitive::<T>();
    Box::new(move |out, row| write!(out, "{}", value(array.value(row))))
}

/// These three write what a [`Value`] shows, in a fraction of the time that formatting takes.
fn decimal(out: &mut Vec<u8>, units: i128, scale: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(units.unsigned_abs()) {
        Ok(short) => buffer.format(short),
        Err(_) => buffer.format(units.unsigned_abs()),
    };
    let (whole, fraction) = digits.as_bytes().split_at(digits.len().saturating_sub(scale));
    out.extend((units < 0).then_some(b'-'));
    out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
    if scale > 0 {
        out.push(b'.');
        out.extend(iter::repeat_n(b'0', scale - fraction.len()).chain(fraction.iter().copied()));
    }
}

fn date(out: &mut Vec<u8>, date: Date) {
    let date = date.naive();
    let [a, b, c, d] = digits(date.year() as u32);
    let ([e, f], [g, h]) = (digits(date.month()), digits(date.day()));
    out.extend([a, b, c, d, b'-', e, f, b'-', g, h]);
}

fn time(out: &mut Vec<u8>, time: Time) {
    let seconds = (time.0 / TICKS_PER_SECOND) as u32;
    let [[a, b], [c, d], [e, f]] = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(digits::<2>);
    out.extend([a, b, b':', c, d, b':', e, f]);
    if time.fraction() > 0 {
        out.push(b'.');
        out.extend(digits::<7>(time.fraction() as u32));
        while out.pop_if(|last| *last == b'0').is_some() {}
    }
}

/// The last few, with zeros in front.
fn digits<const COUNT: usize>(number: u32) -> [u8; COUNT] {
    std::array::from_fn(|at| b'0' + (number / 10_u32.pow((COUNT - 1 - at) as u32) % 10) as u8)
}

/// Quotes also keep a reader from trimming a cell, or from taking it for NULL or a comment.
fn text(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let is_plain = !matches!(text, "" | "NULL" | "?")
        && !matches!(text.as_bytes(), [b' ' | b'#', ..] | [0xEF, 0xBB, 0xBF, ..] | [.., b' '])
        && !text.bytes().fold(false, |found, byte| found | NEEDS_QUOTES[usize::from(byte)]);
    if is_plain { out.write_all(text.as_bytes()) } else { write!(out, "\"{}\"", text.replace('"', "\"\"")) }
}

#[cfg(test)]
mod tests {
    use sqlparity_emulation::value::{Decimal, TICKS_PER_DAY};

    use super::*;

    fn written(write: impl Fn(&mut Vec<u8>)) -> String {
        let mut out = Vec::new();
        write(&mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn cells_are_written_as_values_show_themselves() {
        for units in [0, 5, -5, 100, -12_345, u64::MAX.into(), 1 - 10_i128.pow(38)] {
            for scale in [0, 1, 2, 3, 38] {
                assert_eq!(written(|out| decimal(out, units, scale.into())), Decimal::new(units, scale).to_string());
            }
        }
        for (year, month, day) in [(1, 1, 1), (987, 10, 9), (2024, 2, 29), (9999, 12, 31)] {
            let day = Date::from_ymd(year, month, day).unwrap();
            assert_eq!(written(|out| date(out, day)), day.to_string());
        }
        for ticks in [0, 10, TICKS_PER_SECOND / 2, 36_610 * TICKS_PER_SECOND, TICKS_PER_DAY - 1] {
            assert_eq!(written(|out| time(out, Time(ticks))), Time(ticks).to_string());
        }
    }
}
