//! Control flow, lowered to a list of instructions.
//!
//! A statement's meaning depends on the tables and settings in force when it is reached, so an instruction holds
//! syntax, and the executor asks a [`Compiler`] for its plan.

use std::sync::Arc;

use ecow::EcoString;

use super::{Handler, Probe, ProbeKind, RequestPolicy, Role, Statement};
use crate::catalog::{Catalog, ObjectName, Table, unique_stamp};
use crate::error::{Error, Result, SqlError};
use crate::settings::Settings;
use crate::source::Span;
use crate::syntax::ast;
use crate::value::{Type, Value};

/// A batch, a routine's body, or a piece of dynamic SQL.
#[derive(Debug)]
pub struct Program {
    pub id: u64,
    pub kind: ProgramKind,
    pub name: Option<ObjectName>,
    pub instructions: Vec<Instruction>,
    pub variables: Vec<Variable>,
    /// Table variables, as numbered by [`TableId::Variable`](super::TableId::Variable).
    pub tables: Vec<Arc<Table>>,
    pub parameters: Vec<Parameter>,
    /// Where a routine leaves its return value or status.
    pub result: Option<Local>,
    /// The line of the source that errors count as line 1.
    pub first_line: u32,
    /// The setting under which a routine was created, and always runs.
    pub ansi_nulls: Option<bool>,
    /// Those that catch only some conditions.
    pub handlers: Vec<Handler>,
    pub trigger: Option<ast::TriggerDetails>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramKind {
    Batch,
    Dynamic,
    Procedure,
    /// Its statements are part of the request that runs it.
    Macro,
    /// Any error ends it, and is the calling statement's.
    Function,
    Trigger,
}

#[derive(Debug)]
pub struct Instruction {
    pub op: Op,
    /// Where to go on after an error that ends only this statement.
    pub resume: usize,
    pub role: Role,
    /// The start of the first handler to try for its errors.
    pub handler: Option<usize>,
    /// The start of the handler that it is part of.
    pub handling: Option<usize>,
    /// How many of the program's variables have been declared by here.
    pub declared: usize,
    /// Whether it runs whatever the data, with nothing to catch its errors.
    pub certain: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum Op {
    Run(ast::StatementKind),
    /// Goes to `otherwise` unless the condition is true.
    Branch {
        condition: ast::Expr,
        otherwise: usize,
    },
    Jump(usize),
    /// Ends a handler. It goes on after the statement whose condition it caught, or else to `exit`.
    Resume {
        continues: bool,
        exit: usize,
    },
    Signal {
        sqlstate: EcoString,
        message: Option<ast::Expr>,
    },
    /// Makes a variable NULL.
    Reset(usize),
    /// Stands for a program that does not compile.
    Fail(Error),
}

#[derive(Debug)]
pub struct Variable {
    pub name: EcoString,
    pub ty: Type,
    /// The type as a DECLARE wrote it, if that gave no size. What it means then depends on the engine.
    pub bare_type: Option<ast::DataType>,
    /// The FORMAT that comes with its type, by which a scaled NUMBER is told from a DECIMAL.
    pub format: Option<EcoString>,
    /// Whether it holds the number of a cursor.
    pub is_cursor: bool,
    /// The first instruction that is past the block which declares it.
    pub scope_end: usize,
}

/// A position among a program's variables or among its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Local {
    Scalar(usize),
    Table(usize),
}

#[derive(Debug)]
pub struct Parameter {
    /// With its `@`.
    pub name: EcoString,
    pub local: Local,
    pub default: Option<ast::Expr>,
    pub output: bool,
}

/// The binder, as the executor sees it.
pub trait Compiler {
    /// `number` must stand for the same batch on every call.
    fn lower(
        &mut self,
        number: usize,
        batch: &ast::Batch,
        catalog: &Catalog,
        settings: &Settings,
    ) -> Result<Arc<Program>>;

    fn bind(&mut self, place: Place, catalog: &Catalog, settings: &Settings) -> Result<Arc<Statement>>;

    /// A catchable error as the vendor reports it, and how much it ends.
    fn report(&self, error: &Error) -> (SqlError, Reach);

    /// `None` if the session works statement by statement, and each error's [`Reach`] says what it ends.
    fn request_policy(&self, settings: &Settings) -> Option<RequestPolicy>;
}

/// An instruction to bind.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub program: &'a Program,
    pub at: usize,
    /// The values that its first plan asked for, if that was a [`Step::Specialize`](super::Step::Specialize).
    pub known: &'a [Value],
}

/// How much an error ends, if nothing catches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nothing more, even under [`Settings::abort_on_error`].
    Nothing,
    Statement,
    /// The batch or routine in which it is raised, whose own handlers cannot catch it.
    Scope,
    Batch,
    /// The batch and the transaction. If it is caught, the transaction can only be rolled back.
    Transaction,
}

impl Op {
    pub fn is_declaration(&self) -> bool {
        matches!(self, Self::Run(ast::StatementKind::Declare(_)))
    }

    /// Where it may go other than to the next instruction.
    pub fn target(&self) -> Option<usize> {
        match self {
            Self::Jump(to) | Self::Branch { otherwise: to, .. } | Self::Resume { exit: to, .. } => Some(*to),
            _ => None,
        }
    }
}

impl Program {
    pub fn new(kind: ProgramKind, first_line: u32) -> Self {
        Self {
            id: unique_stamp(),
            kind,
            name: None,
            instructions: Vec::new(),
            variables: Vec::new(),
            tables: Vec::new(),
            parameters: Vec::new(),
            result: None,
            first_line,
            ansi_nulls: None,
            handlers: Vec::new(),
            trigger: None,
        }
    }

    pub fn add_variable(&mut self, name: &str, ty: Type) -> Local {
        self.add_formatted_variable(name, ty, None)
    }

    pub fn add_formatted_variable(&mut self, name: &str, ty: Type, format: Option<EcoString>) -> Local {
        self.variables.push(Variable {
            name: name.into(),
            ty,
            format,
            is_cursor: false,
            bare_type: None,
            scope_end: usize::MAX,
        });
        Local::Scalar(self.variables.len() - 1)
    }

    /// The instruction before a handler is the jump over it, whose span is the whole block's.
    pub fn handler_probe(&self, handler: usize) -> Probe {
        self.instructions[handler - 1].span.probe(ProbeKind::Handler)
    }

    pub fn add_cursor_variable(&mut self, name: &str) -> Local {
        self.variables.push(Variable {
            name: name.into(),
            ty: Type::INT,
            format: None,
            is_cursor: true,
            bare_type: None,
            scope_end: usize::MAX,
        });
        Local::Scalar(self.variables.len() - 1)
    }

    pub fn place(&self, at: usize) -> Place<'_> {
        Place { program: self, at, known: &[] }
    }
}
