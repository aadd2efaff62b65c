//! What changed between two runs.

use super::Cause;
use crate::output::{Output, RuntimeName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One case whose outputs on one runtime are not what they were in the baseline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    /// The case's name.
    pub case: String,
    /// The runtime in the baseline.
    pub before_on: RuntimeName,
    /// The runtime now. It is another one after an upgrade, as from `node10` to `node20`.
    pub after_on: RuntimeName,
    /// Its set in the baseline; empty if the case is new.
    pub before: Vec<Output>,
    /// Its set now; empty if the case is gone.
    pub after: Vec<Output>,
    /// Whether the case failed on it in the baseline.
    pub failed_before: bool,
    /// Whether the case fails on it now.
    pub failed_after: bool,
    /// The rules that changed between the two runtimes and explain it. Each one's `first` speaks of the baseline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}
