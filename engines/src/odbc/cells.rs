//! Turns what a driver returns into values.
//!
//! Everything but binary is read as text, because ODBC's own structures lose digits of decimals and times, and offsets.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeZone};
use chrono_tz::Tz;
use odbc_api::sys::SqlDataType as Code;
use sqlparity_emulation::outcome::{ResultColumn, ResultSet};
use sqlparity_emulation::value::{Date, Decimal, Family, Rows, Time, Timestamp, Type, Value, Zoned, ZonedTime};
use sqlparity_emulation::value::{Interval, IntervalField, IntervalType, TICKS_PER_DAY};

const TICK_DIGITS: u8 = 7;

/// A result set as the driver gives it.
#[derive(Default)]
pub struct Grid {
    pub headings: Vec<Heading>,
    /// Row by row.
    pub cells: Vec<Option<Vec<u8>>>,
}

pub struct Heading {
    name: String,
    type_name: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bit,
    Exact,
    Real,
    Float,
    Text,
    Binary,
    Date,
    Time,
    Timestamp,
    Zoned,
    Interval,
    Guid,
    Unknown,
}

impl Heading {
    /// The server's name for a type decides where ODBC has no code for it, or drivers give a misleading one.
    pub fn new(name: String, type_name: &str, code: Code) -> Self {
        let type_name = type_name.to_ascii_lowercase();
        let kind = match (type_name.as_str(), code) {
            ("bool" | "boolean", _) | (_, Code::EXT_BIT) => Kind::Bit,
            ("timestamptz" | "datetimeoffset" | "timestamp with time zone" | "timestamp_tz" | "timestamp_ltz", _) => {
                Kind::Zoned
            }
            ("time" | "timetz" | "time with time zone", _) | (_, Code::TIME) => Kind::Time,
            ("uuid" | "uniqueidentifier", _) => Kind::Guid,
            ("interval", _) => Kind::Interval,
            ("xml", _) => Kind::Text,
            ("number", _) => Kind::Exact,
            (name, _) if name.starts_with('_') || name.starts_with("period") || name == "sql_variant" => Kind::Unknown,
            (_, Code::EXT_TINY_INT | Code::SMALLINT | Code::INTEGER | Code::EXT_BIG_INT) => Kind::Exact,
            (_, Code::NUMERIC | Code::DECIMAL) => Kind::Exact,
            (_, Code::REAL) => Kind::Real,
            (_, Code::FLOAT | Code::DOUBLE) => Kind::Float,
            (_, Code::CHAR | Code::VARCHAR | Code::EXT_LONG_VARCHAR) => Kind::Text,
            (_, Code::EXT_W_CHAR | Code::EXT_W_VARCHAR | Code::EXT_W_LONG_VARCHAR) => Kind::Text,
            (_, Code::EXT_BINARY | Code::EXT_VAR_BINARY | Code::EXT_LONG_VAR_BINARY) => Kind::Binary,
            (_, Code::DATE) => Kind::Date,
            (_, Code::TIMESTAMP) => Kind::Timestamp,
            _ => Kind::Unknown,
        };
        // PostgreSQL's word for a column that has no name.
        Self { name: if name == "?column?" { String::new() } else { name }, type_name, kind }
    }

    pub fn is_binary(&self) -> bool {
        self.kind == Kind::Binary
    }

    fn column(&self) -> ResultColumn {
        let family = match self.kind {
            Kind::Bit | Kind::Exact | Kind::Real | Kind::Float => Family::Number,
            Kind::Text => Family::Text,
            Kind::Binary => Family::Binary,
            Kind::Date => Family::Date,
            Kind::Time => Family::Time,
            Kind::Timestamp | Kind::Zoned => Family::Timestamp,
            Kind::Interval => Family::Interval,
            Kind::Guid => Type::Guid.family(),
            Kind::Unknown => Family::Other,
        };
        ResultColumn { name: self.name.as_str().into(), type_name: self.type_name.as_str().into(), family, ty: None }
    }

    fn value(&self, bytes: &[u8], zone: Tz) -> Option<Value> {
        if self.is_binary() {
            return Some(Value::Binary(bytes.into()));
        }
        let text = str::from_utf8(bytes).ok()?;
        Some(match self.kind {
            Kind::Text => Value::text(text),
            Kind::Bit => Value::Int(truth(text)?.into()),
            Kind::Exact => exact(text.trim())?,
            Kind::Real => Value::Float(text.trim().parse::<f32>().ok()?.into()),
            Kind::Float => Value::Float(text.trim().parse().ok()?),
            Kind::Date => Value::Date(Date::from_naive(NaiveDate::parse_from_str(text, "%Y-%m-%d").ok()?)?),
            Kind::Time => time(text)?,
            Kind::Timestamp | Kind::Zoned => timestamp(text, (self.kind == Kind::Zoned).then_some(zone))?,
            Kind::Interval => interval(text)?,
            Kind::Guid => Value::Guid(uuid::Uuid::try_parse(text).ok()?.into_bytes()),
            Kind::Binary | Kind::Unknown => return None,
        })
    }
}

impl Grid {
    /// `zone` is the session's. The error describes a value that cannot be held exactly.
    pub fn result_set(&self, zone: Tz) -> Result<ResultSet, String> {
        let mut rows = Rows::new(self.headings.len());
        for row in self.cells.chunks(self.headings.len()) {
            let values = row.iter().zip(&self.headings).map(|(cell, heading)| {
                let Some(bytes) = cell else { return Ok(Value::Null) };
                let unreadable = || format!("the {} value {:.60}", heading.type_name, String::from_utf8_lossy(bytes));
                heading.value(bytes, zone).ok_or_else(unreadable)
            });
            rows.push(values.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(ResultSet { columns: self.headings.iter().map(Heading::column).collect(), rows, tie_ends: None, span: None })
    }

    /// For queries of the catalog. NULL is empty.
    pub fn texts(&self) -> Vec<Vec<String>> {
        let text = |cell: &Option<Vec<u8>>| String::from_utf8_lossy(cell.as_deref().unwrap_or_default()).into_owned();
        self.cells.chunks(self.headings.len()).map(|row| row.iter().map(text).collect()).collect()
    }
}

/// psqlODBC has an option to give true as -1.
fn truth(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "1" | "-1" | "t" | "true" => Some(true),
        "0" | "f" | "false" => Some(false),
        _ => None,
    }
}

fn exact(text: &str) -> Option<Value> {
    // PostgreSQL's results may have more than 38 digits only by their trailing zeros.
    let shortest = || text.contains('.').then(|| text.trim_end_matches('0').trim_end_matches('.'));
    let decimal = || Decimal::parse(text).or_else(|| Decimal::parse(shortest()?)).map(Value::Decimal);
    text.parse().map(Value::Int).ok().or_else(decimal)
}

fn time(text: &str) -> Option<Value> {
    let (time, rest) = NaiveTime::parse_and_remainder(text, "%H:%M:%S%.f").ok()?;
    let time = Time::from_naive(time);
    Some(if rest.is_empty() { Value::Time(time) } else { Value::ZonedTime(ZonedTime::from_local(time, offset(rest)?)) })
}

/// Some drivers give an instant as the session's local time, which is ambiguous in the hour that repeats.
fn timestamp(text: &str, zone: Option<Tz>) -> Option<Value> {
    let (naive, rest) = NaiveDateTime::parse_and_remainder(text, "%Y-%m-%d %H:%M:%S%.f").ok()?;
    let local = Timestamp::from_naive(naive)?;
    let (local, minutes) = match (rest, zone) {
        ("", None) => return Some(Value::Timestamp(local)),
        ("", Some(zone)) => {
            let seconds = zone.offset_from_local_datetime(&naive).single()?.fix().local_minus_utc();
            (local, i16::try_from(seconds / 60).ok().filter(|_| seconds % 60 == 0)?)
        }
        (written, _) => (local, offset(written)?),
    };
    Zoned::from_local(local, minutes).map(Value::Zoned)
}

/// In minutes, from `+05`, `+0530` or `+05:30`.
fn offset(text: &str) -> Option<i16> {
    let digits = text.trim().strip_prefix(['+', '-'])?.replace(':', "");
    let (hours, minutes) = digits.split_at_checked(2).filter(|(_, minutes)| minutes.len() <= 2)?;
    let minutes = hours.parse::<i16>().ok()? * 60 + if minutes.is_empty() { 0 } else { minutes.parse().ok()? };
    Some(if text.contains('-') { -minutes } else { minutes })
}

/// As PostgreSQL writes one, such as `1 year 2 mons` or `-3 days +04:05:06.5`. Ours count months or time, never both.
fn interval(text: &str) -> Option<Value> {
    let (mut months, mut ticks, mut words) = (0_i64, 0_i64, text.split_whitespace());
    while let Some(word) = words.next() {
        let Ok(count) = word.parse::<i32>().map(i64::from) else {
            let add = |sum: i64, part| {
                let part = Decimal::parse_rounded(part, TICK_DIGITS)?.units();
                sum.checked_mul(60)?.checked_add(part.try_into().ok()?)
            };
            let time = word.trim_start_matches(['+', '-']).split(':').try_fold(0, add)?;
            ticks = ticks.checked_add(if word.starts_with('-') { -time } else { time })?;
            continue;
        };
        match words.next()?.trim_end_matches('s') {
            "year" => months += 12 * count,
            "mon" => months += count,
            "day" => ticks = count.checked_mul(TICKS_PER_DAY)?,
            _ => return None,
        }
    }
    let (first, last, units) = match (months, ticks) {
        (0, ticks) => (IntervalField::Day, IntervalField::Second, ticks),
        (months, 0) => (IntervalField::Year, IntervalField::Month, months),
        _ => return None,
    };
    Some(Value::Interval(Interval { units, ty: IntervalType { first, last, digits: 4, fraction: 6 } }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(type_name: &str, code: Code, text: &str) -> Option<String> {
        let value = Heading::new(String::new(), type_name, code).value(text.as_bytes(), Tz::Europe__London);
        value.map(|value| value.to_string())
    }

    #[test]
    fn no_digit_is_lost() {
        let digits = "-1234567890123456789012345678.0123456789";
        assert_eq!(read("decimal", Code::DECIMAL, digits).unwrap(), digits);
        assert_eq!(read("money", Code::DECIMAL, ".5000").unwrap(), "0.5000");
        assert_eq!(read("time", Code::UNKNOWN_TYPE, "23:59:59.9999999").unwrap(), "23:59:59.9999999");
        let zoned = read("datetimeoffset", Code::UNKNOWN_TYPE, "2024-02-29 13:04:05.1234567 -05:30").unwrap();
        assert!(zoned.starts_with("2024-02-29 13:04:05.1234567") && zoned.ends_with("-05:30"), "{zoned}");
    }

    #[test]
    fn a_local_time_that_repeats_is_no_instant() {
        assert!(read("timestamptz", Code::UNKNOWN_TYPE, "2024-07-01 12:00:00").unwrap().ends_with("+01:00"));
        assert_eq!(read("timestamptz", Code::UNKNOWN_TYPE, "2024-10-27 01:30:00"), None);
    }
}
