//! What is sent to Spark. `tests/servers` checks what Spark makes of it.

use sqlparity_emulation::source::Source;

use super::*;

fn texts(script: &str) -> Vec<String> {
    split(&Source::new("", script)).unwrap().into_iter().map(|statement| statement.text).collect()
}

/// The statements that Spark gets, or why the script needs review.
fn sent(script: &str) -> Result<Vec<String>, String> {
    let mut bridge = Bridge::new(false);
    let statements = split(&Source::new("", script)).map_err(|halt| halt.what)?;
    let rewritten = statements.iter().filter_map(|statement| bridge.rewrite(statement).transpose());
    rewritten.map(|statement| statement.map(|it| it.text).map_err(|gap| gap.0)).collect()
}

#[test]
fn a_compound_statement_is_one_statement() {
    let compounds = [
        "BEGIN SELECT 1; END",
        "outer: BEGIN inner: LOOP LEAVE inner; END LOOP inner; END outer",
        "BEGIN IF CASE WHEN a THEN b END THEN SELECT if(a, 1, 2) AS end; ELSEIF c THEN BEGIN END; ELSE SET x = 1; END IF; END",
        "BEGIN REPEAT SET x = CASE a WHEN 1 THEN 2 END; UNTIL x > 1 END REPEAT; CASE x WHEN 1 THEN SELECT 1; END CASE; END",
        "BEGIN DECLARE EXIT HANDLER FOR SQLSTATE '22012', NOT FOUND BEGIN SET x = 1; END; DROP TABLE IF EXISTS t; END",
        "BEGIN DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = true; FOR r AS SELECT 1 DO SELECT 2; END FOR; END",
        "CREATE PROCEDURE p(IN a INT) LANGUAGE SQL AS BEGIN WHILE a > 0 DO SET a = a - 1; END WHILE; END",
        "BEGIN TRANSACTION",
    ];
    assert_eq!(texts(&compounds.join(";\n")), compounds);
}

#[test]
fn strings_and_comments_are_sparks() {
    let first = r#"SELECT 'it\'s;', r'\', ";", `a;``b` /* /* ; */ ; */ + 1"#;
    assert_eq!(texts(&format!("{first}; -- ;\nSELECT 2")), [first, "SELECT 2"]);
}

#[test]
fn a_notebooks_cells_end_statements() {
    let notebook = "-- Databricks notebook source\nSELECT 1\n\n-- COMMAND ----------\n\n-- MAGIC %md\n-- MAGIC It's é\n\
                    -- COMMAND ----------\r\n-- MAGIC %sql\n-- MAGIC SELECT 2";
    let statements = split(&Source::new("", notebook)).unwrap();
    let found = statements.iter().map(|it| (&notebook[it.span.unwrap().range()], it.span.unwrap().line));
    assert_eq!(Vec::from_iter(found), [("SELECT 1", 2), ("SELECT 2", 10)]);
}

#[test]
fn code_that_needs_no_bridge_is_sent_as_it_is() {
    for script in [
        "SELECT a.b.c, extract(year FROM a.b.c), x IS DISTINCT FROM a.b.c FROM s.a",
        "BEGIN DECLARE timezone STRING; SET timezone = 'x'; SELECT 1; END",
        "SELEC 1",
        "CALL nothing(1)",
        "SIGNAL SQLSTATE '45000'",
        "CREATE TEMPORARY VIEW v AS SELECT 1 AS commit",
    ] {
        assert_eq!(sent(script).unwrap(), [script]);
    }
}

#[test]
fn catalogs_clauses_and_synonyms_are_rewritten() {
    for (script, expected) in [
        ("USE CATALOG main; SELECT main.s.t.a FROM main.s.t, main.s.u", "SELECT s.t.a FROM s.t, s.u"),
        ("CREATE SCHEMA IF NOT EXISTS main.s", "CREATE SCHEMA IF NOT EXISTS s"),
        ("CREATE TABLE t (a INT) CLUSTER BY AUTO", "CREATE TABLE t (a INT)"),
        ("OPTIMIZE s.t ZORDER BY (a)", "DELETE FROM s.t WHERE false"),
        ("SET ANSI_MODE = false", "SET spark.sql.ansi.enabled=false"),
        ("SELECT IFF(a, getdate(), s.iff(1))", "SELECT if(a, current_timestamp(), s.iff(1))"),
    ] {
        assert_eq!(sent(script).unwrap(), [expected]);
    }
}

#[test]
fn a_handler_for_any_error_names_the_states_that_its_block_does_not() {
    let handler = |value| format!("DECLARE EXIT HANDLER FOR {value} SET a = 1;");
    let (any, zero) = (handler("SQLEXCEPTION"), handler("SQLSTATE '22012'"));
    let script = &sent(&format!("BEGIN {any} {zero} BEGIN {any} SET a = 2; END; END")).unwrap()[0];
    let count = |text| script.matches(text).count();
    assert_eq!(["SQLEXCEPTION", "'0A000'", "'22012'", "'42P01'", "'42883'"].map(count), [0, 0, 2, 2, 2], "{script}");
    assert!(!sent(&format!("BEGIN {any} SET a = ai_query('m', 'q'); END")).unwrap()[0].contains("'42883'"));
}

#[test]
fn only_a_marker_with_an_argument_is_bound() {
    let mut bridge = Bridge::new(true);
    let statements = SYNTAX.generated("DECLARE OR REPLACE VARIABLE `id` INT; SELECT j:id, a::id, :other WHERE id=:id");
    let rewritten = statements.iter().map(|statement| bridge.rewrite(statement).unwrap().unwrap().text);
    assert_eq!(Vec::from_iter(rewritten)[1], "SELECT j:id, a::id, :other WHERE id=system.session.`id`");
}

#[test]
fn what_cannot_be_bridged_exactly_needs_review() {
    for (script, why) in [
        ("BEGIN TRANSACTION; COMMIT", "a transaction"),
        ("BEGIN ATOMIC DELETE FROM t; END", "BEGIN ATOMIC"),
        ("BEGIN IF is_member('a') THEN SELECT 1; END IF; END", "is_member"),
        ("SELECT * FROM t VERSION AS OF 1", "time travel"),
        ("-- MAGIC %python\n-- MAGIC print(1)", "%python"),
        ("SELECT * FROM a.s.t JOIN b.s.t", "two catalogs"),
        ("CREATE PROCEDURE p() AS BEGIN CALL p(); CALL p(); END; CALL p()", "recursive"),
        (
            "CREATE PROCEDURE p() AS BEGIN END; BEGIN DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SET a = 1; CALL p(); END",
            "CONTINUE",
        ),
        ("BEGIN DECLARE EXIT HANDLER FOR SQLSTATE '22012' SET a = 1; SIGNAL SQLSTATE '22012'; END", "SIGNAL"),
        (
            "BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN GET DIAGNOSTICS CONDITION 1 m = MESSAGE_TEXT; \
             SET n = lower(m); IF n LIKE '%zero%' THEN SELECT 1; END IF; END; END",
            "a decision",
        ),
        ("CREATE TEMP TABLE t (a INT); TRUNCATE TABLE t", "TRUNCATE"),
        ("EXECUTE IMMEDIATE 'CREATE TEMP TABLE t (a INT)'", "dynamic SQL"),
    ] {
        assert!(sent(script).is_err_and(|what| what.contains(why)), "{script}: {:?}", sent(script));
    }
}

#[test]
fn no_part_of_a_script_panics() {
    let script = "CREATE PROCEDURE c.s.p ( INOUT a MAP < INT , INT > DEFAULT map ( ) COMMENT 'é' ) AS l : BEGIN \
                  DECLARE c CONDITION ; DECLARE EXIT HANDLER FOR c , SQLSTATE '45000' BEGIN GET DIAGNOSTICS CONDITION 1 \
                  m = MESSAGE_TEXT ; RESIGNAL ; END ; UPDATE t SET a = :a WHERE b ; GET DIAGNOSTICS n = ROW_COUNT ; \
                  SIGNAL c SET MESSAGE_TEXT = '' ; END ; CALL p ( a => v ) ; ALTER TABLE t ADD CONSTRAINT k PRIMARY KEY ( a )";
    let words: Vec<_> = script.split(' ').collect();
    let cuts = (0..words.len()).flat_map(|at| [1, 2, 3, words.len()].map(|length| (at, words.len().min(at + length))));
    let outcomes: Vec<_> =
        cuts.map(|(start, end)| sent(&[&words[..start], &words[end..]].concat().join(" "))).collect();
    assert!(outcomes.iter().any(Result::is_ok) && outcomes.iter().any(Result::is_err));
}

#[test]
fn recursion_is_noticed_before_it_has_grown() {
    let chain = "CREATE PROCEDURE p() AS BEGIN SELECT 7; END; CREATE PROCEDURE q() AS BEGIN CALL p(); END; CALL q()";
    assert!(sent(chain).unwrap().concat().contains("SELECT 7"));

    let recursive =
        format!("CREATE PROCEDURE p() AS BEGIN {}CALL p(); CALL p(); END; CALL p()", "SET a = 1; ".repeat(99));
    assert!(sent(&recursive).unwrap_err().contains("recursive"));
}
