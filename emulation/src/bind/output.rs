//! The OUTPUT clause, and an INSERT that reads the OUTPUT of another statement.

use super::binder::{Binder, Purpose, unless_needed};
use super::insert::minds_order;
use super::modify::Destination;
use super::scope::{Field, Range, Relation};
use crate::catalog::Table;
use crate::error::{Error, Result, Verb};
use crate::plan::{Event, Expr, Node, Output, Plan, Step, Write};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, InsertSource, ModifyKind, QueryBody, SelectItem, TableRefKind};
use crate::value::Value;

/// A write, and the tables that its OUTPUT clauses can name besides `inserted` and `deleted`.
pub struct BoundWrite {
    pub write: Write,
    pub destination: Destination,
    pub sources: Vec<Range>,
}

impl Binder<'_> {
    /// Adds the clauses that have an INTO to the write. Returns the rows of the one that has none.
    pub fn outputs(&mut self, bound: BoundWrite, clauses: &[ast::Output]) -> Result<(Write, Option<Relation>)> {
        let BoundWrite { mut write, destination, mut sources } = bound;
        if clauses.is_empty() {
            return Ok((write, None));
        }
        let unknown = self.add_images(&mut write, destination, &mut sources)?;
        let mut returned = None;
        for ast::Output { items, into } in clauses {
            let rows = self.over(&mut sources, |binder| binder.output_items(items, unknown.clone()))?;
            match into {
                Some((table, columns)) => {
                    let copy = self.copy_into(table, columns, rows, write.span)?;
                    write.outputs.push(copy);
                }
                None => returned = Some(rows),
            }
        }
        Ok((write, returned))
    }

    pub fn with_result(&mut self, mut write: Write, rows: Relation) -> Result<Write> {
        // A survey drops nothing, so it may see a trigger that will be gone.
        if !write.target.triggers.is_empty() && self.purpose != Purpose::Survey {
            let message = format!("OUTPUT needs an INTO clause, since '{}' has a trigger.", write.target.name);
            return Err(Error::invalid(334, message));
        }
        let query = self.returning(rows);
        write.outputs.push(Output { step: Step::Return(query), minds_order: false, is_counted: false });
        Ok(write)
    }

    /// `INSERT ... SELECT ... FROM (MERGE ... OUTPUT ...)` is the inner statement, with the INSERT as an output.
    pub fn insert_from_output(&mut self, outer: &ast::Modify, inner: &ast::Modify, span: Span) -> Result<Write> {
        let (mut write, rows) = self.modification(inner, span)?;
        self.nested_output = Some(rows.ok_or_else(|| Error::invalid(10716, "A nested write needs an OUTPUT clause."))?);
        let (copy, returned) = self.modification(outer, span)?;
        if Node::Plan(&copy.source).any(&|node| matches!(node, Node::Plan(Plan::Group(_) | Plan::Window(_)))) {
            return Err(Error::unsupported("an aggregate or window over the OUTPUT of a nested statement"));
        }
        let copy = match returned {
            Some(rows) => self.with_result(copy, rows)?,
            None => copy,
        };
        let table = self.written_table(&outer.target)?;
        self.check_receives_output(&table, [355, 356])?;
        write.outputs.push(Output { is_counted: true, ..inserting(copy, &table) });
        Ok(write)
    }

    /// The nested statement's OUTPUT as a table, of one row at a time.
    pub fn nested_rows(&mut self, alias: Option<&ast::Alias>) -> Result<(Plan, Range)> {
        let misplaced =
            || Error::unsupported("a nested write that is not the only source of a plain INSERT ... SELECT");
        let (Relation { plan, fields, .. }, alias) = self.nested_output.take().zip(alias).ok_or_else(misplaced)?;
        Ok((plan, Range::of_query(&alias.name.text, &alias.columns, fields, Default::default())?))
    }

    /// Adds `inserted`, `deleted` and `$action`. Returns the values of the columns that are not modelled.
    fn add_images(&mut self, write: &mut Write, destination: Destination, ranges: &mut Vec<Range>) -> Result<Plan> {
        let (table, scan) = (self.destination_table(&destination)?, destination.scan()?);
        let (deleted, mut unknown) = (destination.range.fields, Vec::new());
        let mut inserted = deleted.clone();
        for field in inserted.iter_mut() {
            let column = field.origin.filter(|origin| origin.0 == scan && !table.columns[origin.1].is_row_version);
            field.slot = column.map_or_else(|| self.slot(), |(_, column)| write.target.row[column]);
            if column.is_none() {
                let error = Error::unsupported(format!("the new value of {} in an OUTPUT clause", field.name));
                unknown.push((field.slot, unless_needed(Err(error))?));
            }
        }
        let image = |name: &str, fields| Range { needs_qualifier: true, fields, ..Range::new(name.into(), Vec::new()) };
        ranges.extend((write.verb != Verb::Delete).then(|| image("inserted", inserted)));
        ranges.extend((write.verb != Verb::Insert).then(|| image("deleted", deleted)));
        if write.verb == Verb::Merge {
            ranges.iter_mut().flat_map(|range| range.fields.iter_mut()).for_each(|field| field.nullable = true);
            let action = Field { nullable: false, ..Field::new("$action".into(), self.slot(), self.system_text(10)) };
            let names = write.actions.iter().map(|(condition, action)| (condition.clone(), name_of(action.event())));
            let value = Expr::Case(names.collect(), Box::new(Expr::NULL));
            write.source = std::mem::replace(&mut write.source, Plan::Single).compute(vec![(action.slot, value)]);
            ranges.push(Range::new("".into(), vec![action]));
        }
        Ok(Plan::Single.compute(unknown))
    }

    fn output_items(&mut self, items: &[SelectItem], row: Plan) -> Result<Relation> {
        let mut values = Vec::new();
        for item in items {
            match item {
                SelectItem::Star(qualifier, span) => {
                    let fields = self.star(qualifier.as_ref()).map_err(|error| error.at(*span))?;
                    values.extend(fields.into_iter().map(|(_, field)| (field.name.clone(), field.value())));
                }
                SelectItem::Expr { expr, alias } => {
                    let column = if let ExprKind::Column(name) = &expr.kind { Some(name.last()) } else { None };
                    let name = alias.as_ref().or(column).map(|name| name.text.clone());
                    values.push((name.unwrap_or_default(), self.expr(expr)?));
                }
                SelectItem::Assign { variable, .. } => {
                    return Err(Error::invalid(102, "OUTPUT cannot assign to a variable.").at(variable.span));
                }
            }
        }
        let fields: Vec<_> =
            values.iter().map(|(name, value)| Field::holding(name.clone(), self.slot(), value)).collect();
        let computed = fields.iter().zip(values).map(|(field, (_, value))| (field.slot, value.expr));
        Ok(Relation::new(row.compute(computed.collect()), fields))
    }

    fn copy_into(&mut self, name: &ast::Name, names: &[ast::Name], rows: Relation, span: Span) -> Result<Output> {
        let table = self.written_table(name)?;
        self.check_receives_output(&table, [331, 332])?;
        if table.checks.iter().any(|check| check.enabled) {
            return Err(cannot_receive(333, &table, "a CHECK constraint"));
        }
        let mut destination = Destination::of(self.scan(&table)?.1);
        let (table, columns) = self.insert_columns(&mut destination, names, false)?;
        let values = self.fields_to_insert(&table, &columns, &rows.fields, names, span)?;
        let action = self.insert_action(&table, columns.into_iter().zip(values).collect())?;
        let copy = self.write(&destination, rows.plan, vec![(crate::plan::Predicate::TRUE, action)], span)?;
        Ok(inserting(copy, &table))
    }

    fn written_table(&self, name: &ast::Name) -> Result<std::sync::Arc<Table>> {
        if self.object(name)?.is_some_and(|entry| entry.object.kind() == ast::ObjectKind::View) {
            return Err(Error::invalid(330, format!("The view '{name}' cannot receive the rows of an OUTPUT clause.")));
        }
        self.table_variable(name).unwrap_or_else(|| self.table(name).cloned())
    }

    /// `codes` are the errors for a trigger and for a foreign key.
    fn check_receives_output(&self, table: &Table, codes: [i32; 2]) -> Result<()> {
        let mut keys = table.foreign_keys.iter().chain(self.catalog.children_of(table).map(|(_, key)| key));
        if self.catalog.triggers_on(&table.name).any(|(_, trigger)| trigger.enabled) {
            Err(cannot_receive(codes[0], table, "a trigger"))
        } else if keys.any(|key| key.enabled) {
            Err(cannot_receive(codes[1], table, "a foreign key"))
        } else {
            Ok(())
        }
    }
}

/// The statement whose OUTPUT is all that this one inserts from, if there is one.
pub fn nested_write(modify: &ast::Modify) -> Option<&ast::Modify> {
    let ModifyKind::Insert { source: InsertSource::Query(query), .. } = &modify.kind else { return None };
    let QueryBody::Select(select) = &query.body else { return None };
    let is_plain = modify.top.is_none() && select.top.is_none() && query.order_by.is_empty();
    match &select.from[..] {
        [ast::TableRef { kind: TableRefKind::Output(inner), .. }] if is_plain => Some(inner),
        _ => None,
    }
}

fn inserting(write: Write, table: &Table) -> Output {
    let given: Vec<_> = write.actions.iter().flat_map(|action| action.1.values()).map(|value| value.0).collect();
    Output { step: Step::Write(Box::new(write)), minds_order: minds_order(table, &given), is_counted: false }
}

fn name_of(event: Event) -> Expr {
    Expr::Constant(Value::text(match event {
        Event::Insert => "INSERT",
        Event::Update => "UPDATE",
        Event::Delete => "DELETE",
    }))
}

fn cannot_receive(code: i32, table: &Table, obstacle: &str) -> Error {
    Error::invalid(code, format!("'{}' cannot receive the rows of an OUTPUT clause: it has {obstacle}.", table.name))
}
