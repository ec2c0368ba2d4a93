//! Finds the flips that make the original behave as the conversion does.
//!
//! On tiny data many mutants give the conversion's outcome by chance. So `candidates` only proposes, and each
//! proposal is then scored on other datasets that the target has run.

mod candidates;
mod infer;
mod mutants;
mod place;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(crate) use mutants::Mutants;
pub(crate) use place::Place;
use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::outcome::Dataset;

use crate::breakage::Breakage;
use crate::judge::Observation;

/// A slip is a plain edit, which the mutant should match closely. A hazard's alternative only sketches an engine.
const HITS_PER_SLIP_ERROR: usize = 10;
const HITS_PER_HAZARD_ERROR: usize = 4;
/// If slips on more lines than this explain a failure equally well, as in a long chain of joins, none is named.
const MOST_RIVAL_LINES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blame {
    /// Empty if nothing explains the difference. A slip stands alone.
    pub flips: Vec<Flip>,
    /// Set if the flips matter on the same data as the fault does, but give another outcome.
    pub inferred: bool,
}

/// One way in which the conversion is wrong.
pub(crate) struct Fault {
    pub data: Dataset,
    pub blame: Blame,
    /// The table that must be broken for it to show.
    pub breakage: Option<Breakage>,
}

/// The attempt to explain one failure.
pub(crate) struct Inquiry<'a, 'm> {
    mutants: &'a mut Mutants<'m>,
    failure: &'a Observation,
    /// Only differences here count, so that a second fault elsewhere does not spoil the score.
    place: Place,
    evidence: Vec<Evidence<'a>>,
}

struct Evidence<'a> {
    seen: &'a Observation,
    shows_fault: bool,
}

type Scored = (Vec<Flip>, Score);

/// How well a mutant predicts the target.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Score {
    /// The datasets that show the fault, and on which the mutant does as the conversion does.
    hits: usize,
    /// Those on which it does not.
    misses: usize,
    /// The datasets on which only the mutant departs from the original.
    refutations: usize,
}

impl<'a, 'm> Inquiry<'a, 'm> {
    pub fn new(mutants: &'a mut Mutants<'m>, failure: &'a Observation, others: &'a [Observation]) -> Self {
        let place = mutants.residue(&[], failure).unwrap_or_default();
        let evidence = others.iter().chain([failure]).filter_map(|seen| {
            let shows_fault = mutants.residue(&[], seen).is_some_and(|residue| residue.overlaps(&place));
            // If the conversion agrees with the original, the difference is the accepted flips' own.
            (seen.fails.is_some() || !shows_fault).then_some(Evidence { seen, shows_fault })
        });
        Self { evidence: evidence.collect(), mutants, failure, place }
    }

    pub fn explain(mut self) -> Blame {
        let best = self.reproduce();
        match is_doubtful(&best).then(|| self.infer()).flatten() {
            Some(flip) => Blame { flips: vec![flip], inferred: true },
            None => Blame { flips: best.map(|(flips, _)| flips).unwrap_or_default(), inferred: false },
        }
    }

    /// Hazards that explain this failure and most others. Those that explain only a few may be special cases of
    /// a wider slip: if a filter has the wrong constant, it also misses the right one in upper case.
    pub fn main_cause(mut self) -> Option<Vec<Flip>> {
        self.reproduce().filter(|(flips, score)| !is_slip(flips) && score.hits >= score.misses).map(|(flips, _)| flips)
    }

    fn reproduce(&mut self) -> Option<Scored> {
        let singles = candidates::singles(self.mutants, self.failure);
        let best = self.best(singles, None);
        if !is_doubtful(&best) {
            return best;
        }
        let sets = candidates::sets(self.mutants, self.failure);
        self.best(sets, best)
    }

    fn best(&mut self, sets: Vec<Vec<Flip>>, so_far: Option<Scored>) -> Option<Scored> {
        let scored = sets.into_iter().filter_map(|flips| self.score(&flips).map(|score| (flips, score)));
        let scored: Vec<Scored> = so_far.into_iter().chain(scored).collect();
        let best = scored.iter().min_by_key(|(flips, score)| {
            let half_fixes = flips.iter().filter(|flip| flip.alternative > 0 && !flip.hazard.is_slip()).count();
            (Reverse(score.hits), score.refutations, is_slip(flips), flips.len(), half_fixes)
        })?;
        let rivals = scored.iter().filter(|(_, score)| *score == best.1).filter_map(|(flips, _)| flips.first());
        let lines: BTreeSet<u32> = rivals.map(|flip| flip.span.line).collect();
        (!is_slip(&best.0) || lines.len() <= MOST_RIVAL_LINES).then(|| best.clone())
    }

    /// `None` if the evidence says that these flips give the failure's outcome by chance.
    fn score(&mut self, flips: &[Flip]) -> Option<Score> {
        let hits = self.evidence.iter().filter(|evidence| evidence.shows_fault).count();
        let mut score = Score { hits, misses: 0, refutations: 0 };
        for Evidence { seen, shows_fault } in &self.evidence {
            if !self.mutants.residue(flips, seen).is_some_and(|residue| residue.overlaps(&self.place)) {
                continue;
            }
            if *shows_fault {
                (score.hits, score.misses) = (score.hits - 1, score.misses + 1);
            } else {
                score.refutations += 1;
            }
            if !score.is_credible(flips) {
                return None;
            }
        }
        Some(score)
    }
}

impl Score {
    /// Misses alone may be a second fault, and refutations alone a half-fix that the hazard does not list.
    fn is_credible(self, flips: &[Flip]) -> bool {
        if is_slip(flips) {
            self.refutations * HITS_PER_SLIP_ERROR <= self.hits
        } else {
            self.refutations * HITS_PER_HAZARD_ERROR <= self.hits || self.is_complete()
        }
    }

    fn is_complete(self) -> bool {
        self.misses * HITS_PER_HAZARD_ERROR <= self.hits
    }
}

impl Fault {
    pub fn unexplained(data: Dataset) -> Self {
        Self { data, blame: Blame::default(), breakage: None }
    }
}

impl Blame {
    /// The flips, if their mutant gives the conversion's outcome.
    pub fn reproducing(&self) -> Option<&[Flip]> {
        (!self.inferred && !self.flips.is_empty()).then_some(&self.flips)
    }
}

/// Whether a hazard might yet explain more.
fn is_doubtful(best: &Option<Scored>) -> bool {
    best.as_ref().is_none_or(|(flips, score)| is_slip(flips) && !score.is_complete())
}

fn is_slip(flips: &[Flip]) -> bool {
    flips.iter().any(|flip| flip.hazard.is_slip())
}

pub(crate) fn share_site(a: &Flip, b: &Flip) -> bool {
    a.hazard == b.hazard && a.span == b.span
}
