//! Evaluates expressions and conditions.

use super::{DROPS, Machine};
use crate::error::{Error, Fault, Result};
use crate::outcome::{Choice, ChoiceKind};
use crate::plan::{Comparison, Expr, Kernel, Predicate, State};
use crate::value::{CompareOp, Value, metered};

/// True, false or unknown.
type Truth = Option<bool>;

impl Machine {
    /// Whatever gets a long value is likely to go through it, so that is paid for here.
    pub fn eval(&mut self, expr: &Expr) -> Result<Value> {
        let value = match expr {
            Expr::Constant(value) => value.clone(),
            Expr::Slot(slot) => self.get(*slot).clone(),
            Expr::Variable(variable) => self.variables[*variable].clone(),
            Expr::State(state) => self.state(*state),
            Expr::NextValue(sequence) => self.sequences.next(sequence)?,
            Expr::Invoke(invocation, slot) => self.invoke(invocation).map(|_| self.get(*slot).clone())?,
            Expr::Call(kernel, arguments) => self.call(kernel, arguments)?,
            Expr::Case(branches, otherwise) => {
                for (condition, value) in branches {
                    if self.holds(condition)? {
                        return self.eval(value);
                    }
                }
                self.eval(otherwise)?
            }
            Expr::Coalesce(values) => {
                let mut values = values.iter().map(|value| self.eval(value));
                values.find(|value| !matches!(value, Ok(Value::Null))).transpose()?.unwrap_or_default()
            }
            Expr::Probe(probe, value) => self.probe_value(*probe, value)?,
            Expr::Save(slot, value) => {
                let value = self.eval(value)?;
                self.set(*slot, value.clone());
                value
            }
            Expr::Subquery(plan, slot) => {
                let mut only = None;
                self.each(plan, &mut |machine| match only.replace(machine.get(*slot).clone()) {
                    Some(_) => Err(Fault::SubqueryRows.into()),
                    None => Ok(()),
                })?;
                only.unwrap_or_default()
            }
        };
        self.burn_drops(1 + value.weight() as u64 * DROPS)?;
        Ok(value)
    }

    fn state(&mut self, state: State) -> Value {
        let count = |count: usize| Value::Int(count as i64);
        match state {
            State::Drawn(draw, span) => self.draw(draw, span),
            State::RowCount => count(self.row_count),
            State::LastError => Value::Int(self.last_error.into()),
            State::Client(status) => Value::Int(self.client_status(status).into()),
            State::SqlState => self.sqlstate(),
            State::LastWrite(tally) => count(self.history.written[tally as usize]),
            State::LatestFailure => Value::Int(self.history.failure.into()),
            State::Repeating => Value::Int(self.history.jumped_back.into()),
            State::Handled(detail) => self.error_detail(detail),
            State::TransactionDepth => Value::Int(self.transaction.depth.into()),
            State::TransactionState if self.transaction.is_doomed => Value::Int(-1),
            State::TransactionState => Value::Int((self.transaction.depth > 0).into()),
            State::FetchStatus => Value::Int(self.cursors.fetch_status),
            State::CursorRows => self.cursors.last_opened_rows(),
            State::CursorStatus(scope, cursor) => self.cursor_status(scope, self.get(cursor)),
            State::TriggerDepth(of) => {
                count(self.running_triggers().filter(|trigger| of.is_none_or(|id| id == trigger.id)).count())
            }
            State::NestingLevel => count(self.frames.len().saturating_sub(1)),
            State::LastIdentity { in_scope: false } => self.last_identity.clone(),
            State::LastIdentity { in_scope: true } => {
                self.frames.last().map(|frame| frame.identity.clone()).unwrap_or_default()
            }
            State::Counter(table, counter) => Value::Decimal(self.storage.last_counted(table, &counter).into()),
        }
    }

    pub(super) fn eval_all<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Value>> {
        exprs.into_iter().map(|expr| self.eval(expr)).collect()
    }

    fn call(&mut self, kernel: &Kernel, arguments: &[Expr]) -> Result<Value> {
        let apply = |values: &[Value]| metered(|| kernel.apply(values));
        let (value, effort) = match arguments {
            [a] => apply(&[self.eval(a)?]),
            [a, b] => apply(&[self.eval(a)?, self.eval(b)?]),
            [a, b, c] => apply(&[self.eval(a)?, self.eval(b)?, self.eval(c)?]),
            _ => apply(&self.eval_all(arguments)?),
        };
        self.burn_drops(effort as u64 * DROPS)?;
        value.or_else(|error| self.forgive(error))
    }

    /// Whether the condition is true, where unknown is as good as false.
    pub(super) fn holds(&mut self, condition: &Predicate) -> Result<bool> {
        let truth = match condition {
            Predicate::And(parts) => self.junction(parts, false, |machine, part| machine.holds(part).map(Some)),
            _ => self.truth(condition),
        };
        Ok(truth? == Some(true))
    }

    pub fn truth(&mut self, condition: &Predicate) -> Result<Truth> {
        Ok(match condition {
            Predicate::Constant(truth) => *truth,
            Predicate::And(parts) => self.junction(parts, false, Self::truth)?,
            Predicate::Or(parts) => self.junction(parts, true, Self::truth)?,
            Predicate::Not(inner) => self.truth(inner)?.map(|truth| !truth),
            Predicate::Compare(comparison) => compare(comparison, self.operands(comparison)?)?,
            Predicate::Probe(probe, inner) => self.probe_condition(*probe, inner)?,
            Predicate::IsNull(value) => Some(self.eval(value)?.is_null()),
            Predicate::Test(value) => self.eval(value)?.as_int().map(|flag| flag != 0),
            Predicate::Exists(plan) => Some(self.exists(plan)?),
            Predicate::Any(plan, condition) => {
                let mut truth = Some(false);
                self.each(plan, &mut |machine| {
                    if truth != Some(true) {
                        truth = machine.truth(condition)?.and_then(|holds| if holds { Some(true) } else { truth });
                    }
                    Ok(())
                })?;
                truth
            }
        })
    }

    /// AND or OR, which one part that is `decisive` settles. An engine may test the parts in any order, so when
    /// one settles it and another fails, the error may or may not be raised.
    fn junction(
        &mut self,
        parts: &[Predicate],
        decisive: bool,
        test: impl Fn(&mut Self, &Predicate) -> Result<Truth>,
    ) -> Result<Truth> {
        let mut truth = Some(!decisive);
        let mut failure: Option<(Error, bool)> = None;
        for part in parts {
            let settled = truth == Some(decisive);
            if settled && self.trace.is_none() && (failure.is_some() || !self.may_raise_hidden_errors()) {
                break;
            }
            match test(self, part) {
                Ok(Some(value)) if value == decisive => truth = Some(decisive),
                Ok(None) if !settled => truth = None,
                Ok(_) => {}
                Err(error) if error.is_catchable() && (self.choices.are_open() || self.hides_errors.is_some()) => {
                    failure.get_or_insert((error, settled));
                }
                Err(error) if !settled => return Err(error),
                Err(_) => {}
            }
        }
        match failure {
            Some((error, hidden)) if truth != Some(decisive) || !self.hides_error(hidden) => Err(error),
            _ => Ok(truth),
        }
    }

    pub(super) fn may_raise_hidden_errors(&self) -> bool {
        self.choices.are_open() && self.hides_errors != Some(true)
    }

    /// Chooses once for the whole step. The plainest choice is the order as written.
    pub(super) fn hides_error(&mut self, as_written: bool) -> bool {
        let choice = Choice { kind: ChoiceKind::ErrorOrder, span: self.span };
        *self.hides_errors.get_or_insert_with(|| as_written == (self.choices.choose(choice, 2) == 0))
    }

    pub(super) fn operands(&mut self, comparison: &Comparison) -> Result<(Value, Value)> {
        Ok((self.eval(&comparison.left)?, self.eval(&comparison.right)?))
    }
}

pub(super) fn compare(comparison: &Comparison, (left, right): (Value, Value)) -> Result<Truth> {
    if !comparison.null_is_value && (left.is_null() || right.is_null()) {
        return Ok(None);
    }
    Ok(Some(match comparison.op {
        CompareOp::Equal => left.matches(&right, comparison.collation),
        CompareOp::NotEqual => !left.matches(&right, comparison.collation),
        op => {
            let mut texts = [&left, &right].into_iter().filter_map(Value::as_text);
            texts.try_for_each(|text| comparison.collation.check_order(text))?;
            op.holds(left.compare(&right, comparison.collation))
        }
    }))
}
