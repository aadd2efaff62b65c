//! Traces, packed for the stepper.

use super::detail::telling_output;
use crate::output::{Queued, RuntimeName, Trace};
use crate::report::wording;
use crate::results::{CaseResult, Group, Observed, RuntimeResult};
use crate::text::joined;
use serde_json::{Value, json};
use std::collections::HashMap;

struct Listed<'a> {
    runtime: &'a RuntimeName,
    label: String,
    trace: &'a Trace,
}

/// Every trace of the case, and the indices of the one or two to show at first.
pub fn of(case: &CaseResult) -> (Vec<Value>, Vec<usize>) {
    let mut all = Vec::new();
    for (runtime, result) in &case.runtimes {
        let speaks_for = |group: &&Group| group.runtimes.iter().any(|it| runtime.speaks_for(it));
        let set = case.groups.iter().find(speaks_for).map_or(&[][..], |group| &group.outputs);
        for (index, seen) in traceable(result).enumerate() {
            // An output has the number of its button.
            let label = match set.iter().position(|output| *output == seen.output) {
                Some(_) if set.len() == 1 => runtime.to_string(),
                Some(at) => format!("{runtime}, output {} of {}", at + 1, set.len()),
                None => format!("{runtime}, prediction {}", index + 1),
            };
            let trace = seen.trace.as_ref().filter(|trace| !trace.steps.is_empty());
            all.extend(trace.map(|trace| Listed { runtime, label, trace }));
        }
    }
    (all.iter().map(packed).collect(), first_pair(case, &all))
}

/// The outputs that come with a schedule: a reference's, or those that were explored.
fn traceable(result: &RuntimeResult) -> impl Iterator<Item = &Observed> {
    let explored = result.explored.iter().flat_map(|explored| &explored.outputs);
    result.outputs.iter().filter(|seen| seen.count.is_none()).chain(explored)
}

/// What the stepper shows, or why there is none.
pub fn about(case: &CaseResult) -> String {
    let (with, without): (Vec<_>, Vec<_>) =
        case.runtimes.values().flat_map(traceable).partition(|seen| seen.trace.is_some());
    if !with.is_empty() {
        let limit = if without.is_empty() { "" } else { " Some outputs have no trace." };
        return format!("One callback at a time. Use the ← and → keys.{limit}");
    }
    let references =
        case.runtimes.iter().filter(|(name, _)| matches!(name, RuntimeName::Reference(_)));
    let refusals =
        references.filter_map(|(name, it)| Some(format!("{name}: {}", it.skipped.as_ref()?)));
    let why = match joined(refusals, "; ") {
        _ if !without.is_empty() => {
            "no trace was kept, as for a run that does not end or takes very many steps".into()
        }
        refusals if refusals.is_empty() => "the reference does not model these runtimes".into(),
        refusals => format!("the reference did not run the program ({refusals})"),
    };
    format!("There is no stepper, because {why}.")
}

/// Two sides of the divergence if there is one, or else two sides of a race, or else any two.
fn first_pair(case: &CaseResult, all: &[Listed]) -> Vec<usize> {
    let telling = case.groups.iter().filter_map(|group| {
        let output = group.outputs.get(telling_output(case, group))?;
        all.iter().position(|it| {
            it.trace.output == *output
                && group.runtimes.iter().any(|member| it.runtime.speaks_for(member))
        })
    });
    let mut candidates = telling.chain(0..all.len());
    let Some(left) = candidates.next() else { return Vec::new() };
    let others = candidates.filter(|&index| index != left);
    let right = others.min_by_key(|&index| all[index].trace.output == all[left].trace.output);
    [left].into_iter().chain(right).collect()
}

/// A callback waits through many steps, so each is written once and referred to by index.
fn packed<'a>(Listed { label, trace, .. }: &Listed<'a>) -> Value {
    let mut callbacks = Vec::new();
    let mut indices = HashMap::new();
    let mut index_of = |queued: &'a Queued| {
        *indices
            .entry((&queued.queue, &queued.label, queued.line, &queued.file, &queued.by))
            .or_insert_with(|| {
                callbacks.push(queued);
                callbacks.len() - 1
            })
    };
    let steps = Value::from_iter(trace.steps.iter().map(|step| {
        json!({
            "time": step.time,
            "phase": step.phase,
            "ran": index_of(&step.ran),
            "printed": step.printed,
            "waiting": Vec::from_iter(step.waiting.iter().map(&mut index_of)),
        })
    }));
    let ending = wording::unusual_ending(&trace.output);
    json!({
        "label": label,
        "callbacks": callbacks,
        "steps": steps,
        "ending": ending,
        "ended": trace.ended,
        "neverRan": trace.never_ran,
    })
}
