//! Which objects a run reports on.

use std::collections::BTreeMap;
use std::str::FromStr;

use sqlparity_harness::{InputError, digest};
use sqlparity_reports::record::Shard;
use xxhash_rust::xxh3::xxh3_64;

use crate::baseline::Baseline;
use crate::config::Pattern;
use crate::estate::Estate;
use crate::inventory::{Kind, ObjectId};

/// The kind of an entry for a file in which no object could be read.
pub(super) const FILE: &str = "file";

/// An object is chosen if it meets every filter that is set.
#[derive(Default)]
pub struct Selection {
    pub names: Vec<Pattern>,
    pub kinds: Vec<Kind>,
    /// Keeps the objects that differ from the baseline, and those that use one.
    pub changed: bool,
    pub share: Option<Share>,
}

/// One of several parts of a run, written `I/N`.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// From 1.
    index: usize,
    count: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Object(ObjectId),
    /// A file with an error and no object.
    BadFile(usize),
}

impl Estate {
    /// In the order of the report.
    pub(super) fn select(
        &self,
        by: &Selection,
        baseline: &Baseline,
        circumstances: &str,
    ) -> Result<(Vec<Subject>, Option<Shard>), InputError> {
        let inventory = &self.inventory;
        if by.changed && !baseline.exists() {
            return Err(InputError::in_file(
                baseline.path(),
                "--changed needs this file: `sqlparity baseline` writes it",
            ));
        }
        let is_changed = by.changed.then(|| {
            let differs = |&id: &ObjectId| !baseline.has(&inventory.objects[id].name, &self.hashes(id));
            inventory.users_of((0..inventory.objects.len()).filter(|&id| self.is_reported(id)).filter(differs))
        });
        let is_chosen = |subject: &Subject| match *subject {
            Subject::Object(id) => {
                (by.names.is_empty() || by.names.iter().any(|pattern| self.matches(pattern, id)))
                    && (by.kinds.is_empty() || by.kinds.contains(&inventory.objects[id].kind))
                    && is_changed.as_ref().is_none_or(|it| it[id])
            }
            Subject::BadFile(file) => {
                by.kinds.is_empty() && (by.names.is_empty() || by.names.iter().any(|it| it.matches(self.path(file))))
            }
        };
        let all = Vec::from_iter(self.subjects().into_iter().filter(is_chosen));
        // That nothing has changed is an answer, but a filter that matches nothing is a mistake.
        if all.is_empty() && !by.changed {
            return Err(InputError::in_file(
                &self.config.path,
                "no object is left to test: `sqlparity scan` lists them",
            ));
        }
        let Some(Share { index, count }) = by.share else { return Ok((all, None)) };

        // By name alone, so that an object stays in its shard, and in that shard's cache, as others come and go.
        let is_ours = |&at: &usize| xxh3_64(self.name(all[at]).as_bytes()) % count as u64 == index as u64 - 1;
        let positions = Vec::from_iter((0..all.len()).filter(is_ours));
        let state =
            |&subject: &Subject| format!("{} {:?}", self.name(subject), subject.object().map(|it| self.hashes(it)));
        let states = Vec::from_iter(all.iter().map(state));
        let run =
            digest(self.config.reader().text.lines().chain([circumstances]).chain(states.iter().map(String::as_str)));
        let subjects = positions.iter().map(|&at| all[at]).collect();
        Ok((subjects, Some(Shard { index, count, run, positions, total: all.len() })))
    }

    /// All that a whole run reports on.
    pub(super) fn subjects(&self) -> Vec<Subject> {
        let Self { config, inventory, .. } = self;
        let mut is_bad = Vec::from_iter(inventory.files.iter().map(|file| !file.errors.is_empty()));
        inventory.objects.iter().filter(|it| it.error.is_some()).for_each(|object| is_bad[object.file] = false);
        let is_excluded = |file: usize| config.exclude.iter().any(|pattern| pattern.matches(self.path(file)));
        let bad_files = (0..is_bad.len()).filter(|&file| is_bad[file] && !is_excluded(file)).map(Subject::BadFile);
        bad_files
            .chain(inventory.order.iter().copied().filter(|&id| self.is_reported(id)).map(Subject::Object))
            .collect()
    }

    /// The others only serve those that use them, and are tested there.
    pub(super) fn has_own_test(&self, id: ObjectId) -> bool {
        let object = &self.inventory.objects[id];
        let only_serves = matches!(object.kind, Kind::Type | Kind::Sequence | Kind::Synonym | Kind::JoinIndex);
        object.error.is_some() || (!only_serves && object.made_by.is_none())
    }

    pub(super) fn untested_note(&self) -> Option<String> {
        let mut counts = BTreeMap::<Kind, usize>::new();
        for (id, object) in self.inventory.objects.iter().enumerate().filter(|(_, it)| it.made_by.is_none()) {
            *counts.entry(object.kind).or_default() += usize::from(!self.has_own_test(id));
        }
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        let counts = Vec::from_iter(counts.map(|(kind, count)| format!("{} ({count})", kind.name()))).join(", ");
        (!counts.is_empty()).then(|| format!("these kinds are tested only through the objects that use them: {counts}"))
    }

    fn is_reported(&self, id: ObjectId) -> bool {
        self.has_own_test(id) && !self.config.exclude.iter().any(|pattern| self.matches(pattern, id))
    }

    pub(super) fn name(&self, subject: Subject) -> &str {
        match subject {
            Subject::Object(id) => &self.inventory.objects[id].name,
            Subject::BadFile(file) => self.path(file),
        }
    }
}

impl Subject {
    pub fn object(&self) -> Option<ObjectId> {
        match *self {
            Self::Object(id) => Some(id),
            Self::BadFile(_) => None,
        }
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let numbers = numbers.filter(|&(index, count)| (1..=count).contains(&index));
        numbers.map(|(index, count)| Self { index, count }).ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}
