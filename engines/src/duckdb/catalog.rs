//! The lasting tables and the sequences of a database, as DuckDB lists them.

use std::collections::{BTreeSet, HashMap};

use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::TableState;
use sqlparity_emulation::value::Value;

use super::sandbox::Sandbox;
use crate::driven::Failure;
use crate::script::quote_name;

/// Where an object is, with every part spelled out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path(ObjectName);

#[derive(Debug)]
pub struct Table {
    pub path: Path,
    pub columns: Vec<Column>,
    pub foreign_keys: Vec<ForeignKey>,
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub type_name: String,
    pub generated: bool,
    pub default: String,
}

#[derive(Debug)]
pub struct ForeignKey {
    pub parent: Path,
    /// Each column, and the parent's to which it refers.
    pub columns: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Sequence {
    pub path: Path,
    pub next: i64,
    pub step: i64,
    pub range: (i64, i64),
}

pub fn table_paths(sandbox: &Sandbox) -> Result<Vec<Path>, Failure> {
    let sql = "SELECT database_name, schema_name, table_name FROM duckdb_tables() WHERE NOT temporary ORDER BY ALL";
    Ok(sandbox.query(sql)?.rows.iter().map(Path::new).collect())
}

/// Parents come before their children. Looking for foreign keys costs a query, so the caller says whether to.
pub fn tables(sandbox: &Sandbox, with_foreign_keys: bool) -> Result<Vec<Table>, Failure> {
    let table = |path| Table { path, columns: Vec::new(), foreign_keys: Vec::new() };
    let mut tables: Vec<_> = table_paths(sandbox)?.into_iter().map(table).collect();
    let places: HashMap<Path, usize> = tables.iter().map(|table| table.path.clone()).zip(0..).collect();
    let sql = "
        SELECT database_name, schema_name, table_name, column_name, data_type, is_generated, column_default
        FROM duckdb_columns() WHERE NOT internal";
    for row in sandbox.query(sql)?.rows.iter() {
        let path = Path::new(row);
        if let Some(table) = places.get(&path).map(|&at| &mut tables[at]) {
            let generated = row[5] == Value::Int(1);
            table.columns.push(Column {
                name: text(&row[3]),
                type_name: text(&row[4]),
                generated,
                default: text(&row[6]),
            });
        }
    }
    if !with_foreign_keys {
        return Ok(tables);
    }
    let sql = "
        SELECT database_name, schema_name, table_name, referenced_table, constraint_index,
               unnest(constraint_column_names), unnest(referenced_column_names)
        FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY'";
    let rows = sandbox.query(sql)?.rows;
    for key in Vec::from_iter(rows.iter()).chunk_by(|a, b| a[..5] == b[..5]) {
        let path = Path::new(key[0]);
        // DuckDB has no foreign keys across schemas.
        let parent = Path(ObjectName { object: text(&key[0][3]).into(), ..path.0.clone() });
        let columns = key.iter().map(|row| (text(&row[5]), text(&row[6]))).collect();
        if let Some(table) = places.get(&path).map(|&at| &mut tables[at]) {
            table.foreign_keys.push(ForeignKey { parent, columns });
        }
    }
    Ok(parents_first(tables))
}

pub fn sequences(sandbox: &Sandbox) -> Result<Vec<Sequence>, Failure> {
    let sql = "
        SELECT database_name, schema_name, sequence_name,
               coalesce(try(last_value + increment_by), start_value), increment_by, min_value, max_value
        FROM duckdb_sequences() ORDER BY ALL";
    let sequence = |row: &[Value]| {
        let number = |at: usize| row[at].as_int().unwrap_or_default();
        Sequence { path: Path::new(row), next: number(3), step: number(4), range: (number(5), number(6)) }
    };
    Ok(sandbox.query(sql)?.rows.iter().map(sequence).collect())
}

/// DuckDB cannot make a cycle of tables, since a foreign key can only be declared with its table.
fn parents_first(tables: Vec<Table>) -> Vec<Table> {
    let key = |path: &Path| path.sql().to_ascii_lowercase();
    let places: HashMap<String, usize> = tables.iter().map(|table| key(&table.path)).zip(0..).collect();
    let (mut parents_left, mut children) = (vec![0; tables.len()], vec![Vec::new(); tables.len()]);
    for (child, table) in tables.iter().enumerate() {
        let parents = table.foreign_keys.iter().filter_map(|it| places.get(&key(&it.parent)));
        for &parent in parents.filter(|&&parent| parent != child) {
            parents_left[child] += 1;
            children[parent].push(child);
        }
    }
    let mut ready = BTreeSet::from_iter((0..tables.len()).filter(|&at| parents_left[at] == 0));
    let (mut waiting, mut ordered) = (Vec::from_iter(tables.into_iter().map(Some)), Vec::new());
    while let Some(next) = ready.pop_first() {
        ordered.extend(waiting[next].take());
        for &child in &children[next] {
            parents_left[child] -= 1;
            ready.extend((parents_left[child] == 0).then_some(child));
        }
    }
    ordered.extend(waiting.into_iter().flatten());
    ordered
}

impl Path {
    fn new(row: &[Value]) -> Self {
        let [database, schema, object] = [0, 1, 2].map(|at| text(&row[at]).into());
        Self(ObjectName { database, schema, object })
    }

    pub fn object(&self) -> &str {
        &self.0.object
    }

    pub fn schema(&self) -> &str {
        &self.0.schema
    }

    pub fn is(&self, other: &Self) -> bool {
        self.object().eq_ignore_ascii_case(other.object()) && self.sql().eq_ignore_ascii_case(&other.sql())
    }

    /// Without the default database and schema. `other_default` is a second name for the latter.
    pub fn name(&self, other_default: Option<&str>) -> ObjectName {
        let mut name = self.0.clone();
        if name.database == "memory" {
            name.database.clear();
        }
        if name.schema == "main" || Some(name.schema.as_str()) == other_default {
            name.schema.clear();
        }
        name
    }

    /// In full, so that no temporary table or search path can give it another meaning.
    pub fn sql(&self) -> String {
        [&self.0.database, &self.0.schema, &self.0.object].map(|part| quote_name(part)).join(".")
    }

    /// For a script that may run in a database of any name.
    pub fn portable_sql(&self) -> String {
        let sql = self.sql();
        sql.strip_prefix("\"memory\".").unwrap_or(&sql).to_owned()
    }

    pub fn read(&self, sandbox: &Sandbox, other_default: Option<&str>) -> Result<TableState, Failure> {
        let contents = sandbox.query(&format!("FROM {}", self.sql()))?;
        Ok(TableState { name: self.name(other_default), columns: contents.columns, rows: Some(contents.rows) })
    }
}

fn text(value: &Value) -> String {
    value.as_text().unwrap_or_default().to_owned()
}
