//! Runs a program's instructions.

use std::sync::Arc;

use super::Machine;
use super::failure::Failure;
use crate::error::{Result, SessionFault};
use crate::plan::{Op, Place, ProbeKind, Program, Step};
use crate::syntax::ast::Batch;
use crate::value::{Rows, Value};

/// What a statement costs in fuel besides its rows, and what it costs to bind one that was built at run time,
/// besides a unit for each of its bytes.
const STATEMENT_COST: usize = 8;
const DYNAMIC_COST: usize = 1_000;
/// Each time that a run has kept so many more results and errors, its statements cost more. That bounds its memory.
const FREE_OUTPUTS: usize = 1_024;

/// A program under way. Its variables are in the machine while it is the innermost.
pub struct Frame {
    pub program: Arc<Program>,
    /// The instruction being run.
    pub at: usize,
    /// The error that each handler last caught.
    pub caught: Vec<(usize, Failure)>,
    /// That of the gravest error that its own statements raised, caught or not.
    pub severity: u8,
    /// Whether an error ended it.
    pub aborted: bool,
    /// The last identity value that one of its own statements stored.
    pub identity: Value,
}

impl Machine {
    /// Runs one batch of the script. `number` must stand for the same batch on every call.
    pub fn run_batch(&mut self, number: usize, batch: &Batch) {
        for _ in 0..batch.repeat {
            if self.outcome.halt.is_some() || self.outcome.exit != 0 || self.requests.has_stopped {
                return;
            }
            let earlier_errors = self.outcome.errors.len();
            self.open_batch();
            let program = self.compiler.lower(number, batch, &self.catalog, &self.settings);
            let ran = self.burn(STATEMENT_COST).and(program).and_then(|program| {
                self.variables.clear();
                self.variables.resize(program.variables.len(), Value::Null);
                self.storage.swap_variables(empty_tables(&program));
                self.run_program(&program).0
            });
            self.close_batch(ran.is_err());
            self.end_client();
            ran.unwrap_or_else(|error| self.end_batch(&error));
            if self.transaction.is_doomed {
                self.roll_back();
                self.end_batch(&SessionFault::DoomedAtEndOfBatch.into());
            }
            if self.settings.exit_on_error && self.outcome.errors.len() > earlier_errors {
                self.outcome.exit = 1;
            }
        }
    }

    /// The program's variables must be in place. Returns its frame too.
    pub(super) fn run_program(&mut self, program: &Arc<Program>) -> (Result<()>, Frame) {
        let is_batch = self.frames.is_empty();
        let identity = if is_batch { std::mem::take(&mut self.batch_identity) } else { Value::Null };
        self.frames.push(Frame {
            program: program.clone(),
            at: 0,
            caught: Vec::new(),
            severity: 0,
            aborted: false,
            identity,
        });
        let ran = self.run_instructions(program);
        self.cursors.leave(self.frames.len());
        let frame = self.frames.pop().expect("the frame was pushed");
        if is_batch {
            self.batch_identity = frame.identity.clone();
        }
        (ran, frame)
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a program is running")
    }

    fn run_instructions(&mut self, program: &Program) -> Result<()> {
        let mut at = 0;
        while let Some(instruction) = program.instructions.get(at) {
            self.history.jumped_back = at < self.frame().at;
            (self.span, self.frame().at) = (instruction.span, at);
            at = match self.requests.policy {
                Some(policy) => self.run_in_request(policy, program.place(at))?,
                None => self.run_instruction(program.place(at)).or_else(|error| self.recover(error, instruction))?,
            };
        }
        Ok(())
    }

    /// Returns the position of the next instruction.
    pub(super) fn run_instruction(&mut self, place: Place) -> Result<usize> {
        let kept = self.outcome.results.len() + self.outcome.errors.len() + self.outcome.logged.len();
        self.burn(STATEMENT_COST + kept / FREE_OUTPUTS)?;
        self.hit(self.span.probe(ProbeKind::Statement));
        let (next, otherwise) = match place.program.instructions[place.at].op {
            Op::Jump(to) | Op::Resume { continues: false, exit: to } => return Ok(to),
            Op::Branch { otherwise, .. } => (place.at + 1, otherwise),
            Op::Resume { exit, .. } => (self.handled().map_or(exit, |failure| failure.resume), exit),
            Op::Run(_) | Op::Signal { .. } | Op::Reset(_) | Op::Fail(_) => (place.at + 1, place.at + 1),
        };
        let mut statement = self.compiler.bind(place, &self.catalog, &self.settings)?;
        // A declaration does nothing, not even reset the counts.
        if statement.steps.is_empty() && place.program.instructions[place.at].op.is_declaration() {
            return Ok(otherwise);
        }
        if let [Step::Specialize(wanted)] = &statement.steps[..] {
            self.make_room(&statement);
            let known = self.eval_all(wanted)?;
            self.burn(DYNAMIC_COST + known.iter().filter_map(Value::as_text).map(str::len).sum::<usize>())?;
            statement = self.compiler.bind(Place { known: &known, ..place }, &self.catalog, &self.settings)?;
        }
        Ok(if self.run_statement(&statement)? { next } else { otherwise })
    }
}

pub fn empty_tables(program: &Program) -> Vec<Rows> {
    program.tables.iter().map(|table| Rows::new(table.columns.len())).collect()
}
