//! Binds the objects of a whole estate, one at a time, and runs nothing.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::bind::{DialectCompiler, Purpose};
use crate::catalog::{Catalog, Change, Entry, Object};
use crate::error::Error;
use crate::hazards::{Site, merge_sites};
use crate::plan::{Compiler, Node, Program, ProgramKind, Step};
use crate::settings::{Dialect, Settings};
use crate::source::Span;
use crate::syntax::ast::{AlterTable, Batch, ConstraintKind, Ddl, Statement, StatementKind};

/// Unlike a [`Schema`](crate::Schema), it takes whatever DDL binds, and passes over the rest.
///
/// It knows only the entries that it is given, so its time does not grow with the estate, and two objects may share a
/// name. For the same reason a USE has nothing to choose between, and is not followed.
pub struct Inspector {
    dialect: Dialect,
    settings: Settings,
    catalog: Catalog,
}

/// What binding one object found. Spans may lie in the views that it uses.
#[derive(Debug, Default)]
pub struct Inspection {
    pub sites: Vec<Site>,
    /// What is not modelled, and what could not be bound, each with its statement.
    pub errors: Vec<(Error, Span)>,
    /// Where it runs text that is known only at run time.
    pub dynamic: Vec<Span>,
}

impl Inspector {
    pub fn new<'a>(dialect: Dialect, entries: impl Iterator<Item = &'a Entry>) -> Self {
        Self { dialect, settings: Settings::default().on(dialect), catalog: Catalog::of(entries) }
    }

    /// Follows DDL, and returns what it made.
    pub fn define<'a>(mut self, batches: impl Iterator<Item = &'a Batch>) -> Vec<Entry> {
        let (mut compiler, mut made) = (DialectCompiler::new(self.dialect, Purpose::Schema), Vec::<Entry>::new());
        for (number, batch) in batches.enumerate() {
            let batch = without_foreign_keys(batch);
            let Ok(program) = compiler.lower(number, &batch, &self.catalog, &self.settings) else { continue };
            for at in 0..program.instructions.len() {
                let Ok(statement) = compiler.bind(program.place(at), &self.catalog, &self.settings) else { continue };
                for step in &statement.steps {
                    let Step::Define(change) = step else { continue };
                    if !matches!(change, Change::Use(_)) {
                        self.catalog.apply(change);
                    }
                    if let Change::Put(entry) = change {
                        made.retain(|earlier| earlier.name != entry.name);
                        made.push(entry.clone());
                    }
                }
            }
        }
        made
    }

    /// Binds the batches, and the body of each thing that they define, but not the routines that they call.
    pub fn inspect<'a>(self, batches: impl Iterator<Item = &'a Batch>) -> Inspection {
        let Self { dialect, settings, catalog } = self;
        let compiler = DialectCompiler::new(dialect, Purpose::Survey);
        compiler.mutation.borrow_mut().probing = true;
        let (followed, found) = Default::default();
        let mut visit = Visit { compiler, catalog, settings, batches: 0, followed, found };
        batches.for_each(|batch| visit.batch(batch));
        Inspection { sites: merge_sites(visit.compiler.mutation.take().sites), ..visit.found }
    }
}

struct Visit {
    compiler: DialectCompiler,
    catalog: Catalog,
    settings: Settings,
    batches: usize,
    /// Each is followed once, since a trigger that enables or disables triggers defines them again, itself too.
    followed: FxHashSet<u64>,
    found: Inspection,
}

impl Visit {
    fn batch(&mut self, batch: &Batch) {
        let Some(first) = batch.statements.iter().flatten().next() else { return };
        self.batches += 1;
        let program = self.compiler.lower(self.batches, batch, &self.catalog, &self.settings);
        self.program(&program, first.span);
    }

    fn program(&mut self, program: &Result<Arc<Program>, Error>, span: Span) {
        let program = match program {
            Ok(program) if !self.followed.insert(program.id) => return,
            Ok(program) => program,
            Err(error) => return self.note(error, span),
        };
        for (at, instruction) in program.instructions.iter().enumerate() {
            match self.compiler.bind(program.place(at), &self.catalog, &self.settings) {
                Ok(statement) => statement.steps.iter().for_each(|step| self.step(step, program, instruction.span)),
                Err(error) => self.note(&error, instruction.span),
            }
        }
    }

    fn step(&mut self, step: &Step, within: &Program, span: Span) {
        // Text may run itself, so only its first level is followed.
        if within.kind != ProgramKind::Dynamic {
            Node::Step(step).walk(&mut |node| {
                if let Some(call) = node.invocation().filter(|call| call.program.kind == ProgramKind::Dynamic) {
                    self.program(&Ok(call.program.clone()), span);
                }
            });
        }
        match step {
            Step::Specialize(_) => self.found.dynamic.push(span),
            Step::Define(Change::Remove(_) | Change::Use(_)) => {}
            Step::Define(change) => {
                self.catalog.apply(change);
                if let Change::Put(entry) = change {
                    self.body(&entry.object, span);
                }
            }
            _ => {}
        }
    }

    fn body(&mut self, object: &Object, span: Span) {
        let outside = self.catalog.clone();
        match object {
            Object::Routine(routine) => self.program(&routine.program, span),
            Object::Trigger(trigger) => self.program(&trigger.program, span),
            Object::View(view) => {
                let kind = StatementKind::Query(Box::new(view.query.clone()), Default::default());
                self.batch(&Batch { statements: Ok(vec![Statement { kind, span }]), repeat: 1, first_line: span.line });
            }
            _ => {}
        }
        self.catalog = outside;
    }

    fn note(&mut self, error: &Error, span: Span) {
        let worded = if error.is_catchable() { self.compiler.report(error).0.into() } else { error.clone() };
        self.found.errors.push((worded, span));
    }
}

/// A foreign key bears on no hazard, and a table is worth having even if its parent is missing.
fn without_foreign_keys(batch: &Batch) -> Batch {
    let mut batch = batch.clone();
    for statement in batch.statements.iter_mut().flatten() {
        if let StatementKind::Ddl(ddl) = &mut statement.kind
            && let Ddl::CreateTable(_, definition) | Ddl::AlterTable(_, AlterTable::Add { definition, .. }) = &mut **ddl
        {
            definition.constraints.retain(|it| !matches!(it.kind, ConstraintKind::ForeignKey { .. }));
        }
    }
    batch
}
