//! One run of a program: what both loops need in order to call into it and account for time.

use super::effect::{Action, Callback, Effect, Hook, Outcome};
use super::memo::{Memo, Position};
use super::question::{Purpose, Question};
use super::rules::{FirstLog, LoopRules};
use super::time::{Instant, Jitter, MS, Micros, Time};
use crate::output::Stop;
use std::{collections::VecDeque, hash::Hash};

/// The most that Node's first `console.log` takes on an idle machine, and what it typically takes.
const FIRST_LOG: (Micros, Micros) = (20 * MS, 3 * MS);

/// Why a run does not go on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Halt {
    Exited(i32),
    /// The process stays alive, and nothing can wake it.
    Hangs,
    /// The program reached a limit, so what it would have done next is unknown.
    Runaway(Stop),
    Unsupported(String),
    /// No clock fits the choices made, or the run strayed from the output that is looked for.
    DeadEnd,
    /// The search reached a limit.
    CutShort,
}

pub(super) type Flow<T = ()> = Result<T, Halt>;

/// Where a loop is when it runs a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Script,
    Timers,
    Pending,
    Poll,
    Check,
    Close,
    Exit,
    Task,
    Frame,
    Idle,
}

/// One entry in the journal of a replayed run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Began(Action, Phase),
    /// The action has ended, and has not just paused for a clock reading.
    Ended,
    /// The program is about to start a timer.
    StartingTimer(Callback),
    QueuedImmediate(Callback),
    Printed,
    /// The clock was read.
    Read,
    /// The loop woke from a sleep.
    Woke,
}

/// An event loop's state between two steps. Equal states have equal futures.
pub(super) trait EventLoop: Clone + Eq + Hash {
    const JITTER: Jitter;
    /// Whether microtasks follow a callback that throws, or wait for the next one.
    const DRAINS_AFTER_THROW: bool;

    fn new() -> Self;

    /// Does a small part of the loop's work. The run ends with a [`Halt`].
    fn step(&mut self, run: &mut Run) -> Flow;

    /// Takes in an effect that [`Run`] has no use for.
    fn apply(&mut self, effect: &Effect, run: &mut Run) -> Flow;

    /// Visits every instant that the state holds, in a fixed order.
    fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant));

    /// Has the engine act. False if the program threw; the error has not been reported yet.
    fn act(&mut self, mut action: Action, run: &mut Run) -> Flow<bool> {
        run.time.timeline.elapse(20);
        loop {
            run.time.note(Event::Began(action, run.phase));
            let (effects, outcome) = run.memo.follow(&mut run.program.position, action)?;
            for effect in effects.iter() {
                match *effect {
                    Effect::Timer(timer) => run.time.note(Event::StartingTimer(timer.callback)),
                    Effect::Immediate(callback) => run.time.note(Event::QueuedImmediate(callback)),
                    Effect::Print(_) => run.time.note(Event::Printed),
                    _ => {}
                }
                if !run.absorb(effect)? {
                    self.apply(effect, run)?;
                }
            }
            let ending = match outcome {
                Outcome::Asks(question) => {
                    action = Action::Answer(run.answer(&question)?.to_bits());
                    continue;
                }
                Outcome::Returned => Ok(true),
                Outcome::Threw => Ok(false),
                Outcome::Exited(code) => Err(Halt::Exited(code)),
                Outcome::Stopped(why) => Err(Halt::Runaway(why)),
                Outcome::Unsupported(name) => Err(Halt::Unsupported(name)),
                Outcome::OutOfTime => Err(Halt::CutShort),
            };
            run.time.note(Event::Ended);
            return ending;
        }
    }

    /// Has the engine act, and reports what it throws. False if it threw and the process lives on.
    fn attempt(&mut self, action: Action, run: &mut Run) -> Flow<bool> {
        let returned = self.act(action, run)?;
        if !returned {
            self.report_uncaught(run)?;
        }
        Ok(returned)
    }

    fn report_uncaught(&mut self, run: &mut Run) -> Flow {
        self.act(Action::Uncaught, run).map(drop)
    }

    fn run_microtasks(&mut self, run: &mut Run) -> Flow {
        while run.memo.has_microtasks(run.program.position) {
            self.attempt(Action::Microtasks, run)?;
        }
        Ok(())
    }

    /// Node's `processTicksAndRejections`, or a page's microtask checkpoint. It runs ticks and
    /// microtasks, then looks at rejections, until nothing is left. False if a
    /// throw cut it short; what is left then waits for the next drain.
    fn drain(&mut self, run: &mut Run) -> Flow<bool> {
        loop {
            while let Some(tick) = run.program.ticks.pop_front() {
                if !self.attempt(Action::Call(tick), run)? {
                    return Ok(false);
                }
            }
            self.run_microtasks(run)?;
            if run.program.ticks.is_empty() {
                let Some(report) = run.program.hooks[Hook::Rejections as usize].take() else {
                    return Ok(true);
                };
                if !self.attempt(Action::Call(report), run)? {
                    return Ok(false);
                }
                if std::mem::take(&mut run.ends_drain) {
                    return Ok(true);
                }
            }
        }
    }

    /// Runs a callback, the drain after it, and any continuation that it asks for.
    fn call(&mut self, callback: Callback, run: &mut Run) -> Flow<bool> {
        let mut finished = true;
        let mut next = Some(callback);
        while let Some(callback) = next {
            let returned = self.attempt(Action::Call(callback), run)?;
            finished = (returned || Self::DRAINS_AFTER_THROW) && self.drain(run)?;
            next = run.continuation.take();
        }
        Ok(finished)
    }
}

/// The part of a run's state that is the same for every loop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ProgramState {
    pub position: Position,
    pub printed: usize,
    ticks: VecDeque<Callback>,
    hooks: [Option<Callback>; 3],
}

pub(super) struct Run<'a> {
    pub rules: LoopRules,
    pub is_module: bool,
    pub time: Time<'a>,
    pub memo: &'a mut Memo,
    pub program: &'a mut ProgramState,
    pub phase: Phase,
    /// The lines that the run must print, when one output is looked for.
    pub wanted: Option<&'a [String]>,
    pub continuation: Option<Callback>,
    pub ends_drain: bool,
}

impl Run<'_> {
    pub fn hook(&self, hook: Hook) -> Option<Callback> {
        self.program.hooks[hook as usize]
    }

    /// Whether a drain would find anything to do.
    pub fn has_leftovers(&self) -> bool {
        !self.program.ticks.is_empty()
            || self.memo.has_microtasks(self.program.position)
            || self.hook(Hook::Rejections).is_some()
    }

    fn answer(&mut self, question: &Question) -> Flow<f64> {
        match question.purpose {
            Purpose::Wait => self.time.wait_out(question),
            Purpose::WaitByTicks if self.program.ticks.is_empty() => self.time.wait_out(question),
            _ => {
                self.time.answer(question, self.wanted.map(|lines| &lines[self.program.printed..]))
            }
        }
    }

    /// Handles an effect that is the same for every loop; false for the others.
    fn absorb(&mut self, effect: &Effect) -> Flow<bool> {
        match *effect {
            Effect::Print(ref line) => self.print(line)?,
            Effect::Slow(most) => self.time.spend(0, most, most / 3),
            Effect::Work => self.time.work(),
            Effect::Block { least, most } => {
                // Each wait starts from a reading of its own, so the clock can gain a step between two.
                self.time.settle()?;
                self.time.spend(least, most, least.midpoint(most));
            }
            Effect::Reading(reading) => self.time.show(reading)?,
            Effect::Forget(reading) => self.time.forget(reading),
            Effect::Tick(callback) => self.program.ticks.push_back(callback),
            Effect::Hook(hook, callback) => self.program.hooks[hook as usize] = Some(callback),
            Effect::Continue(callback) => self.continuation = Some(callback),
            Effect::EndDrain => self.ends_drain = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn print(&mut self, line: &String) -> Flow {
        if self.wanted.is_some_and(|lines| lines.get(self.program.printed) != Some(line)) {
            self.memo.progress.note(self.program.printed, Some(line));
            return Err(Halt::DeadEnd);
        }
        if self.program.printed == 0 && self.rules.first_log == FirstLog::Slow {
            self.time.spend(0, FIRST_LOG.0, FIRST_LOG.1);
        }
        self.time.timeline.elapse(40);
        self.program.printed += 1;
        Ok(())
    }
}
