//! `loopdiff check`

use super::Exit;
use super::context::Context;
use super::corpus_args::CorpusArgs;
use super::terminal::OutputArgs;
use crate::suite::{Options, Purpose};
use miette::Result;

/// Run the cases and compare them with the expected files
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff check
  loopdiff check timers-batching --on node10 --repeat 200
  loopdiff check --shard 1/3 --format json > shard-1.json
  loopdiff check --builtin --on deno")]
pub struct Args {
    /// Parts of topic/name, or paths of case files [default: every case]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Judge a runtime that has not been blessed by its reference alone
    #[arg(long)]
    unblessed: bool,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let purpose =
        if args.output.format.shows_frequencies() { Purpose::Report } else { Purpose::Check };
    let options = Options {
        unblessed: args.unblessed,
        traces: args.output.wants_traces(),
        ..args.corpus.runtimes.options(purpose, context)
    };
    let results = args.corpus.check(args.filters, &options, context)?;
    args.output.print(&results)?;
    Ok(Exit::fine_if(results.passed()))
}
