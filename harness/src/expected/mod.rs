//! What `bless` records: the outputs that each runtime may print for a case.

mod format;
mod key;
mod known;

pub use key::Key;
pub use known::{Failing, KnownFailures};

use crate::case::Case;
use crate::output::{Output, Set, Source, same_set};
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
    /// Outputs that need a stall, which the program's own work made in every run.
    pub slow: Vec<Output>,
    /// The fingerprint of the program that it was blessed for, if the file has moved on since.
    pub older_program: Option<String>,
}

/// Where a set comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// It is the reference's ordinary set.
    #[default]
    Reference,
    /// It is the complete set that exploring the real Node found.
    Explored,
    /// It is the calm schedule's output, since exploring did not end.
    Calm,
    /// The case lists it under `outputs`.
    Case,
    /// The real runtime printed it in every sample.
    Samples,
}

impl Entry {
    /// What is recorded of a set.
    pub fn of(set: &Set) -> Self {
        let (origin, outputs) = match set.source {
            Source::Reference => (Origin::Reference, &set.outputs[..]),
            Source::Explored if set.complete => (Origin::Explored, &set.outputs[..]),
            Source::Explored => (Origin::Calm, &set.outputs[..1]),
            Source::Case => (Origin::Case, &set.outputs[..]),
            Source::Samples => (Origin::Samples, &set.outputs[..]),
        };
        let (seen, slow, older_program) = Default::default();
        Self { origin, outputs: outputs.into(), seen, slow, older_program }
    }

    /// Whether it has the set of `other`, for the same program and from the same source.
    pub fn same_set(&self, other: &Self) -> bool {
        (self.origin, &self.older_program) == (other.origin, &other.older_program)
            && same_set(&self.outputs, &other.outputs)
    }

    /// The one output of all the runs that it was blessed from, if those were many.
    pub fn steady(&self) -> Option<&Output> {
        let was_sampled = !matches!(self.origin, Origin::Reference | Origin::Explored);
        let is_steady = self.seen.len() == 1 && self.older_program.is_none();
        self.seen.first().filter(|_| is_steady && (was_sampled || !self.slow.is_empty()))
    }
}

impl Expected {
    /// The entry for a binary: that of its libuv if there is one, else that of its runtime.
    pub fn entry(&self, key: &Key) -> Option<&Entry> {
        self.entries.get(key).or_else(|| self.entries.get(&key.on_libuv(None)))
    }

    /// Makes it the file of a program. Entries that were blessed for another are marked as stale.
    pub fn adopt(&mut self, case: &Case) {
        let older = std::mem::replace(&mut self.program, fingerprint(case));
        for entry in self.entries.values_mut() {
            let own = entry.older_program.take().unwrap_or_else(|| older.clone());
            entry.older_program = (own != self.program).then_some(own);
        }
    }

    /// Whether it was blessed for this very program.
    pub fn is_for(&self, case: &Case) -> bool {
        self.program == fingerprint(case)
    }
}

/// A short hash of what a case says about its program. Files are left out: they may change for as
/// long as the outputs do not.
pub fn fingerprint(Case { program, file, .. }: &Case) -> String {
    let mask: Vec<_> = program.mask.patterns().collect();
    let name = file.as_ref().and_then(|file| file.file_name()).map(|name| name.to_string_lossy());
    let entry = name.as_deref().unwrap_or(program.code.trim_end());
    let parts = serde_json::json!([entry, program.kind, program.click, mask]);
    hex::encode(&Sha256::digest(parts.to_string())[..6])
}
