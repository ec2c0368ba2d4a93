//! The keys that say how a conversion is tested. `case.toml` and `sqlparity.toml` share them.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sqlparity_emulation::source::Source;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::calls::WrittenCall;
use super::file::Reader;
use super::spelling::Vocabulary;
use super::{Assumption, Case, ExitSign, FixedCall};
use crate::error::InputError;
use crate::files;
use crate::mapping::Mapping;
use crate::names::Names;

/// How a conversion is tested.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// How many datasets to try.
    trials: Option<u64>,
    /// The seed of the generated data.
    seed: Option<u64>,
    /// Whether masked hazards and untested error handling need review.
    strict: Option<bool>,
    /// Whether tables are broken on both sides, to test error handling.
    faults: Option<bool>,
    /// Files of INSERT statements, each a dataset that runs first.
    datasets: Option<Paths>,
    /// The files that BTEQ's `.RUN` may name.
    run_files: Option<Paths>,
    /// Input files to use in place of generated ones, by the name that the script gives them.
    files: BTreeMap<String, PathBuf>,
    /// What holds of the data, though the schema does not say so.
    #[schemars(with = "Vec<Assume>")]
    assume: Vec<Spanned<Assume>>,
    /// Whether trailing spaces are ignored where the original's type is CHAR.
    trim_char: Option<bool>,
    /// The conversion's tables that have a row for each rejected record.
    #[schemars(with = "Vec<String>")]
    rejects: Vec<Spanned<String>>,
    /// Columns that are not compared: `table.column`, or `column`.
    #[schemars(with = "Vec<String>")]
    ignore: Vec<Spanned<String>>,
    /// Each `table.column` whose new values are made up, and match up to renaming.
    #[schemars(with = "Vec<String>")]
    keys: Vec<Spanned<String>>,
    /// Settings, such as `clock`, `collation` or `mode`. `source.NAME` and `target.NAME` set one side.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    set: BTreeMap<String, Spanned<toml::Value>>,
    names: Names,
    load: Mapping,
    /// Calls to make, in place of ones with generated arguments.
    #[schemars(with = "Vec<WrittenCall>")]
    call: Vec<Spanned<WrittenCall>>,
    /// Whether the script or call runs twice on each dataset.
    rerun: Option<bool>,
    /// The values of `$(NAME)` and `${NAME}`.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    variables: BTreeMap<String, Spanned<toml::Value>>,
    /// Each `table.column` that holds copies of an identity column, with that column.
    #[schemars(with = "BTreeMap<String, String>")]
    identity: BTreeMap<Spanned<String>, Spanned<String>>,
    /// An exit code of the original, and how the conversion signals it.
    #[schemars(with = "BTreeMap<String, ExitSign>")]
    exit_codes: BTreeMap<String, Spanned<ExitSign>>,
}

/// Has one of `check`, `unique` and `references`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Assume {
    table: String,
    #[schemars(with = "Option<String>")]
    check: Option<Spanned<String>>,
    #[schemars(with = "Option<Vec<String>>")]
    unique: Option<Spanned<Vec<String>>>,
    columns: Option<Vec<String>>,
    #[schemars(with = "Option<String>")]
    references: Option<Spanned<String>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a path or a list of paths")]
pub(super) enum Paths {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

impl Reader<'_> {
    /// Reads a file whose top holds the keys of a [`Tuning`] beside its own. serde's `flatten` would lose the lines.
    pub fn read_with_tuning<T: DeserializeOwned>(&self) -> Result<(T, Tuning), InputError> {
        let refused =
            |error: toml::de::Error| self.error(error.span().unwrap_or(0..0), files::toml_fault(self.text, &error));
        let whole = DeTable::parse(self.text).map_err(refused)?;
        let (span, keys) = (whole.span(), Tuning::keys());
        let (shared, own): (Vec<_>, Vec<_>) =
            whole.into_inner().into_iter().partition(|(key, _)| keys.iter().any(|it| it == key.get_ref()));
        let part = |entries| Deserializer::from(Spanned::new(span.clone(), DeTable::from_iter(entries)));
        let own = T::deserialize(part(own)).map_err(refused).map_err(|mut error| {
            if error.cause.starts_with("unknown field") && error.cause.contains("`from`") {
                error.cause.extend(keys.iter().map(|key| format!(", `{key}`")));
            }
            error
        })?;
        Ok((own, Tuning::deserialize(part(shared)).map_err(refused)?))
    }

    /// Adds to the case's lists and maps, and replaces each single value that is given.
    pub fn tune(&self, case: &mut Case, tuning: &Tuning) -> Result<(), InputError> {
        case.trials = tuning.trials.or(case.trials);
        case.seed = tuning.seed.unwrap_or(case.seed);
        case.strict = tuning.strict.unwrap_or(case.strict);
        case.faults = tuning.faults.unwrap_or(case.faults);
        case.rerun = tuning.rerun.unwrap_or(case.rerun);
        self.add_rules(case, tuning)?;
        for (name, path) in &tuning.files {
            case.files.push(files::read_input(name, &self.beside(path))?);
        }
        for call in &tuning.call {
            case.calls.push(FixedCall::read(call, |span| self.locate(span))?);
        }
        for assume in &tuning.assume {
            case.assumptions.push(self.assumption(assume)?);
        }
        case.datasets.extend(self.sources(tuning.datasets.as_ref())?);
        self.sources(tuning.run_files.as_ref())?.into_iter().for_each(|listed| case.original.add_file(None, listed));
        self.add_settings(case, tuning)?;
        for (name, value) in &tuning.variables {
            case.set_variable(name, &as_text(value.get_ref())).map_err(|cause| self.error(value.span(), cause))?;
        }
        Ok(())
    }

    /// Refuses a table or column that is in none of the cases, which share the first one's source schema.
    pub fn check_spelling(&self, tuning: &Tuning, cases: &[&Case]) -> Result<(), InputError> {
        let known = LazyCell::new(|| Vocabulary::of(cases));
        let tied = tuning.identity.iter().flat_map(|(copy, of)| [copy, of]);
        let mut columns = tuning.ignore.iter().chain(&tuning.keys).chain(tied);
        let column = columns.find(|name| !known.has_column(name.get_ref())).map(|name| (name, "column"));
        let table = tuning.rejects.iter().find(|name| !known.has_table(name.get_ref())).map(|name| (name, "table"));
        column.or(table).map_or(Ok(()), |(name, kind)| {
            Err(self.error(name.span(), format!("the schemas and scripts have no {kind} \"{name}\"")))
        })
    }

    fn add_rules(&self, Case { rules, .. }: &mut Case, tuning: &Tuning) -> Result<(), InputError> {
        rules.names.extend(&tuning.names);
        rules.load.extend(&tuning.load);
        rules.trim_char = tuning.trim_char.unwrap_or(rules.trim_char);
        rules.rejects.extend(tuning.rejects.iter().map(Spanned::to_string));
        rules.ignore.extend(tuning.ignore.iter().map(Spanned::to_string));
        rules.keys.extend(tuning.keys.iter().map(Spanned::to_string));
        rules.identity.extend(tuning.identity.iter().map(|(copy, of)| (copy.to_string(), of.to_string())));
        for (code, sign) in &tuning.exit_codes {
            let refused =
                |_| self.error(sign.span(), format!("the key \"{code}\" must be an exit code of the original"));
            rules.exit_codes.push((code.parse().map_err(refused)?, sign.get_ref().clone()));
        }
        Ok(())
    }

    /// TOML reads `target.collation` as a table. A side's own settings come last, so that they win.
    fn add_settings(&self, case: &mut Case, tuning: &Tuning) -> Result<(), InputError> {
        let (mut shared, mut sided) = (Vec::new(), Vec::new());
        for (name, value) in &tuning.set {
            match value.get_ref() {
                toml::Value::Table(own) => sided.extend(own.iter().map(|it| (format!("{name}.{}", it.0), it.1, value))),
                plain if name.contains('.') => sided.push((name.clone(), plain, value)),
                plain => shared.push((name.clone(), plain, value)),
            }
        }
        for (name, value, written) in shared.into_iter().chain(sided) {
            case.set(&name, &as_text(value)).map_err(|cause| self.error(written.span(), cause))?;
        }
        Ok(())
    }

    fn assumption(&self, assume: &Spanned<Assume>) -> Result<Assumption, InputError> {
        let Assume { table, check, unique, columns, references } = assume.get_ref();
        let (constraint, span) = match (check, unique, columns, references) {
            (Some(check), None, None, None) => (format!("CHECK ({check})"), check.span()),
            (None, Some(unique), None, None) => (format!("UNIQUE ({})", unique.get_ref().join(", ")), unique.span()),
            (None, None, Some(columns), Some(parent)) => {
                (format!("FOREIGN KEY ({}) REFERENCES {parent}", columns.join(", ")), parent.span())
            }
            _ => {
                let cause = "an [[assume]] takes one of `check`, `unique`, or `columns` with `references`";
                return Err(self.error(assume.span(), cause));
            }
        };
        Ok(Assumption { table: table.clone(), constraint, location: self.locate(span) })
    }

    pub(super) fn sources(&self, named: Option<&Paths>) -> Result<Vec<Source>, InputError> {
        let paths = match named {
            Some(Paths::One(path)) => vec![self.beside(path)],
            Some(Paths::Several(paths)) => paths.iter().map(|path| self.beside(path)).collect(),
            None => Vec::new(),
        };
        files::read_sources(&paths)
    }
}

impl Tuning {
    /// Each variable's name and value.
    pub fn variables(&self) -> impl Iterator<Item = (&str, String)> {
        self.variables.iter().map(|(name, value)| (name.as_str(), as_text(value.get_ref())))
    }

    pub(super) fn makes_calls(&self) -> bool {
        self.rerun == Some(true) || !self.call.is_empty()
    }

    fn keys() -> Vec<String> {
        let schema = schemars::schema_for!(Self);
        schema.get("properties").and_then(|it| it.as_object()).into_iter().flat_map(|it| it.keys().cloned()).collect()
    }
}

fn as_text(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    }
}
