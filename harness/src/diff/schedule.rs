//! Which dataset each trial gets.
//!
//! The opening comes first and needs no search. Then come the witnesses, and then random datasets, in turn with
//! variations on those that the search kept. A real engine also gets the listed datasets in a second row order.

use std::ops::Range;

use sqlparity_emulation::Script;
use sqlparity_emulation::outcome::{Dataset, Outcomes};
use sqlparity_generators::{Aim, Effort, Sampler, Variations, aim, reordered, scouts};

use super::Bench;
use crate::compare::Comparer;
use crate::emulator::calling;
use crate::judge::tells_apart;

/// One random dataset in this many is the one before it, with its rows in another order.
const REORDER_EVERY: u64 = 8;
/// A large script's opening takes this share of its trials, up to a limit.
const SCOUT_SHARE: u64 = 4;
const MOST_SCOUTS: u64 = 64;
const LEAST_RANDOM: usize = 32;

pub(super) struct Schedule<'a> {
    bench: &'a Bench<'a>,
    /// The opening, then the witnesses of each aim.
    pub listed: Vec<Dataset>,
    /// Those of the listed that are there only to spare the search.
    pub scouts: Range<usize>,
    second_orders: Vec<Dataset>,
    /// The original's first.
    pub aims: Vec<Aim>,
}

/// One per thread.
pub(super) struct Dealer<'a> {
    schedule: &'a Schedule<'a>,
    sampler: Sampler,
    variations: Vec<Variations>,
}

impl<'a> Schedule<'a> {
    /// The user's own rows, then the tables as the schema leaves them, on which a target refuses bad code at once.
    /// A large script's search is dear, so some datasets that need none follow, on which most wrong conversions fail.
    pub fn opening(bench: &'a Bench<'a>) -> Self {
        let bare = bench.case.aimed.then(|| bench.job.schema.seed().clone());
        let mut listed: Vec<_> = bench.own_rows.iter().cloned().chain(bare).collect();
        let first_scout = listed.len();
        if bench.case.aimed && bench.is_large() {
            let count = (bench.trials() / SCOUT_SHARE).min(MOST_SCOUTS) as usize;
            listed.extend(scouts(&bench.generator, &bench.original, bench.case.seed).take(count));
        }
        Self { bench, scouts: first_scout..listed.len(), listed, second_orders: Vec::new(), aims: Vec::new() }
    }

    /// Runs the search. The trials of the opening keep their numbers.
    pub fn whole(bench: &'a Bench<'a>) -> Self {
        let mut schedule = Self::opening(bench);
        if bench.case.aimed {
            let (aim, conversion) = match bench.emulated_conversion() {
                Some(script) => rayon::join(|| bench.aim_at(&bench.original), || Some(bench.aim_at(&script))),
                None => (bench.aim_at(&bench.original), None),
            };
            let conversion = conversion.filter(|_| !aim.is_endless);
            schedule.aims = [aim].into_iter().chain(conversion).collect();
        }
        schedule.listed.extend(schedule.aims.iter().flat_map(|aim| &aim.witnesses).map(|witness| witness.data.clone()));
        if !bench.target.info().emulated {
            let changed = |data| Some(reordered(data)).filter(|other| other != data);
            schedule.second_orders = schedule.listed.iter().filter_map(changed).collect();
        }
        schedule
    }

    pub fn dealer(&self) -> Dealer<'_> {
        let variations = self.aims.iter().map(Aim::variations).collect();
        Dealer { schedule: self, sampler: self.bench.generator.sampler(), variations }
    }

    /// However dear they are, the listed run in both row orders, and so do some random datasets.
    pub fn least_trials(&self) -> u64 {
        (self.listed.len() + self.second_orders.len() + self.second_orders.len().max(LEAST_RANDOM)) as u64
    }

    /// The datasets on which to test a cause, and to look for further faults.
    pub fn evidence(&self) -> impl Iterator<Item = Dataset> {
        let budget = self.bench.budget();
        let (before, scouts) = (&self.listed[..self.scouts.start], &self.listed[self.scouts.clone()]);
        let listed = before.iter().chain(&self.listed[self.scouts.end..]).chain(scouts);
        let listed = listed.take(budget.listed_evidence).cloned();
        let mut dealer = self.dealer();
        listed.chain((0..budget.further_evidence).map(move |number| dealer.further(number)))
    }
}

impl Dealer<'_> {
    pub fn dataset(&mut self, trial: u64) -> Dataset {
        let Schedule { listed, second_orders, .. } = self.schedule;
        let Some(later) = trial.checked_sub(listed.len() as u64) else { return listed[trial as usize].clone() };
        match second_orders.get((later / 2) as usize) {
            Some(data) if later % 2 == 1 => data.clone(),
            Some(_) => self.further(later / 2),
            None => self.further(later - second_orders.len() as u64),
        }
    }

    fn further(&mut self, number: u64) -> Dataset {
        let (seed, sources) = (self.schedule.bench.case.seed, self.variations.len() as u64 + 1);
        let (source, number) = ((number % sources) as usize, number / sources);
        if let Some(variations) = self.variations.get_mut(source) {
            return variations.dataset(seed, number);
        }
        let repeats = number % REORDER_EVERY == REORDER_EVERY - 1;
        let data = self.sampler.dataset(seed, number - number / REORDER_EVERY - u64::from(repeats));
        if repeats { reordered(&data) } else { data }
    }
}

impl Bench<'_> {
    pub fn aim_at(&self, script: &Script) -> Aim {
        let comparer = Comparer::reflexive(&self.job.schema, &self.case.rules).for_errors_of(&self.original, false);
        let apart =
            |data: &Dataset, original: &Outcomes, mutant: &Outcomes| tells_apart(&comparer, data, original, mutant);
        aim(&self.generator, script, self.case.seed, Effort(self.case.effort), &apart)
    }

    /// The conversion, if it is other code that runs on the source's tables, so that data can be aimed at it.
    fn emulated_conversion(&self) -> Option<Script> {
        let is_same_dialect = self.target.info().name == self.case.from.name();
        let is_copy =
            self.case.converted.workflow().is_none() && self.case.converted.text() == self.case.original.text();
        let script = (is_same_dialect && !is_copy).then(|| calling::script(&self.job, &self.job.schema).ok())?;
        script.filter(|script| script.refusals().is_empty())
    }
}
