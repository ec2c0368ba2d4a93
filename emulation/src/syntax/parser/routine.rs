//! Modules: views, procedures, functions and triggers. Each is alone in its batch.

use std::sync::Arc;

use super::Parser;
use crate::error::Result;
use crate::syntax::ast::{
    Creation, DataType, Ddl, Name, Parameter, Routine, RoutineKind, Statement, StatementKind, View,
};
use crate::syntax::lexer::Kind;
use crate::syntax::syntax_error;

/// The parts of a routine that follow its name.
type Definition = (Vec<Parameter>, RoutineKind, Vec<Statement>);

impl Parser<'_> {
    pub(super) fn at_module(&self) -> bool {
        self.at_any(&["VIEW", "PROCEDURE", "PROC", "FUNCTION", "TRIGGER"])
    }

    /// Starts after CREATE or ALTER.
    pub(super) fn module(&mut self) -> Result<StatementKind> {
        let (verb, is_first) = (*self.previous(), self.starts_batch(self.position - 1));
        let creation = match verb.text {
            "ALTER" => Creation::Alter,
            _ if self.eat("OR ALTER") => Creation::CreateOrAlter,
            _ => Creation::Create,
        };
        if !self.at_module() {
            return Err(self.expected("VIEW, PROCEDURE, FUNCTION or TRIGGER"));
        }
        let object = self.advance().text;
        if !is_first {
            let message = format!("{} {object} must be the first statement in a batch: put GO before it", verb.text);
            return Err(syntax_error(111, message, self.since(verb.span)));
        }
        let ddl = if object == "VIEW" {
            Ddl::CreateView(creation, Arc::new(self.view()?))
        } else {
            let name = self.name()?;
            let (parameters, kind, body) = match object {
                "FUNCTION" => self.function()?,
                "TRIGGER" => self.trigger(&name)?,
                _ => self.procedure()?,
            };
            let span = self.since_without_semicolon(verb.span);
            Ddl::CreateRoutine(creation, Arc::new(Routine { name, parameters, kind, body, span }))
        };
        self.eat(";");
        if !self.at_end() && self.kind() != Kind::Command {
            return Err(
                self.expected(&format!("GO after the {}, which must be alone in its batch", object.to_lowercase()))
            );
        }
        Ok(ddl.into())
    }

    pub(super) fn view(&mut self) -> Result<View> {
        let (name, columns) = (self.name()?, self.optional_list(Self::ident)?);
        self.module_options()?;
        self.expect("AS")?;
        let query = self.full_query()?;
        Ok(View { name, columns, query, check_option: self.eat("WITH CHECK OPTION"), made_with: Vec::new() })
    }

    fn procedure(&mut self) -> Result<Definition> {
        self.procedure_number()?;
        let parameters = if self.at("(") { self.parenthesized(Self::parameters)? } else { self.parameters()? };
        self.module_options()?;
        self.eat("FOR REPLICATION");
        self.expect("AS")?;
        Ok((parameters, RoutineKind::Procedure, self.routine_body()?))
    }

    fn function(&mut self) -> Result<Definition> {
        let parameters = self.parenthesized(Self::parameters)?;
        self.expect("RETURNS")?;
        let mut kind = if self.kind() == Kind::Variable {
            let variable = self.variable()?;
            self.eat("AS");
            self.expect("TABLE")?;
            RoutineKind::TableFunction { variable, definition: self.table_definition()? }
        } else if self.at("TABLE (") {
            // Only a CLR function lists its columns without a variable.
            RoutineKind::TableFunction { variable: self.word()?, definition: self.table_definition()? }
        } else if self.eat("TABLE") {
            self.module_options()?;
            self.eat("AS");
            self.expect("RETURN")?;
            return Ok((parameters, RoutineKind::InlineTableFunction(self.full_query()?.into()), Vec::new()));
        } else {
            RoutineKind::ScalarFunction { returns: self.data_type()?, null_on_null_input: false }
        };
        let start = self.position;
        self.module_options()?;
        if let RoutineKind::ScalarFunction { null_on_null_input, .. } = &mut kind {
            *null_on_null_input = self.passed(start, "RETURNS NULL");
        }
        self.skip_clause("ORDER")?;
        self.eat("AS");
        let body = match self.external_body()? {
            Some(external) => external,
            None if self.at("BEGIN") => self.statement()?,
            None => return Err(self.expected("BEGIN")),
        };
        Ok((parameters, kind, if let StatementKind::Block(statements) = body.kind { statements } else { vec![body] }))
    }

    fn trigger(&mut self, name: &Name) -> Result<Definition> {
        self.expect("ON")?;
        let is_ddl = self.eat_any(&["DATABASE", "ALL SERVER"]);
        let table = if is_ddl { name.clone() } else { self.name()? };
        self.module_options()?;
        let instead_of = self.expect_choice(&[("FOR", false), ("AFTER", false), ("INSTEAD OF", true)])?;
        let start = self.position;
        if is_ddl {
            self.mark_unmodelled("a DDL trigger");
            self.list(Self::ident)?;
        } else {
            self.list(|p| p.expect_choice(&[("INSERT", ()), ("UPDATE", ()), ("DELETE", ())]))?;
        }
        let [on_insert, on_update, on_delete] = ["INSERT", "UPDATE", "DELETE"].map(|event| self.passed(start, event));
        self.eat("WITH APPEND");
        self.eat("NOT FOR REPLICATION");
        self.expect("AS")?;
        let kind =
            RoutineKind::Trigger { table, instead_of, on_insert, on_update, on_delete, details: Default::default() };
        Ok((Vec::new(), kind, self.routine_body()?))
    }

    /// The body of a procedure or a trigger runs to the end of the batch, even past its END.
    fn routine_body(&mut self) -> Result<Vec<Statement>> {
        self.external_body()?.map_or_else(|| self.statements_until(&[]), |external| Ok(vec![external]))
    }

    fn external_body(&mut self) -> Result<Option<Statement>> {
        let start = self.span();
        let kind = self.after("EXTERNAL NAME", Self::name)?.map(|_| StatementKind::Unmodelled("a CLR routine".into()));
        Ok(kind.map(|kind| Statement { kind, span: self.since(start) }))
    }

    fn module_options(&mut self) -> Result<()> {
        self.after("WITH", |p| p.list(Self::module_option)).map(drop)
    }

    fn module_option(&mut self) -> Result<()> {
        if self.eat_any(&["EXECUTE AS", "EXEC AS"]) {
            return if self.eat_any(&["CALLER", "SELF", "OWNER"]) { Ok(()) } else { self.string().map(drop) };
        }
        let options = [
            "SCHEMABINDING",
            "ENCRYPTION",
            "RECOMPILE",
            "VIEW_METADATA",
            "NATIVE_COMPILATION",
            "RETURNS NULL ON NULL INPUT",
            "CALLED ON NULL INPUT",
            "INLINE = ON",
            "INLINE = OFF",
        ];
        if self.eat_any(&options) { Ok(()) } else { Err(self.expected("an option, such as SCHEMABINDING")) }
    }

    pub fn parameters(&mut self) -> Result<Vec<Parameter>> {
        if self.kind() == Kind::Variable { self.list(Self::parameter) } else { Ok(Vec::new()) }
    }

    fn parameter(&mut self) -> Result<Parameter> {
        let name = self.variable()?;
        self.eat("AS");
        let data_type = if self.at("CURSOR") {
            DataType { name: Name(vec![self.word()?]), arguments: Vec::new() }
        } else {
            self.data_type()?
        };
        self.eat("VARYING");
        self.nullability();
        let default = self.after("=", Self::simple_value)?;
        Ok(Parameter {
            name,
            data_type,
            attributes: Default::default(),
            default,
            output_only: false,
            output: self.eat_any(&["OUTPUT", "OUT"]),
            read_only: self.eat("READONLY"),
        })
    }
}
