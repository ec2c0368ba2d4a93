//! Wide tables, and large schemas of which a script uses little.

use crate::input::{Input, Version};

pub const INPUTS: &[Input] = &[
    Input { name: "wide-select", unit: "columns", usual: 1_024, schema: wide_tables, script: select },
    Input { name: "wide-insert", unit: "columns", usual: 1_024, schema: wide_tables, script: insert },
    Input { name: "wide-merge", unit: "columns", usual: 1_024, schema: wide_tables, script: merge },
    Input { name: "tables-read", unit: "tables", usual: 1_000, schema: tree, script: read },
    Input { name: "tables-write", unit: "tables", usual: 1_000, schema: tree, script: write },
];

fn wide_tables(columns: usize) -> String {
    let columns = Vec::from_iter((1..columns).map(|at| format!("c{at} DECIMAL(12,2)"))).join(", ");
    ["fresh", "kept"]
        .map(|name| format!("CREATE TABLE {name} (id INTEGER NOT NULL PRIMARY KEY, {columns});\n"))
        .concat()
}

/// For each column but the key, what `write` makes of its name and its value. One value has a wrong cast.
fn each_column(version: Version, write: impl Fn(&str, &str) -> String) -> String {
    let column = |at: usize| {
        let value = version.planted(at, version.size, format!("f.c{at}"), format!("CAST(f.c{at} AS DECIMAL(12,1))"));
        write(&format!("c{at}"), &value)
    };
    Vec::from_iter((1..version.size).map(column)).join(",\n  ")
}

fn values(version: Version) -> String {
    each_column(version, |name, value| format!("{value} AS {name}"))
}

fn select(version: Version) -> String {
    format!("SELECT f.id,\n  {}\nFROM fresh f;\n", values(version))
}

fn insert(version: Version) -> String {
    format!(
        "INSERT INTO kept\nSELECT f.id,\n  {}\nFROM fresh f WHERE f.id NOT IN (SELECT id FROM kept);\n",
        values(version)
    )
}

fn merge(version: Version) -> String {
    let assignments = each_column(version, |name, value| format!("{name} = {value}"));
    let values = each_column(Version { is_wrong: false, ..version }, |_, value| value.into());
    format!(
        "MERGE INTO kept USING fresh f ON kept.id = f.id\nWHEN MATCHED THEN UPDATE SET\n  {assignments}\n\
         WHEN NOT MATCHED THEN INSERT VALUES (f.id,\n  {values});\n"
    )
}

/// Each table refers to an earlier one.
fn tree(tables: usize) -> String {
    let table = |at: usize| {
        let reference = at.checked_sub(1).map_or(String::new(), |it| format!(" REFERENCES t{} (id)", it / 3));
        format!("CREATE TABLE t{at} (id INTEGER NOT NULL PRIMARY KEY, up INTEGER{reference}, amount DECIMAL(12,2));\n")
    };
    (0..tables.max(14)).map(table).collect()
}

fn read(version: Version) -> String {
    let join = if version.is_wrong { "LEFT JOIN" } else { "JOIN" };
    format!("SELECT a.id, c.amount FROM t13 a JOIN t4 b ON b.id = a.up {join} t1 c ON c.id = b.up;\n")
}

fn write(version: Version) -> String {
    let above = if version.is_wrong { ">=" } else { ">" };
    format!("DELETE FROM t13 WHERE up IN (SELECT b.id FROM t4 b JOIN t1 c ON c.id = b.up WHERE c.amount {above} 5);\n")
}
