//! Rows that an operator holds back.

use std::cmp::Ordering;

use super::Machine;
use crate::error::Result;
use crate::plan::{Plan, Slot, SortKey};
use crate::value::Value;

/// The values of some slots, row after row. The slots are in ascending order.
pub struct Buffer<'a> {
    slots: &'a [Slot],
    cells: Vec<Value>,
    len: usize,
}

impl<'a> Buffer<'a> {
    pub fn new(slots: &'a [Slot]) -> Self {
        Self { slots, cells: Vec::with_capacity(8 * slots.len()), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn save(&mut self, machine: &mut Machine) -> Result<()> {
        self.cells.extend(self.slots.iter().map(|slot| machine.get(*slot).clone()));
        self.len += 1;
        machine.burn_for_cells(self.slots)
    }

    pub fn restore(&self, row: usize, machine: &mut Machine) {
        machine.load(self.slots, self.row(row));
    }

    pub fn row(&self, row: usize) -> &[Value] {
        &self.cells[row * self.slots.len()..][..self.slots.len()]
    }

    pub fn get(&self, row: usize, slot: Slot) -> &Value {
        &self.row(row)[self.slots.partition_point(|other| *other < slot)]
    }

    pub fn compare(&self, a: usize, b: usize, keys: &[SortKey]) -> Ordering {
        let by_key = |key: &SortKey| compare_by(key, self.get(a, key.slot), self.get(b, key.slot));
        keys.iter().map(by_key).find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// Sorts rows in an order that can be seen, so each text's place in it must be modelled.
    pub fn sort(&self, rows: &mut [usize], keys: &[SortKey]) -> Result<()> {
        if rows.len() > 1 {
            for key in keys {
                let mut texts = rows.iter().filter_map(|row| self.get(*row, key.slot).as_text());
                texts.try_for_each(|text| key.collation.check_order(text))?;
            }
            rows.sort_by(|a, b| self.compare(*a, *b, keys));
        }
        Ok(())
    }

    /// Brings together the rows that match on the keys.
    pub fn gather(&self, keys: &[SortKey]) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.len).collect();
        rows.sort_by(|a, b| self.compare(*a, *b, keys));
        rows
    }

    /// Each run of rows that match on the keys.
    pub fn runs<'r>(&'r self, rows: &'r mut [usize], keys: &'r [SortKey]) -> impl Iterator<Item = &'r mut [usize]> {
        rows.chunk_by_mut(move |a, b| self.compare(*a, *b, keys).is_eq())
    }
}

pub fn compare_by(key: &SortKey, a: &Value, b: &Value) -> Ordering {
    match a.is_null() || b.is_null() {
        true => reverse_if(key.nulls_first, a.is_null().cmp(&b.is_null())),
        false => reverse_if(key.descending, a.compare(b, key.collation)),
    }
}

fn reverse_if(reversed: bool, ordering: Ordering) -> Ordering {
    if reversed { ordering.reverse() } else { ordering }
}

impl Machine {
    pub(super) fn buffer<'a>(&mut self, plan: &Plan, slots: &'a [Slot]) -> Result<Buffer<'a>> {
        let mut buffer = Buffer::new(slots);
        self.each(plan, &mut |machine| buffer.save(machine))?;
        Ok(buffer)
    }
}
