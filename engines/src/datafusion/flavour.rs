//! How DataFusion's SQL is written.

use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::value::{IntType, Type, Value};
use sqlparity_harness::notation::Notation;

use crate::cells;
use crate::creation::Creation;
use crate::driven::{Filling, Flavour};
use crate::script::Syntax;

pub struct DataFusionSql;

impl super::DataFusion {
    /// Names are in lower case, as DDL without quotes leaves them.
    pub const NOTATION: Notation = Notation {
        name: |name| DataFusionSql.quote_name(&DataFusionSql.fold(name)),
        table: |name| DataFusionSql.fold(&DataFusionSql.table_sql(name)),
        literal: |value, ty| DataFusionSql.literal(value, &DataFusionSql.type_name(ty)),
    };
}

impl Flavour for DataFusionSql {
    fn title(&self) -> &str {
        "DataFusion"
    }

    fn syntax(&self) -> Syntax {
        Syntax::EMBEDDED
    }

    /// No statement sets the clock, so the sandbox does.
    fn prelude(&self, settings: &Settings) -> String {
        format!("SET datafusion.execution.time_zone = {};\n", quote_text(settings.time_zone.name()))
    }

    fn type_name(&self, ty: Type) -> String {
        let name = match ty {
            Type::Bit => "BOOLEAN",
            Type::Int(IntType::I8) => "TINYINT",
            Type::Int(IntType::U8) => "TINYINT UNSIGNED",
            Type::Int(IntType::I16) => "SMALLINT",
            Type::Int(IntType::I32) | Type::Null => "INTEGER",
            Type::Int(IntType::I64) => "BIGINT",
            Type::Decimal { precision, scale } => return format!("DECIMAL({precision},{scale})"),
            Type::Number => "DECIMAL(38,10)",
            Type::Money => "DECIMAL(19,4)",
            Type::SmallMoney => "DECIMAL(10,4)",
            Type::Real => "REAL",
            Type::Float => "DOUBLE",
            Type::Text(_) | Type::Xml | Type::Period(_) | Type::ZonedTime(_) | Type::Guid => "VARCHAR",
            Type::Binary { .. } | Type::Opaque(_) => "BYTEA",
            Type::Date => "DATE",
            Type::Time(_) => "TIME",
            Type::Timestamp(_) | Type::DateTime | Type::SmallDateTime => "TIMESTAMP(6)",
            Type::Zoned(_) => "TIMESTAMP(6) WITH TIME ZONE",
            Type::Interval(_) => "INTERVAL",
        };
        name.to_owned()
    }

    /// A number with a point would be read as a float, so it goes as text and is cast where it is stored.
    fn literal(&self, value: &Value, _type_name: &str) -> String {
        match value {
            Value::Int(_) => value.to_string(),
            Value::Binary(bytes) => format!("X'{}'", String::from_iter(bytes.iter().map(|it| format!("{it:02X}")))),
            _ => cell_text(value).map_or_else(|| "NULL".to_owned(), |text| quote_text(&text)),
        }
    }

    fn create_schema(&self, database: &str, schema: &str) -> Option<String> {
        let (catalog, schema) = (self.quote_name(database), self.quote_name(schema));
        Some(match database {
            "" => format!("CREATE SCHEMA IF NOT EXISTS {schema};\n"),
            _ => format!("CREATE DATABASE IF NOT EXISTS {catalog};\nCREATE SCHEMA IF NOT EXISTS {catalog}.{schema};\n"),
        })
    }

    fn use_schema(&self, schema: &str) -> String {
        format!("SET datafusion.catalog.default_schema = {};\n", quote_text(schema))
    }

    /// DataFusion has no CHECK constraints.
    fn refuse_writes(&self, _table: &ObjectName) -> Option<String> {
        None
    }

    fn set_table(&self, filling: &Filling) -> Option<String> {
        let columns = filling.columns.iter().map(|it| format!("{} {}", self.quote_name(&it.name), it.type_name));
        let (name, columns) = (self.table_sql(filling.table), Vec::from_iter(columns).join(", "));
        Some(format!("CREATE OR REPLACE TABLE {name} ({columns});\n{}", self.insert(filling)))
    }

    fn invoke(&self, callee: &Creation, _arguments: &[(&str, String)]) -> Option<String> {
        (callee.kind == "view").then(|| format!("SELECT * FROM {};\n", self.table_sql(&callee.name)))
    }
}

/// The text that Arrow casts to the value.
pub fn cell_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::Interval(interval) => Some(cells::interval_literal(*interval)),
        _ => Some(value.to_string()),
    }
}

fn quote_text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
