//! Finds the smallest data that shows what a trial showed.

use sqlparity_emulation::outcome::Dataset;
use sqlparity_generators::check_legal;

use super::{Bench, trials};
use crate::engine::EngineError;
use crate::judge::{Judge, Judgement, Observation};

/// The datasets that one shrinking may try where it does not ask the target.
const RUNS_IN_PROCESS: usize = 3_000;

pub(super) struct Shrinker<'a, 'j> {
    pub bench: &'a Bench<'a>,
    pub judge: &'a mut Judge<'j>,
}

impl Shrinker<'_, '_> {
    /// Shrinks, in at most `runs` of the target, while the data fails and `keeps` holds of the smallest so far and
    /// the next.
    pub fn failure(
        &mut self,
        failure: &Observation,
        runs: usize,
        mut keeps: impl FnMut(&Observation, &Observation) -> bool,
    ) -> Result<Observation, EngineError> {
        let mut smallest = failure.clone();
        if runs == 0 {
            return Ok(smallest);
        }
        self.shrink(failure.data.clone(), runs, |_, _, seen| {
            seen.filter(|seen| seen.fails.is_some() && keeps(&smallest, seen)).map(|seen| smallest = seen).is_some()
        })?;
        Ok(smallest)
    }

    /// Shrinks while the difference, or the choice that is open, stays of the same kind.
    pub fn same_judgement(&mut self, data: Dataset) -> Result<Dataset, EngineError> {
        let (first, _) = self.judge.judge(&data)?;
        if let (Judgement::Open(open), true) = (&first, self.bench.pace().is_slow()) {
            let smallest = self.bench.shrink_in_process(&data, |data| self.judge.left_open(data) == Some(open.choice));
            if smallest != data && matches!(self.judge.observe(&smallest)?.0, Judgement::Open(_)) {
                return Ok(smallest);
            }
        }
        self.shrink(data, self.bench.budget().shrinking, |judgement, _, _| match (&first, judgement) {
            (Judgement::Fail(first), Judgement::Fail(other)) => first.difference.kind == other.difference.kind,
            (Judgement::Open(first), Judgement::Open(other)) => first.choice == other.choice,
            _ => false,
        })
    }

    /// Shrinks data that lies outside a capped set of outcomes, in the hope of a set small enough to list whole.
    /// Returns data that fails if it meets any.
    pub fn outside(&mut self, data: Dataset) -> Result<Dataset, EngineError> {
        let mut failure = None;
        let smallest = self.shrink(data, self.bench.budget().shrinking, |judgement, data, _| {
            if let Judgement::Fail(_) = judgement {
                failure.get_or_insert_with(|| data.clone());
            }
            matches!(judgement, Judgement::Outside(_))
        })?;
        Ok(failure.unwrap_or(smallest))
    }

    fn shrink(
        &mut self,
        mut data: Dataset,
        runs: usize,
        mut keeps: impl FnMut(&Judgement, &Dataset, Option<Observation>) -> bool,
    ) -> Result<Dataset, EngineError> {
        let (bench, mut death, mut exhausted) = (self.bench, None, 0);
        let mut test = |data: &Dataset| {
            if death.is_some() || exhausted >= trials::MAX_EXHAUSTED {
                return false;
            }
            match self.judge.observe(data) {
                Ok((Judgement::Halted(halt), _)) => exhausted += u64::from(trials::is_exhaustion(&halt)),
                Ok((judgement, seen)) => return keeps(&judgement, data, seen),
                Err(error) => death = Some(error),
            }
            false
        };
        if bench.own_rows.contains(&data) {
            data = bench.without_needless_tables(data, &mut test);
        }
        let smallest = bench.generator.shrink(data, runs, &mut test);
        death.map_or(Ok(smallest), Err)
    }
}

impl Bench<'_> {
    /// For a test that does not ask the target, and so may be made often.
    pub(super) fn shrink_in_process(&self, data: &Dataset, mut keeps: impl FnMut(&Dataset) -> bool) -> Dataset {
        self.generator.shrink(data.clone(), RUNS_IN_PROCESS, &mut keeps)
    }

    /// The generator only shrinks the tables that it fills, and a user's rows may be in others.
    fn without_needless_tables(&self, mut data: Dataset, keeps: &mut impl FnMut(&Dataset) -> bool) -> Dataset {
        for (table, seed) in self.assumed.seed().tables.iter().enumerate().rev() {
            let mut smaller = data.clone();
            smaller.tables[table] = seed.clone();
            if smaller != data && check_legal(&self.assumed, &smaller).is_ok() && keeps(&smaller) {
                data = smaller;
            }
        }
        data
    }
}
