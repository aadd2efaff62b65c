//! The Node versions at which a program's outputs change.

use super::Printer;
use super::layout::{BOLD, DIM, YELLOW, paint};
use crate::results::Bisection;
use crate::text::joined;
use crate::verdict;
use std::io;

impl Printer<'_> {
    /// What `bisect` found.
    pub fn bisection(&mut self, found: &Bisection) -> io::Result<()> {
        for change in &found.changes {
            let (before, after) = (change.before.to_string(), change.after.to_string());
            writeln!(self.out, "{}", paint(BOLD, format!("{before} → {after}")))?;
            if let Some(pair) = verdict::set_change(&change.before_outputs, &change.after_outputs) {
                self.diff([&before, &after], pair)?;
            }
            self.difference(&change.difference)?;
            writeln!(self.out)?;
        }
        if found.changes.is_empty() {
            writeln!(
                self.out,
                "{}\n",
                paint(
                    BOLD,
                    if found.undecided.is_empty() { "No change." } else { "No change is proven." }
                )
            )?;
        }
        for (before, after) in &found.undecided {
            let note =
                format!("{before} → {after}: undecided, since the program varies too much to tell");
            writeln!(self.out, "{}", paint(YELLOW, note))?;
        }
        let ran = found
            .versions
            .iter()
            .map(|(name, info)| info.version.clone().unwrap_or(name.to_string()));
        if !found.versions.is_empty() {
            writeln!(self.out, "{}", paint(DIM, format!("Ran: {}", joined(ran, ", "))))?;
        }
        if !found.predicted.is_empty() {
            let note = format!(
                "Not run, and answered by the reference: {}",
                joined(&found.predicted, ", ")
            );
            writeln!(self.out, "{}", paint(DIM, note))?;
        }
        for (name, why) in &found.unavailable {
            let why = joined(why.lines(), "; ");
            writeln!(self.out, "{}", paint(YELLOW, format!("Could not get {name}: {why}")))?;
        }
        Ok(())
    }
}
