//! The harness's side of the controller, which runs a real Node under a chosen schedule.
//! `harness/control/` is the other side.

mod command;
mod journal;
mod plan;
mod stage;

pub use command::{Command, Ending, Execution};
pub use journal::{Entry, Journal, Reading, Role, Site, Step, StepEvent, TestResult};
pub use plan::{Debugging, Delay, Plan, Schedule, kind_of};
pub(super) use stage::Stage;

use super::process::Scratch;
use super::{Fault, Isolation, RunOptions, transcript};
use crate::output::{MAX_BYTES, Output, Stop};
use crate::program::{Mask, Program};
use std::fs::File;
use std::io::{self, Read};

/// A runtime whose clock and I/O can be decided for it.
pub trait Controlled: Sync {
    /// Runs the program once, as the plan says.
    fn run_under(
        &self,
        program: &Program,
        plan: &Plan,
        options: RunOptions,
    ) -> Result<Observation, Uncontrolled>;
}

/// Why there was no run under control.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Uncontrolled {
    /// The controller cannot be loaded into this Node, or on this machine.
    #[error("{0}")]
    NoHold(String),
    /// The harness could not run it at all.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// One run of a program under control.
#[derive(Clone, Debug)]
pub struct Observation {
    /// What it printed, normalised and masked. One that can never finish ends as a timeout.
    pub output: Output,
    /// What the controller saw.
    pub journal: Journal,
    /// How it ran, which is as a plain process where a fork failed.
    pub isolation: Isolation,
    /// The bytes that it printed, in which the journal counts.
    printed: Vec<u8>,
    location: transcript::Location,
    mask: Mask,
}

impl Observation {
    pub(super) fn new(
        mut output: Output,
        journal: Journal,
        isolation: Isolation,
        scratch: &Scratch,
        mask: &Mask,
    ) -> io::Result<Self> {
        let mut printed = Vec::new();
        File::open(scratch.output_path())?.take(MAX_BYTES as u64).read_to_end(&mut printed)?;
        if journal.hangs() {
            output = Output::stopped(output.lines, Stop::Timeout);
        }
        let location = scratch.location().clone();
        let output = transcript::normalise(output, &location, mask);
        Ok(Self { output, journal, isolation, printed, location, mask: mask.clone() })
    }

    /// The whole lines among the first bytes that it printed, normalised and masked.
    pub fn lines_within(&self, bytes: usize) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.printed[..bytes.min(self.printed.len())]);
        let text = text.trim_start_matches(char::from(super::process::BOOTED));
        let lines = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        let start = Output::exited(lines.map(String::from).collect(), 0);
        transcript::normalise(start, &self.location, &self.mask).lines
    }

    /// How many of the bytes that it printed could be the start of those lines.
    pub fn agreement(&self, wanted: &[String]) -> usize {
        // What follows a stack frame joins the line above, so the last line may still grow.
        let agrees = |&bytes: &usize| {
            let lines = self.lines_within(bytes);
            lines.split_last().is_none_or(|(last, rest)| {
                wanted.starts_with(rest)
                    && wanted.get(rest.len()).is_some_and(|it| it.starts_with(last))
            })
        };
        let line_ends = (1..).zip(&self.printed).filter(|(_, byte)| **byte == b'\n');
        let ends: Vec<usize> = line_ends.map(|(end, _)| end).collect();
        ends.get(ends.partition_point(agrees)).map_or(self.printed.len(), |end| end - 1)
    }
}
