//! From syntax to plans. This is the only layer that knows a dialect.
//!
//! The binder in this folder resolves names and builds operators for every dialect. It leaves types, conversions
//! and functions to the dialect's [`Rules`](rules::Rules).

mod alias;
mod alter;
mod binder;
mod builtin;
mod client;
mod compiler;
mod compound;
mod copy;
mod cte;
mod cursor;
mod ddl;
mod execute;
mod expect;
mod expr;
mod fabric;
mod fields;
mod from;
mod function;
mod grouping;
mod growth;
mod habits;
mod indexed_view;
mod insert;
mod load;
mod lower;
mod modify;
mod options;
mod order;
mod output;
mod pivot;
mod predicate;
mod primary_index;
mod probes;
mod procedural;
mod quantified;
mod query;
mod rename;
mod request;
mod routine;
pub mod rules;
mod running;
mod scope;
mod select;
mod sequence;
mod session;
mod spelling;
mod statement;
mod strings;
mod system;
mod table;
mod target;
pub(crate) mod teradata;
mod trigger;
pub(crate) mod tsql;
mod upkeep;
mod upsert;
mod versioning;
mod view;
mod window;

pub use binder::Purpose;
pub use compiler::{DialectCompiler, Mutation};
pub use execute::is_inert_procedure;
