//! Keeps a short expression from standing for a huge one.
//!
//! Some rules use an operand twice, as when a period is moved, so each level of nesting can double the plan.

use super::binder::Binder;
use super::rules::Typed;
use crate::error::{Error, Result};
use crate::plan::Node;

/// Counting takes a walk, which ordinary expressions are too shallow to need.
const LEVELS_BETWEEN_COUNTS: usize = 5;
const FREE_NODES: usize = 2_000;
/// For each expression that was written, and each column that its subqueries have.
const NODES_PER_PART: usize = 50;

#[derive(Default)]
pub struct Growth {
    depth: usize,
    expressions: usize,
}

impl Binder<'_> {
    /// Binds one level of an expression, unless the result is out of all proportion to what was written.
    pub(super) fn in_proportion(&mut self, bind: impl FnOnce(&mut Self) -> Result<Typed>) -> Result<Typed> {
        let parts = |binder: &Self| binder.growth.expressions + binder.slot_count as usize;
        let (before, depth) = (parts(self), self.growth.depth + 1);
        self.growth = Growth { depth, expressions: self.growth.expressions + 1 };
        let bound = bind(self);
        self.growth.depth -= 1;
        let (value, mut nodes) = (bound?, 0);
        if depth.is_multiple_of(LEVELS_BETWEEN_COUNTS) {
            Node::Expr(&value.expr).walk(&mut |_| nodes += 1);
        }
        if nodes > FREE_NODES + NODES_PER_PART * parts(self).saturating_sub(before) {
            return Err(Error::unsupported("an expression that doubles in size at each of many levels"));
        }
        Ok(value)
    }
}
