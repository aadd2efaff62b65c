//! Rules, as the reasons that reports give.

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

/// Where an output stops being possible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Objection {
    /// The first line that cannot come next, counted from 0; the number of lines if only the ending is wrong.
    pub line: usize,
    /// The lines that can come there.
    pub instead: Vec<String>,
    /// The rules of which each, with another value, would allow it.
    pub rules: Vec<Alternative>,
}

/// A rule, and the value that it would need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Alternative {
    /// The rule's name, such as `timer-drain`.
    pub rule: String,
    /// What the runtime does. It follows the runtime's name: "node20 …".
    pub actual: String,
    /// What it would have to do.
    pub needed: String,
}
