//! Failures, as data.

use crate::case::Truth;
use crate::output::{Output, RuntimeName, Stop};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One reason for a check to fail. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The runtime or reference that it concerns; absent if it concerns them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<RuntimeName>,
    /// What is wrong.
    #[serde(flatten)]
    pub problem: Problem,
    /// The command that reruns the case, or that blesses it if that would mend it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// What is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    /// The case has no expected file.
    #[error("the expected file {path} is missing")]
    MissingExpected {
        /// Where it should be.
        path: String,
    },
    /// The expected file says nothing of this runtime.
    #[error("its entry is missing from {path}")]
    MissingEntry {
        /// The expected file.
        path: String,
    },
    /// The program is not the one that was blessed.
    #[error("{path} is stale: the program has changed since it was blessed")]
    StaleExpected {
        /// The expected file.
        path: String,
    },
    /// An expected file has no case.
    #[error("{path} is orphaned: there is no such case")]
    OrphanedExpected {
        /// The expected file.
        path: String,
    },
    /// The ordinary set, or the case's own list of outputs, is not the expected one.
    #[error("its set of outputs differs from the one in {path}")]
    SetChanged {
        /// The expected file.
        path: String,
        /// An output that is expected and gone, or else the one nearest to `actual`.
        expected: Output,
        /// An output that is new, or else the one nearest to `expected`.
        actual: Output,
        /// How many outputs are new.
        added: usize,
        /// How many outputs are gone.
        removed: usize,
    },
    /// The reference answered when the case was blessed, and no longer does.
    #[error("the reference no longer answers ({reason})")]
    ReferenceLost {
        /// Why not.
        reason: String,
    },
    /// The real runtime printed what no schedule of the reference prints.
    #[error(
        "printed an output that is impossible under the reference's rules{}",
        advice_on_text(.expected, .actual)
    )]
    Impossible {
        /// The nearest ordinary output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// The real runtime printed what it does not under any controlled schedule.
    #[error("printed an output that is impossible: no schedule of the real Node prints it")]
    NoSchedule {
        /// The nearest ordinary output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// No schedule that prints the output was found, and none was ruled out.
    #[error(
        "undecided: it printed an output that is not ordinary, and the search for a schedule that prints it was cut short"
    )]
    Undecided {
        /// The nearest ordinary output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// The runtime printed something that the case does not list.
    #[error("printed an output that is not among the expected ones that `outputs` lists")]
    Unlisted {
        /// The nearest listed output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// Blessing allowed a stall that every run had.
    #[error("its own work is slow: every run needed a stall, which this case now allows")]
    Slow {
        /// The nearest ordinary output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// A run that was to be blessed did not end by itself.
    #[error(
        "a run {stopped}, so its output is not the program's whole; raise --timeout if it needs longer, or list that ending in `outputs`"
    )]
    CutOff {
        /// Why it was stopped.
        stopped: Stop,
    },
    /// Saved results cover only some shards of a run.
    #[error("the results are incomplete: they hold only shard {}", .present.join(" and "))]
    MissingShards {
        /// The shards that are there.
        present: Vec<String>,
    },
    /// A fork printed something impossible or did not end, and plain runs were fine.
    #[error(
        "a fork went wrong and plain runs did not: a fault of the harness; use --isolation spawn"
    )]
    ForkFault {
        /// The nearest ordinary output.
        expected: Output,
        /// What the fork printed.
        actual: Output,
    },
    /// Without a reference, the runtime printed something that is not on record.
    #[error("printed an output that is not among the expected ones")]
    Unexpected {
        /// The nearest expected output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// The run was stopped at the time limit, though the program should end.
    #[error("timed out; if the program needs longer, raise --timeout")]
    TimedOut {
        /// The nearest expected output.
        expected: Output,
        /// What it had printed.
        actual: Output,
    },
    /// Every rerun stalled too.
    #[error(
        "persistent stall: {runs} runs in a row printed no ordinary output; bless it only if the program's own work is that slow"
    )]
    PersistentStall {
        /// The nearest ordinary output.
        expected: Output,
        /// What it printed last.
        actual: Output,
        /// How many runs stalled.
        runs: u32,
    },
    /// Without a reference or a list of allowed outputs, the samples differ.
    #[error("its output varies; hide the text with `mask`, or list what is allowed in `outputs`")]
    Varies {
        /// The commonest output.
        expected: Output,
        /// Another.
        actual: Output,
    },
    /// A claim's `holds` is not the truth.
    #[error(
        "`holds` is wrong for the claim \"{says}\": it says {written}, but the truth is {truth}"
    )]
    WrongHolds {
        /// The claim.
        says: String,
        /// What the case says.
        written: Truth,
        /// What is so.
        truth: Truth,
    },
    /// A runtime printed what the runtime that it should conform to does not.
    #[error("does not conform to {target}")]
    Nonconforming {
        /// The runtime that it should conform to.
        target: RuntimeName,
        /// That runtime's nearest output.
        expected: Output,
        /// What it printed.
        actual: Output,
    },
    /// A known failure no longer happens.
    #[error("a known failure is fixed: it now conforms to {target}")]
    Fixed {
        /// The runtime that it should conform to.
        target: RuntimeName,
    },
    /// No runtime could find a module that the program asks for.
    #[error("{path}:{line}: {message}")]
    DidNotLoad {
        /// The file that asks for it.
        path: String,
        /// The line.
        line: usize,
        /// What is missing, and the likely fix.
        message: String,
    },
    /// The harness could not run the case.
    #[error("could not run: {message}")]
    Fault {
        /// Why not.
        message: String,
    },
}

/// The engine inside the reference is not V8, and may word or format something otherwise.
fn advice_on_text(expected: &Output, actual: &Output) -> &'static str {
    if actual.lines.iter().all(|line| expected.lines.contains(line)) {
        ""
    } else {
        "; if it is the reference's text that is wrong, add `reference: false` to the case"
    }
}

impl Problem {
    /// The nearest expected output and the actual one, if it is about outputs.
    pub fn comparison(&self) -> Option<(&Output, &Output)> {
        match self {
            Self::SetChanged { expected, actual, .. }
            | Self::Impossible { expected, actual }
            | Self::NoSchedule { expected, actual }
            | Self::Undecided { expected, actual }
            | Self::Unlisted { expected, actual }
            | Self::Slow { expected, actual }
            | Self::ForkFault { expected, actual }
            | Self::Unexpected { expected, actual }
            | Self::TimedOut { expected, actual }
            | Self::PersistentStall { expected, actual, .. }
            | Self::Varies { expected, actual }
            | Self::Nonconforming { expected, actual, .. } => Some((expected, actual)),
            _ => None,
        }
    }

    /// Whether `bless` goes ahead in spite of it. A wrong `holds` is for `check` to fail.
    pub fn is_warning_to_bless(&self) -> bool {
        matches!(self, Self::WrongHolds { .. } | Self::Slow { .. })
    }

    /// Whether `bless` can mend it, by recording what happens now.
    pub fn is_blessable(&self) -> bool {
        matches!(
            self,
            Self::MissingExpected { .. }
                | Self::MissingEntry { .. }
                | Self::StaleExpected { .. }
                | Self::OrphanedExpected { .. }
                | Self::SetChanged { .. }
                | Self::ReferenceLost { .. }
                | Self::Unexpected { .. }
                | Self::PersistentStall { .. }
                | Self::Nonconforming { .. }
                | Self::Fixed { .. }
        )
    }
}

impl Finding {
    /// A finding about one runtime.
    pub fn on(runtime: &RuntimeName, problem: Problem) -> Self {
        Self { runtime: Some(runtime.clone()), ..problem.into() }
    }

    /// What its command is for: `to accept` or `to rerun`.
    pub fn purpose_of_command(&self) -> &'static str {
        let command = self.command.as_deref().unwrap_or_default();
        let blesses = command.trim_start_matches("npx ").starts_with("loopdiff bless");
        if blesses { "to accept" } else { "to rerun" }
    }
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { runtime: None, problem, command: None }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.runtime {
            Some(runtime) => write!(f, "{runtime}: {}", self.problem),
            None => self.problem.fmt(f),
        }
    }
}
