//! The poll phase: sleeping, thread-pool trips, sockets and ports.

use super::sockets::Sockets;
use super::{NodeLoop, Stage};
use crate::reference::effect::Callback;
use crate::reference::rules::{DrainAfterMainThrow, PollTimeout, PortBatchLimit, PortDelivery};
use crate::reference::run::{EventLoop, Flow, Halt, Phase, Run};
use crate::reference::time::{Instant, MS, Micros};

/// The most that one trip to the thread pool takes on an idle machine.
const TRIP: Micros = 3 * MS;
const TYPICAL_TRIP: Micros = 200;
const PENDING_ROUNDS: usize = 8;
const PORT_BATCH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Request {
    callback: Callback,
    /// How many trips follow the one that is under way.
    later_trips: u8,
    /// When this trip began; none while the batch that ended the previous one is still running.
    began: Option<Instant>,
    /// Whether the running poll may still find this trip finished.
    polled: bool,
}

/// What a poll phase can wait for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Io {
    requests: Vec<Request>,
    pub sockets: Sockets,
}

/// The events that one poll found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Batch {
    pub polled: Instant,
    /// Whether the poll was woken by a trip, and none has been taken yet.
    owes_trip: bool,
    /// Whether the pool and the ports, which share one wake-up, have been served.
    served_pool: bool,
    /// Whether the pool is being served, so that no socket can come in between.
    in_pool: bool,
    /// How many ports there were when the poll began; later ones wait for the next.
    ports: usize,
}

impl Io {
    pub fn request(&mut self, callback: Callback, trips: u8, run: &mut Run) -> Flow {
        let began = Some(run.time.read()?);
        self.requests.push(Request {
            callback,
            later_trips: trips.saturating_sub(1),
            began,
            polled: false,
        });
        Ok(())
    }

    pub fn keeps_alive(&self) -> bool {
        !self.requests.is_empty()
    }

    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.requests.iter_mut().flat_map(|request| &mut request.began).for_each(visit);
    }

    /// When each trip under way has ended on an idle machine.
    fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.requests.iter().filter_map(|request| Some(request.began? + TRIP))
    }
}

impl NodeLoop {
    fn has_messages(&self) -> bool {
        self.ports.iter().any(|port| !port.is_closed && port.deliverable() > 0)
    }

    pub(super) fn poll(&mut self, run: &mut Run) -> Flow<Stage> {
        self.run_pending(run)?;
        self.run_engine_tasks(run)?;
        let is_busy = self.immediates.keep_alive()
            || !self.closing.is_empty()
            || !self.pending.is_empty()
            || !self.io.sockets.is_empty()
            || self.has_messages()
            || !self.is_alive();
        let owes_trip = if is_busy { self.glance(run)? } else { self.sleep(run)? };
        self.io.sockets.poll();
        if self.io.requests.is_empty() && self.io.sockets.is_empty() && !self.has_messages() {
            return Ok(Stage::Check);
        }
        self.io.requests.iter_mut().for_each(|request| request.polled = true);
        let ports = self.ports.len();
        Ok(Stage::Batch(Batch {
            polled: self.cached,
            owes_trip,
            served_pool: false,
            in_pool: false,
            ports,
        }))
    }

    /// V8's own tasks end with a drain, which shows if a throw has left ticks or microtasks behind.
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

    /// Polls without sleeping, which cannot be what a trip ended.
    fn glance(&mut self, run: &mut Run) -> Flow<bool> {
        if !self.io.requests.is_empty() {
            self.read_clock(run)?;
        }
        Ok(false)
    }

    /// Sleeps until a trip ends or a timer is due. True if it was a trip.
    fn sleep(&mut self, run: &mut Run) -> Flow<bool> {
        let handles = self.timers.handles(run);
        let mut alarm = None;
        if !handles.is_empty() {
            if run.rules.poll_timeout == PollTimeout::Fresh {
                self.cached = run.time.settle()?;
            }
            let due = handles[run.time.earliest(&handles)?];
            if run.time.is_by(due, self.cached)? {
                return self.glance(run);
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
        let deadlines: Vec<_> = self.io.deadlines().collect();
        let stall = run.time.stall;
        let outlasts_alarm = |(earliest, _): (Instant, Instant)| {
            deadlines.iter().all(|&deadline| run.time.timeline.allows(earliest, deadline + stall))
        };
        let by_alarm = alarm.is_some_and(outlasts_alarm).then_some(1);
        let by_trip = (!deadlines.is_empty()).then_some(12);
        if alarm.is_none() && by_trip.is_none() && !wakes_early {
            return Err(Halt::Hangs);
        }
        match (run.time.choose([by_alarm, by_trip, wakes_early.then_some(0)])?, alarm) {
            (0, Some((earliest, latest))) => {
                self.cached = run.time.sleep(&[earliest], &[latest])?;
                Ok(false)
            }
            (woken_by, _) => {
                let mut latest: Vec<_> = alarm.iter().map(|&(_, latest)| latest).collect();
                if !deadlines.is_empty() {
                    latest.insert(0, run.time.later(deadlines[0], now)?);
                }
                run.time.timeline.elapse(TYPICAL_TRIP);
                self.cached = run.time.sleep(&[], &latest)?;
                Ok(woken_by == 1)
            }
        }
    }

    /// Handles one event of a poll. The order of sockets and the pool is open.
    pub(super) fn continue_batch(&mut self, mut batch: Batch, run: &mut Run) -> Flow<Stage> {
        run.phase = Phase::Poll;
        if !batch.in_pool {
            let has_pool =
                self.has_messages() || self.io.requests.iter().any(|request| request.polled);
            let pool = (!batch.served_pool && has_pool).then_some(4);
            let ready = self.io.sockets.weights(run.time.stall > 0);
            let is_done = pool.is_none() && ready.iter().all(Option::is_none);
            // A busy kernel may deliver a loopback packet late.
            let leave = (is_done || (pool.is_none() && run.time.stall > 0)).then_some(0);
            match if is_done {
                1
            } else {
                run.time.choose([pool, leave].into_iter().chain(ready))?
            } {
                0 => batch.in_pool = true,
                1 => return self.end_poll(run),
                choice => {
                    let event = self.io.sockets.take(choice - 2);
                    self.call(event, run)?;
                    return Ok(Stage::Batch(batch));
                }
            }
        }
        if !self.take_trip(&mut batch, run)? {
            self.deliver_messages(batch.ports, run)?;
            (batch.in_pool, batch.served_pool) = (false, true);
        }
        Ok(Stage::Batch(batch))
    }

    fn end_poll(&mut self, run: &mut Run) -> Flow<Stage> {
        if self.pending.iter().any(|&(_, follows_poll)| follows_poll) {
            (0..PENDING_ROUNDS).try_for_each(|_| self.run_pending(run))?;
        }
        Ok(Stage::Check)
    }

    /// Decides about one trip of the batch. False once all are decided.
    fn take_trip(&mut self, batch: &mut Batch, run: &mut Run) -> Flow<bool> {
        let late = TRIP + run.time.stall;
        let open = self.io.requests.iter().enumerate().filter(|(_, request)| request.polled);
        let mut open: Vec<_> =
            open.filter_map(|(index, request)| Some((index, request.began?))).collect();
        // The order of trips that call nothing cannot be seen, so they are decided one by one.
        let hidden =
            open.iter().find(|&&(index, _)| self.io.requests[index].later_trips > 0).copied();
        if let Some(trip) = hidden {
            open = vec![trip];
        } else if open.is_empty() {
            return if batch.owes_trip {
                Err(Halt::DeadEnd)
            } else {
                self.restart_trips(run).map(|()| false)
            };
        }

        let outlast = |instant| {
            open.iter().all(|&(_, began)| run.time.timeline.allows(instant, began + late))
        };
        let mut finished: Vec<_> =
            open.iter().map(|&(_, began)| outlast(began).then_some(1)).collect();
        finished[0] = finished[0].map(|_| 30);
        let is_fresh = open.iter().all(|&(_, began)| run.time.timeline.allows(batch.polled, began));
        let is_last_chance = batch.owes_trip
            && self.io.requests.iter().filter(|request| request.polled).count() == open.len();
        let none =
            (!is_last_chance && outlast(batch.polled)).then_some(if is_fresh { 12 } else { 3 });
        let taken = open.get(run.time.choose(finished.into_iter().chain([none]))?).copied();

        let outlasted = taken.map_or(batch.polled, |(_, began)| began);
        open.iter()
            .try_for_each(|&(_, began)| run.time.timeline.require(outlasted, began + late))?;
        let Some((index, _)) = taken else {
            open.iter().for_each(|&(index, _)| self.io.requests[index].polled = false);
            return Ok(true);
        };
        batch.owes_trip = false;
        if hidden.is_some() {
            let request = &mut self.io.requests[index];
            (request.later_trips, request.began, request.polled) =
                (request.later_trips - 1, None, false);
        } else {
            let request = self.io.requests.remove(index);
            self.call(request.callback, run)?;
        }
        Ok(true)
    }

    fn restart_trips(&mut self, run: &mut Run) -> Flow {
        if self.io.requests.iter().any(|request| request.began.is_none()) {
            run.time.timeline.elapse(TYPICAL_TRIP);
            let now = run.time.read()?;
            self.io
                .requests
                .iter_mut()
                .for_each(|request| request.began = request.began.or(Some(now)));
        }
        Ok(())
    }

    fn deliver_messages(&mut self, ports: usize, run: &mut Run) -> Flow {
        for index in 0..ports {
            // A port that closes while it delivers still empties its queue.
            if self.ports[index].is_closed {
                continue;
            }
            let limit = match (run.rules.port_delivery, run.rules.port_batch_limit) {
                (PortDelivery::OnePerTask, _) => 1,
                (_, PortBatchLimit::Thousand) => self.ports[index].deliverable().max(PORT_BATCH),
                (_, PortBatchLimit::Unlimited) => usize::MAX,
            };
            for _ in 0..limit {
                let Some(message) = self.ports[index].receive() else { break };
                self.call(message, run)?;
            }
        }
        Ok(())
    }
}
