//! Times `sqlparity reconcile` on extracts whose rows are equal, changed here and there, and all changed.
//!
//! `cargo bench --bench reconcile -- [ROWS [JOBS]] [parquet] [csv] [typed-csv] [mixed] [wide]`
//!
//! CSV is compared as text, and as `typed-csv` by a schema. `mixed` is Parquet against CSV, and `wide` has 1,024 columns.

mod extract;
#[path = "../support/measure.rs"]
mod measure;
#[path = "../support/sales.rs"]
mod sales;

use std::error::Error;
use std::process::Command;
use std::{env, fs};

use extract::Extract;
use measure::measure;
use serde_json::Value as Json;

/// Each with its name, its files and its options.
const INPUTS: [(&str, [&str; 2], &str); 4] = [
    ("parquet", ["left.parquet", "right.parquet"], "--key id"),
    ("csv", ["left.csv", "right.csv"], "--key id"),
    ("typed-csv", ["left.csv", "right.csv"], "--from tsql --schema schema.sql"),
    ("mixed", ["left.parquet", "right.csv"], "--key id"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let is_named = |name: &str| env::args().any(|word| word == name);
    let (width, mut numbers) = (sales::width(is_named("wide")), env::args().filter_map(|word| word.parse().ok()));
    let (rows, jobs) = (numbers.next().unwrap_or(sales::usual_rows(width)), numbers.next());
    let mut inputs = Vec::from_iter(INPUTS.into_iter().filter(|input| is_named(input.0)));
    inputs.extend(inputs.is_empty().then_some(INPUTS[0]));

    for (input, files, options) in inputs {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("schema.sql"), sales::schema(width))?;
        let [left, right] = files.map(|file| folder.path().join(file));
        Extract { rows, width, is_shuffled: false, changed_every: None }.write(&left)?;
        println!("{input}: {rows} rows of {width} columns a side, {} MB", fs::metadata(&left)?.len() >> 20);

        for (name, changed_every) in
            [("equal", None), ("few changed", Some(rows.div_ceil(100))), ("all changed", Some(1))]
        {
            Extract { rows, width, is_shuffled: true, changed_every }.write(&right)?;
            let mut command = Command::new(env!("CARGO_BIN_EXE_sqlparity"));
            command.current_dir(&folder).arg("reconcile").args(files).args(options.split(' ')).arg("--format=json");
            let measured = measure(command.args(jobs.map(|jobs| format!("--jobs={jobs}"))))?;

            let report: Json = serde_json::from_str(&measured.output)?;
            let changed = changed_every.map_or(0, |every| rows.div_ceil(every));
            assert_eq!([&report["rows"]["left"], &report["rows"]["changed"]], [rows, changed], "{report}");
            println!("  {name}: {measured}");
        }
    }
    Ok(())
}
