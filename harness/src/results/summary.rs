//! Totals and conformance scores.

use super::{CaseResult, Conformance, RuntimeInfo, Verdict};
use crate::output::RuntimeName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// Totals over all cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// All cases.
    pub cases: usize,
    /// Cases with a finding.
    pub failed: usize,
    /// Cases that no selected runtime could answer.
    pub skipped: usize,
    /// Cases on which runtimes diverge.
    pub divergent: usize,
    /// Cases on which all runtimes, and at least two, agree.
    #[serde(default)]
    pub agreed: usize,
    /// Cases on which the evidence shows neither.
    #[serde(default)]
    pub undecided: usize,
    /// Cases with more than one output on some runtime.
    pub racy: usize,
    /// Claims that are not always true where they are made.
    pub myths: usize,
    /// Runs of real runtimes, reruns aside.
    pub runs: u32,
    /// Those of them that stalled.
    pub stalls: u32,
    /// The runs that it took to get past the stalls.
    pub reruns: u32,
}

impl Summary {
    pub(super) fn of(cases: &[CaseResult]) -> Self {
        let count = |wanted: fn(&CaseResult) -> bool| cases.iter().filter(|c| wanted(c)).count();
        let results = || cases.iter().flat_map(|case| case.runtimes.values());
        let stalls = results().flat_map(|result| &result.outputs).filter(|seen| seen.stalled);
        Self {
            cases: cases.len(),
            failed: count(CaseResult::failed),
            skipped: count(|case| case.groups.is_empty() && !case.failed()),
            divergent: count(CaseResult::diverges),
            agreed: count(|case| case.verdict == Some(Verdict::Agree)),
            undecided: count(|case| case.verdict == Some(Verdict::Undecided)),
            racy: count(CaseResult::races),
            myths: cases.iter().flat_map(CaseResult::myths).count(),
            runs: results().map(|result| result.runs()).sum(),
            stalls: stalls.filter_map(|seen| seen.count).sum(),
            reruns: results().map(|result| result.reruns).sum(),
        }
    }
}

/// How well one runtime conforms to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    /// The runtime.
    pub runtime: RuntimeName,
    /// The runtime that it should conform to.
    pub target: RuntimeName,
    /// Over all cases.
    pub overall: Tally,
    /// For each topic.
    pub topics: BTreeMap<String, Tally>,
    /// The command that records its new failures as known ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// Passes out of cases. It displays as `45/50 (90%)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    /// The cases on which it conforms.
    pub passed: usize,
    /// The cases on which it was judged.
    pub total: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that 100% means every case.
        let percent = self.passed * 100 / self.total.max(1);
        write!(f, "{}/{} ({percent}%)", self.passed, self.total)
    }
}

impl Score {
    pub(super) fn all(
        runtimes: &BTreeMap<RuntimeName, RuntimeInfo>,
        cases: &[CaseResult],
    ) -> Vec<Self> {
        let scores = runtimes.iter().filter_map(|(runtime, info)| {
            Some(Self::of(runtime.clone(), info.conforms_to.clone()?, cases))
        });
        scores.filter(|score| score.overall.total > 0).collect()
    }

    fn of(runtime: RuntimeName, target: RuntimeName, cases: &[CaseResult]) -> Self {
        let mut overall = Tally::default();
        let mut topics = BTreeMap::new();
        for case in cases {
            let Some(verdict) = case.runtimes.get(&runtime).and_then(|r| r.conformance) else {
                continue;
            };
            for tally in [&mut overall, topics.entry(case.topic.clone()).or_default()] {
                tally.total += 1;
                tally.passed += matches!(verdict, Conformance::Pass | Conformance::Fixed) as usize;
            }
        }
        Self { runtime, target, overall, topics, command: None }
    }
}
