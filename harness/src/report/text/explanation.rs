//! Schedules, one row for each callback.

use super::layout::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use super::{Printer, left_out};
use crate::explain::Explanation;
use crate::output::{Step, Trace};
use crate::report::wording;
use crate::results::Difference;
use crate::text::counted;
use std::io;

const MAX_ROWS: usize = 200;

impl Printer<'_> {
    /// Each runtime's schedules, then the rules that separate the runtimes.
    pub fn explanations(
        &mut self,
        runtimes: &[Explanation],
        differences: &[Difference],
    ) -> io::Result<()> {
        runtimes.iter().try_for_each(|explanation| self.explanation(explanation))?;
        if runtimes.len() > 1 && differences.is_empty() {
            writeln!(self.out, "  {}", paint(GREEN, "The runtimes agree."))?;
        }
        differences.iter().try_for_each(|difference| self.difference(difference))
    }

    fn explanation(&mut self, explanation: &Explanation) -> io::Result<()> {
        let Explanation { runtime, complete, count, outputs } = explanation;
        let remark = match (count, complete) {
            (_, false) => format!("{} so far; the search was cut short", counted(count, "output")),
            (1, true) => "one ordinary output".into(),
            (_, true) => format!("a race with {count} ordinary outputs"),
        };
        self.heading(&runtime.to_string(), &remark)?;
        for (index, explained) in outputs.iter().enumerate() {
            match &explained.because {
                Some(because) => {
                    writeln!(self.out, "  {} {}", paint(BOLD, "Or, when"), paint(YELLOW, because))?
                }
                None if index == 0 && *count > 1 => {
                    writeln!(self.out, "  {}", paint(BOLD, "Most likely"))?
                }
                None => {}
            }
            self.schedule(&explained.trace)?;
        }
        if *count > outputs.len() {
            writeln!(self.out, "  {}\n", paint(DIM, left_out(count - outputs.len(), "output")))?;
        }
        Ok(())
    }

    fn schedule(&mut self, trace: &Trace) -> io::Result<()> {
        let titles = ["time", "phase", "queue", "queued by", "prints"];
        let mut rows = vec![titles.map(|title| Cell::new(DIM, title)).to_vec()];
        let steps = trace.steps.iter().filter(|step| self.view.verbose || !step.printed.is_empty());
        rows.extend(steps.flat_map(step_rows));
        let hidden = rows.len().saturating_sub(self.at_most(MAX_ROWS));
        layout::table(&rows[..rows.len() - hidden], 2, self.out)?;
        if hidden > 0 {
            writeln!(self.out, "  {}", paint(DIM, left_out(hidden, "row")))?;
        }
        if let Some(ending) = wording::unusual_ending(&trace.output) {
            writeln!(self.out, "  {}", paint(RED, format!("[{ending}]")))?;
        }
        writeln!(self.out)
    }
}

fn step_rows(step: &Step) -> Vec<Vec<Cell>> {
    let origin = step
        .ran
        .line
        .map_or_else(|| step.ran.label.clone(), |line| format!("line {line}: {}", step.ran.label));
    let mut lines = step.printed.iter().map(|line| Cell::new(BOLD, line));
    let time = Cell::new(DIM, format!("{} ms", (step.time * 10.0).round() / 10.0));
    let first = [
        time,
        Cell::new(PLAIN, &step.phase),
        Cell::new(CYAN, &step.ran.queue),
        Cell::new(PLAIN, origin),
    ];
    let mut rows = vec![first.iter().cloned().chain(lines.next()).collect()];
    rows.extend(lines.map(|line| first.iter().map(|_| Cell::default()).chain([line]).collect()));
    rows
}
