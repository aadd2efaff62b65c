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
mod releases;
mod rules;
mod run;
mod search;
mod time;
mod trace;

pub use answer::{Possibility, Predicted, Prediction, Progress, Schedule, Unsupported};
pub use deadline::within;
pub use moments::{Moment, Place};
pub use profile::{NODE_MAJORS, Profile, Target};
pub use rules::Rule;
#[cfg(feature = "internals")]
pub use {releases::NODE_RELEASES, rules::Since};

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
    with_stack(|| Ok(predict(program, profile, Model::ordinary)?.1))
}

/// The possible set: the outputs under any stall, ordinary ones first, then by smallest stall.
pub fn possible(program: &Program, profile: &Profile) -> Result<Prediction, Unsupported> {
    with_stack(|| Ok(predict(program, profile, Model::possible)?.1))
}

/// The output that most sampled runs print, without a search for the others.
pub fn usual(program: &Program, profile: &Profile) -> Option<Output> {
    with_stack(|| Model::new(program, profile, 0).ok()?.usual())
}

/// The ordinary set, and traces of as many of its first outputs as are `wanted` of a set of its
/// size. An output that never ends has none.
pub fn traced(
    program: &Program,
    profile: &Profile,
    wanted: impl FnOnce(usize) -> usize,
) -> Result<(Prediction, Vec<Option<Trace>>), Unsupported> {
    with_stack(|| {
        let (mut model, prediction) = predict(program, profile, Model::ordinary)?;
        let first = prediction.outputs.iter().take(wanted(prediction.outputs.len()));
        let traces = first.map(|Predicted { output, schedule }| {
            let replay = || replay_on(&mut model, program, profile, schedule);
            Some(output.stopped.is_none().then(replay)?.ok()?.0)
        });
        let traces = traces.collect();
        Ok((prediction, traces))
    })
}

/// The prediction, and the model that remembers its executions.
fn predict(
    program: &Program,
    profile: &Profile,
    search: fn(&mut Model) -> Result<Prediction, Unsupported>,
) -> Result<(Model, Prediction), Unsupported> {
    let mut model = Model::new(program, profile, 0)?;
    let mut prediction = search(&mut model)?;
    if model.has_varied() {
        // An output that changes with the date, or with a fraction of a millisecond, is no prediction.
        let mut on_another_day = Model::new(program, profile, 1)?;
        let differs = if prediction.complete {
            let (own, other) = (prediction.set(), search(&mut on_another_day)?);
            prediction.complete = other.complete;
            other.set().iter().any(|output| !own.contains(output))
                || other.complete && !same_set(&own, &other.set())
        } else {
            on_another_day
                .first_run()?
                .zip(model.first_run()?)
                .is_some_and(|(other, own)| other != own)
        };
        if differs {
            return Err(Unsupported(
                "printing a value that differs in every run or engine, such as the date".into(),
            ));
        }
    }
    Ok((model, prediction))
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
    with_stack(|| replay_on(&mut Model::new(program, profile, 0)?, program, profile, schedule))
}

fn replay_on(
    model: &mut Model,
    program: &Program,
    profile: &Profile,
    schedule: &Schedule,
) -> Result<(Trace, Vec<Moment>), Unsupported> {
    let (output, journal) = model.replay(schedule)?;
    let (trace, lines) = trace::of(Compiled::new(program, profile, 0, true)?, &journal, output)?;
    Ok((trace, moments::of(&journal, &lines)))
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
    /// All variants must be of the same release.
    pub fn new(program: &'a Program) -> Self {
        Self { program, models: Vec::new() }
    }

    /// Asks the first model that also serves a profile, or else a new one.
    fn ask<T>(
        &mut self,
        profile: &Profile,
        question: impl Fn(&mut Model) -> Result<T, Unsupported>,
    ) -> Result<T, Unsupported> {
        with_stack(|| {
            let known = self.models.iter_mut().find_map(|model| model.under(profile, &question));
            known.unwrap_or_else(|| {
                let mut model = Model::new(self.program, profile, 0)?;
                let answer =
                    model.under(profile, &question).expect("a model serves its own profile");
                self.models.push(model);
                answer
            })
        })
    }

    /// Whether a profile is sure to do all that the first one asked about has been seen to.
    pub fn is_like_first(&self, profile: &Profile) -> bool {
        self.models.first().is_some_and(|model| model.is_like(profile))
    }

    /// Whether the ordinary set under `profile` is complete, and is exactly `wanted`.
    pub fn prints_exactly(&mut self, profile: &Profile, wanted: &BTreeSet<Output>) -> bool {
        self.ask(profile, |model| model.prints_exactly(wanted)) == Ok(true)
    }

    /// How far a runtime gets in printing `wanted`, on an idle machine or under any stall.
    pub fn progress(
        &mut self,
        profile: &Profile,
        wanted: &Output,
        may_stall: bool,
    ) -> Result<Progress, Unsupported> {
        self.ask(profile, |model| model.progress(wanted, may_stall))
    }
}
