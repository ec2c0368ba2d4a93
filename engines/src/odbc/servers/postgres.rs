//! PostgreSQL. With the scratch schema as the whole search path, a name can fall through only to `pg_catalog`.

use sqlparity_emulation::error::ErrorClass;
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::value::{TICKS_PER_SECOND, Type, Value};
use sqlparity_harness::Limits;

use super::{Grammar, Server, hex, quoted, standard_class, standard_type};
use crate::creation::Creation;
use crate::driven::Filling;
use crate::script::{Syntax, Word, is_in_block};

pub struct Postgres;

/// Each word that reads the clock, and its type. A function with the word's name in capitals stands in for it, so that
/// a column keeps its name.
const CLOCKS: [(&str, &str); 9] = [
    ("now", "timestamptz"),
    ("current_timestamp", "timestamptz"),
    ("transaction_timestamp", "timestamptz"),
    ("statement_timestamp", "timestamptz"),
    ("clock_timestamp", "timestamptz"),
    ("current_date", "date"),
    ("current_time", "timetz"),
    ("localtimestamp", "timestamp"),
    ("localtime", "time"),
];

impl Server for Postgres {
    fn title(&self) -> &'static str {
        "PostgreSQL"
    }

    fn syntax(&self) -> Syntax {
        let is_open = |words: &[Word]| words.iter().any(|word| word.is("atomic")) && is_in_block(words);
        Syntax { is_open, ..Syntax::STANDARD }
    }

    fn grammar(&self) -> Grammar {
        Grammar {
            has_dollar_quotes: true,
            is_postgres: true,
            barred_verbs: "checkpoint cluster copy discard explain grant import listen load notify reassign reindex reset \
                           revoke security show unlisten use vacuum",
            barred_words: "pg_* search_path set_config current_setting current_schema* lo_import lo_export lo_unlink lo_creat* lo_open lo_put lo_get lo_from_bytea lo_truncate* \
                           loread lowrite dblink* \
                           *_to_xml *_to_xmlschema *_to_xml_and_xmlschema ts_stat ts_rewrite to_reg* regproc* \
                           brin_* gin_clean_pending_list binary_upgrade_*",
            clock_words: "now( current_timestamp transaction_timestamp( statement_timestamp( clock_timestamp( \
                          current_date current_time localtimestamp localtime timeofday( age( \
                          'now' 'today' 'tomorrow' 'yesterday'",
            ..Grammar::STANDARD
        }
    }

    fn limits(&self) -> Limits {
        Limits { time_digits: 6, offsets: false, ..Limits::default() }
    }

    fn create_scratch(&self) -> &'static [&'static str] {
        &["CREATE SCHEMA sqlparity_scratch"]
    }

    fn enter_scratch(&self) -> &'static [&'static str] {
        &["SET search_path = sqlparity_scratch; SET standard_conforming_strings = on; SET IntervalStyle = postgres"]
    }

    fn drop_scratch(&self) -> &'static [&'static str] {
        &["DROP SCHEMA IF EXISTS sqlparity_scratch CASCADE"]
    }

    fn namespaces(&self) -> &'static str {
        "SELECT nspname FROM pg_namespace"
    }

    fn tables(&self) -> &'static str {
        "SELECT relname FROM pg_class WHERE relnamespace = 'sqlparity_scratch'::regnamespace \
         AND relkind IN ('r', 'p') AND NOT relispartition ORDER BY oid"
    }

    fn columns(&self, table: &str) -> String {
        format!(
            "SELECT attname, format_type(atttypid, atttypmod), (attgenerated <> '')::int, \
             (atthasdef OR attidentity <> '')::int FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid \
             WHERE relnamespace = 'sqlparity_scratch'::regnamespace AND relname = {} AND attnum > 0 \
             AND NOT attisdropped ORDER BY attnum",
            quoted(table)
        )
    }

    fn prelude(&self, settings: &Settings) -> String {
        let zone = settings.time_zone.name();
        let define = |(word, ty): (&str, &str)| {
            let (name, clock) = (word.to_uppercase(), settings.clock);
            let body = format!("SELECT CAST(TIMESTAMP '{clock}' AT TIME ZONE '{zone}' AS {ty})");
            format!("CREATE OR REPLACE FUNCTION \"{name}\"() RETURNS {ty} LANGUAGE sql STABLE AS $${body}$$;\n")
        };
        format!("SET TIME ZONE '{zone}';\n{}", CLOCKS.map(define).concat())
    }

    fn frozen(&self, word: &str, _settings: &Settings) -> Option<String> {
        CLOCKS.iter().any(|(name, _)| *name == word).then(|| format!("\"{}\"()", word.to_uppercase()))
    }

    fn fold(&self, name: &str) -> String {
        name.to_ascii_lowercase()
    }

    fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Bit => "BOOLEAN".into(),
            Type::Number => "NUMERIC".into(),
            Type::Binary { .. } | Type::Opaque(_) => "BYTEA".into(),
            Type::Interval(_) => "INTERVAL".into(),
            Type::Guid => "UUID".into(),
            _ => standard_type(ty),
        }
    }

    /// A quoted literal takes the type of the column or parameter that it meets.
    fn literal(&self, value: &Value, _type_name: &str) -> String {
        match value {
            Value::Null | Value::Decimal(_) => value.to_string(),
            Value::Binary(bytes) => format!("'\\x{}'", hex(bytes)),
            Value::Interval(it) if it.ty.counts_months() => format!("'{} months'", it.units),
            Value::Interval(it) => format!("'{} microseconds'", it.units / (TICKS_PER_SECOND / 1_000_000)),
            _ => quoted(&value.to_string()),
        }
    }

    fn insert(&self, table: &str, columns: &str, rows: &[String], _filling: &Filling) -> String {
        format!("INSERT INTO {table} {columns} OVERRIDING SYSTEM VALUE VALUES\n  {};\n", rows.join(",\n  "))
    }

    fn identity(&self, seed: i64, step: i64) -> Option<String> {
        let bound = if step > 0 { "MINVALUE" } else { "MAXVALUE" };
        Some(format!("GENERATED BY DEFAULT AS IDENTITY (START WITH {seed} INCREMENT BY {step} {bound} {seed})"))
    }

    fn restart_counter(&self, table: &str, column: &str, next: i64) -> String {
        let sequence = format!("pg_get_serial_sequence({}, {})", quoted(table), quoted(column));
        format!("DO $do$ BEGIN PERFORM setval({sequence}, {next}, false); END $do$;\n")
    }

    fn invoke(&self, name: &str, callee: &Creation, arguments: &[(&str, String)]) -> Option<String> {
        let passed = arguments.iter().map(|(name, value)| format!("{} => {value}", self.quote_name(name)));
        let passed = Vec::from_iter(passed).join(", ");
        Some(match &*callee.kind {
            "procedure" => format!("CALL {name}({passed});\n"),
            _ => format!("SELECT * FROM {name}({passed});\n"),
        })
    }

    fn class(&self, state: &str, _code: i32) -> Option<ErrorClass> {
        match state {
            "42601" => Some(ErrorClass::Syntax),
            "42P01" => Some(ErrorClass::MissingObject),
            "22P02" => Some(ErrorClass::Conversion),
            "P0001" | "P0004" => Some(ErrorClass::Raised),
            _ => standard_class(state),
        }
    }
}
