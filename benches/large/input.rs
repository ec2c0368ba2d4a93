//! What an input is, and the files that it becomes.

use std::path::Path;
use std::{fs, io};

pub struct Input {
    pub name: &'static str,
    /// What its size counts, and how many of those it has at scale 1.
    pub unit: &'static str,
    pub usual: usize,
    /// DDL for a size, which T-SQL and Teradata both accept.
    pub schema: fn(usize) -> String,
    pub script: fn(Version) -> String,
}

/// One way to write an input's script.
#[derive(Clone, Copy)]
pub struct Version {
    pub dialect: Dialect,
    pub size: usize,
    /// Whether one line has a planted fault.
    pub is_wrong: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Tsql,
    Teradata,
    DuckDb,
}

impl Input {
    /// Writes `schema.sql`, and `DIALECT.sql` and `DIALECT-wrong.sql` for each dialect.
    pub fn write(&self, size: usize, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("schema.sql"), (self.schema)(size))?;
        for dialect in [Dialect::Tsql, Dialect::Teradata, Dialect::DuckDb] {
            for is_wrong in [false, true] {
                fs::write(folder.join(dialect.file(is_wrong)), (self.script)(Version { dialect, size, is_wrong }))?;
            }
        }
        Ok(())
    }
}

impl Version {
    /// `right`, except in the part three quarters of the way through a wrong version.
    pub fn planted<T>(self, part: usize, parts: usize, right: T, wrong: T) -> T {
        if self.is_wrong && part == parts * 3 / 4 { wrong } else { right }
    }
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tsql => "tsql",
            Self::Teradata => "teradata",
            Self::DuckDb => "duckdb",
        }
    }

    pub fn file(self, is_wrong: bool) -> String {
        format!("{}{}.sql", self.name(), if is_wrong { "-wrong" } else { "" })
    }
}
