//! Runs numbered datasets on every thread, with a result that does not depend on how many there are.
//!
//! Threads take fixed blocks of numbers. The blocks' tallies are added in order, up to the first that ends the
//! search, and any work beyond it is thrown away.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use sqlparity_emulation::outcome::{Dataset, Halt};
use sqlparity_emulation::source::Span;

use super::Bench;
use super::schedule::{Dealer, Schedule};
use crate::authority::Audit;
use crate::engine::EngineError;
use crate::judge::{Judge, Judgement};

const BLOCKS_BY_DEFAULT: u64 = 64;
/// Under a target's own DDL, one dataset in this many is read back to see what loading loses.
const READ_BACK_EVERY: u64 = 16;
/// How many halts, and how many datasets outside a capped set, are kept.
const MAX_KEPT: usize = 3;
pub(super) const MAX_BUILT: usize = 1_000;
/// The search gives up after this many halts that used all their fuel or time, or this many datasets that all halted.
pub(super) const MAX_EXHAUSTED: u64 = 3;
const MAX_FRUITLESS: u64 = 64;
/// Unless a number of trials was asked for, those after the least of a schedule end at this much fuel: loops and ties can make
/// each dataset dear.
const MAX_WORK: u64 = 20_000_000;

/// What a run of datasets showed.
#[derive(Default)]
pub(super) struct Tally {
    pub trials: u64,
    pub rows: u64,
    pub exercised: bool,
    pub notes: BTreeSet<String>,
    /// The dynamic SQL that the original ran.
    pub built: BTreeSet<(Span, String)>,
    /// For each of the schedule's listed datasets that ran, whether the conversion did what the original may.
    pub agreed: Vec<bool>,
    pub halts: Vec<Halt>,
    pub audit: Audit,
    /// The first dataset on which the original's result is open.
    pub open: Option<Dataset>,
    pub outside: Vec<Dataset>,
    /// The last dataset counted, if it failed.
    pub failure: Option<Dataset>,
    death: Option<EngineError>,
    halted: u64,
    exhausted: u64,
    work: u64,
}

struct Search<'a> {
    bench: &'a Bench<'a>,
    schedule: &'a Schedule<'a>,
    trials: Range<u64>,
    /// How many of the trials before those ran out of fuel or time.
    exhausted: u64,
    block_size: u64,
    next_block: AtomicU64,
    /// No block from this one on can count.
    end_block: AtomicU64,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    total: Tally,
    added: u64,
    waiting: BTreeMap<u64, Tally>,
}

/// Goes on from `so_far` until there have been `end` trials, or there is no need for more.
pub(super) fn run(
    bench: &Bench,
    judge: &mut Judge,
    schedule: &Schedule,
    so_far: Tally,
    end: u64,
) -> Result<Tally, EngineError> {
    let block_size = (bench.pace().default_trials / BLOCKS_BY_DEFAULT).max(1);
    let (trials, end_block) = (so_far.trials..end, end.saturating_sub(so_far.trials).div_ceil(block_size).into());
    let exhausted = so_far.exhausted;
    let ledger = Ledger { total: so_far, ..Ledger::default() }.into();
    let search = Search { bench, schedule, trials, exhausted, block_size, next_block: 0.into(), end_block, ledger };
    let mut dealer = schedule.dealer();
    // Most wrong conversions fail at once, before more sessions would have paid for themselves.
    search.take_block(judge, &mut dealer);
    rayon::in_place_scope(|scope| {
        let sessions = (rayon::current_num_threads() as u64).min(search.sessions_worth_having());
        (1..sessions).for_each(|_| scope.spawn(|_| search.help()));
        while search.take_block(judge, &mut dealer) {}
    });
    let mut total = search.ledger.into_inner().unwrap_or_else(PoisonError::into_inner).total;
    total.death.take().map_or(Ok(total), Err)
}

impl Search<'_> {
    fn sessions_worth_having(&self) -> u64 {
        let blocks = self.end_block.load(Relaxed).saturating_sub(self.next_block.load(Relaxed));
        blocks.saturating_mul(self.block_size) / self.bench.budget().trials_per_session
    }

    fn help(&self) {
        if self.sessions_worth_having() == 0 {
            return;
        }
        // If the engine will not open another session, the first one does the work, and meets any lasting fault itself.
        if let Ok(mut judge) = self.bench.judge() {
            let mut dealer = self.schedule.dealer();
            while self.take_block(&mut judge, &mut dealer) {}
        }
    }

    /// Returns whether there was a block to take.
    fn take_block(&self, judge: &mut Judge, dealer: &mut Dealer) -> bool {
        let block = self.next_block.fetch_add(1, Relaxed);
        let counts = || block < self.end_block.load(Relaxed);
        let mut tally = Tally::default();
        judge.take_built();
        judge.take_audit();
        for trial in self.trials_of(block).take_while(|_| counts()) {
            if let Err(error) = self.run_trial(trial, judge, dealer, &mut tally) {
                tally.death = Some(error);
            }
            if tally.is_final() || self.exhausted + tally.exhausted >= MAX_EXHAUSTED {
                self.end_block.fetch_min(block + 1, Relaxed);
                break;
            }
        }
        (tally.notes, tally.built, tally.audit) = (judge.take_notes(), judge.take_built(), judge.take_audit());
        self.add(block, tally);
        counts()
    }

    fn trials_of(&self, block: u64) -> Range<u64> {
        let start = block.saturating_mul(self.block_size).saturating_add(self.trials.start);
        start..start.saturating_add(self.block_size).min(self.trials.end)
    }

    fn run_trial(
        &self,
        trial: u64,
        judge: &mut Judge,
        dealer: &mut Dealer,
        tally: &mut Tally,
    ) -> Result<(), EngineError> {
        let data = dealer.dataset(trial);
        if trial % READ_BACK_EVERY == 1 && !self.bench.case.target_schema.is_empty() {
            judge.note_losses(&data)?;
        }
        let (judgement, work) = judge.judge(&data)?;
        tally.trials += 1;
        tally.rows += crate::call::row_count(&self.bench.job.schema, &data);
        tally.work += work;
        if trial < self.schedule.listed.len() as u64 {
            tally.agreed.push(matches!(judgement, Judgement::Agree { .. } | Judgement::Open(_)));
        }
        match judgement {
            Judgement::Agree { exercised } => tally.exercised |= exercised,
            Judgement::Inconclusive => {}
            Judgement::Halted(halt) => {
                tally.halted += 1;
                tally.exhausted += u64::from(is_exhaustion(&halt));
                keep(&mut tally.halts, [halt]);
            }
            Judgement::Open(_) => tally.open = tally.open.take().or(Some(data)),
            Judgement::Outside(_) => keep(&mut tally.outside, [data]),
            Judgement::Fail(_) => tally.failure = Some(data),
        }
        Ok(())
    }

    fn add(&self, block: u64, tally: Tally) {
        let ledger = &mut *self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        ledger.waiting.insert(block, tally);
        while ledger.added < self.end_block.load(Relaxed)
            && let Some(tally) = ledger.waiting.remove(&ledger.added)
        {
            ledger.total.add(tally);
            ledger.added += 1;
            let has_run_enough = ledger.total.trials >= self.schedule.least_trials();
            let is_spent = self.bench.case.trials.is_none() && has_run_enough && ledger.total.work >= MAX_WORK;
            if ledger.total.is_final() || is_spent {
                self.end_block.fetch_min(ledger.added, Relaxed);
            }
        }
    }
}

impl Tally {
    pub fn is_final(&self) -> bool {
        let is_fruitless = self.halted == self.trials && self.trials >= MAX_FRUITLESS;
        self.failure.is_some() || self.death.is_some() || self.exhausted >= MAX_EXHAUSTED || is_fruitless
    }

    fn add(&mut self, later: Self) {
        self.trials += later.trials;
        self.rows += later.rows;
        self.exercised |= later.exercised;
        self.notes.extend(later.notes);
        for statement in later.built {
            self.built.extend((self.built.len() < MAX_BUILT).then_some(statement));
        }
        self.agreed.extend(later.agreed);
        self.audit.add(later.audit);
        keep(&mut self.halts, later.halts);
        self.open = self.open.take().or(later.open);
        keep(&mut self.outside, later.outside);
        self.failure = later.failure;
        self.death = later.death;
        self.halted += later.halted;
        self.exhausted += later.exhausted;
        self.work += later.work;
    }
}

/// Whether a run was stopped for going on too long, which makes it costly to repeat.
pub(crate) fn is_exhaustion(halt: &Halt) -> bool {
    ["fuel", "time limit", "memory limit"].iter().any(|limit| halt.what.contains(limit))
}

fn keep<T: PartialEq>(kept: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if kept.len() < MAX_KEPT && !kept.contains(&item) {
            kept.push(item);
        }
    }
}
