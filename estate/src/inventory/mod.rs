//! What a folder or zip of SQL holds: its files, its objects, and how they depend on each other.
//!
//! [`tree`] reads the files, `language` tells what each is written in, `units` cuts it into statements and `objects`
//! gathers those. `mentions` finds the names that an object uses, from its words, so that code with a syntax error
//! still has them. `links` resolves the names, and `order` sorts the objects.

mod created;
mod language;
mod links;
mod mentions;
mod objects;
mod order;
mod text;
pub mod tree;
mod units;

use std::collections::VecDeque;
use std::path::Path;

pub use created::{Created, created};
pub use language::guess_dialect;
pub(crate) use mentions::reads_itself;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::{Dialect, Language, Source};
use sqlparity_harness::{InputError, contained};
pub use tree::{TextFile, read_tree};
pub(crate) use units::{Unit, leaves};

/// A place in [`Inventory::objects`].
pub type ObjectId = usize;

#[derive(Debug)]
pub struct Inventory {
    pub dialect: Dialect,
    /// By path.
    pub files: Vec<File>,
    /// By file, and then by line.
    pub objects: Vec<Object>,
    /// Every object, after those that it refers to and, outside cycles, after those that write what it reads.
    pub order: Vec<ObjectId>,
    /// Groups of objects that each refer to all the others, directly or not.
    pub cycles: Vec<Vec<ObjectId>>,
    /// Each object's place in the order.
    ranks: Vec<usize>,
}

#[derive(Debug)]
pub struct File {
    /// Within the folder or zip, with `/` between its parts.
    pub path: String,
    pub language: Language,
    /// All of it, with the files that it runs. Empty if it cannot be read.
    pub source: Source,
    /// Why it cannot be read, or else its syntax errors.
    pub errors: Vec<InputError>,
}

#[derive(Debug)]
pub struct Object {
    /// Unique and stable: `schema.object` as declared, or a script's path. A repeated name gains ` (path)`.
    pub name: String,
    /// `None` for a script.
    pub declared: Option<ObjectName>,
    pub kind: Kind,
    pub language: Language,
    /// A place in [`Inventory::files`].
    pub file: usize,
    pub line: u32,
    /// Its first syntax error.
    pub error: Option<InputError>,
    /// The first object with the same name.
    pub duplicate_of: Option<ObjectId>,
    /// For a table that a script makes as part of its work, that script.
    pub made_by: Option<ObjectId>,
    /// The objects that its own text names, sorted.
    pub refers_to: Vec<ObjectId>,
    /// The tables and views that its own text reads, and those that it writes.
    pub reads: Vec<ObjectId>,
    pub writes: Vec<ObjectId>,
    pub referred_by: Vec<ObjectId>,
    pub written_by: Vec<ObjectId>,
    /// The tables and routines that it names and that no file defines, each with its first line.
    pub missing: Vec<(String, u32)>,
    /// Its own statements.
    pub(crate) units: Vec<Unit>,
    /// A table's ALTERs, indexes and seed rows, from any file.
    pub(crate) additions: Vec<Unit>,
    /// The triggers on it.
    pub(crate) triggers: Vec<ObjectId>,
    /// Of the tables that scripts make, those that its own text makes too, or alone.
    pub(crate) makes: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Table,
    View,
    Procedure,
    Function,
    Macro,
    Trigger,
    Type,
    Sequence,
    Synonym,
    JoinIndex,
    Script,
    /// A script that loads a file.
    Load,
}

impl Inventory {
    /// Reads a file, a folder or a zip. Without a dialect, it takes the one that the files suggest.
    ///
    /// Only a path that cannot be opened, or that holds no SQL, is an error. The threads of rayon's current pool need
    /// the stack that the parser asks for.
    pub fn read(path: &Path, language: Option<Language>) -> Result<Self, InputError> {
        let files = read_tree(path)?;
        let language = language.unwrap_or_else(|| guess_dialect(&files).into());
        Ok(Self::of(&files, language))
    }

    /// The language's client is that of the files that show no sign of their own.
    pub fn of(texts: &[TextFile], language: Language) -> Self {
        let read = |(at, file): (usize, &TextFile)| {
            let of = |file: &TextFile| units::of_file(at, file, texts, language);
            let unread =
                |panic| TextFile { path: file.path.clone(), text: Err(InputError::in_file(&file.path, panic)) };
            contained(|| of(file)).unwrap_or_else(|panic| of(&unread(panic)))
        };
        let (files, units): (Vec<_>, Vec<_>) = texts.par_iter().enumerate().map(read).unzip();
        let mut objects = objects::gather(&files, units, language.dialect);
        let declared = links::link(&mut objects, &files);
        let (order, cycles) = order::sort(&objects, &declared);
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &id)| ranks[id] = rank);
        Self { dialect: language.dialect, files, objects, order, cycles, ranks }
    }

    /// The object's own statements, named by its file and each on its true line. For a table, the CREATE alone.
    pub fn source(&self, id: ObjectId) -> Source {
        text::source(&self.files, &self.objects[id].units)
    }

    /// The object's statements, in a form that moving it within its file does not change.
    /// A table's ALTERs, indexes and seed rows follow it.
    pub fn text(&self, id: ObjectId) -> String {
        text::compact(&self.files, self.objects[id].all_units())
    }

    /// What must exist before the object can run, in dependency order: all that it refers to, directly or not, which
    /// takes in foreign-key parents, and the triggers on what any of those writes. Never the object itself,
    /// nor a script's table that the object, or a routine that it calls, makes for itself.
    pub fn closure(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut found = self.reach(id, usize::MAX, |_, _| true);
        let first_of_name = |table: ObjectId| self.objects[table].duplicate_of.unwrap_or(table);
        let made = found.iter().chain([&id]).flat_map(|&it| &self.objects[it].makes);
        let made = FxHashSet::from_iter(made.copied().map(first_of_name));
        let is_made_here = |other: ObjectId, maker| maker == id || made.contains(&first_of_name(other));
        found.retain(|&other| !self.objects[other].made_by.is_some_and(|maker| is_made_here(other, maker)));
        found
    }

    /// The DDL of the object's closure, ready for `Schema::load`. For a table, that takes in the table itself.
    pub fn ddl(&self, id: ObjectId) -> Vec<Source> {
        let mut needed = self.closure(id);
        needed.extend((self.objects[id].kind == Kind::Table).then_some(id));
        self.ddl_of(&needed)
    }

    /// The DDL of just these objects, in an order in which it runs.
    pub fn ddl_of(&self, ids: &[ObjectId]) -> Vec<Source> {
        self.steps(ids).into_iter().map(|units| text::source(&self.files, units)).collect()
    }

    /// The objects whose faults can reach this one: those that it refers to, and those that write what it reads.
    pub fn upstream(&self, id: ObjectId) -> Vec<ObjectId> {
        let object = &self.objects[id];
        let writers = object.reads.iter().flat_map(|&table| &self.objects[table].written_by);
        let mut found = Vec::from_iter(object.refers_to.iter().chain(writers).copied());
        found.retain(|&other| self.ranks[other] < self.ranks[id]);
        found.sort_by_key(|&other| self.ranks[other]);
        found.dedup();
        found
    }

    /// Whether it comes before the other in the order.
    pub fn precedes(&self, id: ObjectId, other: ObjectId) -> bool {
        self.ranks[id] < self.ranks[other]
    }

    /// Whether nothing refers to it. Scripts, triggers and join indexes need no caller, and so never are.
    pub fn is_unreferenced(&self, id: ObjectId) -> bool {
        let object = &self.objects[id];
        let needs_caller = !object.kind.is_script() && !matches!(object.kind, Kind::Trigger | Kind::JoinIndex);
        needs_caller && object.referred_by.is_empty()
    }

    /// These objects and all in their closures, in groups. Whatever is in an object's closure and precedes it is in an
    /// earlier group.
    pub(crate) fn waves(&self, wanted: impl Iterator<Item = ObjectId>) -> Vec<Vec<ObjectId>> {
        let uses = Vec::from_iter((0..self.objects.len()).map(|id| self.uses(id).collect()));
        order::waves(&uses, &self.order, wanted)
    }

    /// For each object, whether it is one of these, or has one in its closure.
    pub(crate) fn users_of(&self, used: impl Iterator<Item = ObjectId>) -> Vec<bool> {
        let mut users = vec![Vec::new(); self.objects.len()];
        (0..users.len()).for_each(|id| self.uses(id).for_each(|used| users[used].push(id)));
        order::reached(&users, used)
    }

    /// What the object refers to and fires.
    fn uses(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        let object = &self.objects[id];
        let fired = object.writes.iter().flat_map(|&table| &self.objects[table].triggers);
        object.refers_to.iter().chain(fired).copied()
    }

    /// What the object refers to and fires, and so on along up to `depth` links that are `followed`, in dependency order.
    pub(crate) fn reach(
        &self,
        id: ObjectId,
        depth: usize,
        followed: impl Fn(ObjectId, ObjectId) -> bool,
    ) -> Vec<ObjectId> {
        let (mut seen, mut waiting) = (FxHashSet::from_iter([id]), VecDeque::from([(id, 0)]));
        let mut found = Vec::new();
        while let Some((at, links)) = waiting.pop_front().filter(|&(_, links)| links < depth) {
            for next in self.uses(at).filter(|&next| followed(at, next) && seen.insert(next)) {
                found.push(next);
                waiting.push_back((next, links + 1));
            }
        }
        found.sort_by_key(|&other| self.ranks[other]);
        found
    }

    /// The objects' statements, in runs from one file. In a cycle, a table's additions wait for all the CREATEs.
    fn steps(&self, ids: &[ObjectId]) -> Vec<&[Unit]> {
        let mut ids = ids.to_vec();
        ids.sort_by_key(|&id| self.ranks[id]);
        let (mut steps, mut last) = (Vec::new(), Vec::new());
        for id in ids {
            let object = &self.objects[id];
            steps.push(&object.units[..]);
            let waits = object.refers_to.iter().any(|&other| self.ranks[other] > self.ranks[id]);
            let additions = object.additions.chunk_by(|a, b| a.file == b.file && a.range.end <= b.range.start);
            if waits { &mut last } else { &mut steps }.extend(additions);
        }
        steps.extend(last);
        steps
    }
}

impl Object {
    pub(crate) fn all_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().chain(&self.additions)
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::View => "view",
            Self::Procedure => "procedure",
            Self::Function => "function",
            Self::Macro => "macro",
            Self::Trigger => "trigger",
            Self::Type => "type",
            Self::Sequence => "sequence",
            Self::Synonym => "synonym",
            Self::JoinIndex => "join index",
            Self::Script => "script",
            Self::Load => "load",
        }
    }

    pub fn is_script(self) -> bool {
        matches!(self, Self::Script | Self::Load)
    }
}
