//! `loopdiff run`

use super::Exit;
use super::context::Context;
use super::input::{self, Programs};
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar, LiveResults, OutputArgs};
use crate::corpus::{Item, Shard};
use crate::report::Format;
use crate::results::{CaseResult, Problem, Verdict};
use crate::suite::{self, Options, Purpose, Subject};
use crate::verdict;
use miette::{Result, miette};

/// Show what programs print, and where runtimes diverge
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff run script.js
  loopdiff run -e 'Promise.resolve().then(() => console.log(1))' --on ref:node10,ref:chrome
  loopdiff run article.md
  loopdiff run race.js --on node20 --repeat 100")]
pub struct Args {
    #[command(flatten)]
    programs: Programs,
    /// Exit with 1 unless all runtimes agree and none crashed
    #[arg(long)]
    unanimous: bool,
    /// Run only the Ith of N equal shares of the files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    runtimes: RuntimeArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let items = Shard::take(args.shard, args.programs.load()?.into_iter().map(Item::from));
    if items.is_empty() {
        return Err(miette!("no file is in this shard"));
    }
    let mut subjects = args.runtimes.open(
        context,
        items.iter().map(|item| &item.case),
        IfMissing::GoOnByDefault,
    )?;
    let options = Options {
        traces: args.output.wants_traces(),
        ..args.runtimes.options(Purpose::Show, context)
    };
    let is_wanted =
        args.output.format == Format::Text && items.len() == 1 && !items[0].case.is_excerpt;
    let live = || LiveResults { bar: Bar::new(), is_wanted };
    let mut results = suite::run(&items, &subjects, &options, &live());
    let broken = subjects.iter_mut().filter(|_| args.runtimes.on.is_empty());
    if broken.filter_map(Subject::retire_if_broken).map(terminal::note).count() > 0 {
        results = suite::run(&items, &subjects, &options, &live());
    }
    hear_from(&subjects)?;
    input::require_loaded(&results)?;
    results.shards.extend(args.shard.map(|shard| shard.to_string()));
    args.output.print(&results)?;
    let is_fine = if args.unanimous { is_unanimous } else { could_run };
    let misleads = |case: &CaseResult| case.line.is_some() && case.myths().next().is_some();
    Ok(Exit::fine_if(
        results
            .cases
            .iter()
            .all(|case| case.skipped.is_some() || (is_fine(case) && !misleads(case))),
    ))
}

fn could_run(case: &CaseResult) -> bool {
    !case
        .findings
        .iter()
        .any(|finding| matches!(finding.problem, Problem::Fault { .. } | Problem::ForkFault { .. }))
}

fn is_unanimous(case: &CaseResult) -> bool {
    let mut outputs = case.runtimes.values().flat_map(|result| &result.outputs);
    let crashed = outputs.any(|seen| seen.unexpected || verdict::crash(&seen.output).is_some());
    let agree = case.verdict.map_or(case.groups.len() == 1, |found| found == Verdict::Agree);
    agree && could_run(case) && !crashed
}
