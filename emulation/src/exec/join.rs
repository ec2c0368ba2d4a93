//! Joins, and the lookups that feed them.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::index::SCAN_LIMIT;
use super::relation::past_last_wanted_row;
use super::{Machine, Sink};
use crate::error::Result;
use crate::plan::{Join, JoinKind, Lookup, LookupKey, Plan, Slot};
use crate::value::Value;

/// The fuel above which a lookup's rows are worth keeping.
const COSTLY: u64 = 500;

/// A lookup's rows, good for as long as the slots that it reads from outside keep their values.
#[derive(Default)]
pub struct Memo {
    filled: bool,
    outside: Vec<Value>,
    /// Each row's kept slots, then its keys.
    cells: Vec<Value>,
    len: usize,
    /// The rows whose keys are not NULL, sorted by key.
    by_key: Vec<usize>,
    /// A row whose key is NULL.
    null_key: Option<usize>,
    /// A key failed to compute, so the condition must meet every row.
    key_failed: bool,
    /// Costly rows are put by when the slots change, under the values that those had.
    is_costly: bool,
    earlier: FxHashMap<Vec<Value>, Memo>,
}

impl Memo {
    pub fn forget(&mut self) {
        self.filled = false;
        self.earlier.clear();
    }

    pub fn is_filled(&self) -> bool {
        self.filled
    }

    fn row(&self, lookup: &Lookup, row: usize) -> &[Value] {
        let width = lookup.keep.len() + lookup.keys.len();
        &self.cells[row * width..][..width]
    }

    fn key(&self, lookup: &Lookup, row: usize) -> &[Value] {
        &self.row(lookup, row)[lookup.keep.len()..]
    }
}

impl Machine {
    pub(super) fn join(&mut self, join: &Join, sink: Sink) -> Result<()> {
        let mut matched_right = Vec::new();
        self.each(&join.left, &mut |machine| {
            let mut matched = false;
            machine.look_up(&join.right, &mut |machine, row| {
                if !machine.holds(&join.condition)? {
                    return Ok(());
                }
                matched = true;
                join.probe.into_iter().for_each(|probe| machine.hit(probe));
                if join.kind == JoinKind::Full {
                    matched_right.resize(matched_right.len().max(row + 1), false);
                    matched_right[row] = true;
                }
                sink(machine)
            })?;
            if matched || join.kind == JoinKind::Inner {
                return Ok(());
            }
            machine.set_null(&join.right.keep);
            sink(machine)
        })?;
        if join.kind == JoinKind::Full {
            let memo = self.take_memo(&join.right)?;
            for row in (0..memo.len).filter(|row| matched_right.get(*row) != Some(&true)) {
                self.set_null(&join.left_slots);
                self.load(&join.right.keep, memo.row(&join.right, row));
                sink(self)?;
            }
            self.memos[join.right.memo] = memo;
        }
        Ok(())
    }

    /// Yields each row whose keys match, with its position.
    pub(super) fn look_up(
        &mut self,
        lookup: &Lookup,
        sink: &mut dyn FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let memo = self.take_memo(lookup)?;
        let wanted: Option<SmallVec<[Value; 2]>> = match lookup.keys.is_empty() || memo.key_failed || memo.len == 0 {
            true => None,
            false => lookup.keys.iter().map(|key| self.eval(&key.outer).ok()).collect(),
        };
        let mut yield_row = |row: usize| {
            self.load(&lookup.keep, memo.row(lookup, row));
            self.burn(lookup.keep.len())?;
            sink(self, row)
        };
        if let Some(wanted) = wanted {
            if lookup.with_unknown {
                let unknown = if wanted[0].is_null() { Some(0) } else { memo.null_key };
                unknown.map_or(Ok(()), &mut yield_row)?;
            }
            let against = |row: &usize| compare_keys(&lookup.keys, memo.key(lookup, *row), &wanted);
            let from = memo.by_key.partition_point(|row| against(row).is_lt());
            memo.by_key[from..].iter().take_while(|row| against(row).is_eq()).try_for_each(|row| yield_row(*row))?;
        } else {
            (0..memo.len).try_for_each(yield_row)?;
        }
        self.memos[lookup.memo] = memo;
        Ok(())
    }

    pub(super) fn exists(&mut self, plan: &Plan) -> Result<bool> {
        let mut rows = 0;
        let ran = match plan {
            Plan::Lookup(lookup) if lookup.keys.is_empty() => {
                let mut memo = std::mem::take(&mut self.memos[lookup.memo]);
                let ran = self.refresh(lookup, &mut memo);
                rows = memo.len;
                self.memos[lookup.memo] = memo;
                ran.and_then(|()| (0..rows.min(SCAN_LIMIT)).try_for_each(|_| self.burn(lookup.keep.len())))
            }
            _ => self.each(plan, &mut |_| {
                rows += 1;
                Ok(())
            }),
        };
        ran.map(|()| rows > 0).map_err(|error| if rows > 0 { past_last_wanted_row(error) } else { error })
    }

    fn take_memo(&mut self, lookup: &Lookup) -> Result<Memo> {
        let mut memo = std::mem::take(&mut self.memos[lookup.memo]);
        self.refresh(lookup, &mut memo).map(|()| memo)
    }

    fn refresh(&mut self, lookup: &Lookup, memo: &mut Memo) -> Result<()> {
        let outside = lookup.outside.iter().map(|slot| self.get(*slot));
        if memo.filled && outside.clone().eq(&memo.outside) {
            return Ok(());
        }
        if memo.filled && memo.is_costly {
            let mut earlier = std::mem::take(&mut memo.earlier);
            earlier.insert(memo.outside.clone(), std::mem::take(memo));
            memo.earlier = earlier;
        }
        memo.outside.clear();
        memo.outside.extend(outside.cloned());
        if !memo.earlier.is_empty()
            && let Some(known) = memo.earlier.remove(&memo.outside)
        {
            *memo = Memo { earlier: std::mem::take(&mut memo.earlier), ..known };
            return Ok(());
        }
        let spent = self.fuel_spent();
        let filled = self.fill(lookup, memo);
        memo.filled = filled.is_ok();
        // While choices are open, each run of the input may fall another way.
        memo.is_costly = self.fuel_spent() - spent > COSTLY && self.trace.is_none() && !self.choices.are_open();
        filled
    }

    fn fill(&mut self, lookup: &Lookup, memo: &mut Memo) -> Result<()> {
        memo.cells.clear();
        (memo.len, memo.key_failed) = (0, false);
        self.each(&lookup.input, &mut |machine| {
            memo.cells.extend(lookup.keep.iter().map(|slot| machine.get(*slot).clone()));
            for key in &lookup.keys {
                let value = machine.eval(&key.inner);
                memo.key_failed |= value.is_err();
                memo.cells.push(value.unwrap_or_default());
            }
            memo.len += 1;
            machine.burn(lookup.keep.len())
        })?;
        if !lookup.keys.is_empty() {
            let mut by_key = std::mem::take(&mut memo.by_key);
            by_key.clear();
            let has_null = |row: &usize| memo.key(lookup, *row).iter().any(Value::is_null);
            by_key.extend((0..memo.len).filter(|row| !has_null(row)));
            memo.null_key = (0..memo.len).find(has_null);
            by_key.sort_by(|a, b| compare_keys(&lookup.keys, memo.key(lookup, *a), memo.key(lookup, *b)));
            memo.by_key = by_key;
        }
        Ok(())
    }

    fn set_null(&mut self, slots: &[Slot]) {
        slots.iter().for_each(|slot| self.set(*slot, Value::Null));
    }
}

fn compare_keys(keys: &[LookupKey], a: &[Value], b: &[Value]) -> Ordering {
    let mut orderings = keys.iter().zip(a.iter().zip(b)).map(|(key, (a, b))| a.compare(b, key.collation));
    orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
}
