//! One permit per core, held by a run while it is busy and given back once it sleeps.
//!
//! Many runs can then sleep at once, yet a script does not share its core with a crowd of
//! processes that are starting, which would stall it for long enough to reorder its timers.

use std::{
    num::NonZero,
    sync::{Condvar, LazyLock, Mutex},
    thread,
};

const HALVES: usize = 2;

/// How many halves of a core are free.
static FREE: LazyLock<Mutex<usize>> =
    LazyLock::new(|| Mutex::new(HALVES * thread::available_parallelism().map_or(1, NonZero::get)));
/// Whoever holds this is served next, so that halves do not starve one who waits for a whole core.
static QUEUE: Mutex<()> = Mutex::new(());
static FREED: Condvar = Condvar::new();

/// A permit, given back on drop.
pub struct Core(usize);

impl Core {
    /// Waits for a free core.
    pub fn acquire() -> Self {
        Self::take(HALVES)
    }

    /// Waits for half a core. A fork is so short that it is over, or has slept, before it is seen to.
    pub fn share() -> Self {
        Self::take(1)
    }

    fn take(halves: usize) -> Self {
        let _first = QUEUE.lock().unwrap();
        *FREED.wait_while(FREE.lock().unwrap(), |free| *free < halves).unwrap() -= halves;
        Self(halves)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        *FREE.lock().unwrap() += self.0;
        FREED.notify_one();
    }
}
