//! Small changes to a dataset that leave it legal.

mod cells;
mod names;
mod rows;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sqlparity_emulation::hazards::slips;
use sqlparity_emulation::plan::Probe;
use sqlparity_emulation::value::{Rows, TICKS_PER_DAY, TICKS_PER_MINUTE, Time, Timestamp, Value};
use sqlparity_emulation::{Dataset, Script, Span};

use super::lab::Trial;
use crate::builder::{Builder, Orphans};
use crate::dice::Dice;
use crate::domain::Domain;
use crate::model::Model;
use crate::palette::Class;
use crate::{Generator, Sampler};

pub struct Editor {
    pub sampler: Sampler,
    layout: Layout,
    /// The varied columns that each stretch of code names.
    named: FxHashMap<Span, Vec<Member>>,
}

/// What edits should mostly be about. By default, nothing in particular.
#[derive(Default)]
pub struct Focus {
    columns: Vec<Member>,
    /// The pairs of values that a comparison met.
    operands: Vec<(Value, Value)>,
}

/// A cell whose value lies on a grid, so that it can be turned up and down.
pub struct Dial {
    data: Dataset,
    cell: Cell,
    domain: Domain,
    pub position: i128,
    /// How many positions make a whole number, a day, or a minute of a time.
    pub unit: i128,
}

/// A table's position in the model, and a column's in the table.
pub type Member = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    member: Member,
    row: usize,
}

/// What is worked out once.
struct Layout {
    model: Arc<Model>,
    script: Script,
    varied: Vec<Member>,
    /// Each stored column's position in the model's groups.
    group_of: FxHashMap<Member, usize>,
    qualifiers: names::Qualifiers,
    most_rows: usize,
    /// Whether the script, or a view or routine that it could use, has a slash.
    divides: bool,
    /// Whether it has an operator to which NULLs are equal.
    matches_nulls: bool,
}

/// A dataset in the middle of an edit, which may break constraints until it is settled.
struct Draft<'a> {
    layout: &'a Layout,
    model: &'a Model,
    builder: &'a mut Builder,
    dice: &'a mut Dice,
    focus: &'a Focus,
    data: Dataset,
}

/// The rows that a table may grow to, beyond those that the script counts up to.
const MOST_ROWS: usize = 24;
/// How often an edit that does not apply is replaced by another.
const ATTEMPTS: usize = 8;

impl Editor {
    pub fn new(generator: &Generator, script: &Script) -> Self {
        let model = generator.model.clone();
        let members = model.groups.iter().enumerate().flat_map(|(at, group)| group.iter().map(move |&it| (it, at)));
        let layout = Layout {
            script: script.clone(),
            varied: model.groups.iter().flatten().copied().filter(|&member| model.column(member).varied).collect(),
            group_of: members.collect(),
            qualifiers: names::qualifiers(&model, script),
            most_rows: MOST_ROWS + model.row_counts.iter().max().unwrap_or(&0) * 2,
            divides: script
                .schema()
                .sources()
                .iter()
                .chain(script.source().scripts())
                .any(|it| it.text().contains('/')),
            matches_nulls: script.sites().iter().any(|site| *site.hazard == slips::NULL_MATCH),
            model,
        };
        Self { sampler: generator.sampler(), layout, named: FxHashMap::default() }
    }

    pub fn with_room_for(mut self, rows: usize) -> Self {
        self.layout.most_rows = self.layout.most_rows.max(rows);
        self
    }

    /// The varied columns that the code names.
    pub fn named_in(&mut self, code: Span) -> Vec<Member> {
        self.named.entry(code).or_insert_with(|| self.layout.named_in(code)).clone()
    }

    /// On the columns that the code names, or failing that the code around it, and on what its probes saw.
    pub fn focus(&mut self, code: Span, probes: &[Probe], trial: &Trial) -> Focus {
        let spans = [code].into_iter().chain(probes.iter().map(|probe| probe.span));
        let readings = probes.iter().filter_map(|&probe| trial.reading(probe));
        Focus {
            columns: spans.map(|span| self.named_in(span)).find(|columns| !columns.is_empty()).unwrap_or_default(),
            operands: readings.flat_map(|reading| reading.operands.iter().cloned()).collect(),
        }
    }

    /// Makes one change, or a few.
    pub fn edit(&mut self, data: &Dataset, focus: &Focus, dice: &mut Dice) -> Dataset {
        let changes = [1, 1, 1, 2, 2, 3, 5][dice.below(7)];
        let mut draft = self.draft(data, focus, dice);
        for _ in 0..changes {
            (0..ATTEMPTS).find_map(|_| draft.change());
        }
        draft.settle()
    }

    /// A dataset of one row in each table, or of a few such sets, made to join and to meet the script's conditions.
    pub fn chain(&mut self, dice: &mut Dice) -> Dataset {
        let (empty, focus) = (self.sampler.builder.finish(), Focus::default());
        let mut draft = self.draft(&empty, &focus, dice);
        for _ in 0..[1, 1, 2, 3][draft.dice.below(4)] {
            draft.plant();
        }
        draft.settle()
    }

    /// The rows of both. Keys that collide are replaced in the second, so that its rows still join each other.
    pub fn splice(&mut self, one: &Dataset, other: &Dataset) -> Dataset {
        let (focus, dice) = (Focus::default(), &mut Dice::new(0, 0));
        let mut draft = self.draft(one, &focus, dice);
        draft.append(other);
        draft.builder.settle(draft.model, draft.data, Orphans::Adopt)
    }

    /// The dataset with each neighbour of one cell's value in turn.
    pub fn respellings(&mut self, data: &Dataset, focus: &Focus, dice: &mut Dice) -> Vec<Dataset> {
        let mut draft = self.draft(data, focus, dice);
        let member = draft.dice.pick(&focus.columns).copied().or_else(|| draft.any_column());
        let Some(cell) = member.and_then(|member| draft.cell_in(member)) else { return Vec::new() };
        let mut seen = FxHashSet::from_iter([draft.value(cell).clone()]);
        let neighbours = draft.model.column(cell.member).domain.around(draft.value(cell));
        let respelled = neighbours.into_iter().filter(|value| seen.insert(value.clone())).filter_map(|value| {
            let mut draft = self.draft(data, focus, dice);
            draft.set(cell, &value).map(|()| draft.settle())
        });
        respelled.collect()
    }

    /// Each once, starting anywhere.
    pub fn awkward_values(&self, member: Member, dice: &mut Dice) -> Vec<Value> {
        let (shelves, mut seen) =
            (self.layout.model.column(member).palette.shelves(Class::Awkward), FxHashSet::default());
        let values: Vec<&Value> = shelves.iter().flatten().filter(|&value| seen.insert(value)).collect();
        dice.rotation(values.len()).map(|at| values[at].clone()).collect()
    }

    /// The dataset with this value throughout the column, or in one row if that is a key. Its rows still join.
    pub fn filled(&mut self, data: &Dataset, member: Member, value: &Value, dice: &mut Dice) -> Option<Dataset> {
        let focus = Focus::default();
        let mut draft = self.draft(data, &focus, dice);
        let rows = if draft.model.column(member).unique { 1 } else { usize::MAX };
        draft.cells(member).take(rows).try_for_each(|cell| draft.set_with_linked(cell, value))?;
        Some(draft.settle())
    }

    /// The dataset with a parent for each value that the script is likely to store in a foreign key.
    pub fn with_likely_parents(&mut self, data: &Dataset, dice: &mut Dice) -> Dataset {
        let focus = Focus::default();
        let mut draft = self.draft(data, &focus, dice);
        let tables = &draft.model.tables;
        for reference in tables.iter().filter(|table| table.role.written).flat_map(|table| &table.references) {
            if let (Some(parent), [pair]) =
                (tables.iter().position(|it| it.index == reference.parent), &reference.pairs[..])
            {
                draft.supply_keys((parent, pair.parent));
            }
        }
        draft.settle()
    }

    /// The columns that the data varies.
    pub fn varied(&self) -> Vec<Member> {
        self.layout.varied.clone()
    }

    /// The dataset with a twin for each row of the column's table, which differs only in its keys and that column.
    pub fn twinned(&mut self, data: &Dataset, member: Member, dice: &mut Dice) -> Option<Dataset> {
        let focus = Focus::default();
        let mut draft = self.draft(data, &focus, dice);
        let twins = draft.cells(member).filter_map(|cell| {
            let twin = Cell { row: draft.copy_row(cell, false)?, ..cell };
            if draft.value(twin) == draft.value(cell) {
                draft.alter(twin);
            }
            Some(twin)
        });
        (twins.count() > 0).then(|| draft.settle())
    }

    pub fn dial(&mut self, data: &Dataset, focus: &Focus, dice: &mut Dice) -> Option<Dial> {
        let mut draft = self.draft(data, focus, dice);
        (0..ATTEMPTS).find_map(|_| {
            let cell = draft.any_cell()?;
            let domain = draft.model.column(cell.member).domain;
            let units =
                [Value::Int(1), Value::Timestamp(Timestamp(TICKS_PER_DAY)), Value::Time(Time(TICKS_PER_MINUTE))];
            let unit = units.iter().filter_map(|unit| domain.position(unit)).find(|&unit| unit > 0)?;
            // So far inside the range of its type that no sum of a few steps leaves it.
            let is_modest = |number: i128| number.unsigned_abs() < 1 << 100;
            let position = domain.position(draft.value(cell)).filter(|&it| is_modest(it) && is_modest(unit))?;
            Some(Dial { data: data.clone(), cell, domain, position, unit })
        })
    }

    /// `None` if the column cannot hold that value.
    pub fn turn(&mut self, dial: &Dial, position: i128, dice: &mut Dice) -> Option<Dataset> {
        let focus = Focus::default();
        let mut draft = self.draft(&dial.data, &focus, dice);
        let value = dial.domain.at(position, draft.value(dial.cell))?;
        let is_key = draft.model.column(dial.cell.member).unique;
        if is_key { draft.set_with_linked(dial.cell, &value) } else { draft.set(dial.cell, &value) }?;
        Some(draft.settle())
    }

    fn draft<'a>(&'a mut self, data: &Dataset, focus: &'a Focus, dice: &'a mut Dice) -> Draft<'a> {
        let (layout, builder) = (&self.layout, &mut self.sampler.builder);
        Draft { layout, model: &layout.model, builder, dice, focus, data: data.clone() }
    }
}

impl Layout {
    /// The columns that are linked with this one, and itself.
    fn group(&self, member: Member) -> &[Member] {
        self.group_of.get(&member).map_or(&[], |&group| &self.model.groups[group])
    }
}

impl Draft<'_> {
    /// `None` if the change that the dice chose does not apply.
    fn change(&mut self) -> Option<()> {
        if self.layout.matches_nulls && self.dice.percent(15) {
            return self.clear_linked();
        }
        match self.dice.below(43) {
            0..=8 => self.any_cell().and_then(|cell| self.alter(cell)),
            9..=12 => self.any_cell().and_then(|cell| self.respell(cell)),
            13..=15 => self.fill_with_theme(),
            16 | 17 => self.level_column(),
            18..=22 => self.meet_operand(),
            23..=25 => self.follow_link(),
            26 => self.change_parent(),
            27..=32 => self.add_twin(),
            33..=35 => self.add_copies(),
            36..=38 => self.drop_row(),
            39..=41 => self.set_ratio(),
            _ => self.plant(),
        }
    }

    fn settle(self) -> Dataset {
        let orphans = if self.dice.percent(70) { Orphans::Adopt } else { Orphans::Clear };
        self.builder.settle(self.model, self.data, orphans)
    }

    fn any_column(&mut self) -> Option<Member> {
        let is_focused = !self.focus.columns.is_empty() && self.dice.percent(70);
        self.dice.pick(if is_focused { &self.focus.columns } else { &self.layout.varied }).copied()
    }

    fn any_cell(&mut self) -> Option<Cell> {
        self.any_column().and_then(|member| self.cell_in(member))
    }

    fn cell_in(&mut self, member: Member) -> Option<Cell> {
        self.dice.rotation(self.rows(member.0).len()).next().map(|row| Cell { member, row })
    }

    fn cells(&self, member: Member) -> impl Iterator<Item = Cell> + use<> {
        (0..self.rows(member.0).len()).map(move |row| Cell { member, row })
    }

    /// The cells of these columns that SQL takes as equal to the value.
    fn cells_holding(&self, columns: &[Member], value: &Value) -> Vec<Cell> {
        let holding = |&member: &Member| {
            let domain = self.model.column(member).domain;
            let fitted = domain.fit(value);
            let holds = move |cell: &Cell| {
                fitted.as_ref().is_some_and(|value| self.value(*cell).matches(value, domain.ty.collation()))
            };
            self.cells(member).filter(holds)
        };
        columns.iter().flat_map(holding).collect()
    }

    fn value(&self, cell: Cell) -> &Value {
        &self.rows(cell.member.0).row(cell.row)[cell.member.1]
    }

    fn rows(&self, table: usize) -> &Rows {
        &self.data.tables[self.model.tables[table].index]
    }

    fn rows_mut(&mut self, table: usize) -> &mut Rows {
        &mut self.data.tables[self.model.tables[table].index]
    }

    /// The value as the column would hold it, if it can.
    fn admit(&mut self, (table, column): Member, value: &Value) -> Option<Value> {
        match value {
            Value::Null => self.model.column((table, column)).nullable.then_some(Value::Null),
            _ => self.builder.admit(&self.model.tables[table], column, value),
        }
    }

    /// Other cells of the row may change too, to keep it within the table's checks.
    fn set(&mut self, cell: Cell, value: &Value) -> Option<()> {
        let (value, table) = (self.admit(cell.member, value)?, &self.model.tables[cell.member.0]);
        let row = self.data.tables[table.index].row_mut(cell.row);
        row[cell.member.1] = value;
        table.meet_joint_checks(row, self.builder, self.dice).then_some(())
    }

    /// Also sets the linked cells that were equal to it, so that their rows still join.
    fn set_with_linked(&mut self, cell: Cell, value: &Value) -> Option<()> {
        let linked = self.cells_holding(self.layout.group(cell.member), self.value(cell));
        self.set(cell, value)?;
        for other in linked {
            self.set(other, value);
        }
        Some(())
    }
}
