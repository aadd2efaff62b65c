//! One schedule of the reference loop, callback by callback.

use super::Output;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Everything that the reference did in one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trace {
    /// The callbacks in the order that they ran, the main script first.
    pub steps: Vec<Step>,
    /// What the run printed.
    pub output: Output,
    /// Why the run ended, as a sentence, such as `Nothing was left that keeps the process alive.`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<String>,
    /// What was still waiting then. The queue of an `await` that never resumed is `awaits`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never_ran: Vec<Queued>,
}

/// One callback.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    /// Virtual milliseconds since the program started.
    pub time: f64,
    /// Where the loop was: `script`, `timers`, `poll`, `check`, `close`, `exit`, `task`, `frame` or `idle`.
    pub phase: String,
    /// The callback that ran.
    pub ran: Queued,
    /// The lines that it printed.
    pub printed: Vec<String>,
    /// What waited afterwards. Within one queue, the next to run comes first.
    pub waiting: Vec<Queued>,
}

/// A callback in a queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Queued {
    /// The queue, such as `timers`, `immediates`, `ticks` or `microtasks`.
    pub queue: String,
    /// What queued it, such as `setTimeout 10 ms`.
    pub label: String,
    /// The source line that queued it, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The file of that line, from the entry's folder, unless it is the entry itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What queued it on that line's behalf: a package, or one of a real Node's own functions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}
