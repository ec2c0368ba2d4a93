//! Lowers the blocks, loops, handlers and cursors of a stored procedure.

use ecow::{EcoString, eco_format};

use super::binder::Binder;
use super::lower::{END, Lowering};
use super::request::FETCH_STATUS;
use super::scope::Field;
use super::teradata::errors::syntax;
use crate::error::{Error, Result};
use crate::plan::{Catch, Handler, Op, Role, StateClass};
use crate::source::Span;
use crate::syntax::ast::{
    self, Command, CompareOp, Compound, Condition, Control, CursorOp, CursorSource, ExprKind, FetchDirection, Ident,
    Literal, LocalCursor, Query, Statement, StatementKind, TransactionOp,
};
use crate::value::Length;

/// Starts the name of a variable that holds a prepared statement.
const PREPARED: &str = "prepared ";

/// What the blocks around a statement have declared, outermost first.
#[derive(Default)]
pub struct Blocks {
    /// The first handler to try.
    pub guard: Option<usize>,
    labels: Vec<Label>,
    conditions: Vec<(Ident, EcoString)>,
    cursors: Vec<LocalCursor>,
}

/// A block or a loop, and the jumps that wait for its end and for its next turn.
struct Label {
    name: Option<Ident>,
    leaves: Vec<usize>,
    iterates: Option<Vec<usize>>,
}

impl Lowering<'_, '_> {
    pub(super) fn control(&mut self, control: &Control, span: Span) -> Result<()> {
        match control {
            Control::Compound(compound) => self.scoped(|lowering| lowering.compound(compound))?,
            Control::Loop { label, so_long_as, body, until } => {
                let top = self.next();
                let test = so_long_as.as_ref().map(|condition| self.test(condition));
                self.turns(label, top, test, body, until.as_ref(), span)?;
            }
            Control::For { label, row, query, body } => {
                self.scoped(|lowering| lowering.for_each_row(label, row, query, body, span))?;
            }
            Control::Leave(label) => {
                let jump = self.leave(span);
                self.label(label)?.leaves.push(jump);
            }
            Control::Iterate(label) => {
                let jump = self.leave(span);
                self.label(label)?.iterates.as_mut().ok_or_else(|| syntax("ITERATE needs a loop's label."))?.push(jump);
            }
            Control::Request(statements) => self.request(statements, span)?,
            Control::Signal { condition: None, .. } if self.handling.is_none() => {
                return Err(syntax("RESIGNAL can be used only in a handler."));
            }
            Control::Signal { condition: None, .. } => drop(self.emit(Op::Run(StatementKind::Throw(None)), span)),
            Control::Signal { condition: Some(condition), message } => {
                let Catch::State(sqlstate) = self.catch(condition)? else {
                    return Err(syntax("SIGNAL needs a condition's name or an SQLSTATE."));
                };
                self.emit(Op::Signal { sqlstate, message: message.clone() }, span);
            }
            Control::Prepare(name, text) => {
                let variable = prepared_text(name);
                self.declare_prepared(&variable);
                self.emit(Op::Run(StatementKind::SetVariable { variable, op: None, value: text.clone() }), span);
            }
            Control::Open(name) => self.open(name, span)?,
        }
        Ok(())
    }

    /// FETCH or CLOSE.
    pub(super) fn local_cursor(&mut self, name: &Ident, op: &CursorOp, span: Span) -> Result<()> {
        let statement = match self.cursor(name)?.returns {
            true => StatementKind::Unmodelled("reading or closing a cursor WITH RETURN".into()),
            false => on_cursor(name, op.clone()),
        };
        self.emit(Op::Run(statement), span);
        Ok(())
    }

    /// What `lower` declares ends with it.
    fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Blocks { guard, conditions, cursors, .. } = &self.blocks;
        let (guard, conditions, cursors, variables) =
            (*guard, conditions.len(), cursors.len(), self.program.variables.len());
        lower(self)?;
        self.blocks.guard = guard;
        self.blocks.conditions.truncate(conditions);
        self.blocks.cursors.truncate(cursors);
        let end = self.next();
        let declared = self.program.variables[variables..].iter_mut().filter(|it| !it.name.starts_with(PREPARED));
        declared.for_each(|variable| variable.scope_end = variable.scope_end.min(end));
        Ok(())
    }

    fn compound(&mut self, compound: &Compound) -> Result<()> {
        for ast::LocalVariable { name, data_type, attributes, default } in &compound.variables {
            let ty = self.binder.declared_type(data_type, attributes, name.span)?;
            self.program.add_formatted_variable(&name.text, ty, self.binder.rules.format_of(data_type));
            self.start_variable(name, default.as_ref());
        }
        for (name, sqlstate) in &compound.conditions {
            let own = || eco_format!("45000 {} {};", name.key(), self.next());
            self.blocks.conditions.push((name.clone(), sqlstate.clone().unwrap_or_else(own)));
        }
        for cursor in &compound.cursors {
            self.declare_cursor(cursor.clone());
        }
        self.blocks.labels.push(Label { name: compound.label.clone(), leaves: Vec::new(), iterates: None });
        let mut handlers = compound.handlers.iter().map(|it| self.handler(it)).collect::<Result<Vec<_>>>()?;
        // They are chained from the last to be tried: a handler for a whole class comes after the others.
        handlers.sort_by_key(|handler| handler.catches.iter().any(|catch| matches!(catch, Catch::State(_))));
        for handler in handlers {
            let next = self.blocks.guard.replace(handler.start);
            self.program.handlers.push(Handler { next, ..handler });
            self.certain = false;
        }
        self.statements(&compound.body)?;
        self.blocks.labels.pop().into_iter().flat_map(|label| label.leaves).for_each(|jump| self.land(jump));
        Ok(())
    }

    /// A block that is entered again starts afresh.
    fn start_variable(&mut self, name: &Ident, default: Option<&ast::Expr>) {
        match default.cloned() {
            Some(value) => {
                self.emit(Op::Run(StatementKind::SetVariable { variable: name.clone(), op: None, value }), name.span);
            }
            None => self.reset_last_variable(),
        }
    }

    fn reset_last_variable(&mut self) {
        if self.handling.is_some() || self.blocks.labels.iter().any(|label| label.iterates.is_some()) {
            self.emit(Op::Reset(self.program.variables.len() - 1), Span::GENERATED);
        }
    }

    /// Its own block's handlers do not guard it.
    fn handler(&mut self, handler: &ast::Handler) -> Result<Handler> {
        let catches = handler.conditions.iter().map(|condition| self.catch(condition)).collect::<Result<_>>()?;
        let skip = self.emit(Op::Jump(END), handler.span);
        let start = self.next();
        let outer = self.handling.replace(start);
        self.uncertain(std::slice::from_ref(&handler.action))?;
        let end = self.emit(Op::Resume { continues: handler.continues, exit: END }, handler.span);
        self.blocks.labels.last_mut().expect("a handler is in a block").leaves.push(end);
        self.handling = outer;
        self.land(skip);
        Ok(Handler { start, catches, next: None })
    }

    fn catch(&self, condition: &Condition) -> Result<Catch> {
        Ok(match condition {
            Condition::Exception => Catch::Class(StateClass::Exception),
            Condition::Warning => Catch::Class(StateClass::Warning),
            Condition::NotFound => Catch::Class(StateClass::NoData),
            Condition::State(sqlstate) => Catch::State(sqlstate.clone()),
            Condition::Named(name) => {
                let declared = self.blocks.conditions.iter().rfind(|declared| name.is(&declared.0.text));
                Catch::State(declared.ok_or_else(|| undeclared("condition", name))?.1.clone())
            }
        })
    }

    /// The rest of a loop that starts at `top`, after the test that may stand there.
    fn turns(
        &mut self,
        label: &Option<Ident>,
        top: usize,
        test: Option<usize>,
        body: &[Statement],
        until: Option<&ast::Expr>,
        span: Span,
    ) -> Result<()> {
        self.blocks.labels.push(Label {
            name: label.clone(),
            leaves: Vec::from_iter(test),
            iterates: Some(Vec::new()),
        });
        self.uncertain(body)?;
        let Label { mut leaves, iterates, .. } = self.blocks.labels.pop().expect("the label was pushed");
        iterates.into_iter().flatten().for_each(|jump| self.land(jump));
        let last_test = until.map(|condition| {
            let test = self.test(condition);
            leaves.push(self.emit(Op::Jump(END), span));
            self.land(test);
            test
        });
        self.emit(Op::Jump(top), span);
        leaves.into_iter().for_each(|jump| self.land(jump));
        for test in test.into_iter().chain(last_test) {
            self.program.instructions[test].resume = self.next();
        }
        Ok(())
    }

    /// Each column is a variable whose name has a dot.
    fn for_each_row(
        &mut self,
        label: &Option<Ident>,
        row: &Ident,
        query: &Query,
        body: &[Statement],
        span: Span,
    ) -> Result<()> {
        let columns = match self.columns_of(query) {
            Ok(columns) => columns,
            Err(error) => {
                self.emit(Op::Fail(error), span);
                return Ok(());
            }
        };
        let cursor = Ident { text: eco_format!("for {}", row.text), span: row.span };
        self.program.add_cursor_variable(&held(&cursor).text);
        self.reset_last_variable();
        let first = self.emit(Op::Run(declaration(&cursor, query, false)), query.span);
        self.emit(Op::Run(on_cursor(&cursor, CursorOp::Open)), span);
        let mut into = Vec::new();
        for Field { name, ty, format, .. } in columns {
            let text = eco_format!("{}.{name}", row.text);
            self.program.add_formatted_variable(&text, ty.or_int(), format);
            into.push(Ident { text, span: row.span });
        }
        let top =
            self.emit(Op::Run(on_cursor(&cursor, CursorOp::Fetch { direction: FetchDirection::Next, into })), span);
        let generated = |kind| Box::new(ast::Expr { kind, span: Span::GENERATED });
        let status = generated(ExprKind::Variable(Ident { text: FETCH_STATUS.into(), span: Span::GENERATED }));
        let found =
            ExprKind::Compare(CompareOp::Equal, status, generated(ExprKind::Literal(Literal::Integer("0".into()))));
        let test = self.emit(Op::Branch { condition: *generated(found), otherwise: END }, row.span);
        self.turns(label, top, Some(test), body, None, span)?;
        let close = self.emit(Op::Run(on_cursor(&cursor, CursorOp::Close)), span);
        self.program.instructions[first..=top].iter_mut().for_each(|it| it.resume = close + 1);
        [top, close].into_iter().for_each(|at| self.program.instructions[at].role = Role::Control);
        Ok(())
    }

    fn columns_of(&self, query: &Query) -> Result<Vec<Field>> {
        let Binder { rules, catalog, settings, purpose, .. } = *self.binder;
        let mut binder = Binder::new(rules, catalog, settings, purpose);
        (binder.names.program, binder.names.instruction) = (Some(&self.program), self.next());
        (binder.names.variables, binder.names.database) = (&self.program.variables, self.binder.names.database.clone());
        match binder.query(query) {
            Ok(relation) => Ok(relation.fields),
            Err(error) if error.is_catchable() => {
                Err(Error::unsupported("a FOR loop whose query does not compile when its routine is created"))
            }
            Err(error) => Err(error),
        }
    }

    /// Its statements succeed or fail together, as in a transaction.
    fn request(&mut self, statements: &[Statement], span: Span) -> Result<()> {
        if self.binder.settings.ansi_mode {
            return Err(Error::unsupported("BEGIN REQUEST in ANSI mode"));
        }
        let first = self.emit(Op::Run(StatementKind::Transaction(TransactionOp::Begin, None)), span);
        self.statements(statements)?;
        let last = self.emit(Op::Run(StatementKind::Transaction(TransactionOp::Commit, None)), span);
        self.program.instructions[first..].iter_mut().for_each(|instruction| instruction.resume = last + 1);
        Ok(())
    }

    fn declare_cursor(&mut self, cursor: LocalCursor) {
        self.program.add_cursor_variable(&held(&cursor.name).text);
        self.reset_last_variable();
        self.blocks.cursors.push(cursor);
    }

    /// A cursor's query reads the variables as they are when it opens.
    fn open(&mut self, name: &Ident, span: Span) -> Result<()> {
        let LocalCursor { source, scrolls, returns, span: declared_at, .. } = self.cursor(name)?.clone();
        let statement = match source {
            CursorSource::Query(query) if returns => StatementKind::Query(query, Default::default()),
            CursorSource::Query(query) => declaration(name, &query, scrolls),
            CursorSource::Prepared(prepared) => {
                let variable = prepared_text(&prepared);
                self.declare_prepared(&variable);
                let text = ast::Expr { kind: ExprKind::Variable(variable), span };
                Command::Prepared { cursor: (!returns).then(|| held(name)), text }.into()
            }
        };
        let declare = self.emit(Op::Run(statement), declared_at);
        if !returns {
            self.emit(Op::Run(on_cursor(name, CursorOp::Open)), span);
        }
        self.program.instructions[declare].resume = self.next();
        Ok(())
    }

    /// A prepared statement has no declaration, and lasts as long as the procedure.
    fn declare_prepared(&mut self, variable: &Ident) {
        if !self.program.variables.iter().any(|other| variable.is(&other.name)) {
            self.program.add_variable(&variable.text, self.binder.teradata_text(Length::Max));
        }
    }

    fn cursor(&self, name: &Ident) -> Result<&LocalCursor> {
        self.blocks.cursors.iter().rfind(|cursor| name.is(&cursor.name.text)).ok_or_else(|| undeclared("cursor", name))
    }

    fn label(&mut self, name: &Ident) -> Result<&mut Label> {
        let is_meant = |label: &&mut Label| label.name.as_ref().is_some_and(|label| name.is(&label.text));
        self.blocks.labels.iter_mut().rfind(is_meant).ok_or_else(|| undeclared("label", name))
    }
}

/// The variable that holds a cursor.
fn held(cursor: &Ident) -> Ident {
    Ident { text: eco_format!("@{}", cursor.text), span: cursor.span }
}

fn prepared_text(statement: &Ident) -> Ident {
    Ident { text: eco_format!("{PREPARED}{}", statement.text), span: statement.span }
}

fn on_cursor(name: &Ident, op: CursorOp) -> StatementKind {
    StatementKind::Cursor(ast::CursorName { name: held(name), is_global: false }, op)
}

fn declaration(name: &Ident, query: &Query, scrolls: bool) -> StatementKind {
    on_cursor(name, insensitive(query.clone(), scrolls))
}

/// No cursor sees what changes after it has opened.
pub fn insensitive(query: Query, scrolls: bool) -> CursorOp {
    let options = ["insensitive"].into_iter().chain(scrolls.then_some("scroll"));
    let options = options.map(|option| Ident { text: option.into(), span: query.span }).collect();
    CursorOp::Declare(Box::new(ast::CursorDefinition { options, query, for_update: None }))
}

fn undeclared(what: &str, name: &Ident) -> Error {
    syntax(format!("The {what} '{}' is not declared.", name.text)).at(name.span)
}
