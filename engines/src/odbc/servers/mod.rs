//! What differs from one kind of server to the next.

mod postgres;
mod snowflake;
mod sql_server;
mod teradata;

use chrono::{Offset, TimeZone};
use sqlparity_emulation::error::ErrorClass;
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::value::{IntType, Length, Type, Value, Zoned};
use sqlparity_harness::{EngineError, Limits};

pub(super) use self::postgres::Postgres;
pub(super) use self::snowflake::Snowflake;
pub(super) use self::sql_server::SqlServer;
pub(super) use self::teradata::Teradata;
use super::engine_error;
use crate::creation::Creation;
use crate::driven::Filling;
use crate::script::{self, Syntax};

/// All SQL here calls the scratch schema by the name in [`SCRATCH`](super::scratch::SCRATCH).
pub trait Server: Sync {
    fn title(&self) -> &'static str;

    fn syntax(&self) -> Syntax;

    fn grammar(&self) -> Grammar;

    fn limits(&self) -> Limits {
        Limits { time_digits: 6, ..Limits::default() }
    }

    /// What follows a statement in a script for the server's own client.
    fn terminator(&self) -> &'static str {
        ";\n"
    }

    /// The first statement makes the schema.
    fn create_scratch(&self) -> &'static [&'static str];

    /// Confines a new session.
    fn enter_scratch(&self) -> &'static [&'static str];

    fn drop_scratch(&self) -> &'static [&'static str];

    /// Lists every name that could qualify an object's: schemas, or databases where there are none.
    fn namespaces(&self) -> &'static str;

    /// Lists the objects outside the scratch schema that a name without a qualifier can reach, if there can be any.
    fn fallbacks(&self) -> Option<&'static str> {
        None
    }

    /// Lists the scratch schema's tables.
    fn tables(&self) -> &'static str;

    /// Lists a table's columns: name, type, 1 if it is computed, and 1 if it has a default.
    fn columns(&self, table: &str) -> String;

    /// Ends the open transaction, and may fail if there is none.
    fn rollback(&self) -> &'static str {
        "ROLLBACK"
    }

    fn prelude(&self, settings: &Settings) -> String;

    /// What replaces a word that reads the clock, with any empty parentheses after it. `None` if nothing can.
    fn frozen(&self, _word: &str, _settings: &Settings) -> Option<String> {
        None
    }

    fn quote_name(&self, name: &str) -> String {
        script::quote_name(name)
    }

    fn fold(&self, name: &str) -> String {
        name.into()
    }

    fn type_name(&self, ty: Type) -> String;

    fn text(&self, text: &str) -> String {
        quoted(text)
    }

    fn literal(&self, value: &Value, type_name: &str) -> String;

    /// Only where the counter can be made to go on after the rows that are loaded.
    fn identity(&self, _seed: i64, _step: i64) -> Option<String> {
        None
    }

    /// Inserts rows, of which there is at least one. `columns` and each of `rows` are lists in parentheses.
    fn insert(&self, table: &str, columns: &str, rows: &[String], _filling: &Filling) -> String {
        format!("INSERT INTO {table} {columns} VALUES\n  {};\n", rows.join(",\n  "))
    }

    /// Whether a statement's first words show what it writes.
    fn writes_plainly(&self) -> bool {
        true
    }

    /// For a server whose identity columns take no notice of the rows that are loaded.
    fn restart_counter(&self, _table: &str, _column: &str, _next: i64) -> String {
        String::new()
    }

    /// Whether the server enforces a CHECK constraint.
    fn has_checks(&self) -> bool {
        true
    }

    /// `name` is the callee's, in SQL.
    fn invoke(&self, name: &str, callee: &Creation, arguments: &[(&str, String)]) -> Option<String>;

    /// `None` if the error comes from a limit or from the user's rights, and so says nothing of the script.
    fn class(&self, state: &str, _code: i32) -> Option<ErrorClass> {
        standard_class(state)
    }
}

/// What the guard must know of a server's SQL. Each list is of words in lower case, separated by spaces.
#[derive(Clone, Copy)]
pub struct Grammar {
    /// Whether a script is batches between GO lines, in which a statement may start anywhere.
    pub has_batches: bool,
    /// Whether there are `$$` quotes, in which routines have their bodies.
    pub has_dollar_quotes: bool,
    /// Whether there are also `$tag$` and `E''` quotes, and SET changes the server's options.
    pub is_postgres: bool,
    /// Whether the session's default schema is the scratch one. If not, every name is qualified.
    pub has_default_schema: bool,
    /// Whether a script may rely on a default schema that its logon chose.
    pub logon_picks_schema: bool,
    /// The only words that may start a statement of the script. Empty if `barred_verbs` is complete.
    pub verbs: &'static str,
    /// Words that may start no statement, at any depth.
    pub barred_verbs: &'static str,
    /// Words that may appear nowhere. `*` at either end matches the rest of a word, and `(` only a call.
    pub barred_words: &'static str,
    /// Words and strings that read the clock. `(` matches only a call.
    pub clock_words: &'static str,
}

impl Grammar {
    const STANDARD: Self = Self {
        has_batches: false,
        has_dollar_quotes: false,
        is_postgres: false,
        has_default_schema: true,
        logon_picks_schema: false,
        verbs: "",
        barred_verbs: "",
        barred_words: "",
        clock_words: "",
    };
}

/// The server that a driver names so. `answer` runs a query of one value.
pub fn named(
    product: &str,
    answer: impl Fn(&str) -> Result<String, EngineError>,
) -> Result<&'static dyn Server, EngineError> {
    let is = |name| product.to_ascii_lowercase().contains(name);
    Ok(match () {
        () if is("postgresql") => &Postgres,
        () if is("teradata") => &Teradata,
        () if is("snowflake") => &Snowflake,
        // Fabric shares SQL Server's driver and name, and its warehouses have an edition of their own.
        () if is("sql server") => match &*answer("SELECT CAST(SERVERPROPERTY('EngineEdition') AS int)")? {
            "11" => &SqlServer::FABRIC,
            _ => &SqlServer::CLASSIC,
        },
        () => {
            let known = "SQL Server, Fabric, Teradata, Snowflake and PostgreSQL";
            return Err(engine_error(format!("a script cannot be confined on {product}, only on {known}")));
        }
    })
}

/// By the SQLSTATEs of the standard and of ODBC.
fn standard_class(state: &str) -> Option<ErrorClass> {
    Some(match (state, state.get(..2)?) {
        ("22012", _) => ErrorClass::DivideByZero,
        ("22003" | "22015", _) => ErrorClass::Overflow,
        ("22001", _) => ErrorClass::Truncation,
        ("22005" | "22007" | "22008" | "22018", _) => ErrorClass::Conversion,
        ("42S02" | "3F000", _) => ErrorClass::MissingObject,
        ("40002", _) | (_, "23" | "44") => ErrorClass::Constraint,
        // Rights, a server that only reads, locks, and transactions that the server rolled back.
        ("42501" | "25006" | "55P03", _) | (_, "28" | "40") => return None,
        (_, "07" | "24" | "53" | "54" | "57" | "58" | "HY" | "IM" | "XX") => return None,
        ("21S01" | "21S02", _) | (_, "0A" | "37" | "3D" | "42") => ErrorClass::Invalid,
        _ => ErrorClass::Runtime,
    })
}

/// The standard's names, which each server overrides where it differs.
fn standard_type(ty: Type) -> String {
    match ty {
        Type::Bit | Type::Int(IntType::I8 | IntType::U8 | IntType::I16) => "SMALLINT".into(),
        Type::Int(IntType::I32) | Type::Null => "INTEGER".into(),
        Type::Int(IntType::I64) => "BIGINT".into(),
        Type::Decimal { precision, scale } => format!("DECIMAL({precision},{scale})"),
        Type::Number => "DECIMAL(38,10)".into(),
        Type::Money => "DECIMAL(19,4)".into(),
        Type::SmallMoney => "DECIMAL(10,4)".into(),
        Type::Real => "REAL".into(),
        Type::Float => "DOUBLE PRECISION".into(),
        Type::Text(_) | Type::Xml | Type::Period(_) | Type::Interval(_) | Type::Guid => "VARCHAR".into(),
        Type::Binary { .. } | Type::Opaque(_) => "VARBINARY".into(),
        Type::Date => "DATE".into(),
        Type::Time(_) => "TIME(6)".into(),
        Type::Timestamp(_) | Type::DateTime | Type::SmallDateTime => "TIMESTAMP(6)".into(),
        Type::Zoned(_) => "TIMESTAMP(6) WITH TIME ZONE".into(),
        Type::ZonedTime(_) => "TIME(6) WITH TIME ZONE".into(),
    }
}

/// A length, unless it is over `most`.
fn within(length: Length, most: u32) -> Option<u32> {
    match length {
        Length::Limited(length) if length <= most => Some(length.max(1)),
        _ => None,
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// For servers whose routines take their arguments in order.
fn positional(arguments: &[(&str, String)]) -> String {
    Vec::from_iter(arguments.iter().map(|(_, value)| value.as_str())).join(", ")
}

/// The frozen clock, with the offset that its zone has then.
fn zoned_clock(settings: &Settings) -> Option<Zoned> {
    let offset = settings.time_zone.offset_from_local_datetime(&settings.clock.naive()).earliest()?;
    Zoned::from_local(settings.clock, (offset.fix().local_minus_utc() / 60).try_into().ok()?)
}
