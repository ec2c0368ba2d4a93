//! What the fuzz targets share. A find is a panic, a stack overflow, or an input that is slow or takes much memory.

mod exercise;
mod generated;
mod grammar;
mod text;

use std::sync::LazyLock;

pub use generated::{Expression, Statements};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sqlparity_emulation::syntax::STACK_SIZE;
pub use text::run_text;

/// Does the work as the binary does: in a pool, and on a stack that is as big.
pub fn on_large_stack(work: impl FnOnce() + Send) {
    static POOL: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_SIZE).build().expect("one thread"));
    POOL.install(work);
}
