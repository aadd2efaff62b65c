//! What `explore` finds.

use crate::output::{Output, RuntimeName};
use serde::Serialize;
use std::collections::BTreeMap;

/// The outcomes of one program or command, on each Node.
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    /// The version of this format: 1.
    pub format: u32,
    /// The program's file, or the command.
    pub subject: String,
    /// Whether it is a command, whose outcomes are its failed tests and not its lines.
    pub is_command: bool,
    /// How many milliseconds longer than on an idle machine anything was allowed to take.
    pub stall_ms: u32,
    /// The seed of the random schedules.
    pub seed: u64,
    /// What each Node did.
    pub runtimes: BTreeMap<RuntimeName, NodeSurvey>,
    /// The tests that do not fare the same on every Node.
    pub differences: Vec<TestDifference>,
}

/// The outcomes on one Node.
#[derive(Clone, Debug, Default, Serialize)]
pub struct NodeSurvey {
    /// The version that it reports.
    pub version: String,
    /// How many schedules were run, apart from those that shrinking tried.
    pub runs: u32,
    /// How long that took, with the shrinking.
    pub seconds: f64,
    /// How long it took until a run failed in a way that the calm one did not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_failure_seconds: Option<f64>,
    /// Whether the search ended, so that there is no other outcome. That of a command never does.
    pub complete: bool,
    /// What took part that no schedule decides.
    pub outsiders: Vec<String>,
    /// The outcomes, that of the calm schedule first.
    pub outcomes: Vec<Outcome>,
    /// Every test that ran.
    pub tests: Vec<TestSurvey>,
}

/// One way for a run to end.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The exit code, and a program's lines.
    #[serde(flatten)]
    pub output: Output,
    /// The tests that failed.
    pub failed_tests: Vec<String>,
    /// What a run that can never finish waits for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits_for: Option<Vec<String>>,
    /// The end of what a command printed, if it failed and no test says why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_lines: Vec<String>,
    /// How many runs ended so. That says nothing of how often plain runs do.
    pub count: u32,
    /// The first of them, counted from 1.
    pub first_run: u32,
    /// How to get it.
    #[serde(flatten)]
    pub recipe: Recipe,
}

/// A schedule, in the user's terms.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Recipe {
    /// The file that it is saved in.
    pub schedule: Option<String>,
    /// The command that runs it again.
    pub replay: Option<String>,
    /// The stall that it needs.
    pub stall_ms: u32,
    /// How it departs from the calm schedule.
    pub delays: Vec<Departure>,
    /// What became of running it again.
    pub repeated: Repeated,
}

/// Whether a schedule had the same effect a second time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeated {
    /// It did, and has been shrunk.
    Yes,
    /// It did not, so something outside our control is involved.
    No,
    /// It was not run again.
    #[default]
    Untried,
}

/// One departure from the calm schedule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Departure {
    /// The API whose work is late, such as `fs.stat`, or after whose call the process stalls.
    pub what: String,
    /// The file and line that called it.
    pub at: Option<String>,
    /// The line within a package that made the call for that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// By how many milliseconds. What only lets something else go first counts as 1.
    pub ms: u32,
    /// All that in a clause, such as `the fs.stat at a.js:6 finishes after the one that follows it`.
    pub when: String,
}

/// How a test fares under the schedules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    /// It passed in every run.
    Passes,
    /// It fails under some schedules, but not under the calm one.
    Flaky,
    /// It fails under the calm schedule too.
    Broken,
}

/// One test on one Node.
#[derive(Clone, Debug, Serialize)]
pub struct TestSurvey {
    /// Its title, after those of its suites.
    pub name: String,
    /// Its file.
    pub file: Option<String>,
    /// How it fares.
    pub health: Health,
    /// In how many runs it passed.
    pub passes: u32,
    /// In how many it failed.
    pub failures: u32,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// How to make it fail.
    #[serde(flatten)]
    pub recipe: Option<Recipe>,
}

/// A test that does not fare the same on every Node.
#[derive(Clone, Debug, Serialize)]
pub struct TestDifference {
    /// Its title, after those of its suites.
    pub name: String,
    /// Its file.
    pub file: Option<String>,
    /// How it fares on each; null where it did not run.
    pub health: BTreeMap<RuntimeName, Option<Health>>,
}

impl Outcome {
    /// Whether such a run fails.
    pub fn fails(&self) -> bool {
        self.output.exit != Some(0) || !self.failed_tests.is_empty()
    }
}

impl NodeSurvey {
    /// The tests that fare so.
    pub fn tests_that_are(&self, health: Health) -> impl Iterator<Item = &TestSurvey> {
        self.tests.iter().filter(move |test| test.health == health)
    }

    /// The failing outcomes that no test's failure accounts for.
    pub fn other_failures(&self) -> impl Iterator<Item = &Outcome> {
        let is_flaky =
            |name: &String| self.tests_that_are(Health::Flaky).any(|test| test.name == *name);
        let is_unexplained = move |it: &&Outcome| {
            it.failed_tests.is_empty()
                || it.output.exit.is_none() && !it.failed_tests.iter().any(is_flaky)
        };
        self.outcomes.iter().filter(|outcome| outcome.fails()).filter(is_unexplained)
    }
}

impl Survey {
    /// Whether no run failed.
    pub fn passed(&self) -> bool {
        !self.runtimes.values().flat_map(|node| &node.outcomes).any(Outcome::fails)
    }
}

impl TestDifference {
    /// Those among the Nodes' tests.
    pub fn all(runtimes: &BTreeMap<RuntimeName, NodeSurvey>) -> Vec<Self> {
        let nowhere: BTreeMap<_, _> = runtimes.keys().map(|name| (name.clone(), None)).collect();
        let mut tests = BTreeMap::new();
        for (runtime, node) in runtimes {
            for test in &node.tests {
                let health =
                    tests.entry((&test.file, &test.name)).or_insert_with(|| nowhere.clone());
                health.insert(runtime.clone(), Some(test.health));
            }
        }
        let differs =
            |health: &BTreeMap<_, _>| health.values().any(|it| health.values().next() != Some(it));
        let different = tests.into_iter().filter(|(_, health)| differs(health));
        different
            .map(|((file, name), health)| Self { name: name.clone(), file: file.clone(), health })
            .collect()
    }
}
