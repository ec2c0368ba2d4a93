//! What an installed binary brings with it, and the library.

#[allow(dead_code)]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use sqlparity::{Error, Migration, Verdict};
use support::{Sandbox, json};

#[test]
fn the_examples_run_outside_the_checkout() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(json(sandbox.command("examples tour")).0, 0);
    for file in ["cases/top-sellers/wrong.sql", "examples/shop/procedures/close_day.sql"] {
        let ours = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        assert_eq!(fs::read(sandbox.path("tour").join(file)).unwrap(), ours);
    }
    let (status, run) = json(sandbox.command("run tour/cases/fabric-collation"));
    assert_eq!(status, 0, "{run:#}");
}

#[test]
fn examples_are_written_again_only_if_untouched() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(json(sandbox.command("examples .")).0, 2);
    for _ in 0..2 {
        assert_eq!(json(sandbox.command("examples tour")).0, 0);
    }
    for file in ["cases/top-sellers/wrong.sql", "cases/mine/notes.txt"] {
        assert_eq!(json(sandbox.command("examples other")).0, 0);
        sandbox.write(&format!("other/{file}"), "mine");
        assert_eq!(json(sandbox.command("examples other")).0, 2);
        assert_eq!(fs::read_to_string(sandbox.path("other").join(file)).unwrap(), "mine");
        fs::remove_dir_all(sandbox.path("other")).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_dialects_and_hazards() {
    let script = Sandbox::with(&[]).command("completions bash").output().unwrap().stdout;
    let complete = |line: &str| {
        let call = r#"COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sqlparity "$1" "${@: -1}" "${@: -2:1}""#;
        let program = format!("{}\n{call}; echo \"${{COMPREPLY[*]}}\"", String::from_utf8_lossy(&script));
        let output = Command::new("bash").args(["-c", &program, "bash"]).args(line.split(' ')).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    assert_eq!(complete("sqlparity sign"), "sign-off");
    assert_eq!(complete("sqlparity diff --from t"), "tsql teradata tpt");
    assert_eq!(complete("sqlparity explain top-t"), "top-ties");
}

#[test]
fn every_shell_gets_its_script_unchanged() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let sandbox = Sandbox::with(&[]);
        let printed = sandbox.command(&format!("completions {shell}")).output().unwrap().stdout;
        let (_, answer) = json(sandbox.command(&format!("completions {shell}")));
        let script = answer["message"].as_str().unwrap();
        assert!(script.contains("target-schema"));
        assert_eq!(String::from_utf8(printed).unwrap().trim(), script.trim());
    }
}

#[test]
fn the_library_tells_errors_from_verdicts() {
    assert!(matches!(Migration::new("tsql", "dbase"), Err(Error::Usage(message)) if message.starts_with("dbase")));
    let migration = || Migration::new("tsql", "tsql").unwrap().schema("CREATE TABLE t (a int);");
    assert!(matches!(migration().set("datefirst", "8"), Err(Error::Usage(_))));
    assert!(matches!(migration().diff("SELECT b FROM t", "SELECT a FROM t"), Err(Error::Case(_))));
    assert_eq!(migration().diff("SELECT a FROM t", "SELECT b FROM t").unwrap().verdict(), Verdict::Fail);
}

#[test]
fn the_library_applies_settings_and_the_targets_schema() {
    let weekday = "SELECT DATEPART(weekday, d) AS n FROM t";
    let migration = || Migration::new("tsql", "tsql").unwrap().schema("CREATE TABLE t (d date);");
    migration().assert_passes(weekday, weekday);
    let strict = migration().target_schema("CREATE TABLE t (d date NOT NULL);");
    for changed in [migration().set("target.datefirst", "1").unwrap(), strict] {
        assert_eq!(changed.diff(weekday, weekday).unwrap().verdict(), Verdict::Fail);
    }
}

/// A test's own thread has too small a stack for this.
#[test]
fn the_library_takes_deep_sql() {
    let deep = format!("SELECT {}a{} AS a FROM t", "-(".repeat(300), ")".repeat(300));
    let migration = Migration::new("tsql", "tsql").unwrap().schema("CREATE TABLE t (a decimal(9, 2));");
    let mut case = migration.case(&deep, "SELECT a FROM t");
    case.trials = Some(50);
    assert_eq!(migration.run(&case).unwrap().verdict(), Verdict::Pass);
}
