//! The FROM clause.

use std::sync::Arc;

use super::binder::{Binder, TableScan, unless_needed};
use super::rules::FunctionCall;
use super::scope::{Field, Range, Relation};
use crate::catalog::{Object, Table};
use crate::error::{Error, Fault, Result};
use crate::hazards::rows::apply_unmatched;
use crate::hazards::slips;
use crate::plan::{Expr, JoinKind, Plan, Predicate, Scan};
use crate::syntax::ast::{self, TableRefKind};

impl Binder<'_> {
    /// A list of tables is their cross join.
    pub fn tables(&mut self, tables: &[ast::TableRef]) -> Result<(Plan, Vec<Range>)> {
        if tables.len() > crate::syntax::MAX_DEPTH {
            return Err(Error::unsupported("a FROM clause of so many tables").at(tables[0].span));
        }
        let (mut joined, mut all) = (None, Vec::new());
        for table in tables {
            let (plan, ranges) = self.table_ref(table)?;
            add_ranges(&mut all, ranges).map_err(|error| error.at(table.span))?;
            joined = Some(match joined {
                Some(left) => {
                    self.probed_rows(self.mark(), Plan::join(left, JoinKind::Inner, plan, Predicate::TRUE), table.span)
                }
                None => plan,
            });
        }
        Ok((joined.unwrap_or(Plan::Single), all))
    }

    pub fn table_ref(&mut self, table: &ast::TableRef) -> Result<(Plan, Vec<Range>)> {
        let alias = table.alias.as_ref();
        let (plan, mut range) = match &table.kind {
            TableRefKind::Join(join) => return self.join(join).map_err(|error| error.at(join.span)),
            TableRefKind::Named { name, system_time: None } => self.named(name),
            TableRefKind::Derived(query) => {
                self.subquery(query).and_then(|Relation { plan, fields, writable, .. }| {
                    let (name, columns) = alias.map_or(("", &[][..]), |alias| (&alias.name.text, &alias.columns));
                    Ok((plan, Range::of_query(name, columns, fields, writable)?))
                })
            }
            TableRefKind::Function { name, arguments, columns } if name.0.len() == 1 && name.last().is("openjson") => {
                self.open_json(arguments, columns, table)
            }
            TableRefKind::Function { name, arguments, .. } => self.table_function(name, arguments, table),
            TableRefKind::Named { name, system_time: Some(time) } => self.named_in_time(name, time, table.span),
            TableRefKind::Output(_) => self.nested_rows(alias),
            TableRefKind::Pivot { input, aggregate, column, values } => self.pivot(input, aggregate, column, values),
            TableRefKind::Unpivot { input, value, label, columns } => self.unpivot(input, value, label, columns),
            TableRefKind::Unmodelled(what) => Err(Error::unsupported(what.as_str())),
        }
        .map_err(|error| error.at(table.span))?;
        if let Some(alias) = alias {
            (range.alias, range.aliased) = (alias.name.text.clone(), true);
        }
        Ok((plan, vec![range]))
    }

    /// A CTE, table or view.
    pub fn named(&mut self, name: &ast::Name) -> Result<(Plan, Range)> {
        if name.qualifier().is_empty()
            && let Some(cte) = self.cte(name.last())
        {
            return cte;
        }
        if let Some(rows) = self.trigger_rows(name) {
            return rows;
        }
        if let Some(table) = self.table_variable(name) {
            return self.scan(&table?);
        }
        if let Some(calendar) = self.system_calendar(name) {
            return Ok(calendar);
        }
        let (plan, range) = match self.object(name)?.map(|entry| (&entry.name, &entry.object)) {
            Some((_, Object::Table(table))) => self.scan_versions(table)?,
            Some((view_name, Object::View(view))) => self.view(view_name, view)?,
            _ => self
                .system_view(name)
                .unwrap_or_else(|| Err(Fault::UnknownTable(name.to_string()).into()))
                .map_err(|error| error.at(name.span()))?,
        };
        Ok((plan, Range { alias: name.last().text.clone(), written_schema: name.qualifier().last().cloned(), ..range }))
    }

    pub fn scan(&mut self, table: &Arc<Table>) -> Result<(Plan, Range)> {
        let (row, row_id) = (self.slots(table.columns.len()), self.slot());
        let range = Range::of_table(table, &row, Some(self.scans.len()));
        self.scans.push(TableScan { table: table.clone(), row_id });
        if let Some((_, source)) = self.stand_in.take_if(|stand_in| stand_in.0 == table.id) {
            let copies = row.into_iter().zip(source.into_iter().map(Expr::Slot));
            return Ok((Plan::Single.compute(copies.collect()), range));
        }
        // A computed column is computed again when it is read, since that is when it may fail.
        let (mut columns, mut computed) = (Vec::new(), Vec::new());
        for (position, column) in table.columns.iter().enumerate() {
            match &column.computed {
                Some(definition) => {
                    let value = self.over_row(table, &row, |binder| binder.expr_as(&definition.value, column.ty));
                    computed.push((row[position], unless_needed(value)?));
                }
                None if column.is_row_version => {
                    let unknown = Error::unsupported(format!("the value of the rowversion column {}", column.name));
                    computed.push((row[position], unless_needed(Err(unknown))?));
                }
                None => columns.push((position, row[position])),
            }
        }
        Ok((Plan::Scan(Scan { table: table.id, columns, row_id: Some(row_id) }).compute(computed), range))
    }

    fn table_function(
        &mut self,
        name: &ast::Name,
        arguments: &[ast::Expr],
        table: &ast::TableRef,
    ) -> Result<(Plan, Range)> {
        if self.object(name)?.is_some() || !name.qualifier().is_empty() {
            return self.user_table_function(name, arguments);
        }
        let key = name.last().key();
        let call = FunctionCall { name: &key, keyword: None, arguments: self.exprs(arguments)?, data_type: None };
        let call = self.rules.table_function(&mut self.cx(table.span), call)?;
        let call = call.ok_or_else(|| Error::unsupported(format!("the table function {name}")))?;
        let fields: Vec<_> = call.columns.into_iter().map(|(name, ty)| Field::new(name, self.slot(), ty)).collect();
        let columns = fields.iter().map(|field| field.slot).enumerate().collect();
        let names = table.alias.as_ref().map_or(&[][..], |alias| &alias.columns);
        let range = Range::of_query(&name.last().text, names, fields, Default::default())?;
        Ok((Plan::Generate { kernel: call.kernel, arguments: call.arguments, columns }, range))
    }

    fn join(&mut self, join: &ast::Join) -> Result<(Plan, Vec<Range>)> {
        use ast::JoinKind::*;
        let kind = match join.kind {
            CrossApply | OuterApply
                if apply_unmatched::keeps_unmatched(&mut self.cx(join.span), join.kind == OuterApply) =>
            {
                Left
            }
            CrossApply | OuterApply => Inner,
            kind => slips::join_kind(&mut self.cx(join.span), kind),
        };
        let (left, mut ranges) = self.table_ref(&join.left)?;
        let (right, right_ranges) = match join.kind {
            CrossApply | OuterApply => self.over(&mut ranges, |binder| binder.table_ref(&join.right))?,
            _ => self.table_ref(&join.right)?,
        };
        let left_count = ranges.len();
        add_ranges(&mut ranges, right_ranges)?;
        let condition =
            self.over(&mut ranges, |binder| binder.optional_predicate(&join.on))?.unwrap_or(Predicate::TRUE);
        let (plan, padded) = match kind {
            Inner | CrossApply => (left.join(JoinKind::Inner, right, condition), 0..0),
            Left | OuterApply => (left.join(JoinKind::Left, right, condition), left_count..ranges.len()),
            Right => (right.join(JoinKind::Left, left, condition), 0..left_count),
            Full => (left.join(JoinKind::Full, right, condition), 0..ranges.len()),
        };
        ranges[padded].iter_mut().flat_map(|range| range.fields.iter_mut()).for_each(|field| field.nullable = true);
        Ok((self.probed_rows(self.mark(), plan, join.span), ranges))
    }
}

pub fn add_ranges(ranges: &mut Vec<Range>, more: Vec<Range>) -> Result<()> {
    for range in more {
        if let Some(other) = ranges.iter().find(|other| have_one_name(other, &range)) {
            let code = match (other.aliased, range.aliased) {
                (true, true) => 1011,
                (false, false) => 1013,
                _ => 1012,
            };
            return Err(Error::invalid(code, format!("The name '{}' stands twice in a FROM clause.", range.alias)));
        }
        ranges.push(range);
    }
    Ok(())
}

/// Tables of one name in two schemas are told apart by their qualifiers.
fn have_one_name(a: &Range, b: &Range) -> bool {
    let is_qualified = |range: &Range| range.object.as_ref().is_some_and(|object| !object.schema.is_empty());
    let differ_in_schema = !a.aliased && !b.aliased && a.object != b.object && (is_qualified(a) || is_qualified(b));
    ast::same_name(&a.alias, &b.alias) && !differ_in_schema
}
