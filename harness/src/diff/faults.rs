//! Turns the first failure into a list of faults, each with its smallest data and its cause.

use std::cmp::min_by_key;

use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::outcome::Dataset;

use super::schedule::Schedule;
use super::shrink::Shrinker;
use super::{Bench, trials};
use crate::cause::{Blame, Fault, Inquiry, Mutants, Place, share_site};
use crate::engine::EngineError;
use crate::judge::{Judge, Judgement, Observation};
use crate::verdict::FindingKind;

const MAX_FAULTS: usize = 5;
/// The search for further faults ends once this many failures have turned out to be nothing new.
const MAX_FALSE_LEADS: usize = 2;
/// A counterexample of up to this many rows, beyond the schema's own, is not worth improving on.
const TINY: usize = 1;
/// How many mutants in turn may stand in for a slow target while one failure is shrunk.
const MAX_STAND_INS: usize = 3;
const FEW_TABLES: usize = 8;
const RUNS_PER_HALVING: usize = 3;

struct Diagnosis<'a, 'j> {
    shrinker: Shrinker<'a, 'j>,
    mutants: Mutants<'j>,
    /// What the target did on other datasets.
    evidence: Vec<Observation>,
    found: Vec<(Fault, Place)>,
}

/// How far a failure is entangled with the faults found so far. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Overlap {
    in_known_place: bool,
    shows_known_fault: bool,
}

/// `failure` has failed, and `others` may. A schedule is only made if the conversion ran.
pub(super) fn diagnose<'s>(
    bench: &Bench,
    judge: &mut Judge,
    failure: Dataset,
    others: Vec<Dataset>,
    schedule: impl FnOnce() -> &'s Schedule<'s>,
) -> Result<Vec<Fault>, EngineError> {
    let mutants = Mutants::new(&bench.original, judge);
    let mut shrinker = Shrinker { bench, judge };
    let Some(first) = shrinker.judge.observe(&failure)?.1.filter(|seen| seen.fails.is_some()) else {
        return Ok(vec![Fault::unexplained(shrinker.same_judgement(failure)?)]);
    };
    let mut evidence = vec![first.clone()];
    for data in others.into_iter().chain(schedule().evidence()).filter(|data| *data != failure) {
        match shrinker.judge.observe(&data)? {
            (Judgement::Halted(halt), _) if trials::is_exhaustion(&halt) => break,
            (_, seen) => evidence.extend(seen),
        }
    }
    let mut diagnosis = Diagnosis { shrinker, mutants, evidence, found: Vec::new() };
    let smallest = diagnosis.smallest(&first)?;
    diagnosis.record(smallest)?;
    diagnosis.find_more()?;
    Ok(diagnosis.found.into_iter().map(|(fault, _)| fault).collect())
}

impl Diagnosis<'_, '_> {
    fn smallest(&mut self, first: &Observation) -> Result<Observation, EngineError> {
        let tiny = TINY + self.shrinker.bench.job.schema.seed().row_count();
        let mut smallest = self.shrink(first)?;
        let others = self.leads().into_iter().filter(|other| other.data != first.data);
        for other in others.take(self.shrinker.bench.budget().other_failures) {
            if smallest.data.row_count() > tiny {
                smallest = min_by_key(smallest, self.shrink(&other)?, |seen| seen.data.row_count());
            }
        }
        Ok(smallest)
    }

    fn find_more(&mut self) -> Result<(), EngineError> {
        let (mut tried, mut false_leads) = (Vec::new(), 0);
        while self.found.len() < MAX_FAULTS && false_leads < MAX_FALSE_LEADS {
            let Some(lead) = self.leads().into_iter().find(|lead| !tried.contains(&lead.data)) else { break };
            let smallest = self.shrink(&lead)?;
            false_leads += usize::from(!self.record(smallest)?);
            tried.push(lead.data);
        }
        Ok(())
    }

    /// The failures that no known fault accounts for, the most promising first.
    fn leads(&mut self) -> Vec<Observation> {
        let leads = self.evidence.iter().filter_map(|seen| {
            Some(((Overlap::of(seen, &mut self.mutants, &self.found)?, seen.data.row_count()), seen.clone()))
        });
        let mut leads: Vec<_> = leads.collect();
        leads.sort_by_key(|(promise, _)| *promise);
        leads.into_iter().map(|(_, seen)| seen).collect()
    }

    /// Explains a shrunk failure, and keeps it if it is a new fault. Returns whether it was.
    fn record(&mut self, failure: Observation) -> Result<bool, EngineError> {
        let blame = self.explain(&failure);
        let better = match blame.reproducing() {
            Some(flips) => self.with_one_hazard(&failure, flips)?,
            None => self.with_a_cause(&failure)?,
        };
        let (failure, mut blame) = match better {
            Some((better, flips)) => {
                self.evidence.push(failure);
                (better, Blame { flips, inferred: false })
            }
            None => (failure, blame),
        };
        let place = self.mutants.residue(&[], &failure).unwrap_or_default();
        let known: Vec<_> = self.found.iter().flat_map(|(fault, _)| &fault.blame.flips).collect();
        blame.flips.retain(|flip| !known.iter().any(|known| share_site(flip, known)));
        match blame.reproducing() {
            Some(flips) => self.mutants.accepted.extend(flips),
            None if self.found.iter().any(|(_, known)| known.overlaps(&place)) => return Ok(false),
            None => {}
        }
        self.found.push((Fault { data: failure.data, blame, breakage: None }, place));
        Ok(true)
    }

    fn explain(&mut self, failure: &Observation) -> Blame {
        Inquiry::new(&mut self.mutants, failure, &self.evidence).explain()
    }

    /// If `flips` are of several hazards, a failure that needs only one. The others then turn up as further faults.
    fn with_one_hazard(&mut self, failure: &Observation, flips: &[Flip]) -> Explained {
        let mut flips = flips.to_vec();
        flips.sort_by_key(|flip| flip.hazard.name);
        for part in flips.chunk_by(|a, b| a.hazard == b.hazard).filter(|part| part.len() < flips.len()) {
            let lead = self.leads().into_iter().find(|lead| self.mutants.reproduces(part, lead));
            let smallest = self.shrink_as(lead.as_ref().unwrap_or(failure), part)?;
            if self.mutants.reproduces(part, &smallest) {
                return Ok(Some((smallest, part.to_vec())));
            }
        }
        Ok(None)
    }

    /// A failure that is no larger, and that a hazard explains.
    fn with_a_cause(&mut self, failure: &Observation) -> Explained {
        for lead in self.leads().into_iter().take(self.shrinker.bench.budget().other_failures) {
            let Some(flips) = Inquiry::new(&mut self.mutants, &lead, &self.evidence).main_cause() else { continue };
            let smallest = self.shrink_as(&lead, &flips)?;
            if smallest.data.row_count() <= failure.data.row_count() {
                let flips = self.explain(&smallest).reproducing().unwrap_or(&flips).to_vec();
                return Ok(Some((smallest, flips)));
            }
        }
        Ok(None)
    }

    /// Shrinks while the difference stays much the same, and gets no nearer to the known faults.
    fn shrink(&mut self, failure: &Observation) -> Result<Observation, EngineError> {
        let mut least = Overlap::of(failure, &mut self.mutants, &self.found);
        self.shrink_while(failure, None, |mutants, found, best, seen| {
            let overlap = Overlap::of(seen, mutants, found);
            let keeps = is_alike(best, seen) && overlap.is_some() && overlap <= least;
            least = if keeps { overlap } else { least };
            keeps
        })
    }

    /// Shrinks to data on which it takes `flips`, and no more, to give the conversion's outcome.
    fn shrink_as(&mut self, failure: &Observation, flips: &[Flip]) -> Result<Observation, EngineError> {
        self.shrink_while(failure, Some(flips), |mutants, _, _, seen| {
            mutants.reproduces(flips, seen) && !mutants.reproduces(&[], seen)
        })
    }

    /// Shrinks while `keeps` holds of the known faults, the smallest failure so far and the next.
    ///
    /// For a slow target, a mutant stands in: that of `flips`, or else the one that best explains the failure. The
    /// target only confirms where that ends. If it does not, its answer is evidence for a better mutant.
    fn shrink_while(
        &mut self,
        failure: &Observation,
        flips: Option<&[Flip]>,
        mut keeps: impl FnMut(&mut Mutants, &[(Fault, Place)], &Observation, &Observation) -> bool,
    ) -> Result<Observation, EngineError> {
        let bench = self.shrinker.bench;
        let is_slow = bench.pace().is_slow();
        // No mutant explains a failure cheaply among very many tables, so the target first halves those.
        let tables = failure.data.tables.iter().filter(|rows| !rows.is_empty()).count();
        let halving = if is_slow { (tables / FEW_TABLES).max(1).ilog2() as usize * RUNS_PER_HALVING } else { 0 };
        let failure =
            &self.shrinker.failure(failure, halving, |best, seen| keeps(&mut self.mutants, &self.found, best, seen))?;
        let (mut start, mut runs, mut tried) = (failure.clone(), bench.budget().shrinking, Vec::new());
        while is_slow && tried.len() < MAX_STAND_INS {
            let flips = flips.map_or_else(|| self.explain(failure).flips, <[Flip]>::to_vec);
            if flips.is_empty() || tried.contains(&flips) {
                break;
            }
            let predicted =
                bench.shrink_in_process(&failure.data, |data| self.mutants.predicts_failure(&flips, data, failure));
            tried.push(flips);
            let Some(seen) = self.shrinker.judge.observe(&predicted)?.1 else { break };
            if predicted == failure.data
                || seen.fails.is_some() && keeps(&mut self.mutants, &self.found, failure, &seen)
            {
                // The target may be wrong on less than the mutant is, so rows are still dropped.
                (runs, start) = (runs.min(predicted.row_count()), seen);
                break;
            }
            self.evidence.push(seen);
        }
        self.shrinker.failure(&start, runs, |best, seen| keeps(&mut self.mutants, &self.found, best, seen))
    }
}

type Explained = Result<Option<(Observation, Vec<Flip>)>, EngineError>;

/// With fewer rows, a wrong row readily becomes a missing one, so those kinds of failure may stand for each other.
fn is_alike(best: &Observation, smaller: &Observation) -> bool {
    let is_in_rows =
        |seen: &Observation| matches!(seen.fails, Some(FindingKind::Count | FindingKind::Values | FindingKind::Order));
    best.fails == smaller.fails
        || is_in_rows(best) && is_in_rows(smaller) && smaller.data.row_count() < best.data.row_count()
}

impl Overlap {
    /// `None` if the known faults account for what was seen. One that no mutant reproduces accounts for anything
    /// in its place, but for another error of the original's.
    fn of(seen: &Observation, mutants: &mut Mutants, found: &[(Fault, Place)]) -> Option<Self> {
        let place = seen.fails.is_some().then(|| mutants.residue(&[], seen))?.filter(|_| !mutants.is_capped(seen))?;
        let mut here = found.iter().filter(|(_, known)| known.overlaps(&place)).peekable();
        let in_known_place = here.peek().is_some();
        here.all(|(fault, known)| fault.blame.reproducing().is_some() || known.is_another_error(&place))
            .then(|| Self { in_known_place, shows_known_fault: mutants.shows_accepted(seen) })
    }
}
