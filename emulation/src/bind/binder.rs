//! The state of binding one statement, and the names of catalog objects.

use std::sync::Arc;

use ecow::EcoString;

use super::cte::CteBinding;
use super::growth::Growth;
use super::rules::{Cast, Context, Rules, TypePlace, Typed};
use super::scope::{Level, Relation};
use super::sequence::Draws;
use super::versioning::Versions;
use crate::catalog::{Catalog, Entry, Namespace, Object, ObjectName, Table};
use crate::error::{Error, Fault, Result};
use crate::hazards::Sites;
use crate::plan::{Expr, Kernel, Program, Slot, TableId, Variable};
use crate::settings::Settings;
use crate::source::Span;
use crate::syntax::ast::{self, DataType};
use crate::value::{Type, Value};

/// Views and CTEs are bound afresh at each use, so a short statement can stand for a huge one.
const MOST_SLOTS: u32 = 1_000_000;
const MOST_NESTED_VIEWS: usize = 32;

pub struct Binder<'a> {
    pub rules: &'static dyn Rules,
    pub catalog: &'a Catalog,
    pub settings: &'a Settings,
    pub purpose: Purpose,
    pub names: Names<'a>,
    pub slot_count: u32,
    pub growth: Growth,
    /// The level and slot of each column named so far. See [`Binder::formed`].
    pub resolved: Vec<(usize, Slot)>,
    /// Each scan of a table, by which a write through a view or CTE finds its rows.
    pub scans: Vec<TableScan>,
    /// Makes the next scan of this table stand for one row, which is in these slots.
    pub stand_in: Option<(TableId, Vec<Slot>)>,
    pub draws: Draws,
    pub versions: Option<Versions>,
    /// The OUTPUT of the write that stands in the statement's FROM clause.
    pub nested_output: Option<Relation>,
    pub hints: ast::QueryHints,
    pub sites: Sites,
    /// See [`Binder::joining_named`].
    pub unjoined: Option<ast::Name>,
    /// For dynamic SQL: the values that the statement needs before it can be bound, those that it has been given,
    /// and the text that they made.
    pub wanted: Vec<Expr>,
    pub given: &'a [Value],
    pub built: Option<EcoString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Run,
    /// Looking over a script without running it. Which DROP will run is unknown, so CREATE replaces.
    Survey,
    /// Reading a schema, whose views and foreign keys may name tables that come later.
    Schema,
}

/// What a name can mean. A view's body starts afresh.
#[derive(Default)]
pub struct Names<'a> {
    pub levels: Vec<Level>,
    pub ctes: Vec<CteBinding>,
    pub program: Option<&'a Program>,
    /// The position of the instruction being bound.
    pub instruction: usize,
    /// Those of the program's variables that have been declared.
    pub variables: &'a [Variable],
    /// The arguments of an inline function.
    pub parameters: Vec<(EcoString, Typed)>,
    pub table_parameters: Vec<Arc<Table>>,
    /// The database of the object whose body this is.
    pub database: Option<EcoString>,
    depth: usize,
}

pub struct TableScan {
    pub table: Arc<Table>,
    pub row_id: Slot,
}

impl<'a> Binder<'a> {
    pub fn new(rules: &'static dyn Rules, catalog: &'a Catalog, settings: &'a Settings, purpose: Purpose) -> Self {
        Self {
            rules,
            catalog,
            settings,
            purpose,
            names: Names::default(),
            slot_count: 0,
            growth: Growth::default(),
            resolved: Vec::new(),
            scans: Vec::new(),
            stand_in: None,
            draws: Draws::default(),
            versions: None,
            nested_output: None,
            hints: ast::QueryHints::default(),
            sites: Sites::default(),
            unjoined: None,
            wanted: Vec::new(),
            given: &[],
            built: None,
        }
    }

    pub fn cx(&mut self, span: Span) -> Context<'_> {
        Context { settings: self.settings, span, sites: &mut self.sites }
    }

    pub fn slot(&mut self) -> Slot {
        self.slot_count += 1;
        Slot(self.slot_count - 1)
    }

    pub fn slots(&mut self, count: usize) -> Vec<Slot> {
        (0..count).map(|_| self.slot()).collect()
    }

    pub fn check_size(&self) -> Result<()> {
        match self.slot_count > MOST_SLOTS {
            true => Err(Error::unsupported("a statement whose views and CTEs expand to over a million columns")),
            false => Ok(()),
        }
    }

    /// Binds part of a stored object, which sees none of the statement's names.
    pub fn inside<T>(&mut self, object: &ObjectName, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.names.depth == MOST_NESTED_VIEWS {
            return Err(Error::invalid(217, "Maximum view or function nesting level exceeded (limit 32)."));
        }
        let fresh = Names { database: Some(object.database.clone()), depth: self.names.depth + 1, ..Names::default() };
        let (outer, resolved) = (std::mem::replace(&mut self.names, fresh), self.resolved.len());
        let bound = bind(self);
        self.names = outer;
        self.resolved.truncate(resolved);
        bound
    }

    /// Binds something that is not the script's own code, or is bound only to be looked at.
    pub fn muted<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let was_muted = std::mem::replace(&mut self.sites.muted, true);
        let bound = bind(self);
        self.sites.muted = was_muted;
        bound
    }

    pub fn implicit(&mut self, value: Typed, to: Type, span: Span) -> Result<Typed> {
        self.rules.cast(&mut self.cx(span), value, to, Cast::Implicit).map_err(|error| error.at(span))
    }

    pub fn data_type(&mut self, written: &DataType, place: TypePlace) -> Result<Type> {
        let span = written.name.span();
        if let Some(ty) = self.rules.data_type(&mut self.cx(span), written, place).map_err(|error| error.at(span))? {
            return Ok(ty);
        }
        match self.find(Namespace::Types, &written.name)?.map(|entry| &entry.object) {
            Some(Object::AliasType { base, .. }) if place == TypePlace::Declaration => Ok(*base),
            _ if place == TypePlace::Cast => {
                Err(Error::invalid(243, format!("Type {} is not a defined system type.", written.name)))
            }
            _ => Err(Error::invalid(2715, format!("Cannot find data type {}.", written.name))),
        }
        .map_err(|error| error.at(span))
    }

    pub fn object_name(&self, name: &ast::Name) -> Result<ObjectName> {
        object_name(self.catalog, name, self.names.database.as_ref())
    }

    pub fn find(&self, namespace: Namespace, name: &ast::Name) -> Result<Option<&'a Entry>> {
        let full = self.object_name(name)?;
        let found = self.catalog.get(namespace, &full).or_else(|| self.catalog.only_match(namespace, &full));
        Ok(found.or_else(|| self.loosely(namespace, name)).filter(|entry| !self.misspells_object(name, &entry.name)))
    }

    /// An object that was declared without a database may be in any. A name without one may mean any, unless
    /// DATABASE has said which, and that does not bind the names in a view.
    fn loosely(&self, namespace: Namespace, name: &ast::Name) -> Option<&'a Entry> {
        if !self.rules.habits().databases_are_schemas {
            return None;
        }
        let object = &name.last().text;
        let is_open = name.qualifier().is_empty() && (self.catalog.default_schema().is_empty() || self.names.depth > 0);
        let anywhere = || self.catalog.in_any_schema(namespace, object).filter(|_| is_open);
        self.catalog.get(namespace, &ObjectName::bare(object.clone())).or_else(anywhere)
    }

    /// The object that a name means, through a synonym.
    pub fn object(&self, name: &ast::Name) -> Result<Option<&'a Entry>> {
        match self.find(Namespace::Objects, name)? {
            Some(Entry { object: Object::Synonym(target), .. }) => self.find(Namespace::Objects, target),
            entry => Ok(entry),
        }
    }

    pub fn table(&self, name: &ast::Name) -> Result<&'a Arc<Table>> {
        let table = self.object(name)?.and_then(|entry| entry.object.as_table());
        table.ok_or_else(|| Error::from(Fault::UnknownTable(name.to_string())).at(name.span()))
    }
}

/// The name in full. `own_database` is that of the view or routine in which it stands.
pub fn object_name(catalog: &Catalog, name: &ast::Name, own_database: Option<&EcoString>) -> Result<ObjectName> {
    let part = |from_end: usize| name.0.iter().nth_back(from_end).map_or("", |part| &part.text);
    if !part(3).is_empty() {
        return Err(Error::unsupported(format!("the linked server in {name}")).at(name.span()));
    }
    let bare = ObjectName::bare(part(0));
    if bare.is_transient() {
        return Ok(bare);
    }
    let database =
        own_database.filter(|_| part(2).is_empty()).cloned().unwrap_or_else(|| catalog.database_for(part(2)));
    let is_default = part(1).is_empty() || ast::same_name(part(1), "dbo");
    Ok(ObjectName {
        database,
        schema: if is_default { catalog.default_schema().clone() } else { part(1).into() },
        ..bare
    })
}

/// Puts off "not modelled" until the value is needed, so that a column which nothing reads costs no verdict.
pub fn unless_needed(bound: Result<Expr>) -> Result<Expr> {
    match bound {
        Err(error) if !error.is_catchable() => {
            Ok(Expr::Call(Kernel::lenient("unsupported", move |_| Err(error.clone())), Vec::new()))
        }
        bound => bound,
    }
}
