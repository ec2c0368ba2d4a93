//! Tells where the risk in an estate is, with no conversion and without running anything.

mod decisions;

use std::collections::BTreeMap;

use rayon::prelude::*;
use sqlparity_emulation::catalog::Entry;
use sqlparity_emulation::syntax::ast::Batch;
use sqlparity_emulation::{Error, ErrorClass, ErrorKind, Inspection, Inspector, Span};
use sqlparity_reports::scan::{HazardUse, Note, Scan, ScannedFile, ScannedObject};

use crate::inventory::{File, Inventory, Kind, ObjectId, Unit};

/// Views nest at most 32 deep, each perhaps behind a synonym, so binding never looks further down a chain than this.
const MOST_LINKS: usize = 70;

pub fn scan(inventory: &Inventory) -> Scan {
    let objects = &inventory.objects;
    let entries = entries(inventory);
    let scanned = (0..objects.len()).into_par_iter().map(|id| {
        describe(inventory, id, &inspector(inventory, id, &entries).inspect(batches(objects[id].all_units())))
    });
    let names = |ids: &[ObjectId]| names(inventory, ids);
    Scan {
        dialect: inventory.dialect.name(),
        files: inventory.files.iter().map(file).collect(),
        objects: scanned.collect(),
        order: names(&inventory.order),
        cycles: inventory.cycles.iter().map(|cycle| names(cycle)).collect(),
        unreferenced: names(&Vec::from_iter((0..objects.len()).filter(|&id| inventory.is_unreferenced(id)))),
        decisions: decisions::for_fabric(inventory),
    }
}

/// What each object adds to a catalog, if any other needs that. Those of one depth are defined in parallel.
fn entries(inventory: &Inventory) -> Vec<Vec<Entry>> {
    let objects = &inventory.objects;
    let (mut entries, mut depths) = (vec![Vec::new(); objects.len()], vec![0; objects.len()]);
    for &id in &inventory.order {
        depths[id] = 1 + objects[id].refers_to.iter().map(|&other| depths[other]).max().unwrap_or(0);
    }
    let mut needed = inventory.order.clone();
    needed.retain(|&id| !objects[id].kind.is_script() && !inventory.is_unreferenced(id));
    needed.sort_by_key(|&id| depths[id]);
    for level in needed.chunk_by(|&a, &b| depths[a] == depths[b]) {
        let define = |&id: &ObjectId| inspector(inventory, id, &entries).define(batches(objects[id].all_units()));
        let made: Vec<_> = level.par_iter().map(define).collect();
        level.iter().zip(made).for_each(|(&id, made)| entries[id] = made);
    }
    entries
}

fn batches<'a>(units: impl Iterator<Item = &'a Unit>) -> impl Iterator<Item = &'a Batch> {
    units.flat_map(|unit| unit.batches.iter())
}

/// It knows what the object names, and what the views and functions among those name in turn.
fn inspector(inventory: &Inventory, id: ObjectId, entries: &[Vec<Entry>]) -> Inspector {
    let kind = |id: ObjectId| inventory.objects[id].kind;
    let is_needed = |from, to| match (kind(from), kind(to)) {
        (Kind::View | Kind::Function | Kind::Synonym, _) | (_, Kind::Type | Kind::Sequence) => true,
        (Kind::Table, Kind::Function) => true,
        _ => from == id,
    };
    let is_elsewhere = move |&other: &ObjectId| inventory.objects[other].made_by != Some(id);
    let needed = inventory.reach(id, MOST_LINKS, is_needed).into_iter().filter(is_elsewhere);
    Inspector::new(inventory.dialect, needed.flat_map(|other| &entries[other]))
}

fn describe(inventory: &Inventory, id: ObjectId, inspection: &Inspection) -> ScannedObject {
    let object = &inventory.objects[id];
    let file = &inventory.files[object.file];
    let is_in = |unit: &Unit, span: Span| unit.file == object.file && unit.range.contains(&(span.start as usize));
    let is_own = |span: Span| span.source == file.source.id() && object.all_units().any(|unit| is_in(unit, span));
    let line_of = |span: Span| if span.source == file.source.id() { span.line } else { object.line };

    let mut hazards = BTreeMap::<_, Vec<_>>::new();
    // What a script makes has its hazards counted in the script.
    let sites = inspection.sites.iter().filter(|_| object.made_by.is_none());
    for site in sites.filter(|site| !site.hazard.is_slip() && site.inert.is_none() && is_own(site.span)) {
        hazards.entry(site.hazard.name).or_default().push(site.span.line);
    }

    let dynamic = |span: &Span| Note { line: Some(line_of(*span)), message: "SQL that is built at run time".into() };
    let (mut unsupported, mut unbound) = (Vec::from_iter(inspection.dynamic.iter().map(dynamic)), Vec::new());
    let unparsed = batches(object.units.iter()).filter_map(|batch| batch.statements.as_ref().err());
    let unparsed = unparsed.map(|error| (error, error.span().unwrap_or_default()));
    for (error, statement) in inspection.errors.iter().map(|(error, span)| (error, *span)).chain(unparsed) {
        let line = line_of(error.span().filter(|&span| is_own(span)).unwrap_or(statement));
        let note = Note { line: Some(line), message: error.to_string() };
        match error.kind() {
            ErrorKind::Sql(error) if error.class == ErrorClass::Syntax && is_listed(file, line) => {}
            _ if !error.is_catchable() => unsupported.push(note),
            _ if drops_missing(file, statement, error) => {}
            _ => unbound.push(note),
        }
    }
    for notes in [&mut unsupported, &mut unbound] {
        notes.sort();
        notes.dedup();
    }
    ScannedObject {
        name: object.name.clone(),
        kind: object.kind.name(),
        language: object.language.name(),
        file: file.path.clone(),
        line: object.line,
        duplicate_of: object.duplicate_of.map(|first| inventory.objects[first].name.clone()),
        hazards: hazards.into_iter().map(|(hazard, lines)| HazardUse::new(hazard, lines)).collect(),
        refers_to: names(inventory, &object.refers_to),
        reads: names(inventory, &object.reads),
        writes: names(inventory, &object.writes),
        missing: object.missing.iter().map(|(name, _)| name.clone()).collect(),
        unsupported,
        unbound,
    }
}

fn is_listed(file: &File, line: u32) -> bool {
    file.errors.iter().any(|error| error.line == Some(line))
}

/// Scripts clear away their work tables first, and expect that to fail.
fn drops_missing(file: &File, statement: Span, error: &Error) -> bool {
    let verb = file.source.text().get(statement.range()).and_then(|text| text.get(..4));
    matches!(error.kind(), ErrorKind::Sql(error) if error.class == ErrorClass::MissingObject)
        && verb.is_some_and(|verb| verb.eq_ignore_ascii_case("drop"))
}

fn file(file: &File) -> ScannedFile {
    let errors = file.errors.iter().map(|error| Note { line: error.line, message: error.cause.clone() });
    ScannedFile {
        path: file.path.clone(),
        language: file.language.name(),
        lines: file.source.text().lines().count(),
        syntax_errors: errors.collect(),
    }
}

fn names(inventory: &Inventory, ids: &[ObjectId]) -> Vec<String> {
    ids.iter().map(|&id| inventory.objects[id].name.clone()).collect()
}
