//! Whole queries: WITH, VALUES and the set operators.

use ecow::EcoString;

use super::binder::Binder;
use super::order::{output_position, repeated_key};
use super::rules::{Coercibility, Typed};
use super::scope::{Field, Relation};
use super::sequence::DrawPlace;
use crate::error::{Error, Result};
use crate::hazards::slips;
use crate::hazards::teradata::first_query_types;
use crate::plan::{Aggregate, Concat, Expr, Fold, Plan, Predicate, Slot, SortKey, Window, WindowFunction};
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, ExprKind, QueryBody, SetOperator};
use crate::value::{Collation, Family, Type, Value};

impl Binder<'_> {
    /// A query whose order can be seen.
    pub fn query(&mut self, query: &ast::Query) -> Result<Relation> {
        match &query.serialize {
            Some(clause) => self.serialized_result(query, clause),
            None => self.ordered_rows(query),
        }
    }

    /// A query without its FOR XML or FOR JSON.
    pub fn ordered_rows(&mut self, query: &ast::Query) -> Result<Relation> {
        let offset = query.offset.as_ref().map(|offset| self.offset(offset, query.fetch.as_ref())).transpose()?;
        if offset.is_some() && has_top(query) {
            return Err(Error::invalid(10741, "TOP cannot be used in the same query as OFFSET.").at(query.span));
        }
        let relation = self.with(&query.with, |binder| match &query.body {
            QueryBody::Select(select) => binder.select(select, &query.order_by),
            body => {
                let mut relation = binder.query_body(body, query.span)?;
                for item in &query.order_by {
                    let field = combined_field(binder, &item.expr, &relation.fields, body)
                        .map_err(|error| error.at(item.expr.span))?;
                    if relation.order.iter().any(|key| key.slot == field.slot) {
                        return Err(repeated_key().at(item.expr.span));
                    }
                    relation.order.push(binder.sort_key(&field.value(), field.slot, item)?);
                }
                Ok(relation.sorted(None, query.span))
            }
        })?;
        Ok(match &query.offset {
            Some(written) => relation.sorted(offset, written.span.to(query.span)),
            None => relation,
        })
    }

    /// A query inside another, whose rows have no order.
    pub fn subquery(&mut self, query: &ast::Query) -> Result<Relation> {
        if let Some(clause) = &query.serialize {
            if self.rules.habits().lacks_nested_json {
                return Err(Error::not_on_fabric("FOR JSON inside another query").at(query.span));
            }
            return self.serialized(query, clause);
        }
        if !query.order_by.is_empty() && !has_top(query) && query.offset.is_none() {
            let message = "ORDER BY is invalid in views, derived tables, subqueries and CTEs without TOP or OFFSET.";
            return Err(Error::invalid(1033, message).at(query.order_by[0].expr.span));
        }
        let relation = self.drawing_in(DrawPlace::Subquery, |binder| binder.query(query))?;
        if !relation.assignments.is_empty() {
            return Err(Error::invalid(102, "A subquery cannot assign to a variable.").at(query.span));
        }
        Ok(Relation { order: Vec::new(), ..relation })
    }

    pub fn query_body(&mut self, body: &QueryBody, span: Span) -> Result<Relation> {
        match body {
            QueryBody::Select(select) => self.drawing_in(DrawPlace::SetOperand, |binder| binder.select(select, &[])),
            QueryBody::Parenthesized(query) => self.subquery(query),
            QueryBody::Values(rows) => {
                let rows = rows.iter().map(|row| Ok((Plan::Single, self.exprs(row)?))).collect::<Result<Vec<_>>>()?;
                if rows.iter().any(|row| row.1.len() != rows[0].1.len()) {
                    return Err(uneven_rows().at(span));
                }
                let (concat, fields) = self.concat(rows, span)?;
                Ok(Relation::new(Plan::Concat(concat), fields))
            }
            QueryBody::SetOperation { op, operands, span } => {
                operands.iter().try_for_each(|operand| self.check_operand(operand))?;
                let operands = operands.iter().map(|operand| self.query_body(operand, *span)).collect::<Result<_>>()?;
                let (mark, op) = (self.mark(), slips::set_operator(&mut self.cx(*span), *op));
                let operands = self.with_unmatched_nulls(op, operands, *span);
                let relation = self.set_operation(op, operands, *span).map_err(|error| error.at(*span))?;
                Ok(Relation { plan: self.probed_rows(mark, relation.plan, *span), ..relation })
            }
        }
    }

    /// The operands as they are, but in a mutant where NULL matches nothing in one column.
    fn with_unmatched_nulls(&mut self, op: SetOperator, mut operands: Vec<Relation>, span: Span) -> Vec<Relation> {
        if matches!(op, SetOperator::UnionAll | SetOperator::Union) {
            return operands;
        }
        let Some(mut last) = operands.pop() else { return operands };
        let nullable = Vec::from_iter(last.fields.iter().filter(|field| field.nullable).map(|field| field.slot));
        let alternatives = 0..nullable.len().min(slips::NULL_MATCH.alternatives.len());
        if let Some(column) = self.cx(span).flip_among(&slips::NULL_MATCH, alternatives) {
            last.plan = last.plan.filter(Predicate::Not(Box::new(Predicate::IsNull(Expr::Slot(nullable[column])))));
        }
        operands.push(last);
        operands
    }

    fn check_operand(&self, operand: &QueryBody) -> Result<()> {
        match operand {
            QueryBody::Select(select) if select.from.is_empty() && self.rules.habits().first_query_sets_types => {
                Err(Error::invalid(3888, "A SELECT for a UNION, INTERSECT or MINUS must reference a table.")
                    .at(select.span))
            }
            _ => self.check_top_allowed(operand),
        }
    }

    pub fn set_operation(&mut self, op: SetOperator, operands: Vec<Relation>, span: Span) -> Result<Relation> {
        let count = operands.len() as i64;
        let left_nullable: Vec<_> = operands[0].fields.iter().map(|field| field.nullable).collect();
        let (mut concat, mut fields) = self.union_all(operands, span)?;
        if matches!(op, SetOperator::UnionAll | SetOperator::Union) {
            let all = Relation::new(Plan::Concat(concat), fields);
            return if op == SetOperator::Union { self.distinct(all, Vec::new(), span) } else { Ok(all) };
        }
        fields.iter_mut().zip(left_nullable).for_each(|(field, nullable)| field.nullable = nullable);
        // Each row is tagged with its operand, and each group of rows is judged by the tags in it.
        let (tag, verdict) = (self.slot(), self.slot());
        concat.outputs.push(tag);
        concat
            .inputs
            .iter_mut()
            .zip(0..)
            .for_each(|(input, operand)| input.1.push(Expr::Constant(Value::Int(operand))));
        let (fold, distinct, wanted) = match op {
            SetOperator::Intersect | SetOperator::IntersectAll => (Fold::Count, Some(Collation::EXACT), count),
            _ => (Fold::Max(Collation::EXACT), None, 0),
        };
        let aggregate = Aggregate { fold, arguments: vec![tag], distinct, order: None, span };
        let (width, mut rows) = (fields.len(), Relation::new(Plan::Concat(concat), fields));
        if matches!(op, SetOperator::IntersectAll | SetOperator::ExceptAll) {
            rows = self.numbered_copies(rows, tag, span)?;
        }
        let mut groups = self.distinct(rows, vec![(verdict, aggregate)], span)?;
        groups.fields.truncate(width);
        let kept = Predicate::compare(
            CompareOp::Equal,
            Expr::Slot(verdict),
            Expr::Constant(Value::Int(wanted)),
            Collation::EXACT,
        );
        Ok(Relation::new(groups.plan.filter(kept), groups.fields))
    }

    /// Adds a field that tells each operand's copies of a row apart, so that ALL can match them one for one.
    fn numbered_copies(
        &mut self,
        Relation { plan, mut fields, .. }: Relation,
        tag: Slot,
        span: Span,
    ) -> Result<Relation> {
        let mut partition = vec![SortKey::ascending(tag, Collation::EXACT)];
        for field in &fields {
            partition.push(SortKey::ascending(field.slot, self.key_collation(&field.value(), span)?));
        }
        fields.push(Field::new(EcoString::new(), self.slot(), Type::BIGINT));
        let functions = vec![(fields[fields.len() - 1].slot, WindowFunction::RowNumber)];
        let window = Window { input: plan, partition, order: Vec::new(), functions, keep: Vec::new(), span };
        Ok(Relation::new(Plan::Window(Box::new(window)), fields))
    }

    /// The value in the type of an earlier query's column, which must be of its kind.
    pub fn like_first(&mut self, value: Typed, first: Type, span: Span) -> Result<Typed> {
        if value.ty != Type::Null && (value.ty.family() == Family::Text) != (first.family() == Family::Text) {
            return Err(Error::invalid(3654, "Corresponding select-list expressions are incompatible."));
        }
        self.muted(|binder| binder.implicit(value, first, span))
    }

    /// The columns take their names from the first operand.
    pub fn union_all(&mut self, operands: Vec<Relation>, span: Span) -> Result<(Concat, Vec<Field>)> {
        let names: Vec<EcoString> = operands[0].fields.iter().map(|field| field.name.clone()).collect();
        if operands.iter().any(|operand| operand.fields.len() != names.len()) {
            return Err(uneven_operands());
        }
        let inputs =
            operands.into_iter().map(|operand| (operand.plan, operand.fields.iter().map(Field::value).collect()));
        let (concat, fields) = self.concat(inputs.collect(), span)?;
        Ok((concat, fields.into_iter().zip(names).map(|(field, name)| Field { name, ..field }).collect()))
    }

    /// The inputs' rows, one after another, with each column cast to one type.
    fn concat(&mut self, inputs: Vec<(Plan, Vec<Typed>)>, span: Span) -> Result<(Concat, Vec<Field>)> {
        let outputs = self.slots(inputs[0].1.len());
        let (mut inputs, mut rows): (Vec<_>, Vec<_>) =
            inputs.into_iter().map(|(plan, row)| ((plan, Vec::new()), row.into_iter())).unzip();
        let mut fields = Vec::new();
        for slot in &outputs {
            let mut column: Vec<Typed> = rows.iter_mut().filter_map(Iterator::next).collect();
            if self.rules.habits().first_query_sets_types && first_query_types::applies(&mut self.cx(span), &column) {
                let first = column[0].ty.or_int();
                column = column.into_iter().map(|value| self.like_first(value, first, span)).collect::<Result<_>>()?;
            } else if column.iter().any(|value| value.ty != Type::Null) {
                column = self.rules.unify(&mut self.cx(span), column).map_err(|error| error.at(span))?;
            }
            fields.push(Field {
                nullable: column.iter().any(|value| value.nullable),
                coercibility: column.iter().map(|value| value.coercibility).max().unwrap_or(Coercibility::Default),
                ..Field::new(EcoString::new(), *slot, column[0].ty)
            });
            inputs.iter_mut().zip(column).for_each(|(input, value)| input.1.push(value.expr));
        }
        Ok((Concat { inputs, outputs }, fields))
    }
}

fn has_top(query: &ast::Query) -> bool {
    matches!(&query.body, QueryBody::Select(select) if select.top.is_some())
}

pub fn first_select(body: &QueryBody) -> Option<&ast::Select> {
    match body {
        QueryBody::Select(select) => Some(select),
        QueryBody::SetOperation { operands, .. } => first_select(operands.first()?),
        QueryBody::Parenthesized(query) => first_select(&query.body),
        QueryBody::Values(_) => None,
    }
}

/// The ORDER BY of a set operation names an output column, or repeats an item of the first select list.
fn combined_field(binder: &Binder, item: &ast::Expr, fields: &[Field], body: &QueryBody) -> Result<Field> {
    let repeats =
        |other: &ast::SelectItem| matches!(other, ast::SelectItem::Expr { expr, .. } if expr.shape() == item.shape());
    let by_form = first_select(body)
        .filter(|select| select.items.len() == fields.len())
        .and_then(|select| select.items.iter().position(repeats));
    let by_name = match &item.kind {
        ExprKind::Column(name) => {
            fields.iter().position(|field| name.last().is(&field.name) && !binder.misspells(name.last(), &field.name))
        }
        _ => None,
    };
    let missing = || Error::invalid(104, "ORDER BY items must be in the select list under UNION, INTERSECT or EXCEPT.");
    Ok(fields[output_position(binder, item, fields)?.or(by_form).or(by_name).ok_or_else(missing)?].clone())
}

pub fn uneven_rows() -> Error {
    Error::invalid(10709, "Every row of a table value constructor must have the same number of columns.")
}

pub fn uneven_operands() -> Error {
    Error::invalid(205, "All queries combined by UNION, INTERSECT or EXCEPT must have the same number of columns.")
}
