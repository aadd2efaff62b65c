//! The timeline of one concrete run with typical costs. Samples rank outputs by likelihood, and
//! stand in where a search is too large.

use super::{Branch, Instant, MS, Micros, Timeline};
use crate::output::Stop;
use crate::reference::question::Range;
use crate::reference::run::{Flow, Halt};

/// A run that is still busy after this much virtual time and this many readings does not end.
const ENDLESS_AFTER: (Micros, usize) = (60_000 * MS, 5_000);

pub(in crate::reference) struct Sample {
    /// The choices made, for a schedule.
    pub choices: Vec<i64>,
    readings: Vec<Micros>,
    exact_now: Micros,
    tick: Micros,
    /// How much later than the loop's clock the program's ticks.
    lag: Micros,
    random: fastrand::Rng,
}

impl Sample {
    /// The `index`th sample. Their starts spread evenly over one tick of the clock.
    pub fn new(index: u64, tick: Micros) -> Self {
        let golden_phase = (index as f64 * 0.618_034).fract();
        Self {
            choices: Vec::new(),
            readings: vec![0],
            exact_now: (golden_phase * tick as f64) as Micros,
            tick,
            lag: ((index as f64 * 0.414_214).fract() * tick as f64) as Micros,
            random: fastrand::Rng::with_seed(index),
        }
    }

    /// The milliseconds that have passed.
    pub fn millis(&self) -> u32 {
        (self.exact_now / MS) as u32
    }

    fn value(&self, instant: Instant) -> Micros {
        self.readings[instant.index()] + instant.offset
    }
}

impl Timeline for Sample {
    fn reading(&mut self, after: &[Instant], before: &[Instant]) -> Flow<Instant> {
        let earliest = after.iter().map(|&instant| self.value(instant)).max().unwrap_or(0);
        let latest = before.iter().map(|&instant| self.value(instant)).min().unwrap_or(Micros::MAX);
        if earliest > latest {
            return Err(Halt::DeadEnd);
        }
        if earliest > ENDLESS_AFTER.0 && self.readings.len() > ENDLESS_AFTER.1 {
            return Err(Halt::Runaway(Stop::Timeout));
        }
        let value = (self.exact_now - self.exact_now % self.tick).clamp(earliest, latest);
        self.exact_now = self.exact_now.clamp(value, value + self.tick - 1);
        self.readings.push(value);
        Ok(Instant::at(self.readings.len() - 1))
    }

    fn coarse_reading(&mut self, after: &[Instant], now: Instant) -> Flow<Instant> {
        let shown = (self.exact_now - self.lag).min(self.value(now)).div_euclid(MS) * MS;
        self.readings
            .push(after.iter().map(|&earliest| self.value(earliest)).fold(shown, Micros::max));
        Ok(Instant::at(self.readings.len() - 1))
    }

    fn allows(&self, first: Instant, second: Instant) -> bool {
        self.value(first) <= self.value(second)
    }

    fn require(&mut self, first: Instant, second: Instant) -> Flow<()> {
        if self.allows(first, second) { Ok(()) } else { Err(Halt::DeadEnd) }
    }

    fn span(&mut self, from: Instant, to: Instant) -> Flow<(Micros, Micros)> {
        let span = self.value(to) - self.value(from);
        self.choices.extend([span, span]);
        Ok((span, span))
    }

    fn pick(&mut self, branches: &[Branch]) -> Flow<i64> {
        let total: u32 = branches.iter().map(|branch| branch.weight).sum();
        let mut ticket = self.random.u32(0..total.max(1));
        let drawn = branches.iter().find(|branch| {
            let wins = ticket < branch.weight;
            ticket = ticket.saturating_sub(branch.weight);
            wins
        });
        let id = drawn.or(branches.first()).ok_or(Halt::DeadEnd)?.id;
        self.choices.push(id);
        Ok(id)
    }

    fn pick_range(&mut self, ranges: &[Range]) -> Flow<Range> {
        let &(lowest, highest) = ranges.first().ok_or(Halt::DeadEnd)?;
        self.choices.extend([lowest, highest]);
        Ok((lowest, highest))
    }

    fn elapse(&mut self, typical: Micros) {
        let spread = typical.min(4 * MS) / 4;
        self.exact_now += self.random.i64(typical - spread..=typical + spread);
    }

    fn aim(&mut self, typical: Instant) {
        // A sleep lasts whole ticks, so it keeps its phase within the tick.
        self.exact_now = self.exact_now.max(self.value(typical) + self.exact_now % self.tick);
    }
}
