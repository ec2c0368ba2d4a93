//! The objects that exist at one moment.

mod name;
mod replays;
mod table;
mod trigger;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ecow::EcoString;
pub use name::*;
pub(crate) use replays::Replays;
pub use table::*;
pub use trigger::*;

use crate::plan::{Program, Sequence, TableId};
use crate::syntax::ast::{self, ObjectKind, name_key, same_name};
use crate::value::Type;

/// Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    lasting: Arc<Lasting>,
    temporary: Vec<Option<Entry>>,
    /// Temporary tables before this one belong to callers, and the running routine can hide them with its own.
    first_temporary: usize,
    /// The database in use, and the name of the one in which the schema starts, once a USE has told it.
    database: EcoString,
    home: Option<EcoString>,
    /// The schema of a name that gives none.
    default_schema: EcoString,
    identity_insert: Option<TableId>,
    fingerprint: u64,
}

#[derive(Clone, Debug, Default)]
struct Lasting {
    objects: BTreeMap<(Namespace, ObjectName), Entry>,
    /// For the key of a bare name, the objects that have that name or are tied to a table of that name.
    related: BTreeMap<EcoString, BTreeSet<(Namespace, ObjectName)>>,
    /// A name keeps its table's place even after a DROP, so a table that is made again is the same output.
    places: BTreeMap<ObjectName, usize>,
    tables: Vec<Arc<Table>>,
    fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Namespace {
    Objects,
    Types,
    Schemas,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: ObjectName,
    pub object: Object,
    stamp: u64,
}

#[derive(Clone, Debug)]
pub enum Object {
    Table(Arc<Table>),
    View(Arc<ast::View>),
    Synonym(ast::Name),
    AliasType { base: Type, nullable: bool },
    TableType(Arc<Table>),
    Routine(Arc<Routine>),
    Trigger(Arc<Trigger>),
    Sequence(Arc<Sequence>),
    Schema,
}

/// A procedure or function.
#[derive(Debug)]
pub struct Routine {
    pub definition: Arc<ast::Routine>,
    /// Fails if the routine is not modelled.
    pub program: crate::error::Result<Arc<Program>>,
}

/// What a routine's end puts back.
pub struct Scope {
    first_temporary: usize,
    database: EcoString,
    identity_insert: Option<TableId>,
}

#[derive(Clone, Debug)]
pub enum Change {
    Put(Entry),
    Remove(Entry),
    Use(EcoString),
    DefaultSchema(EcoString),
    IdentityInsert(Option<TableId>),
}

impl Catalog {
    /// Equal for two catalogs under which every statement binds alike, so it keys the cache of plans.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn get(&self, namespace: Namespace, name: &ObjectName) -> Option<&Entry> {
        if name.is_temporary() {
            return self.temporary.iter().rev().flatten().find(|entry| same_name(&entry.name.object, &name.object));
        }
        let of_session = || self.session_tables().filter(|_| namespace == Namespace::Objects);
        let find = |name: &ObjectName| {
            let key = (namespace, name.key());
            let is_meant = |entry: &&Entry| same_name(&entry.name.object, &key.1.object) && entry.name.key() == key.1;
            of_session().rfind(is_meant).or_else(|| self.lasting.objects.get(&key))
        };
        // A schema that never says which database it is for may be the one that the name means.
        let at_home = || find(&ObjectName { database: EcoString::new(), ..name.clone() });
        find(name).or_else(|| (self.home.is_none() && !self.has_database(&name.database)).then(at_home)?)
    }

    /// The one object that a name can mean if each placeholder in it stands for anything.
    pub fn only_match(&self, namespace: Namespace, name: &ObjectName) -> Option<&Entry> {
        if ![&name.database, &name.schema].into_iter().any(|part| is_placeholder(part)) {
            return None;
        }
        // A placeholder for the schema may hold the database too.
        let fits = |entry: &&Entry| {
            entry.object.namespace() == namespace
                && same_name(&entry.name.object, &name.object)
                && (is_placeholder(&name.schema) || same_name(&entry.name.schema, &name.schema))
        };
        let mut found = self.related_to(&name.object).filter(fits);
        found.next().filter(|_| found.next().is_none())
    }

    /// The one object of this name in any schema, for a script that leaves its default schema to the logon.
    pub fn in_any_schema(&self, namespace: Namespace, object: &str) -> Option<&Entry> {
        let fits = |entry: &&Entry| entry.object.namespace() == namespace && same_name(&entry.name.object, object);
        let mut found = self.related_to(object).chain(self.session_tables()).filter(fits);
        found.next().filter(|_| found.next().is_none())
    }

    /// The volatile and global temporary tables, which no routine's end drops.
    pub fn session_tables(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.temporary.iter().flatten().filter(|entry| !entry.name.is_transient())
    }

    pub fn default_schema(&self) -> &EcoString {
        &self.default_schema
    }

    pub fn table(&self, name: &ObjectName) -> Option<&Arc<Table>> {
        self.get(Namespace::Objects, name)?.object.as_table()
    }

    pub fn sequence(&self, name: &ObjectName) -> Option<&Arc<Sequence>> {
        if let Object::Sequence(sequence) = &self.get(Namespace::Objects, name)?.object { Some(sequence) } else { None }
    }

    /// The system-versioned table that keeps its history under this name.
    pub fn versioned_into(&self, history: &ObjectName) -> Option<&Arc<Table>> {
        let mut tables = self.related_to(&history.object).filter_map(|entry| entry.object.as_table());
        tables.find(|table| table.history.as_ref().is_some_and(|name| name.key() == history.key()))
    }

    /// The lasting objects, by name.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lasting.objects.values()
    }

    /// Those of [`entries`](Self::entries) that have this name, or that may be tied to a table that has it.
    fn related_to(&self, object: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.lasting
            .related
            .get(&name_key(object))
            .into_iter()
            .flatten()
            .filter_map(|key| self.lasting.objects.get(key))
    }

    /// The foreign keys that refer to a table, each with its own table.
    pub fn children_of<'a>(&'a self, parent: &Table) -> impl Iterator<Item = (&'a Table, &'a ForeignKey)> + use<'a> {
        let (id, name) = (parent.id, parent.name.object.clone());
        let tables = self.related_to(&name).filter_map(|entry| entry.object.as_table());
        tables.flat_map(|child| child.foreign_keys.iter().map(move |key| (&**child, key))).filter(move |(_, key)| {
            same_name(&key.parent.object, &name) && self.table(&key.parent).is_some_and(|parent| parent.id == id)
        })
    }

    /// Every lasting table by its place, including those since dropped.
    pub fn lasting_tables(&self) -> &[Arc<Table>] {
        &self.lasting.tables
    }

    /// Where a new table of this name will be kept.
    pub fn place_for(&self, name: &ObjectName) -> TableId {
        match name.is_temporary() {
            true => self.temporary_place(),
            false => TableId::Lasting(self.lasting.places.get(&name.key()).map_or(self.lasting.tables.len(), |at| *at)),
        }
    }

    pub fn temporary_place(&self) -> TableId {
        TableId::Temporary(self.temporary.len())
    }

    /// The database that a name means when it gives this one, or none.
    pub fn database_for(&self, written: &str) -> EcoString {
        match &self.home {
            _ if written.is_empty() => self.database.clone(),
            Some(home) if same_name(home, written) => EcoString::new(),
            _ => written.into(),
        }
    }

    /// What a script would call the database. That of the schema has no name until a USE tells it.
    pub fn database_name(&self, database: &EcoString) -> Option<EcoString> {
        if database.is_empty() { self.home.clone() } else { Some(database.clone()) }
    }

    pub fn temporary_entries(&self) -> impl Iterator<Item = &Entry> {
        self.temporary.iter().flatten()
    }

    pub fn identity_insert(&self) -> Option<TableId> {
        self.identity_insert
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Put(entry) | Change::Remove(entry) => {
                let kept = matches!(change, Change::Put(_)).then(|| entry.clone());
                match entry.object.as_table().map(|table| table.id) {
                    Some(TableId::Temporary(at)) => self.set_temporary(at, kept),
                    _ => Arc::make_mut(&mut self.lasting).set((entry.object.namespace(), entry.name.key()), kept),
                }
            }
            Change::Use(database) => {
                if self.home.is_none() && !self.has_database(database) {
                    self.home = Some(database.clone());
                }
                self.database = self.database_for(database);
            }
            Change::DefaultSchema(schema) => self.default_schema = schema.clone(),
            Change::IdentityInsert(table) => self.identity_insert = *table,
        }
        self.refresh();
    }

    /// Whether creating an object of this name would clash with one that exists.
    pub fn is_taken(&self, namespace: Namespace, name: &ObjectName) -> bool {
        let is_callers = |table: &Arc<Table>| {
            name.is_temporary() && matches!(table.id, TableId::Temporary(at) if at < self.first_temporary)
        };
        self.get(namespace, name).is_some_and(|entry| !entry.object.as_table().is_some_and(is_callers))
    }

    pub fn open_scope(&mut self) -> Scope {
        let (database, identity_insert) = (self.database.clone(), self.identity_insert);
        let first_temporary = std::mem::replace(&mut self.first_temporary, self.temporary.len());
        if first_temporary != self.first_temporary {
            self.refresh();
        }
        Scope { first_temporary, database, identity_insert }
    }

    /// Drops the scope's temporary tables, and returns the place of the first.
    pub fn close_scope(&mut self, outer: Scope) -> usize {
        let outlives = |entry: &Option<Entry>| entry.as_ref().is_some_and(|entry| !entry.name.is_transient());
        let kept = self.temporary.iter().rposition(outlives).map_or(0, |last| last + 1);
        let first = std::mem::replace(&mut self.first_temporary, outer.first_temporary).max(kept);
        if !self.temporary.is_empty()
            || self.database != outer.database
            || self.identity_insert != outer.identity_insert
        {
            (self.database, self.identity_insert) = (outer.database, outer.identity_insert);
            self.drop_temporaries(first);
        }
        first
    }

    pub fn drop_temporaries(&mut self, first: usize) {
        self.temporary.truncate(first);
        self.refresh();
    }

    /// Puts back the objects of an earlier moment, but not the database in use or the scope.
    pub fn restore(&mut self, earlier: Catalog) {
        (self.lasting, self.temporary) = (earlier.lasting, earlier.temporary);
        self.refresh();
    }

    fn refresh(&mut self) {
        let in_use = self.temporary.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.temporary.resize(in_use.max(self.first_temporary), None);
        let temporary: Vec<_> = self.temporary.iter().map(|entry| entry.as_ref().map(|entry| entry.stamp)).collect();
        self.fingerprint = hash((
            self.lasting.fingerprint,
            temporary,
            self.first_temporary,
            &self.database,
            &self.home,
            &self.default_schema,
            self.identity_insert,
        ));
    }

    /// The catalog that a new session finds: without `#tables`, and with the others in consecutive places.
    pub fn for_new_session(&self) -> Catalog {
        let mut fresh = Catalog { home: self.home.clone(), ..Catalog::default() };
        for table in self.lasting.tables.iter().filter(|table| self.table(&table.name).is_some()) {
            let table = Table { id: fresh.place_for(&table.name), ..Table::clone(table) };
            fresh.apply(&Change::put(table.name.clone(), Object::Table(Arc::new(table))));
        }
        for entry in self.entries().filter(|entry| entry.object.as_table().is_none()).chain(self.session_tables()) {
            fresh.apply(&Change::Put(entry.clone()));
        }
        fresh
    }

    /// A catalog of just these entries, from whichever catalogs.
    pub fn of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Catalog {
        let mut fresh = Catalog::default();
        for mut entry in entries.cloned() {
            if let Object::Table(table) = &mut entry.object {
                Arc::make_mut(table).id = match table.id {
                    TableId::Temporary(_) => fresh.temporary_place(),
                    _ => fresh.place_for(&table.name),
                };
            }
            fresh.apply(&Change::Put(entry));
        }
        fresh
    }

    /// Puts back the temporary tables and the default schema with which a session starts.
    pub fn reopen(&mut self, first: &Catalog) {
        (self.temporary, self.default_schema) = (first.temporary.clone(), first.default_schema.clone());
        self.refresh();
    }

    fn has_database(&self, database: &str) -> bool {
        database.is_empty() || self.entries().any(|entry| same_name(&entry.name.database, database))
    }

    fn set_temporary(&mut self, at: usize, entry: Option<Entry>) {
        self.temporary.resize(self.temporary.len().max(at + 1), None);
        self.temporary[at] = entry;
    }
}

impl Lasting {
    fn set(&mut self, key: (Namespace, ObjectName), entry: Option<Entry>) {
        if let Some(table) = entry.as_ref().and_then(|entry| entry.object.as_table()) {
            if let Some(at) = self.places.get(&key.1) {
                self.tables[*at] = table.clone();
            } else {
                self.fingerprint ^= hash((&key, self.tables.len()));
                self.places.insert(key.1.clone(), self.tables.len());
                self.tables.push(table.clone());
            }
        }
        self.fingerprint ^= self.objects.remove(&key).map_or(0, |old| old.stamp);
        if let Some(entry) = entry {
            for name in entry.object.tied_tables().into_iter().chain([&entry.name]) {
                self.related.entry(name_key(&name.object)).or_default().insert(key.clone());
            }
            self.fingerprint ^= entry.stamp;
            self.objects.insert(key, entry);
        }
    }
}

impl Object {
    pub fn as_table(&self) -> Option<&Arc<Table>> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    fn tied_tables(&self) -> Vec<&ObjectName> {
        match self {
            Self::Table(table) => table.foreign_keys.iter().map(|key| &key.parent).chain(&table.history).collect(),
            Self::Trigger(trigger) => vec![&trigger.parent],
            _ => Vec::new(),
        }
    }

    pub fn kind(&self) -> ObjectKind {
        match self {
            Self::Table(_) => ObjectKind::Table,
            Self::View(_) => ObjectKind::View,
            Self::Synonym(_) => ObjectKind::Synonym,
            Self::AliasType { .. } | Self::TableType(_) => ObjectKind::Type,
            Self::Routine(routine) => match routine.definition.kind {
                ast::RoutineKind::Procedure | ast::RoutineKind::Macro => ObjectKind::Procedure,
                _ => ObjectKind::Function,
            },
            Self::Schema => ObjectKind::Schema,
            Self::Trigger(_) => ObjectKind::Trigger,
            Self::Sequence(_) => ObjectKind::Sequence,
        }
    }

    pub fn namespace(&self) -> Namespace {
        Namespace::of(self.kind())
    }
}

impl Namespace {
    pub fn of(kind: ObjectKind) -> Self {
        match kind {
            ObjectKind::Type => Self::Types,
            ObjectKind::Schema => Self::Schemas,
            _ => Self::Objects,
        }
    }
}

impl Change {
    pub fn put(name: ObjectName, object: Object) -> Self {
        Self::Put(Entry { name, object, stamp: unique_stamp() })
    }
}

/// A number that no other call returns. It keys caches, and no output depends on it.
pub fn unique_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    hash(NEXT.fetch_add(1, Ordering::Relaxed))
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
