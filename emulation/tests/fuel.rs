//! No short script may take long. Each turn of an endless loop costs as much fuel as the work that it does.

use sqlparity_emulation::{Dialect, Inspector, Outcome, Runner, Schema, Script, Settings, Source, Work, syntax};

const FUEL: u64 = 400_000;

#[test]
fn a_light_loop_turns_many_times() {
    assert!(tsql_turns("SET @n = LEN('abc');") > 5_000);
}

#[test]
fn long_values_cost_their_length_wherever_they_are_used() {
    for work in [
        "SET @n = LEN(@long);",
        "IF @long = @long SET @n = 1;",
        "SELECT @n = COUNT(DISTINCT v) FROM t;",
        "SELECT TOP 1 @n = 1 FROM t ORDER BY v;",
        "SELECT v FROM t;",
        "RAISERROR(@long, 16, 1);",
    ] {
        assert!(tsql_turns(work) < 200, "{work}");
    }
}

#[test]
fn a_loop_cannot_pile_up_errors_and_results() {
    let outcome = run_dry(Dialect::Tsql, "WHILE 1 = 1 BEGIN SELECT 1; PRINT 1 / 0; END");
    assert!(outcome.results.len() + outcome.errors.len() < 16_000);
}

#[test]
fn a_search_costs_the_product_of_its_lengths() {
    for work in ["SET @n = CHARINDEX(@sought, @long);", "IF @long LIKE @sought SET @n = 1;"] {
        assert!(tsql_turns(work) < 10, "{work}");
    }
}

#[test]
fn a_large_expression_costs_its_size() {
    assert!(tsql_turns(&format!("IF @n IN ({}1) SET @n = 1;", "@n + 1, ".repeat(2_000))) < 1_000);
}

#[test]
fn built_text_costs_its_length() {
    assert!(tsql_turns("SET @sought = SPACE(4000) + 'PRINT 1'; EXEC (@sought);") < 100);
}

#[test]
fn a_rollback_costs_the_savepoints_that_it_passes() {
    assert!(tsql_turns("BEGIN TRAN; SAVE TRAN early; ROLLBACK TRAN unknown;") < 1_000);
}

#[test]
fn a_pattern_that_changes_costs_its_compilation() {
    let script = "CREATE MULTISET TABLE turns (n INTEGER);
        REPLACE PROCEDURE p () BEGIN
            DECLARE pattern VARCHAR(9) DEFAULT 'a+';
            WHILE 1 = 1 DO INSERT INTO turns VALUES (REGEXP_INSTR('a', pattern)); END WHILE;
        END;
        CALL p();";
    let outcome = run_dry(Dialect::Teradata, script);
    assert!((1..100).contains(&outcome.tables[0].rows.as_ref().unwrap().len()));
}

#[test]
fn an_expression_that_doubles_at_each_level_is_refused() {
    let moved = |times| {
        let text = format!("SELECT PERIOD(d){} FROM t;", " + INTERVAL '1' DAY".repeat(times));
        let schema = [Source::new("schema.sql", "CREATE TABLE t (d DATE);")];
        let schema = Schema::load(Dialect::Teradata, Settings::default(), &schema).unwrap();
        Script::new(&schema, Source::new("moves.sql", &text)).unsupported().first().map(|halt| halt.what.clone())
    };
    assert_eq!(moved(6), None);
    assert!(moved(60).unwrap().contains("doubles in size"));
}

#[test]
fn a_trigger_that_switches_itself_off_is_inspected_once() {
    let script = "CREATE TABLE t (k int);
        GO
        CREATE TRIGGER quiet ON t AFTER INSERT AS
            ALTER TABLE t DISABLE TRIGGER ALL; INSERT gone VALUES (1); ALTER TABLE t ENABLE TRIGGER ALL;";
    let batches = syntax::parse(Dialect::Tsql, &Source::new("trigger.sql", script));
    let found = Inspector::new(Dialect::Tsql, [].into_iter()).inspect(batches.iter());
    assert_eq!(Vec::from_iter(found.errors.iter().map(|(_, span)| span.line)), [4]);
}

/// How often a loop does this work before the fuel runs out.
fn tsql_turns(work: &str) -> usize {
    let script = format!(
        "DECLARE @n int = 0, @long varchar(max) = REPLICATE(CAST('x' AS varchar(max)), 100000);
        DECLARE @sought varchar(8000) = REPLICATE('y', 100);
        SELECT @long AS v INTO t;
        WHILE 1 = 1 BEGIN SELECT 1 AS turn; {work} END"
    );
    let turns = run_dry(Dialect::Tsql, &script).results.iter().filter(|it| it.columns[0].name == "turn").count();
    assert!(turns > 0, "{work} never ran");
    turns
}

fn run_dry(dialect: Dialect, text: &str) -> Outcome {
    let schema = Schema::load(dialect, Settings::default(), &[]).unwrap();
    let mut runner = Runner::new(&Script::new(&schema, Source::new("loop.sql", text)));
    let outcome = runner.outcomes_within(&[], schema.seed(), Work { runs: 1, fuel: FUEL }).0.first;
    assert!(outcome.halt.as_ref().is_some_and(|halt| halt.what.contains("fuel")), "{:?}", outcome.halt);
    outcome
}
