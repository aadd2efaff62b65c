//! The clock as the program sees it, in microseconds since its first reading.

use crate::reference::effect::Effect;
use crate::reference::time::{MS, Micros};
use std::collections::VecDeque;

/// How far a fine clock moves per two turns of a busy-wait.
const FINE_STEP: Micros = 500;

/// A busy-wait that is under way.
struct Wait {
    /// Whether it took its own first reading, so that it is unrelated to the program's others.
    has_own_start: bool,
    turns: i64,
    /// The least and most time that has passed since its start.
    passed: (Micros, Micros),
}

#[derive(Default)]
pub(super) struct Readings {
    /// What the loop has said about the next readings, in milliseconds.
    pub answers: VecDeque<i64>,
    /// How many readings the program has taken outside busy-waits.
    count: u32,
    shown: Micros,
    wait: Option<Wait>,
    /// How many readings had been taken when the running console call began, if it is marked.
    print_began: Option<u32>,
    /// Whether the latest reading was printed and is gone.
    pub is_forgotten: bool,
}

/// The result of looking at the clock.
pub(super) enum Reading {
    First,
    /// Within a busy-wait.
    Waiting(Micros),
    Answered(Micros),
    Unknown,
}

impl Readings {
    /// Whether a busy-wait has begun to read the clock.
    pub fn is_waiting(&self) -> bool {
        self.wait.as_ref().is_some_and(|wait| wait.turns > 0)
    }

    pub fn begin_print(&mut self) {
        self.print_began = Some(self.count);
    }

    pub fn end_print(&mut self) {
        self.is_forgotten |= self.print_began.take().is_some_and(|count| count < self.count);
    }

    pub fn begin_wait(&mut self, has_own_start: bool) {
        self.wait = Some(Wait {
            has_own_start: has_own_start || self.count == 0,
            turns: 0,
            passed: (0, 0),
        });
    }

    pub fn end_wait(&mut self) -> Option<Effect> {
        let Wait { has_own_start, passed: (least, most), .. } =
            self.wait.take().filter(|wait| wait.passed.1 > 0)?;
        Some(if has_own_start {
            Effect::Block(least, most)
        } else {
            Effect::BlockUntil(self.shown + least, self.shown + most)
        })
    }

    /// Reads a clock of whole milliseconds, or a fine one. Fractions depend on `salt` alone: an output
    /// that shows them changes with it, and can be recognised as unpredictable.
    pub fn read(&mut self, is_fine: bool, salt: u8) -> Reading {
        if let Some(wait) = &mut self.wait {
            return Reading::Waiting(self.shown + wait.turn(is_fine));
        }
        if self.count == 0 {
            self.count = 1;
            return Reading::First;
        }
        let Some(answer) = self.answers.pop_front() else { return Reading::Unknown };
        self.shown = answer * MS;
        self.count += 1;
        self.is_forgotten = false;
        let greatest_fraction = if salt == 0 { 40 } else { 480 };
        let fraction = greatest_fraction - greatest_fraction / i64::from(self.count);
        Reading::Answered(self.shown + if is_fine { fraction } else { 0 })
    }
}

impl Wait {
    /// The next reading, relative to the wait's start.
    fn turn(&mut self, is_fine: bool) -> Micros {
        // The first two readings may be the deadline's and the first test's.
        let step = (self.turns - 1).max(0);
        self.turns += 1;
        if step == 0 {
            return 0;
        }
        if !is_fine {
            // The start lay anywhere within its millisecond.
            self.passed = ((step - 1) * MS, step * MS);
            return step * MS;
        }
        // Readings just before and just after each mark tell a deadline on it from one between two.
        let mark = (step + 1) / 2 * FINE_STEP;
        let is_past = step % 2 == 0;
        self.passed = (if is_past { mark } else { mark - FINE_STEP }, mark);
        if is_past { mark + 1 } else { mark - 1 }
    }
}
