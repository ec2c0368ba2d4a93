//! Nothing passes from one dataset to the next.

use sqlparity_emulation::value::Value;

use super::*;

const SCHEMA: &str = "CREATE TABLE t (a int)";
const DDL: &str = "CREATE TABLE t (a INTEGER UNIQUE); CREATE SEQUENCE s";

fn dataset(numbers: &[i64]) -> Dataset {
    let mut rows = Rows::new(1);
    numbers.iter().for_each(|&number| rows.push([Value::Int(number)]));
    Dataset { tables: vec![rows] }
}

#[test]
fn a_used_session_answers_as_a_new_one_does() {
    let datasets = [dataset(&[1, 2]), dataset(&[]), dataset(&[0, 900]), dataset(&[1, 2]), dataset(&[5])];
    for script in [
        "SELECT min(a), count(*) FROM t WHERE a > 1",
        "SELECT 1 // a FROM t",
        "SELECT rowid, nextval('s') FROM t",
        "SELECT random(), uuid()",
        "INSERT INTO t SELECT nextval('s'); FROM t",
        "SELECT getvariable('v'); SET VARIABLE v = (SELECT max(a) FROM t); SELECT getvariable('v')",
        "SET VARIABLE v = (SELECT max(a) FROM t); INSERT INTO t VALUES (getvariable('v') + 1)",
        "SET VARIABLE v = (SELECT max(a) FROM t); DELETE FROM t WHERE a = $v; SELECT $v",
        "CREATE TEMP TABLE w AS FROM t; INSERT INTO w VALUES (3); CREATE MACRO m() AS 1; SELECT a, m() FROM w",
        "CREATE SEQUENCE own; CREATE TABLE u AS SELECT nextval('own') FROM t; DROP TABLE t",
        "BEGIN; UPDATE t SET a = 10 // a; COMMIT",
        "BEGIN; DELETE FROM t",
        "PREPARE p AS FROM t; EXECUTE p; CREATE SCHEMA other; USE other",
        "PIVOT (SELECT a FROM t UNION SELECT 7) ON a USING count(*)",
        "CREATE TEMP TABLE p AS PIVOT (SELECT a FROM t UNION SELECT 7) ON a USING count(*); FROM p",
        "SELECT 7 / 2; SET GLOBAL integer_division = true; SELECT 7 / 2",
        "ATTACH ':memory:' AS side; CREATE TABLE side.u AS FROM t",
    ] {
        let job = job(SCHEMA, DDL, script);
        let mut used = DUCKDB.open(&job).unwrap();
        for data in &datasets {
            let outcome = used.run(data).unwrap().first;
            assert!(outcome.halt.is_none() && !outcome.errors.iter().any(|it| it.class.is_refusal()), "{outcome:?}");
            assert_eq!(outcome, DUCKDB.open(&job).unwrap().run(data).unwrap().first, "{script}");
            assert_eq!(used.load(data).unwrap()[0].rows.as_ref(), Some(&data.tables[0]), "{script}");
        }
    }
}

#[test]
fn a_load_that_fails_leaves_nothing() {
    for script in ["FROM t", "ALTER TABLE t ADD b INTEGER; SELECT a FROM t"] {
        let mut session = DUCKDB.open(&job(SCHEMA, DDL, script)).unwrap();
        assert!(matches!(session.run(&dataset(&[1, 1])), Err(Obstacle::Load { .. })));
        assert_eq!(answer(&session.run(&dataset(&[1])).unwrap().first), "1");
    }
}
