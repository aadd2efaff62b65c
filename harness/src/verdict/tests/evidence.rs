//! No verdict says more than its evidence. These need no runtime and no reference.

use super::printed;
use crate::output::{Output, Set, Source};
use crate::results::Verdict;
use crate::verdict::{Outcome, Runs, Search, Seen, Side, Standing, compare};
use proptest::prelude::*;
use proptest::{collection::vec, sample::select, test_runner::RngSeed};

const STALLED: &str = "c,b,a";
const IMPOSSIBLE: &str = "stray";
const UNDECIDED: &str = "unheard of";

fn set(source: Source, outputs: &[&str], complete: bool) -> Set {
    Set { source, outputs: outputs.iter().map(|lines| printed(lines)).collect(), complete }
}

fn search(output: &Output) -> Search {
    match output.lines.join(",").as_str() {
        "a,b,c" | "a" | "b" => Search::Found(0),
        STALLED => Search::Found(7),
        UNDECIDED => Search::CutShort,
        _ => Search::Ended,
    }
}

/// The runs as the suite would record them, the first `planned` of them being no reruns.
fn runs(outputs: &[&str], planned: usize, set: Option<&Set>) -> Runs {
    let seen = outputs.iter().map(|lines| printed(lines)).map(|output| Seen {
        standing: set
            .map_or(Standing::Ordinary, |set| Standing::of(&output, set, &[], || search(&output))),
        output,
        count: 1,
    });
    let mut all: Vec<_> = seen.collect();
    let reruns = all.split_off(planned.min(all.len()));
    Runs { planned: Runs { planned: Vec::new(), reruns: all }.distinct(), reruns }
}

fn verdict(sides: [(Option<&Set>, &[&str]); 2]) -> Verdict {
    let made = sides.map(|(set, outputs)| runs(outputs, usize::MAX, set));
    let rules_out = |output: &Output| search(output) == Search::Ended;
    let side = |index: usize| Side {
        set: sides[index].0,
        runs: &made[index],
        blessed: None,
        rules_out: &rules_out,
    };
    let found = compare(&side(0), &side(1));
    assert_eq!(found, compare(&side(1), &side(0)));
    found
}

#[test]
fn equal_sets_agree_only_if_the_runs_bear_them_out() {
    let both = set(Source::Reference, &["a,b,c"], true);
    let on = |first, second| verdict([(Some(&both), first), (Some(&both), second)]);
    assert_eq!(on(&[], &[]), Verdict::Agree);
    assert_eq!(on(&["a,b,c", STALLED], &["a,b,c"]), Verdict::Agree);
    assert_eq!(on(&[STALLED; 10], &["a,b,c"]), Verdict::Diverge);
    assert_eq!(on(&[STALLED; 10], &[STALLED; 10]), Verdict::Agree);
    assert_eq!(on(&[STALLED], &["a,b,c"]), Verdict::Undecided);
    assert_eq!(on(&[UNDECIDED], &["a,b,c"]), Verdict::Undecided);
}

#[test]
fn samples_decide_only_if_they_are_steady_or_ruled_out() {
    let of_samples = |first, second| verdict([(None, first), (None, second)]);
    assert_eq!(of_samples(&["a"; 10], &["b"; 10]), Verdict::Diverge);
    assert_eq!(of_samples(&["a"; 10], &["a"; 10]), Verdict::Agree);
    assert_eq!(of_samples(&["a"], &["b"]), Verdict::Undecided);
    assert_eq!(of_samples(&["a"], &["a"]), Verdict::Undecided);
    assert_eq!(of_samples(&["a", "b", "a"], &["b", "a", "b"]), Verdict::Undecided);

    let race = set(Source::Explored, &["a", "b"], true);
    assert_eq!(verdict([(Some(&race), &["a"]), (None, &[IMPOSSIBLE])]), Verdict::Diverge);
    assert_eq!(verdict([(Some(&race), &["a"; 10]), (None, &["b"; 10])]), Verdict::Undecided);
}

#[test]
fn a_blessed_stall_passes_and_no_other() {
    let (set, output) = (set(Source::Reference, &["a,b,c"], true), printed(STALLED));
    let standing = |slow: &[Output], found| Standing::of(&output, &set, slow, || found);
    assert!(standing(std::slice::from_ref(&output), Search::Found(7)).passes());
    assert!(!standing(&[printed("b,a,c")], Search::Found(7)).passes());
    assert!(standing(std::slice::from_ref(&output), Search::Ended).fails());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn runs_pass_unless_one_is_impossible_or_undecided(
        mut outputs in vec(select(vec!["a,b,c", "b,a,c", STALLED]), 0..20),
        planted in select(vec![IMPOSSIBLE, UNDECIDED]),
        source in select(vec![Source::Reference, Source::Explored]),
        complete: bool,
        place: prop::sample::Index,
        planned in 1..22usize,
    ) {
        let set = set(source, &["a,b,c", "b,a,c"], complete);
        outputs.push("a,b,c");
        let sound = runs(&outputs, planned, Some(&set));
        prop_assert_eq!(sound.outcome(), Some(Outcome::Passes));
        prop_assert_eq!(sound.problem(&set), None);

        outputs.insert(place.index(outputs.len() + 1), planted);
        let spoilt = runs(&outputs, planned, Some(&set));
        let fails = matches!(spoilt.outcome(), Some(Outcome::Fails(seen)) if seen.output == printed(planted));
        prop_assert!(fails && spoilt.problem(&set).is_some());
    }

    #[test]
    fn two_samples_of_one_distribution_do_not_diverge(
        urn in vec(select(vec!["a", "b", "c"]), 1..8),
        sizes in [1..40usize, 1..40usize],
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let [first, second] =
            sizes.map(|size| (0..size).map(|_| urn[random.usize(..urn.len())]).collect::<Vec<_>>());
        let found = verdict([(None, &first), (None, &second)]);
        prop_assert_ne!(found, Verdict::Diverge);
        let is_steady = |runs: &[&str]| runs.len() >= 3 && runs.iter().all(|it| *it == first[0]);
        prop_assert_eq!(found == Verdict::Agree, is_steady(&first) && is_steady(&second));
    }
}
