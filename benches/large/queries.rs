//! Single queries with many parts, which every dialect writes alike.

use crate::input::{Input, Version};

/// A join of 40 tables. `$referrer` gives the earlier table that holds each one's key.
macro_rules! joins {
    ($name:literal, $referrer:expr, $kind:literal, $has_foreign_keys:literal) => {
        Input {
            name: $name,
            unit: "tables",
            usual: 40,
            schema: |tables| join_schema(tables, $referrer, $has_foreign_keys),
            script: |version| join(version, $referrer, $kind),
        }
    };
}

pub const INPUTS: &[Input] = &[
    joins!("chain", chain, "INNER", false),
    joins!("chain-keys", chain, "INNER", true),
    joins!("chain-left", chain, "LEFT", false),
    joins!("chain-left-keys", chain, "LEFT", true),
    joins!("star", star, "INNER", false),
    joins!("star-keys", star, "INNER", true),
    joins!("star-left", star, "LEFT", false),
    joins!("star-left-keys", star, "LEFT", true),
    joins!("snowflake", snowflake, "INNER", false),
    joins!("snowflake-keys", snowflake, "INNER", true),
    joins!("snowflake-left", snowflake, "LEFT", false),
    joins!("snowflake-left-keys", snowflake, "LEFT", true),
    Input { name: "union", unit: "branches", usual: 200, schema: sales, script: union },
    Input { name: "case", unit: "arms", usual: 500, schema: sales, script: case },
    Input { name: "in", unit: "items", usual: 5_000, schema: sales, script: in_list },
    Input { name: "ctes", unit: "CTEs", usual: 50, schema: sales, script: ctes },
];

type Referrer = fn(usize) -> usize;

fn chain(table: usize) -> usize {
    table - 1
}

fn star(_: usize) -> usize {
    0
}

fn snowflake(table: usize) -> usize {
    (table - 1) / 3
}

fn join_schema(tables: usize, referrer: Referrer, has_foreign_keys: bool) -> String {
    let reference = |to| match has_foreign_keys {
        true => format!(", t{to}_id INT REFERENCES t{to} (id)"),
        false => format!(", t{to}_id INT"),
    };
    let table = |n| {
        let references: String = (1..tables).filter(|&to| referrer(to) == n).map(reference).collect();
        format!("CREATE TABLE t{n} (id INT NOT NULL PRIMARY KEY, qty INT, name VARCHAR(20){references});\n")
    };
    (0..tables).rev().map(table).collect()
}

/// Every fifth join has a filter. The fault is a join on the wrong column.
fn join(version: Version, referrer: Referrer, kind: &str) -> String {
    let columns: String = (1..version.size).map(|n| format!(",\n  t{n}.name AS name_{n}")).collect();
    let join = |n| {
        let (from, key) = (referrer(n), version.planted(n, version.size, format!("t{n}_id"), "id".into()));
        let filter = if n % 5 == 4 { format!(" AND t{n}.qty > {n}") } else { String::new() };
        format!("{kind} JOIN t{n} ON t{n}.id = t{from}.{key}{filter}\n")
    };
    format!("SELECT t0.id{columns}\nFROM t0\n{}WHERE t0.qty > 0;\n", (1..version.size).map(join).collect::<String>())
}

fn sales(_: usize) -> String {
    "CREATE TABLE sales (id INT NOT NULL PRIMARY KEY, product INT, qty SMALLINT, amount DECIMAL(10,2));\n".into()
}

fn union(version: Version) -> String {
    let branch = |n| {
        let above = version.planted(n, version.size, ">", ">=");
        format!(
            "SELECT id, CAST({n} AS INT) AS branch, amount FROM sales WHERE product = {} AND qty {above} {}\n",
            n * 7,
            n % 40
        )
    };
    Vec::from_iter((0..version.size).map(branch)).join("UNION ALL\n") + ";\n"
}

fn case(version: Version) -> String {
    let arm = |n| format!("  WHEN product = {} THEN {}\n", n * 7, version.planted(n, version.size, n, n + 1));
    format!("SELECT id, CASE\n{}END AS family\nFROM sales;\n", (0..version.size).map(arm).collect::<String>())
}

/// The fault is an item left out.
fn in_list(version: Version) -> String {
    let items = (0..version.size).filter_map(|n| version.planted(n, version.size, Some((n * 7).to_string()), None));
    format!("SELECT id, amount\nFROM sales\nWHERE product IN (\n{}\n);\n", Vec::from_iter(items).join(",\n"))
}

fn ctes(version: Version) -> String {
    let step = |n| {
        let (next, above) = (n + 1, version.planted(n, version.size, ">", ">="));
        format!(
            ",\nc{next} AS (SELECT id, qty, CAST(CASE WHEN qty {above} {} THEN amount + 1 ELSE amount END AS DECIMAL(18,2)) \
             AS amount FROM c{n} WHERE qty <> {})",
            n * 3,
            n * 3 + 1
        )
    };
    let steps: String = (0..version.size).map(step).collect();
    format!("WITH c0 AS (SELECT id, qty, amount FROM sales){steps}\nSELECT id, amount FROM c{};\n", version.size)
}
