//! One statement, as steps.

use super::binder::Binder;
use super::query::first_select;
use super::scope::Relation;
use super::tsql::control;
use crate::catalog::Change;
use crate::error::{Error, Result};
use crate::plan::{Expr, Local, Op, Plan, Predicate, ProgramKind, Query, Reach, Step};
use crate::source::Span;
use crate::syntax::ast::{self, StatementKind};
use crate::value::Value;

impl Binder<'_> {
    pub fn instruction(&mut self, op: &Op, span: Span) -> Result<Vec<Step>> {
        match op {
            Op::Branch { .. } if self.is_skipped(op) => Ok(vec![Step::Test(Predicate::Constant(Some(false)))]),
            _ if self.is_skipped(op) => Ok(Vec::new()),
            Op::Run(statement) => {
                self.rules.admit(&mut self.cx(span), statement)?;
                let steps = self.statement(statement, span)?;
                steps.iter().try_for_each(|step| self.rules.admit_step(step)).map(|()| steps)
            }
            Op::Branch { condition, .. } => Ok(vec![Step::Test(self.predicate(condition)?)]),
            Op::Jump(_) | Op::Resume { .. } => Ok(Vec::new()),
            Op::Signal { sqlstate, message } => Ok(vec![self.signal(sqlstate, message.as_ref())?]),
            Op::Reset(variable) => Ok(vec![Step::Assign(Plan::Single, vec![(*variable, Expr::NULL)])]),
            Op::Fail(error) => Err(error.clone()),
        }
    }

    pub(super) fn statement(&mut self, statement: &StatementKind, span: Span) -> Result<Vec<Step>> {
        let step = match statement {
            StatementKind::Query(query, hints) => {
                self.hints = *hints;
                match first_select(&query.body).and_then(|select| select.into.as_ref()) {
                    Some(name) => return self.select_into(name, query, span),
                    None => self.query_step(query)?,
                }
            }
            StatementKind::Modify(modify, hints) => {
                self.hints = *hints;
                let mut write = self.modify(modify, span)?;
                let locate = modify.cursor().map(|cursor| self.current_of(cursor, &mut write)).transpose()?;
                return Ok(locate.into_iter().chain([Step::Write(Box::new(write))]).collect());
            }
            StatementKind::Ddl(ddl) if matches!(**ddl, ast::Ddl::CopyTable(..)) => return self.ddl(ddl, span),
            StatementKind::Ddl(ddl) => return self.muted(|binder| binder.ddl(ddl, span)),
            StatementKind::SetVariable { variable, op: None, value }
                if self.cursor_variable(&variable.text).is_some() =>
            {
                self.cursor_alias(variable, value)?
            }
            StatementKind::SetVariable { variable, op, value } => {
                let assignment = self.assignment(variable, *op, value)?;
                Step::Assign(self.draws.single_row(), vec![assignment])
            }
            StatementKind::SetOptions(options, value) => return self.set_options(options, value),
            StatementKind::SetIdentityInsert(name, on) => {
                let table = self.table_to_alter(name, 1088)?.id;
                Step::Define(Change::IdentityInsert(on.then_some(table)))
            }
            StatementKind::Use(database) if self.rules.habits().databases_are_schemas => {
                Step::Define(Change::DefaultSchema(database.text.clone()))
            }
            StatementKind::Use(database) if database.is("master") || database.is("tempdb") => return Ok(Vec::new()),
            StatementKind::Use(database) => Step::Define(Change::Use(database.text.clone())),
            StatementKind::Print(message) => Step::Evaluate(self.muted(|binder| binder.expr(message))?.expr),
            StatementKind::Execute(execute) => {
                if let ast::Execute::Procedure { status, name, arguments } = &**execute {
                    if status.is_none() && name.last().is("sp_rename") {
                        return self.rename(arguments, span);
                    }
                    if name.last().is("sp_refreshview") {
                        return self.muted(|binder| binder.refresh_view(arguments));
                    }
                }
                return Ok(self
                    .execute(execute, span)?
                    .map(|invocation| Step::Invoke(invocation.into()))
                    .into_iter()
                    .collect());
            }
            StatementKind::Return(None) => return Ok(Vec::new()),
            StatementKind::Return(value) => {
                Step::Assign(Plan::Single, self.returned(value.as_ref())?.into_iter().collect())
            }
            StatementKind::Directive(directive) => return Ok(self.directive(directive, span)),
            StatementKind::Command(command) => return self.command(command, span),
            StatementKind::Transaction(op, name) => Step::Transaction(
                self.check_explicit_transaction().map(|()| *op)?,
                match name {
                    Some(name) if name.text.starts_with('@') => self.variable_value(name)?.expr,
                    name => Expr::Constant(name.as_ref().map_or(Value::Null, |name| Value::Text(name.text.clone()))),
                },
            ),
            StatementKind::Throw(None) => Step::Rethrow,
            StatementKind::Throw(Some(arguments)) => {
                let arguments = self.muted(|binder| binder.exprs(&**arguments))?;
                Step::Raise(control::throw(&mut self.cx(span), arguments)?, Reach::Batch)
            }
            StatementKind::RaiseError { arguments, options } => {
                let arguments = self.muted(|binder| binder.exprs(arguments))?;
                let sets_error = options.iter().any(|option| option.is("seterror"));
                Step::Raise(control::raise_error(&mut self.cx(span), arguments, sets_error)?, Reach::Nothing)
            }
            StatementKind::ExitOnError => Step::Configure(Expr::NULL, |settings, _| {
                settings.exit_on_error = true;
                Ok(())
            }),
            StatementKind::Declare(_) | StatementKind::Inert(_) => return Ok(Vec::new()),
            StatementKind::Upsert(update, insert) => Step::Write(Box::new(self.upsert(update, insert, span)?)),
            StatementKind::Load(load) => return self.load(load, span),
            StatementKind::Export(destination) => Step::Export(destination.clone()),
            StatementKind::Unmodelled(what) => return Err(Error::unsupported(what.as_str())),
            StatementKind::Cursor(name, op) => self.cursor_statement(name, op, span)?,
            StatementKind::Reseed(table, value) => self.reseed(table, value.as_ref())?,
            _ => unreachable!("control flow is lowered to jumps"),
        };
        Ok(vec![step])
    }

    fn query_step(&mut self, query: &ast::Query) -> Result<Step> {
        let relation = self.query(query)?;
        let relation = self.row_limited(relation, query.span);
        if !relation.assignments.is_empty() {
            let relation = relation.one_by_one(query.span);
            return Ok(Step::Assign(relation.plan, relation.assignments));
        }
        Ok(Step::Return(self.returning(relation)))
    }

    pub fn returning(&self, relation: Relation) -> Query {
        Query {
            columns: relation.fields.iter().map(|field| self.result_column(&field.name, field.ty)).collect(),
            slots: relation.fields.iter().map(|field| field.slot).collect(),
            plan: relation.plan,
            order: relation.order,
        }
    }

    fn returned(&mut self, value: Option<&ast::Expr>) -> Result<Option<(usize, Expr)>> {
        let Some((value, program)) = value.zip(self.names.program) else { return Ok(None) };
        match program.result {
            Some(Local::Scalar(result)) if program.kind != ProgramKind::Dynamic => {
                Ok(Some((result, self.expr_as(value, program.variables[result].ty)?)))
            }
            _ => Err(Error::invalid(178, "A RETURN statement with a return value cannot be used in this context.")),
        }
    }
}
