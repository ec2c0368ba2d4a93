//! Runs the triggers of a write, once for each statement or for each row.

use std::mem::{replace, take};

use super::Machine;
use super::call::Locals;
use super::write::Edits;
use crate::error::{Error, Result, SessionFault};
use crate::outcome::{Choice, ChoiceKind};
use crate::plan::{Effect, Event, Program, ProgramKind, TableId, Target, Trigger};
use crate::value::{Rows, Value};

/// The triggers of one table that are due, and what the statement did to it.
pub struct Firing<'t> {
    pub triggers: Vec<&'t Trigger>,
    /// For each event, the variables that a trigger starts with.
    images: [Image; 3],
    row_count: usize,
}

struct Image {
    inserted: Rows,
    deleted: Rows,
    /// A bit for each column that was set, lowest first.
    columns: Vec<u8>,
}

impl<'t> Firing<'t> {
    /// `None` if the table has no trigger for the statement.
    pub fn of(target: &'t Target, edits: &Edits) -> Option<Self> {
        if target.triggers.is_empty() {
            return None;
        }
        let width = target.row.len();
        let image = |columns| Image { inserted: Rows::new(width), deleted: Rows::new(width), columns };
        let mut images = [image(bits(width, 0..width)), image(bits(width, edits.updated.clone())), image(Vec::new())];
        for row in edits.inserts.iter() {
            images[Event::Insert as usize].inserted.push(row[..width].iter().cloned());
        }
        for change in &edits.changes {
            let image = &mut images[change.event() as usize];
            image.deleted.push(edits.before.row(change.old).iter().cloned());
            change.row.iter().for_each(|row| image.inserted.push(row.iter().cloned()));
        }
        Some(Self { triggers: target.triggers.iter().collect(), images, row_count: edits.len() })
    }

    /// For each time that the trigger runs, the row that it sees, or `None` for all.
    fn turns(&self, trigger: &Trigger) -> Vec<Option<usize>> {
        let Image { inserted, deleted, .. } = &self.images[trigger.event as usize];
        match trigger.program.trigger.as_ref().is_some_and(|details| details.for_each_row) {
            true => (0..inserted.len().max(deleted.len())).map(Some).collect(),
            false => vec![None],
        }
    }

    fn locals(&self, trigger: &Trigger, row: Option<usize>) -> Locals {
        let (image, mut locals) = (&self.images[trigger.event as usize], Locals::of(&trigger.program));
        let seen = |rows: &Rows| match row.filter(|row| *row < rows.len()) {
            Some(row) => {
                let mut one = Rows::new(rows.width());
                one.push(rows.row(row).iter().cloned());
                one
            }
            None => rows.clone(),
        };
        locals.tables[Trigger::INSERTED] = seen(&image.inserted);
        locals.tables[Trigger::DELETED] = seen(&image.deleted);
        locals.variables[Trigger::COLUMNS] = Value::Binary(image.columns.as_slice().into());
        locals
    }
}

impl Machine {
    /// Triggers run in a transaction. If none is open, the statement that began at the mark `start` is one.
    pub(super) fn fire(&mut self, firings: Vec<Firing>, effect: &Effect, start: usize) -> Result<()> {
        if firings.is_empty() {
            return Ok(());
        }
        let is_implied = self.transaction.depth == 0;
        if is_implied {
            self.transaction.begin_at(start);
        }
        // What a trigger writes after it has ended the transaction is committed at once.
        let open_statements = take(&mut self.open_statements);
        let abort_on_error = replace(&mut self.settings.abort_on_error, true);
        let fired = firings.into_iter().try_for_each(|firing| self.run_triggers(firing, effect));
        (self.open_statements, self.settings.abort_on_error) = (open_statements, abort_on_error);
        match &fired {
            Ok(()) => self.transaction.depth -= u32::from(is_implied),
            Err(_) if is_implied => self.roll_back(),
            Err(_) => self.transaction.is_doomed = self.transaction.depth > 0,
        }
        fired
    }

    fn run_triggers(&mut self, mut firing: Firing, effect: &Effect) -> Result<()> {
        let is_under_way = |trigger: &&Trigger| self.running_triggers().any(|it| it.id == trigger.program.id);
        if !matches!(effect, Effect::Edit) && firing.triggers.iter().any(is_under_way) {
            return Err(Error::unsupported("an INSTEAD OF trigger that a routine or another trigger fires again"));
        }
        // A trigger does not fire itself, though it may fire another that fires it.
        let running = self.running_triggers().next().map(|program| program.id);
        firing.triggers.retain(|trigger| Some(trigger.program.id) != running);
        self.put_in_order(&mut firing.triggers);
        for trigger in &firing.triggers {
            (self.row_count, self.last_error) = (firing.row_count, 0);
            for row in firing.turns(trigger) {
                self.enter(&trigger.program, firing.locals(trigger, row))?;
            }
            if self.transaction.depth == 0 {
                return Err(SessionFault::EndedInTrigger.into());
            }
            if self.transaction.is_doomed {
                return Err(SessionFault::DoomedInTrigger.into());
            }
        }
        Ok(())
    }

    /// Any order, but the same one each time.
    fn put_in_order(&mut self, triggers: &mut [&Trigger]) {
        let key = |trigger: &Trigger| (trigger.program.id, trigger.event);
        let mut order = Vec::from_iter(0..triggers.len());
        if triggers.iter().any(|trigger| !self.trigger_order.contains(&key(trigger))) {
            self.choose_order(&mut order, |at| at, Choice { kind: ChoiceKind::TriggerOrder, span: self.span });
            self.trigger_order.extend(order.into_iter().map(|at| key(triggers[at])));
        }
        triggers.sort_by_key(|trigger| self.trigger_order.iter().position(|known| *known == key(trigger)));
    }

    /// Innermost first.
    pub(super) fn running_triggers(&self) -> impl Iterator<Item = &Program> {
        let programs = self.frames.iter().rev().map(|frame| &*frame.program);
        programs.filter(|program| program.kind == ProgramKind::Trigger)
    }

    /// A trigger that rolls its statement back no longer sees the statement's rows.
    pub(super) fn forget_trigger_rows(&mut self) {
        if self.frame().program.kind == ProgramKind::Trigger {
            for table in [Trigger::INSERTED, Trigger::DELETED].map(TableId::Variable) {
                self.storage.clear(table, self.storage.rows(table).width());
            }
        }
    }
}

fn bits(width: usize, set: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut bytes = vec![0; width.div_ceil(8)];
    set.into_iter().for_each(|bit| bytes[bit / 8] |= 1 << (bit % 8));
    bytes
}
