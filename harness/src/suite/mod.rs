//! Runs cases on runtimes: predictions, repeats, stalls and verdicts. It prints nothing.

mod assemble;
mod bless;
mod cell;
mod flip;
mod rerun;
mod schedule;
mod subject;
mod trace;

pub use bless::{Blessing, bless};
pub use flip::Flip;
pub use rerun::{STALL_RERUNS, pause_after_stalls};
pub use subject::{Conformity, Request, Subject};
pub use trace::add_traces;

use crate::corpus::Item;
use crate::results::Results;
use crate::runtime::{Isolation, RunOptions};
use crate::settings::Settings;
use cell::Cell;
use rayon::prelude::*;
use std::{num::NonZeroUsize, thread, time::Duration};

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To pass or fail against expected files.
    Check,
    /// The same, and to show how often each output occurs.
    Report,
    /// To find what the expected files should hold.
    Bless,
    /// Only to show what happens. Expected files are ignored, and stalls are not rerun.
    Show,
}

impl Purpose {
    /// Whether outputs are compared with the runtime's own entry in an expected file.
    fn compares(self) -> bool {
        matches!(self, Self::Check | Self::Report)
    }

    /// How often to run a program with one ordinary output, one with several, and one that the
    /// reference cannot answer.
    fn default_repeats(self) -> [u32; 3] {
        match self {
            Self::Check => [1, 1, 1],
            Self::Report => [1, 5, 3],
            Self::Bless => [2, 10, 30],
            Self::Show => [10, 10, 10],
        }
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
}

impl Progress for () {}

/// Runs every item on every subject.
pub fn run(
    items: &[Item],
    subjects: &[Subject],
    options: &Options,
    progress: &dyn Progress,
) -> Results {
    let cores = schedule::pool(options.jobs.get().min(items.len() * subjects.len()));
    let pairs: Vec<_> =
        items.iter().flat_map(|item| subjects.iter().map(move |s| (item, s))).collect();

    progress.begin("predicting", pairs.len());
    let mut cells: Vec<Cell> = schedule::while_warming_up(items, subjects, options, || {
        let predict = |(item, subject)| Cell::predict(item, subject, options);
        cores.install(|| {
            pairs
                .into_par_iter()
                .with_max_len(1)
                .map(predict)
                .inspect(|_| progress.step())
                .collect()
        })
    });
    schedule::sample(&mut cells, subjects, options, progress);
    cores.install(|| cells.par_iter_mut().with_max_len(1).for_each(Cell::assess));
    rerun::settle(&mut cells, &cores, progress);

    progress.begin("comparing", items.len());
    let rows = cells.par_chunks(subjects.len().max(1)).with_max_len(1);
    let cases =
        cores.install(|| rows.map(assemble::case_result).inspect(|_| progress.step()).collect());
    Results::new(options.purpose != Purpose::Show, Subject::infos(subjects), cases, Vec::new())
}
