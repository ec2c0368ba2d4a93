//! Scalar expressions.

use super::binder::Binder;
use super::rules::{Cast, Coercibility, FunctionCall, TypePlace, Typed};
use super::scope::Relation;
use crate::error::{Error, ErrorClass, Result};
use crate::hazards::slips;
use crate::plan::{Expr, Predicate, Variable};
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, ExprKind, Ident};
use crate::value::{Type, Value};

impl Binder<'_> {
    pub fn expr(&mut self, expr: &ast::Expr) -> Result<Typed> {
        match self.group_key(expr)? {
            Some(key) => Ok(key),
            None => {
                let mark = self.mark();
                let slipped = slips::value(&mut self.cx(expr.span), expr);
                let value = self.in_proportion(|it| it.scalar(slipped.as_ref().unwrap_or(&expr.kind), expr.span));
                let value = value.map_err(|error| error.at(expr.span))?;
                let nullable = value.nullable || counts_as_nullable(&expr.kind, &value);
                Ok(Typed { nullable, expr: self.probed_value(mark, value.expr, expr.span), ..value })
            }
        }
    }

    pub fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e ast::Expr>) -> Result<Vec<Typed>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub fn expr_as(&mut self, expr: &ast::Expr, ty: Type) -> Result<Expr> {
        let value = self.expr(expr)?;
        Ok(self.implicit(value, ty, expr.span)?.expr)
    }

    fn scalar(&mut self, kind: &ExprKind, span: Span) -> Result<Typed> {
        let rules = self.rules;
        if let ExprKind::Column(name) = kind
            && let Some(variable) = self.bare_variable(name)
        {
            return variable;
        }
        match kind {
            ExprKind::Literal(literal) => rules.literal(&mut self.cx(span), literal),
            ExprKind::Column(name) => match self.receiver(name) {
                Some(receiver) => self.method(receiver, name.last(), &[]),
                None => match self.alias_position(name) {
                    Some(position) => self.aliased(position),
                    None => Ok(self.column(name)?.value()),
                },
            },
            ExprKind::Variable(name) => self.variable_value(name),
            ExprKind::Unary(op, value) => {
                let value = self.expr(value)?;
                rules.unary(&mut self.cx(span), *op, value)
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.expr(left)?, self.expr(right)?);
                rules.binary(&mut self.cx(span), *op, left, right)
            }
            ExprKind::Case { operand, branches, otherwise } => {
                let (tests, values): (Vec<_>, Vec<_>) = branches.iter().map(|(test, value)| (test, value)).unzip();
                let conditions = match operand {
                    Some(operand) => self.equalities(operand, &tests)?,
                    None => tests.into_iter().map(|test| self.predicate(test)).collect::<Result<_>>()?,
                };
                let values = self.exprs(values.into_iter().chain(otherwise.as_deref()))?;
                self.case(conditions, values, span)
            }
            ExprKind::Cast(cast) => {
                let (value, to) = (self.expr(&cast.value)?, self.data_type(&cast.to, TypePlace::Cast)?);
                let style = cast.style.as_ref().map(|style| self.expr(style)).transpose()?;
                rules.cast(&mut self.cx(span), value, to, Cast::Explicit { style, or_null: cast.or_null })
            }
            ExprKind::Convert(convert) => {
                let value = self.expr(&convert.value)?;
                let to = convert.to.as_ref().map(|to| self.data_type(to, TypePlace::Cast)).transpose()?;
                rules.convert(&mut self.cx(span), value, to, convert)
            }
            ExprKind::Collate(value, name) => {
                let value = self.expr(value)?;
                rules.collate(&mut self.cx(span), value, name)
            }
            ExprKind::AtTimeZone(value, zone) => {
                let (value, zone) = (self.expr(value)?, self.expr(zone)?);
                rules.at_time_zone(&mut self.cx(span), value, zone)
            }
            ExprKind::Call(call) => self.call(call, span),
            ExprKind::Subquery(query) => {
                let Relation { plan, fields, .. } = self.columns_of(query, 1)?;
                let field = &fields[0];
                Ok(Typed {
                    coercibility: field.coercibility,
                    is_json: field.is_json,
                    ..Typed::new(Expr::Subquery(plan.remembered().into(), field.slot), field.ty)
                })
            }
            ExprKind::Method { receiver, name, arguments } => {
                let receiver = self.expr(receiver)?;
                self.method(receiver, name, arguments)
            }
            ExprKind::NextValue(sequence, order_by) => self.next_value(sequence, order_by),
            ExprKind::Unmodelled(what) => self.unmodelled(what, span),
            ExprKind::Default => Err(Error::sql(156, ErrorClass::Syntax, "DEFAULT cannot stand here.")),
            _ => Err(Error::sql(102, ErrorClass::Syntax, "A condition stands where a value is expected.")),
        }
    }

    pub fn variable_value(&mut self, name: &Ident) -> Result<Typed> {
        match self.names.parameters.iter().find(|parameter| name.is(&parameter.0)) {
            Some((declared, argument)) => self.check_variable_case(name, declared).map(|()| argument.clone()),
            None => match self.variable(name) {
                Ok((at, ty)) => {
                    Ok(Typed { format: self.names.variables[at].format.clone(), ..Typed::new(Expr::Variable(at), ty) })
                }
                Err(error) => self.status_variable(name).or_else(|| self.client_status(name)).ok_or(error),
            },
        }
    }

    pub fn variable(&mut self, name: &Ident) -> Result<(usize, Type)> {
        let at = self.variable_position(name)?;
        Ok((at, self.variable_type(&self.names.variables[at])?))
    }

    /// The innermost variable of this name that is in scope.
    pub fn visible_variable(&self, name: &str) -> Option<usize> {
        let is_meant = |it: &Variable| self.names.instruction < it.scope_end && ast::same_name(name, &it.name);
        self.names.variables.iter().rposition(is_meant)
    }

    pub fn variable_position(&self, name: &Ident) -> Result<usize> {
        let variables = self.names.variables;
        let found = self.visible_variable(&name.text);
        if found.is_some_and(|at| variables[at].is_cursor) {
            return Err(Error::unsupported("a cursor variable as a value").at(name.span));
        }
        let undeclared = || Error::invalid(137, format!("Must declare the scalar variable \"{}\".", name.text));
        let at = found.ok_or_else(|| undeclared().at(name.span))?;
        self.check_variable_case(name, &variables[at].name).map(|()| at)
    }

    /// `variable = value`, or `variable += value` and its kin.
    pub fn assignment(&mut self, name: &Ident, op: Option<ast::BinaryOp>, value: &ast::Expr) -> Result<(usize, Expr)> {
        let (variable, ty) = self.variable(name)?;
        let bound = self.compound(Typed::new(Expr::Variable(variable), ty), op, value)?;
        Ok((variable, self.implicit(bound, ty, value.span)?.expr))
    }

    pub fn compound(&mut self, old: Typed, op: Option<ast::BinaryOp>, value: &ast::Expr) -> Result<Typed> {
        let bound = self.expr(value)?;
        let Some(op) = op else { return Ok(bound) };
        self.rules.binary(&mut self.cx(value.span), op, old, bound).map_err(|error| error.at(value.span))
    }

    /// `values` has one for each condition, and perhaps one more for ELSE.
    fn case(&mut self, conditions: Vec<Predicate>, values: Vec<Typed>, span: Span) -> Result<Typed> {
        if values.iter().all(|value| value.ty == Type::Null) {
            return Err(Error::invalid(8133, "At least one result of a CASE must be other than the NULL constant."));
        }
        let values = self.rules.unify(&mut self.cx(span), values)?;
        let result = Typed {
            nullable: values.len() == conditions.len() || values.iter().any(|value| value.nullable),
            coercibility: values.iter().map(|value| value.coercibility).max().unwrap_or(Coercibility::Default),
            format: values[0].format.clone(),
            ..Typed::new(Expr::NULL, values[0].ty)
        };
        let mut values = values.into_iter().map(|value| value.expr);
        let branches = conditions.into_iter().zip(values.by_ref()).collect();
        Ok(Typed { expr: Expr::Case(branches, Box::new(values.next().unwrap_or(Expr::NULL))), ..result })
    }

    /// The value for its first use and for later ones, so that it is evaluated once.
    pub fn reusable(&mut self, value: Typed) -> (Typed, Typed) {
        if matches!(value.expr, Expr::Constant(_) | Expr::Slot(_) | Expr::Variable(_)) {
            return (value.clone(), value);
        }
        let slot = self.slot();
        let again = value.with_expr(Expr::Slot(slot));
        (again.with_expr(Expr::Save(slot, Box::new(value.expr))), again)
    }

    fn call(&mut self, call: &ast::Call, span: Span) -> Result<Typed> {
        if let Some(receiver) = self.receiver(&call.name) {
            return self.method(receiver, call.name.last(), &call.arguments);
        }
        if !call.name.qualifier().is_empty() || self.is_own_function(&call.name) {
            return self.scalar_function(&call.name, &call.arguments);
        }
        let name = call.name.last().key();
        if let Some(window) = &call.over {
            return self.window_function(&name, call, window, span);
        }
        if self.rules.is_aggregate(&name) {
            return self.grouped_aggregate(&name, call, span);
        }
        match (name.as_str(), &call.arguments[..]) {
            _ if super::window::is_window_function(&name) => {
                Err(Error::invalid(10753, format!("The function '{name}' must have an OVER clause.")))
            }
            _ if call.star || call.distinct => {
                Err(Error::invalid(195, format!("'{name}' is not an aggregate function.")))
            }
            ("grouping" | "grouping_id", keys) => self.grouping_function(&name, keys),
            ("iif", [condition, then, otherwise]) => {
                let (condition, values) = (self.predicate(condition)?, self.exprs([then, otherwise])?);
                self.case(vec![condition], values, span)
            }
            ("nullif", [value, other]) => {
                let (value, other) = (self.expr(value)?, self.expr(other)?);
                self.null_if(value, other, span)
            }
            ("iif" | "nullif", _) => {
                Err(Error::invalid(174, format!("The {name} function has the wrong number of arguments.")))
            }
            _ => {
                let call = self.function_call(&name, call)?;
                if !self.rules.habits().has_server_functions {
                    return self.rules.function(&mut self.cx(span), call);
                }
                let session = self.session_function(&call, span).or_else(|| self.trigger_function(&call));
                match session.or_else(|| self.system_function(&call, span)) {
                    Some(value) => value,
                    None => self.rules.function(&mut self.cx(span), call),
                }
            }
        }
    }

    pub fn function_call<'n>(&mut self, name: &'n str, call: &ast::Call) -> Result<FunctionCall<'n>> {
        let (keyword, arguments) = match call.arguments.split_first().filter(|_| self.rules.takes_keyword(name)) {
            Some((ast::Expr { kind: ExprKind::Column(word), .. }, rest)) => (Some(word.last().key()), rest),
            Some(_) => return Err(Error::invalid(1023, format!("Invalid parameter 1 specified for {name}."))),
            None => (None, &call.arguments[..]),
        };
        let data_type = call.data_type.as_ref().map(|written| self.data_type(written, TypePlace::Cast)).transpose()?;
        Ok(FunctionCall { name, keyword, arguments: self.exprs(arguments)?, data_type })
    }

    fn null_if(&mut self, value: Typed, other: Typed, span: Span) -> Result<Typed> {
        if value.ty == Type::Null {
            return Err(Error::invalid(4151, "The first argument to NULLIF cannot be the NULL constant."));
        }
        let (first, again) = self.reusable(value);
        let equal = self.compare(CompareOp::Equal, first, other, span)?;
        let expr = Expr::Case(vec![(equal, Expr::Constant(Value::Null))], Box::new(again.expr.clone()));
        Ok(Typed { expr, nullable: true, literal: false, ..again })
    }
}

/// Whether a column made from the expression takes NULLs, even if the expression can give none.
fn counts_as_nullable(kind: &ExprKind, value: &Typed) -> bool {
    match kind {
        ExprKind::Literal(_) | ExprKind::Column(_) | ExprKind::Case { .. } => false,
        ExprKind::Unary(..) => !value.literal,
        ExprKind::Call(call) => !["isnull", "coalesce", "iif"].iter().any(|name| call.name.last().is(name)),
        _ => true,
    }
}
