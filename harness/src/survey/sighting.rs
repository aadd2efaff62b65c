//! What one run of a command came to, whatever it printed and however long it took.

use crate::output::{Output, Stop};
use crate::runtime::control::{Ending, Entry, Execution, Journal, TestResult};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A test's file and name.
pub(super) type TestId = (Option<String>, String);

/// An outcome, as far as two runs must agree to have had the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    /// The exit code, and a program's lines.
    #[serde(flatten)]
    pub output: Output,
    /// The names of the tests that failed, sorted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_tests: Vec<String>,
    /// Whether it could never finish.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hangs: bool,
}

impl Sighting {
    /// That of a command's run.
    pub fn of(execution: &Execution) -> Self {
        let output = match execution.ending {
            Ending::Exited(code) => Output::exited(Vec::new(), code),
            _ => Output::stopped(Vec::new(), Stop::Timeout),
        };
        let failed = tests(&execution.journal).filter(|test| !test.passed);
        let names: BTreeSet<_> = failed.map(|test| test.name.clone()).collect();
        Self {
            output,
            failed_tests: Vec::from_iter(names),
            hangs: execution.ending == Ending::Hung,
        }
    }

    /// That of a program's run.
    pub fn printing(output: &Output, journal: &Journal) -> Self {
        Self { output: output.clone(), failed_tests: Vec::new(), hangs: journal.hangs() }
    }
}

pub(super) fn tests(journal: &Journal) -> impl DoubleEndedIterator<Item = &TestResult> {
    journal.entries().filter_map(|entry| match entry {
        Entry::Test(test) => Some(test),
        _ => None,
    })
}

pub(super) fn id_of(test: &TestResult) -> TestId {
    (test.file.clone(), test.name.clone())
}

pub(super) fn failed_tests(journal: &Journal) -> BTreeSet<TestId> {
    tests(journal).filter(|test| !test.passed).map(id_of).collect()
}

/// What kept a run alive that could never finish. That a parent waits for its child goes without saying.
pub fn waits_for(journal: &Journal) -> Option<Vec<String>> {
    let mut waits = BTreeSet::new();
    let mut of_parents = BTreeSet::new();
    for entry in journal.entries() {
        let Entry::Stuck { on, site } = entry else { continue };
        let (is_parents, thing) = match on.as_str() {
            "tcp" | "udp" => (false, "a socket"),
            "timer" => (false, "a timer that keeps coming back"),
            "fs_event" | "fs_poll" => (false, "a file watcher"),
            "async" => (true, "a worker or a message port"),
            "process" => (true, "a child process"),
            "pipe" => (site.is_none(), "a pipe"),
            other => (true, other),
        };
        let origin = site.as_ref().map(|site| format!(" from the {} at {}", site.what, site.at));
        if is_parents { &mut of_parents } else { &mut waits }
            .insert(format!("{thing}{}", origin.unwrap_or_default()));
    }
    journal.hangs().then(|| Vec::from_iter(if waits.is_empty() { of_parents } else { waits }))
}
