//! Reads dates, times and intervals.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate};
use sqlparity_emulation::value::{IntervalField, IntervalType, Type};

use super::number::{digits, sign};
use super::{Cell, Form, Locale, OUT_OF_RANGE, Parsed, ensure};
use crate::extract::cell::{DAY, EPOCH_DAY, HOUR, MINUTE, SECOND, power_of_ten};
use crate::extract::format::DateOrder;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const NOT_A_DATE: &str = "a date is written 2024-02-29";
const NOT_A_TIME: &str = "a time is written 13:04:05.25, and an offset +05:30";
const NOT_AN_INTERVAL: &str = "an interval is written as in a literal, such as 3-06 or 2 04:30:00";

/// A value of a date, time or timestamp type. One that has no offset is at +00:00.
#[inline]
pub(in crate::extract) fn temporal(text: &str, ty: Type, locale: Locale) -> Parsed<Cell<'static>> {
    let mut text = Cursor(text.as_bytes());
    let has_date = !matches!(ty, Type::Time(_) | Type::ZonedTime(_));
    let days = if has_date { text.date(locale)? } else { 0 };
    if ty == Type::Date && text.0.is_empty() {
        return Ok(Cell::Date(days));
    }
    let has_clock = !has_date || text.take(b" T").is_some();
    let nanos = if has_clock { text.clock(Form::Sql(ty).places())? } else { 0 };
    let offset = text.offset().filter(|_| text.0.is_empty()).ok_or(NOT_A_TIME)?;
    ensure(offset == 0 || Form::Sql(ty).has_offset(), "it has an offset, and the type has none")?;
    let utc = i128::from(days) * DAY + nanos - i128::from(offset) * MINUTE;
    Ok(match ty {
        Type::Date => ensure(nanos == 0, "it has a time of day").map(|()| Cell::Date(days))?,
        Type::Time(_) => Cell::Time(nanos as i64),
        Type::ZonedTime(_) => Cell::ZonedTime { utc, offset },
        Type::Zoned(_) => Cell::Zoned { utc, offset },
        _ => Cell::Timestamp(utc),
    })
}

pub(super) fn interval(text: &str, ty: IntervalType) -> Parsed<Cell<'static>> {
    let (negative, rest) = sign(text.as_bytes());
    let mut text = Cursor(rest.trim_ascii_start());
    let unit = |field: IntervalField| [12, 1, DAY, HOUR, MINUTE, SECOND][field as usize];
    let first = i128::from(text.number(1..=9).ok_or(NOT_AN_INTERVAL)?);
    ensure(first < power_of_ten(ty.digits), OUT_OF_RANGE)?;
    let mut total = first * unit(ty.first);
    for pair in IntervalField::ALL[ty.first as usize..=ty.last as usize].windows(2) {
        let count = text.take(b"- :").and_then(|_| text.number(1..=2)).ok_or(NOT_AN_INTERVAL)?;
        let part = i128::from(count) * unit(pair[1]);
        ensure(part < unit(pair[0]), OUT_OF_RANGE)?;
        total += part;
    }
    if ty.last == IntervalField::Second {
        total += text.fraction(ty.fraction)?;
    }
    ensure(text.0.is_empty(), NOT_AN_INTERVAL)?;
    let total = if negative { -total } else { total };
    Ok(if ty.counts_months() {
        Cell::Months(total.try_into().map_err(|_| OUT_OF_RANGE)?)
    } else {
        Cell::Duration(total)
    })
}

/// The text that is yet to be read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    /// Days since 1970.
    #[inline]
    fn date(&mut self, locale: Locale) -> Parsed<i32> {
        let (year, month, day) = self.iso_date().map_or_else(|| self.other_date(locale), Ok)?;
        let date = NaiveDate::from_ymd_opt(year as i32, month, day).filter(|_| year > 0);
        Ok(date.ok_or("there is no such date")?.num_days_from_ce() - EPOCH_DAY)
    }

    /// Exactly as `2024-02-29`, which takes no search for the ends of its fields.
    #[inline]
    fn iso_date(&mut self) -> Option<(u32, u32, u32)> {
        let &[a, b, c, d, b'-', e, f, b'-', g, h, ref rest @ ..] = self.0 else { return None };
        let is_date = [a, b, c, d, e, f, g, h].iter().all(u8::is_ascii_digit) && digits(rest).0.is_empty();
        is_date.then(|| {
            self.0 = rest;
            (value(&[a, b, c, d]), value(&[e, f]), value(&[g, h]))
        })
    }

    fn other_date(&mut self, locale: Locale) -> Parsed<(u32, u32, u32)> {
        Ok(match digits(self.0).0.len() {
            8 => self.number(8..=8).map(|all| (all / 10_000, all / 100 % 100, all % 100)).ok_or(NOT_A_DATE)?,
            4 => {
                let mut field = |length| self.number(length).zip(self.take(b"-/.")).map(|(field, _)| field);
                let (year, month) = field(4..=4).zip(field(1..=2)).ok_or(NOT_A_DATE)?;
                (year, month, self.number(1..=2).ok_or(NOT_A_DATE)?)
            }
            _ => self.named_date().map_or_else(|| self.local_date(locale), Ok)?,
        })
    }

    /// As `29-Feb-2024` or `Feb 29 2024`. Nothing is taken from any other text.
    fn named_date(&mut self) -> Option<(u32, u32, u32)> {
        let mut text = Cursor(self.0);
        let day = text.number(1..=2).inspect(|_| text.skip(b"- "));
        let (month, _) = (1..).zip(MONTHS).find(|(_, name)| text.word(name))?;
        text.skip(b"- ");
        let day = day.or_else(|| text.number(1..=2))?;
        text.skip(b", ");
        let year = text.number(4..=4)?;
        self.0 = text.0;
        Some((year, month, day))
    }

    /// A date whose year comes last.
    fn local_date(&mut self, locale: Locale) -> Parsed<(u32, u32, u32)> {
        let mut field = || self.number(1..=2).zip(self.take(b"-/."));
        let ((first, mark), (second, _)) = field().zip(field()).ok_or(NOT_A_DATE)?;
        let year = self.number(4..=4).ok_or("its year lacks the century; export it as YYYY-MM-DD")?;
        match locale.dates {
            Some(DateOrder::DayFirst) => Ok((year, second, first)),
            Some(DateOrder::MonthFirst) => Ok((year, first, second)),
            None if mark == b'.' || first > 12 || first == second => Ok((year, second, first)),
            None if second > 12 => Ok((year, first, second)),
            None => Err("either the day or the month may be first; say --csv dates=dmy or --csv dates=mdy"),
        }
    }

    /// Nanoseconds since midnight.
    #[inline]
    fn clock(&mut self, places: u8) -> Parsed<i128> {
        self.skip(b" ");
        let hour = self.number(1..=2).ok_or(NOT_A_TIME)?;
        let minute = self.take(b":").and_then(|_| self.number(2..=2)).ok_or(NOT_A_TIME)?;
        let second = self.take(b":").map_or(Some(0), |_| self.number(2..=2)).ok_or(NOT_A_TIME)?;
        let fraction = self.fraction(places)?;
        let hour = match (self.word("AM"), self.word("PM")) {
            (false, false) => hour,
            (am, pm) if am != pm && (1..=12).contains(&hour) => hour % 12 + if pm { 12 } else { 0 },
            _ => return Err(NOT_A_TIME),
        };
        ensure(hour < 24 && minute < 60 && second < 60, "there is no such time")?;
        Ok(i128::from(hour * 3600 + minute * 60 + second) * SECOND + fraction)
    }

    /// The nanoseconds after a decimal mark, if one comes next.
    #[inline]
    fn fraction(&mut self, places: u8) -> Parsed<i128> {
        if self.take(b".,").is_none() {
            return Ok(0);
        }
        let (all, rest) = digits(self.0);
        self.0 = rest;
        let (kept, excess) = all.split_at(all.len().min(places.into()));
        ensure(excess.iter().all(|&digit| digit == b'0'), "it has more places of a second than the type")?;
        Ok(i128::from(value(kept)) * power_of_ten(9 - kept.len() as u8))
    }

    /// Minutes east of Greenwich.
    #[inline]
    fn offset(&mut self) -> Option<i16> {
        if self.0.is_empty() || self.word("Z") || self.word("UTC") {
            return Some(0);
        }
        self.skip(b" ");
        let sign = if self.take(b"+-")? == b'-' { -1 } else { 1 };
        let (hours, minutes) = match self.number(4..=4) {
            Some(both) => (both / 100, both % 100),
            None => (self.number(1..=2)?, self.take(b":").map_or(Some(0), |_| self.number(2..=2))?),
        };
        (hours < 24 && minutes < 60).then(|| sign * (hours * 60 + minutes) as i16)
    }

    #[inline]
    fn number(&mut self, length: RangeInclusive<usize>) -> Option<u32> {
        let (number, rest) = digits(self.0);
        length.contains(&number.len()).then(|| {
            self.0 = rest;
            value(number)
        })
    }

    #[inline]
    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| any_of.contains(first))?;
        self.0 = rest;
        Some(first)
    }

    fn skip(&mut self, any_of: &[u8]) {
        while self.take(any_of).is_some() {}
    }

    #[inline]
    fn word(&mut self, word: &str) -> bool {
        let split = self.0.trim_ascii_start().split_at_checked(word.len());
        let found = split.filter(|(first, _)| first.eq_ignore_ascii_case(word.as_bytes()));
        found.map(|(_, rest)| self.0 = rest).is_some()
    }
}

/// Of up to nine digits.
#[inline]
fn value(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
}
