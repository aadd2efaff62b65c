//! Spreads real runs over threads.

use super::job::Job;
use super::plan::Plan;
use super::{Options, Progress, Subject};
use crate::corpus::Item;
use crate::output::Output;
use crate::program::Program;
use crate::runtime::{Fault, Isolation, Run, Runtime};
use crate::verdict;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;
use std::{cmp::Reverse, collections::BTreeMap};

/// Room for the reference's parser and engine, which both recurse.
const STACK_BYTES: usize = 16 << 20;
/// Whatever `--jobs` says.
const MAX_THREADS: usize = 512;
/// With fewer cases, predicting them is over before a runtime could start.
const CASES_WORTH_WARMING_UP: usize = 20;

/// Shared by the runs of every suite in this process, and held alone by runs that need the machine.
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

/// What a job's planned runs printed.
#[derive(Clone, Default)]
pub(super) struct Samples {
    pub counts: BTreeMap<Output, u32>,
    pub forked: bool,
    pub fault: Option<Fault>,
}

impl Samples {
    /// Counts a run, and says whether more are worth their time.
    fn add(&mut self, run: Result<Run, Fault>) -> bool {
        let Ok(run) = run.map_err(|fault| self.fault = Some(fault)) else { return false };
        let ran_away = verdict::ran_away(&run.output);
        self.forked |= run.isolation == Isolation::Fork;
        *self.counts.entry(run.output).or_default() += 1;
        !ran_away
    }
}

/// Is shown each job's samples so far; none for a job that is still waiting for its first.
pub(super) type Preview<'a> = dyn Fn(Vec<Option<Samples>>) + Sync + 'a;

struct Batch<'a> {
    job: Job<'a>,
    plan: Plan,
    samples: Mutex<Samples>,
}

impl Batch<'_> {
    fn run_once(&self, real: &dyn Runtime, progress: &dyn Progress) -> bool {
        let run = real.run(self.job.program(), self.job.options.run_options(self.plan.isolation));
        progress.step();
        self.samples.lock().unwrap_or_else(PoisonError::into_inner).add(run)
    }
}

/// Does every job's planned runs. Each runtime has threads of its own, more than there are cores,
/// so that a case that sleeps holds up no other.
pub(super) fn sample<'a>(
    plans: impl Iterator<Item = (Job<'a>, Plan)>,
    subjects: &[Subject],
    progress: &dyn Progress,
    preview: Option<&Preview>,
) -> Vec<Samples> {
    let batches: Vec<_> =
        plans.map(|(job, plan)| Batch { job, plan, samples: Mutex::default() }).collect();
    progress.begin("running", batches.iter().map(|batch| batch.plan.runs as usize).sum());
    let so_far = |batch: &Batch| {
        let samples = batch.samples.lock().unwrap_or_else(PoisonError::into_inner);
        (batch.plan.runs == 0 || !samples.counts.is_empty()).then(|| samples.clone())
    };
    let show = || preview.into_iter().for_each(|show| show(batches.iter().map(so_far).collect()));
    show();
    let wanted = || batches.iter().filter(|batch| batch.plan.runs > 0);
    let shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        for subject in subjects {
            let own = wanted().filter(|it| !it.plan.alone && std::ptr::eq(it.job.subject, subject));
            let mut lane: Vec<_> = own.collect();
            // Those that sleep longest start first, so that the others run meanwhile.
            lane.sort_by_key(|batch| Reverse(batch.plan.millis));
            if let Some(real) = subject.real.as_deref().filter(|_| !lane.is_empty()) {
                scope.spawn(move || {
                    run_lane(&lane, real, progress);
                    show();
                });
            }
        }
    });
    drop(shared);
    for batch in wanted().filter(|batch| batch.plan.alone) {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        let real = batch.job.real().expect("only a real runtime has runs");
        (0..batch.plan.runs).all(|_| batch.run_once(real, progress));
        show();
    }
    let samples = batches.into_iter().map(|batch| batch.samples.into_inner());
    samples.map(|samples| samples.unwrap_or_else(PoisonError::into_inner)).collect()
}

fn run_lane(lane: &[&Batch], real: &dyn Runtime, progress: &dyn Progress) {
    let runs = lane.iter().map(|batch| batch.plan.runs as usize).sum();
    let threads = lane[0].job.options.jobs.get().saturating_mul(real.runs_per_core());
    pool(threads.min(runs)).install(|| {
        lane.iter().par_bridge().for_each(|batch| {
            // The first run goes ahead, so that a program that never ends costs its limit only once.
            if batch.run_once(real, progress) {
                let rest = (1..batch.plan.runs).into_par_iter().with_max_len(1);
                rest.for_each(|_| _ = batch.run_once(real, progress));
            }
        });
    });
}
