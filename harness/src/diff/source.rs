//! Brings the case's authority to a bench: a real server, or a recording of one.

use sqlparity_emulation::Runner;
use sqlparity_emulation::outcome::{Dataset, Halt, Outcome};

use super::schedule::Schedule;
use super::{Bench, given, original_job, turns};
use crate::authority::{Audit, Authority, Oracle, Referee, Testimony};
use crate::calibration::Recording;
use crate::case::Case;
use crate::engine::{Engine, EngineInfo, Job};
use crate::error::InputError;
use crate::verdict::{Reason, Report};

/// How many datasets are drawn for each one wanted, since small ones repeat.
const DRAWS_PER_DATASET: usize = 4;

impl<'a> Bench<'a> {
    /// One for each of the case's calls.
    pub fn all(case: &'a Case, target: &'a dyn Engine) -> Result<Result<Vec<Self>, Reason>, InputError> {
        turns::turns(case)?.into_iter().map(|turn| Self::for_turn(case, target, turn)).collect()
    }

    /// A recording's datasets run first, with the user's own.
    pub(super) fn with_authority(mut self) -> Result<Self, InputError> {
        match &self.case.authority {
            Authority::Emulator => {}
            Authority::Server(server) => self.oracle = Some(Oracle::Server(&**server)),
            Authority::Recording(path) => {
                let Some(recording) = Recording::read(path, self.case)? else {
                    self.unused_rows.push(format!(
                        "{} is stale and was not used: the schema, the original or a setting has changed since. \
                         Calibrate again",
                        path.display()
                    ));
                    return Ok(self);
                };
                let answers = recording.answers(&self.job, &self.assumed);
                self.discrepancies = self.audit(answers.clone()).differences;
                let limits = super::hints(self.case, self.target, &self.original).limits;
                let (usable, unfit): (Vec<_>, Vec<_>) = answers.iter().partition(|(data, _)| given::fits(data, limits));
                self.own_rows.retain(|own| usable.iter().all(|(data, _)| data != own));
                self.own_rows.splice(0..0, usable.into_iter().map(|(data, _)| data.clone()));
                let note =
                    || format!("{} recorded datasets were not run: their times need a target schema", unfit.len());
                self.unused_rows.extend((!unfit.is_empty()).then(note));
                let contradicts = !self.discrepancies.is_empty();
                self.oracle = Some(Oracle::Recorded { answers: answers.into(), contradicts });
            }
        }
        Ok(self)
    }

    pub fn source_job(&self) -> Job {
        original_job(self.case, &self.job)
    }

    pub(super) fn referee<'s>(&'s self, oracle: &'s Oracle) -> Referee<'s> {
        let is_recorded_job = self.job.breakage.is_none() && self.job.rerun == self.case.rerun;
        Referee::new(&self.original, oracle, self.source_job(), &self.case.rules, is_recorded_job)
    }

    /// Sets the emulator beside these answers.
    pub fn audit(&self, answers: Vec<(Dataset, Outcome)>) -> Audit {
        let datasets = Vec::from_iter(answers.iter().map(|(data, _)| data.clone()));
        let oracle = Oracle::Recorded { answers: answers.into(), contradicts: false };
        let (mut referee, mut runner) = (self.referee(&oracle), Runner::new(&self.original));
        for data in &datasets {
            let emulated = runner.outcomes(data);
            // Only a server can be an obstacle.
            _ = referee.rule(&mut runner, data, &emulated);
        }
        referee.audit
    }

    /// The user's own rows and the witnesses, and then random datasets, each once.
    pub fn datasets_to_record(&self, most: usize) -> Vec<Dataset> {
        let schedule = Schedule::whole(self);
        let (mut dealer, mut datasets) = (schedule.dealer(), Vec::new());
        let trials = (0_usize..).filter(|trial| !schedule.scouts.contains(trial));
        for data in trials.take(most.saturating_mul(DRAWS_PER_DATASET)).map(|trial| dealer.dataset(trial as u64)) {
            if datasets.len() < most && !datasets.contains(&data) {
                datasets.push(data);
            }
        }
        datasets
    }

    /// The slower of the engines that are asked about each dataset.
    pub(super) fn slower_engine(&self) -> EngineInfo {
        let (target, server) = (self.target.info(), self.case.authority.server().map(Engine::info));
        server.filter(|server| server.default_trials < target.default_trials).unwrap_or(target)
    }

    /// The most trials that the authority has answers or time for.
    pub(super) fn within_authority(&self, trials: u64) -> u64 {
        match &self.oracle {
            Some(Oracle::Server(server)) if self.case.trials.is_none() => trials.min(server.info().default_trials),
            Some(Oracle::Recorded { answers, contradicts: true }) => trials.min(answers.len() as u64),
            _ => trials,
        }
    }

    pub(super) fn testimony(&self, report: &Report) -> Option<Testimony> {
        Some(match self.oracle.as_ref()? {
            Oracle::Server(server) => Testimony::new(server.info(), false),
            Oracle::Recorded { .. } => {
                let differences = self.discrepancies.clone();
                Testimony { differences, ..Testimony::new(report.engines.original.clone(), true) }
            }
        })
    }

    /// A recorded dataset counts once, however often it was drawn.
    pub(super) fn close_testimony(&self, report: &mut Report) {
        let Some(testimony) = &mut report.source else { return };
        if let Some(Oracle::Recorded { answers, .. }) = &self.oracle {
            testimony.datasets = testimony.datasets.min(answers.len() as u64);
        }
        testimony.datasets = testimony.datasets.min(report.trials);
        report.reasons.extend(testimony.doubt().filter(|_| report.findings.is_empty()));
    }
}

/// What a lack of differences is worth where only the server could run the original.
pub(super) fn unmodelled_note(halt: &Halt) -> String {
    format!(
        "the real source stood in where the emulator does not model {}. No difference was found, but there the data \
         was not aimed, no hazard or branch is graded, and the order of rows is not compared",
        halt.what
    )
}
