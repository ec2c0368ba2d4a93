//! How many runs of the target each part of a test may spend. All are counts, so no report depends on timing.

use super::Bench;
use crate::engine::EngineInfo;

/// The fewest runs that shrinking or explaining a failure may use on a fast target.
const MIN_SIDE_RUNS: u64 = 100;
/// Besides the witnesses, causes are tested on this share of a fast target's usual trials, within these bounds.
const EVIDENCE_SHARE: u64 = 6;
const EVIDENCE_BOUNDS: (u64, u64) = (16, 200);
/// A script with more sites than this is large. Its runs are dearer, so it gets fewer, but no fewer than this.
const USUAL_SITES: u64 = 200;
const FEWEST_TRIALS: u64 = 32;
/// The most datasets of each kind on which a large script's causes are tested.
const LARGE_EVIDENCE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// For one shrinking.
    pub shrinking: usize,
    /// The listed datasets, and the further ones, on which causes are tested.
    pub listed_evidence: usize,
    pub further_evidence: u64,
    /// Shrinking ends at a local minimum, and perhaps one with no cause, so this many other failures are tried.
    pub other_failures: usize,
    /// For each injected fault.
    pub under_a_fault: usize,
    /// The trials that must be left for another thread's session to pay for itself.
    pub trials_per_session: u64,
}

impl Bench<'_> {
    pub(super) fn is_large(&self) -> bool {
        self.original.sites().len() as u64 > USUAL_SITES
    }

    /// The slower engine, with the trials that suit this script.
    pub(super) fn pace(&self) -> EngineInfo {
        let engine = self.slower_engine();
        let share = engine.default_trials.saturating_mul(USUAL_SITES) / (self.original.sites().len() as u64).max(1);
        EngineInfo { default_trials: share.max(FEWEST_TRIALS).min(engine.default_trials), ..engine }
    }

    pub(super) fn budget(&self) -> Budget {
        let pace = self.pace();
        let usual = Budget::of(&pace);
        if !self.is_large() {
            return usual;
        }
        Budget {
            listed_evidence: usual.listed_evidence.min(LARGE_EVIDENCE),
            further_evidence: usual.further_evidence.min(LARGE_EVIDENCE as u64),
            shrinking: usual.shrinking.min(pace.default_trials as usize / 2).max(Budget::SLOW.shrinking),
            other_failures: usize::from(pace.emulated),
            trials_per_session: Budget::of(&self.slower_engine()).trials_per_session,
            ..usual
        }
    }
}

impl Budget {
    const SLOW: Self = Self {
        shrinking: 32,
        listed_evidence: 8,
        further_evidence: 4,
        other_failures: 1,
        under_a_fault: 4,
        trials_per_session: 32,
    };

    fn of(target: &EngineInfo) -> Self {
        if target.is_slow() {
            return Self::SLOW;
        }
        let side_runs = target.default_trials.max(MIN_SIDE_RUNS) as usize;
        Self {
            shrinking: side_runs,
            listed_evidence: side_runs,
            further_evidence: (target.default_trials / EVIDENCE_SHARE).clamp(EVIDENCE_BOUNDS.0, EVIDENCE_BOUNDS.1),
            other_failures: 4,
            under_a_fault: usize::MAX,
            trials_per_session: 1,
        }
    }
}
