//! Long procedures. Each is a series of sections, which read a table `source_N` and write a table `target_N`.
//! DuckDB has no procedures, so its version is a plain script, with conditions in WHERE and loops unrolled.

use crate::input::Dialect::{DuckDb, Teradata, Tsql};
use crate::input::{Input, Version};

pub const INPUTS: &[Input] = &[
    Input { name: "etl", unit: "lines", usual: 3_000, schema, script: |it| procedure(it, etl) },
    Input { name: "ifs", unit: "lines", usual: 3_000, schema, script: |it| procedure(it, ifs) },
    Input { name: "temps", unit: "lines", usual: 3_000, schema, script: |it| procedure(it, temps) },
    Input { name: "loops", unit: "lines", usual: 3_000, schema, script: |it| procedure(it, loops) },
];

/// About how many lines a section has.
const SECTION: usize = 30;
const ROUNDS: usize = 3;

fn sections(lines: usize) -> usize {
    lines.div_ceil(SECTION)
}

fn schema(lines: usize) -> String {
    let tables = |n| {
        format!(
            "CREATE TABLE source_{n} (id INT NOT NULL PRIMARY KEY, parent_id INT, qty SMALLINT, amount DECIMAL(10,2), \
             code VARCHAR(10), sold_on DATE);\n\
             CREATE TABLE target_{n} (id INT NOT NULL, step INT NOT NULL, qty INT, amount DECIMAL(18,2), \
             label VARCHAR(20), PRIMARY KEY (id, step));\n"
        )
    };
    (0..=sections(lines)).map(tables).collect()
}

/// A section is given its number, and the `>` in which the fault may be planted.
fn procedure(version: Version, section: fn(Version, usize, &str) -> String) -> String {
    let count = sections(version.size);
    let section = |n| format!("DELETE FROM target_{n};\n") + &section(version, n, version.planted(n, count, ">", ">="));
    let body: String = (0..count).map(section).collect();
    match version.dialect {
        Tsql => format!("CREATE PROCEDURE load_all AS\nBEGIN\nSET XACT_ABORT ON;\nDECLARE @n INT;\n{body}END;\n"),
        Teradata => format!("REPLACE PROCEDURE load_all()\nBEGIN\nDECLARE n INTEGER;\n{body}END;\n"),
        DuckDb => body,
    }
}

fn etl(version: Version, n: usize, above: &str) -> String {
    let (next, least, day) = (n + 1, n % 50, date(version, n));
    // DuckDB's would trim no-break spaces too.
    let code = if version.dialect == DuckDb { "RTRIM(code, ' ')" } else { "RTRIM(code)" };
    format!(
        "INSERT INTO target_{n} (id, step, qty, amount, label)
SELECT s.id, 1, s.qty,
       COALESCE(s.amount, 0) + COALESCE(p.amount, 0),
       CASE WHEN p.id IS NULL THEN 'orphan'
            WHEN s.qty < p.qty THEN 'fewer'
            ELSE 'other' END
FROM source_{n} AS s
LEFT JOIN source_{next} AS p ON p.id = s.parent_id
WHERE s.qty {above} {least}
  AND s.sold_on >= {day};

UPDATE target_{n}
SET amount = amount * 2,
    label = 'doubled'
WHERE amount BETWEEN 10 AND {next}0;

DELETE FROM target_{n}
WHERE id IN (SELECT parent_id
             FROM source_{next}
             WHERE UPPER({code}) = 'VOID');

INSERT INTO target_{n} (id, step, qty, amount, label)
SELECT parent_id, 2, COUNT(*), SUM(amount), 'total'
FROM source_{n}
WHERE parent_id IS NOT NULL
  AND amount > 0
GROUP BY parent_id
HAVING COUNT(*) > 1;

"
    )
}

/// Three IFs, each inside the one before.
fn ifs(version: Version, n: usize, above: &str) -> String {
    let tests = [format!("qty > {}", n % 50), "amount < 0".into(), format!("sold_on = {}", date(version, n))];
    let tests = tests.map(|test| format!("FROM source_{n} WHERE {test}"));
    let mut code = String::new();
    for (depth, test) in tests.iter().enumerate().rev() {
        let guards = |last: &str| match version.dialect {
            DuckDb => {
                let outer = tests[..depth].iter().map(|test| format!(" AND EXISTS (SELECT 1 {test})"));
                format!("{} AND {last} (SELECT 1 {test})", outer.collect::<String>())
            }
            _ => String::new(),
        };
        let above = if depth + 1 == tests.len() { above } else { ">" };
        let then = copy(n, &(depth * 2).to_string(), &format!("amount {above} {depth}5{}", guards("EXISTS"))) + &code;
        let otherwise = copy(n, &(depth * 2 + 1).to_string(), &format!("qty IS NULL{}", guards("NOT EXISTS")));
        code = match version.dialect {
            Tsql => format!("SELECT @n = COUNT(*) {test};\nIF @n > 0 BEGIN\n{then}END ELSE BEGIN\n{otherwise}END;\n"),
            Teradata => format!("SELECT COUNT(*) INTO n {test};\nIF n > 0 THEN\n{then}ELSE\n{otherwise}END IF;\n"),
            DuckDb => then + &otherwise,
        };
    }
    code
}

/// Two work tables, of which the second is made from the first and from what the section before has stored.
fn temps(version: Version, n: usize, above: &str) -> String {
    let [picked, joined] =
        ["picked", "joined"].map(|it| format!("{}{it}_{n}", if version.dialect == Tsql { "#" } else { "" }));
    let create = |name: &str| {
        let columns = "(\n  id INT NOT NULL,\n  qty INT,\n  amount DECIMAL(18,2)\n)";
        match version.dialect {
            Tsql => format!("CREATE TABLE {name} {columns};"),
            Teradata => format!("CREATE MULTISET VOLATILE TABLE {name} {columns} ON COMMIT PRESERVE ROWS;"),
            DuckDb => format!("CREATE TEMP TABLE {name} {columns};"),
        }
    };
    let (first, second, least, before) = (create(&picked), create(&joined), n % 50, n.saturating_sub(1));
    format!(
        "{first}
INSERT INTO {picked} (id, qty, amount)
SELECT id, qty, amount
FROM source_{n}
WHERE qty {above} {least};

{second}
INSERT INTO {joined} (id, qty, amount)
SELECT p.id, p.qty, COALESCE(p.amount, t.amount)
FROM {picked} AS p
LEFT JOIN target_{before} AS t ON t.id = p.id AND t.step = 1;

UPDATE {joined} SET qty = 0 WHERE amount IS NULL;
INSERT INTO target_{n} (id, step, qty, amount, label)
SELECT id, 1, qty, amount, 'kept' FROM {joined}
WHERE qty <> 7;
DROP TABLE {picked};
DROP TABLE {joined};

"
    )
}

fn loops(version: Version, n: usize, above: &str) -> String {
    let body = |round: &str| {
        let day = date(version, n);
        let bands = (0..5).map(|band| {
            let above = if band == 3 { above } else { ">" };
            let filter = format!("qty {above} {round} * 10 + {band}\n  AND sold_on < {day}");
            copy(n, &format!("{round} * 5 + {band}"), &filter)
        });
        format!("{}UPDATE target_{n}\nSET amount = amount + 1\nWHERE step < {round} * 5;\n", bands.collect::<String>())
    };
    match version.dialect {
        Tsql => format!("SET @n = 0;\nWHILE @n < {ROUNDS}\nBEGIN\n{}SET @n = @n + 1;\nEND;\n\n", body("@n")),
        Teradata => format!("SET n = 0;\nWHILE n < {ROUNDS}\nDO\n{}SET n = n + 1;\nEND WHILE;\n\n", body(":n")),
        DuckDb => (0..ROUNDS).map(|round| body(&round.to_string())).collect(),
    }
}

fn copy(n: usize, step: &str, filter: &str) -> String {
    format!(
        "INSERT INTO target_{n} (id, step, qty, amount)\nSELECT id, {step}, qty, amount FROM source_{n}\nWHERE {filter};\n"
    )
}

fn date(version: Version, n: usize) -> String {
    let prefix = if version.dialect == Tsql { "" } else { "DATE " };
    format!("{prefix}'2023-{:02}-{:02}'", n % 12 + 1, n % 28 + 1)
}
