//! A profile: one runtime's release and its value for every named rule.

use super::Unsupported;
use super::language::names;
use super::releases::{GAPS, NODE_RELEASES, OLDEST_CHROME, Trait, WORDINGS};
use super::releases::{bundled_libuv, may_use_io_uring};
use super::rules::{LanguageRules, LibraryRules, LoopRules, NetworkRules};
use crate::output::{Build, Host, Libuv, Product, Version};
use std::ops::RangeInclusive;

/// The Node major versions that have a profile.
pub const NODE_MAJORS: RangeInclusive<u32> =
    NODE_RELEASES[0].0.0..=NODE_RELEASES[NODE_RELEASES.len() - 1].0.0;

/// The runtime that a profile stands for. It decides which names and syntax a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A Node release on a version of libuv.
    Node {
        /// The release, or the newest of its major if the reference cannot tell the two apart.
        release: Version,
        /// The libuv that it is linked with.
        libuv: Libuv,
    },
    /// Current Chrome.
    Chrome,
}

impl Target {
    /// The release of a Node.
    pub fn release(self) -> Option<Version> {
        match self {
            Self::Node { release, .. } => Some(release),
            Self::Chrome => None,
        }
    }

    /// The major version of a Node.
    pub fn node_major(self) -> Option<u32> {
        self.release().map(|release| release.0)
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

    fn has(self, found: &Trait) -> bool {
        self.release().is_some_and(|release| found.holds_for(release))
    }

    /// Whether it has the gap or the wording of that name; none if there is no such name.
    pub(super) fn has_trait(self, name: &str) -> Option<bool> {
        GAPS.iter().chain(WORDINGS).find(|found| found.name == name).map(|found| self.has(found))
    }

    pub(super) fn may_use_io_uring(self) -> bool {
        matches!(self, Self::Node { release, libuv } if may_use_io_uring(release, libuv))
    }
}

/// How the reference behaves when it stands in for one runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The runtime that it stands for.
    pub target: Target,
    pub(super) looping: LoopRules,
    pub(super) language: LanguageRules,
    pub(super) library: LibraryRules,
    pub(super) network: NetworkRules,
}

impl Profile {
    /// The profile of a target.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            looping: LoopRules::of(target),
            language: LanguageRules::of(target),
            library: LibraryRules::of(target),
            network: NetworkRules::of(target),
        }
    }

    /// The profile of a binary, or why it has none. A Node of unknown libuv gets its official build's.
    pub fn of(build: impl Into<Build>) -> Result<Self, Unsupported> {
        let Build { product, version, libuv } = build.into();
        let too_old = |name: String, oldest: String| {
            Err(Unsupported(format!("{name}, since the oldest that was verified is {oldest}")))
        };
        match (product, version) {
            (Product::Node(node), _) if NODE_MAJORS.contains(&node.major) => {
                let (oldest, newest) = NODE_RELEASES[(node.major - NODE_MAJORS.start()) as usize];
                match version.unwrap_or(newest) {
                    release if release < oldest => {
                        too_old(format!("Node {release}"), oldest.to_string())
                    }
                    release => Ok(Self::of_node(release.min(newest), newest, libuv)),
                }
            }
            (Product::Chrome, Some(Version(major, ..))) if major < OLDEST_CHROME => {
                too_old(format!("Chrome {major}"), OLDEST_CHROME.to_string())
            }
            (Product::Chrome, _) => Ok(Self::new(Target::Chrome)),
            (Product::Node(node), _) => {
                let (first, last) = NODE_MAJORS.into_inner();
                Err(Unsupported(format!(
                    "Node {}, since the profiles are of Node {first} to {last}",
                    node.major
                )))
            }
            (other, _) => Err(Unsupported(other.to_string())),
        }
    }

    /// The profile that an expected file speaks for: that of the major's newest release, on this
    /// libuv or on the one that stands for this era.
    pub fn of_newest(product: Product, libuv: Option<Libuv>) -> Result<Self, Unsupported> {
        let build = Build::from(product.newest());
        let official = Self::of(build)?.target.libuv();
        let libuv = match libuv {
            Some(Libuv(0)) => official.min(Some(Libuv(44))),
            // 1.45 alone runs a dead loop's timers.
            Some(Libuv(45)) => Some(Libuv(46)),
            other => other,
        };
        Self::of(Build { libuv, ..build })
    }

    fn of_node(release: Version, newest: Version, libuv: Option<Libuv>) -> Self {
        let libuv = libuv.unwrap_or(bundled_libuv(release));
        let [own, usual] =
            [release, newest].map(|release| Self::new(Target::Node { release, libuv }));
        let is_alike = Self { target: usual.target, ..own } == usual
            && own.target.may_use_io_uring() == usual.target.may_use_io_uring()
            && GAPS
                .iter()
                .chain(WORDINGS)
                .all(|found| own.target.has(found) == usual.target.has(found))
            && names::are_alike(own.target, usual.target);
        if is_alike { usual } else { own }
    }
}
