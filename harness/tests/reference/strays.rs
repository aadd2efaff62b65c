//! `check` fails an output that is undecided, so every output of a case must be decided.

use crate::support::{CORPUS, DEFAULT_RUNTIMES, case, profile};
use loopdiff::internals::corpus::Item;
use loopdiff::internals::reference::{self, Possibility};
use rayon::prelude::*;

/// The places at which a stray line is not found impossible.
fn undecided(item: &Item, runtime: &str) -> Vec<String> {
    let (program, profile) = (&item.case.program, profile(runtime));
    let prediction = reference::ordinary(program, &profile).ok();
    let Some(set) = prediction.and_then(|prediction| prediction.complete_set()) else {
        return Vec::new();
    };
    let places = (0..=set[0].lines.len()).filter_map(|place| {
        let mut output = set[0].clone();
        output.lines.insert(place, "a stray line".into());
        match reference::judge(program, &profile, &output) {
            Ok(Possibility::Impossible) => None,
            other => Some(format!("{} on {runtime}, at {place}: {other:?}", item.case.name)),
        }
    });
    places.collect()
}

#[test]
fn a_stray_line_anywhere_in_any_case_is_impossible() {
    let cells = CORPUS.par_iter().flat_map_iter(|item| {
        let is_host = |runtime: &&str| item.case.hosts.contains(&profile(runtime).target.host());
        DEFAULT_RUNTIMES.into_iter().filter(is_host).flat_map(|runtime| undecided(item, runtime))
    });
    let undecided: Vec<_> = cells.collect();
    assert!(undecided.is_empty(), "{undecided:#?}");
}

#[test]
fn a_stall_is_found_although_a_longer_one_could_last_any_number_of_turns() {
    let program = &case("fs-turns").case.program;
    let mut output = reference::ordinary(program, &profile("node20")).unwrap().set().remove(0);
    (output.lines[0], output.lines[2]) = ("stat: 2".into(), "readFile: 7".into());
    let judged = reference::judge(program, &profile("node20"), &output);
    assert!(matches!(judged, Ok(Possibility::Possible(_))), "{judged:?}");
}
