//! Times `diff` and `gen --for` on large generated scripts. A right conversion should pass, one with a wrong line should
//! fail, and the time should grow as the scale does.
//!
//! `cargo bench --bench large -- [INPUT]... [JOB]... [SCALE] [FOLDER/]`
//!
//! With no names it runs every job on every input. A scale of 0.5 halves each input. A folder keeps the scripts.

mod input;
#[path = "../support/measure.rs"]
mod measure;
mod procedures;
mod queries;
mod schemas;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use input::Dialect::{self, DuckDb, Teradata, Tsql};
use input::Input;
use measure::measure;
use serde_json::Value as Json;

const INPUTS: &[&[Input]] = &[procedures::INPUTS, queries::INPUTS, schemas::INPUTS];

/// A name, the source, and the target of a `diff`, or none for `gen --for`.
const JOBS: [(&str, Dialect, Option<Dialect>); 6] = [
    ("tsql-tsql", Tsql, Some(Tsql)),
    ("tsql-duckdb", Tsql, Some(DuckDb)),
    ("tsql-gen", Tsql, None),
    ("teradata-teradata", Teradata, Some(Teradata)),
    ("teradata-duckdb", Teradata, Some(DuckDb)),
    ("teradata-gen", Teradata, None),
];

fn main() -> io::Result<ExitCode> {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scale: f64 = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1.0);
    let scratch = tempfile::tempdir()?;
    let root = words.iter().find(|word| word.ends_with('/')).map_or(scratch.path().into(), PathBuf::from);
    let mut all_right = true;
    for input in named(INPUTS.iter().copied().flatten().collect(), &words, |input| input.name) {
        let (size, folder) = (((input.usual as f64 * scale) as usize).max(2), root.join(input.name));
        input.write(size, &folder)?;
        println!("{}, {size} {}", input.name, input.unit);
        for (job, from, to) in named(JOBS.to_vec(), &words, |job| job.0) {
            let Some(to) = to else {
                println!("  {job:24} {}", generate(&folder, from)?);
                continue;
            };
            for (is_wrong, label, expected) in [(false, "right", "pass"), (true, "wrong", "fail")] {
                let (verdict, figures) = diff(&folder, from, to, is_wrong)?;
                let remark = if verdict == expected { "" } else { ", UNEXPECTED" };
                println!("  {:24} {figures}, {verdict}{remark}", format!("{job} {label}"));
                all_right &= verdict == expected;
            }
        }
    }
    Ok(if all_right { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Those that the words name, or else all.
fn named<T>(mut all: Vec<T>, words: &[String], name: impl Fn(&T) -> &'static str) -> Vec<T> {
    let is_named = |item: &T| words.iter().any(|word| word == name(item));
    if all.iter().any(is_named) {
        all.retain(is_named);
    }
    all
}

/// The verdict, and the figures.
fn diff(folder: &Path, from: Dialect, to: Dialect, is_wrong: bool) -> io::Result<(String, String)> {
    let arguments = ["diff", "--from", from.name(), "--to", to.name(), &from.file(false), &to.file(is_wrong)];
    let (report, figures) = run(folder, &arguments)?;
    Ok((report["verdict"].as_str().unwrap_or("no verdict").into(), format!("{figures}, {} datasets", report["trials"])))
}

fn generate(folder: &Path, dialect: Dialect) -> io::Result<String> {
    let (report, figures) =
        run(folder, &["gen", "--dialect", dialect.name(), "--for", &dialect.file(false), "--as", "sql"])?;
    Ok(format!("{figures}, {} datasets", report["datasets"].as_array().map_or(0, Vec::len)))
}

/// Its output goes to a new folder, since a saved failure would spare the next run its search.
fn run(folder: &Path, arguments: &[&str]) -> io::Result<(Json, String)> {
    let (mut command, out) = (Command::new(env!("CARGO_BIN_EXE_sqlparity")), tempfile::tempdir()?);
    command.args(arguments).args(["--schema", "schema.sql", "--format", "json", "--out"]).arg(out.path().join("out"));
    let measured = measure(command.current_dir(folder))?;
    Ok((serde_json::from_str(&measured.output).unwrap_or_default(), measured.to_string()))
}
