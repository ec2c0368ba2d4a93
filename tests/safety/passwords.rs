//! A password is in no output. The emulator's own tests have each way to write one.

use crate::{LARGE, SCHEMA, Sandbox, printed, project};

const PASSWORD: &str = "hunter2";
const FORMATS: [&str; 6] = ["text", "json", "junit", "sarif", "markdown", "html"];

const LOGONS: &str = "PW=hunter2\nbteq <<EOF\n.LOGON prod/etl,$PW\n/* .LOGON prod/old,hunter2 */\n\
                      .OS echo \"LOGON prod/etl,hunter2;\" | fastload\n.LOGON prod/etl,hunter2;";
const LOGINS: &str = ":connect far -U etl -P hunter2\n-- bcp sales out a.txt -U etl -Phunter2\n\
                      CREATE LOGIN etl WITH PASSWORD = 'hunter2'";
const SECRETS: &str =
    "CREATE OR REPLACE SECRET (TYPE http, BEARER_TOKEN 'hunter2'); -- postgres://etl:hunter2@db/shop\n";

#[test]
fn no_command_shows_a_logon() {
    let sandbox = Sandbox::with(&[("in/schema.sql", SCHEMA), ("in/job.sql", &format!("{LOGINS}; {LARGE}"))]);
    for request in ["SELECT id FROM sales;", "SELECT FROM;", "HELP SESSION;", "\n.LOGN prod/etl,hunter2"] {
        sandbox.write("in/job.btq", format!("{LOGONS} {request}\nEOF\n"));
        let diff = "diff --from bteq --to tsql --schema in/schema.sql --trials 50 in/job.btq in/job.sql";
        let others = [
            "gen --dialect bteq --schema in/schema.sql --for in/job.btq --as sql --out gen",
            "exec --dialect bteq in/job.btq",
            "exec --dialect teradata in/job.btq",
            "scan in --dialect bteq",
        ];
        assert_hidden(&sandbox, &format!("{diff} {}", reports()), &["in"]);
        others.iter().for_each(|command| assert_hidden(&sandbox, command, &["in"]));
    }
    assert!(sandbox.read("sqlparity-out/job/original.sql").contains(".LOGON prod/etl,****"));
}

#[test]
fn no_file_of_an_estate_holds_one() {
    let sandbox = project();
    sandbox.write("sql/large.sql", format!("{LOGINS}; {LARGE}"));
    sandbox.write("sql/broken.sql", format!("{LOGINS} SELECT FROM WHERE"));
    // It quotes a script that it refuses, in a way that no mask would find, and adds a password to the others.
    let converter = "text=$(cat); case $text in *'FROM WHERE'*) echo \"$text\" | tr -d ' ' >&2; exit 1;; esac\n\
                     echo \"$text\" | sed 's/>/>=/'; echo '-- sqlcmd -U etl -P hunter2'";
    sandbox.write("convert.sh", converter);
    sandbox.write("sqlparity.toml", sandbox.read("sqlparity.toml").replace("'sed', 's/>/>=/'", "'sh', 'convert.sh'"));
    for command in ["convert", &format!("run {}", reports()), "baseline", "sign-off top.sql --by me --why fine"] {
        assert_hidden(&sandbox, command, &["sql", "convert.sh"]);
    }
    assert!(sandbox.read("sqlparity-out/converted/large.sql").contains("PASSWORD = '****'"));
    assert!(
        sandbox.read("report.html").contains("-P ****") && sandbox.read("sqlparity-sign-offs.json").contains("top")
    );
}

#[test]
fn a_real_engine_and_a_calibration_script_get_none() {
    let sandbox = Sandbox::with(&[
        ("in/case.toml", "from = 'tsql'\nto = 'duckdb'\ntrials = 20"),
        ("in/schema.sql", SCHEMA),
        ("in/original.sql", &format!("-- sqlcmd -U etl -P hunter2\n{LARGE}")),
        ("in/converted.sql", &format!("{SECRETS} SELECT id FROM sales")),
        ("in/broken.sql", &SECRETS.replace("TYPE http,", ",")),
    ]);
    for command in [
        &format!("run in {}", reports()),
        "calibrate in --write calibration.sql",
        "exec --dialect duckdb in/broken.sql",
        "exec --dialect datafusion in/broken.sql",
    ] {
        assert_hidden(&sandbox, command, &["in"]);
    }
    assert!(sandbox.read("calibration.sql").contains("-P ****") && sandbox.read("report.html").contains("etl:****@"));
}

#[test]
fn an_address_that_cannot_be_used_is_not_quoted() {
    let sandbox = Sandbox::with(&[("in/script.sql", "SELECT 1")]);
    let cases = [
        ("databricks", "SPARK_REMOTE", "sc:/127.0.0.1;token=hunter2"),
        ("odbc", "SQLPARITY_ODBC_TARGET", "Driver=hunter2;UID=etl;PWD=hunter2"),
    ];
    for (dialect, variable, address) in cases {
        let output =
            sandbox.command(&format!("exec --dialect {dialect} in/script.sql")).env(variable, address).output();
        let output = output.unwrap();
        assert!(output.status.code() == Some(2) && !printed(&output).contains(PASSWORD), "{output:?}");
    }
}

fn reports() -> String {
    FORMATS.map(|format| format!("--report {format}=report.{format}")).join(" ")
}

#[track_caller]
fn assert_hidden(sandbox: &Sandbox, command: &str, inputs: &[&str]) {
    for format in ["text", "json"] {
        let said = printed(&sandbox.command(&format!("{command} --format {format}")).output().unwrap());
        assert!(!said.is_empty() && !said.contains("Usage:") && !said.contains(PASSWORD), "{command}: {said}");
    }
    for (path, text) in sandbox.files() {
        assert!(!text.contains(PASSWORD) || inputs.iter().any(|it| path.starts_with(it)), "{command}: {path:?}");
    }
}
