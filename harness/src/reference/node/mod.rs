//! Node's event loop: libuv's phases, and Node's queues on top of them.

mod immediates;
mod messages;
mod poll;
mod pool;
mod sockets;
mod timer_lists;
mod timers;

use super::effect::{Action, Callback, Effect, Hook};
use super::rules::{
    DeadLoopTimers, DrainAfterMainThrow, EntryInMicrotask, LivenessTest, ModuleEntryPhase,
};
use super::run::{EventLoop, Flow, Halt, Phase, Run};
use super::time::{Instant, Jitter, MS, Micros};
use immediates::Immediates;
use messages::Ports;
use poll::Batch;
use pool::Pool;
use sockets::Sockets;
use timer_lists::TimerLists;
use timers::Pass;

/// What typically passes between the end of the main script and the first timers phase.
const LOOP_START: Micros = 250;

/// What the loop does next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Main,
    /// Entering `uv_run`.
    Start,
    /// Entering a timers phase, which is this `uv_run`'s first or not.
    Timers {
        first: bool,
    },
    /// Between the libuv timers of a timers phase that began at `began`.
    Handles {
        first: bool,
        began: Instant,
    },
    /// Within one libuv timer's callback.
    Pass {
        first: bool,
        began: Instant,
        pass: Pass,
    },
    Poll,
    Batch(Batch),
    Check,
    BeforeExit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeLoop {
    stage: Stage,
    /// libuv's cached time.
    cached: Instant,
    timers: TimerLists,
    immediates: Immediates,
    pool: Pool,
    sockets: Sockets,
    ports: Ports,
    pending: Vec<(Callback, bool)>,
    /// Closing handles. Those of servers and of Node 10's timer lists have no callback.
    closing: Vec<Option<Callback>>,
    /// Open handles that keep the process alive.
    holds: i32,
    has_polled: bool,
    /// Whether this `uv_run` found the loop dead, and so ends after its first timers phase.
    is_dead: bool,
}

impl EventLoop for NodeLoop {
    const JITTER: Jitter =
        Jitter { tick: MS, step: MS, stretch: 2 * MS, oversleep: MS, allows_slowness: true };

    const DRAINS_AFTER_THROW: bool = false;

    fn new() -> Self {
        Self {
            stage: Stage::Main,
            cached: Instant::START,
            timers: TimerLists::default(),
            immediates: Immediates::default(),
            pool: Pool::default(),
            sockets: Sockets::default(),
            ports: Ports::default(),
            pending: Vec::new(),
            closing: Vec::new(),
            holds: 0,
            has_polled: false,
            is_dead: false,
        }
    }

    fn step(&mut self, run: &mut Run) -> Flow {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Main) {
            Stage::Main => self.main(run)?,
            Stage::Start if self.is_alive() => Stage::Timers { first: true },
            Stage::Start if run.rules.dead_loop_timers == DeadLoopTimers::Run => {
                self.is_dead = true;
                Stage::Timers { first: true }
            }
            Stage::Start => Stage::BeforeExit,
            Stage::Timers { first } => self.enter_timers(first, run)?,
            Stage::Handles { first, began } => self.next_handle(first, began, run)?,
            Stage::Pass { first, began, pass } => match self.continue_pass(pass, run)? {
                Some(pass) => Stage::Pass { first, began, pass },
                None => Stage::Handles { first, began },
            },
            Stage::Poll => self.poll(run)?,
            Stage::Batch(batch) => self.continue_batch(batch, run)?,
            Stage::Check => self.finish_turn(run)?,
            Stage::BeforeExit => self.before_exit(run)?,
        };
        Ok(())
    }

    fn apply(&mut self, effect: &Effect, run: &mut Run) -> Flow {
        match *effect {
            Effect::Timer(request) => self.start_timer(request, run)?,
            Effect::ReadClock => _ = self.read_clock(run)?,
            Effect::Immediate(callback) | Effect::Task { callback, delay: 0, .. } => {
                self.immediates.push(Some(callback))
            }
            Effect::Cancel(callback) => {
                self.cancel_timer(callback, run);
                self.immediates.cancel(callback);
                self.sockets.cancel(callback);
            }
            Effect::Ref { callback, keeps_alive } => {
                self.immediates.set_ref(callback, keeps_alive);
                self.set_timer_ref(callback, keeps_alive, run)?;
            }
            Effect::Request { callback, trips } => self.pool.request(callback, trips, run)?,
            Effect::Socket { callback, socket, readiness } => {
                self.sockets.add(callback, socket, readiness)
            }
            Effect::Watch { socket, is_new } => self.sockets.watch(socket, is_new),
            Effect::Pending { callback, follows_poll } => {
                self.pending.push((callback, follows_poll))
            }
            Effect::Close(callback) => self.closing.push(callback),
            Effect::Hold(holds) => self.holds += if holds { 1 } else { -1 },
            _ if self.ports.apply(effect) => {}
            _ => return Err(Halt::Unsupported("a browser's tasks in Node's loop".into())),
        }
        Ok(())
    }

    fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        visit(&mut self.cached);
        match &mut self.stage {
            Stage::Handles { began, .. } => visit(began),
            Stage::Pass { began, pass, .. } => {
                [began, &mut pass.now].into_iter().for_each(&mut *visit)
            }
            Stage::Batch(batch) => visit(&mut batch.polled),
            _ => {}
        }
        self.timers.instants(visit);
        self.pool.instants(visit);
    }

    fn report_uncaught(&mut self, run: &mut Run) -> Flow {
        self.act(Action::Uncaught, run)?;
        // `process._fatalException` queues an empty immediate, so that the ticks which the throw left behind get to run.
        self.immediates.push(None);
        Ok(())
    }
}

impl NodeLoop {
    /// `uv__loop_alive`.
    fn is_alive(&self) -> bool {
        self.holds > 0
            || self.timers.keep_alive()
            || self.immediates.keep_alive()
            || !self.pool.is_idle()
            || !self.closing.is_empty()
    }

    /// `getLibuvNow`: reads the clock as Node does, which also updates libuv's cached time.
    fn read_clock(&mut self, run: &mut Run) -> Flow<Instant> {
        self.cached = run.time.read()?;
        Ok(self.cached)
    }

    /// `LoadEnvironment`, which runs the entry inside an `InternalCallbackScope`.
    fn main(&mut self, run: &mut Run) -> Flow<Stage> {
        let returned = self.attempt(Action::Main, run)?;
        let is_in_microtask = match run.rules.entry_in_microtask {
            EntryInMicrotask::Never => false,
            EntryInMicrotask::ForModules => run.is_module,
            EntryInMicrotask::IfItAwaits => run.memo.program.awaits,
        };
        if is_in_microtask {
            self.run_microtasks(run)?;
        }
        if returned || run.rules.drain_after_main_throw == DrainAfterMainThrow::AtOnce {
            self.drain(run)?;
        }
        if run.is_module && run.rules.module_entry_phase == ModuleEntryPhase::Poll {
            self.run_engine_tasks(run)?;
            return Ok(Stage::Check);
        }
        run.time.timeline.elapse(LOOP_START);
        Ok(Stage::Start)
    }

    fn after_timers(&mut self, first: bool, run: &Run) -> Stage {
        if std::mem::take(&mut self.is_dead) {
            return if self.is_alive() { Stage::Start } else { Stage::BeforeExit };
        }
        let tests_here = run.rules.liveness_test == LivenessTest::AfterTimers && !first;
        if tests_here && !self.is_alive() { Stage::BeforeExit } else { Stage::Poll }
    }

    /// `uv__run_pending`.
    fn run_pending(&mut self, run: &mut Run) -> Flow {
        run.phase = Phase::Pending;
        std::mem::take(&mut self.pending)
            .into_iter()
            .try_for_each(|(callback, _)| self.call(callback, run).map(drop))
    }

    /// `uv__run_check` and `uv__run_closing_handles`.
    fn finish_turn(&mut self, run: &mut Run) -> Flow<Stage> {
        self.check(run)?;
        run.phase = Phase::Close;
        for callback in std::mem::take(&mut self.closing).into_iter().rev().flatten() {
            self.call(callback, run)?;
        }
        let tests_here = run.rules.liveness_test == LivenessTest::BeforeTimers;
        Ok(if tests_here && !self.is_alive() {
            Stage::BeforeExit
        } else {
            Stage::Timers { first: false }
        })
    }

    /// The end of `SpinEventLoop`: `EmitProcessBeforeExit`, and then `EmitProcessExit`.
    fn before_exit(&mut self, run: &mut Run) -> Flow<Stage> {
        run.phase = Phase::Exit;
        match run.hook(Hook::Quiet) {
            Some(listeners) => self.call(listeners, run)?,
            None => self.drain(run)?,
        };
        if self.is_alive() {
            return Ok(Stage::Start);
        }
        if let Some(listeners) = run.hook(Hook::Exit) {
            self.call(listeners, run)?;
        }
        Err(Halt::Exited(0))
    }
}
