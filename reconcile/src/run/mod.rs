//! Reconciles all the tables under two paths, into the record of a run.

mod settings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use sqlparity_emulation::catalog::Table;
use sqlparity_harness::{self as harness, InputError, contained};
use sqlparity_reports::record::{Aggregate, Entry, Reconciliation, Record};

use self::settings::Plan;
pub use self::settings::Settings;
use crate::cluster::Cluster;
use crate::extract::{self, Format, Mismatch, Pair, TablePaths};
use crate::summary::{Destination, Output, Rules, Tally};
use crate::{Aggregates, Compared, Error};

/// In the path of the differences, it stands for each table's name.
const TABLE: &str = "{table}";

pub struct Request<'a> {
    pub left: &'a Path,
    pub right: &'a Path,
    /// The left side's, then the right's.
    pub formats: [Format; 2],
    /// The source's tables, if there is a schema.
    pub schema: Option<&'a [Arc<Table>]>,
    pub settings: Settings<'a>,
    /// How many rows to show of each kind of difference.
    pub samples: usize,
    /// Where to write all the rows that differ.
    pub differences: Option<&'a Path>,
    /// The cluster that reads the extracts, which are then of one table. Otherwise this machine does.
    pub cluster: Option<&'a dyn Cluster>,
}

/// Why no table was compared.
#[derive(Debug)]
pub enum Refusal {
    Usage(String),
    Error(harness::Error),
}

/// Compares one table, given its name. [`compare`](crate::compare) does so on this machine.
pub type Engine<'a> = &'a dyn Fn(&str, &Pair, &mut Tally) -> Result<Compared, harness::Error>;

/// Every table is opened, and every option checked, before the first is compared. One that cannot be read does not
/// stop the others. The tables take turns, so that the bound on memory holds for any number of them.
pub fn reconcile(request: &Request, engine: Engine) -> Result<Record, Refusal> {
    let tables = match request.cluster {
        Some(_) => vec![TablePaths::of_one(request.left, request.right)],
        None => extract::tables(request.left, request.right).map_err(|error| Refusal::Error(error.into()))?,
    };
    let plans = Plan::of_all(&request.settings, &tables).map_err(Refusal::Usage)?;
    let opened: Vec<_> =
        tables.par_iter().zip(&plans).map(|(table, plan)| contained(|| request.open(table, plan))?).collect();
    let pairs = Vec::from_iter(opened.iter().map(|it| Some(&it.as_ref().ok()?.as_ref()?.pair)));
    request.settings.check(&plans, &pairs).map_err(Refusal::Usage)?;
    let mut destinations = request.destinations(&tables)?.into_iter();
    let mut results = Vec::new();
    for ((table, plan), opened) in tables.iter().zip(&plans).zip(opened) {
        let destination = destinations.next();
        let found = opened.and_then(|opened| match opened {
            Some(opened) => contained(|| request.compare(&table.name, opened, plan, destination, engine))?,
            None => Ok(Reconciliation::default()),
        });
        let [left, right] = [&table.left, &table.right].map(|path| Some(path.as_ref()?.display().to_string()));
        results.push((&table.name, found.map(|found| Reconciliation { left, right, ..found })));
    }
    match &results[..] {
        [(_, Err(error))] => Err(Refusal::Error(error.clone())),
        _ => Ok(Record::new(results.into_iter().map(|(name, result)| Entry::of_extracts(name, result)).collect())),
    }
}

struct Opened<'a> {
    pair: Pair,
    declared: Option<&'a Table>,
}

impl<'a> Request<'a> {
    /// `None` if a side lacks the table.
    fn open(&self, table: &TablePaths, plan: &Plan) -> Result<Option<Opened<'a>>, harness::Error> {
        let (Some(left), Some(right)) = (&table.left, &table.right) else { return Ok(None) };
        let declared = self.schema.map(|schema| table.declared_in(schema)).transpose()?;
        let [left_format, right_format] = &self.formats;
        let options = extract::Options { left: left_format, right: right_format, declared, ignored: &plan.ignored() };
        let pair = match self.cluster {
            Some(cluster) => Pair::open_on(cluster, left, right, options)?,
            None => Pair::open(left, right, options)?,
        };
        Ok(Some(Opened { pair, declared }))
    }

    /// One for each table, or none.
    fn destinations(&self, tables: &[TablePaths]) -> Result<Vec<Destination>, Refusal> {
        let Some(pattern) = self.differences else { return Ok(Vec::new()) };
        let path = |table: &TablePaths| match pattern.to_str() {
            Some(text) => PathBuf::from(text.replace(TABLE, &table.name.replace(['/', '\\'], "_"))),
            None => pattern.into(),
        };
        let paths = Vec::from_iter(tables.iter().map(path));
        if BTreeSet::from_iter(&paths).len() < paths.len() {
            let message = format!("each table needs its own file: write {TABLE} in it, as in differences/{TABLE}.csv");
            return Err(Refusal::Usage(format!("--differences: {message}")));
        }
        let inputs = [self.left, self.right].map(real);
        let destination = |path: PathBuf| {
            let made = match inputs.iter().any(|input| real(&path).starts_with(input)) {
                true => Err("the differences cannot be written among the extracts"),
                false => Destination::new(path.clone()),
            };
            made.map_err(|cause| Refusal::Error(InputError::in_file(&path, cause).into()))
        };
        paths.into_iter().map(destination).collect()
    }

    fn compare(
        &self,
        name: &str,
        Opened { pair, declared }: Opened,
        plan: &Plan,
        destination: Option<Destination>,
        engine: Engine,
    ) -> Result<Reconciliation, harness::Error> {
        let failure = |error| Error::Arrow(error).about(&pair);
        let mut notes = pair.notes.clone();
        let mismatches = pair.mismatches.iter().map(describe).collect();
        if pair.columns.is_empty() && pair.mismatches.is_empty() {
            return Err(InputError::in_file(&pair.left.path, "no column is left to compare").into());
        } else if pair.columns.is_empty() {
            return Ok(Reconciliation { mismatches, ignored: pair.ignored, notes, ..Reconciliation::default() });
        }
        let key = plan.key(&pair, declared, &mut notes);
        let tolerances =
            plan.tolerances(&pair, &key, &mut notes).map_err(|cause| InputError::in_file(&pair.left.path, cause))?;
        let output = destination.map(|it| Output::create(it, &pair.columns)).transpose().map_err(failure)?;
        let is_set = declared.is_some_and(|table| table.is_set);
        let rules = Rules { key, tolerances, samples: self.samples, is_set, output };
        let mut tally = Tally::new(&pair.columns, rules).map_err(failure)?;
        let Compared { rows, aggregates } = engine(name, &pair, &mut tally)?;
        let mut found = tally.finish().map_err(failure)?;
        [found.rows.left, found.rows.right] = rows;
        for (column, sides) in found.columns.iter_mut().zip(aggregates) {
            column.aggregates = side_by_side(sides);
        }
        notes.append(&mut found.notes);
        Ok(Reconciliation { mismatches, ignored: pair.ignored, notes, ..found })
    }
}

/// Without links, as far as the path exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

fn describe(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::OnlyLeft { name } => format!("only the left side has the column {name}"),
        Mismatch::OnlyRight { name } => format!("only the right side has the column {name}"),
        Mismatch::Types { name, left, right } => format!("{name} is {left} on the left, and {right} on the right"),
    }
}

fn side_by_side(sides: [Aggregates; 2]) -> Vec<Aggregate> {
    let [lefts, rights] = sides.map(|it| [Some(it.nulls.to_string()), it.sum, it.min, it.max]);
    let all = ["nulls", "sum", "min", "max"].into_iter().zip(lefts).zip(rights);
    let all = all.map(|((name, left), right)| Aggregate { name: name.into(), left, right });
    all.filter(|it| it.left.is_some() || it.right.is_some()).collect()
}

impl Error {
    /// As reports give it.
    pub fn about(self, pair: &Pair) -> harness::Error {
        match self {
            Self::Extract(error) => error.into(),
            Self::Arrow(arrow::error::ArrowError::ExternalError(cause)) => {
                InputError::in_file(&pair.left.path, cause).into()
            }
            error => InputError::in_file(&pair.left.path, error).into(),
        }
    }
}

impl From<extract::Error> for harness::Error {
    fn from(extract::Error { file, line, column, cause }: extract::Error) -> Self {
        let cause = column.map_or(String::new(), |column| format!("column {column}: ")) + &cause;
        match line.map(|line| u32::try_from(line).map_err(|_| line)).transpose() {
            Ok(line) => InputError { line, ..InputError::in_file(file, cause) }.into(),
            Err(line) => InputError::in_file(file, format!("line {line}: {cause}")).into(),
        }
    }
}
