//! Turns evidence into results, by asking `verdict` about each part.

use super::job::Evidence;
use super::{Options, Progress, Purpose, Subject, compare, schedule};
use crate::case::Case;
use crate::output::{Host, Output, Set, Trace};
use crate::results::{
    CaseResult, Departure, DifferenceKind, Explored, Finding, Observed, Problem, Results,
    RuntimeResult,
};
use crate::verdict::{self, Seen, Standing};
use crate::{explain, reference};
use rayon::prelude::*;

pub(super) fn results(
    all: &[Evidence],
    subjects: &[Subject],
    options: &Options,
    progress: &dyn Progress,
) -> Results {
    let rows = all.par_chunks(subjects.len().max(1)).with_max_len(1);
    progress.begin("comparing", rows.len());
    let cases = schedule::pool(options.jobs.get().min(rows.len()))
        .install(|| rows.map(case_result).inspect(|_| progress.step()).collect());
    Results::new(options.purpose != Purpose::Show, Subject::infos(subjects), cases, Vec::new())
}

/// What each runtime and reference made of a case, before they are compared.
pub(super) fn runtimes_of(row: &[Evidence]) -> CaseResult {
    let mut result = CaseResult::blank(&row[0].job.item.case);
    result.findings.extend(file_problem(&row[0]).map(Finding::from));
    for evidence in row {
        add_reference(evidence, &mut result);
        if !evidence.job.subject.is_reference() {
            add_real(evidence, &mut result);
        }
    }
    result
}

fn case_result(row: &[Evidence]) -> CaseResult {
    let (case, mut result) = (&row[0].job.item.case, runtimes_of(row));
    compare::add_comparisons(row, &mut result);
    if case.is_excerpt {
        let skipped = why_a_fragment(case, &result);
        return if skipped.is_some() {
            CaseResult { skipped, ..CaseResult::blank(case) }
        } else {
            result
        };
    }
    match load_problem(case, &result) {
        Some(problem) => CaseResult { findings: vec![problem.into()], ..CaseResult::blank(case) },
        None => result,
    }
}

/// Why an article's block runs nowhere, unless that is what the article says of it.
fn why_a_fragment(case: &Case, result: &CaseResult) -> Option<String> {
    if let Some(flaw) = &case.flaw {
        return Some(flaw.message.clone());
    }
    let is_judged = result.claims.iter().any(|claim| !claim.holds.is_empty());
    let lacks = result.groups.iter().map(|group| verdict::lacks(&group.outputs).pop_first());
    let lack = lacks.collect::<Option<Vec<_>>>()?.pop().filter(|_| !is_judged)?;
    Some(lack.trim_start_matches("Uncaught ").into())
}

fn load_problem(case: &Case, result: &CaseResult) -> Option<Problem> {
    let outputs = result.groups.iter().flat_map(|group| &group.outputs);
    let name = verdict::missing_module(outputs).filter(|_| !case.may_not_load())?;
    let flaw = case.program.flaw_of_missing(name);
    let (path, line) = case.place_of(&flaw);
    let message = format!("{}; {}", flaw.message, flaw.help);
    Some(Problem::DidNotLoad { path: path.display().to_string(), line, message })
}

fn file_problem(Evidence { job, .. }: &Evidence) -> Option<Problem> {
    let path = || job.item.expected_path.display().to_string();
    match &job.item.expected {
        _ if !job.options.purpose.compares() => None,
        None => (!job.options.unblessed).then(|| Problem::MissingExpected { path: path() }),
        Some(expected) if expected.is_for(&job.item.case) => None,
        Some(_) => Some(Problem::StaleExpected { path: path() }),
    }
}

/// What is wrong with the subject's entry in the expected file.
pub(super) fn entry_problem(Evidence { job, sets, .. }: &Evidence) -> Option<Problem> {
    let has_file = job.options.purpose.compares() && job.item.expected.is_some();
    // Only the reference can say what the release that an entry speaks for would print.
    let is_of_another_release = job.subject.product().is_some_and(|it| it != it.newest())
        && sets.newest.is_none()
        && sets.modelled().is_none();
    let is_unblessed = job.entry().is_none() || is_of_another_release;
    let is_excused = job.conforms() || (job.options.unblessed && is_unblessed);
    if !has_file || !job.applies() || is_excused {
        return None;
    }
    let silence =
        job.profile().map(|_| sets.refusal.as_deref().unwrap_or("its search was cut short"));
    verdict::against_entry(
        job.entry(),
        sets.newest.as_ref().or(sets.answer()),
        silence,
        job.real().is_some(),
        &job.item.expected_path,
    )
}

/// What is wrong with the real runs, for the purpose at hand.
pub(super) fn problem(evidence: &Evidence) -> Option<Problem> {
    let Evidence { job, sets, runs, problem, .. } = evidence;
    let purpose = job.options.purpose;
    let of_runs = || match (sets.standard(), purpose) {
        (None, Purpose::Bless) => runs.problem_as_samples(),
        (None, _) => None,
        (Some(set), _) => match runs.problem(set)? {
            Problem::Undecided { .. } if purpose == Purpose::Show && !set.complete => None,
            Problem::PersistentStall { .. } if runs.reruns.is_empty() && !job.conforms() => None,
            Problem::PersistentStall { .. } if purpose == Purpose::Show => None,
            Problem::PersistentStall { expected, actual, .. } if purpose == Purpose::Bless => {
                Some(Problem::Slow { expected, actual })
            }
            problem => Some(problem),
        },
    };
    problem.clone().or_else(of_runs)
}

fn other_host(host: Host) -> RuntimeResult {
    RuntimeResult::skipped(match host {
        Host::Node => "the case needs a browser",
        Host::Browser => "the case needs Node",
    })
}

fn with_traces(outputs: &[Output], traces: &[Option<Trace>], options: &Options) -> Vec<Observed> {
    let traces = traces.iter().filter(|_| options.traces).cloned().chain(std::iter::repeat(None));
    let observed = |(output, trace): (&Output, _)| Observed { trace, ..output.clone().into() };
    outputs.iter().zip(traces).map(observed).collect()
}

fn add_reference(evidence: &Evidence, result: &mut CaseResult) {
    let Evidence { job, sets, .. } = evidence;
    let name = job.subject.reference_name();
    if let Some(name) = &name {
        let own = match (&sets.predicted, &sets.refusal) {
            (Some(Set { outputs, complete, .. }), _) => RuntimeResult {
                complete: Some(*complete),
                outputs: with_traces(outputs, &sets.predicted_traces, job.options),
                ..RuntimeResult::default()
            },
            (None, Some(why)) => RuntimeResult::skipped(why),
            (None, None) => other_host(job.subject.host),
        };
        result.runtimes.insert(name.clone(), own);
    }
    if let Some(problem) = entry_problem(evidence) {
        let is_the_references =
            sets.modelled().is_some() && matches!(problem, Problem::SetChanged { .. });
        let name = name.filter(|_| is_the_references);
        result.findings.push(Finding::on(name.as_ref().unwrap_or(&job.subject.name), problem));
    }
}

fn add_real(evidence: &Evidence, result: &mut CaseResult) {
    let Evidence { job, sets, runs, forked, alone, .. } = evidence;
    let (subject, target) = (job.subject, job.subject.key());
    let is_page = job.real().is_some_and(|real| real.info().host == Host::Browser);
    let may_need_node = job.conforms() && is_page && subject.host == Host::Node;
    if let Some(name) =
        runs.all().filter(|_| may_need_node).find_map(|seen| verdict::needs_node(&seen.output))
    {
        result.runtimes.insert(
            subject.name.clone(),
            RuntimeResult::skipped(format!("the case needs Node's {name}")),
        );
        return;
    }
    let found = problem(evidence);
    let departure =
        found.as_ref().filter(|_| job.conforms()).and_then(|it| departure(evidence, it));
    let (conformance, problem) = match found {
        found if job.conforms() => {
            verdict::conformance(found, job.known_failure(), target.runtime())
        }
        found => (None, found),
    };
    // `run` passes or fails nothing, so there a rerun is a run like any other.
    let (seen, reruns) = match job.options.purpose {
        Purpose::Show => (runs.distinct(), 0),
        _ => (runs.planned.clone(), runs.reruns.len() as u32),
    };
    let real = match (&subject.missing, &problem) {
        _ if !job.applies() => other_host(subject.host),
        (Some(why), _) => RuntimeResult::skipped(why.to_string()),
        (_, Some(fault)) if seen.is_empty() => RuntimeResult::skipped(fault.to_string()),
        _ if seen.is_empty() => {
            RuntimeResult::skipped(format!("no whole set is blessed for {}", target.runtime()))
        }
        _ => RuntimeResult {
            outputs: seen.into_iter().map(observed).collect(),
            reruns,
            forked: *forked,
            alone: *alone,
            explored: sets.explored.as_ref().map(|(set, _)| Explored {
                complete: set.complete,
                outputs: with_traces(&set.outputs, &sets.explored_traces, job.options),
            }),
            unexplored: sets.unexplored.clone(),
            conformance,
            departure,
            ..RuntimeResult::default()
        },
    };
    result.runtimes.insert(subject.name.clone(), real);
    result.findings.extend(problem.map(|problem| Finding::on(&subject.name, problem)));
}

fn departure(Evidence { job, .. }: &Evidence, problem: &Problem) -> Option<Departure> {
    let (expected, actual) = problem.comparison()?;
    let [first, second] =
        [expected, actual].map(|it| (&job.subject.name, std::slice::from_ref(it)));
    let kind = verdict::difference(first, second).kind;
    let profile = job.profile().filter(|_| kind != DifferenceKind::MissingApi);
    let causes = profile.map(|profile| {
        reference::within(job.options.timeout, || {
            explain::causes_of_output(job.program(), profile, actual)
        })
    });
    Some(Departure {
        expected: expected.clone(),
        actual: actual.clone(),
        kind,
        causes: causes.unwrap_or_default(),
    })
}

fn observed(Seen { output, count, standing }: Seen) -> Observed {
    let stall_ms = match standing {
        Standing::Stall(ms) | Standing::Slow(ms) => Some(ms),
        _ => None,
    };
    Observed {
        count: Some(count),
        stalled: matches!(standing, Standing::Stall(_)),
        stall_ms,
        undecided: standing == Standing::Undecided,
        unexpected: standing.fails() && standing != Standing::Undecided,
        ..output.into()
    }
}
