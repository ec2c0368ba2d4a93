//! Computed columns, NOT NULL, CHECK, keys and foreign keys.

use std::ops::Range;

use ecow::EcoString;
use smallvec::SmallVec;

use super::Machine;
use super::trigger::Firing;
use super::write::{Aftermath, Edits, RowChange};
use crate::error::{Conflict, Fault, Result, Site};
use crate::plan::{Check, Child, Predicate, Reaction, Reference, Target, UniqueKey};
use crate::value::{Collation, Rows, Value};

/// A key that was taken from a parent, under a foreign key that does not cascade.
pub type LostKey<'t> = (&'t Reference, Vec<Value>);

impl Machine {
    /// Fills in the computed columns, and checks what can be checked on the row alone.
    /// `updated` is the columns that were set, unless the row is new.
    pub(super) fn complete_row(
        &mut self,
        target: &Target,
        row: &mut [Value],
        updated: Option<&[usize]>,
        visible: Option<&Predicate>,
    ) -> Result<()> {
        if !target.computed.is_empty() || !target.checks.is_empty() || visible.is_some() {
            self.load(&target.row, row);
        }
        for computed in &target.computed {
            row[computed.column] = match self.eval(&computed.value) {
                // A scan computes it again, and fails then.
                Err(_) if !computed.persisted => Value::Null,
                value => value?,
            };
            self.set(target.row[computed.column], row[computed.column].clone());
        }
        if let Some((_, column)) = target.not_null.iter().find(|(column, _)| row[*column].is_null()) {
            let (table, column) = (target.name.clone(), column.clone());
            return Err(Fault::NullInColumn { verb: self.verb, table, column }.into());
        }
        for check in &target.checks {
            let applies = updated.is_none_or(|updated| check.columns.iter().any(|column| updated.contains(column)));
            if applies && self.truth(&check.condition)? == Some(false) {
                return Err(Fault::CheckViolated(self.conflict(&check.name, &check.site)).into());
            }
        }
        match visible {
            Some(condition) if !self.holds(condition)? => Err(Fault::ViewCheckViolated.into()),
            _ => Ok(()),
        }
    }

    pub fn passes_check(&mut self, target: &Target, check: &Check, row: &[Value]) -> bool {
        check.columns.iter().for_each(|column| self.set(target.row[*column], row[*column].clone()));
        matches!(self.truth(&check.condition), Ok(Some(true) | None))
    }

    /// Fails if more than `allowed` of the table's rows at these positions have this row's key.
    pub(super) fn check_key(
        &mut self,
        target: &Target,
        key: &UniqueKey,
        row: &[Value],
        among: Range<usize>,
        allowed: usize,
    ) -> Result<()> {
        let values = values_of(row, &key.columns);
        let mut alike = self.storage.find(target.table, &key.columns, &values);
        alike.retain(|position| among.contains(position));
        if let Some(filter) = key.filter.as_ref().filter(|_| alike.len() > allowed) {
            let rows = self.storage.rows(target.table).clone();
            let mut is_indexed = |row: &[Value]| {
                self.load(&target.row, row);
                self.holds(filter).unwrap_or(false)
            };
            if !is_indexed(row) {
                return Ok(());
            }
            alike.retain(|position| is_indexed(rows.row(*position)));
        }
        if alike.len() <= allowed {
            return Ok(());
        }
        let shown = values.iter().map(|value| if value.is_null() { "<NULL>".into() } else { value.to_string() });
        Err(Fault::DuplicateKey {
            verb: self.verb,
            table: target.name.clone(),
            constraint: key.name.clone(),
            kind: key.kind,
            key: shown.collect::<Vec<_>>().join(", "),
        }
        .into())
    }

    pub fn check_parent(&mut self, reference: &Reference, row: &[Value]) -> Result<()> {
        let key = values_of(row, &reference.child_columns);
        if has_null(&key) || !self.storage.find(reference.parent, &reference.parent_columns, &key).is_empty() {
            return Ok(());
        }
        Err(Fault::MissingParent(self.conflict(&reference.name, &reference.parent_site)).into())
    }

    fn conflict(&self, constraint: &EcoString, site: &Site) -> Conflict {
        Conflict { verb: self.verb, constraint: constraint.clone(), site: site.clone() }
    }

    /// Fails if rows still refer to a key that no parent has any more.
    pub(super) fn check_lost_key(&mut self, (reference, key): &LostKey) -> Result<()> {
        let key: SmallVec<[&Value; 4]> = key.iter().collect();
        if self.storage.find(reference.child, &reference.child_columns, &key).is_empty()
            || !self.storage.find(reference.parent, &reference.parent_columns, &key).is_empty()
        {
            return Ok(());
        }
        Err(Fault::StillReferenced(self.conflict(&reference.name, &reference.child_site)).into())
    }

    /// Cascades the changes that take a key away from rows of the child table, or else notes the key as lost.
    pub(super) fn follow_up<'t>(
        &mut self,
        child: &'t Child,
        edits: &Edits,
        aftermath: &mut Aftermath<'t>,
    ) -> Result<()> {
        let Reference { child_columns, parent_columns, .. } = &child.reference;
        let (mut cascaded, mut before) = (Vec::new(), Rows::new(self.storage.rows(child.reference.child).width()));
        for RowChange { old, row: new_row, .. } in &edits.changes {
            let old_key = values_of(edits.before.row(*old), parent_columns);
            let new_key = new_row.as_ref().map(|row| values_of(row, parent_columns));
            if has_null(&old_key) || new_key.as_ref() == Some(&old_key) {
                continue;
            }
            let orphans = self.storage.find(child.reference.child, child_columns, &old_key);
            let values = match if new_row.is_some() { &child.on_update } else { &child.on_delete } {
                _ if orphans.is_empty() => continue,
                Reaction::Refuse => {
                    aftermath.lost_keys.push((&child.reference, old_key.into_iter().cloned().collect()));
                    continue;
                }
                Reaction::Follow => new_key.map(|key| key.into_iter().cloned().collect()),
                Reaction::Set(values) => Some(self.eval_all(values)?),
            };
            for orphan in orphans {
                let old = before.len();
                before.push(self.storage.rows(child.reference.child).row(orphan).iter().cloned());
                let row = values.as_ref().map(|values: &Vec<Value>| {
                    let mut row = before.row(old).to_vec();
                    child_columns.iter().zip(values).for_each(|((column, _), value)| row[*column] = value.clone());
                    row
                });
                cascaded.push(RowChange { position: orphan, old, row, carried: Vec::new() });
            }
        }
        let Some(target) = child.target.as_ref().filter(|_| !cascaded.is_empty()) else { return Ok(()) };
        cascaded.sort_by_key(|change| change.position);
        let updated = child_columns.iter().map(|column| column.0).collect();
        let mut edits = Edits { inserts: Rows::default(), changes: cascaded, before, updated };
        self.apply(target, &mut edits, None, aftermath)?;
        // Unlike the statement's own table, a child fires only the triggers for what happened to it.
        if let Some(mut firing) = Firing::of(target, &edits) {
            firing.triggers.retain(|trigger| edits.changes.iter().any(|change| change.event() == trigger.event));
            aftermath.firings.push(firing);
        }
        Ok(())
    }
}

fn values_of<'a>(row: &'a [Value], columns: &[(usize, Collation)]) -> SmallVec<[&'a Value; 4]> {
    columns.iter().map(|(column, _)| &row[*column]).collect()
}

fn has_null(key: &[&Value]) -> bool {
    key.iter().any(|value| value.is_null())
}
