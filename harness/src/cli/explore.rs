//! `loopdiff explore`

use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::{IfMissing, RuntimeArgs};
use super::terminal::{self, Bar};
use super::{Exit, interrupt};
use crate::case::Case;
use crate::corpus::Shard;
use crate::output::{Host, Product, RuntimeName};
use crate::program::Program;
use crate::report::{exploration, json};
use crate::results::FORMAT;
use crate::results::exploration::{NodeSurvey, Survey, TestDifference};
use crate::runtime::Runtime;
use crate::runtime::control::Command;
use crate::settings;
use crate::suite::{Progress, Purpose};
use crate::survey::{self, Observer, Options, Shelf, Target};
use crate::text::{shell_command, visible};
use miette::{Result, miette};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// What a busy CI machine does to a process.
const COMMAND_STALL: Duration = Duration::from_millis(100);
const LONGEST_STALL: Duration = Duration::from_secs(24 * 3600);

/// Run a program or a test command on a real Node under many schedules, and group the outcomes
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("file", |file| file.index(1).required_unless_present("command")),
    after_help = "The first run is the calm schedule, in which nothing is late. The exit code is 1 if a run fails.

Examples:
  loopdiff explore -- npm test
  loopdiff explore --on node20,node24 --time 5m -- npx vitest run
  loopdiff explore race.js --on node20 --stall 50ms"
)]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// A command to explore in place of a file, in this folder and environment
    #[arg(index = 2, last = true, conflicts_with_all = ["file", "eval", "mask", "module"])]
    command: Vec<String>,
    /// The Nodes [default: a command's own; for a file, the suite's]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    on: Vec<RuntimeName>,
    /// The most runs on each Node [default: 50 for a command, up to 960 for a file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// When to stop, such as 30s or 5m; several Nodes share it
    #[arg(long, value_name = "TIME", value_parser = settings::parse_duration)]
    time: Option<Duration>,
    /// The same seed gives the same schedules
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The longest delay [default: 100ms for a command; for a file 0, an idle machine's jitter]
    #[arg(long, value_name = "TIME", value_parser = parse_stall)]
    stall: Option<Duration>,
    /// Run only this share of a command's random schedules
    #[arg(long, value_name = "I/N", requires = "command")]
    shard: Option<Shard>,
    /// How many runs of a command at once; only for tests that share no file and no port
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// When to stop one run [default: 10s for a file; for a command, far beyond its calm run]
    #[arg(long, value_name = "TIME", value_parser = settings::parse_duration)]
    timeout: Option<Duration>,
    /// The folder for the schedules
    #[arg(long, value_name = "DIR", default_value = "schedules")]
    out: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show every output and line
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
    Junit,
}

fn parse_stall(text: &str) -> Result<Duration, String> {
    let is_zero = ["0", "0ms", "0s"].contains(&text.trim());
    let stall = if is_zero { Duration::ZERO } else { settings::parse_duration(text)? };
    Some(stall).filter(|&stall| stall <= LONGEST_STALL).ok_or("a stall can be a day at most".into())
}

impl Observer for Bar {
    fn goes_on(&self) -> bool {
        !interrupt::has_come()
    }

    fn ran(&self, runs: u32) {
        self.0.set_position(runs.into());
    }

    fn found(&self, what: &str) {
        self.0.suspend(|| anstream::eprintln!("found, and shrinking: {}", visible(what)));
    }
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let is_command = !args.command.is_empty();
    let case = if is_command { Case::new("", Program::default()) } else { args.program.load()? };
    let nodes = match is_command && args.on.is_empty() {
        true => Vec::new(),
        false => open_nodes(&args.on, &case, context)?,
    };
    interrupt::listen()?;
    let stall = args.stall.unwrap_or(if is_command { COMMAND_STALL } else { Duration::ZERO });
    let bar = Bar::new();
    let options = Options {
        runs: args.runs,
        time: args.time.map(|time| time / nodes.len().max(1) as u32),
        timeout: args.timeout,
        stall_ms: stall.as_nanos().div_ceil(1_000_000) as u32,
        seed: args.seed,
        shard: args.shard,
        jobs: args.jobs,
        observer: &bar,
    };
    let (subject, target) = match is_command {
        true => (
            shell_command(args.command.iter().map(String::as_str)),
            Target::Command(args.command.clone()),
        ),
        false => (case.path.display().to_string(), Target::of(&case)),
    };
    let survey_on = |node: Option<&dyn Runtime>| {
        bar.0.set_message("exploring");
        args.runs.inspect(|&runs| bar.begin("exploring", runs as usize));
        let name = node.map(|node| node.info().name.clone());
        let shelf = Shelf::new(&args.out, target.clone(), name.clone(), nodes.len() > 1);
        let found = match node {
            Some(node) if !is_command => {
                let defaults = RuntimeArgs::default().options(Purpose::Show, context);
                let mut run_options = defaults.run_options(defaults.isolation);
                run_options.timeout = args.timeout.unwrap_or(run_options.timeout);
                survey::survey_program(&case, node, run_options, &shelf, options)
            }
            _ => survey::survey_command(&command(&args.command, node)?, &shelf, options),
        };
        let on = name.iter().map(|name| format!(" on {name}")).collect::<String>();
        let found = found.map_err(|why| miette!("cannot explore {subject}{on}: {why}"))?;
        Ok((name_of(node, &found)?, found))
    };
    let mut runtimes = BTreeMap::new();
    let chosen = nodes.iter().map(|node| Some(&**node)).chain(nodes.is_empty().then_some(None));
    for node in chosen {
        match survey_on(node) {
            Ok((name, found)) => _ = runtimes.insert(name, found),
            Err(why) if interrupt::has_come() && !runtimes.is_empty() => terminal::note(why),
            Err(why) => return Err(why),
        }
    }
    bar.0.finish_and_clear();

    let Options { stall_ms, seed, .. } = options;
    let differences = TestDifference::all(&runtimes);
    let survey =
        Survey { format: FORMAT, subject, is_command, stall_ms, seed, runtimes, differences };
    match args.format {
        Format::Text => terminal::print_text(args.verbose, |printer| printer.survey(&survey)),
        Format::Json => terminal::print_data(|out| json::write(&survey, out)),
        Format::Markdown => terminal::print_data(|out| exploration::markdown::write(&survey, out)),
        Format::Junit => terminal::print_data(|out| exploration::junit::write(&survey, out)),
    }?;
    Ok(Exit::fine_if(survey.passed()))
}

/// The command, in the working folder.
pub(super) fn command(words: &[String], node: Option<&dyn Runtime>) -> Result<Command> {
    let folder =
        std::env::current_dir().map_err(|why| miette!("there is no working folder: {why}"))?;
    Ok(Command { words: words.into(), folder, node: node.map(|node| node.info().path.clone()) })
}

/// The Nodes that are named, or else those of the suite's that are installed.
pub(super) fn open_nodes(
    on: &[RuntimeName],
    case: &Case,
    context: &Context,
) -> Result<Vec<Box<dyn Runtime>>> {
    let is_node = |name: &&RuntimeName| {
        !matches!(name, RuntimeName::Reference(_))
            && matches!(context.settings.product_behind(name), Some(Product::Node(_)))
    };
    if let Some(other) = on.iter().find(|name| !is_node(name)) {
        return Err(miette!(
            help = "such as --on node20",
            "only a real Node can be explored, and {other} is none"
        ));
    }
    if !case.hosts.contains(&Host::Node) {
        return Err(miette!(
            help = "see `hosts` in the case",
            "{} does not run on Node",
            case.path.display()
        ));
    }
    let mut arguments = RuntimeArgs::default();
    arguments.on = if on.is_empty() { &context.settings.on } else { on }
        .iter()
        .filter(is_node)
        .cloned()
        .collect();
    let if_missing = if on.is_empty() { IfMissing::UseReference } else { IfMissing::Fail };
    let subjects = if arguments.on.is_empty() {
        Vec::new()
    } else {
        arguments.open(context, [case], if_missing)?
    };
    let nodes: Vec<_> = subjects.into_iter().filter_map(|subject| subject.real).collect();
    if nodes.is_empty() {
        return Err(miette!(
            help = "name one with --on",
            "none of the suite's runtimes is an installed Node"
        ));
    }
    Ok(nodes)
}

/// The name that a Node was asked for by, or else that of the version which the command ran.
fn name_of(node: Option<&dyn Runtime>, found: &NodeSurvey) -> Result<RuntimeName> {
    let Some(info) = node.map(Runtime::info) else {
        let major = found.version.split('.').next().and_then(|major| major.parse().ok());
        return Ok(RuntimeName::Real(Product::node(major.unwrap_or_default())));
    };
    if info.version != found.version {
        return Err(miette!(
            help = "--on decides what `node` means on PATH; let the command call it by that name",
            "the command ran Node {}, and not {} ({})",
            found.version,
            info.name,
            info.version
        ));
    }
    Ok(info.name.clone())
}
