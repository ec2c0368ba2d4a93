//! Failing data that travels without its folder, as in a baseline.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sqlparity_emulation::Schema;

use super::data::{self, SavedTable};
use super::{DataFile, Saved, read_data_file};
use crate::cause::Fault;

/// Data on which a conversion has failed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Counterexample {
    tables: Vec<SavedTable>,
}

impl Counterexample {
    /// Those in the folder that a failure left. One with no rows, or that needs a broken table, is left out: every
    /// run tries those anyway.
    pub fn read_all(folder: &Path) -> Vec<Self> {
        let file = serde_json::from_slice::<DataFile>(&read_data_file(folder));
        let findings = file.into_iter().flat_map(|file| file.findings);
        findings.filter(|it| it.fault.is_none() && !it.tables.is_empty()).map(|it| Self { tables: it.tables }).collect()
    }
}

impl Saved {
    /// Adds those that are still legal, unless the saved failure is known to stand.
    pub fn add(&mut self, schema: &Schema, counterexamples: &[Counterexample]) {
        if self.counts.is_some() || self.faults.iter().any(|fault| fault.breakage.is_some()) {
            return;
        }
        for data in counterexamples.iter().filter_map(|it| data::restore(schema, &it.tables)) {
            if self.faults.iter().all(|fault| fault.data != data) {
                self.faults.push(Fault::unexplained(data));
            }
        }
    }
}
