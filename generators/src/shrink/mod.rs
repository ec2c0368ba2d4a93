//! Proposes ever smaller and plainer legal datasets. The caller tests each, and may stop at any time.

mod rows;
mod values;

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};
use sqlparity_emulation::outcome::Dataset;
use sqlparity_emulation::value::Value;

use crate::builder::{Builder, Orphans};
use crate::model::{ColumnModel, Model};

pub struct Shrinker {
    model: Arc<Model>,
    builder: Builder,
    best: Dataset,
    /// A position in [`PASSES`], the edits that it offers for `best`, and how many have been used.
    pass: usize,
    edits: Vec<Edit>,
    used: usize,
    /// Whether anything was accepted since the first pass last began.
    progressed: bool,
    /// Hashes, so that no dataset is proposed twice.
    proposed: FxHashSet<u64>,
}

/// Tables are numbered as in the model, and rows as they were before the edit.
#[derive(Debug, Default)]
struct Edit {
    sets: Vec<(Cell, Value)>,
    drops: Vec<(usize, usize)>,
    orphans: Orphans,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    table: usize,
    row: usize,
    column: usize,
}

/// A dataset as the passes see it.
#[derive(Clone, Copy)]
struct View<'a> {
    model: &'a Model,
    data: &'a Dataset,
}

struct Pass {
    edits: fn(View) -> Vec<Edit>,
    /// Whether it waits until the passes before it have nothing left to give.
    waits: bool,
}

/// Rows go first, since each that goes takes its values along. The costly ways out of a local minimum go last.
const PASSES: [Pass; 8] = [
    Pass { edits: rows::drop_tables, waits: false },
    Pass { edits: rows::drop_chunks, waits: false },
    Pass { edits: rows::merge, waits: true },
    Pass { edits: values::flatten_columns, waits: true },
    Pass { edits: values::simplify_together, waits: false },
    Pass { edits: values::simplify_singly, waits: false },
    Pass { edits: rows::drop_pairs, waits: true },
    Pass { edits: rows::drop_and_change, waits: false },
];

impl Shrinker {
    pub fn new(model: Arc<Model>, best: Dataset) -> Self {
        let (builder, proposed) = (Builder::new(&model.schema), [FxBuildHasher.hash_one(&best)].into_iter().collect());
        let mut shrinker =
            Self { model, builder, best, pass: 0, edits: Vec::new(), used: 0, progressed: false, proposed };
        shrinker.plan_edits();
        shrinker
    }

    pub fn best(&self) -> &Dataset {
        &self.best
    }

    pub fn propose(&mut self) -> Option<Dataset> {
        loop {
            while self.used < self.edits.len() {
                self.used += 1;
                let candidate = self.edited(self.used - 1);
                if candidate.as_ref().is_some_and(|data| self.proposed.insert(FxBuildHasher.hash_one(data))) {
                    return candidate;
                }
            }
            let next = PASSES.get(self.pass + 1);
            if next.is_none_or(|next| next.waits) && std::mem::take(&mut self.progressed) {
                self.pass = 0;
            } else {
                self.pass += next.map(|_| 1)?;
            }
            self.used = 0;
            self.plan_edits();
        }
    }

    /// Takes the dataset that was proposed last as the best so far.
    pub fn accept(&mut self, candidate: Dataset) {
        self.best = candidate;
        self.progressed = true;
        // What was next in line has moved up into the place of the edit that worked. Halving starts again.
        self.used = if self.pass == 0 { 0 } else { self.used.saturating_sub(1) };
        self.plan_edits();
    }

    fn plan_edits(&mut self) {
        self.edits = (PASSES[self.pass].edits)(View { model: &self.model, data: &self.best });
    }

    /// `None` if an edit that only changes values breaks a constraint.
    fn edited(&mut self, edit: usize) -> Option<Dataset> {
        let (edit, mut data) = (&self.edits[edit], self.best.clone());
        for (cell, value) in &edit.sets {
            data.tables[self.model.tables[cell.table].index].row_mut(cell.row)[cell.column] = value.clone();
        }
        let drops: FxHashSet<_> = edit.drops.iter().collect();
        for (at, table) in self.model.tables.iter().enumerate() {
            let rows = &mut data.tables[table.index];
            *rows = rows.select((0..rows.len()).filter(|&row| !drops.contains(&(at, row))));
        }
        let data = self.builder.settle(&self.model, data, edit.orphans);
        (!edit.drops.is_empty() || data.row_count() == self.best.row_count()).then_some(data)
    }
}

impl<'a> View<'a> {
    fn len(self, table: usize) -> usize {
        self.data.tables[self.model.tables[table].index].len()
    }

    /// Every row, children before their parents.
    fn rows(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.model.tables.len()).rev().flat_map(move |table| (0..self.len(table)).map(move |row| (table, row)))
    }

    fn cells(self, (table, column): (usize, usize)) -> impl Iterator<Item = Cell> + use<> {
        (0..self.len(table)).map(move |row| Cell { table, row, column })
    }

    fn value(self, cell: Cell) -> &'a Value {
        &self.data.tables[self.model.tables[cell.table].index].row(cell.row)[cell.column]
    }

    fn column(self, cell: Cell) -> &'a ColumnModel {
        self.model.column((cell.table, cell.column))
    }

    /// The cells of these columns that SQL takes as equal to `cell`.
    fn equals(self, cell: Cell, columns: &[(usize, usize)]) -> Vec<Cell> {
        let (value, collation) = (self.value(cell), self.column(cell).domain.ty.collation());
        let cells = columns.iter().flat_map(|&member| self.cells(member));
        cells.filter(|&other| self.value(other).matches(value, collation)).collect()
    }

    /// The changes that put the value in each of the cells that it fits.
    fn sets(self, cells: impl IntoIterator<Item = Cell>, value: &Value) -> Vec<(Cell, Value)> {
        let fitted = cells.into_iter().filter_map(|cell| Some((cell, self.column(cell).domain.fit(value)?)));
        fitted.filter(|(cell, value)| self.value(*cell) != value).collect()
    }
}
