//! Finds the rows in which two sides differ, without joining them.
//!
//! 1. [`scan`] reads both sides once into a [`sketch`], in which equal rows cancel. If all do, that is the end.
//! 2. [`fetch`] reads the rows that the sketch suspects, and [`sort`]s them by key, on disk if they are many.
//! 3. [`feed`] drops those that both sides have equally often, byte for byte, and gives the rest to the tally.

mod feed;
mod fetch;
mod hash;
mod scan;
mod sketch;
mod sort;

use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::extract::{Pair, Part};
use crate::summary::Tally;
use crate::{Compared, Error, Options, Progress, Stage};

/// For reading, among all workers. It limits their number, since each holds a page of every column.
const READ_BYTES: u64 = 320 << 20;
/// A page and its dictionary, as most writers make them.
const COLUMN_BYTES: u64 = 2 << 20;
/// A sketch, a batch, and what the allocator keeps for a thread.
const WORKER_BYTES: u64 = 20 << 20;

pub struct Search<'a> {
    pair: &'a Pair,
    parts: Vec<(Side, &'a Part)>,
    options: &'a Options,
    workers: usize,
    progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

impl<'a> Search<'a> {
    pub fn new(pair: &'a Pair, options: &'a Options, progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        let lefts = pair.left.parts.iter().map(|part| (Side::Left, part));
        let parts: Vec<_> = lefts.chain(pair.right.parts.iter().map(|part| (Side::Right, part))).collect();
        let largest = parts.iter().map(|(_, part)| part.bytes).max().unwrap_or(0);
        let pages = largest.saturating_mul(2).min(pair.columns.len() as u64 * COLUMN_BYTES);
        let workers = ((READ_BYTES / (WORKER_BYTES + pages)) as usize).clamp(1, rayon::current_num_threads());
        Self { pair, parts, options, workers, progress }
    }

    pub fn run(&self, tally: &mut Tally) -> Result<Compared, Error> {
        let scan = self.scan(tally)?;
        if let Some(suspects) = scan.sketch.suspects() {
            let sorted = self.fetch(&suspects, scan.tags, tally)?;
            self.feed(&sorted, tally)?;
        }
        Ok(scan.compared)
    }

    /// Does a task for each of `sizes`, and returns the state of each worker, of which there is at least one.
    ///
    /// Tasks start in order, so the error is that of the first task that fails, however many workers there are.
    fn share<S: Send>(
        &self,
        stage: Stage,
        sizes: &[u64],
        start: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, usize) -> Result<(), Error> + Sync,
    ) -> Result<Vec<S>, Error> {
        let (next, done, total) = (AtomicUsize::new(0), AtomicU64::new(0), sizes.iter().sum());
        (self.progress)(Progress { stage, done: 0, total });
        let work = |_| {
            let mut state = start();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(&size) = sizes.get(index) else { return (state, None) };
                if let Err(error) = task(&mut state, index) {
                    next.store(sizes.len(), Relaxed);
                    return (state, Some((index, error)));
                }
                (self.progress)(Progress { stage, done: done.fetch_add(size, Relaxed) + size, total });
            }
        };
        let workers = 0..self.workers.min(sizes.len()).max(1);
        let (states, errors): (Vec<_>, Vec<_>) = workers.into_par_iter().with_max_len(1).map(work).unzip();
        errors.into_iter().flatten().min_by_key(|(index, _)| *index).map_or(Ok(states), |(_, error)| Err(error))
    }

    fn part_sizes(&self) -> Vec<u64> {
        self.parts.iter().map(|(_, part)| part.bytes).collect()
    }

    fn temp_error(&self, cause: io::Error) -> Error {
        Error::Temp { folder: self.options.temp.clone(), cause }
    }
}
