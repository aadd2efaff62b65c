//! One case on one subject, from prediction to verdict.

use super::{Options, Purpose, Subject};
use crate::corpus::Item;
use crate::expected::{Entry, Failing, Origin};
use crate::output::{Output, RuntimeName, Stop};
use crate::program::Program;
use crate::reference::{self, Possibility, Profile};
use crate::results::{Observed, Problem, RuntimeResult};
use crate::runtime::{Fault, Isolation, Run};
use crate::verdict;
use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap, ops::ControlFlow};

pub(super) struct Cell<'a> {
    pub item: &'a Item,
    pub subject: &'a Subject,
    pub options: &'a Options,
    /// The reference's result, unless the reference gave a complete set, which is in `answer`.
    partial: Option<RuntimeResult>,
    /// The set that the reference or the case gives.
    pub answer: Option<Entry>,
    pub samples: Samples,
    /// The real runtime's result.
    pub real: RuntimeResult,
    /// What is wrong with the real runs.
    pub problem: Option<Problem>,
}

/// What the real runs of a cell printed.
#[derive(Default)]
pub(super) struct Samples {
    counts: BTreeMap<Output, u32>,
    forked: bool,
    fault: Option<Fault>,
}

impl Samples {
    /// Counts a run, and says whether more are worth their time.
    pub fn add(&mut self, run: Result<Run, Fault>) -> ControlFlow<()> {
        match run {
            Ok(run) => {
                let ran_away = verdict::ran_away(&run.output);
                self.forked |= run.isolation == Isolation::Fork;
                *self.counts.entry(run.output).or_default() += 1;
                if ran_away { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
            Err(fault) => {
                self.fault = Some(fault);
                ControlFlow::Break(())
            }
        }
    }
}

/// Where one real output stands.
pub(super) enum Standing {
    Allowed,
    /// Not ordinary, and not known to be impossible. It has a size if a schedule was found.
    Stall(Option<u32>),
    Wrong(Box<Problem>),
}

/// The reference's ordinary set if it is complete, or else its result as reports show it.
pub(super) fn ordinary_set(program: &Program, profile: &Profile) -> Result<Entry, RuntimeResult> {
    let prediction = reference::ordinary(program, profile)
        .map_err(|why| RuntimeResult::skipped(why.to_string()))?;
    let outputs = prediction.set();
    if prediction.complete && !outputs.is_empty() {
        Ok(Entry::new(Origin::Reference, outputs))
    } else {
        Err(predicted(outputs, false))
    }
}

fn predicted(outputs: Vec<Output>, complete: bool) -> RuntimeResult {
    let outputs = outputs.into_iter().map(Observed::from).collect();
    RuntimeResult { complete: Some(complete), outputs, ..RuntimeResult::default() }
}

impl<'a> Cell<'a> {
    pub fn predict(item: &'a Item, subject: &'a Subject, options: &'a Options) -> Self {
        let (samples, real) = Default::default();
        let mut cell = Self {
            item,
            subject,
            options,
            partial: None,
            answer: None,
            samples,
            real,
            problem: None,
        };
        // A runtime that conforms to another is held to what was blessed for that one, if anything was.
        if !cell.applies() || (cell.conforms() && cell.entry().is_some()) {
            return cell;
        }
        match cell.profile().map(|profile| ordinary_set(&item.case.program, profile)) {
            Some(Ok(set)) => cell.answer = Some(set),
            unanswered => {
                cell.partial = unanswered.and_then(Result::err);
                let target = subject.target.as_ref().filter(|_| cell.conforms());
                let product = target.map(|target| target.product).or(subject.product());
                let listed = item.case.listed_outputs(subject.host, product);
                cell.answer = listed.map(|outputs| Entry::new(Origin::Case, outputs));
            }
        }
        cell
    }

    /// Whether the case can run on the subject's host.
    pub fn applies(&self) -> bool {
        self.item.case.hosts.contains(&self.subject.host)
    }

    /// The name under which its answer stands: the reference's, if no real run came about.
    pub fn label(&self) -> RuntimeName {
        let never_ran = self.problem.is_some() && self.real.outputs.is_empty();
        self.subject.reference_name().filter(|_| never_ran).unwrap_or_else(|| self.subject.label())
    }

    /// Whether the subject is judged as a stand-in for another runtime.
    pub fn conforms(&self) -> bool {
        self.subject.target.is_some() && self.options.purpose != Purpose::Show
    }

    pub fn known_failure(&self) -> Option<Failing> {
        let target = self.subject.target.as_ref().filter(|_| self.options.purpose.compares())?;
        target.known.get(&self.item.case.name)
    }

    fn profile(&self) -> Option<&'a Profile> {
        match &self.subject.target {
            Some(target) if self.conforms() => target.profile.as_ref(),
            _ => self.subject.profile.as_ref(),
        }
    }

    /// The subject's own profile, if the reference has a complete set under it.
    pub fn exact_profile(&self) -> Option<&'a Profile> {
        self.subject.profile.as_ref().filter(|_| self.is_modelled() && !self.refutes_reference())
    }

    fn entry(&self) -> Option<&'a Entry> {
        let expected = self.item.expected.as_ref();
        expected
            .filter(|_| self.options.purpose.compares() || self.conforms())?
            .entry(&self.subject.key())
    }

    /// The set that real outputs are held to.
    pub fn standard(&self) -> Option<&Entry> {
        self.answer.as_ref().or(self.entry())
    }

    /// Whether the reference gave a complete set.
    pub fn is_modelled(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.origin == Origin::Reference)
    }

    /// Whether the real runtime printed what the reference holds to be impossible.
    pub fn refutes_reference(&self) -> bool {
        matches!(self.problem, Some(Problem::Impossible { .. }))
    }

    /// The reference's result, as reports show it.
    pub fn reference_result(&self) -> Option<Cow<'_, RuntimeResult>> {
        let complete = || Some(Cow::Owned(predicted(self.answer.as_ref()?.outputs.clone(), true)));
        self.subject.profile.and(self.partial.as_ref().map(Cow::Borrowed).or_else(complete))
    }

    pub fn repeats(&self) -> u32 {
        if self.subject.real.is_none()
            || !self.applies()
            || (self.conforms() && self.standard().is_none())
        {
            return 0;
        }
        let [steady, racy, unmodelled] = self.options.purpose.default_repeats();
        self.options.repeat.unwrap_or(match self.standard() {
            _ if self.conforms() && self.options.purpose == Purpose::Bless => racy,
            Some(set) if set.origin != Origin::Reference => unmodelled,
            Some(set) if set.outputs.len() == 1 => steady,
            Some(_) => racy,
            None => unmodelled,
        })
    }

    /// A fork differs from a plain process only where a program races, and there it shifts the
    /// odds. So a racy program is forked only when nothing but membership matters.
    pub fn isolation(&self) -> Isolation {
        let forkable = self.exact_profile().and(self.answer.as_ref()).is_some_and(|set| {
            let odds_matter = set.outputs.len() > 1 && self.options.purpose != Purpose::Check;
            !odds_matter && set.outputs.iter().all(|output| output.stopped.is_none())
        });
        if forkable { self.options.isolation } else { Isolation::Spawn }
    }

    /// What is wrong with the subject's entry in the expected file.
    pub fn entry_problem(&self) -> Option<Problem> {
        if !self.options.purpose.compares()
            || !self.applies()
            || self.conforms()
            || self.item.expected.is_none()
        {
            return None;
        }
        if self.options.unblessed && self.entry().is_none() {
            return None;
        }
        let skipped = self.partial.as_ref().and_then(|result| result.skipped.as_deref());
        let answer = self.answer.as_ref().ok_or(skipped.unwrap_or("its search was cut short"));
        verdict::against_entry(
            self.entry(),
            answer,
            self.subject.real.is_some(),
            &self.item.expected_path,
        )
    }

    pub fn standing(&self, output: &Output) -> Standing {
        let Some(standard) = self.standard().filter(|set| !verdict::allows(&set.outputs, output))
        else {
            return Standing::Allowed;
        };
        // Judging is a search, and a rerun often prints what the first run did.
        if let Some(earlier) =
            self.real.outputs.iter().find(|seen| seen.stalled && seen.output == *output)
        {
            return Standing::Stall(earlier.stall_ms);
        }
        let profile = self.profile().filter(|_| standard.origin == Origin::Reference);
        let timed_out = output.stopped == Some(Stop::Timeout);
        let judged = profile
            .filter(|_| !timed_out)
            .map(|profile| reference::judge(&self.item.case.program, profile, output));
        let (expected, actual) =
            (verdict::nearest(&standard.outputs, output).clone(), output.clone());
        Standing::Wrong(Box::new(match judged {
            Some(Ok(Possibility::Possible(schedule))) if schedule.stall_ms > 0 => {
                return Standing::Stall(Some(schedule.stall_ms));
            }
            Some(Ok(Possibility::Impossible)) => Problem::Impossible { expected, actual },
            // Cut short, or only a stall leads to something that is not modelled.
            Some(Ok(Possibility::Unknown)) => return Standing::Stall(None),
            Some(Err(_)) if self.is_modelled() => return Standing::Stall(None),
            _ if timed_out => Problem::TimedOut { expected, actual },
            _ => Problem::Unexpected { expected, actual },
        }))
    }

    /// Judges every distinct output of the samples.
    pub fn assess(&mut self) {
        let Samples { counts, forked, fault } = std::mem::take(&mut self.samples);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        self.real.forked = forked;
        self.problem = fault.map(|fault| Problem::Fault { message: fault.0 });
        for (output, count) in counts {
            let mut observed = Observed { count: Some(count), ..output.into() };
            match self.standing(&observed.output) {
                Standing::Allowed => {}
                Standing::Stall(size) => (observed.stalled, observed.stall_ms) = (true, size),
                Standing::Wrong(problem) => {
                    observed.unexpected = true;
                    self.problem.get_or_insert(*problem);
                }
            }
            self.real.outputs.push(observed);
        }
        if let [usual, other, ..] = &self.real.outputs[..]
            && self.options.purpose == Purpose::Bless
            && self.standard().is_none()
        {
            let (expected, actual) = (usual.output.clone(), other.output.clone());
            self.problem.get_or_insert(Problem::Varies { expected, actual });
        }
    }
}
