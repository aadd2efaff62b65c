//! What `explain` finds.

use super::{Difference, Race, Verdict};
use crate::explain::Explained;
use crate::output::{RuntimeName, Source};
use serde::Serialize;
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
