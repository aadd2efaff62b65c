//! The time by which the caller wants every search to have ended.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs `work`. Every search that it makes on this thread is cut short once `limit` has passed.
pub fn within<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    let outer = DEADLINE.get();
    DEADLINE.set(outer.into_iter().chain(Instant::now().checked_add(limit)).min());
    let result = work();
    DEADLINE.set(outer);
    result
}

pub(super) fn has_passed() -> bool {
    DEADLINE.get().is_some_and(|deadline| deadline <= Instant::now())
}
