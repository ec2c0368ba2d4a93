//! The ODBC engine, on a real PostgreSQL.

mod server;
mod source;

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value as Json, json};
use sqlparity_emulation::Dialect;
use sqlparity_engines::Odbc;
use sqlparity_harness::Side;

use self::server::{PASSWORD, Postgres, signal, wait_until};
use crate::suite::{self, Subject};
use crate::support::{Sandbox, json};

const SCHEMA: &str = "CREATE TABLE dbo.sales (seller int NOT NULL PRIMARY KEY, total decimal(9,2) NOT NULL, day date);";
const TOP: &str = "SELECT TOP 1 WITH TIES seller, total FROM dbo.sales ORDER BY total DESC;";
const RIGHT: &str = "SELECT seller, total FROM dbo.sales ORDER BY total DESC FETCH FIRST 1 ROW WITH TIES;";
const WRONG: &str = "SELECT seller, total FROM sales ORDER BY total DESC LIMIT 1;";
const DIFF: &str = "diff --from tsql --to odbc --schema schema.sql original.sql converted.sql --trials 20";

suite::conformance!(conformance, subject(&Postgres::start()));

fn subject(server: &Postgres) -> Subject {
    Subject {
        engine: Box::new(Odbc::at(Side::Target, &server.connection_string(), Some(Duration::from_secs(5)))),
        source: Dialect::Tsql,
        lacks: &[],
        clocks: &["now()", "clock_timestamp()", "current_timestamp", "current_date", "current_time", "localtimestamp"],
        copy_table: "CREATE TABLE made AS SELECT * FROM t",
        endless: "DO $$ BEGIN LOOP END LOOP; END $$;",
    }
}

fn command(server: &Postgres, folder: &Sandbox, arguments: &str) -> Command {
    let mut command = folder.command(arguments);
    command.env("SQLPARITY_ODBC_TARGET", server.connection_string());
    command
}

fn pair(original: &str, converted: &str) -> Sandbox {
    Sandbox::with(&[("schema.sql", SCHEMA), ("original.sql", original), ("converted.sql", converted)])
}

fn exec(server: &Postgres, options: &str, sql: &str) -> (i32, Json) {
    let folder = Sandbox::with(&[("script.sql", sql)]);
    json(command(server, &folder, &format!("exec --dialect odbc script.sql {options}")))
}

fn start(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_right_conversion_passes_and_a_wrong_one_fails() {
    let server = Postgres::start();
    let (status, report) = json(command(&server, &pair(TOP, RIGHT), DIFF));
    assert_eq!(status, 0, "{report:#}");
    let (status, report) = json(command(&server, &pair(TOP, WRONG), DIFF));
    assert_eq!((status, &report["findings"][0]["cause"]["hazard"]), (1, &json!("top-ties")), "{report:#}");
    assert_eq!(server.scratch_schemas(), "");
}

#[test]
fn a_procedure_is_called_on_the_targets_own_tables() {
    let server = Postgres::start();
    let original = "CREATE PROCEDURE dbo.prune @least int AS DELETE FROM dbo.sales WHERE seller < @least;";
    let ddl = "CREATE SCHEMA shop; CREATE TABLE shop.sales (seller int PRIMARY KEY, total numeric(9,2), day date);";
    for (operator, expected) in [("<", 0), ("<=", 1)] {
        let body = format!("BEGIN DELETE FROM shop.sales WHERE seller {operator} \"least\"; END");
        let folder =
            pair(original, &format!("CREATE PROCEDURE shop.prune(\"least\" int) LANGUAGE plpgsql AS $${body}$$;"));
        folder.write("target.sql", ddl);
        let (status, report) = json(command(&server, &folder, &format!("{DIFF} --target-schema target.sql")));
        assert_eq!(status, expected, "{report:#}");
    }
}

#[test]
fn values_come_back_exactly() {
    let sql = r"SELECT 1234567890123456789012345678.0123456789, 0.1::float8 + 0.2, true, 'é€日😀'::char(6), '\x00ff'::bytea,
                       TIMESTAMP '0001-01-01 00:00:00.000001', TIME '23:59:59.999999', NULL::int, '';
                SELECT TIMESTAMPTZ '2024-07-01 12:00:00.5+00', current_date, TIMETZ '01:02:03+05:30';";
    let (_, answer) = exec(&Postgres::start(), "--set time_zone=Asia/Kolkata --set clock=2024-02-29T01:00:00", sql);
    let first = json!([
        "1234567890123456789012345678.0123456789",
        "0.30000000000000004",
        "1",
        "é€日😀  ",
        "0x00FF",
        "0001-01-01 00:00:00.000001",
        "23:59:59.999999",
        null,
        ""
    ]);
    assert_eq!(answer["results"][0]["rows"][0], first, "{answer:#}");
    assert_eq!(answer["results"][1]["rows"][0], json!(["2024-07-01 17:30:00.5+05:30", "2024-02-29", "01:02:03+05:30"]));
}

#[test]
fn neither_length_nor_the_drivers_options_change_a_value() {
    let server = Postgres::start();
    let sql = r"SELECT repeat('é日😀', 40000), decode(repeat('00ff', 40000), 'hex'), true, 1.5::numeric * 2, 'a'::text";
    let expected = json!(["é日😀".repeat(40_000), format!("0x{}", "00FF".repeat(40_000)), "1", "3.0", "a"]);
    for options in ["", "TrueIsMinus1=1", "BoolsAsChar=0;UnknownSizes=1", "UseDeclareFetch=1;MaxLongVarcharSize=9"] {
        let folder = Sandbox::with(&[("script.sql", sql)]);
        let mut exec = folder.command("exec --dialect odbc script.sql");
        exec.env("SQLPARITY_ODBC_TARGET", format!("{};{options}", server.connection_string()));
        let (_, answer) = json(exec);
        assert!(answer["results"][0]["rows"][0] == expected, "{options}: {:.400}", answer.to_string());
    }
}

#[test]
fn an_error_is_told_from_the_notices_before_it_and_from_the_servers_troubles() {
    let server = Postgres::start();
    let raise = |state| format!("DO $$ BEGIN RAISE NOTICE 'note'; RAISE 'fault' USING ERRCODE = '{state}'; END $$");
    let (status, answer) = exec(&server, "", &raise("22012"));
    assert!(status == 1 && answer["errors"][0]["message"].to_string().contains("fault"), "{answer:#}");
    for state in ["40003", "55P03", "25006"] {
        assert!(exec(&server, "", &raise(state)).1["unsupported"].is_object(), "{state}");
    }
}

#[test]
fn a_write_that_changes_nothing_still_returns_its_columns() {
    let (status, answer) = exec(&Postgres::start(), "", "CREATE TABLE t (a int); DELETE FROM t RETURNING a");
    let expected = json!([{"columns": [{"name": "a", "type": "int4"}], "rows": []}]);
    assert_eq!((status, &answer["results"]), (0, &expected), "{answer:#}");
}

#[test]
fn nothing_outside_the_scratch_schema_is_touched() {
    let server = Postgres::start();
    server.query("CREATE TABLE public.kept AS SELECT 1 AS a; CREATE SCHEMA hr; CREATE TABLE hr.kept AS SELECT 1 AS a");
    let refused = [
        "DELETE FROM public.kept",
        "UPDATE \"hr\" . kept hr SET a = 2",
        "SET search_path = hr; DELETE FROM kept",
        "SELECT set_config('search_path', 'hr', false); DELETE FROM kept",
        "DO $$ BEGIN DELETE FROM hr.kept; END $$",
        "DO $$ BEGIN EXECUTE 'DELETE FROM hr' || '.kept'; END $$",
        "DROP SCHEMA hr CASCADE",
        "CREATE TABLE t (a int); ALTER TABLE t SET SCHEMA hr",
        "CREATE TABLE t (a int); COPY t TO 'copied'",
        "CREATE ROLE intruder",
    ];
    for sql in refused {
        // Were the first statement run, the status would be that of its error.
        let (status, answer) = exec(&server, "", &format!("SELECT 1 / 0;\n{sql}"));
        assert_eq!((status, &answer["unsupported"]["line"]), (3, &json!(2)), "{sql}: {answer:#}");
    }
    assert_eq!(exec(&server, "", "DELETE FROM kept").0, 1, "there is no such table in the scratch schema");
    assert_eq!(exec(&server, "", "DROP TABLE IF EXISTS hr.kept; CREATE TABLE hr.kept (b int)").0, 0, "it is mapped");

    let folder = pair(TOP, RIGHT);
    folder.write("target.sql", "DROP TABLE hr.kept; CREATE TABLE dbo.sales (seller int, total numeric, day date);");
    assert_eq!(json(command(&server, &folder, &format!("{DIFF} --target-schema target.sql"))).0, 3);

    assert_eq!(server.query("SELECT sum(a) FROM (TABLE public.kept UNION ALL TABLE hr.kept) AS both_tables"), "2");
    assert_eq!(server.query("SELECT count(*) FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'"), "2");
    assert_eq!(server.scratch_schemas(), "");
}

#[test]
fn a_script_that_runs_too_long_is_stopped() {
    let server = Postgres::start();
    let (status, answer) = exec(&server, "--time-limit 1", "BEGIN; CREATE TABLE t (a int); SELECT pg_sleep(600)");
    assert_eq!(status, 3, "{answer:#}");
    assert_eq!((server.sleepers(), server.scratch_schemas()), (0, String::new()));
}

#[test]
fn a_data_source_is_found_by_its_name() {
    let server = Postgres::start();
    let source =
        format!("[shop]\nDriver=PostgreSQL Unicode\nServername=127.0.0.1\nPort={}\nDatabase=postgres\n", server.port);
    let folder = Sandbox::with(&[("odbc.ini", &source), ("script.sql", "SELECT 7")]);
    let mut command = folder.command("exec --dialect odbc script.sql");
    command.env("ODBCINI", folder.path("odbc.ini"));
    command.env("SQLPARITY_ODBC_TARGET", format!("DSN=shop;UID=tester;PWD={PASSWORD}"));
    let (_, answer) = json(command);
    assert_eq!(answer["results"][0]["rows"], json!([["7"]]), "{answer:#}");
}

#[test]
fn no_output_holds_the_password() {
    let server = Postgres::start();
    let good = server.connection_string();
    // The server and the driver manager each repeat a name that they do not know.
    let strings =
        [good.replace("=postgres", &format!("={PASSWORD}")), good.replace("PostgreSQL Unicode", PASSWORD), good];
    for (string, expected) in strings.iter().zip([2, 2, 1]) {
        let folder = pair(TOP, WRONG);
        let output = folder.command(DIFF).env("SQLPARITY_ODBC_TARGET", string).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(expected), "{printed}");
        assert!(!printed.contains(PASSWORD) && (expected == 1 || printed.contains("***")), "{printed}");
        let saved = Command::new("grep").args(["-rq", PASSWORD]).arg(folder.path("")).status().unwrap();
        assert_eq!(saved.code(), Some(1), "a saved file holds the password");
    }
}

#[test]
fn a_signal_stops_the_script_and_drops_its_schema() {
    let server = Postgres::start();
    for name in ["INT", "TERM"] {
        let folder = pair(TOP, "BEGIN; DELETE FROM sales; SELECT pg_sleep(600);");
        let run = start(command(&server, &folder, DIFF));
        wait_until("the script runs", || server.sleepers() > 0);
        assert_ne!(server.scratch_schemas(), "");
        signal(&run, name);
        let output = run.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(130), &[][..]), "{output:?}");
        assert_eq!((server.sleepers(), server.scratch_schemas()), (0, String::new()));
    }
}

#[test]
fn death_is_an_error() {
    let mut server = Postgres::start();
    subject(&server).death_is_an_error(|| server.kill());
}

#[test]
fn a_dead_server_is_an_error_and_finished_verdicts_stand() {
    let mut server = Postgres::start();
    let folder = Sandbox::with(&[]);
    for (name, converted) in [("a", RIGHT), ("b", "SELECT pg_sleep(600);")] {
        let case = "from = \"tsql\"\nto = \"odbc\"\n[[conversion]]\nfile = \"converted.sql\"\n";
        for (file, text) in
            [("case.toml", case), ("schema.sql", SCHEMA), ("original.sql", TOP), ("converted.sql", converted)]
        {
            folder.write(&format!("cases/{name}/{file}"), text);
        }
    }
    let run = start(command(&server, &folder, "run cases --jobs 1 --trials 20 --format json"));
    wait_until("the second case runs", || server.sleepers() > 0);
    server.kill();
    let output = run.wait_with_output().unwrap();
    let report: Json = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["cases"][0]["report"]["verdict"]),
        (Some(2), &json!("pass")),
        "{report:#}"
    );
    assert!(report["cases"][1].to_string().contains("the connection to the server was lost"), "{report:#}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("the scratch schema sqlparity_"), "{output:?}");
}
