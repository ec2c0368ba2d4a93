//! The file that holds a real server's answers.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::{Dataset, Outcome, ResultSet, TableState};
use sqlparity_emulation::value::{Rows, Value};
use sqlparity_emulation::{ErrorClass, Schema, Settings, SqlError};

use super::cell::Column;
use crate::case::Case;
use crate::digest::fingerprint;
use crate::engine::Job;
use crate::error::InputError;
use crate::files::{Content, read_text};
use crate::output::write_file;
use crate::saved::{SavedTable, restore_data};

const FORMAT: &str = "sqlparity recording";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Recording {
    #[serde(flatten)]
    stamp: Stamp,
    /// The fingerprint of the schema, the original and the settings.
    inputs: String,
    datasets: Vec<Recorded>,
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    /// The routine and its fixed arguments. Empty for a plain script.
    pub call: String,
    pub data: Vec<SavedTable>,
    pub answer: Answer,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Answer {
    pub results: Vec<Printed>,
    pub parameters: Option<Printed>,
    pub status: Option<i32>,
    /// The database, schema and name of each. One that was dropped has no rows.
    pub tables: Vec<([String; 3], Option<Printed>)>,
    pub errors: Vec<(i32, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Printed {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Option<String>>>,
    /// Whether the rows are in the order that the query gave them.
    pub is_ordered: bool,
}

impl Recording {
    pub(super) fn new(case: &Case, datasets: Vec<Recorded>) -> Self {
        Self { stamp: Stamp { format: FORMAT.into(), version: VERSION }, inputs: inputs(case), datasets }
    }

    /// `None` if it is stale.
    pub fn read(path: &Path, case: &Case) -> Result<Option<Self>, InputError> {
        let text = read_text(path, Content::Results)?;
        let damaged = |error: serde_json::Error| {
            InputError::in_file(path, format!("this is not a recording as `sqlparity calibrate` writes them: {error}"))
        };
        let Stamp { format, version } = serde_json::from_str(&text).map_err(damaged)?;
        if format != FORMAT || version != VERSION {
            return Err(InputError::in_file(path, format!("this release reads only version {VERSION} of a {FORMAT}")));
        }
        let recording: Self = serde_json::from_str(&text).map_err(damaged)?;
        if recording.datasets.iter().any(|recorded| recorded.answer.outcome().is_none()) {
            return Err(InputError::in_file(path, "a row of this recording does not fit its columns"));
        }
        Ok((recording.inputs == inputs(case)).then_some(recording))
    }

    /// Writes it whole, and over nothing but another recording.
    pub(super) fn write(&self, path: &Path) -> Result<(), InputError> {
        let json = serde_json::to_string_pretty(self).map_err(|error| InputError::in_file(path, error))? + "\n";
        write_file(path, &json, |old| serde_json::from_str(old).is_ok_and(|stamp: Stamp| stamp.format == FORMAT))
    }

    /// Those for the job's call whose data is legal under `assumed`.
    pub fn answers(&self, job: &Job, assumed: &Schema) -> Vec<(Dataset, Outcome)> {
        let call = call_name(job);
        let own = self.datasets.iter().filter(|recorded| recorded.call == call);
        own.filter_map(|it| restore_data(assumed, &it.data).zip(it.answer.outcome())).collect()
    }
}

pub(super) fn call_name(job: &Job) -> String {
    let Some(call) = &job.call else { return String::new() };
    let fixed = call.parameters.iter().filter_map(|it| Some(format!("{} = {}", it.formal.name, it.fixed()?)));
    format!("{}({})", call.routine, Vec::from_iter(fixed).join(", "))
}

/// It is the same on every machine, wherever the files are and however their lines end.
pub(super) fn inputs(case: &Case) -> String {
    let Settings { clock, time_zone, collation, date_first, date_order, two_digit_year_cutoff, .. } = case.settings;
    let Settings { ansi_nulls, concat_null_yields_null, ansi_mode, round_half_away, .. } = case.settings;
    let settings = format!(
        "{} {clock} {time_zone} {} {date_first} {date_order:?} {two_digit_year_cutoff} {ansi_nulls} \
         {concat_null_yields_null} {ansi_mode} {round_half_away} {} {} {}",
        case.language().name(),
        collation.name(),
        case.settings.max_decimal,
        case.settings.century_break,
        case.rerun,
    );
    let texts = case.schema.iter().chain([&case.original]).map(|source| source.listing().replace("\r\n", "\n"));
    fingerprint(texts.chain([settings]))
}

impl Answer {
    /// `None` if a cell is not of its column's kind.
    pub fn outcome(&self) -> Option<Outcome> {
        let table = |([database, schema, object], printed): &([String; 3], Option<Printed>)| {
            let name = ObjectName { database: database.into(), schema: schema.into(), object: object.into() };
            let Some(printed) = printed else { return Some(TableState { name, columns: [].into(), rows: None }) };
            printed.result().map(|ResultSet { columns, rows, .. }| TableState { name, columns, rows: Some(rows) })
        };
        let error = |(code, message): &(i32, String)| SqlError::new(*code, class(*code), message.clone());
        Some(Outcome {
            results: self.results.iter().map(Printed::result).collect::<Option<_>>()?,
            parameters: self.parameters.as_ref().map_or(Some(None), |printed| printed.result().map(Some))?,
            tables: self.tables.iter().map(table).collect::<Option<_>>()?,
            errors: self.errors.iter().map(error).collect(),
            exit: self.status.filter(|&status| status != 0).unwrap_or(i32::from(!self.errors.is_empty())),
            has_status: self.status.is_some(),
            ..Outcome::default()
        })
    }
}

/// Only an overflow is compared differently from other errors.
fn class(code: i32) -> ErrorClass {
    if [220, 232, 8115, 2616].contains(&code) { ErrorClass::Overflow } else { ErrorClass::Runtime }
}

impl Printed {
    fn result(&self) -> Option<ResultSet> {
        let mut rows = Rows::new(self.columns.len());
        for row in &self.rows {
            let cells = row.iter().zip(&self.columns).map(|(cell, column)| match cell {
                Some(text) => column.kind.read(text),
                None => Some(Value::Null),
            });
            rows.push(
                cells.collect::<Option<Vec<_>>>().filter(|_| row.len() == self.columns.len() && !row.is_empty())?,
            );
        }
        let tie_ends = (!self.is_ordered).then(|| vec![rows.len() as u32]);
        Some(ResultSet { columns: self.columns.iter().map(Column::heading).collect(), rows, tie_ends, span: None })
    }
}
