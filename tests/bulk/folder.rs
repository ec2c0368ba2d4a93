//! The same bytes however the work is shared, and a folder that is written whole or not at all.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{SHOP, generate, json, list, refusal, sandbox, text};

const KINDS: [&str; 3] = ["parquet --to duckdb", "csv", "sql --to tsql,duckdb"];

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    let sandbox = sandbox(SHOP);
    for kind in KINDS {
        let [one, three, other] = ["--jobs 1", "--jobs 3", "--seed 1"].map(|options| {
            generate(&sandbox, &format!("tsql --rows 9000 --file-rows 5000 --as {kind} {options} --out out"));
            contents(&sandbox.path("out"))
        });
        assert!(one == three && one != other, "{kind}");
    }
}

#[test]
fn parts_that_run_together_make_the_whole() {
    for kind in KINDS {
        let (sandbox, options) = (sandbox(SHOP), format!("tsql --rows 500 --file-rows 100 --as {kind}"));
        let whole = generate(&sandbox, &format!("{options} --out whole"));
        let part = |number| generate(&sandbox, &format!("{options} --part {number}/3 --out parts"));
        let parts = std::thread::scope(|scope| [3, 2, 1].map(|it| scope.spawn(move || part(it))).map(|it| it.join()));
        let written: usize = parts.iter().flatten().map(|made| list(&made["written"]).len()).sum();
        assert_eq!(written, list(&whole["written"]).len());

        // A task may be tried again, but not with other options.
        part(2);
        assert!(refusal(&sandbox, &format!("{options} --seed 1 --part 2/3 --out parts")).contains("other options"));
        assert!(contents(&sandbox.path("whole")) == contents(&sandbox.path("parts")), "{kind}");
    }
}

#[test]
fn a_run_replaces_all_that_an_earlier_one_left() {
    let sandbox = sandbox(SHOP);
    generate(&sandbox, "tsql --rows 50 --file-rows 10 --as csv --out out");
    sandbox.write("out/.sqlparity-unfinished-killed/0", "half a file");
    for out in ["out", "fresh"] {
        generate(&sandbox, &format!("tsql --rows 20 --as sql --out {out}"));
    }
    assert!(contents(&sandbox.path("out")) == contents(&sandbox.path("fresh")) && !sandbox.path("out/sale").exists());
}

#[test]
fn what_others_added_or_changed_is_left_alone() {
    let cases =
        [("notes.txt", "1/1"), ("sale/mine.csv", "1/1"), ("load.tsql.sql", "1/1"), ("sale/sale-00000.csv", "2/2")];
    for (file, part) in cases {
        let sandbox = sandbox(SHOP);
        generate(&sandbox, "tsql --rows 20 --as csv --out out");
        sandbox.write(&format!("out/{file}"), "mine");
        let before = contents(&sandbox.path("out"));
        assert!(refusal(&sandbox, &format!("tsql --rows 20 --as csv --part {part} --out out")).contains(file));
        assert!(contents(&sandbox.path("out")) == before);
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing() {
    let (sandbox, mut shell) = (sandbox(SHOP), std::process::Command::new("sh"));
    let line = "ulimit -f 64; exec \"$0\" gen --dialect tsql --schema schema.sql --rows 50000 \
                --as parquet --out out \"$@\"";
    shell.args(["-c", line, env!("CARGO_BIN_EXE_sqlparity")]).current_dir(sandbox.path(""));
    let (status, document) = json(shell);
    assert!(status == 2 && text(&document["error"]["message"]).contains("cannot write here"), "{document:#}");
    assert!(!sandbox.path("out").exists());
}

/// Every file, hidden ones too, by its path from the folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut waiting, mut files) = (vec![folder.to_owned()], BTreeMap::new());
    while let Some(path) = waiting.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => drop(files.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap())),
        }
    }
    files
}
