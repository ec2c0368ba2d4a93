//! Reads the text of a cell as a value of a type. Nothing is rounded or cut to fit.

mod number;
mod time;

use sqlparity_emulation::value::{Length, PeriodOf, Type};

use super::builder::{Builder, OUT_OF_RANGE};
use super::cell::Cell;
use super::form::Form;
use super::format::Locale;

pub(super) use number::{is_number, plain_units, units_range};
pub(super) use time::temporal;

/// The error is the reason, worded to follow "does not fit decimal(5,2):".
type Parsed<T> = Result<T, &'static str>;

/// How the cells of a column are read.
#[derive(Clone, Debug)]
pub(super) struct Parser {
    pub form: Form,
    pub type_name: String,
    pub basis: Basis,
    pub locale: Locale,
}

/// Where a column's type comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    File,
    Schema,
    OtherSide,
    /// Nothing gives one, so the cells stay text.
    Nowhere,
}

impl Parser {
    /// Adds a cell that is not NULL, or says what is wrong with it.
    #[inline]
    pub fn push(&self, text: &str, into: &mut Builder) -> Result<(), String> {
        self.try_push(text, into).map_err(|reason| self.explain(text, reason))
    }

    #[inline]
    fn try_push(&self, text: &str, into: &mut Builder) -> Parsed<()> {
        let bare = text.trim_ascii();
        let ty = match self.form {
            Form::Sql(ty) => ty,
            Form::Instant(places) => return into.push(time::temporal(bare, Type::Zoned(places), self.locale)?),
            Form::Span | Form::Nested => return Err("such values are not read from text, so ignore the column"),
        };
        match ty {
            Type::Null | Type::Xml => into.push(Cell::Text(text)),
            Type::Text(of) => {
                let is_within = |limit| text.len() <= limit || text.trim_end_matches(' ').chars().count() <= limit;
                ensure(of.length.limit().is_none_or(is_within), "it is too long")?;
                into.push(Cell::Text(text))
            }
            Type::Guid => into.push(Cell::Text(&uuid(bare)?)),
            Type::Binary { length, .. } => into.push(Cell::Binary(&binary(bare, length)?)),
            Type::Opaque(_) => into.push(Cell::Binary(&binary(bare, Length::Max)?)),
            Type::Bit => into.push(Cell::Exact { units: bit(bare)?, scale: 0 }),
            Type::Int(_) | Type::Decimal { .. } | Type::Number | Type::Money | Type::SmallMoney => {
                into.push(number::exact(bare, ty, self.locale)?)
            }
            Type::Real | Type::Float => {
                let number = number::float(bare, ty, self.locale)?;
                // A borrowed type may be narrower than the one that the cell was written from.
                let is_whole = self.basis != Basis::OtherSide || number::is_print_of(bare, number, ty);
                ensure(is_whole, "it has more digits than the type keeps")?;
                into.push(Cell::Float(number))
            }
            Type::Interval(of) => into.push(time::interval(bare, of)?),
            Type::Period(of) => into.push(Cell::Text(&period(bare, of, self.locale)?)),
            Type::Date | Type::Time(_) | Type::ZonedTime(_) | Type::Timestamp(_) | Type::Zoned(_) => {
                into.push(time::temporal(bare, ty, self.locale)?)
            }
            Type::DateTime | Type::SmallDateTime => into.push(time::temporal(bare, ty, self.locale)?),
        }
    }

    #[cold]
    fn explain(&self, text: &str, reason: &str) -> String {
        let shown = match text.char_indices().nth(60) {
            Some((cut, _)) => format!("{:?}...", &text[..cut]),
            None => format!("{text:?}"),
        };
        let reason = match text.trim_ascii() {
            "" if text.is_empty() => "if a quoted empty cell means NULL, say --csv 'null=\"\"'".into(),
            null @ ("NULL" | "null" | "?" | "\\N" | "NA" | "N/A" | "None") if !self.form.is_text() => {
                format!("if it means NULL, say --csv 'null={null}'")
            }
            _ => reason.to_owned(),
        };
        let basis = match self.basis {
            Basis::OtherSide => ", the other side's type (--schema gives the source's)",
            _ => "",
        };
        format!("{shown} does not fit {}{basis}: {reason}", self.type_name)
    }
}

#[inline]
fn ensure(holds: bool, reason: &'static str) -> Parsed<()> {
    if holds { Ok(()) } else { Err(reason) }
}

fn bit(text: &str) -> Parsed<i128> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    ensure(is_any(["0", "0.0", "false", "f"]) || is_any(["1", "1.0", "true", "t"]), "it is not 0, 1, true or false")?;
    Ok(is_any(["1", "1.0", "true", "t"]).into())
}

fn uuid(text: &str) -> Parsed<String> {
    let digits = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text).replace('-', "");
    let is_uuid = digits.len() == 32 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    ensure(is_uuid, "it is not 32 hexadecimal digits")?;
    u128::from_str_radix(&digits, 16).map(spell_uuid).map_err(|_| OUT_OF_RANGE)
}

pub(super) fn spell_uuid(uuid: u128) -> String {
    let hex = format!("{uuid:032X}");
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
}

fn binary(text: &str, length: Length) -> Parsed<Vec<u8>> {
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8);
    let bytes: Vec<u8> =
        digits.as_bytes().chunks(2).map(byte).collect::<Option<_>>().ok_or("it is not pairs of hexadecimal digits")?;
    ensure(length.limit().is_none_or(|limit| bytes.len() <= limit), "it is too long")?;
    Ok(bytes)
}

/// Takes `('2024-01-01', '2024-02-01')`, with or without the quotes, or with `[` first.
fn period(text: &str, of: PeriodOf, locale: Locale) -> Parsed<String> {
    let ends = text.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix(')')?.split_once(','));
    let (begin, end) = ends.ok_or("a period is written ('BEGIN', 'END')")?;
    let bound = |text: &str| time::temporal(text.trim_ascii().trim_matches('\''), of.element(), locale);
    Ok(format!("('{}', '{}')", bound(begin)?, bound(end)?))
}
