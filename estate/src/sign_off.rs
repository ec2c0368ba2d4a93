//! A person's acceptance of a `review`, which holds for as long as what they looked at stays the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlparity_harness::{InputError, Sides, Verdict};
use sqlparity_reports::record::{Entry, Record, SignOff};

use crate::stored::Format;

pub const SIGN_OFFS_FILE: &str = "sqlparity-sign-offs.json";
const FORMAT: Format = Format { name: "sqlparity sign-offs", version: 1 };

pub struct SignOffs {
    path: PathBuf,
    contents: Contents,
}

#[derive(Clone, Copy)]
pub struct Signature<'a> {
    pub by: &'a str,
    pub why: &'a str,
    pub time: SystemTime,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    objects: BTreeMap<String, Signed>,
}

#[derive(Serialize, Deserialize)]
struct Signed {
    by: String,
    date: String,
    why: String,
    #[serde(flatten)]
    hashes: Sides<Option<String>>,
    /// The reasons for review that were accepted.
    reasons: Vec<String>,
}

impl SignOffs {
    /// Those in an estate's folder, which need not have any.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(SIGN_OFFS_FILE);
        Ok(Self { contents: FORMAT.read(&path)?.unwrap_or_default(), path })
    }

    /// Gives the entry its sign-off, if it has one. Its hashes must be set.
    pub fn apply(&self, entry: &mut Entry) {
        entry.sign_off = self.contents.objects.get(&entry.name).map(|signed| SignOff {
            by: signed.by.clone(),
            date: signed.date.clone(),
            reason: signed.why.clone(),
            stale: !signed.covers(entry),
        });
    }

    /// Signs off the entry that `object` names, writes the file, and says what was accepted.
    pub fn sign(&self, record: &Record, object: &str, signature: Signature) -> Result<String, InputError> {
        let entry = match (record.entries.iter().find(|entry| entry.name == object), &record.entries[..]) {
            (Some(entry), _) | (None, [entry]) => entry,
            (None, entries) => {
                let names = Vec::from_iter(entries.iter().map(|entry| entry.name.as_str())).join(", ");
                return Err(self.error(format!("{object} could be any of these, so name one: {names}")));
            }
        };
        let objection = match entry.verdict() {
            _ if entry.nondeterminism.is_some() => Some("is not converted the same way each time"),
            Some(Verdict::Review) => None,
            Some(Verdict::Pass) => Some("passes"),
            Some(Verdict::Fail) => Some("fails"),
            None => Some("has no verdict"),
        };
        if let Some(objection) = objection {
            return Err(self.error(format!("only a review can be signed off, and {} {objection}", entry.name)));
        }
        let (Signature { by, why, time }, reasons) = (signature, reasons(entry));
        let accepted = String::from_iter(reasons.iter().map(|reason| format!("\n  {reason}")));
        let date = DateTime::<Utc>::from(time).date_naive().to_string();
        let signed = Signed { by: by.into(), date, why: why.into(), hashes: entry.hashes.clone(), reasons };
        FORMAT.update(&self.path, |Contents { objects }| Ok(objects.insert(entry.name.clone(), signed)))?;
        Ok(format!("signed off {} in {}, for:{accepted}", entry.name, self.path.display()))
    }

    /// Removes a sign-off, whether or not its object still exists, writes the file, and says so.
    pub fn withdraw(&self, object: &str) -> Result<String, InputError> {
        FORMAT.update(&self.path, |Contents { objects }| {
            objects.remove(object).ok_or_else(|| {
                let names = Vec::from_iter(objects.keys().map(String::as_str)).join(", ");
                let others = if names.is_empty() { "nothing is".into() } else { format!("these are: {names}") };
                self.error(format!("{object} is not signed off; {others}"))
            })
        })?;
        Ok(format!("withdrew the sign-off of {object} from {}", self.path.display()))
    }

    fn error(&self, cause: String) -> InputError {
        InputError::in_file(&self.path, cause)
    }
}

impl Signed {
    /// A reason counts as often as it comes: a second tie is not the one that was accepted.
    fn covers(&self, entry: &Entry) -> bool {
        let now = reasons(entry);
        let count = |reasons: &[String], reason: &String| reasons.iter().filter(|it| *it == reason).count();
        self.hashes == entry.hashes && now.iter().all(|reason| count(&now, reason) <= count(&self.reasons, reason))
    }
}

/// Without their lines, which move when another object in the file changes.
fn reasons(entry: &Entry) -> Vec<String> {
    let reasons = entry.report.iter().flat_map(|report| &report.reasons);
    reasons.map(|reason| format!("{}: {}", reason.kind, reason.message)).collect()
}
