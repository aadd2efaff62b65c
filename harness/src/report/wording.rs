//! Sentences that several formats share. They may hold users' text, so each format escapes them.

use crate::explain::Cause;
use crate::output::{Output, RuntimeName};
use crate::results::{CaseResult, Change, Difference, DifferenceKind, Group, Results, RuntimeInfo};
use crate::text::{counted, joined, visible};
use crate::verdict;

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
    let (cases, divergent) = (counted(summary.cases, "case"), summary.divergent);
    if summary.failed > 0 {
        format!("Failed: {} of {cases}", summary.failed)
    } else if !results.passed() {
        format!("Failed: {} outside any case", counted(results.findings.len(), "problem"))
    } else if summary.skipped == summary.cases {
        format!("Nothing ran: {cases} skipped")
    } else {
        let (verdict, subject) = if results.checked { ("Passed: ", "the") } else { ("", "The") };
        let finding = match (divergent, summary.cases) {
            (0, 1) => "agree".into(),
            (0, _) => format!("agree on {cases}"),
            (_, 1) => "diverge".into(),
            _ => format!("diverge on {divergent} of {cases}"),
        };
        format!("{verdict}{subject} runtimes {finding}")
    }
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

/// How often each real runtime of the group printed this output.
pub fn frequencies(case: &CaseResult, group: &Group, output: &Output) -> Vec<String> {
    let frequency = |name: &RuntimeName| {
        let result = case.runtimes.get(name).filter(|result| result.runs() > 0)?;
        let runs = counted(result.runs(), "run");
        Some(match result.count_of(output) {
            0 => format!("{name}: not seen in {runs}"),
            count => format!("{name}: {count} of {runs}"),
        })
    };
    group.runtimes.iter().filter_map(frequency).collect()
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
    }
    caveats
}

/// How two runtimes differ.
pub fn difference(difference: &Difference) -> String {
    let Difference { first, second, kind, overlap, causes } = difference;
    let what = match kind {
        DifferenceKind::Order => "print the same lines in another order",
        DifferenceKind::Text => "print different text",
        DifferenceKind::Ending => "end differently",
        DifferenceKind::MissingApi => "differ because one lacks an API or a piece of syntax",
    };
    let overlap = if *overlap { " On some runs they agree." } else { "" };
    let is_unexplained = causes.is_empty() && *kind != DifferenceKind::MissingApi;
    let unexplained = if is_unexplained { " No modelled rule explains it." } else { "" };
    format!("{first} and {second} {what}.{overlap}{unexplained}")
}

/// What each side does under one rule, and the version that changed it.
pub fn cause(difference: &Difference, cause: &Cause) -> String {
    let (first, second) = (&difference.first, &difference.second);
    let changed = cause.changed_in.as_ref().map(|version| format!(" Changed in {version}."));
    format!("{first} {}; {second} {}.{}", cause.first, cause.second, changed.unwrap_or_default())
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
