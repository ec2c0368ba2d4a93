//! Dates and instants that Spark wrote in its legacy calendar, which is the Julian one before 15 October 1582.
//!
//! Parquet's is Gregorian throughout, and only the file's footer tells them apart. Read as it is stored, the
//! 0001-01-01 that stands for "no date" in many tables would be 0000-12-30.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, FixedSizeBinaryArray};
use arrow::datatypes::{DataType, Int32Type, Int64Type};
use parquet::file::metadata::FileMetaData;
use sqlparity_emulation::value::Type;

use crate::extract::form::Form;

/// The Julian day number of 1970-01-01, from which the other days here count.
pub(super) const JULIAN_EPOCH: i64 = 2_440_588;
/// 1 March of the Julian year 0, after which each century ends in its leap day.
const FIRST_MARCH: i64 = 1_721_118 - JULIAN_EPOCH;
const DAYS_PER_CENTURY: i64 = 36_525;
const FIRST_GREGORIAN_DAY: i64 = -141_427;
/// Before it, the legacy calendar also has its own offsets for time zones.
const YEAR_1900: i64 = -25_567;

#[derive(Clone, Copy)]
pub(super) struct Calendar {
    is_legacy: bool,
    is_legacy_int96: bool,
    is_utc: bool,
}

impl Calendar {
    pub fn of(file: &FileMetaData) -> Self {
        let note = |name| {
            let mut notes = file.key_value_metadata()?.iter();
            let found = notes.find(|note| note.key.strip_prefix("org.apache.spark.") == Some(name))?;
            Some(found.value.as_deref().unwrap_or_default())
        };
        let is_legacy = |until, mark| note("version").is_some_and(|version| version < until || note(mark).is_some());
        Self {
            is_legacy: is_legacy("3.0.0", "legacyDateTime"),
            is_legacy_int96: is_legacy("3.1.0", "legacyINT96"),
            is_utc: matches!(note("timeZone"), Some("UTC" | "Etc/UTC" | "GMT" | "Etc/GMT" | "Z" | "+00:00")),
        }
    }

    /// A flat column as it would be stored in Parquet's calendar.
    pub fn correct(self, array: &ArrayRef, form: Form) -> Result<ArrayRef, String> {
        Ok(match (form, array.data_type()) {
            (Form::Sql(Type::Date), DataType::Int32) if self.is_legacy => {
                Arc::new(array.as_primitive::<Int32Type>().unary::<_, Int32Type>(|day| day + lag(day.into()) as i32))
            }
            (Form::Instant(places @ ..=6), DataType::Int64) if self.is_legacy => {
                let day = 86_400 * 10_i64.pow(places.into());
                let corrected = |units: i64| self.lag_of_instant(units.div_euclid(day)).map(|lag| units + lag * day);
                Arc::new(array.as_primitive::<Int64Type>().try_unary::<_, Int64Type, _>(corrected)?)
            }
            (Form::Instant(_), DataType::FixedSizeBinary(12)) if self.is_legacy_int96 => {
                let stored = array.as_fixed_size_binary();
                let mut bytes = Vec::with_capacity(stored.value_data().len());
                for value in stored {
                    let Some((time, day)) = value.and_then(<[u8]>::split_last_chunk) else {
                        bytes.extend([0; 12]);
                        continue;
                    };
                    let day = i32::from_le_bytes(*day);
                    let lag = self.lag_of_instant(i64::from(day) - JULIAN_EPOCH)?;
                    bytes.extend(time.iter().chain(&(day + lag as i32).to_le_bytes()));
                }
                Arc::new(FixedSizeBinaryArray::new(12, bytes.into(), array.nulls().cloned()))
            }
            _ => array.clone(),
        })
    }

    fn lag_of_instant(self, day: i64) -> Result<i64, String> {
        if self.is_utc || day >= YEAR_1900 {
            return Ok(lag(day));
        }
        Err("Spark wrote a timestamp before 1900 in its legacy calendar, in a time zone that may not be UTC: export it \
             with spark.sql.parquet.datetimeRebaseModeInWrite and int96RebaseModeInWrite set to CORRECTED"
            .into())
    }
}

/// How many days later the Gregorian calendar has the date that the legacy one gives this day.
fn lag(day: i64) -> i64 {
    let century = (day - FIRST_MARCH).div_euclid(DAYS_PER_CENTURY);
    if day < FIRST_GREGORIAN_DAY { 2 - century + century.div_euclid(4) } else { 0 }
}
