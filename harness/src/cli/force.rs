//! `loopdiff force`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar, TextOrJson};
use crate::case::Case;
use crate::file;
use crate::force::{Forcing, Reproduction};
use crate::program::SourceKind;
use crate::results::forced::Forced;
use crate::runtime::Info;
use crate::suite::{Progress, Purpose};
use crate::survey::{Shelf, Sighting, Target};
use miette::{Result, miette};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Make real runtimes print each output of a program
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Node is given a schedule and a browser busy-waits, so these runs say nothing about frequencies.
The exit code is 1 if an output was not reproduced.

Examples:
  loopdiff force race.js --on node10
  loopdiff force race.js --on node20 --possible --out steered"
)]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// Also force the outputs that need a stall
    #[arg(long)]
    possible: bool,
    /// The most steered runs to spend on one output
    #[arg(long, value_name = "N", default_value_t = 200)]
    attempts: u32,
    /// Save each schedule, and each steered program that plain runs repeat, in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

#[derive(Serialize)]
struct Answer {
    runtimes: Vec<Forced>,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let case = args.program.load()?;
    let subjects = args.runtimes.open(context, [&case], IfMissing::GoOnByDefault)?;
    let options = args.runtimes.options(Purpose::Show, context);
    let mut runtimes = Vec::new();
    for subject in subjects.iter().filter(|subject| case.hosts.contains(&subject.host)) {
        let profile = subject.profile.as_ref().filter(|_| case.reference);
        let runtime = subject.real.as_deref();
        let Some(runtime) = runtime.filter(|it| profile.is_some() || it.controlled().is_some())
        else {
            terminal::note(format!(
                "{} is left out: force needs a real Node, or a real runtime that has a reference",
                subject.name
            ));
            continue;
        };
        let forcing = Forcing {
            runtime,
            profile,
            options: options.run_options(options.isolation),
            includes_stalls: args.possible,
            attempts: args.attempts,
            wants_programs: args.out.is_some(),
        };
        let bar = Bar::new();
        let progress = |done, all| if done == 0 { bar.begin("steering", all) } else { bar.step() };
        let (mut found, complete) = forcing.force(&case.program, &progress).map_err(|why| {
            miette!("cannot force {} on {}: {why}", case.path.display(), subject.name)
        })?;
        if let Some(folder) = &args.out {
            save(&mut found, &case, runtime.info(), folder)?;
        }
        let outputs = found.into_iter().map(|found| found.attempt).collect();
        runtimes.push(Forced { runtime: subject.name.clone(), steered: true, complete, outputs });
    }
    if runtimes.is_empty() {
        return Err(miette!("there is no runtime to force"));
    }
    hear_from(&subjects)?;
    let answer = Answer { runtimes };
    args.format.print(&answer, |printer| {
        answer.runtimes.iter().try_for_each(|forced| printer.forced(forced))
    })?;
    Ok(Exit::fine_if(
        answer.runtimes.iter().flat_map(|forced| &forced.outputs).all(|attempt| attempt.reproduced),
    ))
}

fn save(found: &mut [Reproduction], case: &Case, runtime: &Info, folder: &Path) -> Result<()> {
    let shelf = Shelf::new(folder, Target::of(case), Some(runtime.name.clone()), true);
    for (number, Reproduction { attempt, schedule, program }) in (1..).zip(found) {
        if let Some(schedule) = schedule {
            let name = format!("{}-{number}", case.name);
            let outcome =
                Sighting { output: attempt.output.clone(), failed_tests: Vec::new(), hangs: false };
            attempt.schedule =
                shelf.save((&name, &name), &runtime.version, schedule, &outcome)?.schedule;
        }
        if let Some(program) = program {
            let ending = if program.kind == SourceKind::Module { "mjs" } else { "js" };
            let path =
                folder.join(format!("{}.{}.steered-{number}.{ending}", case.name, runtime.name));
            file::write_whole(&path, &program.code)?;
            attempt.saved = Some(path);
        }
    }
    Ok(())
}
