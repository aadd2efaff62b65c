//! `loopdiff add`

use super::context::Context;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar, TextOrJson};
use super::{Exit, bless, corpus_args::CorpusArgs, input};
use crate::case::{Case, HostName};
use crate::corpus::{CASES, Corpus, Item};
use crate::file::{self, BadFile};
use crate::output::Host;
use crate::suite::{self, Options, Purpose};
use crate::verdict;
use miette::{Result, miette};
use std::{path::PathBuf, slice};

const DEFAULT_TOPIC: &str = "general";

/// Turn a script into a blessed case
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff add script.js timers/my-race
  loopdiff add script.js my-race --title 'A timer races an immediate' --hosts node")]
pub struct Args {
    /// A .js, .cjs, .mjs or .yaml file, or - for standard input
    file: PathBuf,
    /// The new case's name, or topic/name
    name: String,
    /// What the case shows [default: its name]
    #[arg(long)]
    title: Option<String>,
    /// Where it runs: node, browser [default: both, less one that lacks an API that it uses]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    hosts: Vec<HostName>,
    /// Run the script as an ES module, whatever its file's ending
    #[arg(long)]
    module: bool,
    /// The script is meant not to parse
    #[arg(long)]
    syntax_error: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let (topic, name) = topic_and_name(&args.name)?;
    let path = context.root.join(CASES).join(topic).join(format!("{name}.yaml"));
    if let Some(taken) = Corpus::at(&context.root).list()?.iter().find(|case| case.is_named(name)) {
        return Err(miette!(help = "choose another name", "there is already a case {}", taken.id));
    }
    let mut case = input::load(&args.file, args.module)?;
    let is_script = !file::is_yaml(&args.file);
    if case.program.code.trim().is_empty() {
        Err(BadFile::new(&args.file, "the script is empty"))?;
    }
    case.syntax_error |= args.syntax_error;
    if let Some((line, why)) = case.unmeant_syntax_error() {
        let bad = BadFile::new(&args.file, format!("the script does not parse: {why}"));
        Err(bad.on_line(line).help("fix it, or pass --syntax-error if that is the point"))?;
    }
    case.title = args.title.unwrap_or(if is_script { name.into() } else { case.title });
    if !args.hosts.is_empty() {
        case.hosts.retain(|host| args.hosts.contains(&HostName(*host)));
    }
    // This also finds a missing runtime before anything is written.
    let lacking = host_lacking_an_api(&case, &args.runtimes, context)?;
    if let Some(host) = lacking.filter(|_| is_script && args.hosts.is_empty()) {
        terminal::note(format!(
            "`hosts` leaves out {}, which lacks an API that the script uses",
            HostName(host)
        ));
        case.hosts.retain(|other| *other != host);
    }
    file::write_whole(&path, case.to_yaml())?;
    terminal::note(format!("the case is {}", path.display()));

    let filters = vec![path.to_string_lossy().into_owned()];
    let corpus = CorpusArgs::on(args.runtimes);
    bless::execute(bless::Args { filters, resample: true, format: args.format, corpus }, context)
}

/// Splits `topic/name`. No part can lead out of `cases/`, or to a file that listing would skip.
fn topic_and_name(typed: &str) -> Result<(&str, &str)> {
    let id = typed.strip_suffix(".yaml").or(typed.strip_suffix(".yml")).unwrap_or(typed);
    let is_plain = |part: &str| {
        part.starts_with(char::is_alphanumeric)
            && part.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c))
    };
    if !id.split('/').all(is_plain) {
        return Err(miette!(
            help = "write name or topic/name; each starts with a letter or digit, and may also have - _ . and spaces",
            "{typed:?} cannot be a case's name"
        ));
    }
    Ok(id.rsplit_once('/').unwrap_or((DEFAULT_TOPIC, id)))
}

/// The host on which every runtime misses something, if on the other some runtime does not.
fn host_lacking_an_api(
    case: &Case,
    runtimes: &RuntimeArgs,
    context: &Context,
) -> Result<Option<Host>> {
    let subjects = runtimes.open(context, [case], IfMissing::Fail)?;
    let options = Options { repeat: Some(1), ..runtimes.options(Purpose::Show, context) };
    let results =
        suite::run(slice::from_ref(&Item::from(case.clone())), &subjects, &options, &Bar::new());
    hear_from(&subjects)?;
    let groups = &results.cases[0].groups;
    let answers = subjects.iter().filter_map(|subject| {
        let group = groups.iter().find(|group| group.runtimes.contains(&subject.label()))?;
        Some((subject.host, verdict::lacks(&group.outputs).is_empty()))
    });
    let (able, lacking): (Vec<_>, Vec<_>) = answers.partition(|(_, is_able)| *is_able);
    let mut hosts = lacking.into_iter().map(|(host, _)| host);
    Ok(hosts.find(|host| !able.is_empty() && !able.contains(&(*host, true))))
}
