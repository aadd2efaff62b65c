//! What `fuzz --explore` finds.

use crate::output::{Output, RuntimeName};
use serde::Serialize;

/// How a Node's explored sets compare with its reference's.
#[derive(Clone, Debug, Serialize)]
pub struct SetComparison {
    /// The Node.
    pub on: RuntimeName,
    /// The seed of the programs.
    pub seed: u64,
    /// How long it took.
    pub seconds: f64,
    /// How many programs there were.
    pub programs: u64,
    /// For how many of them both sides have a set.
    pub compared: u64,
    /// For how many of those the search on the real Node ended.
    pub ended: u64,
    /// For how many of those the reference's search ended too.
    pub both_ended: u64,
    /// For how many of those the sets are equal.
    pub equal: u64,
    /// The programs whose sets differ.
    pub differences: Vec<SetDifference>,
}

/// An output that only one side calls ordinary.
#[derive(Clone, Debug, Serialize)]
pub struct SetDifference {
    /// The index of the program.
    pub index: u64,
    /// The program. It has been shrunk if the other side rules the output out.
    pub code: String,
    /// The output.
    pub output: Output,
    /// Whether it is the real Node that prints it, and not the reference that predicts it.
    pub is_explored: bool,
    /// Whether the other side rules it out under any stall, so that one of the two is wrong.
    pub is_ruled_out: bool,
    /// Where the program is saved as a case.
    pub saved: Option<String>,
}

impl SetComparison {
    /// The differences that no view of an idle machine's jitter explains.
    pub fn contradictions(&self) -> impl Iterator<Item = &SetDifference> {
        self.differences.iter().filter(|difference| difference.is_ruled_out)
    }
}
