//! Tests an estate's objects, upstream first.
//!
//! `select` picks the objects, and `cases` gives each the DDL that it needs. `tester` reaches a verdict or takes one
//! from the `cache`, and `blame` says when a miss is that of an object upstream.

mod blame;
mod brisk;
mod cache;
mod cases;
mod select;
mod tester;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use brisk::Brisk;
use rayon::prelude::*;
use select::Subject;
pub use select::{Selection, Share};
use sqlparity_harness::{Case, Engine, Error, InputError};
use sqlparity_reports::record::{Entry, Record};
use tester::Tester;

use crate::baseline::Baseline;
use crate::estate::Estate;
use crate::inventory::ObjectId;
use crate::sign_off::SignOffs;

pub struct Options<'a> {
    pub selection: Selection,
    /// Failures and the cache go in folders under this one.
    pub out: &'a Path,
    /// Whether to test again even what is unchanged.
    pub fresh: bool,
    /// Says what else verdicts depend on, such as the command's options and the engine's time limit.
    pub circumstances: String,
    /// Has the last word on each case.
    pub adjust: &'a (dyn Fn(&mut Case) -> Result<(), Error> + Sync),
    /// Hears how many objects are done, and of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Estate {
    /// Uses rayon's current pool, whose size makes no difference to the record.
    ///
    /// What is upstream of the selection is tested too, though not reported, so that an object has the same entry in
    /// every selection and shard.
    pub fn run(&self, engines: &[&dyn Engine], options: &Options) -> Result<Record, InputError> {
        let engine = Brisk(self.engine(engines)?);
        let (baseline, sign_offs) = (Baseline::read(self.config.folder())?, SignOffs::read(self.config.folder())?);
        let tester = Tester::new(self, &engine, &baseline, options);
        let (subjects, shard) = self.select(&options.selection, &baseline, &options.circumstances)?;
        let mut waves = self.inventory.waves(subjects.iter().filter_map(Subject::object));
        waves.iter_mut().for_each(|wave| wave.retain(|&id| self.has_own_test(id)));
        let (done, total) = (AtomicUsize::new(0), waves.iter().map(Vec::len).sum());
        (options.progress)(0, total);
        let mut entries: Vec<Option<Entry>> = vec![None; self.inventory.objects.len()];
        for wave in waves {
            let test = |&id: &ObjectId| {
                let entry = tester.test(id, &entries);
                (options.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, total);
                entry
            };
            let finished: Vec<_> = wave.par_iter().with_max_len(1).map(test).collect();
            wave.into_iter().zip(finished).for_each(|(id, entry)| entries[id] = Some(entry));
        }
        let dead = self.dead_code();
        let entry = |subject: Subject| match subject {
            Subject::Object(id) => entries[id].take().map(|entry| Entry { dead: dead[id], ..entry }),
            Subject::BadFile(file) => {
                let error = self.inventory.files[file].errors.first()?.clone();
                Some(Entry { kind: Some(select::FILE.into()), ..Entry::new(self.path(file), Err(&error.into())) })
            }
        };
        let entries = subjects.into_iter().filter_map(entry).collect();
        let mut record = Record { shard, notes: self.untested_note().into_iter().collect(), ..Record::new(entries) };
        record.entries.iter_mut().for_each(|entry| sign_offs.apply(entry));
        baseline.compare(&mut record, self.subjects().into_iter().map(|subject| self.name(subject)));
        Ok(record)
    }

    fn engine<'a>(&self, engines: &[&'a dyn Engine]) -> Result<&'a dyn Engine, InputError> {
        let to = &self.config.to;
        engines.iter().copied().find(|engine| engine.info().name == to).ok_or_else(|| {
            let known = Vec::from_iter(engines.iter().map(|engine| engine.info().name)).join(", ");
            InputError::in_file(&self.config.path, format!("unknown target \"{to}\": the targets are {known}"))
        })
    }
}
