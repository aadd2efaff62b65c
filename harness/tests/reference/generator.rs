//! The fuzzer's programs.

use crate::support::profile;
use loopdiff::internals::fuzz::generate;
use loopdiff::internals::reference::ordinary;
use std::collections::BTreeSet;

#[test]
fn a_seed_and_an_index_decide_the_program() {
    let targets = [profile("node10").target, profile("node20").target];
    let series = |seed| Vec::from_iter((0..200).map(|index| generate(seed, index, targets).code));
    assert_eq!(series(1), series(1));
    let distinct = BTreeSet::from_iter(series(1).into_iter().chain(series(2)));
    assert!(distinct.len() > 390, "only {} of 400 programs differ", distinct.len());
}

/// A program that used what one side lacks would end with an error of the engine's.
#[test]
fn programs_end_and_use_only_what_both_sides_have() {
    for pair in
        [["node10", "node26"], ["node12", "chrome"], ["node20", "chrome"], ["chrome", "chrome"]]
    {
        let profiles = pair.map(profile);
        for index in 0..40 {
            let program = generate(7, index, profiles.map(|profile| profile.target));
            for profile in &profiles {
                let context = format!("{:?}\n{}", profile.target, program.code);
                let prediction =
                    ordinary(&program, profile).unwrap_or_else(|why| panic!("{why} on {context}"));
                for output in prediction.outputs.into_iter().map(|predicted| predicted.output) {
                    assert_eq!(output.stopped, None, "{context}");
                    let lacks = |line: &String| {
                        ["TypeError", "ReferenceError", "SyntaxError"]
                            .iter()
                            .any(|name| line.contains(name))
                    };
                    assert!(!output.lines.iter().any(lacks), "{output:?} on {context}");
                }
            }
        }
    }
}
