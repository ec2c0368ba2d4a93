//! Puts the tables of `FROM a, b, c` in an order in which WHERE ties each to those before it.

use rustc_hash::FxHashMap;

use super::*;
use crate::value::CompareOp;

impl Plan {
    /// The written order stays wherever it makes no needless product.
    pub(super) fn avoid_products(&mut self, condition: &Predicate) {
        let mut inputs = self.factors();
        if inputs.len() < 3 || inputs.iter().any(|input| input.is_whole_calendar()) {
            return;
        }
        let mut owners = FxHashMap::default();
        for (at, input) in inputs.iter().enumerate() {
            owners.extend(Node::Plan(input).filled_slots().into_iter().map(|slot| (slot, at)));
        }
        let read_by = |node: Node| Vec::from_iter(node.free_slots().iter().filter_map(|it| owners.get(it).copied()));
        // APPLY reads the tables before it.
        if inputs.iter().any(|input| !read_by(Node::Plan(input)).is_empty()) {
            return;
        }
        let is_equality = |part: &&Predicate| part.as_comparison().is_some_and(|it| it.op == CompareOp::Equal);
        let equalities = condition.conjuncts().into_iter().filter(is_equality);
        let order = tied_order(inputs.len(), &Vec::from_iter(equalities.map(|it| read_by(Node::Predicate(it)))));
        let mut plans = Vec::from_iter(inputs.iter_mut().map(|input| std::mem::replace(*input, Plan::Single)));
        for (input, from) in inputs.into_iter().zip(order) {
            std::mem::swap(input, &mut plans[from]);
        }
    }

    /// The inputs of a chain of joins without conditions.
    fn factors(&mut self) -> Vec<&mut Plan> {
        let is_product = |join: &Join| {
            join.kind == JoinKind::Inner
                && matches!(join.condition, Predicate::Constant(Some(true)))
                && join.right.keys.is_empty()
        };
        if !matches!(self, Plan::Join(join) if is_product(join)) {
            return vec![self];
        }
        let Plan::Join(join) = self else { return Vec::new() };
        let mut factors = join.left.factors();
        factors.push(&mut join.right.input);
        factors
    }
}

/// `ties` has the inputs that each equality reads.
fn tied_order(inputs: usize, ties: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut is_placed) = (Vec::new(), vec![false; inputs]);
    while let Some(first) = is_placed.iter().position(|placed| !placed) {
        let completing = ties.iter().filter(|tie| tie.iter().any(|&at| is_placed[at])).filter_map(|tie| {
            let mut missing = tie.iter().filter(|&&at| !is_placed[at]);
            missing.next().filter(|&one| missing.all(|other| other == one))
        });
        let next = completing.min().copied().unwrap_or(first);
        is_placed[next] = true;
        order.push(next);
    }
    order
}
