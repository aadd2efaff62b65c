//! Sets of outputs, and where they come from.

use super::Output;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The outputs that one runtime ordinarily prints for one program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    /// Where they come from.
    pub source: Source,
    /// The outputs, likeliest first.
    pub outputs: Vec<Output>,
    /// Whether a search ended, so that there are no others.
    pub complete: bool,
}

/// Where a set comes from.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// The reference loop.
    Reference,
    /// The real Node, under schedules that loopdiff chose.
    Explored,
    /// The case's own list of `outputs`.
    Case,
    /// Plain runs.
    Samples,
}

impl Source {
    /// Whether it can look for a schedule that prints a given output.
    pub fn has_schedules(self) -> bool {
        matches!(self, Self::Reference | Self::Explored)
    }
}

/// Whether two sets have the same members.
pub fn same_set(first: &[Output], second: &[Output]) -> bool {
    BTreeSet::from_iter(first) == BTreeSet::from_iter(second)
}
