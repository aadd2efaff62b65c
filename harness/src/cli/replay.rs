//! `loopdiff replay`

use super::context::Context;
use super::explore::{command, open_nodes};
use super::input::Reading;
use super::runtime_args::RuntimeArgs;
use super::{Exit, terminal};
use crate::case::Case;
use crate::output::RuntimeName;
use crate::program::{Mask, Program};
use crate::runtime::control::{Debugging, Journal, Plan};
use crate::runtime::{Isolation, RunOptions};
use crate::suite::Purpose;
use crate::survey::{Saved, Sighting, Target};
use crate::text::{counted, joined};
use miette::{Result, miette};
use std::path::PathBuf;
use std::time::Duration;

/// The exit code of a run that had to be stopped, as `timeout` has it.
const STOPPED: u8 = 124;
const NO_LIMIT: Duration = Duration::from_secs(365 * 24 * 3600);

/// Run a program or a command again under a schedule that `explore` or `force` saved
#[derive(Debug, clap::Args)]
#[command(after_help = "Its output and its exit code pass through.

Examples:
  loopdiff replay schedules/keeps-the-order.json
  loopdiff replay schedules/keeps-the-order.json --inspect-brk")]
pub struct Args {
    /// The schedule's file
    schedule: PathBuf,
    /// Another Node than the one that it was found on
    #[arg(long, value_name = "NODE")]
    on: Option<RuntimeName>,
    /// Let a debugger attach to the process that is delayed; no timer moves at a breakpoint
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "9229")]
    inspect: Option<u16>,
    /// The same, and wait for the debugger
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "9229", conflicts_with = "inspect")]
    inspect_brk: Option<u16>,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let saved = Saved::read(&args.schedule)?;
    let debugging = (args.inspect.or(args.inspect_brk))
        .map(|port| Debugging { port, waits: args.inspect_brk.is_some() });
    let plan = Plan { debugging, reports_tests: true, ..Plan::replaying(&saved.schedule) };
    let on = Vec::from_iter(args.on.or(saved.runtime.clone()));
    let anything = Case::new("", Program::default());
    let node = match (&saved.target, on.is_empty()) {
        (Target::Command(_), true) => None,
        _ => open_nodes(&on, &anything, context)?.pop(),
    };
    let folder = args.schedule.with_file_name("").join(&saved.folder);
    if std::env::set_current_dir(&folder).is_err() {
        terminal::note(format!("there is no folder {}, so it runs in this one", folder.display()));
    }

    let fail =
        |why: &dyn std::error::Error| miette!("cannot replay {}: {why}", args.schedule.display());
    let (sighting, journal) = match &saved.target {
        Target::Command(words) => {
            let command = command(words, node.as_deref())?;
            let run = command.run(&plan, NO_LIMIT, &|| true, Some(&mut std::io::stdout()));
            let run = run.map_err(|why| fail(&why))?;
            (Sighting::of(&run), run.journal)
        }
        target => {
            let program = load(target)?;
            let node = node.as_deref().and_then(|node| node.controlled());
            let node = node.ok_or_else(|| miette!("the schedule names no Node; pass --on"))?;
            let defaults = RuntimeArgs::default().options(Purpose::Show, context);
            let options = match debugging {
                Some(Debugging { port, .. }) => {
                    terminal::note(format!("attach a debugger to 127.0.0.1:{port}"));
                    RunOptions { timeout: NO_LIMIT, isolation: Isolation::Spawn }
                }
                None => defaults.run_options(Isolation::Spawn),
            };
            let mut run = node.run_under(&program, &plan, options).map_err(|why| fail(&why))?;
            run.output.lines.retain(|line| debugging.is_none() || !is_from_the_inspector(line));
            terminal::print_data(|out| {
                run.output.lines.iter().try_for_each(|it| writeln!(out, "{it}"))
            })?;
            (Sighting::printing(&run.output, &run.journal), run.journal)
        }
    };
    remarks(&saved, &sighting, &journal).iter().for_each(terminal::note);
    Ok(Exit::Passed(sighting.output.exit.map_or(STOPPED, |code| code as u8)))
}

fn is_from_the_inspector(line: &str) -> bool {
    let starts = [
        "Debugger listening on ",
        "Debugger attached",
        "Debugger ending on ",
        "For help, see: ",
        "Waiting for the debugger",
    ];
    starts.iter().any(|start| line.starts_with(start))
}

/// The program as it is today.
fn load(target: &Target) -> Result<Program> {
    let Target::Program { file, code, kind, mask, digest } = target else { unreachable!() };
    let mut program = match file {
        Some(file) => Reading::as_kind(*kind).load(file)?.swap_remove(0).program,
        None => Reading::as_kind(*kind).inline(code.as_deref().unwrap_or_default())?.program,
    };
    program.mask = Mask::new(mask).map_err(|why| miette!("the schedule's mask is wrong: {why}"))?;
    if Target::digest(&program) != *digest {
        terminal::note("the program has changed since this schedule was saved");
    }
    Ok(program)
}

/// How the run differs from the one that was saved.
fn remarks(saved: &Saved, sighting: &Sighting, journal: &Journal) -> Vec<String> {
    let mut remarks = Vec::new();
    let reached: Vec<_> = journal.delays().into_iter().map(|(delay, _)| delay.key).collect();
    let missed = saved.schedule.delays.iter().filter(|delay| !reached.contains(&delay.key));
    if let missed @ [first, ..] = &missed.collect::<Vec<_>>()[..] {
        remarks.push(format!(
            "the schedule no longer fits, as when the code has changed: the run never reached {} of its {}, such as `{}`",
            missed.len(),
            counted(saved.schedule.delays.len(), "delay"),
            first.key
        ));
    }
    if let Some(version) = journal.node_version().filter(|&version| version != saved.version) {
        remarks.push(format!("it was saved on Node {}, and ran on {version}", saved.version));
    }
    if sighting.hangs {
        let waits = journal_waits(journal);
        remarks.push(format!("it can never finish, and was stopped{waits}"));
    }
    if *sighting != saved.outcome {
        remarks.push("the outcome is not the one that was saved".into());
    }
    let outsiders = journal.outsiders();
    if !outsiders.is_empty() {
        remarks.push(format!("outside our control: {}", joined(outsiders, ", ")));
    }
    remarks
}

fn journal_waits(journal: &Journal) -> String {
    let waits = crate::survey::waits_for(journal).filter(|waits| !waits.is_empty());
    waits.map(|waits| format!(": it waits for {}", joined(waits, " and "))).unwrap_or_default()
}
