//! Traces of the likeliest outputs, for the stepper.

use super::{Options, Purpose, schedule, upgrade};
use crate::output::{RuntimeName, Trace};
use crate::program::Program;
use crate::reference::{self, Predicted, Prediction, Profile};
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

/// A trace for each of the first outputs, unless it is too long.
pub(super) fn of_prediction(
    program: &Program,
    profile: &Profile,
    prediction: &Prediction,
    wanted: usize,
) -> Vec<Option<Trace>> {
    let trace = |Predicted { output, schedule }: &Predicted| {
        let ends = output.stopped.is_none();
        let trace = ends.then(|| reference::replay(program, profile, schedule).ok())?;
        trace.filter(is_short)
    };
    prediction.outputs.iter().take(wanted).map(trace).collect()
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
        let Some(Ok(prediction)) = lacks_traces.then(|| reference::ordinary(&program, profile))
        else {
            continue;
        };
        for trace in
            of_prediction(&program, profile, &prediction, TRACED_OUTPUTS).into_iter().flatten()
        {
            if let Some(same) = outputs.iter_mut().find(|saved| saved.output == trace.output) {
                same.trace = Some(trace);
            }
        }
    }
}
