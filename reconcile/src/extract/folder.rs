//! Finds the tables under a path, and the files of a table.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlparity_emulation::catalog::Table;

use super::{Error, Result, names};

const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";
/// The extensions of what is kept beside data. Any other file is read, or refused, and never passed over.
const PAPERWORK: &[&str] =
    &["bteq", "btq", "crc", "ctl", "err", "fl", "fmt", "log", "md", "ml", "py", "sh", "sha256", "sql", "toml", "tpt"];
/// Deeper folders can only come from a link to a parent.
const MAX_DEPTH: usize = 32;

/// Where a table's extracts are. A table that one folder lacks has `None` there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TablePaths {
    pub name: String,
    pub left: Option<PathBuf>,
    pub right: Option<PathBuf>,
}

/// A file of a table, with the values that its folders give to each of its rows.
pub(super) struct Member {
    pub path: PathBuf,
    pub partition: Vec<(String, Option<String>)>,
}

/// The tables under two paths, paired by name. If either is a file or a folder of parts, each is one table.
pub fn tables(left: &Path, right: &Path) -> Result<Vec<TablePaths>> {
    if is_one_table(left)? || is_one_table(right)? {
        return Ok(vec![TablePaths::of_one(left, right)]);
    }
    let (left, right) = (tables_in(left, 0)?, tables_in(right, 0)?);
    let [left_names, right_names] = [&left, &right].map(|side| Vec::from_iter(side.iter().map(|it| it.0.as_str())));
    let partners = names::pair_tables(&left_names, &right_names);
    let paired = left.iter().zip(&partners).map(|((name, path), partner)| TablePaths {
        name: name.clone(),
        left: Some(path.clone()),
        right: partner.map(|at| right[at].1.clone()),
    });
    let unpaired = right.iter().enumerate().filter(|&(at, _)| !partners.contains(&Some(at)));
    let only_right =
        unpaired.map(|(_, (name, path))| TablePaths { name: name.clone(), left: None, right: Some(path.clone()) });
    Ok(paired.chain(only_right).collect())
}

impl TablePaths {
    pub fn of_one(left: &Path, right: &Path) -> Self {
        Self { name: table_name(left), left: Some(left.into()), right: Some(right.into()) }
    }

    /// The table of the schema that these are extracts of: the one with their name, or the only one.
    pub fn declared_in<'a>(&self, schema: &'a [Arc<Table>]) -> Result<&'a Table> {
        let qualified = |table: &Arc<Table>| {
            let parts = [&table.name.database, &table.name.schema, &table.name.object];
            Vec::from_iter(parts.iter().filter(|part| !part.is_empty()).map(|part| part.as_str())).join(".")
        };
        let declared = Vec::from_iter(schema.iter().map(qualified));
        let declared = Vec::from_iter(declared.iter().map(String::as_str));
        let paths = || self.left.iter().chain(&self.right);
        let mut own_names = std::iter::once(self.name.clone()).chain(paths().map(|path| table_name(path)));
        let found = own_names.find_map(|name| names::pair_tables(&[&name], &declared)[0]);
        found.or((schema.len() == 1).then_some(0)).map(|at| &*schema[at]).ok_or_else(|| {
            let cause = format!("the schema has no single table named {}: name the file after its table", self.name);
            Error::in_file(paths().next().map_or(Path::new(&self.name), PathBuf::as_path), cause)
        })
    }
}

/// The files of one table, in sorted order.
pub(super) fn members(path: &Path) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    gather(path, &[], 0, &mut members)?;
    if members.is_empty() && !is_marked_complete(path) {
        return Err(Error::in_file(path, "this folder holds no data file"));
    }
    Ok(members)
}

fn gather(path: &Path, partition: &[(String, Option<String>)], depth: usize, into: &mut Vec<Member>) -> Result<()> {
    if !path.is_dir() {
        into.push(Member { path: path.into(), partition: partition.to_vec() });
        return Ok(());
    }
    for entry in entries(path, depth)? {
        let partition = Vec::from_iter(partition.iter().cloned().chain(partition_of(&entry)));
        gather(&entry, &partition, depth + 1, into)?;
    }
    Ok(())
}

fn tables_in(folder: &Path, depth: usize) -> Result<Vec<(String, PathBuf)>> {
    let mut tables = Vec::new();
    for entry in entries(folder, depth)? {
        let name = table_name(&entry);
        let is_schema = !is_one_table(&entry)? && entries(&entry, depth + 1)?.iter().any(|inner| inner.is_dir());
        if is_schema {
            let inner = tables_in(&entry, depth + 1)?;
            tables.extend(inner.into_iter().map(|(table, path)| (format!("{name}.{table}"), path)));
        } else {
            tables.push((name, entry));
        }
    }
    match names::repeated(tables.iter().map(|(name, _)| name.as_str())) {
        Some(name) => Err(Error::in_file(folder, format!("this folder holds two extracts of the table {name}"))),
        None if tables.is_empty() => Err(Error::in_file(folder, "this folder holds no data file")),
        None => Ok(tables),
    }
}

fn is_one_table(path: &Path) -> Result<bool> {
    if !fs::metadata(path).map_err(|error| Error::unreadable(path, error))?.is_dir() {
        return Ok(true);
    }
    let entries = entries(path, 0)?;
    if entries.iter().any(|entry| entry.is_dir()) {
        return Ok(entries.iter().any(|entry| partition_of(entry).is_some()));
    }
    Ok(is_marked_complete(path) || are_parts(&entries))
}

pub(super) fn are_parts(files: &[impl AsRef<Path>]) -> bool {
    let names = Vec::from_iter(files.iter().map(|file| table_name(file.as_ref()).to_lowercase()));
    !names.is_empty() && names.iter().all(|name| is_part_name(name)) || are_numbered(&names)
}

/// As Spark, Hive, DuckDB and Arrow name parts: `part-00000-...`, `000000_0`, `data_0`, or a UUID.
fn is_part_name(name: &str) -> bool {
    let number = ["part", "data", "chunk"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    let is_serial = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"-_.".contains(&byte));
    name.starts_with("part-")
        || is_serial(number) && number.bytes().any(|byte| byte.is_ascii_digit()) && {
            number.len() < name.len() || name.len() >= 32 || name.starts_with(|it: char| it.is_ascii_digit())
        }
}

/// Whether they are one name with a count from 0 or 1, as `sale_001`, `sale_002`. Years are no such count.
fn are_numbered(names: &[String]) -> bool {
    let numbered = names.iter().map(|name| {
        let (stem, number) = name.rsplit_once(['_', '-', '.'])?;
        Some((stem, number.parse::<usize>().ok()?))
    });
    numbered.collect::<Option<Vec<_>>>().is_some_and(|all| {
        matches!(all[..], [(_, 0)] | [_, _, ..])
            && all.iter().all(|&(stem, number)| stem == all[0].0 && number <= all.len())
    })
}

fn is_marked_complete(folder: &Path) -> bool {
    folder.join("_SUCCESS").exists()
}

/// What a folder holds that may be data, in sorted order.
fn entries(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    if depth > MAX_DEPTH {
        return Err(Error::in_file(folder, "these folders link back to themselves"));
    }
    // A partition, or Iceberg's `data`, is no safer than its table.
    let is_inner = |folder: &&Path| folder.ends_with("data") || partition_of(folder).is_some();
    let root = folder.ancestors().find(|folder| !is_inner(folder));
    if let Some(format) = table_format(folder).or_else(|| table_format(root?)) {
        let cause = format!(
            "this is {format} table, whose files also hold rows that were deleted or replaced: export it to plain Parquet"
        );
        return Err(Error::in_file(folder, cause));
    }
    let mut entries = list(folder).map_err(|error| Error::unreadable(folder, error))?;
    entries.sort();
    if let Some(file) = left_over(&entries) {
        let cause = "Databricks never committed this file, or has replaced it, so it is no part of the table: \
                     delete it, or VACUUM the folder";
        return Err(Error::in_file(file, cause));
    }
    entries.retain(|entry| is_data(entry));
    Ok(entries)
}

/// Databricks marks a write with `_started_ID`, and then `_committed_ID`, which lists the files that it added and
/// removed. The files of a write have `-tid-ID-` in their names, and stay for two days after they stop counting.
fn left_over(entries: &[PathBuf]) -> Option<&PathBuf> {
    let ids =
        |mark| HashSet::<_>::from_iter(entries.iter().filter_map(|it| it.file_name()?.to_str()?.strip_prefix(mark)));
    let (started, committed) = (ids("_started_"), ids("_committed_"));
    let folder = entries.first()?.parent()?;
    let commits = committed.iter().filter_map(|id| fs::read_to_string(folder.join(format!("_committed_{id}"))).ok());
    let commits = Vec::from_iter(commits);
    let lists = commits.iter().filter_map(|commit| commit.split_once("\"removed\"")?.1.split(']').next());
    let removed = HashSet::<_>::from_iter(lists.flat_map(|list| list.split('"')));
    entries.iter().find(|entry| {
        let name = file_name(entry);
        let id = name.split_once("-tid-").and_then(|(_, rest)| rest.split('-').next());
        let is_unfinished = id.is_some_and(|id| started.contains(id) && !committed.contains(id));
        (is_unfinished || removed.contains(&*name)) && is_data(entry)
    })
}

fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn table_format(folder: &Path) -> Option<&'static str> {
    let snapshots = list(&folder.join("metadata")).unwrap_or_default();
    let is_iceberg = snapshots.iter().any(|file| file_name(file).contains(".metadata.json"));
    let has = |name| folder.join(name).is_dir();
    let formats = [(has("_delta_log"), "a Delta"), (is_iceberg, "an Iceberg"), (has(".hoodie"), "a Hudi")];
    formats.into_iter().find_map(|(is, format)| is.then_some(format))
}

fn is_data(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    if path.is_dir() {
        return !name.starts_with('.') && (!name.starts_with('_') || name.contains('='));
    }
    let is_hidden =
        name.starts_with(['.', '~']) || name.starts_with('_') && !matches!(extension, Some("csv" | "parquet"));
    let is_paperwork = extension.is_some_and(|it| PAPERWORK.contains(&it))
        || name.starts_with("manifest") && extension.is_none_or(|it| it == "json")
        || ["readme", "readme.txt", "thumbs.db", "desktop.ini"].contains(&name.as_str());
    !is_hidden && !is_paperwork
}

/// The column and value of a folder named `k=v`.
fn partition_of(path: &Path) -> Option<(String, Option<String>)> {
    let name = file_name(path);
    let (column, value) = name.split_once('=').filter(|_| path.is_dir())?;
    Some((unescape(column), (value != NULL_PARTITION).then(|| unescape(value))))
}

/// Reads each `%3A`. Text that is no such escape stands for itself.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digits = piece.get(..2).filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.into())
}

fn table_name(path: &Path) -> String {
    let name = file_name(path);
    let is_suffix = |suffix: &str| {
        let known = ["parquet", "parq", "pq", "csv", "tsv", "psv", "txt", "dat", "bcp", "rpt", "snappy", "zstd", "gz"];
        known.iter().any(|known| known.eq_ignore_ascii_case(suffix))
    };
    let mut stem = name.as_str();
    while let Some((rest, _)) = stem.rsplit_once('.').filter(|(_, suffix)| is_suffix(suffix)) {
        stem = rest;
    }
    stem.into()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
