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

    /// Whether it, or a process that it started, holds more memory than it may.
    fn is_too_large(&self) -> bool {
        usage::uses_too_much_memory(self.id())
    }

    /// How it ended, if it does so within `patience`.
    fn ending(&mut self, patience: Duration) -> Result<Option<ExitStatus>, Fault>;
}

impl Watched for Group {
    fn id(&self) -> Pid {
        self.leader()
    }

    fn is_too_large(&self) -> bool {
        usage::members(self.id()).any(usage::uses_too_much_memory)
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

/// How long a runtime may take to boot, on a machine under any load.
pub const LONGEST_BOOT: Duration = Duration::from_secs(60);
/// What `report.js` prints, when asked to, just before the program starts.
pub const BOOTED: u8 = 0x1d;

/// When a run is stopped.
#[derive(Clone, Copy)]
pub enum Deadline {
    /// This long after its process started.
    FromLaunch(Duration),
    /// This long after its process said that it has booted, which can take a second.
    FromBoot(Duration),
}

/// Starts a command once a core is free, and watches it.
pub fn run_to_end(launch: &Launch, scratch: &Scratch, deadline: Deadline) -> Result<Output, Fault> {
    let core = Core::acquire();
    watch(launch.start(scratch, Wiring::None)?, core, scratch, deadline)
}

/// Waits for the process and returns its lines, as yet unnormalised, and its ending.
pub fn watch(
    mut process: impl Watched,
    core: Core,
    scratch: &Scratch,
    deadline: Deadline,
) -> Result<Output, Fault> {
    let started = Instant::now();
    let (timeout, mut booted) = match deadline {
        Deadline::FromLaunch(timeout) => (timeout, Some(started)),
        Deadline::FromBoot(timeout) => (timeout, None),
    };
    let mut core = Some(core);
    let mut transcript = Transcript::default();
    let mut catch_up = |transcript: &mut Transcript| {
        transcript.read_from(scratch.output())?;
        booted = booted.or_else(|| transcript.remove(BOOTED).then(Instant::now));
        Ok::<_, Fault>(booted)
    };
    let ending = loop {
        let patience = (started.elapsed() / 8).clamp(LOOKS.0, LOOKS.1);
        if let Some(status) = process.ending(patience)? {
            break status.code().ok_or(Stop::Crash);
        }
        let (age, booted) = (started.elapsed(), catch_up(&mut transcript)?);
        core.take_if(|_| age > LONGEST_TURN || usage::is_asleep(process.id()));
        if transcript.is_full() {
            break Err(Stop::OutputLimit);
        }
        if age > FIRST_WEIGHING && process.is_too_large() {
            break Err(Stop::MemoryLimit);
        }
        match booted {
            Some(booted) if booted.elapsed() > timeout => break Err(Stop::Timeout),
            None if age > LONGEST_BOOT => return Err(Fault("the runtime did not boot".into())),
            _ => {}
        }
    };
    drop((process, core));
    scratch.check_room()?;
    catch_up(&mut transcript)?;
    Ok(transcript.finish(ending))
}
