//! `loopdiff force`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar, TextOrJson};
use crate::case::Case;
use crate::force::{Forced, Steering};
use crate::program::SourceKind;
use crate::suite::{Progress, Purpose};
use crate::{file, reference};
use miette::{Result, miette};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Make real runtimes print each predicted output
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The program is steered with busy-waits, so these runs say nothing about frequencies.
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
    /// The most runs to spend on one output
    #[arg(long, value_name = "N", default_value_t = 200)]
    attempts: u32,
    /// Save each steered program in this folder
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
    let predict = if args.possible { reference::possible } else { reference::ordinary };
    let mut runtimes = Vec::new();
    for subject in subjects.iter().filter(|subject| case.hosts.contains(&subject.host)) {
        let (Some(runtime), Some(profile)) = (subject.real.as_deref(), &subject.profile) else {
            terminal::note(format!(
                "{} is left out: force needs a real runtime that has a reference",
                subject.name
            ));
            continue;
        };
        let steering = Steering {
            runtime,
            profile,
            options: options.run_options(options.isolation),
            attempts: args.attempts,
            confirms: args.out.is_some(),
        };
        let fail = |why: &dyn std::error::Error| {
            miette!("cannot force {} on {}: {why}", case.path.display(), subject.name)
        };
        let prediction = predict(&case.program, profile).map_err(|why| fail(&why))?;
        let bar = Bar::new();
        bar.begin("steering", prediction.outputs.len());
        let mut forced =
            steering.force(&case.program, &prediction, &|| bar.step()).map_err(|why| fail(&why))?;
        if let Some(folder) = &args.out {
            save(&mut forced, &case, folder)?;
        }
        runtimes.push(forced);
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

fn save(forced: &mut Forced, case: &Case, folder: &Path) -> Result<()> {
    for (number, attempt) in (1..).zip(&mut forced.outputs) {
        let Some(program) = &attempt.program else { continue };
        let ending = if program.kind == SourceKind::Module { "mjs" } else { "js" };
        let path =
            folder.join(format!("{}.{}.steered-{number}.{ending}", case.name, forced.runtime));
        file::write_whole(&path, &program.code)?;
        attempt.saved = Some(path);
    }
    Ok(())
}
