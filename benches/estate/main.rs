//! Times the commands for an estate on a generated one, from T-SQL to DuckDB.
//!
//! `cargo bench --bench estate -- [OBJECTS] [files] [one-file] [chain] [FOLDER/]`
//!
//! With no layout named, it tests all of 1,000 objects, and then again with nothing changed. For each that is named, it
//! times on 10,000 objects the commands whose time owes little to trials. A new folder keeps the estates.

mod commands;
#[path = "../support/measure.rs"]
mod measure;
mod objects;

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use objects::Object;

const CONFIG: &str =
    "version = 1\nfrom = \"tsql\"\nto = \"duckdb\"\noriginals = \"originals\"\nconverted = \"converted\"\n";

/// A file for each object; one script of all the definitions; and files whose tables and views each use the one before.
const LAYOUTS: [&str; 3] = ["files", "one-file", "chain"];

fn main() -> io::Result<()> {
    let words = Vec::from_iter(env::args().skip(1));
    let count = words.iter().find_map(|word| word.parse().ok());
    let scratch = tempfile::tempdir()?;
    let root = words.iter().find(|word| word.ends_with('/')).map_or(scratch.path().into(), PathBuf::from);
    let layouts = Vec::from_iter(LAYOUTS.into_iter().filter(|layout| words.iter().any(|word| word == layout)));
    if layouts.is_empty() {
        return whole_run(&root.join("whole"), count.unwrap_or(1000));
    }
    for layout in layouts {
        let (folder, objects) = (root.join(layout), objects::generate(count.unwrap_or(10_000), layout == "chain"));
        write(&folder, &objects, layout == "one-file")?;
        println!("{layout}, {} objects", objects.len());
        commands::of_inventory(&folder)?;
        // Any share of a chain takes in most of it, since what is upstream is tested too.
        if layout != "chain" {
            commands::of_verdicts(&folder, objects.len())?;
        }
    }
    Ok(())
}

fn whole_run(folder: &Path, count: usize) -> io::Result<()> {
    let objects = objects::generate(count, false);
    write(folder, &objects, false)?;
    fs::write(folder.join("sqlparity.toml"), CONFIG)?;
    let planted = objects.iter().filter(|object| object.is_wrong).count();
    println!("{count} objects, {planted} with a planted fault, some of which change nothing");
    for label in ["first run", "unchanged rerun"] {
        println!("    {}", commands::time(folder, label, "run")?.lines().last().unwrap_or("no output"));
    }
    Ok(())
}

/// A procedure's conversion is a plain script, so it has its own file in any layout.
fn write(folder: &Path, objects: &[Object], is_one_file: bool) -> io::Result<()> {
    let append = |side: &str, path: &str, text: &str| {
        let path = folder.join(side).join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
    };
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    fs::create_dir(folder)?;
    if is_one_file {
        append("originals", "all.sql", "SET ANSI_NULLS ON\nGO\n")?;
    }
    for Object { kind, name, sql, .. } in objects {
        let (own, is_shared) = (format!("{kind}/{name}.sql"), is_one_file && *kind != "queries");
        match is_shared {
            true => append("originals", "all.sql", &format!("{}GO\n", sql.tsql))?,
            false => append("originals", &own, &sql.tsql)?,
        }
        append("converted", if is_shared && *kind != "procedures" { "all.sql" } else { &own }, &sql.duckdb)?;
    }
    Ok(())
}
