//! Reads the suspect rows again, and hands them to the sort.

use arrow::array::{BooleanArray, BooleanBufferBuilder, RecordBatch};
use arrow::buffer::BooleanBuffer;
use arrow::compute::filter_record_batch;
use rayon::prelude::*;

use super::scan::Tags;
use super::sketch::{Suspects, Tag, signed};
use super::sort::{Sorted, Sorter};
use super::{Search, Side, hash};
use crate::summary::{Encoder, Tally};
use crate::{Error, Stage};

struct Worker {
    sorter: Sorter,
    /// The sum of the signed hashes of the rows that it fetched.
    balance: u128,
}

impl Search<'_> {
    pub(super) fn fetch(
        &self,
        suspects: &Suspects,
        tags: Vec<Option<Tags>>,
        tally: &Tally,
    ) -> Result<Vec<Sorted>, Error> {
        let wanted: Vec<_> = tags.into_par_iter().map(|tags| Some(places(&tags?, suspects))).collect();
        let start = || Worker {
            sorter: Sorter::new(self.options.limits.sort_bytes / self.workers, &self.options.temp),
            balance: 0,
        };
        let workers = self.share(Stage::Fetching, &self.part_sizes(), start, |worker, index| {
            let (side, part) = self.parts[index];
            let mut batches = match &wanted[index] {
                Some(wanted) if wanted.count_set_bits() == 0 => return Ok(()),
                Some(wanted) => part.batches_at(wanted)?,
                None => part.batches()?,
            };
            batches.try_for_each(|batch| {
                let (rows, hashes) = keep_suspects(&batch?, suspects, tally)?;
                worker.balance = hashes.iter().fold(worker.balance, |sum, &hash| sum.wrapping_add(signed(side, hash)));
                let groups = if tally.key().is_empty() { hashes } else { hash::keys(&rows, tally.key())? };
                self.sort(&mut worker.sorter, side, &rows, &groups, tally.encoder())
            })
        })?;
        // Without this, a file that is rewritten between the two readings could hide a difference.
        if workers.iter().fold(0, |sum: u128, worker| sum.wrapping_add(worker.balance)) != suspects.balance {
            return Err(Error::Unstable);
        }
        let sorted = workers.into_par_iter().map(|worker| worker.sorter.finish());
        sorted.collect::<Result<_, _>>().map_err(|cause| self.temp_error(cause))
    }

    fn sort(
        &self,
        sorter: &mut Sorter,
        side: Side,
        rows: &RecordBatch,
        groups: &[u128],
        encoder: &Encoder,
    ) -> Result<(), Error> {
        let encoded = encoder.encode(rows.columns())?;
        // Rows with no columns have no encoding.
        let mut encoded = encoded.iter().map(|row| row.data());
        let mut push = |&group: &u128| sorter.push(group as u64, side, encoded.next().unwrap_or_default());
        groups.iter().try_for_each(&mut push).map_err(|cause| self.temp_error(cause))
    }
}

/// A bit for each row of a part.
fn places(tags: &Tags, suspects: &Suspects) -> BooleanBuffer {
    let mut places = BooleanBufferBuilder::new(tags.iter().map(Vec::len).sum());
    for tags in tags {
        places.append_buffer(&BooleanBuffer::collect_bool(tags.len(), |row| suspects.contains(tags[row])));
    }
    places.finish()
}

fn keep_suspects(batch: &RecordBatch, suspects: &Suspects, tally: &Tally) -> Result<(RecordBatch, Vec<u128>), Error> {
    let hashes = hash::rows(batch.columns(), batch.num_rows())?;
    let tags = Tag::of_rows(batch, &hashes, tally)?;
    let kept = BooleanBuffer::collect_bool(tags.len(), |row| suspects.contains(tags[row]));
    let hashes = kept.set_indices().map(|row| hashes[row]).collect();
    Ok((filter_record_batch(batch, &BooleanArray::from(kept))?, hashes))
}
