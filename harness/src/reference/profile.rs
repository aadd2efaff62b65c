//! A profile: one runtime's version and its value for every named rule.

use super::Unsupported;
use super::rules::{LanguageRules, LoopRules};
use crate::output::{Build, Host, Libuv, Product};
use std::ops::RangeInclusive;

/// The Node major versions that have a profile.
pub const NODE_MAJORS: RangeInclusive<u32> = 10..=26;

/// The runtime that a profile stands for. It decides which names and syntax a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A Node major version on a version of libuv.
    Node {
        /// The major version.
        major: u32,
        /// The libuv that it is linked with.
        libuv: Libuv,
    },
    /// Current Chrome.
    Chrome,
}

impl Target {
    /// The major version of a Node.
    pub fn node_major(self) -> Option<u32> {
        match self {
            Self::Node { major, .. } => Some(major),
            Self::Chrome => None,
        }
    }

    /// The libuv of a Node.
    pub fn libuv(self) -> Option<Libuv> {
        match self {
            Self::Node { libuv, .. } => Some(libuv),
            Self::Chrome => None,
        }
    }

    /// The environment that it gives a program.
    pub fn host(self) -> Host {
        match self {
            Self::Node { .. } => Host::Node,
            Self::Chrome => Host::Browser,
        }
    }
}

/// How the reference behaves when it stands in for one runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The runtime that it stands for.
    pub target: Target,
    pub(super) looping: LoopRules,
    pub(super) language: LanguageRules,
}

impl Profile {
    /// The profile of a target.
    pub fn new(target: Target) -> Self {
        Self { target, looping: LoopRules::of(target), language: LanguageRules::of(target) }
    }

    /// The profile of a binary, or why it has none. A Node of unknown libuv gets its official build's.
    pub fn of(build: impl Into<Build>) -> Result<Self, Unsupported> {
        let Build { product, libuv, .. } = build.into();
        match product {
            Product::Node(version) if NODE_MAJORS.contains(&version.major) => {
                let libuv = libuv.unwrap_or(Libuv::bundled_with(version.major));
                Ok(Self::new(Target::Node { major: version.major, libuv }))
            }
            Product::Chrome => Ok(Self::new(Target::Chrome)),
            other => Err(Unsupported(other.to_string())),
        }
    }
}
