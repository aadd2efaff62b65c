//! Turns a replayed schedule into a trace: which callback ran when, and what waited meanwhile.

use super::Unsupported;
use super::effect::{Action, Callback, Effect};
use super::engine::{Compiled, Engine, Note};
use super::run::{Event, Phase};
use super::time::{MS, Micros};
use crate::output::{Queued, Step};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many waiting callbacks a step lists.
const MAX_WAITING: usize = 40;

/// One stay of a callback in a queue.
struct Stay {
    queued: Queued,
    /// The step that queued it.
    from: usize,
    /// The step at which it ran or was withdrawn.
    until: usize,
}

#[derive(Default)]
struct Builder {
    steps: Vec<Step>,
    stays: Vec<Stay>,
    /// The latest stay of each callback, and whether it repeats.
    latest: FxHashMap<Callback, (usize, bool)>,
    /// The step that queued the microtasks that are running now.
    job_source: usize,
}

fn queued(queue: &str, label: impl Into<String>, line: Option<u32>) -> Queued {
    Queued { queue: queue.into(), label: label.into(), line, ..Queued::default() }
}

/// The callback that an effect queues, its queue and what to call it.
fn describe(effect: &Effect) -> Option<(Callback, &'static str, String)> {
    let (callback, queue, label) = match *effect {
        Effect::Timer(timer) => {
            let name = if timer.repeats { "setInterval" } else { "setTimeout" };
            let delay = if timer.delay.is_nan() { 0.0 } else { timer.delay };
            return Some((timer.callback, "timers", format!("{name} {delay} ms")));
        }
        Effect::Immediate(callback) => (callback, "immediates", "setImmediate"),
        Effect::Tick(callback) => (callback, "ticks", "nextTick"),
        Effect::Task(callback, ..) => (callback, "tasks", "task"),
        Effect::Continue(callback) => (callback, "tasks", "rest of the task"),
        Effect::Frame(callback) => (callback, "frame", "requestAnimationFrame"),
        Effect::Layout(callback) => (callback, "frame", "ResizeObserver"),
        Effect::Idle(callback) => (callback, "idle", "requestIdleCallback"),
        Effect::Request(callback, _) => (callback, "I/O", "request"),
        Effect::Socket(callback, ..) => (callback, "I/O", "socket event"),
        Effect::Pending(callback, _) => (callback, "pending", "deferred I/O callback"),
        Effect::Close(Some(callback)) => (callback, "closing", "close"),
        Effect::Message { callback, .. } => (callback, "ports", "message"),
        _ => return None,
    };
    Some((callback, queue, label.into()))
}

impl Builder {
    fn begin(&mut self, time: Micros, phase: Phase, ran: Queued) {
        let phase = format!("{phase:?}").to_lowercase();
        self.steps.push(Step {
            time: time as f64 / MS as f64,
            phase,
            ran,
            printed: Vec::new(),
            waiting: Vec::new(),
        });
    }

    fn enqueue(&mut self, callback: Callback, queued: Queued, from: usize, repeats: bool) {
        self.withdraw(callback, from);
        self.latest.insert(callback, (self.stays.len(), repeats));
        self.stays.push(Stay { queued, from, until: usize::MAX });
    }

    fn withdraw(&mut self, callback: Callback, step: usize) {
        if let Some(&(stay, _)) = self.latest.get(&callback) {
            self.stays[stay].until = self.stays[stay].until.min(step);
        }
    }

    fn begin_action(&mut self, action: Action, phase: Phase, time: Micros) {
        let step = self.steps.len();
        let ran = match action {
            Action::Call(callback) => match self.latest.get(&callback).copied() {
                Some((stay, repeats)) => {
                    let ran = self.stays[stay].queued.clone();
                    self.withdraw(callback, step);
                    if repeats {
                        self.enqueue(callback, ran.clone(), step, true);
                    }
                    ran
                }
                None if phase == Phase::Exit => queued("runtime", "exit event", None),
                None => queued("runtime", "rejection check or input", None),
            },
            Action::Uncaught => queued("runtime", "uncaught error", None),
            _ => queued("script", "main script", None),
        };
        self.begin(time, phase, ran);
    }

    fn take_effect(&mut self, effect: Effect, line: Option<u32>) {
        let step = self.steps.len() - 1;
        if let Some((callback, queue, label)) = describe(&effect) {
            let repeats = matches!(effect, Effect::Timer(timer) if timer.repeats);
            self.enqueue(callback, queued(queue, label, line), step, repeats);
        }
        match effect {
            Effect::Cancel(callback) => self.withdraw(callback, step),
            Effect::Print(text) => self.steps[step].printed.push(text),
            _ => {}
        }
    }

    fn finish(mut self) -> Vec<Step> {
        self.stays.sort_by_key(|stay| stay.until);
        for stay in &self.stays {
            let during = self.steps.iter_mut().take(stay.until).skip(stay.from);
            during
                .filter(|step| step.waiting.len() < MAX_WAITING)
                .for_each(|step| step.waiting.push(stay.queued.clone()));
        }
        self.steps
    }
}

/// The source line that queued each callback.
pub(super) type Lines = FxHashMap<Callback, u32>;

/// Runs the journal's actions again on an engine that takes notes.
pub(super) fn steps(
    compiled: Compiled,
    journal: &[(Event, Micros)],
) -> Result<(Vec<Step>, Lines), Unsupported> {
    let acted = journal.iter().filter_map(|&(event, time)| match event {
        Event::Began(action, phase) => Some((action, phase, time)),
        _ => None,
    });
    let mut engine = Engine::new(Rc::new(compiled)).map_err(Unsupported)?;
    engine.perform_all(&acted.clone().map(|(action, ..)| action).collect::<Vec<_>>());

    let mut builder = Builder::default();
    let mut acted = acted.filter(|(action, ..)| !matches!(action, Action::Answer(_))).peekable();
    let (mut phase, mut time) = (Phase::Script, 0);
    let mut job_stay = None;
    for note in engine.into_notes() {
        match note {
            Note::Action => {
                let Some(next) = acted.find(|&(action, ..)| action != Action::Microtasks) else {
                    break;
                };
                builder.begin_action(next.0, next.1, next.2);
                (phase, time) = acted
                    .peek()
                    .filter(|next| next.0 == Action::Microtasks)
                    .map_or((next.1, next.2), |next| (next.1, next.2));
                job_stay = None;
            }
            Note::Job => {
                let job = queued("microtasks", "promise job", None);
                job_stay = Some(builder.stays.len());
                builder.stays.push(Stay {
                    queued: job.clone(),
                    from: builder.job_source,
                    until: builder.steps.len(),
                });
                builder.begin(time, phase, job);
            }
            Note::Marker => builder.job_source += 1,
            Note::Origin(label, line) => {
                if let (Some(stay), Some(step)) = (job_stay.take(), builder.steps.last_mut()) {
                    step.ran = queued("microtasks", label, line);
                    builder.stays[stay].queued = step.ran.clone();
                }
            }
            Note::Effect(effect, line) => builder.take_effect(effect, line),
        }
    }
    let lines = builder
        .latest
        .iter()
        .filter_map(|(&callback, &(stay, _))| Some((callback, builder.stays[stay].queued.line?)))
        .collect();
    Ok((builder.finish(), lines))
}
