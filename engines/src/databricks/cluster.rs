//! A server that is not ours, for queries on its own data.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;

use super::connect::{Client, Error, Session, Table};
use super::link;

/// A scan of a large table takes as long as it takes.
const NO_LIMIT: Duration = Duration::from_secs(365 * 86_400);

/// One session, which the first statement opens.
pub struct Cluster {
    remote: Option<String>,
    time_limit: Duration,
    session: OnceLock<Result<Session, String>>,
}

impl Cluster {
    /// `time_limit` is for each statement.
    pub fn new(remote: Option<String>, time_limit: Option<Duration>) -> Self {
        Self { remote, time_limit: time_limit.unwrap_or(NO_LIMIT), session: OnceLock::new() }
    }

    /// The result as it arrives, in at least one batch.
    pub fn query(&self, sql: &str) -> Result<impl Iterator<Item = Result<RecordBatch, String>> + use<'_>, String> {
        let session = self.session.get_or_init(|| self.open()).as_ref()?;
        let pieces = session.stream(sql, Instant::now() + self.time_limit);
        Ok(pieces.flat_map(|piece| match piece {
            Ok(Table { schema, batches }) if batches.is_empty() => vec![Ok(RecordBatch::new_empty(schema))],
            Ok(table) => table.batches.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(describe(error))],
        }))
    }

    /// Stops what is running, and frees what the session holds.
    pub fn shut_down(&self) {
        if let Some(Ok(session)) = self.session.get() {
            session.release();
        }
    }

    fn open(&self) -> Result<Session, String> {
        let remote = self.remote.as_deref().ok_or("give the cluster's address with --spark-remote or SPARK_REMOTE")?;
        Ok(Client::connect(&link::remote_address(remote)?).map_err(describe)?.session())
    }
}

/// Without the plan or the stack that Spark appends.
fn describe(error: Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}
