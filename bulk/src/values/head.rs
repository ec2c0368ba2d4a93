//! Plants the edge cases in a table's first made rows, and puts those rows through the emulator's own INSERT.

use sqlparity_emulation::Loader;
use sqlparity_emulation::plan::ColumnId;
use sqlparity_emulation::value::{Rows, Value};

use super::Edge;
use super::brief::{Brief, Restraint};
use super::dice::{Dice, roll};
use super::draft::{Drafter, QUICK_STEPS};
use super::edges::{Class, classes};
use super::leaf::Leaf;
use super::link::{Link, Place};
use super::plan::{ALWAYS, Cluster, Role, Source, TablePlan};
use super::request::BulkError;
use super::rules::Test;
use super::slots::Digit;

const HEAD_ROWS: u64 = 64;
/// The head of a table whose other rows all keep out of a unique index's filter.
pub const MOST_HEAD_ROWS: u64 = 4096;
/// A key starts with ordinary values.
const FIRST_KEY_EDGE: u64 = 8;
/// An edge case is tried in this many rows before it counts as refused.
const ROWS_TRIED: usize = 3;

/// The edge cases for the leaves of keys, each with its class, made row and column. Each differs from all else in its
/// column, so the keys still hold. A column that other cells depend on gets none.
pub fn key_edges(
    brief: &Brief,
    plans: &[TablePlan],
    plan: &TablePlan,
) -> Result<Vec<(&'static str, u64, usize, Value)>, BulkError> {
    let (table, mut drafter) = (&brief.schema.tables()[plan.index], Drafter::new(brief.schema, plans, plan));
    let (mut planted, mut row) = (Vec::new(), vec![Value::Null; table.columns.len()]);
    for unit in plan.units.iter().filter(|unit| !unit.is_free()) {
        let Source::Leaf(column, leaf) = &unit.source else { continue };
        let (column, id) = (*column, ColumnId { table: plan.index, column: *column });
        let rules = Vec::from_iter(plan.rules.iter().filter(|rule| rule.columns.contains(&column)));
        let feeds_a_key =
            table.keys.iter().flat_map(|key| &key.columns).any(|&it| table.columns[it].computed.is_some());
        let is_numbered = brief.schema.counter(plan.index, column).is_some() || table.columns[column].is_row_version;
        if is_numbered
            || feeds_a_key
            || rules.iter().any(|it| it.columns.len() > 1 || matches!(it.test, Test::Linked(_)))
        {
            continue;
        }
        let used = match unit.role {
            Role::Digit(Digit::Whole) => plan.slots.at(plan.made.saturating_sub(1)) + 1,
            Role::Digit(Digit::Part { radix, .. }) => radix,
            _ => u64::MAX,
        };
        let typical = |nth: u64| match leaf.domain.ty.as_text() {
            Some(_) => Value::text(["Case", "Padded", "Tie", "Indented"][nth as usize]),
            None => leaf.series.value(0),
        };
        let is_referenced = plan.referenced.contains(&column);
        let restraint = if is_referenced { brief.restraint } else { brief.restraint(id) };
        let mut taken = Vec::from_iter(plan.given.iter().map(|row| row[column].clone()));
        let mut numbers = FIRST_KEY_EDGE.min(plan.made / 2)..plan.made.min(HEAD_ROWS);
        for class in proposals(leaf, &typical, unit.takes_null && !is_referenced, restraint) {
            let before = taken.len();
            for value in class.values {
                row[column] = value.clone();
                let is_new = !taken.iter().any(|other| other.matches(&value, leaf.domain.ty.collation()));
                if is_new
                    && !leaf.series.may_hold(&value, used)
                    && drafter.first_broken(rules.iter().copied(), &mut row)?.is_none()
                {
                    taken.push(value);
                }
            }
            if taken.len() - before >= class.least {
                planted.extend(
                    taken[before..].iter().zip(&mut numbers).map(|(value, at)| (class.name, at, column, value.clone())),
                );
            }
        }
    }
    Ok(planted)
}

/// With values that the column's type and override admit.
fn proposals(leaf: &Leaf, typical: &dyn Fn(u64) -> Value, takes_null: bool, restraint: Restraint) -> Vec<Class> {
    let mut all = classes(leaf, typical);
    for class in &mut all {
        class.values = class.values.iter().filter_map(|value| leaf.admit(value)).collect();
    }
    all.retain(|class| class.values.len() >= class.least && !(class.name == "case-variants" && leaf.domain.uppercase));
    all.splice(0..0, takes_null.then(Class::null));
    all.retain(|class| restraint < if class.is_extreme { Restraint::NoExtremes } else { Restraint::NoEdges });
    all
}

pub struct Head {
    pub rows: Rows,
    pub edges: Vec<Edge>,
    /// Whether there were too few rows for every edge case.
    pub is_crowded: bool,
}

pub fn head(brief: &Brief, plans: &[TablePlan], plan: &TablePlan) -> Result<Head, BulkError> {
    let has_filter = plan.rules.iter().any(|rule| matches!(rule.test, Test::Outside(_)));
    let count = plan.made.min(if has_filter { MOST_HEAD_ROWS } else { HEAD_ROWS });
    let mut drafter = Drafter::new(brief.schema, plans, plan);
    let rows: Vec<_> = (0..count).map(|number| drafter.row(number)).collect::<Result<_, _>>()?;
    let has_key =
        has_filter || plan.units.iter().any(|it| !it.is_free() || it.link().is_some_and(|link| link.is_paired));
    let is_repeated = !has_key && count > 2;
    let (pinned, room) = (vec![Vec::new(); rows.len()], rows.len().min(HEAD_ROWS as usize) - usize::from(is_repeated));
    let mut planter = Planter { brief, plans, plan, drafter, rows, pinned, room, edges: Vec::new(), is_crowded: false };
    for cluster in plan.clusters.iter().filter(|_| count > 0) {
        cluster.units.iter().try_for_each(|&unit| planter.plant_unit(cluster, unit))?;
    }
    if is_repeated {
        planter.rows[room] = planter.rows[room - 1].clone();
        planter.record("duplicate-row", None, vec![room - 1, room]);
    }
    let rows = planter.load()?;
    Ok(Head { rows, edges: planter.edges, is_crowded: planter.is_crowded })
}

struct Planter<'a> {
    brief: &'a Brief<'a>,
    plans: &'a [TablePlan],
    plan: &'a TablePlan,
    drafter: Drafter<'a>,
    rows: Vec<Vec<Value>>,
    /// For each row, the units that hold an edge case.
    pinned: Vec<Vec<usize>>,
    /// How many of the rows may take one.
    room: usize,
    edges: Vec<Edge>,
    is_crowded: bool,
}

/// Changes a row to hold an edge case, and says whether it could.
type Patch<'a> = Box<dyn Fn(&mut [Value]) -> bool + 'a>;

impl<'a> Planter<'a> {
    fn plant_unit(&mut self, cluster: &Cluster, at: usize) -> Result<(), BulkError> {
        let unit = &self.plan.units[at];
        let Some(&column) = unit.source.columns().first() else { return Ok(()) };
        let restraint = self.brief.restraint(ColumnId { table: self.plan.index, column });
        match &unit.source {
            Source::Leaf(_, leaf) => {
                let typical = |nth: u64| leaf.series.value(leaf.index(roll(!unit.salt, nth)));
                for class in proposals(leaf, &typical, unit.takes_null, restraint) {
                    let set = |value: Value| -> Patch {
                        Box::new(move |row| {
                            row[column] = value.clone();
                            true
                        })
                    };
                    self.plant(
                        cluster,
                        (at, column),
                        class.name,
                        class.least,
                        class.values.into_iter().map(set).collect(),
                    )?;
                }
            }
            Source::Link(link) if restraint < Restraint::NoEdges => {
                if let Some(pair) = link.own.iter().find(|pair| pair.nullable && unit.takes_null) {
                    let clear: Patch = Box::new(|row| {
                        unit.clear(row);
                        true
                    });
                    self.plant(cluster, (at, pair.child), "null", 1, vec![clear])?;
                }
                if link.distinct.is_none() && unit.nulls < ALWAYS {
                    for (class, column, patches) in self.link_patches(link) {
                        self.plant(cluster, (at, column), class, 1, patches)?;
                    }
                }
            }
            Source::Link(_) => {}
        }
        Ok(())
    }

    /// Other spellings of the parent's key, and the parents whose keys are edge cases.
    fn link_patches(&self, link: &'a Link) -> Vec<(&'static str, usize, Vec<Patch<'a>>)> {
        let (plans, mut all) = (self.plans, Vec::new());
        let spellings =
            [("case-variants", other_case as fn(&str) -> String), ("trailing-space", |it| format!("{it} "))];
        for pair in &link.own {
            let domain = self.brief.exact_domain(ColumnId { table: self.plan.index, column: pair.child });
            for (class, spell) in spellings.into_iter().filter(|_| domain.ty.as_text().is_some()) {
                let respell: Patch = Box::new(move |row| {
                    let cell = &mut row[pair.child];
                    let other = cell.as_text().and_then(|text| domain.fit(&Value::text(spell(text))));
                    other
                        .filter(|other| other != cell && other.matches(cell, pair.collation))
                        .map(|it| *cell = it)
                        .is_some()
                });
                all.push((class, pair.child, vec![respell]));
            }
            let is_plain = link.place == Place::Earlier && link.shared.is_empty();
            for edge in plans[link.parent].edges.iter().filter(|edge| is_plain && edge.column == Some(pair.parent)) {
                let point = |&parent: &u64| -> Patch<'a> {
                    Box::new(move |row| {
                        link.point(plans, row, parent);
                        !row[pair.child].is_null()
                    })
                };
                all.push((edge.class, pair.child, edge.rows.iter().map(point).collect()));
            }
        }
        all
    }

    /// Puts each patch in a row of its own, and repairs the rest of the row to suit it.
    fn plant(
        &mut self,
        cluster: &Cluster,
        (unit, column): (usize, usize),
        class: &'static str,
        least: usize,
        patches: Vec<Patch>,
    ) -> Result<(), BulkError> {
        let mut planted = Vec::new();
        for patch in patches {
            // Each column starts at another row, so that no row is all NULLs or all extremes.
            let order = (0..self.room).map(|nth| (nth + 5 * column) % self.room);
            let mut vacant = Vec::from_iter(order.filter(|&at| !self.pinned[at].contains(&unit)));
            vacant.sort_by_cached_key(|&at| self.pinned[at].iter().any(|other| cluster.units.contains(other)));
            self.is_crowded |= vacant.is_empty();
            for at in vacant.into_iter().take(ROWS_TRIED) {
                let (mut row, mut dice) = (self.rows[at].clone(), Dice::new(self.plan.units[unit].salt, at as u64));
                self.drafter.pinned = [&self.pinned[at][..], &[unit]].concat();
                if patch(&mut row)
                    && self.drafter.repair(cluster, &mut row, at as u64, &mut dice, QUICK_STEPS)?.is_none()
                {
                    self.rows[at] = row;
                    self.pinned[at].push(unit);
                    planted.push(at);
                    break;
                }
            }
        }
        if planted.len() >= least {
            self.record(class, Some(column), planted);
        }
        Ok(())
    }

    fn record(&mut self, class: &'static str, column: Option<usize>, rows: Vec<usize>) {
        let rows = rows.into_iter().map(|at| (self.plan.given.len() + at) as u64).collect();
        self.edges.push(Edge { class, column, rows });
    }

    /// A row goes inside the filter of a unique index where chance puts it there and the index has room.
    fn load(&mut self) -> Result<Rows, BulkError> {
        let (schema, plan) = (self.brief.schema, self.plan);
        let (mut loader, mut rows) = (Loader::new(schema), Rows::new(plan.owners.len()));
        let mut insert = |row: &[Value]| match loader.insert(plan.index, row) {
            Err(error) if error.is_catchable() => Err(schema.report(&error).message),
            _ => Ok(()),
        };
        let refused =
            |why| BulkError(format!("a row made for table {} is illegal: {why}", schema.tables()[plan.index].name));
        // A seed row may be older than a check that it breaks.
        plan.given.iter().for_each(|row| drop(insert(row)));
        let is_filter = |&rule: &usize| matches!(plan.rules[rule].test, Test::Outside(_));
        let filtered = Vec::from_iter(plan.clusters.iter().filter(|cluster| cluster.rules.iter().any(is_filter)));
        // An index that drops a duplicate does not say so.
        let can_tell = schema.tables()[plan.index].keys.iter().all(|key| !key.skips_duplicates);
        self.drafter.may_be_indexed = true;
        for (number, (row, pinned)) in (0..).zip(self.rows.iter().zip(&self.pinned)) {
            let (mut freer, mut is_legal) = (row.clone(), can_tell && !filtered.is_empty());
            self.drafter.pinned.clone_from(pinned);
            for cluster in &filtered {
                self.drafter.draw(cluster, &mut freer, number);
                is_legal &= self
                    .drafter
                    .repair(cluster, &mut freer, number, &mut Dice::new(plan.salt, number), QUICK_STEPS)?
                    .is_none();
            }
            if is_legal && insert(&freer).is_ok() {
                rows.push(freer);
            } else {
                insert(row).map_err(refused)?;
                rows.push(row.iter().cloned());
            }
        }
        Ok(rows)
    }
}

fn other_case(text: &str) -> String {
    if text.contains(char::is_lowercase) { text.to_uppercase() } else { text.to_lowercase() }
}
