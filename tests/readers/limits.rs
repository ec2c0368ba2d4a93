//! Past each limit the refusal is quick and clear, under a cap on memory and time.

use std::fs::File;
use std::process::Command;

use crate::support::Sandbox;

const EXEC: &str = "exec --dialect tsql";

/// Runs with two threads, 3 GB of address space and 30 s of CPU. `arguments` are read by a shell.
#[track_caller]
fn expect(sandbox: &Sandbox, arguments: &str, status: i32, words: &str) {
    let line = format!("ulimit -v 3000000 && ulimit -t 30 && exec \"$0\" {arguments} 2>&1");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_sqlparity")]).current_dir(sandbox.path(""));
    let output = shell.env("RAYON_NUM_THREADS", "2").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.code() == Some(status) && printed.contains(words), "{arguments}: {printed:.2000}");
}

#[track_caller]
fn expect_of(script: &str, command: &str, status: i32, words: &str) {
    expect(&Sandbox::with(&[("a.sql", script)]), &format!("{command} a.sql"), status, words);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let sandbox = Sandbox::with(&[("a.sql", "SELECT 1 AS n"), ("case/a.sql", "")]);
    for name in ["huge.sql", "huge.json", "huge.zip", "sqlparity.toml", "case/case.toml"] {
        File::create(sandbox.path(name)).unwrap().set_len(10 << 30).unwrap();
    }
    for (arguments, limit) in [
        ("exec --dialect tsql huge.sql", "64 MB"),
        ("exec --dialect tsql a.sql --file huge.sql", "64 MB"),
        ("diff --from tsql --to tsql --schema huge.sql a.sql a.sql", "64 MB"),
        ("run", "4 MB"),
        ("run case", "4 MB"),
        ("merge huge.json", "500 MB"),
        ("scan huge.zip", "1024 MB"),
    ] {
        expect(&sandbox, arguments, 2, &format!("limit of {limit}"));
    }
}

#[test]
fn a_stream_is_read_if_it_ends() {
    let sandbox = Sandbox::with(&[]);
    expect(&sandbox, &format!("{EXEC} /dev/zero"), 2, "limit of 64 MB");
    expect(&sandbox, &format!("{EXEC} - </dev/zero"), 2, "limit of 64 MB");
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    expect(&sandbox, &format!("{EXEC} pipe"), 2, "nothing wrote to it");

    let slow = format!("(sleep 0.2; echo 'SELECT 42') | \"$0\" {EXEC} /dev/stdin");
    assert!(Command::new("sh").args(["-c", &slow, env!("CARGO_BIN_EXE_sqlparity")]).output().unwrap().status.success());
}

#[test]
fn a_script_may_be_as_long_as_the_limit_and_no_variable_makes_it_longer() {
    let query = "SELECT 42 --";
    expect_of(&(query.to_owned() + &" ".repeat((64 << 20) - query.len())), EXEC, 0, "42");
    let swollen = format!(":setvar a {}\n{}", "x".repeat(100_000), "PRINT '$(a)'\n".repeat(100_000));
    expect_of(&swollen, EXEC, 1, "limit of 64 MB");
}

#[test]
fn links_and_files_that_lead_in_a_circle_end() {
    let sandbox = Sandbox::with(&[("sql/a.btq", ".RUN FILE = a.btq\n"), ("ddl/t.sql", "CREATE TABLE t (a int)")]);
    std::os::unix::fs::symlink("..", sandbox.path("ddl/up")).unwrap();
    std::os::unix::fs::symlink("self.sql", sandbox.path("self.sql")).unwrap();
    expect(&sandbox, "exec --dialect bteq sql/a.btq", 3, "in a circle");
    expect(&sandbox, "scan ddl", 0, "in 1 file");
    expect(&sandbox, &format!("{EXEC} self.sql"), 2, "symbolic links");
}

#[test]
fn nesting_works_below_the_limit_and_is_refused_above() {
    for (start, open, middle, close) in [
        ("SELECT ", "(", "42", ")"),
        ("SELECT ", "CASE WHEN 1 = 1 THEN ", "42", " END"),
        ("", "SELECT n FROM (", "SELECT 42 AS n", ") q"),
        ("", "BEGIN ", "SELECT 42", " END"),
        ("SELECT 42", "", "", " + 0"),
    ] {
        let nested = |depth| format!("{start}{}{middle}{}", open.repeat(depth), close.repeat(depth));
        expect_of(&nested(600), EXEC, 0, "42");
        expect_of(&nested(20_000), EXEC, 1, "more than 2000 levels");
    }
}

#[test]
fn a_chain_of_ctes_has_a_limit() {
    let chain = |length: usize| {
        let links = String::from_iter((1..length).map(|at| format!(", c{at} AS (SELECT n FROM c{})", at - 1)));
        format!("WITH c0 AS (SELECT 42 AS n){links} SELECT n FROM c{}", length - 1)
    };
    expect_of(&chain(2000), EXEC, 0, "42");
    expect_of(&chain(2001), EXEC, 3, "more than 2000 CTEs");
}

#[test]
fn a_string_that_doubles_runs_out_of_fuel() {
    expect_of("DECLARE @s varchar(max) = 'x' WHILE 1 = 1 SET @s += @s", EXEC, 3, "not modelled");
}

#[test]
fn deep_configuration_is_refused() {
    let sandbox = Sandbox::with(&[("sqlparity.toml", &format!("a = {}", "[".repeat(100_000)))]);
    sandbox.write("a.json", format!("{{\"cases\": {}", "[".repeat(100_000)));
    expect(&sandbox, "run", 2, "recursion");
    expect(&sandbox, "merge a.json", 2, "not the JSON report");
}

#[cfg(feature = "datafusion")]
#[test]
fn datafusion_is_not_given_what_it_would_plan_for_hours() {
    for link in [" + 0", " UNION ALL SELECT 42"] {
        expect_of(&format!("SELECT 42{}", link.repeat(50)), "exec --dialect datafusion", 0, "42");
        expect_of(&format!("SELECT 42{}", link.repeat(50_000)), "exec --dialect datafusion", 3, "more than 2000");
    }
}

#[cfg(feature = "bulk")]
#[test]
fn an_endless_row_of_an_extract_is_refused() {
    let sandbox = Sandbox::with(&[("right.csv", "a,b\n1,2\n"), ("left.csv", &"a,b,".repeat(1 << 20))]);
    expect(&sandbox, "reconcile left.csv right.csv", 2, "does not end");
    sandbox.write("left.csv", format!("a,b\n1,2\n{}", ",".repeat(130 << 20)));
    expect(&sandbox, "reconcile left.csv right.csv", 2, "the row has");
}
