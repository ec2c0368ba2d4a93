//! Changes to what the session remembers, which no rows show until later.

use super::Machine;
use super::write::Edits;
use crate::plan::Bookkeeping;

/// What has happened in the session, beyond what the last statement left.
#[derive(Default)]
pub struct History {
    /// The last write's counts, by [`Tally`](crate::plan::Tally).
    pub written: [usize; 3],
    /// The number of the last error.
    pub failure: i32,
    pub jumped_back: bool,
}

impl Machine {
    /// `matches` is the number of changes before they were settled.
    pub(super) fn tally(&mut self, edits: &Edits, matches: usize) {
        let changes = edits.changes.iter().filter(|it| it.row.as_deref() != Some(edits.before.row(it.old))).count();
        self.history.written = [edits.changes.len(), matches, changes].map(|count| count + edits.inserts.len());
    }

    pub(super) fn keep(&mut self, bookkeeping: Bookkeeping) {
        match bookkeeping {
            Bookkeeping::Autocommit => self.transaction.autocommits = true,
            Bookkeeping::OwnLevel => self.transaction.levels.push((self.transaction.depth, self.storage.mark())),
            Bookkeeping::Snapshot(table) => self.storage.snapshot(table),
            Bookkeeping::Restore(table) => self.storage.restore(table),
            Bookkeeping::Commit => self.commit_requests(),
            Bookkeeping::RollBack => self.roll_back_requests(),
            Bookkeeping::Settle => self.settle_requests(),
            Bookkeeping::Client(step) => self.client_step(step),
            Bookkeeping::GoOn => self.requests.goes_on = true,
            Bookkeeping::SurviveHandlers => self.requests.survives_handlers = true,
            Bookkeeping::Recount(table) => self.storage.forget_count(table),
        }
    }
}
