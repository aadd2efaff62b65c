//! The named rules by which profiles differ.

/// Declares a group of rules: an enum of values for each, a struct that holds one value of each,
/// and the table that lets [`Rule`] read and flip them by name.
macro_rules! rules {
    ($Group:ident in $group:ident; $(
        #[doc = $about:literal]
        $name:literal $field:ident: $Rule:ident {
            $($Value:ident = $label:literal, $sentence:literal;)+
        }
        node: $first:ident $(, $since:expr => $later:ident)*;
        $(chrome: $chrome:ident;)?
        case: $case:literal;
    )+) => {
        $(
            #[doc = $about]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub(in crate::reference) enum $Rule { $(#[doc = $sentence] $Value),+ }
        )+

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(in crate::reference) struct $Group { $(pub $field: $Rule),+ }

        impl $Group {
            pub fn of(target: Target) -> Self {
                Self { $($field: match target {
                    Target::Chrome => [$($Rule::$chrome,)? $Rule::$first][0],
                    Target::Node { .. } => [$(($since, $Rule::$later)),*]
                        .into_iter()
                        .rfind(|(since, _): &(Since, $Rule)| since.includes(target))
                        .map_or($Rule::$first, |(_, value)| value),
                }),+ }
            }
        }

        pub(super) static TABLE: &[Rule] = &[$(Rule {
            name: $name,
            about: $about.trim_ascii(),
            values: &[$(Value { id: stringify!($Value), label: $label, sentence: $sentence }),+],
            changes: &[$($since),*],
            in_pages: !stringify!($($chrome)?).is_empty(),
            case: $case,
            get: |profile| profile.$group.$field as usize,
            set: |profile, index| profile.$group.$field = [$($Rule::$Value),+][index],
        }),+];
    };
}

mod language;
mod library;
mod looping;
mod network;

pub(super) use language::*;
pub(super) use library::*;
pub(super) use looping::*;
pub(super) use network::*;

use super::releases::v;
use super::{Profile, Target};
use crate::output::{Libuv, Version};
use std::fmt;

/// One way in which runtimes differ.
#[derive(Debug)]
pub struct Rule {
    /// Its name, such as `timer-drain`.
    pub name: &'static str,
    /// The question that it answers.
    #[cfg_attr(
        not(feature = "internals"),
        expect(dead_code, reason = "the manual is made from it")
    )]
    pub about: &'static str,
    /// The answers.
    pub values: &'static [Value],
    /// The versions at which Node's answer changed.
    pub changes: &'static [Since],
    /// Whether it says anything about a page.
    pub in_pages: bool,
    /// The name of a case in the corpus that shows it.
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "the tests run it"))]
    pub case: &'static str,
    get: fn(&Profile) -> usize,
    set: fn(&mut Profile, usize),
}

/// One answer to a rule's question.
#[derive(Debug, PartialEq, Eq)]
pub struct Value {
    /// The name by which the code knows it.
    pub id: &'static str,
    /// A few words, for tables.
    pub label: &'static str,
    /// What a runtime with this value does. It follows the runtime's name: "node10 …".
    pub sentence: &'static str,
}

/// The first version that behaves in a new way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    /// A Node release. It holds for later majors too, until they change it.
    Node(Version),
    /// A minor version of libuv 1.
    Libuv(u32),
}

const fn node(major: u32, minor: u32) -> Since {
    Since::Node(v(major, minor))
}

impl Since {
    /// Whether the target is this version or a later one.
    pub fn includes(self, target: Target) -> bool {
        match (self, target) {
            (Self::Node(first), Target::Node { release, .. }) => release >= first,
            (Self::Libuv(first), Target::Node { libuv, .. }) => libuv >= Libuv(first),
            (_, Target::Chrome) => false,
        }
    }
}

impl fmt::Display for Since {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Node(Version(major, 0, 0)) => write!(f, "Node {major}"),
            Self::Node(Version(major, minor, 0)) => write!(f, "Node {major}.{minor}"),
            Self::Node(release) => write!(f, "Node {release}"),
            Self::Libuv(minor) => write!(f, "libuv {}", Libuv(minor)),
        }
    }
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        looping::TABLE.iter().chain(language::TABLE).chain(library::TABLE).chain(network::TABLE)
    }

    /// The rule of that name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|rule| rule.name == name)
    }

    /// Its value in a profile.
    pub fn value(&self, profile: &Profile) -> &'static Value {
        &self.values[(self.get)(profile)]
    }

    /// `profile`, with this rule's value taken from `other`.
    pub fn copied(&self, mut profile: Profile, other: &Profile) -> Profile {
        (self.set)(&mut profile, (self.get)(other));
        profile
    }

    /// `profile` with each other value of this rule: a reference that is wrong in just this way.
    pub fn flipped(&self, profile: Profile) -> impl Iterator<Item = Profile> {
        let others = (0..self.values.len()).filter(move |&index| index != (self.get)(&profile));
        others.map(move |index| {
            let mut flipped = profile;
            (self.set)(&mut flipped, index);
            flipped
        })
    }
}
