//! The report for a terminal. It always writes styles; the stream drops them where they are unwanted.

mod article;
mod bisection;
mod case;
mod conformance;
mod explanation;
mod failure;
mod forced;
mod fuzzing;
pub mod layout;
mod overview;
mod races;
mod sighting;
mod survey;

use crate::output::RuntimeName;
use crate::results::{CaseResult, Finding, Problem, Results};
use crate::text::{counted, joined};
use layout::{BOLD, DIM, GREEN, RED, YELLOW, paint};
use std::io::{self, Write};

/// Up to this many cases of a check are each shown in full.
const FEW_CASES: usize = 3;

/// How much room there is, and how much to show.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The terminal's width in columns.
    pub width: usize,
    /// Show every case, output and line.
    pub verbose: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { width: 100, verbose: false }
    }
}

/// Writes the parts of a report.
pub struct Printer<'a> {
    /// Where to.
    pub out: &'a mut dyn Write,
    /// How.
    pub view: View,
}

/// The remark for what only `--verbose` shows.
fn left_out(count: usize, noun: &str) -> String {
    format!("… and {} (see --verbose)", counted(count, &format!("more {noun}")))
}

impl Printer<'_> {
    /// The whole report.
    pub fn results(&mut self, results: &Results) -> io::Result<()> {
        self.scores(results)?;
        if !results.checked || self.view.verbose || results.cases.len() <= FEW_CASES {
            for case in &results.cases {
                if case.line.is_none() || (self.view.verbose && case.skipped.is_none()) {
                    self.case(case)?;
                }
                case.line.map_or(Ok(()), |line| self.excerpt(case, line))?;
            }
            self.claims_in_all(results)?;
        } else {
            self.divergences(results)?;
            self.myths(results)?;
        }
        self.changes(results)?;
        self.stalls(results)?;
        // The scores have already shown the failures to conform, by cause.
        let is_shown = |case: &CaseResult| {
            !self.view.verbose
                && case
                    .findings
                    .iter()
                    .all(|it| matches!(it.problem, Problem::Nonconforming { .. }))
        };
        let others: Vec<_> = results.cases.iter().filter(|case| !is_shown(case)).collect();
        self.failures_among(results, others)?;
        self.totals(results)
    }

    fn heading(&mut self, title: &str, remark: &str) -> io::Result<()> {
        writeln!(self.out, "{}  {}\n", paint(BOLD.underline(), title), paint(DIM, remark))
    }

    /// How many of something to show, unless everything is wanted.
    fn at_most(&self, count: usize) -> usize {
        if self.view.verbose { usize::MAX } else { count }
    }

    fn totals(&mut self, results: &Results) -> io::Result<()> {
        let real =
            results.runtimes.iter().filter(|(name, _)| !matches!(name, RuntimeName::Reference(_)));
        let versions: Vec<_> = real
            .filter(|(_, info)| info.version.is_some())
            .map(|(name, info)| format!("{name} ({})", info.versions()))
            .collect();
        if !versions.is_empty() {
            layout::flow(&versions, DIM, 0, self.view.width, self.out)?;
        }
        let total = &results.summary;
        if !results.checked && total.cases == 1 {
            return Ok(());
        }
        let mut parts = Vec::new();
        if results.checked {
            parts.push(format!(
                "{} passed",
                results.cases.iter().filter(|case| case.passed()).count()
            ));
            parts.push(format!("{} failed", total.failed));
        }
        let notable = [
            (total.skipped, "skipped"),
            (total.divergent, "divergent"),
            (total.undecided, "undecided"),
            (total.racy, "racy"),
        ];
        parts.extend(
            notable
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{count} {what}")),
        );
        let is_orphan = |it: &&Finding| matches!(it.problem, Problem::OrphanedExpected { .. });
        let orphans = results.findings.iter().filter(is_orphan).count();
        parts.extend((orphans > 0).then(|| counted(orphans, "orphaned file")));
        let known = results.cases.iter().filter(|case| case.is_known_failure()).count();
        parts.extend((known > 0).then(|| counted(known, "known failure")));
        parts.extend(results.changes.as_ref().map(|all| counted(all.len(), "change")));
        if total.stalls > 0 {
            parts.push(format!(
                "{}, {}",
                counted(total.stalls, "stall"),
                counted(total.reruns, "rerun")
            ));
        }
        if !results.shards.is_empty() {
            parts.push(paint(YELLOW, format!("only shard {}", joined(&results.shards, " and "))));
        }
        let verdict = match (results.checked, results.passed()) {
            (false, _) => String::new(),
            (true, true) => paint(GREEN.bold(), "ok") + "  ",
            (true, false) => paint(RED.bold(), "FAILED") + "  ",
        };
        let colon = if parts.is_empty() { "" } else { ": " };
        writeln!(
            self.out,
            "{verdict}{}{colon}{}",
            counted(total.cases, "case"),
            joined(parts, ", ")
        )
    }
}
