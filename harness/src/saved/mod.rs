//! The folder that a failure leaves: for each finding, its data and a runnable script for each side.

mod counterexample;
mod data;
mod flips;

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub use counterexample::Counterexample;
pub use data::parse as parse_cell;
pub(crate) use data::{SavedTable, restore as restore_data, save as save_data};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use sqlparity_emulation::source::Source;
use sqlparity_emulation::{Schema, Script};

use crate::breakage::Breakage;
use crate::case::Case;
use crate::cause::{Blame, Fault};
use crate::digest::fingerprint;
use crate::engine::{EngineError, EngineInfo};
use crate::files::{Content, read_bytes};
use crate::output;
use crate::verdict::{Report, Sides, Verdict};

const FORMAT: &str = "sqlparity counterexample";
const VERSION: u32 = 2;
const DATA_FILE: &str = "data.json";
/// In bytes, well below any file system's limit.
const MAX_NAME: usize = 120;

/// The place for one case's failure, which may not exist yet.
pub(crate) struct Folder<'a> {
    path: PathBuf,
    case: &'a Case,
    /// With the case's assumptions.
    schema: &'a Schema,
    owner: Owner,
    /// A hash of all that the report depends on. Under another release it differs, and the data is tested anew.
    inputs: String,
}

#[derive(Default)]
pub(crate) struct Saved {
    pub faults: Vec<Fault>,
    /// The trials and rows that it took to find them, if nothing about the case has changed since.
    pub counts: Option<(u64, u64)>,
}

/// The part of the data file that no version changes. It says that we made the folder, and for which case.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Owner {
    format: String,
    original: String,
    converted: String,
    to: String,
}

#[derive(Serialize, Deserialize)]
struct DataFile {
    #[serde(flatten)]
    owner: Owner,
    version: u32,
    schema: String,
    inputs: String,
    trials: u64,
    rows: u64,
    findings: Vec<SavedFault>,
    /// The input files that were written beside it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedFault {
    tables: Vec<data::SavedTable>,
    flips: Vec<flips::SavedFlip>,
    inferred: bool,
    fault: Option<Breakage>,
}

impl<'a> Folder<'a> {
    /// Named after the case. If something else has that name, a suffix keeps them apart.
    pub fn new(out: &Path, case: &'a Case, target: &EngineInfo, schema: &'a Schema) -> Self {
        let (original, converted) = (stable_name(&case.original), stable_name(&case.converted));
        let owner = Owner { format: FORMAT.into(), original, converted, to: target.name.into() };
        let name = safe_name(&case.name);
        let suffix = fingerprint([&owner.original, &owner.converted, &owner.to]);
        let (plain, suffixed) = (out.join(&name), out.join(format!("{name}-{}", &suffix[..8])));
        // Another run may be replacing the folder.
        let _turn = output::Turn::in_folder(out);
        let is_plain = !owner.owns(&suffixed) && (!plain.exists() || owner.owns(&plain));
        let texts: Vec<_> = case.sources().chain(&case.datasets).map(|source| source.expanded().text).collect();
        let assumptions: Vec<_> = case.assumptions.iter().map(|it| (&it.table, &it.constraint)).collect();
        let search = (case.trials, case.seed, case.aimed, case.diagnose, case.faults, case.effort);
        let versions = (env!("CARGO_PKG_VERSION"), &target.version);
        let calls = case.calls.iter().map(|call| call.location.source.text()).collect::<Vec<_>>();
        let inputs = FxBuildHasher.hash_one((
            texts,
            calls,
            Vec::from_iter(case.files.iter().map(|file| (&file.path, &file.text))),
            case.rerun,
            assumptions,
            [case.settings, case.target_settings],
            &case.rules,
            search,
            versions,
        ));
        Self { path: if is_plain { plain } else { suffixed }, case, schema, owner, inputs: format!("{inputs:016x}") }
    }

    /// The saved data, if it was saved for this schema and as far as it is still legal.
    pub fn read(&self, original: &Script) -> Option<Saved> {
        let file: DataFile = serde_json::from_slice(&read_data_file(&self.path)).ok()?;
        if file.owner != self.owner || file.version != VERSION || file.schema != schema_fingerprint(self.schema) {
            return None;
        }
        let (mut faults, mut is_current) = (Vec::new(), file.inputs == self.inputs);
        for saved in &file.findings {
            let data = data::restore(self.schema, &saved.tables);
            let flips = data.as_ref().and_then(|data| flips::restore(self.case, original, data, &saved.flips));
            is_current &= flips.is_some();
            let blame = Blame { flips: flips.unwrap_or_default(), inferred: saved.inferred };
            faults.extend(data.map(|data| Fault { data, blame, breakage: saved.fault }));
        }
        Some(Saved { faults, counts: is_current.then_some((file.trials, file.rows)) })
    }

    /// Saves a failure, with a pair of scripts for each fault, or clears up after a pass.
    pub fn keep(
        &self,
        faults: &[Fault],
        report: &mut Report,
        scripts: impl Fn(&Fault) -> Result<Sides<String>, EngineError>,
    ) -> Result<(), EngineError> {
        let kept = match report.verdict() {
            Verdict::Fail => {
                let scripts = faults.iter().map(scripts).collect::<Result<Vec<_>, _>>()?;
                self.write(faults, &scripts, report).map(|path| report.folder = Some(path))
            }
            Verdict::Pass => self.remove(),
            Verdict::Review => Ok(()),
        };
        report.notes.extend(kept.err().map(|error| format!("cannot update {}: {error}", self.path.display())));
        Ok(())
    }

    fn write(&self, faults: &[Fault], scripts: &[Sides<String>], report: &Report) -> io::Result<PathBuf> {
        let save = |Fault { data, blame, breakage }: &Fault| SavedFault {
            tables: data::save(self.schema, data),
            flips: blame.flips.iter().map(|flip| flips::save(self.case, flip)).collect(),
            inferred: blame.inferred,
            fault: *breakage,
        };
        let inputs = Vec::from_iter(faults.iter().enumerate().flat_map(|(at, fault)| self.input_files(at, fault)));
        let file = DataFile {
            owner: self.owner.clone(),
            version: VERSION,
            schema: schema_fingerprint(self.schema),
            inputs: self.inputs.clone(),
            trials: report.trials,
            rows: report.rows,
            findings: faults.iter().map(save).collect(),
            files: inputs.iter().map(|(name, _)| name.clone()).collect(),
        };
        let json = serde_json::to_string_pretty(&file)? + "\n";
        let names: Vec<_> = (0..scripts.len()).map(script_names).collect();
        let texts = scripts.iter().flat_map(|scripts| [scripts.original.as_str(), &scripts.converted]);
        let files = names.iter().flatten().map(String::as_str).zip(texts).chain([(DATA_FILE, json.as_str())]);
        let files = files.chain(inputs.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        output::replace(&self.path, files, || self.owner.owns(&self.path))?;
        Ok(self.path.clone())
    }

    /// The first finding's have their own names, where nothing else needs those.
    fn input_files(&self, finding: usize, fault: &Fault) -> impl Iterator<Item = (String, String)> {
        crate::inputs::texts(self.schema, &fault.data).into_iter().map(move |(name, text)| {
            let lower = name.to_ascii_lowercase();
            let is_free = finding == 0 && lower != DATA_FILE && !lower.ends_with(".sql");
            (if is_free { name } else { format!("{}-{name}", finding + 1) }, text)
        })
    }

    /// Removes the folder if this case made all that is in it.
    fn remove(&self) -> io::Result<()> {
        output::remove(&self.path, || self.owner.owns(&self.path))
    }
}

/// Empty if it cannot be read.
fn read_data_file(folder: &Path) -> Vec<u8> {
    read_bytes(&folder.join(DATA_FILE), Content::Results).unwrap_or_default()
}

impl Owner {
    fn owns(&self, folder: &Path) -> bool {
        let json = read_data_file(folder);
        let file = serde_json::from_slice::<DataFile>(&json);
        let (findings, mut names) = file.map_or((1, Vec::new()), |file| (file.findings.len(), file.files));
        names.extend((0..findings).flat_map(script_names));
        let is_ours = |name: &str| name == DATA_FILE || names.iter().any(|ours| ours == name);
        serde_json::from_slice::<Self>(&json).is_ok_and(|owner| owner == *self) && output::holds_only(folder, is_ours)
    }
}

/// The original's and the conversion's, for a finding counted from 0.
fn script_names(finding: usize) -> [String; 2] {
    let suffix = if finding == 0 { String::new() } else { format!("-{}", finding + 1) };
    ["original", "converted"].map(|side| format!("{side}{suffix}.sql"))
}

/// One safe part of a path, different for each name. A `/` becomes `+`, so that no case's folder is inside another's.
pub(crate) fn safe_name(case: &str) -> String {
    let mut name = String::new();
    for letter in case.chars() {
        match letter {
            _ if name.len() >= MAX_NAME => return format!("{name}-{}", fingerprint([case])),
            '/' => name.push('+'),
            '.' if !name.is_empty() => name.push('.'),
            _ if letter.is_alphanumeric() || matches!(letter, '-' | '_' | ' ') => name.push(letter),
            _ => name += &format!("%{:02X}", u32::from(letter)),
        }
    }
    if name.is_empty() { "case".into() } else { name }
}

/// A script's path from the working folder, however the user spelled it.
fn stable_name(source: &Source) -> String {
    let Ok(path) = Path::new(source.name()).canonicalize() else { return source.name().into() };
    let here = env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(&path).display().to_string()
}

/// Covers the shape of the data. Whether it meets the constraints is checked when it is read.
fn schema_fingerprint(schema: &Schema) -> String {
    let columns = schema.tables().iter().flat_map(|table| table.heading.iter().map(move |column| (table, column)));
    fingerprint(columns.map(|(table, column)| format!("{} {} {}", table.name, column.name, column.type_name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_name_is_one_part_of_a_path_and_unique() {
        assert_eq!(safe_name("top_sellers"), "top_sellers");
        assert_eq!(safe_name("ties/wrong"), "ties+wrong");
        assert_eq!(safe_name("ties+wrong"), "ties%2Bwrong");
        assert_eq!(safe_name("../a"), "%2E.+a");
        let long = "é".repeat(300);
        assert!(safe_name(&long).len() < 200);
        assert_ne!(safe_name(&format!("{long}a")), safe_name(&format!("{long}b")));
    }
}
