//! Keeps each case's last verdict, with a digest of all that it depends on.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};
use sqlparity_harness::{Authority, Case, Content, Draft, EngineInfo, Error, digest, publish, read_bytes};
use sqlparity_reports::record::{Entry, Report};

use super::Options;

/// A server's state and version are not ours to know.
const LIVE: [&str; 2] = ["odbc", "databricks"];

pub(super) struct Cache {
    /// `None` if no verdict is to be kept.
    folder: Option<PathBuf>,
    is_read: bool,
    /// The part of the key that all cases share.
    circumstances: String,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    key: String,
    entry: Entry,
}

impl Cache {
    pub fn new(options: &Options, engine: &EngineInfo) -> Self {
        // Two builds from between releases have one version.
        let build = env::current_exe().and_then(fs::metadata).map(|file| file.len()).ok();
        let circumstances = (env!("CARGO_PKG_VERSION"), build, engine, options.out, &options.circumstances);
        let folder = (!LIVE.contains(&engine.name)).then(|| options.out.join(".cache"));
        Self { folder, is_read: !options.fresh, circumstances: format!("{circumstances:?}") }
    }

    /// A verdict is written as soon as it is reached, so an interrupted run loses none.
    pub fn get_or_test(
        &self,
        case: &Case,
        note: Option<&str>,
        test: impl FnOnce() -> Result<Entry, Error>,
    ) -> Result<Entry, Error> {
        let Some(folder) = self.folder.as_ref().filter(|_| matches!(case.authority, Authority::Emulator)) else {
            return test();
        };
        // A case is all that its verdict depends on, and its `Debug` form leaves out no field, present or future.
        let key = digest([self.circumstances.as_str(), &format!("{case:?}"), note.unwrap_or_default()]);
        let path = folder.join(digest([case.name.as_str()]) + ".json");
        let kept = || serde_json::from_slice::<Kept>(&read_bytes(&path, Content::Results).ok()?).ok();
        let has_its_data = |report: &Report| report.folder.as_ref().is_none_or(|it| Path::new(it).is_dir());
        let is_current = |kept: &Kept| kept.key == key && kept.entry.report.as_ref().is_some_and(has_its_data);
        if let Some(kept) = self.is_read.then(kept).flatten().filter(is_current) {
            return Ok(kept.entry);
        }
        let kept = Kept { key, entry: test()? };
        // A cache that cannot be written costs only time.
        _ = if kept.entry.report.as_ref().is_some_and(would_recur) {
            write(&path, &kept)
        } else {
            fs::remove_file(path)
        };
        Ok(kept.entry)
    }
}

/// Whether it owes nothing to the state of the machine.
fn would_recur(report: &Report) -> bool {
    let mut remarks = report.reasons.iter().map(|reason| &reason.message).chain(&report.notes);
    !remarks.any(|text| text.contains("time limit") || text.starts_with("cannot update"))
}

fn write(path: &Path, kept: &Kept) -> io::Result<()> {
    publish(&[Draft::new(path, &serde_json::to_vec(kept)?[..])?])
}
