//! Opens the HTML report in a frame of real Chrome and uses it. Each scenario prints what it sees.

use crate::fixture::{self, HOSTILE, HOSTILE_SHOWN};
use loopdiff::internals::output::Product;
use loopdiff::internals::program::Program;
use loopdiff::internals::report::Format;
use loopdiff::internals::results::{CaseResult, Results};
use loopdiff::internals::runtime::{self, Isolation, RunOptions};
use std::time::Duration;

const SCENARIOS: &str = include_str!("../../js/report/scenarios.test.js");

fn visit(results: &Results, scenario: &str) -> Vec<String> {
    let html = serde_json::to_string(&fixture::render(results, Format::Html)).unwrap();
    run_in_chrome(format!("{SCENARIOS}\nvisit({html}, {scenario});"))
}

fn run_in_chrome(module: String) -> Vec<String> {
    let options = RunOptions { timeout: Duration::from_secs(120), isolation: Isolation::Spawn };
    let chrome = runtime::open(Product::Chrome).unwrap();
    let output = chrome.run(&Program::module(module), options).unwrap().output;
    assert_eq!(output.exit, Some(0), "{output:?}");
    output.lines
}

#[test]
fn search_and_filters_narrow_the_matrix() {
    let expected = [
        "all: quiet batching sample",
        "cells: –|=|= / A×2|B|– / –|A✗|B",
        "divergent: batching sample",
        "racy: batching",
        "myth: batching sample",
        "failing: sample",
        "changed: sample",
        "by code: quiet",
        "by rule and title: batching",
        "fragment: #q=timer-drain+MICROTASKS",
        "no match: No case matches.",
        "from a link: batching",
        "scores: 1/2 (50%) | 0/1 (0%) | 1/1 (100%)",
    ];
    assert_eq!(visit(&fixture::everything("sample"), "filter"), expected);
}

#[test]
fn a_case_opens_from_the_matrix_and_by_its_link() {
    let expected = [
        "fragment: #only=racy&case=timers/batching",
        "title: Microtasks between two timers",
        "source: 6 lines",
        "columns: timer a, timer b, then a, then b / timer a, then a, timer b, then b",
        "moved: timer b, timer b; 1 of 4 curves",
        "frequencies: node10: 9 of 10 runs / node20: 10 of 10 runs",
        "cause: timer-drain",
        "claim: sometimes",
        "other output: 0 moved; node10: 1 of 10 runs",
        "back: batching, with the focus on Microtasks between two timers",
        "by name: One line",
        "unknown: This report has no case named nothing.",
    ];
    assert_eq!(visit(&fixture::everything("sample"), "openCase"), expected);
}

#[test]
fn the_keyboard_steps_two_traces_forward_and_back() {
    let expected = [
        "Step 1 of 5: script, no line, 4 waiting, [] / script, no line, 4 waiting, []",
        "Step 2 of 5: timers, line 2, 3 waiting, [timer a] / timers, line 2, 3 waiting, [timer a]",
        "Step 3 of 5: timers, line 2, 2 waiting, [timer a, timer b] / \
         timers, line 4, 2 waiting, [timer a, then a]",
        "after ArrowLeft: Step 2 of 5",
        "after End: Step 5 of 5",
        "after ArrowRight: Step 5 of 5",
        "after Home: Step 1 of 5",
        "first difference: Step 3 of 5",
        "equal traces offer no difference: true",
    ];
    assert_eq!(visit(&fixture::of_cases(false, vec![fixture::batching()]), "step"), expected);
}

#[test]
fn hostile_text_is_shown_wherever_plain_text_would_be() {
    let plain = visit(&fixture::everything("PLAIN"), "readEverything");
    let hostile = visit(&fixture::everything(HOSTILE), "readEverything");
    assert!(plain.concat().matches("PLAIN").count() > 20, "{plain:?}");
    let expected: Vec<_> = plain.iter().map(|line| line.replace("PLAIN", HOSTILE_SHOWN)).collect();
    assert_eq!(hostile, expected);
}

#[test]
fn a_large_report_draws_a_part_and_searches_the_whole() {
    let numbered = |number| CaseResult { name: format!("case-{number}"), ..fixture::batching() };
    let results = fixture::of_cases(true, (0..1000).map(numbered).collect());
    let expected = ["Showing 400 of 1,000 cases", "Showing 800 of 1,000 cases", "case-999"];
    assert_eq!(visit(&results, "browseMany"), expected);
}

#[test]
fn a_long_output_is_shown_in_full_on_request() {
    assert_eq!(visit(&fixture::flood(), "showFlood"), ["line 300", "line 502"]);
}

#[test]
fn the_fewest_possible_lines_are_marked_as_moved() {
    let module = include_str!("../../js/report/moves.test.js").replace(
        "import { pairLines } from './moves.js';",
        include_str!("../../js/report/moves.js"),
    );
    assert_eq!(run_in_chrome(module), ["1296 pairs of outputs checked"]);
}

#[test]
fn no_page_is_wider_than_a_phone() {
    let results = fixture::everything(&"unbroken".repeat(20));
    assert_eq!(visit(&results, "fitPhone"), ["fits", "fits", "fits", "fits"]);
}
