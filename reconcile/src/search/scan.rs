//! The one pass over every row.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::sketch::{Sketch, Tag};
use super::{Search, hash};
use crate::aggregates::Accumulator;
use crate::summary::Tally;
use crate::{Compared, Error, Stage};

pub struct Scan {
    pub compared: Compared,
    pub sketch: Sketch,
    /// For each part, if there was room.
    pub tags: Vec<Option<Tags>>,
}

/// The tag of each row of a part, batch by batch. They tell where the suspects are without a second reading.
pub type Tags = Vec<Vec<Tag>>;

struct Worker {
    rows: [u64; 2],
    sketch: Sketch,
    columns: Vec<[Accumulator; 2]>,
    tags: Vec<(usize, Tags)>,
}

impl Search<'_> {
    pub(super) fn scan(&self, tally: &Tally) -> Result<Scan, Error> {
        let aggregated = if self.options.aggregates { &self.pair.columns[..] } else { &[] };
        let start = || Worker {
            rows: [0; 2],
            sketch: Sketch::new(self.options.limits.last_bucket),
            columns: aggregated.iter().map(|column| [column.kind; 2].map(Accumulator::new)).collect(),
            tags: Vec::new(),
        };
        let room = AtomicUsize::new(self.options.limits.tagged_rows);
        let scan_part = |worker: &mut Worker, index: usize| self.scan_part(worker, index, &room, tally);
        let workers = self.share(Stage::Scanning, &self.part_sizes(), start, scan_part)?;
        let all = workers.into_iter().reduce(Worker::merge).unwrap_or_else(start);

        let mut tags = vec![None; self.parts.len()];
        all.tags.into_iter().for_each(|(index, of_part)| tags[index] = Some(of_part));
        let aggregates = all.columns.into_iter().map(|sides| sides.map(Accumulator::finish)).collect();
        Ok(Scan { compared: Compared { rows: all.rows, aggregates }, sketch: all.sketch, tags })
    }

    fn scan_part(&self, worker: &mut Worker, index: usize, room: &AtomicUsize, tally: &Tally) -> Result<(), Error> {
        let (side, part) = self.parts[index];
        let mut tags = Some(Tags::new());
        for batch in part.batches()? {
            let batch = batch?;
            let hashes = hash::rows(batch.columns(), batch.num_rows())?;
            worker.rows[side as usize] += hashes.len() as u64;
            let own_tags = Tag::of_rows(&batch, &hashes, tally)?;
            worker.sketch.add(side, &hashes, &own_tags);
            for (sides, column) in worker.columns.iter_mut().zip(batch.columns()) {
                sides[side as usize].add(column);
            }
            tags = tags.filter(|_| room.fetch_update(Relaxed, Relaxed, |rows| rows.checked_sub(hashes.len())).is_ok());
            if let Some(tags) = &mut tags {
                tags.push(own_tags);
            }
        }
        worker.tags.extend(tags.map(|tags| (index, tags)));
        Ok(())
    }
}

impl Worker {
    fn merge(mut self, other: Self) -> Self {
        self.rows = [0, 1].map(|side| self.rows[side] + other.rows[side]);
        self.sketch.merge(&other.sketch);
        let others = other.columns.into_iter().flatten();
        self.columns.iter_mut().flatten().zip(others).for_each(|(column, other)| column.merge(other));
        self.tags.extend(other.tags);
        self
    }
}
