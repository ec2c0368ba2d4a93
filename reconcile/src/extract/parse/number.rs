//! Reads numbers.

use std::ops::RangeInclusive;

use sqlparity_emulation::value::{IntType, Type};

use super::{Cell, Locale, OUT_OF_RANGE, Parsed, ensure};
use crate::extract::cell::power_of_ten;

const NOT_A_NUMBER: &str = "it is not a plain number";
const TOO_MANY_PLACES: &str = "it has more decimal places than the type";

/// The pieces of `-12.50E3`.
struct Written<'a> {
    negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i32,
}

pub fn is_number(text: &str) -> bool {
    Written::of(text, Locale::default()).is_ok()
}

#[inline]
pub(super) fn exact(text: &str, ty: Type, locale: Locale) -> Parsed<Cell<'static>> {
    let written = Written::of(text, locale)?;
    let places = written.fraction.len() as i64 - i64::from(written.exponent);
    ensure(places >= 0, "its last digits are lost, as when Excel saves a long number; export it again")?;
    let zeros = || written.digits().rev().take_while(|&&digit| digit == b'0').count();
    let (precision, scale) = ty.digits().unwrap_or_else(|| (38, (places - zeros() as i64).clamp(0, 38) as u8));

    let length = written.whole.len() + written.fraction.len();
    let excess = ((places - i64::from(scale)).max(0) as usize).min(length);
    ensure(excess == 0 || zeros() >= excess, TOO_MANY_PLACES)?;
    let mut kept = written.digits().take(length - excess).map(|digit| digit - b'0');
    let units = match length {
        ..=18 => Some(kept.fold(0, |sum, digit| sum * 10 + i64::from(digit)).into()),
        _ => kept.try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into())),
    };
    let units = match i64::from(scale) - places {
        ..=0 => units,
        lacking => units.and_then(|units| units.checked_mul(power_of_ten(lacking as u8))),
    };
    let units = units.map(|units| if written.negative { -units } else { units }).ok_or(OUT_OF_RANGE)?;
    ensure(units_range(ty, precision).contains(&units), OUT_OF_RANGE)?;
    Ok(Cell::Exact { units, scale })
}

/// What an exact type holds, in units of its last place.
pub fn units_range(ty: Type, precision: u8) -> RangeInclusive<i128> {
    let of = |int: IntType| (*int.range().start()).into()..=(*int.range().end()).into();
    match ty {
        Type::Int(int) => of(int),
        Type::Money => of(IntType::I64),
        Type::SmallMoney => of(IntType::I32),
        _ => 1 - power_of_ten(precision)..=power_of_ten(precision) - 1,
    }
}

/// A short number such as `-12.50`, in units of 10^-scale. `None` if it is written in any other way.
#[inline]
pub fn plain_units(text: &str, scale: u8) -> Option<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    if !matches!(unsigned, [b'0'..=b'9', ..] if unsigned.len() <= 19) {
        return None;
    }
    let (mut units, mut places) = (0_u64, None);
    for (at, &byte) in unsigned.iter().enumerate() {
        match byte {
            b'0'..=b'9' => units = units * 10 + u64::from(byte - b'0'),
            b'.' if places.is_none() => places = Some((unsigned.len() - at - 1) as u8),
            _ => return None,
        }
    }
    let units = match scale.checked_sub(places.unwrap_or(0))? {
        0 => units.into(),
        lacking => i128::from(units).checked_mul(power_of_ten(lacking))?,
    };
    Some(if unsigned.len() < text.len() { -units } else { units })
}

pub(super) fn float(text: &str, ty: Type, locale: Locale) -> Parsed<f64> {
    let parse = |text: &str| if ty == Type::Real { text.parse::<f32>().map(f64::from) } else { text.parse() };
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return parse(text).map_err(|_| NOT_A_NUMBER);
    }
    let written = Written::of(text, locale)?;
    let number = parse(text).or_else(|_| parse(&text.replace(',', ".").replace(' ', ""))).map_err(|_| NOT_A_NUMBER)?;
    ensure(number.is_finite() && (number != 0.0 || written.digits().all(|&digit| digit == b'0')), OUT_OF_RANGE)?;
    Ok(number)
}

/// Whether printing the float can give these digits.
pub(super) fn is_print_of(text: &str, number: f64, ty: Type) -> bool {
    let significant = |text: &str| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
        mantissa.replace(|it: char| !it.is_ascii_digit(), "").trim_matches('0').to_owned()
    };
    let always_kept = if ty == Type::Real { f32::DIGITS } else { f64::DIGITS } as usize;
    if text.len() <= always_kept {
        return true;
    }
    let digits = significant(text);
    let shortest = if ty == Type::Real { format!("{:e}", number as f32) } else { format!("{number:e}") };
    digits.len() <= always_kept
        || digits == significant(&shortest)
        || digits == significant(&format!("{number:.*e}", digits.len().min(800) - 1))
}

impl<'a> Written<'a> {
    #[inline]
    fn of(text: &'a str, locale: Locale) -> Parsed<Self> {
        let (negative, rest) = match text.as_bytes() {
            // As a Teradata FORMAT may place it.
            [rest @ .., b'-'] => (true, rest),
            text => sign(text),
        };
        let (whole, rest) = digits(rest);
        let (fraction, rest) = match rest {
            [mark @ (b'.' | b','), rest @ ..] => {
                let (fraction, rest) = digits(rest);
                ensure(!matches!(rest, [b'.' | b',', ..]), "thousands separators are not read")?;
                check_mark(*mark, whole, fraction, locale)?;
                (fraction, rest)
            }
            _ => (&[][..], rest),
        };
        ensure(whole.len() + fraction.len() > 0, NOT_A_NUMBER)?;
        let exponent = match rest {
            [] => 0,
            // Teradata writes a space for the exponent's plus.
            [b'e' | b'E', rest @ ..] => {
                let exponent = str::from_utf8(rest.trim_ascii_start()).ok().and_then(|it| it.parse().ok());
                exponent.ok_or(NOT_A_NUMBER)?
            }
            _ => return Err(NOT_A_NUMBER),
        };
        Ok(Self { negative, whole, fraction, exponent })
    }

    fn digits(&self) -> impl DoubleEndedIterator<Item = &u8> {
        self.whole.iter().chain(self.fraction)
    }
}

/// A comma is the decimal mark if the user says so, or if it cannot be marking thousands.
#[inline]
fn check_mark(mark: u8, whole: &[u8], fraction: &[u8], locale: Locale) -> Parsed<()> {
    match locale.point {
        Some(point) => ensure(mark == point, "its decimal mark is not the one given, and thousands are not read"),
        None => ensure(
            mark == b'.' || fraction.len() != 3 || !matches!(whole, [b'1'..=b'9', ..] if whole.len() <= 3),
            "its comma may mark thousands; if it is the decimal mark, say --csv decimal=comma",
        ),
    }
}

#[inline]
pub(super) fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// The leading digits, and the rest.
#[inline]
pub(super) fn digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text of up to six of the characters that matter, and the longest that is plain.
    #[test]
    fn a_plain_number_is_what_the_full_reading_gives() {
        let short = (0..7usize.pow(6)).map(|number| {
            String::from_iter((0..6).map(|place| ["", "0", "7", "-", ".", ",", "e"][number / 7usize.pow(place) % 7]))
        });
        let mut plain = 0;
        for text in short.chain(["9".repeat(19), "9".repeat(20)]) {
            let Some(units) = plain_units(&text, 2) else { continue };
            let full = exact(&text, Type::Decimal { precision: 38, scale: 2 }, Locale::default());
            assert_eq!(full, Ok(Cell::Exact { units, scale: 2 }), "{text}");
            plain += 1;
        }
        assert!(plain > 1000);
    }
}
