//! The threads on which scripts run.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use sqlparity_emulation::syntax::STACK_SIZE;

/// A pool whose stacks are large enough for any script that the parser accepts. `None` gives a thread to each core.
///
/// A [`Migration`](crate::Migration) has its own. Call the lower crates inside this one's `install`.
pub fn threads(count: Option<usize>) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).stack_size(STACK_SIZE).build()
}
