//! Whether the fuzzer's programs show each rule of the reference.

use crate::profile;
use loopdiff::fuzz::generate;
use loopdiff::reference::{Possibility, Profile, Rule, judge, ordinary};
use rayon::prelude::*;

const PROGRAMS: u64 = 2_000;

/// Whether the flipped reference rejects the true one's likeliest output, as the fuzzer would: it
/// is impossible, or no ordinary output is left.
fn shows(index: u64, truth: &Profile, flipped: &Profile) -> bool {
    let program = generate(1, index, [truth.target; 2]);
    let Ok(prediction) = ordinary(&program, truth) else { return false };
    let stall = |at: usize| match judge(&program, flipped, &prediction.outputs[at].output) {
        Ok(Possibility::Impossible) => u32::MAX,
        Ok(Possibility::Possible(schedule)) => schedule.stall_ms,
        _ => 0,
    };
    stall(0) == u32::MAX || (0..prediction.outputs.len()).all(|at| stall(at) > 0)
}

fn first_to_show(rule: &Rule) -> Option<(u64, &'static str)> {
    let truths = ["node20", "node10", "chrome"].map(|name| (name, profile(name)));
    (0..PROGRAMS).find_map(|index| {
        let is_shown =
            |truth: &Profile| rule.flipped(*truth).any(|flipped| shows(index, truth, &flipped));
        truths.iter().find(|(_, truth)| is_shown(truth)).map(|(name, _)| (index, *name))
    })
}

#[test]
#[ignore = "takes minutes; `ci/runtimes` runs it"]
fn nine_in_ten_flipped_rules_are_noticed() {
    let rules = Vec::from_iter(Rule::all());
    let is_missed = |rule: &&Rule| {
        let first = first_to_show(rule);
        println!("{}: {first:?}", rule.name);
        first.is_none()
    };
    let missed: Vec<_> =
        rules.par_iter().copied().with_max_len(1).filter(is_missed).map(|rule| rule.name).collect();
    assert!(missed.len() * 10 <= rules.len(), "no program shows {missed:?}");
}
