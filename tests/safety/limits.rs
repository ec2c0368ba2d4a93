//! What would not end, or would not fit, ends in `review` under the default limits.

use serde_json::json;

use crate::{SCHEMA, Sandbox, exec, json, project};

const CROSS_JOIN: &str = "WITH a (n) AS (SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4), \
    b (n) AS (SELECT a.n FROM a, a w, a x, a y, a z) SELECT COUNT(*) FROM b, b x, b y, b z";

#[test]
fn the_emulator_runs_out_of_fuel() {
    for (dialect, script) in [
        ("tsql", "WHILE 1 = 1 BEGIN TRY DECLARE @n int = 1 END TRY BEGIN CATCH BREAK END CATCH"),
        ("tsql", "WITH r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT COUNT(*) FROM r OPTION (MAXRECURSION 0)"),
        ("tsql", "DECLARE @s varchar(max) = 'x'; WHILE 1 = 1 SET @s += @s"),
        ("tsql", "SELECT LEN(REPLICATE(CAST('x' AS varchar(max)), 2000000000))"),
        ("fabric", CROSS_JOIN),
        ("teradata", "REPLACE PROCEDURE p() BEGIN DECLARE n INTEGER; l: LOOP SET n = 1; END LOOP l; END;\nCALL p();"),
    ] {
        assert_stopped(dialect, script, "fuel");
    }
}

#[test]
fn duckdb_has_a_time_limit() {
    let endless = "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL FROM r) SELECT count(*) FROM r";
    assert_stopped("duckdb", endless, "time limit");
}

#[test]
fn datafusion_has_a_time_limit() {
    assert_stopped("datafusion", "SELECT max(value % 7) FROM range(1000000000000000)", "time limit");
}

#[test]
fn no_function_builds_a_huge_value() {
    for (dialect, complaint) in [("duckdb", "longer than"), ("datafusion", "memory limit")] {
        for call in ["repeat('x', 200000000)", "repeat('xy', n)", "lpad('x', n + n, '0')", "rpad('x', n + n, '0')"] {
            let script = format!("SELECT length({call}) FROM (VALUES (CAST(1 AS INT)), (CAST(9000000 AS INT))) v (n)");
            assert_stopped(dialect, &script, complaint);
        }
        let (_, answer) =
            exec(dialect, "SELECT repeat('ab', 2), lpad('7', 3, '0'), rpad('abc', 2, '.'), repeat('a', NULL)");
        assert_eq!(answer["results"][0]["rows"], json!([["abab", "007", "ab", null]]), "{answer}");
    }
}

#[test]
fn the_guard_on_values_stays_out_of_a_saved_script() {
    let sandbox = Sandbox::with(&[
        ("schema.sql", SCHEMA),
        ("a.sql", "SELECT REPLICATE('x', id % 3) AS a FROM sales"),
        ("b.sql", "SELECT repeat('x', id % 3) AS a FROM sales"),
    ]);
    assert_eq!(json(sandbox.command("diff --from tsql --to duckdb --schema schema.sql a.sql b.sql")).0, 1);
    assert!(!sandbox.read("sqlparity-out/a/converted.sql").contains("MACRO"));
}

#[test]
fn a_converter_has_a_time_limit() {
    let sandbox = project();
    let config = sandbox.read("sqlparity.toml").replace("['sed', 's/>/>=/']", "['sleep', '600']\ntimeout = 1");
    sandbox.write("sqlparity.toml", config);
    let (status, answer) = json(sandbox.watched("convert --jobs 3"));
    assert!(status == 1 && answer.to_string().contains("timeout of 1 s") && sandbox.litter().is_empty(), "{answer}");
}

#[track_caller]
fn assert_stopped(dialect: &str, script: &str, complaint: &str) {
    let (status, answer) = exec(dialect, script);
    assert!(status == 3 && answer["unsupported"]["what"].as_str().unwrap().contains(complaint), "{script}: {answer}");
}
