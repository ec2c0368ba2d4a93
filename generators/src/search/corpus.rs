//! The best dataset so far for each feature.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use sqlparity_emulation::plan::{Probe, ProbeKind};

use super::features::{Feature, SIDES, features};
use super::lab::{Standing, Trial};
use crate::dice::Dice;

#[derive(Default)]
pub struct Corpus {
    /// In the order in which their features were found.
    champions: Vec<Champion>,
    by_feature: FxHashMap<Feature, usize>,
    pub reached: BTreeSet<Probe>,
    /// Goes up with each new feature, and each time that the distance to a boundary halves.
    pub progress: usize,
    /// For each write that has run: whether it had rows, and whether that run went as written.
    writes: BTreeSet<(Probe, bool, bool)>,
}

struct Champion {
    trial: Rc<Trial>,
    distance: f64,
}

impl Corpus {
    pub fn offer(&mut self, trial: &Rc<Trial>) {
        let writes = trial.readings.iter().filter(|(probe, _)| probe.kind == ProbeKind::Write);
        self.writes.extend(writes.map(|(probe, reading)| (*probe, reading.hits > 0, trial.goes_as_written())));
        for (feature, distance) in features(trial) {
            let challenger = || Champion { trial: trial.clone(), distance };
            let Some(champion) = self.by_feature.get(&feature).map(|&at| &mut self.champions[at]) else {
                if let Feature::Hits(probe, _) | Feature::Truth(probe, _) = feature {
                    self.reached.insert(probe);
                }
                self.by_feature.insert(feature, self.champions.len());
                self.champions.push(challenger());
                self.progress += 1;
                continue;
            };
            self.progress += usize::from(distance < champion.distance / 2.0);
            if (Reverse(distance), merit(trial)) > (Reverse(champion.distance), merit(&champion.trial)) {
                *champion = challenger();
            }
        }
    }

    pub fn champion(&self, feature: Feature) -> Option<&Rc<Trial>> {
        self.by_feature.get(&feature).map(|&at| &self.champions[at].trial)
    }

    /// Those nearest to each side of a condition's boundary, and those for each of its truth values.
    pub fn champions_of(&self, probe: Probe) -> impl Iterator<Item = &Rc<Trial>> {
        let sides = SIDES.map(|side| Feature::Side(probe, side));
        sides
            .into_iter()
            .chain([true, false].map(|truth| Feature::Truth(probe, truth)))
            .filter_map(|it| self.champion(it))
    }

    /// The writes with which the script has succeeded only when they had no rows, and failed when they had some.
    pub fn futile_writes(&self) -> impl Iterator<Item = Probe> {
        let failed = self.writes.iter().filter(|&&(_, has_rows, succeeds)| has_rows && !succeeds).map(|it| it.0);
        failed.filter(|&it| self.writes.contains(&(it, false, true)) && !self.writes.contains(&(it, true, true)))
    }

    /// Whether the probe had a hit, or at least a NULL.
    pub fn has_evaluated(&self, probe: Probe) -> bool {
        self.reached.contains(&probe) || self.by_feature.contains_key(&Feature::Null(probe))
    }

    /// Each dataset once, the best first.
    pub fn members(&self) -> Vec<Rc<Trial>> {
        let mut members: Vec<Rc<Trial>> = self.champions.iter().map(|champion| champion.trial.clone()).collect();
        members.sort_unstable_by_key(|trial| trial.id);
        members.dedup_by_key(|trial| trial.id);
        members.sort_by_cached_key(|trial| Reverse(merit(trial)));
        members
    }
}

/// One of the trials, and more often one of the first.
pub fn favour<'a>(trials: &'a [Rc<Trial>], dice: &mut Dice) -> Option<&'a Rc<Trial>> {
    (!trials.is_empty()).then(|| &trials[dice.below(trials.len()).min(dice.below(trials.len()))])
}

/// A row shows a fault only if it gets all the way through, and among few rows an edit is likely to hit that row.
fn merit(trial: &Trial) -> (bool, usize, Standing, Reverse<usize>) {
    (trial.standing >= Standing::Open, trial.flow, trial.standing, Reverse(trial.row_count))
}
