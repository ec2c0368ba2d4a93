//! The tables and columns that an expression can see.

use std::hash::BuildHasher;
use std::sync::Arc;

use ecow::EcoString;
use rustc_hash::FxBuildHasher;

use super::alias::Listed;
use super::binder::Binder;
use super::fields::Fields;
use super::grouping::Grouping;
use super::rules::{Coercibility, Typed};
use super::window::Windows;
use crate::catalog::{ObjectName, Table};
use crate::error::{Error, Fault, Result};
use crate::plan::{Expr, Plan, Slot, SortKey};
use crate::syntax::ast::{self, Ident};
use crate::value::{Type, Value};

/// One query's FROM clause, and what its other clauses have gathered.
pub struct Level {
    pub ranges: Vec<Range>,
    pub clause: Clause,
    pub grouping: Grouping,
    pub windows: Windows,
    pub listed: Listed,
    /// Slots below this one belong to an outer query.
    pub first_slot: Slot,
}

/// The part of a query being bound, which decides where aggregates and windows may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    /// ON, WHERE, SET and anything else that sees rows before they are grouped.
    Rows,
    GroupBy,
    AggregateArgument,
    Having,
    WindowArgument,
    /// The select list.
    Output,
    OrderBy,
}

/// A table in a FROM clause.
#[derive(Clone)]
pub struct Range {
    pub alias: EcoString,
    /// The table or view, if it is one.
    pub object: Option<ObjectName>,
    /// The schema by which the statement named it, which may not be its own.
    pub written_schema: Option<Ident>,
    pub aliased: bool,
    pub fields: Fields,
    /// Whether it has more columns than are modelled, as a catalog view does.
    pub is_partial: bool,
    /// Whether its columns can be named only with its alias.
    pub needs_qualifier: bool,
    pub writable: Writable,
}

/// What a write through a range or query needs to know.
#[derive(Clone, Default)]
pub struct Writable {
    /// The scans whose rows it passes on. None, if it groups or combines rows.
    pub scans: Vec<usize>,
    /// A view WITH CHECK OPTION.
    pub checked_view: Option<(ObjectName, Arc<ast::View>)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: EcoString,
    pub slot: Slot,
    pub ty: Type,
    pub nullable: bool,
    pub coercibility: Coercibility,
    /// The value, if a select list gave it as a literal.
    pub literal: Option<Value>,
    pub is_json: bool,
    /// The scan and column that it comes from unchanged.
    pub origin: Option<(usize, usize)>,
    pub hidden: bool,
    pub format: Option<EcoString>,
}

/// A bound query.
pub struct Relation {
    pub plan: Plan,
    pub fields: Vec<Field>,
    pub order: Vec<SortKey>,
    pub writable: Writable,
    /// `SELECT @variable = value`, to be run on each row.
    pub assignments: Vec<(usize, Expr)>,
}

/// Equal for two expressions that are written alike and name the same columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form(u64);

impl Binder<'_> {
    /// Binds something that sees these tables, and hands them back with what it gathered.
    pub fn seeing<T>(&mut self, level: Level, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Level)> {
        self.names.levels.push(level);
        let bound = bind(self);
        let level = self.names.levels.pop().expect("the level was pushed");
        Ok((bound?, level))
    }

    /// Binds something that sees the rows of these tables, and hands the tables back.
    pub fn over<T>(&mut self, ranges: &mut Vec<Range>, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (bound, level) = self.seeing(Level::new(std::mem::take(ranges), Slot(0)), bind)?;
        *ranges = level.ranges;
        Ok(bound)
    }

    /// Binds a table's own expression, such as a CHECK, over a row in these slots.
    pub fn over_row<T>(&mut self, table: &Table, row: &[Slot], bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.inside(&table.name, |binder| binder.over(&mut vec![Range::of_table(table, row, None)], bind))
    }

    pub fn level(&mut self) -> Option<&mut Level> {
        self.names.levels.last_mut()
    }

    /// Binds with the level at `depth` in another clause.
    pub fn in_clause<T>(&mut self, depth: usize, clause: Clause, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.names.levels[depth].clause, clause);
        let bound = bind(self);
        self.names.levels[depth].clause = outer;
        bound
    }

    pub fn column(&mut self, name: &ast::Name) -> Result<Field> {
        let scans = &self.scans;
        let is_identity = |(scan, column): (usize, usize)| scans[scan].table.is_identity(column);
        let means_identity = name.last().is("$identity");
        for depth in (0..self.names.levels.len()).rev() {
            let is_named = |range: &&Range| {
                range.answers_to(name.qualifier())
                    && !name.qualifier().last().is_some_and(|table| self.misspells(table, &range.alias))
            };
            let mut ranges = self.names.levels[depth].ranges.iter().filter(is_named).peekable();
            let is_named_table = !name.qualifier().is_empty() && ranges.peek().is_some();
            // The catalog views do not keep the case of their columns' names.
            let is_spelled =
                |range: &Range, field: &Field| range.is_partial || !self.misspells(name.last(), &field.name);
            let mut found = ranges.flat_map(|range| {
                let any = if means_identity { &range.fields[..] } else { &[] };
                let identities = any.iter().filter(|field| field.origin.is_some_and(is_identity));
                range.fields.named(&name.last().text).chain(identities).filter(|field| is_spelled(range, field))
            });
            let first_two = (found.next().cloned(), found.next().map(drop));
            drop(found);
            match first_two {
                (Some(_), Some(_)) => return Err(Fault::AmbiguousColumn(name.last().text.to_string()).into()),
                (Some(field), None) => return Ok(self.seen_at(depth, field, name.span())),
                (None, _)
                    if self.names.levels[depth]
                        .ranges
                        .iter()
                        .any(|range| range.is_partial && range.answers_to(name.qualifier())) =>
                {
                    return Err(Error::unsupported(format!("the catalog column {name}")));
                }
                (None, _) if is_named_table => return Err(Fault::UnknownColumn(name.last().text.to_string()).into()),
                (None, _) => {}
            }
        }
        if name.last().text.starts_with('$') {
            return Err(Error::unsupported(format!("the pseudocolumn {name}")));
        }
        self.note_unjoined(name.qualifier());
        let unknown = if name.qualifier().is_empty() { Fault::UnknownColumn } else { Fault::UnknownQualifier };
        Err(unknown(name.to_string()).into())
    }

    /// A column of the level at `depth`, or the group key that stands for it.
    pub fn seen_at(&mut self, depth: usize, field: Field, span: crate::source::Span) -> Field {
        self.resolved.push((depth, field.slot));
        let level = &mut self.names.levels[depth];
        if level.clause.sees_groups() { level.grouping.key_for(field, level.clause, span) } else { field }
    }

    /// Binds an expression, and gives its form.
    pub fn formed(&mut self, expr: &ast::Expr) -> Result<(Typed, Form)> {
        let from = self.resolved.len();
        let value = self.expr(expr)?;
        Ok((value, self.form_since(from, expr)))
    }

    /// The form of some syntax, for which `resolved` had this length before it was bound.
    pub fn form_since(&self, from: usize, syntax: impl std::hash::Hash) -> Form {
        Form(FxBuildHasher.hash_one((syntax, &self.resolved[from..])))
    }

    /// The slot of the current level that holds the value. If there is none, one is added to `computed`.
    pub fn hold(&mut self, value: Expr, computed: impl FnOnce(&mut Level) -> &mut Vec<(Slot, Expr)>) -> Slot {
        let fresh = Slot(self.slot_count);
        let level = self.level().expect("only a query holds values");
        match value {
            Expr::Slot(slot) if slot >= level.first_slot => slot,
            value => {
                computed(level).push((fresh, value));
                self.slot()
            }
        }
    }
}

impl Level {
    pub fn new(ranges: Vec<Range>, first_slot: Slot) -> Self {
        Self {
            ranges,
            clause: Clause::Rows,
            grouping: Grouping::default(),
            windows: Windows::default(),
            listed: Listed::new(),
            first_slot,
        }
    }
}

impl Clause {
    pub fn sees_groups(self) -> bool {
        matches!(self, Self::Having | Self::WindowArgument | Self::Output | Self::OrderBy)
    }
}

impl Range {
    pub fn of_table(table: &Table, row: &[Slot], scan: Option<usize>) -> Self {
        let fields = table.columns.iter().zip(row).enumerate().map(|(position, (column, slot))| Field {
            nullable: column.nullable,
            origin: scan.map(|scan| (scan, position)),
            hidden: column.hidden,
            format: column.format.clone(),
            ..Field::new(column.name.clone(), *slot, column.ty)
        });
        Self {
            object: Some(table.name.clone()),
            writable: Writable { scans: scan.into_iter().collect(), checked_view: None },
            ..Self::new(table.name.object.clone(), fields.collect())
        }
    }

    pub fn new(alias: EcoString, fields: Vec<Field>) -> Self {
        Self {
            alias,
            object: None,
            aliased: false,
            fields: fields.into(),
            is_partial: false,
            needs_qualifier: false,
            written_schema: None,
            writable: Writable::default(),
        }
    }

    /// A query as a table. Its columns take `names`, if there are any, and must end up with distinct names.
    pub fn of_query(alias: &str, names: &[Ident], mut fields: Vec<Field>, writable: Writable) -> Result<Self> {
        if !names.is_empty() && names.len() != fields.len() {
            let (code, more) = if fields.len() > names.len() { (8158, "more") } else { (8159, "fewer") };
            return Err(Error::invalid(code, format!("'{alias}' has {more} columns than the column list names.")));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        for (position, field) in fields.iter_mut().enumerate() {
            field.name = names.get(position).map_or(&field.name, |name| &name.text).clone();
            field.ty = field.ty.or_int();
            field.literal = None;
            if field.name.is_empty() {
                return Err(Error::invalid(8155, format!("Column {} of '{alias}' has no name.", position + 1)));
            }
            if !seen.insert(ast::name_key(&field.name)) {
                return Err(Error::invalid(
                    8156,
                    format!("'{alias}' has more than one column named '{}'.", field.name),
                ));
            }
        }
        Ok(Self { writable, ..Self::new(alias.into(), fields) })
    }

    /// Whether `qualifier.column` can mean one of its columns.
    pub fn answers_to(&self, qualifier: &[Ident]) -> bool {
        match qualifier {
            [] => !self.needs_qualifier,
            [table] => table.is(&self.alias),
            [.., schema, table] => self.object.as_ref().is_some_and(|object| {
                let default_schema = object.schema.is_empty() && (schema.is("dbo") || schema.text.is_empty());
                let as_written = self.written_schema.as_ref().is_some_and(|written| written.is(&schema.text));
                !self.aliased && table.is(&self.alias) && (default_schema || as_written || schema.is(&object.schema))
            }),
        }
    }

    pub fn field(&self, name: &Ident) -> Result<&Field> {
        let field = self.fields.named(&name.text).next();
        field.ok_or_else(|| Error::from(Fault::UnknownColumn(name.text.to_string())).at(name.span))
    }
}

impl Field {
    pub fn new(name: EcoString, slot: Slot, ty: Type) -> Self {
        let coercibility = Coercibility::Implicit;
        Self {
            name,
            slot,
            ty,
            nullable: true,
            coercibility,
            literal: None,
            is_json: false,
            origin: None,
            hidden: false,
            format: None,
        }
    }

    /// The field that a slot becomes when it holds the value.
    pub fn holding(name: EcoString, slot: Slot, value: &Typed) -> Self {
        Self {
            nullable: value.nullable,
            coercibility: value.coercibility,
            format: value.format.clone(),
            literal: value.expr.constant().filter(|_| value.literal).cloned(),
            is_json: value.is_json,
            ..Self::new(name, slot, value.ty)
        }
    }

    pub fn value(&self) -> Typed {
        Typed {
            expr: self.literal.clone().map_or(Expr::Slot(self.slot), Expr::Constant),
            ty: self.ty,
            nullable: self.nullable,
            coercibility: self.coercibility,
            literal: self.literal.is_some(),
            format: self.format.clone(),
            is_json: self.is_json,
        }
    }
}

impl Relation {
    pub fn new(plan: Plan, fields: Vec<Field>) -> Self {
        Self { plan, fields, order: Vec::new(), writable: Writable::default(), assignments: Vec::new() }
    }
}

impl Type {
    /// A bare NULL that meets no other type is an `int`.
    pub(super) fn or_int(self) -> Type {
        if self == Type::Null { Type::INT } else { self }
    }
}
