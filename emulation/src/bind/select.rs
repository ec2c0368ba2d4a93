//! One SELECT, with the ORDER BY that belongs to it.

use ecow::EcoString;

use super::binder::Binder;
use super::rules::Typed;
use super::scope::{Clause, Field, Form, Level, Relation, Writable};
use crate::error::{Error, Result};
use crate::hazards::slips;
use crate::hazards::text::group_spelling;
use crate::plan::{Expr, JoinKind, Plan, Predicate, Slot, SortKey};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, SelectItem};

/// The clauses after FROM, bound.
#[derive(Default)]
struct Clauses {
    filter: Option<Predicate>,
    having: Option<Predicate>,
    qualify: Option<Predicate>,
    expansion: Option<Plan>,
    computed: Vec<(Slot, Expr)>,
    fields: Vec<Field>,
    forms: Vec<Form>,
    assignments: Vec<(usize, Expr)>,
    /// Each sort key, and its position among the fields if it is one of them.
    order: Vec<(SortKey, Option<usize>)>,
}

impl Binder<'_> {
    pub fn select(&mut self, select: &ast::Select, order_by: &[ast::OrderItem]) -> Result<Relation> {
        if select.distinct.is_some() || select.qualify.is_some() || select.sample.is_some() {
            self.check_no_top(select)?;
        }
        self.joining_named(&select.from, |binder, from| binder.select_from(select, from, order_by))
    }

    fn select_from(
        &mut self,
        select: &ast::Select,
        from: &[ast::TableRef],
        order_by: &[ast::OrderItem],
    ) -> Result<Relation> {
        self.check_size()?;
        super::system::check_row_source(select)?;
        let mark = self.mark();
        let top = select.top.as_ref().map(|top| self.top(top, !order_by.is_empty())).transpose()?;
        let first_slot = Slot(self.slot_count);
        let (mut plan, ranges) = self.tables(from)?;
        let mut level = Level::new(ranges, first_slot);
        level.windows.named.clone_from(&select.windows);
        let (clauses, level) = self.seeing(level, |binder| binder.clauses(select, order_by))?;

        if clauses.expansion.is_some() && (level.grouping.is_used() || level.windows.is_used()) {
            return Err(Error::unsupported("EXPAND ON with grouping or windows").at(select.span));
        }
        let mut writable = Writable::default();
        for range in level.ranges.into_iter().filter(|_| !level.grouping.is_used() && select.distinct.is_none()) {
            writable.scans.extend(range.writable.scans);
            writable.checked_view = writable.checked_view.or(range.writable.checked_view);
        }
        if let Some((filter, written)) = clauses.filter.zip(select.filter.as_ref()) {
            plan = self.probed_rows(self.mark(), plan.restrict(filter), written.span);
        }
        plan = clauses.having.into_iter().fold(level.grouping.apply(plan, select.span)?, Plan::filter);
        plan = clauses.qualify.into_iter().fold(level.windows.apply(plan), Plan::filter);
        if let Some(steps) = clauses.expansion {
            (plan, writable) = (plan.join(JoinKind::Inner, steps, Predicate::TRUE), Writable::default());
        }
        plan = self.with_draws(plan, select, !order_by.is_empty())?.compute(clauses.computed);

        let mut relation =
            Relation { writable, assignments: clauses.assignments, ..Relation::new(plan, clauses.fields) };
        if let Some(span) = select.distinct.filter(|_| !relation.assignments.is_empty()) {
            return Err(Error::unsupported("SELECT DISTINCT that assigns to variables").at(span));
        }
        let span = select.distinct.unwrap_or(select.span);
        let has_rows_to_merge = !select.from.is_empty() && relation.assignments.is_empty();
        let slip = has_rows_to_merge.then_some(usize::from(select.distinct.is_none()));
        if select.distinct.is_some() == self.cx(span).flip_among(&slips::DISTINCT, slip).is_none() {
            if clauses.order.iter().any(|key| key.1.is_none()) {
                return Err(
                    Error::invalid(145, "ORDER BY items must be in the select list of a SELECT DISTINCT.").at(span)
                );
            }
            relation = self.distinct(relation, Vec::new(), span)?;
        }
        if let Some(normalize) = select.normalize {
            if clauses.order.iter().any(|key| key.1.is_none()) {
                return Err(Error::unsupported("NORMALIZE, ordered by what is not selected").at(normalize.span));
            }
            relation = self.normalized(relation, normalize)?;
        }
        if let Some(size) = &select.sample {
            relation = relation.sorted(Some(self.sample(size)?), size.span);
        }
        relation.plan = self.probed_rows(mark, relation.plan, select.span);
        let key = |(key, field): (SortKey, Option<usize>)| SortKey {
            slot: field.map_or(key.slot, |at| relation.fields[at].slot),
            ..key
        };
        let order = clauses.order.into_iter().map(key).collect();
        relation.order = self.droppable_keys(order, order_by);
        Ok(relation.sorted(top, select.top.as_ref().map_or(select.span, |top| top.span)))
    }

    fn clauses(&mut self, select: &ast::Select, order_by: &[ast::OrderItem]) -> Result<Clauses> {
        let depth = self.names.levels.len() - 1;
        let reuses_aliases = self.rules.habits().reuses_aliases;
        self.list_items(if reuses_aliases { &select.items } else { &[] });
        let mut clauses = Clauses { filter: self.optional_predicate(&select.filter)?, ..Clauses::default() };
        if !select.group_by.is_empty() || select.having.is_some() {
            self.in_clause(depth, Clause::GroupBy, |binder| binder.group_by(&select.group_by, select.span))?;
        }
        clauses.having = self.in_clause(depth, Clause::Having, |binder| binder.optional_predicate(&select.having))?;
        self.names.levels[depth].clause = Clause::Output;
        if let Some(expand) = &select.expand {
            clauses.expansion = Some(self.expansion(expand).map_err(|error| error.at(expand.span))?);
        }
        select.items.iter().try_for_each(|item| self.select_item(item, &mut clauses))?;
        // QUALIFY sees the aliases in any dialect.
        self.list_items(if reuses_aliases || select.qualify.is_none() { &[] } else { &select.items });
        clauses.qualify = self.optional_predicate(&select.qualify)?;
        if !clauses.assignments.is_empty() && !clauses.fields.is_empty() {
            return Err(
                Error::invalid(141, "A SELECT that assigns to a variable cannot also return columns.").at(select.span)
            );
        }
        self.names.levels[depth].clause = Clause::OrderBy;
        for item in order_by {
            let (field, position) =
                self.order_item(&item.expr, &mut clauses).map_err(|error| error.at(item.expr.span))?;
            // `name COLLATE ...` shares the slot of `name`, but is another key.
            let is_column = |item: &ast::OrderItem| position.is_some() || matches!(item.expr.kind, ExprKind::Column(_));
            let mut earlier = clauses.order.iter().zip(order_by).filter(|(_, other)| is_column(other));
            if is_column(item)
                && !self.rules.habits().reuses_aliases
                && earlier.any(|((key, at), _)| (key.slot, *at) == (field.slot, position))
            {
                return Err(super::order::repeated_key().at(item.expr.span));
            }
            let is_free = select.distinct.is_none() && select.normalize.is_none();
            let instead = is_free.then(|| self.rules.mutant_key(&mut self.cx(item.expr.span), &field.value()));
            let (field, position) = match instead.flatten() {
                Some(key) => (self.output(EcoString::new(), field.value().with_expr(key), &mut clauses), None),
                None => (field, position),
            };
            let key = self.sort_key(&field.value(), field.slot, item)?;
            clauses.order.push((key, position));
        }
        Ok(clauses)
    }

    pub fn optional_predicate(&mut self, condition: &Option<ast::Expr>) -> Result<Option<Predicate>> {
        condition.as_ref().map(|condition| self.droppable(condition, true)).transpose()
    }

    fn select_item(&mut self, item: &SelectItem, clauses: &mut Clauses) -> Result<()> {
        let from = self.resolved.len();
        match item {
            SelectItem::Star(qualifier, span) => {
                for (depth, column) in self.star(qualifier.as_ref()).map_err(|error| error.at(*span))? {
                    let (from, name) = (self.resolved.len(), ast::Ident { text: column.name.clone(), span: *span });
                    let field = self.seen_at(depth, column, *span);
                    let field =
                        Field { origin: field.origin, ..self.output(field.name.clone(), field.value(), clauses) };
                    clauses.fields.push(field);
                    clauses.forms.push(self.form_since(from, name));
                }
            }
            SelectItem::Expr { expr, alias } => {
                let (name, origin, value) = match &expr.kind {
                    ExprKind::Column(name) if self.alias_position(name).is_some() => {
                        (name.last().text.clone(), None, self.expr(expr)?)
                    }
                    ExprKind::Column(name) if self.receiver(name).is_none() => {
                        let field = self.column(name).map_err(|error| error.at(expr.span))?;
                        (name.last().text.clone(), field.origin, field.value())
                    }
                    _ => (EcoString::new(), None, self.expr(expr)?),
                };
                let name = alias.as_ref().map_or(name, |alias| alias.text.clone());
                let field = Field { origin, ..self.output(name, value, clauses) };
                clauses.fields.push(field);
                clauses.forms.push(self.form_since(from, expr));
            }
            SelectItem::Assign { variable, op, value } => {
                clauses.assignments.push(self.assignment(variable, *op, value)?)
            }
        }
        Ok(())
    }

    /// The columns that `*` or `table.*` stands for, each with the depth of its level.
    pub fn star(&self, qualifier: Option<&ast::Name>) -> Result<Vec<(usize, Field)>> {
        let levels = self.names.levels.iter().enumerate().rev().take(if qualifier.is_some() { usize::MAX } else { 1 });
        for (depth, level) in levels {
            let ranges = level.ranges.iter().filter(|range| range.answers_to(qualifier.map_or(&[], |name| &name.0)));
            let fields: Vec<_> = ranges.flat_map(|range| range.fields.iter()).filter(|field| !field.hidden).collect();
            if !fields.is_empty() {
                return Ok(fields.into_iter().map(|field| (depth, field.clone())).collect());
            }
        }
        Err(match qualifier {
            Some(name) => Error::invalid(107, format!("The column prefix '{name}' matches no table in the query.")),
            None => Error::invalid(263, "Must specify table to select from."),
        })
    }

    fn output(&mut self, name: EcoString, value: Typed, clauses: &mut Clauses) -> Field {
        let first_slot = self.level().map_or(Slot(0), |level| level.first_slot);
        if let Expr::Slot(slot) = value.expr
            && slot >= first_slot
        {
            return Field::holding(name, slot, &value);
        }
        let field = Field::holding(name, self.slot(), &value);
        clauses.computed.push((field.slot, value.expr));
        field
    }

    fn order_item(&mut self, expr: &ast::Expr, clauses: &mut Clauses) -> Result<(Field, Option<usize>)> {
        let mut position = super::order::output_position(self, expr, &clauses.fields)?;
        if position.is_none() {
            let (value, form) = self.formed(expr)?;
            position = clauses.forms.iter().position(|other| *other == form);
            if position.is_none() {
                return Ok((self.output(EcoString::new(), value, clauses), None));
            }
        }
        Ok((clauses.fields[position.unwrap_or_default()].clone(), position))
    }

    /// One row for each set of rows that match on all fields.
    pub fn distinct(
        &mut self,
        relation: Relation,
        aggregates: Vec<(Slot, crate::plan::Aggregate)>,
        span: Span,
    ) -> Result<Relation> {
        let (mut keys, mut folded, mut fields) = (Vec::new(), Vec::new(), relation.fields);
        for field in &mut fields {
            let collation = self.key_collation(&field.value(), span)?;
            if let Some(key) = group_spelling::folded(&mut self.cx(span), &field.value()) {
                field.slot = self.slot();
                folded.push((field.slot, key));
            }
            let input = std::mem::replace(&mut field.slot, self.slot());
            keys.push(crate::plan::GroupKey { input, collation, output: Some(field.slot), rolled_up: None });
            field.origin = None;
        }
        let sets = vec![(0..keys.len()).collect()];
        let (input, keep) = (relation.plan.compute(folded), Vec::new());
        let group = crate::plan::Group { input, keys, sets, always_totals: false, aggregates, keep, span };
        Ok(Relation::new(Plan::Group(Box::new(group)), fields))
    }
}
