//! Gives the tally the rows that differ, with all those of one key in one batch.

use std::cmp::Ordering;
use std::{io, iter, mem};

use arrow::array::{RecordBatch, RecordBatchOptions};

use super::sort::{Counted, Merge, SHARDS, Sorted};
use super::{Search, Side};
use crate::summary::{Copies, Tally};
use crate::{Error, Stage};

impl Search<'_> {
    pub(super) fn feed(&self, sorted: &[Sorted], tally: &mut Tally) -> Result<(), Error> {
        let sizes: Vec<u64> = (0..SHARDS).map(|shard| sorted.iter().map(|it| it.bytes_in(shard)).sum()).collect();
        let start = || Feeder { search: self, tally: tally.fork() };
        let feeders = self.share(Stage::Comparing, &sizes, start, |feeder, shard| {
            let memory = self.options.limits.sort_bytes / 2 / self.workers;
            let merge = Merge::new(sorted, shard, memory, feeder.tally.wants_even_rows());
            feeder.feed_shard(merge.map_err(|cause| self.temp_error(cause))?)
        })?;
        feeders.into_iter().for_each(|feeder| tally.merge(feeder.tally));
        Ok(())
    }
}

struct Feeder<'a> {
    search: &'a Search<'a>,
    tally: Tally,
}

#[derive(Default)]
struct Batch {
    rows: Vec<Counted>,
    bytes: usize,
}

impl Batch {
    fn push(&mut self, row: Counted) {
        self.bytes += size_of::<Counted>() + row.row.len();
        self.rows.push(row);
    }
}

impl Feeder<'_> {
    fn feed_shard(&mut self, mut merge: Merge) -> Result<(), Error> {
        let search = self.search;
        let limit = search.options.limits.batch_bytes;
        let mut batch = Batch::default();
        while let Some(first) = merge.next_in(None).map_err(|cause| search.temp_error(cause))? {
            let (group, rows_before, bytes_before) = (first.group, batch.rows.len(), batch.bytes);
            batch.push(first);
            while let Some(row) = merge.next_in(Some(group)).map_err(|cause| search.temp_error(cause))? {
                batch.push(row);
                if batch.bytes - bytes_before > limit {
                    batch.bytes = bytes_before;
                    self.feed_crowd(group, batch.rows.split_off(rows_before), &mut merge)?;
                }
            }
            if batch.rows[rows_before..].iter().all(|row| surplus(row) == 0) {
                batch.rows.truncate(rows_before);
                batch.bytes = bytes_before;
            }
            if batch.bytes >= limit {
                self.flush(mem::take(&mut batch))?;
            }
        }
        self.flush(batch)
    }

    /// Feeds a key that has too many rows for one batch, of which `first` have been read.
    ///
    /// Each batch has as many surplus copies from the left as from the right, until one side has no more. The tally can
    /// then make as many pairs as if it had all the rows at once. A full batch still takes the rows that could pair
    /// with its last within the tolerances, up to twice its size.
    fn feed_crowd(&mut self, group: u64, first: Vec<Counted>, merge: &mut Merge) -> Result<(), Error> {
        let search = self.search;
        let mut second_merge = merge.clone();
        let mut lefts = surplus_of(Side::Left, &first, merge, group);
        let mut rights = surplus_of(Side::Right, &first, &mut second_merge, group);
        let mut streams: [&mut dyn Iterator<Item = _>; 2] = [&mut lefts, &mut rights];
        let mut pending: [Option<Counted>; 2] = [None, None];
        let (limit, mut batch, mut last_part) = (search.options.limits.batch_bytes, Batch::default(), None);
        loop {
            for (row, stream) in pending.iter_mut().zip(&mut streams).filter(|(row, _)| row.is_none()) {
                *row = stream.next().transpose().map_err(|cause| search.temp_error(cause))?;
            }
            if let Some(last) = batch.rows.last().filter(|_| batch.bytes >= limit) {
                let part = last_part.take().map_or_else(|| self.tally.strict_part(&last.row), Ok)?;
                if batch.bytes < 2 * limit && pending.iter().flatten().any(|next| next.row.starts_with(&part)) {
                    last_part = Some(part);
                } else {
                    self.flush(mem::take(&mut batch))?;
                }
            }
            let Some(count) = pending.iter().flatten().map(surplus).min() else { return self.flush(batch) };
            for row in &mut pending {
                let Some(whole) = row.take() else { continue };
                let rest = surplus(&whole) - count;
                *row = (rest > 0).then(|| with_surplus(whole.clone(), rest));
                batch.push(with_surplus(whole, count));
            }
        }
    }

    fn flush(&mut self, Batch { rows, .. }: Batch) -> Result<(), Error> {
        if rows.is_empty() {
            return Ok(());
        }
        let columns = self.tally.encoder().decode(rows.iter().map(|it| &it.row[..]))?;
        let options = RecordBatchOptions::new().with_row_count(Some(rows.len()));
        let batch = RecordBatch::try_new_with_options(self.search.pair.schema.clone(), columns, &options)?;
        let copies: Vec<Copies> = rows.iter().map(|it| it.copies).collect();
        Ok(self.tally.add(&batch, &copies)?)
    }
}

/// The rows of a group of which `side` has more copies.
fn surplus_of(
    side: Side,
    first: &[Counted],
    merge: &mut Merge,
    group: u64,
) -> impl Iterator<Item = io::Result<Counted>> {
    let rows = first.iter().cloned().map(Ok).chain(iter::from_fn(move || merge.next_in(Some(group)).transpose()));
    let more = if side == Side::Left { Ordering::Greater } else { Ordering::Less };
    rows.filter(move |row| row.as_ref().map_or(true, |it| it.copies.left.cmp(&it.copies.right) == more))
}

fn surplus(row: &Counted) -> u64 {
    row.copies.left.abs_diff(row.copies.right)
}

fn with_surplus(row: Counted, surplus: u64) -> Counted {
    let Copies { left, right } = row.copies;
    let copies =
        if left > right { Copies { left: right + surplus, right } } else { Copies { left, right: left + surplus } };
    Counted { copies, ..row }
}
