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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Queued {
    /// The queue, such as `timers`, `immediates`, `ticks` or `microtasks`.
    pub queue: String,
    /// What queued it, such as `setTimeout 10 ms`.
    pub label: String,
    /// The source line that queued it, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Which of Node's own functions queued it, such as `endReadable`; only in a trace of a real Node.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}
