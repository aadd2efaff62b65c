//! Schedules, one row for each callback.

use super::layout::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use super::{Printer, left_out};
use crate::output::{Output, Source, Step, Trace};
use crate::report::wording;
use crate::results::{Explanation, Explanations, Verdict};
use crate::text::counted;
use std::io;

const MAX_ROWS: usize = 200;
const MAX_NEVER_RAN: usize = 10;

impl Printer<'_> {
    /// Each runtime's schedules, then the rules that separate the runtimes.
    pub fn explanations(&mut self, found: &Explanations) -> io::Result<()> {
        found.runtimes.iter().try_for_each(|explanation| self.explanation(explanation))?;
        match found.verdict {
            Some(Verdict::Agree) => {
                writeln!(self.out, "  {}", paint(GREEN, "The runtimes have equal sets."))?
            }
            Some(Verdict::Undecided) => writeln!(
                self.out,
                "  {}",
                paint(
                    YELLOW,
                    "Whether the runtimes agree is undecided, since a search was cut short."
                )
            )?,
            _ => {}
        }
        found.differences.iter().try_for_each(|difference| self.difference(difference))
    }

    fn explanation(&mut self, explanation: &Explanation) -> io::Result<()> {
        let Explanation { runtime, source, complete, count, races, outputs } = explanation;
        let is_explored = *source == Source::Explored;
        let remark = match (count, complete) {
            (_, false) => format!("{} so far; the search was cut short", counted(count, "output")),
            (1, true) => "one ordinary output".into(),
            (_, true) => format!("a race with {count} ordinary outputs"),
        };
        let source = if is_explored { ", on the real Node under control" } else { "" };
        self.heading(&runtime.to_string(), &(remark + source))?;
        self.races("These lines", races)?;
        for (index, explained) in outputs.iter().enumerate() {
            match &explained.because {
                Some(because) => {
                    writeln!(self.out, "  {} {}", paint(BOLD, "Or, when"), paint(YELLOW, because))?
                }
                None if index == 0 && *count > 1 => writeln!(
                    self.out,
                    "  {}",
                    paint(BOLD, if is_explored { "With no delay" } else { "Most likely" })
                )?,
                None => {}
            }
            self.schedule(&explained.trace)?;
        }
        if *count > outputs.len() {
            writeln!(self.out, "  {}\n", paint(DIM, left_out(count - outputs.len(), "output")))?;
        }
        Ok(())
    }

    pub(super) fn schedule(&mut self, trace: &Trace) -> io::Result<()> {
        let titles = ["time", "phase", "queue", "queued by", "prints"];
        let mut rows = vec![titles.map(|title| Cell::new(DIM, title)).to_vec()];
        let steps = trace.steps.iter().filter(|step| self.view.verbose || !step.printed.is_empty());
        rows.extend(steps.flat_map(step_rows));
        if trace.steps.is_empty() {
            rows = self
                .lines(&Output { exit: Some(0), ..trace.output.clone() }, None)
                .into_iter()
                .map(|line| vec![line])
                .collect();
            rows.push(vec![Cell::new(DIM, "(no steps: tracing changes what it prints)")]);
        }
        let hidden = rows.len().saturating_sub(self.at_most(MAX_ROWS));
        layout::table(&rows[..rows.len() - hidden], 2, self.out)?;
        if hidden > 0 {
            writeln!(self.out, "  {}", paint(DIM, left_out(hidden, "row")))?;
        }
        if let Some(ending) = wording::unusual_ending(&trace.output) {
            writeln!(self.out, "  {}", paint(RED, format!("[{ending}]")))?;
        }
        if let Some(why) = &trace.ended {
            writeln!(self.out, "  {}", paint(DIM, why))?;
        }
        let shown = self.at_most(MAX_NEVER_RAN);
        for callback in trace.never_ran.iter().take(shown) {
            writeln!(self.out, "  {} {}", paint(YELLOW, "Never ran:"), paint(PLAIN, callback))?;
        }
        if trace.never_ran.len() > shown {
            writeln!(
                self.out,
                "  {}",
                paint(DIM, left_out(trace.never_ran.len() - shown, "callback"))
            )?;
        }
        writeln!(self.out)
    }
}

fn step_rows(step: &Step) -> Vec<Vec<Cell>> {
    let mut lines = step.printed.iter().map(|line| Cell::new(BOLD, line));
    let time = Cell::new(DIM, format!("{} ms", (step.time * 10.0).round() / 10.0));
    let first = [
        time,
        Cell::new(PLAIN, &step.phase),
        Cell::new(CYAN, &step.ran.queue),
        Cell::new(PLAIN, &step.ran),
    ];
    let mut rows = vec![first.iter().cloned().chain(lines.next()).collect()];
    rows.extend(lines.map(|line| first.iter().map(|_| Cell::default()).chain([line]).collect()));
    rows
}
