//! Shares the work out between exploring and hunting, and decides when to stop.

use std::collections::BTreeMap;
use std::rc::Rc;

use sqlparity_emulation::hazards::Site;
use sqlparity_emulation::plan::Probe;
use sqlparity_emulation::{Dataset, Script, Work};

use super::corpus::Corpus;
use super::edit::Editor;
use super::hunt::Quarry;
use super::lab::{Lab, Trial};
use super::{Effort, Grade, TellsApart, Witness};
use crate::Generator;
use crate::dice::Dice;

pub struct Campaign<'a> {
    pub lab: Lab<'a>,
    pub editor: Editor,
    pub dice: Dice,
    pub corpus: Corpus,
    pub quarry: Quarry,
    pub effort: Effort,
    /// How often each condition has been approached.
    pub approaches: BTreeMap<Probe, u64>,
    pub script: Script,
    /// The datasets that came from the script's parts, if it has any.
    pub proposed: Vec<Rc<Trial>>,
    /// What each of those cost on average, if they do the work of a whole search.
    run_cost: Option<u64>,
    seed: u64,
    samples: u64,
}

/// The budget, in fuel: so much for any script and so much for each mutant, up to a ceiling.
const BASE_FUEL: u64 = 2_000_000;
const FUEL_PER_MUTANT: u64 = 25_000;
const MOST_FUEL: u64 = 40_000_000;
/// Beyond this many mutants a script is large, and each further one raises the ceiling, up to a limit.
const LARGE: usize = 1_500;
const CEILING_PER_MUTANT: u64 = 20_000;
const HIGHEST_CEILING: u64 = 400_000_000;
/// A script whose every run is long still gets this many, under the same ceiling.
const LEAST_RUNS: u64 = 1_000;
/// One whose parts have been searched gets only this many, for what lies between the parts.
const RUNS_AFTER_PARTS: u64 = 100;
/// Unless they witness fewer than one in this many of its mutants.
const LEAST_SHARE_OF_PARTS: usize = 5;
/// While a site is unreached the search goes on this many times as long. For a hazard, it would cost the user a review.
const SLIP_OVERTIME: u64 = 2;
const HAZARD_OVERTIME: u64 = 4;
/// The budget is handed out in this many slices, so that no part of the search starves another.
const SLICES: u64 = 40;
const TIE_SLICES: u64 = 4;
const AWKWARD_SLICES: u64 = 6;
const QUIET_ROUNDS: u64 = 4;
const QUIET_ROUNDS_IF_UNREACHED: u64 = 40;

impl<'a> Campaign<'a> {
    pub fn new(
        generator: &Generator,
        script: &Script,
        seed: u64,
        effort: Effort,
        tells_apart: &'a TellsApart<'a>,
    ) -> Self {
        Self {
            lab: Lab::new(script, tells_apart),
            editor: Editor::new(generator, script),
            dice: Dice::new(seed, u64::MAX),
            corpus: Corpus::default(),
            quarry: Quarry::default(),
            effort,
            approaches: BTreeMap::new(),
            script: script.clone(),
            proposed: Vec::new(),
            run_cost: None,
            seed,
            samples: 0,
        }
    }

    pub fn run(&mut self, proposed: Vec<Witness>) {
        // One odd dataset may make a loop endless, but if the plainest kind does too, any will.
        self.sample();
        if !self.lab.has_finished_a_run() {
            let data = self.editor.chain(&mut self.dice);
            self.consider(data);
        }
        self.quarry.update(self.lab.sites());
        if !proposed.is_empty() && !self.is_endless() {
            self.adopt(proposed);
        }
        if self.is_large() && !self.is_endless() {
            self.reach(self.slices(SLICES / 2));
            self.update_sites();
            self.sweep(self.slices(SLICES / 2));
        }
        let mut quiet_rounds = 0;
        while !self.is_endless() {
            let (progress, is_overtime) = (self.corpus.progress, self.lab.spent >= self.budget());
            self.explore(self.slices(1));
            self.rescue_writes(self.slices(1));
            let approached = self.approach_conditions(self.slices(1));
            self.update_sites();
            let hunted = self.hunt(self.slices(if is_overtime { 1 } else { 3 }), is_overtime || self.is_divided());
            quiet_rounds = if self.corpus.progress > progress { 0 } else { quiet_rounds + 1 };

            let coverage = self.script.flow().coverage(&self.corpus.reached);
            let misses_code = coverage.unreached(None).next().is_some() || self.corpus.futile_writes().next().is_some();
            let is_unexercised =
                |site: &&Site| self.grade(site) == Grade::Unexercised && coverage.excuse(site.span).is_none();
            let unreached: Vec<&Site> = self.quarry.sites.iter().filter(is_unexercised).collect();
            let patience = if unreached.is_empty() && !misses_code { QUIET_ROUNDS } else { QUIET_ROUNDS_IF_UNREACHED };
            let overtime = |site: &&Site| if site.hazard.is_slip() { SLIP_OVERTIME } else { HAZARD_OVERTIME };
            let factor =
                unreached.iter().map(overtime).chain(misses_code.then_some(HAZARD_OVERTIME)).max().unwrap_or(1);
            let is_quiet = !approached && !hunted && quiet_rounds >= self.effort.of(patience);
            let least = if factor == HAZARD_OVERTIME { self.undivided_budget() } else { 0 };
            let most = self.budget().saturating_mul(factor).max(least).min(self.effort.of(self.ceiling() * 2));
            if is_quiet || self.lab.spent >= most {
                break;
            }
        }
        self.try_awkward_values(self.slices(AWKWARD_SLICES));
        self.provoke_ties(self.slices(TIE_SLICES));
        self.update_sites();
    }

    pub fn grades(&self) -> Vec<(Site, Grade)> {
        self.quarry.sites.iter().map(|site| (site.clone(), self.grade(site))).collect()
    }

    /// Runs the original, and offers the dataset to the corpus.
    pub fn consider(&mut self, data: Dataset) -> Rc<Trial> {
        let trial = Rc::new(self.lab.try_original(data));
        self.corpus.offer(&trial);
        trial
    }

    pub fn sample(&mut self) -> Rc<Trial> {
        let data = self.editor.sampler.dataset(self.seed, self.samples);
        self.samples += 1;
        self.consider(data)
    }

    /// What will have been spent when so many more slices of the budget are gone.
    pub fn slices(&self, count: u64) -> u64 {
        self.lab.spent + self.budget() / SLICES * count + 1
    }

    /// Whether the script has burnt two tanks of fuel, and not finished once.
    pub fn is_endless(&self) -> bool {
        !self.lab.has_finished_a_run() && self.lab.spent > Work::MOST.fuel * 3 / 2
    }

    pub fn is_divided(&self) -> bool {
        self.run_cost.is_some()
    }

    /// Runs the whole script on the witnesses of its parts, and finds which hazards still show. The budget starts after.
    fn adopt(&mut self, proposed: Vec<Witness>) {
        let before = self.lab.spent;
        for witness in &proposed {
            if self.lab.spent < HIGHEST_CEILING && !self.is_endless() {
                let trial = self.consider(witness.data.clone());
                self.proposed.push(trial);
            }
        }
        let shown: usize = proposed.iter().map(|witness| witness.flips.len()).sum();
        self.run_cost = (shown * LEAST_SHARE_OF_PARTS >= self.quarry.mutants.len())
            .then(|| (self.lab.spent - before) / self.proposed.len().max(1) as u64);
        self.update_sites();
        for (witness, trial) in proposed.iter().zip(self.proposed.clone()) {
            for flip in witness.flips.iter().filter(|flip| !flip.hazard.is_slip()) {
                if let Some(at) = self.quarry.position(flip).filter(|_| self.lab.spent < self.ceiling()) {
                    self.test(at, &trial);
                }
            }
        }
        if self.lab.has_finished_a_run() {
            self.lab.spent = before;
        }
    }

    /// A statement brings its probes when it is first reached, and dynamic SQL brings new sites.
    fn update_sites(&mut self) {
        if self.lab.has_met_new_sites() {
            self.quarry.update(self.lab.sites());
        }
    }

    fn budget(&self) -> u64 {
        let whole = self.undivided_budget();
        self.run_cost.map_or(whole, |cost| self.effort.of(cost * RUNS_AFTER_PARTS).min(whole))
    }

    fn undivided_budget(&self) -> u64 {
        let for_mutants = BASE_FUEL + FUEL_PER_MUTANT * self.quarry.mutants.len() as u64;
        let for_runs = self.lab.spent / self.lab.runs.max(1) * LEAST_RUNS;
        self.effort.of(for_mutants.max(for_runs).min(self.ceiling()))
    }

    fn ceiling(&self) -> u64 {
        (MOST_FUEL + CEILING_PER_MUTANT * self.quarry.mutants.len().saturating_sub(LARGE) as u64).min(HIGHEST_CEILING)
    }

    fn is_large(&self) -> bool {
        self.quarry.mutants.len() > LARGE || self.is_divided()
    }

    fn grade(&self, site: &Site) -> Grade {
        if self.quarry.is_witnessed(site) {
            Grade::Witnessed
        } else if site.inert.is_some() {
            Grade::Inert
        } else if site.probes.iter().any(|probe| self.corpus.reached.contains(probe)) {
            Grade::Masked
        } else {
            Grade::Unexercised
        }
    }
}
