//! The loop's poll. It asks the kernel without waiting, and sleeps in virtual time.

use crate::choice::Bounds;
use crate::clock::Role;
use crate::libuv::Loop;
use crate::party::Party;
use crate::system::{self, Event};
use crate::threads;
use crate::turns::NEVER;
use std::ffi::c_int;

/// The microseconds that typically pass in a turn of a busy loop, and until an idle one is answered.
const BUSY_TURN: i64 = 10;
const ANSWER: i64 = 50;
/// The same for a round of the messages that a loop keeps sending to itself.
const OWN_MESSAGES: i64 = 200;
/// So many wake-ups in a row may be V8's, which differ between runs and so must leave no trace.
const ENGINE_WAKES: u32 = 2;
/// How long another process or thread may keep a party from running on an idle machine.
const LONGEST_PAUSE_MS: i64 = 10;
/// A run is endless only once timers alone have woken it this often in a row.
const ENDLESS_WAKES: i64 = 5000;
/// In a command, a wake with none but unreferenced timers counts as so many. An HTTP server has one.
const IDLE_WAKE: i64 = 250;

impl Party {
    /// Stands in for `epoll_wait`.
    pub fn poll(&mut self, epoll: c_int, events: &mut [Event], timeout: c_int) -> usize {
        // To measure idle time, libuv polls once without waiting before each poll that may wait.
        // It leaves out the second if the next timer is due by then.
        let own_loop = self.event_loop.filter(|own| timeout == 0 && own.epoll() == epoll);
        let will_wait = |own: Loop| !(0..=self.clock.staleness()).contains(&own.timeout());
        let is_fresh = self.has_skipped_poll;
        self.has_skipped_poll = !is_fresh && own_loop.is_some_and(will_wait);
        if self.has_skipped_poll {
            self.clock.next_role = Some(Role::Unused);
            return 0;
        }
        self.has_booted = true;
        self.regain_turn();
        if system::engine_owes_an_answer() {
            self.turns.keeping_turn(|| threads::settle(&self.turns));
        }
        if self.has_company() {
            let bounds = Bounds { ms: LONGEST_PAUSE_MS, can_stall: true, can_yield: true };
            if let Some(delay) = self.point("pause", None, bounds).and_then(|point| point.delay) {
                self.pause(delay.ms);
            }
        }
        if std::mem::replace(&mut self.sockets.is_stirring, timeout == 0) {
            self.stir();
        }
        let (is_busy, spent) = (timeout == 0, self.clock.spent);
        self.detail("poll", format_args!(",\"is_busy\":{is_busy},\"spent\":{spent}"));

        let alarm = if timeout < 0 { NEVER } else { self.clock.now + i64::from(timeout) };
        let mut found = self.look(epoll, events);
        let has_waited = found == 0;
        while found == 0 && self.clock.now < alarm {
            // In a command a turn takes no time, so that many of them cannot trip a timeout.
            if self.run.plan.keys_by_site && self.holds().any(|hold| hold.has_yielded) {
                self.stir();
                found = self.look(epoll, events);
                continue;
            }
            let now = self.clock.now;
            let due =
                self.pool.due(now).into_iter().chain(self.sockets.due(now)).fold(alarm, i64::min);
            let is_answered = self.wait(due, |party| {
                found = party.look(epoll, events);
                found > 0
            });
            if !is_answered && due < alarm {
                found = self.look(epoll, events);
            }
        }
        self.end_poll(timeout, found, has_waited, is_fresh);
        found
    }

    fn look(&mut self, epoll: c_int, events: &mut [Event]) -> usize {
        self.announce_batch(epoll);
        let ready = system::ready_events(epoll, events);
        self.admit(&mut events[..ready])
    }

    fn end_poll(&mut self, timeout: c_int, found: usize, has_waited: bool, is_fresh: bool) {
        let board = self.run.board;
        self.clock.next_role = Some(Role::Wake);
        let is_only_woken = timeout != 0 && self.sockets.is_only_woken;
        self.wakes_in_a_row = if is_only_woken { self.wakes_in_a_row + 1 } else { 0 };
        if (1..=ENGINE_WAKES).contains(&self.wakes_in_a_row) {
            return;
        }
        self.clock.polls += 1;
        if timeout == 0 {
            self.clock.drift += BUSY_TURN;
        } else if found > 0 {
            self.clock.drift += if is_only_woken && !has_waited { OWN_MESSAGES } else { ANSWER };
            self.clock.rest();
        } else {
            self.clock.rest();
            if self.clock.wake() && self.has_company() {
                self.pause(0);
            }
            self.stir();
            self.detail("slept", format_args!(",\"ms\":{timeout},\"is_fresh\":{is_fresh}"));
        }
        if found > 0 {
            board.quiet_wakes.set(0);
        } else if timeout != 0 {
            let has_timer = |own: Loop| own.live_handles().iter().any(|(kind, _)| kind == "timer");
            let is_idle = self.run.plan.keys_by_site && !self.event_loop.is_some_and(has_timer);
            let wakes = board.quiet_wakes.add(if is_idle { IDLE_WAKE } else { 1 });
            if wakes == 0 {
                board.quiet_since.set(self.clock.now);
            }
            let quiet_ms = self.clock.now - board.quiet_since.get();
            if wakes > ENDLESS_WAKES && quiet_ms > self.run.plan.endless_after {
                self.give_up();
            }
        }
    }
}
