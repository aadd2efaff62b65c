//! What `fuzz` and `shrink` find.

use crate::output::{Output, RuntimeName};
use crate::program::Program;
use crate::reference::Profile;
use serde::Serialize;
use std::collections::BTreeMap;

/// Why no race explains a difference, firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// One side printed what the other's reference rules out under any stall.
    Impossible,
    /// In run after run, a runtime printed what its reference allows only after a stall.
    NeverOrdinary,
    /// No reference applies, and one side's whole explored set has what the other's lacks.
    Explored,
    /// No reference applies, and each side printed one output in every run.
    Steady,
}

/// A difference between the two sides.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The rules that explain it, joined by `+`; or else `unexplained` and the APIs that it needs.
    pub cause: String,
    /// The rules that explain it.
    pub rules: Vec<&'static str>,
    /// Why no race explains it.
    pub proof: Proof,
    /// False if a runtime printed what its reference rules out, but no plain run printed it again.
    pub confirmed: bool,
    /// The smallest program that shows it.
    #[serde(rename = "code", serialize_with = "serialize_code")]
    pub program: Program,
    /// The side that printed what the other does not, with that output; then the other side, with
    /// its nearest output.
    pub outputs: [(RuntimeName, Output); 2],
    /// When a runtime is compared with its own reference, a profile with the rule set right.
    #[serde(skip)]
    pub repaired: Option<Profile>,
}

fn serialize_code<S: serde::Serializer>(
    program: &Program,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&program.code)
}

/// The programs that differ for one cause.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    /// The smallest.
    #[serde(flatten)]
    pub finding: Finding,
    /// The index of the program that it was shrunk from.
    pub index: u64,
    /// How many programs differed in this way.
    pub programs: u64,
}

/// What a campaign did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// The two sides.
    pub on: Vec<RuntimeName>,
    /// The seed of the programs.
    pub seed: u64,
    /// How many programs were compared.
    pub programs: u64,
    /// How long that took.
    pub seconds: f64,
    /// How many programs a reference does not support, by the name that it lacks.
    pub unsupported: BTreeMap<String, u64>,
    /// For how many a search was cut short.
    pub cut_short: u64,
    /// How many seemed to differ, but not when they were run again.
    pub not_repeated: u64,
    /// How many differed for several of the findings' causes at once.
    pub mixed: u64,
    /// How many programs used each API.
    pub apis: BTreeMap<&'static str, u64>,
    /// The differences, in the order in which they were found.
    pub findings: Vec<Group>,
}
