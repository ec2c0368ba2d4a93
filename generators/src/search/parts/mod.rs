//! Searches a long script a part at a time.
//!
//! Each of its runs is dear and it has many mutants, so one search of the whole would grow with the square of its
//! length. The `outline` cuts it into parts, each a short script of its own. Those are searched on all threads, and a
//! `graft` packs their witnesses into a few datasets, each of which tests many parts at once.
//!
//! A part only proposes data. One that is cut badly costs power, and can never change a verdict.

mod changes;
mod graft;
mod lists;
mod outline;

use rayon::prelude::*;
use sqlparity_emulation::{Runner, Script, Work};

use self::graft::Graft;
use self::outline::Outline;
use super::{TellsApart, Witness};
use crate::Generator;

/// The script with most of its text blanked out. Its spans, and so its sites, are those of the whole.
pub struct Part {
    pub number: usize,
    pub script: Script,
    pub generator: Generator,
}

#[derive(Default)]
pub struct Gathered {
    /// Their flips are those that showed in the parts.
    pub witnesses: Vec<Witness>,
    /// For each part, the witnesses to hazards that went into those.
    pub by_part: Vec<Vec<Witness>>,
}

/// So many parts are in memory at once.
const BATCH: usize = 32;
/// A part that needs more on empty tables has lost what ends a loop.
const MOST_WORK: Work = Work { runs: 1, fuel: 300_000 };

/// Packs the witnesses that `find` gives for each part. There are none if the script is short, or cannot be cut.
pub fn gather(
    generator: &Generator,
    script: &Script,
    tells_apart: &TellsApart,
    find: impl Fn(&Part) -> Vec<Witness> + Sync,
) -> Gathered {
    let Some(outline) = Outline::of(script) else { return Gathered::default() };
    let windows: Vec<_> = outline.windows().into_iter().enumerate().collect();
    let (mut graft, mut by_part) = (Graft::default(), Vec::new());
    for batch in windows.chunks(BATCH) {
        let found = batch.par_iter().with_max_len(1).map(|(number, window)| {
            let part = Part::new(*number, script.with_text(&outline.text_of(window.clone())), generator)?;
            Some((find(&part), part))
        });
        for found in found.collect::<Vec<_>>() {
            by_part.push(found.map_or_else(Vec::new, |(witnesses, part)| graft.add(&part, witnesses, tells_apart)));
        }
    }
    Gathered { witnesses: graft.finish(), by_part }
}

impl Part {
    fn new(number: usize, script: Script, whole: &Generator) -> Option<Self> {
        let ends =
            || Runner::new(&script).outcomes_within(&[], script.schema().seed(), MOST_WORK).0.first.halt.is_none();
        let generator = (script.refusals().is_empty() && ends()).then(|| whole.for_part(&script))??;
        Some(Self { number, script, generator })
    }
}
