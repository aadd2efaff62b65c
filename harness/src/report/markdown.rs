//! Markdown, to paste into a bug report or a CI summary.

use super::wording;
use crate::results::{CaseResult, Change, Finding, Results, Score};
use crate::text::{joined, visible};
use std::collections::BTreeSet;
use std::io::{self, Write};

/// The most entries in one section. A CI summary has a size limit; JSON and HTML hold them all.
const MAX_ENTRIES: usize = 200;

/// Writes the report.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut blocks = vec![format!("## loopdiff\n\n**{}**", inline(&wording::headline(results)))];
    blocks.extend(runtime_table(results));
    blocks.extend(section("Failures", failures(results)));
    blocks.extend(section("Conformance", score_table(&results.scores)));
    if let Some(changes) = &results.changes {
        let unchanged = changes.is_empty().then(|| "Nothing has changed.".into());
        let entries = changes.iter().map(change).chain(unchanged);
        blocks.extend(section("Changes from the baseline", entries));
    }
    if results.checked {
        let divergent = results.cases.iter().filter(|case| case.diverges());
        blocks.extend(section("Divergences", divergent.map(folded_case)));
    } else {
        blocks.extend(limited(results.cases.iter().map(open_case)));
    }
    blocks.extend(section("Claims that are not always true", myths(results)));
    writeln!(out, "{}", blocks.join("\n\n"))
}

fn section(title: &str, entries: impl IntoIterator<Item = String>) -> Option<String> {
    limited(entries).map(|body| format!("### {title}\n\n{body}"))
}

fn limited(entries: impl IntoIterator<Item = String>) -> Option<String> {
    let mut entries = entries.into_iter();
    let mut shown: Vec<_> = entries.by_ref().take(MAX_ENTRIES).collect();
    match entries.count() {
        0 => {}
        more => shown.push(format!("… and {more} more, which the HTML and JSON reports list.")),
    }
    (!shown.is_empty()).then(|| shown.join("\n\n"))
}

fn runtime_table(results: &Results) -> Option<String> {
    let rows = results.runtimes.iter().map(|(name, info)| (name, wording::versions(info)));
    let rows = rows.filter(|(_, versions)| !versions.is_empty());
    let rows = rows.map(|(name, versions)| vec![name.to_string(), versions]);
    table(vec!["Runtime".into(), "Version".into()], rows.collect())
}

fn score_table(scores: &[Score]) -> Option<String> {
    let row = |first: &str, cell: &dyn Fn(&Score) -> String| {
        [first.to_string()].into_iter().chain(scores.iter().map(cell)).collect::<Vec<_>>()
    };
    let topics: BTreeSet<_> = scores.iter().flat_map(|score| score.topics.keys()).collect();
    let overall = (!scores.is_empty()).then(|| row("All topics", &|it| it.overall.to_string()));
    let by_topic = topics.into_iter().map(|topic| {
        row(topic, &|score| score.topics.get(topic).map_or("–".into(), ToString::to_string))
    });
    let heading = row("Topic", &|score| format!("{} against {}", score.runtime, score.target));
    table(heading, overall.into_iter().chain(by_topic).collect())
}

fn failures(results: &Results) -> impl Iterator<Item = String> {
    let of_cases = results.cases.iter().flat_map(|case| {
        case.findings.iter().map(|finding| failure(&format!("In {}", case.path), finding))
    });
    results.findings.iter().map(|finding| failure("In the corpus", finding)).chain(of_cases)
}

fn failure(place: &str, finding: &Finding) -> String {
    let mut blocks = vec![format!("#### {}", inline(place)), inline(&format!("✗ {finding}"))];
    if let Some((expected, actual)) = finding.problem.comparison() {
        blocks.push(format!("Expected:\n\n{}", fenced("text", wording::listing(expected))));
        blocks.push(format!("Actual:\n\n{}", fenced("text", wording::listing(actual))));
    }
    blocks.extend(finding.command.iter().map(|command| fenced("sh", [visible(command)])));
    blocks.join("\n\n")
}

fn change(change: &Change) -> String {
    let mut blocks =
        vec![format!("Case {} {}.", inline(&change.case), inline(&wording::change(change)))];
    for (label, outputs) in [("Before", &change.before), ("Now", &change.after)] {
        if !outputs.is_empty() && change.before != change.after {
            let fences = outputs.iter().map(|output| fenced("text", wording::listing(output)));
            blocks.push(format!("{label}:\n\n{}", joined(fences, "\n\nor\n\n")));
        }
    }
    blocks.join("\n\n")
}

fn open_case(case: &CaseResult) -> String {
    let blocks = [vec![format!("### {}", inline(&case.title))], evidence(case), verdict(case)];
    blocks.concat().join("\n\n")
}

fn folded_case(case: &CaseResult) -> String {
    let heading = format!("#### {}", inline(&format!("{} ({})", case.title, case.name)));
    let opening = "<details><summary>Program and outputs</summary>".into();
    let blocks =
        [vec![heading], verdict(case), vec![opening], evidence(case), vec!["</details>".into()]];
    blocks.concat().join("\n\n")
}

/// The program, and what each group of runtimes prints.
fn evidence(case: &CaseResult) -> Vec<String> {
    let mut blocks = vec![fenced("js", [wording::visible_block(case.code.trim_end())])];
    for group in &case.groups {
        for (index, output) in group.outputs.iter().enumerate() {
            let mut label = format!("On **{}**", inline(&wording::members(group)));
            if group.outputs.len() > 1 {
                label += &format!(", output {} of {}", index + 1, group.outputs.len());
            }
            let frequencies = wording::frequencies(case, group, output);
            if !frequencies.is_empty() {
                label += &format!(" ({})", inline(&frequencies.join("; ")));
            }
            blocks.push(format!("{label}:\n\n{}", fenced("text", wording::listing(output))));
        }
    }
    blocks
}

/// How and why the runtimes differ, and what limits the answer.
fn verdict(case: &CaseResult) -> Vec<String> {
    let mut blocks = Vec::new();
    for difference in &case.divergences {
        blocks.push(inline(&wording::difference(difference)));
        for cause in &difference.causes {
            let sentence = with_code(&wording::cause(difference, cause));
            blocks.push(format!("- Rule **{}**: {sentence}", inline(&cause.rule)));
        }
    }
    blocks.extend(wording::caveats(case).iter().map(|caveat| inline(caveat) + "."));
    blocks
}

fn myths(results: &Results) -> impl Iterator<Item = String> {
    results.cases.iter().flat_map(|case| {
        case.myths().map(|claim| {
            let truths = claim.holds.iter().filter(|(name, _)| claim.about.contains(name));
            let truths = joined(truths.map(|(name, truth)| format!("{truth} on {name}")), ", ");
            format!("- {}", inline(&format!("“{}” ({}): {truths}", claim.says, case.name)))
        })
    })
}

pub(super) fn table(heading: Vec<String>, rows: Vec<Vec<String>>) -> Option<String> {
    let line =
        |cells: &Vec<String>| format!("| {} |", joined(cells.iter().map(|it| inline(it)), " | "));
    let rule = "|---".repeat(heading.len()) + "|";
    (!rows.is_empty())
        .then(|| format!("{}\n{rule}\n{}", line(&heading), joined(rows.iter().map(line), "\n")))
}

/// A code block whose fence is longer than any run of backticks inside it.
pub(super) fn fenced(
    language: &str,
    lines: impl IntoIterator<Item = impl std::fmt::Display>,
) -> String {
    let body = joined(lines, "\n");
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{body}\n{fence}")
}

/// A rule's sentence marks code with backticks. Inside a code span, nothing is markup.
fn with_code(sentence: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => inline(part),
        _ => format!("`{}`", visible(part)),
    };
    if sentence.contains("``") {
        return inline(sentence);
    }
    sentence.split('`').enumerate().map(part).collect()
}

/// Text for the middle of a line. A user's text must not start one, where `-` or `1.` is markup.
pub(super) fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in visible(text).chars() {
        if r"\`*_~[]<>|&#$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
