//! Finds the data on which a SQL script and its conversion disagree.
//!
//! This is what `sqlparity diff` does, for a converter's own tests. Describe a [`Migration`], and give it an original
//! and a conversion:
//!
//! ```
//! use sqlparity::{Migration, Verdict};
//!
//! let migration = Migration::new("teradata", "tsql")?.schema("CREATE MULTISET TABLE sale (units INTEGER NOT NULL);");
//! let original = "SEL AVG(units) AS mean FROM sale;";
//!
//! // SQL Server's average of integers is an integer.
//! let report = migration.diff(original, "SELECT AVG(units) AS mean FROM sale;")?;
//! assert_eq!(report.verdict(), Verdict::Fail);
//! println!("{}", sqlparity::describe(&report));
//!
//! migration.assert_passes(original, "SELECT AVG(CAST(units AS float)) AS mean FROM sale;");
//! # Ok::<(), sqlparity::Error>(())
//! ```
//!
//! The emulated dialects are always there. Each real engine is a default feature: `duckdb`, `datafusion`,
//! `databricks` and `odbc`. The layers below are crates of their own: [`emulation`] runs T-SQL and Teradata SQL,
//! [`generators`] makes datasets, and [`harness`] reaches verdicts.

#![warn(missing_docs)]

pub mod dialects;
mod engines;
mod migration;
mod threads;

pub use engines::Engines;
pub use harness::{Case, Cause, Finding, FindingKind, Reason, ReasonKind, Report, Verdict};
pub use migration::{Error, Migration, describe};
pub use sqlparity_emulation as emulation;
pub use sqlparity_generators as generators;
pub use sqlparity_harness as harness;
pub use threads::threads;
