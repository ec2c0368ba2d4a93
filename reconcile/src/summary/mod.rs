//! What the rows that differ come to: counts, columns, patterns and samples.
//!
//! Every sample is the least few by a rank that depends on the row alone, so a [`Tally`] is bounded, and its result
//! does not depend on the order in which rows came.

mod encoder;
mod least;
mod matching;
mod output;
mod pairing;
mod pattern;
mod spelling;
mod tolerance;
mod unpaired;

use std::cmp::Reverse;
use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanBufferBuilder, RecordBatch, UInt64Array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::kernels::cmp::distinct;
use arrow::compute::take;
use arrow::error::ArrowError;
use arrow::row::Rows;
use sqlparity_reports::record::{ComparedColumn, Example, Reconciliation, RowCounts, Samples};

pub(crate) use self::encoder::Encoder;
use self::least::Least;
pub use self::output::{Destination, Output};
use self::pairing::{Couple, Extra, Pairing};
use self::pattern::Patterns;
pub use self::tolerance::Tolerance;
use self::unpaired::LikelyPartners;
use crate::extract::{Column, Kind};

type Result<T> = std::result::Result<T, ArrowError>;
type Shown = Option<String>;

/// Takes a table's differing rows. Each thread feeds a [`Tally::fork`] of its own.
pub struct Tally {
    table: Arc<Table>,
    rows: RowCounts,
    columns: Vec<ColumnTally>,
    /// The left side, then the right.
    sides: [SideTally; 2],
    partners: LikelyPartners,
    /// Keys under which there was a choice of partners.
    repeated_keys: u64,
    /// The last of them, since one with very many rows comes in several batches.
    last_repeated: Vec<u8>,
}

/// How a table's rows are compared. Columns are given by their places.
#[derive(Default)]
pub struct Rules {
    pub key: Vec<usize>,
    /// For columns outside the key, and only if there is one.
    pub tolerances: Vec<(usize, Tolerance)>,
    /// How many rows to show of each kind of difference.
    pub samples: usize,
    /// Whether the source declares a SET table.
    pub is_set: bool,
    pub output: Option<Output>,
}

/// How many times each side has a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Copies {
    pub left: u64,
    pub right: u64,
}

struct Table {
    columns: Vec<Column>,
    rules: Rules,
    /// The key, or all the columns if there is none.
    identity: Encoder,
    /// All the columns, those with a tolerance last, so that rows which are nearly equal sort together.
    whole: Encoder,
    /// The columns with no tolerance.
    strict: Encoder,
}

struct ColumnTally {
    changed: u64,
    tolerated: u64,
    patterns: Patterns,
    /// The key, and the cell on each side.
    examples: Least<Vec<u8>, (Vec<Shown>, Shown, Shown)>,
}

struct SideTally {
    duplicates: u64,
    sample: Least<Vec<u8>, Vec<Shown>>,
}

impl Tally {
    pub fn new(columns: &[Column], rules: Rules) -> Result<Self> {
        let mut all = Vec::from_iter(0..columns.len());
        let identity = Encoder::new(columns, if rules.key.is_empty() { all.clone() } else { rules.key.clone() })?;
        all.sort_by_key(|&column| rules.tolerance(column).is_some());
        let whole = Encoder::new(columns, all.clone())?;
        all.retain(|&column| rules.tolerance(column).is_none());
        let strict = Encoder::new(columns, all)?;
        Ok(Self::empty(Arc::new(Table { columns: columns.to_vec(), rules, identity, whole, strict })))
    }

    /// The key's columns, as indices into the batches. Empty if there is no key.
    pub fn key(&self) -> &[usize] {
        &self.table.rules.key
    }

    /// Whether it can use the rows that cancel, under a key that has others. Within 1 of each other, 1 and 2 match 2
    /// and 3, though not if the equal ones pair off.
    pub(crate) fn wants_even_rows(&self) -> bool {
        !self.table.rules.tolerances.is_empty()
    }

    /// It encodes whole rows. Those that differ only in columns with a tolerance have the same [`Tally::strict_part`].
    pub(crate) fn encoder(&self) -> &Encoder {
        &self.table.whole
    }

    /// The start of an encoded row, which holds its columns that have no tolerance.
    pub(crate) fn strict_part(&self, row: &[u8]) -> Result<Vec<u8>> {
        let encoded = self.table.strict.encode(&self.table.whole.decode([row].into_iter())?)?;
        Ok(encoded.iter().flat_map(|it| it.data()).copied().collect())
    }

    /// An empty tally with the same rules.
    pub fn fork(&self) -> Self {
        Self::empty(self.table.clone())
    }

    /// `rows` has the compared columns in their common types, and `copies` an element for each row.
    ///
    /// All differing rows of one key come in one call. With no key, all copies of one row do. A row may be listed
    /// more than once, and rows that cancel may be among them. Duplicates are recognised only if a row's copies on
    /// *both* sides are counted, as in `left: 1, right: 2`.
    pub fn add(&mut self, rows: &RecordBatch, copies: &[Copies]) -> Result<()> {
        let (table, rows) = (self.table.clone(), rows.columns());
        let keys = table.identity.encode(rows)?;
        let Pairing { couples, extras, repeated } = Pairing::of(&table, rows, &keys, copies)?;
        for key in repeated.into_iter().map(|row| keys.row(row).data()) {
            self.repeated_keys += u64::from(key != self.last_repeated);
            key.clone_into(&mut self.last_repeated);
        }
        let changes = self.add_couples(rows, &keys, &couples)?;
        for (side, extras) in extras.iter().enumerate() {
            self.add_extras(rows, &keys, side, extras);
            self.partners.add(&table, rows, side, extras)?;
        }
        table.rules.output.iter().try_for_each(|output| output.write(rows, &couples, &changes, &extras))
    }

    pub fn merge(&mut self, other: Self) {
        self.rows = self.rows.plus(other.rows);
        self.repeated_keys += other.repeated_keys;
        self.partners.merge(other.partners);
        for (column, other) in self.columns.iter_mut().zip(other.columns) {
            column.changed += other.changed;
            column.tolerated += other.tolerated;
            column.patterns.merge(other.patterns);
            column.examples.merge(other.examples);
        }
        for (side, other) in self.sides.iter_mut().zip(other.sides) {
            side.duplicates += other.duplicates;
            side.sample.merge(other.sample);
        }
    }

    /// Puts the file of differences in its place. The caller adds the sides' paths and their numbers of rows.
    pub fn finish(self) -> Result<Reconciliation> {
        let Self { table, rows, columns, sides, partners, repeated_keys, .. } = self;
        let mut tallies = Vec::from_iter(table.columns.iter().zip(&columns));
        tallies.sort_by_key(|(_, tally)| Reverse(tally.changed));
        let mut patterns =
            Vec::from_iter(tallies.iter().flat_map(|(column, it)| it.patterns.named(&column.name, it.changed)));
        patterns.extend(pattern::duplicates(sides.each_ref().map(|it| it.duplicates), rows, table.rules.is_set));
        patterns.extend(partners.patterns(&table)?);
        let mut notes = Vec::new();
        if repeated_keys > 0 {
            let keys = if repeated_keys == 1 { "1 key".into() } else { format!("{repeated_keys} keys") };
            notes.push(format!("the key is not unique: under {keys}, each row was paired with the most similar one"));
        }
        if let Some(output) = &table.rules.output {
            notes.extend(output.finish()?);
        }
        let [only_left, only_right] = sides.map(|side| side.sample.into_items().collect());
        Ok(Reconciliation {
            key: table.rules.key.iter().map(|&column| table.columns[column].name.clone()).collect(),
            rows,
            columns: columns.into_iter().enumerate().map(|(index, tally)| table.column(index, tally)).collect(),
            patterns,
            samples: Samples { only_left, only_right },
            written: table.rules.output.as_ref().map(|output| output.path().display().to_string()),
            notes,
            ..Reconciliation::default()
        })
    }

    fn empty(table: Arc<Table>) -> Self {
        let samples = table.rules.samples;
        let column =
            |_| ColumnTally { changed: 0, tolerated: 0, patterns: Patterns::default(), examples: Least::new(samples) };
        Self {
            rows: RowCounts::default(),
            columns: table.columns.iter().map(column).collect(),
            sides: [(); 2].map(|()| SideTally { duplicates: 0, sample: Least::new(samples) }),
            partners: LikelyPartners::new(&table),
            repeated_keys: 0,
            last_repeated: Vec::new(),
            table,
        }
    }

    /// Returns, for each column, the couples in which it changed.
    fn add_couples(&mut self, rows: &[ArrayRef], keys: &Rows, couples: &[Couple]) -> Result<Vec<BooleanBuffer>> {
        let table = &*self.table;
        let lefts = UInt64Array::from_iter_values(couples.iter().map(|it| it.left as u64));
        let rights = UInt64Array::from_iter_values(couples.iter().map(|it| it.right as u64));
        let none = BooleanBuffer::new_unset(couples.len());
        let (mut any_differs, mut any_changed) = (none.clone(), none.clone());
        let mut changes = vec![none; rows.len()];
        for (index, (array, tally)) in rows.iter().zip(&mut self.columns).enumerate() {
            if table.identity.columns.contains(&index) {
                continue;
            }
            let (kind, tolerance) = (table.columns[index].kind, table.rules.tolerance(index));
            let (left_cells, right_cells) = (take(array, &lefts, None)?, take(array, &rights, None)?);
            let (differs, _) = distinct(&left_cells, &right_cells)?.into_parts();
            let mut changed = BooleanBufferBuilder::new(couples.len());
            changed.append_n(couples.len(), false);
            for at in differs.set_indices() {
                let Couple { left: row, copies, .. } = couples[at];
                let (left, right) = (kind.cell(&left_cells, at), kind.cell(&right_cells, at));
                if tolerance.is_some_and(|it| it.allows(left, right)) {
                    tally.tolerated += copies;
                    continue;
                }
                changed.set_bit(at, true);
                tally.changed += copies;
                tally.patterns.add(left, right, copies);
                if tally.examples.admits(keys.row(row).data()) {
                    let key = table.show(rows, &table.rules.key, row);
                    let example = (key, kind.show(&left_cells, at), kind.show(&right_cells, at));
                    tally.examples.insert(keys.row(row).data().into(), example);
                }
            }
            changes[index] = changed.finish();
            (any_differs, any_changed) = (&any_differs | &differs, &any_changed | &changes[index]);
        }
        let count = |which: &BooleanBuffer| which.set_indices().map(|at| couples[at].copies).sum::<u64>();
        self.rows.changed += count(&any_changed);
        self.rows.tolerated += count(&(&any_differs ^ &any_changed));
        Ok(changes)
    }

    fn add_extras(&mut self, rows: &[ArrayRef], keys: &Rows, side: usize, extras: &[Extra]) {
        let total = if side == 0 { &mut self.rows.only_left } else { &mut self.rows.only_right };
        let tally = &mut self.sides[side];
        let all = Vec::from_iter(0..rows.len());
        for &Extra { row, copies, duplicates } in extras {
            *total += copies;
            tally.duplicates += duplicates;
            if tally.sample.admits(keys.row(row).data()) {
                tally.sample.insert(keys.row(row).data().into(), self.table.show(rows, &all, row));
            }
        }
    }
}

impl Rules {
    fn tolerance(&self, column: usize) -> Option<&Tolerance> {
        self.tolerances.iter().find(|(it, _)| *it == column).map(|(_, tolerance)| tolerance)
    }
}

impl Table {
    fn show(&self, rows: &[ArrayRef], columns: &[usize], row: usize) -> Vec<Shown> {
        columns.iter().map(|&column| self.columns[column].kind.show(&rows[column], row)).collect()
    }

    fn column(&self, index: usize, tally: ColumnTally) -> ComparedColumn {
        let Column { name, kind, types: [left, right], .. } = &self.columns[index];
        ComparedColumn {
            name: name.clone(),
            type_name: if left == right { left.clone() } else { format!("{left} / {right}") },
            is_text: matches!(kind, Kind::Text | Kind::Char(_)),
            tolerance: self.rules.tolerance(index).map(Tolerance::to_string),
            changed: tally.changed,
            tolerated: tally.tolerated,
            examples: tally.examples.into_items().map(|(key, left, right)| Example { key, left, right }).collect(),
            aggregates: Vec::new(),
        }
    }
}
