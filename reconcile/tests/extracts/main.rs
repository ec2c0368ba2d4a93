//! Files as people and tools write them, and the cells that are read from them.

mod cells;
mod damaged;
mod exports;
mod folders;
mod parquet;

use std::fs;
use std::path::PathBuf;

use sqlparity_emulation::{Dialect, Schema, Settings, Source};
use sqlparity_reconcile::extract::{Extract, Format, Options, Pair};
use tempfile::TempDir;

/// A folder of files, and how to read them.
struct Files {
    folder: TempDir,
    format: Format,
    schema: Option<Schema>,
}

impl Files {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), format: Format::default(), schema: None }
    }

    fn declaring(dialect: Dialect, columns: &str) -> Self {
        let ddl = Source::new("schema.sql", &format!("CREATE TABLE t ({columns});"));
        Self { schema: Some(Schema::load(dialect, Settings::default(), &[ddl]).unwrap()), ..Self::new() }
    }

    fn saying(mut self, setting: &str) -> Self {
        self.format.set(setting).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn open(&self, left: &str, right: &str) -> Result<Pair, String> {
        let declared = self.schema.as_ref().map(|schema| &*schema.tables()[0]);
        let options = Options { left: &self.format, right: &self.format, declared, ignored: &[] };
        Pair::open(&self.path(left), &self.path(right), options).map_err(|error| self.message(error))
    }

    /// The rows of a side, as `1|a|~`, where `~` is NULL.
    fn rows(&self, pair: &Pair, side: &Extract) -> Result<Vec<String>, String> {
        let mut rows = Vec::new();
        for part in &side.parts {
            for batch in part.batches().map_err(|error| self.message(error))? {
                let batch = batch.map_err(|error| self.message(error))?;
                for row in 0..batch.num_rows() {
                    let cells = pair.columns.iter().zip(batch.columns());
                    let cells = cells.map(|(column, array)| column.kind.show(array, row).unwrap_or("~".into()));
                    rows.push(Vec::from_iter(cells).join("|"));
                }
            }
        }
        Ok(rows)
    }

    fn both(&self, left: &str, right: &str) -> Result<[Vec<String>; 2], String> {
        let pair = self.open(left, right)?;
        Ok([self.rows(&pair, &pair.left)?, self.rows(&pair, &pair.right)?])
    }

    /// The rows of `t.csv`, with these contents.
    fn read(&self, contents: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        let pair = self.write("t.csv", contents).open("t.csv", "t.csv")?;
        self.rows(&pair, &pair.left)
    }

    fn message(&self, error: impl ToString) -> String {
        error.to_string().replace(self.folder.path().to_str().unwrap(), "").replace('\\', "/")[1..].into()
    }
}

#[track_caller]
fn assert_refused<T>(result: Result<T, String>, place: &str, cause: &str) {
    let message = result.err().expect("it should be refused");
    assert!(message.starts_with(place) && message.contains(cause), "{message}");
}
