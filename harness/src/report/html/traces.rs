//! The reference's traces, packed for the stepper.

use super::detail::telling_output;
use crate::output::{Queued, RuntimeName, Trace};
use crate::report::wording;
use crate::results::CaseResult;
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
        for (index, seen) in result.outputs.iter().enumerate() {
            let label = match result.outputs.len() {
                1 => runtime.to_string(),
                count => format!("{runtime}, output {} of {count}", index + 1),
            };
            let trace = seen.trace.as_ref().filter(|trace| !trace.steps.is_empty());
            all.extend(trace.map(|trace| Listed { runtime, label, trace }));
        }
    }
    (all.iter().map(packed).collect(), first_pair(case, &all))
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
        *indices.entry((&queued.queue, &queued.label, queued.line)).or_insert_with(|| {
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
    json!({"label": label, "callbacks": callbacks, "steps": steps, "ending": ending})
}
