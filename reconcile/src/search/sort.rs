//! An external merge sort that brings together the rows of a key, and the copies of a row.
//!
//! Rows are ordered by their *group*, a hash of the key, and then by their bytes. The top bits of a group are its
//! *shard*, and shards are merged independently. Memory does not depend on how the keys are spread.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::Side;
use crate::summary::Copies;

pub const SHARDS: usize = 64;
/// A group, and then a length whose lowest bit is the side.
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = size_of::<(u64, usize)>();
const BUFFER_BYTES: Range<usize> = 1 << 10..1 << 18;

/// Takes rows, and writes a sorted run whenever its memory is full.
pub struct Sorter {
    /// Rows with their headers.
    records: Vec<u8>,
    /// The group of each record, and where it starts.
    index: Vec<(u64, usize)>,
    /// It has no name once it is on disk, so the system removes it however the process ends.
    file: SpooledTempFile,
    runs: Vec<Run>,
}

/// Where each shard starts in the file, and where the last one ends.
type Run = [u64; SHARDS + 1];

pub struct Sorted {
    file: Mutex<SpooledTempFile>,
    runs: Vec<Run>,
}

impl Sorter {
    pub fn new(memory: usize, temp: &Path) -> Self {
        // Reserved at once, since growing would need it twice. Memory that is never written costs nothing.
        let (records, index) = (Vec::with_capacity(memory / 4 * 3), Vec::with_capacity(memory / 4 / ENTRY_BYTES));
        Self { records, index, file: SpooledTempFile::new_in(memory / 8, temp), runs: Vec::new() }
    }

    pub fn push(&mut self, group: u64, side: Side, row: &[u8]) -> io::Result<()> {
        let length =
            u32::try_from(row.len() * 2 + side as usize).map_err(|_| io::Error::other("a row is over 2 GB"))?;
        let room = self.records.capacity() - self.records.len();
        if HEADER_BYTES + row.len() > room || self.index.len() == self.index.capacity() {
            self.write_run()?;
        }
        self.index.push((group, self.records.len()));
        self.records.extend(group.to_le_bytes());
        self.records.extend(length.to_le_bytes());
        self.records.extend_from_slice(row);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Sorted> {
        self.write_run()?;
        Ok(Sorted { file: Mutex::new(self.file), runs: self.runs })
    }

    fn write_run(&mut self) -> io::Result<()> {
        let record = |start: usize| {
            let length = self.records[start..].first_chunk().map_or(0, |header| parse(header).2);
            &self.records[start..start + HEADER_BYTES + length]
        };
        let row = |start| &record(start)[HEADER_BYTES..];
        self.index.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| row(a.1).cmp(row(b.1))));

        let mut run = [0; SHARDS + 1];
        run[0] = self.file.stream_position()?;
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES.end, &mut self.file);
        for &(group, start) in &self.index {
            writer.write_all(record(start))?;
            run[shard_of(group) + 1] += record(start).len() as u64;
        }
        writer.flush()?;
        (0..SHARDS).for_each(|shard| run[shard + 1] += run[shard]);
        self.runs.push(run);
        self.index.clear();
        self.records.clear();
        Ok(())
    }
}

fn shard_of(group: u64) -> usize {
    (group >> (u64::BITS - SHARDS.ilog2())) as usize
}

/// The group, side and length of a row.
fn parse(&[a, b, c, d, e, f, g, h, length @ ..]: &[u8; HEADER_BYTES]) -> (u64, Side, usize) {
    let length = u32::from_le_bytes(length) as usize;
    let side = if length.is_multiple_of(2) { Side::Left } else { Side::Right };
    (u64::from_le_bytes([a, b, c, d, e, f, g, h]), side, length / 2)
}

impl Sorted {
    pub fn bytes_in(&self, shard: usize) -> u64 {
        self.runs.iter().map(|run| run[shard + 1] - run[shard]).sum()
    }
}

/// A row, with the copies that each side has of it.
#[derive(Clone)]
pub struct Counted {
    pub group: u64,
    pub row: Vec<u8>,
    pub copies: Copies,
}

/// The rows of one shard, in order.
#[derive(Clone)]
pub struct Merge<'a> {
    heads: BinaryHeap<Head<'a>>,
    /// Whether it gives the rows that both sides have equally often.
    keeps_even: bool,
}

impl<'a> Merge<'a> {
    pub fn new(sorted: &'a [Sorted], shard: usize, memory: usize, keeps_even: bool) -> io::Result<Self> {
        let runs: usize = sorted.iter().map(|sorted| sorted.runs.len()).sum();
        let buffer = (memory / runs.max(1)).clamp(BUFFER_BYTES.start, BUFFER_BYTES.end);
        let mut heads = BinaryHeap::new();
        for Sorted { file, runs } in sorted {
            for unread in runs.iter().map(|run| run[shard]..run[shard + 1]).filter(|unread| !unread.is_empty()) {
                let buffer = (unread.end - unread.start).min(buffer as u64) as usize;
                let reader = Box::new(BufReader::with_capacity(buffer, Stretch { file, unread }));
                let mut head = Head { group: 0, side: Side::Left, row: Vec::new(), reader };
                head.advance()?;
                heads.push(head);
            }
        }
        Ok(Self { heads, keeps_even })
    }

    /// The next row, if it is in the given group or none is given.
    pub fn next_in(&mut self, only: Option<u64>) -> io::Result<Option<Counted>> {
        while let Some(head) = self.heads.peek().filter(|head| only.is_none_or(|group| group == head.group)) {
            let mut next = Counted { group: head.group, row: head.row.clone(), copies: Copies::default() };
            let is_copy = |head: &PeekMut<Head>| head.group == next.group && head.row == next.row;
            while let Some(mut head) = self.heads.peek_mut().filter(is_copy) {
                match head.side {
                    Side::Left => next.copies.left += 1,
                    Side::Right => next.copies.right += 1,
                }
                if head.unread().is_empty() {
                    PeekMut::pop(head);
                } else {
                    head.advance()?;
                }
            }
            if self.keeps_even || next.copies.left != next.copies.right {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }
}

/// The first row that is left of a run's shard. The least row is the greatest head.
struct Head<'a> {
    group: u64,
    side: Side,
    row: Vec<u8>,
    reader: Box<BufReader<Stretch<'a>>>,
}

impl Head<'_> {
    fn advance(&mut self) -> io::Result<()> {
        let mut header = [0; HEADER_BYTES];
        self.reader.read_exact(&mut header)?;
        let length;
        (self.group, self.side, length) = parse(&header);
        self.row.resize(length, 0);
        self.reader.read_exact(&mut self.row)
    }

    fn unread(&self) -> Range<u64> {
        let unread = &self.reader.get_ref().unread;
        unread.start - self.reader.buffer().len() as u64..unread.end
    }
}

impl Clone for Head<'_> {
    fn clone(&self) -> Self {
        let stretch = Stretch { file: self.reader.get_ref().file, unread: self.unread() };
        let reader = Box::new(BufReader::with_capacity(self.reader.capacity(), stretch));
        Self { row: self.row.clone(), reader, ..*self }
    }
}

impl Ord for Head<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.group, &other.row).cmp(&(self.group, &self.row))
    }
}

impl PartialOrd for Head<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head<'_> {}

/// Part of a file that other threads read too.
struct Stretch<'a> {
    file: &'a Mutex<SpooledTempFile>,
    unread: Range<u64>,
}

impl Read for Stretch<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.unread.start))?;
        let count = Read::by_ref(&mut *file).take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += count as u64;
        Ok(count)
    }
}
