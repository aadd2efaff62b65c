//! JUnit XML, for CI: one suite for each runtime, with one test for each case.

use super::{account, digest::Said, wording};
use crate::output::RuntimeName;
use crate::results::{CaseResult, Conformance, Finding, Results, RuntimeResult};
use crate::text::{joined, visible};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::BTreeSet;
use std::io::{self, Write};

/// Writes the report.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let names: BTreeSet<_> = results.cases.iter().flat_map(|case| case.runtimes.keys()).collect();
    let mut report = Report::new("loopdiff");
    report.add_test_suites(names.into_iter().map(|name| runtime_suite(results, name)));
    report.add_test_suites(Some(corpus_suite(results)).filter(|suite| suite.tests > 0));
    report.serialize(out).map_err(io::Error::other)
}

fn runtime_suite(results: &Results, name: &RuntimeName) -> TestSuite {
    let mut suite = TestSuite::new(name.to_string());
    let versions = results.runtimes.get(name).map(wording::versions).unwrap_or_default();
    if !versions.is_empty() {
        suite.add_property(("version".into(), text(&versions)));
    }
    for score in results.scores.iter().filter(|score| score.runtime == *name) {
        let property = format!("conformance to {}", score.target);
        suite.add_property((property.clone(), score.overall.to_string()));
        for (topic, tally) in &score.topics {
            suite.add_property((text(&format!("{property}: {topic}")), tally.to_string()));
        }
    }
    let changes = results.changes.iter().flatten().filter(|change| change.after_on == *name);
    let changes: Vec<_> = changes
        .flat_map(|it| {
            let causes = Said::all([&it.before_on, &it.after_on], &it.causes);
            remark((format!("{} {}", it.case, wording::change(it)), causes))
        })
        .collect();
    if !changes.is_empty() {
        suite.set_system_out(block(changes));
    }
    for case in &results.cases {
        let Some(result) = case.runtimes.get(name) else { continue };
        let findings = case.findings.iter().filter(|it| it.runtime.as_ref() == Some(name));
        let status =
            failure(Some(case), findings).unwrap_or_else(|| status_without_findings(result));
        let mut test = case_test(case, &name.to_string(), status);
        test.set_system_out(block(printed(results, case, name, result)));
        suite.add_test_case(test);
    }
    suite
}

/// The failures that no runtime's test carries, such as a missing or orphaned expected file.
fn corpus_suite(results: &Results) -> TestSuite {
    let mut suite = TestSuite::new("corpus");
    for case in &results.cases {
        let is_carried = |name: &RuntimeName| case.runtimes.contains_key(name);
        let others = case.findings.iter().filter(|it| !it.runtime.as_ref().is_some_and(is_carried));
        let status = failure(Some(case), others).or_else(|| case.skipped.as_deref().map(skipped));
        suite.add_test_cases(status.map(|status| case_test(case, "corpus", status)));
    }
    for finding in &results.findings {
        let test = |status| TestCase::new(text(&finding.to_string()), status);
        suite.add_test_cases(failure(None, [finding]).map(test));
    }
    suite
}

fn case_test(case: &CaseResult, suite: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(text(&case.name), status);
    let class = [suite, &case.topic].into_iter().filter(|part| !part.is_empty());
    test.set_classname(text(&joined(class, ".")));
    test.extra.insert("file".into(), text(&case.path).into());
    test.extra.extend(case.line.map(|line| ("line".into(), line.to_string().into())));
    test
}

fn failure<'a>(
    case: Option<&'a CaseResult>,
    findings: impl IntoIterator<Item = &'a Finding>,
) -> Option<TestCaseStatus> {
    let account::Failures { problems, commands } = account::Failures::of(findings);
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(text(&problems.first()?.1.to_string()));
    let mut lines = Vec::new();
    for found in &problems {
        let causes = case.map(|case| account::causes_of(case, found)).unwrap_or_default();
        lines.extend(remark((account::problem(found), causes)));
        if let Some((expected, actual)) = found.1.comparison() {
            lines.extend(labelled("expected".into(), wording::listing(expected)));
            lines.extend(labelled("actual".into(), wording::listing(actual)));
        }
    }
    lines.extend(commands.iter().map(|(purpose, command)| format!("{purpose}: {command}")));
    status.set_description(block(lines));
    Some(status)
}

fn status_without_findings(result: &RuntimeResult) -> TestCaseStatus {
    let is_known = result.conformance == Some(Conformance::KnownFailure);
    let why = result.skipped.as_deref().or(is_known.then_some("known failure"));
    why.map_or_else(TestCaseStatus::success, skipped)
}

fn skipped(why: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(text(why));
    status
}

fn printed(
    results: &Results,
    case: &CaseResult,
    name: &RuntimeName,
    result: &RuntimeResult,
) -> Vec<String> {
    let mut lines = vec![case.title.clone()];
    for seen in &result.outputs {
        lines
            .extend(labelled(account::sightings(case, name, seen), wording::listing(&seen.output)));
    }
    for explored in result.explored.iter().flat_map(|explored| &explored.outputs) {
        lines.extend(labelled("explored".into(), wording::listing(&explored.output)));
    }
    let remarks = account::known_failures(results, case)
        .into_iter()
        .map(|known| known.0)
        .chain(account::differences(case));
    lines.extend(
        remarks.flat_map(remark).chain(account::notes(case)).chain(case.myths().map(account::myth)),
    );
    lines
}

fn remark((sentence, causes): account::Remark) -> impl Iterator<Item = String> {
    let rules =
        causes.into_iter().map(|said| format!("  {}: {}", said.cause.rule, said.sentence()));
    [sentence].into_iter().chain(rules)
}

fn labelled(label: String, lines: Vec<String>) -> impl Iterator<Item = String> {
    [label + ":"].into_iter().chain(lines.into_iter().map(|line| format!("  {line}")))
}

pub(super) fn block(lines: impl IntoIterator<Item = String>) -> String {
    joined(lines.into_iter().map(|line| text(&line)), "\n")
}

/// XML has no way to write control characters, U+FFFE or U+FFFF, so they are spelt out.
pub(super) fn text(text: &str) -> String {
    visible(text).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}
