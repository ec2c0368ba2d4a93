//! What long values cost to handle, in units of fuel, beyond the one unit that any cell costs.

use std::cell::Cell;

use super::Value;

const BYTES_PER_UNIT: usize = 32;

thread_local! {
    /// A kernel is a pure closure with no machine at hand, so it reports here.
    static REPORTED: Cell<usize> = const { Cell::new(0) };
}

impl Value {
    /// The effort of going through it once.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) => text.len() / BYTES_PER_UNIT,
            Self::Binary(bytes) => bytes.len() / BYTES_PER_UNIT,
            _ => 0,
        }
    }
}

/// For a kernel that does more than go through its arguments and its result.
pub(crate) fn report_effort(effort: usize) {
    REPORTED.set(REPORTED.get().saturating_add(effort));
}

/// What the work gives, and the effort that it reported.
#[inline]
pub(crate) fn metered<T>(work: impl FnOnce() -> T) -> (T, usize) {
    REPORTED.set(0);
    (work(), REPORTED.get())
}
