//! The result of one case.

use super::Cause;
use super::{Difference, DifferenceKind, Finding, Group, UsualDifference, Verdict};
use crate::case::{Case, Truth};
use crate::output::{Output, RuntimeName, Source, Trace};
use crate::program::{Mask, Program, SourceKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::Not};

/// One case on every runtime.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    /// The file's name without its ending.
    pub name: String,
    /// The file.
    pub path: String,
    /// For a block of an article: the line on which it starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Why such a block cannot run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// Its folder below `cases/`; empty if it has none.
    #[serde(default)]
    pub topic: String,
    /// What it shows.
    #[serde(default)]
    pub title: String,
    /// Where it comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// More about it, in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// The program's file, if the case names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The program's entry, as it was written.
    #[serde(default)]
    pub code: String,
    /// Whether the program is an ES module.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub module: bool,
    /// Whether a browser sends it a real click.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub click: bool,
    /// The patterns that were hidden in its output.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mask: Vec<String>,
    /// What each runtime, and each reference, made of it.
    pub runtimes: BTreeMap<RuntimeName, RuntimeResult>,
    /// Whether the runtimes agree; absent unless at least two answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The runtimes that answered, grouped by equal sets.
    #[serde(default)]
    pub groups: Vec<Group>,
    /// How each pair of groups that diverges does so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub divergences: Vec<Difference>,
    /// The pairs of runtimes of which the evidence shows neither that they agree nor that they diverge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<[RuntimeName; 2]>,
    /// The runtimes that have equal sets, but usually print different members of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub usual: Vec<UsualDifference>,
    /// What sources say about it, and the truth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<ClaimResult>,
    /// Why it fails; empty if it passes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

impl CaseResult {
    /// The result of a case before anything has run.
    pub fn blank(case: &Case) -> Self {
        Self {
            name: case.name.clone(),
            path: case.path.display().to_string(),
            line: case.is_excerpt.then_some(case.first_line),
            topic: case.topic.clone(),
            title: case.title.clone(),
            source: case.source.clone(),
            about: case.about.clone(),
            code: case.text.clone(),
            file: case.file.as_ref().map(|file| file.display().to_string()),
            module: case.program.kind == SourceKind::Module,
            click: case.program.click,
            mask: case.program.mask.patterns().map(String::from).collect(),
            ..Self::default()
        }
    }

    /// The program, as it ran.
    pub fn program(&self) -> Result<Program, regex::Error> {
        let kind = SourceKind::module_if(self.module);
        let mask = Mask::new(&self.mask)?;
        Ok(Program { code: self.code.clone(), kind, click: self.click, mask, project: None })
    }

    /// Whether it has a finding.
    pub fn failed(&self) -> bool {
        !self.findings.is_empty()
    }

    /// Whether it ran, and neither fails nor is known to.
    pub fn passed(&self) -> bool {
        !self.groups.is_empty() && !self.failed() && !self.is_known_failure()
    }

    /// Whether some runtime fails to conform on it, as is on record.
    pub fn is_known_failure(&self) -> bool {
        self.runtimes.values().any(|result| result.conformance == Some(Conformance::KnownFailure))
    }

    /// Whether any two runtimes diverge.
    pub fn diverges(&self) -> bool {
        self.verdict == Some(Verdict::Diverge)
    }

    /// Whether any runtime has more than one output.
    pub fn races(&self) -> bool {
        self.groups.iter().any(|group| group.outputs.len() > 1)
    }

    /// The claims that are not always true where they are made.
    pub fn myths(&self) -> impl Iterator<Item = &ClaimResult> {
        self.claims.iter().filter(|claim| claim.myth)
    }
}

/// One case on one runtime or reference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RuntimeResult {
    /// Why it did not run, or does not support the case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// For a reference: false if the search was cut short, so that there may be more outputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// What a runtime printed, commonest first, or a reference's ordinary set, likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<Observed>,
    /// Where the outputs of its group come from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// What the real Node printed under controlled schedules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explored: Option<Explored>,
    /// Why a Node that has no set from the reference was not explored either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unexplored: Option<String>,
    /// Whether the runs were plain and had the machine to themselves. Only then are counts frequencies.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub alone: bool,
    /// How many more runs it took, alone, to get past a stall. `outputs` leaves them out.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub reruns: u32,
    /// Whether the runs were forks of a booted Node.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub forked: bool,
    /// For a runtime that should conform to another: whether it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conformance: Option<Conformance>,
    /// If it does not, as is new or known: how it departs from that runtime.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub departure: Option<Departure>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl RuntimeResult {
    /// A runtime that has nothing to say about the case.
    pub fn skipped(why: impl Into<String>) -> Self {
        Self { skipped: Some(why.into()), ..Self::default() }
    }

    /// How many times a real runtime ran, reruns aside.
    pub fn runs(&self) -> u32 {
        self.outputs.iter().filter_map(|observed| observed.count).sum()
    }

    /// How many of those runs printed this output.
    pub fn count_of(&self, output: &Output) -> u32 {
        let same = self.outputs.iter().find(|observed| observed.output == *output);
        same.and_then(|observed| observed.count).unwrap_or(0)
    }
}

/// The ordinary set that controlled runs of a real Node gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explored {
    /// Whether the search of schedules ended.
    pub complete: bool,
    /// The outputs, that of the calm schedule first.
    pub outputs: Vec<Observed>,
}

/// One distinct output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Observed {
    /// The lines and the ending.
    #[serde(flatten)]
    pub output: Output,
    /// How many real runs printed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// Whether it is a stall: not ordinary, and printed by a schedule.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stalled: bool,
    /// The smallest stall that produces it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stall_ms: Option<u32>,
    /// Whether the runtime should never have printed it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unexpected: bool,
    /// Whether no schedule that prints it was found, and none ruled out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub undecided: bool,
    /// For a reference or an explored set, when traces were asked for: a schedule that prints it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

impl From<Output> for Observed {
    fn from(output: Output) -> Self {
        let (count, stalled, stall_ms, unexpected, undecided, trace) = Default::default();
        Self { output, count, stalled, stall_ms, unexpected, undecided, trace }
    }
}

/// How a runtime fails to conform on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Departure {
    /// The nearest output of the runtime that it should conform to.
    pub expected: Output,
    /// What it printed.
    pub actual: Output,
    /// What differs.
    pub kind: DifferenceKind,
    /// The rules whose other values print that. Each one's `first` speaks of the runtime that it
    /// should conform to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}

/// Whether a runtime printed what the runtime that it should conform to may print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Conformance {
    /// It did.
    Pass,
    /// It did not, and that is new.
    Fail,
    /// It did not, as recorded.
    KnownFailure,
    /// It did, though a failure is recorded.
    Fixed,
}

/// A claim, and the truth about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClaimResult {
    /// What the source says.
    pub says: String,
    /// The line of the article that makes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The runtimes of this run that it is made about.
    pub about: Vec<RuntimeName>,
    /// The lines that it predicts.
    pub prints: Vec<String>,
    /// Whether it predicts only the order of those lines, whatever lies between them.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub order: bool,
    /// The exit code that it predicts, if it names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit: Option<i32>,
    /// The truth on each runtime, as measured.
    pub holds: BTreeMap<RuntimeName, Truth>,
    /// The runtimes without a complete set, whose truth is only that of the outputs that were seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sampled: Vec<RuntimeName>,
    /// Whether it is less than always true on a runtime that it is about.
    pub myth: bool,
    /// If so: such a runtime, and an output of it that the claim does not fit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<(RuntimeName, Output)>,
}
