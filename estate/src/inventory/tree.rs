//! Reads the SQL files of a folder or a zip. A zip is read in memory, and nothing is ever unpacked to disk.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use rayon::prelude::*;
use sqlparity_harness::{Content, InputError, find_files, read_stream, read_text, unreadable};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

const MOST_ENTRIES: usize = 200_000;
const MOST_ZIP_BYTES: u64 = 1 << 30;
/// For all of a zip's SQL together, once it is expanded.
const MOST_SQL_BYTES: u64 = 256 << 20;

/// Files that hold SQL.
const SQL: [&str; 24] = [
    "sql", "tsql", "ddl", "dml", "prc", "proc", "sp", "spl", "udf", "fnc", "trg", "tab", "viw", "vw", "mac", "bteq",
    "btq", "fl", "fld", "fastload", "ml", "mld", "mload", "tpt",
];
/// Files that count only if they are written for one of Teradata's clients.
const WRAPPERS: [&str; 5] = ["sh", "ksh", "bash", "ctl", "txt"];

#[derive(Clone, Debug)]
pub struct TextFile {
    /// Within the folder or zip, with `/` between its parts. For a lone file, its name.
    pub path: String,
    pub text: Result<String, InputError>,
}

/// The SQL files of a folder or zip, sorted by path, or else the one file at this path.
pub fn read_tree(path: &Path) -> Result<Vec<TextFile>, InputError> {
    let size = fs::metadata(path).map_err(|error| unreadable(path, error))?.len();
    let mut files = if path.is_dir() {
        read_folder(path)?
    } else if path.is_file() && has_extension(path, &["zip"]) {
        read_zip(path, size)?
    } else {
        return Ok(vec![read_file(path, path.file_name().unwrap_or_default().to_string_lossy().into())]);
    };
    let is_for_client = |text: &String| super::language::client_of(text).is_some();
    files.retain(|file| has_extension(Path::new(&file.path), &SQL) || file.text.as_ref().is_ok_and(is_for_client));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    if files.is_empty() {
        return Err(InputError::in_file(path, "this holds no SQL file, such as a .sql, .ddl or .bteq"));
    }
    Ok(files)
}

fn read_folder(folder: &Path) -> Result<Vec<TextFile>, InputError> {
    fs::read_dir(folder).map_err(|error| unreadable(folder, error))?;
    let within = |path: &Path| path_within(folder, path);
    let found = Vec::from_iter(find_files(folder, |path| is_wanted(&within(path))));
    let read = found.into_par_iter().map(|found| match found {
        Ok(path) => read_file(&path, within(&path)),
        // The name tells the reader that SQL may be missing, and keeps the entry among the SQL files.
        Err(error) => TextFile { path: within(&Path::new(&error.file).join("*.sql")), text: Err(error) },
    });
    Ok(read.collect())
}

fn read_file(path: &Path, name: String) -> TextFile {
    // A terminal or a pipe among the files could keep the whole estate waiting.
    let is_special = path.metadata().is_ok_and(|it| !it.is_file());
    let text =
        if is_special { Err(unreadable(path, "it is not a plain file")) } else { read_text(path, Content::Script) };
    TextFile { text: text.map_err(|error| InputError { file: name.clone(), ..error }), path: name }
}

fn read_zip(path: &Path, size: u64) -> Result<Vec<TextFile>, InputError> {
    let too_large = |what: &str| InputError::in_file(path, format!("this zip {what}: unpack the part that you need"));
    if size > MOST_ZIP_BYTES {
        return Err(too_large(&format!("is over the limit of {} MB", MOST_ZIP_BYTES >> 20)));
    }
    let bytes = fs::read(path).map_err(|error| unreadable(path, error))?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(|error| unreadable(path, error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_large(&format!("has more than {MOST_ENTRIES} entries")));
    }
    let (mut entries, mut expanded) = (Vec::new(), 0);
    for at in 0..archive.len() {
        let entry = archive.by_index_raw(at).map_err(|error| unreadable(path, error))?;
        // macOS writes UTF-8 without saying so, and old Windows tools write `\`.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(|error| unreadable(path, error))?.replace('\\', "/"),
        };
        let name = composed(name.trim_start_matches("./"));
        if entry.is_file() && is_wanted(&name) {
            expanded += if entry.size() > Content::Script.limit() { 0 } else { entry.size() };
            entries.push((at, name, entry.size()));
        }
    }
    if expanded > MOST_SQL_BYTES {
        return Err(too_large(&format!("expands to more than {} MB of SQL", MOST_SQL_BYTES >> 20)));
    }
    let read = entries.into_par_iter().map_with(archive, |archive, (at, name, size)| TextFile {
        text: read_entry(archive, at, &name, size),
        path: name,
    });
    Ok(read.collect())
}

fn read_entry(archive: &mut ZipArchive<Cursor<&[u8]>>, at: usize, name: &str, size: u64) -> Result<String, InputError> {
    let path = Path::new(name);
    if leads_out(name) {
        return Err(unreadable(path, "its path leads out of the zip"));
    }
    // An entry is held to the size that it declares, on which the limit rests.
    let mut entry = archive.by_index(at).map_err(|error| unreadable(path, error))?.take(size.saturating_add(1));
    let text = read_stream(path, &mut entry, size, Content::Script)?;
    if entry.limit() == 1 { Ok(text) } else { Err(unreadable(path, "its size is wrong")) }
}

/// A path under a folder, as [`TextFile::path`] has it.
pub(crate) fn path_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    composed(&Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"))
}

/// macOS writes an accent apart from its letter, and other systems write them as one.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

fn is_wanted(path: &str) -> bool {
    let is_hidden = |part: &str| part == "__MACOSX" || (part.starts_with('.') && part != "..");
    let has = |extensions: &[&str]| has_extension(Path::new(path), extensions);
    (has(&SQL) || has(&WRAPPERS)) && !path.split('/').any(is_hidden)
}

fn leads_out(path: &str) -> bool {
    path.starts_with('/') || path.get(1..2) == Some(":") || path.split('/').any(|part| part == "..")
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}
