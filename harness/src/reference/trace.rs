//! Turns a replayed schedule into a trace: which callback ran when, and what waited meanwhile.

use super::Unsupported;
use super::effect::{Action, Callback, Effect, Hook};
use super::engine::{Cause, Compiled, Engine, Note};
use super::run::{Event, Phase};
use super::time::{MS, Micros};
use crate::output::{Host, Output, Queued, Step, Stop, Trace};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many waiting callbacks a step lists.
const MAX_WAITING: usize = 40;

/// The queue of what the runtime does by itself, which is not shown as waiting.
const RUNTIME: &str = "runtime";

/// One stay of a callback in a queue.
struct Stay {
    queued: Queued,
    /// Whether the program's own call queued it, and not the runtime on behalf of an earlier one.
    is_direct: bool,
    /// The step that queued it.
    from: usize,
    /// The step at which it ran or was withdrawn.
    until: usize,
}

struct Builder<'c> {
    compiled: &'c Compiled,
    steps: Vec<Step>,
    stays: Vec<Stay>,
    /// The latest stay of each callback, and whether it repeats.
    latest: FxHashMap<Callback, (usize, bool)>,
    /// The step that queued the microtasks that are running now.
    job_source: usize,
    /// The stay of the running microtask, until it has said where it came from.
    job: Option<usize>,
    /// Whether the running step has a name and a line that a listener should not replace.
    is_named: bool,
    has_ended: bool,
    exit: Option<String>,
    awaits: Vec<Queued>,
}

fn queued(queue: &str, label: &str) -> Queued {
    Queued { queue: queue.into(), label: label.into(), ..Queued::default() }
}

/// The callback that an effect queues, its queue and what to call it.
fn describe(effect: &Effect) -> Option<(Callback, Queued)> {
    let (callback, queue, label) = match *effect {
        Effect::Timer(timer) => {
            let name = if timer.repeats { "setInterval" } else { "setTimeout" };
            let delay = if timer.delay.is_nan() { 0.0 } else { timer.delay };
            return Some((timer.callback, queued("timers", &format!("{name} {delay} ms"))));
        }
        Effect::Immediate(callback) => (callback, "immediates", "setImmediate"),
        Effect::Tick(callback) => (callback, "ticks", "nextTick"),
        Effect::Task { callback, .. } => (callback, "tasks", "task"),
        Effect::Continue(callback) => (callback, "tasks", "rest of the task"),
        Effect::Frame(callback) => (callback, "frame", "requestAnimationFrame"),
        Effect::Layout(callback) => (callback, "frame", "ResizeObserver"),
        Effect::Idle(callback) => (callback, "idle", "requestIdleCallback"),
        Effect::Request { callback, .. } => (callback, "I/O", "address look-up"),
        Effect::Socket { callback, .. } => (callback, "I/O", "socket event"),
        Effect::Pending { callback, .. } => (callback, "pending", "deferred I/O callback"),
        Effect::Close(Some(callback)) => (callback, "closing", "close"),
        Effect::Message { callback, .. } => (callback, "ports", "message"),
        Effect::Hook(Hook::Rejections, callback) => (callback, RUNTIME, "rejection check"),
        Effect::Hook(_, callback) => (callback, RUNTIME, "event"),
        _ => return None,
    };
    Some((callback, queued(queue, label)))
}

impl Builder<'_> {
    /// Gives an entry the label and the place of its cause. False if no file of the program was running.
    fn place(&self, queued: &mut Queued, cause: Cause) -> bool {
        let stack = cause.stack.unwrap_or_default();
        let mut frames = stack.split(';').map(|frame| {
            let (file, line) = frame.split_once(':')?;
            Some((file.parse::<usize>().ok()?, line.parse::<u32>().ok()?))
        });
        let (own, any, files) =
            (frames.next().flatten(), frames.next().flatten(), self.compiled.files());
        queued.label = cause.label.unwrap_or(std::mem::take(&mut queued.label));
        queued.by = files.zip(any).and_then(|(files, (file, _))| files.package_of(file));
        if let Some((file, line)) = own {
            queued.line = Some(line);
            queued.file = files.filter(|_| file > 0).map(|files| files.name_of(file));
        }
        if let Some(method) =
            queued.label.strip_prefix('.').and_then(|label| label.strip_suffix(')'))
        {
            let receiver = own.and_then(|place| self.receiver_of(method, place));
            queued.label =
                receiver.map_or_else(|| queued.label[1..].into(), |name| name + &queued.label);
        }
        any.is_some()
    }

    /// The name before `.method` on a line, where `method` ends in its bracket.
    fn receiver_of(&self, method: &str, (file, line): (usize, u32)) -> Option<String> {
        let unit = self.compiled.unit(file).ok()?;
        let (before, _) =
            unit.source.lines().nth(line as usize - 1)?.split_once(&format!(".{method}"))?;
        let name = before.rsplit(|c: char| !c.is_alphanumeric() && !"_$".contains(c)).next()?;
        (!name.is_empty()).then(|| name.into())
    }

    /// What has no line of its own gets that of the step that led to it.
    fn inherit_line(&self, queued: &mut Queued, step: usize) {
        if let Some(source) = self.steps.get(step).filter(|_| queued.line.is_none()) {
            (queued.line, queued.file) = (source.ran.line, source.ran.file.clone());
        }
    }

    fn begin(&mut self, time: Micros, phase: Phase, ran: Queued) {
        let (time, phase) = (time as f64 / MS as f64, format!("{phase:?}").to_lowercase());
        self.steps.push(Step { time, phase, ran, printed: Vec::new(), waiting: Vec::new() });
    }

    fn enqueue(&mut self, callback: Callback, stay: Stay, repeats: bool) {
        self.withdraw(callback, stay.from);
        self.latest.insert(callback, (self.stays.len(), repeats));
        self.stays.push(stay);
    }

    fn withdraw(&mut self, callback: Callback, step: usize) {
        if let Some(&(stay, _)) = self.latest.get(&callback) {
            self.stays[stay].until = self.stays[stay].until.min(step);
        }
    }

    fn begin_action(&mut self, action: Action, phase: Phase, time: Micros) {
        let step = self.steps.len();
        (self.job, self.is_named) = (None, true);
        let ran = match action {
            Action::Call(callback) => {
                let (stay, repeats) = self.latest[&callback];
                let Stay { ref queued, is_direct, .. } = self.stays[stay];
                let ran = queued.clone();
                self.is_named = is_direct && ran.queue != RUNTIME;
                self.withdraw(callback, step);
                if repeats {
                    self.enqueue(
                        callback,
                        Stay { queued: ran.clone(), is_direct, from: step, until: usize::MAX },
                        true,
                    );
                }
                ran
            }
            Action::Uncaught => {
                let mut ran = queued(RUNTIME, "uncaught error");
                self.inherit_line(&mut ran, step - 1);
                self.is_named = false;
                ran
            }
            _ => queued("script", "main script"),
        };
        self.begin(time, phase, ran);
    }

    fn begin_job(&mut self, phase: Phase, time: Micros) {
        let job = queued("microtasks", "promise job");
        let until = if self.has_ended { usize::MAX } else { self.steps.len() };
        (self.job, self.is_named) = (Some(self.stays.len()), true);
        self.stays.push(Stay {
            queued: job.clone(),
            is_direct: true,
            from: self.job_source,
            until,
        });
        if !self.has_ended {
            self.begin(time, phase, job);
        }
    }

    /// Names the running step anew.
    fn rename(&mut self, cause: Cause) {
        let mut ran = self.steps[self.steps.len() - 1].ran.clone();
        self.place(&mut ran, cause);
        self.steps.last_mut().into_iter().for_each(|step| step.ran = ran.clone());
    }

    fn take_origin(&mut self, cause: Cause) {
        let Some(stay) = self.job.take() else {
            let is_reporting = !self.has_ended
                && self.steps.last().is_some_and(|step| step.ran.label == "uncaught error");
            return if is_reporting {
                self.rename(cause)
            };
        };
        let mut job = self.stays[stay].queued.clone();
        if self.place(&mut job, cause) {
            self.inherit_line(&mut job, self.stays[stay].from);
        }
        self.stays[stay].queued = job.clone();
        self.steps
            .last_mut()
            .filter(|_| !self.has_ended)
            .into_iter()
            .for_each(|step| step.ran = job.clone());
    }

    fn take_effect(&mut self, effect: Effect, cause: Cause) {
        let step = self.steps.len() - 1;
        if let Some((callback, mut queued)) = describe(&effect) {
            let has_label = cause.label.is_some();
            let is_direct = self.place(&mut queued, cause);
            // The runtime's own ticks and continuations are part of what queued the running step.
            if !is_direct
                && !has_label
                && matches!(effect, Effect::Tick(_) | Effect::Continue(_))
                && step > 0
            {
                queued.label.clone_from(&self.steps[step].ran.label);
            }
            self.inherit_line(&mut queued, step);
            let repeats = matches!(effect, Effect::Timer(timer) if timer.repeats);
            return self.enqueue(
                callback,
                Stay { queued, is_direct, from: step, until: usize::MAX },
                repeats,
            );
        }
        match effect {
            Effect::Cancel(callback) => self.withdraw(callback, step),
            Effect::Print(text) => {
                if step > 0 && self.steps[step].ran.line.is_none() {
                    self.rename(cause);
                }
                self.steps[step].printed.push(text);
            }
            _ => {}
        }
    }

    fn take(&mut self, note: Note, phase: Phase, time: Micros) {
        match note {
            Note::Job => self.begin_job(phase, time),
            Note::Marker => self.job_source += 1,
            Note::Origin(cause) => self.take_origin(cause),
            Note::Effect(effect, cause) => self.take_effect(effect, cause),
            // Node's own listeners were added by no line of the program.
            Note::Listener(cause)
                if !self.is_named && cause.stack.as_ref().is_some_and(|stack| stack.len() > 1) =>
            {
                self.is_named = true;
                self.rename(cause);
            }
            Note::Exit(why) if !self.has_ended => self.exit = Some(why),
            Note::End => self.has_ended = true,
            Note::PendingAwait(cause) => {
                let mut pending = queued("awaits", "await");
                self.place(&mut pending, cause);
                self.awaits.extend(pending.line.is_some().then_some(pending));
            }
            _ => {}
        }
    }

    fn why_it_ended(&self, output: &Output, has_dropped: bool) -> String {
        let why = match (output.stopped, &self.exit, self.compiled.profile.target.host()) {
            (Some(Stop::Timeout), ..) => "It does not end by itself".into(),
            (Some(stop), ..) => format!("It {stop}"),
            (None, Some(why), _) => why.clone(),
            (None, None, Host::Browser) => "The page had nothing left to do".into(),
            (None, None, Host::Node) => {
                let idle = [
                    (!self.awaits.is_empty(), "a pending promise"),
                    (has_dropped, "what is unref'd"),
                ];
                let idle: Vec<_> =
                    idle.into_iter().filter(|&(is_so, _)| is_so).map(|(_, what)| what).collect();
                let aside = if idle.is_empty() {
                    String::new()
                } else {
                    format!(", since {} does not", idle.join(" or "))
                };
                format!("Nothing was left that keeps the process alive{aside}")
            }
        };
        why + "."
    }

    fn finish(mut self, output: Output) -> Trace {
        self.stays.retain(|stay| stay.queued.queue != RUNTIME);
        self.stays.sort_by_key(|stay| stay.until);
        for stay in &self.stays {
            let during = self.steps.iter_mut().take(stay.until).skip(stay.from);
            during
                .filter(|step| step.waiting.len() < MAX_WAITING)
                .for_each(|step| step.waiting.push(stay.queued.clone()));
        }
        // What the runtime prints by itself belongs to the nearest line that is known.
        for index in 1..self.steps.len() {
            let before = self.steps[..index].iter().rev().map(|step| &step.ran);
            let known = self
                .awaits
                .iter()
                .chain(before.take(MAX_WAITING))
                .find(|ran| ran.line.is_some())
                .cloned();
            let step = &mut self.steps[index];
            if let Some(known) =
                known.filter(|_| step.ran.line.is_none() && !step.printed.is_empty())
            {
                (step.ran.line, step.ran.file) = (known.line, known.file);
            }
        }
        let dropped = self.stays.iter().filter(|stay| {
            stay.until == usize::MAX && stay.queued.line.is_some() && stay.is_direct
        });
        let mut never_ran: Vec<_> =
            dropped.take(MAX_WAITING).map(|stay| stay.queued.clone()).collect();
        let ended = Some(self.why_it_ended(&output, !never_ran.is_empty()));
        never_ran.extend(self.awaits.into_iter().take(MAX_WAITING));
        Trace { steps: self.steps, output, ended, never_ran }
    }
}

/// The source line that queued each callback.
pub(super) type Lines = FxHashMap<Callback, u32>;

/// Runs the journal's actions again on an engine that takes notes.
pub(super) fn of(
    compiled: Compiled,
    journal: &[(Event, Micros)],
    output: Output,
) -> Result<(Trace, Lines), Unsupported> {
    let acted = journal.iter().filter_map(|&(event, time)| match event {
        Event::Began(action, phase) => Some((action, phase, time)),
        _ => None,
    });
    let compiled = Rc::new(compiled);
    let mut engine = Engine::new(Rc::clone(&compiled)).map_err(Unsupported)?;
    engine.perform_all(&acted.clone().map(|(action, ..)| action).collect::<Vec<_>>());

    let (steps, stays, latest, job_source, job, is_named, has_ended, exit, awaits) =
        Default::default();
    let mut builder = Builder {
        compiled: &compiled,
        steps,
        stays,
        latest,
        job_source,
        job,
        is_named,
        has_ended,
        exit,
        awaits,
    };
    let mut acted = acted.filter(|(action, ..)| !matches!(action, Action::Answer(_))).peekable();
    let (mut phase, mut time) = (Phase::Script, 0);
    for note in engine.into_notes() {
        if !matches!(note, Note::Action) {
            builder.take(note, phase, time);
        } else if let Some(next) = acted.find(|&(action, ..)| action != Action::Microtasks) {
            builder.begin_action(next.0, next.1, next.2);
            let jobs = acted.peek().filter(|next| next.0 == Action::Microtasks).unwrap_or(&next);
            (phase, time) = (jobs.1, jobs.2);
        }
    }
    let line_of = |(&callback, &(stay, _)): (_, &(usize, _))| {
        Some((callback, builder.stays[stay].queued.line?))
    };
    let lines = builder.latest.iter().filter_map(line_of).collect();
    Ok((builder.finish(output), lines))
}
