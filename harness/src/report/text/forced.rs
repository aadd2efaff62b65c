//! What forcing a real runtime gave.

use super::Printer;
use super::layout::{self, CYAN, Cell, DIM, GREEN, RED};
use crate::results::forced::{Attempt, Forced};
use crate::text::{counted, shell_command};
use std::io;

impl Printer<'_> {
    /// A column for each predicted output.
    pub fn forced(&mut self, forced: &Forced) -> io::Result<()> {
        let reproduced = forced.outputs.iter().filter(|attempt| attempt.reproduced).count();
        let cut_short = if forced.complete { "" } else { "; the search was cut short" };
        let remark = format!(
            "steered runs: {reproduced} of {} reproduced{cut_short}",
            counted(forced.outputs.len(), "output")
        );
        self.heading(&forced.runtime.to_string(), &remark)?;
        let likeliest = forced.outputs.first().map(|attempt| &attempt.output);
        let column =
            |attempt: &Attempt| [verdict(attempt), self.lines(&attempt.output, likeliest)].concat();
        let columns: Vec<_> = forced.outputs.iter().map(column).collect();
        layout::columns(&columns, 2, self.view.width, self.out)?;
        writeln!(self.out)
    }
}

fn verdict(attempt: &Attempt) -> Vec<Cell> {
    let verdict = match attempt.reproduced {
        true => Cell::new(GREEN, "reproduced"),
        false => Cell::new(RED, format!("not reproduced in {}", counted(attempt.runs, "run"))),
    };
    let kind: String = match attempt.stall_ms {
        0 => "(ordinary)".into(),
        size => format!("(needs a stall of {size} ms)"),
    };
    let saved = attempt.saved.as_ref().map(|path| path.display().to_string());
    let steadiness = attempt.confirmed.map(|count| match count {
        0 => "(no script: no steered one repeats it in plain runs)".into(),
        _ => format!("(repeats in {count} of 5 steered runs)"),
    });
    let replay = attempt.schedule.as_ref().map(|path| shell_command(["loopdiff", "replay", path]));
    let remarks = [saved, steadiness].into_iter().flatten().map(|remark| Cell::new(DIM, remark));
    let replay = replay.map(|command| Cell::new(CYAN, command));
    [verdict, Cell::new(DIM, kind)].into_iter().chain(replay).chain(remarks).collect()
}
