//! Lets a script read the job's files, under whatever paths it gives them, and no others.
//!
//! Each path that a reader is given is replaced by that of a copy in a private folder. The sandbox allows those
//! paths and nothing else, so one that is not recognised here is refused there.

use std::fs;

use sqlparity_emulation::Schema;
use sqlparity_emulation::outcome::{Dataset, Halt, LoadCounts, Outcome, ResultSet};
use sqlparity_emulation::records;
use sqlparity_harness::{Scratch, uninterrupted};

use super::loader::literal;
use super::sandbox::Sandbox;
use super::type_map::type_name;
use crate::driven::Failure;
use crate::script::{Kind, Statement, Word, quote_name, quote_text};

#[derive(Default)]
pub struct Files {
    /// Made for the first copy, and deleted with the session.
    folder: Option<Scratch>,
    copies: Vec<Replica>,
}

struct Replica {
    /// Its place among the schema's files.
    file: usize,
    /// As the script has it.
    written: String,
    real: String,
    is_parquet: bool,
}

const TEXT_READERS: [&str; 4] = ["read_csv", "read_csv_auto", "sniff_csv", "read_text"];
const PARQUET_READERS: [&str; 2] = ["read_parquet", "parquet_scan"];

impl Files {
    /// Points the script's readers at the copies.
    pub fn new(schema: &Schema, script: &mut [Statement]) -> Result<Self, Failure> {
        let (known, mut files) = (schema.files(schema.seed()), Self::default());
        let exported = Vec::from_iter(script.iter().filter_map(|statement| match statement.kind {
            Kind::Export(to) => statement.text_at(to + 1),
            _ => None,
        }));
        for statement in script.iter_mut().filter(|_| !known.is_empty()) {
            for at in (0..statement.words.len()).rev() {
                let Some((written, is_parquet)) = path_read_at(statement, at) else { continue };
                // What the script itself writes there is no input, whatever its name.
                let found = records::find(known.iter().map(|file| file.path.as_str()), &written);
                if let Some(file) = found.filter(|_| !exported.contains(&written)) {
                    statement.replace_word(at, &quote_text(files.copy(file, written, is_parquet)?));
                }
            }
        }
        Ok(files)
    }

    fn copy(&mut self, file: usize, written: String, is_parquet: bool) -> Result<&str, Failure> {
        let folder = self.folder.take().map_or_else(Scratch::private_folder, Ok).map_err(dead)?;
        let name = format!("{}.{}", self.copies.len(), if is_parquet { "parquet" } else { "csv" });
        let real = self.folder.insert(folder).path().join(name).display().to_string();
        self.copies.push(Replica { file, written, real, is_parquet });
        Ok(&self.copies[self.copies.len() - 1].real)
    }

    pub fn paths(&self) -> Vec<&str> {
        self.copies.iter().map(|copy| copy.real.as_str()).collect()
    }

    pub fn write(&self, sandbox: &Sandbox, schema: &Schema, data: &Dataset) -> Result<(), Failure> {
        if self.copies.is_empty() {
            return Ok(());
        }
        let files = schema.files(data);
        self.copies.iter().try_for_each(|copy| {
            match (copy.is_parquet, &files[copy.file].text, &files[copy.file].rows) {
                (false, Some(text), _) => uninterrupted(|| fs::write(&copy.real, text)).map_err(dead),
                (true, _, Some(rows)) => {
                    uninterrupted(|| Ok(sandbox.batch(&parquet(rows, &copy.real)))).map_err(dead)?
                }
                _ => {
                    let what = format!("reading {} in another format than its own", files[copy.file].name());
                    Err(Failure::Halt(Halt { what, span: None }))
                }
            }
        })
    }

    /// Puts the script's own paths back into messages, which would otherwise differ from run to run.
    pub fn restore_paths(&self, outcome: &mut Outcome) {
        let errors = outcome.errors.iter_mut().map(|error| &mut error.message);
        for message in errors.chain(outcome.halt.iter_mut().map(|halt| &mut halt.what)) {
            self.copies.iter().for_each(|copy| *message = message.replace(&copy.real, &copy.written));
        }
    }
}

/// The records in the session's reject tables. One has a row for each of its bad fields, and for each time it is read.
pub fn rejects(sandbox: &Sandbox) -> Result<LoadCounts, Failure> {
    let tables = sandbox.query(
        "SELECT table_name FROM duckdb_columns() WHERE database_name = 'temp' \
         AND column_name IN ('line', 'line_byte_position', 'csv_line') GROUP BY table_name HAVING count(*) = 3",
    )?;
    let mut records = String::from("SELECT NULL, NULL WHERE false");
    for table in tables.rows.iter() {
        records += &format!(" UNION SELECT line, csv_line FROM temp.main.{}", quote_name(&table[0].to_string()));
    }
    Ok(LoadCounts { rejected: sandbox.query(&records)?.rows.len() as u64, ..LoadCounts::default() })
}

/// The word's text if it is the path of a file to read, and whether it is read as Parquet.
fn path_read_at(statement: &Statement, at: usize) -> Option<(String, bool)> {
    let (path, before) = (statement.text_at(at)?, &statement.words[..at]);
    let is_copy = statement.words[0].is("copy");
    let is_parquet = match before {
        [.., distinct, from] if distinct.is("distinct") && from.is("from") => return None,
        [.., last] if last.is_any(&["from", "join"]) && (is_copy || path.contains('.')) => {
            path.to_ascii_lowercase().ends_with(".parquet") || (is_copy && statement.mentions("parquet"))
        }
        _ => {
            let in_list = |word: &&Word| word.quoted || word.is_any(&["[", ","]);
            let mut earlier = before.iter().rev().skip_while(in_list);
            let function = earlier.next().filter(|open| open.is("(")).and(earlier.next())?;
            (function.is_any(&TEXT_READERS) || function.is_any(&PARQUET_READERS))
                .then(|| function.is_any(&PARQUET_READERS))?
        }
    };
    Some((path, is_parquet))
}

/// The statement that writes the rows. The first SELECT gives even an empty file its columns.
fn parquet(ResultSet { columns, rows, .. }: &ResultSet, path: &str) -> String {
    let types = Vec::from_iter(columns.iter().map(|column| column.ty.map_or_else(|| "VARCHAR".into(), type_name)));
    let heading = columns.iter().zip(&types).map(|(it, ty)| format!("NULL::{ty} AS {}", quote_name(&it.name)));
    let mut query = format!("SELECT {} WHERE false", Vec::from_iter(heading).join(", "));
    for row in rows.iter() {
        let cells = row.iter().zip(&types).map(|(value, ty)| format!("CAST({} AS {ty})", literal(value, ty)));
        query += &format!(" UNION ALL SELECT {}", Vec::from_iter(cells).join(", "));
    }
    format!("COPY ({query}) TO {} (FORMAT parquet, USE_TMP_FILE false)", quote_text(path))
}

fn dead(error: std::io::Error) -> Failure {
    super::failure::dead(format!("cannot write an input file: {error}"))
}
