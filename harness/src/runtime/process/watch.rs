//! Follows a process to its end, and stops it at the limits on time, output and memory.

use super::{Core, Group, Launch, Scratch, Wiring, usage};
use crate::output::{Output, Stop};
use crate::runtime::{Fault, transcript::Transcript};
use rustix::process::Pid;
use std::{
    process::ExitStatus,
    time::{Duration, Instant},
};

/// A process that runs one program. Dropping it ends the process.
pub trait Watched {
    /// Its id.
    fn id(&self) -> Pid;

    /// How it ended, if it does so within `patience`.
    fn ending(&mut self, patience: Duration) -> Result<Option<ExitStatus>, Fault>;
}

impl Watched for Group {
    fn id(&self) -> Pid {
        self.leader()
    }

    fn ending(&mut self, patience: Duration) -> Result<Option<ExitStatus>, Fault> {
        Ok(self.wait(patience)?)
    }
}

/// Looks come further apart as a run gets older, so that they cost a fixed share of it.
const LOOKS: (Duration, Duration) = (Duration::from_millis(3), Duration::from_millis(40));
/// No process fills its memory sooner than this.
const FIRST_WEIGHING: Duration = Duration::from_millis(100);
/// A program that spins for longer does not keep the others waiting.
const LONGEST_TURN: Duration = Duration::from_secs(1);

/// Starts a command once a core is free, and watches it.
pub fn run_to_end(launch: &Launch, scratch: &Scratch, timeout: Duration) -> Result<Output, Fault> {
    let core = Core::acquire();
    watch(launch.start(scratch, Wiring::None)?, core, scratch, timeout)
}

/// Waits for the process and returns its lines, as yet unnormalised, and its ending.
pub fn watch(
    mut process: impl Watched,
    core: Core,
    scratch: &Scratch,
    timeout: Duration,
) -> Result<Output, Fault> {
    let started = Instant::now();
    let mut core = Some(core);
    let mut transcript = Transcript::default();
    let ending = loop {
        let patience = (started.elapsed() / 8).clamp(LOOKS.0, LOOKS.1);
        if let Some(status) = process.ending(patience)? {
            break status.code().ok_or(Stop::Crash);
        }
        let age = started.elapsed();
        core.take_if(|_| age > LONGEST_TURN || usage::is_asleep(process.id()));
        transcript.read_from(scratch.output())?;
        if transcript.is_full() {
            break Err(Stop::OutputLimit);
        }
        if age > FIRST_WEIGHING && is_too_large(process.id()) {
            break Err(Stop::MemoryLimit);
        }
        if age > timeout {
            break Err(Stop::Timeout);
        }
    };
    drop((process, core));
    transcript.read_from(scratch.output())?;
    Ok(transcript.finish(ending))
}

fn is_too_large(process: Pid) -> bool {
    usage::members(process).chain([process]).any(usage::uses_too_much_memory)
}
