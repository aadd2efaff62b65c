//! What the page of one case needs.

use super::traces;
use crate::output::{Output, RuntimeName};
use crate::report::wording;
use crate::results::{CaseResult, Change, ClaimResult, Difference, Finding, Group, Observed};
use crate::text::counted;
use serde_json::{Value, json};

pub fn of(case: &CaseResult, changes: &[&Change]) -> Value {
    let (traces, pair) = traces::of(case);
    json!({
        "path": case.path,
        "source": case.source,
        "about": case.about,
        "findings": Value::from_iter(case.findings.iter().map(finding)),
        "groups": Value::from_iter(case.groups.iter().map(|it| group(case, it))),
        "notes": wording::caveats(case),
        "differences": Value::from_iter(case.divergences.iter().map(difference)),
        "strays": strays(case),
        "changes": Value::from_iter(changes.iter().map(|it| change(it))),
        "claims": Value::from_iter(case.claims.iter().map(claim)),
        "traces": traces,
        "pair": pair,
    })
}

pub fn finding(finding: &Finding) -> Value {
    let comparison = finding.problem.comparison().map(|(expected, actual)| {
        [column("Nearest expected", [expected]), column("Actual", [actual])]
    });
    json!({"text": finding.to_string(), "comparison": comparison, "command": finding.command})
}

/// The likeliest output of a group that some other group lacks, so that a difference is on view.
pub fn telling_output(case: &CaseResult, group: &Group) -> usize {
    let is_shared = |output| case.groups.iter().all(|other| other.outputs.contains(output));
    group.outputs.iter().position(|output| !is_shared(output)).unwrap_or(0)
}

fn output(output: &Output, notes: Vec<String>) -> Value {
    json!({"lines": output.lines, "ending": wording::unusual_ending(output), "notes": notes})
}

fn column<'a>(heading: &str, outputs: impl IntoIterator<Item = &'a Output>) -> Value {
    let outputs = outputs.into_iter().map(|it| output(it, Vec::new()));
    json!({"heading": heading, "outputs": Value::from_iter(outputs)})
}

fn group(case: &CaseResult, group: &Group) -> Value {
    let outputs = group.outputs.iter().map(|it| output(it, wording::frequencies(case, group, it)));
    json!({
        "heading": wording::members(group),
        "outputs": Value::from_iter(outputs),
        "chosen": telling_output(case, group),
    })
}

fn difference(difference: &Difference) -> Value {
    let causes = difference.causes.iter().map(|cause| {
        json!({
            "rule": cause.rule,
            "sentences": [(&difference.first, &cause.first), (&difference.second, &cause.second)],
            "changed": cause.changed_in.as_ref().map(|version| format!("changed in {version}")),
        })
    });
    json!({"summary": wording::difference(difference), "causes": Value::from_iter(causes)})
}

/// What real runtimes printed that is not in their set, each beside the set.
fn strays(case: &CaseResult) -> Vec<Value> {
    let beside_set = |group: &Group, name: &RuntimeName| {
        let seen = case.runtimes.get(name)?.outputs.iter();
        let strays: Vec<_> =
            seen.filter(|it| !group.outputs.contains(&it.output)).map(stray).collect();
        let seen = (!strays.is_empty())
            .then(|| json!({"heading": format!("Seen on {name}"), "outputs": strays}))?;
        Some(json!([column("Ordinary", &group.outputs), seen]))
    };
    let members = case.groups.iter().flat_map(|it| it.runtimes.iter().map(move |name| (it, name)));
    members.filter_map(|(group, name)| beside_set(group, name)).collect()
}

fn stray(seen: &Observed) -> Value {
    let runs = seen.count.map(|count| counted(count, "run"));
    let stall = seen.stall_ms.map(|ms| format!("needs a stall of {ms} ms"));
    output(&seen.output, runs.into_iter().chain(stall).collect())
}

fn change(change: &Change) -> Value {
    let sides =
        [("Before", &change.before_on, &change.before), ("Now", &change.after_on, &change.after)];
    sides
        .into_iter()
        .map(|(when, name, outputs)| column(&format!("{when}, on {name}"), outputs))
        .collect()
}

fn claim(claim: &ClaimResult) -> Value {
    let exit = claim.exit.map(|code| format!("[exit {code}]"));
    json!({
        "says": claim.says,
        "about": claim.about,
        "prints": Vec::from_iter(claim.prints.iter().chain(&exit)),
        "holds": Vec::from_iter(&claim.holds),
        "myth": claim.myth,
    })
}
