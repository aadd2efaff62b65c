//! `loopdiff shrink`

use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{RuntimeArgs, hear_from};
use super::terminal::TextOrJson;
use super::{Exit, fuzz, interrupt};
use crate::{case::HostName, file};
use miette::{Result, miette};
use std::path::PathBuf;

/// Cut a program down to the smallest one on which two runtimes still differ
#[derive(Debug, clap::Args)]
#[command(after_help = "Name two runtimes with --on, or one to compare it with its reference.

Examples:
  loopdiff shrink script.js --on node10,node20
  loopdiff shrink script.js --on node20,chrome --out cases/timers/my-race.yaml")]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// Save the result as a case
    #[arg(long, value_name = "FILE.yaml")]
    out: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let case = args.program.load()?;
    if let Some(path) = args.out.as_ref().filter(|path| !file::is_yaml(path) || path.exists()) {
        return Err(miette!("--out {} must be a new file that ends in .yaml", path.display()));
    }
    let subjects = fuzz::open(&args.runtimes, context, &case)?;
    if let Some(other) = subjects.iter().find(|subject| !case.hosts.contains(&subject.host)) {
        return Err(miette!(
            "`hosts` leaves out {}, so the case does not run on {}",
            HostName(other.host),
            other.name
        ));
    }
    let comparison = fuzz::compare(&subjects, &args.runtimes, context)?;
    let finding = comparison
        .shrink(&case.program, &|| !interrupt::has_come())
        .map_err(|why| miette!("{why}"))?;
    hear_from(&subjects)?;
    args.format.print(&finding, |printer| match &finding {
        Some(finding) => printer.finding(finding, None, args.out.as_deref()),
        None => {
            let [first, second] = comparison.names();
            writeln!(
                printer.out,
                "{first} and {second} show no difference that a race does not explain."
            )
        }
    })?;
    if let Some((finding, path)) = finding.as_ref().zip(args.out) {
        let source = format!("loopdiff shrink, from {}", case.name);
        file::write_whole(&path, finding.to_case(&comparison, &path, source).to_yaml())?;
    }
    Ok(Exit::fine_if(finding.is_none()))
}
