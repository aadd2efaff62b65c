//! What a program asks about its clock.
//!
//! A reading has no value until the program needs one, and then the program asks only for what it
//! needs: whether a duration is below 50, say. So a search branches once for each answer, and not
//! once for each millisecond that a stall could last.

use super::time::{FOREVER, MS};
use regex::Regex;
use std::{rc::Rc, sync::LazyLock};

/// How many successive answers a search takes before it starts to skip.
const DENSE_ANSWERS: usize = 96;

/// One of the program's clock readings, numbered in the order in which it took them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reading(pub u32);

/// A step of the program's arithmetic. Each is monotonic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Add(f64),
    Multiply(f64),
    Divide(f64),
    Floor,
    Ceil,
    Round,
    Trunc,
    /// `toFixed`, with this many digits.
    Fixed(usize),
    /// `<`, which gives 1 or 0.
    Below(f64),
    /// `<=`, which gives 1 or 0.
    AtMost(f64),
}

impl Operation {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Add(term) => value + term,
            Self::Multiply(factor) => value * factor,
            Self::Divide(divisor) => value / divisor,
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => (value + 0.5).floor().copysign(value),
            Self::Trunc => value.trunc(),
            // JavaScript rounds a tie away from zero, and Rust to even.
            Self::Fixed(digits) => format!("{:.digits$}", value.abs().next_up().copysign(value))
                .parse()
                .unwrap_or(value),
            Self::Below(bound) => f64::from(value < bound),
            Self::AtMost(bound) => f64::from(value <= bound),
        }
    }
}

/// What becomes of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The program may do anything with it.
    Kept,
    /// It goes into the next line and nowhere else.
    Printed,
    /// The program does nothing but ask again until the answer changes.
    Wait,
    /// The same from a tick, so only while no other tick is queued.
    WaitByTicks,
}

/// Asks for a function of the whole milliseconds between two readings.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Question {
    pub from: Reading,
    pub to: Reading,
    pub operations: Rc<[Operation]>,
    pub purpose: Purpose,
}

/// The least and the most milliseconds of some that need not be told apart.
pub(super) type Range = (i64, i64);

impl Question {
    /// Longer than any stall.
    pub const NEVER: i64 = FOREVER / MS;

    pub fn answer(&self, ms: i64) -> f64 {
        self.operations.iter().fold(ms as f64, |value, operation| operation.apply(value))
    }

    /// The last duration of a range whose answer passes the test that the first one's does.
    fn last_like_first(&self, (mut low, mut high): Range, test: impl Fn(f64) -> bool) -> i64 {
        let first = test(self.answer(low));
        while low < high {
            let middle = high - (high - low) / 2;
            if test(self.answer(middle)) == first { low = middle } else { high = middle - 1 }
        }
        low
    }

    /// The start of a range, as far as the answer stays the same.
    pub fn first_range(&self, range: Range) -> Range {
        let first = self.answer(range.0);
        (range.0, self.last_like_first(range, |answer| answer == first))
    }

    /// A range for each answer, and whether none was left out.
    pub fn ranges(&self, (lowest, highest): Range) -> (Vec<Range>, bool) {
        let from = |ms| (ms <= highest).then(|| self.first_range((ms, highest)));
        let dense = std::iter::successors(from(lowest), |&(_, end)| from(end + 1));
        let mut ranges: Vec<_> = dense.take(DENSE_ANSWERS).collect();
        let end = ranges.last().map_or(highest, |&(_, end)| end);
        ranges.extend((5..20).filter_map(|power| from(end + (1 << power))));
        (ranges, end == highest)
    }

    /// A range for each answer that `lines` could show, and one for each gap between those. All
    /// answers within a gap print what is not wanted, or what a mask hides.
    pub fn ranges_to_print(&self, range: Range, lines: &[String]) -> Vec<Range> {
        // A mask may count digits.
        let numbers = lines.iter().flat_map(|line| numbers_in(line)).chain([10.0, 100.0, 1000.0]);
        let mut ends: Vec<_> = numbers
            .flat_map(|number| [number, -number])
            .flat_map(|number| {
                let below = self.last_like_first(range, |answer| answer < number);
                [below, self.last_like_first(range, |answer| answer <= number)]
            })
            .chain([range.1])
            .collect();
        ends.sort_unstable();
        ends.dedup();
        let starts = [range.0].into_iter().chain(ends.iter().map(|end| end + 1));
        starts.zip(ends.iter().copied()).collect()
    }
}

/// Every number that can be read out of a line, since one may be printed right beside other digits.
fn numbers_in(line: &str) -> impl Iterator<Item = f64> {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9.]{1,24}").expect("a valid pattern"));
    DIGITS.find_iter(line).map(|found| found.as_str()).flat_map(|digits| {
        let ends = move |start| (start + 1..=digits.len()).map(move |end| &digits[start..end]);
        (0..digits.len()).flat_map(ends).filter_map(|part| part.parse().ok())
    })
}
