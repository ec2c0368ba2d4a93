//! Builds joins and filters. Equalities become lookup keys.

use rustc_hash::FxHashSet;

use super::*;
use crate::value::CompareOp;

impl Plan {
    pub fn join(self, kind: JoinKind, mut right: Plan, condition: Predicate) -> Plan {
        if kind == JoinKind::Inner && self.is_whole_calendar() && !right.is_whole_calendar() && !right.reads_from(&self)
        {
            return right.join(kind, self, condition);
        }
        if kind != JoinKind::Full {
            right.bound_calendars(&condition);
        }
        let mut join = Join {
            kind,
            left: self,
            right: Lookup::of(right),
            condition: Predicate::TRUE,
            left_slots: vec![],
            probe: None,
        };
        let right_slots = Node::Plan(&join.right.input).filled_slots();
        for part in condition.conjuncts() {
            join.right.keys.extend(LookupKey::within(part, &right_slots));
            if may_fail(part) {
                let reads = Node::Predicate(part).free_slots();
                join.left.test_early(part, &reads);
                join.right.input.test_early(part, &reads);
            }
        }
        Plan::Join(Box::new(Join { condition, ..join }))
    }

    /// A WHERE clause, whose equalities serve the inner joins below it, or the subquery that it correlates.
    pub fn restrict(mut self, condition: Predicate) -> Plan {
        self.bound_calendars(&condition);
        self.avoid_products(&condition);
        for part in condition.conjuncts() {
            let reads = Node::Predicate(part).free_slots();
            if may_fail(part) && matches!(self, Plan::Join(_)) {
                self.test_early(part, &reads);
            }
            if part.as_comparison().is_some_and(|comparison| comparison.op == CompareOp::Equal) {
                self.offer_key(part, &reads);
            }
        }
        self.filter(condition)
    }

    /// Runs the plan again only when a slot that it reads from outside has changed.
    pub fn remembered(self) -> Plan {
        Plan::Lookup(Box::new(Lookup::of(self)))
    }

    /// Whether the condition is true for any row.
    pub fn any(self, condition: Predicate) -> Predicate {
        let keys = LookupKey::within(&condition, &Node::Plan(&self).filled_slots()).into_iter().collect();
        let lookup = Lookup { keys, with_unknown: true, ..Lookup::of(self) };
        Predicate::Any(Box::new(Plan::Lookup(Box::new(lookup))), Box::new(condition))
    }

    fn offer_key(&mut self, equality: &Predicate, reads: &[Slot]) {
        if let Plan::Join(join) = self {
            let right_slots = Node::Plan(&join.right.input).filled_slots();
            match (reads.iter().any(|slot| right_slots.contains(slot)), join.kind) {
                (true, JoinKind::Inner) => join.right.keys.extend(LookupKey::within(equality, &right_slots)),
                (false, JoinKind::Inner | JoinKind::Left) => join.left.offer_key(equality, reads),
                _ => {}
            }
        } else if let Some(key) = LookupKey::within(equality, &Node::Plan(self).filled_slots()) {
            if !matches!(self, Plan::Lookup(_)) {
                self.replace_with(Plan::remembered);
            }
            if let Plan::Lookup(lookup) = self {
                lookup.keys.push(key);
            }
        }
    }

    /// Finds the one input of the joins that has all that the condition reads.
    fn test_early(&mut self, condition: &Predicate, reads: &[Slot]) {
        if let Plan::Join(join) = self {
            join.left.test_early(condition, reads);
            join.right.input.test_early(condition, reads);
        } else if !reads.is_empty() && is_subset(reads, &Node::Plan(self).filled_slots()) {
            self.replace_with(|input| Plan::EarlyTest(Box::new(input), condition.clone()));
        }
    }

    fn reads_from(&self, other: &Plan) -> bool {
        let filled = Node::Plan(other).filled_slots();
        Node::Plan(self).free_slots().iter().any(|slot| filled.contains(slot))
    }

    fn replace_with(&mut self, wrap: impl FnOnce(Plan) -> Plan) {
        *self = wrap(std::mem::replace(self, Plan::Single));
    }
}

impl Lookup {
    fn of(input: Plan) -> Self {
        Self { input, keys: Vec::new(), with_unknown: false, outside: Vec::new(), keep: Vec::new(), memo: 0 }
    }
}

impl LookupKey {
    /// The key for an equality of which one side reads only `inner` slots, and the other only other slots.
    fn within(condition: &Predicate, inner: &FxHashSet<Slot>) -> Option<Self> {
        let comparison = condition.as_comparison()?;
        if comparison.op != CompareOp::Equal || comparison.null_is_value || has_subquery(condition) {
            return None;
        }
        let Comparison { left, right, collation, .. } = comparison;
        [(left, right), (right, left)].into_iter().find_map(|(near, far)| {
            let (near_slots, far_slots) = (Node::Expr(near).free_slots(), Node::Expr(far).free_slots());
            let splits = is_subset(&near_slots, inner) && !far_slots.iter().any(|slot| inner.contains(slot));
            (splits && !near_slots.is_empty() && !far_slots.is_empty()).then(|| Self {
                inner: near.clone(),
                outer: far.clone(),
                collation: *collation,
            })
        })
    }
}

fn may_fail(condition: &Predicate) -> bool {
    !has_subquery(condition) && Node::Predicate(condition).any(&|node| matches!(node, Node::Expr(Expr::Call(..))))
}

fn has_subquery(condition: &Predicate) -> bool {
    Node::Predicate(condition).any(&|node| matches!(node, Node::Plan(_)))
}

fn is_subset(slots: &[Slot], of: &FxHashSet<Slot>) -> bool {
    slots.iter().all(|slot| of.contains(slot))
}
