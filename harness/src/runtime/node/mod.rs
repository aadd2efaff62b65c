//! Real Node: a plain process per run, or a fork of one that has already booted, and either of
//! them under the controller.

mod fork;

use super::control::{Controlled, Observation, Plan, Stage, Uncontrolled};
use super::process::{Deadline, Launch, Scratch, Workspace, run_to_end};
use super::scripts::Scripts;
use super::{Fault, Info, Isolation, Run, RunOptions, Runtime, transcript};
use crate::output::{Output, Stop};
use crate::program::Program;
use fork::ForkServer;
use std::{io, sync::OnceLock, time::Duration};

/// One Node binary.
pub struct Node {
    info: Info,
    scripts: Scripts,
    forks: ForkServer,
    controlled_forks: ForkServer,
    /// Why the controller cannot take hold of it, once a run has found that.
    no_hold: OnceLock<String>,
}

/// A finished run, before its output is normalised.
struct Finished {
    output: Output,
    isolation: Isolation,
    scratch: Scratch,
    stage: Option<Stage>,
}

impl Node {
    /// Starts nothing yet.
    pub fn new(info: Info, scripts: Scripts) -> Self {
        let (forks, controlled_forks) = (ForkServer::default(), ForkServer::controlled());
        Self { info, scripts, forks, controlled_forks, no_hold: OnceLock::new() }
    }

    fn launch(&self) -> io::Result<Launch> {
        let preload = Workspace::get()?.root().join("report.js");
        Ok(Launch::new(&self.info.path).with(["--require".as_ref(), preload.as_os_str()]))
    }

    fn finish(
        &self,
        program: &Program,
        plan: Option<&Plan>,
        options: RunOptions,
    ) -> Result<Finished, Fault> {
        if options.isolation == Isolation::Fork
            && let Some(finished) = self.fork(program, plan, options.timeout)?
        {
            return Ok(finished);
        }
        self.spawn(program, plan, options.timeout)
    }

    /// The run of a fork, where there can be one and it says something about the program.
    fn fork(
        &self,
        program: &Program,
        plan: Option<&Plan>,
        timeout: Duration,
    ) -> Result<Option<Finished>, Fault> {
        if !self.scripts.is_empty() {
            return Ok(None);
        }
        let forks = if plan.is_some() { &self.controlled_forks } else { &self.forks };
        let Some(server) = forks.running(&self.launch()?, &self.info) else { return Ok(None) };
        let (scratch, file) = Scratch::holding(program)?;
        let stage = plan.map(|plan| Stage::for_program(plan, &scratch, &file)).transpose()?;
        let output = server.run(&scratch, &file, stage.as_ref(), timeout)?;
        let finished = Finished { output, isolation: Isolation::Fork, scratch, stage };
        Ok(Some(finished).filter(|finished| !fork::is_doubtful(&finished.output)))
    }

    fn spawn(
        &self,
        program: &Program,
        plan: Option<&Plan>,
        timeout: Duration,
    ) -> Result<Finished, Fault> {
        let (scratch, file) = Scratch::holding(&self.scripts.with_call_to_after(program))?;
        let stage = plan.map(|plan| Stage::for_program(plan, &scratch, &file)).transpose()?;
        let mut launch = self.launch()?.variable("LOOPDIFF_SIGNAL_BOOT", "1");
        if let Some(stage) = &stage {
            launch = stage.control_program(launch).with(["--require"]).with([stage.preload()]);
        }
        let launch = self.scripts.preload(launch, "--require")?.with([file]);
        let output = without_epilogue(run_to_end(&launch, &scratch, Deadline::FromBoot(timeout))?);
        Ok(Finished { output, isolation: Isolation::Spawn, scratch, stage })
    }

    fn lose_hold(&self, why: String) -> Uncontrolled {
        Uncontrolled::NoHold(self.no_hold.get_or_init(|| why).clone())
    }
}

impl Runtime for Node {
    fn info(&self) -> &Info {
        &self.info
    }

    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault> {
        let Finished { output, isolation, scratch, .. } = self.finish(program, None, options)?;
        let output = transcript::normalise(output, scratch.location(), &program.mask);
        Ok(Run { output, isolation })
    }

    fn runs_per_core(&self) -> usize {
        4
    }

    fn controlled(&self) -> Option<&dyn Controlled> {
        Some(self)
    }

    fn notice(&self) -> Option<String> {
        let name = &self.info.name;
        match (self.forks.failure(), self.no_hold.get()) {
            (None, None) => None,
            (Some(why), None) => {
                Some(format!("{name} runs in plain processes, which is slower: {why}"))
            }
            (None, Some(why)) => Some(format!("{name} is sampled, and not explored: {why}")),
            (Some(why), Some(_)) => Some(format!(
                "{name} runs in plain processes, which is slower, and is not explored: {why}"
            )),
        }
    }
}

impl Controlled for Node {
    fn run_under(
        &self,
        program: &Program,
        plan: &Plan,
        options: RunOptions,
    ) -> Result<Observation, Uncontrolled> {
        if let Some(why) = self.no_hold.get().cloned().or_else(Stage::obstacle) {
            return Err(self.lose_hold(why));
        }
        let Finished { output, isolation, scratch, stage } =
            self.finish(program, Some(plan), options)?;
        let journal = stage.expect("a plan has a stage").journal().map_err(Fault::from)?;
        if !journal.has_party() {
            return Err(self.lose_hold("the controller did not take hold of it".into()));
        }
        Ok(Observation::new(output, journal, isolation, &scratch, &program.mask)
            .map_err(Fault::from)?)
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
