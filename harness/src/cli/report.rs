//! `loopdiff report`

use super::Exit;
use super::context::Context;
use super::corpus_args::CorpusArgs;
use super::terminal::{self, OutputArgs};
use crate::file::{self, BadFiles};
use crate::report::{self, Format};
use crate::results::Results;
use crate::suite::{self, Options, Purpose};
use clap::ValueEnum;
use miette::{IntoDiagnostic, Result, miette};
use std::path::{Path, PathBuf};

/// Write the HTML report, from a new check or from saved results
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff report --out report
  loopdiff report --out report shard-1.json shard-2.json
  loopdiff report after.json --baseline before.json --format markdown")]
pub struct Args {
    /// Saved .json results to merge, or filters for a new check [default: check every case]
    #[arg(value_name = "RESULTS|FILTER")]
    inputs: Vec<String>,
    /// The folder for index.html, and for the same report as JSON, Markdown and JUnit
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Saved results of an earlier run, to show what has changed since
    #[arg(long, value_name = "FILE")]
    baseline: Vec<PathBuf>,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let traces = args.out.is_some() || args.output.wants_traces();
    let options = Options { traces, ..args.corpus.runtimes.options(Purpose::Report, context) };
    let baseline = (!args.baseline.is_empty()).then(|| merged(&args.baseline)).transpose()?;
    let (saved, filters): (Vec<_>, Vec<_>) =
        args.inputs.into_iter().partition(|input| file::has_ending(input.as_ref(), "json"));
    let mut results = match (saved.is_empty(), filters.first()) {
        (true, _) => args.corpus.check(filters, &options, context)?,
        (false, None) => {
            let mut results = merged(&saved)?;
            if traces {
                suite::add_traces(&mut results, options.jobs);
            }
            results
        }
        (false, Some(filter)) => {
            return Err(miette!(
                "`{filter}` is not a .json file; give saved results or filters, not both"
            ));
        }
    };
    if let Some(baseline) = baseline {
        suite::add_changes(&mut results, baseline, options.jobs).map_err(|why| miette!("{why}"))?;
    }
    if let Some(folder) = &args.out {
        write_files(&mut results, folder, args.output.wants_traces())?;
    }
    args.output.print(&results)?;
    if let Some(folder) = &args.out {
        let page = format!("The report is {}", folder.join("index.html").display());
        match args.output.format {
            Format::Text => terminal::print_text(false, |printer| {
                writeln!(printer.out, "{}", crate::text::visible(&page))
            })?,
            _ => terminal::note(page),
        }
    }
    Ok(Exit::fine_if(results.passed() || (!results.checked && results.findings.is_empty())))
}

fn merged(paths: &[impl AsRef<Path>]) -> Result<Results> {
    let shards = paths.iter().map(|path| Ok((path.as_ref(), Results::load(path.as_ref())?)));
    Ok(Results::merge(BadFiles::gather(shards)?)?)
}

fn write_files(results: &mut Results, folder: &Path, keeps_traces: bool) -> Result<()> {
    let mut formats = Format::value_variants().to_vec();
    formats.sort_by_key(|format| !format.shows_traces());
    for format in formats {
        let Some(name) = format.file_name() else { continue };
        // Traces are large, so the other files do without them.
        if !format.shows_traces() && !keeps_traces {
            results.drop_traces();
        }
        let mut content = Vec::new();
        report::write(results, format, &mut content).into_diagnostic()?;
        file::write_whole(&folder.join(name), content)?;
    }
    Ok(())
}
