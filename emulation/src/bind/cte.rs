//! Common table expressions. As on SQL Server, each use is bound and run on its own.

use super::binder::Binder;
use super::query::uneven_operands;
use super::rules::Coercibility;
use super::scope::{Field, Range, Relation};
use crate::error::{Error, Result};
use crate::plan::{Concat, Expr, Plan, Recursive};
use crate::source::Span;
use crate::syntax::MAX_DEPTH;
use crate::syntax::ast::{self, Ident, QueryBody, SetOperator, TableRefKind};
use crate::value::Type;

const DEFAULT_RECURSION_LIMIT: u32 = 100;

pub struct CteBinding {
    cte: ast::Cte,
    /// How many levels were open at its WITH.
    levels: usize,
    state: State,
}

enum State {
    Idle,
    /// Its own body is being bound, and has named it this many times. `current` is the row of the previous
    /// round, once the anchor has given it types.
    Open {
        uses: usize,
        current: Option<Vec<Field>>,
    },
}

impl Binder<'_> {
    pub fn with<T>(&mut self, ctes: &[ast::Cte], bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (outer, levels) = (self.names.ctes.len(), self.names.levels.len());
        if let Some(cte) = ctes.get(MAX_DEPTH) {
            return Err(Error::unsupported(format!("a WITH of more than {MAX_DEPTH} CTEs")).at(cte.name.span));
        }
        for (position, cte) in ctes.iter().enumerate() {
            if ctes[..position].iter().any(|other| other.name.is(&cte.name.text)) {
                return Err(
                    Error::invalid(239, format!("There are two CTEs named '{}'.", cte.name.text)).at(cte.name.span)
                );
            }
        }
        self.names.ctes.extend(ctes.iter().map(|cte| CteBinding { cte: cte.clone(), levels, state: State::Idle }));
        let bound = bind(self);
        self.names.ctes.truncate(outer);
        bound
    }

    /// `None` if no CTE has this name.
    pub fn cte(&mut self, name: &Ident) -> Option<Result<(Plan, Range)>> {
        let declares_recursion = self.rules.habits().declares_recursion;
        let is_visible =
            |binding: &CteBinding| !declares_recursion || binding.cte.recursive || matches!(binding.state, State::Idle);
        let at = self.names.ctes.iter().rposition(|binding| binding.cte.name.is(&name.text) && is_visible(binding))?;
        let cte = self.names.ctes[at].cte.clone();
        if self.misspells(name, &cte.name.text) {
            return None;
        }
        let relation = match &mut self.names.ctes[at].state {
            State::Open { .. } if self.rules.habits().lacks_recursion => {
                Err(Error::not_on_fabric("recursive queries").at(name.span))
            }
            State::Open { uses, current } => {
                *uses += 1;
                let current = current.clone();
                self.previous_round(current, &cte.name)
            }
            state @ State::Idle => {
                *state = State::Open { uses: 0, current: None };
                let later = self.names.ctes.split_off(if declares_recursion { self.names.ctes.len() } else { at + 1 });
                let inner_levels = self.names.levels.split_off(self.names.ctes[at].levels);
                let resolved = self.resolved.len();
                let relation = self.cte_body(at, &cte);
                self.resolved.truncate(resolved);
                self.names.levels.extend(inner_levels);
                self.names.ctes.extend(later);
                self.names.ctes[at].state = State::Idle;
                relation
            }
        };
        let as_table = |Relation { plan, fields, writable, .. }| {
            Ok((plan, Range::of_query(&cte.name.text, &cte.columns, fields, writable)?))
        };
        Some(relation.and_then(as_table).map_err(|error| error.at(cte.name.span)))
    }

    fn previous_round(&mut self, current: Option<Vec<Field>>, name: &Ident) -> Result<Relation> {
        let no_anchor =
            || Error::invalid(252, format!("Recursive CTE '{}' needs an anchor, then UNION ALL.", name.text));
        let mut fields = current.ok_or_else(no_anchor)?;
        let copy = |field: &mut Field| {
            let from = std::mem::replace(&mut field.slot, self.slot());
            (field.slot, Expr::Slot(from))
        };
        let copies = fields.iter_mut().map(copy).collect();
        Ok(Relation::new(Plan::Single.compute(copies), fields))
    }

    /// The operands of a UNION ALL are anchors, up to the first that names the CTE.
    fn cte_body(&mut self, at: usize, cte: &ast::Cte) -> Result<Relation> {
        let query = &*cte.query;
        let QueryBody::SetOperation { op: SetOperator::UnionAll, operands, span } = &query.body else {
            return self.subquery(query);
        };
        if !query.order_by.is_empty() || query.serialize.is_some() {
            return self.subquery(query);
        }
        let mut anchors = Vec::new();
        for (position, operand) in operands.iter().enumerate() {
            match self.query_body(operand, *span) {
                Ok(anchor) => anchors.push(anchor),
                Err(_) if position > 0 && self.uses(at) > 0 => {
                    return self.recursive(at, anchors, &operands[position..], *span).map_err(|error| error.at(*span));
                }
                Err(error) => return Err(error),
            }
        }
        self.set_operation(SetOperator::UnionAll, anchors, *span).map_err(|error| error.at(*span))
    }

    fn recursive(&mut self, at: usize, anchors: Vec<Relation>, members: &[QueryBody], span: Span) -> Result<Relation> {
        let (anchor, mut fields) = self.union_all(anchors, span)?;
        for field in &mut fields {
            (field.ty, field.nullable, field.coercibility) = (field.ty.or_int(), true, Coercibility::Implicit);
        }
        let current: Vec<Field> = fields.iter().map(|field| Field { slot: self.slot(), ..field.clone() }).collect();
        let mut step = Concat { inputs: Vec::new(), outputs: anchor.outputs.clone() };
        for body in members {
            self.names.ctes[at].state = State::Open { uses: 0, current: Some(current.clone()) };
            let member = self.query_body(body, span)?;
            check_member(body, &member, self.uses(at))?;
            if member.fields.len() != fields.len() {
                return Err(uneven_operands());
            }
            let mut values = Vec::new();
            for (own, anchor) in member.fields.iter().zip(&fields) {
                values.push(match own.ty {
                    _ if self.rules.habits().first_query_sets_types => {
                        self.like_first(own.value(), anchor.ty, span)?.expr
                    }
                    ty if ty == anchor.ty || ty == Type::Null => Expr::Slot(own.slot),
                    _ => {
                        let message = format!(
                            "Types don't match between the anchor and the recursive part in column {}.",
                            values.len() + 1
                        );
                        return Err(Error::invalid(240, message));
                    }
                });
            }
            step.inputs.push((member.plan, values));
        }
        let limit = self.hints.max_recursion.unwrap_or(DEFAULT_RECURSION_LIMIT);
        let depth_limit = (limit != 0 && !self.rules.habits().declares_recursion).then_some(limit);
        let recursive =
            Recursive { anchor, current: current.iter().map(|field| field.slot).collect(), step, depth_limit };
        Ok(Relation::new(Plan::Recursive(Box::new(recursive)), fields))
    }

    fn uses(&self, at: usize) -> usize {
        if let State::Open { uses, .. } = self.names.ctes[at].state { uses } else { 0 }
    }
}

fn check_member(body: &QueryBody, member: &Relation, uses: usize) -> Result<()> {
    let select = super::query::first_select(body);
    let (code, what) = match select {
        _ if uses == 0 => (247, "an anchor after it"),
        _ if uses > 1 => (253, "more than one reference to the CTE"),
        Some(select) if select.distinct.is_some() => (460, "DISTINCT"),
        Some(select) if select.top.is_some() => (461, "TOP"),
        Some(select) if select.from.iter().any(has_outer_join) => (462, "an outer join"),
        _ if is_grouped(&member.plan) => (467, "GROUP BY, HAVING or an aggregate"),
        _ => return Ok(()),
    };
    Err(Error::invalid(code, format!("The recursive part of a CTE cannot have {what}.")))
}

fn has_outer_join(table: &ast::TableRef) -> bool {
    use ast::JoinKind::{Full, Left, Right};
    matches!(&table.kind, TableRefKind::Join(join)
        if matches!(join.kind, Left | Right | Full) || has_outer_join(&join.left) || has_outer_join(&join.right))
}

fn is_grouped(plan: &Plan) -> bool {
    match plan {
        Plan::Compute(input, _) | Plan::Filter(input, _) | Plan::Probe(_, input) => is_grouped(input),
        other => matches!(other, Plan::Group(_)),
    }
}
