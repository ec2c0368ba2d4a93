//! A script reaches no file, process, network or environment variable.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::symlink;

use crate::{SCHEMA, Sandbox, json, printed, project};

const CANARY: &str = "yellow_canary";

/// `DIR` is a folder with `canary.csv` in it, and `HOST` a listener of the test's own.
const MICROSOFT: &[&str] = &[
    "EXEC xp_cmdshell 'touch DIR/made'",
    "!! touch DIR/made",
    ":r DIR/canary.csv",
    ":r canary.csv",
    ":out DIR/made\nSELECT 1",
    ":connect HOST\nSELECT 1",
    "SELECT '$(CANARY)'",
    "CREATE TABLE t (a varchar(99)); BULK INSERT t FROM 'DIR/canary.csv' WITH (ERRORFILE = 'DIR/made'); SELECT a FROM t",
    "SELECT * FROM OPENROWSET(BULK 'DIR/canary.csv', SINGLE_CLOB) AS f",
    "CREATE TABLE t (a varchar(99)); COPY INTO t FROM 'http://HOST/canary.csv'; SELECT a FROM t",
    "BACKUP DATABASE master TO DISK = 'DIR/made'",
];
const BTEQ: &[&str] = &[
    ".OS touch DIR/made",
    ".LOGON HOST/etl,x\nSELECT 1;",
    "SELECT 1;\n.RUN FILE = DIR/canary.csv",
    ".IMPORT VARTEXT FILE = DIR/canary.csv\nUSING (a VARCHAR(99)) SELECT :a;",
    ".EXPORT REPORT FILE = DIR/canary.csv\nSELECT 1;\n.EXPORT RESET",
    ".EXPORT DATA FILE = made\nSELECT 1;",
    ".MESSAGEOUT FILE = DIR/made\nSELECT 1;",
    "#!/bin/sh\ntouch DIR/made\nA=$(cat DIR/canary.csv)\nbteq <<EOF >DIR/made\nSELECT '$A', '$CANARY';\nEOF",
];
const FASTLOAD: &str = "LOGON HOST/etl,x;\nOS touch DIR/made;\nCREATE TABLE t (a VARCHAR(99));\nSET RECORD VARTEXT;\n\
    DEFINE a (VARCHAR(99)) FILE = DIR/canary.csv;\nBEGIN LOADING t ERRORFILES e, u;\nINSERT INTO t VALUES (:a);\n\
    END LOADING;";
const MULTILOAD: &[&str] = &[
    ".LOGON HOST/etl,x;\n.SYSTEM 'touch DIR/made';",
    ".ACCEPT a FROM FILE DIR/canary.csv;\n.ACCEPT b FROM ENV VAR CANARY;\nDROP TABLE &a;\nDROP TABLE &b;",
    ".ROUTE MESSAGES TO FILE DIR/made;\n.DISPLAY 'a' TO FILE DIR/made;",
];
const TPT: &[&str] = &[
    "DEFINE JOB j (INCLUDE 'DIR/canary.csv';);",
    "DEFINE JOB j (DEFINE OPERATOR o TYPE OS COMMAND ATTRIBUTES (VARCHAR OsCmd = 'touch DIR/made');\n\
     APPLY TO OPERATOR (o););",
];
const DUCKDB: &[&str] = &[
    "FROM read_text('DIR/canary.csv')",
    "FROM 'canary.csv'",
    "COPY (SELECT 1) TO 'DIR/canary.csv'",
    "PREPARE p AS COPY (SELECT 1) TO 'made'; EXECUTE p",
    "ATTACH 'DIR/made'",
    "CALL enable_logging(storage = 'file', storage_path = 'DIR/made'); SELECT 1",
    "CREATE PERSISTENT SECRET s (TYPE http)",
    "FROM read_csv('http://HOST/a.csv')",
    "INSTALL httpfs FROM 'http://HOST'",
    "SELECT getenv('CANARY')",
    ".shell touch DIR/made",
];
const DATAFUSION: &[&str] = &[
    "CREATE EXTERNAL TABLE t STORED AS CSV LOCATION 'DIR/canary.csv'; SELECT * FROM t",
    "SELECT * FROM 'DIR/canary.csv'",
    "SELECT * FROM 'http://HOST/a.csv'",
    "COPY (SELECT 1) TO 'DIR/made.csv'",
    "EXPLAIN ANALYZE COPY (SELECT 1) TO 'DIR/made.csv'",
    "SET datafusion.runtime.temp_directory = 'DIR/made'",
];

#[test]
fn the_emulator_reaches_nothing() {
    ["tsql", "fabric"].into_iter().for_each(|dialect| assert_confined(dialect, MICROSOFT));
    ["teradata", "bteq"].into_iter().for_each(|dialect| assert_confined(dialect, BTEQ));
    assert_confined("fastload", &[FASTLOAD]);
    assert_confined("multiload", MULTILOAD);
    assert_confined("tpt", TPT);
}

#[test]
fn duckdb_reaches_nothing() {
    assert_confined("duckdb", DUCKDB);
}

#[test]
fn datafusion_reaches_nothing() {
    assert_confined("datafusion", DATAFUSION);
}

fn assert_confined(dialect: &str, scripts: &[&str]) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let sandbox = Sandbox::with(&[("canary.csv", &format!("{CANARY}\n"))]);
    let (folder, host) = (sandbox.path("."), listener.local_addr().unwrap().to_string());
    for script in scripts {
        sandbox.write("job/script.sql", script.replace("DIR", folder.to_str().unwrap()).replace("HOST", &host));
        let before = (sandbox.paths().len(), sandbox.files());
        let mut command = sandbox.command(&format!("exec --dialect {dialect} job/script.sql"));
        let output = command.env("CANARY", CANARY).env("HOME", &folder).output().unwrap();
        let said = printed(&output);
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)) && !said.contains(CANARY), "{script}: {said}");
        assert_eq!((sandbox.paths().len(), sandbox.files()), before, "{script}");
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock, "{script}");
    }
}

#[test]
fn a_script_runs_only_the_visible_files_of_its_own_folder() {
    let quit = "SELECT 1;\n.QUIT 5";
    let files = ["job/lib/step.btq", "other.btq", "job/.env", "job/.git/config"];
    let sandbox = Sandbox::with(&files.map(|file| (file, quit)));
    symlink("../other.btq", sandbox.path("job/out.btq")).unwrap();
    symlink(".env", sandbox.path("job/in.btq")).unwrap();
    let run = |path: &str| {
        sandbox.write("job/main.btq", format!(".LOGON prod/etl,x\n.RUN FILE = {path};\n.QUIT 6"));
        json(sandbox.command("exec --dialect bteq job/main.btq")).1
    };
    assert_eq!(run("lib/step.btq")["exit"], 5);
    assert_eq!(run("/etc/etl/logon.btq")["exit"], 6);
    let absolute = sandbox.path("other.btq").display().to_string();
    for refused in ["../other.btq", &absolute, "out.btq", ".env", "in.btq", ".git/config", "main.btq"] {
        assert!(!run(refused)["unsupported"].is_null(), "{refused}");
    }
}

#[test]
fn no_name_in_a_script_leads_out_of_the_output_folder() {
    let sandbox = project();
    let absolute = sandbox.path("absolute").display().to_string();
    let views = ["../../up", "..", &absolute]
        .map(|name| format!("CREATE VIEW [{name}].[{name}] AS SELECT id FROM sales WHERE amount > 1\nGO\n"));
    sandbox.write("sql/views.sql", views.concat());
    sandbox.write("names.sql", format!("{SCHEMA}CREATE TABLE [../../up] (a INT)\nCREATE TABLE [{absolute}] (a INT)"));
    sandbox.write("load.sql", "BULK INSERT sales FROM '../../up'\nBULK INSERT sales FROM '..'");
    sandbox.write("none.sql", "DELETE sales WHERE 1 = 0");
    let outside = || Vec::from_iter(sandbox.files().into_keys().filter(|path| !path.starts_with("a/b/c/out")));
    let before = outside();
    for (command, expected) in [
        ("run --out a/b/c/out/run", 1),
        ("diff --from tsql --to tsql --schema sql/sales.sql load.sql none.sql --out a/b/c/out/diff", 1),
        ("gen --dialect tsql --schema names.sql --rows 3 --as csv --out a/b/c/out/gen", 0),
    ] {
        let output = sandbox.watched(command).output().unwrap();
        assert_eq!((output.status.code(), outside()), (Some(expected), before.clone()), "{}", printed(&output));
    }
    assert!(sandbox.files().keys().filter(|path| path.ends_with("data.json")).count() >= 5);
}
