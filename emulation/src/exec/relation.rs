//! Runs a plan, and the operators that need no more than a few lines.

use std::collections::VecDeque;

use super::{Machine, Sink};
use crate::error::{Error, ErrorKind, Fault, Result};
use crate::plan::{Concat, Plan, Recursive, Scan, Slot};
use crate::value::Value;

impl Machine {
    /// Fills the plan's slots with each of its rows in turn, and calls `sink`. No operator stops early, so the
    /// errors that a plan raises do not depend on how many rows its consumer wants.
    pub(super) fn each(&mut self, plan: &Plan, sink: Sink) -> Result<()> {
        match plan {
            Plan::Single => sink(self),
            Plan::Scan(scan) => self.scan(scan, 0..self.storage.rows(scan.table).len(), sink),
            Plan::Compute(input, values) => self.each(input, &mut |machine| {
                for (slot, value) in values {
                    let value = machine.eval(value)?;
                    machine.set(*slot, value);
                }
                sink(machine)
            }),
            Plan::Filter(input, condition) => {
                let sink: Sink = &mut |machine| if machine.holds(condition)? { sink(machine) } else { Ok(()) };
                match self.seek(input, condition) {
                    Some((scan, positions)) => self.scan(scan, positions, sink),
                    None => self.each(input, sink),
                }
            }
            Plan::EarlyTest(input, condition) => self.each(input, &mut |machine| match machine
                .may_raise_hidden_errors()
                .then(|| machine.holds(condition))
            {
                Some(Err(error)) if error.is_catchable() && !machine.hides_error(true) => Err(error),
                _ => sink(machine),
            }),
            Plan::Probe(probe, input) => self.each(input, &mut |machine| {
                machine.hit(*probe);
                sink(machine)
            }),
            Plan::Invoke(invoked) => self.invoke_for_rows(invoked, sink),
            Plan::Join(join) => self.join(join, sink),
            Plan::Lookup(lookup) => self.look_up(lookup, &mut |machine, _| sink(machine)),
            Plan::Concat(concat) => self.concat(concat, sink),
            Plan::Group(group) => self.group(group, sink),
            Plan::Window(window) => self.window(window, sink),
            Plan::Sort(sort) => self.sort(sort, sink),
            Plan::Recursive(recursive) => self.recurse(recursive, sink),
            Plan::Generate { kernel, arguments, columns } => {
                let arguments = self.eval_all(arguments)?;
                if kernel.strict && arguments.iter().any(Value::is_null) {
                    return Ok(());
                }
                (kernel.run)(&arguments)?.iter().try_for_each(|row| self.pick(columns, row).and_then(|()| sink(self)))
            }
        }
    }

    fn scan(&mut self, scan: &Scan, positions: impl IntoIterator<Item = usize>, sink: Sink) -> Result<()> {
        let rows = self.storage.rows(scan.table).clone();
        for position in positions {
            self.pick(&scan.columns, rows.row(position))?;
            if let Some(slot) = scan.row_id {
                self.set(slot, Value::Int(position as i64));
            }
            sink(self)?;
        }
        Ok(())
    }

    pub(super) fn pick(&mut self, columns: &[(usize, Slot)], row: &[Value]) -> Result<()> {
        columns.iter().for_each(|(column, slot)| self.set(*slot, row[*column].clone()));
        self.burn(columns.len())
    }

    fn concat(&mut self, concat: &Concat, sink: Sink) -> Result<()> {
        for (input, values) in &concat.inputs {
            self.each(input, &mut |machine| {
                for (slot, value) in concat.outputs.iter().zip(values) {
                    let value = machine.eval(value)?;
                    machine.set(*slot, value);
                }
                machine.burn(values.len())?;
                sink(machine)
            })?;
        }
        Ok(())
    }

    fn recurse(&mut self, recursive: &Recursive, sink: Sink) -> Result<()> {
        let mut waiting = VecDeque::new();
        let (mut source, mut depth) = (&recursive.anchor, 0);
        loop {
            self.concat(source, &mut |machine| {
                if let Some(limit) = recursive.depth_limit.filter(|limit| depth > *limit) {
                    return Err(Fault::RecursionLimit(limit).into());
                }
                let row: Vec<Value> = source.outputs.iter().map(|slot| machine.get(*slot).clone()).collect();
                waiting.push_back((row, depth));
                machine.burn(4 + source.outputs.len())?;
                sink(machine)
            })?;
            let Some((row, row_depth)) = waiting.pop_front() else { return Ok(()) };
            self.load(&recursive.current, &row);
            (source, depth) = (&recursive.step, row_depth + 1);
        }
    }
}

/// The error of a plan whose consumer had all the rows that it wanted, at which an engine stops recursing.
pub fn past_last_wanted_row(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Fault(Fault::RecursionLimit(_)) => Error::unsupported("a recursion that only TOP or EXISTS ends"),
        _ => error,
    }
}
