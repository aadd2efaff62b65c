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
    reads_per_list: bool,
    has_run_since_poll: bool,
}

impl Timers {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.due.is_empty() && self.running.is_none()
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.pending.iter().map(|deadline| deadline.at)
    }

    pub fn instants(&self) -> impl Iterator<Item = Instant> {
        self.deadlines().chain(self.running.and_then(|(_, start)| start))
    }

    pub fn describe(&self, state: &mut impl Hasher) {
        for deadlines in [&self.pending, &self.due] {
            deadlines.iter().map(|deadline| deadline.timer).collect::<Vec<_>>().hash(state);
        }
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
        self.witness((timer, ms));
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
    pub fn call(&mut self, timer: Option<u32>) -> bool {
        let due = self.timers.due.iter().position(|deadline| Some(deadline.timer) == timer);
        if let Some(deadline) = due.map(|index| self.timers.due.remove(index)) {
            self.timers.running = deadline.repeats.then_some((deadline.timer, None));
            self.timers.has_run_since_poll = true;
        } else if timer.is_some() {
            return false;
        }
        self.witness(timer);
        self.jobs.stir();
        true
    }

    /// One of the loop's readings, which decides what is due unless it starts a timer or a period.
    pub fn read_timers(&mut self, starts_timer: bool, ahead: Ahead) {
        let mut is_a_start = starts_timer;
        if let Some((running, from @ None)) = &mut self.timers.running
            && !matches!(ahead.first(), Some((Entry::Timer { id, .. }, _)) if id != running)
        {
            (*from, is_a_start) = (Some(self.now), true);
        }
        // In Node 10 any reading in a timer's callback can make another list run in the same phase.
        if is_a_start && !(self.timers.reads_per_list && self.timers.has_run_since_poll) {
            return;
        }
        // libuv only asks whether any is due. Node then reads the clock again, to find which.
        let is_libuvs = !self.timers.has_run_since_poll
            && matches!(ahead.first(), Some((Entry::Reading(next), _)) if next.role == Role::Loop);
        while let Some(winner) = self.first_due(ahead) {
            self.split_ties(winner);
            let deadline = self.timers.pending.remove(winner);
            self.timers.due.push(deadline);
            if is_libuvs {
                break;
            }
        }
    }

    /// Decides which deadline, if any, is the earliest of those that the loop's clock has reached.
    fn first_due(&mut self, ahead: Ahead) -> Option<usize> {
        let now = self.cached;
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

    pub fn poll_timers(&mut self, is_busy: bool, ahead: Ahead) {
        let timers = &mut self.timers;
        let had_run = std::mem::take(&mut timers.has_run_since_poll);
        let splits_passes = had_run && timers.reads_per_list;
        (timers.running, timers.due) = (None, Vec::new());
        let is_due = |walk: &Self, at| walk.value(at) <= walk.value(walk.cached);
        let any_is_due = self.timers.deadlines().any(|at| is_due(self, at));
        if splits_passes || (is_busy && !any_is_due) {
            self.witness("poll");
        }
        if any_is_due || !is_busy {
            self.first_due(ahead);
        }
        if !is_busy {
            // The loop would not wait with one of these due, so it has been cleared.
            self.forget_deadlines_before(self.value(self.cached) + 1);
        }
    }

    fn forget_deadlines_before(&mut self, time: i64) {
        let pending = std::mem::take(&mut self.timers.pending);
        self.timers.pending = pending.into_iter().filter(|it| self.value(it.at) >= time).collect();
    }

    /// The poll slept for its whole timeout, which libuv counted from its cached time.
    pub fn sleep(&mut self, ms: i64) {
        let alarm = self.value(self.cached) + ms;
        self.forget_deadlines_before(alarm);
        let spent = self.jobs.spent_before_poll();
        let staleness = self.value(self.now) - self.value(self.cached);
        let is_alarm = |&index: &usize| self.value(self.timers.pending[index].at) == alarm;
        let Some(winner) = self.earliest().filter(is_alarm) else {
            let end = self.now + spent + ms;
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
