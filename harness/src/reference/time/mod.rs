//! Virtual time. A clock reading is a variable, and a loop branches only where a comparison between
//! readings can go both ways.

mod clock;
mod readings;
mod replay;
mod sample;
mod zone;

pub(super) use clock::{Clock, Jitter, Time};
pub(super) use replay::Replay;
pub(super) use sample::Sample;
pub(super) use zone::{Explorer, Zone};

use super::question::Range;
use super::run::{Event, Flow};
use std::ops::{Add, Sub};

/// A duration in microseconds.
pub(super) type Micros = i64;

/// One millisecond.
pub(super) const MS: Micros = 1000;

/// Longer than any timer can wait, yet safe to add up.
pub(super) const FOREVER: Micros = 1 << 50;

/// A fixed time after a clock reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Instant {
    reading: u32,
    offset: Micros,
}

impl Instant {
    /// When the program starts. Every timeline begins with this reading.
    pub const START: Self = Self::at(0);

    const fn at(reading: usize) -> Self {
        Self { reading: reading as u32, offset: 0 }
    }

    fn index(self) -> usize {
        self.reading as usize
    }
}

impl Add<Micros> for Instant {
    type Output = Self;

    fn add(self, duration: Micros) -> Self {
        Self { offset: self.offset + duration, ..self }
    }
}

impl Sub<Micros> for Instant {
    type Output = Self;

    fn sub(self, duration: Micros) -> Self {
        self + -duration
    }
}

/// One way for a run to go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// What the caller knows it by.
    pub id: i64,
    /// How often a sampled run takes it, relative to the others.
    pub weight: u32,
}

/// What is known about the readings of one run, and who makes its choices.
pub(super) trait Timeline {
    /// A new reading, no earlier than any of `after` and no later than any of `before`.
    fn reading(&mut self, after: &[Instant], before: &[Instant]) -> Flow<Instant>;

    /// A reading of a clock of whole milliseconds, taken at `now`.
    fn coarse_reading(&mut self, after: &[Instant], now: Instant) -> Flow<Instant> {
        self.reading(after, &[now])
    }

    /// Whether `first` can be no later than `second`.
    fn allows(&self, first: Instant, second: Instant) -> bool;

    /// From now on `first` is no later than `second`. Ends the run if that cannot be.
    fn require(&mut self, first: Instant, second: Instant) -> Flow<()>;

    /// The least and the most time that can lie between two instants.
    fn span(&mut self, from: Instant, to: Instant) -> Flow<(Micros, Micros)>;

    /// Takes one of the branches and returns its id. Ends the run if there is none.
    fn pick(&mut self, branches: &[Branch]) -> Flow<i64>;

    /// Takes one of the ranges. A schedule holds the range itself, since they depend on what is looked for.
    fn pick_range(&mut self, ranges: &[Range]) -> Flow<Range>;

    /// Notes that some branches were left out.
    fn skipped_branches(&mut self) {}

    /// Notes an event for those who want to know how the run went.
    fn note(&mut self, _event: Event, _at: Instant) {}

    /// Hints that about this much time typically passes here.
    fn elapse(&mut self, _typical: Micros) {}

    /// Hints that the next reading typically comes no earlier than this.
    fn aim(&mut self, _typical: Instant) {}
}
