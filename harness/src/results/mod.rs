//! The one result model. Every report renders it, and `--format json` prints it as it is.

mod baseline;
mod bisection;
mod case;
mod cause;
mod comparison;
mod explanation;
pub mod exploration;
mod finding;
pub mod forced;
pub mod fuzzing;
mod saved;
pub mod sets;
mod suggest;
mod summary;

pub use baseline::Change;
pub use bisection::{Bisection, VersionChange};
pub use case::{
    CaseResult, ClaimResult, Conformance, Departure, Explored, Observed, RuntimeResult,
};
pub use cause::{Alternative, Cause, Objection};
pub use comparison::{
    Difference, DifferenceKind, Group, Parting, PrintedLine, Race, UsualDifference, Verdict,
};
pub use explanation::{Answer, Answered, AnySchedule, Explained, Explanation, Explanations};
pub use finding::{Finding, Problem};
pub use suggest::Invocation;
pub use summary::{Score, Summary, Tally};

use crate::output::{Build, Libuv, Product, RuntimeName, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The version of the JSON format.
pub const FORMAT: u32 = 1;

/// Everything that one `check` or `run` found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// The version of this format: 1.
    pub format: u32,
    /// Whether the cases were compared with expected files, as by `check`, or only run.
    #[serde(default)]
    pub checked: bool,
    /// The runtimes that were asked for, references included.
    #[serde(default)]
    pub runtimes: BTreeMap<RuntimeName, RuntimeInfo>,
    /// The shards that these results cover, such as `2/3`; absent if they cover everything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<String>,
    /// Totals over the cases.
    #[serde(default)]
    pub summary: Summary,
    /// How well each runtime that should conform to another does so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Score>,
    /// Failures that belong to no case, such as an orphaned expected file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// What differs from a baseline; absent if there was none to compare with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
    /// The runtimes of that baseline.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub baseline: BTreeMap<RuntimeName, RuntimeInfo>,
    /// The cases.
    pub cases: Vec<CaseResult>,
}

/// The binary behind a runtime's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuntimeInfo {
    /// The version that it reports, such as `20.20.2`. A reference has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The libuv of a Node or of its reference, such as `1.46`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub libuv: Option<String>,
    /// The runtime that it should conform to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conforms_to: Option<RuntimeName>,
    /// Why it could not be used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<String>,
}

impl RuntimeInfo {
    /// Its versions in a few words, such as `20.20.2, libuv 1.46`; empty if it has none.
    pub fn versions(&self) -> String {
        let libuv = self.libuv.as_ref().map(|libuv| format!("libuv {libuv}"));
        self.version.iter().cloned().chain(libuv).collect::<Vec<_>>().join(", ")
    }
}

impl Results {
    /// Gathers results and works out their totals and scores.
    pub fn new(
        checked: bool,
        runtimes: BTreeMap<RuntimeName, RuntimeInfo>,
        cases: Vec<CaseResult>,
        findings: Vec<Finding>,
    ) -> Self {
        let (summary, scores) = (Summary::of(&cases), Score::all(&runtimes, &cases));
        Self {
            format: FORMAT,
            checked,
            runtimes,
            shards: Vec::new(),
            summary,
            scores,
            findings,
            changes: None,
            baseline: BTreeMap::new(),
            cases,
        }
    }

    /// The build that a product's reference stood for. Shards may name several, and then the first counts.
    pub fn build_behind(&self, product: Product) -> Build {
        let version_of = |text: &Option<String>| Version::parse(text.as_ref()?.split(' ').next()?);
        let [real, reference] = [RuntimeName::Real(product), RuntimeName::Reference(product)]
            .map(|it| self.runtimes.get(&it));
        let named = Build::from(product);
        Build {
            version: real.and_then(|info| version_of(&info.version)).or(named.version),
            libuv: reference.and_then(|info| version_of(&info.libuv)).map(|libuv| Libuv(libuv.1)),
            ..named
        }
    }

    /// Removes every trace.
    pub fn drop_traces(&mut self) {
        for result in self.cases.iter_mut().flat_map(|case| case.runtimes.values_mut()) {
            let explored = result.explored.iter_mut().flat_map(|explored| &mut explored.outputs);
            result.outputs.iter_mut().chain(explored).for_each(|observed| observed.trace = None);
        }
    }

    /// Whether there is no finding at all.
    pub fn passed(&self) -> bool {
        self.findings.is_empty() && !self.cases.iter().any(CaseResult::failed)
    }
}
