//! The engine's side of the program's clock: its readings, the answers to its questions, and its
//! plainest busy-waits.

use crate::reference::effect::Effect;
use crate::reference::question::{Purpose, Question, Reading};
use crate::reference::time::{MS, Micros};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

/// How far a fine clock moves per two turns of a busy-wait.
const FINE_STEP: Micros = 500;

/// A busy-wait that took its own first reading, and so is unrelated to the program's others.
#[derive(Default)]
struct Wait {
    turns: i64,
    /// The least and most time that has passed since its start.
    passed: (Micros, Micros),
}

/// The program's hold on a reading. QuickJS counts references, so this drops with the last one.
pub(super) struct Held {
    pub reading: Reading,
    released: Rc<RefCell<Vec<Reading>>>,
}

impl Held {
    pub fn number(&self) -> u32 {
        self.reading.0
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.released.borrow_mut().push(self.reading);
    }
}

#[derive(Default)]
pub(super) struct Readings {
    /// The loop's answers to the next questions.
    pub answers: VecDeque<f64>,
    taken: u32,
    released: Rc<RefCell<Vec<Reading>>>,
    /// The latest question that was answered, with its answer, and how many have been.
    latest: Option<(Question, f64)>,
    answered: usize,
    wait: Option<Wait>,
}

impl Readings {
    pub fn take(&mut self) -> Held {
        self.taken += 1;
        Held { reading: Reading(self.taken - 1), released: Rc::clone(&self.released) }
    }

    /// The readings that the program has let go of since the last call.
    pub fn take_released(&self) -> Vec<Reading> {
        self.released.take()
    }

    pub fn note_answer(&mut self, question: Question, answer: f64) {
        self.latest = Some((question, answer));
        self.answered += 1;
    }

    /// The likely answer, if there is one. An engine that stops for an answer cannot resume, so it
    /// goes on with a guess where it can: ever further, as long as its guesses hold.
    pub fn guess(&self, question: &Question, guessed: usize) -> Option<f64> {
        let (latest, answer) = self.latest.as_ref().filter(|_| 2 * guessed <= self.answered)?;
        match question.purpose {
            Purpose::Wait | Purpose::WaitByTicks => Some(question.answer(Question::NEVER)),
            _ => (latest.operations.len() == question.operations.len()
                && latest.operations.last() == question.operations.last())
            .then_some(*answer),
        }
    }

    /// Whether a busy-wait has begun to read the clock.
    pub fn is_waiting(&self) -> bool {
        self.wait.as_ref().is_some_and(|wait| wait.turns > 0)
    }

    pub fn begin_wait(&mut self) {
        self.wait = Some(Wait::default());
    }

    /// The next reading of the busy-wait that is under way, in milliseconds since its start.
    pub fn read_in_wait(&mut self, is_fine: bool) -> Option<f64> {
        Some(self.wait.as_mut()?.turn(is_fine) as f64 / MS as f64)
    }

    pub fn end_wait(&mut self) -> Option<Effect> {
        let (least, most) = self.wait.take()?.passed;
        (most > 0).then_some(Effect::Block { least, most })
    }
}

impl Wait {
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
