//! One permit per core, held by a run while it is busy and given back once it sleeps.
//!
//! Many runs can then sleep at once, yet a script does not share its core with a crowd of
//! processes that are starting, which would stall it for long enough to reorder its timers.

use std::{
    num::NonZero,
    sync::{Condvar, LazyLock, Mutex},
    thread,
};

static FREE: LazyLock<Mutex<usize>> =
    LazyLock::new(|| Mutex::new(thread::available_parallelism().map_or(1, NonZero::get)));
static FREED: Condvar = Condvar::new();

/// A permit, given back on drop.
pub struct Core(());

impl Core {
    /// Waits for a free core.
    pub fn acquire() -> Self {
        *FREED.wait_while(FREE.lock().unwrap(), |free| *free == 0).unwrap() -= 1;
        Self(())
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        *FREE.lock().unwrap() += 1;
        FREED.notify_one();
    }
}
