//! What the HTML, Markdown and JUnit reports all say about one case, whatever their markup.

use super::digest::Said;
use super::wording;
use crate::case::Truth;
use crate::output::{Output, RuntimeName};
use crate::results::{
    CaseResult, ClaimResult, Conformance, Departure, Difference, Finding, Group, Observed,
    PrintedLine, Problem, Results, Verdict,
};
use crate::text::{counted, joined};

/// Findings as they are told: each problem once, and each command once.
#[derive(Default)]
pub struct Failures<'a> {
    /// Each problem, with the runtimes that have it.
    pub problems: Vec<(Vec<&'a RuntimeName>, &'a Problem)>,
    /// Each command, after its purpose.
    pub commands: Vec<(&'static str, &'a str)>,
}

impl<'a> Failures<'a> {
    /// Merges findings that differ only in their runtime.
    pub fn of(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut all = Self::default();
        for finding in findings {
            match all.problems.iter_mut().find(|(_, problem)| **problem == finding.problem) {
                Some((runtimes, _)) => runtimes.extend(&finding.runtime),
                None => all.problems.push((Vec::from_iter(&finding.runtime), &finding.problem)),
            }
            let command = finding.command.as_deref().map(|it| (finding.purpose_of_command(), it));
            all.commands.extend(command.filter(|command| !all.commands.contains(command)));
        }
        all
    }
}

/// A problem in one sentence.
pub fn problem((runtimes, problem): &(Vec<&RuntimeName>, &Problem)) -> String {
    match runtimes[..] {
        [] => problem.to_string(),
        _ => format!("{}: {problem}", joined(runtimes, ", ")),
    }
}

/// The rules behind a failure to conform. No other problem has any.
pub fn causes_of<'a>(
    case: &'a CaseResult,
    (runtimes, problem): &(Vec<&'a RuntimeName>, &'a Problem),
) -> Vec<Said<'a>> {
    match (problem, runtimes.first().and_then(|name| case.runtimes.get_key_value(name))) {
        (Problem::Nonconforming { target, .. }, Some((name, result))) => {
            Said::of_departure([target, name], result)
        }
        _ => Vec::new(),
    }
}

/// A sentence, and the rules behind it.
pub type Remark<'a> = (String, Vec<Said<'a>>);

/// The failures to conform that are on record.
pub fn known_failures<'a>(
    results: &'a Results,
    case: &'a CaseResult,
) -> Vec<(Remark<'a>, Option<&'a Departure>)> {
    let known =
        case.runtimes.iter().filter(|(_, it)| it.conformance == Some(Conformance::KnownFailure));
    let remarks = known.filter_map(|(name, result)| {
        let target = results.runtimes.get(name)?.conforms_to.as_ref()?;
        let sentence = format!("Known failure: {name} does not conform to {target}.");
        Some(((sentence, Said::of_departure([target, name], result)), result.departure.as_ref()))
    });
    remarks.collect()
}

/// How the runtimes diverge, differ in what is usual, or cannot be told apart.
pub fn differences(case: &CaseResult) -> Vec<Remark<'_>> {
    let diverging =
        case.divergences.iter().map(|it| (wording::difference(it) + &parting(it), Said::of(it)));
    let usual = case.usual.iter().map(|it| (wording::usual(it), Said::of(&it.difference)));
    let undecided = case.undecided.iter().map(|pair| (wording::undecided(case, pair), Vec::new()));
    diverging.chain(usual).chain(undecided).collect()
}

/// Where the outputs part, as a further sentence, if that is all that is known of the cause.
fn parting(Difference { first, second, parting, .. }: &Difference) -> String {
    let Some(parting) = parting else { return String::new() };
    let sides = [first, second].into_iter().zip(&parting.sides).map(|(name, side)| match side {
        Some(PrintedLine { text, printed_by: Some(callback) }) => {
            format!("{name} prints “{text}” from {callback}")
        }
        Some(PrintedLine { text, .. }) => format!("{name} prints “{text}”"),
        None => format!("{name} has ended"),
    });
    format!(" At line {} of the output, {}.", parting.line, joined(sides, ", and "))
}

/// Whether the case passed, if it was checked, and whether the runtimes agree.
pub fn verdict(results: &Results, case: &CaseResult) -> String {
    let outcome = match &case.skipped {
        Some(why) => Some(format!("Skipped: {why}.")),
        _ if case.failed() => Some("It fails.".into()),
        _ if case.groups.is_empty() => Some("No runtime ran it.".into()),
        _ if case.is_known_failure() => Some("It is a known failure.".into()),
        _ => results.checked.then(|| "It passes.".into()),
    };
    let comparison = case.verdict.map(|verdict| match verdict {
        Verdict::Agree if case.usual.is_empty() => "The runtimes agree.",
        Verdict::Agree => "The runtimes can print the same, but usually do not.",
        Verdict::Undecided => "Whether the runtimes agree is undecided.",
        Verdict::Diverge => "The runtimes diverge.",
    });
    joined(outcome.as_deref().into_iter().chain(comparison), " ")
}

/// Where the sets come from, and what limits the answer.
pub fn notes(case: &CaseResult) -> Vec<String> {
    wording::sources(case).into_iter().chain(wording::caveats(case)).collect()
}

/// Whether a real run on one of the group's runtimes printed the output.
pub fn was_seen(case: &CaseResult, group: &Group, output: &Output) -> bool {
    let mut results = group.runtimes.iter().filter_map(|name| case.runtimes.get(name));
    results.any(|result| result.count_of(output) > 0)
}

/// What real runtimes printed that is not in their group's set.
pub fn strays<'a>(
    case: &'a CaseResult,
    group: &'a Group,
) -> impl Iterator<Item = (&'a RuntimeName, &'a Observed)> {
    let results = group.runtimes.iter().filter_map(|name| case.runtimes.get_key_value(name));
    let seen =
        results.flat_map(|(name, result)| result.outputs.iter().map(move |seen| (name, seen)));
    seen.filter(|(_, seen)| seen.count.is_some() && !group.outputs.contains(&seen.output))
}

/// What is known of an output that is not ordinary.
pub fn oddity(seen: &Observed) -> Option<String> {
    match seen {
        Observed { undecided: true, .. } => Some("undecided: the search was cut short".into()),
        Observed { stall_ms: Some(ms), .. } => Some(format!("needs a stall of {ms} ms")),
        Observed { unexpected: true, .. } => Some("not allowed".into()),
        Observed { stalled: true, .. } => Some("needs a stall".into()),
        _ => None,
    }
}

/// How many runs printed it, or only that some did where the count is no frequency.
pub fn sightings(case: &CaseResult, name: &RuntimeName, seen: &Observed) -> String {
    let group = case.groups.iter().find(|group| group.runtimes.contains(name));
    let counts = case.runtimes.get(name).filter(|result| {
        group.map_or(result.alone, |group| wording::has_frequencies(result, group))
    });
    let sightings = match (seen.count, counts) {
        (None, _) => "predicted".into(),
        (Some(count), Some(result)) => format!("{count} of {}", counted(result.runs(), "run")),
        (Some(_), None) => "seen".into(),
    };
    joined([sightings].into_iter().chain(oddity(seen)), ", ")
}

/// `False` or `Only sometimes true`, for a claim that is a myth.
pub fn falsity(claim: &ClaimResult) -> Option<&'static str> {
    let is_never = claim.about.iter().any(|name| claim.holds.get(name) == Some(&Truth::Never));
    claim.myth.then_some(if is_never { "False" } else { "Only sometimes true" })
}

/// A myth, and where it fails.
pub fn myth(claim: &ClaimResult) -> String {
    let truths = [(Truth::Never, "false"), (Truth::Sometimes, "only sometimes true")];
    let parts = truths.into_iter().filter_map(|(truth, words)| {
        let names = claim.about.iter().filter(|name| claim.holds.get(name) == Some(&truth));
        let names = names.map(|name| match claim.sampled.contains(name) && truth == Truth::Never {
            true => format!("{name} (as far as seen)"),
            false => name.to_string(),
        });
        Some(joined(names, ", "))
            .filter(|names| !names.is_empty())
            .map(|names| format!("{words} on {names}"))
    });
    format!("The claim “{}” is {}", claim.says, joined(parts, ", and "))
}

/// The case's file, with the line if it is a block of an article.
pub fn place(case: &CaseResult) -> String {
    case.line.map_or_else(|| case.path.clone(), |line| format!("{}:{line}", case.path))
}
