//! What `bisect` finds.

use super::{Difference, RuntimeInfo};
use crate::output::{Output, RuntimeName};
use serde::Serialize;
use std::collections::BTreeMap;

/// The versions at which one program's outputs change.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Bisection {
    /// The changes, oldest first.
    pub changes: Vec<VersionChange>,
    /// Neighbours whose samples differ in a way that a race could explain.
    pub undecided: Vec<(RuntimeName, RuntimeName)>,
    /// The versions that ran.
    pub versions: BTreeMap<RuntimeName, RuntimeInfo>,
    /// The versions that did not run, and for which the reference answered.
    pub predicted: Vec<RuntimeName>,
    /// The versions that could not be had, and why.
    pub unavailable: BTreeMap<RuntimeName, String>,
}

/// A change between two neighbours among the versions. A side is a reference if its version did not run.
#[derive(Clone, Debug, Serialize)]
pub struct VersionChange {
    /// The last version with the old outputs.
    pub before: RuntimeName,
    /// The first version with the new ones.
    pub after: RuntimeName,
    /// The old outputs.
    pub before_outputs: Vec<Output>,
    /// The new outputs.
    pub after_outputs: Vec<Output>,
    /// What differs, and why.
    #[serde(flatten)]
    pub difference: Difference,
}
