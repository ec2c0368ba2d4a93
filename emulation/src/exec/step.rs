//! Runs one statement, whole or not at all.

use super::Machine;
use super::buffer::Buffer;
use crate::error::Result;
use crate::outcome::ResultSet;
use crate::plan::{Query, Slot, Statement, Step};
use crate::value::Rows;

impl Machine {
    /// Returns false if the statement is a test that does not hold.
    pub(super) fn run_statement(&mut self, statement: &Statement) -> Result<bool> {
        self.make_room(statement);
        if let [Step::Invoke(invocation)] = &statement.steps[..] {
            return self.invoke(invocation).map(|_| true);
        }
        self.begin_implicitly(statement)?;
        let mark = self.storage.mark();
        // Saving the catalog makes the next change copy it, so it is saved only if something can undo the change.
        let policy = self.requests.policy;
        let may_be_undone = self.transaction.depth > 0
            || policy.is_some_and(|policy| policy.stays_open)
            || statement.steps.iter().any(|step| matches!(step, Step::Write(_) | Step::Load(_)));
        let mut holds = true;
        self.open_statements += 1;
        let row_count = statement.steps.iter().try_fold(0, |_, step| {
            self.make_room(statement);
            self.run_step(step, may_be_undone, &mut holds)
        });
        self.open_statements -= 1;
        if row_count.is_err() {
            self.storage.undo(mark, &mut self.catalog);
        }
        self.storage.end_statement(mark, policy.is_none() && self.transaction.depth == 0 && self.open_statements == 0);
        (self.row_count, self.last_error) = (row_count?, 0);
        Ok(holds)
    }

    /// Readies the slots and lookups for one of the statement's steps.
    pub fn make_room(&mut self, statement: &Statement) {
        if self.slots.len() < statement.slot_count || self.memos.len() < statement.memo_count {
            self.slots.resize(self.slots.len().max(statement.slot_count), Default::default());
            self.memos.resize_with(self.memos.len().max(statement.memo_count), Default::default);
        }
        self.memos[..statement.memo_count].iter_mut().for_each(|memo| memo.forget());
        (self.hides_errors, self.dice.of_step) = (None, None);
    }

    /// Returns the number of rows handled.
    pub(super) fn run_step(&mut self, step: &Step, may_be_undone: bool, holds: &mut bool) -> Result<usize> {
        match step {
            Step::Return(query) => {
                let result = self.result_set(query)?;
                let count = result.rows.len();
                return self.deliver(result).map(|()| count);
            }
            Step::Write(write) => return self.check_writable(write.target.table).and_then(|()| self.write(write)),
            Step::Load(load) => return self.load_files(load),
            Step::Assign(plan, values) => {
                let mut count = 0;
                self.each(plan, &mut |machine| {
                    count += 1;
                    for (variable, value) in values {
                        machine.variables[*variable] = machine.eval(value)?;
                    }
                    Ok(())
                })?;
                return Ok(count);
            }
            Step::Cursor(name, action) => return self.cursor_step(name, action),
            Step::Reseed(table, counter, value) => {
                let value = value.as_ref().map(|value| self.eval(value)).transpose()?;
                self.storage.reseed(*table, counter, value)?;
            }
            Step::Test(condition) => *holds = self.holds(condition)?,
            Step::Define(change) => self.storage.define(&mut self.catalog, change, may_be_undone),
            Step::Clear(table, width) => {
                self.check_writable(*table)?;
                self.spare_at_commit(*table);
                self.storage.clear(*table, *width);
            }
            Step::Restart(sequence) => self.sequences.restart(sequence),
            Step::Evaluate(value) => drop(self.eval(value)?),
            Step::Raise(raising, reach) => self.raise(raising, *reach)?,
            Step::Keep(bookkeeping) => self.keep(*bookkeeping),
            Step::Export(destination) => self.folder.destination.clone_from(destination),
            Step::Rethrow => self.rethrow()?,
            Step::Transaction(op, name) => self.eval(name).and_then(|name| self.transact(*op, &name))?,
            Step::Invoke(_) | Step::Specialize(_) => unreachable!("each is a statement's only step"),
            Step::Configure(value, configure) => {
                let value = self.eval(value)?;
                configure(&mut self.settings, &value)?;
            }
        }
        Ok(0)
    }

    fn result_set(&mut self, query: &Query) -> Result<ResultSet> {
        let mut rows = Rows::with_capacity(query.slots.len(), 4);
        let mut key_slots: Vec<Slot> = query.order.iter().map(|key| key.slot).collect();
        key_slots.sort_unstable();
        let mut keys = Buffer::new(&key_slots);
        self.each(&query.plan, &mut |machine| {
            rows.push(query.slots.iter().map(|slot| machine.get(*slot).clone()));
            keys.save(machine)?;
            machine.burn_for_cells(&query.slots)
        })?;
        let tie_ends = (!query.order.is_empty()).then(|| {
            let ends_run = |end: &usize| *end == keys.len() || keys.compare(end - 1, *end, &query.order).is_ne();
            (1..=keys.len()).filter(ends_run).map(|end| end as u32).collect()
        });
        Ok(ResultSet { columns: query.columns.clone(), rows, tie_ends, span: Some(self.span) })
    }
}
