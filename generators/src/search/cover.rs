//! Puts the findings in the order in which a target should get them.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use sqlparity_emulation::Choice;
use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::plan::Probe;

use super::Witness;
use super::campaign::Campaign;
use super::features::{Feature, features};
use super::hunt::Catch;
use super::lab::{Standing, Trial};

/// The most witnesses that are spliced into one, and how many such bundles each is offered to.
const MOST_PARTS: usize = 6;
const OPEN_BUNDLES: usize = 3;
const BUNDLING_SLICES: u64 = 8;
const CROSS_CHECK_SLICES: u64 = 6;
/// How many datasets follow those that it takes to witness every mutant.
const EXTRAS: usize = 32;
/// An unreached branch costs a review, and a missed tie a wrong pass, so the datasets for them come
/// after no more than this many others.
const BEFORE_BRANCHES: usize = 48;
/// Among the extras, a second witness to a mutant is worth this many new features.
const SECOND_WITNESS: usize = 3;

impl Campaign<'_> {
    pub fn witnesses(&mut self) -> Vec<Witness> {
        let mut trials = self.cross_checked();
        let bundles = self.bundle(self.cover(&trials));
        trials.extend(bundles);
        let cover = self.cover(&trials);
        let extras = if self.is_divided() { Vec::new() } else { self.extras(&trials, &cover) };
        let found = cover.into_iter().map(|catch| catch.trial).chain(extras);
        let mut seen = FxHashSet::default();
        let mut chosen: Vec<_> = self.proposed.iter().cloned().chain(found).filter(|it| seen.insert(it.id)).collect();
        let early = chosen.len().min(BEFORE_BRANCHES);
        let mut reaching = self.reaching_other_branches(&chosen[..early]);
        reaching.extend(self.opening_other_choices(chosen[..early].iter().chain(&reaching)));
        chosen.retain(|trial| reaching.iter().all(|other| other.id != trial.id));
        chosen.splice(early..early, reaching);
        chosen.iter().map(|trial| self.witness(trial)).collect()
    }

    /// A greedy cover of the branches that these trials miss, or reach only in a run that may prove nothing.
    fn reaching_other_branches(&self, chosen: &[Rc<Trial>]) -> Vec<Rc<Trial>> {
        let mut left: Vec<Probe> = self.script.flow().branches.iter().map(|branch| branch.probe).collect();
        let is_sound = |trial: &Trial| trial.standing > Standing::Overflows;
        left.retain(|&probe| !chosen.iter().any(|trial| is_sound(trial) && trial.reading(probe).is_some()));
        let mut members = self.corpus.members();
        members.retain(|trial| trial.standing > Standing::Halts && chosen.iter().all(|other| other.id != trial.id));
        std::iter::from_fn(|| {
            let best = members.swap_remove(best_by(&members, |trial| {
                let gain = left.iter().filter(|&&probe| trial.reading(probe).is_some()).count();
                (gain > 0).then_some((trial.standing, gain))
            })?);
            left.retain(|&probe| best.reading(probe).is_none());
            Some(best)
        })
        .collect()
    }

    /// A trial for each choice that can change the outcome, but does not in these.
    fn opening_other_choices<'t>(&self, chosen: impl Iterator<Item = &'t Rc<Trial>>) -> Vec<Rc<Trial>> {
        let mut seen: FxHashSet<Choice> = chosen.flat_map(|trial| trial.open_choices()).collect();
        let mut members = self.corpus.members();
        members.retain(|trial| trial.open_choices().filter(|&choice| seen.insert(choice)).count() > 0);
        members
    }

    /// A greedy cover of the mutants that have a witness. Each trial comes with those that it adds.
    fn cover(&self, trials: &[Rc<Trial>]) -> Vec<Catch> {
        let mut left: Vec<Catch> = trials.iter().map(|trial| self.best_of(trial)).collect();
        let gain = |Catch { trial, mutants }: &Catch| {
            let hazards = mutants.iter().filter(|&&at| !self.quarry.mutants[at].flip.hazard.is_slip()).count();
            (!mutants.is_empty()).then_some((hazards > 0, trial.standing, hazards, mutants.len()))
        };
        std::iter::from_fn(|| {
            let chosen = left.remove(best_by(&left, gain)?);
            let covered: FxHashSet<usize> = chosen.mutants.iter().copied().collect();
            left.iter_mut().for_each(|catch| catch.mutants.retain(|at| !covered.contains(at)));
            Some(chosen)
        })
        .collect()
    }

    /// Splices witnesses together wherever the whole still catches all that its parts did.
    fn bundle(&mut self, cover: Vec<Catch>) -> Vec<Rc<Trial>> {
        let until = self.slices(BUNDLING_SLICES);
        let mut bundles: Vec<(Catch, usize)> = Vec::new();
        for part in cover.into_iter().rev() {
            let open = bundles.iter_mut().rev().filter(|(_, parts)| *parts < MOST_PARTS);
            let joined = open.take(OPEN_BUNDLES).find_map(|(bundle, parts)| {
                *bundle = (self.lab.spent < until).then(|| self.spliced(bundle, &part))??;
                *parts += 1;
                Some(())
            });
            bundles.extend(joined.is_none().then_some((part, 1)));
        }
        bundles.into_iter().filter(|(_, parts)| *parts > 1).map(|(bundle, _)| bundle.trial).collect()
    }

    fn spliced(&mut self, one: &Catch, other: &Catch) -> Option<Catch> {
        let data = self.editor.splice(&one.trial.data, &other.trial.data);
        let (trial, mutants) = (self.consider(data), [&other.mutants[..], &one.mutants].concat());
        let is_as_good = trial.standing >= one.trial.standing.max(other.trial.standing);
        let catches = |&at: &usize| {
            self.test(at, &trial);
            self.quarry.caught_by(&trial).contains(&at)
        };
        (is_as_good && mutants.iter().all(catches)).then_some(Catch { trial, mutants })
    }

    /// The trials that add most to the cover: second witnesses, and features that it lacks.
    fn extras(&self, trials: &[Rc<Trial>], cover: &[Catch]) -> Vec<Rc<Trial>> {
        let is_chosen = |trial: &Trial| cover.iter().any(|catch| catch.trial.data == trial.data);
        let mut seen: FxHashSet<Feature> = cover.iter().flat_map(|catch| features_of(&catch.trial)).collect();
        let mut times = vec![0_usize; self.quarry.mutants.len()];
        cover.iter().flat_map(|catch| self.quarry.caught_by(&catch.trial)).for_each(|&at| times[at] += 1);
        let left = trials.iter().filter(|trial| trial.is_telling() && !is_chosen(trial));
        let mut left: Vec<(Catch, Vec<Feature>)> = left.map(|it| (self.best_of(it), features_of(it))).collect();
        let extras = std::iter::from_fn(|| {
            left.iter_mut().for_each(|(_, features)| features.retain(|feature| !seen.contains(feature)));
            let (catch, features) = left.remove(best_by(&left, |(catch, features)| {
                let seconds = catch.mutants.iter().filter(|&&at| times[at] == 1).count();
                Some((catch.trial.standing, SECOND_WITNESS * seconds + features.len())).filter(|gain| gain.1 > 0)
            })?);
            catch.mutants.iter().for_each(|&at| times[at] += 1);
            seen.extend(features);
            Some(catch.trial)
        });
        extras.take(EXTRAS).collect()
    }

    /// The trials worth choosing from. A mutant's hunt ends at its first good witness, so the richest of them are
    /// now tried on the rest.
    fn cross_checked(&mut self) -> Vec<Rc<Trial>> {
        let until = self.slices(CROSS_CHECK_SLICES);
        let mut trials: Vec<Rc<Trial>> = self.quarry.catches.iter().map(|catch| catch.trial.clone()).collect();
        trials.extend(self.corpus.members().into_iter().filter(|trial| trial.is_telling()));
        let mut seen = FxHashSet::default();
        trials.retain(|trial| seen.insert(trial.data.clone()) || !self.quarry.caught_by(trial).is_empty());
        trials.sort_by_cached_key(|trial| (Reverse((trial.standing, trial.flow, features(trial).len())), trial.id));
        trials.dedup_by_key(|trial| trial.id);

        let mut times = vec![0_usize; self.quarry.mutants.len()];
        for trial in &trials {
            for (at, &times) in times.iter().enumerate() {
                let mutant = &self.quarry.mutants[at];
                let is_wanted = times < 2 && mutant.standing.is_some_and(|best| best <= trial.standing);
                if is_wanted && self.lab.spent < until && trial.reaches(&mutant.site) {
                    self.test(at, trial);
                }
            }
            self.quarry.caught_by(trial).iter().for_each(|&at| times[at] += 1);
        }
        trials
    }

    /// With only the mutants to which no witness has a better standing.
    fn best_of(&self, trial: &Rc<Trial>) -> Catch {
        let mut mutants = self.quarry.caught_by(trial).to_vec();
        mutants.retain(|&at| self.quarry.mutants[at].standing == Some(trial.standing));
        Catch { trial: trial.clone(), mutants }
    }

    fn witness(&self, trial: &Trial) -> Witness {
        let mut flips: Vec<Flip> =
            self.quarry.caught_by(trial).iter().map(|&at| self.quarry.mutants[at].flip).collect();
        flips.sort_by_key(|flip| (flip.hazard.is_slip(), flip.span, flip.hazard.name, flip.alternative));
        Witness { data: trial.data.clone(), flips }
    }
}

fn features_of(trial: &Trial) -> Vec<Feature> {
    features(trial).into_iter().map(|(feature, _)| feature).collect()
}

/// The position of the first candidate with the greatest gain, if any has one.
fn best_by<T, G: Ord>(candidates: &[T], gain: impl Fn(&T) -> Option<G>) -> Option<usize> {
    let gains = candidates.iter().enumerate().filter_map(|(at, candidate)| Some((gain(candidate)?, Reverse(at))));
    gains.max().map(|(_, Reverse(at))| at)
}
