//! Where each real output stands, and what a runtime's runs come to.

use super::{allows, nearest};
use crate::output::{Output, Set, Source, Stop};
use crate::results::Problem;
use std::cmp::Reverse;

/// What a search for a schedule that prints one output came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// A schedule prints it, if the process stalls for this many milliseconds.
    Found(u32),
    /// The search ended without one.
    Ended,
    /// The search gave up.
    CutShort,
}

/// Where one real output stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is in the set, or there is no set to hold it to.
    Ordinary,
    /// It needs a stall of this many milliseconds, and was blessed as the program's own slowness.
    Slow(u32),
    /// It needs a stall of this many milliseconds. Only this may be rerun.
    Stall(u32),
    /// No schedule prints it.
    Impossible,
    /// No schedule was found, and none was ruled out.
    Undecided,
    /// It is not in a set that was listed or sampled.
    Unexpected,
    /// The run was stopped at the time limit, though the program should end.
    TimedOut,
}

impl Standing {
    /// Where an output stands, given the set and the stalls that were blessed beside it.
    pub fn of(
        output: &Output,
        set: &Set,
        slow: &[Output],
        search: impl FnOnce() -> Search,
    ) -> Self {
        if allows(&set.outputs, output) {
            return Self::Ordinary;
        }
        if output.stopped == Some(Stop::Timeout) {
            return Self::TimedOut;
        }
        match set.source.has_schedules().then(search) {
            Some(Search::Found(0)) if !set.complete => Self::Ordinary,
            // A complete set that lacks an ordinary output is wrong itself.
            None | Some(Search::Found(0)) => Self::Unexpected,
            Some(Search::Found(ms)) if slow.contains(output) => Self::Slow(ms),
            Some(Search::Found(ms)) => Self::Stall(ms),
            Some(Search::Ended) => Self::Impossible,
            Some(Search::CutShort) => Self::Undecided,
        }
    }

    /// Whether one such run passes a check.
    pub fn passes(self) -> bool {
        matches!(self, Self::Ordinary | Self::Slow(_))
    }

    /// Whether one such run fails a check, whatever other runs print.
    pub fn fails(self) -> bool {
        !self.passes() && !matches!(self, Self::Stall(_))
    }
}

/// One distinct output of a real runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    /// The output.
    pub output: Output,
    /// How many runs printed it.
    pub count: u32,
    /// Where it stands.
    pub standing: Standing,
}

/// The real runs of one program on one runtime.
#[derive(Clone, Debug, Default)]
pub struct Runs {
    /// What the planned runs printed, commonest first.
    pub planned: Vec<Seen>,
    /// The runs that followed because all of those stalled, one by one.
    pub reruns: Vec<Seen>,
}

/// What runs come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// One passes and none fails.
    Passes,
    /// This one fails.
    Fails(&'a Seen),
    /// All stalled, and this one last.
    Stalled(&'a Seen),
}

impl Runs {
    /// Every run, planned or not.
    pub fn all(&self) -> impl Iterator<Item = &Seen> + Clone {
        self.planned.iter().chain(&self.reruns)
    }

    /// How many runs there were.
    pub fn count(&self) -> u32 {
        self.all().map(|seen| seen.count).sum()
    }

    /// Each distinct output of all runs, commonest first.
    pub fn distinct(&self) -> Vec<Seen> {
        let mut distinct = self.planned.clone();
        for rerun in &self.reruns {
            match distinct.iter_mut().find(|seen| seen.output == rerun.output) {
                Some(seen) => seen.count += rerun.count,
                None => distinct.push(rerun.clone()),
            }
        }
        distinct.sort_by_key(|seen| Reverse(seen.count));
        distinct
    }

    /// What they come to; nothing without a run.
    pub fn outcome(&self) -> Option<Outcome<'_>> {
        let last = self.all().last()?;
        Some(match self.all().find(|seen| seen.standing.fails()) {
            Some(failure) => Outcome::Fails(failure),
            None if self.all().any(|seen| seen.standing.passes()) => Outcome::Passes,
            None => Outcome::Stalled(last),
        })
    }

    /// Why they fail a check against the set, once no more reruns follow.
    pub fn problem(&self, set: &Set) -> Option<Problem> {
        let (Outcome::Fails(seen) | Outcome::Stalled(seen)) = self.outcome()? else { return None };
        let (expected, actual) = (nearest(&set.outputs, &seen.output).clone(), seen.output.clone());
        Some(match seen.standing {
            Standing::Impossible if set.source == Source::Explored => {
                Problem::NoSchedule { expected, actual }
            }
            Standing::Impossible => Problem::Impossible { expected, actual },
            Standing::Undecided => Problem::Undecided { expected, actual },
            Standing::TimedOut => Problem::TimedOut { expected, actual },
            Standing::Unexpected if set.source == Source::Case => {
                Problem::Unlisted { expected, actual }
            }
            Standing::Unexpected => Problem::Unexpected { expected, actual },
            Standing::Ordinary | Standing::Slow(_) | Standing::Stall(_) => {
                Problem::PersistentStall { expected, actual, runs: self.count() }
            }
        })
    }

    /// Why they cannot be blessed as a set of their own.
    pub fn problem_as_samples(&self) -> Option<Problem> {
        let is_cut_off = |seen: &&Seen| {
            super::ran_away(&seen.output) || seen.output.stopped == Some(Stop::Crash)
        };
        match (self.all().find(is_cut_off), &self.planned[..]) {
            (Some(seen), _) => seen.output.stopped.map(|stopped| Problem::CutOff { stopped }),
            (None, [usual, other, ..]) => Some(Problem::Varies {
                expected: usual.output.clone(),
                actual: other.output.clone(),
            }),
            (None, _) => None,
        }
    }
}
