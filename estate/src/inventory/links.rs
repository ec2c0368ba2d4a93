//! Resolves the names that objects use.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::syntax::ast::{CopySource, Ddl, Name, RoutineKind, StatementKind, name_key, same_name};
use sqlparity_emulation::{Client, Dialect};

use super::mentions::{self, Mention, Usage};
use super::units::{broken_request, leaves};
use super::{File, Kind, Object, ObjectId, Unit};

/// Fills in what each object refers to, and the reverse. Returns what each refers to without its additions.
pub fn link(objects: &mut [Object], files: &[File]) -> Vec<Vec<ObjectId>> {
    let index = Index::of(objects);
    let all: Vec<_> = (0..objects.len()).into_par_iter().map(|id| Links::of(id, objects, files, &index)).collect();
    let mut declared = Vec::new();
    for (id, mut links) in all.into_iter().enumerate() {
        for list in [&mut links.refers_to, &mut links.reads, &mut links.writes] {
            list.sort_unstable();
            list.dedup();
        }
        links.refers_to.iter().for_each(|&other| objects[other].referred_by.push(id));
        links.writes.iter().for_each(|&table| objects[table].written_by.push(id));
        links.fires_on.into_iter().for_each(|table| objects[table].triggers.push(id));
        let object = &mut objects[id];
        (object.refers_to, object.reads, object.writes) = (links.refers_to, links.reads, links.writes);
        (object.makes, object.missing) = (links.makes, links.missing);
        declared.push(links.declared);
    }
    declared
}

#[derive(Default)]
struct Links {
    declared: Vec<ObjectId>,
    refers_to: Vec<ObjectId>,
    reads: Vec<ObjectId>,
    writes: Vec<ObjectId>,
    makes: Vec<ObjectId>,
    fires_on: Option<ObjectId>,
    missing: Vec<(String, u32)>,
}

impl Links {
    fn of(id: ObjectId, objects: &[Object], files: &[File], index: &Index) -> Self {
        let (object, mut links) = (&objects[id], Self::default());
        let dialect = object.language.dialect;
        let scope = Scope { file: object.file, dialect, own: object.declared.as_ref() };
        let (mut database, mut known) = (String::new(), FxHashSet::default());
        for (at, unit) in object.all_units().enumerate() {
            let file = &files[unit.file];
            let (mut counted, mut line) = (unit.range.start, unit.line);
            for mention in mentions_in(file, unit) {
                let parts = Vec::from_iter(mention.parts.iter().map(String::as_str));
                if mention.usage == Usage::Database {
                    database = parts.concat();
                    continue;
                }
                if !mention.is_certain && !parts.last().is_some_and(|last| index.0.contains_key(*last)) {
                    continue;
                }
                let name = full_name(&parts, &database, dialect);
                match index.find(&name, scope, objects, |kind| fits(mention.usage, kind)) {
                    Some(other) if other == id => {}
                    Some(other) => links.add(other, mention.usage, object.kind, &objects[other]),
                    None if mention.usage == Usage::Local => drop(known.insert(name.object)),
                    None if mention.is_certain && !is_system(&name) && known.insert(name.object.clone()) => {
                        let passed = file.source.text().get(counted..mention.at).unwrap_or_default();
                        (counted, line) = (counted + passed.len(), line + passed.matches('\n').count() as u32);
                        links.missing.push((parts.join("."), line));
                    }
                    None => {}
                }
            }
            if at + 1 == object.units.len() {
                links.declared = links.refers_to.clone();
            }
        }
        // What it makes for itself only shares its name with the table of another script.
        let is_namesake = |other: &ObjectId| links.makes.contains(other) && objects[*other].made_by != Some(id);
        for list in [&mut links.declared, &mut links.refers_to, &mut links.reads, &mut links.writes] {
            list.retain(|other| !is_namesake(other));
        }
        links
    }

    fn add(&mut self, other: ObjectId, usage: Usage, own_kind: Kind, object: &Object) {
        self.refers_to.push(other);
        self.makes.extend((usage == Usage::Local && object.made_by.is_some()).then_some(other));
        let holds_rows = matches!(object.kind, Kind::Table | Kind::View | Kind::Synonym);
        match usage {
            Usage::Read if holds_rows => self.reads.push(other),
            Usage::Write | Usage::Local if holds_rows => self.writes.push(other),
            Usage::Named if holds_rows && own_kind == Kind::Trigger => drop(self.fires_on.get_or_insert(other)),
            _ => {}
        }
    }
}

/// Each with its place in the file.
fn mentions_in(file: &File, unit: &Unit) -> Vec<Mention> {
    let within = |range: std::ops::Range<usize>| {
        let found = mentions::find(file.language.dialect, file.source.text().get(range.clone()).unwrap_or_default());
        found.into_iter().map(move |mention| Mention { at: range.start + mention.at, ..mention })
    };
    let mut found = Vec::new();
    // A client's commands, and the shell around them, are not SQL.
    let is_parsed = unit.batches.iter().all(|batch| batch.statements.is_ok());
    let by_statement = file.language.client != Client::Plain && is_parsed;
    if !by_statement && !unit.batches.is_empty() {
        found.extend(within(unit.range.clone()));
    }
    for statement in leaves(&unit.batches).filter(|statement| statement.span.source == file.source.id()) {
        let mention = |name: &Name, usage| Mention {
            parts: name.0.iter().map(|part| part.key().into()).collect(),
            usage,
            is_certain: true,
            at: statement.span.start as usize,
        };
        match &statement.kind {
            StatementKind::Load(load) => {
                found.extend(load.targets.iter().map(|target| mention(&target.table, Usage::Write)));
                let errors = load.targets.iter().flat_map(|target| target.error_tables.iter().flatten());
                found.extend(errors.map(|table| mention(table, Usage::Local)));
                let applied = load.reads.iter().flat_map(|read| &read.applies).flat_map(|apply| &apply.statements);
                found.extend(applied.flat_map(|statement| within(statement.span.range())));
                continue;
            }
            StatementKind::Directive(_) if broken_request(statement).is_none() => continue,
            StatementKind::Ddl(ddl) => found.extend(named_in(ddl).map(|name| mention(name, Usage::Named))),
            _ => {}
        }
        if by_statement {
            found.extend(within(statement.span.range()));
        }
    }
    found.sort_by_key(|mention| mention.at);
    found
}

/// A name that no keyword marks.
fn named_in(ddl: &Ddl) -> Option<&Name> {
    match ddl {
        Ddl::CreateSynonym { target, .. } => Some(target),
        Ddl::CreateIndex(index) => Some(&index.table),
        Ddl::RenameTable(from, _) => Some(from),
        Ddl::CopyTable(_, copy) if let CopySource::Table(name) = &copy.source => Some(name),
        Ddl::CreateRoutine(_, routine) if let RoutineKind::Trigger { table, .. } = &routine.kind => Some(table),
        _ => None,
    }
}

fn fits(usage: Usage, kind: Kind) -> bool {
    match usage {
        Usage::Read | Usage::Write => matches!(kind, Kind::Table | Kind::View | Kind::Function | Kind::Synonym),
        Usage::Execute => matches!(kind, Kind::Procedure | Kind::Macro | Kind::Function | Kind::Synonym),
        Usage::Named => kind != Kind::Type,
        Usage::Function => matches!(kind, Kind::Function | Kind::Synonym),
        Usage::Type => kind == Kind::Type,
        Usage::Local => kind == Kind::Table,
        Usage::Database => false,
    }
}

/// Whether the engine provides it.
fn is_system(name: &ObjectName) -> bool {
    const SCHEMAS: [&str; 7] = ["sys", "information_schema", "dbc", "sys_calendar", "syslib", "td_sysfnlib", "sqlj"];
    SCHEMAS.contains(&name.schema.as_str())
        || ["master", "msdb", "tempdb"].contains(&name.database.as_str())
        || (name.schema.is_empty()
            && (["inserted", "deleted"].contains(&name.object.as_str())
                || ["sp_", "xp_", "sys"].iter().any(|prefix| name.object.starts_with(prefix))))
}

/// A name as the catalog has it, where `database` is in use. Teradata's databases are its schemas.
pub fn full_name(parts: &[&str], database: &str, dialect: Dialect) -> ObjectName {
    let part = |from_end, usual| parts.iter().nth_back(from_end).copied().filter(|it| !it.is_empty()).unwrap_or(usual);
    let (database, schema) = match dialect {
        Dialect::Teradata => ("", part(1, database)),
        _ => (part(2, database), Some(part(1, "")).filter(|schema| !same_name(schema, "dbo")).unwrap_or_default()),
    };
    ObjectName { database: database.into(), schema: schema.into(), object: part(0, "").into() }
}

/// Where a name stands.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub file: usize,
    pub dialect: Dialect,
    /// The name of the object that uses it.
    pub own: Option<&'a ObjectName>,
}

/// The objects, by the last part of their names.
pub struct Index(FxHashMap<String, Vec<ObjectId>>);

impl Index {
    pub fn of(objects: &[Object]) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (id, name) in objects.iter().enumerate().filter_map(|(id, it)| Some((id, it.declared.as_ref()?))) {
            index.entry(name_key(&name.object).into()).or_default().push(id);
        }
        Self(index)
    }

    /// The object that a name most likely means. Of two with one name, that is the one in the same file, then one
    /// that no script makes, then the first.
    pub fn find(
        &self,
        name: &ObjectName,
        scope: Scope,
        objects: &[Object],
        fits: impl Fn(Kind) -> bool,
    ) -> Option<ObjectId> {
        let is_open = |part: &str| part.contains(['$', '@', '&', '<', '{']);
        let distance = |it: &ObjectName| {
            let schema = match () {
                () if name.schema.is_empty() && scope.own.is_some_and(|own| same_name(&own.schema, &it.schema)) => 0,
                () if same_name(&name.schema, &it.schema) => 1,
                () if is_open(&name.schema) || is_open(&it.schema) => 2,
                // The logon tells Teradata's default database.
                () if scope.dialect == Dialect::Teradata && (name.schema.is_empty() || it.schema.is_empty()) => 2,
                () => return None,
            };
            let is_unknown = |part: &str| part.is_empty() || is_open(part);
            let is_same = same_name(&name.database, &it.database);
            (is_same || is_unknown(&name.database) || is_unknown(&it.database)).then_some((schema, !is_same))
        };
        let ranked = self.0.get(name_key(&name.object).as_str())?.iter().filter_map(|&id| {
            let object = &objects[id];
            let distance = distance(object.declared.as_ref().filter(|_| fits(object.kind))?)?;
            Some((distance, object.file != scope.file, object.made_by.is_some(), id))
        });
        ranked.min().map(|(.., id)| id)
    }
}
