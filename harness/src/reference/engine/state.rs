//! What one execution has done so far, and the limits on it.

use super::Compiled;
use super::raw::{MAX_LARGE_BYTES, Meter};
use super::readings::Readings;
use crate::output::{MAX_BYTES, MAX_LINES, Stop, is_first_frame, without_frames};
use crate::reference::deadline;
use crate::reference::effect::{Effect, Outcome};
use crate::reference::question::Question;
use crate::reference::time::{MS, Micros};
use std::rc::Rc;

/// A program that has computed for this much effort counts as endless. QuickJS interrupts it after
/// each 10,000 calls and loop turns, so this is 100 million of those.
const MAX_COMPUTING: u64 = 1_500_000;
const MAX_EFFECTS: u32 = 1_000_000;
const MAX_JOBS: u32 = 2_000_000;

/// The most that V8 takes for the work between two interrupts, and what QuickJS takes.
const INTERRUPT_COST: (Micros, u64) = (500, 150);

/// The same for a thousand elements that a built-in goes through, and for a large block of 64 KiB.
const SCAN_COST: (Micros, u64) = (15, 5);
const BLOCK_COST: (Micros, u64) = (120, 30);

/// What a question about the clock takes here, and how many printed bytes make a unit of effort.
const READING_EFFORT: u64 = 45;
const BYTES_PER_UNIT: usize = 100;

/// How many bytes of source make a unit of effort, once they are compiled.
const LOADED_BYTES_PER_UNIT: usize = 50;

/// The most that a real runtime takes for small steps, once they have warmed up.
const PRINT_COST: Micros = 60;
const EFFECT_COST: Micros = 10;
const JOB_COST: Micros = 2;
pub(super) const ACTION_COST: Micros = 20;

/// What is known of why something happened, in an execution that traces.
#[derive(Clone, Debug, Default)]
pub(in crate::reference) struct Cause {
    /// What the glue calls it.
    pub label: Option<String>,
    /// The stack, as `on_error` writes it.
    pub stack: Option<String>,
}

/// One entry in the notes of an execution that traces.
#[derive(Clone, Debug)]
pub(in crate::reference) enum Note {
    Effect(Effect, Cause),
    /// An action begins, other than microtasks and answers.
    Action,
    /// A microtask begins.
    Job,
    /// Every microtask that the next unmarked action or job queued has run.
    Marker,
    /// What queued the running microtask, or threw the error that is being reported.
    Origin(Cause),
    /// A listener is called, which was added there.
    Listener(Cause),
    /// The process ends, for this reason.
    Exit(String),
    /// The run is over. The microtasks that follow never ran.
    End,
    PendingAwait(Cause),
}

/// What the program did up to a question or to the end of an action.
pub(in crate::reference) struct Stretch {
    pub effects: Vec<Effect>,
    pub outcome: Outcome,
    /// The answer with which the engine went on, if it did.
    pub guess: Option<f64>,
    /// The last line, if it has not been ended.
    pub open_line: Option<String>,
    /// All the work that the engine has done so far.
    pub effort: u64,
}

pub(super) struct State {
    pub program: Rc<Compiled>,
    pub effects: Vec<Effect>,
    /// The stretches of the running action that ended in a guess.
    pub guessed: Vec<Stretch>,
    pub notes: Vec<Note>,
    /// Once set, the execution is over, whatever the program still does.
    pub halt: Option<Outcome>,
    pub meter: Rc<Meter>,
    /// Whether the program is over, and its microtasks run only as far as to say what they are.
    pub is_listing_jobs: bool,
    blocks_counted: usize,
    pub readings: Readings,
    /// The work done here, in about a microsecond a unit.
    pub effort: u64,
    open_line: String,
    work: Micros,
    computing: u64,
    effect_count: u32,
    jobs: u32,
    printed: (usize, usize),
}

impl State {
    pub fn new(program: Rc<Compiled>) -> Self {
        Self {
            program,
            effects: Vec::new(),
            guessed: Vec::new(),
            notes: Vec::new(),
            halt: None,
            meter: Rc::default(),
            is_listing_jobs: false,
            blocks_counted: 0,
            readings: Readings::default(),
            open_line: String::new(),
            effort: 150,
            work: 0,
            computing: 0,
            effect_count: 0,
            jobs: 0,
            printed: (0, 0),
        }
    }

    /// The variant, for a value that differs from one real run to the next.
    pub fn variant(&mut self) -> u8 {
        self.program.has_varied.set(true);
        self.program.variant
    }

    pub fn stop(&mut self, outcome: Outcome) {
        if !self.is_halted() {
            self.halt = Some(outcome);
        }
    }

    pub fn is_halted(&mut self) -> bool {
        if self.halt.is_none() && self.meter.is_exceeded.get() {
            self.halt = Some(Outcome::Stopped(Stop::MemoryLimit));
        }
        if self.halt.is_none() && self.meter.large_bytes.get() > MAX_LARGE_BYTES {
            self.halt = Some(Outcome::Stopped(Stop::Timeout));
        }
        self.halt.is_some()
    }

    pub fn note(&mut self, note: Note) {
        if self.program.traces && (self.is_listing_jobs || !self.is_halted()) {
            self.notes.push(note);
        }
    }

    pub fn emit(&mut self, effect: Effect, cause: Cause) {
        self.count_blocks();
        if self.readings.is_waiting() && !matches!(effect, Effect::Slow(_)) {
            self.stop(Outcome::Unsupported("a busy-wait that does other work".into()));
        }
        self.effect_count += 1;
        if self.effect_count > MAX_EFFECTS {
            self.stop(Outcome::Stopped(Stop::Timeout));
        }
        if !self.is_halted() {
            if self.program.traces {
                self.notes.push(Note::Effect(effect.clone(), cause));
            }
            self.effects.push(effect);
            self.spend(EFFECT_COST);
        }
    }

    pub fn end_stretch(&mut self, outcome: Outcome, guess: Option<f64>) -> Stretch {
        let effects = std::mem::take(&mut self.effects);
        Stretch { effects, outcome, guess, open_line: self.open_line(), effort: self.effort }
    }

    /// Tells the loop which readings it need not keep.
    pub fn forget_readings(&mut self) {
        let released = self.readings.take_released();
        if !self.is_halted() {
            self.effects.extend(released.into_iter().map(Effect::Forget));
        }
    }

    /// Gives the loop's answer or a guess at it, or else stops the execution.
    pub fn ask(&mut self, question: Question) -> f64 {
        if question.from == question.to || self.is_halted() {
            return question.answer(0);
        }
        self.effort += READING_EFFORT;
        let answer = if let Some(answer) = self.readings.answers.pop_front() {
            // The loop has seen these already; that is how it knew the answer.
            self.effects.clear();
            answer
        } else if let Some(guess) = self.readings.guess(&question, self.guessed.len()) {
            let stretch = self.end_stretch(Outcome::Asks(question.clone()), Some(guess));
            self.guessed.push(stretch);
            guess
        } else {
            self.stop(Outcome::Asks(question));
            return 0.0;
        };
        self.readings.note_answer(question, answer);
        answer
    }

    pub fn write(&mut self, text: &str, cause: &Cause) {
        if text.contains("__loopdiff") || text.contains("[native code]") {
            return self.stop(Outcome::Unsupported("a function's source text".into()));
        }
        if self.open_line.is_empty() && is_first_frame(text.lines().next().unwrap_or_default()) {
            return self.stop(Outcome::Unsupported("a line that looks like a stack frame".into()));
        }
        self.printed = (self.printed.0 + text.matches('\n').count(), self.printed.1 + text.len());
        if self.printed.0 > MAX_LINES || self.printed.1 > MAX_BYTES {
            return self.stop(Outcome::Stopped(Stop::OutputLimit));
        }
        self.effort += (text.len() / BYTES_PER_UNIT) as u64;
        self.open_line += text;
        if let Some(end) = self.open_line.rfind('\n') {
            let rest = self.open_line.split_off(end + 1);
            let whole = std::mem::replace(&mut self.open_line, rest);
            for line in without_frames(whole.split_terminator('\n').map(String::from)) {
                self.emit(Effect::Print(self.program.program.mask.apply(line)), cause.clone());
            }
        }
        self.spend(PRINT_COST);
    }

    /// What has been written since the last line end.
    fn open_line(&self) -> Option<String> {
        (!self.open_line.is_empty())
            .then(|| self.program.program.mask.apply(self.open_line.clone()))
    }

    pub fn spend(&mut self, cost: Micros) {
        self.effort += 1;
        self.work += cost;
        if self.work >= MS && !self.is_halted() {
            self.work -= MS;
            self.effects.push(Effect::Work);
        }
    }

    /// Every execution loads its files anew, the glue's too.
    pub fn count_loading(&mut self, bytes: usize) {
        self.effort += (bytes / LOADED_BYTES_PER_UNIT) as u64 + 20;
    }

    pub fn count_job(&mut self) {
        self.spend(JOB_COST);
        self.jobs += 1;
        if self.jobs > MAX_JOBS {
            self.stop(Outcome::Stopped(Stop::Timeout));
        }
    }

    pub fn count_interrupt(&mut self) {
        self.count_blocks();
        self.compute(INTERRUPT_COST, 1);
    }

    pub fn count_scan(&mut self, elements: usize) {
        self.compute(SCAN_COST, elements / 1000);
    }

    pub fn count_blocks(&mut self) {
        let blocks = self.meter.large_bytes.get() >> 16;
        let new = blocks - std::mem::replace(&mut self.blocks_counted, blocks);
        self.compute(BLOCK_COST, new);
    }

    /// Accounts for so many pieces of work, each with the most that V8 takes and what QuickJS takes.
    fn compute(&mut self, (most, effort): (Micros, u64), count: usize) {
        if count == 0 {
            return;
        }
        self.effort += effort * count as u64;
        self.computing += effort * count as u64;
        if self.computing > MAX_COMPUTING {
            self.stop(Outcome::Stopped(Stop::Timeout));
        }
        if deadline::has_passed() {
            self.stop(Outcome::OutOfTime);
        }
        // A busy-wait accounts for its own time.
        if !self.readings.is_waiting() && !self.is_halted() {
            match self.effects.last_mut() {
                Some(Effect::Slow(so_far)) => *so_far += most * count as Micros,
                _ => self.effects.push(Effect::Slow(most * count as Micros)),
            }
        }
    }
}
