//! Explanations from the real Node, for programs that the reference has no set for.

use super::schedules::overtaking;
use crate::explore::{Explorable, Schedule};
use crate::output::{Output, Trace};
use crate::results::{AnySchedule, Explained};

/// Each schedule with its trace, and with what sets it apart from the first.
pub fn traced<'a>(
    node: &Explorable,
    schedules: impl Iterator<Item = (&'a Output, &'a Schedule)>,
) -> Vec<Explained> {
    let mut outputs: Vec<Explained> = Vec::new();
    for (output, schedule) in schedules {
        let untraced = |_| Trace {
            output: output.clone(),
            steps: Vec::new(),
            ended: None,
            never_ran: Vec::new(),
        };
        let trace = node.trace(schedule).unwrap_or_else(untraced);
        let because = outputs.first().map(|calm| {
            let by_chance = if schedule.delays.is_empty() {
                "chance decides otherwise"
            } else {
                "the schedule is another"
            };
            overtaking(&calm.trace, &trace).unwrap_or_else(|| by_chance.into())
        });
        outputs.push(Explained {
            because,
            trace,
            schedule: AnySchedule::Controlled(schedule.clone()),
        });
    }
    outputs
}
