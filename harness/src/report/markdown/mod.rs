//! Markdown, to paste into a bug report or a CI summary.

mod syntax;

use super::account::{self, Failures, Remark};
use super::digest::{self, Digest, Said};
use super::wording;
use crate::output::Output;
use crate::results::{CaseResult, Change, Finding, Group, Results, Score, Verdict};
use crate::text::{counted, joined, visible};
use std::collections::BTreeSet;
use std::io::{self, Write};
pub(super) use syntax::{fenced, inline, table};
use syntax::{fitted, with_code};

/// GitHub refuses a job's summary of more than 1 MiB. There are at most eight sections.
const SECTION_BYTES: usize = 120_000;
/// One case may take this much of a section.
const ENTRY_BYTES: usize = 50_000;

/// Writes the report.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let cases = || results.cases.iter();
    let mut blocks = vec![format!("## loopdiff\n\n**{}**", inline(&wording::headline(results)))];
    blocks.extend(runtime_table(results));
    let loose = (!results.findings.is_empty()).then(|| failure(None, &results.findings));
    let failed =
        cases().filter(|case| case.failed()).map(|case| failure(Some(case), &case.findings));
    blocks.extend(section("Failures", loose.into_iter().chain(failed)));
    if let Some(changes) = &results.changes {
        let unchanged = changes.is_empty().then(|| "Nothing has changed.".into());
        let entries = digests(digest::changes(results)).chain(changes.iter().map(change));
        blocks.extend(section("Changes from the baseline", entries.chain(unchanged)));
    }
    let scores = digests(digest::misses(results)).chain(score_table(&results.scores));
    blocks.extend(section("Conformance", scores.chain(cases().flat_map(|it| known(results, it)))));
    if results.cases.len() > 1 {
        blocks.extend(section("How the runtimes differ", digests(digest::pairs(results))));
    }
    if results.checked {
        let folded =
            |wanted: fn(&CaseResult) -> bool| cases().filter(move |it| wanted(it)).map(folded_case);
        blocks.extend(section("Divergences", folded(CaseResult::diverges)));
        blocks.extend(section("Undecided", folded(|it| it.verdict == Some(Verdict::Undecided))));
        blocks.extend(section(
            "Equal sets, but not what is usual",
            folded(|it| it.verdict == Some(Verdict::Agree) && !it.usual.is_empty()),
        ));
    } else {
        blocks.extend(fitted(cases().map(|it| open_case(results, it)), 3 * SECTION_BYTES, "\n\n"));
    }
    blocks.extend(section("Claims that are not always true", cases().flat_map(myths)));
    writeln!(out, "{}", blocks.join("\n\n"))
}

fn section(title: &str, entries: impl IntoIterator<Item = String>) -> Option<String> {
    fitted(entries, SECTION_BYTES, "\n\n").map(|body| format!("### {title}\n\n{body}"))
}

fn entry(blocks: impl IntoIterator<Item = String>) -> String {
    fitted(blocks, ENTRY_BYTES, "\n\n").unwrap_or_default()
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
    let topics: BTreeSet<_> =
        scores.iter().flat_map(|score| score.topics.keys()).filter(|it| !it.is_empty()).collect();
    let overall = (!scores.is_empty()).then(|| row("All topics", &|it| it.overall.to_string()));
    let by_topic = topics.into_iter().map(|topic| {
        row(topic, &|score| score.topics.get(topic).map_or("–".into(), ToString::to_string))
    });
    let heading = row("Topic", &|score| format!("{} against {}", score.runtime, score.target));
    table(heading, overall.into_iter().chain(by_topic).collect())
}

fn digests(all: Vec<Digest>) -> impl Iterator<Item = String> {
    all.into_iter().map(|digest| {
        let reasons = digest.reasons.iter().map(|reason| {
            let what = reason.cause.map_or_else(|| inline(&reason.name), |said| rule(&said));
            let note = digest.stand_in(reason).map(|note| format!(" {}", inline(&note)));
            format!("- {}: {what}{}", counted(reason.count, "case"), note.unwrap_or_default())
        });
        let heading = format!("#### {}", inline(&digest.heading));
        let detail = Some(inline(&digest.detail)).filter(|detail| !detail.is_empty());
        entry([heading].into_iter().chain(detail).chain(fitted(reasons, ENTRY_BYTES / 2, "\n")))
    })
}

fn rule(said: &Said) -> String {
    format!("Rule **{}**: {}", inline(&said.cause.rule), with_code(&said.sentence()))
}

fn remark((sentence, causes): &Remark) -> Vec<String> {
    [inline(sentence)]
        .into_iter()
        .chain(causes.iter().map(|it| format!("- {}", rule(it))))
        .collect()
}

fn listing(label: &str, output: &Output) -> String {
    format!("{label}:\n\n{}", fenced("text", wording::listing(output)))
}

fn failure(case: Option<&CaseResult>, findings: &[Finding]) -> String {
    let place =
        case.map_or("Outside any case".into(), |case| format!("In {}", account::place(case)));
    let Failures { problems, commands } = Failures::of(findings);
    let problems = problems.iter().flat_map(|found| {
        let causes = case.map(|case| account::causes_of(case, found)).unwrap_or_default();
        let mut blocks = remark(&(format!("✗ {}", account::problem(found)), causes));
        if let Some((expected, actual)) = found.1.comparison() {
            blocks.extend([listing("Nearest expected", expected), listing("Actual", actual)]);
        }
        blocks
    });
    let commands = commands.iter().map(|(purpose, command)| {
        format!("Command {purpose}:\n\n{}", fenced("sh", [visible(command)]))
    });
    let blocks = [
        Some(format!("#### {}", inline(&place))),
        Some(entry(problems)),
        fitted(commands, ENTRY_BYTES, "\n\n"),
    ];
    joined(blocks.into_iter().flatten(), "\n\n")
}

fn known(results: &Results, case: &CaseResult) -> Vec<String> {
    let item = |((sentence, causes), _): &(Remark, _)| {
        let rules = causes.iter().map(|said| format!(" Rule {}.", said.cause.rule));
        format!(
            "- In {}",
            inline(&format!("{}. {sentence}{}", account::place(case), joined(rules, "")))
        )
    };
    account::known_failures(results, case).iter().map(item).collect()
}

fn change(change: &Change) -> String {
    let rules = joined(change.causes.iter().map(|cause| format!(" Rule {}.", cause.rule)), "");
    let mut blocks =
        vec![inline(&format!("Case {} {}.{rules}", change.case, wording::change(change)))];
    for (label, outputs) in [("Before", &change.before), ("Now", &change.after)] {
        let outputs = outputs.iter().filter(|_| change.before != change.after).enumerate();
        blocks.extend(
            outputs.map(|(at, output)| listing(if at == 0 { label } else { "Or" }, output)),
        );
    }
    entry(blocks)
}

fn open_case(results: &Results, case: &CaseResult) -> String {
    let verdict = Some(inline(&account::verdict(results, case))).filter(|it| !it.is_empty());
    let heading = [format!("### {}", inline(&case.title))].into_iter().chain(verdict);
    joined(heading.chain([evidence(case)]).chain(findings(case)), "\n\n")
}

fn folded_case(case: &CaseResult) -> String {
    let heading = format!("#### {}", inline(&format!("{} ({})", case.title, case.name)));
    let folded = format!(
        "<details><summary>Program and outputs</summary>\n\n{}\n\n</details>",
        evidence(case)
    );
    joined([heading].into_iter().chain(findings(case)).chain([folded]), "\n\n")
}

/// The program, and what each group of runtimes prints. What was only predicted comes last, and so
/// is the first to be cut.
fn evidence(case: &CaseResult) -> String {
    let program = fenced("js", [wording::visible_block(case.code.trim_end())]);
    let outputs = case.groups.iter().flat_map(|group| {
        let ordinary = group.outputs.iter().enumerate().map(move |(index, output)| {
            let leads = index == 0 || account::was_seen(case, group, output);
            (leads, listing(&label(case, group, index), output))
        });
        let strays = account::strays(case, group).map(|(name, seen)| {
            let sightings = inline(&account::sightings(case, name, seen));
            let label =
                format!("On **{}**, outside its set ({sightings})", inline(&name.to_string()));
            (true, listing(&label, &seen.output))
        });
        ordinary.chain(strays)
    });
    let mut outputs: Vec<_> = outputs.collect();
    outputs.sort_by_key(|(leads, _)| !leads);
    entry([program].into_iter().chain(outputs.into_iter().map(|(_, block)| block)))
}

fn label(case: &CaseResult, group: &Group, index: usize) -> String {
    let mut label = format!("On **{}**", inline(&wording::members(group)));
    if group.outputs.len() > 1 {
        label += &format!(", output {} of {}", index + 1, group.outputs.len());
    }
    let frequencies = wording::frequencies(case, group, &group.outputs[index]);
    if !frequencies.is_empty() {
        label += &format!(" ({})", inline(&frequencies.join("; ")));
    }
    label
}

/// How and why the runtimes differ, and what limits the answer.
fn findings(case: &CaseResult) -> Option<String> {
    let differences = account::differences(case);
    let notes = account::notes(case).into_iter().map(|note| inline(&note) + ".");
    let races =
        case.groups.iter().flat_map(|group| group.races.iter().map(move |race| (group, race)));
    let races = races.map(|(group, race)| {
        let lines = joined(race.lines.iter().map(|line| format!("“{}”", line.text)), ", ");
        let why = race.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        inline(&format!("On {}, the lines {lines} race{why}.", wording::members(group)))
    });
    fitted(differences.iter().flat_map(remark).chain(races).chain(notes), ENTRY_BYTES, "\n\n")
}

fn myths(case: &CaseResult) -> impl Iterator<Item = String> {
    case.myths().map(|claim| {
        let place = claim.line.map_or(case.name.clone(), |line| format!("{}:{line}", case.path));
        format!("- {}", inline(&format!("{} ({place})", account::myth(claim))))
    })
}
