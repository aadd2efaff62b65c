//! Opens the HTML report in a frame of a real browser and uses it. Each scenario prints what it sees.

use crate::fixture::{self, HOSTILE, HOSTILE_SHOWN};
use loopdiff::internals::output::Product;
use loopdiff::internals::program::Program;
use loopdiff::internals::report::Format;
use loopdiff::internals::results::{CaseResult, Results};
use loopdiff::internals::runtime::{self, Isolation, RunOptions, Runtime};
use std::time::Duration;

const SCENARIOS: &str = include_str!("../../js/report/scenarios.test.js");

struct Browser(Box<dyn Runtime>);

impl Browser {
    fn visit(&self, results: &Results, scenario: &str) -> Vec<String> {
        let html = serde_json::to_string(&fixture::render(results, Format::Html)).unwrap();
        self.run(format!("{SCENARIOS}\nvisit({html}, {scenario});"))
    }

    fn run(&self, module: String) -> Vec<String> {
        let options = RunOptions { timeout: Duration::from_secs(120), isolation: Isolation::Spawn };
        let output = self.0.run(&Program::module(module), options).unwrap().output;
        assert_eq!(output.exit, Some(0), "{output:?}");
        output.lines
    }
}

/// Makes a test of each function for Chrome, and one for Firefox.
macro_rules! in_browsers {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use super::*;

            #[test]
            fn chrome() {
                $test(&Browser(runtime::open(Product::Chrome).unwrap()));
            }

            #[test]
            #[ignore = "needs Firefox"]
            fn firefox() {
                $test(&Browser(runtime::open(Product::Firefox).unwrap()));
            }
        }
    )+};
}

in_browsers!(
    search_and_filters_narrow_the_matrix,
    a_case_opens_from_the_matrix_and_by_its_link,
    the_keyboard_steps_two_traces_forward_and_back,
    hostile_text_is_shown_wherever_plain_text_would_be,
    a_large_report_draws_a_part_and_searches_the_whole,
    a_long_output_is_shown_in_full_on_request,
    the_fewest_possible_lines_are_marked_as_moved,
    no_page_is_wider_than_a_phone,
    a_green_report_opens_on_how_each_pair_differs,
    only_what_agrees_is_marked_so_and_a_missing_stepper_says_why,
    a_red_report_opens_on_each_failure_once,
    an_upgrade_report_opens_on_what_changed_and_why,
    known_failures_do_not_look_like_passes_and_scores_link_to_their_cases,
    a_report_of_one_case_shows_the_verdict,
    back_returns_to_the_same_place_after_each_kind_of_link,
    the_first_difference_is_where_the_printed_orders_part,
    a_moved_line_stays_marked_between_two_neighbours,
    a_phone_shows_both_sides_of_a_step_and_the_causes,
);

fn search_and_filters_narrow_the_matrix(browser: &Browser) {
    let expected = [
        "all: quiet batching sample",
        "cells: –|=|=(✗) / A×2|B|– / –|A✗|B",
        "failing: sample",
        "known: quiet",
        "changed: sample",
        "divergent: batching sample",
        "racy: batching",
        "myth: batching sample",
        "by code: quiet",
        "by rule and title: batching",
        "fragment: #q=timer-drain+MICROTASKS",
        "no match: No case matches.",
        "from a link: batching",
        "its rule: timer-drainchanged in Node 11 node10 drains per list. node20 drains per setTimeout.",
    ];
    assert_eq!(browser.visit(&fixture::everything("sample"), "filter"), expected);
}

fn a_case_opens_from_the_matrix_and_by_its_link(browser: &Browser) {
    let expected = [
        "fragment: #only=racy&case=timers/batching",
        "title: Microtasks between two timers",
        "source: 6 lines",
        "columns: timer a, timer b, then a, then b / timer a, then a, timer b, then b",
        "moved: timer b, timer b; 1 of 4 curves",
        "frequencies: node10: 9 of 10 runs / node20: 10 of 10 runs",
        "seen: 1,2; legend: moved,printed by a real run",
        "cause: timer-drain",
        "claim: sometimes",
        "other output: 0 moved; node10: 1 of 10 runs",
        "back: batching, with the focus on Microtasks between two timers",
        "by name: One line",
        "unknown: This report has no case named nothing.",
    ];
    assert_eq!(browser.visit(&fixture::everything("sample"), "openCase"), expected);
}

fn the_keyboard_steps_two_traces_forward_and_back(browser: &Browser) {
    let expected = [
        "Step 1 of 5: script, no line, 4 waiting, [] / script, no line, 4 waiting, []",
        "Step 2 of 5: timers, line 2, 3 waiting, [timer a] / timers, line 2, 3 waiting, [timer a]",
        "Step 3 of 5: timers, line 2, 2 waiting, [timer a, timer b] / \
         timers, line 4, 2 waiting, [timer a, then a]",
        "from .source: Step 4 of 5",
        "from .compare: Step 4 of 5",
        "from .pane select: Step 4 of 5",
        "from .controls input: Step 4 of 5",
        "after ArrowLeft: Step 2 of 5",
        "after End: Step 5 of 5",
        "after ArrowRight: Step 5 of 5",
        "after Home: Step 1 of 5",
        "at the end: Idle. Never ran await lib.js:3",
        "first difference: timer b / then a",
        "traces: ref:node10, output 1 of 2 | ref:node10, output 2 of 2 | ref:node20",
        "equal traces offer no difference: true",
    ];
    assert_eq!(
        browser.visit(&fixture::of_cases(false, vec![fixture::batching()]), "step"),
        expected
    );
}

fn hostile_text_is_shown_wherever_plain_text_would_be(browser: &Browser) {
    let plain = browser.visit(&fixture::everything("PLAIN"), "readEverything");
    let hostile = browser.visit(&fixture::everything(HOSTILE), "readEverything");
    assert!(plain.concat().matches("PLAIN").count() > 20, "{plain:?}");
    let expected: Vec<_> = plain.iter().map(|line| line.replace("PLAIN", HOSTILE_SHOWN)).collect();
    assert_eq!(hostile, expected);
}

fn a_large_report_draws_a_part_and_searches_the_whole(browser: &Browser) {
    let numbered = |number| CaseResult { name: format!("case-{number}"), ..fixture::batching() };
    let results = fixture::of_cases(true, (0..1000).map(numbered).collect());
    let expected = ["Showing 400 of 1,000 cases", "Showing 800 of 1,000 cases", "case-999"];
    assert_eq!(browser.visit(&results, "browseMany"), expected);
}

fn a_long_output_is_shown_in_full_on_request(browser: &Browser) {
    assert_eq!(browser.visit(&fixture::flood(), "showFlood"), ["line 300", "line 502"]);
}

fn the_fewest_possible_lines_are_marked_as_moved(browser: &Browser) {
    let module = include_str!("../../js/report/moves.test.js").replace(
        "import { pairLines } from './moves.js';",
        include_str!("../../js/report/moves.js"),
    );
    assert_eq!(browser.run(module), ["1296 pairs of outputs checked"]);
}

fn no_page_is_wider_than_a_phone(browser: &Browser) {
    let results = fixture::everything(&"unbroken".repeat(20));
    assert_eq!(browser.visit(&results, "fitPhone"), ["fits", "fits", "fits", "fits"]);
}

fn a_green_report_opens_on_how_each_pair_differs(browser: &Browser) {
    let expected = [
        "Passed: 3 cases on node10, node20; the runtimes diverge on 1, are undecided on 1",
        "How the runtimes differ | Cases",
        "node10 and node20 diverge on 1 of 2 cases",
        "Undecided on 1.",
        "1 case timer-drain changed in Node 11",
        "node10 drains per list.",
        "node20 drains per setTimeout .",
    ];
    assert_eq!(browser.visit(&fixture::green(), "firstScreen"), expected);
    let links = ["node10 and node20 diverge on 1 of 2 cases: batching", "timer-drain: batching"];
    assert_eq!(browser.visit(&fixture::green(), "followSummaries"), links);
}

fn only_what_agrees_is_marked_so_and_a_missing_stepper_says_why(browser: &Browser) {
    let expected = [
        "batching The claim “Both timers run first” is only sometimes true on node10|A×2|B|timer-drain",
        "unsure ?|?|",
        "lonely –|•|",
        "It passes. The runtimes diverge. One callback at a time. Use the ← and → keys.",
        "It passes. Whether the runtimes agree is undecided. There is no stepper, because the \
         reference did not run the program (ref:node20: unsupported: Math.random).",
        "It passes. There is no stepper, because the reference does not model these runtimes.",
    ];
    assert_eq!(browser.visit(&fixture::green(), "marks"), expected);
}

fn a_red_report_opens_on_each_failure_once(browser: &Browser) {
    let expected = [
        "Failed: 1 of 3 cases",
        "Failures | How the runtimes differ | Cases",
        "Microtasks between two timers cases/timers/batching.yaml",
        "node10, node20: its entry is missing from e.yaml",
        "to accept loopdiff bless c.yaml Copy",
    ];
    assert_eq!(browser.visit(&fixture::red(), "firstScreen"), expected);
    let row = browser.visit(&fixture::red(), "marks").remove(0);
    assert!(row.ends_with("|node10, node20: its entry is missing from e.yaml"), "{row}");
}

fn an_upgrade_report_opens_on_what_changed_and_why(browser: &Browser) {
    let heading =
        "1 case changed from node10 (10.22.0, libuv 1.39) to node20 (20.20.2, libuv 1.46)";
    let expected = [
        "Passed: 2 cases on node20; 1 changed since the baseline",
        "Changes from the baseline | Cases",
        heading,
        "1 case timer-drain changed in Node 11",
        "node10 drains late.",
        "node20 drains early.",
    ];
    assert_eq!(browser.visit(&fixture::upgrade(), "firstScreen"), expected);
    let links = [&format!("{heading}: moved"), "timer-drain: moved"];
    assert_eq!(browser.visit(&fixture::upgrade(), "followSummaries"), links);
}

fn known_failures_do_not_look_like_passes_and_scores_link_to_their_cases(browser: &Browser) {
    let results = fixture::known_failures();
    let marks = browser.visit(&results, "marks");
    assert_eq!(marks[..2], ["off known failure|(✗)|timer-drain", "fine •|"]);
    assert!(marks[2].starts_with("It is a known failure."), "{marks:?}");
    let links = [
        "mine conforms to node20 on 1/2 (50%): off",
        "timer-drain: off",
        "1/2 (50%): off fine",
        "1 not conforming: off",
    ];
    assert_eq!(browser.visit(&results, "followSummaries"), links);
}

fn a_report_of_one_case_shows_the_verdict(browser: &Browser) {
    let results = fixture::of_cases(true, fixture::red().cases[..1].to_vec());
    let seen = browser.visit(&results, "firstScreen");
    assert_eq!(
        seen[0],
        "Failed: 1 of 1 case | Microtasks between two timers | It fails. The runtimes diverge."
    );
    assert!(seen[1].starts_with("Why it fails | Program"), "{seen:?}");
}

fn back_returns_to_the_same_place_after_each_kind_of_link(browser: &Browser) {
    let seen = browser.visit(&fixture::everything("sample"), "goBack");
    assert_eq!(seen.iter().filter(|line| line.ends_with(": returns")).count(), 10, "{seen:?}");
}

fn the_first_difference_is_where_the_printed_orders_part(browser: &Browser) {
    let seen = browser.visit(&fixture::with_bookkeeping(), "step");
    assert!(seen.contains(&"first difference: timer b / then a".into()), "{seen:?}");
}

fn a_moved_line_stays_marked_between_two_neighbours(browser: &Browser) {
    let lines =
        [("node10", &["b", "c", "a"][..]), ("node20", &["a", "b", "c"]), ("chrome", &["b", "c"])];
    let results =
        fixture::of_cases(false, vec![fixture::printing("three", Some("diverge"), &lines)]);
    assert_eq!(
        browser.visit(&results, "markThreeColumns"),
        ["b: c: a:moved", "a:moved b: c:", "b: c:"]
    );
}

fn a_phone_shows_both_sides_of_a_step_and_the_causes(browser: &Browser) {
    let results = fixture::of_cases(false, vec![fixture::batching()]);
    assert_eq!(browser.visit(&results, "stepOnPhone"), ["true,true", "the cause shows: true"]);
}
