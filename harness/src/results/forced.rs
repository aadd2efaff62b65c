//! What `force` finds.

use crate::output::{Output, RuntimeName};
use serde::Serialize;
use std::path::PathBuf;

/// What forcing one real runtime gave. Such runs say nothing about how often an output occurs.
#[derive(Clone, Debug, Serialize)]
pub struct Forced {
    /// The runtime.
    pub runtime: RuntimeName,
    /// Always true, so that no reader takes these runs for plain ones.
    pub steered: bool,
    /// False if the search for the outputs was cut short.
    pub complete: bool,
    /// One entry for each output, likeliest first.
    pub outputs: Vec<Attempt>,
}

/// The attempts at one output.
#[derive(Clone, Debug, Serialize)]
pub struct Attempt {
    /// The output.
    #[serde(flatten)]
    pub output: Output,
    /// The stall that it needs; 0 if it is ordinary.
    pub stall_ms: u32,
    /// Whether the real runtime printed it.
    pub reproduced: bool,
    /// How many runs it took, or were spent in vain.
    pub runs: u32,
    /// Where the schedule was saved under which a Node prints it every time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
    /// Of five plain runs of the best steered program, how many printed it; only where that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmed: Option<u32>,
    /// Where the steered program was saved. One that no plain run repeats is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<PathBuf>,
}
