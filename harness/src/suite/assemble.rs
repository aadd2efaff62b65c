//! Turns one case's cells into its result.

use super::Cell;
use crate::case::{Claim, Truth};
use crate::expected::Origin;
use crate::explain;
use crate::output::{Host, Output, RuntimeName};
use crate::results::{
    CaseResult, ClaimResult, Conformance, Difference, Finding, Group, Problem, RuntimeResult,
};
use crate::verdict;

pub(super) fn case_result(cells: &[Cell]) -> CaseResult {
    let case = &cells[0].item.case;
    let mut result = CaseResult::blank(case);
    result.findings.extend(file_problem(&cells[0]).map(Finding::from));
    for cell in cells {
        add_runtimes(cell, &mut result);
    }
    let sets: Vec<_> = cells.iter().filter_map(|cell| Some((cell, set_of(cell)?))).collect();
    for claim in &case.claims {
        let judged = judge_claim(claim, &sets, &mut result.findings);
        result.claims.push(judged);
    }
    result.groups = verdict::group(sets.into_iter().map(|(cell, set)| (cell.label(), set)));
    for (index, first) in result.groups.iter().enumerate() {
        let later = &result.groups[index + 1..];
        result.divergences.extend(later.iter().map(|second| difference(first, second, cells)));
    }
    result
}

fn file_problem(cell: &Cell) -> Option<Problem> {
    let path = || cell.item.expected_path.display().to_string();
    match &cell.item.expected {
        _ if !cell.options.purpose.compares() => None,
        None => (!cell.options.unblessed).then(|| Problem::MissingExpected { path: path() }),
        Some(expected) if expected.is_for(&cell.item.case.program) => None,
        Some(_) => Some(Problem::StaleExpected { path: path() }),
    }
}

fn add_runtimes(cell: &Cell, result: &mut CaseResult) {
    let subject = cell.subject;
    let other_host = || {
        RuntimeResult::skipped(match subject.host {
            Host::Node => "the case needs a browser",
            Host::Browser => "the case needs Node",
        })
    };
    if let Some(name) = subject.reference_name() {
        result.runtimes.insert(
            name,
            cell.reference_result().map_or_else(other_host, |found| found.into_owned()),
        );
    }
    if let Some(problem) = cell.entry_problem() {
        let is_the_references = cell.is_modelled() && matches!(problem, Problem::SetChanged { .. });
        let name = subject.reference_name().filter(|_| is_the_references);
        result.findings.push(Finding::on(name.as_ref().unwrap_or(&subject.name), problem));
    }
    if subject.is_reference() {
        return;
    }
    let (conformance, problem) =
        if cell.conforms() { conformance(cell) } else { (None, cell.problem.clone()) };
    let real = match (&subject.missing, &problem) {
        _ if !cell.applies() => other_host(),
        (Some(why), _) => RuntimeResult::skipped(why.to_string()),
        (_, Some(fault)) if cell.real.outputs.is_empty() => {
            RuntimeResult::skipped(fault.to_string())
        }
        _ if cell.real.outputs.is_empty() => {
            RuntimeResult::skipped(format!("nothing is blessed for {}", subject.key().runtime()))
        }
        _ => RuntimeResult { conformance, ..cell.real.clone() },
    };
    result.runtimes.insert(subject.name.clone(), real);
    result.findings.extend(problem.map(|problem| Finding::on(&subject.name, problem)));
}

fn conformance(cell: &Cell) -> (Option<Conformance>, Option<Problem>) {
    match (&cell.problem, cell.known_failure()) {
        (fault @ Some(Problem::Fault { .. }), _) => (None, fault.clone()),
        (fixed @ Some(Problem::Fixed { .. }), _) => (Some(Conformance::Fixed), fixed.clone()),
        (_, Some(_)) => (Some(Conformance::KnownFailure), None),
        (None, None) => (Some(Conformance::Pass), None),
        (Some(problem), None) => {
            let failure = problem.comparison().map(|(expected, actual)| Problem::Nonconforming {
                target: cell.subject.key().runtime().clone(),
                expected: expected.clone(),
                actual: actual.clone(),
            });
            (Some(Conformance::Fail), failure)
        }
    }
}

/// The set by which a subject is compared with others. Where it can, it does not depend on a sample.
fn set_of(cell: &Cell) -> Option<Vec<Output>> {
    let seen = cell.real.set();
    let set = match cell.standard() {
        _ if !cell.applies() => return None,
        _ if cell.refutes_reference() => seen,
        _ if cell.conforms()
            && (seen.is_empty() || conformance(cell).0 != Some(Conformance::Pass)) =>
        {
            seen
        }
        Some(set)
            if cell.is_modelled()
                || (cell.problem.is_none() && (set.origin == Origin::Case || !seen.is_empty())) =>
        {
            set.outputs.clone()
        }
        _ if seen.is_empty() => cell.reference_result()?.set(),
        _ => seen,
    };
    (!set.is_empty()).then_some(set)
}

fn judge_claim(
    claim: &Claim,
    sets: &[(&Cell, Vec<Output>)],
    findings: &mut Vec<Finding>,
) -> ClaimResult {
    let mut result = ClaimResult {
        says: claim.says.clone(),
        about: Vec::new(),
        prints: claim.prints(),
        exit: claim.exit,
        holds: Default::default(),
        myth: false,
    };
    // Part of a set proves nothing about a claim, and a stand-in answers only for its conformance.
    let is_whole = |cell: &Cell| match cell.problem {
        None => cell.answer.is_some() || !cell.real.outputs.is_empty(),
        Some(_) => cell.exact_profile().is_some(),
    };
    for (cell, set) in
        sets.iter().filter(|(cell, _)| is_whole(cell) && cell.subject.target.is_none())
    {
        let (name, host, product) = (cell.label(), cell.subject.host, cell.subject.product());
        let truth = verdict::truth(claim, set);
        if let Some(written) = claim.holds(host, product).filter(|written| *written != truth) {
            findings.push(Finding::on(
                &name,
                Problem::WrongHolds { says: claim.says.clone(), written, truth },
            ));
        }
        if claim.is_about(host, product) {
            result.myth |= truth != Truth::Always;
            result.about.push(name.clone());
        }
        result.holds.insert(name, truth);
    }
    result
}

/// Compares two groups through their most alike members, between which fewest rules differ.
fn difference(first: &Group, second: &Group, cells: &[Cell]) -> Difference {
    let members = |names: &[RuntimeName]| {
        cells.iter().filter(|cell| names.contains(&cell.label())).collect::<Vec<_>>()
    };
    let (firsts, seconds) = (members(&first.runtimes), members(&second.runtimes));
    let pairs = firsts.iter().rev().flat_map(|a| seconds.iter().map(move |b| (*a, *b)));
    let (a, b) = pairs
        .min_by_key(|(a, b)| {
            (a.exact_profile().and(b.exact_profile()).is_none(), a.subject.host != b.subject.host)
        })
        .expect("a group has a member");
    let mut difference =
        verdict::difference((&a.label(), &first.outputs), (&b.label(), &second.outputs));
    if let (Some(first), Some(second)) = (a.exact_profile(), b.exact_profile()) {
        difference.causes = explain::causes(&a.item.case.program, first, second);
    }
    difference
}
