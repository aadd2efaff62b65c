//! `loopdiff explain`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, TextOrJson};
use crate::corpus::Item;
use crate::file::Text;
use crate::output::without_frames;
use crate::program::Mask;
use crate::results::AnySchedule;
use crate::results::{Answer, Explanations};
use crate::suite::{self, Purpose, Transcribed};
use crate::text::joined;
use miette::{Result, miette};
use serde_json::json;
use std::io;
use std::path::{Path, PathBuf};

/// How many outputs of a runtime are explained, unless all are asked for.
const FEW_OUTPUTS: usize = 4;

/// Show the schedule behind each line, or the rules that separate runtimes
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The answer comes from the reference, or from the real Node under control where the reference has none.

Examples:
  loopdiff explain script.js --on node10
  loopdiff explain script.js --on node10,node20
  loopdiff explain script.js --saw output.txt --on node20"
)]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// Follow a schedule that `--format json` printed, saved as a file of its own
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Say whether each runtime can print the lines in this file, or in - for standard input
    #[arg(long, value_name = "OUTPUT", conflicts_with = "replay")]
    saw: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Show every output, and the steps that print nothing
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let item = Item::from(args.program.load()?);
    let mut subjects = args.runtimes.open(context, [&item.case], IfMissing::UseReference)?;
    subjects.retain(|subject| item.case.hosts.contains(&subject.host));
    let options = args.runtimes.options(Purpose::Show, context);
    if let Some(path) = &args.saw {
        let runtimes =
            suite::saw(&item, &subjects, &options, &readings(path, &item.case.program.mask)?);
        hear_from(&subjects)?;
        args.format.print(&json!({"runtimes": runtimes}), |printer| {
            runtimes.iter().try_for_each(|it| printer.answer(it))
        })?;
        return Ok(Exit::fine_if(
            runtimes.iter().all(|it| matches!(it.answer, Answer::Can { .. })),
        ));
    }
    let mut found = Explanations::default();
    if let Some(path) = &args.replay {
        let schedule = read_schedule(path)?;
        for subject in &subjects {
            match suite::follow(&item.case.program, subject, &options, schedule.clone()) {
                Ok(explanation) => found.runtimes.push(explanation),
                Err(why) => _ = found.unexplained.insert(subject.name.clone(), why),
            }
        }
    } else {
        found = suite::explain(
            &item,
            &subjects,
            &options,
            if args.verbose { usize::MAX } else { FEW_OUTPUTS },
        );
    }
    hear_from(&subjects)?;
    let path = item.case.path.display();
    let refusals = found
        .unexplained
        .iter()
        .map(|(name, why)| format!("cannot explain {path} on {name}: {why}"));
    if found.runtimes.is_empty() || (!found.unexplained.is_empty() && !args.runtimes.on.is_empty())
    {
        return Err(miette!("{}", joined(refusals, "\n")));
    }
    refusals.for_each(terminal::note);
    match args.format {
        TextOrJson::Text => {
            terminal::print_text(args.verbose, |printer| printer.explanations(&found))
        }
        json => json.print(&found, |_| Ok(())),
    }?;
    Ok(Exit::Fine)
}

fn read_schedule(path: &Path) -> Result<AnySchedule> {
    let text = Text::read(path)?;
    Ok(serde_json::from_str(&text.content)
        .map_err(|error| text.error_at(error.line(), format!("not a schedule: {error}")))?)
}

/// The file's lines as they stand, and without the blank lines and spaces that pasting adds. A last
/// line such as `[exit 1]`, as reports print it, gives the exit code.
fn readings(path: &Path, mask: &Mask) -> Result<Vec<Transcribed>> {
    let text = if path == "-" {
        Text::read_from("[stdin]".as_ref(), io::stdin())
    } else {
        Text::read(path)
    }?;
    let mut content = anstream::adapter::strip_str(&text.content).to_string();
    let last = content.trim_end().lines().last().unwrap_or_default().trim();
    let exit = last.strip_prefix("[exit ").and_then(|rest| rest.strip_suffix(']')?.parse().ok());
    if exit.is_some() {
        content.truncate(content.rfind("[exit ").unwrap_or_default());
    }
    let filled = || content.lines().filter(|line| !line.trim().is_empty());
    let ways: [Vec<_>; 4] = [
        text.content.lines().collect(),
        content.trim_matches('\n').lines().collect(),
        filled().map(str::trim_end).collect(),
        filled().map(str::trim).collect(),
    ];
    let mut readings: Vec<_> = ways[usize::from(exit.is_some())..]
        .iter()
        .map(|lines| without_frames(lines.iter().map(|&line| line.into())))
        .map(|lines| Transcribed {
            lines: lines.into_iter().map(|line| mask.apply(line)).collect(),
            exit,
        })
        .collect();
    readings.dedup_by(|a, b| a.lines == b.lines);
    Ok(readings)
}
