//! Gathers the statements of all files into objects.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::syntax::ast::{Ident, Name};
use sqlparity_emulation::{Client, Dialect};

use super::links::{Index, Scope, full_name};
use super::units::{Parsed, Role, Unit, syntax_error};
use super::{File, Kind, Object};

/// The objects, by file and line. What they refer to is not yet known.
pub fn gather(files: &[File], parsed: Vec<Parsed>, dialect: Dialect) -> Vec<Object> {
    let gatherer = Gatherer { files, dialect, keeps_use: dialect == Dialect::Teradata || spans_databases(&parsed) };
    let mut objects = Vec::from_iter(parsed.iter().flat_map(|it| gatherer.definitions(it, created)));
    let index = Index::of(&objects);
    let selected = Vec::from_iter(parsed.iter().flat_map(|it| gatherer.selected_tables(it, &index, &objects)));
    objects.extend(selected);
    let index = Index::of(&objects);
    let mut scripts = Vec::new();
    for (file, parsed) in parsed.iter().enumerate() {
        scripts.extend(gatherer.rest(file, parsed, &index, &mut objects));
    }
    objects.extend(scripts);
    objects.sort_by_key(|object| (object.file, object.line, !object.kind.is_script()));
    note_makers(&mut objects);
    make_names_unique(&mut objects, files);
    objects
}

struct Gatherer<'a> {
    files: &'a [File],
    dialect: Dialect,
    /// With one database, USE tells nothing, and would only part the files that have it from those that do not.
    keeps_use: bool,
}

/// What the statements so far have set.
#[derive(Default)]
struct Context<'a> {
    database: Option<(&'a Ident, &'a Unit)>,
    settings: BTreeMap<&'a str, &'a Unit>,
}

impl Gatherer<'_> {
    fn definitions(&self, parsed: &Parsed, defined: fn(&Role) -> Option<(Kind, &Name)>) -> Vec<Object> {
        let (mut objects, mut context) = (Vec::new(), Context::default());
        for (role, unit) in parsed.batches.iter().flat_map(|(_, parts)| parts) {
            self.follow(&mut context, role, unit);
            let Some((kind, name)) = defined(role) else { continue };
            let declared = self.name(name, &context);
            let is_dbo = self.dialect != Dialect::Teradata && declared.schema.is_empty();
            let shown = if is_dbo { ObjectName { schema: "dbo".into(), ..declared.clone() } } else { declared.clone() };
            let before = parsed.variables.iter().filter(|it| it.line < unit.line);
            let before = before.chain(context.database.map(|it| it.1)).chain(context.settings.values().copied());
            let mut units = Vec::from_iter(before.chain([unit]).cloned());
            units.sort_by_key(|unit| unit.range.start);
            let object = self.object(shown.to_string(), kind, unit, units);
            objects.push(Object { declared: Some(declared), language: self.dialect.into(), ..object });
        }
        objects
    }

    /// The tables that only a SELECT INTO defines, each by its first in the file.
    fn selected_tables(&self, parsed: &Parsed, index: &Index, created: &[Object]) -> Vec<Object> {
        let (mut tables, mut seen) = (self.definitions(parsed, selected), FxHashSet::default());
        tables.retain(|table| {
            let scope = Scope { file: table.file, dialect: self.dialect, own: None };
            let is_created = |name| index.find(name, scope, created, |kind| kind == Kind::Table).is_some();
            !table.declared.iter().any(is_created) && seen.insert(table.name.to_lowercase())
        });
        tables
    }

    /// Gives each table what the file adds to it, and returns the script that is left, if the file does any work.
    fn rest(&self, file: usize, parsed: &Parsed, index: &Index, objects: &mut [Object]) -> Option<Object> {
        let mut context = Context::default();
        let (mut additions, mut working, mut kind) = (Vec::new(), BTreeSet::new(), None);
        let mut has_routines = false;
        for (batch, (_, parts)) in parsed.batches.iter().enumerate() {
            for (role, unit) in parts {
                self.follow(&mut context, role, unit);
                let mut works = |as_kind| {
                    working.insert(batch);
                    kind = kind.max(Some(as_kind));
                };
                match role {
                    Role::Works(as_kind) => works(*as_kind),
                    Role::Defines(kind, ..) => has_routines |= *kind != Kind::Table,
                    Role::Adds(name) => {
                        let scope = Scope { file, dialect: self.dialect, own: None };
                        let is_fit = |kind| matches!(kind, Kind::Table | Kind::View | Kind::Sequence);
                        match index.find(&self.name(name, &context), scope, objects, is_fit) {
                            Some(table) => additions.push((table, batch, context.database.map(|it| it.1), unit)),
                            None => works(Kind::Script),
                        }
                    }
                    _ => {}
                }
            }
        }
        let language = self.files[file].language;
        let is_whole = kind.is_some() && (!has_routines || language.client != Client::Plain);
        let mut databases = FxHashMap::default();
        for (table, batch, database, unit) in additions {
            // A script's rows are its work. Its ALTERs are part of a table only if it makes that table.
            let is_work = is_whole || working.contains(&batch);
            if !is_work || (objects[table].file == file && !unit.batches.is_empty()) {
                let database = database.filter(|it| databases.insert(table, it.line) != Some(it.line));
                let object = &mut objects[table];
                object.additions.extend(database.into_iter().chain([unit]).cloned());
            }
        }
        let units = if is_whole {
            let batches = parsed.batches.iter().flat_map(|(whole, _)| whole.batches.iter().cloned()).collect();
            vec![Unit { file, range: 0..self.files[file].source.text().len(), line: 1, batches }]
        } else {
            self.working_batches(parsed, &working)
        };
        let first = if is_whole { &units[0] } else { &parsed.batches[*working.first()?].0 }.clone();
        let mut script = self.object(self.files[file].path.clone(), kind?, &first, units);
        script.error = script.error.or_else(|| self.files[file].errors.first().filter(|_| is_whole).cloned());
        Some(script)
    }

    /// The batches that work, and what the others set.
    fn working_batches(&self, parsed: &Parsed, working: &BTreeSet<usize>) -> Vec<Unit> {
        let is_kept = |role: &Role| matches!(role, Role::Sets(_)) || (self.keeps_use && matches!(role, Role::Uses(_)));
        let (mut units, mut variables) = (Vec::new(), parsed.variables.clone());
        for (batch, (whole, parts)) in parsed.batches.iter().enumerate() {
            if working.contains(&batch) {
                variables.retain(|unit| !whole.range.contains(&unit.range.start));
                units.push(whole.clone());
            } else if working.last() > Some(&batch) {
                units.extend(parts.iter().filter(|(role, _)| is_kept(role)).map(|(_, unit)| unit.clone()));
            }
        }
        units.extend(variables);
        units.sort_by_key(|unit| unit.range.start);
        units
    }

    fn follow<'a>(&self, context: &mut Context<'a>, role: &'a Role, unit: &'a Unit) {
        match role {
            Role::Uses(database) if self.keeps_use => context.database = Some((database, unit)),
            Role::Sets(setting) => drop(context.settings.insert(setting, unit)),
            _ => {}
        }
    }

    fn name(&self, name: &Name, context: &Context) -> ObjectName {
        let parts = Vec::from_iter(name.0.iter().map(|part| part.text.as_str()));
        full_name(&parts, context.database.map_or("", |(database, _)| &database.text), self.dialect)
    }

    fn object(&self, name: String, kind: Kind, main: &Unit, units: Vec<Unit>) -> Object {
        let file = &self.files[main.file];
        let error = units.iter().flat_map(|unit| &*unit.batches).find_map(|batch| batch.statements.as_ref().err());
        Object {
            name,
            declared: None,
            kind,
            language: file.language,
            file: main.file,
            line: main.line,
            error: error.and_then(|error| syntax_error(&file.source, error)),
            duplicate_of: None,
            made_by: None,
            refers_to: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
            referred_by: Vec::new(),
            written_by: Vec::new(),
            missing: Vec::new(),
            units,
            additions: Vec::new(),
            triggers: Vec::new(),
            makes: Vec::new(),
        }
    }
}

fn created(role: &Role) -> Option<(Kind, &Name)> {
    if let Role::Defines(kind, name) = role { Some((*kind, name)) } else { None }
}

fn selected(role: &Role) -> Option<(Kind, &Name)> {
    if let Role::SelectsInto(name) = role { Some((Kind::Table, name)) } else { None }
}

/// Whether objects are defined under a USE of more than one database.
fn spans_databases(parsed: &[Parsed]) -> bool {
    let mut databases = FxHashSet::default();
    for file in parsed {
        let mut current = None;
        for (role, _) in file.batches.iter().flat_map(|(_, parts)| parts) {
            match role {
                Role::Uses(database) => current = Some(database.key()),
                Role::Defines(..) => databases.extend(current.clone()),
                _ => {}
            }
        }
    }
    databases.len() > 1
}

/// An object whose definition lies within its file's script is made by that script.
fn note_makers(objects: &mut [Object]) {
    let scripts = objects.iter().enumerate().filter(|(_, object)| object.kind.is_script());
    let scripts = FxHashMap::from_iter(scripts.map(|(id, script)| (script.file, id)));
    for id in 0..objects.len() {
        let Some(&script) = scripts.get(&objects[id].file).filter(|&&script| script != id) else { continue };
        let start = objects[id].units.last().map_or(0, |unit| unit.range.start);
        objects[id].made_by = objects[script].units.iter().any(|it| it.range.contains(&start)).then_some(script);
    }
}

fn make_names_unique(objects: &mut [Object], files: &[File]) {
    let (mut first, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for (id, object) in objects.iter_mut().enumerate() {
        // Types have names of their own.
        let earliest = *first.entry((object.name.to_lowercase(), object.kind == Kind::Type)).or_insert(id);
        object.duplicate_of = (earliest != id).then_some(earliest);
        let (name, path) = (object.name.clone(), &files[object.file].path);
        let further = (1..).map(|n| if n == 1 { format!("{name} ({path})") } else { format!("{name} ({path}, {n})") });
        let mut names = [name.clone()].into_iter().chain(further);
        object.name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
    }
}
