//! The set of a program: the calm schedule first, then the systematic search, then random ones.

use super::random::Random;
use super::systematic::Systematic;
use super::{Explorable, Schedule, Strategy, Unexplorable};
use crate::output::Output;
use crate::program::Program;
use crate::runtime::control::Observation;
use crate::runtime::{RunOptions, Runtime};
use std::collections::BTreeSet;

/// How many runs a search makes by default, of a quick program and of a slow one.
const DEFAULT_RUNS: (u32, u32) = (160, 32);

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most runs. The default depends on the program alone.
    pub runs: Option<u32>,
    /// How many milliseconds longer than on an idle machine anything may take.
    pub stall_ms: u32,
    /// Seeds the random schedules.
    pub seed: u64,
    /// Is asked before each run, and told how many there have been.
    pub goes_on: &'a dyn Fn(u32) -> bool,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self { runs: None, stall_ms: 0, seed: 0, goes_on: &|_| true }
    }
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Exploration {
    /// Whether the search ended, with everything under control, so that there is no other output.
    pub complete: bool,
    /// How many runs counted.
    pub runs: u32,
    /// The distinct outputs: the calm one first, and then the others in their sorting order.
    pub outputs: Vec<Explored>,
    /// What took part that no schedule decides.
    pub outsiders: BTreeSet<String>,
}

/// One output, and a way to get it.
#[derive(Clone, Debug)]
pub struct Explored {
    /// The output.
    pub output: Output,
    /// The first schedule that printed it.
    pub schedule: Schedule,
    /// How many runs printed it. That says nothing of how often plain runs do.
    pub count: u32,
    /// The first of those, counted from 1.
    pub first_run: u32,
}

impl Exploration {
    /// The outputs alone, the calm one first.
    pub fn set(&self) -> Vec<Output> {
        self.outputs.iter().map(|explored| explored.output.clone()).collect()
    }

    fn add(&mut self, observation: &Observation, schedule: Schedule) {
        self.runs += 1;
        self.outsiders.extend(observation.journal.outsiders());
        match self.outputs.iter_mut().find(|known| known.output == observation.output) {
            Some(known) => known.count += 1,
            None => self.outputs.push(Explored {
                output: observation.output.clone(),
                schedule,
                count: 1,
                first_run: self.runs,
            }),
        }
    }
}

/// The ordinary set: the outputs that need no more than an idle machine's jitter.
pub fn ordinary(
    program: &Program,
    runtime: &dyn Runtime,
    options: RunOptions,
) -> Result<Exploration, Unexplorable> {
    Explorable::confined(program, runtime, options)?.explore(Limits::default())
}

impl Explorable<'_> {
    /// The default number of runs.
    pub fn budget(&self) -> u32 {
        if self.is_slow() { DEFAULT_RUNS.1 } else { DEFAULT_RUNS.0 }
    }

    /// Searches for the outputs within the limits.
    pub fn explore(&self, limits: Limits) -> Result<Exploration, Unexplorable> {
        let budget = limits.runs.unwrap_or(self.budget());
        let mut found = Exploration::default();
        found.add(&self.calm, self.calm.journal.schedule(&Schedule::default()));
        let mut spent = 1;
        let mut search = |strategy: &mut dyn Strategy, until: u32, found: &mut Exploration| {
            let runs = if (limits.goes_on)(found.runs) { until.saturating_sub(spent) } else { 0 };
            spent += self.follow(strategy, runs, |observation, schedule| {
                found.add(observation, schedule);
                (limits.goes_on)(found.runs)
            })?;
            Ok::<_, Unexplorable>(())
        };
        // The ordinary outputs come first, so that none is taken to need a stall.
        let mut has_ended = true;
        for stall_ms in BTreeSet::from([0, limits.stall_ms]) {
            let share = if stall_ms < limits.stall_ms { budget / 2 } else { budget };
            let mut systematic = Systematic::new(&self.calm, stall_ms, None);
            search(&mut systematic, share - share / 4, &mut found)?;
            if systematic.is_nearly_done(share / 8) {
                search(&mut systematic, share, &mut found)?;
            }
            has_ended = systematic.has_ended() && (limits.goes_on)(found.runs);
            if !has_ended {
                let more = if systematic.is_exhausted() { share / 8 } else { share };
                let until = share.min(found.runs + more);
                search(&mut Random::new(limits.seed, stall_ms, None), until, &mut found)?;
            }
        }
        found.complete = has_ended;
        found.outputs[1..].sort_by(|first, second| first.output.cmp(&second.output));
        Ok(found)
    }
}
