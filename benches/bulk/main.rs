//! Times `sqlparity gen` on a table of six columns or of 1,024, and gives its peak memory.
//!
//! `cargo bench --bench bulk -- [ROWS [JOBS]] [parquet] [csv] [sql] [wide]`

#[path = "../support/measure.rs"]
mod measure;
#[path = "../support/sales.rs"]
mod sales;

use std::error::Error;
use std::process::Command;
use std::{env, fs};

use measure::measure;
use serde_json::Value as Json;

fn main() -> Result<(), Box<dyn Error>> {
    let width = sales::width(env::args().any(|word| word == "wide"));
    let mut numbers = env::args().filter_map(|word| word.parse().ok());
    let (rows, jobs) = (numbers.next().unwrap_or(sales::usual_rows(width)), numbers.next());
    let mut kinds = Vec::from_iter(env::args().filter(|word| ["parquet", "csv", "sql"].contains(&word.as_str())));
    kinds.extend(kinds.is_empty().then(|| "parquet".into()));

    for kind in kinds {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("schema.sql"), sales::schema(width))?;
        let arguments = format!("gen --dialect tsql --schema schema.sql --rows {rows} --as {kind} --out out");
        let mut command = Command::new(env!("CARGO_BIN_EXE_sqlparity"));
        command.current_dir(&folder).args(arguments.split(' ')).args(["--format", "json"]);
        let measured = measure(command.args(jobs.map(|jobs| format!("--jobs={jobs}"))))?;

        let report: Json = serde_json::from_str(&measured.output)?;
        assert_eq!(report["tables"][0]["rows"], rows, "{report}");
        println!(
            "{rows} rows of {width} columns, {} MB of {kind}: {measured}",
            report["bytes"].as_u64().unwrap_or(0) >> 20
        );
    }
    Ok(())
}
