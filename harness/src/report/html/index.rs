//! What the overview needs: the verdict, digests, scores and one row of the matrix for each case.

use super::detail;
use crate::output::RuntimeName;
use crate::report::account::{self, Failures};
use crate::report::digest::{self, Digest, Reason};
use crate::report::wording;
use crate::results::{CaseResult, Change, Conformance, Problem, Results, Score, Tally, Verdict};
use serde_json::{Map, Value, json};
use std::collections::{BTreeSet, HashMap};

/// Digests, each with the value of the filter that picks its cases.
type Keyed<'a> = Vec<(String, Digest<'a>)>;

struct Digests<'a> {
    pairs: Keyed<'a>,
    changes: Keyed<'a>,
    misses: Keyed<'a>,
}

pub fn of(results: &Results) -> Value {
    fn keyed(all: Vec<Digest>, key: fn([&RuntimeName; 2]) -> String) -> Keyed {
        all.into_iter().map(|digest| (key(digest.sides), digest)).collect()
    }
    let digests = Digests {
        pairs: keyed(digest::pairs(results), |[a, b]| format!("{a},{b}")),
        changes: keyed(digest::changes(results), |[before, now]| format!("{before}..{now}")),
        misses: keyed(digest::misses(results), |[_, runtime]| runtime.to_string()),
    };
    let columns = columns(results);
    let cases = results.cases.iter().zip(unique_ids(&results.cases)).enumerate();
    let rows = cases.map(|(index, (case, id))| row(index, case, &id, &columns, &digests));
    let runtimes = results
        .runtimes
        .iter()
        .filter(|(name, info)| columns.contains(name) || info.missing.is_some());
    let all = [&digests.misses, &digests.changes, &digests.pairs].into_iter().flatten();
    let causes = all.flat_map(|(_, digest)| &digest.reasons).filter_map(|reason| reason.cause);
    let of_cases = results.cases.iter().flat_map(account::differences).flat_map(|remark| remark.1);
    let rules = of_cases.chain(causes).map(|said| (said.cause.rule.clone(), detail::cause(&said)));
    let mut findings =
        results.cases.iter().flat_map(|case| &case.findings).chain(&results.findings);
    json!({
        "headline": wording::headline(results),
        "passed": results.passed(),
        "runtimes": Value::from_iter(runtimes.map(|(name, info)| json!([name, wording::versions(info)]))),
        "failures": detail::failures(None, &results.findings),
        "failsOnlyToConform": !results.passed()
            && findings.all(|it| matches!(it.problem, Problem::Nonconforming { .. })),
        "scores": Value::from_iter(results.scores.iter().map(score)),
        "misses": cards(&digests.misses, "misses"),
        "changes": results.changes.as_ref().map(|_| cards(&digests.changes, "pair")),
        "pairs": cards(&digests.pairs, "pair"),
        "rules": Map::from_iter(rules),
        "columns": columns,
        "rows": Value::from_iter(rows),
    })
}

fn cards(digests: &Keyed, filter: &str) -> Value {
    let card = |(key, digest): &(String, Digest)| {
        let reason = |it: &Reason| {
            let cause = it.cause.as_ref().map(detail::cause);
            json!({"name": it.name, "count": it.count, "cause": cause, "note": digest.stand_in(it)})
        };
        json!({
            "sides": digest.sides,
            "heading": digest.heading,
            "detail": digest.detail,
            "filter": {filter: key},
            "reasons": Value::from_iter(digest.reasons.iter().map(reason)),
        })
    };
    digests.iter().map(card).collect()
}

pub fn changes_by_case(results: &Results) -> HashMap<&str, Vec<&Change>> {
    let mut by_case = HashMap::<_, Vec<_>>::new();
    for change in results.changes.iter().flatten() {
        by_case.entry(change.case.as_str()).or_default().push(change);
    }
    by_case
}

/// Every real runtime that was there, and each reference that answered in a real one's place.
fn columns(results: &Results) -> BTreeSet<&RuntimeName> {
    let present = results.runtimes.iter().filter(|(_, info)| info.missing.is_none());
    let real =
        present.map(|(name, _)| name).filter(|name| !matches!(name, RuntimeName::Reference(_)));
    let groups = results.cases.iter().flat_map(|case| &case.groups);
    real.chain(groups.flat_map(|group| &group.runtimes)).collect()
}

/// `topic/name`, with a number after it where files of one name come from several folders.
fn unique_ids(cases: &[CaseResult]) -> Vec<String> {
    let mut uses = HashMap::<String, usize>::new();
    let id = |case: &CaseResult| {
        let id = format!("{}/{}", case.topic, case.name).trim_start_matches('/').to_string();
        match *uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => id,
            count => format!("{id}/{count}"),
        }
    };
    cases.iter().map(id).collect()
}

fn row(
    index: usize,
    case: &CaseResult,
    id: &str,
    columns: &BTreeSet<&RuntimeName>,
    digests: &Digests,
) -> Value {
    let own = |all: &Keyed| {
        let reasons =
            all.iter().filter_map(|(key, it)| Some((key.clone(), it.cases.get(&index)?.clone())));
        Vec::from_iter(reasons)
    };
    let (pairs, changes, misses) =
        (own(&digests.pairs), own(&digests.changes), own(&digests.misses));
    let flags = [
        ("failing", case.failed()),
        ("known", case.is_known_failure()),
        ("changed", !changes.is_empty()),
        ("divergent", case.diverges()),
        ("undecided", case.verdict == Some(Verdict::Undecided)),
        ("racy", case.races()),
        ("myth", case.myths().next().is_some()),
    ];
    let usual =
        case.usual.iter().flat_map(|usual| &usual.difference.causes).map(|cause| &cause.rule);
    let reasons = pairs.iter().chain(&changes).chain(&misses).flat_map(|(_, reasons)| reasons);
    let scored = case.runtimes.iter().filter(|(_, result)| result.conformance.is_some());
    json!({
        "id": id,
        "name": case.name,
        "topic": case.topic,
        "title": if case.title.trim().is_empty() { &case.name } else { &case.title },
        "code": case.code,
        "verdict": case.verdict,
        "flags": Value::from_iter(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0)),
        "failure": Failures::of(&case.findings).problems.first().map(account::problem),
        "myths": Value::from_iter(case.myths().map(account::myth)),
        "reasons": BTreeSet::from_iter(reasons.chain(usual)),
        "pairs": Value::from_iter(pairs.iter().chain(&changes).cloned()),
        "misses": Value::from_iter(misses.iter().cloned()),
        "scored": Vec::from_iter(scored.map(|(name, _)| name)),
        "cells": Value::from_iter(columns.iter().map(|column| cell(case, column))),
    })
}

fn cell(case: &CaseResult, column: &RuntimeName) -> Value {
    let group = case.groups.iter().position(|group| group.runtimes.contains(column));
    json!({
        "group": group,
        "outputs": group.map_or(0, |group| case.groups[group].outputs.len()),
        "failed": case.findings.iter().filter_map(|it| it.runtime.as_ref()).any(|name| name.speaks_for(column)),
        "known": case.runtimes.get(column).is_some_and(|it| it.conformance == Some(Conformance::KnownFailure)),
    })
}

fn score(score: &Score) -> Value {
    let tally =
        |it: &Tally| json!({"passed": it.passed, "total": it.total, "text": it.to_string()});
    json!({
        "runtime": score.runtime,
        "target": score.target,
        "overall": tally(&score.overall),
        "topics": Vec::from_iter(score.topics.iter().map(|(topic, it)| (topic, tally(it)))),
    })
}
