//! An estate as it is on disk: its objects, each with its conversion.

use std::num::NonZeroU32;
use std::path::Path;

use sqlparity_emulation::Source;
use sqlparity_harness::{Case, DEFAULT_OUT, InputError, Sides, digest};

use crate::config::{Config, Conversions, Pattern};
use crate::converter::{Original, Request};
use crate::inventory::tree::path_within;
use crate::inventory::{Inventory, ObjectId, TextFile, read_tree};
use crate::pairing::{ConvertedFile, Pairing};

pub struct Estate {
    pub config: Config,
    /// Its files are named by their paths from the working folder, so that a report can point at them.
    pub inventory: Inventory,
    /// Each file's path within the originals.
    paths: Vec<String>,
    pub(crate) pairing: Pairing,
}

/// How a converter is run, if there is one. See [`Request`].
#[derive(Clone, Copy, Debug)]
pub struct Converting<'a> {
    pub out: &'a Path,
    pub times: Option<NonZeroU32>,
    pub fresh: bool,
}

impl Estate {
    /// Reads the originals, reads or makes their conversions, and pairs the two.
    pub fn open(config: Config, converting: Converting) -> Result<Self, InputError> {
        let originals = own_originals(&config, converting)?;
        let inventory = inventory_under(&config, &originals);
        let paths = Vec::from_iter(originals.iter().map(|file| file.path.clone()));
        let mut estate = Self { config, inventory, paths, pairing: Pairing::default() };
        let names = estate.checked_case()?.rules.names;
        let converted = conversions(&estate.config, &originals, converting)?;
        estate.pairing = Pairing::new(&estate.inventory, &estate.paths, converted, &estate.config, &names);
        Ok(estate)
    }

    /// Whether the pattern matches the object's name, with or without its schema, or its file.
    pub fn matches(&self, pattern: &Pattern, id: ObjectId) -> bool {
        let object = &self.inventory.objects[id];
        let bare = object.declared.as_ref().map(|name| name.object.as_str());
        [object.name.as_str(), self.path(object.file)].into_iter().chain(bare).any(|name| pattern.matches(name))
    }

    /// Of the object's own text and of its conversion's. Line endings and its place in its file do not count.
    pub fn hashes(&self, id: ObjectId) -> Sides<Option<String>> {
        let converted = self.pairing.of(id).ok().map(|piece| script_digest(&piece.text));
        Sides { original: Some(script_digest(&self.inventory.text(id))), converted }
    }

    pub(crate) fn path(&self, file: usize) -> &str {
        &self.paths[file]
    }

    /// For each object, whether no entry point leads to it. Without entry points, none is known to be dead.
    pub(crate) fn dead_code(&self) -> Vec<bool> {
        let Self { config, inventory, .. } = self;
        let mut dead = vec![!config.entry_points.is_empty(); inventory.objects.len()];
        let is_entry = |&id: &ObjectId| config.entry_points.iter().any(|pattern| self.matches(pattern, id));
        let mut waiting = Vec::from_iter((0..dead.len()).filter(is_entry));
        while let Some(id) = waiting.pop() {
            if std::mem::take(&mut dead[id]) {
                let object = &inventory.objects[id];
                waiting.extend(object.refers_to.iter().chain(&object.triggers).chain(&object.made_by));
            }
        }
        dead
    }

    /// A case with what the top of the file says, once all that the file names is known to exist.
    fn checked_case(&self) -> Result<Case, InputError> {
        let Self { config, inventory, .. } = self;
        config.check_patterns(|pattern| {
            (0..inventory.objects.len()).any(|id| self.matches(pattern, id))
                || self.paths.iter().any(|path| pattern.matches(path))
        })?;
        let everything = inventory.files.iter().map(|file| file.source.clone()).collect();
        let nothing = Source::new("", "");
        let whole = Case { companions: everything, ..Case::new(config.from, Vec::new(), nothing.clone(), nothing) };
        let tuned = |tuning| {
            let mut case = whole.clone();
            config.reader().tune(&mut case, tuning)?;
            config.reader().check_spelling(tuning, &[&case])?;
            let mut tables = case.assumptions.iter().flat_map(|it| it.tables().map(move |table| (it, table)));
            let is_known = |table: &str| inventory.objects.iter().any(|object| object.is_named(table));
            if let Some((assumption, table)) = tables.find(|(_, table)| !is_known(table)) {
                return Err(InputError::at(assumption.location.clone(), format!("no file defines a table {table}")));
            }
            drop(tables);
            Ok(case)
        };
        config.overrides().iter().try_for_each(|(_, tuning)| tuned(tuning).map(drop))?;
        tuned(config.tuning())
    }
}

impl crate::inventory::Object {
    /// Whether what a user wrote, with or without a schema, names it.
    pub(crate) fn is_named(&self, written: &str) -> bool {
        self.declared.as_ref().is_some_and(|name| sqlparity_harness::names_table(written, name))
    }
}

/// Runs the converter, and tests nothing.
pub fn convert(config: &Config, converting: Converting) -> Result<Vec<sqlparity_reports::ConvertedFile>, InputError> {
    if let Conversions::Folder(_) = config.conversions {
        return Err(InputError::in_file(&config.path, "this names a folder of conversions, and no [converter]"));
    }
    let originals = own_originals(config, converting)?;
    let mut converted = conversions(config, &originals, converting)?.into_iter();
    let result = |original: TextFile| {
        let file = original.text.is_ok().then(|| converted.next()).flatten();
        let error = original.text.err().map(|error| error.cause).or_else(|| file.as_ref()?.text.clone().err());
        sqlparity_reports::ConvertedFile {
            original: original.path,
            converted: file.as_ref().filter(|_| error.is_none()).map(|file| file.name.clone()),
            error,
            edited: file.as_ref().is_some_and(|file| file.edited),
            nondeterminism: file.and_then(|file| file.difference),
        }
    };
    Ok(originals.into_iter().map(result).collect())
}

fn own_originals(config: &Config, converting: Converting) -> Result<Vec<TextFile>, InputError> {
    let converted = match &config.conversions {
        Conversions::Folder(folder) => Some(folder.clone()),
        Conversions::Converter(converter) => converter.edits.as_ref().map(|edits| config.reader().beside(edits)),
    };
    let usual_out = config.folder().join(DEFAULT_OUT);
    let others = converted.as_deref().into_iter().chain([converting.out, &usual_out]);
    read_originals(&config.originals, others)
}

/// Leaves out the other folders, such as the conversions and our own output, where they lie among the originals.
pub(crate) fn read_originals<'a>(
    originals: &Path,
    others: impl IntoIterator<Item = &'a Path>,
) -> Result<Vec<TextFile>, InputError> {
    let mut files = read_tree(originals)?;
    let root = originals.canonicalize().unwrap_or_default();
    for other in others.into_iter().filter_map(|other| other.canonicalize().ok()) {
        if other.starts_with(&root) && other != root {
            let inner = path_within(&root, &other);
            files.retain(|file| !Path::new(&file.path).starts_with(&inner));
        }
    }
    if files.is_empty() {
        return Err(InputError::in_file(originals, "this holds no SQL file but conversions"));
    }
    Ok(files)
}

/// Files get their full paths, and objects keep names that do not depend on where the estate is.
fn inventory_under(config: &Config, originals: &[TextFile]) -> Inventory {
    let prefix = prefix(&config.originals);
    let placed = originals.iter().map(|file| {
        let path = format!("{prefix}{}", file.path);
        TextFile { text: file.text.clone().map_err(|error| InputError { file: path.clone(), ..error }), path }
    });
    let mut inventory = Inventory::of(&Vec::from_iter(placed), config.from);
    for object in &mut inventory.objects {
        object.name = object.name.replace(&inventory.files[object.file].path, &originals[object.file].path);
        object.declared.iter_mut().for_each(|name| config.variables.fill_in(name));
    }
    inventory
}

fn conversions(config: &Config, originals: &[TextFile], how: Converting) -> Result<Vec<ConvertedFile>, InputError> {
    let converter = match &config.conversions {
        Conversions::Converter(converter) => converter,
        Conversions::Folder(_) if how.times.is_some() => {
            return Err(InputError::in_file(&config.path, "only a [converter] can convert twice"));
        }
        Conversions::Folder(folder) => {
            let prefix = prefix(folder);
            let file = |TextFile { path, text }| ConvertedFile {
                name: format!("{prefix}{path}"),
                path,
                text: text.map_err(|error| format!("{prefix}{error}")),
                edited: false,
                difference: None,
            };
            return Ok(read_tree(folder)?.into_iter().map(file).collect());
        }
    };
    let readable = originals.iter().filter_map(|it| Some(Original { path: &it.path, text: it.text.as_ref().ok()? }));
    let (originals, Converting { out, times, fresh }) = (&Vec::from_iter(readable), how);
    let request =
        Request { config: &config.path, out, from: config.from.name(), to: &config.to, originals, times, fresh };
    let files = originals.iter().zip(converter.convert(&request)?).map(|(original, conversion)| ConvertedFile {
        path: original.path.into(),
        name: slashed(&conversion.path),
        text: conversion.text,
        edited: conversion.edited,
        difference: conversion.difference,
    });
    Ok(files.collect())
}

/// What goes before the path of a file that [`read_tree`] found at `root`.
fn prefix(root: &Path) -> String {
    let is_lone_file = root.is_file() && root.extension().is_none_or(|it| !it.eq_ignore_ascii_case("zip"));
    let folder = slashed(if is_lone_file { root.parent().unwrap_or(root) } else { root });
    if folder.is_empty() { folder } else { folder + "/" }
}

/// Without `.` parts, and the same on every system.
pub(crate) fn slashed(path: &Path) -> String {
    let plain = std::path::PathBuf::from_iter(path.components().filter(|part| *part != std::path::Component::CurDir));
    plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Line endings do not matter, since a checkout may change them.
fn script_digest(text: &str) -> String {
    digest(text.trim_end_matches(['\r', '\n']).lines())
}
