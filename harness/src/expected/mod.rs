//! What `bless` records: the outputs that each runtime may print for a case.

mod format;
mod key;
mod known;

pub use key::Key;
pub use known::{Failing, KnownFailures};

use crate::output::{Output, same_set};
use crate::program::Program;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};

/// The expected file of one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// The [`fingerprint`] of the program that was blessed.
    pub program: String,
    /// The set of each runtime.
    pub entries: BTreeMap<Key, Entry>,
}

/// The set of one runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where the set comes from.
    pub origin: Origin,
    /// The outputs, likeliest first.
    pub outputs: Vec<Output>,
    /// Those that the real runtime printed while it was blessed. They are only for the reader.
    pub seen: BTreeSet<Output>,
}

/// Where a set comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// It is the reference's ordinary set.
    #[default]
    Reference,
    /// The case lists it under `outputs`.
    Case,
    /// The real runtime printed it in every sample.
    Samples,
}

impl Entry {
    /// A set of which nothing has been seen.
    pub fn new(origin: Origin, outputs: Vec<Output>) -> Self {
        Self { origin, outputs, seen: BTreeSet::new() }
    }

    /// Whether it allows just what `other` allows, for the same reason.
    pub fn same_set(&self, other: &Self) -> bool {
        self.origin == other.origin && same_set(&self.outputs, &other.outputs)
    }
}

impl Expected {
    /// The entry for a binary: that of its libuv if there is one, else that of its runtime.
    pub fn entry(&self, key: &Key) -> Option<&Entry> {
        self.entries.get(key).or_else(|| self.entries.get(&key.on_libuv(None)))
    }

    /// Whether it was blessed for this very program.
    pub fn is_for(&self, program: &Program) -> bool {
        self.program == fingerprint(program)
    }
}

/// A short hash of everything in a program that can change its output.
pub fn fingerprint(program: &Program) -> String {
    let mask: Vec<_> = program.mask.patterns().collect();
    let parts = serde_json::json!([program.code.trim_end(), program.kind, program.click, mask]);
    hex::encode(&Sha256::digest(parts.to_string())[..6])
}
