//! What the reference can say about a program.

use crate::output::Output;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The program touches something that the real runtime has and the reference does not model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unsupported: {0}")]
pub struct Unsupported(pub String);

/// A set of outputs.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// The distinct outputs, likeliest first.
    pub outputs: Vec<Predicted>,
    /// False if the search was cut short, so that there may be more.
    pub complete: bool,
    /// How many times the engine ran the program.
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "it is for benchmarks"))]
    pub executions: u32,
    /// The virtual milliseconds after which the first sampled run ended.
    pub millis: u32,
}

impl Prediction {
    /// The outputs alone, likeliest first.
    pub fn set(&self) -> Vec<Output> {
        self.outputs.iter().map(|predicted| predicted.output.clone()).collect()
    }

    /// The same, unless the search was cut short.
    pub fn complete_set(&self) -> Option<Vec<Output>> {
        self.complete.then(|| self.set())
    }
}

/// One output, and a way to get it.
#[derive(Clone, Debug)]
pub struct Predicted {
    /// The output.
    pub output: Output,
    /// A schedule that prints it, with the smallest stall that any such schedule needs.
    pub schedule: Schedule,
}

/// The choices of one run. It replays only with the same program and profile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Schedule {
    /// How many milliseconds the process may stall beyond an idle machine's jitter; 0 if ordinary.
    pub stall_ms: u32,
    /// The outcome of every comparison and choice, in order.
    pub choices: Vec<i64>,
}

/// Whether a runtime can print a given output.
#[derive(Clone, Debug)]
pub enum Possibility {
    /// Some schedule prints it. The output is ordinary if `stall_ms` is 0.
    Possible(Schedule),
    /// No schedule prints it, whatever the stall.
    Impossible,
    /// The search found no schedule, but was cut short.
    Unknown,
}

/// How much of an output a runtime can print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many of its first lines; one more than all if its ending too.
    pub lines: usize,
    /// The lines that can come next instead.
    pub instead: BTreeSet<String>,
}

impl Progress {
    pub(super) fn note(&mut self, lines: usize, instead: Option<&String>) {
        if lines > self.lines {
            *self = Self { lines, instead: BTreeSet::new() };
        }
        self.instead.extend(instead.filter(|_| lines == self.lines).cloned());
    }
}
