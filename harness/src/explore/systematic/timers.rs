//! The comparisons that timers make: which is due at a reading, and which is due first.

use super::walk::{OVERSLEEP, Waking, Walk};
use super::zone::{Bound, Instant};
use crate::runtime::control::{Entry, Role};
use std::hash::{Hash, Hasher};

type Ahead<'a> = &'a [&'a (Entry, usize)];

/// A cleared timer stays one, since Node still wakes for it and may order its list by it.
#[derive(Clone, Copy)]
struct Deadline {
    at: Instant,
    timer: u32,
    ms: i64,
    repeats: bool,
    /// Whether it joined a list that was there, so that a tie need not go to the older timer.
    is_listed: bool,
}

#[derive(Default)]
pub struct Timers {
    /// In the order of their starts.
    pending: Vec<Deadline>,
    /// Those that have been found due since the latest poll, and have not run.
    due: Vec<Deadline>,
    /// The interval that is running, and the reading that its next period counts from.
    running: Option<(u32, Option<Instant>)>,
    /// What Node's count of milliseconds is ahead of ours.
    base: Option<i64>,
    /// The one that Node has just found not to be due.
    put_off: Option<u32>,
    /// While Node makes a pass over its lists, the readings since the latest callback began.
    pass: Vec<Instant>,
    /// Before this libuv's timer does not fire, though a deadline has passed.
    floor: Option<Instant>,
    reads_per_list: bool,
    has_run_since_poll: bool,
}

fn looks_at(entry: &Entry) -> Option<u32> {
    if let Entry::Callback { timer } = entry { *timer } else { None }
}

pub fn is_loops_reading(entry: &Entry) -> bool {
    matches!(entry, Entry::Reading(reading) if reading.role == Role::Loop)
}

/// Whether Node goes on to look at the timer before it is started anew.
fn is_still_set(timer: u32, ahead: Ahead) -> bool {
    let restarts = |entry: &Entry| matches!(entry, Entry::Timer { id, .. } if *id == timer);
    ahead.iter().take_while(|it| !restarts(&it.0)).any(|it| looks_at(&it.0) == Some(timer))
}

impl Timers {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.due.is_empty() && self.running.is_none()
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.pending.iter().map(|deadline| deadline.at)
    }

    pub fn instants(&self) -> impl Iterator<Item = Instant> {
        let running = self.running.and_then(|(_, start)| start);
        self.deadlines().chain(running).chain(self.floor).chain(self.pass.iter().copied())
    }

    /// The deadlines that have passed, which matter again only if Node puts one off.
    pub fn passed(&self) -> Vec<Instant> {
        self.due.iter().map(|deadline| deadline.at).collect()
    }

    pub fn describe(&self, state: &mut impl Hasher) {
        for deadlines in [&self.pending, &self.due] {
            deadlines.iter().map(|deadline| deadline.timer).collect::<Vec<_>>().hash(state);
        }
        self.floor.is_some().hash(state);
    }

    /// Node 10 has a libuv timer for each list, and so makes no pass.
    fn begin_pass(&mut self, now: Instant) {
        self.pass = if self.reads_per_list { Vec::new() } else { vec![now] };
    }

    /// That one is the earliest. A tie goes to the older.
    fn leads(&self, winner: usize) -> Vec<Bound> {
        let at = self.pending[winner].at;
        let beats = |(index, other): (usize, Instant)| {
            if index < winner { at.before(other) } else { at.no_later_than(other) }
        };
        self.deadlines().enumerate().map(beats).collect()
    }
}

impl Walk<'_> {
    pub fn start_timer(&mut self, timer: u32, ms: i64, start: i64, repeats: bool, per_list: bool) {
        self.witness(timer);
        self.timers.reads_per_list = per_list;
        let base = start - self.value(self.cached);
        let start = start - *self.timers.base.get_or_insert(base);
        let rearmed = self.timers.running.take_if(|(running, _)| *running == timer);
        let from = rearmed.and_then(|(_, from)| from).filter(|&from| self.value(from) == start);
        let from = from.unwrap_or(self.cached + (start - self.value(self.cached)));
        let timers = &mut self.timers;
        let is_listed = repeats || timers.pending.iter().chain(&timers.due).any(|it| it.ms == ms);
        timers.pending.push(Deadline { at: from + ms, timer, ms, repeats, is_listed });
    }

    /// Node looks at a timer, or runs an immediate. True if a callback starts.
    pub fn call(&mut self, timer: Option<u32>, ahead: Ahead) -> bool {
        let timers = &mut self.timers;
        if let Some(timer) = timer {
            // It looks again at one that is not due, to see when it will be.
            let again = ahead.iter().take(2).find(|it| !matches!(it.0, Entry::Reading(_)));
            let is_put_off = again.is_some_and(|it| looks_at(&it.0) == Some(timer));
            if timers.put_off.take() == Some(timer) || is_put_off {
                timers.put_off = is_put_off.then_some(timer);
                return false;
            }
            let due = timers.due.iter().position(|deadline| deadline.timer == timer);
            let Some(deadline) = due.map(|index| timers.due.remove(index)) else { return false };
            timers.running = deadline.repeats.then_some((timer, None));
            timers.has_run_since_poll = true;
            timers.begin_pass(self.cached);
        }
        self.witness(timer);
        self.jobs.stir();
        true
    }

    /// Whether a reading of the loop's starts a timer or a period, given what follows it.
    pub fn starts_timer(&self, ahead: Ahead) -> bool {
        matches!(ahead.first(), Some((Entry::Timer { .. }, _)))
            || matches!(self.timers.running, Some((_, None)))
    }

    /// One of the loop's readings, which decides what is due unless it `is_a_start`.
    pub fn read_timers(&mut self, is_a_start: bool, ahead: Ahead) {
        let timers = &mut self.timers;
        if let Some((running, from @ None)) = &mut timers.running
            && !matches!(ahead.first(), Some((Entry::Timer { id, .. }, _)) if id != running)
        {
            *from = Some(self.now);
        }
        if !timers.pass.is_empty() {
            timers.pass.push(self.now);
        }
        // In Node 10 any reading in a timer's callback can make another list run in the same phase.
        if is_a_start && !(timers.reads_per_list && timers.has_run_since_poll) {
            return;
        }
        if ahead.first().is_some_and(|it| looks_at(&it.0).is_some()) {
            timers.floor = None;
            timers.begin_pass(self.cached);
        }
        // libuv only asks whether any is due. Node then reads the clock again, to find which.
        let is_libuvs = !(timers.reads_per_list && timers.has_run_since_poll)
            && matches!(ahead.first(), Some((Entry::Reading(next), _)) if next.role == Role::Loop);
        while let Some(winner) = self.first_due(self.cached, ahead) {
            self.split_ties(winner);
            let deadline = self.timers.pending.remove(winner);
            self.timers.due.push(deadline);
            if is_libuvs {
                break;
            }
        }
    }

    /// `RunTimers` has returned, and libuv asks again whether its timer is due. Node set that at
    /// least a millisecond ahead, at one of the readings since the last callback began.
    pub fn end_pass(&mut self, ahead: Ahead) {
        let readings = std::mem::take(&mut self.timers.pass);
        if readings.is_empty() {
            return;
        }
        (self.timers.running, self.timers.due) = (None, Vec::new());
        if self.first_due(self.cached, ahead).is_some() {
            let now = self.cached;
            for at in readings {
                if self.decide_between(now.no_later_than(at), at.before(now)) {
                    break;
                }
            }
            self.timers.floor = Some(now + 1);
        }
    }

    /// Decides which deadline, if any, is the earliest of those that libuv's timer fires for by `now`.
    fn first_due(&mut self, now: Instant, ahead: Ahead) -> Option<usize> {
        if let Some(floor) = self.timers.floor {
            if !self.decide_between(floor.no_later_than(now), now.before(floor)) {
                return None;
            }
            self.timers.floor = self.timers.floor.filter(|_| now != self.cached);
        }
        let bounds = |winner: Option<usize>| match winner {
            None => self.timers.deadlines().map(|at| now.before(at)).collect(),
            Some(winner) => {
                let is_due = self.timers.pending[winner].at.no_later_than(now);
                [vec![is_due], self.timers.leads(winner)].concat()
            }
        };
        let earliest = self.earliest()?;
        let taken =
            Some(earliest).filter(|&it| self.value(self.timers.pending[it].at) <= self.value(now));
        let can_be_due = |&index: &usize| self.zone.lead(now, self.timers.pending[index].at) >= 0;
        let others = (0..self.timers.pending.len()).filter(can_be_due).map(Some).chain([None]);
        let matters = |&other: &Option<usize>| {
            other != taken
                && !(taken.is_none() && other.is_some_and(|it| self.only_saves_a_sleep(it, ahead)))
        };
        let others: Vec<_> = others.filter(matters).map(|other| (bounds(other), None)).collect();
        self.decide(bounds(taken), others);
        taken
    }

    fn earliest(&self) -> Option<usize> {
        (0..self.timers.pending.len())
            .min_by_key(|&index| self.value(self.timers.pending[index].at))
    }

    /// Whether the timer, if it were due now, would just run as it does after the sleep that follows.
    fn only_saves_a_sleep(&self, index: usize, ahead: Ahead) -> bool {
        let Deadline { at, timer, .. } = self.timers.pending[index];
        let is_idle = |entry: &Entry| {
            matches!(
                entry,
                Entry::Reading(_) | Entry::Slept { .. } | Entry::Poll { is_busy: false, .. }
            )
        };
        let idle = ahead.iter().take_while(|it| is_idle(&it.0)).count();
        let slept = ahead[..idle].iter().filter(|it| matches!(it.0, Entry::Slept { .. })).count();
        let polls = ahead[..idle].iter().filter(|it| matches!(it.0, Entry::Poll { .. })).count();
        let runs_next = matches!(ahead.get(idle), Some((Entry::Callback { timer: Some(next) }, printed))
            if *next == timer && *printed == ahead[0].1);
        let is_started_before = |other: &Deadline| self.zone.lead(other.at + -other.ms, at) < 0;
        runs_next
            && slept == 1
            && polls <= 1
            && self.jobs.is_idle()
            && self.zone.lead(self.now, at) <= OVERSLEEP + self.stall
            && self.timers.pending[index + 1..].iter().all(is_started_before)
    }

    /// Node breaks a tie by the age of the lists, which is not known here, so a tie is a branch.
    fn split_ties(&mut self, winner: usize) {
        let first = self.timers.pending[winner];
        for index in winner + 1..self.timers.pending.len() {
            let other = self.timers.pending[index];
            let is_open = other.ms != first.ms && (first.is_listed || other.is_listed);
            if is_open && self.zone.lead(first.at, other.at) >= 0 {
                self.decide_between(other.at.no_later_than(first.at), first.at.before(other.at));
            }
        }
    }

    /// libuv works out its timeout, from its cached time and perhaps from a fresh one.
    pub fn poll_timers(&mut self, is_busy: bool, spent: i64, ahead: Ahead) {
        let timers = &mut self.timers;
        let splits_passes = std::mem::take(&mut timers.has_run_since_poll) && timers.reads_per_list;
        timers.running = None;
        // One that is due and has not run was cleared, unless Node 10 has put it off.
        let mut overdue = std::mem::take(&mut timers.due);
        overdue.retain(|deadline| is_still_set(deadline.timer, ahead));
        if !overdue.is_empty() {
            timers.floor = Some(self.cached + 1);
            timers.pending.splice(..0, overdue);
        }
        let mut turn = ahead.iter().take_while(|it| !is_loops_reading(&it.0));
        if is_busy && turn.any(|it| matches!(it.0, Entry::Callback { .. })) {
            return self.witness("poll");
        }
        let is_due = [self.cached, self.now + spent].into_iter().any(|now| {
            while let Some(winner) = self.first_due(now, ahead) {
                if is_busy || is_still_set(self.timers.pending[winner].timer, ahead) {
                    return true;
                }
                self.timers.pending.remove(winner);
            }
            false
        });
        if splits_passes || (is_busy && !is_due) {
            self.witness("poll");
        }
    }

    fn forget_deadlines_before(&mut self, time: i64) {
        let pending = std::mem::take(&mut self.timers.pending);
        self.timers.pending = pending.into_iter().filter(|it| self.value(it.at) >= time).collect();
    }

    /// The poll slept for its whole timeout, which libuv counted from its cached time unless it `is_fresh`.
    pub fn sleep(&mut self, ms: i64, is_fresh: bool) {
        let began = self.now + self.jobs.spent_before_poll();
        let (from, spent) =
            if is_fresh { (began, 0) } else { (self.cached, self.jobs.spent_before_poll()) };
        let alarm = self.value(from) + ms;
        let floor = self.timers.floor.take().filter(|&floor| self.value(floor) == alarm);
        if floor.is_none() {
            self.forget_deadlines_before(alarm);
        }
        let staleness = self.value(began) - spent - self.value(from);
        let is_alarm = |&index: &usize| self.value(self.timers.pending[index].at) == alarm;
        let Some(winner) = self.earliest().filter(is_alarm) else {
            let end = floor.filter(|_| is_fresh).unwrap_or(began + ms);
            self.require(self.jobs.outlast(end, self.stall));
            self.waking = Waking::ByTimer(end, end);
            return self.jobs.stir();
        };
        let bounds = |winner: usize| {
            let outlasted = self.jobs.outlast(self.timers.pending[winner].at, self.stall);
            [self.timers.leads(winner), outlasted].concat()
        };
        let at = self.timers.pending[winner].at;
        let can_lead =
            |&it: &usize| it != winner && self.zone.lead(at, self.timers.pending[it].at) >= 0;
        let others = (0..self.timers.pending.len()).filter(can_lead);
        let others: Vec<_> = others.map(|other| (bounds(other), None)).collect();
        self.decide(bounds(winner), others);
        self.await_heavy_jobs(at + (spent - 1));
        self.waking = Waking::ByTimer(at + spent, at + spent + staleness);
        self.jobs.stir();
    }
}
