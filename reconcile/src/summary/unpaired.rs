//! Finds patterns among rows that have no partner, because there is no key or the key itself differs.
//!
//! Two samples of millions of rows would hold no partners. So rows are ranked by a hash that partners share: one that
//! is blind to case, to trailing spaces, and to the columns under suspicion. Each guess at those has its own samples.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::ArrayRef;
use sqlparity_reports::record::Pattern;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::least::Least;
use super::pairing::Extra;
use super::pattern::{Patterns, SIGNIFICANT, has_shape, pattern};
use super::spelling::{is_same, trimmed, upper_case};
use super::{Result, Table};
use crate::extract::{Cell, Column, Kind};

const SAMPLE: usize = 100;
const MOST_GUESSES: usize = 32;
const MOST_BYTES_IN_A_ROW: usize = 16 << 10;
/// How many rows are hashed at a time.
const CHUNK: usize = 1024;

pub struct LikelyPartners(Vec<Guess>);

struct Guess {
    suspects: Vec<usize>,
    samples: [Sample; 2],
}

/// A side's encoded rows, by their hash without the suspects and then with them.
type Sample = Least<(u64, u64), Arc<[u8]>>;

/// The partners in one guess's samples.
struct Found {
    /// The size of the smaller sample.
    sampled: u64,
    /// Whether any column is above suspicion, so that to agree in the rest means something.
    has_evidence: bool,
    /// For each column, how many partners differ in it, and how.
    columns: Vec<(u64, Patterns)>,
}

impl LikelyPartners {
    /// Suspects each column of the key, or of the row, and then all the fractions and times at once.
    pub fn new(table: &Table) -> Self {
        let is_inexact = |&column: &usize| match table.columns[column].kind {
            Kind::Exact { scale, .. } => scale > 0,
            kind => matches!(kind, Kind::Float | Kind::Number | Kind::Time | Kind::Timestamp { .. } | Kind::Zoned),
        };
        let inexact = Vec::from_iter((0..table.columns.len()).filter(is_inexact));
        let single = table.identity.columns.iter().take(MOST_GUESSES).map(|&column| vec![column]);
        let guess = |suspects| Guess { suspects, samples: [Least::new(SAMPLE), Least::new(SAMPLE)] };
        Self(single.chain([inexact]).map(guess).collect())
    }

    pub fn add(&mut self, table: &Table, rows: &[ArrayRef], side: usize, extras: &[Extra]) -> Result<()> {
        let lonely = Vec::from_iter(extras.iter().filter(|it| it.duplicates < it.copies).map(|it| it.row));
        let mut scratch = String::new();
        for chunk in lonely.chunks(CHUNK) {
            let hashes = Vec::from_iter(table.columns.iter().zip(rows).enumerate().map(|(index, (column, array))| {
                Vec::from_iter(chunk.iter().map(|&row| loose_hash(column.kind.cell(array, row), index, &mut scratch)))
            }));
            let wholes =
                Vec::from_iter((0..chunk.len()).map(|at| hashes.iter().fold(0, |all, column| all ^ column[at])));
            let rank = |guess: &Guess, at: usize| {
                (guess.suspects.iter().fold(wholes[at], |rest, &column| rest ^ hashes[column][at]), wholes[at])
            };
            let is_wanted = |&at: &usize| self.0.iter().any(|guess| guess.samples[side].admits(&rank(guess, at)));
            let wanted = Vec::from_iter((0..chunk.len()).filter(is_wanted));
            let encoded = table.whole.encode_some(rows, wanted.iter().map(|&at| chunk[at]))?;
            for (at, row) in wanted.into_iter().zip(&encoded).filter(|it| it.1.data().len() <= MOST_BYTES_IN_A_ROW) {
                let bytes = Arc::<[u8]>::from(row.data());
                for guess in &mut self.0 {
                    let rank = rank(guess, at);
                    if guess.samples[side].admits(&rank) {
                        guess.samples[side].insert(rank, bytes.clone());
                    }
                }
            }
        }
        Ok(())
    }

    pub fn merge(&mut self, other: Self) {
        for (guess, other) in self.0.iter_mut().zip(other.0) {
            guess.samples.iter_mut().zip(other.samples).for_each(|(sample, other)| sample.merge(other));
        }
    }

    /// For each column, those of the guess that explains most of its changes. Failing that, and with no key to say
    /// so, that it is a column in which likely partners differ.
    pub fn patterns(&self, table: &Table) -> Result<Vec<Pattern>> {
        let all = self.0.iter().map(|guess| guess.search(table)).collect::<Result<Vec<_>>>()?;
        let of_column = |(index, Column { name, .. }): (usize, &Column)| {
            let named = all.iter().map(|found| found.columns[index].1.named(name, found.sampled));
            let best = named.max_by_key(|patterns| patterns.iter().map(|it| it.rows).sum::<u64>());
            let changes = all.iter().filter(|found| found.has_evidence && table.rules.key.is_empty());
            let changes = changes.map(|found| (found.columns[index].0, found.sampled)).max();
            let unnamed =
                changes.filter(|&(rows, of)| rows > 0 && rows >= of.div_ceil(SIGNIFICANT)).map(|(rows, of)| {
                    let hint = "the values changed: with --key, such rows are paired and shown side by side";
                    pattern(
                        Some(name),
                        ("similar-rows", "rows that are otherwise alike differ here".into(), hint),
                        rows,
                        of,
                    )
                });
            best.filter(|patterns| !patterns.is_empty()).unwrap_or(Vec::from_iter(unnamed))
        };
        let patterns = table.columns.iter().enumerate().flat_map(of_column);
        Ok(patterns.map(|pattern| Pattern { sampled: true, ..pattern }).collect())
    }
}

impl Guess {
    fn search(&self, table: &Table) -> Result<Found> {
        let decode = |side: usize| table.whole.decode(self.samples[side].iter().map(|(_, bytes)| &bytes[..]));
        let (left_rows, right_rows) = (decode(0)?, decode(1)?);
        let [lefts, rights] = self.samples.each_ref().map(|it| Vec::from_iter(it.iter().map(|((hash, _), _)| *hash)));
        let changes = |left, right| {
            let cells = table.columns.iter().enumerate().map(|(index, it)| {
                (index, it.kind.cell(&left_rows[index], left), it.kind.cell(&right_rows[index], right))
            });
            Vec::from_iter(cells.filter(|&(_, left, right)| !is_same(left, right)))
        };
        let columns = table.columns.iter().map(|_| Default::default()).collect();
        let has_evidence = self.suspects.len() < table.columns.len();
        let mut found = Found { sampled: lefts.len().min(rights.len()) as u64, has_evidence, columns };
        let mut taken = vec![false; rights.len()];
        for (left, &hash) in lefts.iter().enumerate() {
            let candidates = range_of(&rights, hash);
            let is_only_one = candidates.len() == 1 && range_of(&lefts, hash).len() == 1;
            let fits = |&right: &usize| is_only_one || changes(left, right).iter().all(|it| has_shape(it.1, it.2));
            let Some(right) = candidates.filter(|&right| !taken[right]).find(fits) else { continue };
            taken[right] = true;
            for (index, left, right) in changes(left, right) {
                found.columns[index].0 += 1;
                found.columns[index].1.add(left, right, 1);
            }
        }
        Ok(found)
    }
}

fn range_of(sorted: &[u64], hash: u64) -> Range<usize> {
    sorted.partition_point(|&it| it < hash)..sorted.partition_point(|&it| it <= hash)
}

/// The same for text in any case and with any trailing spaces, and for NULL as for empty text.
fn loose_hash(cell: Option<Cell>, column: usize, scratch: &mut String) -> u64 {
    let of_bytes = |bytes: &[u8]| xxh3_64_with_seed(bytes, column as u64);
    match cell {
        None => of_bytes(&[]),
        Some(Cell::Binary(bytes)) => of_bytes(bytes),
        Some(Cell::Text(text)) => {
            scratch.clear();
            if text.is_ascii() {
                scratch.push_str(trimmed(text));
                scratch.make_ascii_uppercase();
            } else {
                scratch.extend(upper_case(trimmed(text)));
            }
            of_bytes(scratch.as_bytes())
        }
        Some(Cell::Float(number)) => of_bytes(&number.to_le_bytes()),
        Some(Cell::Date(units) | Cell::Months(units)) => of_bytes(&units.to_le_bytes()),
        Some(Cell::Time(nanos)) => of_bytes(&nanos.to_le_bytes()),
        Some(Cell::Exact { units, .. } | Cell::Timestamp(units) | Cell::Duration(units)) => {
            of_bytes(&units.to_le_bytes())
        }
        Some(Cell::Zoned { utc, .. } | Cell::ZonedTime { utc, .. }) => of_bytes(&utc.to_le_bytes()),
    }
}
