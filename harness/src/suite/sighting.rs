//! Whether each runtime can print lines that someone saw.

use super::job::{Evidence, Job};
use super::{Options, Subject, gather};
use crate::corpus::Item;
use crate::explain::{self, Sighting};
use crate::explore::Possibility;
use crate::output::{Output, Source};
use crate::reference;
use crate::results::{Answer, Answered, AnySchedule, Explained, Objection};
use crate::runtime::Isolation;
use crate::verdict::STEADY_TO_DIVERGE;
use std::collections::BTreeSet;

/// Asks each subject about lines, which may be read in several ways. The first is as they were written.
pub fn saw(
    item: &Item,
    subjects: &[Subject],
    options: &Options,
    readings: &[Transcribed],
) -> Vec<Answered> {
    let unplanned = Options { repeat: Some(0), ..*options };
    let row = gather(std::slice::from_ref(item), subjects, &unplanned, &());
    let answer = |evidence: &Evidence| {
        let outputs: Vec<_> = readings.iter().flat_map(|seen| seen.outputs(evidence)).collect();
        let mut answers = Vec::new();
        for output in &outputs {
            answers.push(
                by_reference(evidence.job, output)
                    .unwrap_or_else(|| by_exploring(evidence, output)),
            );
            if matches!(answers.last(), Some(Answer::Can { .. })) {
                break;
            }
        }
        let best =
            answers.into_iter().rev().max_by_key(Answer::closeness).expect("there is a reading");
        let answer = match best {
            Answer::Undecided => by_plain_runs(evidence.job, &outputs, options),
            decided => decided,
        };
        Answered { runtime: evidence.label(), answer }
    };
    row.iter().filter(|evidence| evidence.job.applies()).map(answer).collect()
}

/// Lines that someone saw.
pub struct Transcribed {
    /// The lines.
    pub lines: Vec<String>,
    /// The exit code, if they noted it.
    pub exit: Option<i32>,
}

impl Transcribed {
    /// The lines with each ending that they may have had.
    fn outputs(&self, Evidence { sets, .. }: &Evidence) -> Vec<Output> {
        let lines = || self.lines.clone();
        if let Some(code) = self.exit {
            return vec![Output::exited(lines(), code)];
        }
        let known =
            sets.standard().or(sets.predicted.as_ref()).into_iter().flat_map(|set| &set.outputs);
        let crashed = self.lines.last().is_some_and(|line| line.starts_with("Uncaught "));
        let usual =
            [0].into_iter().chain(crashed.then_some(1)).map(|code| Output::exited(lines(), code));
        let mut outputs = Vec::new();
        for output in known.map(|known| Output { lines: lines(), ..known.clone() }).chain(usual) {
            outputs.extend((!outputs.contains(&output)).then_some(output));
        }
        outputs
    }
}

fn by_reference(job: Job, output: &Output) -> Option<Answer> {
    let (program, profile) = (job.program(), job.profile()?);
    reference::within(job.options.timeout, || {
        match explain::saw(program, profile, output).ok()? {
            Sighting::Possible(schedule) => {
                let stall_ms = schedule.stall_ms;
                let rules = if stall_ms > 0 {
                    explain::rules_that_allow(program, profile, output)
                } else {
                    Vec::new()
                };
                let trace = reference::replay(program, profile, &schedule).ok()?;
                let how =
                    Explained { because: None, trace, schedule: AnySchedule::Reference(schedule) };
                Some(Answer::Can {
                    source: Source::Reference,
                    stall_ms,
                    rules,
                    how: Some(Box::new(how)),
                })
            }
            Sighting::Impossible(objection) => Some(Answer::Cannot {
                source: Source::Reference,
                lines: output.lines.clone(),
                objection,
            }),
            Sighting::Unknown => None,
        }
    })
}

fn by_exploring(Evidence { job, sets, .. }: &Evidence, output: &Output) -> Answer {
    let source = Source::Explored;
    let Ok(node) = job.explorable() else { return Answer::Undecided };
    match node.judge(output) {
        Ok(Possibility::Possible(schedule)) => {
            let how = explain::traced(&node, [(output, &schedule)].into_iter()).pop().map(Box::new);
            Answer::Can { source, stall_ms: schedule.stall_ms, rules: Vec::new(), how }
        }
        Ok(Possibility::Impossible) => {
            let ordinary = sets.standard().map_or(&[][..], |set| &set.outputs);
            let shared = |other: &Output| {
                other.lines.iter().zip(&output.lines).take_while(|(a, b)| a == b).count()
            };
            let line = ordinary.iter().map(shared).max().unwrap_or(0);
            let next = ordinary
                .iter()
                .filter(|it| shared(it) == line)
                .filter_map(|it| it.lines.get(line).cloned());
            let instead = Vec::from_iter(BTreeSet::from_iter(next));
            Answer::Cannot {
                source,
                lines: output.lines.clone(),
                objection: Objection { line, instead, rules: Vec::new() },
            }
        }
        Ok(Possibility::Unknown) | Err(_) => Answer::Undecided,
    }
}

/// Plain runs can show that an output happens, and never that it does not.
fn by_plain_runs(job: Job, outputs: &[Output], options: &Options) -> Answer {
    let how = options.run_options(Isolation::Spawn);
    let runs = (0..options.repeat.unwrap_or(STEADY_TO_DIVERGE))
        .map_while(|_| job.real()?.run(job.program(), how).ok());
    match runs
        .map_while(|run| run.output.stopped.is_none().then_some(run.output))
        .any(|it| outputs.contains(&it))
    {
        true => Answer::Can { source: Source::Samples, stall_ms: 0, rules: Vec::new(), how: None },
        false => Answer::Undecided,
    }
}
