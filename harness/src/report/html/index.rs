//! What the overview needs: the verdict, scores, changes and one row of the matrix for each case.

use super::detail;
use crate::output::RuntimeName;
use crate::report::wording;
use crate::results::{CaseResult, Change, DifferenceKind, Results, Score, Tally};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

pub fn of(results: &Results) -> Value {
    let columns = columns(results);
    let ids = unique_ids(&results.cases);
    let changed = changes_by_case(results);
    let cases = || results.cases.iter().zip(&ids);
    let rows = cases().map(|(case, id)| row(case, id, &columns, changed.contains_key(&*case.name)));
    let id_of: HashMap<_, _> = cases().map(|(case, id)| (&case.name, id)).collect();
    let change = |change: &Change| json!({"id": id_of.get(&change.case), "name": change.case, "text": wording::change(change)});
    let runtimes = results
        .runtimes
        .iter()
        .filter(|(name, info)| columns.contains(name) || info.missing.is_some());
    json!({
        "headline": wording::headline(results),
        "passed": results.passed(),
        "runtimes": Value::from_iter(runtimes.map(|(name, info)| json!([name, wording::versions(info)]))),
        "findings": Value::from_iter(results.findings.iter().map(detail::finding)),
        "scores": Value::from_iter(results.scores.iter().map(score)),
        "changes": results.changes.as_ref().map(|all| Value::from_iter(all.iter().map(change))),
        "columns": columns,
        "rows": Value::from_iter(rows),
    })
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

fn row(case: &CaseResult, id: &str, columns: &BTreeSet<&RuntimeName>, changed: bool) -> Value {
    let flags = [
        ("divergent", case.diverges()),
        ("racy", case.races()),
        ("myth", case.myths().next().is_some()),
        ("failing", case.failed()),
        ("changed", changed),
    ];
    let causes = case.divergences.iter().flat_map(|difference| &difference.causes);
    json!({
        "id": id,
        "name": case.name,
        "topic": case.topic,
        "title": if case.title.trim().is_empty() { &case.name } else { &case.title },
        "code": case.code,
        "flags": Value::from_iter(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0)),
        "rules": BTreeSet::from_iter(causes.map(|cause| &cause.rule)),
        "kinds": BTreeSet::from_iter(case.divergences.iter().map(|it| kind(it.kind))),
        "cells": Value::from_iter(columns.iter().map(|column| cell(case, column))),
    })
}

fn kind(kind: DifferenceKind) -> String {
    match kind {
        DifferenceKind::MissingApi => kind.to_string(),
        _ => format!("different {kind}"),
    }
}

fn cell(case: &CaseResult, column: &RuntimeName) -> Value {
    let group = case.groups.iter().position(|group| group.runtimes.contains(column));
    json!({
        "group": group,
        "outputs": group.map_or(0, |group| case.groups[group].outputs.len()),
        "failed": case.findings.iter().filter_map(|it| it.runtime.as_ref()).any(|name| name.speaks_for(column)),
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
