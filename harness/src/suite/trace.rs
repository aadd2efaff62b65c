//! The reference's traces, worked out from the code in results.

use super::schedule;
use crate::output::{Build, Libuv, RuntimeName};
use crate::reference::{self, Profile};
use crate::results::{CaseResult, Results, RuntimeInfo};
use rayon::prelude::*;
use std::{collections::BTreeMap, num::NonZeroUsize};

/// How many of a reference's outputs get a trace.
const TRACED_OUTPUTS: usize = 4;
/// Nobody steps through more, and each step holds every queue.
const MAX_STEPS: usize = 500;

/// Gives the likeliest outputs of every reference a trace, unless they have one.
pub fn add_traces(results: &mut Results, jobs: NonZeroUsize) {
    let Results { runtimes, cases, .. } = results;
    schedule::pool(jobs.get())
        .install(|| cases.par_iter_mut().for_each(|case| trace_case(case, runtimes)));
}

fn trace_case(case: &mut CaseResult, runtimes: &BTreeMap<RuntimeName, RuntimeInfo>) {
    let Ok(program) = case.program() else { return };
    for (name, result) in &mut case.runtimes {
        let RuntimeName::Reference(product) = *name else { continue };
        let libuv = runtimes
            .get(name)
            .and_then(|info| info.libuv.as_ref()?.strip_prefix("1.")?.parse().ok());
        let wanted = result
            .outputs
            .first()
            .is_some_and(|first| first.trace.is_none() && first.output.stopped.is_none());
        let Some(profile) = Profile::of(Build { libuv: libuv.map(Libuv), ..product.into() })
            .ok()
            .filter(|_| wanted)
        else {
            continue;
        };
        let Ok(prediction) = reference::ordinary(&program, &profile) else { continue };
        for observed in result.outputs.iter_mut().take(TRACED_OUTPUTS) {
            let predicted = prediction.outputs.iter().find(|found| found.output == observed.output);
            let trace = predicted
                .and_then(|found| reference::replay(&program, &profile, &found.schedule).ok());
            observed.trace = trace.filter(|trace| trace.steps.len() <= MAX_STEPS);
        }
    }
}
