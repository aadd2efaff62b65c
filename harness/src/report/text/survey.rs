//! What `explore` finds, for a terminal.

use super::layout::{self, BOLD, CYAN, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use super::{Printer, left_out};
use crate::report::exploration::{difference, failures, occasion, outsiders, totals};
use crate::results::exploration::{NodeSurvey, Survey};
use std::io;

const MOST_OUTPUTS: usize = 12;

impl Printer<'_> {
    /// The whole survey.
    pub fn survey(&mut self, survey: &Survey) -> io::Result<()> {
        for (name, node) in &survey.runtimes {
            if survey.runtimes.len() > 1 {
                self.heading(&name.to_string(), &node.version)?;
            }
            if survey.is_command { self.failed_tests(node) } else { self.explored_outputs(node) }?;
        }
        if !survey.differences.is_empty() {
            self.heading("Differences", "tests that do not fare the same on every Node")?;
            for test in &survey.differences {
                writeln!(self.out, "  {}\n    {}", paint(BOLD, &test.name), difference(test))?;
            }
            writeln!(self.out)?;
        }
        for (name, node) in &survey.runtimes {
            let has_failed = node.outcomes.iter().any(|outcome| outcome.fails());
            let verdict =
                if has_failed { paint(RED.bold(), "FAILED") } else { paint(GREEN.bold(), "ok") };
            writeln!(self.out, "{verdict}  {name}: {}", totals(survey, node))?;
            outsiders(node)
                .iter()
                .try_for_each(|it| writeln!(self.out, "  {}", paint(YELLOW, it)))?;
        }
        Ok(())
    }

    fn indented(&mut self, style: anstyle::Style, lines: &[impl ToString]) -> io::Result<()> {
        lines.iter().try_for_each(|line| writeln!(self.out, "  {}", paint(style, line.to_string())))
    }

    fn failed_tests(&mut self, node: &NodeSurvey) -> io::Result<()> {
        for failure in failures(node) {
            let label = paint(if failure.is_broken { RED } else { YELLOW }.bold(), failure.label());
            let file =
                failure.file.map(|file| format!("  {}", paint(DIM, file))).unwrap_or_default();
            writeln!(self.out, "{label}  {}{file}", paint(BOLD, &failure.title))?;
            self.indented(PLAIN, &failure.account)?;
            let quoted: Vec<_> = failure.message.iter().map(|line| format!("│ {line}")).collect();
            self.indented(DIM, &quoted)?;
            self.indented(CYAN, failure.replay.as_slice())?;
            writeln!(self.out)?;
        }
        Ok(())
    }

    fn explored_outputs(&mut self, node: &NodeSurvey) -> io::Result<()> {
        let calm = node.outcomes.first().map(|outcome| &outcome.output);
        let shown = self.at_most(MOST_OUTPUTS);
        // An output that fails is never among those left out.
        let is_shown = |number: usize, fails: bool| number <= shown || fails;
        let outcomes: Vec<_> =
            (1..).zip(&node.outcomes).filter(|it| is_shown(it.0, it.1.fails())).collect();
        for (number, outcome) in &outcomes {
            writeln!(self.out, "{}", paint(BOLD, format!("Output {number}")))?;
            layout::columns(&[self.lines(&outcome.output, calm)], 4, self.view.width, self.out)?;
            self.indented(DIM, &occasion(outcome))?;
            self.indented(CYAN, outcome.recipe.replay.as_slice())?;
            writeln!(self.out)?;
        }
        match node.outcomes.len() - outcomes.len() {
            0 => Ok(()),
            rest => writeln!(self.out, "{}\n", paint(DIM, left_out(rest, "output"))),
        }
    }
}
