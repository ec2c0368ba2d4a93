//! ORDER BY, TOP and OFFSET.

use super::binder::Binder;
use super::grouping::Inputs;
use super::rules::Typed;
use super::scope::{Field, Relation};
use crate::error::{Error, Fault, Result};
use crate::hazards::rows::{null_order, top_percent, top_ties};
use crate::hazards::slips;
use crate::hazards::text::comparing::Comparing;
use crate::plan::{Count, Expr, Kernel, Limit, Plan, Slot, Sort, SortKey, Ties};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Literal};
use crate::value::{Collation, Type, Value};

impl Binder<'_> {
    pub fn sort_keys(&mut self, items: &[ast::OrderItem], inputs: Inputs) -> Result<Vec<SortKey>> {
        let key = |item: &ast::OrderItem| {
            let value = self.expr(&item.expr)?;
            let instead = self.rules.mutant_key(&mut self.cx(item.expr.span), &value);
            let slot = self.hold(instead.unwrap_or_else(|| value.expr.clone()), inputs);
            self.sort_key(&value, slot, item)
        };
        let keys = items.iter().map(key).collect::<Result<_>>()?;
        Ok(self.droppable_keys(keys, items))
    }

    /// The keys, but for one that a mutant loses.
    pub fn droppable_keys(&mut self, keys: Vec<SortKey>, written: &[ast::OrderItem]) -> Vec<SortKey> {
        let kept = keys
            .into_iter()
            .zip(written)
            .filter(|(_, item)| self.cx(item.expr.span).flip(&slips::DROPPED_KEY).is_none());
        kept.map(|(key, _)| key).collect()
    }

    pub fn partition_keys(&mut self, exprs: &[ast::Expr], inputs: Inputs) -> Result<Vec<SortKey>> {
        let key = |expr: &ast::Expr| {
            let value = self.expr(expr)?;
            let collation = self.key_collation(&value, expr.span)?;
            let key = self.rules.mutant_key(&mut self.cx(expr.span), &value).unwrap_or(value.expr);
            Ok(SortKey::ascending(self.hold(key, inputs), collation))
        };
        exprs.iter().map(key).collect()
    }

    /// The collation under which values fall into one group.
    pub fn key_collation(&mut self, value: &Typed, span: Span) -> Result<Collation> {
        let collation = self.rules.sortable(&mut self.cx(span), value).map_err(|error| error.at(span))?;
        Ok(Comparing::equality(&[value]).collation(&mut self.cx(span), collation))
    }

    pub fn sort_key(&mut self, value: &Typed, slot: Slot, item: &ast::OrderItem) -> Result<SortKey> {
        let span = item.expr.span;
        let collation = self.rules.sortable(&mut self.cx(span), value).map_err(|error| error.at(span))?;
        let collation = Comparing::order(&[value]).collation(&mut self.cx(span), collation);
        let descending = item.descending != self.cx(span).flip(&slips::DIRECTION).is_some();
        let nulls_first = match item.nulls_first {
            Some(written) => {
                written != self.cx(span).flip_among(&slips::NULL_PLACE, value.nullable.then_some(0)).is_some()
            }
            None => null_order::nulls_first(&mut self.cx(span), value.nullable, descending),
        };
        Ok(SortKey { slot, descending, nulls_first, collation })
    }

    pub fn top(&mut self, top: &ast::Top, is_ordered: bool) -> Result<Limit> {
        if let Some(span) = top.with_ties.filter(|_| !is_ordered) {
            return Err(Error::invalid(1062, "TOP WITH TIES is not allowed without ORDER BY.").at(span));
        }
        let count = match top.percent {
            true => Count::Share(
                self.expr_as(&top.count, Type::Float)?,
                share(top_percent::rounding(&mut self.cx(top.span))),
            ),
            false => Count::Rows(self.row_count(&top.count, 1060)?),
        };
        if matches!(count, Count::Rows(Expr::Constant(Value::Int(..0)))) {
            return Err(Error::invalid(127, self.rules.error(&Fault::NegativeRowCount).message).at(top.span));
        }
        let slip =
            self.cx(top.span).flip_among(&slips::LIMIT, 0..1 + usize::from(is_ordered && top.with_ties.is_none()));
        let ties = match top.with_ties {
            Some(span) => top_ties::ties(&mut self.cx(span)),
            None if slip == Some(1) => Ties::Kept,
            None => Ties::Cut,
        };
        Ok(Limit { offset: None, count: (slip != Some(0)).then_some(count), ties })
    }

    /// Any so many rows, or any such fraction of them.
    pub fn sample(&mut self, size: &ast::Expr) -> Result<Limit> {
        let count = match self.expr(size)?.expr.constant() {
            Some(Value::Int(rows)) => Count::Rows(Expr::Constant(Value::Int(*rows))),
            fraction => {
                let percent =
                    fraction.and_then(Value::as_float).map_or(Value::Null, |fraction| Value::Float(100.0 * fraction));
                Count::Share(Expr::Constant(percent), share(f64::round))
            }
        };
        Ok(Limit { offset: None, count: Some(count), ties: Ties::Cut })
    }

    /// For the places where a dialect that restricts TOP refuses it.
    pub fn check_top_allowed(&self, body: &ast::QueryBody) -> Result<()> {
        if let ast::QueryBody::Select(select) = body { self.check_no_top(select) } else { Ok(()) }
    }

    pub fn check_no_top(&self, select: &ast::Select) -> Result<()> {
        let message = "TOP cannot go with DISTINCT, QUALIFY or SAMPLE, or stand in a subquery or set operation.";
        select
            .top
            .iter()
            .filter(|_| self.rules.habits().restricts_top)
            .try_for_each(|top| Err(Error::invalid(6916, message).at(top.span)))
    }

    pub fn offset(&mut self, offset: &ast::Expr, fetch: Option<&ast::Expr>) -> Result<Limit> {
        let count = fetch.map(|count| self.row_count(count, 1060)).transpose()?;
        if matches!(count, Some(Expr::Constant(Value::Int(..=0)))) {
            return Err(Error::invalid(10744, "The number of rows in a FETCH clause must be greater than zero."));
        }
        Ok(Limit { offset: Some(self.row_count(offset, 10743)?), count: count.map(Count::Rows), ties: Ties::Cut })
    }

    /// `code` is the error for a count that is not an integer.
    fn row_count(&mut self, count: &ast::Expr, code: i32) -> Result<Expr> {
        let value = self.expr(count)?;
        if !matches!(value.ty, Type::Int(_) | Type::Decimal { scale: 0, .. }) {
            return Err(
                Error::invalid(code, "The number of rows for TOP, OFFSET or FETCH must be an integer.").at(count.span)
            );
        }
        Ok(self.implicit(value, Type::BIGINT, count.span)?.expr)
    }
}

impl Relation {
    /// Sorted by its `order`, and cut by the limit.
    pub fn sorted(self, limit: Option<Limit>, span: Span) -> Self {
        if limit.is_none() && self.order.is_empty() { self } else { self.sort(limit, false, span) }
    }

    /// For a consumer that can tell the order of rows, even where no ORDER BY fixes it.
    pub fn one_by_one(self, span: Span) -> Self {
        self.sort(None, true, span)
    }

    fn sort(self, limit: Option<Limit>, ties_matter: bool, span: Span) -> Self {
        let sort = Sort { input: self.plan, keys: self.order.clone(), limit, ties_matter, keep: Vec::new(), span };
        Self { plan: Plan::Sort(Box::new(sort)), ..self }
    }
}

/// The output column that an ORDER BY item names by number or by alias.
pub fn output_position(binder: &Binder, item: &ast::Expr, fields: &[Field]) -> Result<Option<usize>> {
    match &item.kind {
        ExprKind::Literal(Literal::Integer(digits)) => {
            let number = digits.parse().ok().filter(|number| (1..=fields.len()).contains(number));
            let out_of_range =
                || Error::invalid(108, format!("The ORDER BY position {digits} is not in the select list."));
            Ok(Some(number.ok_or_else(out_of_range)? - 1))
        }
        ExprKind::Literal(literal) => {
            let is_alias = |field: &Field| match literal {
                Literal::Text { text, .. } => !text.is_empty() && ast::same_name(text, &field.name),
                _ => false,
            };
            let constant = || Error::invalid(408, "A constant expression stands in the ORDER BY list.");
            fields.iter().position(is_alias).map(Some).ok_or_else(constant)
        }
        ExprKind::Variable(_) => Err(Error::invalid(1008, "A variable cannot give the position of an ORDER BY item.")),
        ExprKind::Column(name) if name.qualifier().is_empty() => {
            let is_meant = |field: &Field| name.last().is(&field.name) && !binder.misspells(name.last(), &field.name);
            let mut named = (0..fields.len()).filter(|at| is_meant(&fields[*at]));
            match (named.next(), named.next()) {
                (_, Some(_)) => Err(Fault::AmbiguousColumn(name.to_string()).into()),
                (position, None) => Ok(position),
            }
        }
        _ => Ok(None),
    }
}

pub fn repeated_key() -> Error {
    Error::invalid(169, "A column has been specified more than once in the order by list.")
}

/// From a percentage and a number of rows to the number to keep.
fn share(round: fn(f64) -> f64) -> Kernel {
    Kernel::strict("percent", move |arguments| {
        let percent =
            arguments[0].as_float().filter(|percent| (0.0..=100.0).contains(percent)).ok_or(Fault::BadPercent)?;
        Ok(Value::Int(round(percent * arguments[1].as_float().unwrap_or_default() / 100.0) as i64))
    })
}
