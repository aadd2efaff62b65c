//! libuv's thread pool, and which of its work requests a poll finds finished. A file call takes one
//! or more in a row, each of them a *trip* to the pool and back.

use super::NodeLoop;
use super::poll::Batch;
use crate::reference::effect::Callback;
use crate::reference::run::{EventLoop, Flow, Halt, Run};
use crate::reference::time::{Instant, MS, Micros};

/// The most that one trip to the thread pool takes on an idle machine.
const WORK: Micros = 3 * MS;
pub(super) const TYPICAL_WORK: Micros = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Request {
    callback: Callback,
    /// How many trips follow the one that is under way.
    later_work: u8,
    /// When this trip began; none while the batch that ended the previous one is still running.
    began: Option<Instant>,
    /// Whether the running poll may still find this trip finished.
    polled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pool {
    requests: Vec<Request>,
}

impl Pool {
    /// `uv__work_submit`.
    pub fn request(&mut self, callback: Callback, trips: u8, run: &mut Run) -> Flow {
        let began = Some(run.time.read()?);
        self.requests.push(Request {
            callback,
            later_work: trips.saturating_sub(1),
            began,
            polled: false,
        });
        Ok(())
    }

    pub fn is_idle(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn begin_poll(&mut self) {
        self.requests.iter_mut().for_each(|request| request.polled = true);
    }

    /// Whether the running poll may still find a trip finished.
    pub fn is_polled(&self) -> bool {
        self.requests.iter().any(|request| request.polled)
    }

    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.requests.iter_mut().flat_map(|request| &mut request.began).for_each(visit);
    }

    /// When each trip under way has ended on an idle machine.
    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.requests.iter().filter_map(|request| Some(request.began? + WORK))
    }
}

impl NodeLoop {
    /// `uv__work_done`: decides about one work request of the batch. False once all are decided.
    pub(super) fn take_completion(&mut self, batch: &mut Batch, run: &mut Run) -> Flow<bool> {
        let late = WORK + run.time.stall;
        let open = self.pool.requests.iter().enumerate().filter(|(_, request)| request.polled);
        let mut open: Vec<_> =
            open.filter_map(|(index, request)| Some((index, request.began?))).collect();
        // The order of trips that call nothing cannot be seen, so they are decided one by one.
        let hidden =
            open.iter().find(|&&(index, _)| self.pool.requests[index].later_work > 0).copied();
        if let Some(trip) = hidden {
            open = vec![trip];
        } else if open.is_empty() {
            return if batch.owes_completion {
                Err(Halt::DeadEnd)
            } else {
                self.submit_next_work(run).map(|()| false)
            };
        }

        let outlast = |instant| {
            open.iter().all(|&(_, began)| run.time.timeline.allows(instant, began + late))
        };
        let mut finished: Vec<_> =
            open.iter().map(|&(_, began)| outlast(began).then_some(1)).collect();
        finished[0] = finished[0].map(|_| 30);
        let is_fresh = open.iter().all(|&(_, began)| run.time.timeline.allows(batch.polled, began));
        let is_last_chance = batch.owes_completion
            && self.pool.requests.iter().filter(|request| request.polled).count() == open.len();
        let none =
            (!is_last_chance && outlast(batch.polled)).then_some(if is_fresh { 12 } else { 3 });
        let taken = open.get(run.time.choose(finished.into_iter().chain([none]))?).copied();

        let outlasted = taken.map_or(batch.polled, |(_, began)| began);
        open.iter()
            .try_for_each(|&(_, began)| run.time.timeline.require(outlasted, began + late))?;
        let Some((index, _)) = taken else {
            open.iter().for_each(|&(index, _)| self.pool.requests[index].polled = false);
            return Ok(true);
        };
        batch.owes_completion = false;
        if hidden.is_some() {
            let request = &mut self.pool.requests[index];
            (request.later_work, request.began, request.polled) =
                (request.later_work - 1, None, false);
            // Node's own callback, which starts the next trip, ends with a drain like any other.
            self.drain(run)?;
        } else {
            let request = self.pool.requests.remove(index);
            self.call(request.callback, run)?;
        }
        Ok(true)
    }

    fn submit_next_work(&mut self, run: &mut Run) -> Flow {
        if self.pool.requests.iter().any(|request| request.began.is_none()) {
            run.time.timeline.elapse(TYPICAL_WORK);
            let now = run.time.read()?;
            self.pool
                .requests
                .iter_mut()
                .for_each(|request| request.began = request.began.or(Some(now)));
        }
        Ok(())
    }
}
