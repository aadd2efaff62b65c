//! Conformance: each runtime's score, then its failures by cause.

use super::layout::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use super::{Printer, left_out};
use crate::results::{CaseResult, Conformance, Departure, DifferenceKind, Results, Score};
use crate::text::counted;
use std::{cmp::Reverse, collections::BTreeMap, io};

/// How much of an example's program is shown.
const MAX_CODE_LINES: usize = 16;

type Failure<'a> = (&'a CaseResult, &'a Departure);

/// The new failures by their rules, or by kind where none explains them. The commonest cause comes
/// first, and within a cause the shortest program.
fn by_cause<'a>(results: &'a Results, score: &Score) -> Vec<Vec<Failure<'a>>> {
    let mut found: BTreeMap<_, Vec<Failure>> = BTreeMap::new();
    for case in &results.cases {
        let own = case
            .runtimes
            .get(&score.runtime)
            .filter(|it| it.conformance == Some(Conformance::Fail));
        let Some(departure) = own.and_then(|own| own.departure.as_ref()) else { continue };
        let rules: Vec<_> = departure.causes.iter().map(|cause| &cause.rule).collect();
        found
            .entry((rules.is_empty().then_some(departure.kind), rules))
            .or_default()
            .push((case, departure));
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.iter_mut().for_each(|failures| failures.sort_by_key(|(case, _)| case.code.len()));
    found.sort_by_key(|failures| (failures[0].1.causes.is_empty(), Reverse(failures.len())));
    found
}

impl Printer<'_> {
    /// The conformance scores by topic, and what is behind each new failure.
    pub fn scores(&mut self, results: &Results) -> io::Result<()> {
        for score in &results.scores {
            self.heading("Conformance", &format!("{} against {}", score.runtime, score.target))?;
            let topics =
                score.topics.iter().filter(|(topic, _)| !topic.is_empty()).map(|(topic, tally)| {
                    let style = if tally.passed == tally.total { GREEN } else { YELLOW };
                    vec![Cell::new(PLAIN, topic), Cell::new(style, tally)]
                });
            let overall = vec![Cell::new(BOLD, "overall"), Cell::new(BOLD, score.overall)];
            layout::table(&[overall].into_iter().chain(topics).collect::<Vec<_>>(), 2, self.out)?;
            writeln!(self.out)?;
            by_cause(results, score)
                .iter()
                .try_for_each(|failures| self.departures(score, failures))?;
            if let Some(command) = &score.command {
                writeln!(self.out, "  {} {}\n", paint(DIM, "to accept:"), paint(CYAN, command))?;
            }
        }
        Ok(())
    }

    fn departures(
        &mut self,
        Score { runtime, target, .. }: &Score,
        failures: &[Failure],
    ) -> io::Result<()> {
        let (example, departure) = failures[0];
        let count = counted(failures.len(), "case");
        writeln!(
            self.out,
            "{} {runtime}: does not conform to {target} in {count}",
            paint(RED.bold(), "FAIL")
        )?;
        for (index, cause) in departure.causes.iter().enumerate() {
            writeln!(
                self.out,
                "  {}{}",
                if index > 0 { "or " } else { "" },
                paint(CYAN.bold(), &cause.rule)
            )?;
            writeln!(self.out, "    {target} {}", paint(PLAIN, &cause.first))?;
            writeln!(self.out, "    {runtime} prints as one that {}", paint(PLAIN, &cause.second))?;
        }
        if departure.causes.is_empty() {
            let what = match departure.kind {
                DifferenceKind::MissingApi => "an API that one of them lacks".into(),
                kind => format!("another {kind}, with no rule to name"),
            };
            writeln!(self.out, "  {}", paint(BOLD, what))?;
        }
        self.names(failures.iter().map(|(case, _)| case.name.clone()), 2)?;
        writeln!(self.out, "\n    {}", paint(DIM, format!("// {}", example.path)))?;
        let (lines, shown) = (example.code.lines(), self.at_most(MAX_CODE_LINES));
        lines
            .clone()
            .take(shown)
            .try_for_each(|line| writeln!(self.out, "    {}", paint(PLAIN, line)))?;
        if lines.clone().count() > shown {
            writeln!(self.out, "    {}", paint(DIM, left_out(lines.count() - shown, "line")))?;
        }
        writeln!(self.out)?;
        self.diff(
            [&target.to_string(), &runtime.to_string()],
            (&departure.expected, &departure.actual),
        )?;
        writeln!(self.out)
    }
}
