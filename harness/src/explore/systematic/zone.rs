//! Sets of clock readings, as bounds on their differences.

use std::ops::Add;

/// Longer than any run, yet safe to add up.
const UNBOUNDED: i64 = 1 << 50;

/// So many milliseconds after a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instant {
    pub reading: usize,
    pub offset: i64,
}

impl Instant {
    /// When the program began.
    pub const START: Self = Self { reading: 0, offset: 0 };

    pub fn no_later_than(self, other: Self) -> Bound {
        Bound { first: self.reading, second: other.reading, most: other.offset - self.offset }
    }

    pub fn before(self, other: Self) -> Bound {
        (self + 1).no_later_than(other)
    }
}

impl Add<i64> for Instant {
    type Output = Self;

    fn add(self, ms: i64) -> Self {
        Self { offset: self.offset + ms, ..self }
    }
}

/// The reading `first` is at `most` so much later than the reading `second`.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub first: usize,
    pub second: usize,
    pub most: i64,
}

/// All values of some readings that fit the bounds so far: a closed difference-bound matrix.
#[derive(Clone)]
pub struct Zone {
    readings: Vec<usize>,
    /// `most[a][b]` is how much later than the `b`th reading the `a`th can be.
    most: Vec<Vec<i64>>,
}

impl Zone {
    pub fn new() -> Self {
        Self { readings: vec![Instant::START.reading], most: vec![vec![0]] }
    }

    pub fn len(&self) -> usize {
        self.readings.len()
    }

    fn index(&self, reading: usize) -> usize {
        self.readings.binary_search(&reading).expect("a reading in use is retained")
    }

    /// Adds a reading, later in number than the others, that can have any value.
    pub fn add(&mut self, reading: usize) {
        self.most.iter_mut().for_each(|row| row.push(UNBOUNDED));
        self.most.push(self.readings.iter().map(|_| UNBOUNDED).chain([0]).collect());
        self.readings.push(reading);
    }

    /// How much later than `second` the instant `first` can be.
    pub fn lead(&self, first: Instant, second: Instant) -> i64 {
        self.most[self.index(first.reading)][self.index(second.reading)] + first.offset
            - second.offset
    }

    fn admits(&self, bound: Bound) -> bool {
        self.most[self.index(bound.second)][self.index(bound.first)] + bound.most >= 0
    }

    /// Narrows the zone. False if that would leave nothing.
    pub fn require(&mut self, bound: Bound) -> bool {
        let (first, second) = (self.index(bound.first), self.index(bound.second));
        let is_admitted = self.admits(bound);
        if is_admitted && bound.most < self.most[first][second] {
            let from_second = self.most[second].clone();
            for row in &mut self.most {
                let through = row[first] + bound.most;
                for (most, rest) in row.iter_mut().zip(&from_second) {
                    *most = (*most).min(through + rest);
                }
            }
        }
        is_admitted
    }

    /// Whether the bounds can all hold at once.
    pub fn allows(&self, bounds: &[Bound]) -> bool {
        bounds.iter().all(|&bound| self.admits(bound)) && {
            let mut narrowed = self.clone();
            bounds.iter().all(|&bound| narrowed.require(bound))
        }
    }

    /// Forgets the readings that none of the instants refers to.
    pub fn retain(&mut self, instants: &[Instant]) {
        let is_kept: Vec<_> = self
            .readings
            .iter()
            .map(|&it| instants.iter().any(|kept| kept.reading == it))
            .collect();
        fn sieve<T>(items: &mut Vec<T>, is_kept: &[bool]) {
            let mut verdicts = is_kept.iter();
            items.retain(|_| verdicts.next() == Some(&true));
        }
        sieve(&mut self.readings, &is_kept);
        sieve(&mut self.most, &is_kept);
        self.most.iter_mut().for_each(|row| sieve(row, &is_kept));
    }
}

/// The earliest values of so many readings that meet the bounds, which must not contradict each other.
pub fn earliest(count: usize, bounds: &[Bound]) -> Vec<i64> {
    let mut values = vec![0; count];
    for _ in 0..=count {
        let mut has_changed = false;
        for bound in bounds.iter().chain(bounds.iter().rev()) {
            let least = values[bound.first] - bound.most;
            has_changed |= least > values[bound.second];
            values[bound.second] = values[bound.second].max(least);
        }
        if !has_changed {
            break;
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_zone_allows_just_the_bounds_that_have_a_solution(
            bounds in prop::collection::vec((0..5_usize, 0..5_usize, -3..4_i64), 0..8),
        ) {
            let bounds: Vec<_> =
                bounds.into_iter().map(|(first, second, most)| Bound { first, second, most }).collect();
            let mut zone = Zone::new();
            (1..5).for_each(|reading| zone.add(reading));
            let values = earliest(5, &bounds);
            let is_solved = bounds.iter().all(|it| values[it.first] - values[it.second] <= it.most);
            prop_assert_eq!(zone.allows(&bounds), is_solved);
        }
    }
}
