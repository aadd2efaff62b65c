//! One schedule of a real Node, callback by callback.

use super::{Explorable, Schedule, Unexplorable};
use crate::output::{Output, Queued, Step, Trace};
use crate::runtime::control::{self, Entry, Observation, Plan, StepEvent};
use regex::Regex;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// How many waiting callbacks a step lists.
const MOST_WAITING: usize = 32;
/// How many later steps are searched for them.
const FARTHEST_WAIT: usize = 2000;

/// The modules and methods that only pass a program's call on.
static PLUMBING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:\w+\.)+|^new ").expect("a valid pattern"));

/// A callback, or the code outside any.
struct Callback {
    ran: Queued,
    time: i64,
    phase: &'static str,
    /// The callback in which it was queued.
    queued_in: usize,
    /// How many bytes had been printed when it began.
    printed: usize,
}

impl Explorable<'_> {
    /// Replays a schedule with a tracer.
    pub fn trace(&self, schedule: &Schedule) -> Result<Trace, Unexplorable> {
        let plain = self.run(&Plan::replaying(schedule))?;
        let traced = self.run(&Plan { traces: true, ..Plan::replaying(schedule) })?;
        if !is_reworded(&plain.output, &traced.output) {
            return Err(Unexplorable::Untraceable);
        }
        let (ended, never_ran) = ending(&traced);
        let steps = steps(&callbacks(&traced), &traced, &plain.output.lines);
        Ok(Trace { steps, output: plain.output, ended, never_ran })
    }
}

/// Whether at most the text of some lines differs. Tracing gives a promise an id and a context of
/// its own, which a program can print, and moves no callback.
fn is_reworded(plain: &Output, traced: &Output) -> bool {
    let (own, other): (BTreeSet<_>, BTreeSet<_>) =
        plain.lines.iter().zip(&traced.lines).filter(|(own, other)| own != other).unzip();
    let shape = |output: &Output| (output.lines.len(), output.exit, output.stopped);
    shape(plain) == shape(traced) && own.is_disjoint(&other)
}

fn queued(step: &control::Step, within: &Queued) -> Queued {
    let (queue, label) = match step.kind.as_str() {
        "Timeout" => {
            let name = if step.repeats { "setInterval" } else { "setTimeout" };
            ("timers", format!("{name} {} ms", step.ms.unwrap_or_default()))
        }
        "Immediate" => ("immediates", "setImmediate".into()),
        "TickObject" => ("ticks", "nextTick".into()),
        "PROMISE" => ("microtasks", "promise job".into()),
        "Microtask" => ("microtasks", "queueMicrotask".into()),
        other => {
            let api = step.api.as_deref().or(step.by.as_deref());
            (
                "I/O",
                api.map_or_else(|| other.to_lowercase(), |api| PLUMBING.replace(api, "").into()),
            )
        }
    };
    let (line, file) =
        if step.line.is_some() { (step.line, &step.file) } else { (within.line, &within.file) };
    Queued { queue: queue.into(), label, line, file: file.clone(), by: step.by.clone() }
}

fn outside(phase: &'static str, label: &str, time: i64, printed: usize) -> Callback {
    let ran = Queued { queue: phase.into(), label: label.into(), ..Queued::default() };
    Callback { ran, time, phase, queued_in: 0, printed }
}

/// Every callback in the order of their starts. One that Node calls within another is part of that.
fn callbacks(run: &Observation) -> Vec<Callback> {
    let mut callbacks = vec![outside("script", "main script", 0, 0)];
    let mut resources: FxHashMap<u64, (Queued, usize)> = FxHashMap::default();
    let (mut open, mut end) = (Vec::new(), None);
    for (entry, printed) in &run.journal.0 {
        let Entry::Step(step) = entry else { continue };
        let current = callbacks.last().expect("the script is one");
        match step.event {
            StepEvent::Queued => {
                resources.insert(step.id, (queued(step, &current.ran), callbacks.len() - 1));
            }
            StepEvent::Enter => {
                let Some((ran, queued_in)) = resources.get(&step.id).cloned() else { continue };
                let phase = match ran.queue.as_str() {
                    "timers" => "timers",
                    "immediates" => "check",
                    "I/O" => "poll",
                    _ => current.phase,
                };
                if open.is_empty() || ran.queue != "I/O" {
                    callbacks.push(Callback {
                        ran,
                        time: step.at,
                        phase,
                        queued_in,
                        printed: *printed,
                    });
                }
                open.push(step.id);
            }
            StepEvent::Settled | StepEvent::Drained => {}
            StepEvent::Leave => {
                open.retain(|&id| id != step.id);
                end = open.is_empty().then_some((step.at, *printed));
            }
        }
    }
    // What is printed after the last callback comes from the listeners for the exit.
    callbacks.extend(
        end.filter(|_| open.is_empty()).map(|(at, printed)| outside("exit", "exit", at, printed)),
    );
    callbacks
}

fn steps(callbacks: &[Callback], run: &Observation, lines: &[String]) -> Vec<Step> {
    let mut counted = (0, 0);
    let mut lines_before = |bytes: usize| {
        if bytes > counted.0 {
            counted = (bytes, run.lines_within(bytes).len().clamp(counted.1, lines.len()));
        }
        counted.1
    };
    let mut starts: Vec<_> =
        callbacks.iter().map(|callback| lines_before(callback.printed)).collect();
    starts.push(lines.len());
    // Node's loader and its console run callbacks of their own, which say nothing about the program.
    let is_shown = |&index: &usize| {
        let Queued { line, by, .. } = &callbacks[index].ran;
        let is_consoles = by.as_deref() == Some("onwrite") && starts[index + 1] == starts[index];
        index == 0 || starts[index + 1] > starts[index] || (line.is_some() && !is_consoles)
    };
    let shown: Vec<_> = (0..callbacks.len()).filter(is_shown).collect();
    let step = |(place, &index): (usize, &usize)| {
        let later = shown[place + 1..].iter().take(FARTHEST_WAIT).map(|&later| &callbacks[later]);
        let next = shown.get(place + 1).copied().unwrap_or(usize::MAX);
        // A promise job is known from when its promise is made, but waits only within one drain.
        let mut is_same_drain = true;
        let waiting = later.filter(|it| {
            is_same_drain &= matches!(it.ran.queue.as_str(), "ticks" | "microtasks");
            it.queued_in < next
                && it.phase != "exit"
                && (is_same_drain || it.ran.queue != "microtasks")
        });
        let Callback { ran, time, phase, .. } = &callbacks[index];
        Step {
            time: *time as f64,
            phase: (*phase).into(),
            ran: ran.clone(),
            printed: lines[starts[index]..starts[index + 1]].into(),
            waiting: waiting.take(MOST_WAITING).map(|it| it.ran.clone()).collect(),
        }
    };
    shown.iter().enumerate().map(step).collect()
}

/// Why a run ended that had nothing left to do, and the program's own promises that never settled.
fn ending(run: &Observation) -> (Option<String>, Vec<Queued>) {
    let mut unsettled = BTreeMap::new();
    let mut is_drained = false;
    for entry in run.journal.entries() {
        let Entry::Step(step) = entry else { continue };
        match step.event {
            StepEvent::Queued
                if step.kind == "PROMISE" && step.by.is_none() && step.line.is_some() =>
            {
                unsettled.insert(step.id, step);
            }
            StepEvent::Settled => _ = unsettled.remove(&step.id),
            StepEvent::Drained => is_drained = true,
            _ => {}
        }
    }
    let places: BTreeSet<_> = unsettled.values().map(|step| (&step.file, step.line)).collect();
    let never_ran =
        places.into_iter().filter(|_| is_drained).take(MOST_WAITING).map(|(file, line)| Queued {
            queue: "awaits".into(),
            label: "pending promise".into(),
            line,
            file: file.clone(),
            by: None,
        });
    (
        is_drained.then(|| "Nothing was left that keeps the process alive.".into()),
        never_ran.collect(),
    )
}
