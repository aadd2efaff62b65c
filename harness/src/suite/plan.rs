//! How many real runs a job gets, and of which kind.

use super::Purpose;
use super::job::Job;
use super::sets::Sets;
use crate::output::{Set, Source};
use crate::runtime::Isolation;
use crate::verdict::STEADY_TO_DIVERGE;

/// How many runs a set is blessed from if no search vouches for it.
const SAMPLES_TO_BLESS: u32 = 30;
/// How many runs tell a known failure that always happens from one that only sometimes does.
const SAMPLES_OF_A_STAND_IN: u32 = 10;
/// With fewer programs, plain processes are done before a fork server has started.
const PROGRAMS_WORTH_FORKING: usize = 4;

/// The real runs of one job.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub runs: u32,
    pub isolation: Isolation,
    /// Whether the runs go one at a time on an otherwise idle harness. Runs side by side shift the
    /// odds of a race, and so do forks.
    pub alone: bool,
    /// How long a run is expected to take, in milliseconds.
    pub millis: u32,
}

impl Plan {
    /// The plan for a job, which is one of that many programs.
    pub fn of(job: Job, sets: &Sets, programs: usize) -> Self {
        let (options, set) = (job.options, sets.standard());
        let runs = match job.real() {
            Some(_) if !job.conforms() || set.is_some() => {
                options.repeat.unwrap_or_else(|| default_runs(job, set))
            }
            _ => 0,
        };
        let may_race = !set.is_some_and(|set| set.complete && set.outputs.len() == 1);
        let shows_odds = may_race && matches!(options.purpose, Purpose::Show | Purpose::Report);
        let wants_odds = shows_odds && options.repeat.is_some();
        let ends =
            sets.modelled().is_some_and(|set| set.outputs.iter().all(|it| it.stopped.is_none()));
        let is_glance = options.purpose == Purpose::Show
            && options.repeat.is_none()
            && programs < PROGRAMS_WORTH_FORKING;
        let may_fork = ends && job.subject.target.is_none() && !wants_odds && !is_glance;
        Self {
            runs,
            millis: sets.millis.unwrap_or(u32::MAX),
            isolation: if may_fork { options.isolation } else { Isolation::Spawn },
            alone: wants_odds && runs > 1,
        }
    }
}

fn default_runs(job: Job, set: Option<&Set>) -> u32 {
    let complete = set.filter(|set| set.complete);
    match (job.options.purpose, complete) {
        (Purpose::Check | Purpose::Report, _) => 1,
        (Purpose::Bless, _) if job.conforms() => SAMPLES_OF_A_STAND_IN,
        (Purpose::Bless, None) => SAMPLES_TO_BLESS,
        (Purpose::Show, None) => STEADY_TO_DIVERGE,
        (_, Some(set)) if set.source == Source::Explored => 3,
        (Purpose::Bless, Some(set)) if set.outputs.len() > 1 => 4,
        (Purpose::Bless | Purpose::Show, Some(_)) => 1,
    }
}
