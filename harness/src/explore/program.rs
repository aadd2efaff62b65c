//! A program that has been found fit to be run again and again under control.

use super::{Schedule, Strategy};
use crate::output::Stop;
use crate::program::Program;
use crate::runtime::control::{Controlled, Entry, Observation, Plan, Uncontrolled};
use crate::runtime::{Fault, RunOptions, Runtime};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{thread, time::Duration};

/// A day, an hour, a minute, a second and a little: every field of the date differs.
const ANOTHER_DAY_MS: u64 = 90_061_130;

/// What the calm schedule allows for the longest class of computations.
const LONG_WORK_MS: u32 = 250;
/// How many runs of a search are under way at once. It is the same on every machine, as the search is.
const BATCH: u32 = 4;

/// Why a program cannot be explored.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unexplorable {
    /// The runtime is no Node.
    #[error("only Node can be explored")]
    NotNode,
    /// The controller cannot be loaded. The runtime's notice says so too.
    #[error("{0}")]
    NoHold(String),
    /// It does this, which should not be repeated unasked.
    #[error("it {0}")]
    Unsafe(String),
    /// The same schedule gave two outputs.
    #[error(
        "it prints something that no schedule decides, such as the date or a port; hide that with a mask"
    )]
    Unsteady,
    /// The tracer changed which lines it prints, or their order.
    #[error("tracing changes what it prints")]
    Untraceable,
    /// It had to be stopped under the calm schedule.
    #[error("it does not end")]
    Endless,
    /// The harness could not run it.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl From<Uncontrolled> for Unexplorable {
    fn from(why: Uncontrolled) -> Self {
        match why {
            Uncontrolled::NoHold(why) => Self::NoHold(why),
            Uncontrolled::Fault(fault) => Self::Fault(fault),
        }
    }
}

/// A program on a Node, and its calm run.
pub struct Explorable<'a> {
    runner: Runner<'a>,
    pub(super) calm: Observation,
    runs: AtomicU32,
}

#[derive(Clone, Copy)]
struct Runner<'a> {
    program: &'a Program,
    node: &'a dyn Controlled,
    options: RunOptions,
    is_confined: bool,
    weighs_work: bool,
}

impl Runner<'_> {
    fn run(&self, plan: &Plan) -> Result<Observation, Unexplorable> {
        let plan = Plan { is_confined: self.is_confined, ..plan.clone() };
        let observation = self.node.run_under(self.program, &plan, self.options)?;
        let refusal = observation.journal.entries().find_map(|entry| match entry {
            Entry::Refused { what } => Some(Unexplorable::Unsafe(what.clone())),
            _ => None,
        });
        refusal.map_or(Ok(observation), Err)
    }

    fn search(&self, plan: Plan) -> Result<Observation, Unexplorable> {
        self.run(&Plan { is_verbose: true, weighs_work: self.weighs_work, ..plan })
    }
}

impl<'a> Explorable<'a> {
    /// For exploring that nobody asked for, which refuses a program that reaches beyond its folder.
    pub fn confined(
        program: &'a Program,
        runtime: &'a dyn Runtime,
        options: RunOptions,
    ) -> Result<Self, Unexplorable> {
        Self::open(program, runtime, options, true)
    }

    /// For exploring that the user asked for.
    pub fn unconfined(
        program: &'a Program,
        runtime: &'a dyn Runtime,
        options: RunOptions,
    ) -> Result<Self, Unexplorable> {
        Self::open(program, runtime, options, false)
    }

    fn open(
        program: &'a Program,
        runtime: &'a dyn Runtime,
        options: RunOptions,
        is_confined: bool,
    ) -> Result<Self, Unexplorable> {
        let node = runtime.controlled().ok_or(Unexplorable::NotNode)?;
        let mut runner = Runner { program, node, options, is_confined, weighs_work: false };
        let mut calm = runner.search(Plan::default())?;
        // A fork that failed would do so before every run, perhaps only at its timeout.
        runner.options.isolation = calm.isolation;
        let waits_for_timers =
            |entry: &Entry| matches!(entry, Entry::Stuck { on, .. } if on == "timer");
        if is_cut_off(&calm) || calm.journal.entries().any(waits_for_timers) {
            return Err(Unexplorable::Endless);
        }
        // A busy machine can make any one run look heavy, so it takes three in a row.
        let weighing = Runner { weighs_work: true, ..runner };
        if is_heavy(&calm) && is_heavy(&runner.search(Plan::default())?) {
            let weighed = weighing.search(Plan::default())?;
            if is_heavy(&weighed) {
                (runner, calm) = (weighing, weighed);
            }
        }
        let schedule = calm.journal.schedule(&Schedule::default());
        let again = runner.run(&Plan { shift_ms: ANOTHER_DAY_MS, ..Plan::replaying(&schedule) })?;
        if again.output != calm.output || prints_a_timer(&calm) {
            return Err(Unexplorable::Unsteady);
        }
        Ok(Self { runner, calm, runs: AtomicU32::new(0) })
    }

    /// Runs it as the plan says.
    pub fn run(&self, plan: &Plan) -> Result<Observation, Unexplorable> {
        self.runs.fetch_add(1, Relaxed);
        self.runner.run(plan)
    }

    /// The same, with a journal that a search can learn from.
    pub(super) fn search(&self, plan: Plan) -> Result<Observation, Unexplorable> {
        self.runs.fetch_add(1, Relaxed);
        self.runner.search(plan)
    }

    /// Makes at most so many of the strategy's runs, and hands each that counts to `goes_on`, with
    /// the schedule that repeats it. Returns how many it made.
    pub(super) fn follow(
        &self,
        strategy: &mut dyn Strategy,
        most: u32,
        mut goes_on: impl FnMut(&Observation, Schedule) -> bool,
    ) -> Result<u32, Unexplorable> {
        let (mut made, mut is_wanted) = (0, true);
        while is_wanted {
            let plans: Vec<_> =
                (0..BATCH.min(most - made)).map_while(|_| strategy.next_plan()).collect();
            let observations: Vec<_> = thread::scope(|scope| {
                let runs: Vec<_> =
                    plans.iter().map(|plan| scope.spawn(|| self.search(plan.clone()))).collect();
                runs.into_iter().map(|run| run.join().expect("no run panics")).collect()
            });
            is_wanted = !plans.is_empty();
            for (plan, observation) in plans.iter().zip(observations) {
                let observation = observation?;
                made += 1;
                if strategy.learn(plan, &observation) && !is_cut_off(&observation) && is_wanted {
                    is_wanted = goes_on(&observation, observation.journal.schedule(&plan.schedule));
                }
            }
        }
        Ok(made)
    }

    /// For how long one output is looked for. It is ample, since giving up fails a check.
    pub(super) fn patience(&self) -> Duration {
        6 * self.runner.options.timeout
    }

    /// Whether its computations take time by their class, which is only an estimate.
    pub(super) fn is_weighed(&self) -> bool {
        self.runner.weighs_work
    }

    /// How many runs there have been since the calm one.
    pub fn runs(&self) -> u32 {
        self.runs.load(Relaxed)
    }

    /// Whether a run takes tens of milliseconds, and not a few. It is told from the calm run's
    /// events and not from a watch, so that a loaded machine makes the same search.
    pub(super) fn is_slow(&self) -> bool {
        self.calm.journal.entries().any(|entry| match entry {
            Entry::Delay { ms, .. } => *ms >= LONG_WORK_MS,
            other => matches!(other, Entry::Unforkable | Entry::Overflow | Entry::Hang),
        })
    }
}

/// Whether the run was stopped at a limit, and not because it could never finish.
pub(super) fn is_cut_off(observation: &Observation) -> bool {
    observation.output.stopped.is_some_and(|why| why != Stop::Crash) && !observation.journal.hangs()
}

/// A printed timer shows when it started, in a field that the controller keeps aside.
fn prints_a_timer(observation: &Observation) -> bool {
    observation.output.lines.iter().any(|line| line.contains(" _idleNext: "))
}

fn is_heavy(observation: &Observation) -> bool {
    observation.journal.entries().any(|entry| match entry {
        Entry::Reading(reading) => reading.is_heavy,
        other => matches!(other, Entry::HeavyJob { .. }),
    })
}
