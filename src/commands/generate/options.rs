//! The options for bulk data. A build without it reads them too, so that it can say what it lacks.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Default)]
#[command(next_help_heading = "Bulk data")]
pub struct BulkOptions {
    /// How many rows each table gets [default: 1000]
    #[arg(long, value_name = "N")]
    pub rows: Option<u64>,

    /// How many rows one table gets. May repeat, as may the next four
    #[arg(long, value_name = "TABLE=N", value_parser = named::<u64>)]
    pub table_rows: Vec<(String, u64)>,

    /// The only values that a column holds
    #[arg(long, value_name = "TABLE.COLUMN=A,B", value_parser = named::<String>)]
    pub values: Vec<(String, String)>,

    /// A column's least and greatest values. Either may be left out
    #[arg(long, value_name = "TABLE.COLUMN=MIN..MAX", value_parser = range)]
    pub range: Vec<(String, [Option<String>; 2])>,

    /// A column's share of NULLs, from 0 to 1
    #[arg(long, value_name = "TABLE.COLUMN=SHARE", value_parser = named::<f64>)]
    pub nulls: Vec<(String, f64)>,

    /// The most distinct values in a column
    #[arg(long, value_name = "TABLE.COLUMN=N", value_parser = named::<u64>)]
    pub distinct: Vec<(String, u64)>,

    /// A TOML file of sizes and of rules for columns. The options win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// The most digits in a fraction of a second [default: 7]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=7))]
    pub time_digits: Option<u8>,

    /// Write the scripts for tsql, fabric, teradata, duckdb, databricks or datafusion. May repeat [default: the source]
    #[arg(long, value_name = "DIALECT", value_delimiter = ',')]
    pub to: Vec<String>,

    /// The path or URL at which the engines will find the folder, for the load scripts
    #[arg(long, value_name = "PATH")]
    pub location: Option<String>,

    /// The most rows in a file [default: 500000, or 50000 as sql]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub file_rows: Option<u64>,

    /// Write only this share of the files, into a folder that the other parts may be writing too
    #[arg(long, value_name = "I/N", value_parser = part)]
    pub part: Option<(usize, usize)>,
}

fn named<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, = and a value")?;
    Ok((name.into(), value.parse().map_err(|error: T::Err| error.to_string())?))
}

fn range(text: &str) -> Result<(String, [Option<String>; 2]), String> {
    let (name, ends) = named::<String>(text)?;
    let (min, max) = ends.split_once("..").ok_or("expected MIN..MAX, such as 0..99.99")?;
    Ok((name, [min, max].map(|end| (!end.is_empty()).then(|| end.into()))))
}

fn part(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(number, parts)| number.parse().ok().zip(parts.parse().ok()));
    numbers
        .filter(|&(number, parts)| (1..=parts).contains(&number))
        .ok_or("expected I/N with I from 1 to N, such as 2/8")
}
