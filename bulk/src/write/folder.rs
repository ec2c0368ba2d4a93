//! Puts files in a folder whole or not at all, and never over files that we did not make.
//!
//! Files are written in a hidden folder inside it, and moved out when all are complete. Each leaves a *seal*: an empty
//! file whose name is a hash of its path, its size and its two ends. So a file is known again without being read
//! through, and tasks that share a folder never write the same record.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sqlparity_harness::Turn;
use sqlparity_harness::manifest::Manifest;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

/// Holds a folder of seals for the run, named by its fingerprint.
const SEALS: &str = ".sqlparity-seals";
const UNFINISHED: &str = ".sqlparity-unfinished-";
/// How much of each end of a file its seal covers.
const END_BYTES: u64 = 64 << 10;

/// What an interrupt must remove. Whoever adds a file to a stage, or moves its files out, holds the lock.
static OPEN: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());

/// Removes what is unfinished, and lets nothing more be started. The process should then end.
pub fn shut_down() {
    let mut open = lock();
    open.clear();
    mem::forget(open);
}

fn lock() -> MutexGuard<'static, Vec<Scratch>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Files on their way into a folder. Dropping it removes them.
pub struct Stage<'a> {
    folder: &'a Path,
    scratch: PathBuf,
    run: String,
    /// From the folder, with `/`.
    paths: &'a [String],
    /// Whether other tasks write other files of the same run here.
    is_shared: bool,
}

struct Scratch {
    path: PathBuf,
    /// The folder around it, if that was made for it.
    parent: Option<PathBuf>,
}

impl<'a> Stage<'a> {
    pub fn open(folder: &'a Path, run: u64, paths: &'a [String], is_shared: bool) -> io::Result<Self> {
        let mut stage = Self { folder, scratch: PathBuf::new(), run: format!("{run:016x}"), paths, is_shared };
        let is_new = !folder.try_exists()?;
        if !is_new {
            let _turn = Turn::in_folder(folder);
            stage.replaced()?;
        }
        let mut open = lock();
        fs::create_dir_all(folder)?;
        stage.scratch = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(folder)?.keep();
        open.push(Scratch { path: stage.scratch.clone(), parent: (is_new && !is_shared).then(|| folder.into()) });
        Ok(stage)
    }

    /// The file for one of the paths. It has no extension yet, so no reader's pattern finds it.
    pub fn create(&self, index: usize) -> io::Result<File> {
        let _open = lock();
        File::create_new(self.staged(index))
    }

    /// Moves the files into place, in order, and gives their size.
    pub fn commit(self) -> io::Result<u64> {
        let (_turn, _open) = (Turn::in_folder(self.folder), lock());
        let replaced = self.replaced()?;
        let seals = self.folder.join(SEALS).join(&self.run);
        let staged = self.paths.iter().enumerate().map(|(index, path)| (self.staged(index), path));
        // All that takes space comes before anything is removed.
        fs::create_dir_all(&seals)?;
        let (mut bytes, mut fresh) = (0, BTreeSet::new());
        for (file, path) in staged.clone() {
            let seal = seals.join(seal(&file, path)?);
            File::create(&seal)?;
            fresh.insert(seal);
            bytes += file.metadata()?.len();
            self.folder.join(path).parent().map(fs::create_dir_all).transpose()?;
        }
        if !self.is_shared {
            replaced.iter().try_for_each(fs::remove_file)?;
        }
        for (file, path) in staged {
            fs::rename(file, self.folder.join(path))?;
        }
        if !self.is_shared {
            for table in replaced.iter().filter_map(|file| file.parent()).filter(|it| *it != self.folder) {
                // It stays if it has new files.
                _ = fs::remove_dir(table);
            }
            self.sweep(|seal| !fresh.contains(seal))?;
        }
        Ok(bytes)
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.scratch.join(index.to_string())
    }

    /// The files that must make way, with the manifest first, since it says that the rest are there.
    fn replaced(&self) -> io::Result<Vec<PathBuf>> {
        let runs = entries(&self.folder.join(SEALS))?;
        if self.is_shared && runs.iter().any(|run| !run.ends_with(&self.run)) {
            return Err(refusal("it holds data that was made with other options, and parts of two runs must not mix"));
        }
        let mut present = if self.is_shared { self.paths.to_vec() } else { self.contents()? };
        present.retain(|path| self.folder.join(path).symlink_metadata().is_ok());
        present.sort_by_key(|path| path != Manifest::FILE);
        let ours = present.iter().map(|path| {
            let file = self.folder.join(path);
            let seal = file.symlink_metadata()?.is_file().then(|| seal(&file, path)).transpose()?;
            match seal.is_some_and(|seal| runs.iter().any(|run| run.join(&seal).exists())) {
                true => Ok(file),
                false => Err(refusal(&format!("it holds {path}, which was added or changed by someone else"))),
            }
        });
        ours.collect()
    }

    /// The path of everything in the folder but its folders and our own records.
    fn contents(&self) -> io::Result<Vec<String>> {
        let is_record =
            |it: &walkdir::DirEntry| it.depth() == 1 && (it.file_name() == SEALS || is_unfinished(it.path()));
        let (walk, mut paths) = (WalkDir::new(self.folder).min_depth(1).sort_by_file_name(), Vec::new());
        for entry in walk.into_iter().filter_entry(|it| !is_record(it)) {
            let entry = entry?;
            if let (false, Ok(path)) = (entry.file_type().is_dir(), entry.path().strip_prefix(self.folder)) {
                paths.push(Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/"));
            }
        }
        Ok(paths)
    }

    /// Removes the stale seals, and what a run that was killed has left.
    fn sweep(&self, is_stale: impl Fn(&PathBuf) -> bool) -> io::Result<()> {
        for run in entries(&self.folder.join(SEALS))? {
            entries(&run)?.into_iter().filter(&is_stale).try_for_each(fs::remove_file)?;
            _ = fs::remove_dir(run);
        }
        entries(self.folder)?.into_iter().filter(|path| is_unfinished(path)).try_for_each(fs::remove_dir_all)
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        lock().retain(|scratch| scratch.path != self.scratch);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.path);
        // It stays if the files were moved into it.
        _ = self.parent.as_ref().map(fs::remove_dir);
    }
}

fn seal(file: &Path, path: &str) -> io::Result<String> {
    let (mut file, mut hash, mut ends) = (File::open(file)?, Xxh3::new(), Vec::new());
    let size = file.metadata()?.len();
    for start in [0, size.saturating_sub(END_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        (&file).take(END_BYTES).read_to_end(&mut ends)?;
    }
    [path.as_bytes(), &size.to_le_bytes(), &ends].iter().for_each(|part| hash.update(part));
    Ok(format!("{:016x}", hash.digest()))
}

/// Nothing, if the folder is not there.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed?.map(|entry| Ok(entry?.path())).collect(),
    }
}

fn is_unfinished(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNFINISHED))
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, cause)
}
