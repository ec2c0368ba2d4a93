//! Runs the user's converter, which is any command, and tells whether it always gives the same answer.

mod command;
mod identity;
mod kept;
mod pass;
mod process;

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use kept::{Kept, Made};
use pass::Pass;
pub use process::shut_down;
use schemars::JsonSchema;
use serde::Deserialize;
use similar::TextDiff;
use sqlparity_harness::{Content, InputError, digest, portable, read_text};

use crate::inventory::tree::{composed, path_within};

/// A converter that calls sqlglot, for `init` to write. See [`sqlglot_table`].
pub const SQLGLOT_SCRIPT: &str = include_str!("../../../examples/sqlglot/convert.py");

/// The `[converter]` table that runs [`SQLGLOT_SCRIPT`], saved under this name.
pub fn sqlglot_table(script: &str) -> String {
    let script = toml::Value::from(script);
    format!(
        r#"[converter]
command = ["python3", {script}, "--from", "{{from}}", "--to", "{{to}}", "{{input}}", "{{output}}"]
per = "folder"
version = ["python3", {script}, "--version"]
"#
    )
}

/// A command that converts the originals.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Converter {
    /// The program and its arguments, which no shell reads. `{input}`, `{output}`, `{files}`, `{from}` and `{to}`
    /// are filled in.
    pub command: Vec<String>,
    /// Whether the command runs once for each file, or once for the whole folder.
    #[serde(default)]
    pub per: Per,
    /// The seconds that one call may take: by default 60 for a file, and 900 for a folder.
    pub timeout: Option<NonZeroU64>,
    /// Globs for the converter's files that the command does not name. A change to one converts everything again.
    #[serde(default)]
    pub watch: Vec<String>,
    /// A command that prints the versions of the converter's libraries. A change converts everything again.
    #[serde(default)]
    pub version: Vec<String>,
    /// A folder of conversions that were edited by hand. Each has its original's path, and replaces the converter's.
    pub edits: Option<PathBuf>,
    /// How many times to convert. From 2, a file fails unless it comes out the same each time.
    pub times: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Per {
    #[default]
    File,
    Folder,
}

/// What to convert, and where.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The file that describes the converter. The command runs in its folder.
    pub config: &'a Path,
    /// Conversions are kept in `converted` under this folder.
    pub out: &'a Path,
    pub from: &'a str,
    pub to: &'a str,
    /// Every file of the estate. What was kept for any other is removed.
    pub originals: &'a [Original<'a>],
    /// Raises the converter's own `times`.
    pub times: Option<NonZeroU32>,
    /// Whether to convert even what is unchanged.
    pub fresh: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Original<'a> {
    /// From the top of the folder or zip, with `/` between the parts.
    pub path: &'a str,
    pub text: &'a str,
}

/// What became of one [`Original`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// Where the user can read it.
    pub path: PathBuf,
    /// The error says how the converter failed, in its own words.
    pub text: Result<String, String>,
    /// Whether the text is a manual edit, which differs from what the converter made.
    pub edited: bool,
    /// A unified diff, if the converter gave two answers.
    pub difference: Option<String>,
}

impl Converter {
    /// Gives a conversion for each original, in order. An error means that the converter does not work at all.
    pub fn convert(&self, request: &Request) -> Result<Vec<Conversion>, InputError> {
        command::check(self).map_err(|cause| request.error(cause))?;
        let kept = Kept::read(request.out);
        let keys = self.keys(request)?;
        let times = request.times.max(self.times).map_or(1, NonZeroU32::get);
        let reusable = |(original, key): (&Original, &Option<String>)| {
            kept.get(original.path).filter(|made| !request.fresh && made.answers(key.as_deref(), times)).cloned()
        };
        let mut made: Vec<_> = request.originals.iter().zip(&keys).map(reusable).collect();
        if self.per == Per::Folder && made.contains(&None) {
            made.fill(None);
        }
        let due = Vec::from_iter((0..made.len()).filter(|&at| made[at].is_none()));
        let originals = Vec::from_iter(due.iter().map(|&at| request.originals[at]));
        for (at, new) in due.into_iter().zip(self.make(request, &originals, times)?) {
            made[at] = Some(Made { key: new.key.and(keys[at].clone()), ..new });
        }
        let paths = request.originals.iter().map(|original| original.path.to_owned());
        let kept = Kept::replace(request.out, BTreeMap::from_iter(paths.zip(made.into_iter().flatten())))?;
        let edits = self.read_edits(request)?;
        let conversion = |original: &Original| {
            let (path, made) = (kept.path_of(original.path), &kept[original.path]);
            let difference = made.difference.clone().filter(|_| times > 1);
            let is_same = |text: &str| made.text.as_ref().is_ok_and(|made| made.lines().eq(text.lines()));
            match edits.get(original.path).filter(|(_, text)| !text.as_deref().is_ok_and(is_same)) {
                Some((path, text)) => Conversion { path: path.clone(), text: text.clone(), edited: true, difference },
                None => Conversion { path, text: made.text.clone(), edited: false, difference },
            }
        };
        Ok(request.originals.iter().map(conversion).collect())
    }

    /// For each original, a digest of all that its conversion depends on, if that is known.
    fn keys(&self, request: &Request) -> Result<Vec<Option<String>>, InputError> {
        let identity = identity::of(self, request)?;
        let key = |originals: &[Original]| {
            let parts = originals.iter().flat_map(|original| [original.path, original.text]);
            identity.as_deref().map(|identity| digest([identity].into_iter().chain(parts)))
        };
        Ok(match self.per {
            Per::File => request.originals.chunks(1).map(key).collect(),
            // Any file may bear on any other.
            Per::Folder => vec![key(request.originals); request.originals.len()],
        })
    }

    /// Converts `times` times. Those results that would come again have a key, which is empty.
    fn make(&self, request: &Request, originals: &[Original], times: u32) -> Result<Vec<Made>, InputError> {
        if originals.is_empty() {
            return Ok(Vec::new());
        }
        let first = Pass::run(self, request, 1, originals)?;
        // If nothing converts, what is wrong is more likely the machine than the files.
        let works = first.iter().any(|output| output.text.is_ok()) || originals.len() < request.originals.len();
        let start = |output: pass::Output| {
            let key = (works && output.is_final).then(String::new);
            Made { key, text: output.text, times, difference: None }
        };
        let mut made = Vec::from_iter(first.into_iter().map(start));
        for number in 2..=times {
            let again = Pass::run(self, request, number, originals)?;
            for ((made, again), original) in made.iter_mut().zip(again).zip(originals) {
                made.key.take_if(|_| !again.is_final);
                if made.difference.is_none() {
                    made.difference = difference(original.path, &made.text, &again.text, number);
                }
            }
        }
        Ok(made)
    }

    /// By the original's path: the edit's file, and its text.
    fn read_edits<'a>(&self, request: &Request<'a>) -> Result<Edits<'a>, InputError> {
        let mut edits = Edits::new();
        let Some(folder) = self.edits.as_ref().map(|edits| request.root().join(portable(edits))) else {
            return Ok(edits);
        };
        // Git keeps no empty folder, so a missing one holds no edits.
        let files = Vec::from_iter(identity::files_under(&folder, request.out));
        let by_name = BTreeMap::from_iter(files.iter().map(|path| (path_within(&folder, path), path)));
        for original in request.originals.iter().filter(|original| pass::is_plain(original.path)) {
            let path = by_name.get(&composed(original.path)).map_or_else(|| folder.join(original.path), PathBuf::from);
            if path.is_file() {
                let text = read_text(&path, Content::Script).map_err(|error| error.to_string());
                edits.insert(original.path, (path, text));
            }
        }
        let is_script =
            |path: &Path| request.originals.iter().any(|it| Path::new(it.path).extension() == path.extension());
        let is_used = |path: &Path| edits.values().any(|(used, _)| used == path);
        match files.into_iter().find(|path| !is_used(path) && is_script(path)) {
            Some(stray) => Err(InputError::in_file(stray, "no original has this path: rename the edit, or delete it")),
            None => Ok(edits),
        }
    }
}

type Edits<'a> = BTreeMap<&'a str, (PathBuf, Result<String, String>)>;

impl Request<'_> {
    /// Empty for the working folder.
    fn root(&self) -> &Path {
        self.config.parent().unwrap_or(Path::new(""))
    }

    fn absolute_root(&self) -> Result<PathBuf, InputError> {
        self.root().join(".").canonicalize().map_err(|error| self.error(format!("cannot read its folder: {error}")))
    }

    fn error(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::in_file(self.config, cause)
    }
}

/// Two failures are the same answer, however they are worded.
fn difference(
    path: &str,
    first: &Result<String, String>,
    again: &Result<String, String>,
    number: u32,
) -> Option<String> {
    if first.as_ref().ok() == again.as_ref().ok() {
        return None;
    }
    let [first, again] = [first, again].map(|text| text.clone().unwrap_or_else(|failure| format!("{failure}\n")));
    let headers = [1, number].map(|number| format!("{path} (conversion {number})"));
    let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(5)).diff_lines(&first, &again);
    Some(diff.unified_diff().header(&headers[0], &headers[1]).to_string())
}
