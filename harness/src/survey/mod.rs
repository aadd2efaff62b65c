//! The work of `explore`: it runs a program or a command under many schedules, groups the
//! outcomes, and saves a shrunk schedule for each.

mod command;
mod departures;
mod program;
mod saved;
mod sighting;
mod symptom;

pub use command::survey_command;
pub use program::survey_program;
pub use saved::{Saved, Shelf, Target};
pub use sighting::{Sighting, waits_for};

use crate::corpus::Shard;
use crate::explore::Unexplorable;
use crate::file::BadFile;
use crate::runtime::control::Uncontrolled;
use std::num::NonZeroUsize;
use std::time::Duration;

/// Hears of a survey's progress, and can end it.
pub trait Observer: Sync {
    /// Whether the user still wants it.
    fn goes_on(&self) -> bool;

    /// So many runs have been made.
    fn ran(&self, runs: u32);

    /// Something fails that had not failed before.
    fn found(&self, what: &str);
}

/// How far a survey goes on one Node.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The most runs.
    pub runs: Option<u32>,
    /// The most real time. The calm run is made however long it takes.
    pub time: Option<Duration>,
    /// When to stop one run.
    pub timeout: Option<Duration>,
    /// How many milliseconds longer than on an idle machine anything may take.
    pub stall_ms: u32,
    /// Seeds the random schedules.
    pub seed: u64,
    /// The share of the seed's schedules to run.
    pub shard: Option<Shard>,
    /// How many runs of a command may be under way at once.
    pub jobs: NonZeroUsize,
    /// Who hears of it.
    pub observer: &'a dyn Observer,
}

/// Why there is no survey.
#[derive(Debug, thiserror::Error)]
pub enum SurveyError {
    /// The program is not fit for it.
    #[error(transparent)]
    Unexplorable(#[from] Unexplorable),
    /// The command could not be run under control.
    #[error(transparent)]
    Uncontrolled(#[from] Uncontrolled),
    /// A schedule could not be saved.
    #[error(transparent)]
    File(#[from] BadFile),
    /// The command ran, but none of its processes came under control.
    #[error("it started no Node that the controller could take hold of{0}")]
    NoNode(String),
    /// The user ended it before the calm run had finished.
    #[error("it was interrupted before its first run had finished")]
    Interrupted,
}
