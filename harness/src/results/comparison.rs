//! How runtimes compare on one case.

use super::Cause;
use crate::output::{Output, Queued, RuntimeName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What the evidence shows of two runtimes. Of several pairs, the greatest verdict is the case's.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// They have equal complete sets that the real runs bear out, or equal steady runs.
    Agree,
    /// The evidence shows neither.
    Undecided,
    /// Their complete sets or their steady runs differ, or one prints what the other cannot.
    Diverge,
}

/// Runtimes with equal sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    /// The runtimes. A reference is listed only if its real runtime did not run.
    pub runtimes: Vec<RuntimeName>,
    /// The ordinary set, likeliest first; what was seen, where the real runs do not bear one out.
    pub outputs: Vec<Output>,
    /// For a set of many outputs: the lines that can swap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub races: Vec<Race>,
}

/// Lines that can swap for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Race {
    /// The reason, if a trace shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The lines, in the order of the likeliest output.
    pub lines: Vec<PrintedLine>,
    /// The pairs that come in both orders, as indices into `lines`.
    pub pairs: Vec<[usize; 2]>,
}

/// A line, and the callback behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PrintedLine {
    /// The line.
    pub text: String,
    /// The callback that prints it, if a trace shows that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed_by: Option<Queued>,
}

/// How two groups differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// A runtime of the earlier group. Each cause's `first` speaks of it.
    pub first: RuntimeName,
    /// A runtime of the later group.
    pub second: RuntimeName,
    /// Whether the two sets share an output.
    pub overlap: bool,
    /// What differs.
    pub kind: DifferenceKind,
    /// Whether the reference models both sides, so that its rules could be tried.
    #[serde(default)]
    pub rules_tried: bool,
    /// The smallest set of rules that explains it; empty if none was tried or none does.
    pub causes: Vec<Cause>,
    /// Between two Nodes whose rules could not be tried: where their outputs part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parting: Option<Box<Parting>>,
}

/// The first line at which two outputs differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Parting {
    /// Its number, counted from 1.
    pub line: usize,
    /// What each side prints there, and from which callback; none if its output has ended.
    pub sides: [Option<PrintedLine>; 2],
}

/// Two runtimes with equal sets, of which each usually prints another member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct UsualDifference {
    /// What the first usually prints.
    pub first_output: Output,
    /// What the second usually prints.
    pub second_output: Output,
    /// The runtimes, and the rules that make the difference.
    #[serde(flatten)]
    pub difference: Difference,
}

/// What differs between two sets.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum DifferenceKind {
    /// The same lines come in another order.
    Order,
    /// Other lines are printed.
    Text,
    /// The run ends in another way.
    Ending,
    /// One runtime lacks an API or a piece of syntax.
    MissingApi,
}

impl fmt::Display for DifferenceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Order => "order",
            Self::Text => "text",
            Self::Ending => "ending",
            Self::MissingApi => "missing API",
        })
    }
}
