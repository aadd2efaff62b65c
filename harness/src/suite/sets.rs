//! Finds a job's set, from the first source that has one, and asks that source about other outputs.

use super::job::Job;
use super::{Purpose, trace};
use crate::expected::Origin;
use crate::explore::{self, Limits, Unexplorable};
use crate::output::{Output, Set, Source, Trace};
use crate::program::Program;
use crate::reference::{self, Possibility, Prediction, Profile};
use crate::verdict::{Search, Standing};
use std::sync::OnceLock;

/// What is known of a job's outputs before any plain run.
#[derive(Default)]
pub(super) struct Sets {
    /// The reference's set, which may be cut short.
    pub predicted: Option<Set>,
    /// The same with its schedules, where it is only shown and so may be explained.
    pub prediction: Option<Prediction>,
    /// How long the reference takes the program to run, in milliseconds.
    pub millis: Option<u32>,
    /// Why the reference has none.
    pub refusal: Option<String>,
    /// The set of the major version's newest release, if the binary follows other rules. That is
    /// the one that expected files and `holds` speak of.
    pub newest: Option<Set>,
    /// The real Node's set under control, with a schedule for each output.
    pub explored: Option<(Set, Vec<explore::Schedule>)>,
    /// The whole search, where it was put off until some output needed it.
    deferred: OnceLock<Result<Vec<explore::Explored>, Unexplorable>>,
    /// Why exploring was tried in vain.
    pub unexplored: Option<String>,
    /// The case's list, or else what was blessed.
    substitute: Option<Set>,
    /// The traces of the first outputs of the predicted set, and of the explored one.
    pub predicted_traces: Vec<Option<Trace>>,
    pub explored_traces: Vec<Option<Trace>>,
}

fn set_of(prediction: &Prediction) -> Set {
    let complete = prediction.complete && !prediction.outputs.is_empty();
    Set { source: Source::Reference, outputs: prediction.set(), complete }
}

/// The reference's ordinary set, if it is complete.
pub(super) fn complete_prediction(program: &Program, profile: &Profile) -> Option<Set> {
    Some(set_of(&reference::ordinary(program, profile).ok()?)).filter(|set| set.complete)
}

impl Sets {
    /// Asks the reference, the case, the real Node and the expected file, in that order.
    pub fn predict(job: Job) -> Self {
        let mut sets = Self::default();
        if !job.applies() {
            return sets;
        }
        // A runtime that conforms to another is held to what was blessed for that one, if anything was.
        if !job.conforms() || job.entry().is_none() {
            sets.ask_reference(job);
            sets.substitute = sets.modelled().map_or_else(|| listed(job), |_| None);
        }
        // What was blessed from samples stays the judge until it is blessed anew.
        let was_sampled = job.entry().is_some_and(|entry| entry.origin == Origin::Samples);
        if sets.standard().is_none() && job.options.explores && !job.conforms() && !was_sampled {
            match sets.explore(job) {
                Ok(()) | Err(Unexplorable::NotNode | Unexplorable::NoHold(_)) => {}
                Err(why) => sets.unexplored = Some(why.to_string()),
            }
        }
        if sets.standard().is_none() {
            sets.substitute = recorded(job);
        }
        sets
    }

    fn ask_reference(&mut self, job: Job) {
        let is_wanted = job.item.case.reference && job.options.purpose != Purpose::Show;
        let newest = job.subject.newest.filter(|_| is_wanted);
        self.newest = newest.and_then(|newest| complete_prediction(job.program(), &newest));
        let Some(profile) = job.profile() else {
            self.refusal = match job.item.case.reference {
                true => job.subject.unverified.clone(),
                false => Some("the case says `reference: false`".into()),
            };
            return;
        };
        let wanted = |outputs| trace::wanted(job.options, outputs);
        let predict = || reference::traced(job.program(), profile, wanted);
        match reference::within(job.options.timeout, predict) {
            Ok((prediction, traces)) => {
                (self.predicted, self.millis) =
                    (Some(set_of(&prediction)), Some(prediction.millis));
                self.predicted_traces =
                    traces.into_iter().map(|it| it.filter(trace::is_short)).collect();
                self.prediction = (job.options.purpose == Purpose::Show).then_some(prediction);
            }
            Err(why) => self.refusal = Some(why.to_string()),
        }
    }

    fn explore(&mut self, job: Job) -> Result<(), Unexplorable> {
        let node = job.explorable()?;
        let runs = job.defers_exploring().then_some(1);
        let found = node.explore(Limits { runs, ..Limits::default() })?;
        let set = Set { source: Source::Explored, outputs: found.set(), complete: found.complete };
        let schedules: Vec<_> =
            found.outputs.into_iter().map(|explored| explored.schedule).collect();
        let traced = schedules.iter().take(trace::wanted(job.options, schedules.len()));
        self.explored_traces =
            traced.map(|it| node.trace(it).ok().filter(trace::is_short)).collect();
        self.explored = Some((set, schedules));
        Ok(())
    }

    /// The traces that there are, those of the real Node first.
    pub fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.explored_traces.iter().chain(&self.predicted_traces).flatten()
    }

    /// The reference's set, if it is complete.
    pub fn modelled(&self) -> Option<&Set> {
        self.predicted.as_ref().filter(|set| set.complete)
    }

    /// The set that real outputs are held to.
    pub fn standard(&self) -> Option<&Set> {
        self.modelled().or(self.explored.as_ref().map(|(set, _)| set)).or(self.substitute.as_ref())
    }

    /// The same, unless it is only what was blessed.
    pub fn answer(&self) -> Option<&Set> {
        self.standard().filter(|set| set.source != Source::Samples)
    }

    /// Looks for a schedule that prints the output.
    pub fn search(&self, job: Job, output: &Output) -> Search {
        if let Some((set, _)) = &self.explored {
            // A search that could not end before would take long to say nothing that is only shown.
            if !set.complete && job.options.purpose == Purpose::Show {
                return Search::CutShort;
            }
            let judged = job.explorable().and_then(|node| {
                let search = || node.explore(Limits::default()).map(|found| found.outputs);
                let found = job.defers_exploring().then(|| self.deferred.get_or_init(search));
                match found.into_iter().flatten().flatten().find(|it| it.output == *output) {
                    Some(found) => Ok(explore::Possibility::Possible(found.schedule.clone())),
                    None => node.judge(output),
                }
            });
            return match judged {
                Ok(explore::Possibility::Possible(schedule)) => Search::Found(schedule.stall_ms),
                Ok(explore::Possibility::Impossible) => Search::Ended,
                Ok(explore::Possibility::Unknown) | Err(_) => Search::CutShort,
            };
        }
        let judge = |profile| reference::judge(job.program(), profile, output);
        match reference::within(job.options.timeout, || job.profile().map(judge)) {
            Some(Ok(Possibility::Possible(schedule))) => Search::Found(schedule.stall_ms),
            Some(Ok(Possibility::Impossible)) => Search::Ended,
            // A stall may lead to something that is not modelled.
            Some(Ok(Possibility::Unknown) | Err(_)) | None => Search::CutShort,
        }
    }

    /// Where a real output stands.
    pub fn standing(&self, job: Job, output: &Output, search: impl FnOnce() -> Search) -> Standing {
        let slow = job.entry().map_or(&[][..], |entry| &entry.slow);
        self.standard().map_or(Standing::Ordinary, |set| Standing::of(output, set, slow, search))
    }
}

fn listed(job: Job) -> Option<Set> {
    let target = job.subject.target.as_ref().filter(|_| job.conforms());
    let product = target.map(|target| target.product).or(job.subject.product());
    let outputs = job.item.case.listed_outputs(job.subject.host, product)?;
    Some(Set { source: Source::Case, outputs, complete: false })
}

/// What was blessed. A stand-in's stalls are told from its faults by the reference that gave the set.
fn recorded(job: Job) -> Option<Set> {
    let entry = job.entry().filter(|entry| !job.conforms() || entry.origin != Origin::Calm)?;
    let complete = job.conforms() && entry.origin == Origin::Reference;
    let source = if complete { Source::Reference } else { Source::Samples };
    Some(Set { source, outputs: entry.outputs.clone(), complete })
}
