//! Defining procedures and functions, and the variables of any program.

use std::sync::Arc;

use super::binder::{Binder, Purpose};
use super::rules::TypePlace;
use crate::catalog::{Namespace, Object, ObjectName, Routine, Table};
use crate::error::{Error, ErrorClass, ErrorKind, Fault, Result};
use crate::plan::{Local, Op, Parameter, Program, ProgramKind, TableId};
use crate::syntax::ast::{self, DataType, Ident, RoutineKind, StatementKind};
use crate::value::Type;

impl Binder<'_> {
    /// A routine that is not modelled can still be created: it is calling it that halts.
    pub fn routine(&mut self, definition: &Arc<ast::Routine>) -> Result<Routine> {
        let name = self.object_name(&definition.name)?;
        let first_line = self.names.program.map_or(1, |batch| batch.first_line);
        let program = self.inside(&name.clone(), |binder| binder.routine_program(name, definition, first_line));
        match program.and_then(|program| self.checked(program)) {
            Err(error) if error.is_catchable() => Err(error),
            program => Ok(Routine { definition: definition.clone(), program }),
        }
    }

    fn routine_program(&mut self, name: ObjectName, routine: &ast::Routine, first_line: u32) -> Result<Program> {
        let kind = match routine.kind {
            RoutineKind::Procedure => ProgramKind::Procedure,
            RoutineKind::Macro => ProgramKind::Macro,
            _ => ProgramKind::Function,
        };
        let mut program = Program { name: Some(name), ..Program::new(kind, first_line) };
        program.ansi_nulls = Some(self.settings.ansi_nulls);
        self.declare_parameters(&mut program, &routine.parameters)?;
        let returning = |program: &mut Program, ty| Some(program.add_variable("the return value", ty));
        program.result = match &routine.kind {
            RoutineKind::Procedure => returning(&mut program, Type::INT),
            RoutineKind::ScalarFunction { returns, .. } => {
                returning(&mut program, self.data_type(returns, TypePlace::Declaration)?)
            }
            RoutineKind::TableFunction { variable, definition } => {
                Some(self.declare_table(&mut program, variable, definition)?)
            }
            RoutineKind::Macro | RoutineKind::InlineTableFunction(_) | RoutineKind::Trigger { .. } => None,
        };
        if kind == ProgramKind::Function && program.result.is_some() && !ends_with_return(&routine.body) {
            return Err(Error::invalid(455, "The last statement of a function must be a RETURN."));
        }
        self.lower(program, &routine.body)
    }

    /// SQL Server compiles a whole program before it runs any of it, but for statements whose tables do not exist yet.
    pub fn checked(&self, program: Program) -> Result<Arc<Program>> {
        let is_checked = |at: &usize| {
            self.purpose == Purpose::Run && !matches!(program.instructions[*at].op, Op::Run(StatementKind::Ddl(_)))
        };
        for at in (0..program.instructions.len()).filter(is_checked) {
            let binder = Binder::new(self.rules, self.catalog, self.settings, self.purpose);
            let Err(error) = binder.bind(program.place(at)) else { continue };
            let is_refused = match error.kind() {
                ErrorKind::Fault(Fault::ObjectExists(_)) => false,
                ErrorKind::Fault(fault) => self.rules.error(fault).class == ErrorClass::Invalid,
                ErrorKind::Sql(error) => matches!(error.class, ErrorClass::Invalid | ErrorClass::Syntax),
                _ => false,
            };
            if is_refused {
                return Err(error);
            }
        }
        Ok(Arc::new(program))
    }

    pub fn declare_parameters(&mut self, program: &mut Program, parameters: &[ast::Parameter]) -> Result<()> {
        for ast::Parameter { name, data_type, attributes, default, output, read_only, .. } in parameters {
            let local = match self.works_in_requests() {
                true => {
                    let ty = self.declared_type(data_type, attributes, name.span)?;
                    program.add_formatted_variable(&name.text, ty, self.rules.format_of(data_type))
                }
                false => self.declare(program, name, data_type)?,
            };
            if matches!(local, Local::Table(_)) != *read_only {
                let code = if *read_only { 346 } else { 352 };
                return Err(
                    Error::invalid(code, "A parameter must be READONLY if, and only if, it is a table.").at(name.span)
                );
            }
            program.parameters.push(Parameter {
                name: name.text.clone(),
                local,
                default: default.clone(),
                output: *output,
            });
        }
        Ok(())
    }

    /// A variable of a scalar type or of a table type.
    pub fn declare(&mut self, program: &mut Program, name: &Ident, data_type: &DataType) -> Result<Local> {
        if let Some(Object::TableType(table)) = self.find(Namespace::Types, &data_type.name)?.map(|entry| &entry.object)
        {
            return add_table(program, name, Table::clone(table));
        }
        if data_type.name.last().is("cursor") {
            return add_cursor(program, name);
        }
        check_undeclared(program, name)?;
        let ty = self.data_type(data_type, TypePlace::Declaration)?;
        Ok(program.add_variable(&name.text, ty))
    }

    pub fn declare_table(
        &mut self,
        program: &mut Program,
        name: &Ident,
        definition: &ast::TableDefinition,
    ) -> Result<Local> {
        add_table(program, name, self.table_type(name, definition)?)
    }

    /// The shape of a table variable.
    pub fn table_type(&mut self, name: &Ident, definition: &ast::TableDefinition) -> Result<Table> {
        let mut table = Table::new(TableId::Variable(0), ObjectName::bare(name.text.clone()), name.span);
        self.muted(|binder| binder.extend_table(&mut table, definition))?;
        Ok(self.with_heading(table))
    }

    /// `None` unless the name is that of a table variable.
    pub fn table_variable(&self, name: &ast::Name) -> Option<Result<Arc<Table>>> {
        let name = Some(name.last()).filter(|last| name.qualifier().is_empty() && last.text.starts_with('@'))?;
        let declared = self
            .names
            .program
            .map_or(&self.names.table_parameters, |program| &program.tables)
            .iter()
            .find(|table| name.is(&table.name.object));
        let undeclared =
            || Error::invalid(1087, format!("Must declare the table variable \"{}\".", name.text)).at(name.span);
        let checked = |table: &Arc<Table>| self.check_variable_case(name, &table.name.object).map(|()| table.clone());
        Some(declared.ok_or_else(undeclared).and_then(checked))
    }

    /// Fails if the table is a parameter.
    pub fn check_not_read_only(&self, table: &Table) -> Result<()> {
        let mut parameters = self.names.program.iter().flat_map(|program| &program.parameters);
        match table.id {
            TableId::Variable(at) if parameters.any(|parameter| parameter.local == Local::Table(at)) => {
                Err(Error::invalid(10700, format!("The table-valued parameter \"{}\" is READONLY.", table.name)))
            }
            _ => Ok(()),
        }
    }
}

pub fn add_table(program: &mut Program, name: &Ident, table: Table) -> Result<Local> {
    check_undeclared(program, name)?;
    let at = program.tables.len();
    program.tables.push(Arc::new(Table {
        id: TableId::Variable(at),
        name: ObjectName::bare(name.text.clone()),
        ..table
    }));
    Ok(Local::Table(at))
}

pub fn add_cursor(program: &mut Program, name: &Ident) -> Result<Local> {
    check_undeclared(program, name).map(|()| program.add_cursor_variable(&name.text))
}

fn check_undeclared(program: &Program, name: &Ident) -> Result<()> {
    let tables = program.tables.iter().map(|table| &table.name.object);
    match program.variables.iter().map(|variable| &variable.name).chain(tables).any(|other| name.is(other)) {
        true => {
            Err(Error::invalid(134, format!("The variable '{}' has already been declared.", name.text)).at(name.span))
        }
        false => Ok(()),
    }
}

fn ends_with_return(body: &[ast::Statement]) -> bool {
    body.last().is_some_and(|last| match &last.kind {
        StatementKind::Block(statements) => ends_with_return(statements),
        kind => matches!(kind, StatementKind::Return(_) | StatementKind::Unmodelled(_)),
    })
}

/// A function may write only its own variables, and return nothing but its value.
pub fn check_side_effects(statement: &StatementKind) -> Result<()> {
    use StatementKind::*;
    let assigns = |query: &ast::Query| {
        let first = super::query::first_select(&query.body).and_then(|select| select.items.first());
        matches!(first, Some(ast::SelectItem::Assign { .. }))
    };
    let writes_a_table = |modify: &ast::Modify| {
        let has_from = matches!(&modify.kind, ast::ModifyKind::Update { from, .. } | ast::ModifyKind::Delete { from, .. } if !from.is_empty());
        !modify.target.last().text.starts_with('@') && !has_from && modify.with.is_empty()
    };
    let has_side_effect = match statement {
        Query(query, _) if !assigns(query) => {
            return Err(Error::invalid(444, "A SELECT in a function cannot return rows."));
        }
        Modify(modify, _) => writes_a_table(modify),
        Execute(execute) => matches!(**execute, ast::Execute::Text(_)),
        Ddl(_) | Print(_) | RaiseError { .. } | Throw(_) | TryCatch { .. } | Transaction(..) | SetOptions(..) => true,
        _ => false,
    };
    if has_side_effect {
        Err(Error::invalid(443, "A function cannot have a statement with side effects."))
    } else {
        Ok(())
    }
}
