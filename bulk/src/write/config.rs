//! The TOML file of sizes and overrides.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use sqlparity_harness::{Content, InputError, line_at, read_text, toml_fault};

use crate::{Override, Request};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(rename = "version")]
    _version: Option<u32>,
    rows: Option<u64>,
    #[serde(default)]
    tables: BTreeMap<String, u64>,
    #[serde(default)]
    columns: BTreeMap<String, Column>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Column {
    #[serde(default)]
    values: Vec<Cell>,
    min: Option<Cell>,
    max: Option<Cell>,
    nulls: Option<f64>,
    distinct: Option<u64>,
}

/// A value as CSV would have it.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Cell(String);

impl TryFrom<toml::Value> for Cell {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        Ok(Self(match value {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            toml::Value::Boolean(bit) => u8::from(bit).to_string(),
            toml::Value::Datetime(moment) => moment.to_string().replace('T', " ").replace('Z', "+00:00"),
            toml::Value::Array(_) | toml::Value::Table(_) => return Err("expected text, a number, a date or a time"),
        }))
    }
}

/// The request that the file makes. What it leaves out has its default.
pub fn read_config(path: &Path) -> Result<Request, InputError> {
    #[derive(Deserialize)]
    struct Head {
        version: Option<u32>,
    }
    let text = read_text(path, Content::Configuration)?;
    let placed = |error: toml::de::Error| {
        let line = error.span().map(|span| line_at(&text, span.start));
        InputError { line, ..InputError::in_file(path, toml_fault(&text, &error)) }
    };
    // A later version's keys would be blamed before its number.
    if let Some(version) = toml::from_str::<Head>(&text).map_err(placed)?.version.filter(|it| *it != VERSION) {
        return Err(InputError::in_file(path, format!("it has version {version}, and this release reads {VERSION}")));
    }
    let Config { rows, tables, columns, .. } = toml::from_str(&text).map_err(placed)?;
    let overrides = columns.into_iter().map(|(name, Column { values, min, max, nulls, distinct })| {
        let text = |cell: Cell| cell.0;
        let values = values.into_iter().map(text).collect();
        (name, Override { values, min: min.map(text), max: max.map(text), nulls, distinct })
    });
    let usual = Request::default();
    Ok(Request {
        rows: rows.unwrap_or(usual.rows),
        sizes: tables.into_iter().collect(),
        overrides: overrides.collect(),
        ..usual
    })
}
