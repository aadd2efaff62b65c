//! The threads that are no parties: V8's helpers, watchdogs, an addon's own, and workers that are
//! still starting.

use crate::party::Birth;
use crate::system::{self, real_ms};
use crate::turns::{GRACE_MS, Turns};
use crate::{neighbours, party};
use std::cell::Cell;
use std::sync::{Mutex, MutexGuard};
use std::{thread, time::Duration};

/// The threads that parties have started since they booted. One that has yet to run has the id 0.
static YOUNG: Mutex<Vec<i64>> = Mutex::new(Vec::new());

thread_local! {
    static BIRTH: Cell<Option<Birth>> = const { Cell::new(None) };
    /// The virtual time at which the thread started, and the real time at which it first slept.
    static CLOCK: Cell<Option<(i64, Option<i64>)>> = const { Cell::new(None) };
}

fn young() -> MutexGuard<'static, Vec<i64>> {
    YOUNG.lock().expect("a panic aborts")
}

/// What a new thread takes from the party that starts it.
#[derive(Clone, Copy)]
pub struct Inheritance {
    time: i64,
    birth: Option<Birth>,
}

impl Inheritance {
    pub fn of_this_thread() -> Option<Self> {
        party::with(|party| {
            let birth = party.has_booted.then(|| party.give_birth());
            young().extend(birth.map(|_| 0));
            party.has_newborn |= birth.is_some();
            Self { time: party.clock.now, birth }
        })
    }

    /// Called on the new thread with its id, or with none if it did not start.
    pub fn announce(self, id: Option<i64>) {
        let mut young = young();
        if let Some(index) = self.birth.and_then(|_| young.iter().position(|&id| id == 0)) {
            young.swap_remove(index);
            young.extend(id);
        }
    }

    /// Runs the body of the new thread.
    pub fn run<T>(self, body: impl FnOnce() -> T) -> T {
        BIRTH.set(self.birth);
        CLOCK.set(Some((self.time, None)));
        self.announce(Some(system::thread_id().into()));
        let result = body();
        party::leave();
        result
    }
}

/// A fork has none of its parent's threads.
pub fn forget_all() {
    young().clear();
}

pub fn birth() -> Option<Birth> {
    BIRTH.get()
}

/// The loop's clock on this thread. It stands still until the thread first sleeps, so that a
/// worker starts at the virtual time, and then follows real time, so that a watchdog fires.
pub fn loop_time() -> Option<i64> {
    CLOCK.get().map(|(start, since)| start + since.map_or(0, |since| real_ms() - since))
}

pub fn start_clock() {
    CLOCK.set(CLOCK.get().map(|(start, since)| (start, since.or_else(|| Some(real_ms())))));
}

/// Whether another thread of this process is a party.
pub fn has_other_party(turns: &Turns) -> bool {
    birth().is_some() || young().iter().any(|&thread| thread == 0 || turns.is_party(thread))
}

/// Waits until the threads that may answer this party are at rest. True if they go on for too long.
pub fn settle(turns: &Turns) -> bool {
    static BUSY_SINCE: Mutex<Option<i64>> = Mutex::new(None);
    let process = i64::from(std::process::id());
    let is_busy = || {
        let mut young = young();
        young.retain(|&thread| thread == 0 || neighbours::is_alive(process, thread));
        let runs =
            |&id: &i64| id == 0 || !turns.is_party(id) && neighbours::is_running(process, id);
        young.iter().any(runs)
            || system::engine_owes_an_answer()
                && neighbours::has_running_thread(process, |thread| turns.is_party(thread))
    };
    let busy_since = || BUSY_SINCE.lock().expect("a panic aborts");
    while is_busy() {
        let waited = real_ms() - *busy_since().get_or_insert_with(real_ms);
        if neighbours::has_computed(process, waited, GRACE_MS) {
            return true;
        }
        thread::sleep(Duration::from_micros(200));
    }
    *busy_since() = None;
    false
}
