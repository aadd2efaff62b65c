//! Traces of the likeliest outputs, for the stepper.

use super::{Options, Purpose, schedule, upgrade};
use crate::output::{RuntimeName, Trace};
use crate::reference::{self, Profile};
use crate::results::{CaseResult, Results};
use crate::verdict::MANY_OUTPUTS;
use rayon::prelude::*;
use std::{collections::BTreeMap, num::NonZeroUsize};

/// How many outputs of a set get a trace.
const TRACED_OUTPUTS: usize = 4;
/// Nobody steps through more, and each step holds every queue.
const MAX_STEPS: usize = 500;

/// How many outputs of a set of that size get a trace. One is enough to say why lines race.
pub(super) fn wanted(options: &Options, outputs: usize) -> usize {
    match options.traces {
        true => TRACED_OUTPUTS,
        false => usize::from(options.purpose == Purpose::Show && outputs >= MANY_OUTPUTS),
    }
}

pub(super) fn is_short(trace: &Trace) -> bool {
    trace.steps.len() <= MAX_STEPS
}

/// Gives results that were saved without traces those of the reference, by predicting them anew.
pub fn add_traces(results: &mut Results, jobs: NonZeroUsize) {
    let references =
        results.runtimes.keys().filter(|name| matches!(name, RuntimeName::Reference(_)));
    let profiles: BTreeMap<_, _> = references
        .filter_map(|name| Some((name.clone(), upgrade::profile(results, name)?)))
        .collect();
    let cases = results.cases.par_iter_mut();
    schedule::pool(jobs.get()).install(|| cases.for_each(|case| trace_case(case, &profiles)));
}

fn trace_case(case: &mut CaseResult, profiles: &BTreeMap<RuntimeName, Profile>) {
    let Ok(program) = case.program() else { return };
    for (name, profile) in profiles {
        let Some(outputs) = case.runtimes.get_mut(name).map(|result| &mut result.outputs) else {
            continue;
        };
        let lacks_traces = outputs.first().is_some_and(|first| first.trace.is_none());
        let traced = || reference::traced(&program, profile, |_| TRACED_OUTPUTS);
        let Some(Ok((_, traces))) = lacks_traces.then(traced) else { continue };
        for trace in traces.into_iter().flatten().filter(is_short) {
            if let Some(same) = outputs.iter_mut().find(|saved| saved.output == trace.output) {
                same.trace = Some(trace);
            }
        }
    }
}
