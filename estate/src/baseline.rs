//! How each object stood when the team last accepted the results, and the data that has made it fail.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sqlparity_harness::{Counterexample, InputError, Sides};
use sqlparity_reports::record::{Change, Entry, Record, Standing};

use crate::stored::Format;

pub const BASELINE_FILE: &str = "sqlparity-baseline.json";
const FORMAT: Format = Format { name: "sqlparity baseline", version: 1 };
/// For each object. The oldest go first.
const MAX_COUNTEREXAMPLES: usize = 8;

pub struct Baseline {
    path: PathBuf,
    /// `None` until there is a file.
    contents: Option<Contents>,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    objects: BTreeMap<String, Object>,
}

#[derive(Serialize, Deserialize)]
struct Object {
    standing: Standing,
    #[serde(flatten)]
    hashes: Sides<Option<String>>,
    /// They outlast the failure, to catch it if it returns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counterexamples: Vec<Counterexample>,
}

impl Baseline {
    /// The one in an estate's folder, which need not have one yet.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(BASELINE_FILE);
        Ok(Self { contents: FORMAT.read(&path)?, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.contents.is_some()
    }

    /// Whether it has the object, with just these scripts.
    pub fn has(&self, object: &str, hashes: &Sides<Option<String>>) -> bool {
        self.get(object).is_some_and(|object| object.hashes == *hashes)
    }

    /// For the object's `Case` to try first.
    pub fn counterexamples(&self, object: &str) -> &[Counterexample] {
        self.get(object).map_or(&[], |object| &object.counterexamples)
    }

    /// Sets each entry's change, and lists the objects that are gone. `estate` names every object, tested or not.
    pub fn compare<'a>(&self, record: &mut Record, estate: impl IntoIterator<Item = &'a str>) {
        let Some(Contents { objects }) = &self.contents else { return };
        for entry in &mut record.entries {
            let before = objects.get(&entry.name);
            entry.change = Some(Change {
                before: before.map(|object| object.standing),
                original_changed: before.is_some_and(|object| object.hashes.original != entry.hashes.original),
                conversion_changed: before.is_some_and(|object| object.hashes.converted != entry.hashes.converted),
            });
        }
        let estate: HashSet<_> = estate.into_iter().collect();
        record.removed = objects.keys().filter(|name| !estate.contains(name.as_str())).cloned().collect();
    }

    /// Takes in a record that was compared with it, and writes the file. Objects that the run passed over stay.
    /// It says what it did.
    pub fn accept(folder: &Path, record: &Record) -> Result<String, InputError> {
        let path = folder.join(BASELINE_FILE);
        // In the baseline, an engine that was down would excuse any later failure.
        if let Some((entry, problem)) = record
            .entries
            .iter()
            .find_map(|entry| Some(entry).zip(entry.error.as_ref().filter(|it| it.kind == "engine")))
        {
            let cause = format!("it was not written, because {} could not run: {}", entry.name, problem.message);
            return Err(InputError::in_file(&path, cause));
        }
        let (all, open) = FORMAT.update(&path, |Contents { objects }| {
            record.removed.iter().for_each(|name| _ = objects.remove(name));
            for entry in &record.entries {
                let before = objects.remove(&entry.name);
                objects.insert(entry.name.clone(), Object::after(before, entry));
            }
            Ok((objects.len(), objects.values().filter(|object| object.standing.needs_action()).count()))
        })?;
        let totals = record.totals();
        let mut message = format!("wrote {} (objects: {all}, needing action: {open})", path.display());
        if record.has_baseline() {
            message += &format!(
                "\naccepted regressions: {}, fixed: {}, changed conversions: {}, removed: {}",
                totals.regressions,
                totals.fixed,
                totals.changed_conversions,
                record.removed.len()
            );
        }
        Ok(message)
    }

    fn get(&self, object: &str) -> Option<&Object> {
        self.contents.as_ref()?.objects.get(object)
    }
}

impl Object {
    fn after(before: Option<Self>, entry: &Entry) -> Self {
        let mut counterexamples = before.map(|object| object.counterexamples).unwrap_or_default();
        let folder = entry.report.as_ref().and_then(|report| report.folder.as_ref());
        for found in folder.map(|folder| Counterexample::read_all(Path::new(folder))).unwrap_or_default() {
            if !counterexamples.contains(&found) {
                counterexamples.push(found);
            }
        }
        counterexamples.drain(..counterexamples.len().saturating_sub(MAX_COUNTEREXAMPLES));
        Self { standing: entry.standing(), hashes: entry.hashes.clone(), counterexamples }
    }
}
