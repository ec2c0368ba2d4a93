//! Spark's readers, through a temporary view, which Databricks and open-source Spark both have.

use sqlparity_emulation::value::{Type, Value};

use super::{Field, Format, STAGE, Target, aliased};
use crate::TableData;

/// Spark takes `""` for NULL unless `nullValue` is something else. An empty cell without quotes stays NULL.
const CSV: &str =
    r#"header 'true', multiLine 'true', lineSep '\n', escape '"', nullValue '\u0000NULL', mode 'FAILFAST'"#;
/// Otherwise, Spark 3 refuses a date before 1582 from any writer but itself, and a cluster may read it as Julian.
const PARQUET: &str = "datetimeRebaseMode 'CORRECTED'";

pub fn load(target: &Target, table: &TableData, files: &[String], format: Format) -> String {
    let Some((folder, _)) = files.first().and_then(|file| file.rsplit_once(['/', '\\'])) else { return String::new() };
    let path = target.literal(&Value::text(folder), Type::Xml);
    let reader = match format {
        Format::Csv => {
            let columns = aliased(table, |alias| format!("{alias} STRING"));
            format!("({columns})\nUSING csv OPTIONS (path {path}, {CSV})")
        }
        _ => format!("USING parquet OPTIONS (path {path}, {PARQUET})"),
    };
    let (insert, aliases) = (target.insert_select(table, |field| read(target, field, format)), aliased(table, |it| it));
    format!("CREATE TEMPORARY VIEW {STAGE} {reader};\n{insert}\nFROM {STAGE} AS f({aliases});\nDROP VIEW {STAGE};\n")
}

/// An INSERT does not cast text by itself.
fn read(target: &Target, field: &Field, format: Format) -> String {
    let cell = field.alias();
    match field.column.ty {
        _ if format == Format::Parquet && !field.is_text => cell,
        _ if field.is_binary() => format!("unhex({cell})"),
        Type::Text(_) => cell,
        Type::Interval(ty) if ty.first == ty.last => format!("CAST({cell} AS INTERVAL {})", ty.first.name()),
        Type::Interval(ty) => format!("CAST({cell} AS INTERVAL {} TO {})", ty.first.name(), ty.last.name()),
        // The literal of a NULL is a cast to the mapped type.
        ty => target.literal(&Value::Null, ty).replacen("NULL", &cell, 1),
    }
}
