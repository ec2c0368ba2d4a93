//! The tables' rows, and the log by which changes to them are undone.

use smallvec::SmallVec;

use super::index::{Index, SCAN_LIMIT};
use super::serials::Serials;
use crate::catalog::{Catalog, Change, Replays, Scope};
use crate::error::{Error, Fault, Result};
use crate::outcome::Dataset;
use crate::plan::{Counter, Kernel, TableId};
use crate::value::{Collation, Decimal, Rows, Type, Value};

/// A table with this many indexes gets more only for its constraints.
const MOST_INDEXES: usize = 16;

#[derive(Default)]
pub struct Storage {
    /// The dataset's tables. A run uses few of a large schema's, and pays only for those.
    loaded: Vec<Rows>,
    /// For each lasting table, its place in `lasting` once it has one.
    places: Vec<Option<usize>>,
    lasting: Vec<(usize, Stored)>,
    temporary: Vec<Stored>,
    variable: Vec<Stored>,
    log: Vec<Undo>,
    /// The latest mark. An entry before it must not be extended.
    floor: usize,
    replays: Replays,
}

/// A caller's table variables, put aside.
pub struct Variables(Vec<Stored>);

#[derive(Default)]
struct Stored {
    rows: Rows,
    /// The counter's last value. No rollback takes it back.
    counted: Option<i64>,
    /// What takes the place of the counter's seed, once it has been reseeded.
    seed: Option<i64>,
    serials: Serials,
    /// Every value that the counter gave out.
    given_out: Vec<i64>,
    snapshot: Option<Rows>,
    written: bool,
    indexes: Vec<Index>,
}

enum Undo {
    Append(TableId, usize),
    Rewrite(TableId, Rows),
    /// The positions, and the rows that were there.
    Update(TableId, Vec<usize>, Rows),
    Retire(TableId, Serials),
    /// The last value and the seed.
    Reseed(TableId, Option<i64>, Option<i64>),
    Clear(TableId, Stored),
    Define(Catalog),
    /// Keeps the place of an entry that no longer applies, since marks are positions.
    Nothing,
}

impl Storage {
    pub fn load(&mut self, data: &Dataset) {
        self.lasting.drain(..).for_each(|(table, _)| self.places[table] = None);
        self.loaded.resize_with(data.tables.len(), Rows::default);
        for (loaded, rows) in self.loaded.iter_mut().zip(&data.tables) {
            if !loaded.is_shared_with(rows) || loaded.width() != rows.width() {
                *loaded = rows.clone();
            }
        }
        self.temporary.clear();
        self.variable.clear();
        self.log.clear();
        self.floor = 0;
    }

    pub fn rows(&self, table: TableId) -> &Rows {
        match table {
            TableId::Lasting(at) => self.used(at).map_or_else(|| &self.loaded[at], |stored| &stored.rows),
            TableId::Temporary(at) => &self.temporary[at].rows,
            TableId::Variable(at) => &self.variable[at].rows,
        }
    }

    fn used(&self, lasting: usize) -> Option<&Stored> {
        Some(&self.lasting[(*self.places.get(lasting)?)?].1)
    }

    /// The places of the lasting tables that have changed.
    pub fn written(&self) -> Vec<usize> {
        let mut written = Vec::from_iter(self.lasting.iter().filter(|used| used.1.written).map(|used| used.0));
        written.sort_unstable();
        written
    }

    pub fn given_out(&self, lasting: usize) -> &[i64] {
        self.used(lasting).map_or(&[], |stored| &stored.given_out)
    }

    pub fn append(&mut self, table: TableId, row: &[Value]) {
        if self.log.len() <= self.floor || !matches!(self.log.last(), Some(Undo::Append(last, _)) if *last == table) {
            self.log.push(Undo::Append(table, self.rows(table).len()));
        }
        let stored = self.stored(table);
        stored.written = true;
        stored.rows.push(row.iter().cloned());
    }

    pub fn rewrite(&mut self, table: TableId, rows: Rows) {
        let old = self.stored(table).replace(rows);
        self.log.push(Undo::Rewrite(table, old));
    }

    /// Puts each new row at its position, and touches no other.
    pub fn update(&mut self, table: TableId, positions: Vec<usize>, mut rows: Rows) {
        self.stored(table).swap(&positions, &mut rows);
        self.log.push(Undo::Update(table, positions, rows));
    }

    pub fn serials(&self, table: TableId) -> Serials {
        let stored = match table {
            TableId::Lasting(at) => self.used(at),
            TableId::Temporary(at) => self.temporary.get(at),
            TableId::Variable(at) => self.variable.get(at),
        };
        stored.map(|stored| stored.serials.clone()).unwrap_or_default()
    }

    /// Comes before a rewrite that leaves out the rows at these positions, which are in order.
    pub fn retire(&mut self, table: TableId, deleted: Vec<usize>) {
        if !deleted.is_empty() {
            let Stored { serials, rows, .. } = self.stored(table);
            let kept = (0..rows.len()).filter(|position| deleted.binary_search(position).is_err());
            let old = std::mem::replace(serials, serials.keeping(kept, rows.len()));
            self.log.push(Undo::Retire(table, old));
        }
    }

    pub fn clear(&mut self, table: TableId, width: usize) {
        let Stored { serials, rows, .. } = self.stored(table);
        let serials = serials.keeping(std::iter::empty(), rows.len());
        let cleared = Stored { rows: Rows::new(width), serials, written: true, ..Stored::default() };
        let old = std::mem::replace(self.stored(table), cleared);
        self.log.push(Undo::Clear(table, old));
    }

    pub fn snapshot(&mut self, table: TableId) {
        self.stored(table).snapshot = Some(self.rows(table).clone());
    }

    pub fn restore(&mut self, table: TableId) {
        if let Some(rows) = self.stored(table).snapshot.clone() {
            self.rewrite(table, rows);
        }
    }

    pub fn forget_count(&mut self, table: TableId) {
        self.stored(table).counted = None;
    }

    pub fn define(&mut self, catalog: &mut Catalog, change: &Change, may_be_undone: bool) {
        if may_be_undone {
            self.log.push(Undo::Define(catalog.clone()));
        }
        self.replays.apply(catalog, change);
    }

    /// Gives the running program these table variables.
    pub fn swap_variables(&mut self, tables: Vec<Rows>) -> Variables {
        let fresh = tables.into_iter().map(|rows| Stored { rows, ..Stored::default() }).collect();
        Variables(std::mem::replace(&mut self.variable, fresh))
    }

    pub fn restore_variables(&mut self, callers: Variables) -> Vec<Rows> {
        std::mem::replace(&mut self.variable, callers.0).into_iter().map(|stored| stored.rows).collect()
    }

    /// Drops a routine's temporary tables for good: no rollback brings them back.
    pub fn close_scope(&mut self, catalog: &mut Catalog, scope: Scope) {
        let first = catalog.close_scope(scope);
        if self.temporary.len() > first {
            self.temporary.truncate(first);
            self.forget(0, |table| matches!(table, TableId::Temporary(at) if at >= first));
            for undo in &mut self.log {
                if let Undo::Define(earlier) = undo {
                    earlier.drop_temporaries(first);
                }
            }
        }
    }

    pub fn mark(&mut self) -> usize {
        self.floor = self.log.len();
        self.floor
    }

    /// Undoes a transaction's changes since the mark, which leaves table variables as they are.
    pub fn roll_back(&mut self, mark: usize, catalog: &mut Catalog) {
        self.forget(mark, |table| matches!(table, TableId::Variable(_)));
        self.undo(mark, catalog);
    }

    /// What a statement did to table variables is final when it ends. If it `commits`, so is everything.
    pub fn end_statement(&mut self, mark: usize, commits: bool) {
        if commits {
            self.log.clear();
            self.floor = 0;
        }
        self.forget(mark, |table| matches!(table, TableId::Variable(_)));
    }

    fn forget(&mut self, mark: usize, is_forgotten: impl Fn(TableId) -> bool) {
        for undo in self.log.get_mut(mark..).unwrap_or_default() {
            if undo.table().is_some_and(&is_forgotten) {
                *undo = Undo::Nothing;
            }
        }
    }

    pub fn undo(&mut self, mark: usize, catalog: &mut Catalog) {
        self.floor = mark.min(self.log.len());
        for undo in self.log.split_off(self.floor).into_iter().rev() {
            match undo {
                Undo::Append(table, len) => {
                    self.stored(table).rows.truncate(len);
                    self.stored(table).indexes.retain(|index| index.len <= len);
                }
                Undo::Rewrite(table, rows) => drop(self.stored(table).replace(rows)),
                Undo::Update(table, positions, mut rows) => self.stored(table).swap(&positions, &mut rows),
                Undo::Retire(table, serials) => self.stored(table).serials = serials,
                Undo::Reseed(table, counted, seed) => {
                    let stored = self.stored(table);
                    (stored.counted, stored.seed) = (counted, seed);
                }
                Undo::Clear(table, stored) => *self.stored(table) = stored,
                Undo::Define(before) => catalog.restore(before),
                Undo::Nothing => {}
            }
        }
    }

    pub fn last_counted(&mut self, table: TableId, counter: &Counter) -> i64 {
        self.start_counter(table, counter);
        let stored = self.stored(table);
        stored.counted.or(stored.seed).unwrap_or(counter.seed)
    }

    /// Sets the counter past the rows that were loaded, before any of them can be deleted.
    pub fn start_counter(&mut self, table: TableId, counter: &Counter) {
        if self.stored(table).counted.is_none() {
            let rows = self.rows(table).clone();
            rows.iter().for_each(|row| self.count_past(table, counter, &row[counter.column]));
        }
    }

    /// A counter that has given no value yet starts at the new one, and any other goes on from it.
    pub fn reseed(&mut self, table: TableId, counter: &Counter, value: Option<Value>) -> Result<()> {
        self.start_counter(table, counter);
        let Stored { counted, seed, rows, .. } = self.stored(table);
        let (undo, rows) = (Undo::Reseed(table, *counted, *seed), rows.clone());
        match value {
            Some(Value::Int(value)) => *(if counted.is_some() { counted } else { seed }) = Some(value),
            Some(_) => return Err(Error::unsupported("reseeding a counter with NULL")),
            None => rows.iter().for_each(|row| self.count_past(table, counter, &row[counter.column])),
        }
        self.log.push(undo);
        Ok(())
    }

    pub fn count_past(&mut self, table: TableId, counter: &Counter, value: &Value) {
        let Some(value) = value.as_decimal().and_then(|value| i64::try_from(value.units()).ok()) else { return };
        let Stored { counted, seed, .. } = self.stored(table);
        let last = counted.or(*seed).unwrap_or(counter.seed);
        *counted = Some(if counter.step > 0 { last.max(value) } else { last.min(value) });
    }

    pub fn count(&mut self, table: TableId, counter: &Counter) -> Result<Value> {
        let Stored { counted, seed, given_out, rows, .. } = self.stored(table);
        let next = if counter.scatters {
            let last_loaded = || rows.iter().last()?[counter.column].as_int();
            Some(scatter(given_out.last().copied().or_else(last_loaded).unwrap_or(0)))
        } else {
            counted.map_or(Some(seed.unwrap_or(counter.seed)), |last| last.checked_add(counter.step))
        };
        let next = next.ok_or(Fault::Overflow)?;
        let value = match counter.ty {
            Type::Int(width) => width.range().contains(&next).then_some(Value::Int(next)),
            Type::Decimal { precision, .. } => Decimal::from(next).within(precision).map(Value::Decimal),
            _ => None,
        };
        let value = value.ok_or(Fault::Overflow)?;
        *counted = Some(next);
        self.stored(table).given_out.push(next);
        Ok(value)
    }

    /// The positions of the rows whose `columns` match `key`. NULL matches NULL.
    pub fn find(&mut self, table: TableId, columns: &[(usize, Collation)], key: &[&Value]) -> SmallVec<[usize; 2]> {
        let stored = self.stored(table);
        let matches = |rows: &Rows, position: usize| {
            let row = rows.row(position);
            columns.iter().zip(key).all(|((column, collation), value)| row[*column].matches(value, *collation))
        };
        if stored.rows.len() <= SCAN_LIMIT {
            return (0..stored.rows.len()).filter(|position| matches(&stored.rows, *position)).collect();
        }
        let at = stored.index(columns, &[]);
        let mut found = stored.indexes[at].candidates(&stored.rows, key.iter().copied());
        found.retain(|position| matches(&stored.rows, *position));
        found
    }

    /// As [`Index::candidates`], unless that would take one index too many.
    pub fn candidates(
        &mut self,
        table: TableId,
        columns: &[(usize, Collation)],
        functions: &[Option<Kernel>],
        key: &[Value],
    ) -> Option<SmallVec<[usize; 2]>> {
        let stored = self.stored(table);
        let may_index =
            stored.indexes.len() < MOST_INDEXES || stored.indexes.iter().any(|index| index.is_on(columns, functions));
        let at = may_index.then(|| stored.index(columns, functions))?;
        Some(stored.indexes[at].candidates(&stored.rows, key.iter()))
    }

    fn stored(&mut self, table: TableId) -> &mut Stored {
        match table {
            TableId::Lasting(at) => {
                let place = *grown_to(&mut self.places, at).get_or_insert_with(|| {
                    let rows = self.loaded.get(at).cloned().unwrap_or_default();
                    self.lasting.push((at, Stored { rows, ..Stored::default() }));
                    self.lasting.len() - 1
                });
                &mut self.lasting[place].1
            }
            TableId::Temporary(at) => grown_to(&mut self.temporary, at),
            TableId::Variable(at) => grown_to(&mut self.variable, at),
        }
    }
}

impl Stored {
    fn replace(&mut self, rows: Rows) -> Rows {
        self.written = true;
        self.indexes.clear();
        std::mem::replace(&mut self.rows, rows)
    }

    /// Exchanges the rows at these positions for the others.
    fn swap(&mut self, positions: &[usize], others: &mut Rows) {
        self.written = true;
        // Moving many rows between long buckets would take longer than indexing anew.
        if positions.len() > SCAN_LIMIT {
            self.indexes.clear();
        }
        for (other, &position) in positions.iter().enumerate() {
            let (old, new) = (self.rows.row_mut(position), others.row_mut(other));
            self.indexes.iter_mut().for_each(|index| index.update(position, old, new));
            old.swap_with_slice(new);
        }
    }

    /// Its place among the indexes.
    fn index(&mut self, columns: &[(usize, Collation)], functions: &[Option<Kernel>]) -> usize {
        self.indexes.iter().position(|index| index.is_on(columns, functions)).unwrap_or_else(|| {
            self.indexes.push(Index::new(columns, functions));
            self.indexes.len() - 1
        })
    }
}

impl Undo {
    fn table(&self) -> Option<TableId> {
        match self {
            Self::Append(table, _)
            | Self::Rewrite(table, _)
            | Self::Update(table, ..)
            | Self::Retire(table, _)
            | Self::Reseed(table, ..)
            | Self::Clear(table, _) => Some(*table),
            Self::Define(_) | Self::Nothing => None,
        }
    }
}

fn grown_to<T: Default>(items: &mut Vec<T>, at: usize) -> &mut T {
    if at >= items.len() {
        items.resize_with(at + 1, T::default);
    }
    &mut items[at]
}

/// Steps round the positive 62-bit numbers by the golden ratio, which repeats none and soon steps backwards.
fn scatter(last: i64) -> i64 {
    last.wrapping_add(0x278D_DE6E_5FD2_9F05) & (i64::MAX >> 1)
}
