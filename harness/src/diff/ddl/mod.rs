//! Tests a target's DDL against the source's, with no script.
//!
//! Nothing is concluded from reading the DDL. Each table gets a small legal dataset, which `rules` edits into rows
//! that the source refuses and `values` into rows that it only just holds, and the `rig` loads each into the target.

mod loss;
mod rig;
mod rules;
mod values;

use std::path::Path;

pub(crate) use loss::Loss;
use rig::{Loaded, Rig};
use sqlparity_emulation::outcome::Dataset;
use sqlparity_emulation::plan::ColumnId;
use sqlparity_emulation::source::Source;
use sqlparity_emulation::syntax::ast::{Ddl, StatementKind};
use sqlparity_emulation::value::Value;
use sqlparity_emulation::{Schema, Script, syntax};
use sqlparity_generators::{Generator, Hints, Specimens};

use super::{given, no_data, scripts};
use crate::case::Case;
use crate::cause::Fault;
use crate::emulator::halt;
use crate::engine::{Engine, Job, Obstacle};
use crate::error::{Error, InputError};
use crate::judge::Judgement;
use crate::names::names_table;
use crate::saved::Folder;
use crate::verdict::{Finding, Report};

/// How many random datasets a table gets, and how many edits may shrink one.
const SAMPLES: u64 = 100;
const SHRINKING: usize = 2000;

/// One table under test.
struct Specimen {
    table: usize,
    generator: Generator,
    /// The telling values of each column.
    columns: Vec<Specimens>,
    /// Plain data that both sides take, with one row in the table. The second has two, where it can.
    single: Dataset,
    double: Option<Dataset>,
}

/// The case with all its DDL in its schemas, if it has no scripts, or ones that only make tables.
pub(super) fn as_schemas(case: &Case) -> Option<Case> {
    let statements = |source: &Source| {
        let batches = syntax::parse(case.from, source).into_iter().map(|batch| batch.statements.ok());
        batches.collect::<Option<Vec<_>>>().map(|batches| Vec::from_iter(batches.into_iter().flatten()))
    };
    let original = statements(&case.original)?;
    if original.is_empty() {
        let has_no_scripts = case.converted.text().trim().is_empty() && !case.target_schema.is_empty();
        return has_no_scripts.then(|| case.clone());
    }
    let only_declares = original.iter().all(|statement| match &statement.kind {
        StatementKind::Ddl(ddl) => !matches!(**ddl, Ddl::CreateView(..) | Ddl::CreateRoutine(..) | Ddl::Truncate(_)),
        kind => matches!(kind, StatementKind::SetOptions(..) | StatementKind::Use(_) | StatementKind::Inert(_)),
    });
    // Without a target schema, the tables that the scripts build on are not there to refer to.
    if !only_declares || (case.target_schema.is_empty() && !case.schema.is_empty()) {
        return None;
    }
    let [schema, target_schema] = [(&case.schema, &case.original), (&case.target_schema, &case.converted)]
        .map(|(schema, script)| Vec::from_iter(schema.iter().chain([script]).cloned()));
    let [before, after] = [&case.schema, &schema].map(|it| Schema::load(case.from, case.settings, it).ok());
    let (before, after) = before.zip(after)?;
    let copies_rows = !Script::new(&before, case.original.clone()).facts().read_tables.is_empty();
    let [original, converted] = [&case.original, &case.converted].map(|script| Source::new(script.name(), ""));
    let makes_tables = after.tables().len() > before.tables().len() && !copies_rows;
    makes_tables.then(|| Case { schema, target_schema, original, converted, ..case.clone() })
}

pub(super) fn test(case: &Case, target: &dyn Engine, out: Option<&Path>, mut report: Report) -> Result<Report, Error> {
    let schema = match Schema::load(case.from, case.settings, &case.schema) {
        Ok(schema) => schema,
        Err(error) => {
            let halt = halt(&error).ok_or_else(|| case.bad_input(error.span(), &error))?;
            return Ok(Report { reasons: vec![case.unsupported(&halt)], ..report });
        }
    };
    if schema.tables().is_empty() {
        return Err(InputError::in_file(case.original.name(), "the schema holds no table").into());
    }
    let (assumed, job) = (given::assumed_schema(case, &schema)?, Job::loading(case, schema.clone()));
    report.notes.extend(case.rules.ignore.iter().map(|column| format!("{column} is ignored, as the case declares")));
    let evidence = match Rig::open(case, target, &job, &assumed, &mut report) {
        Ok(rig) => rig.test_tables(&assumed)?,
        Err(obstacle) => {
            refuse(case, obstacle, &mut report)?;
            vec![schema.seed().clone()]
        }
    };
    if !report.findings.is_empty() {
        report.notes.extend(report.reasons.drain(..).map(|reason| format!("not tested: {}", reason.message)));
    }
    if let Some(out) = out {
        let faults = Vec::from_iter(evidence.into_iter().map(Fault::unexplained));
        Folder::new(out, case, &target.info(), &assumed)
            .keep(&faults, &mut report, |fault| scripts(case, target, &job, &fault.data))?;
    }
    Ok(report)
}

/// Reports why the target's tables could not be made.
fn refuse(case: &Case, obstacle: Obstacle, report: &mut Report) -> Result<(), Error> {
    match obstacle.try_into()? {
        Judgement::Halted(halt) => report.reasons.push(case.unsupported(&halt)),
        Judgement::Fail(failure) => {
            let location = case.locate(failure.difference.spans.converted);
            report.findings.push(Finding::new(failure.difference.kind, failure.difference.message, location));
        }
        _ => {}
    }
    Ok(())
}

impl Rig<'_> {
    /// Returns the data of each finding.
    fn test_tables(mut self, assumed: &Schema) -> Result<Vec<Dataset>, Error> {
        let mut specimens = Vec::new();
        let all = 0..self.schema.tables().len();
        let is_named = |&at: &usize| self.case.only_table.iter().any(|name| names_table(name, &self.table(at).name));
        let named = Vec::from_iter(all.clone().filter(is_named));
        let mut hints = Hints::for_ddl(self.case.target_schema.iter().map(Source::text));
        for table in if named.is_empty() { all.collect() } else { named } {
            hints.choose_table(table);
            match Generator::new(assumed, &hints) {
                Ok(generator) => specimens.extend(self.test_table(assumed, table, generator)),
                Err(unfillable) => self.report.reasons.push(no_data(self.case, &unfillable)?),
            }
        }
        specimens.iter().for_each(|specimen| self.test_random_rows(specimen));
        Ok(self.finish()?)
    }

    fn test_table(&mut self, assumed: &Schema, table: usize, generator: Generator) -> Option<Specimen> {
        let declared = self.table(table);
        let columns = (0..declared.columns.len()).map(|column| Specimens::new(assumed, ColumnId { table, column }));
        let columns: Vec<_> = columns.collect();
        let Some(plain) = self.plain_data(table, &generator, &columns, 1) else {
            self.untested(format!("no legal row of {} was found", declared.name), declared.span);
            return None;
        };
        if self.maps[table].is_none() {
            self.found(
                Loss::MissingTable,
                format!("the target has no table for {}", declared.name),
                declared.span,
                &plain,
                None,
            );
            return None;
        }
        let Some(single) = self.loadable(&plain) else {
            // A parent that does not load has a finding of its own.
            if let Loaded::Refused(cause) = self.load(&plain)
                && self.parents_load(table, &plain)
            {
                let message = format!("a plain row of {} does not load: {cause}", declared.name);
                self.found(Loss::StricterRule, message, declared.span, &plain, None);
            }
            self.untested(format!("the rules of {}, since no row of it loads", declared.name), declared.span);
            return None;
        };
        let double = self.plain_data(table, &generator, &columns, 2).and_then(|data| self.loadable(&data));
        let specimen = Specimen { table, generator, columns, single, double };
        self.test_rules(&specimen);
        self.test_values(&specimen);
        Some(specimen)
    }

    /// The simplest legal data with so many rows in the table, a row in each parent, and as few NULLs as can be.
    fn plain_data(
        &mut self,
        table: usize,
        generator: &Generator,
        columns: &[Specimens],
        rows: usize,
    ) -> Option<Dataset> {
        let parents = Vec::from_iter(self.references(table).map(|(_, parent)| parent));
        let suffices = |data: &Dataset, parents: &[usize]| {
            data.tables[table].len() >= rows && parents.iter().all(|&parent| !data.tables[parent].is_empty())
        };
        let mut sampler = generator.sampler();
        let mut data = [&parents[..], &[]].into_iter().find_map(|parents| {
            let mut samples = (0..SAMPLES).map(|number| sampler.dataset(self.case.seed, number));
            let data = samples.find(|data| suffices(data, parents))?;
            Some(generator.shrink(data, SHRINKING, &mut |data| suffices(data, parents)))
        })?;
        for id in self.filled_columns(&data) {
            let own = (id.table != table).then(|| Specimens::new(self.schema, id));
            for row in 0..data.tables[id.table].len() {
                let mut values = own.as_ref().unwrap_or_else(|| &columns[id.column]).values.iter();
                if data.tables[id.table].row(row)[id.column].is_null() {
                    data = values.find_map(|value| self.legal_edit(&data, id, row, value)).unwrap_or(data);
                }
            }
        }
        Some(data)
    }

    /// The data if the target takes it, or else with NULL in the columns that stand in the way. A column did so if
    /// the target then has another complaint, and not of the NULL.
    fn loadable(&mut self, data: &Dataset) -> Option<Dataset> {
        let (mut data, mut complaint) = match self.load(data) {
            Loaded::Kept(_) => return Some(data.clone()),
            Loaded::Refused(complaint) => (data.clone(), complaint),
            Loaded::Unknown => return None,
        };
        let columns = self.filled_columns(&data);
        // Twice, since the target may come to the columns in another order.
        for &id in columns.iter().chain(&columns) {
            let mut rows = 0..data.tables[id.table].len();
            let Some(cleared) = rows.try_fold(data.clone(), |data, row| self.legal_edit(&data, id, row, &Value::Null))
            else {
                continue;
            };
            match self.load(&cleared) {
                Loaded::Kept(_) => return Some(cleared),
                Loaded::Refused(other) if other != complaint && !other.contains("NULL") => {
                    (data, complaint) = (cleared, other)
                }
                _ => {}
            }
        }
        None
    }

    /// The stored columns of the tables that were given rows.
    fn filled_columns(&self, data: &Dataset) -> Vec<ColumnId> {
        let tables = (0..data.tables.len()).filter(|&table| data.tables[table] != self.schema.seed().tables[table]);
        tables
            .flat_map(|table| self.stored_columns(table).into_iter().map(move |column| ColumnId { table, column }))
            .collect()
    }
}
