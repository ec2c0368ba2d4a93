//! JSON files that say what they are and in which version, and are written whole or not at all.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlparity_harness::{Content, InputError, Turn, read_text, write_file};

pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Labelled<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Reads a file's label, whatever else it holds.
#[derive(Deserialize)]
struct Anything {}

impl Format {
    /// `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>, InputError> {
        if !path.exists() {
            return Ok(None);
        }
        let text = read_text(path, Content::Results)?;
        let malformed = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = match message.split(" at line ").next() {
                _ if text.lines().any(|line| line.starts_with("<<<<<<<")) => "it has a merge conflict",
                cause => cause.unwrap_or_default(),
            };
            let line = u32::try_from(error.line()).ok().filter(|&line| line > 0);
            InputError { line, ..InputError::in_file(path, format!("this is not a {} file: {cause}", self.name)) }
        };
        let Labelled { format, version, contents: Anything {} } = serde_json::from_str(&text).map_err(malformed)?;
        if format != self.name {
            return Err(InputError::in_file(path, format!("this is not a {} file", self.name)));
        }
        if version != self.version {
            let cause = format!("this is version {version}, and this release reads only version {}", self.version);
            return Err(InputError::in_file(path, cause));
        }
        serde_json::from_str(&text).map(Some).map_err(malformed)
    }

    /// Lets `change` edit what the file holds now, or the default, while other runs wait. An error leaves it as it was.
    pub fn update<T: Default + Serialize + DeserializeOwned, R>(
        &self,
        path: &Path,
        change: impl FnOnce(&mut T) -> Result<R, InputError>,
    ) -> Result<R, InputError> {
        let _turn = Turn::beside(path);
        let mut contents = self.read(path)?.unwrap_or_default();
        let answer = change(&mut contents)?;
        // Reading has refused a file that is not ours.
        write_file(path, &self.text(path, &contents)?, |_| true)?;
        Ok(answer)
    }

    pub fn text(&self, path: &Path, contents: &impl Serialize) -> Result<String, InputError> {
        let labelled = Labelled { format: self.name.into(), version: self.version, contents };
        Ok(serde_json::to_string_pretty(&labelled).map_err(|error| InputError::in_file(path, error))? + "\n")
    }
}
