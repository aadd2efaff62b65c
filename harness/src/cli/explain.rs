//! `loopdiff explain`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, TextOrJson};
use crate::corpus::Item;
use crate::explain::AnySchedule;
use crate::file::Text;
use crate::results::Explanations;
use crate::suite::{self, Purpose};
use crate::text::joined;
use miette::{Result, miette};
use std::path::{Path, PathBuf};

/// How many outputs of a runtime are explained, unless all are asked for.
const FEW_OUTPUTS: usize = 4;

/// Show the schedule behind each line, or the rules that separate runtimes
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The answer comes from the reference, or from the real Node under control where the reference has none.

Examples:
  loopdiff explain script.js --on node10
  loopdiff explain script.js --on node10,node20"
)]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// Follow a schedule that `--format json` printed, saved as a file of its own
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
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
