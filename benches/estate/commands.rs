//! The commands that must stay quick on an estate that is too large to test whole.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use serde_json::Value as Json;

use crate::measure::measure;

/// About how many objects a shard has.
const SHARD_OBJECTS: usize = 20;

/// Those that read every object, and test at most one.
pub fn of_inventory(folder: &Path) -> io::Result<()> {
    time(folder, "init", "init originals --from tsql --to duckdb --converted converted")?;
    time(folder, "scan", "scan originals --format json")?;
    let copier = "version = 1\nfrom = 'tsql'\nto = 'duckdb'\noriginals = 'originals'\n\
                  [converter]\ncommand = ['cp', '-R', '{input}/.', '{output}']\nper = 'folder'\n";
    fs::write(folder.join("copier.toml"), copier)?;
    time(folder, "convert, by a copy", "convert copier.toml")?;
    time(folder, "convert, unchanged", "convert copier.toml")?;
    time(folder, "run, one object", "run --only t0 --trials 1").map(drop)
}

/// Tests a small shard, and repeats its entries to make the record of a whole run.
pub fn of_verdicts(folder: &Path, objects: usize) -> io::Result<()> {
    let shard = format!("--shard 1/{} --trials 1", objects.div_ceil(SHARD_OBJECTS));
    time(folder, "run, a shard", &format!("run {shard}"))?;
    let report = time(folder, "run, the shard unchanged", &format!("run {shard} --format json"))?;
    time(folder, "baseline of the shard", &format!("baseline {shard}"))?;

    let mut record: Json = serde_json::from_str(&report)?;
    let entries = record["cases"].as_array().into_iter().flatten().cycle().take(objects).cloned();
    let named = |(number, mut entry): (usize, Json)| {
        entry["name"] = format!("dbo.o{number}").into();
        entry
    };
    (record["cases"], record["shard"]) = (entries.enumerate().map(named).collect(), Json::Null);
    fs::write(folder.join("whole.json"), record.to_string())?;
    for format in ["text", "json", "junit", "sarif", "markdown", "html"] {
        let report = time(folder, &format!("merge, as {format}"), &format!("merge whole.json --format {format}"))?;
        println!("    {} KB", report.len() >> 10);
    }
    Ok(())
}

/// Prints the command's time and memory, and gives its output. One that gives none has failed.
pub fn time(folder: &Path, label: &str, arguments: &str) -> io::Result<String> {
    let measured =
        measure(Command::new(env!("CARGO_BIN_EXE_sqlparity")).args(arguments.split(' ')).current_dir(folder))?;
    if measured.output.is_empty() {
        return Err(io::Error::other(format!("`sqlparity {arguments}` failed")));
    }
    println!("  {label:26} {measured}");
    Ok(measured.output)
}
