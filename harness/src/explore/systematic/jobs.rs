//! The choices about I/O: whether a finished job or a ready descriptor lets something else go first.
//! That is delay bounding (Emmi, Qadeer and Rakamarić, 2011), within the time that a job may take.

use super::walk::{Waking, Walk};
use super::zone::{Bound, Instant};
use crate::runtime::control::Entry;
use std::hash::{Hash, Hasher};

struct Job {
    key: String,
    submitted: Instant,
    /// When it can have finished, if it computes for long and that has yet to come.
    earliest: Option<Instant>,
    /// When it has finished on an idle machine.
    deadline: Instant,
    /// Whether the latest poll may hand it back.
    is_polled: bool,
    has_yielded: bool,
}

impl Job {
    fn new(key: &str, submitted: Instant, most_ms: i64) -> Self {
        let (key, deadline) = (key.into(), submitted + most_ms);
        Self { key, submitted, earliest: None, deadline, is_polled: false, has_yielded: false }
    }
}

#[derive(Default)]
pub struct Jobs {
    /// In the order of their submission. A descriptor that has yielded is one too.
    pending: Vec<Job>,
    /// The latest reading before the latest poll, and how long the program busy-waited after it.
    polled: Option<(Instant, i64)>,
    /// Whether that poll could sleep, and has handed nothing back yet.
    is_waiting: bool,
    spent: i64,
}

impl Jobs {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.polled.is_none()
    }

    pub fn instants(&self) -> impl Iterator<Item = Instant> {
        let polled = self.polled.map(|(reading, spent)| reading + spent);
        self.pending.iter().map(|job| job.deadline).chain(polled)
    }

    pub fn describe(&self, state: &mut impl Hasher) {
        self.pending.iter().for_each(|job| {
            (&job.key, job.earliest.is_some(), job.is_polled, job.has_yielded).hash(state)
        });
    }

    pub fn spent_before_poll(&self) -> i64 {
        self.spent
    }

    /// Something has happened, so whatever yielded to it is asked again.
    pub fn stir(&mut self) {
        self.pending.iter_mut().for_each(|job| job.has_yielded = false);
    }

    /// That those which have yielded can still be under way at the instant.
    pub fn outlast(&self, instant: Instant, stall: i64) -> Vec<Bound> {
        let yielded = self.pending.iter().filter(|job| job.has_yielded);
        yielded.map(|job| instant.no_later_than(job.deadline + stall)).collect()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.pending.iter().position(|job| job.key == key)
    }
}

impl Walk<'_> {
    pub fn submit(&mut self, key: &str, most: i64) {
        self.witness(key);
        self.jobs.pending.push(Job::new(key, self.now, most));
    }

    pub fn weigh(&mut self, key: &str, least: i64, most: i64) {
        if let Some(job) = self.jobs.pending.iter_mut().find(|job| job.key == key) {
            (job.earliest, job.deadline) = (Some(job.submitted + least), job.deadline + most);
            self.await_heavy_jobs(self.now + self.jobs.spent);
        }
    }

    /// Decides for each job that computes for long whether it can have finished by the instant.
    pub fn await_heavy_jobs(&mut self, instant: Instant) {
        for index in 0..self.jobs.pending.len() {
            if let Some(earliest) = self.jobs.pending[index].earliest {
                let is_over =
                    self.decide_between(earliest.no_later_than(instant), instant.before(earliest));
                self.jobs.pending[index].earliest.take_if(|_| is_over);
            }
        }
    }

    pub fn touch(&mut self, key: &str, is_taken: bool) {
        self.decide(Vec::new(), is_taken.then(|| (Vec::new(), Some(key.into()))));
        self.witness((key, is_taken));
    }

    pub fn poll_jobs(&mut self, is_busy: bool, spent: i64) {
        let jobs = &mut self.jobs;
        jobs.pending.iter_mut().for_each(|job| job.is_polled = true);
        jobs.polled = (!jobs.pending.is_empty()).then_some((self.now, spent));
        (jobs.is_waiting, jobs.spent) = (!is_busy, spent);
    }

    /// A finished job could be handed back. True if it was.
    pub fn offer(
        &mut self,
        key: &str,
        is_taken: bool,
        is_busy: bool,
        ahead: &[&(Entry, usize)],
    ) -> bool {
        // One that was submitted before the program began is not known.
        let Some(index) = self.jobs.position(key) else { return false };
        self.jobs.pending[index].has_yielded = true;
        let needs = self.to_be_overtaken(index);
        if !is_taken {
            self.decide(needs, None);
            return false;
        }
        // A socket that has just been made is not being watched yet, so it shows only in the next poll.
        let mut next_poll = ahead.split(|it| matches!(it.0, Entry::Poll { .. })).take(2).flatten();
        let has_rival = is_busy
            || self.jobs.pending.iter().any(|job| !job.has_yielded)
            || next_poll.any(|it| matches!(it.0, Entry::Ready { .. }));
        let slow = ahead.iter().find_map(|it| match &it.0 {
            Entry::Reading(reading) => Some(reading.slow + reading.spent),
            _ => None,
        });
        let way =
            if has_rival { Some(needs) } else { self.to_await_a_timer(needs, slow.unwrap_or(0)) };
        self.decide(Vec::new(), way.map(|bounds| (bounds, Some(key.into()))));

        let job = self.jobs.pending.remove(index);
        if std::mem::take(&mut self.jobs.is_waiting) {
            self.waking = Waking::ByJob(job.earliest.unwrap_or(job.submitted), job.deadline);
        }
        self.witness(key);
        self.jobs.stir();
        true
    }

    /// What it takes for the job to come after the next of its batch, or else to miss the poll.
    fn to_be_overtaken(&self, index: usize) -> Vec<Bound> {
        let Jobs { pending, polled, .. } = &self.jobs;
        let rival = pending[index..].iter().find(|job| job.is_polled && !job.has_yielded);
        let missed = polled.map_or(self.now, |(reading, spent)| reading + spent);
        self.jobs.outlast(rival.map_or(missed, |job| job.submitted), self.stall)
    }

    /// The bounds with which a timer fires before those that have yielded, if one can.
    fn to_await_a_timer(&self, needs: Vec<Bound>, slow: i64) -> Option<Vec<Bound>> {
        let by_sleeping = self
            .timers
            .deadlines()
            .map(|at| [&needs[..], &self.jobs.outlast(at, self.stall)].concat());
        let is_due_soon = |at| self.zone.lead(self.now + slow + 2 * super::walk::STEP, at) >= 0;
        let by_running_late = self.timers.deadlines().any(is_due_soon).then(|| needs.clone());
        by_sleeping.chain(by_running_late).find(|bounds| self.zone.allows(bounds))
    }

    /// On an idle machine only the pool's batch can come before a ready descriptor.
    pub fn ready(&mut self, key: &str, is_taken: bool, has_batch: bool) {
        let can_yield = self.stall > 0 || has_batch;
        self.decide(Vec::new(), (is_taken && can_yield).then(|| (Vec::new(), Some(key.into()))));
        self.witness((key, is_taken));
        self.jobs.pending.retain(|job| job.key != key);
        if is_taken {
            self.jobs.is_waiting = false;
            self.jobs.stir();
        } else if !can_yield {
            self.fall_short(super::walk::Ending::OutOfBounds);
        } else if !has_batch {
            self.jobs.pending.push(Job { has_yielded: true, ..Job::new(key, self.now, 0) });
        }
    }
}
