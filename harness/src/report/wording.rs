//! Sentences that several formats share. They may hold users' text, so each format escapes them.

use crate::output::{Output, RuntimeName, Source};
use crate::results::{
    CaseResult, Change, Difference, DifferenceKind, Group, Results, RuntimeInfo, RuntimeResult,
    Summary, UsualDifference,
};
use crate::text::{counted, joined, visible};
use crate::verdict;
use std::collections::{BTreeMap, BTreeSet};

/// The most lines of one output in a listing, so that a flood cannot bury the rest of a report.
const MAX_LISTED: usize = 500;

/// Like [`visible`], but line ends and tabs stay, so that a program can still be copied and run.
pub fn visible_block(text: &str) -> String {
    let line = |line: &str| joined(line.split('\t').map(visible), "\t");
    joined(text.replace("\r\n", "\n").split('\n').map(line), "\n")
}

/// The whole run in one sentence.
pub fn headline(results: &Results) -> String {
    let summary = &results.summary;
    let cases = counted(summary.cases, "case");
    let known = results.cases.iter().filter(|case| case.is_known_failure()).count();
    let mut parts = Vec::new();
    if summary.failed > 0 && results.checked {
        parts.push(format!("Failed: {} of {cases}", summary.failed));
    } else if summary.skipped == summary.cases && results.passed() {
        return format!("Nothing ran: {cases} skipped");
    }
    match &results.findings[..] {
        [] => {}
        [only] if parts.is_empty() => parts.push(format!("Failed: {only}")),
        all if parts.is_empty() => {
            parts.push(format!("Failed: {} outside any case", counted(all.len(), "problem")))
        }
        all => parts.push(format!("{} outside any case", counted(all.len(), "problem"))),
    }
    if parts.is_empty() {
        let shards = (!results.shards.is_empty())
            .then(|| format!(" of shard {}", joined(&results.shards, " and ")));
        let passed = (summary.cases - summary.skipped).saturating_sub(known);
        let ran = counted(passed, "case") + &shards.unwrap_or_default();
        let verb = if results.checked { "Passed:" } else { "Ran" };
        parts.push(format!("{verb} {ran} on {}", joined(answering(results), ", ")));
        parts.extend(comparison(summary));
    }
    parts.extend((summary.skipped > 0).then(|| format!("{} skipped", summary.skipped)));
    parts.extend((known > 0).then(|| counted(known, "known failure")));
    let changed = results.changes.iter().flatten().map(|change| &change.case);
    let changed = BTreeSet::from_iter(changed).len();
    parts.extend((changed > 0).then(|| format!("{changed} changed since the baseline")));
    parts.join("; ")
}

fn answering(results: &Results) -> BTreeSet<&RuntimeName> {
    results.cases.iter().flat_map(|case| &case.groups).flat_map(|group| &group.runtimes).collect()
}

/// What the cases that ran on several runtimes show.
fn comparison(summary: &Summary) -> Option<String> {
    let counts = [
        ("diverge", summary.divergent),
        ("agree", summary.agreed),
        ("are undecided", summary.undecided),
    ];
    let found = counts.into_iter().filter(|(_, count)| *count > 0);
    let found = found.map(|(verb, count)| match summary.cases {
        1 => verb.to_owned(),
        _ => format!("{verb} on {count}"),
    });
    Some(joined(found, ", "))
        .filter(|found| !found.is_empty())
        .map(|found| format!("the runtimes {found}"))
}

/// A runtime's versions, or why it is not there.
pub fn versions(info: &RuntimeInfo) -> String {
    info.missing.as_ref().map_or_else(|| info.versions(), |why| format!("missing: {why}"))
}

/// The runtimes of a group.
pub fn members(group: &Group) -> String {
    joined(&group.runtimes, ", ")
}

/// How a run ended, unless it exited with code 0.
pub fn unusual_ending(output: &Output) -> Option<String> {
    (output.exit != Some(0)).then(|| verdict::ending(output))
}

/// An output's lines, then its ending in brackets if that is unusual.
pub fn listing(output: &Output) -> Vec<String> {
    let ending = unusual_ending(output).map(|ending| format!("[{ending}]"));
    let shown = output.lines.iter().take(MAX_LISTED).map(|line| visible(line).into_owned());
    let hidden = output.lines.len().saturating_sub(MAX_LISTED);
    let more = (hidden > 0).then(|| format!("[and {}]", counted(hidden, "more line")));
    shown.chain(more).chain(ending).collect()
}

/// Whether a runtime's counts are near what plain runs give. Runs side by side and forks shift a race.
pub fn has_frequencies(result: &RuntimeResult, group: &Group) -> bool {
    result.alone || (result.outputs.len() == 1 && group.outputs.len() == 1)
}

/// How often each real runtime of the group printed this output, or only whether it did.
pub fn frequencies(case: &CaseResult, group: &Group, output: &Output) -> Vec<String> {
    let frequency = |name: &RuntimeName| {
        let result = case.runtimes.get(name).filter(|result| result.runs() > 0)?;
        let runs = counted(result.runs(), "run");
        Some(match result.count_of(output) {
            0 => format!("{name}: not seen in {runs}"),
            count if has_frequencies(result, group) => format!("{name}: {count} of {runs}"),
            _ => format!("{name}: seen"),
        })
    };
    group.runtimes.iter().filter_map(frequency).collect()
}

/// Where the real runtimes' sets come from, in one sentence.
pub fn sources(case: &CaseResult) -> Option<String> {
    let mut by_source: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, result) in &case.runtimes {
        let Some(source) = result.source else { continue };
        let ended = result.explored.as_ref().is_some_and(|explored| explored.complete);
        let words = match source {
            Source::Reference => "from the reference",
            Source::Explored if ended => "explored under control",
            Source::Explored => "explored under control, but cut short",
            Source::Case => "listed by the case",
            Source::Samples => "only samples",
        };
        by_source.entry((source, words)).or_default().push(name);
    }
    let parts =
        by_source.into_iter().map(|((_, words), names)| format!("{} {words}", joined(names, ", ")));
    Some(joined(parts, "; "))
        .filter(|parts| !parts.is_empty())
        .map(|parts| format!("Sets: {parts}"))
}

/// What was seen of two runtimes that have no verdict.
pub fn undecided(case: &CaseResult, pair: &[RuntimeName; 2]) -> String {
    let seen = |name| match case.runtimes.get(name).filter(|result| result.runs() > 0) {
        Some(result) => {
            let (outputs, runs) = (result.outputs.len(), result.runs());
            format!("{name} printed {} in {}", counted(outputs, "output"), counted(runs, "run"))
        }
        None => format!("{name} has only part of a set"),
    };
    let [first, second] = pair;
    format!("Undecided between {first} and {second}: {}, and {}.", seen(first), seen(second))
}

/// How two runtimes with equal sets differ in what they usually print.
pub fn usual(found: &UsualDifference) -> String {
    let UsualDifference { first_output, second_output, difference } = found;
    let lines = first_output.lines.iter().zip(&second_output.lines);
    let shared = lines.take_while(|(a, b)| a == b).count();
    let next = |output: &Output| match output.lines.get(shared) {
        Some(line) => format!("“{line}”"),
        None => format!("[{}]", verdict::ending(output)),
    };
    let place = if first_output.lines.len() > 1 {
        format!(" as line {}", shared + 1)
    } else {
        String::new()
    };
    format!(
        "The sets are equal, but {} usually prints {}{place}, and {} {}.",
        difference.first,
        next(first_output),
        difference.second,
        next(second_output),
    )
}

/// What limits the answer: runtimes that were skipped, and searches that were cut short.
pub fn caveats(case: &CaseResult) -> Vec<String> {
    let mut caveats = Vec::new();
    for (name, result) in &case.runtimes {
        let is_skipped_for_real = |why| match name {
            RuntimeName::Reference(product) => {
                let real = case.runtimes.get(&RuntimeName::Real(*product));
                real.is_some_and(|real| real.skipped.as_ref() == Some(why))
            }
            _ => false,
        };
        if let Some(why) = result.skipped.as_ref().filter(|&why| !is_skipped_for_real(why)) {
            caveats.push(format!("{name} was skipped: {why}"));
        }
        if result.complete == Some(false) {
            caveats.push(format!("{name} was cut short, so there may be more outputs"));
        }
        caveats
            .extend(result.unexplored.iter().map(|why| format!("{name} was not explored: {why}")));
        if result.source == Some(Source::Samples)
            && result.outputs.iter().all(|seen| seen.stall_ms.is_some())
        {
            caveats.push(format!("every run on {name} needed a stall, so what it printed is shown in place of its set"));
        }
    }
    caveats
}

/// How two runtimes differ.
pub fn difference(difference: &Difference) -> String {
    let Difference { first, second, kind, overlap, rules_tried, causes, .. } = difference;
    let what = match kind {
        DifferenceKind::Order => "print the same lines in another order",
        DifferenceKind::Text => "print different text",
        DifferenceKind::Ending => "end differently",
        DifferenceKind::MissingApi => "differ because one lacks an API or a piece of syntax",
    };
    let overlap = if *overlap { " On some runs they agree." } else { "" };
    let is_unexplained = *rules_tried && causes.is_empty() && *kind != DifferenceKind::MissingApi;
    let unexplained = if is_unexplained { " No modelled rule explains it." } else { "" };
    format!("{first} and {second} {what}.{overlap}{unexplained}")
}

/// What has happened to a case since the baseline. It follows the case's name.
pub fn change(change: &Change) -> String {
    let Change { before_on, after_on, .. } = change;
    let what = if change.before == change.after {
        format!("has the same outputs on {after_on}")
    } else if change.before.is_empty() {
        format!("is new on {after_on}")
    } else if change.after.is_empty() {
        format!("is gone from {before_on}")
    } else if before_on == after_on {
        format!("has other outputs on {after_on}")
    } else {
        format!("has other outputs on {after_on} than on {before_on}")
    };
    match (change.failed_before, change.failed_after) {
        (false, true) => format!("{what}, and now fails"),
        (true, false) => format!("{what}, and no longer fails"),
        _ => what,
    }
}
