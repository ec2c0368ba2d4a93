//! PIVOT and UNPIVOT.

use super::binder::Binder;
use super::rules::{FunctionCall, Typed};
use super::scope::{Field, Range, Relation};
use crate::error::{Error, Result};
use crate::plan::{Aggregate, Concat, Expr, JoinKind, Plan, Predicate};
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, ExprKind, Ident};
use crate::value::Value;

impl Binder<'_> {
    /// Groups by every column but the two that it names, and aggregates once for each of the values.
    pub fn pivot(
        &mut self,
        input: &ast::TableRef,
        aggregate: &ast::Expr,
        column: &ast::Name,
        values: &[Ident],
    ) -> Result<(Plan, Range)> {
        let (function, argument) = self.pivot_aggregate(aggregate).map_err(|error| error.at(aggregate.span))?;
        let (plan, mut ranges) = self.table_ref(input)?;
        let (argument, column) =
            self.over(&mut ranges, |binder| Ok((binder.column(argument)?, binder.column(column)?)))?;
        let (mut inputs, mut aggregates, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        for value in values {
            let heading = self.pivot_value(value, &column)?;
            let belongs = self.compare(CompareOp::Equal, column.value(), heading, value.span)?;
            let cell = Expr::Case(vec![(belongs, Expr::Slot(argument.slot))], Expr::NULL.into());
            let arguments = vec![Typed { nullable: true, ..argument.value().with_expr(cell) }];
            let call = FunctionCall { name: &function, keyword: None, arguments, data_type: None };
            let bound = self.rules.aggregate(&mut self.cx(aggregate.span), call, None)?;
            let (arguments, slot) = (self.slots(bound.arguments.len()), self.slot());
            inputs.extend(arguments.iter().copied().zip(bound.arguments.into_iter().map(|argument| argument.expr)));
            let aggregate =
                Aggregate { fold: bound.fold, arguments, distinct: None, order: None, span: aggregate.span };
            aggregates.push((slot, aggregate));
            cells.push(Field::new(value.text.clone(), slot, bound.ty));
        }
        let keys = others(ranges, &[argument, column]);
        let groups = self.distinct(Relation::new(plan.compute(inputs), keys), aggregates, aggregate.span)?;
        Ok((groups.plan, extended("PIVOT", groups.fields, cells)?))
    }

    /// A row for each of the columns that is not NULL.
    pub fn unpivot(
        &mut self,
        input: &ast::TableRef,
        value: &Ident,
        label: &Ident,
        columns: &[Ident],
    ) -> Result<(Plan, Range)> {
        let (plan, mut ranges) = self.table_ref(input)?;
        let mut listed: Vec<Field> = Vec::new();
        for name in columns {
            let field = self.over(&mut ranges, |binder| binder.column(&ast::Name(vec![name.clone()])));
            let field = field.map_err(|error| error.at(name.span))?;
            if listed.iter().any(|other| name.is(&other.name)) {
                return Err(unlistable(277, &field, "stands twice", name.span));
            }
            if listed.first().is_some_and(|first| first.ty != field.ty) {
                return Err(unlistable(8167, &field, "has another type than the others", name.span));
            }
            listed.push(field);
        }
        let value = Field { nullable: false, ..Field::new(value.text.clone(), self.slot(), listed[0].ty) };
        let label = Field::new(label.text.clone(), self.slot(), self.system_text(128));
        let row = |field: &Field| vec![Expr::Slot(field.slot), Expr::Constant(Value::text(field.name.clone()))];
        let inputs = listed.iter().map(|field| (Plan::Single, row(field))).collect();
        let cells = Plan::Concat(Concat { inputs, outputs: vec![value.slot, label.slot] });
        let plan = plan.join(JoinKind::Inner, cells, Predicate::IsNull(Expr::Slot(value.slot)).negated());
        Ok((plan, extended("UNPIVOT", others(ranges, &listed), vec![value, label])?))
    }

    /// The function's name and its one column.
    fn pivot_aggregate<'e>(&self, aggregate: &'e ast::Expr) -> Result<(ecow::EcoString, &'e ast::Name)> {
        let malformed = || Error::invalid(102, "PIVOT takes an aggregate of one column.");
        let ExprKind::Call(call) = &aggregate.kind else { return Err(malformed()) };
        let [ast::Expr { kind: ExprKind::Column(column), .. }] = &call.arguments[..] else { return Err(malformed()) };
        match call.name.last().key() {
            _ if call.distinct || call.over.is_some() => Err(malformed()),
            _ if !call.name.qualifier().is_empty() => Err(Error::unsupported("a user-defined aggregate")),
            name if name == "checksum_agg" => Err(Error::invalid(406, "CHECKSUM_AGG cannot be used in PIVOT.")),
            name if self.rules.is_aggregate(&name) => Ok((name, column)),
            name => Err(Error::invalid(195, format!("'{name}' is not a recognized aggregate function."))),
        }
    }

    /// A heading as a value of the pivot column's type.
    fn pivot_value(&mut self, heading: &Ident, column: &Field) -> Result<Typed> {
        let text = Typed::constant(Value::text(heading.text.clone()), self.system_text(128));
        let value = self.muted(|binder| binder.implicit(text, column.ty, heading.span))?;
        match value.expr.apply_to(&Value::Null) {
            Err(error) if error.is_catchable() => {
                let message = format!("The incorrect value \"{}\" is supplied in the PIVOT operator.", heading.text);
                Err(Error::invalid(8114, message).at(heading.span))
            }
            converted => Ok(Typed::constant(converted?, column.ty)),
        }
    }
}

/// The columns that pass through.
fn others(ranges: Vec<Range>, consumed: &[Field]) -> Vec<Field> {
    let is_consumed =
        |field: &Field| consumed.iter().any(|other| (other.slot, &other.name) == (field.slot, &field.name));
    let fields = ranges.into_iter().flat_map(|range| range.fields.to_vec());
    fields.filter(|field| !field.hidden && !is_consumed(field)).map(|field| Field { origin: None, ..field }).collect()
}

fn extended(operator: &str, kept: Vec<Field>, added: Vec<Field>) -> Result<Range> {
    if let Some(field) = added.iter().find(|field| kept.iter().any(|other| ast::same_name(&field.name, &other.name))) {
        let message = format!("The column name \"{}\" in {operator} conflicts with a column of its input.", field.name);
        return Err(Error::invalid(265, message));
    }
    Range::of_query(operator, &[], [kept, added].concat(), Default::default())
}

fn unlistable(code: i32, column: &Field, problem: &str, span: Span) -> Error {
    Error::invalid(code, format!("The column \"{}\" {problem} in the UNPIVOT list.", column.name)).at(span)
}
