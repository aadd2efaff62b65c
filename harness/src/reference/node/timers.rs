//! The timers phase: libuv fires its timers, and each of them makes a pass over Node's lists.

use super::timer_lists::{List, Timer};
use super::{NodeLoop, Stage};
use crate::reference::effect::Action;
use crate::reference::rules::{
    IntervalAfterThrow, IntervalAnchor, IntervalOverrun, IntervalRearm, TimerClockRead, TimerDrain,
    TimersReentry,
};
use crate::reference::run::{EventLoop, Flow, Phase, Run};
use crate::reference::time::{Instant, MS};

/// One callback of a libuv timer. A throw makes Node enter it again, with both flags cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    /// The reading that decides which timers are due.
    pub now: Instant,
    ran_list: bool,
    ran_timer: bool,
}

impl Pass {
    fn at(now: Instant) -> Self {
        Self { now, ran_list: false, ran_timer: false }
    }
}

impl NodeLoop {
    /// `uv__update_time`, and the start of `uv__run_timers`.
    pub(super) fn enter_timers(&mut self, first: bool, run: &mut Run) -> Flow<Stage> {
        if self.timers.handles(run).is_empty() {
            return Ok(self.after_timers(first, run));
        }
        let began = self.read_clock(run)?;
        self.next_handle(first, began, run)
    }

    /// One round of `uv__run_timers`, which calls `Environment::RunTimers`, or `TimerWrap::OnTimeout` on Node 10.
    pub(super) fn next_handle(
        &mut self,
        first: bool,
        began: Instant,
        run: &mut Run,
    ) -> Flow<Stage> {
        let reenters = run.rules.timers_reentry == TimersReentry::Reenters;
        let handles = self.timers.handles(run);
        let Some(index) =
            run.time.next_due(&handles, if reenters { self.cached } else { began })?
        else {
            return Ok(self.after_timers(first, run));
        };
        match run.rules.timer_clock_read {
            TimerClockRead::PerList => {
                if self.is_held_up(index, run)? {
                    return Ok(Stage::Handles { first, began });
                }
                let list = &mut self.timers.lists[index];
                list.visited = true;
                self.timers.retries_drain = !list.private;
            }
            TimerClockRead::PerPass => (self.timers.armed, self.timers.armed_for) = (None, None),
        }
        self.timers.in_pass = true;
        let now = self.read_clock(run)?;
        // Forgetting a reading that no longer matters lets more states merge.
        Ok(Stage::Pass { first, began: if reenters { now } else { began }, pass: Pass::at(now) })
    }

    /// Lets a list spin until the clock ticks. True if the list does not run yet: a round of the spin
    /// had ticks to drain, or the tick came just after Node found the head not due, which costs the
    /// list another millisecond.
    fn is_held_up(&mut self, index: usize, run: &mut Run) -> Flow<bool> {
        if !self.timers.lists[index].spins {
            return Ok(false);
        }
        if run.has_leftovers() && run.time.is_by(self.cached, self.timers.lists[index].key)? {
            run.phase = Phase::Timers;
            return self.drain(run).map(|_| true);
        }
        self.timers.lists[index].spins = false;
        run.time.wait_until(self.timers.lists[index].key + MS)?;
        let misses = run.time.choose([Some(3), Some(2)])? == 1;
        if misses {
            let key = self.read_clock(run)? + MS;
            let list = self.timers.lists.remove(index);
            self.timers.lists.push(List { key, ..list });
        }
        Ok(misses)
    }

    /// `processTimers`. Runs at most one timer. None once the pass is over.
    pub(super) fn continue_pass(&mut self, pass: Pass, run: &mut Run) -> Flow<Option<Pass>> {
        run.phase = Phase::Timers;
        if let Some(index) = self.timers.lists.iter().position(|list| list.visited) {
            return self.visit_list(index, pass, run);
        }
        if run.rules.timer_clock_read == TimerClockRead::PerPass {
            let keys = self.timers.keys();
            if let Some(index) = run.time.next_due(&keys, pass.now)? {
                self.timers.lists[index].visited = true;
                if pass.ran_list && !self.drain(run)? {
                    return self.reenter(pass, run);
                }
                return Ok(Some(Pass { ran_list: true, ran_timer: false, ..pass }));
            }
            if !keys.is_empty() {
                let next = keys[run.time.earliest(&keys)?];
                self.timers.armed_for = Some(next);
                self.timers.armed = Some(run.time.later(self.cached + MS, next)?);
            }
        }
        self.timers.in_pass = false;
        // Node 10 takes a throw in this drain for one in the list.
        if !self.drain(run)? && self.timers.retries_drain {
            return self.reenter(pass, run);
        }
        self.timers.retries_drain = false;
        self.timers.lists.iter_mut().for_each(|list| list.was_visited = false);
        Ok(None)
    }

    /// Node 10 enters the same list again, with a fresh reading. Later versions start over with the old one.
    fn reenter(&mut self, pass: Pass, run: &mut Run) -> Flow<Option<Pass>> {
        let is_per_list = run.rules.timer_clock_read == TimerClockRead::PerList;
        for list in &mut self.timers.lists {
            list.visited = is_per_list && (list.visited || std::mem::take(&mut list.was_visited));
        }
        Ok(Some(Pass::at(if is_per_list { self.read_clock(run)? } else { pass.now })))
    }

    /// One round of `listOnTimeout`.
    fn visit_list(&mut self, index: usize, pass: Pass, run: &mut Run) -> Flow<Option<Pass>> {
        let list = &self.timers.lists[index];
        let Some(&head) = list.timers.front() else {
            self.close_list(index, run);
            return Ok(Some(pass));
        };
        if list.private {
            return self.run_private(head, pass, run);
        }
        if !run.time.is_by(head.due(), pass.now)? {
            self.rekey(index, head, pass, run)?;
            return Ok(Some(pass));
        }
        // Node does not look at the timer again after this drain, except to see if it was cleared.
        self.timers.current = Some(head);
        let drains = pass.ran_timer && run.rules.timer_drain == TimerDrain::PerCallback;
        let finished = (!drains || self.drain(run)?) && self.run_current(run)?;
        self.timers.current = None;
        if finished { Ok(Some(Pass { ran_timer: true, ..pass })) } else { self.reenter(pass, run) }
    }

    /// Leaves a list whose head is not due yet.
    fn rekey(&mut self, index: usize, head: Timer, pass: Pass, run: &mut Run) -> Flow {
        let deadline = head.stamp + head.whole_delay();
        let mut spins = false;
        let key = match run.rules.timer_clock_read {
            TimerClockRead::PerPass => run.time.later(pass.now + MS, deadline)?,
            TimerClockRead::PerList => {
                let now = self.read_clock(run)?;
                let is_due = run.time.is_by(head.due(), now)?;
                spins = !is_due && deadline != head.due() && run.time.is_by(deadline, now)?;
                if is_due { now + MS } else { deadline }
            }
        };
        let mut list = self.timers.lists.remove(index);
        (list.key, list.visited, list.spins) = (key, false, spins);
        list.was_visited = self.timers.retries_drain;
        self.timers.lists.push(list);
        Ok(())
    }

    /// Runs the timer that the pass has taken up, unless it was cleared. False if it threw.
    fn run_current(&mut self, run: &mut Run) -> Flow<bool> {
        let Some(timer) = self.timers.current else { return Ok(true) };
        self.timers.unlink(timer.callback);
        let start = if timer.repeats { self.read_clock(run)? } else { self.cached };
        let rearms_first = run.rules.interval_rearm == IntervalRearm::BeforeCallback;
        if rearms_first {
            self.rearm(start, run)?;
        }
        let returned = self.act(Action::Call(timer.callback), run)?;
        if !rearms_first
            && (returned || run.rules.interval_after_throw == IntervalAfterThrow::Continues)
        {
            self.rearm(start, run)?;
        }
        if !returned {
            self.report_uncaught(run)?;
        }
        Ok(returned)
    }

    /// Queues the next run of the current timer, if it is an interval that started at `start`.
    fn rearm(&mut self, start: Instant, run: &mut Run) -> Flow {
        let Some(mut timer) = self.timers.current.filter(|timer| timer.repeats) else {
            return Ok(());
        };
        if self.timers.is_private(timer.callback) {
            return self.make_private(timer, self.cached + timer.whole_delay(), run);
        }
        let period = timer.whole_delay();
        timer.stamp = match run.rules.interval_anchor {
            IntervalAnchor::FixedGrid if period > 0 => {
                run.time.next_beat(timer.stamp, period, start)? - period
            }
            _ => start,
        };
        if run.rules.interval_overrun == IntervalOverrun::FromEnd {
            let end = self.read_clock(run)?;
            if run.time.is_by(timer.due(), end)? {
                timer.stamp = end - timer.whole_delay() + MS;
            }
        }
        self.insert(timer, run)
    }

    /// `unrefdHandle`: runs an unref'd timer on Node 10. Node does not enter its pass again after a throw.
    fn run_private(&mut self, timer: Timer, pass: Pass, run: &mut Run) -> Flow<Option<Pass>> {
        self.timers.current = Some(timer);
        let returned = self.act(Action::Call(timer.callback), run)?;
        if returned && timer.repeats {
            self.rearm(pass.now, run)?;
        } else {
            self.cancel_timer(timer.callback, run);
        }
        self.timers.current = None;
        if !returned {
            self.report_uncaught(run)?;
            if run.rules.timer_clock_read == TimerClockRead::PerList {
                self.timers.in_pass = false;
                return Ok(None);
            }
        }
        Ok(Some(pass))
    }
}
