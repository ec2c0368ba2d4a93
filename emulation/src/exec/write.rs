//! INSERT, UPDATE, DELETE and MERGE: works out the edits, then applies them.

use std::ops::Range;

use super::Machine;
use super::constraints::LostKey;
use super::index::{SCAN_LIMIT, hash};
use super::sort::classes;
use super::trigger::Firing;
use crate::catalog::KeyKind;
use crate::error::{Error, Fault, Result};
use crate::outcome::{Choice, ChoiceKind};
use crate::plan::{
    Action, Effect, Event, Period, Predicate, ProbeKind, ProgramKind, Rivals, SeveralMatches, Target, UniqueKey, Write,
};
use crate::value::{Rows, Value};

/// What a statement does to one table.
pub struct Edits {
    /// Each new row, followed by the values of [`Write::carried`].
    pub inserts: Rows,
    /// In order of position, once settled.
    pub changes: Vec<RowChange>,
    /// The rows that the changes replace, in the order in which they were met.
    pub before: Rows,
    /// The columns that the changes set.
    pub updated: Vec<usize>,
}

pub struct RowChange {
    pub position: usize,
    /// Its place in [`Edits::before`].
    pub old: usize,
    /// `None` to delete the row.
    pub row: Option<Vec<Value>>,
    pub carried: Vec<Value>,
}

/// What is left to do once a statement has changed its tables, cascades included.
#[derive(Default)]
pub struct Aftermath<'t> {
    pub lost_keys: Vec<LostKey<'t>>,
    pub firings: Vec<Firing<'t>>,
}

impl Edits {
    pub fn new(write: &Write) -> Self {
        let width = write.target.row.len();
        let set_by = |(_, action): &(_, Action)| match action {
            Action::Update(values) => values.iter().map(|value| value.0).collect(),
            _ => Vec::new(),
        };
        Self {
            inserts: Rows::new(width + write.carried.len()),
            changes: Vec::new(),
            before: Rows::new(width),
            updated: write.actions.iter().flat_map(set_by).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.inserts.len() + self.changes.len()
    }

    fn updated_rows(&self) -> impl Iterator<Item = &Vec<Value>> {
        self.changes.iter().filter_map(|change| change.row.as_ref())
    }
}

impl Machine {
    /// Returns the number of rows written.
    pub(super) fn write(&mut self, write: &Write) -> Result<usize> {
        let mut edits = Edits::new(write);
        self.gather(write, &mut edits)?;
        self.carry_out(write, edits)
    }

    /// Adds the edits that the rows of the source ask for.
    pub(super) fn gather(&mut self, write: &Write, edits: &mut Edits) -> Result<()> {
        let mut new_row = vec![Value::Null; write.target.row.len()];
        self.each(&write.source, &mut |machine| {
            for (variable, value) in &write.assignments {
                machine.variables[*variable] = machine.eval(value)?;
            }
            let mut chosen = None;
            for (condition, action) in &write.actions {
                if machine.holds(condition)? {
                    chosen = Some(action);
                    break;
                }
            }
            let position = write.row_id.and_then(|slot| machine.get(slot).as_int()).map(|position| position as usize);
            let carried = write.carried.iter().map(|slot| machine.get(*slot).clone()).collect();
            match (chosen, position) {
                (Some(Action::Insert(values)), _) => {
                    for (column, value) in values {
                        new_row[*column] = machine.eval(value)?;
                    }
                    edits.inserts.push(new_row.iter_mut().map(std::mem::take).chain(carried));
                }
                (Some(Action::Update(values)), Some(position)) => {
                    let change = machine.deletion(write, position, carried, &mut edits.before);
                    let mut row = edits.before.row(change.old).to_vec();
                    for (column, value) in values {
                        row[*column] = machine.eval(value)?;
                    }
                    edits.changes.push(RowChange { row: Some(row), ..change });
                }
                (Some(Action::Delete), Some(position)) => {
                    edits.changes.push(machine.deletion(write, position, carried, &mut edits.before));
                }
                _ => {}
            }
            machine.burn(edits.inserts.width())
        })
    }

    /// The change that takes the matched row away. That row joins `before`.
    fn deletion(&self, write: &Write, mut position: usize, carried: Vec<Value>, before: &mut Rows) -> RowChange {
        let old = before.len();
        if let Effect::DivertedFromView(row) = &write.effect {
            before.push(row.iter().map(|slot| self.get(*slot).clone()));
            position = old;
        } else {
            before.push(self.storage.rows(write.target.table).row(position).iter().cloned());
        }
        RowChange { position, old, row: None, carried }
    }

    pub(super) fn carry_out(&mut self, write: &Write, mut edits: Edits) -> Result<usize> {
        let (target, start) = (&write.target, self.storage.mark());
        self.verb = write.verb;
        let matches = edits.changes.len();
        self.note_write(write.span.probe(ProbeKind::Write), matches + edits.inserts.len() > 0);
        self.settle(write, &mut edits)?;
        self.choose_survivors(write, &mut edits.inserts);
        let mut aftermath = Aftermath::default();
        if let Effect::Replace = write.effect {
            self.storage.rewrite(target.table, Rows::new(target.row.len()));
        }
        match write.effect {
            Effect::Edit | Effect::Replace => {
                self.apply(target, &mut edits, write.stays_visible.as_ref(), &mut aftermath)?
            }
            Effect::Diverted | Effect::DivertedFromView(_) => self.imagine(target, &mut edits)?,
        }
        // Every cascade runs before any foreign key refuses, since it may remove the rows that would.
        aftermath.lost_keys.iter().try_for_each(|key| self.check_lost_key(key))?;
        let count = self.output(write, &edits)?;
        aftermath.firings.extend(Firing::of(target, &edits));
        self.fire(aftermath.firings, &write.effect, start)?;
        self.tally(&edits, matches);
        Ok(count)
    }

    /// Leaves one change for each target row.
    fn settle(&mut self, write: &Write, edits: &mut Edits) -> Result<()> {
        edits.changes.sort_by_key(|change| change.position);
        for rivals in edits.changes.chunk_by_mut(|a, b| a.position == b.position).filter(|rivals| rivals.len() > 1) {
            if !write.assignments.is_empty() {
                return Err(Error::unsupported("an UPDATE that assigns to a variable and matches a row twice"));
            }
            let fails = match write.several_matches {
                SeveralMatches::AnyWins => false,
                SeveralMatches::MustAgree => rivals.iter().any(|change| change.row != rivals[0].row),
                SeveralMatches::Fail => rivals.iter().any(|change| change.row.is_some()),
            };
            if fails {
                return Err(Fault::SeveralMatches.into());
            }
            let different = classes(&Vec::from_iter(0..rivals.len()), |at| (&rivals[at].row, &rivals[at].carried));
            let choice = Choice { kind: ChoiceKind::SeveralMatches, span: write.span };
            rivals.swap(0, different[self.choices.choose(choice, different.len())][0]);
        }
        edits.changes.dedup_by_key(|change| change.position);
        Ok(())
    }

    /// Where all but one of several equal rows will be skipped, puts first the spelling that stays.
    fn choose_survivors(&mut self, write: &Write, rows: &mut Rows) {
        let is_whole_row = |key: &&UniqueKey| key.kind == KeyKind::WholeRow && key.skips_duplicates;
        let Some(key) = write.target.keys.iter().find(is_whole_row).filter(|_| self.choices.are_open()) else { return };
        let mut order = Vec::from_iter(0..rows.len());
        let hash = |at| hash(&key.columns, key.columns.iter().map(|column| &rows.row(at)[column.0]));
        for equals in classes(&order, hash) {
            let spellings = classes(&equals, |at| rows.row(at));
            let choice = Choice { kind: ChoiceKind::Spelling, span: write.span };
            order.swap(equals[0], spellings[self.choices.choose(choice, spellings.len())][0]);
        }
        if !order.is_sorted() {
            *rows = rows.select(order);
        }
    }

    /// Leaves in `edits` the rows as they were stored. Constraints hold at the end of the statement, so rows may
    /// swap keys or refer to each other.
    pub(super) fn apply<'t>(
        &mut self,
        target: &'t Target,
        edits: &mut Edits,
        visible: Option<&Predicate>,
        aftermath: &mut Aftermath<'t>,
    ) -> Result<()> {
        if let Some(counter) = &target.counter {
            self.storage.start_counter(target.table, counter);
        }
        if let Some(period) = &target.period {
            self.keep_history(period, edits)?;
        }
        for row in edits.changes.iter_mut().filter_map(|change| change.row.as_mut()) {
            self.complete_row(target, row, Some(&edits.updated), visible)?;
        }
        for key in target.keys.iter().filter(|key| key.row_by_row) {
            for RowChange { position, row, .. } in &edits.changes {
                row.iter().try_for_each(|row| self.check_key(target, key, row, position + 1..usize::MAX, 0))?;
            }
        }
        if target.empties_at_commit {
            self.empty_at_commit(target);
        }
        if !edits.changes.is_empty() {
            self.store_changes(target, edits)?;
        }
        for row in edits.updated_rows() {
            target.keys.iter().try_for_each(|key| self.check_key(target, key, row, 0..usize::MAX, 1))?;
        }
        let new_rows = self.insert_rows(target, &mut edits.inserts, visible)?;
        target.children.iter().try_for_each(|child| self.follow_up(child, edits, aftermath))?;
        for reference in &target.parents {
            if reference.child_columns.iter().any(|(column, _)| edits.updated.contains(column)) {
                edits.updated_rows().try_for_each(|row| self.check_parent(reference, row))?;
            }
            let rows = self.storage.rows(target.table).clone();
            new_rows.clone().try_for_each(|row| self.check_parent(reference, rows.row(row)))?;
        }
        Ok(())
    }

    /// Updates are made in place. A deletion moves the later rows, so the table is written anew.
    fn store_changes(&mut self, target: &Target, edits: &Edits) -> Result<()> {
        let (len, width) = (self.storage.rows(target.table).len(), target.row.len());
        let deleted = edits.changes.iter().filter(|change| change.row.is_none());
        let deleted = Vec::from_iter(deleted.map(|change| change.position));
        if deleted.is_empty() {
            self.burn(len.min(SCAN_LIMIT).max(edits.changes.len()) * width)?;
            let mut rows = Rows::with_capacity(width, edits.changes.len());
            edits.updated_rows().for_each(|row| rows.push(row.iter().cloned()));
            self.storage.update(target.table, edits.changes.iter().map(|change| change.position).collect(), rows);
        } else {
            self.burn(len * width)?;
            self.storage.retire(target.table, deleted);
            self.storage.rewrite(target.table, changed(self.storage.rows(target.table), &edits.changes));
        }
        Ok(())
    }

    /// Closes the period of each old row, and opens one for each new row.
    fn keep_history(&mut self, period: &Period, edits: &mut Edits) -> Result<()> {
        if let Some(history) = period.history.filter(|_| !edits.changes.is_empty()) {
            self.check_writable(history)?;
            for change in &edits.changes {
                let mut old = edits.before.row(change.old).to_vec();
                old[period.end] = period.now.clone();
                self.storage.append(history, &old);
            }
        }
        let open =
            |row: &mut [Value]| (row[period.start], row[period.end]) = (period.now.clone(), period.never.clone());
        edits.changes.iter_mut().filter_map(|change| change.row.as_deref_mut()).for_each(open);
        (0..edits.inserts.len()).for_each(|position| open(edits.inserts.row_mut(position)));
        Ok(())
    }

    /// Drops from `rows` those that a key skips. Returns the positions of the others in the table.
    fn insert_rows(&mut self, target: &Target, rows: &mut Rows, visible: Option<&Predicate>) -> Result<Range<usize>> {
        let (first, mut skipped) = (self.storage.rows(target.table).len(), Vec::new());
        for position in 0..rows.len() {
            self.insert_row(target, &mut rows.row_mut(position)[..target.row.len()], visible, first)?;
            if self.storage.rows(target.table).len() + skipped.len() == first + position {
                skipped.push(position);
            }
        }
        if !skipped.is_empty() {
            *rows = rows.select((0..rows.len()).filter(|position| skipped.binary_search(position).is_err()));
        }
        Ok(first..first + rows.len())
    }

    /// Everything about an insert but its foreign keys. The statement's own rows start at position `first`.
    pub fn insert_row(
        &mut self,
        target: &Target,
        row: &mut [Value],
        visible: Option<&Predicate>,
        first: usize,
    ) -> Result<()> {
        match &target.counter {
            Some(counter) if row[counter.column].is_null() => {
                row[counter.column] = self.storage.count(target.table, counter)?;
            }
            Some(counter) => self.storage.count_past(target.table, counter, &row[counter.column]),
            None => {}
        }
        self.complete_row(target, row, None, visible)?;
        for key in &target.keys {
            let among = match key.rivals {
                Rivals::All => 0..usize::MAX,
                Rivals::NewRows => first..usize::MAX,
                Rivals::OldRows => 0..first,
            };
            match self.check_key(target, key, row, among, 0) {
                Err(error) if key.skips_duplicates && error.is_catchable() => return Ok(()),
                checked => checked?,
            }
        }
        self.storage.append(target.table, row);
        let identity =
            target.counter.and_then(|counter| row[counter.column].as_decimal()).map_or(Value::Null, Value::Decimal);
        let in_trigger = self.running_triggers().next().is_some();
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.program.kind != ProgramKind::Function) {
            frame.identity = identity.clone();
            if !identity.is_null() || !in_trigger {
                self.last_identity = identity;
            }
        }
        Ok(())
    }

    /// Completes the rows that a trigger gets in the table's place.
    fn imagine(&mut self, target: &Target, edits: &mut Edits) -> Result<()> {
        for row in edits.changes.iter_mut().filter_map(|change| change.row.as_mut()) {
            self.complete_row(target, row, None, None)?;
        }
        let width = target.row.len();
        (0..edits.inserts.len())
            .try_for_each(|at| self.complete_row(target, &mut edits.inserts.row_mut(at)[..width], None, None))
    }
}

impl RowChange {
    pub fn event(&self) -> Event {
        if self.row.is_some() { Event::Update } else { Event::Delete }
    }
}

fn changed(before: &Rows, changes: &[RowChange]) -> Rows {
    let mut after = Rows::with_capacity(before.width(), before.len());
    let mut changes = changes.iter().peekable();
    for (position, row) in before.iter().enumerate() {
        let change = changes.next_if(|change| change.position == position);
        if let Some(row) = change.map_or(Some(row), |change| change.row.as_deref()) {
            after.push(row.iter().cloned());
        }
    }
    after
}
