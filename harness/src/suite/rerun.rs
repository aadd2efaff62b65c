//! Runs that follow a surprise. Each has the machine to itself, and a plain process.

use super::cell::{Cell, Standing};
use super::{Progress, Purpose, schedule::MACHINE};
use crate::expected::Failing;
use crate::output::Output;
use crate::results::Problem;
use crate::runtime::Isolation;
use crate::verdict;
use rayon::ThreadPool;
use std::{sync::PoisonError, thread, time::Duration};

/// Beside four busy processes on two cores, the tightest races stall in up to half of their runs.
/// Twenty stalls in a row then happen by chance once in a million.
pub const STALL_RERUNS: u32 = 20;
/// Grows with each rerun, so that together they outlast a burst of load of about two seconds.
const PAUSE: Duration = Duration::from_millis(10);
/// How many plain runs get to reproduce what a fork printed, or a known failure.
const CONFIRMATIONS: u32 = 10;

enum Doubt {
    /// No run printed an ordinary output, and none an impossible one.
    Stall,
    /// A fork printed something impossible, or did not end.
    Fork,
    /// A case that is known to fail passed.
    Fix,
}

/// Settles every doubt that the first runs left.
pub(super) fn settle(cells: &mut [Cell], cores: &ThreadPool, progress: &dyn Progress) {
    let doubts: Vec<_> = cells.iter_mut().filter_map(|cell| Some((doubt(cell)?, cell))).collect();
    progress.begin("rerunning", doubts.len());
    for (doubt, cell) in doubts {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        cell.problem = cores
            .install(|| match doubt {
                Doubt::Stall => outlast_stall(cell),
                Doubt::Fork => blame_fork(cell),
                Doubt::Fix => confirm_fix(cell),
            })
            .unwrap_or_else(|fault| Some(*fault));
        progress.step();
    }
}

fn doubt(cell: &Cell) -> Option<Doubt> {
    let all_stalled = cell.real.outputs.iter().all(|seen| seen.stalled);
    match (&cell.problem, cell.known_failure()) {
        _ if cell.real.outputs.is_empty() => None,
        (Some(Problem::Impossible { .. } | Problem::TimedOut { .. }), _) if cell.real.forked => {
            Some(Doubt::Fork)
        }
        (None, Some(Failing::Always)) if !all_stalled => Some(Doubt::Fix),
        (None, None) if all_stalled && cell.options.purpose != Purpose::Show => {
            cell.entry_problem().is_none().then_some(Doubt::Stall)
        }
        _ => None,
    }
}

type Settled = Result<Option<Problem>, Box<Problem>>;

fn run_plain(cell: &Cell) -> Result<(Standing, Output), Box<Problem>> {
    let real = cell.subject.real.as_ref().expect("only a real runtime raises doubts");
    let run = real.run(&cell.item.case.program, cell.options.run_options(Isolation::Spawn));
    let output = run.map_err(|fault| Problem::Fault { message: fault.0 })?.output;
    Ok((cell.standing(&output), output))
}

/// Gives the machine time to calm down, after that many stalls in a row.
pub fn pause_after_stalls(count: u32) {
    thread::sleep(PAUSE * count);
}

fn outlast_stall(cell: &mut Cell) -> Settled {
    loop {
        pause_after_stalls(cell.real.reruns);
        cell.real.reruns += 1;
        match run_plain(cell)? {
            (Standing::Allowed, _) => return Ok(None),
            (Standing::Wrong(problem), _) => return Ok(Some(*problem)),
            (Standing::Stall(_), actual) if cell.real.reruns == STALL_RERUNS => {
                let ordinary = &cell.standard().expect("only a set makes a stall").outputs;
                let expected = verdict::nearest(ordinary, &actual).clone();
                return Ok(Some(Problem::PersistentStall {
                    expected,
                    actual,
                    runs: cell.real.runs() + STALL_RERUNS,
                }));
            }
            (Standing::Stall(_), _) => {}
        }
    }
}

fn blame_fork(cell: &mut Cell) -> Settled {
    for _ in 0..CONFIRMATIONS {
        if let (Standing::Wrong(problem), _) = run_plain(cell)? {
            return Ok(Some(*problem));
        }
    }
    let outputs = cell.problem.as_ref().and_then(Problem::comparison);
    Ok(outputs.map(|(expected, actual)| Problem::ForkFault {
        expected: expected.clone(),
        actual: actual.clone(),
    }))
}

/// A failure that is still there, and only rarer, stays a known failure.
fn confirm_fix(cell: &mut Cell) -> Settled {
    for _ in 0..CONFIRMATIONS {
        if !matches!(run_plain(cell)?.0, Standing::Allowed) {
            return Ok(None);
        }
    }
    let target = cell.subject.key().runtime().clone();
    Ok(Some(Problem::Fixed { target }))
}
