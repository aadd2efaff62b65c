//! Whether the fuzzer's programs show each rule of the reference.

use crate::support::profile;
use loopdiff::internals::fuzz::generate;
use loopdiff::internals::program::Program;
use loopdiff::internals::reference::{Possibility, Prediction, Profile, Rule, judge, ordinary};
use rayon::prelude::*;

const PROGRAMS: u64 = 2_000;

/// Whether the fuzzer would object to `flipped` beside a runtime that prints as `truth` predicts:
/// the likeliest output is impossible, or no ordinary output is left.
fn is_noticed(program: &Program, truth: &Prediction, flipped: &Profile) -> bool {
    let mut stalls =
        truth.outputs.iter().map(|predicted| match judge(program, flipped, &predicted.output) {
            Ok(Possibility::Impossible) => None,
            Ok(Possibility::Possible(schedule)) => Some(schedule.stall_ms),
            _ => Some(0),
        });
    stalls
        .next()
        .flatten()
        .is_none_or(|likeliest| likeliest > 0 && stalls.all(|stall| stall != Some(0)))
}

#[test]
#[ignore = "takes minutes; `ci/runtimes` runs it"]
fn nine_in_ten_flipped_rules_are_noticed() {
    // The rules of Node's library are pinned by their cases alone.
    let of_the_loop = || Rule::all().filter(|rule| rule.in_pages);
    let mut missed = Vec::from_iter(of_the_loop());
    for (index, name) in
        (0..PROGRAMS).flat_map(|index| ["node20", "node10", "chrome"].map(|name| (index, name)))
    {
        let truth = profile(name);
        let program = generate(1, index, [truth.target; 2]);
        let Ok(prediction) = ordinary(&program, &truth) else { continue };
        let is_shown = |rule: &&Rule| {
            rule.flipped(truth).any(|flipped| is_noticed(&program, &prediction, &flipped))
        };
        let shown: Vec<_>;
        (shown, missed) = missed.into_par_iter().partition(is_shown);
        shown.iter().for_each(|rule| println!("{}: program {index} on {name}", rule.name));
        if missed.is_empty() {
            break;
        }
    }
    let missed: Vec<_> = missed.iter().map(|rule| rule.name).collect();
    assert!(missed.len() * 10 <= of_the_loop().count(), "no program shows {missed:?}");
}
