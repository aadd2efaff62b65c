//! The vocabulary that every other module shares: outputs, sets, traces and runtime names.

mod frames;
mod name;
mod place;
mod set;
mod trace;
mod version;

pub use frames::{is_first_frame, without_frames};
pub use name::{Host, NodeVersion, Product, RuntimeName};
pub use set::{Set, Source, same_set};
pub use trace::{Queued, Step, Trace};
pub use version::{Build, Libuv, Version};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The most lines that one run may print before it is stopped.
pub const MAX_LINES: usize = 100_000;
/// The most bytes that one run may print before it is stopped.
pub const MAX_BYTES: usize = 8 << 20;

/// What one run printed, stdout and stderr in order, and how it ended.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Output {
    /// The printed lines, without line ends.
    pub lines: Vec<String>,
    /// The exit code; null when the run was stopped. A page that finishes exits with 0.
    pub exit: Option<i32>,
    /// Why the run was stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

impl Output {
    /// A run that ended by itself.
    pub fn exited(lines: Vec<String>, code: i32) -> Self {
        Self { lines, exit: Some(code), stopped: None }
    }

    /// A run that the harness had to stop, or that died.
    pub fn stopped(lines: Vec<String>, why: Stop) -> Self {
        Self { lines, exit: None, stopped: Some(why) }
    }
}

/// Why a run has no exit code.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// It ran past the time limit, or past the reference's step limit.
    Timeout,
    /// It printed more than the limit on lines or bytes.
    OutputLimit,
    /// It used more than the memory limit.
    MemoryLimit,
    /// The page opened a dialog, as `alert()` does.
    Dialog,
    /// The page navigated away.
    Navigation,
    /// The process or tab died.
    Crash,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "timed out",
            Self::OutputLimit => "printed too much",
            Self::MemoryLimit => "ran out of memory",
            Self::Dialog => "opened a dialog",
            Self::Navigation => "navigated away",
            Self::Crash => "crashed",
        })
    }
}
