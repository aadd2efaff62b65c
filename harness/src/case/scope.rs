//! The words with which a case speaks of runtimes and of the truth.

use crate::file::lenient::{self, Either, Unique};
use crate::output::{Host, Product};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{borrow::Cow, fmt, str::FromStr};

/// One runtime, or every runtime of a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// Such as `node20`.
    Product(Product),
    /// `node` or `browser`.
    Host(Host),
}

impl Scope {
    /// Whether it takes in a runtime. One that the user defines has a host, but no product.
    pub fn covers(self, host: Host, product: Option<Product>) -> bool {
        match (self, product) {
            (Self::Host(own), _) => own == host,
            (Self::Product(own), Some(other @ Product::Node(version))) => {
                own == other || own == Product::node(version.major)
            }
            (Self::Product(own), other) => Some(own) == other,
        }
    }

    /// The host of the runtimes that it takes in.
    pub fn host(self) -> Host {
        match self {
            Self::Product(product) => product.host(),
            Self::Host(host) => host,
        }
    }
}

impl FromStr for Scope {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let host = text.parse().map(|HostName(host)| Self::Host(host));
        host.or_else(|_| text.parse().map(Self::Product)).map_err(|_| {
            format!("unknown runtime `{text}`; use node, browser or a name like node20 or chrome")
        })
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Product(product) => product.fmt(f),
            Self::Host(host) => HostName(host).fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Scope {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        lenient::word(deserializer)
    }
}

impl Serialize for Scope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Scope {
    fn schema_name() -> Cow<'static, str> {
        "Runtime".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "examples": ["node", "browser", "node10", "node20", "chrome"]})
    }
}

/// A host as people type it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(transparent)]
pub struct HostName(pub Host);

impl FromStr for HostName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "node" | "nodejs" | "node.js" => Ok(Self(Host::Node)),
            "browser" => Ok(Self(Host::Browser)),
            _ => Err(format!("unknown host `{text}`; use node or browser")),
        }
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Host::Node => "node",
            Host::Browser => "browser",
        })
    }
}

/// One value for all runtimes, or a value for each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct PerRuntime<T>(Either<T, Unique<Scope, T>>);

impl<T> PerRuntime<T> {
    /// The value for a runtime. An exact version beats a major one, which beats the host.
    pub fn get(&self, host: Host, product: Option<Product>) -> Option<&T> {
        match &self.0 {
            Either::Short(value) => Some(value),
            Either::Long(Unique(map)) => {
                let exact = product.and_then(|product| map.get(&Scope::Product(product)));
                let wider = map.iter().find(|(scope, _)| scope.covers(host, product));
                exact.or(wider.map(|(_, value)| value))
            }
        }
    }

    /// The runtimes that it names, and their values; no name if it has one value for all.
    pub fn entries(&self) -> Vec<(Option<Scope>, &T)> {
        match &self.0 {
            Either::Short(value) => vec![(None, value)],
            Either::Long(Unique(map)) => map.iter().map(|(s, value)| (Some(*s), value)).collect(),
        }
    }
}

/// How true a claim is on one runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Truth {
    /// It predicts the only ordinary output.
    Always,
    /// It predicts one of several.
    Sometimes,
    /// What it predicts is not ordinary.
    Never,
}

impl FromStr for Truth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut all = [Self::Always, Self::Sometimes, Self::Never].into_iter();
        all.find(|truth| text.trim().eq_ignore_ascii_case(&truth.to_string()))
            .ok_or_else(|| format!("`{text}` is not one of always, sometimes and never"))
    }
}

impl<'de> Deserialize<'de> for Truth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        lenient::word(deserializer)
    }
}

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Always => "always",
            Self::Sometimes => "sometimes",
            Self::Never => "never",
        })
    }
}
