//! What the binder makes and the executor runs. A plan spells out every rule, so running it needs no dialect.
//!
//! Each column that a statement handles has a numbered [`Slot`]. An operator produces a row by filling its
//! slots, and expressions read slots, so a correlated subquery is nothing special.

mod call;
mod chance;
mod client;
mod cursor;
mod days;
mod expr;
mod facts;
mod keys;
mod load;
mod order;
mod probe;
mod program;
mod prune;
mod relation;
mod request;
mod sequence;
mod statement;
mod visit;
mod write;

pub use call::*;
pub use chance::*;
pub use client::*;
pub use cursor::*;
pub use expr::*;
pub use facts::*;
pub use load::*;
pub use probe::*;
pub use program::*;
pub use prune::prune;
pub use relation::*;
pub use request::*;
pub use sequence::*;
pub use statement::*;
pub use visit::*;
pub use write::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u32);

/// Where a table's rows are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TableId {
    /// The schema's tables come first, in the order of a dataset's.
    Lasting(usize),
    Temporary(usize),
    /// A table variable of the running batch or routine.
    Variable(usize),
}
