//! Runs T-SQL in process, and says when SQL allows more than one answer.
//!
//! ```
//! use sqlparity_emulation::{Dialect, Runner, Schema, Script, Settings, Source};
//!
//! let ddl = Source::new("schema.sql", "CREATE TABLE bid (id int, amount int); INSERT bid VALUES (1, 7), (2, 7);");
//! let schema = Schema::load(Dialect::Tsql, Settings::default(), &[ddl])?;
//! let script = Script::new(&schema, Source::new("best.sql", "SELECT TOP 1 id FROM bid ORDER BY amount DESC"));
//!
//! // The two bids tie, so either may be returned.
//! assert_eq!(Runner::new(&script).outcomes(schema.seed()).iter().count(), 2);
//! # Ok::<(), sqlparity_emulation::Error>(())
//! ```
//!
//! That statement passes through four layers:
//!
//! 1. [`syntax`] turns text into a tree, with a span on every node.
//! 2. `bind` looks names up in the [`catalog`] and applies the dialect's rules: `amount` sorts with NULL last
//!    here, and a comparison of text would get its collation.
//! 3. The result is a [`plan`], in which all of that is explicit: a scan under a sort with a limit of one.
//! 4. `exec` runs the plan over [`value`]s. At the tie it makes a choice, which [`Runner::outcomes`] replays
//!    each way.
//!
//! The crate reads no file and no clock.

mod bind;
pub mod catalog;
pub mod conformance;
mod definitions;
mod driver;
pub mod error;
mod exec;
pub mod flow;
pub mod hazards;
mod inspector;
mod language;
mod loader;
pub mod outcome;
pub mod plan;
pub mod records;
mod runner;
mod schema;
mod script;
mod secrets;
pub mod settings;
pub mod source;
pub mod syntax;
pub mod value;
pub mod workflow;

pub use definitions::{Definition, DefinitionKind, Formal, Shape, is_housekeeping};
pub use driver::Driver;
pub use error::{Error, ErrorClass, ErrorKind, SqlError};
pub use exec::{Reading, Trace};
pub use inspector::{Inspection, Inspector};
pub use language::{Client, Language};
pub use loader::{Conversion, Loader};
pub use outcome::*;
pub use plan::Facts;
pub use runner::{Runner, Work};
pub use schema::Schema;
pub use script::Script;
pub use secrets::masked;
pub use settings::{Dialect, Settings};
pub use source::{Source, Span};
