//! Spares a script that defines something a copy of the whole schema for each dataset.

use std::sync::Arc;

use super::{Catalog, Change, Lasting};

/// Each may hold a copy of the schema.
const MOST_KEPT: usize = 16;

/// The lasting objects after each of the first changes, by the catalog before it and the entry that it put.
#[derive(Default)]
pub struct Replays(Vec<((u64, u64), Arc<Lasting>)>);

impl Replays {
    /// As [`Catalog::apply`].
    pub fn apply(&mut self, catalog: &mut Catalog, change: &Change) {
        let Change::Put(entry) = change else { return catalog.apply(change) };
        let key = (catalog.lasting.fingerprint, entry.stamp);
        if let Some((_, after)) = self.0.iter().find(|(known, _)| *known == key) {
            catalog.lasting = after.clone();
            return catalog.refresh();
        }
        catalog.apply(change);
        if catalog.lasting.fingerprint != key.0 && self.0.len() < MOST_KEPT {
            self.0.push((key, catalog.lasting.clone()));
        }
    }
}
