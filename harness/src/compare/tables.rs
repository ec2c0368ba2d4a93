//! Compares what two runs leave in lasting tables.

use sqlparity_emulation::catalog::{ObjectName, Table};
use sqlparity_emulation::outcome::{Outcome, TableState};
use sqlparity_emulation::value::Rows;

use super::rows::{Aligned, Loading, View};
use super::{Comparison, Difference, identity};
use crate::names::unpaired;
use crate::verdict::{FindingKind, Sides, Subject};

/// One table that at least one side wrote. A side has no view if it dropped the table or never had it.
struct Written<'a> {
    name: &'a ObjectName,
    /// Its position in the source schema, if both sides' DDL declares it.
    declared: Option<usize>,
    views: Sides<Option<View<'a>>>,
}

impl<'a> Comparison<'a> {
    pub(super) fn tables(&mut self, outcomes: Sides<&'a Outcome>) -> Option<Difference> {
        self.tables_where(outcomes, |table| !super::loads::is_error_table(outcomes.original, table))
    }

    pub(super) fn tables_where(
        &mut self,
        outcomes: Sides<&'a Outcome>,
        counts: impl Fn(&ObjectName) -> bool,
    ) -> Option<Difference> {
        if outcomes.all(|outcome| outcome.tables.is_empty()) {
            return None;
        }
        let mut written = self.declared_tables(outcomes);
        written.extend(self.other_tables(outcomes));
        let mut tables = Vec::new();
        for table in written.iter().filter(|table| counts(table.name) && table.views.any(|view| view.is_some())) {
            match self.align(table) {
                Ok(aligned) => tables.push((table.name, aligned)),
                Err(difference) => return Some(*difference),
            }
        }
        // Identity values are usually equal as they stand, which spares the search for a renaming.
        let mut difference = first_difference(&tables);
        if difference.is_some()
            && identity::allow_renaming(self.comparer, self.data, &outcomes.original.counted, &mut tables)
        {
            difference = first_difference(&tables).or_else(|| identity::inconsistency(&tables));
        }
        if difference.is_none() {
            self.notes.extend(tables.iter().flat_map(|(_, aligned)| aligned.type_notes()));
        }
        difference
    }

    /// A sentence for each table or column that one side lacks, and each column whose values change as they load.
    pub fn note_losses(&mut self) {
        for (at, table) in self.comparer.schema.tables().iter().enumerate().filter(|(_, it)| !it.name.holds_arguments())
        {
            let Some(converted) = self.loaded(at).and_then(view) else {
                self.notes.push(format!("the target has no table for {}", table.name));
                continue;
            };
            let (aligned, lone) =
                self.pair_columns(&table.name, Some(at), Sides { original: self.given(at), converted });
            let name = |column: usize| format!("{}.{}", table.name, table.columns[column].name);
            let mapping = &self.comparer.rules.load;
            let lost = lone.original.into_iter().filter(|&it| !mapping.reads(&table.name, &table.columns[it].name));
            self.notes.extend(lost.map(|column| format!("the target has no column for {}", name(column))));
            let added =
                lone.converted.into_iter().filter(|&it| !mapping.fills(&table.name, &converted.columns[it].name));
            self.notes.extend(added.map(|column| {
                format!(
                    "only the target has a column {} in {}, which is not compared",
                    converted.label(column),
                    table.name
                )
            }));
            self.notes.extend(aligned.columns.iter().filter(|pair| pair.lossy).map(|pair| {
                let Sides { original, converted } =
                    aligned.views.zip(pair.at).map(|(view, at)| &view.columns[at].type_name);
                format!("loading changes some values of {}, from {original} to {converted}", name(pair.at.original))
            }));
        }
    }

    /// The tables that both sides' DDL declares. A side that did not write one has it as it was loaded.
    fn declared_tables(&self, outcomes: Sides<&'a Outcome>) -> Vec<Written<'a>> {
        let tables = self.comparer.schema.tables().iter().zip(&self.comparer.target_names).enumerate();
        let written = tables.filter_map(|(at, (table, target))| {
            let names = Sides { original: &table.name, converted: target.as_ref()? };
            let states = outcomes.zip(names).map(|(outcome, name)| find(&outcome.tables, name));
            let views = Sides {
                original: states.original.map_or(Some(self.given(at)), view),
                converted: states.converted.or_else(|| self.loaded(at)).map_or(Some(self.given(at)), view),
            };
            states.any(|state| state.is_some()).then_some(Written { name: &table.name, declared: Some(at), views })
        });
        written.collect()
    }

    /// The tables that the scripts make, or that only one side's DDL declares.
    fn other_tables(&mut self, outcomes: Sides<&'a Outcome>) -> Vec<Written<'a>> {
        let declared = || self.comparer.schema.tables().iter().zip(&self.comparer.target_names);
        let in_source = |name: &ObjectName| declared().any(|(table, target)| target.is_some() && table.name == *name);
        let in_target = |name: &ObjectName| declared().any(|(_, target)| target.as_ref() == Some(name));
        let original: Vec<_> = outcomes.original.tables.iter().filter(|state| !in_source(&state.name)).collect();
        let converted: Vec<_> = outcomes.converted.tables.iter().filter(|state| !in_target(&state.name)).collect();
        let names = |states: &[&'a TableState]| states.iter().map(|state| &state.name).collect::<Vec<_>>();
        let partners = self.comparer.rules.names.match_tables(&names(&original), &names(&converted));
        for (at, state) in converted.iter().enumerate() {
            if state.rows.is_some() && !partners.contains(&Some(at)) {
                self.notes.push(format!("only the conversion has the table {}, which is not compared", state.name));
            }
        }
        let written = original.into_iter().zip(partners).map(|(state, partner)| {
            let views = Sides { original: view(state), converted: partner.and_then(|at| view(converted[at])) };
            Written { name: &state.name, declared: None, views }
        });
        written.collect()
    }

    fn align(&self, table: &Written<'a>) -> Result<Aligned<'a>, Box<Difference>> {
        let name = table.name;
        let differ = |message| {
            let grids = table.views.map(|view| Some(view?.grid(Subject::Table(name.to_string()))));
            Err(Box::new(Difference { grids, ..Difference::new(FindingKind::Schema, message) }))
        };
        let Sides { original: Some(original), converted: Some(converted) } = table.views else {
            let side = if table.views.original.is_some() { "original" } else { "conversion" };
            return differ(format!("only the {side} leaves a table {name}"));
        };
        let (aligned, lone) = self.pair_columns(name, table.declared, Sides { original, converted });
        let is_written =
            |&column: &usize| table.declared.is_none_or(|at| has_new_values(original, column, self.given(at)));
        if let Some(column) = lone.original.into_iter().find(is_written) {
            if self.comparer.rules.load.reads(name, &original.columns[column].name) {
                let message = format!("a write to {name}.{}, which [load] maps", original.columns[column].name);
                return Err(Box::new(Difference { undecided: true, ..Difference::new(FindingKind::Schema, message) }));
            }
            return differ(format!("only the original has a column {} in {name}", original.label(column)));
        }
        if let Some(&column) = lone.converted.first().filter(|_| table.declared.is_none()) {
            return differ(format!("only the conversion has a column {} in {name}", converted.label(column)));
        }
        // A declared column's type matters only once a script writes to it, which its values then show.
        match aligned.family_difference() {
            Some(difference) if table.declared.is_none() || aligned.difference().is_some() => Err(Box::new(difference)),
            _ => Ok(aligned),
        }
    }

    /// Also returns each side's columns that have no partner and are not ignored.
    fn pair_columns(
        &self,
        name: &ObjectName,
        declared: Option<usize>,
        views: Sides<View<'a>>,
    ) -> (Aligned<'a>, Sides<Vec<usize>>) {
        let names = views.map(|view| view.columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>());
        let partners = self.comparer.rules.names.match_columns(Some(name), &names.original, &names.converted);
        let counts = |view: View, column: usize| !self.ignores(Some(name), &view.columns[column]);
        let lone = Sides {
            original: (0..partners.len()).filter(|&at| partners[at].is_none() && counts(views.original, at)).collect(),
            converted: unpaired(&partners, names.converted.len())
                .into_iter()
                .filter(|&at| counts(views.converted, at))
                .collect(),
        };
        let pair = |(original, converted): (usize, Option<usize>)| {
            self.column_pair(Some(name), &views.original.columns[original], Sides { original, converted: converted? })
        };
        let mut columns: Vec<_> = partners.into_iter().enumerate().filter_map(pair).collect();
        let loading = declared.and_then(|at| self.loading(at, views));
        if let Some(Loading { rows, .. }) = &loading {
            for pair in &mut columns {
                let mut rows = rows.original.iter().zip(rows.converted.iter());
                pair.lossy = rows.any(|(original, converted)| !pair.equal(Sides { original, converted }));
            }
        }
        let loading = loading.filter(|_| columns.iter().any(|pair| pair.lossy));
        (Aligned { subject: Subject::Table(name.to_string()), views, columns, loading }, lone)
    }

    /// How a table was loaded, if that is known and the scripts left it its shape.
    fn loading(&self, table: usize, views: Sides<View>) -> Option<Loading<'a>> {
        let before = Sides { original: self.given(table), converted: view(self.loaded(table)?)? };
        let key = self.table(table).primary_key().map_or(&[][..], |key| &key.columns);
        let same_shape = before.zip(views).all(|(before, after)| before.columns == after.columns);
        same_shape.then_some(Loading { rows: before.map(|view| view.rows), key })
    }

    fn table(&self, table: usize) -> &'a Table {
        &self.comparer.schema.tables()[table]
    }

    fn given(&self, table: usize) -> View<'a> {
        View { columns: &self.table(table).heading, rows: &self.data.tables[table] }
    }

    fn loaded(&self, table: usize) -> Option<&'a TableState> {
        find(self.loaded?, self.comparer.target_names[table].as_ref()?)
    }
}

fn first_difference(tables: &identity::Tables) -> Option<Difference> {
    tables.iter().find_map(|(_, aligned)| aligned.difference())
}

/// Whether a column holds a value that it did not hold before.
fn has_new_values(after: View, column: usize, before: View) -> bool {
    let Some(old) = before.columns.iter().position(|old| old.name == after.columns[column].name) else { return true };
    let holds = |rows: &Rows, value| rows.iter().any(|row| &row[old] == value);
    after.rows.iter().any(|row| !holds(before.rows, &row[column]))
}

fn find<'s>(states: &'s [TableState], name: &ObjectName) -> Option<&'s TableState> {
    states.iter().find(|state| state.name == *name)
}

fn view(state: &TableState) -> Option<View<'_>> {
    Some(View { columns: &state.columns, rows: state.rows.as_ref()? })
}
