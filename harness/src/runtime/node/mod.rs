//! Real Node: a plain process per run, or a fork of one that has already booted.

mod fork;

use super::process::{Deadline, Launch, Scratch, Workspace, run_to_end};
use super::scripts::Scripts;
use super::{Fault, Info, Isolation, Run, RunOptions, Runtime, transcript};
use crate::output::{Output, Stop};
use crate::program::Program;
use fork::ForkServer;
use std::{io, time::Duration};

/// One Node binary.
pub struct Node {
    info: Info,
    scripts: Scripts,
    forks: ForkServer,
}

impl Node {
    /// Starts nothing yet.
    pub fn new(info: Info, scripts: Scripts) -> Self {
        Self { info, scripts, forks: ForkServer::default() }
    }

    fn launch(&self) -> io::Result<Launch> {
        let preload = Workspace::get()?.root().join("report.js");
        Ok(Launch::new(&self.info.path).with(["--require".as_ref(), preload.as_os_str()]))
    }

    /// The output of a fork, where there can be one and it says something about the program.
    fn fork(&self, program: &Program, timeout: Duration) -> Result<Option<Output>, Fault> {
        if !self.scripts.is_empty() || !fork::is_exact(program, self.major()) {
            return Ok(None);
        }
        let Some(server) = self.forks.running(&self.launch()?) else { return Ok(None) };
        let (scratch, file) = Scratch::holding(program)?;
        let output = server.run(&scratch, &file, timeout)?;
        // Being a fork may be what made it hang or crash, so a plain process decides.
        let doubtful = matches!(output.stopped, Some(Stop::Timeout | Stop::Crash));
        Ok((!doubtful).then(|| transcript::normalise(output, &scratch.location(), &program.mask)))
    }

    fn spawn(&self, program: &Program, timeout: Duration) -> Result<Output, Fault> {
        let (scratch, file) = Scratch::holding(&self.scripts.with_call_to_after(program))?;
        let launch = self.launch()?.variable("LOOPDIFF_SIGNAL_BOOT", "1");
        let launch = self.scripts.preload(launch, "--require")?.with([file]);
        let output = without_epilogue(run_to_end(&launch, &scratch, Deadline::FromBoot(timeout))?);
        Ok(transcript::normalise(output, &scratch.location(), &program.mask))
    }

    fn major(&self) -> u32 {
        self.info.version.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0)
    }
}

impl Runtime for Node {
    fn info(&self) -> &Info {
        &self.info
    }

    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault> {
        if options.isolation == Isolation::Fork
            && let Some(output) = self.fork(program, options.timeout)?
        {
            return Ok(Run { output, isolation: Isolation::Fork });
        }
        Ok(Run { output: self.spawn(program, options.timeout)?, isolation: Isolation::Spawn })
    }

    fn runs_per_core(&self) -> usize {
        4
    }

    fn notice(&self) -> Option<String> {
        let why = self.forks.failure()?;
        Some(format!("{} runs in plain processes, which is slower: {why}", self.info.name))
    }
}

/// Replaces what Node's native code prints as it ends, which no script can intercept.
fn without_epilogue(mut output: Output) -> Output {
    let lines = &mut output.lines;
    let last = |lines: &[String], start| lines.iter().rposition(|line| line.starts_with(start));
    if output.stopped == Some(Stop::Crash)
        && let Some(end) = last(lines, "<--- Last few GCs --->")
    {
        lines.truncate(end.saturating_sub(1));
        output.stopped = Some(Stop::MemoryLimit);
    } else if output.exit == Some(13)
        && let Some(end) = last(lines, "Warning: Detected unsettled top-level await")
    {
        lines.truncate(end);
        lines.push("Warning: unsettled top-level await".into());
    }
    output
}
