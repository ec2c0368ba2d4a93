//! ORDER BY, TOP and OFFSET, and the choices that tied rows leave open.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::relation::past_last_wanted_row;
use super::{Machine, Sink};
use crate::error::{Fault, Result};
use crate::outcome::{Choice, ChoiceKind};
use crate::plan::{Count, Expr, Limit, Sort, Ties};
use crate::value::Value;

impl Machine {
    pub(super) fn sort(&mut self, sort: &Sort, sink: Sink) -> Result<()> {
        let mut buffer = Buffer::new(&sort.keep);
        if let Err(error) = self.each(&sort.input, &mut |machine| buffer.save(machine)) {
            let limit =
                sort.limit.as_ref().filter(|it| sort.keys.is_empty() && matches!(it.count, Some(Count::Rows(_))));
            let has_enough = limit.is_some_and(|it| self.wanted(it, 0).is_ok_and(|wanted| wanted.end <= buffer.len()));
            return Err(if has_enough { past_last_wanted_row(error) } else { error });
        }
        let mut rows: Vec<usize> = (0..buffer.len()).collect();
        buffer.sort(&mut rows, &sort.keys)?;
        let wanted = sort.limit.as_ref().map_or(Ok(0..rows.len()), |limit| self.wanted(limit, rows.len()))?;
        let ties = sort.limit.as_ref().map_or(Ties::Cut, |limit| limit.ties);
        let choice = |kind| Choice { kind, span: sort.span };
        let mut start = 0;
        for tied in buffer.runs(&mut rows, &sort.keys) {
            let within = |position: usize| position.saturating_sub(start).min(tied.len());
            let mut kept = within(wanted.start)..within(wanted.end);
            start += if ties == Ties::CountedOnce { 1 } else { tied.len() };
            if ties != Ties::Cut && !kept.is_empty() {
                kept = 0..tied.len();
            }
            let tied = self.choose_some(tied, kept, |row| buffer.row(row), choice(ChoiceKind::Cutoff));
            if sort.ties_matter {
                self.choose_order(tied, |row| buffer.row(row), choice(ChoiceKind::RowOrder));
            }
            for row in tied {
                buffer.restore(*row, self);
                sink(self)?;
            }
        }
        Ok(())
    }

    fn wanted(&mut self, limit: &Limit, rows: usize) -> Result<Range<usize>> {
        let offset = limit.offset.as_ref().map_or(Ok(0), |offset| self.row_count_of(offset, Fault::BadOffset))?;
        let count = match &limit.count {
            None => rows,
            Some(Count::Rows(count)) => self.row_count_of(count, Fault::NegativeRowCount)?,
            Some(Count::Share(share, kernel)) => {
                let count = kernel.apply(&[self.eval(share)?, Value::Int(rows as i64)])?;
                self.row_count_of(&Expr::Constant(count), Fault::BadPercent)?
            }
        };
        Ok(offset..offset.saturating_add(count))
    }

    fn row_count_of(&mut self, count: &Expr, if_negative: Fault) -> Result<usize> {
        let count = self.eval(count)?.as_int().ok_or(Fault::NullRowCount)?;
        Ok(count.try_into().map_err(|_| if_negative)?)
    }

    /// Any `kept.len()` of the tied rows. The plainest choice is those at `kept`.
    fn choose_some<'a, K: Hash + Eq>(
        &mut self,
        tied: &'a mut [usize],
        kept: Range<usize>,
        content: impl Fn(usize) -> K,
        choice: Choice,
    ) -> &'a mut [usize] {
        let (mut wanted, mut left) = (kept.len(), tied.len());
        tied.rotate_left(kept.start);
        if wanted != 0 && wanted != left && self.choices.are_open() {
            let mut chosen = Vec::with_capacity(wanted);
            for alike in classes(tied, content) {
                left -= alike.len();
                let (least, most) = (wanted.saturating_sub(left), wanted.min(alike.len()));
                let taken = most - self.choices.choose(choice, most - least + 1);
                chosen.extend_from_slice(&alike[..taken]);
                wanted -= taken;
            }
            tied[..kept.len()].copy_from_slice(&chosen);
        }
        &mut tied[..kept.len()]
    }

    /// Puts tied rows in any order.
    pub(super) fn choose_order<K: Hash + Eq>(
        &mut self,
        tied: &mut [usize],
        content: impl Fn(usize) -> K,
        choice: Choice,
    ) {
        if tied.len() < 2 || !self.choices.are_open() {
            return;
        }
        // Reversed, so that the plainest choice takes from the end.
        let mut classes = classes(tied, content);
        classes.reverse();
        for place in tied {
            let class = classes.len() - 1 - self.choices.choose(choice, classes.len());
            *place = classes[class].pop().unwrap_or(*place);
            if classes[class].is_empty() {
                classes.remove(class);
            }
        }
    }
}

/// The rows, gathered by content in order of first appearance.
pub fn classes<K: Hash + Eq>(rows: &[usize], content: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut positions = FxHashMap::default();
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for &row in rows {
        let position = *positions.entry(content(row)).or_insert(classes.len());
        classes.resize_with(classes.len().max(position + 1), Vec::new);
        classes[position].push(row);
    }
    classes
}
