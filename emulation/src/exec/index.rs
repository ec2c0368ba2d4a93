//! Hash indexes, which the storage makes for a large table when it is searched.

use std::hash::Hasher;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use crate::plan::Kernel;
use crate::value::{Collation, Rows, Value};

/// A table of more rows than this is searched through an index.
pub const SCAN_LIMIT: usize = 32;

/// Stands for the hash of a row on which a function fails.
const FAILED: u64 = u64::MAX;

/// Covers the table's first `len` rows, so appending leaves it good.
pub struct Index {
    columns: Vec<(usize, Collation)>,
    /// What is applied to each column, such as a cast. Empty if nothing is.
    functions: Vec<Option<Kernel>>,
    pub len: usize,
    /// The positions are in order.
    rows: FxHashMap<u64, SmallVec<[usize; 1]>>,
}

impl Index {
    pub fn new(columns: &[(usize, Collation)], functions: &[Option<Kernel>]) -> Self {
        Self { columns: columns.to_vec(), functions: functions.to_vec(), len: 0, rows: FxHashMap::default() }
    }

    pub fn is_on(&self, columns: &[(usize, Collation)], functions: &[Option<Kernel>]) -> bool {
        let identity = |function: &Option<Kernel>| function.as_ref().map(|it| Arc::as_ptr(&it.run).cast::<()>());
        self.columns == columns && self.functions.iter().map(identity).eq(functions.iter().map(identity))
    }

    /// In order: every row that has the key or on which a function fails, and seldom another.
    pub fn candidates<'a>(&mut self, rows: &Rows, key: impl Iterator<Item = &'a Value>) -> SmallVec<[usize; 2]> {
        for position in std::mem::replace(&mut self.len, rows.len())..rows.len() {
            self.rows.entry(self.hash_of(rows.row(position))).or_default().push(position);
        }
        let buckets = [hash(&self.columns, key), FAILED].map(|hash| self.rows.get(&hash));
        let mut found: SmallVec<[usize; 2]> = buckets.into_iter().flatten().flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn update(&mut self, position: usize, old: &[Value], new: &[Value]) {
        let (from, to) = (self.hash_of(old), self.hash_of(new));
        if position < self.len && from != to {
            self.rows.entry(from).or_default().retain(|other| *other != position);
            let bucket = self.rows.entry(to).or_default();
            bucket.insert(bucket.partition_point(|other| *other < position), position);
        }
    }

    fn hash_of(&self, row: &[Value]) -> u64 {
        let values = self.columns.iter().map(|(column, _)| &row[*column]);
        if self.functions.is_empty() {
            return hash(&self.columns, values);
        }
        let apply = |(value, function): (&Value, &Option<Kernel>)| match function {
            Some(function) => function.apply(std::slice::from_ref(value)).ok(),
            None => Some(value.clone()),
        };
        let key: Option<SmallVec<[Value; 2]>> = values.zip(&self.functions).map(apply).collect();
        key.map_or(FAILED, |key| hash(&self.columns, key.iter()))
    }
}

pub fn hash<'a>(columns: &[(usize, Collation)], values: impl Iterator<Item = &'a Value>) -> u64 {
    let mut hasher = FxHasher::default();
    columns.iter().zip(values).for_each(|((_, collation), value)| value.hash_under(*collation, &mut hasher));
    hasher.finish()
}
