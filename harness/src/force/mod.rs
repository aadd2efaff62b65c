//! Makes a real runtime print each output of a program: a Node by a schedule, which is exact, and
//! anything else by busy-waits.

mod steer;

use crate::explore::{Explorable, Explored, Limits, Possibility, Schedule, Unexplorable};
use crate::output::Output;
use crate::program::Program;
use crate::reference::{self, Predicted, Prediction, Profile, Unsupported};
use crate::results::forced::Attempt;
use crate::runtime::control::Plan;
use crate::runtime::{Fault, RunOptions, Runtime};
use steer::Steering;

/// The longest stall with which a program that has no prediction is explored.
const LONGEST_STALL_MS: u32 = 60_000;

/// Why nothing could be forced.
#[derive(Debug, thiserror::Error)]
pub enum ForceError {
    /// The reference has no prediction, and the runtime is no Node.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The reference has no prediction, and the program cannot be explored.
    #[error(transparent)]
    Unexplorable(#[from] Unexplorable),
    /// The runtime could not run the program.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// The attempts at one output, and what printed it.
pub struct Reproduction {
    /// The attempts.
    pub attempt: Attempt,
    /// The schedule under which a Node prints it.
    pub schedule: Option<Schedule>,
    /// The steered program that printed it in a plain run.
    pub program: Option<Program>,
}

impl Reproduction {
    fn untried(output: &Output, stall_ms: u32) -> Self {
        let (output, reproduced, runs) = (output.clone(), false, 0);
        let attempt = Attempt {
            output,
            stall_ms,
            reproduced,
            runs,
            schedule: None,
            confirmed: None,
            saved: None,
        };
        Self { attempt, schedule: None, program: None }
    }
}

/// A real runtime, and how hard to try.
#[derive(Clone, Copy)]
pub struct Forcing<'a> {
    /// The runtime.
    pub runtime: &'a dyn Runtime,
    /// The profile of its reference, if it has one that may answer.
    pub profile: Option<&'a Profile>,
    /// How to do each run.
    pub options: RunOptions,
    /// Whether to force the outputs that need a stall too.
    pub includes_stalls: bool,
    /// The most steered runs to spend on one output.
    pub attempts: u32,
    /// Whether to look for a steered program that plain processes repeat.
    pub wants_programs: bool,
}

impl Forcing<'_> {
    /// Tries to get each output from the real runtime, and says whether there can be no other.
    /// `progress` is told how many are done, of how many.
    pub fn force(
        &self,
        program: &Program,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(Vec<Reproduction>, bool), ForceError> {
        let predict = if self.includes_stalls { reference::possible } else { reference::ordinary };
        let prediction = self.profile.map(|profile| Ok((profile, predict(program, profile)?)));
        let node = Explorable::unconfined(program, self.runtime, self.options);
        match (prediction, node) {
            (_, Err(Unexplorable::Fault(fault))) => Err(fault.into()),
            (Some(Ok((profile, Prediction { outputs, complete, .. }))), node) => {
                let attempts = outputs.iter().enumerate().map(|(done, predicted)| {
                    progress(done, outputs.len());
                    self.predicted(program, profile, predicted, node.as_ref().ok())
                });
                Ok((attempts.collect::<Result<_, _>>()?, complete))
            }
            (_, Ok(node)) => self.explored(&node),
            (Some(Err(unsupported)), Err(Unexplorable::NotNode)) => Err(unsupported),
            (_, Err(why)) => Err(why.into()),
        }
    }

    fn predicted(
        &self,
        program: &Program,
        profile: &Profile,
        predicted: &Predicted,
        node: Option<&Explorable>,
    ) -> Result<Reproduction, ForceError> {
        let mut found = Reproduction::untried(&predicted.output, predicted.schedule.stall_ms);
        if let Some(node) = node {
            let before = node.runs();
            let possibility = node.judge(&predicted.output)?;
            found.attempt.runs = (node.runs() - before).max(1);
            match possibility {
                Possibility::Possible(schedule) => found.schedule = Some(schedule),
                Possibility::Impossible => return Ok(found),
                Possibility::Unknown => {}
            }
        }
        if self.wants_programs || found.schedule.is_none() {
            let steered = Steering { forcing: self, profile }.steer(program, predicted)?;
            found.attempt.runs += steered.runs;
            found.attempt.confirmed = steered.confirmed;
            found.program = steered.program;
        }
        found.attempt.reproduced = found.schedule.is_some() || found.program.is_some();
        Ok(found)
    }

    fn explored(&self, node: &Explorable) -> Result<(Vec<Reproduction>, bool), ForceError> {
        let stall_ms = if self.includes_stalls { LONGEST_STALL_MS } else { 0 };
        let exploration =
            node.explore(Limits { stall_ms, runs: Some(4 * node.budget()), ..Limits::default() })?;
        let reproduce = |Explored { output, schedule, first_run, .. }| {
            let schedule = node.shrink(&output, schedule)?;
            let mut found = Reproduction::untried(&output, schedule.stall_ms);
            found.attempt.runs = first_run;
            found.attempt.reproduced = node.run(&Plan::replaying(&schedule))?.output == output;
            found.schedule = found.attempt.reproduced.then_some(schedule);
            Ok::<_, ForceError>(found)
        };
        let found = exploration.outputs.into_iter().map(reproduce).collect::<Result<_, _>>()?;
        Ok((found, exploration.complete))
    }
}
