//! What a large script needs first, because each of its runs is dear: many aims to a run.

use std::collections::BTreeMap;
use std::rc::Rc;

use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::plan::{Probe, ProbeKind};

use super::campaign::Campaign;
use super::corpus::favour;
use super::features::Feature;
use super::lab::{Finding, Standing, Trial};

/// Reaching ends after this many rounds with no new probe.
const STALLED_ROUNDS: u64 = 3;
const DATASETS_PER_ROUND: usize = 16;
const MOST_AIMS_PER_DATASET: usize = 6;
const SWEPT_DATASETS: usize = 48;
const MOST_FLIPS_PER_RUN: usize = 64;

impl Campaign<'_> {
    /// Runs no mutant, and goes on for as long as new code is reached.
    pub fn reach(&mut self, until: u64) {
        let mut stalled = 0;
        while stalled < self.effort.of(STALLED_ROUNDS) && self.lab.spent < until && !self.is_endless() {
            let reached = self.corpus.reached.len();
            self.explore(until.min(self.slices(1)));
            self.aim_at_several(until);
            stalled = if self.corpus.reached.len() > reached { 0 } else { stalled + 1 };
        }
    }

    /// Flips each hazard's rule at many sites at once, and bisects where that shows.
    pub fn sweep(&mut self, until: u64) {
        let mut group_sizes = BTreeMap::new();
        let members = self.corpus.members().into_iter().filter(|trial| trial.is_telling());
        for trial in members.take(SWEPT_DATASETS) {
            let mut by_rule: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for (at, mutant) in self.quarry.mutants.iter().enumerate() {
                if !mutant.flip.hazard.is_slip() && trial.reaches(&mutant.site) {
                    by_rule.entry((mutant.flip.alternative, mutant.flip.hazard.name)).or_default().push(at);
                }
            }
            for (rule, mut mutants) in by_rule {
                mutants.retain(|&at| !self.quarry.is_witnessed(&self.quarry.mutants[at].site));
                // Where most flips show, bisecting costs more than trying each, so the groups follow the odds.
                let size = group_sizes.entry(rule).or_insert(MOST_FLIPS_PER_RUN);
                let mut rest = &mutants[..];
                while !rest.is_empty() && self.lab.spent < until {
                    let (group, later) = rest.split_at(rest.len().min(*size));
                    let has_shown = self.bisect(group, &trial, until);
                    *size = if has_shown { *size / 2 } else { *size * 2 }.clamp(1, MOST_FLIPS_PER_RUN);
                    rest = later;
                }
            }
        }
    }

    /// Returns whether the flips change anything.
    fn bisect(&mut self, group: &[usize], trial: &Rc<Trial>, until: u64) -> bool {
        if let [only] = *group {
            self.test(only, trial);
            return self.quarry.caught_by(trial).last() == Some(&only);
        }
        let flips: Vec<Flip> = group.iter().map(|&at| self.quarry.mutants[at].flip).collect();
        let shows = self.lab.spent < until && self.lab.try_mutant(&flips, trial) != Finding::Alike;
        if shows {
            let (first, second) = group.split_at(group.len() / 2);
            self.bisect(first, trial, until);
            self.bisect(second, trial, until);
        }
        shows
    }

    /// Edits each dataset for several of the conditions that have never held.
    fn aim_at_several(&mut self, until: u64) {
        let is_unmet = |probe: &Probe| {
            probe.kind == ProbeKind::Condition && self.corpus.champion(Feature::Truth(*probe, true)).is_none()
        };
        let unmet: Vec<Probe> = self.corpus.reached.iter().copied().filter(is_unmet).collect();
        let mut members = self.corpus.members();
        members.retain(|trial| trial.standing > Standing::Halts);
        for _ in 0..DATASETS_PER_ROUND.max(unmet.len() / MOST_AIMS_PER_DATASET) {
            let Some(&first) = self.dice.pick(&unmet).filter(|_| self.lab.spent < until) else { return };
            let nearest: Vec<Rc<Trial>> = self.corpus.champions_of(first).cloned().collect();
            let parents = if self.dice.percent(50) { &nearest } else { &members };
            let Some(parent) = favour(parents, &mut self.dice) else { continue };
            let (mut data, mut aim) = (parent.data.clone(), first);
            for _ in 0..=self.dice.below(MOST_AIMS_PER_DATASET) {
                let focus = self.editor.focus(aim.span, &[aim], parent);
                data = self.editor.edit(&data, &focus, &mut self.dice);
                aim = unmet[self.dice.below(unmet.len())];
            }
            self.consider(data);
        }
    }
}
