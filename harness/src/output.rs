//! Writes a file or a folder whole or not at all, and never over files that we did not make.
//!
//! All is written beside its place and then renamed. What it replaces keeps its permissions, and a link is followed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::digest::fingerprint;
use crate::error::InputError;
use crate::files::{Content, read_bytes};
use crate::scratch::{Scratch, uninterrupted};

/// Lists the files that [`write_folder`] made, each with a fingerprint, so that it knows them again.
const MANIFEST: &str = ".sqlparity";

/// Writes a file that is new, or whose present text `is_ours` accepts.
pub fn write_file(path: &Path, text: &str, is_ours: impl Fn(&str) -> bool) -> Result<(), InputError> {
    check_replaceable(path, is_ours)?;
    Draft::durable(path, text.as_bytes()).and_then(|draft| publish(&[draft])).map_err(|error| unwritable(path, error))
}

/// Refuses a path at which [`write_file`] would replace something that is not ours.
pub fn check_replaceable(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<(), InputError> {
    let is_free = path.symlink_metadata().is_err();
    if is_free || (path.is_file() && present_text(path).is_ok_and(|text| is_ours(&text))) {
        return Ok(());
    }
    Err(InputError::in_file(path, "it exists, and sqlparity did not write it for this purpose: choose another name"))
}

/// Without CRs, which a checkout may have added to a file of ours.
fn present_text(path: &Path) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&read_bytes(path, Content::Results)?).replace('\r', ""))
}

pub fn unwritable(path: &Path, error: io::Error) -> InputError {
    InputError::in_file(path, format!("cannot write here: {error}"))
}

/// A complete file that waits for [`publish`]. Its maker decides whether what is at its place may go.
pub struct Draft {
    place: PathBuf,
    /// `None` if the place is to be left empty.
    new: Option<Scratch>,
}

impl Draft {
    /// For what can be made again, should the machine lose power.
    pub fn new(path: &Path, contents: impl Read) -> io::Result<Self> {
        Ok(Self::with_file(path, contents)?.0)
    }

    /// It is on the disk before it replaces anything.
    pub fn durable(path: &Path, contents: impl Read) -> io::Result<Self> {
        let (draft, file) = Self::with_file(path, contents)?;
        file.sync_all().map(|()| draft)
    }

    pub fn removal(path: &Path) -> Self {
        Self { place: path.into(), new: None }
    }

    fn with_file(path: &Path, mut contents: impl Read) -> io::Result<(Self, File)> {
        let place = real(path);
        let (new, mut file) = Scratch::file_in(parent(&place))?;
        keep_permissions(&place, new.path());
        io::copy(&mut contents, &mut file)?;
        Ok((Self { place, new: Some(new) }, file))
    }
}

/// Moves the drafts into place. That takes no space, and no interrupt comes between them.
pub fn publish(drafts: &[Draft]) -> io::Result<()> {
    let put = |Draft { place, new }: &Draft| match new {
        Some(new) => fs::rename(new.path(), place),
        None => fs::remove_file(place),
    };
    uninterrupted(|| drafts.iter().try_for_each(put))
}

/// While it lasts, any other run or thread that asks for a turn in the same folder waits.
#[must_use]
pub struct Turn {
    _lock: Option<File>,
}

impl Turn {
    /// The lock is on the folder itself, so it leaves no file. Where a folder cannot be locked, nobody waits.
    pub fn in_folder(folder: &Path) -> Self {
        Self { _lock: File::open(Path::new(".").join(folder)).ok().filter(|folder| folder.lock().is_ok()) }
    }

    /// In the folder that really holds the path.
    pub fn beside(path: &Path) -> Self {
        Self::in_folder(parent(&real(path)))
    }
}

/// Puts the files, each a path with `/` and its text, in a folder that is new, empty, or as an earlier call left it.
pub fn write_folder(folder: &Path, files: &[(String, String)]) -> Result<(), InputError> {
    let entry = |name: &str, text: &str| format!("{} {name}\n", fingerprint([text.replace('\r', "")]));
    let manifest = String::from_iter(files.iter().map(|(name, text)| entry(name, text)));
    let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).chain([(MANIFEST, manifest.as_str())]);
    let read = |name: &str| present_text(&folder.join(name));
    let is_ours = || {
        let made = read(MANIFEST).unwrap_or_default();
        holds_only(folder, |name| name == MANIFEST || read(name).is_ok_and(|text| made.contains(&entry(name, &text))))
    };
    replace(folder, files, is_ours).map_err(|error| unwritable(folder, error))
}

/// `is_ours` says whether what is there now may go.
pub(crate) fn replace<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
    is_ours: impl FnOnce() -> bool,
) -> io::Result<()> {
    let folder = real(folder);
    if real(Path::new(".")).starts_with(&folder) {
        return Err(io::Error::other("the working folder cannot be replaced: name a folder inside it"));
    }
    let scratch = Scratch::folder_in(parent(&folder))?;
    let [new, old] = ["new", "old"].map(|name| scratch.path().join(name));
    uninterrupted(|| {
        fs::create_dir(&new)?;
        files.into_iter().try_for_each(|(name, text)| {
            fs::create_dir_all(parent(&new.join(name)))?;
            fs::write(new.join(name), text)
        })
    })?;
    let _turn = Turn::beside(&folder);
    if folder.symlink_metadata().is_err() {
        return uninterrupted(|| fs::rename(&new, &folder));
    }
    if !is_ours() {
        let cause = "it holds files that were added or changed by someone else";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
    }
    keep_permissions(&folder, &new);
    uninterrupted(|| {
        fs::rename(&folder, &old)?;
        fs::rename(&new, &folder).inspect_err(|_| _ = fs::rename(&old, &folder))
    })
}

/// Moves the folder aside first, so that it is never seen half deleted.
pub(crate) fn remove(folder: &Path, is_ours: impl FnOnce() -> bool) -> io::Result<()> {
    let _turn = Turn::in_folder(parent(folder));
    if !is_ours() {
        return Ok(());
    }
    let scratch = Scratch::folder_in(parent(folder))?;
    uninterrupted(|| fs::rename(folder, scratch.path().join("old")))
}

/// Whether the folder exists, and `is_ours` accepts the path of each file under it.
pub(crate) fn holds_only(folder: &Path, is_ours: impl Fn(&str) -> bool) -> bool {
    let accepts = |entry: DirEntry| {
        let path = entry.path().strip_prefix(folder).ok().and_then(Path::to_str);
        entry.file_type().is_dir() || path.is_some_and(|path| is_ours(&path.replace(MAIN_SEPARATOR, "/")))
    };
    folder.is_dir() && WalkDir::new(folder).min_depth(1).into_iter().all(|entry| entry.is_ok_and(accepts))
}

/// There may be nothing old, and some file systems have no permissions to set.
fn keep_permissions(old: &Path, new: &Path) {
    _ = fs::metadata(old).and_then(|old| fs::set_permissions(new, old.permissions()));
}

/// A link is followed, and `.` gets a parent.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
