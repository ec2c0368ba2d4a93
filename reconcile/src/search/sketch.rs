//! Sums of row hashes, in which the rows that both sides have cancel.
//!
//! A row is added to one bucket in each of two tables, or subtracted if it is the right side's. A row that does not
//! cancel leaves both its buckets non-zero. Two buckets with the same sum are *twins*: they hold the same uneven rows,
//! so a row that has only one of them is not among those.

use arrow::array::RecordBatch;
use arrow::error::ArrowError;
use rustc_hash::FxHashSet;

use super::{Side, hash};
use crate::summary::Tally;

/// The part of a row's hash that chooses its buckets.
#[derive(Clone, Copy)]
pub struct Tag([u16; 2]);

impl Tag {
    /// For each row of a batch. If the tally wants all the rows of a key, they share the key's tag.
    pub fn of_rows(batch: &RecordBatch, hashes: &[u128], tally: &Tally) -> Result<Vec<Self>, ArrowError> {
        let of_keys = tally.wants_even_rows().then(|| hash::keys(batch, tally.key())).transpose()?;
        Ok(of_keys.as_deref().unwrap_or(hashes).iter().map(|&hash| Self::of(hash)).collect())
    }

    fn of(hash: u128) -> Self {
        Self([(hash >> 112) as u16, (hash >> 96) as u16])
    }

    fn buckets(self, mask: u16) -> [usize; 2] {
        [usize::from(self.0[0] & mask) * 2, usize::from(self.0[1] & mask) * 2 + 1]
    }
}

pub struct Sketch {
    /// The two tables, interleaved.
    sums: Vec<u128>,
    mask: u16,
}

impl Sketch {
    /// Each table has `mask + 1` buckets.
    pub fn new(mask: u16) -> Self {
        Self { sums: vec![0; (usize::from(mask) + 1) * 2], mask }
    }

    pub fn add(&mut self, side: Side, hashes: &[u128], tags: &[Tag]) {
        for (&hash, tag) in hashes.iter().zip(tags) {
            for bucket in tag.buckets(self.mask) {
                self.sums[bucket] = self.sums[bucket].wrapping_add(signed(side, hash));
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, &other)| *sum = sum.wrapping_add(other));
    }

    /// `None` if the sides have the same rows.
    pub fn suspects(&self) -> Option<Suspects> {
        let table = |which: usize| self.sums.iter().copied().skip(which).step_by(2);
        let uneven = [0, 1].map(|which| FxHashSet::from_iter(table(which).filter(|&sum| sum != 0)));
        if uneven.iter().all(FxHashSet::is_empty) {
            return None;
        }
        let mark = |(bucket, sum): (usize, &u128)| match sum {
            0 => EVEN,
            _ if uneven[1 - bucket % 2].contains(sum) => ((sum >> 64) as u8).max(NO_TWIN + 1),
            _ => NO_TWIN,
        };
        let marks = self.sums.iter().enumerate().map(mark).collect();
        Some(Suspects { marks, mask: self.mask, balance: table(0).fold(0, u128::wrapping_add) })
    }
}

const EVEN: u8 = 0;
const NO_TWIN: u8 = 1;

/// Every copy, on both sides, of each row that differs, and some rows that do not.
pub struct Suspects {
    /// For each bucket. Twins share a mark, which is a byte of their sum.
    marks: Vec<u8>,
    mask: u16,
    /// The sum of the signed hashes of all rows, which is that of the suspects alone.
    pub balance: u128,
}

impl Suspects {
    pub fn contains(&self, tag: Tag) -> bool {
        let [first, second] = tag.buckets(self.mask);
        self.marks[first] != EVEN && self.marks[first] == self.marks[second]
    }
}

pub fn signed(side: Side, hash: u128) -> u128 {
    match side {
        Side::Left => hash,
        Side::Right => hash.wrapping_neg(),
    }
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_128;

    use super::*;

    #[test]
    fn every_uneven_row_is_a_suspect_and_few_others_are() {
        let hashes = Vec::from_iter((0..500_000_u32).map(|row| xxh3_128(&row.to_le_bytes())));
        let tags = Vec::from_iter(hashes.iter().map(|&hash| Tag::of(hash)));
        for (count, most_others) in [(1, 0), (1000, 5), (20_000, 20_000)] {
            let (uneven, even) = hashes.split_at(count);
            let mut sketch = Sketch::new(u16::MAX);
            sketch.add(Side::Left, &hashes, &tags);
            sketch.add(Side::Right, even, &tags[count..]);
            let suspects = sketch.suspects().unwrap();
            let among = |hashes: &[u128]| hashes.iter().filter(|&&hash| suspects.contains(Tag::of(hash))).count();
            assert_eq!(among(uneven), count);
            assert!(among(even) <= most_others, "{} others beside {count}", among(even));

            sketch.add(Side::Right, uneven, &tags);
            assert!(sketch.suspects().is_none());
        }
    }
}
