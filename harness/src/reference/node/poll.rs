//! The poll phase: sleeping, and serving what woke the loop.

use super::pool::TYPICAL_WORK;
use super::{NodeLoop, Stage};
use crate::reference::rules::{DrainAfterMainThrow, PollTimeout};
use crate::reference::run::{EventLoop, Flow, Halt, Phase, Run};
use crate::reference::time::Instant;

const PENDING_ROUNDS: usize = 8;

/// The events that one poll found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Batch {
    pub polled: Instant,
    /// Whether a finished work request woke the poll, and none has been taken yet.
    pub owes_completion: bool,
    /// Whether the pool and the ports, which share one wake-up, have been served.
    served_pool: bool,
    /// Whether the pool is being served, so that no socket can come in between.
    in_pool: bool,
}

impl NodeLoop {
    /// `uv__run_pending`, and `uv__io_poll` as far as `epoll_pwait`.
    pub(super) fn poll(&mut self, run: &mut Run) -> Flow<Stage> {
        self.run_pending(run)?;
        self.run_engine_tasks(run)?;
        let is_busy = self.immediates.keep_alive()
            || !self.closing.is_empty()
            || !self.pending.is_empty()
            || !self.sockets.is_empty()
            || self.ports.have_messages()
            || !self.is_alive();
        let owes_completion =
            if is_busy { self.poll_without_waiting(run)? } else { self.sleep(run)? };
        self.sockets.poll();
        if self.pool.is_idle() && self.sockets.is_empty() && !self.ports.have_messages() {
            return Ok(Stage::Check);
        }
        self.pool.begin_poll();
        Ok(Stage::Batch(Batch {
            polled: self.cached,
            owes_completion,
            served_pool: false,
            in_pool: false,
        }))
    }

    /// `FlushForegroundTasksInternal`. V8's own tasks end with a drain, which shows if a throw has left ticks or microtasks behind.
    /// Start-up leaves a few such tasks for the first poll.
    pub(super) fn run_engine_tasks(&mut self, run: &mut Run) -> Flow {
        let is_first = !std::mem::replace(&mut self.has_polled, true);
        let have_scopes = run.rules.drain_after_main_throw == DrainAfterMainThrow::AtOnce;
        while have_scopes
            && (is_first || run.time.stall > 0)
            && run.has_leftovers()
            && run.time.choose([Some(3), Some(1)])? == 1
        {
            self.drain(run)?;
        }
        Ok(())
    }

    /// Polls with a zero timeout. No work request has to be finished by then.
    fn poll_without_waiting(&mut self, run: &mut Run) -> Flow<bool> {
        if !self.pool.is_idle() {
            self.read_clock(run)?;
        }
        Ok(false)
    }

    /// Polls with the timeout of `uv__backend_timeout`. True if a finished work request woke the loop.
    fn sleep(&mut self, run: &mut Run) -> Flow<bool> {
        let handles = self.timers.handles(run);
        let mut alarm = None;
        if !handles.is_empty() {
            if run.rules.poll_timeout == PollTimeout::Fresh {
                self.cached = run.time.settle()?;
            }
            let due = handles[run.time.earliest(&handles)?];
            if run.time.is_by(due, self.cached)? {
                return self.poll_without_waiting(run);
            }
            // libuv counts the timeout from its cached time, so it oversleeps by as much as that is stale.
            let now = run.time.settle()?;
            let (least, most) = run.time.timeline.span(self.cached, now)?;
            alarm = Some((if run.time.stall > 0 { due } else { due + least }, due + most));
        }

        // Node's own wake-ups matter only to an unref'd immediate.
        let wakes_early = !self.immediates.is_empty() && run.time.stall > 0;
        run.time.settle()?;
        let now = run.time.now();
        let deadlines: Vec<_> = self.pool.deadlines().collect();
        let stall = run.time.stall;
        let outlasts_alarm = |(earliest, _): (Instant, Instant)| {
            deadlines.iter().all(|&deadline| run.time.timeline.allows(earliest, deadline + stall))
        };
        let by_alarm = alarm.is_some_and(outlasts_alarm).then_some(1);
        let by_work = (!deadlines.is_empty()).then_some(12);
        if alarm.is_none() && by_work.is_none() && !wakes_early {
            return Err(Halt::Hangs);
        }
        match (run.time.choose([by_alarm, by_work, wakes_early.then_some(0)])?, alarm) {
            (0, Some((earliest, latest))) => {
                self.cached = run.time.sleep(&[earliest], &[latest])?;
                Ok(false)
            }
            (woken_by, _) => {
                let mut latest: Vec<_> = alarm.iter().map(|&(_, latest)| latest).collect();
                if !deadlines.is_empty() {
                    latest.insert(0, run.time.later(deadlines[0], now)?);
                }
                run.time.timeline.elapse(TYPICAL_WORK);
                self.cached = run.time.sleep(&[], &latest)?;
                Ok(woken_by == 1)
            }
        }
    }

    /// Handles one event of `uv__io_poll`. The order of sockets and the pool is open.
    pub(super) fn continue_batch(&mut self, mut batch: Batch, run: &mut Run) -> Flow<Stage> {
        run.phase = Phase::Poll;
        if !batch.in_pool {
            let has_pool = self.ports.have_messages() || self.pool.is_polled();
            let pool = (!batch.served_pool && has_pool).then_some(4);
            let ready = self.sockets.weights(run.time.stall > 0);
            let is_done = pool.is_none() && ready.iter().all(Option::is_none);
            // A busy kernel may deliver a loopback packet late.
            let leave = (is_done || (pool.is_none() && run.time.stall > 0)).then_some(0);
            match if is_done {
                1
            } else {
                run.time.choose([pool, leave].into_iter().chain(ready))?
            } {
                0 => {
                    batch.in_pool = true;
                    self.ports.begin_round();
                }
                1 => return self.end_poll(run),
                choice => {
                    let event = self.sockets.take(choice - 2);
                    self.call(event, run)?;
                    return Ok(Stage::Batch(batch));
                }
            }
        }
        if !self.take_completion(&mut batch, run)? {
            self.deliver_messages(run)?;
            (batch.in_pool, batch.served_pool) = (false, true);
        }
        Ok(Stage::Batch(batch))
    }

    /// The up to eight calls of `uv__run_pending` with which `uv_run` follows a poll.
    fn end_poll(&mut self, run: &mut Run) -> Flow<Stage> {
        if self.pending.iter().any(|&(_, follows_poll)| follows_poll) {
            (0..PENDING_ROUNDS).try_for_each(|_| self.run_pending(run))?;
        }
        Ok(Stage::Check)
    }
}
