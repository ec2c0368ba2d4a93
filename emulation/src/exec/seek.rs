//! Finds a filter's rows in a large table through an index, so that work done row by row is not quadratic.
//!
//! The filter still tests the rows. Only those are skipped that it would drop without an error.

use smallvec::SmallVec;

use super::Machine;
use super::index::SCAN_LIMIT;
use crate::plan::{Comparison, Expr, Kernel, Plan, Predicate, Scan};
use crate::value::{CompareOp, Value};

/// A column of the scan, and the function through which an operand sees it.
type Column<'a> = (usize, Option<&'a Kernel>);

impl Machine {
    /// The scan that the filter reads and the positions of its likely rows, unless it must meet them all.
    pub(super) fn seek<'a>(&mut self, input: &'a Plan, filter: &Predicate) -> Option<(&'a Scan, SmallVec<[usize; 2]>)> {
        let source = match input {
            Plan::Lookup(lookup) if !self.memos[lookup.memo].is_filled() => &lookup.input,
            _ => input,
        };
        let Plan::Scan(scan) = source else { return None };
        if self.storage.rows(scan.table).len() <= SCAN_LIMIT || self.trace.is_some() {
            return None;
        }
        let (mut columns, mut functions, mut key) = (Vec::new(), Vec::new(), Vec::new());
        for part in filter.conjuncts() {
            match self.against_fixed(scan, part) {
                Some((comparison, (column, function), value))
                    if comparison.op == CompareOp::Equal && !comparison.null_is_value =>
                {
                    columns.push((column, comparison.collation));
                    functions.push(function.cloned());
                    key.push(value);
                }
                Some((_, (_, None), _)) => {}
                None if matches!(part, Predicate::IsNull(Expr::Slot(_))) => {}
                // This part may fail, and an engine may test it before the others.
                _ if self.may_raise_hidden_errors() => return None,
                // It may also be one of the lookup's keys.
                _ if matches!(input, Plan::Lookup(_)) => return None,
                _ => break,
            }
        }
        if functions.iter().all(Option::is_none) {
            functions.clear();
        }
        if key.is_empty() {
            return None;
        }
        Some((scan, self.storage.candidates(scan.table, &columns, &functions, &key)?))
    }

    /// The parts of a comparison between a column and a value that is the same for every row.
    fn against_fixed<'a>(&mut self, scan: &Scan, part: &'a Predicate) -> Option<(&'a Comparison, Column<'a>, Value)> {
        let comparison @ Comparison { left, right, .. } = part.as_comparison()?;
        let (column, fixed) = [(left, right), (right, left)]
            .into_iter()
            .find_map(|(near, far)| column_of(scan, near).zip(is_fixed(scan, far).then_some(far)))?;
        Some((comparison, column, self.eval(fixed).ok()?))
    }
}

fn column_of<'a>(scan: &Scan, operand: &'a Expr) -> Option<Column<'a>> {
    let (operands, function) = match operand {
        Expr::Call(function, arguments) => (&arguments[..], Some(function)),
        _ => (std::slice::from_ref(operand), None),
    };
    let [Expr::Slot(slot)] = operands else { return None };
    scan.columns.iter().find(|column| column.1 == *slot).map(|column| (column.0, function))
}

fn is_fixed(scan: &Scan, operand: &Expr) -> bool {
    match operand {
        Expr::Constant(_) | Expr::Variable(_) => true,
        Expr::Slot(slot) => scan.row_id != Some(*slot) && column_of(scan, operand).is_none(),
        Expr::Call(_, arguments) => arguments.iter().all(|argument| is_fixed(scan, argument)),
        _ => false,
    }
}
