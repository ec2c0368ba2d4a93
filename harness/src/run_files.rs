//! Finds the files that a BTEQ script runs.

use std::path::{Component, Path, PathBuf};

use sqlparity_emulation::source::Source;
use sqlparity_emulation::syntax::run_files;

use crate::error::InputError;
use crate::files::read_alone;

/// Gives the script at `path` each file that it or one of those files runs, if that lies in the script's own folder
/// or below it.
pub(crate) fn supply(mut script: Source, path: &Path) -> Result<Source, InputError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let named_in = |source: &Source| Vec::from_iter(run_files(source.text()).into_iter().map(String::from));
    let (mut waiting, mut seen) = (named_in(&script), std::collections::BTreeSet::new());
    while let Some(name) = waiting.pop() {
        if let Some(path) = seen.insert(name.clone()).then(|| within(folder, &name)).flatten() {
            let file = read_alone(&path)?;
            waiting.extend(named_in(&file));
            script.add_file(Some(&name), file);
        }
    }
    Ok(script)
}

/// Neither `..` nor a link may lead out of the folder, or to something hidden such as `.env` or `.git/config`.
fn within(folder: &Path, name: &str) -> Option<PathBuf> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)).then_some(())?;
    let path = folder.join(relative);
    let real = path.canonicalize().ok()?;
    let inner = real.strip_prefix(folder.canonicalize().ok()?).ok()?;
    let is_hidden = inner.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    (!is_hidden && real.is_file()).then_some(path)
}
