//! The search for witnesses: datasets on which a mutant has an outcome that the original cannot have.
//!
//! It works as a coverage-guided fuzzer does. The `lab` runs the script with probes, each run is boiled down to
//! `features`, and the `corpus` keeps the best dataset for each feature. `explore` grows the corpus: by sampling, by
//! an `edit` of a member, and by walking one cell to a comparison's boundary. `hunt` tries each mutant on the members
//! that reach its site, and on edits of them. `cover` puts the findings in order. A long script is searched in
//! `parts`, and then gets a `sweep`, which shares each run among many conditions or many flips.
//!
//! Work is counted in fuel and never in time, so the result is a pure function of the arguments.

mod campaign;
mod corpus;
mod cover;
mod edit;
mod explore;
mod features;
mod hunt;
mod lab;
mod minimal;
mod parts;
mod sweep;

use std::collections::BTreeSet;
use std::sync::Arc;

use sqlparity_emulation::hazards::{Flip, Site};
use sqlparity_emulation::plan::Probe;
use sqlparity_emulation::{Dataset, Outcomes, Script, Span};

use self::campaign::Campaign;
use self::edit::{Editor, Focus};
use crate::Generator;
use crate::dice::Dice;

/// Searches for data that reaches every part of the script, and that tells it from each of its mutants.
pub fn aim(generator: &Generator, script: &Script, seed: u64, effort: Effort, tells_apart: &TellsApart) -> Aim {
    let gathered = parts::gather(generator, script, tells_apart, |part| {
        // A part needs the full effort: a quarter misses half the boundaries inside nested IFs.
        let mut campaign = Campaign::new(&part.generator, &part.script, seed, effort, tells_apart);
        campaign.run(Vec::new());
        campaign.witnesses()
    });
    let mut campaign = Campaign::new(generator, script, seed, effort, tells_apart);
    campaign.run(gathered.witnesses);
    let witnesses = campaign.witnesses();
    let members = campaign.corpus.members().into_iter().filter(|trial| trial.is_telling());
    let stock = members.map(|trial| trial.data.clone()).chain(witnesses.iter().map(|witness| witness.data.clone()));
    Aim {
        stock: stock.collect(),
        witnesses,
        sites: campaign.grades(),
        is_endless: campaign.is_endless(),
        futile_writes: campaign.corpus.futile_writes().map(|probe| probe.span).collect(),
        reached: campaign.corpus.reached,
        runs: campaign.lab.runs,
        by_part: gathered.by_part,
        generator: generator.clone(),
        script: script.clone(),
    }
}

/// Datasets that need no search, and on which most plain faults show. Every third is made to join.
pub fn scouts(generator: &Generator, script: &Script, seed: u64) -> impl Iterator<Item = Dataset> + use<> {
    let (mut editor, seed) = (Editor::new(generator, script), seed.wrapping_add(u64::MAX / 3));
    (0..).map(move |number| match number % 3 {
        0 => editor.chain(&mut Dice::new(seed, number)),
        _ => editor.sampler.dataset(seed, number),
    })
}

/// Whether the mutant, whose outcomes come last, has one that the original cannot have.
pub type TellsApart<'a> = dyn Fn(&Dataset, &Outcomes, &Outcomes) -> bool + Sync + 'a;

/// What a search found.
pub struct Aim {
    /// The most telling datasets first, so that any prefix is a good use of a slow target. Those towards the end
    /// witness nothing new, but give varied results.
    pub witnesses: Vec<Witness>,
    /// In order of position.
    pub sites: Vec<(Site, Grade)>,
    /// The probes that had a hit on some dataset.
    pub reached: BTreeSet<Probe>,
    /// The statements that made the script fail whenever they had rows to write.
    pub futile_writes: Vec<Span>,
    /// Whether the search gave up because every run of the script ran out of fuel.
    pub is_endless: bool,
    /// How often the whole script or a mutant of it ran.
    pub runs: u64,
    /// The witnesses to hazards in each part of a long script.
    by_part: Vec<Vec<Witness>>,
    /// What variations start from.
    stock: Arc<[Dataset]>,
    generator: Generator,
    script: Script,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub data: Dataset,
    /// The mutants that it is known to tell from the original, hazards before slips.
    pub flips: Vec<Flip>,
}

/// How well a site was exercised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Grade {
    /// One of its mutants has a witness.
    Witnessed,
    /// The rule cannot matter there, whatever the data.
    Inert,
    /// It was evaluated on real operands, but no witness was found.
    Masked,
    /// None of its probes ever had a hit.
    Unexercised,
}

/// How much work a search may do, in percent of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

/// Draws datasets from around those that a search found, so that they too get past selective filters.
pub struct Variations {
    stock: Arc<[Dataset]>,
    editor: Editor,
}

impl Aim {
    /// Each thread needs its own.
    pub fn variations(&self) -> Variations {
        Variations { stock: self.stock.clone(), editor: Editor::new(&self.generator, &self.script) }
    }

    /// A few shrunk datasets that between them witness every hazard's flip that has a witness. Slips are left out.
    pub fn minimal(&self, tells_apart: &TellsApart) -> Vec<Witness> {
        minimal::minimal(self, tells_apart)
    }
}

impl Variations {
    /// A pure function of its arguments.
    pub fn dataset(&mut self, seed: u64, number: u64) -> Dataset {
        let dice = &mut Dice::new(!seed, number);
        let Some(mut data) = dice.pick(&self.stock).cloned() else { return self.editor.sampler.dataset(seed, number) };
        if let Some(other) = dice.pick(&self.stock).filter(|_| dice.percent(40)) {
            data = self.editor.splice(&data, other);
        }
        (0..=dice.below(3)).fold(data, |data, _| self.editor.edit(&data, &Focus::default(), dice))
    }
}

impl Effort {
    fn of(self, usual: u64) -> u64 {
        usual.saturating_mul(self.0.into()).div_ceil(100)
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self(100)
    }
}
