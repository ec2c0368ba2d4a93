//! Temporary files and folders, which go when they are dropped or the process is interrupted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

/// Each [`uninterrupted`] step reads it for as long as the step lasts.
static IS_SHUT: RwLock<bool> = RwLock::new(false);
static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

const HIDDEN: &str = ".sqlparity-";

/// A temporary file or folder.
pub struct Scratch(PathBuf);

impl Scratch {
    /// A folder in the system's place for them, which only this user can enter. Its path has no links, and it is not
    /// hidden, since a converter may pass over what is.
    pub fn private_folder() -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        Ok(Self::make(&std::env::temp_dir().canonicalize()?, "sqlparity-", |path| builder.create(path))?.0)
    }

    pub(crate) fn folder_in(parent: &Path) -> io::Result<Self> {
        Ok(Self::make(parent, HIDDEN, |path| fs::create_dir(path))?.0)
    }

    pub(crate) fn file_in(parent: &Path) -> io::Result<(Self, File)> {
        Self::make(parent, HIDDEN, |path| File::create_new(path))
    }

    fn make<T>(parent: &Path, prefix: &str, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        uninterrupted(|| {
            fs::create_dir_all(parent)?;
            let (made, path) = tempfile::Builder::new().prefix(prefix).make_in(parent, create)?.keep()?;
            live().insert(path.clone());
            Ok((Self(path), made))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        live().remove(&self.0);
    }
}

/// An interrupt comes before this work, which then never starts, or after it. It must not nest, nor make a [`Scratch`].
///
/// Files are added to a scratch folder in such a step, or the folder might outlast its removal.
pub fn uninterrupted<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let is_shut = IS_SHUT.read().unwrap_or_else(PoisonError::into_inner);
    if *is_shut { Err(io::ErrorKind::Interrupted.into()) } else { work() }
}

/// Lets the steps under way finish, removes every [`Scratch`], and lets nothing more be written. The process should
/// then end.
pub fn stop_writing() {
    *IS_SHUT.write().unwrap_or_else(PoisonError::into_inner) = true;
    live().iter().for_each(|path| remove(path));
}

fn live() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is gone already if it was moved into place.
fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
