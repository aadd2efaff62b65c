//! The library's test-suite front end, on a suite that is not this repository's.

use crate::sandbox::{AWAIT, Sandbox, case};
use libtest_mimic::{Arguments, Trial};
use loopdiff::trials::trials;
use std::assert_matches;

fn names(suite: &Sandbox, arguments: &Arguments) -> Vec<String> {
    trials(suite.path(""), arguments).unwrap().iter().map(Trial::name).map(String::from).collect()
}

/// How many trials pass and fail, and what they print.
fn outcome(suite: &Sandbox) -> (u64, u64, String) {
    let logfile = Some(suite.path("log").display().to_string());
    let arguments = Arguments { logfile, ..Arguments::default() };
    let conclusion = libtest_mimic::run(&arguments, trials(suite.path(""), &arguments).unwrap());
    (conclusion.num_passed, conclusion.num_failed, suite.read("log"))
}

#[test]
fn each_case_has_a_trial_for_each_runtime_of_its_hosts() {
    let suite = Sandbox::blessed(AWAIT, "hosts: browser");
    suite.write("cases/t/b.yaml", case(AWAIT, "hosts: node"));
    let own = ["t/a::chrome", "t/a::ref:chrome"];
    let others = ["t/b::node10", "t/b::node20", "t/b::ref:node10", "t/b::ref:node20"];
    let layout = ["no_duplicates_or_orphans"];
    assert_eq!(names(&suite, &Arguments::default()), [&own[..], &others, &layout].concat());
    let exact =
        Arguments { exact: true, filter: Some("t/a::chrome".into()), ..Arguments::default() };
    assert_eq!(names(&suite, &exact), [&own[..], &layout].concat());
}

#[test]
fn a_planted_fault_fails_its_own_trials() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("loopdiff.yaml", "on: node20");
    assert_matches!(outcome(&suite), (3, 0, _));

    suite.write("cases/t/bad.yaml", "titel: a").write("expected/t/gone.yaml", "");
    let (passed, failed, log) = outcome(&suite);
    assert_eq!((passed, failed), (2, 3));
    assert!(log.contains("bad.yaml:1") && log.contains("gone.yaml is orphaned"), "{log}");

    suite.edit("cases/t/a.yaml", "'then'", "'later'");
    let (passed, _, log) = outcome(&suite);
    assert_eq!(passed, 0);
    assert!(log.contains("+ later") && log.contains("loopdiff bless"), "{log}");
}

#[test]
fn a_suite_without_cases_is_an_error() {
    assert!(trials(Sandbox::new().path(""), &Arguments::default()).is_err());
}
