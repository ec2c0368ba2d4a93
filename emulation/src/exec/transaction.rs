//! Transactions and savepoints.

use ecow::EcoString;

use super::Machine;
use crate::error::{Result, SessionFault};
use crate::plan::TableId;
use crate::syntax::ast::TransactionOp;
use crate::value::Value;

/// Transactions nest only in name: the outermost COMMIT commits, and any ROLLBACK undoes them all.
#[derive(Default)]
pub struct Transaction {
    pub depth: u32,
    /// Whether an error has left nothing to do but roll back.
    pub is_doomed: bool,
    /// Whether its changes are final as they are made.
    pub autocommits: bool,
    /// The inner levels that roll back alone: each one's depth, and its position in the storage's log.
    pub levels: Vec<(u32, usize)>,
    name: Option<EcoString>,
    /// Positions in the storage's log.
    start: usize,
    savepoints: Vec<(EcoString, usize)>,
}

impl Transaction {
    /// Opens one that takes in what was done since a mark in the storage's log.
    pub fn begin_at(&mut self, start: usize) {
        *self = Self { depth: 1, start, ..Self::default() };
    }
}

impl Machine {
    pub(super) fn transact(&mut self, op: TransactionOp, name: &Value) -> Result<()> {
        let name: Option<EcoString> = name.as_text().map(|name| name.trim_end().into());
        let searched = if op == TransactionOp::Rollback { &self.transaction.savepoints[..] } else { &[] };
        let savepoint = searched.iter().rposition(|savepoint| Some(&savepoint.0) == name.as_ref());
        self.burn(searched.len() - savepoint.unwrap_or(0))?;
        let transaction = &mut self.transaction;
        transaction.levels.retain(|level| level.0 <= transaction.depth);
        let own_level = transaction.levels.last().filter(|level| level.0 == transaction.depth && level.0 > 1).copied();
        match (op, savepoint) {
            (TransactionOp::Begin, _) if transaction.depth == 0 => {
                *transaction = Transaction { depth: 1, name, start: self.storage.mark(), ..Transaction::default() };
            }
            (TransactionOp::Begin, _) => transaction.depth += 1,
            _ if transaction.depth == 0 => return Err(SessionFault::NoTransaction(op).into()),
            (TransactionOp::Rollback, Some(_)) if transaction.is_doomed => {
                return Err(SessionFault::DoomedSavepoint.into());
            }
            (TransactionOp::Rollback, Some(savepoint)) => {
                transaction.savepoints.truncate(savepoint + 1);
                self.storage.roll_back(transaction.savepoints[savepoint].1, &mut self.catalog);
            }
            (TransactionOp::Rollback, None) if own_level.is_some() => {
                transaction.depth -= 1;
                own_level.into_iter().for_each(|(_, start)| self.storage.roll_back(start, &mut self.catalog));
            }
            (TransactionOp::Rollback, None) => match name.filter(|name| transaction.name.as_ref() != Some(name)) {
                Some(unknown) => return Err(SessionFault::UnknownSavepoint(unknown.to_string()).into()),
                None => {
                    self.roll_back();
                    self.forget_trigger_rows();
                }
            },
            _ if transaction.is_doomed => return Err(SessionFault::Doomed.into()),
            (TransactionOp::Save, _) => transaction.savepoints.push((name.unwrap_or_default(), self.storage.mark())),
            (TransactionOp::Commit, _) => transaction.depth -= 1,
        }
        Ok(())
    }

    pub(super) fn roll_back(&mut self) {
        let transaction = std::mem::take(&mut self.transaction);
        if transaction.depth > 0 && !transaction.autocommits {
            self.storage.roll_back(transaction.start, &mut self.catalog);
        }
    }

    /// Table variables are outside any transaction, so even a doomed one can write them.
    pub(super) fn check_writable(&self, table: TableId) -> Result<()> {
        match self.transaction.is_doomed && !matches!(table, TableId::Variable(_)) {
            true => Err(SessionFault::Doomed.into()),
            false => Ok(()),
        }
    }
}
