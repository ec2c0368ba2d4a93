//! Reads the user's files.

use std::fmt::Display;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use sqlparity_emulation::records::File;
use sqlparity_emulation::source::Source;
use sqlparity_emulation::syntax::MAX_SOURCE_SIZE;

use crate::decoding::decode;
use crate::error::InputError;

const BACKSLASH: &str = "in double quotes a backslash starts an escape, so write / or use single quotes";

/// What a file holds, which decides how long it may be and how its text is tidied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Script,
    Configuration,
    /// Records for a script to load.
    Data,
    /// What an earlier run left, such as a report, a baseline or a recording.
    Results,
}

impl Content {
    /// The most bytes that such a file may have.
    pub fn limit(self) -> u64 {
        match self {
            Self::Script | Self::Data => MAX_SOURCE_SIZE as u64,
            Self::Configuration => 4 << 20,
            Self::Results => 500 << 20,
        }
    }

    fn check(self, size: u64) -> io::Result<()> {
        if size > self.limit() {
            return Err(io::Error::other(format!("it is longer than the limit of {} MB", self.limit() >> 20)));
        }
        Ok(())
    }

    /// A pipe or a device declares a size of 0.
    fn take(self, stream: impl Read, size: u64) -> io::Result<Vec<u8>> {
        self.check(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        self.check(stream.take(self.limit() + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
    }
}

/// Reads a script, with the files that it runs, and names it by its path.
pub fn read_source(path: &Path) -> Result<Source, InputError> {
    crate::run_files::supply(read_alone(path)?, path)
}

pub(crate) fn read_alone(path: &Path) -> Result<Source, InputError> {
    Ok(Source::new(&path.display().to_string(), &read_text(path, Content::Script)?))
}

/// Reads a file for a script to load, which knows it by `name`.
pub fn read_input(name: &str, path: &Path) -> Result<File, InputError> {
    Ok(File::of_text(name, read_text(path, Content::Data)?))
}

/// Reads a script from standard input, to its end.
pub fn read_standard_input() -> Result<Source, InputError> {
    const NAME: &str = "<stdin>";
    Ok(Source::new(NAME, &read_stream(Path::new(NAME), io::stdin(), 0, Content::Script)?))
}

/// Reads each path: a file, or a folder whose `.sql`, `.bteq` and `.btq` files, at any depth, come in sorted order.
pub fn read_sources(paths: &[PathBuf]) -> Result<Vec<Source>, InputError> {
    let is_sql = |path: &Path| {
        path.extension().is_some_and(|it| ["sql", "bteq", "btq"].iter().any(|sql| it.eq_ignore_ascii_case(sql)))
    };
    let mut sources = Vec::new();
    for path in paths {
        let files = if path.is_dir() { find(path, is_sql)? } else { vec![path.clone()] };
        if files.is_empty() {
            return Err(InputError::in_file(path, "this folder holds no .sql file"));
        }
        for file in files {
            sources.push(read_source(&file)?);
        }
    }
    Ok(sources)
}

/// Reads a file that is within the limit for its content. Every line ends in LF, except in data.
pub fn read_text(path: &Path, content: Content) -> Result<String, InputError> {
    decode(path, &read_bytes(path, content).map_err(|error| unreadable(path, error))?, content)
}

/// As [`read_text`], for what is not a file of its own. `size` is what it declares, or else 0.
pub fn read_stream(name: &Path, stream: impl Read, size: u64, content: Content) -> Result<String, InputError> {
    decode(name, &content.take(stream, size).map_err(|error| unreadable(name, error))?, content)
}

/// Reads what a database client printed, in UTF-8, UTF-16 or any code page. Only its ASCII can be relied on.
pub(crate) fn read_output(path: &Path) -> Result<String, InputError> {
    let bytes = read_bytes(path, Content::Results).map_err(|error| unreadable(path, error))?;
    Ok(UTF_8.decode(&bytes).0.replace('\0', ""))
}

/// The bytes of a file, a device or a pipe, if they are within the limit for their content.
pub fn read_bytes(path: &Path, content: Content) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let metadata = file.metadata()?;
    let bytes = content.take(file, metadata.len())?;
    if bytes.is_empty() && is_pipe(&metadata) {
        return Err(io::Error::other("it is a pipe, and nothing wrote to it"));
    }
    Ok(bytes)
}

/// The usual way to open a pipe waits for a writer, which may never come.
#[cfg(unix)]
fn open(path: &Path) -> io::Result<fs::File> {
    use rustix::fs::{Mode, OFlags};
    let file = rustix::fs::open(path, OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK, Mode::empty())?;
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok(file.into())
}

#[cfg(unix)]
fn is_pipe(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<fs::File> {
    fs::File::open(path)
}

#[cfg(not(unix))]
fn is_pipe(_: &fs::Metadata) -> bool {
    false
}

/// The error for a file or folder that cannot be read.
pub fn unreadable(path: &Path, cause: impl Display) -> InputError {
    // TOML reads "ddl\tables.sql" with a tab in it.
    let has_escape = path.to_string_lossy().contains(char::is_control);
    let hint = if has_escape { format!(": {BACKSLASH}") } else { String::new() };
    InputError::in_file(path, format!("cannot read it: {cause}{hint}"))
}

/// A path from a configuration, which may have been written on Windows.
pub fn portable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

/// What is wrong with a TOML text, with the likely cause if it was pasted from a document or holds a Windows path.
pub fn toml_fault(text: &str, error: &toml::de::Error) -> String {
    let line = error.span().and_then(|span| text.lines().nth(line_at(text, span.start) as usize - 1));
    let hint = |letter| match letter {
        '‘'..='‟' => Some(format!("write a straight quote for the typographic {letter}")),
        '\u{a0}' | '\u{202f}' => Some("write a plain space for the no-break space on this line".into()),
        '\\' => Some(BACKSLASH.into()),
        _ => None,
    };
    let is_syntax = toml::de::DeTable::parse(text).is_err();
    match line.filter(|_| is_syntax).and_then(|line| line.chars().find_map(hint)) {
        Some(hint) => format!("{}: {hint}", error.message()),
        None => error.message().into(),
    }
}

/// The line, from 1, that holds a byte.
pub fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

/// The wanted files under a folder, in sorted order, and the parts of it that cannot be read. Hidden files and folders
/// are left out.
pub fn find_files(
    folder: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Result<PathBuf, InputError>> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir() && is_wanted(entry.path())).then(|| Ok(entry.into_path())),
        Err(error) => {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Some(Err(unreadable(error.path().unwrap_or(folder), cause)))
        }
    })
}

/// As [`find_files`], but stops at a part that cannot be read.
pub(crate) fn find(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, InputError> {
    find_files(folder, is_wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_its_sql_files_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [folder.path().to_owned()];
        assert!(read_sources(&paths).unwrap_err().cause.contains("no .sql file"));
        fs::create_dir(folder.path().join("a")).unwrap();
        for name in ["b.SQL", "a/z.sql", "notes.txt", ".hidden.sql"] {
            fs::write(folder.path().join(name), name).unwrap();
        }
        let sources = read_sources(&paths).unwrap();
        assert_eq!(Vec::from_iter(sources.iter().map(Source::text)), ["a/z.sql", "b.SQL"]);
    }
}
