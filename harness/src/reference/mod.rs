//! The reference event loop: it runs a program in virtual time and lists the outputs that a real
//! runtime may print. It does no I/O.

mod answer;
mod browser;
mod deadline;
mod delay;
mod effect;
mod engine;
mod language;
mod memo;
mod model;
mod moments;
mod node;
mod ports;
mod profile;
mod question;
mod rules;
mod run;
mod search;
mod time;
mod trace;

pub use answer::{Possibility, Predicted, Prediction, Schedule, Unsupported};
pub use deadline::within;
pub use moments::{Moment, Place};
pub use profile::{NODE_MAJORS, Profile, Target};
pub use rules::{Rule, Since, Value};

use crate::output::{Output, Trace, same_set};
use crate::program::Program;
use engine::{Compiled, STACK_LIMIT};
use model::Model;
use std::collections::BTreeSet;

/// Gives the engine room for its deepest recursion, on whichever thread the caller is.
fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    const NEEDED: usize = STACK_LIMIT + (512 << 10);
    stacker::maybe_grow(NEEDED, 2 * NEEDED, work)
}

/// The ordinary set: the outputs that need no more than an idle machine's jitter.
pub fn ordinary(program: &Program, profile: &Profile) -> Result<Prediction, Unsupported> {
    predict(program, profile, Model::ordinary)
}

/// The possible set: the outputs under any stall, ordinary ones first, then by smallest stall.
pub fn possible(program: &Program, profile: &Profile) -> Result<Prediction, Unsupported> {
    predict(program, profile, Model::possible)
}

/// The output that most sampled runs print, without a search for the others.
pub fn usual(program: &Program, profile: &Profile) -> Option<Output> {
    with_stack(|| Model::new(program, profile, 0).ok()?.usual())
}

fn predict(
    program: &Program,
    profile: &Profile,
    search: fn(&mut Model) -> Result<Prediction, Unsupported>,
) -> Result<Prediction, Unsupported> {
    with_stack(|| {
        let mut model = Model::new(program, profile, 0)?;
        let prediction = search(&mut model)?;
        if model.is_salted() {
            // An output that changes with the date, or with a fraction of a millisecond, is no prediction.
            let on_another_day = search(&mut Model::new(program, profile, 1)?)?;
            if !same_set(&prediction.set(), &on_another_day.set()) {
                return Err(Unsupported(
                    "printing a value that differs in every run or engine, such as the date".into(),
                ));
            }
        }
        Ok(prediction)
    })
}

/// Decides whether the runtime can print `output` at all, and with which smallest stall.
pub fn judge(
    program: &Program,
    profile: &Profile,
    output: &Output,
) -> Result<Possibility, Unsupported> {
    with_stack(|| Model::new(program, profile, 0)?.judge(output))
}

/// Replays a schedule, step by step.
pub fn replay(
    program: &Program,
    profile: &Profile,
    schedule: &Schedule,
) -> Result<Trace, Unsupported> {
    replay_closely(program, profile, schedule).map(|(trace, _)| trace)
}

/// Replays a schedule, and also says when the run passes each place between its clock readings.
pub fn replay_closely(
    program: &Program,
    profile: &Profile,
    schedule: &Schedule,
) -> Result<(Trace, Vec<Moment>), Unsupported> {
    with_stack(|| {
        let (output, journal) = Model::new(program, profile, 0)?.replay(schedule)?;
        let (steps, lines) = trace::steps(Compiled::new(program, profile, 0, true)?, &journal)?;
        Ok((
            Trace { steps, output, ended: None, never_ran: Vec::new() },
            moments::of(&journal, &lines),
        ))
    })
}

/// Several schedules for a predicted output, those in which the clock moves least often first.
pub fn alternatives(
    program: &Program,
    profile: &Profile,
    predicted: &Predicted,
) -> Result<Vec<Schedule>, Unsupported> {
    with_stack(|| Model::new(program, profile, 0)?.alternatives(predicted))
}

/// Tries one program under many variants of a profile, running it as seldom as it can.
pub struct Variants<'a> {
    program: &'a Program,
    models: Vec<Model>,
}

impl<'a> Variants<'a> {
    /// All variants must have the same target.
    pub fn new(program: &'a Program) -> Self {
        Self { program, models: Vec::new() }
    }

    /// Whether the ordinary set under `profile` is complete, and is exactly `wanted`.
    pub fn prints_exactly(&mut self, profile: &Profile, wanted: &BTreeSet<Output>) -> bool {
        let known = with_stack(|| {
            self.models.iter_mut().find_map(|model| model.prints_exactly(profile, wanted))
        });
        known.unwrap_or_else(|| {
            let Ok(model) = with_stack(|| Model::new(self.program, profile, 0)) else {
                return false;
            };
            self.models.push(model);
            self.prints_exactly(profile, wanted)
        })
    }
}
