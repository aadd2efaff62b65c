//! Ready and delayed tasks, and how Chrome picks the next one.

use super::BrowserLoop;
use crate::reference::delay::effective_delay;
use crate::reference::effect::{Action, Callback, Priority, TimerRequest};
use crate::reference::rules::{
    IntervalAnchor, IntervalRearm, NestingClamp, PortDelivery, TimerLeeway,
};
use crate::reference::run::{EventLoop, Flow, Run};
use crate::reference::time::{Instant, MS, Micros};
use std::collections::VecDeque;

/// Timers nested deeper than this wait at least `CLAMPED_DELAY`.
const MAX_NESTING: u8 = 6;
const CLAMPED_DELAY: Micros = 4 * MS;

/// A timer with a shorter delay is precise. Every other delayed task may be `LEEWAY` late.
const PRECISE_BELOW: Micros = 32 * MS;
const LEEWAY: Micros = 8 * MS;

/// After this many delayed tasks in a row, an undelayed one that waits behind more of them may go first.
const MAX_STARVATION: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Timer {
    callback: Callback,
    nesting: u8,
    is_long: bool,
    /// An interval's period, and the beat that this run stands for if it was delayed.
    repeat: Option<(Micros, Option<Instant>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Work {
    Call(Callback),
    Timer(Timer),
    /// Deliver one message of this port.
    Port(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Task {
    work: Work,
    priority: Priority,
    was_delayed: bool,
    /// Whether it ranks among delayed tasks by the end of its leeway rather than by its deadline.
    is_flexible: bool,
}

impl Task {
    fn normal(work: Work) -> Self {
        let is_flexible = match work {
            Work::Timer(timer) => timer.is_long,
            _ => true,
        };
        Self { work, priority: Priority::NORMAL, was_delayed: false, is_flexible }
    }

    fn calls(&self, callback: Callback) -> bool {
        matches!(self.work, Work::Call(own) | Work::Timer(Timer { callback: own, .. }) if own == callback)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tasks {
    /// In the order that they became ready.
    ready: VecDeque<Task>,
    /// With their deadlines, in posting order.
    delayed: Vec<(Instant, Task)>,
    /// The timer that is running, until it is cleared.
    running: Option<Timer>,
    nesting: u8,
    delayed_in_a_row: u8,
}

impl Tasks {
    pub fn is_empty(&self) -> bool {
        !self.has_ready() && !self.has_delayed()
    }

    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn has_delayed(&self) -> bool {
        !self.delayed.is_empty()
    }

    /// The delayed task that is next, and its deadline. It holds up all the others.
    pub fn next_delayed(&self, run: &mut Run) -> Flow<Option<(usize, Instant)>> {
        if self.delayed.is_empty() {
            return Ok(None);
        }
        let leeway = if run.rules.timer_leeway == TimerLeeway::ForLongTimers { LEEWAY } else { 0 };
        let rank = |&(deadline, task): &(Instant, Task)| {
            deadline + if task.is_flexible { leeway } else { 0 }
        };
        let index = run.time.earliest(&self.delayed.iter().map(rank).collect::<Vec<_>>())?;
        Ok(Some((index, self.delayed[index].0)))
    }

    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.delayed.iter_mut().for_each(|(deadline, _)| visit(deadline));
        for task in self.delayed.iter_mut().map(|(_, task)| task).chain(&mut self.ready) {
            if let Work::Timer(Timer { repeat: Some((_, Some(beat))), .. }) = &mut task.work {
                visit(beat);
            }
        }
    }

    fn queue(&mut self, task: Task, deadline: Option<Instant>) {
        match deadline {
            Some(deadline) => self.delayed.push((deadline, Task { was_delayed: true, ..task })),
            None => self.ready.push_back(task),
        }
    }

    pub fn post(
        &mut self,
        callback: Callback,
        priority: Priority,
        delay: Micros,
        run: &mut Run,
    ) -> Flow {
        let deadline = deadline_after(delay, run)?;
        self.queue(Task { priority, ..Task::normal(Work::Call(callback)) }, deadline);
        Ok(())
    }

    /// The constructor of `DOMTimer`.
    pub fn start_timer(&mut self, request: TimerRequest, run: &mut Run) -> Flow {
        let nesting = (self.nesting + 1).min(MAX_NESTING + 1);
        let delay = clamp(effective_delay(request.delay, &run.rules), nesting, run);
        let deadline = deadline_after(delay, run)?;
        let repeat = request.repeats.then_some((delay, deadline));
        self.queue(
            Task::normal(Work::Timer(Timer {
                callback: request.callback,
                nesting,
                is_long: delay >= PRECISE_BELOW,
                repeat,
            })),
            deadline,
        );
        Ok(())
    }

    /// Queues the next run of the running timer, if it is an interval that started at `start`.
    fn rearm(&mut self, start: Instant, run: &mut Run) -> Flow {
        let Some(timer @ Timer { repeat: Some((old_period, beat)), .. }) = self.running else {
            return Ok(());
        };
        let nesting = (timer.nesting + 1).min(MAX_NESTING + 1);
        let period = clamp(old_period, nesting, run);
        let next = match (beat, run.rules.interval_anchor) {
            (Some(beat), IntervalAnchor::FixedGrid) => {
                // A beat that is almost here counts as missed.
                let next =
                    run.time.next_beat(beat + old_period, old_period, start + old_period / 20)?;
                Some(next + (period - old_period))
            }
            _ => (period > 0).then_some(start + period),
        };
        self.queue(
            Task::normal(Work::Timer(Timer { nesting, repeat: Some((period, next)), ..timer })),
            next,
        );
        Ok(())
    }

    pub fn cancel(&mut self, callback: Callback) {
        self.ready.retain(|task| !task.calls(callback));
        self.delayed.retain(|(_, task)| !task.calls(callback));
        self.running.take_if(|timer| timer.callback == callback);
    }

    /// `MoveReadyDelayedTasksToWorkQueues`: makes the delayed tasks that are due ready, behind all that were posted so far.
    pub fn move_ready_delayed_tasks(&mut self, now: Instant, run: &mut Run) -> Flow {
        while let Some((index, deadline)) = self.next_delayed(run)?
            && run.time.is_by(deadline, now)?
        {
            let (_, task) = self.delayed.remove(index);
            self.ready.push_back(task);
        }
        Ok(())
    }

    /// `TaskQueueSelector::SelectWorkQueueToService`.
    fn take_next(&mut self, run: &mut Run) -> Flow<Option<Task>> {
        let Some(highest) = self.ready.iter().map(|task| task.priority).min() else {
            return Ok(None);
        };
        let mut rivals = self.ready.iter().enumerate().filter(|(_, task)| task.priority == highest);
        let mut index = rivals.clone().next().map_or(0, |(index, _)| index);
        // The browser's own tasks share the count and can take the turn, so neither is certain.
        if (self.delayed_in_a_row == MAX_STARVATION || run.time.stall > 0)
            && self.ready[index].was_delayed
            && let Some((undelayed, _)) = rivals.find(|(_, task)| !task.was_delayed)
            && run.time.choose([Some(9), Some(1)])? == 1
        {
            index = undelayed;
        }
        let task = self.ready.remove(index);
        let continues_row = task.is_some_and(|task| task.was_delayed)
            && self.ready.iter().any(|task| task.was_delayed);
        self.delayed_in_a_row =
            if continues_row { (self.delayed_in_a_row + 1).min(MAX_STARVATION) } else { 0 };
        Ok(task)
    }
}

fn deadline_after(delay: Micros, run: &mut Run) -> Flow<Option<Instant>> {
    Ok(if delay > 0 { Some(run.time.read()? + delay) } else { None })
}

fn clamp(delay: Micros, nesting: u8, run: &Run) -> Micros {
    let applies = nesting > MAX_NESTING && run.rules.nesting_clamp == NestingClamp::FromSeventh;
    if applies { delay.max(CLAMPED_DELAY) } else { delay }
}

impl BrowserLoop {
    pub(super) fn run_task(&mut self, run: &mut Run) -> Flow {
        match self.tasks.take_next(run)?.map(|task| task.work) {
            Some(Work::Call(callback)) => self.call(callback, run).map(drop),
            Some(Work::Timer(timer)) => self.run_timer(timer, run),
            Some(Work::Port(port)) => self.deliver_message(port, run),
            None => Ok(()),
        }
    }

    /// `DOMTimer::Fired`.
    fn run_timer(&mut self, timer: Timer, run: &mut Run) -> Flow {
        (self.tasks.running, self.tasks.nesting) = (Some(timer), timer.nesting);
        let start = if timer.repeat.is_some() { run.time.read()? } else { run.time.now() };
        let rearms_first = run.rules.interval_rearm == IntervalRearm::BeforeCallback;
        if rearms_first {
            self.tasks.rearm(start, run)?;
        }
        self.attempt(Action::Call(timer.callback), run)?;
        if !rearms_first {
            self.tasks.rearm(start, run)?;
        }
        self.drain(run)?;
        (self.tasks.running, self.tasks.nesting) = (None, 0);
        Ok(())
    }

    /// Mojo's `Connector::CallDispatchNextMessageFromPipe`.
    fn deliver_message(&mut self, port: usize, run: &mut Run) -> Flow {
        let (served, most) = match run.rules.port_delivery {
            PortDelivery::OnePerTask => (port..port + 1, 1),
            PortDelivery::WholeQueue => (0..self.ports.len(), usize::MAX),
        };
        for port in served {
            for _ in 0..most {
                let Some(message) = self.ports[port].receive() else { break };
                if !self.ports[port].is_closed {
                    self.call(message, run)?;
                }
            }
        }
        self.ports[port].tasks -= 1;
        self.queue_port_tasks(port, usize::MAX);
        Ok(())
    }

    /// Tops a port's tasks up to one per waiting message, but to no more than `most`.
    pub(super) fn queue_port_tasks(&mut self, port: usize, most: usize) {
        while self.ports[port].tasks < self.ports[port].deliverable().min(most) {
            self.ports[port].tasks += 1;
            self.tasks.ready.push_back(Task::normal(Work::Port(port)));
        }
    }
}
