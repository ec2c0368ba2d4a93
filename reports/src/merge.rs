//! Joins the JSON reports of a run's shards. Whatever could hide a lost result is refused.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use sqlparity_harness::{Content, InputError, read_text};

use crate::json;
use crate::record::{Record, Shard};

/// The record of the whole run, as one machine would have made it. A whole run's report may be given alone.
pub fn merge(first: &Path, others: &[PathBuf]) -> Result<Record, InputError> {
    let read =
        |path: &Path| json::read(&read_text(path, Content::Results)?).map_err(|cause| InputError::in_file(path, cause));
    let mut whole = read(first)?;
    if whole.shard.is_none() && others.is_empty() {
        return Ok(whole);
    }
    let (model, fail_on) = (shard(&whole, first)?, whole.fail_on);
    let mut parts = vec![(first, std::mem::replace(&mut whole, Record { fail_on, ..Record::default() }))];
    for path in others {
        parts.push((path, read(path)?));
    }
    let mut files = BTreeMap::new();
    let mut entries = BTreeMap::new();
    let mut names = BTreeSet::new();
    for (path, part) in parts {
        let refuse = |cause: String| Err(InputError::in_file(path, cause));
        let Shard { index, count, run, positions, total } = shard(&part, path)?;
        if count != model.count {
            return refuse(format!("it is one of {count} shards, and {} one of {}", first.display(), model.count));
        }
        if (&run, total, part.fail_on) != (&model.run, model.total, fail_on) {
            return refuse(format!("it is from another run than {}: inputs or settings differ", first.display()));
        }
        if let Some(earlier) = files.insert(index, path) {
            return refuse(format!("shard {index}/{count} is repeated: {} has it too", earlier.display()));
        }
        for (position, entry) in positions.into_iter().zip(part.entries) {
            let name = entry.name.clone();
            if !names.insert(name.clone()) || entries.insert(position, entry).is_some() {
                return refuse(format!("{name} overlaps with another shard's results"));
            }
        }
        whole.removed.extend(part.removed);
        whole.notes.extend(part.notes);
    }
    if let Some(lost) = (1..=model.count).find(|index| !files.contains_key(index)) {
        let cause = format!("shard {lost}/{} is missing: only {} of them were given", model.count, files.len());
        return Err(InputError::in_file(first, cause));
    }
    if entries.len() != model.total {
        let cause = format!("the shards hold {} of the run's {} results", entries.len(), model.total);
        return Err(InputError::in_file(first, cause));
    }
    for list in [&mut whole.removed, &mut whole.notes] {
        let mut seen = BTreeSet::new();
        list.retain(|text| seen.insert(text.clone()));
    }
    Ok(Record { entries: entries.into_values().collect(), ..whole })
}

fn shard(record: &Record, path: &Path) -> Result<Shard, InputError> {
    let refuse = |cause| InputError::in_file(path, cause);
    let shard = record.shard.clone().ok_or_else(|| refuse("it is the report of a whole run, not of a shard"))?;
    let is_sound = (1..=shard.count).contains(&shard.index)
        && shard.positions.len() == record.entries.len()
        && shard.positions.iter().all(|&position| position < shard.total);
    if is_sound { Ok(shard) } else { Err(refuse("it is damaged: its results do not match its \"shard\"")) }
}
