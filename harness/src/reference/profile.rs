//! A profile: one runtime's version and its value for every named rule.

use super::rules::{LanguageRules, LoopRules};
use crate::output::{Host, Product};
use std::{fmt, ops::RangeInclusive};

/// The Node major versions that have a profile.
pub const NODE_MAJORS: RangeInclusive<u32> = 10..=26;

/// A version of libuv 1, by its minor number: `Libuv(46)` is 1.46.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Libuv(pub u32);

impl Libuv {
    /// The first version of each range within which libuv's rules do not change.
    pub const ERAS: [Self; 4] = [Self(0), Self(45), Self(48), Self(52)];

    /// The version that the last official build of a Node major bundles.
    pub fn bundled_with(node_major: u32) -> Self {
        Self(match node_major {
            ..=19 => 44,
            20 => 46,
            21 => 48,
            22 | 23 => 51,
            _ => 52,
        })
    }

    /// The first version that has the same rules as this one.
    pub fn era(self) -> Self {
        Self::ERAS.into_iter().rfind(|&era| era <= self).unwrap_or(self)
    }
}

impl fmt::Display for Libuv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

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

    /// The profile of a product, if it has one. Without `libuv`, a Node gets its official build's.
    pub fn of(product: Product, libuv: Option<Libuv>) -> Option<Self> {
        match product {
            Product::Node(version) if NODE_MAJORS.contains(&version.major) => {
                let libuv = libuv.unwrap_or(Libuv::bundled_with(version.major));
                Some(Self::new(Target::Node { major: version.major, libuv }))
            }
            Product::Chrome => Some(Self::new(Target::Chrome)),
            _ => None,
        }
    }
}
