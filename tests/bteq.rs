//! BTEQ scripts as teams keep them: in several files, and as the schema.

mod support;

use support::{Sandbox, dataset_rows, json};

const SCHEMA: &str = "CREATE MULTISET TABLE item (id INTEGER);";
const DIFF: &str = "diff --from bteq --to fabric --schema schema.sql --trials 200 job.btq job.sql";

#[test]
fn a_case_supplies_the_files_that_it_lists() {
    let sandbox = Sandbox::with(&[
        ("case.toml", "from = 'bteq'\nto = 'fabric'\ntrials = 200\nrun_files = ['shared/step.btq']"),
        ("schema.sql", SCHEMA),
        ("original.sql", ".LOGON prod/etl,x\n.RUN FILE = /opt/etl/step.btq"),
        ("shared/step.btq", "SELECT id FROM item;"),
        ("converted.sql", "SELECT id FROM item;"),
    ]);
    assert_eq!(json(sandbox.command("run .")).0, 0);
}

#[test]
fn a_schema_may_be_a_script_and_a_system_command_is_only_listed() {
    let schema = format!(".LOGON prod/etl,x\nDROP TABLE item;\n{SCHEMA}\n.IF ERRORCODE <> 0 THEN .QUIT 8\n.QUIT 0");
    let sandbox = Sandbox::with(&[
        ("schema.sql", &schema),
        ("job.btq", ".OS touch ran.txt\nSELECT id FROM item;"),
        ("job.sql", "SELECT id FROM item;"),
    ]);
    let (status, report) = json(sandbox.command(DIFF));
    assert_eq!(status, 0, "{report}");
    assert!(report["notes"].to_string().contains("line 1: .OS is not run"));
    assert!(!sandbox.path("ran.txt").exists());
}

#[test]
fn a_table_is_left_over_for_a_script_that_tests_for_it() {
    let original = "CREATE MULTISET TABLE copied (id INTEGER);\n\
                    .IF ERRORCODE = 3803 THEN DELETE FROM copied;\n\
                    INSERT INTO copied SELECT id FROM item;\n\
                    .QUIT 0";
    let converted = "IF OBJECT_ID('copied') IS NULL CREATE TABLE copied (id INT);\nINSERT copied SELECT id FROM item;";
    let sandbox = Sandbox::with(&[("schema.sql", SCHEMA), ("job.btq", original), ("job.sql", converted)]);
    let (_, report) = json(sandbox.command(DIFF));
    assert_eq!(report["findings"][0]["fault"]["kind"], "left-over", "{report}");
    assert_eq!(dataset_rows(&report["findings"][0]), 1);

    sandbox.write("job.sql", converted.replace(";\n", "; ELSE DELETE FROM copied;\n"));
    assert_eq!(json(sandbox.command(DIFF)).0, 0);
}

#[test]
fn a_query_that_only_serves_a_test_need_not_be_returned() {
    let original = "SELECT 1 FROM item WHERE id < 0;\n.IF ACTIVITYCOUNT > 0 THEN DELETE FROM item;\n.QUIT 0";
    let converted = "IF EXISTS (SELECT 1 FROM item WHERE id < 0) DELETE FROM item;";
    let status = |original: &str, converted: &str| {
        let sandbox = Sandbox::with(&[("schema.sql", SCHEMA), ("job.btq", original), ("job.sql", converted)]);
        json(sandbox.command(&format!("{DIFF} --no-faults"))).0
    };
    assert_eq!(status(original, converted), 0);
    assert_eq!(status(original, &converted.replace('<', "<=")), 1);
    assert_eq!(status(&original.replace("SELECT 1", "SELECT id"), converted), 1);
}

#[test]
fn the_data_dictionary_is_not_taken_for_a_missing_table() {
    let script = "SELECT 1 FROM DBC.TablesV WHERE TableName = 'item';\n.IF ACTIVITYCOUNT = 0 THEN .QUIT 1\n.QUIT 2";
    let sandbox = Sandbox::with(&[("job.btq", script)]);
    let (status, outcome) = json(sandbox.command("exec --dialect bteq job.btq"));
    assert_eq!(status, 3, "{outcome}");
}
