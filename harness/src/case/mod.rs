//! One conversion to test, and the folders that describe them.

mod calls;
mod file;
mod spelling;
mod steps;
mod tuning;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

pub use calls::{ExitSign, FixedArgument, FixedCall, Given};
pub use file::Reader;
use sqlparity_emulation::Language;
use sqlparity_emulation::records::File;
use sqlparity_emulation::settings::{Dialect, Settings};
use sqlparity_emulation::source::Source;
pub use tuning::Tuning;

use crate::authority::Authority;
use crate::error::InputError;
use crate::files;
use crate::mapping::Mapping;
use crate::names::Names;
use crate::saved::Counterexample;
use crate::verdict::{Location, Verdict};

const CASE_FILE: &str = "case.toml";

/// An original, its conversion, and all that their verdict depends on.
#[derive(Clone, Debug)]
pub struct Case {
    /// Names the report, and the folder that a failure leaves.
    pub name: String,
    pub from: Dialect,
    pub schema: Vec<Source>,
    /// Empty if the target's tables come from its type map.
    pub target_schema: Vec<Source>,
    /// The target's views and routines that the conversion uses, where the tables come from the type map.
    pub companions: Vec<Source>,
    /// In a test of DDL, the one table to test, if the others are there only as its parents.
    pub only_table: Option<String>,
    pub original: Source,
    pub converted: Source,
    /// Whose answer for the original decides.
    pub authority: Authority,
    /// The source's.
    pub settings: Settings,
    pub target_settings: Settings,
    pub rules: Rules,
    pub assumptions: Vec<Assumption>,
    /// The user's own rows: each is a dataset, as INSERT statements in the source's dialect.
    pub datasets: Vec<Source>,
    /// Data on which an earlier conversion failed. It is tried first.
    pub counterexamples: Vec<Counterexample>,
    /// The user's own input files. Each takes the place of the generated file of its name.
    pub files: Vec<File>,
    /// If there are none, each routine that no other in the original calls gets generated arguments.
    pub calls: Vec<FixedCall>,
    /// Whether the script or call runs twice on each dataset.
    pub rerun: bool,
    /// The most datasets to run on the target before one fails. `None` for the target's default.
    pub trials: Option<u64>,
    pub seed: u64,
    /// Whether data is aimed at the original's hazards. If not, it is only random, and no site is graded.
    pub aimed: bool,
    /// Whether a site that is masked or unconfirmed, or error handling that is untested, needs review.
    pub strict: bool,
    /// Whether tables are broken on both sides, to test the error handling that no data reaches.
    pub faults: bool,
    /// Whether a failure is shrunk and explained, and further faults are looked for.
    pub diagnose: bool,
    /// How much work the search may do, in percent of the usual.
    pub effort: u32,
}

/// The side to which a setting is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Source,
    Target,
}

impl Side {
    /// The side that a setting's name starts with, and the rest of the name.
    pub fn of(name: &str) -> (Option<Self>, &str) {
        match name.split_once('.') {
            Some(("source", name)) => (Some(Self::Source), name),
            Some(("target", name)) => (Some(Self::Target), name),
            _ => (None, name),
        }
    }
}

/// Something that holds of the data, though the schema does not say so.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// As the source's SQL names it.
    pub table: String,
    /// A table constraint in the source's SQL, such as `CHECK (amount >= 0)`.
    pub constraint: String,
    /// Where it was declared.
    pub location: Location,
}

/// The differences that a team has decided to accept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub names: Names,
    pub load: Mapping,
    /// Whether trailing spaces are ignored where the original's type is CHAR or NCHAR.
    pub trim_char: bool,
    /// The conversion's tables that have a row for each record that it rejects.
    pub rejects: Vec<String>,
    /// Columns that are not compared: `table.column`, or `column` for one of any table or result.
    pub ignore: Vec<String>,
    /// Each `table.column` whose new values are made up, as by NEWID, and match up to renaming.
    pub keys: Vec<String>,
    /// Each `table.column` that holds copies of an identity column, with that column.
    pub identity: Vec<(String, String)>,
    /// An exit code of the original, and how the conversion signals it.
    pub exit_codes: Vec<(i32, ExitSign)>,
}

/// One conversion that a case folder lists, or a case file that cannot be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The folder's path from where the search began, then the conversion's file if the folder lists several.
    pub name: String,
    /// The case file.
    pub path: PathBuf,
    /// The target engine's name. Empty if the case file cannot be read.
    pub to: String,
    pub expect: Verdict,
    /// The hazards that the report must name as causes, and no others.
    pub blames: Option<BTreeSet<&'static str>>,
    pub case: Result<Case, InputError>,
}

impl Assumption {
    /// Its table, and the one that it refers to, if it is a foreign key.
    pub fn tables(&self) -> impl Iterator<Item = &str> {
        let reference = self.constraint.strip_prefix("FOREIGN KEY").and_then(|it| it.split_once(" REFERENCES "));
        let parent = reference.and_then(|(_, parent)| parent.split('(').next()).map(str::trim);
        [self.table.as_str()].into_iter().chain(parent)
    }
}

impl Case {
    /// A case with default settings and no target DDL, named after the original's file.
    pub fn new(from: impl Into<Language>, schema: Vec<Source>, original: Source, converted: Source) -> Self {
        let Language { dialect: from, client } = from.into();
        let original = original.read_by(client);
        Self {
            name: Path::new(original.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            from,
            schema,
            target_schema: Vec::new(),
            companions: Vec::new(),
            only_table: None,
            original,
            converted,
            authority: Authority::Emulator,
            settings: Settings::default(),
            target_settings: Settings::default(),
            rules: Rules::default(),
            assumptions: Vec::new(),
            datasets: Vec::new(),
            counterexamples: Vec::new(),
            files: Vec::new(),
            calls: Vec::new(),
            rerun: false,
            trials: None,
            seed: 0,
            aimed: true,
            strict: false,
            faults: true,
            diagnose: true,
            effort: 100,
        }
    }

    /// The original's.
    pub fn language(&self) -> Language {
        Language { dialect: self.from, client: self.original.client() }
    }

    /// Applies a setting to both sides, or to the one that its name starts with: `target.collation`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (side, name) = Side::of(name);
        if side != Some(Side::Target) {
            self.settings.set(name, value)?;
        }
        if side != Some(Side::Source) {
            self.target_settings.set(name, value)?;
        }
        Ok(())
    }

    /// A case with no scripts, which tests the target's DDL.
    pub fn of_schemas(from: Dialect, schema: Vec<Source>, target_schema: Vec<Source>) -> Self {
        let (original, converted) = (no_script(&schema), no_script(&target_schema));
        Self { target_schema, ..Self::new(from, schema, original, converted) }
    }

    /// For the schemas, both scripts and the case's own rows.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        let files = [&mut self.schema, &mut self.target_schema, &mut self.companions, &mut self.datasets];
        let scripts = [&mut self.original, &mut self.converted];
        files.into_iter().flatten().chain(scripts).try_for_each(|source| source.set_variable(name, value))
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        let sides = [&self.original, &self.converted].into_iter();
        let steps = sides.clone().filter(|side| side.workflow().is_some()).flat_map(Source::scripts);
        let ddl = self.schema.iter().chain(&self.target_schema).chain(&self.companions);
        sides.chain(steps).chain(ddl).flat_map(Source::with_its_files)
    }
}

/// Stands for the script of a side that has only DDL.
fn no_script(ddl: &[Source]) -> Source {
    Source::new(ddl.first().map_or("", Source::name), "")
}

/// Every conversion of every `case.toml` under a folder, in sorted order. Finding none is an error.
pub fn discover(root: &Path) -> Result<Vec<Entry>, InputError> {
    let paths = files::find(root, |path| path.ends_with(CASE_FILE))?;
    if paths.is_empty() {
        return Err(InputError::in_file(root, format!("found no {CASE_FILE} here or in any folder below")));
    }
    let mut entries: Vec<_> = paths.iter().flat_map(|path| file::entries(&folder_name(root, path), path)).collect();
    // A name is also a failure's folder, and some file systems ignore case.
    let mut names = HashSet::new();
    for entry in entries.iter_mut().filter(|entry| !names.insert(entry.name.to_lowercase())) {
        entry.case = Err(InputError::in_file(
            &entry.path,
            format!("another conversion is also named {}: rename one", entry.name),
        ));
    }
    Ok(entries)
}

/// The path from `root` to a case file's folder, or the folder's own name if that is where the search began.
fn folder_name(root: &Path, case_file: &Path) -> String {
    let below = case_file.strip_prefix(root).ok().and_then(Path::parent).unwrap_or(Path::new(""));
    if !below.as_os_str().is_empty() {
        return below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    }
    let full = case_file.canonicalize().unwrap_or_default();
    full.parent().and_then(Path::file_name).map_or("case".into(), |name| name.to_string_lossy().into_owned())
}
