//! What the page of one case needs.

use super::traces;
use crate::output::{Output, RuntimeName};
use crate::report::account::{self, Failures, Remark};
use crate::report::{digest::Said, wording};
use crate::results::{
    CaseResult, Change, ClaimResult, Departure, Finding, Group, Observed, Results,
};
use serde_json::{Value, json};

pub fn of(results: &Results, case: &CaseResult, changes: &[&Change]) -> Value {
    let (traces, pair) = traces::of(case);
    json!({
        "path": account::place(case),
        "file": case.file,
        "source": case.source,
        "about": case.about,
        "verdict": account::verdict(results, case),
        "failures": failures(Some(case), &case.findings),
        "known": Value::from_iter(account::known_failures(results, case).iter().map(known)),
        "groups": Value::from_iter(case.groups.iter().map(|it| group(case, it))),
        "notes": account::notes(case),
        "differences": Value::from_iter(account::differences(case).iter().map(remark)),
        "races": Value::from_iter(case.groups.iter().flat_map(races)),
        "strays": Value::from_iter(case.groups.iter().filter_map(|it| strays(case, it))),
        "changes": Value::from_iter(changes.iter().map(|it| change(it))),
        "claims": Value::from_iter(case.claims.iter().map(claim)),
        "aboutTraces": traces::about(case),
        "traces": traces,
        "pair": pair,
    })
}

pub fn failures(case: Option<&CaseResult>, findings: &[Finding]) -> Value {
    let Failures { problems, commands } = Failures::of(findings);
    let problems = problems.iter().map(|found| {
        let comparison = found.1.comparison().map(|(expected, actual)| against(expected, actual));
        let causes = case.into_iter().flat_map(|case| account::causes_of(case, found));
        let causes = Value::from_iter(causes.map(|it| cause(&it)));
        json!({"text": account::problem(found), "comparison": comparison, "causes": causes})
    });
    json!({"problems": Value::from_iter(problems), "commands": commands})
}

fn against(expected: &Output, actual: &Output) -> Value {
    json!([column("Nearest expected", [expected]), column("Actual", [actual])])
}

fn known((said, departure): &(Remark, Option<&Departure>)) -> Value {
    let mut card = remark(said);
    card["columns"] = departure.map(|it| against(&it.expected, &it.actual)).into();
    card
}

pub fn cause(Said { of, cause }: &Said) -> Value {
    json!({
        "rule": cause.rule,
        "sentences": [(of[0], &cause.first), (of[1], &cause.second)],
        "changed": cause.changed_in.as_ref().map(|version| format!("changed in {version}")),
    })
}

fn remark((summary, causes): &Remark) -> Value {
    json!({"summary": summary, "causes": Value::from_iter(causes.iter().map(cause))})
}

/// The output to show first: one that some other group lacks, so that a difference is on view, and
/// among those one that was really printed.
pub fn telling_output(case: &CaseResult, group: &Group) -> usize {
    let rank = |&index: &usize| {
        let output = &group.outputs[index];
        let is_shared = case.groups.iter().all(|other| other.outputs.contains(output));
        (is_shared, !account::was_seen(case, group, output))
    };
    (0..group.outputs.len()).min_by_key(rank).unwrap_or(0)
}

fn output(output: &Output, notes: Vec<String>, seen: bool) -> Value {
    json!({"lines": output.lines, "ending": wording::unusual_ending(output), "notes": notes, "seen": seen})
}

fn column<'a>(heading: &str, outputs: impl IntoIterator<Item = &'a Output>) -> Value {
    let outputs = outputs.into_iter().map(|it| output(it, Vec::new(), false));
    json!({"heading": heading, "outputs": Value::from_iter(outputs)})
}

fn group(case: &CaseResult, group: &Group) -> Value {
    let described =
        |it| output(it, wording::frequencies(case, group, it), account::was_seen(case, group, it));
    json!({
        "heading": wording::members(group),
        "outputs": Value::from_iter(group.outputs.iter().map(described)),
        "chosen": telling_output(case, group),
    })
}

fn races(group: &Group) -> impl Iterator<Item = Value> {
    group.races.iter().map(|race| {
        let lines = Vec::from_iter(race.lines.iter().map(|line| &line.text));
        json!({"runtimes": wording::members(group), "why": race.why, "lines": lines})
    })
}

/// What real runtimes printed outside the group's set, beside that set, unless a failure shows it.
fn strays(case: &CaseResult, group: &Group) -> Option<Value> {
    let comparisons = || case.findings.iter().filter_map(|finding| finding.problem.comparison());
    let is_new =
        |(_, seen): &(_, &Observed)| comparisons().all(|(_, actual)| *actual != seen.output);
    let stray = |(name, seen): (&RuntimeName, &Observed)| {
        output(
            &seen.output,
            vec![format!("{name}: {}", account::sightings(case, name, seen))],
            true,
        )
    };
    let strays: Vec<_> = account::strays(case, group).filter(is_new).map(stray).collect();
    let seen = (!strays.is_empty()).then(|| json!({"heading": "Seen", "outputs": strays}))?;
    Some(json!([column("Ordinary", &group.outputs), seen]))
}

fn change(change: &Change) -> Value {
    let Change { before_on, after_on, before, after, causes, .. } = change;
    let sentence = format!("It {}.", wording::change(change));
    let mut card = remark(&(sentence, Said::all([before_on, after_on], causes)));
    let side = |when, name, own: &[Output], other: &[Output]| {
        let mut side = column(&format!("{when}, on {name}"), own);
        side["chosen"] = own.iter().position(|it| !other.contains(it)).unwrap_or(0).into();
        side
    };
    card["columns"] =
        json!([side("Before", before_on, before, after), side("Now", after_on, after, before)]);
    card
}

fn claim(claim: &ClaimResult) -> Value {
    let exit = claim.exit.map(|code| format!("[exit {code}]"));
    json!({
        "says": claim.says,
        "about": claim.about,
        "prints": Vec::from_iter(claim.prints.iter().chain(&exit)),
        "order": claim.order,
        "holds": Vec::from_iter(&claim.holds),
        "sampled": claim.sampled,
        "myth": account::falsity(claim),
    })
}
