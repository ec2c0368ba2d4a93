//! Reaches the entry of one object, given those of the objects that it uses.

use std::path::PathBuf;

use sqlparity_emulation::Source;
use sqlparity_harness::{
    self as harness, Case, Engine, Error, Finding, FindingKind, InputError, Panic, Reason, ReasonKind, Report,
    contained,
};
use sqlparity_reports::record::{Entry, Script, Verdict};

use super::Options;
use super::blame::{self, Upstream};
use super::cache::Cache;
use super::cases::Tables;
use crate::baseline::Baseline;
use crate::estate::Estate;
use crate::inventory::{Kind, ObjectId};
use crate::pairing::Piece;

pub(super) struct Tester<'a> {
    estate: &'a Estate,
    engine: &'a dyn Engine,
    baseline: &'a Baseline,
    options: &'a Options<'a>,
    cache: Cache,
    /// Where failing data is saved, and replayed from.
    failures: PathBuf,
}

impl<'a> Tester<'a> {
    pub fn new(estate: &'a Estate, engine: &'a dyn Engine, baseline: &'a Baseline, options: &'a Options<'a>) -> Self {
        let cache = Cache::new(options, &engine.info());
        Self { estate, engine, baseline, options, cache, failures: options.out.join("failures") }
    }

    /// `finished` has the entries of the objects upstream, by their ids.
    pub fn test(&self, id: ObjectId, finished: &[Option<Entry>]) -> Entry {
        let Estate { inventory, pairing, .. } = self.estate;
        let (object, closure) = (&inventory.objects[id], inventory.closure(id));
        // In a cycle, which of the others have finished would depend on the selection.
        let earlier = closure.iter().filter(|&&other| inventory.precedes(other, id));
        let upstream =
            earlier.filter_map(|&it| Some(Upstream { object: &inventory.objects[it], entry: finished[it].as_ref()? }));
        let upstream = Vec::from_iter(upstream);
        let own = pairing.of(id);
        let verdict = || match (&object.error, &own) {
            (Some(error), _) => Entry::new(&object.name, Err(&error.clone().into())),
            (None, Err(cause)) => self.missing(id, cause),
            (None, Ok(own)) if object.kind == Kind::Trigger => self.trigger(id, own),
            (None, Ok(own)) => self.verdict(id, &closure, own, &upstream),
        };
        let mut entry = contained(verdict).unwrap_or_else(|panic| self.panicked(id, &panic));
        entry.kind = Some(object.kind.name().into());
        entry.scripts.original = Some(Script::from(&inventory.source(id)));
        entry.scripts.converted = own.ok().map(|own| Script::from(&own.source));
        entry.hashes = self.estate.hashes(id);
        if let Some(file) = pairing.file_of(id) {
            (entry.edited, entry.nondeterminism) = (file.edited, file.difference.clone());
        }
        entry.upstream = entry.upstream.take().or_else(|| blame::by_place(&entry, &upstream));
        entry
    }

    /// On the converted tables where they can be used, and on the type map's where they cannot or may be at fault.
    fn verdict(&self, id: ObjectId, closure: &[ObjectId], own: &Piece, upstream: &[Upstream]) -> Entry {
        let Estate { inventory, pairing, .. } = self.estate;
        let name = &inventory.objects[id].name;
        let attempt = |tables, folder: &str, note| {
            let case = self.estate.case(id, closure, own, tables).map(|case| Case { name: folder.into(), ..case });
            self.diff(name, case, note).unwrap_or_else(|error| Entry::new(name, Err(&error)))
        };
        if inventory.objects[id].kind == Kind::Table {
            return attempt(Tables::Converted, name, None);
        }
        let mut tables = closure.iter().filter(|&&it| inventory.objects[it].kind == Kind::Table).peekable();
        if tables.peek().is_none() {
            return attempt(Tables::TypeMap, name, None);
        }
        let on_type_map = |why: String| Some(format!("tested on the type map's tables, not the converted ones: {why}"));
        let missing = tables.find(|&&table| !pairing.is_defined(table));
        let missing = missing.map(|&table| format!("{} has no conversion", inventory.objects[table].name));
        let refused = || upstream.iter().find(|it| it.is_refused_table());
        if let Some(why) = missing.or_else(|| refused().map(|it| format!("{} could not be made", it.entry.name))) {
            return attempt(Tables::TypeMap, name, on_type_map(why));
        }
        let mut entry = attempt(Tables::Converted, name, None);
        let Some(table) = blame::suspect_table(&entry, upstream) else { return entry };
        let why = format!("it fails on both, and {} has a fault of its own", table.entry.name);
        let second = attempt(Tables::TypeMap, &format!("{name} on the type map"), on_type_map(why));
        match second.verdict() {
            Some(Verdict::Fail) => return second,
            Some(Verdict::Pass) => entry.upstream = Some(table.root().into()),
            Some(Verdict::Review) | None => {}
        }
        entry
    }

    fn diff(&self, name: &str, case: Result<Case, InputError>, note: Option<String>) -> Result<Entry, Error> {
        let mut case = Case { counterexamples: self.baseline.counterexamples(name).into(), ..case? };
        (self.options.adjust)(&mut case)?;
        self.cache.get_or_test(&case, note.as_deref(), || {
            let mut report = harness::diff(&case, self.engine, Some(&self.failures))?;
            report.name = name.into();
            report.notes.splice(0..0, note.clone());
            Ok(Entry::new(name, Ok(&report)))
        })
    }

    /// A trigger cannot be called, and nothing shows that the objects which fire it take all its paths.
    fn trigger(&self, id: ObjectId, own: &Piece) -> Entry {
        let message = "a trigger runs only in the tests of the objects that write its table".into();
        let reasons = vec![Reason { kind: ReasonKind::Unexercised, message, location: None, tie: None }];
        let report = Report { reasons, ..self.untested(id, own.source.clone()) };
        Entry::new(&report.name, Ok(&report))
    }

    fn missing(&self, id: ObjectId, cause: &str) -> Entry {
        let expected = Source::new(self.estate.pairing.file_of(id).map_or("", |file| &file.name), "");
        let findings = vec![Finding::new(FindingKind::Missing, cause.into(), None)];
        let report = Report { findings, ..self.untested(id, expected) };
        Entry::new(&report.name, Ok(&report))
    }

    fn untested(&self, id: ObjectId, converted: Source) -> Report {
        let (inventory, object) = (&self.estate.inventory, &self.estate.inventory.objects[id]);
        let case = Case::new(object.language, Vec::new(), inventory.source(id), converted);
        Report { name: object.name.clone(), ..Report::blank(&case, self.engine) }
    }

    fn panicked(&self, id: ObjectId, panic: &Panic) -> Entry {
        let (object, files) = (&self.estate.inventory.objects[id], &self.estate.inventory.files);
        let error = InputError { line: Some(object.line), ..InputError::in_file(&files[object.file].path, panic) };
        let mut entry = Entry::new(&object.name, Err(&error.into()));
        entry.error.iter_mut().for_each(|problem| problem.kind = "internal".into());
        entry
    }
}
