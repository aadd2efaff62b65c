//! The schedules behind a program's outputs, from whichever source has its set.

use super::job::Evidence;
use super::{Neighbours, Options, Subject, assemble, compare, gather};
use crate::corpus::Item;
use crate::explain;
use crate::explore::Explorable;
use crate::output::{RuntimeName, Set, Source};
use crate::program::Program;
use crate::reference;
use crate::results::{AnySchedule, Explained, Explanation, Explanations, Verdict};
use crate::runtime::Isolation;
use crate::verdict;

/// Explains at most `limit` outputs on each subject, and how each subject differs from the next.
/// It makes no plain run.
pub fn explain(item: &Item, subjects: &[Subject], options: &Options, limit: usize) -> Explanations {
    let options = Options { repeat: Some(0), ..*options };
    let mut row = gather(std::slice::from_ref(item), subjects, &options, &());
    let mut found = Explanations::default();
    row.retain(|evidence| evidence.job.applies());
    row.retain(|evidence| match explanation(evidence, limit) {
        Ok(explanation) => (found.runtimes.push(explanation), true).1,
        Err(why) => (found.unexplained.insert(evidence.job.subject.name.clone(), why), false).1,
    });
    if row.len() < 2 {
        return found;
    }
    let asked_for = |label: &mut RuntimeName| {
        let evidence = row.iter().find(|evidence| evidence.label() == *label);
        label.clone_from(&evidence.expect("it is a member's").job.subject.name);
    };
    for Neighbours { verdict, mut difference, .. } in
        compare::neighbours(&row, &mut assemble::runtimes_of(&row))
    {
        [&mut difference.first, &mut difference.second].into_iter().for_each(asked_for);
        found.verdict = found.verdict.max(Some(verdict));
        found.differences.extend((verdict == Verdict::Diverge).then_some(difference));
    }
    found
}

fn explanation(Evidence { job, sets, .. }: &Evidence, limit: usize) -> Result<Explanation, String> {
    let (set, outputs) = match (
        &sets.explored,
        sets.predicted.as_ref().zip(sets.prediction.as_ref()),
        job.profile(),
    ) {
        (Some((set, schedules)), ..) => {
            let node = job.explorable().map_err(|why| why.to_string())?;
            (set, explain::traced(&node, set.outputs.iter().zip(schedules).take(limit)))
        }
        (None, Some((set, prediction)), Some(profile)) => {
            let outputs = reference::within(job.options.timeout, || {
                explain::schedules(job.program(), profile, prediction, limit)
            });
            (set, outputs.map_err(|why| why.to_string())?)
        }
        _ => {
            let unexplored =
                sets.unexplored.as_ref().map(|why| format!(", and it cannot be explored: {why}"));
            let refusal =
                sets.refusal.as_deref().unwrap_or("the reference does not model this runtime");
            return Err(refusal.to_owned() + &unexplored.unwrap_or_default());
        }
    };
    let Set { source, complete, .. } = *set;
    let is_large = set.outputs.len() >= verdict::MANY_OUTPUTS;
    let races = if is_large {
        verdict::races(&set.outputs, outputs.first().map(|it| &it.trace))
    } else {
        Vec::new()
    };
    Ok(Explanation {
        runtime: job.subject.name.clone(),
        source,
        complete,
        count: set.outputs.len(),
        races,
        outputs,
    })
}

/// Follows a saved schedule on the reference or the real Node, whichever it is for.
pub fn follow(
    program: &Program,
    subject: &Subject,
    options: &Options,
    schedule: AnySchedule,
) -> Result<Explanation, String> {
    let (source, trace) = match (&schedule, &subject.profile, subject.real.as_deref()) {
        (AnySchedule::Reference(own), Some(profile), _) => (
            Source::Reference,
            reference::replay(program, profile, own).map_err(|why| why.to_string()),
        ),
        (AnySchedule::Controlled(own), _, Some(real)) => {
            let node = Explorable::confined(program, real, options.run_options(Isolation::Fork));
            (Source::Explored, node.and_then(|node| node.trace(own)).map_err(|why| why.to_string()))
        }
        (AnySchedule::Reference(_), None, _) => {
            return Err("the schedule is for a reference, and it has none".into());
        }
        (AnySchedule::Controlled(_), _, None) => {
            return Err("the schedule is for a real Node".into());
        }
    };
    let outputs = vec![Explained { because: None, trace: trace?, schedule }];
    Ok(Explanation {
        runtime: subject.name.clone(),
        source,
        complete: true,
        count: 1,
        races: Vec::new(),
        outputs,
    })
}
