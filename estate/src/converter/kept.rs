//! The converter's last answers: a file for each, for people to read, and a record from which they are used again.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Index;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sqlparity_harness::{Draft, InputError, Turn, publish, unwritable};

use crate::stored::Format;

const FOLDER: &str = "converted";
/// Inside the folder, so that deleting the folder forgets everything.
const RECORD: &str = ".sqlparity.json";
const FORMAT: Format = Format { name: "sqlparity conversions", version: 1 };

pub struct Kept {
    folder: PathBuf,
    record: Record,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Record {
    files: BTreeMap<String, Made>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Made {
    /// A digest of the converter and its input. `None` if the answer may not be used again.
    pub key: Option<String>,
    pub text: Result<String, String>,
    /// How many conversions were compared.
    pub times: u32,
    pub difference: Option<String>,
}

impl Made {
    pub fn answers(&self, key: Option<&str>, times: u32) -> bool {
        key.is_some() && self.key.as_deref() == key && (times == 1 || times == self.times)
    }
}

impl Kept {
    /// A record that cannot be read costs only a conversion.
    pub fn read(out: &Path) -> Self {
        let folder = out.join(FOLDER);
        Self { record: FORMAT.read(&folder.join(RECORD)).ok().flatten().unwrap_or_default(), folder }
    }

    pub fn get(&self, original: &str) -> Option<&Made> {
        self.record.files.get(original)
    }

    pub fn path_of(&self, original: &str) -> PathBuf {
        self.folder.join(original)
    }

    /// Changes all the files and their record, or none: none if that would lose a change that someone made to one.
    pub fn replace(out: &Path, files: BTreeMap<String, Made>) -> Result<Self, InputError> {
        fs::create_dir_all(out).map_err(|error| unwritable(out, error))?;
        let _turn = Turn::in_folder(out);
        let old = Self::read(out);
        let new = Self { folder: old.folder.clone(), record: Record { files } };
        let gone = old.record.files.keys().filter(|name| new.get(name).is_none());
        let draft = |path: &Path, text: &str| Draft::new(path, text.as_bytes()).map_err(|it| unwritable(path, it));
        let mut drafts = Vec::new();
        for name in gone.chain(new.record.files.keys()).filter(|name| super::pass::is_plain(name)) {
            let (path, text) = (new.path_of(name), new.text(name));
            let found = fs::read(&path).ok();
            if found.as_deref() == text.map(str::as_bytes) {
                continue;
            }
            if found.is_some() && found.as_deref() != old.text(name).map(str::as_bytes) {
                let cause =
                    "this is not what the converter wrote: move it to the converter's `edits` folder, or delete it";
                return Err(InputError::in_file(path, cause));
            }
            drafts.push(text.map_or_else(|| Ok(Draft::removal(&path)), |text| draft(&path, text))?);
        }
        if new.record != old.record {
            let path = new.folder.join(RECORD);
            drafts.push(draft(&path, &FORMAT.text(&path, &new.record)?)?);
        }
        publish(&drafts).map_err(|error| unwritable(&new.folder, error))?;
        Ok(new)
    }

    fn text(&self, original: &str) -> Option<&str> {
        self.get(original)?.text.as_deref().ok()
    }
}

impl Index<&str> for Kept {
    type Output = Made;

    fn index(&self, original: &str) -> &Made {
        &self.record.files[original]
    }
}
