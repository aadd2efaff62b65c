//! Runtime names, such as `node20`, `ref:chrome` and `node18.20.4`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, fmt, str::FromStr};

/// The kind of environment that a program runs in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Host {
    /// Node, or a runtime that offers its API.
    Node,
    /// A web page.
    Browser,
}

/// A Node major version, or one exact release of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeVersion {
    /// The major version.
    pub major: u32,
    /// The minor and patch version, if one release is meant.
    pub release: Option<(u32, u32)>,
}

/// A runtime that loopdiff knows how to drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Product {
    /// Node.js.
    Node(NodeVersion),
    /// Chrome or Chromium.
    Chrome,
    /// Firefox.
    Firefox,
    /// Deno.
    Deno,
    /// Bun.
    Bun,
}

impl Product {
    /// Any release of one Node major version.
    pub const fn node(major: u32) -> Self {
        Self::Node(NodeVersion { major, release: None })
    }

    /// The newest release of the same major version.
    pub fn newest(self) -> Self {
        match self {
            Self::Node(version) => Self::node(version.major),
            other => other,
        }
    }

    /// Whether it has ES modules. Older Nodes run such a file as CommonJS.
    pub fn has_modules(self) -> bool {
        !matches!(self, Self::Node(NodeVersion { major: ..12, .. }))
    }

    /// The environment that it gives a program.
    pub fn host(self) -> Host {
        match self {
            Self::Node(_) | Self::Deno | Self::Bun => Host::Node,
            Self::Chrome | Self::Firefox => Host::Browser,
        }
    }
}

/// Anything that `--on` can name. Names sort as people list them: `node9` before `node10`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum RuntimeName {
    /// A real runtime.
    Real(Product),
    /// A runtime that `loopdiff.yaml` defines.
    Custom(String),
    /// The reference loop under a real runtime's profile.
    Reference(Product),
}

impl RuntimeName {
    /// Whether it is `runtime`, or the reference of that real runtime.
    pub fn speaks_for(&self, runtime: &Self) -> bool {
        match (self, runtime) {
            (Self::Reference(own), Self::Real(other)) => own == other,
            _ => self == runtime,
        }
    }
}

/// A text that cannot be a runtime's name.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a runtime name; use one like node20, node18.20.4, chrome or ref:node10")]
pub struct UnknownRuntime(pub String);

impl FromStr for Product {
    type Err = UnknownRuntime;

    /// Accepts names as people type them: `node20`, `Node 20`, `node-v20`, `node@20.11.1`.
    fn from_str(text: &str) -> Result<Self, UnknownRuntime> {
        match text.trim().to_lowercase().as_str() {
            "chrome" | "chromium" => Ok(Self::Chrome),
            "firefox" => Ok(Self::Firefox),
            "deno" => Ok(Self::Deno),
            "bun" => Ok(Self::Bun),
            other => node_version(other).map(Self::Node).ok_or_else(|| UnknownRuntime(text.into())),
        }
    }
}

fn node_version(name: &str) -> Option<NodeVersion> {
    let rest = ["node.js", "nodejs", "node"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let numbers = rest.trim_start_matches([' ', '-', '@', 'v']).split('.');
    match numbers.map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>()?[..] {
        [major] => Some(NodeVersion { major, release: None }),
        [major, minor, patch] => Some(NodeVersion { major, release: Some((minor, patch)) }),
        _ => None,
    }
}

impl FromStr for RuntimeName {
    type Err = UnknownRuntime;

    fn from_str(text: &str) -> Result<Self, UnknownRuntime> {
        let name = text.trim().to_lowercase();
        let unknown = || UnknownRuntime(text.into());
        if let Some(product) = name.strip_prefix("ref:") {
            return product.parse().map(Self::Reference).map_err(|_| unknown());
        }
        if let Ok(product) = name.parse() {
            return Ok(Self::Real(product));
        }
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        if is_word { Ok(Self::Custom(name)) } else { Err(unknown()) }
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Node(NodeVersion { major, release: None }) => write!(f, "node{major}"),
            Self::Node(NodeVersion { major, release: Some((minor, patch)) }) => {
                write!(f, "node{major}.{minor}.{patch}")
            }
            Self::Chrome => f.write_str("chrome"),
            Self::Firefox => f.write_str("firefox"),
            Self::Deno => f.write_str("deno"),
            Self::Bun => f.write_str("bun"),
        }
    }
}

impl fmt::Display for RuntimeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Real(product) => product.fmt(f),
            Self::Custom(name) => f.write_str(name),
            Self::Reference(product) => write!(f, "ref:{product}"),
        }
    }
}

impl TryFrom<String> for RuntimeName {
    type Error = UnknownRuntime;

    fn try_from(text: String) -> Result<Self, UnknownRuntime> {
        text.parse()
    }
}

impl From<RuntimeName> for String {
    fn from(name: RuntimeName) -> Self {
        name.to_string()
    }
}

impl JsonSchema for RuntimeName {
    fn schema_name() -> Cow<'static, str> {
        "RuntimeName".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "type": "string",
            "examples": ["node10", "node20", "chrome", "firefox", "deno", "bun", "ref:node20"],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> Option<String> {
        text.parse::<RuntimeName>().ok().map(String::from)
    }

    #[test]
    fn names_are_read_as_people_type_them() {
        for typed in ["node20", "Node 20", " NODE20 ", "node-v20", "Node.js 20"] {
            assert_eq!(canonical(typed).as_deref(), Some("node20"), "{typed}");
        }
        assert_eq!(canonical("node@18.20.4").as_deref(), Some("node18.20.4"));
        assert_eq!(canonical("Ref:Chrome").as_deref(), Some("ref:chrome"));
    }

    #[test]
    fn paths_and_references_to_unknown_products_are_refused() {
        for typed in ["", "../x", "ref:mine", "a b"] {
            assert_eq!(canonical(typed), None, "{typed}");
        }
    }
}
