//! Runs plans. Nothing here knows a dialect: every rule arrives in the plan.

mod aggregate;
mod bookkeeping;
mod buffer;
mod call;
mod choices;
mod client;
mod constraints;
mod control;
mod cursor;
mod dice;
mod expiry;
mod expr;
mod failure;
mod folder;
mod group;
mod index;
mod join;
mod load;
mod options;
mod output;
mod relation;
mod request;
mod seek;
mod sequence;
mod serials;
mod sort;
mod step;
mod storage;
mod trace;
mod transaction;
mod trigger;
mod window;
mod write;

use bookkeeping::History;
pub use choices::{Choices, MOST_RUNS};
use client::Client;
use control::Frame;
use cursor::Cursors;
use dice::Dice;
use failure::Failure;
use folder::Folder;
use join::Memo;
use request::Requests;
use sequence::Sequences;
use storage::Storage;
pub use trace::{Reading, Trace};
use transaction::Transaction;

use crate::catalog::Catalog;
use crate::error::{ErrorKind, Result, Verb};
use crate::outcome::{Counted, Dataset, Outcome, TableState};
use crate::plan::{Compiler, Event, Slot, TableId};
use crate::settings::Settings;
use crate::source::Span;
use crate::value::Value;

/// The work that one run may do, in cells handled. It is about a second's worth.
pub const FUEL: u64 = 40_000_000;
/// The parts of a unit of fuel. Each node of an expression costs one.
const DROPS: u64 = 8;

/// One session on one database. It is reset between runs.
pub struct Machine {
    compiler: Box<dyn Compiler>,

    pub catalog: Catalog,
    pub settings: Settings,
    storage: Storage,
    sequences: Sequences,
    /// The order that was chosen for the triggers that have run, by their programs.
    trigger_order: Vec<(u64, Event)>,
    transaction: Transaction,
    requests: Requests,
    /// Present while a program such as BTEQ sends the requests.
    client: Option<Box<Client>>,
    /// The tables that the next commit empties, with their widths.
    expiring: Vec<(TableId, usize)>,
    cursors: Cursors,
    pub folder: Folder,
    row_count: usize,
    last_error: i32,
    history: History,
    /// The last identity value that the session stored, and the last that a batch itself did.
    last_identity: Value,
    batch_identity: Value,

    /// The programs under way, and the innermost one's variables.
    frames: Vec<Frame>,
    variables: Vec<Value>,
    /// The error that is leaving a frame.
    unwinding: Option<Failure>,
    /// How many statements are under way that an error would undo.
    open_statements: usize,

    /// The running statement's position, its columns, and the rows that its lookups hold.
    span: Span,
    slots: Vec<Value>,
    memos: Vec<Memo>,
    /// Whether this step tests conditions in the order that hides errors, once that has been chosen.
    hides_errors: Option<bool>,
    /// The write under way, for its errors to name.
    verb: Verb,

    pub choices: Choices,
    pub dice: Dice,
    /// The fuel that a run starts with, and what is left of it.
    pub tank: u64,
    drops: u64,
    /// Present while the probes are being read.
    pub trace: Option<Trace>,
    pub outcome: Outcome,
}

/// Takes each row of an operator, from the slots.
type Sink<'a> = &'a mut dyn FnMut(&mut Machine) -> Result<()>;

impl Machine {
    pub fn new(compiler: Box<dyn Compiler>) -> Self {
        Self {
            compiler,
            catalog: Catalog::default(),
            settings: Settings::default(),
            storage: Storage::default(),
            sequences: Sequences::default(),
            trigger_order: Vec::new(),
            transaction: Transaction::default(),
            requests: Requests::default(),
            client: None,
            expiring: Vec::new(),
            cursors: Cursors::default(),
            folder: Folder::default(),
            last_identity: Value::Null,
            batch_identity: Value::Null,
            frames: Vec::new(),
            variables: Vec::new(),
            unwinding: None,
            open_statements: 0,
            row_count: 0,
            last_error: 0,
            history: History::default(),
            span: Span::default(),
            slots: Vec::new(),
            memos: Vec::new(),
            hides_errors: None,
            verb: Verb::Insert,
            choices: Choices::default(),
            dice: Dice::default(),
            tank: FUEL,
            drops: FUEL * DROPS,
            trace: None,
            outcome: Outcome::default(),
        }
    }

    /// Begins a new session on these tables.
    pub fn start(&mut self, catalog: &Catalog, settings: &Settings, data: &Dataset) {
        if self.catalog.fingerprint() != catalog.fingerprint() {
            self.catalog = catalog.clone();
        }
        self.settings = *settings;
        self.storage.load(data);
        self.open_session_tables();
        self.dice.reset(data.row_count());
        self.sequences.load(catalog, data);
        self.trigger_order.clear();
        (self.last_identity, self.batch_identity, self.unwinding) = (Value::Null, Value::Null, None);
        (self.transaction, self.requests) = Default::default();
        self.cursors = Cursors::default();
        self.history = History::default();
        self.folder.destination = None;
        (self.row_count, self.last_error) = (0, 0);
        self.refuel();
    }

    /// Ends the session, which rolls back any transaction that is still open.
    pub fn finish(&mut self) -> Outcome {
        self.roll_back();
        for at in self.storage.written() {
            if let Some(table) = self.catalog.lasting_tables().get(at).filter(|table| !table.name.is_transient()) {
                let rows = self.catalog.table(&table.name).map(|_| self.storage.rows(TableId::Lasting(at)).clone());
                self.outcome.counted.extend(rows.iter().flat_map(|rows| self.sequences.counted(table, rows)));
                self.outcome.tables.push(TableState { name: table.name.clone(), columns: table.heading.clone(), rows });
                if let Some(counter) = table.counter {
                    let values = self.storage.given_out(at).to_vec();
                    self.outcome.counted.push(Counted { table: table.name.clone(), column: counter.column, values });
                }
            }
        }
        std::mem::take(&mut self.outcome)
    }

    /// Ends the session, and starts another on the database as it now is.
    pub fn reconnect(&mut self, first: &Catalog, settings: &Settings) {
        self.roll_back();
        self.settle_requests();
        self.requests = Requests::default();
        (self.cursors, self.history) = Default::default();
        self.folder.destination = None;
        self.storage.close_scope(&mut self.catalog, first.clone().open_scope());
        self.catalog.reopen(first);
        self.open_session_tables();
        (self.settings, self.last_identity, self.batch_identity) = (*settings, Value::Null, Value::Null);
        (self.row_count, self.last_error) = (0, 0);
    }

    /// As the last batch left them.
    pub fn variables(&self) -> &[Value] {
        &self.variables
    }

    pub fn refuel(&mut self) {
        self.drops = self.tank.saturating_mul(DROPS);
    }

    pub fn fuel_spent(&self) -> u64 {
        self.tank - self.drops / DROPS
    }

    pub fn rows(&self, table: TableId) -> &crate::value::Rows {
        self.storage.rows(table)
    }

    fn get(&self, slot: Slot) -> &Value {
        &self.slots[slot.0 as usize]
    }

    fn set(&mut self, slot: Slot, value: Value) {
        self.slots[slot.0 as usize] = value;
    }

    pub fn load(&mut self, slots: &[Slot], row: &[Value]) {
        slots.iter().zip(row).for_each(|(slot, value)| self.set(*slot, value.clone()));
    }

    fn burn(&mut self, work: usize) -> Result<()> {
        self.burn_drops((work as u64).saturating_add(1).saturating_mul(DROPS))
    }

    /// For cells that are kept, to be sorted or shown. Under a collation, that takes several slow passes.
    fn burn_for_cells(&mut self, slots: &[Slot]) -> Result<()> {
        self.burn(slots.iter().map(|slot| 1 + 8 * self.get(*slot).weight()).sum())
    }

    /// Work that cannot be paid for empties the tank, so the run ends even if this error is passed over.
    #[inline]
    fn burn_drops(&mut self, drops: u64) -> Result<()> {
        let left = self.drops.checked_sub(drops);
        self.drops = left.unwrap_or(0);
        if left.is_some() { Ok(()) } else { Err(ErrorKind::OutOfFuel.into()) }
    }
}
