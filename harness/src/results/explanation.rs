//! What `explain` finds.

use super::{Alternative, Difference, Objection, Race, Verdict};
use crate::output::{RuntimeName, Source, Trace};
use crate::{explore, reference};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How each runtime comes to print what it does, and why they differ.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Explanations {
    /// The runtimes that have schedules for the program.
    pub runtimes: Vec<Explanation>,
    /// The others, and why not.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unexplained: BTreeMap<RuntimeName, String>,
    /// Whether their sets agree, if there are several. No plain run has borne it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// One for each pair of neighbours in the list that diverge.
    pub differences: Vec<Difference>,
}

/// How one runtime comes to print each of its ordinary outputs.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// The runtime.
    pub runtime: RuntimeName,
    /// Where its schedules come from.
    pub source: Source,
    /// False if the search was cut short.
    pub complete: bool,
    /// How many ordinary outputs were found.
    pub count: usize,
    /// For a set of many outputs: the lines that can swap.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub races: Vec<Race>,
    /// The likeliest of them.
    pub outputs: Vec<Explained>,
}

/// Whether one runtime can print lines that someone saw.
#[derive(Clone, Debug, Serialize)]
pub struct Answered {
    /// The runtime.
    pub runtime: RuntimeName,
    /// The answer.
    #[serde(flatten)]
    pub answer: Answer,
}

/// Whether lines can be printed.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "answer", rename_all = "kebab-case")]
pub enum Answer {
    /// They can.
    Can {
        /// What shows it.
        source: Source,
        /// The stall that it takes; 0 if they are ordinary.
        stall_ms: u32,
        /// The rules of which each, with another value, would make them ordinary.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        rules: Vec<Alternative>,
        /// The schedule, unless a plain run printed them.
        #[serde(flatten)]
        how: Option<Box<Explained>>,
    },
    /// A search under any stall ended without them.
    Cannot {
        /// Whose search.
        source: Source,
        /// The lines, as they were read.
        lines: Vec<String>,
        /// Where they stop being possible. From exploring, that is where they leave the ordinary set.
        #[serde(flatten)]
        objection: Objection,
    },
    /// Neither is shown.
    Undecided,
}

impl Answer {
    /// Greater for an answer that is nearer to yes.
    pub fn closeness(&self) -> (u8, usize) {
        match self {
            Self::Cannot { objection, .. } => (0, objection.line),
            Self::Undecided => (1, 0),
            Self::Can { .. } => (2, 0),
        }
    }
}

/// The choices of one run, which `explain --replay` follows again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "the `schedule` of an output that `explain --format json` printed")]
pub enum AnySchedule {
    /// For the reference.
    Reference(reference::Schedule),
    /// For a real Node under control.
    Controlled(explore::Schedule),
}

/// One output, step by step.
#[derive(Clone, Debug, Serialize)]
pub struct Explained {
    /// What happens here that does not for the likeliest output; none for that one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub because: Option<String>,
    /// The steps and the output.
    #[serde(flatten)]
    pub trace: Trace,
    /// The choices.
    pub schedule: AnySchedule,
}
