//! Sets mutants of the original beside what the target did.

use std::cmp::Reverse;

use sqlparity_emulation::hazards::{Flip, Site};
use sqlparity_emulation::outcome::{Dataset, Outcome, Outcomes};
use sqlparity_emulation::plan::ProbeKind;
use sqlparity_emulation::{Reading, Runner, Script, Work};

use super::Place;
use crate::compare::{Comparer, Mode};
use crate::judge::{Judge, Observation, counted, ran, tells_apart};

/// What setting up a run and comparing its outcome cost, in the emulator's fuel.
const FUEL_PER_RUN: u64 = 1_000;
const MOST_SITES: usize = 200;

pub(crate) struct Mutants<'a> {
    runner: Runner,
    prober: Runner,
    across: Comparer<'a>,
    within_original: Comparer<'a>,
    /// The flips of the faults found so far. Every mutant has them too.
    pub accepted: Vec<Flip>,
    /// The work so far, in a measure that is the same on every machine.
    pub spent: u64,
}

impl<'a> Mutants<'a> {
    pub fn new(original: &Script, judge: &Judge<'a>) -> Self {
        Self {
            runner: Runner::new(original),
            prober: Runner::probing(original),
            across: judge.across.clone(),
            within_original: judge.within_original.clone(),
            accepted: Vec::new(),
            spent: 0,
        }
    }

    /// The sites, and whether this data evaluates each. Of a large script's, only those that are nearest to its rows.
    pub fn sites(&mut self, data: &Dataset) -> Vec<(Site, bool)> {
        self.prober.run(data);
        let (trace, mut sites) = (self.prober.trace(), self.prober.sites());
        let readings =
            |site: &Site| Vec::from_iter(site.probes.iter().filter_map(|it| Some((it.kind, trace.get(it)?))));
        if sites.len() > MOST_SITES {
            let nearness = |(kind, reading): (ProbeKind, &Reading)| match kind {
                ProbeKind::Statement => 1,
                ProbeKind::Condition if reading.passes == 0 => {
                    2 + usize::from(reading.operands.iter().any(|(a, b)| a == b))
                }
                _ => 3,
            };
            sites.sort_by_cached_key(|site| Reverse(readings(site).into_iter().map(nearness).max()));
            sites.truncate(MOST_SITES);
        }
        sites.into_iter().map(|site| (site.clone(), site.probes.is_empty() || !readings(&site).is_empty())).collect()
    }

    pub fn reproduces(&mut self, flips: &[Flip], seen: &Observation) -> bool {
        self.residue(flips, seen).is_none()
    }

    /// If the mutant and the conversion both fail, whether it is in the same way. Any two failures agree, so
    /// a slip that overflows would otherwise explain every error.
    pub fn fails_alike(&mut self, flips: &[Flip], seen: &Observation) -> bool {
        let class = |outcome: &Outcome| outcome.errors.first().map(|error| error.class);
        let Some(failure) = class(&seen.converted.first) else { return true };
        class(&self.run(&[flips, &self.accepted].concat(), seen, 1).first).is_none_or(|own| own == failure)
    }

    /// Where the conversion does something that this mutant cannot.
    pub fn residue(&mut self, flips: &[Flip], seen: &Observation) -> Option<Place> {
        let flips = [flips, &self.accepted].concat();
        if flips.is_empty() {
            return seen.fails.is_some().then(|| self.beyond(&seen.original, seen))?;
        }
        // Most of the time, the first outcome is enough.
        let plainest = self.run(&flips, seen, 1);
        self.beyond(&plainest, seen)?;
        let all = self.run(&flips, seen, Work::MOST.runs);
        self.beyond(&all, seen)
    }

    /// Whether these flips change what the original does, with the accepted flips on both sides.
    pub fn matters(&mut self, flips: &[Flip], seen: &Observation) -> bool {
        let accepted = self.accepted.clone();
        let mutant = self.run(&[flips, &accepted].concat(), seen, 1);
        let before = (!accepted.is_empty()).then(|| self.run(&accepted, seen, Work::MOST.runs));
        tells_apart(&self.within_original, &seen.data, before.as_ref().unwrap_or(&seen.original), &mutant)
    }

    /// Whether a conversion that behaved as this mutant does would fail on `data`, which is no larger than `seen`'s,
    /// with the accepted flips on both sides.
    pub fn predicts_failure(&mut self, flips: &[Flip], data: &Dataset, seen: &Observation) -> bool {
        let mut run =
            |flips: &[Flip], runs| self.runner.outcomes_within(flips, data, Work { runs, ..seen.allowance }).0;
        let (before, mutant) = (run(&self.accepted, Work::MOST.runs), run(&[flips, &self.accepted].concat(), 1));
        tells_apart(&self.within_original, data, &before, &mutant)
    }

    /// Whether the faults found before allow too many outcomes to list, so that they may account for anything.
    pub fn is_capped(&mut self, seen: &Observation) -> bool {
        let accepted = self.accepted.clone();
        !accepted.is_empty() && self.run(&accepted, seen, Work::MOST.runs).capped.is_some()
    }

    /// Whether a fault that was found before shows on this data.
    pub fn shows_accepted(&mut self, seen: &Observation) -> bool {
        let accepted = self.accepted.clone();
        !accepted.is_empty() && {
            let mutant = self.run(&accepted, seen, 1);
            tells_apart(&self.within_original, &seen.data, &seen.original, &mutant)
        }
    }

    fn run(&mut self, flips: &[Flip], seen: &Observation, runs: usize) -> Outcomes {
        let (outcomes, done) = self.runner.outcomes_within(flips, &seen.data, Work { runs, ..seen.allowance });
        self.spent += done.runs as u64 * FUEL_PER_RUN + done.fuel + self.runner.take_binding_fuel();
        outcomes
    }

    /// Where the first of the conversion's outcomes that is not among `allowed` differs.
    fn beyond(&self, allowed: &Outcomes, seen: &Observation) -> Option<Place> {
        counted(&seen.converted).find_map(|(converted, _)| {
            let mut place = None;
            for outcome in allowed.iter().filter(|outcome| ran(outcome)) {
                let mut comparison = self.across.on(&seen.data, Mode::Exact);
                comparison.loaded = seen.loaded.as_deref();
                let difference = comparison.difference(outcome, converted)?;
                place.get_or_insert_with(|| Place::of(&difference, outcome));
            }
            Some(place.unwrap_or_default())
        })
    }
}
