//! The command line, as a user or a script meets it.

mod support;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value as Json, json};
use support::{Sandbox, dataset_rows, json};

const SCHEMA: &str = "CREATE TABLE sales (seller int NOT NULL PRIMARY KEY, total decimal(9, 2) NOT NULL);";
const ORIGINAL: &str = "SELECT TOP 1 WITH TIES seller, total FROM sales ORDER BY total DESC;";
const RIGHT: &str = "SELECT seller, total FROM sales WHERE total = (SELECT MAX(total) FROM sales);";
const WRONG: &str = "SELECT seller, total FROM sales ORDER BY total DESC, seller OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY;";
const OPEN: &str = "SELECT TOP 1 seller, total FROM sales ORDER BY total DESC;";
const NOT_MODELLED: &str = "SELECT 1 AS n;\nGO\nSELECT * FROM OPENQUERY(far, 'SELECT 1');";

const DIFF: &str = "diff --from tsql --to tsql --schema schema.sql --trials 300";
const TARGETS: &[&str] = if cfg!(feature = "duckdb") { &["tsql", "duckdb"] } else { &["tsql"] };
const SAVED: &str = "sqlparity-out/top";

#[test]
fn each_verdict_has_its_exit_status() {
    let sandbox = sandbox();
    for (scripts, verdict, expected) in
        [("top.sql right.sql", "pass", 0), ("top.sql wrong.sql", "fail", 1), ("open.sql wrong.sql", "review", 3)]
    {
        let (status, report) = diff(&sandbox, scripts);
        assert_eq!((status, &report["verdict"]), (expected, &json!(verdict)), "{report:#}");
        let output = sandbox.command(&format!("{DIFF} {scripts}")).output().unwrap();
        assert_eq!(output.status.code(), Some(expected));
        assert!(stdout(&output).starts_with(&verdict.to_uppercase()), "{output:?}");
        assert!(!output.stdout.contains(&0x1b) && output.stderr.is_empty(), "a pipe gets plain text: {output:?}");
    }
}

#[test]
fn a_failure_carries_the_smallest_data() {
    let (_, report) = diff(&sandbox(), "top.sql wrong.sql");
    let finding = &report["findings"][0];
    assert_eq!(report["format_version"], 1);
    assert_eq!(report["reasons"], json!([]));
    assert_eq!((&finding["kind"], &finding["cause"]["hazard"]), (&json!("count"), &json!("top-ties")));
    assert!(finding["cause"]["line"] == 1 && finding["cause"]["fix"].as_str().unwrap().contains("RANK"), "{finding:#}");
    assert_eq!(finding["dataset"]["sales"]["columns"], json!(["seller", "total"]));
    assert_eq!(dataset_rows(finding), 2);
    assert_eq!(finding["dataset"]["sales"]["rows"][0][1], finding["dataset"]["sales"]["rows"][1][1]);
}

#[test]
fn a_pass_counts_its_trials() {
    let (_, report) = diff(&sandbox(), "top.sql right.sql --seed 7");
    assert_eq!((&report["trials"], &report["seed"], &report["findings"]), (&json!(300), &json!(7), &json!([])));
    assert!(report["rows"].as_u64().unwrap() > 300);
}

#[test]
fn a_pass_lists_what_it_exercised() {
    let (status, report) = diff(&sandbox(), "top.sql right.sql --strict");
    let site = report["sites"].as_array().unwrap().iter().find(|site| site["hazard"] == "top-ties").unwrap();
    assert_eq!((status, &site["line"], &site["grade"]), (0, &json!(1), &json!("witnessed")), "{report:#}");
}

#[test]
fn strict_asks_for_review_of_a_rule_that_never_shows() {
    let sandbox = sandbox();
    sandbox.write("masked.sql", "SELECT seller / 2 * 0 AS nothing FROM sales;");
    assert_eq!(["", "--strict"].map(|option| diff(&sandbox, &format!("masked.sql masked.sql {option}")).0), [0, 3]);
}

#[test]
fn a_slip_is_named_and_no_hazard_is_blamed() {
    let sandbox = sandbox();
    sandbox.write("from.sql", "SELECT seller\nFROM sales WHERE total >= 5;");
    sandbox.write("above.sql", "SELECT seller\nFROM sales WHERE total > 5;");
    let finding = &diff(&sandbox, "from.sql above.sql").1["findings"][0];
    assert_eq!((finding.get("cause"), &finding["slip"]["line"]), (Some(&Json::Null), &json!(2)), "{finding:#}");
}

#[test]
fn explain_lists_the_hazards_and_runs_an_example() {
    let sandbox = sandbox();
    let (_, list) = json(sandbox.command("explain"));
    assert!(list["hazards"].as_array().unwrap().iter().any(|hazard| hazard["name"] == "top-ties"), "{list:#}");
    let (status, page) = json(sandbox.command("explain top-ties"));
    let rows = |of: &Json| of["outcome"]["results"][0]["rows"].as_array().unwrap().len();
    assert_eq!((status, rows(&page), rows(&page["alternatives"][0])), (0, 3, 2), "{page:#}");
    assert_refused(sandbox.command("explain top-tie"), "The nearest is top-ties");
}

#[test]
fn a_case_can_name_the_hazards_to_blame() {
    let sandbox = sandbox();
    for (blames, status) in [("'top-ties'", 0), ("'null-order'", 1), ("", 1), ("'top-tie'", 2)] {
        let case = "from = 'tsql'\nto = 'tsql'\noriginal = 'top.sql'\nexpect = 'fail'\n[[conversion]]";
        sandbox.write("case.toml", format!("{case}\nfile = 'wrong.sql'\nblames = [{blames}]"));
        assert_eq!(json(sandbox.command("run .")).0, status, "{blames}");
    }
}

#[test]
fn what_is_not_modelled_is_for_review_with_its_line() {
    let sandbox = sandbox();
    sandbox.write("far.sql", NOT_MODELLED);
    let (status, report) = diff(&sandbox, "far.sql far.sql");
    let reason = &report["reasons"][0];
    assert_eq!((status, &reason["kind"], &reason["line"]), (3, &json!("unsupported"), &json!(3)), "{report:#}");
    let (status, outcome) = json(sandbox.command("exec --dialect tsql far.sql"));
    assert_eq!((status, &outcome["unsupported"]["line"]), (3, &json!(3)), "{outcome:#}");
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    let impossible = "CREATE TABLE sales (seller int,\n  total int NOT NULL CHECK (total > 5 AND total < 3));";
    let faults: [(&str, &[u8], u32, &str); 6] = [
        ("top.sql", b"SELECT seller\nFROM sales WHERE;", 2, "syntax"),
        ("top.sql", b"SELECT seller\nFROM sails;", 2, "sails"),
        ("top.sql", b"SELECT seller,\n\n  totl FROM sales;", 3, "totl"),
        ("top.sql", b"SELECT 1;\nSELECT 'caf\xC3\xA9', 'caf\xE9';", 2, "UTF-8"),
        ("schema.sql", b"CREATE TABLE sales (\n  seller int,, total int);", 2, "syntax"),
        ("schema.sql", impossible.as_bytes(), 2, "sales"),
    ];
    for (file, contents, line, cause) in faults {
        let sandbox = sandbox();
        sandbox.write(file, contents);
        let (status, document) = diff(&sandbox, "top.sql right.sql");
        let error = &document["error"];
        assert_eq!((status, &error["file"], &error["line"]), (2, &json!(file), &json!(line)), "{document:#}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        assert_refused(sandbox.command(&format!("{DIFF} top.sql right.sql")), &format!("{file}:{line}: "));
    }
}

#[test]
fn missing_and_empty_input_is_bad_input() {
    let sandbox = sandbox();
    sandbox.write("blank.sql", "-- nothing\n");
    sandbox.write("notes/read-me.txt", "");
    assert_refused(sandbox.command(&format!("{DIFF} top.sql absent.sql")), "absent.sql: cannot read");
    assert_refused(sandbox.command(&format!("{DIFF} blank.sql right.sql")), "holds no statement");
    assert_refused(sandbox.command(&format!("{DIFF} --schema notes top.sql right.sql")), "no .sql file");
    assert_refused(sandbox.command("exec --dialect tsql notes"), "notes: cannot read");
    assert_refused(sandbox.command("run notes"), "no case.toml");
}

#[test]
fn bad_usage_says_what_would_do() {
    let sandbox = sandbox();
    for (arguments, advice) in [
        ("exec --dialect oracle top.sql", "there is no such dialect. Available here: tsql"),
        ("exec --dialect oracle top.sql", "no such dialect"),
        ("exec --dialect tsql --set datefirst=9 top.sql", "expected 1 to 7"),
        ("exec --dialect tsql --set colour=red top.sql", "the settings are"),
        ("diff --from duckdb --to tsql top.sql right.sql", "Available here: tsql"),
        ("diff --from tsql --to tsql --jobs 0 top.sql right.sql", "--jobs"),
        ("diff --from tsql top.sql right.sql", "--to"),
    ] {
        assert_refused(sandbox.command(arguments), advice);
        let (status, document) = json(sandbox.command(arguments));
        assert_eq!((status, &document["error"]["kind"]), (2, &json!("usage")));
    }
}

#[test]
fn exec_reads_standard_input_and_takes_settings() {
    let sandbox = sandbox();
    let mut command = sandbox.command("exec --dialect tsql --set datefirst=1 - --format json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"SELECT DATEPART(weekday, '20240101') AS monday, CAST(0.5 AS decimal(3, 2)) AS half;")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let columns = json!([{ "name": "monday", "type": "int" }, { "name": "half", "type": "decimal(3,2)" }]);
    let results = json!([{ "columns": columns, "rows": [["1", "0.50"]] }]);
    let expected = json!({ "format_version": 1, "results": results, "exports": [], "loads": [], "errors": [], "exit": 0, "unsupported": null });
    assert_eq!((output.status.code(), serde_json::from_slice(&output.stdout).unwrap()), (Some(0), expected));
}

#[test]
fn exec_reports_errors_by_number_and_line() {
    let sandbox = Sandbox::with(&[("zero.sql", "SELECT 1 AS n;\nSELECT 1 / 0;")]);
    let (status, outcome) = json(sandbox.command("exec --dialect tsql zero.sql"));
    assert_eq!((status, &outcome["errors"][0]["code"], &outcome["errors"][0]["line"]), (1, &json!(8134), &json!(2)));
    assert_eq!(outcome["results"][0]["rows"], json!([["1"]]));
}

#[test]
fn a_schema_may_be_several_files_and_folders() {
    let sandbox = Sandbox::with(&[
        ("tables/deep/sales.sql", SCHEMA),
        ("rows.sql", "INSERT INTO sales VALUES (1, 2.5);"),
        ("broken.sql", "\nCREATE TABLE (;"),
        ("right.sql", RIGHT),
        ("typo.sql", "SELECT totl FROM sales;"),
    ]);
    for dialect in TARGETS {
        let exec = |rest| json(sandbox.command(&format!("exec --dialect {dialect} --schema tables {rest}")));
        let (status, outcome) = exec("--schema rows.sql right.sql");
        assert_eq!((status, &outcome["results"][0]["rows"]), (0, &json!([["1", "2.50"]])), "{outcome:#}");
        let (status, document) = exec("--schema broken.sql right.sql");
        assert_eq!((status, &document["error"]["file"]), (2, &json!("broken.sql")), "{document:#}");
        assert_eq!(exec("typo.sql").0, 1);
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    for scripts in ["top.sql right.sql", "top.sql wrong.sql", "open.sql wrong.sql"] {
        for target in TARGETS {
            let report = |jobs| {
                let options = format!("--from tsql --to {target} --schema schema.sql --trials 700 --jobs {jobs}");
                json(sandbox().command(&format!("diff {options} {scripts}")))
            };
            assert_eq!(report(1), report(2), "{scripts} on {target}");
        }
    }
}

#[test]
fn a_saved_failure_is_tried_first_and_goes_once_it_is_fixed() {
    let sandbox = sandbox();
    let (_, first) = diff(&sandbox, "top.sql wrong.sql");
    assert_eq!(diff(&sandbox, "top.sql wrong.sql").1, first, "a rerun says the same");

    let (status, replayed) = diff(&sandbox, "top.sql wrong.sql --seed 99");
    assert_eq!((status, &replayed["trials"]), (1, &json!(1)));
    assert_eq!(replayed["findings"][0]["dataset"], first["findings"][0]["dataset"]);

    sandbox.write("wrong.sql", RIGHT);
    assert_eq!(diff(&sandbox, "top.sql wrong.sql").0, 0);
    assert!(!sandbox.path(SAVED).exists());
}

#[test]
fn the_saved_scripts_give_the_reported_outputs() {
    for &target in TARGETS {
        let sandbox = sandbox();
        let options = format!("--from tsql --to {target} --schema schema.sql --out kept");
        let (_, report) = json(sandbox.command(&format!("diff {options} top.sql wrong.sql")));
        for (side, dialect) in [("original", "tsql"), ("converted", target)] {
            let (status, outcome) = json(sandbox.command(&format!("exec --dialect {dialect} kept/top/{side}.sql")));
            assert_eq!(status, 0, "{outcome:#}");
            let last = outcome["results"].as_array().unwrap().last().unwrap();
            assert_eq!(last["rows"], report["findings"][0]["outputs"][side]["data"]["rows"], "{side} on {dialect}");
        }
    }
}

#[test]
fn files_that_we_did_not_make_are_never_touched() {
    let sandbox = sandbox();
    let foreign = format!("{SAVED}/original.sql");
    sandbox.write(&foreign, "mine");
    let (status, report) = diff(&sandbox, "top.sql wrong.sql");
    let folder = report["folder"].as_str().unwrap();
    assert!(status == 1 && sandbox.path(folder).join("data.json").exists(), "{report:#}");

    let added = format!("{folder}/notes.txt");
    sandbox.write(&added, "mine");
    assert_eq!(diff(&sandbox, "top.sql wrong.sql").0, 1);
    sandbox.write("wrong.sql", RIGHT);
    assert_eq!(diff(&sandbox, "top.sql wrong.sql").0, 0);
    for file in [foreign, added] {
        assert_eq!(fs::read_to_string(sandbox.path(file)).unwrap(), "mine");
    }
}

#[test]
fn run_goes_on_past_a_bad_case_and_ends_with_the_worst_status() {
    let sandbox = sandbox();
    let add = |name: &str, rest: &str| {
        let shared = "from = 'tsql'\nto = 'tsql'\nschema = '../../schema.sql'\noriginal = '../../top.sql'";
        sandbox.write(&format!("cases/{name}/case.toml"), format!("{shared}\n{rest}\n"));
        json(sandbox.command("run cases --trials 300"))
    };
    assert_eq!(add("caught", "converted = '../../wrong.sql'\nexpect = 'fail'").0, 0);
    assert_eq!(add("wrong", "converted = '../../wrong.sql'").0, 1);
    let (status, run) = add("broken", "trails = 5");
    assert_eq!(status, 2);
    assert_eq!(["pass", "fail", "review", "error", "unexpected"].map(|key| &run["totals"][key]), [0, 2, 0, 1, 2]);
    assert_eq!((&run["cases"][0]["name"], &run["cases"][0]["error"]["line"]), (&json!("broken"), &json!(5)));
}

#[test]
fn deep_nesting_ends_in_an_answer() {
    for depth in [100, 100_000] {
        let sandbox = Sandbox::with(&[("deep.sql", &format!("SELECT {}1{};", "(".repeat(depth), ")".repeat(depth)))]);
        let (status, outcome) = json(sandbox.command("exec --dialect tsql deep.sql"));
        assert_eq!(status == 0, depth == 100, "{outcome:#}");
    }
}

#[test]
fn a_slip_in_the_options_is_named() {
    let sandbox = sandbox();
    assert_refused(sandbox.command("diff --from tsql --to tsql top.sql right.sql"), "No schema was given");
    assert_refused(sandbox.command("run . --shard 1/2"), "do not apply to cases");
    assert_eq!(json(sandbox.command("scan schema.sql --from fabric")).1["dialect"], "fabric");
}

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("schema.sql", SCHEMA),
        ("top.sql", ORIGINAL),
        ("right.sql", RIGHT),
        ("wrong.sql", WRONG),
        ("open.sql", OPEN),
    ])
}

fn diff(sandbox: &Sandbox, arguments: &str) -> (i32, Json) {
    json(sandbox.command(&format!("{DIFF} {arguments}")))
}

fn assert_refused(mut command: Command, message: &str) {
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty() && complaint.contains(message), "{output:?}");
}

fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

const BIG_SALES: &str = "CREATE PROCEDURE big_sales @least decimal(9, 2) = 5, @found int OUTPUT AS
    SELECT seller FROM sales WHERE total >= @least; SET @found = @@ROWCOUNT;";

#[test]
fn a_routines_arguments_are_reported_apart_from_the_data() {
    let sandbox = sandbox();
    sandbox.write("big.sql", BIG_SALES);
    sandbox.write("bigger.sql", BIG_SALES.replace(">=", ">"));
    let (status, report) = diff(&sandbox, "big.sql bigger.sql");
    let finding = &report["findings"][0];
    assert_eq!((status, &report["calls"], dataset_rows(finding)), (1, &json!(["big_sales"]), 1), "{report:#}");
    assert!(finding["arguments"].as_object().unwrap().contains_key("found"), "{finding:#}");
    let text = stdout(&sandbox.command(&format!("{DIFF} big.sql bigger.sql")).output().unwrap());
    assert!(text.contains("smallest data, arguments") && text.contains("called big_sales"), "{text}");
}

#[cfg(feature = "duckdb")]
#[test]
fn duckdb_gets_arguments_as_variables_or_through_a_macro() {
    let query = "SELECT seller FROM sales WHERE total >= getvariable('least')";
    let function = "CREATE FUNCTION dbo.BigSales (@least decimal(9, 2) = 5) RETURNS TABLE
        RETURN SELECT seller FROM sales WHERE total >= @least";
    let picked = "CREATE TYPE ids AS TABLE (id int)\nGO\nCREATE PROCEDURE pick @ids ids READONLY AS
        SELECT seller FROM sales WHERE seller IN (SELECT id FROM @ids); IF @@ROWCOUNT = 0 RETURN 2";
    let picking = "SELECT seller FROM sales WHERE seller IN (FROM ids)";
    let halved = "CREATE FUNCTION half (@n int) RETURNS int BEGIN RETURN @n / 2 END";
    for (original, converted, expected) in [
        (BIG_SALES, format!("{query}; SET VARIABLE found = (SELECT count(*) FROM ({query}))"), 0),
        (BIG_SALES, format!("{query}; SET VARIABLE found = 0"), 1),
        (function, query.into(), 0),
        (function, "CREATE MACRO big_sales(lo := 5) AS TABLE SELECT seller FROM sales WHERE total >= lo".into(), 0),
        (function, "CREATE MACRO big_sales(lo := 6) AS TABLE SELECT seller FROM sales WHERE total >= lo".into(), 1),
        (halved, "CREATE MACRO half(n) AS n // 2".into(), 0),
        (halved, "CREATE MACRO half(n) AS n / 2".into(), 1),
        ("CREATE VIEW v AS SELECT seller FROM sales", "CREATE VIEW v AS SELECT seller FROM sales".into(), 0),
        (picked, format!("{picking}; SET VARIABLE return_value = if(EXISTS ({picking}), 0, 2)"), 0),
        (picked, format!("{picking}; SET VARIABLE return_value = 0"), 1),
    ] {
        let sandbox = sandbox();
        sandbox.write("a.sql", original);
        sandbox.write("b.sql", &converted);
        let command = "diff --from tsql --to duckdb --schema schema.sql --trials 40 a.sql b.sql";
        let output = sandbox.command(command).output().unwrap();
        assert_eq!(output.status.code(), Some(expected), "{converted}\n{}", stdout(&output));
        assert!(!stdout(&output).contains("refuses"), "{}", stdout(&output));
    }
}

#[test]
fn a_rerun_starts_a_new_session_on_the_same_database() {
    for target in TARGETS {
        let sandbox = sandbox();
        let kept = if *target == "tsql" { "SELECT 1 AS n INTO #one;" } else { "CREATE TEMP TABLE one AS SELECT 1;" };
        sandbox.write("original.sql", "SELECT COUNT(*) AS n FROM sales; DELETE FROM sales;");
        sandbox.write("converted.sql", format!("{kept} SELECT COUNT(*) AS n FROM sales; DELETE FROM sales;"));
        sandbox.write("case.toml", format!("from = 'tsql'\nto = '{target}'\nrerun = true\ntrials = 20"));
        let output = sandbox.command("run .").output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{}", stdout(&output));
    }
}

#[test]
fn variables_come_from_the_command_line_and_built_statements_are_listed() {
    let sandbox = sandbox();
    sandbox.write("a.sql", "DECLARE @sql varchar(99) = 'SELECT $(column) FROM @mart.sales';\nEXEC (@sql)");
    sandbox.write("b.sql", "SELECT $(column) FROM sales");
    for target in TARGETS {
        let options = "--schema schema.sql --trials 20 --var column=total --var mart=dbo";
        let command = format!("diff --from tsql --to {target} {options} a.sql b.sql --format json");
        let report: Json = serde_json::from_slice(&sandbox.command(&command).output().unwrap().stdout).unwrap();
        let region = json!({ "column": 1, "end_line": 2, "end_column": 12 });
        let built = json!([{ "file": "a.sql", "line": 2, "region": region, "text": "SELECT total FROM dbo.sales" }]);
        assert_eq!((&report["verdict"], &report["built"]), (&json!("pass"), &built), "{report:#}");
    }
    assert_eq!(diff(&sandbox, "a.sql b.sql --var column").0, 2);
}

#[test]
fn scan_lists_each_file_s_syntax_errors_and_writes_markdown() {
    let sandbox = Sandbox::with(&[("sql/a.sql", "CREATE TABLE t (x int)"), ("sql/b.sql", "SELECT 1\nSELECT FROM")]);
    let (status, scan) = json(sandbox.command("scan sql --report scan.md"));
    assert_eq!((status, &scan["files"][1]["path"]), (0, &"b.sql".into()));
    assert_eq!(scan["files"][1]["syntax_errors"][0]["line"], 2);
    assert!(fs::read_to_string(sandbox.path("scan.md")).unwrap().contains("`b.sql:2`"));
    assert_eq!(json(sandbox.command("scan sql --report scan.xml")).0, 2);
}
