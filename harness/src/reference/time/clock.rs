//! How far the clock may move between readings, and the comparisons that a loop makes on them.

use super::readings::Readings;
use super::{Branch, Instant, MS, Micros, Timeline, Zone};
use crate::reference::run::{Event, Flow};

/// An interval that misses more beats than it must, and more than this many, may be anywhere within its period.
const TRACKED_BEATS: i64 = 1;

/// What an idle machine does to a loop's clock.
#[derive(Clone, Copy, Debug)]
pub(in crate::reference) struct Jitter {
    /// The clock's resolution.
    pub tick: Micros,
    /// The most that it gains between two readings.
    pub step: Micros,
    /// The most that it gains in one stretch without sleep.
    pub stretch: Micros,
    /// The most that a sleep overruns.
    pub oversleep: Micros,
    /// Whether what may be slow, such as a first use, can be.
    pub allows_slowness: bool,
}

impl Jitter {
    /// Ever less calm versions of it, under which schedules have no needless delays.
    pub fn calmer(self) -> impl Iterator<Item = Self> {
        let levels = [(0, false), (MS, false), (0, true), (self.stretch, false), (MS, true)];
        levels.into_iter().map(move |(stretch, allows_slowness)| Self {
            stretch,
            allows_slowness,
            oversleep: 0,
            ..self
        })
    }
}

/// The part of a run's state that is about time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::reference) struct Clock {
    /// The latest reading.
    now: Instant,
    /// The least and most time spent since then in ways that the program accounts for.
    spent: (Micros, Micros),
    /// The small steps taken since then.
    work: Micros,
    /// Where the stretch began, moved on by the most that has been accounted for since.
    since_sleep: Instant,
    /// The same, but starting anew after time was spent, so that an unused allowance is lost.
    since_spending: Instant,
    pub(super) readings: Readings,
}

impl Clock {
    pub fn new() -> Self {
        let start = Instant::START;
        Self {
            now: start,
            spent: (0, 0),
            work: 0,
            since_sleep: start,
            since_spending: start,
            readings: Readings::default(),
        }
    }

    /// Narrows a zone to the readings that this clock and `visit_rest` hold, and renumbers them.
    pub fn retain(
        &mut self,
        zone: &Zone,
        visit_rest: impl FnOnce(&mut dyn FnMut(&mut Instant)),
    ) -> Zone {
        let mut ceilings = [self.since_sleep, self.since_spending];
        let narrowed = zone.retain(&mut ceilings, |visit| {
            visit(&mut self.now);
            self.readings.instants(visit);
            visit_rest(visit);
        });
        [self.since_sleep, self.since_spending] = ceilings;
        narrowed
    }
}

/// A clock on a timeline.
pub(in crate::reference) struct Time<'a> {
    pub clock: &'a mut Clock,
    pub timeline: &'a mut dyn Timeline,
    pub jitter: Jitter,
    /// How much longer than on an idle machine anything may take.
    pub stall: Micros,
}

impl Time<'_> {
    /// The latest reading, without taking a new one.
    pub fn now(&self) -> Instant {
        self.clock.now
    }

    /// The earliest that the next reading can be.
    pub fn at_least(&self) -> Instant {
        self.clock.now + self.round_down(self.clock.spent.0)
    }

    pub fn note(&mut self, event: Event) {
        self.timeline.note(event, self.at_least());
    }

    fn round_down(&self, duration: Micros) -> Micros {
        duration - duration.rem_euclid(self.jitter.tick)
    }

    fn round_up(&self, duration: Micros) -> Micros {
        -self.round_down(-duration)
    }

    /// Accounts for something that takes between `least` and `most`.
    pub fn spend(&mut self, least: Micros, most: Micros, typical: Micros) {
        let most = if least > 0 || self.jitter.allows_slowness { most } else { 0 };
        self.clock.spent = (self.clock.spent.0 + least, self.clock.spent.1 + most);
        self.timeline.elapse(typical);
    }

    /// Accounts for a millisecond's worth of small steps.
    pub fn work(&mut self) {
        self.clock.work += MS;
    }

    /// Reads the clock afresh.
    pub fn read(&mut self) -> Flow<Instant> {
        self.read_after(self.jitter.step)
    }

    /// Reads the clock at a point where it may have gained `step` by itself.
    pub fn read_after(&mut self, step: Micros) -> Flow<Instant> {
        let (most, work) = (self.round_up(self.clock.spent.1), self.clock.work);
        let earliest = self.at_least();
        let clock = &mut *self.clock;
        clock.since_sleep = clock.since_sleep + most + work;
        clock.since_spending = clock.since_spending + most + work;
        let stretch = self.jitter.stretch + self.stall;
        let latest = [
            clock.now + most + step.max(work) + self.stall,
            clock.since_sleep + stretch,
            clock.since_spending + stretch,
        ];
        self.timeline.elapse(15);
        clock.now = self.timeline.reading(&[earliest], &latest)?;
        if most > 0 {
            clock.since_spending = clock.now;
        }
        (clock.spent, clock.work) = ((0, 0), 0);
        self.note(Event::Read);
        Ok(self.now())
    }

    /// Reads the clock if time has been spent since the latest reading.
    pub fn settle(&mut self) -> Flow<Instant> {
        if self.clock.spent.1 > 0 { self.read() } else { Ok(self.now()) }
    }

    /// Sleeps until some time that is no earlier than any of `after` and, on an idle machine, no
    /// later than any of `before`. The first of `before` is what the sleeper waits for.
    pub fn sleep(&mut self, after: &[Instant], before: &[Instant]) -> Flow<Instant> {
        let after: Vec<_> = after.iter().copied().chain([self.at_least()]).collect();
        let slack = self.jitter.oversleep + self.stall;
        let latest: Vec<_> = before.iter().map(|&instant| instant + slack).collect();
        after.iter().for_each(|&instant| self.timeline.aim(instant));
        self.timeline.elapse(150);
        let now = self.timeline.reading(&after, &latest)?;
        let since_sleep = before.first().map_or(now, |&awaited| awaited + self.jitter.oversleep);
        let readings = std::mem::take(&mut self.clock.readings);
        *self.clock = Clock { now, since_sleep, since_spending: now, readings, ..Clock::new() };
        self.note(Event::Woke);
        Ok(now)
    }

    /// Keeps the process busy until an instant, unless that has passed.
    pub fn wait_until(&mut self, instant: Instant) -> Flow<()> {
        let now = self.settle()?;
        if self.is_by(now, instant)? {
            self.sleep(&[instant], &[instant])?;
        }
        Ok(())
    }

    /// Takes one of the branches that have a weight, and returns its position.
    pub fn choose(&mut self, weights: impl IntoIterator<Item = Option<u32>>) -> Flow<usize> {
        let open =
            (0..).zip(weights).filter_map(|(id, weight)| Some(Branch { id, weight: weight? }));
        Ok(self.timeline.pick(&open.collect::<Vec<_>>())? as usize)
    }

    /// Whether `first` is no later than `second`.
    pub fn is_by(&mut self, first: Instant, second: Instant) -> Flow<bool> {
        Ok(self.next_due(&[first], second)?.is_some())
    }

    /// The later of two instants.
    pub fn later(&mut self, first: Instant, second: Instant) -> Flow<Instant> {
        Ok(if self.is_by(first, second)? { second } else { first })
    }

    /// The earliest of the deadlines, unless it is later than `now`. Ties go to the first.
    pub fn next_due(&mut self, deadlines: &[Instant], now: Instant) -> Flow<Option<usize>> {
        if deadlines.is_empty() {
            return Ok(None);
        }
        let with_now: Vec<_> = deadlines.iter().copied().chain([now]).collect();
        Ok(Some(self.earliest(&with_now)?).filter(|&index| index < deadlines.len()))
    }

    /// The earliest of some instants. Ties go to the first. The order of the others stays open.
    pub fn earliest(&mut self, instants: &[Instant]) -> Flow<usize> {
        if instants.len() == 1 {
            return Ok(0);
        }
        let tick = self.jitter.tick;
        let lead = |winner: usize, other: usize| {
            (instants[winner] + if other < winner { tick } else { 0 }, instants[other])
        };
        let beats = |winner, other| {
            let (first, second) = lead(winner, other);
            self.timeline.allows(first, second)
        };
        let all = 0..instants.len();
        // Trying a likely winner first rules most of the others out at once.
        let favourite =
            all.clone().reduce(|best, next| if beats(best, next) { best } else { next });
        let can_win =
            |index| favourite.into_iter().chain(all.clone()).all(|other| beats(index, other));
        let weights: Vec<_> = all.clone().map(|index| can_win(index).then_some(1)).collect();
        let winner = self.choose(weights)?;
        for (first, second) in all.map(|other| lead(winner, other)) {
            self.timeline.require(first, second)?;
        }
        Ok(winner)
    }

    /// The first of `beat`, `beat + period` and so on that is later than `now`.
    pub fn next_beat(&mut self, beat: Instant, period: Micros, now: Instant) -> Flow<Instant> {
        let surely_missed = self.timeline.span(beat, now)?.0.max(0) / period;
        let soon = now + self.jitter.tick;
        for missed in surely_missed..=surely_missed + TRACKED_BEATS {
            if self.is_by(soon, beat + missed * period)? {
                return Ok(beat + missed * period);
            }
        }
        self.timeline.reading(&[soon], &[now + period])
    }
}
