//! However a file was saved, it means the same, or the message says how to save it.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{self, Sandbox};

const SCHEMA: &str = "-- Größe\nCREATE TABLE t (id int NOT NULL, name nvarchar(9))\nGO\n";
const SCRIPT: &str = "CREATE VIEW v AS SELECT id, 'two\nlines, £5' AS note FROM t WHERE name = N'café'\nGO\n";
const OPEN: &str = "SELECT TOP 1 id FROM t\n";
const ESTATE: &str = "# Réglages\nversion = 1\nfrom = 'tsql'\nto = 'tsql'\ntrials = 20\n\
                      originals = 'mes vues [1]\\old'\nconverted = '.\\new'\n";

/// Each turns UTF-8 with LF into what some tool would have saved.
const WAYS: [fn(&str) -> Vec<u8>; 6] = [
    |text| text.replace('\n', "\r\n").into(),
    |text| text.replace('\n', "\r").into(),
    |text| format!("\u{feff}{text}\u{feff}\u{1a}").into(),
    |text| format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    latin,
];

/// Windows-1252 agrees with Unicode on the letters used here.
fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

fn run(sandbox: &Sandbox, arguments: &str) -> (i32, Json) {
    support::json(sandbox.command(arguments))
}

#[test]
fn a_checkout_changes_no_verdict_baseline_or_sign_off() {
    let originals = [("t.sql", SCHEMA), ("v.sql", SCRIPT), ("open.sql", OPEN)];
    let sandbox = Sandbox::with(&[("sqlparity.toml", ESTATE)]);
    let mut paths =
        Vec::from(["sqlparity.toml", "sqlparity-baseline.json", "sqlparity-sign-offs.json"].map(String::from));
    for (name, text) in originals {
        paths.push(format!("mes vues [1]/old/{name}"));
        sandbox.write(&paths[paths.len() - 1], text);
        sandbox.write(&format!("new/{name}"), text);
    }
    assert_eq!(run(&sandbox, "sign-off open.sql --by Zoë --why either").0, 0);
    run(&sandbox, "baseline");
    let (status, clean) = run(&sandbox, "run");
    assert_eq!(status, 0, "{clean:#}");

    let texts = Vec::from_iter(paths.iter().map(|path| fs::read_to_string(sandbox.path(path)).unwrap()));
    for save in WAYS {
        paths.iter().zip(&texts).for_each(|(path, text)| sandbox.write(path, save(text)));
        assert_eq!(run(&sandbox, "run"), (0, clean.clone()));
    }
}

#[test]
fn a_guess_is_shown_only_where_it_can_matter() {
    let sandbox = Sandbox::with(&[]);
    let exec = |script: &str| {
        sandbox.write("a.sql", latin(script));
        let output = sandbox.command("exec --dialect tsql a.sql --format json").output().unwrap();
        let document: Json = serde_json::from_slice(&output.stdout).unwrap();
        (document["results"][0]["rows"].clone(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(exec("-- año\nSELECT 'a'"), (json!([["a"]]), String::new()));
    let (rows, warning) = exec("-- año\nSELECT 'año'");
    assert_eq!(rows, json!([["año"]]));
    assert!(warning.starts_with("warning: a.sql:2: read as Windows-1252: if \"ñ\" is wrong"), "{warning}");
}

#[test]
fn a_pasted_configuration_is_told_what_to_change() {
    for (line, fix) in [
        ("originals = “old”", "straight quote"),
        ("originals\u{a0}= 'old'", "no-break space"),
        (r#"originals = "sql\old""#, "use single quotes"),
        (r#"originals = "sql\new""#, "use single quotes"),
    ] {
        let config = format!("version = 1\nfrom = 'tsql'\nto = 'tsql'\nconverted = 'new'\n{line}\n");
        let (status, answer) = run(&Sandbox::with(&[("sqlparity.toml", &config)]), "run");
        assert!(status == 2 && answer["error"]["message"].as_str().unwrap().contains(fix), "{answer}");
    }
}
