//! Builds datasets through the emulator's own INSERT, so that they are legal by the dialect's own rules.

use crate::bind::Purpose;
use crate::bind::rules::Typed;
use crate::error::{Error, Result};
use crate::exec::Machine;
use crate::outcome::Dataset;
use crate::plan::{Compiler, Expr, Predicate, Slot, TableId};
use crate::schema::Schema;
use crate::value::{Rows, Type, Value};

/// Keep one for each thread.
pub struct Loader {
    schema: Schema,
    machine: Machine,
    empty: Dataset,
    row: Vec<Value>,
}

impl Loader {
    /// Starts with every table empty.
    pub fn new(schema: &Schema) -> Self {
        let empty = Dataset { tables: schema.tables().iter().map(|table| Rows::new(table.columns.len())).collect() };
        let mut machine = Machine::new(Box::new(schema.compiler(Purpose::Run)));
        machine.make_room(schema.writes());
        machine.start(schema.catalog(), schema.settings(), &empty);
        Self { schema: schema.clone(), machine, empty, row: Vec::new() }
    }

    /// Checks everything but foreign keys, so that rows which refer to each other can load. The values must
    /// have their columns' types. Computed cells are computed again, and identity cells kept unless NULL.
    pub fn insert(&mut self, table: usize, row: &[Value]) -> Result<()> {
        row.clone_into(&mut self.row);
        self.machine.refuel();
        self.machine.insert_row(self.schema.target(table), &mut self.row, None, 0)
    }

    pub fn check_references(&mut self) -> Result<()> {
        for reference in self.schema.references() {
            if !self.machine.rows(reference.child).is_empty() {
                let rows = self.machine.rows(reference.child).clone();
                self.machine.refuel();
                rows.iter().try_for_each(|row| self.machine.check_parent(reference, row))?;
            }
        }
        Ok(())
    }

    /// Whether one of the table's CHECKs accepts the row. Only the columns that it reads matter.
    pub fn passes_check(&mut self, table: usize, check: usize, row: &[Value]) -> bool {
        let (target, declared) = (self.schema.target(table), &self.schema.tables()[table].checks);
        let enabled_before = declared[..check].iter().filter(|check| check.enabled).count();
        self.machine.refuel();
        !declared[check].enabled || self.machine.passes_check(target, &target.checks[enabled_before], row)
    }

    /// A condition from the table's [`Schema::target`], on a row.
    pub fn truth(&mut self, table: usize, condition: &Predicate, row: &[Value]) -> Result<Option<bool>> {
        self.over(table, row).truth(condition)
    }

    /// An expression from the table's [`Schema::target`], on a row.
    pub fn evaluate(&mut self, table: usize, expr: &Expr, row: &[Value]) -> Result<Value> {
        self.over(table, row).eval(expr)
    }

    fn over(&mut self, table: usize, row: &[Value]) -> &mut Machine {
        self.machine.refuel();
        self.machine.load(&self.schema.target(table).row, row);
        &mut self.machine
    }

    pub fn rows(&self, table: usize) -> &Rows {
        self.machine.rows(TableId::Lasting(table))
    }

    /// Hands over the rows, and starts again.
    pub fn finish(&mut self) -> Dataset {
        let data = Dataset { tables: (0..self.empty.tables.len()).map(|table| self.rows(table).clone()).collect() };
        self.machine.start(self.schema.catalog(), self.schema.settings(), &self.empty);
        data
    }
}

/// What storing a value in a column does to it.
#[derive(Clone, Debug)]
pub struct Conversion(Expr);

impl Conversion {
    pub fn into_column(schema: &Schema, from: Type, table: usize, column: usize) -> Result<Self> {
        let (compiler, table) = (schema.compiler(Purpose::Run), &schema.tables()[table]);
        let value = Typed::new(Expr::Slot(Slot(0)), from);
        compiler.binder(schema.catalog(), schema.settings()).stored(value, table, column, table.span).map(Self)
    }

    pub fn apply(&self, value: &Value) -> Result<Value> {
        self.0.apply_to(value)
    }
}

impl Schema {
    /// An error from a [`Loader`] or a [`Conversion`], in the vendor's words.
    pub fn report(&self, error: &Error) -> crate::error::SqlError {
        self.compiler(Purpose::Run).report(error).0
    }
}
