//! The cases on which a runtime is known not to conform.

use crate::file::lenient::Unique;
use crate::file::{BadFile, Document, Text, to_yaml};
use serde::{Deserialize, Serialize};

const HEADER: &str =
    "# The cases on which this runtime does not conform. Written by `loopdiff bless`.\n";

/// The known failures of one runtime, by the case's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownFailures(Unique<String, Failing>);

/// How often a known failure happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Failing {
    /// In every sample, so a pass means that it is fixed.
    Always,
    /// In some samples, so a pass means nothing.
    Sometimes,
}

impl KnownFailures {
    /// Reads the file.
    pub fn from_yaml(text: Text) -> Result<Self, BadFile> {
        Document::new(text)?.parse().map(Self)
    }

    /// The file's text.
    pub fn to_yaml(&self) -> String {
        HEADER.to_owned() + &to_yaml(&self.0)
    }

    /// How often the case is known to fail.
    pub fn get(&self, case: &str) -> Option<Failing> {
        self.0.0.get(&case.to_lowercase()).copied()
    }

    /// Records that the case fails, or that it does not.
    pub fn set(&mut self, case: &str, failing: Option<Failing>) {
        match failing {
            Some(failing) => self.0.0.insert(case.to_lowercase(), failing),
            None => self.0.0.remove(&case.to_lowercase()),
        };
    }
}
