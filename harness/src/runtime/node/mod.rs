//! Real Node: a plain process per run, or a fork of one that has already booted.

mod fork;

use super::process::{Deadline, Launch, Scratch, Workspace, run_to_end};
use super::scripts::Scripts;
use super::{Fault, Info, Isolation, Run, RunOptions, Runtime, transcript};
use crate::output::{Output, Program, Stop};
use fork::ForkServer;
use std::io;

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

    fn major(&self) -> u32 {
        self.info.version.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0)
    }
}

impl Runtime for Node {
    fn info(&self) -> &Info {
        &self.info
    }

    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault> {
        let (scratch, file) = Scratch::holding(&self.scripts.with_call_to_after(program))?;
        let may_fork = options.isolation == Isolation::Fork
            && self.scripts.is_empty()
            && fork::is_exact(program, self.major());
        let launch = self.launch()?;
        let (output, isolation) = match may_fork.then(|| self.forks.running(&launch)).flatten() {
            Some(server) => (server.run(&scratch, &file, options.timeout)?, Isolation::Fork),
            None => {
                let launch = self.scripts.preload(launch, "--require")?.with([file]);
                let launch = launch.variable("LOOPDIFF_SIGNAL_BOOT", "1");
                (
                    run_to_end(&launch, &scratch, Deadline::FromBoot(options.timeout))?,
                    Isolation::Spawn,
                )
            }
        };
        let folder = scratch.location();
        let output = transcript::normalise(without_epilogue(output), &folder, &program.mask);
        Ok(Run { output, isolation })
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
