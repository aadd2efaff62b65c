//! A browser's event loop: Chrome's task queues, with frames, idle periods and the network between them.

mod tasks;
mod waiting;

use super::effect::{Action, Effect, Hook, Priority};
use super::ports::{self, Port};
use super::run::{EventLoop, Flow, Halt, Phase, Run};
use super::time::{Instant, Jitter, MS, Micros};
use tasks::Tasks;
use waiting::Waiting;

/// The most that the browser's own tasks take between two of the page's, on an idle machine.
const BETWEEN_TASKS: Micros = 2 * MS;

/// The same after the main script, when the page finishes loading; and what that typically takes.
const PAGE_LOAD: (Micros, Micros) = (4 * MS, 1000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct BrowserLoop {
    started: bool,
    clicked: bool,
    tasks: Tasks,
    waiting: Waiting,
    ports: Vec<Port>,
}

impl EventLoop for BrowserLoop {
    const JITTER: Jitter =
        Jitter { tick: 1, step: 900, stretch: 4 * MS, oversleep: 2 * MS, allows_slowness: true };

    const DRAINS_AFTER_THROW: bool = true;

    fn new() -> Self {
        Self::default()
    }

    /// One round of `ThreadControllerWithMessagePumpImpl::DoWork`.
    fn step(&mut self, run: &mut Run) -> Flow {
        if !std::mem::replace(&mut self.started, true) {
            self.attempt(Action::Main, run)?;
            self.drain(run)?;
            run.time.spend(0, PAGE_LOAD.0, PAGE_LOAD.1);
            return Ok(());
        }
        run.phase = Phase::Task;
        if self.tasks.is_empty() && self.waiting.is_empty() {
            return match run.hook(Hook::Quiet) {
                Some(click) if !std::mem::replace(&mut self.clicked, true) => {
                    self.call(click, run).map(drop)
                }
                _ => Err(Halt::Exited(0)),
            };
        }
        run.time.spend(0, 0, 60);
        if self.tasks.has_delayed() || !self.waiting.is_empty() {
            let now = run.time.read_after(BETWEEN_TASKS)?;
            self.tasks.move_ready_delayed_tasks(now, run)?;
        }
        if !self.tasks.has_ready() {
            return self.wait_for_work(run);
        }
        if !self.interrupt(run)? {
            self.run_task(run)?;
        }
        Ok(())
    }

    fn apply(&mut self, effect: &Effect, run: &mut Run) -> Flow {
        match *effect {
            Effect::Timer(request) => self.tasks.start_timer(request, run)?,
            Effect::Task { callback, priority, delay } => {
                self.tasks.post(callback, priority, delay, run)?
            }
            // These come from Node's globals, when `explain` tries them on this loop.
            Effect::Immediate(callback) | Effect::Close(Some(callback)) => {
                self.tasks.post(callback, Priority::NORMAL, 0, run)?
            }
            Effect::Cancel(callback) => {
                self.tasks.cancel(callback);
                self.waiting.cancel(callback);
            }
            Effect::Frame(_) | Effect::Layout(_) | Effect::Idle(_) | Effect::Request { .. } => {
                self.waiting.add(effect, run)?;
            }
            // Nothing keeps a page alive, or needs to.
            Effect::Ref { .. } | Effect::Hold(_) => {}
            _ => match ports::apply(&mut self.ports, effect) {
                Some(port) if self.ports[port].tasks == 0 => self.queue_port_tasks(port, 1),
                Some(_) => {}
                None => return Err(Halt::Unsupported("Node's phases in a browser's loop".into())),
            },
        }
        Ok(())
    }

    fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.tasks.instants(visit);
        self.waiting.instants(visit);
    }
}
