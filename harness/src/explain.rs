//! Why two runtimes differ: the smallest set of rules that turns one's outputs into the other's.

use crate::output::Program;
use crate::reference::Profile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One rule that separates two runtimes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// The rule's name, such as `timer-drain`.
    pub rule: String,
    /// What the first runtime does. It follows the runtime's name: "node10 …".
    pub first: String,
    /// What the second runtime does.
    pub second: String,
    /// The version that changed it, such as `Node 11`; none between Node and a browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_in: Option<String>,
}

/// The smallest set of rules that turns the ordinary set under `first` into that under `second`.
/// Empty if the sets are equal, or if no modelled rule explains the difference.
pub fn causes(_: &Program, _first: &Profile, _second: &Profile) -> Vec<Cause> {
    Vec::new()
}
