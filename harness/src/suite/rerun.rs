//! Runs that follow a surprise. Each has the machine to itself, and a plain process.

use super::job::Evidence;
use super::{Progress, Purpose, assemble, schedule::MACHINE};
use crate::expected::Failing;
use crate::results::Problem;
use crate::runtime::{Fault, Isolation};
use crate::verdict::{Outcome, STEADY_TO_DIVERGE, Seen};
use rayon::ThreadPool;
use std::{sync::PoisonError, thread, time::Duration};

/// Beside four busy processes on two cores, the tightest races stall in up to half of their runs.
/// Twenty stalls in a row then happen by chance once in a million.
pub const STALL_RERUNS: u32 = 20;
/// Grows with each rerun, so that together they outlast a burst of load of about two seconds.
const PAUSE: Duration = Duration::from_millis(10);
/// How many plain runs get to reproduce what a fork printed, or a known failure.
const CONFIRMATIONS: u32 = 10;

/// Makes the runs that settle a doubt, and says what they found beyond what the runs show.
type Remedy = fn(&mut Evidence) -> Result<Option<Problem>, Fault>;

/// Settles every doubt that the planned runs left.
pub(super) fn settle(all: &mut [Evidence], cores: &ThreadPool, progress: &dyn Progress) {
    let doubts: Vec<_> = all.iter_mut().filter_map(|it| Some((remedy(it)?, it))).collect();
    progress.begin("rerunning", doubts.len());
    for (remedy, evidence) in doubts {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        let found = cores.install(|| remedy(evidence));
        evidence.problem = found.unwrap_or_else(|fault| Some(Problem::Fault { message: fault.0 }));
        progress.step();
    }
}

fn remedy(evidence: &Evidence) -> Option<Remedy> {
    match (evidence.runs.outcome()?, evidence.job.known_failure()) {
        _ if evidence.problem.is_some() => None,
        (Outcome::Fails(_), _) if evidence.forked => Some(blame_fork),
        (Outcome::Passes, Some(Failing::Always)) => Some(confirm_fix),
        (Outcome::Stalled(_), None) if assemble::entry_problem(evidence).is_none() => {
            Some(outlast_stall)
        }
        _ => None,
    }
}

fn run_plain(evidence: &Evidence) -> Result<Seen, Fault> {
    let Evidence { job, sets, runs, .. } = evidence;
    let real = job.real().expect("only a real runtime raises doubts");
    let output = real.run(job.program(), job.options.run_options(Isolation::Spawn))?.output;
    // Judging is a search, and a rerun often prints what an earlier run did.
    let earlier = runs.all().find(|seen| seen.output == output).map(|seen| seen.standing);
    let standing =
        earlier.unwrap_or_else(|| sets.standing(*job, &output, || sets.search(*job, &output)));
    Ok(Seen { output, count: 1, standing })
}

/// Gives the machine time to calm down, after that many stalls in a row.
pub fn pause_after_stalls(count: u32) {
    thread::sleep(PAUSE * count);
}

/// Reruns for as long as every run has stalled. `run` only needs to see whether that is steady.
fn outlast_stall(evidence: &mut Evidence) -> Result<Option<Problem>, Fault> {
    let reruns = match evidence.job.options.purpose {
        Purpose::Show => STEADY_TO_DIVERGE.saturating_sub(evidence.runs.count()),
        _ => STALL_RERUNS,
    };
    for count in 0..reruns {
        if !matches!(evidence.runs.outcome(), Some(Outcome::Stalled(_))) {
            break;
        }
        pause_after_stalls(count);
        let seen = run_plain(evidence)?;
        evidence.runs.reruns.push(seen);
    }
    Ok(None)
}

/// A failure that no plain run repeats is the fork's. It still fails.
fn blame_fork(evidence: &mut Evidence) -> Result<Option<Problem>, Fault> {
    for _ in 0..CONFIRMATIONS {
        if run_plain(evidence)?.standing.fails() {
            return Ok(None);
        }
    }
    let problem = evidence.sets.standard().and_then(|set| evidence.runs.problem(set));
    Ok(problem.as_ref().and_then(Problem::comparison).map(|(expected, actual)| {
        Problem::ForkFault { expected: expected.clone(), actual: actual.clone() }
    }))
}

/// A failure that is still there, and only rarer, stays a known failure.
fn confirm_fix(evidence: &mut Evidence) -> Result<Option<Problem>, Fault> {
    for _ in 0..CONFIRMATIONS {
        if !run_plain(evidence)?.standing.passes() {
            return Ok(None);
        }
    }
    Ok(Some(Problem::Fixed { target: evidence.job.subject.key().runtime().clone() }))
}
