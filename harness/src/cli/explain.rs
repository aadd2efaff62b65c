//! `loopdiff explain`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs};
use super::terminal::{self, TextOrJson};
use crate::case::Case;
use crate::explain::{self, Explained, Explanation};
use crate::file::Text;
use crate::output::{RuntimeName, same_set};
use crate::reference::{self, Profile, Schedule, Unsupported};
use crate::results::Difference;
use crate::suite::Subject;
use crate::verdict;
use miette::{Result, miette};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// How many outputs of a runtime are explained, unless all are asked for.
const FEW_OUTPUTS: usize = 4;

/// Show the schedule behind each line, or the rules that separate runtimes
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The answer comes from the reference. A real Node that is installed supplies its libuv version.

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

#[derive(Serialize)]
struct Answer {
    runtimes: Vec<Explanation>,
    /// One for each pair of neighbours in the list of runtimes whose sets differ.
    differences: Vec<Difference>,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let case = args.program.load()?;
    let subjects = args.runtimes.open(context, [&case], IfMissing::UseReference)?;
    let subjects = subjects.iter().filter(|subject| case.hosts.contains(&subject.host));
    let modelled = |subject: &Subject| {
        let profile = subject.profile.ok_or_else(|| {
            miette!("the reference does not model {}, so it cannot explain it", subject.name)
        })?;
        Ok((subject.name.clone(), profile))
    };
    let profiles: Vec<_> = subjects.map(modelled).collect::<Result<_>>()?;

    let mut answer = Answer { runtimes: Vec::new(), differences: Vec::new() };
    let limit = if args.verbose { usize::MAX } else { FEW_OUTPUTS };
    for (name, profile) in &profiles {
        let explained = match &args.replay {
            Some(path) => replay(&case, name, profile, read_schedule(path)?),
            None => explain::schedules(&case.program, name.clone(), profile, limit),
        };
        answer.runtimes.push(
            explained.map_err(|why| {
                miette!("cannot explain {} on {name}: {why}", case.path.display())
            })?,
        );
    }
    for pair in profiles.windows(2) {
        answer.differences.extend(compare(&case, &pair[0], &pair[1]));
    }
    match args.format {
        TextOrJson::Text => terminal::print_text(args.verbose, |printer| {
            printer.explanations(&answer.runtimes, &answer.differences)
        }),
        json => json.print(&answer, |_| Ok(())),
    }?;
    Ok(Exit::Fine)
}

fn read_schedule(path: &Path) -> Result<Schedule> {
    let text = Text::read(path)?;
    Ok(serde_json::from_str(&text.content)
        .map_err(|error| text.error_at(error.line(), format!("not a schedule: {error}")))?)
}

fn replay(
    case: &Case,
    name: &RuntimeName,
    profile: &Profile,
    schedule: Schedule,
) -> Result<Explanation, Unsupported> {
    let trace = reference::replay(&case.program, profile, &schedule)?;
    Ok(Explanation {
        runtime: name.clone(),
        complete: true,
        count: 1,
        outputs: vec![Explained { because: None, trace, schedule }],
    })
}

fn compare(
    case: &Case,
    first: &(RuntimeName, Profile),
    second: &(RuntimeName, Profile),
) -> Option<Difference> {
    let outputs = |profile| Some(reference::ordinary(&case.program, profile).ok()?.set());
    let sets = (outputs(&first.1)?, outputs(&second.1)?);
    (!same_set(&sets.0, &sets.1)).then(|| Difference {
        rules_tried: true,
        causes: explain::causes(&case.program, &first.1, &second.1),
        ..verdict::difference((&first.0, &sets.0), (&second.0, &sets.1))
    })
}
