//! JUnit XML: one suite for each Node, with the command's own tests or else one for each outcome.

use super::{ending, failures, occasion, totals};
use crate::report::junit::{block, text};
use crate::results::exploration::{Health, NodeSurvey, Survey};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};

/// Writes the report.
pub fn write(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("loopdiff explore");
    for (name, node) in &survey.runtimes {
        let mut suite = TestSuite::new(name.to_string());
        suite.add_property(("version".into(), text(&node.version)));
        suite.set_system_out(text(&totals(survey, node)));
        let cases =
            if survey.is_command { of_command(survey, node) } else { of_program(survey, node) };
        suite.add_test_cases(cases);
        report.add_test_suite(suite);
    }
    report.serialize(out).map_err(io::Error::other)
}

fn case(name: &str, class: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(text(name), status);
    case.set_classname(text(class));
    case
}

fn failed(kind: &str, lines: Vec<String>) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(kind).set_message(text(&lines[0])).set_description(block(lines));
    status
}

fn of_command(survey: &Survey, node: &NodeSurvey) -> Vec<TestCase> {
    let class = |file: Option<&str>| file.unwrap_or(&survey.subject).to_owned();
    let passing = node.tests_that_are(Health::Passes);
    let passing =
        passing.map(|it| case(&it.name, &class(it.file.as_deref()), TestCaseStatus::success()));
    let failing = failures(node).into_iter().map(|failure| {
        let replay = failure.replay.map(String::from);
        let lines = failure.account.iter().cloned().chain(replay).chain(failure.message.clone());
        case(&failure.title, &class(failure.file), failed(failure.label(), lines.collect()))
    });
    let mut cases: Vec<_> = failing.chain(passing).collect();
    if cases.is_empty() {
        cases.push(case("the command exits with 0", &survey.subject, TestCaseStatus::success()));
    }
    cases
}

fn of_program(survey: &Survey, node: &NodeSurvey) -> Vec<TestCase> {
    let cases = (1..).zip(&node.outcomes).map(|(number, outcome)| {
        let lines = [ending(outcome)].into_iter().chain(occasion(outcome));
        let status = match outcome.fails() {
            true => failed("output", lines.chain(outcome.recipe.replay.clone()).collect()),
            false => TestCaseStatus::success(),
        };
        let mut case = case(&format!("output {number}"), &survey.subject, status);
        case.set_system_out(block(outcome.output.lines.clone()));
        case
    });
    cases.collect()
}
