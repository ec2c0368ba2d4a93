//! Tells one state of a converter from another, so that its earlier answers are used only while they hold.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use globset::GlobBuilder;
use sqlparity_harness::{Content, InputError, digest, read_bytes};
use walkdir::{DirEntry, WalkDir};

use super::process::{Scratch, last_words};
use super::{Converter, Request, command};

const CODE: &str =
    "awk bash c cjs cpp cs g4 go h jar java js kt lua mjs php pl pm ps1 py rb rs scala sed sh ts yaml yml";

/// A digest of the converter. `None` if only its program is known, which may be `python3` or `cargo`.
pub fn of(converter: &Converter, request: &Request) -> Result<Option<String>, InputError> {
    let root = request.absolute_root()?;
    let mut files = named_files(&converter.command, &root, request.out);
    for glob in &converter.watch {
        files.extend(watched(glob, &root, request.out).map_err(|cause| request.error(cause))?);
    }
    if files.is_empty() && converter.version.is_empty() {
        return Ok(None);
    }
    files.extend(in_path(&converter.command[0]));
    let settings = format!("{:?}", (&converter.command, converter.per, request.from, request.to));
    let mut parts =
        vec![env!("CARGO_PKG_VERSION").into(), settings, version(converter, &root).map_err(|it| request.error(it))?];
    for file in files {
        let Ok(bytes) = read_bytes(&file, Content::Results) else { return Ok(None) };
        parts.extend([file.strip_prefix(&root).unwrap_or(&file).display().to_string(), digest([bytes])]);
    }
    Ok(Some(digest(parts)))
}

/// The files and folders that the arguments name. A file brings the code beside and below it, which a script may
/// import or call.
fn named_files(command: &[String], root: &Path, out: &Path) -> BTreeSet<PathBuf> {
    let (program, arguments) = (Path::new(&command[0]), &command[1..]);
    let words = arguments.iter().flat_map(|argument| [Some(&**argument), argument.split_once('=').map(|it| it.1)]);
    let words = words.flatten().filter(|word| !word.is_empty()).map(Path::new);
    // An interpreter in a virtual environment, or in /usr/bin, says nothing of the code that it runs.
    let is_installed = program.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.ends_with("bin"));
    let mut files = BTreeSet::new();
    for path in words.chain((!is_installed).then_some(program)).map(|word| root.join(word)) {
        // An argument such as `/` or `..` is more likely a separator or a search path than the converter's code.
        let is_own = |folder: &Path| folder.canonicalize().is_ok_and(|it| it == root || !root.starts_with(it));
        if path.is_dir() && is_own(&path) {
            files.extend(files_under(&path, out));
        } else if path.is_file() {
            let is_code = |file: &PathBuf| file.extension().is_some_and(|it| CODE.split(' ').any(|code| it == code));
            let folder = path.parent().filter(|folder| is_own(folder));
            files.extend(folder.into_iter().flat_map(|folder| files_under(folder, out)).filter(is_code));
            files.insert(path);
        }
    }
    files.extend(Some(root.join(program)).filter(|program| !files.is_empty() && program.is_file()));
    files
}

fn watched(glob: &str, root: &Path, out: &Path) -> Result<Vec<PathBuf>, String> {
    let wild = glob.find(['*', '?', '[', '{']).unwrap_or(glob.len());
    let (base, pattern) =
        glob.split_at(if wild == glob.len() { wild } else { glob[..wild].rfind('/').map_or(0, |at| at + 1) });
    let matcher = GlobBuilder::new(pattern).literal_separator(true).build();
    let matcher = matcher.map_err(|error| format!("cannot watch \"{glob}\": {}", error.kind()))?.compile_matcher();
    let base = root.join(base);
    let matches = |file: &PathBuf| pattern.is_empty() || file.strip_prefix(&base).is_ok_and(|it| matcher.is_match(it));
    let files = Vec::from_iter(files_under(&base, out).filter(matches));
    if files.is_empty() { Err(format!("the converter watches \"{glob}\", which matches no file")) } else { Ok(files) }
}

/// Leaves out what is hidden, what we write, and what tools install or build.
pub fn files_under(folder: &Path, out: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let out = out.canonicalize().ok();
    let is_generated = move |folder: &Path| {
        ["node_modules", "__pycache__"].iter().any(|name| folder.ends_with(name))
            || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|sign| folder.join(sign).exists())
            || folder.canonicalize().ok() == out
    };
    let is_left_out = move |entry: &DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_type().is_dir() && is_generated(entry.path())
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(move |entry| entry.depth() == 0 || !is_left_out(entry)).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

fn in_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// A digest of what the `version` command prints, to either stream.
fn version(converter: &Converter, root: &Path) -> Result<String, String> {
    let Some(program) = converter.version.first() else { return Ok(String::new()) };
    let broken = |error| format!("cannot run the converter's version command, {program}: {error}");
    let mut command = command::build(root, converter.version.iter().map(OsString::from));
    command.stdin(Stdio::null());
    let scratch = Scratch::new().map_err(broken)?;
    let end = scratch.run(command, converter.time_limit()).map_err(broken)?;
    if end.code() != Some(0) {
        return Err(format!("the converter's version command {end}: {}", last_words(&scratch.stderr())));
    }
    Ok(digest([fs::read(scratch.stdout()).map_err(broken)?, fs::read(scratch.stderr()).map_err(broken)?]))
}
