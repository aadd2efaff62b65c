mod evidence;

use super::*;
use crate::output::{Product, RuntimeName};
use crate::results::DifferenceKind;

fn printed(lines: &str) -> Output {
    Output::exited(lines.split(',').map(String::from).collect(), 0)
}

fn compare(first: &[Output], second: &[Output]) -> (DifferenceKind, bool) {
    let name = RuntimeName::Real(Product::Chrome);
    let found = difference((&name, first), (&name, second));
    (found.kind, found.overlap)
}

#[test]
fn differences_are_told_apart() {
    let usual = [printed("a,b")];
    let failed = Output { exit: Some(1), ..printed("a,b") };
    let lacking = Output { exit: Some(1), ..printed("Uncaught ReferenceError: x is not defined") };
    assert_eq!(compare(&usual, &[printed("b,a")]), (DifferenceKind::Order, false));
    assert_eq!(compare(&usual, &[printed("b,a"), printed("a,b")]), (DifferenceKind::Order, true));
    assert_eq!(compare(&usual, &[printed("a,c")]), (DifferenceKind::Text, false));
    assert_eq!(compare(&usual, &[failed]), (DifferenceKind::Ending, false));
    assert_eq!(compare(&usual, &[lacking]), (DifferenceKind::MissingApi, false));
}

#[test]
fn a_runaway_is_allowed_only_by_a_runaway_that_starts_alike() {
    let stopped = |lines| Output::stopped(printed(lines).lines, Stop::Timeout);
    assert!(allows(&[stopped("a,b,c")], &stopped("a,b")));
    assert!(!allows(&[stopped("a,b,c")], &stopped("b,a")));
    assert!(!allows(&[printed("a,b")], &stopped("a,b")));
    assert!(!allows(&[stopped("a,b")], &printed("a,b")));
}

#[test]
fn the_nearest_output_shares_most_lines_in_order() {
    let set = [printed("d,c,b,a"), printed("a,b,c,d")];
    assert_eq!(nearest(&set, &printed("a,b,d,c")), &set[1]);
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_diff_keeps_every_line_of_both_sides(left in "[abc](,[abc]){0,8}", right in "[abc](,[abc]){0,8}") {
        let (left, right) = (printed(&left), printed(&right));
        let rows = diff(&left, &right);
        assert_eq!(rows.iter().filter_map(|row| row.left).collect::<Vec<_>>(), left.lines);
        assert_eq!(rows.iter().filter_map(|row| row.right).collect::<Vec<_>>(), right.lines);
    }
}
