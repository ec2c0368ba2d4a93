//! Values, their types, and the arithmetic and ordering that no dialect owns.

mod calendar;
pub mod code_page;
mod collation;
mod decimal;
mod effort;
mod float;
mod interval;
mod like;
mod rows;
mod temporal;
mod text;
mod types;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

pub use calendar::*;
pub use collation::*;
pub use decimal::*;
use ecow::{EcoString, EcoVec};
pub(crate) use effort::{metered, report_effort};
pub use float::*;
pub use interval::*;
pub use like::*;
pub use rows::*;
pub use temporal::*;
pub use text::*;
pub use types::*;

/// One cell. Cloning never allocates.
///
/// `==` and `Hash` mean "the very same value": `'a'` is not `'A'` and `2.5` is not `2.50`. There is no `Ord`,
/// because SQL's order needs a collation: see [`Value::compare`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    /// Every integer type, and `bit`.
    Int(i64),
    /// `decimal` at its type's scale, and `money` at scale 4.
    Decimal(Decimal),
    /// `float`, and `real` widened.
    Float(f64),
    /// `char` keeps its padding.
    Text(EcoString),
    Binary(EcoVec<u8>),
    Date(Date),
    Time(Time),
    /// `datetime` is held as it prints, to the millisecond: .000, .003 or .007.
    Timestamp(Timestamp),
    Zoned(Zoned),
    ZonedTime(ZonedTime),
    Interval(Interval),
    Period(Period),
    /// The bytes in the order in which they print.
    Guid([u8; 16]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl CompareOp {
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        }
    }
}

impl Value {
    pub fn text(text: impl Into<EcoString>) -> Self {
        Self::Text(text.into())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// An integer or a decimal, exactly.
    pub fn as_decimal(&self) -> Option<Decimal> {
        match self {
            Self::Int(number) => Some(Decimal::from(*number)),
            Self::Decimal(number) => Some(*number),
            _ => None,
        }
    }

    /// Any number, as the nearest float.
    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(*number),
            _ => self.as_decimal().map(Decimal::to_f64),
        }
    }

    /// A total order, with NULL first. Numbers compare by value and zoned times by instant. The binder casts
    /// operands to one type, so other mixed kinds meet only outside SQL, where they sort by kind.
    pub fn compare(&self, other: &Self, collation: Collation) -> Ordering {
        use Value::*;
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(b),
            (Text(a), Text(b)) => collation.compare(a, b),
            (Decimal(a), Decimal(b)) => a.compare(*b),
            (Decimal(a), Int(b)) => a.compare((*b).into()),
            (Int(a), Decimal(b)) => b.compare((*a).into()).reverse(),
            (Float(a), Float(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Binary(a), Binary(b)) => without_trailing_zeros(a).cmp(without_trailing_zeros(b)),
            (Date(a), Date(b)) => a.cmp(b),
            (Time(a), Time(b)) => a.cmp(b),
            (Timestamp(a), Timestamp(b)) => a.cmp(b),
            (Zoned(a), Zoned(b)) => a.utc.cmp(&b.utc),
            (ZonedTime(a), ZonedTime(b)) => a.utc.cmp(&b.utc),
            (Interval(a), Interval(b)) => (a.ty.counts_months(), a.units).cmp(&(b.ty.counts_months(), b.units)),
            (Period(a), Period(b)) => a[0].compare(&b[0], collation).then_with(|| a[1].compare(&b[1], collation)),
            (Guid(a), Guid(b)) => GUID_SIGNIFICANCE.map(|at| a[at]).cmp(&GUID_SIGNIFICANCE.map(|at| b[at])),
            _ => self.kind_rank().cmp(&other.kind_rank()),
        }
    }

    /// Whether the two fall in one group: [`Value::compare`] gives `Equal`, so NULL matches NULL.
    pub fn matches(&self, other: &Self, collation: Collation) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => collation.equal(a, b),
            _ => self.compare(other, collation).is_eq(),
        }
    }

    /// Hashes so that values which [match](Value::matches) hash alike.
    pub fn hash_under(&self, collation: Collation, hasher: &mut impl Hasher) {
        match self {
            Self::Text(text) => collation.hash(text, hasher),
            Self::Binary(bytes) => without_trailing_zeros(bytes).hash(hasher),
            Self::Zoned(zoned) => zoned.utc.hash(hasher),
            Self::ZonedTime(time) => time.utc.hash(hasher),
            Self::Interval(interval) => interval.units.hash(hasher),
            Self::Period(ends) => ends.iter().for_each(|end| end.hash_under(collation, hasher)),
            Self::Int(number) => Decimal::from(*number).hash(hasher),
            Self::Decimal(number) => number.normalized().hash(hasher),
            _ => self.hash(hasher),
        }
    }

    fn kind_rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Int(_) | Self::Decimal(_) => 1,
            Self::Float(_) => 2,
            Self::Text(_) => 3,
            Self::Binary(_) => 4,
            Self::Date(_) => 5,
            Self::Time(_) => 6,
            Self::Timestamp(_) => 7,
            Self::Zoned(_) => 8,
            Self::Guid(_) => 9,
            Self::ZonedTime(_) => 10,
            Self::Interval(_) => 11,
            Self::Period(_) => 12,
        }
    }
}

/// GUIDs sort by their last group first, and the first three groups are stored little-endian.
const GUID_SIGNIFICANCE: [usize; 16] = [10, 11, 12, 13, 14, 15, 8, 9, 7, 6, 5, 4, 3, 2, 1, 0];

/// Binary values compare as if padded with zeros.
fn without_trailing_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

// The emulator never makes a NaN.
impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Null => hasher.write_u8(0),
            Self::Int(number) => number.hash(hasher),
            Self::Decimal(number) => number.hash(hasher),
            Self::Float(number) => (number + 0.0).to_bits().hash(hasher),
            Self::Text(text) => text.hash(hasher),
            Self::Binary(bytes) => bytes.hash(hasher),
            Self::Date(date) => date.hash(hasher),
            Self::Time(time) => time.hash(hasher),
            Self::Timestamp(timestamp) => timestamp.hash(hasher),
            Self::Zoned(zoned) => zoned.hash(hasher),
            Self::ZonedTime(time) => time.hash(hasher),
            Self::Interval(interval) => interval.hash(hasher),
            Self::Period(ends) => ends.hash(hasher),
            Self::Guid(bytes) => bytes.hash(hasher),
        }
    }
}

/// A cell as reports and saved data show it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Decimal(number) => write!(f, "{number}"),
            Self::Float(number) if *number == 0.0 || (1e-7..1e21).contains(&number.abs()) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:e}"),
            Self::Text(text) => f.write_str(text),
            Self::Binary(bytes) => {
                f.write_str("0x")?;
                bytes.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
            }
            Self::Date(date) => write!(f, "{date}"),
            Self::Time(time) => write!(f, "{time}"),
            Self::Timestamp(timestamp) => write!(f, "{timestamp}"),
            Self::Zoned(zoned) => write!(f, "{zoned}"),
            Self::ZonedTime(time) => write!(f, "{time}"),
            Self::Interval(interval) => write!(f, "{interval}"),
            Self::Period(ends) => write!(f, "('{}', '{}')", ends[0], ends[1]),
            Self::Guid(bytes) => bytes.iter().enumerate().try_for_each(|(at, byte)| {
                write!(f, "{}{byte:02X}", if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" })
            }),
        }
    }
}
