//! Spreads real runs over threads.

use super::{Cell, Options, Progress, Subject};
use crate::corpus::Item;
use crate::program::Program;
use crate::runtime::{Isolation, Runtime};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;

/// Room for the reference's parser and engine, which both recurse.
const STACK_BYTES: usize = 16 << 20;
/// Whatever `--jobs` says.
const MAX_THREADS: usize = 512;
/// With fewer cases, predicting them is over before a runtime could start.
const CASES_WORTH_WARMING_UP: usize = 20;

/// Shared by the runs of every suite in this process, and held alone by a rerun.
pub(super) static MACHINE: RwLock<()> = RwLock::new(());

pub(super) fn pool(threads: usize) -> ThreadPool {
    let builder =
        ThreadPoolBuilder::new().num_threads(threads.clamp(1, MAX_THREADS)).stack_size(STACK_BYTES);
    builder.build().expect("threads can be started")
}

/// Does `work` while the runtimes start their servers and browsers.
pub(super) fn while_warming_up<T>(
    items: &[Item],
    subjects: &[Subject],
    options: &Options,
    work: impl FnOnce() -> T,
) -> T {
    let worthwhile = |subject: &&Subject| {
        let cases = items.iter().filter(|item| item.case.hosts.contains(&subject.host));
        options.isolation == Isolation::Fork
            && subject.profile.is_some()
            && cases.count() >= CASES_WORTH_WARMING_UP
    };
    thread::scope(|scope| {
        for real in subjects.iter().filter(worthwhile).filter_map(|subject| subject.real.as_ref()) {
            // A runtime that cannot start says so again for the first real case.
            scope.spawn(|| {
                real.run(&Program::default(), options.run_options(Isolation::Fork)).is_ok()
            });
        }
        work()
    })
}

/// Does every cell's real runs. Each runtime has threads of its own, more than there are cores,
/// so that a case that sleeps holds up no other.
pub(super) fn sample(
    cells: &mut [Cell],
    subjects: &[Subject],
    options: &Options,
    progress: &dyn Progress,
) {
    progress.begin("running", cells.iter().map(|cell| cell.repeats() as usize).sum());
    let mut lanes: Vec<Vec<&mut Cell>> = subjects.iter().map(|_| Vec::new()).collect();
    for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| cell.repeats() > 0) {
        lanes[index % subjects.len()].push(cell);
    }
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        for (lane, subject) in lanes.into_iter().zip(subjects).filter(|(lane, _)| !lane.is_empty())
        {
            if let Some(real) = subject.real.as_deref() {
                scope.spawn(move || run_lane(lane, real, options, progress));
            }
        }
    });
}

fn run_lane(cells: Vec<&mut Cell>, real: &dyn Runtime, options: &Options, progress: &dyn Progress) {
    let runs = cells.iter().map(|cell| cell.repeats() as usize).sum();
    pool(options.jobs.get().saturating_mul(real.runs_per_core()).min(runs)).install(|| {
        cells.into_par_iter().with_max_len(1).for_each(|cell| {
            let (program, repeats) = (&cell.item.case.program, cell.repeats());
            let how = options.run_options(cell.isolation());
            let samples = Mutex::new(&mut cell.samples);
            let once = || {
                let run = real.run(program, how);
                progress.step();
                samples.lock().unwrap_or_else(PoisonError::into_inner).add(run)
            };
            // The first run goes ahead, so that a program that never ends costs its limit only once.
            if once().is_continue() {
                (1..repeats).into_par_iter().with_max_len(1).for_each(|_| _ = once());
            }
        });
    });
}
