//! GROUP BY, which also serves DISTINCT and the set operators.

use smallvec::SmallVec;

use super::buffer::Buffer;
use super::{Machine, Sink};
use crate::error::Result;
use crate::outcome::{Choice, ChoiceKind};
use crate::plan::{Group, SortKey};
use crate::source::Span;
use crate::value::Value;

impl Machine {
    pub(super) fn group(&mut self, group: &Group, sink: Sink) -> Result<()> {
        let buffer = self.buffer(&group.input, &group.keep)?;
        for set in &group.sets {
            let keys: SmallVec<[SortKey; 4]> =
                set.iter().map(|key| SortKey::ascending(group.keys[*key].input, group.keys[*key].collation)).collect();
            let mut rows = buffer.gather(&keys);
            if group.always_totals && set.is_empty() && rows.is_empty() {
                self.fill_group(group, set, &buffer, &[])?;
                sink(self)?;
            }
            for members in buffer.runs(&mut rows, &keys) {
                self.fill_group(group, set, &buffer, members)?;
                sink(self)?;
            }
        }
        Ok(())
    }

    fn fill_group(&mut self, group: &Group, set: &[usize], buffer: &Buffer, members: &[usize]) -> Result<()> {
        for (position, key) in group.keys.iter().enumerate() {
            let grouped = set.get(position) == Some(&position) || set.contains(&position);
            if let Some(slot) = key.output {
                let values = members.iter().filter(|_| grouped).map(|row| buffer.get(*row, key.input));
                let value = self.choose_spelling(values, group.span);
                self.set(slot, value);
            }
            if let Some(slot) = key.rolled_up {
                self.set(slot, Value::Int((!grouped).into()));
            }
        }
        for (slot, aggregate) in &group.aggregates {
            let value = self.aggregate(aggregate, buffer, members)?;
            self.set(*slot, value);
        }
        self.burn(members.len())
    }

    /// One of several values that compare as equal, or NULL if there are none.
    pub(super) fn choose_spelling<'a>(&mut self, mut values: impl Iterator<Item = &'a Value>, span: Span) -> Value {
        let Some(first) = values.next() else { return Value::Null };
        if !matches!(first, Value::Text(_) | Value::Binary(_) | Value::Zoned(_)) || !self.choices.are_open() {
            return first.clone();
        }
        let mut spellings: SmallVec<[&Value; 4]> = SmallVec::from_elem(first, 1);
        for value in values {
            if !spellings.contains(&value) {
                spellings.push(value);
            }
        }
        spellings[self.choices.choose(Choice { kind: ChoiceKind::Spelling, span }, spellings.len())].clone()
    }
}
