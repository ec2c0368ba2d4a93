//! The columns of a table in a FROM clause, which a statement may name by the thousand.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxBuildHasher;

use super::scope::Field;
use crate::syntax::ast::{name_key, same_name};

/// More fields than this are found through an index.
const SCAN_LIMIT: usize = 32;

#[derive(Clone)]
pub struct Fields {
    list: Vec<Field>,
    /// The hash of each name with its position, in order.
    index: OnceCell<Vec<(u64, usize)>>,
}

impl Fields {
    pub fn named<'a, 'n>(&'a self, name: &'n str) -> impl Iterator<Item = &'a Field> + use<'a, 'n> {
        let (scanned, indexed) =
            if self.len() > SCAN_LIMIT { (0, self.hashed_like(name)) } else { (self.len(), &[][..]) };
        let positions = (0..scanned).chain(indexed.iter().map(|entry| entry.1));
        positions.map(|at| &self.list[at]).filter(move |field| same_name(name, &field.name))
    }

    fn hashed_like(&self, name: &str) -> &[(u64, usize)] {
        let hash = |name: &str| FxBuildHasher.hash_one(name_key(name));
        let index = self.index.get_or_init(|| {
            let mut index = Vec::from_iter(self.list.iter().map(|field| hash(&field.name)).zip(0..));
            index.sort_unstable();
            index
        });
        let wanted = hash(name);
        &index[index.partition_point(|entry| entry.0 < wanted)..index.partition_point(|entry| entry.0 <= wanted)]
    }
}

impl From<Vec<Field>> for Fields {
    fn from(list: Vec<Field>) -> Self {
        Self { list, index: OnceCell::new() }
    }
}

impl Deref for Fields {
    type Target = Vec<Field>;

    fn deref(&self) -> &Vec<Field> {
        &self.list
    }
}

impl DerefMut for Fields {
    fn deref_mut(&mut self) -> &mut Vec<Field> {
        self.index.take();
        &mut self.list
    }
}
