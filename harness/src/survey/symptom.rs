//! The failures of a command's run, each of which is shrunk by itself.

use super::Sighting;
use super::sighting::{TestId, failed_tests};
use crate::explore::{Delay, Schedule};
use crate::runtime::control::Execution;
use std::collections::BTreeSet;

/// One way in which a run can be worse than the calm one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    Test(TestId),
    /// An exit code that no test accounts for, or none at all.
    Ending(Option<i32>, bool),
}

impl Symptom {
    pub fn all(execution: &Execution) -> BTreeSet<Self> {
        let mut all: BTreeSet<_> =
            failed_tests(&execution.journal).into_iter().map(Self::Test).collect();
        let Sighting { output, hangs, .. } = Sighting::of(execution);
        if output.exit.is_none() || (all.is_empty() && output.exit != Some(0)) {
            all.insert(Self::Ending(output.exit, hangs));
        }
        all
    }

    pub fn name(&self) -> String {
        match self {
            Self::Test((_, name)) => name.clone(),
            Self::Ending(Some(code), _) => format!("exit code {code}"),
            Self::Ending(None, true) => "never finishes".into(),
            Self::Ending(None, false) => "timed out".into(),
        }
    }

    pub fn id(&self) -> String {
        match self {
            Self::Test(id) => format!("{id:?}"),
            ending => ending.name(),
        }
    }

    /// The file of a test.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::Test((file, _)) => file.as_deref(),
            Self::Ending(..) => None,
        }
    }

    /// Ever larger parts of a schedule in which its cause may lie: its test, its file, and all.
    pub fn likely_parts(&self, schedule: &Schedule) -> Vec<Schedule> {
        let mut parts = Vec::new();
        if let Self::Test((file, name)) = self {
            let part = |keeps: &dyn Fn(&Delay) -> bool| Schedule {
                delays: schedule.delays.iter().filter(|delay| keeps(delay)).cloned().collect(),
                ..*schedule
            };
            parts.push(part(&|delay| delay.is_of_test(name)));
            parts.push(part(&|delay| delay.scope() == file.as_deref()));
            parts.retain(|part| !part.delays.is_empty());
        }
        parts.push(schedule.clone());
        parts.dedup();
        parts
    }
}
