//! What changed between two runs.

use crate::output::{Output, RuntimeName, same_set};
use crate::results::{CaseResult, Change, Results};
use std::collections::{BTreeMap, BTreeSet};

/// Compares each case on each runtime that both runs used. If each run also used one runtime that
/// the other did not, as after an upgrade, those two are compared. Fails if that leaves no pair.
pub fn changes(baseline: &Results, now: &Results) -> Result<Vec<Change>, &'static str> {
    let (old, new) = (answering(baseline), answering(now));
    let mut pairs: Vec<_> = old.intersection(&new).map(|name| (*name, *name)).collect();
    if let (&[dropped], &[added]) =
        (&Vec::from_iter(&old - &new)[..], &Vec::from_iter(&new - &old)[..])
    {
        pairs.push((dropped, added));
    }
    if pairs.is_empty() {
        return Err("the baseline has none of this run's runtimes");
    }
    let mut cases: BTreeMap<&str, [Option<&CaseResult>; 2]> = BTreeMap::new();
    for (side, results) in [baseline, now].into_iter().enumerate() {
        results
            .cases
            .iter()
            .for_each(|case| cases.entry(&case.name).or_default()[side] = Some(case));
    }
    let mut changes = Vec::new();
    for (case, [was, is]) in cases {
        for &(before_on, after_on) in &pairs {
            let ((before, failed_before), (after, failed_after)) =
                (state(was, before_on), state(is, after_on));
            if !same_set(&before, &after) || failed_before != failed_after {
                let (before_on, after_on) = (before_on.clone(), after_on.clone());
                changes.push(Change {
                    case: case.into(),
                    before_on,
                    after_on,
                    before,
                    after,
                    failed_before,
                    failed_after,
                    causes: Vec::new(),
                });
            }
        }
    }
    Ok(changes)
}

fn answering(results: &Results) -> BTreeSet<&RuntimeName> {
    results.cases.iter().flat_map(|case| &case.groups).flat_map(|group| &group.runtimes).collect()
}

/// A runtime's set, with whatever it should not have printed, and whether the case failed on it.
fn state(case: Option<&CaseResult>, runtime: &RuntimeName) -> (Vec<Output>, bool) {
    let group =
        case.and_then(|case| case.groups.iter().find(|group| group.runtimes.contains(runtime)));
    let (Some(case), Some(group)) = (case, group) else { return (Vec::new(), false) };
    let seen = case.runtimes.get(runtime).into_iter().flat_map(|result| &result.outputs);
    let wrong = seen.filter(|seen| seen.unexpected && !group.outputs.contains(&seen.output));
    let failed = case
        .findings
        .iter()
        .any(|finding| finding.runtime.as_ref().is_none_or(|name| name.speaks_for(runtime)));
    (group.outputs.iter().chain(wrong.map(|seen| &seen.output)).cloned().collect(), failed)
}
