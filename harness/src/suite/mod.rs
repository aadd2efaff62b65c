//! Which runs to make, and when. It judges nothing and prints nothing.

mod assemble;
mod bless;
mod compare;
mod explanation;
mod flip;
mod job;
mod plan;
mod rerun;
mod schedule;
mod sets;
mod sighting;
mod subject;
mod trace;
mod upgrade;

pub use bless::{Blessing, bless};
pub use compare::Neighbours;
pub use explanation::{explain, follow};
pub use flip::Flip;
pub use rerun::{STALL_RERUNS, pause_after_stalls};
pub use sighting::{Transcribed, saw};
pub use subject::{Request, Subject};
pub use trace::add_traces;
pub use upgrade::add_changes;

use crate::corpus::Item;
use crate::results::{CaseResult, Problem, Results};
use crate::runtime::{Fault, Isolation, RunOptions};
use crate::settings::Settings;
use crate::verdict::{Runs, Search, Seen, Standing};
use job::{Evidence, Job};
use plan::Plan;
use rayon::prelude::*;
use schedule::{Preview, Samples};
use sets::Sets;
use std::cmp::Reverse;
use std::sync::Arc;
use std::{num::NonZeroUsize, thread, time::Duration};

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To pass or fail against expected files.
    Check,
    /// The same, and with `--repeat` to show how often each output occurs.
    Report,
    /// To find what the expected files should hold.
    Bless,
    /// Only to show what happens. Expected files are ignored.
    Show,
}

impl Purpose {
    /// Whether outputs are compared with the runtime's own entry in an expected file.
    fn compares(self) -> bool {
        matches!(self, Self::Check | Self::Report)
    }
}

/// How to run.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// What the run is for.
    pub purpose: Purpose,
    /// How often to run each case on each real runtime; the default depends on the purpose.
    pub repeat: Option<u32>,
    /// How many cores to use.
    pub jobs: NonZeroUsize,
    /// When to stop a run.
    pub timeout: Duration,
    /// [`Isolation::Spawn`] forbids forks.
    pub isolation: Isolation,
    /// Judge a runtime that has no entry in an expected file by its reference alone.
    pub unblessed: bool,
    /// Whether the likeliest outputs of each set get a trace.
    pub traces: bool,
    /// Whether a Node that has no set from the reference is explored.
    pub explores: bool,
    /// Whether differences between runtimes get their causes.
    pub explains: bool,
}

impl Options {
    /// The defaults, for a suite with these settings.
    pub fn new(purpose: Purpose, settings: &Settings) -> Self {
        Self {
            purpose,
            repeat: None,
            jobs: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            timeout: settings.timeout,
            isolation: Isolation::Fork,
            unblessed: false,
            traces: false,
            explores: true,
            explains: true,
        }
    }

    /// The options of one run.
    pub fn run_options(&self, isolation: Isolation) -> RunOptions {
        RunOptions { timeout: self.timeout, isolation }
    }
}

/// Hears how far a run has come. `()` ignores it.
pub trait Progress: Sync {
    /// A stage with this many steps begins.
    fn begin(&self, _stage: &'static str, _steps: usize) {}

    /// One step is done.
    fn step(&self) {}

    /// Whether it wants to see results while real runs are still to come.
    fn wants_previews(&self) -> bool {
        false
    }

    /// The results so far, in which a reference answers for each runtime that has yet to.
    fn preview(&self, _results: &Results) {}
}

impl Progress for () {}

/// Runs every item on every subject.
pub fn run(
    items: &[Item],
    subjects: &[Subject],
    options: &Options,
    progress: &dyn Progress,
) -> Results {
    assemble::results(&gather(items, subjects, options, progress), subjects, options, progress)
}

/// Runs an item on every subject, and compares each only with the next.
pub fn compare_neighbours(
    item: &Item,
    subjects: &[Subject],
    options: &Options,
) -> (CaseResult, Vec<Neighbours>) {
    let row = gather(std::slice::from_ref(item), subjects, options, &());
    let mut result =
        if row.is_empty() { CaseResult::default() } else { assemble::runtimes_of(&row) };
    let neighbours = compare::neighbours(&row, &mut result);
    (result, neighbours)
}

/// The evidence on each item, subject by subject.
fn gather<'a>(
    items: &'a [Item],
    subjects: &'a [Subject],
    options: &'a Options,
    progress: &dyn Progress,
) -> Vec<Evidence<'a>> {
    let on_each = |item| subjects.iter().map(move |subject| Job { item, subject, options });
    let jobs: Vec<_> = items.iter().flat_map(on_each).collect();
    let cores = schedule::pool(options.jobs.get().min(jobs.len()));

    progress.begin("predicting", jobs.len());
    let sets: Vec<_> = schedule::while_warming_up(items, subjects, options, || {
        let sets = jobs.par_iter().with_max_len(1).map(|job| Arc::new(Sets::predict(*job)));
        cores.install(|| sets.inspect(|_| progress.step()).collect())
    });
    let plans: Vec<_> =
        jobs.iter().zip(&sets).map(|(job, sets)| Plan::of(*job, sets, items.len())).collect();
    let preview = |samples: Vec<Option<Samples>>| {
        let so_far = jobs.iter().zip(&sets).zip(&plans).zip(samples).map(
            |(((job, sets), plan), samples)| {
                let pending =
                    || Samples { fault: Some(Fault(String::new())), ..Samples::default() };
                weigh((*job, Arc::clone(sets), *plan, samples.unwrap_or_else(pending)))
            },
        );
        let mut results = assemble::results(&Vec::from_iter(so_far), subjects, options, &());
        for case in &mut results.cases {
            case.findings.clear();
            case.verdict = None;
            case.runtimes.retain(|_, result| result.skipped.is_none());
        }
        progress.preview(&results);
    };
    let preview = progress.wants_previews().then_some(&preview as &Preview);
    let samples =
        schedule::sample(jobs.iter().copied().zip(plans.clone()), subjects, progress, preview);
    let parts = (jobs, sets, plans, samples).into_par_iter().with_max_len(1);
    let mut evidence: Vec<_> = cores.install(|| parts.map(weigh).collect());
    rerun::settle(&mut evidence, &cores, progress);
    evidence
}

/// Finds where each distinct output of the samples stands.
fn weigh((job, sets, plan, samples): (Job, Arc<Sets>, Plan, Samples)) -> Evidence {
    let mut counts = Vec::from_iter(samples.counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let mut runs = Runs::default();
    for (output, count) in counts {
        // A program that prints something new in each run would cost a fruitless search for each.
        let is_hopeless = runs.all().any(|seen| seen.standing == Standing::Undecided);
        let search = || if is_hopeless { Search::CutShort } else { sets.search(job, &output) };
        let standing = sets.standing(job, &output, search);
        runs.planned.push(Seen { output, count, standing });
    }
    let problem = samples.fault.map(|fault| Problem::Fault { message: fault.0 });
    Evidence { job, sets, runs, forked: samples.forked, alone: plan.alone, problem }
}
