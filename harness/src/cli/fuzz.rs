//! `loopdiff fuzz`

use super::context::Context;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{Bar, TextOrJson};
use super::{Exit, interrupt};
use crate::case::Case;
use crate::corpus::Shard;
use crate::file::{self, BadFile};
use crate::fuzz::{self, Comparison, Observer, Pair};
use crate::output::Host;
use crate::program::Program;
use crate::results::fuzzing::Group;
use crate::settings;
use crate::suite::{Progress, Purpose, Subject};
use miette::{Result, miette};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const DEFAULT_COUNT: u64 = 1000;

/// Generate programs, find those on which two runtimes differ, and shrink them
#[derive(Debug, clap::Args)]
#[command(after_help = "Name two runtimes with --on, or one to compare it with its reference.

Examples:
  loopdiff fuzz --on node10,node20 --count 500
  loopdiff fuzz --on node20 --explore --count 100
  loopdiff fuzz --on chrome,ref:chrome --time 5m --seed 7 --out findings")]
pub struct Args {
    /// The same seed gives the same programs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many programs, over all shards [default: 1000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// When to stop, such as 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = settings::parse_duration)]
    time: Option<Duration>,
    /// Compare only this share of the seed's programs
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Compare a Node's explored set with the one that its reference predicts
    #[arg(long)]
    explore: bool,
    /// The folder for the findings, one case for each cause
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

/// Shows the progress, and saves each finding at once, so that none is lost if the process is killed.
struct Keeper<'a> {
    comparison: &'a Comparison<'a>,
    args: &'a Args,
    seed: u64,
    started: Instant,
    bar: Bar,
    failure: OnceLock<BadFile>,
}

impl Keeper<'_> {
    fn path_of(&self, group: &Group) -> PathBuf {
        let [first, second] = self.comparison.names();
        let name = format!("{first}-{second}-{}", group.finding.cause).to_lowercase();
        let plain: String =
            name.replace(|c: char| !c.is_alphanumeric(), "-").chars().take(120).collect();
        self.args.out.join(format!("{plain}.yaml"))
    }
}

impl Observer for Keeper<'_> {
    fn goes_on(&self) -> bool {
        let has_time = self.args.time.is_none_or(|limit| self.started.elapsed() < limit);
        has_time && !interrupt::has_come() && self.failure.get().is_none()
    }

    fn compared(&self) {
        self.bar.step();
    }

    fn found(&self, group: &Group) {
        let path = self.path_of(group);
        let source = format!("loopdiff fuzz, seed {}, program {}", self.seed, group.index);
        if let Err(error) = file::write_whole(
            &path,
            group.finding.to_case(self.comparison, &path, source).to_yaml(),
        ) {
            self.failure.get_or_init(|| error);
        }
        self.bar.0.println(format!("found {}", group.finding.cause));
    }
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let subjects = open(&args.runtimes, context, &Case::new("", Program::default()))?;
    let comparison = compare(&subjects, &args.runtimes, context)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let count = args.count.or(args.time.is_none().then_some(DEFAULT_COUNT));
    let indices = Shard::share(args.shard, 0..count.unwrap_or(u64::MAX));
    let bar = Bar::new();
    bar.0.set_message("comparing");
    if count.is_some() {
        bar.0.set_length(indices.size_hint().0 as u64);
    }
    let keeper = Keeper {
        comparison: &comparison,
        args: &args,
        seed,
        started: Instant::now(),
        bar,
        failure: OnceLock::new(),
    };
    let jobs = args.runtimes.options(Purpose::Check, context).jobs;
    if args.explore {
        return compare_sets(&subjects, indices, &keeper, context);
    }
    let summary = fuzz::fuzz(&comparison, seed, indices, jobs, &keeper)
        .map_err(|fault| miette!("{fault}"))?;
    keeper.bar.0.finish_and_clear();
    hear_from(&subjects)?;
    args.format.print(&summary, |printer| {
        for group in &summary.findings {
            printer.finding(&group.finding, Some(group.programs), Some(&keeper.path_of(group)))?;
        }
        printer.campaign(&summary)
    })?;
    keeper
        .failure
        .into_inner()
        .map_or(Ok(Exit::fine_if(summary.findings.is_empty())), |error| Err(error.into()))
}

fn compare_sets(
    subjects: &[Subject],
    indices: impl Iterator<Item = u64> + Send,
    keeper: &Keeper,
    context: &Context,
) -> Result<Exit> {
    let Keeper { args, seed, .. } = keeper;
    let [Subject { real: Some(node), profile: Some(profile), .. }] = subjects else {
        return Err(miette!("--explore needs one Node that has a reference, such as --on node20"));
    };
    let options = args.runtimes.options(Purpose::Check, context);
    let pair = Pair { node: &**node, profile, options: options.run_options(options.isolation) };
    let mut found =
        pair.fuzz(*seed, indices, options.jobs, keeper).map_err(|why| miette!("{why}"))?;
    keeper.bar.0.finish_and_clear();
    for difference in found.differences.iter_mut().filter(|difference| difference.is_ruled_out) {
        let path = args.out.join(format!("{}-sets-{seed}-{}.yaml", found.on, difference.index));
        let kind = fuzz::generate(*seed, difference.index, [profile.target; 2]).kind;
        let mut case = Case::new(&path, Program { kind, ..Program::script(&difference.code) });
        case.title = "The explored and the predicted set contradict each other".into();
        case.source =
            Some(format!("loopdiff fuzz --explore, seed {seed}, program {}", difference.index));
        case.hosts = vec![Host::Node];
        file::write_whole(&path, case.to_yaml())?;
        difference.saved = Some(path.display().to_string());
    }
    args.format.print(&found, |printer| printer.set_comparison(&found))?;
    Ok(Exit::fine_if(found.contradictions().next().is_none()))
}

/// Opens the runtimes that `--on` names. From here on, Ctrl-C asks the command to finish early.
pub(super) fn open(runtimes: &RuntimeArgs, context: &Context, case: &Case) -> Result<Vec<Subject>> {
    if !(1..=2).contains(&runtimes.on.len()) {
        return Err(miette!(
            help = "such as --on node10,node20, or --on node20,ref:node20",
            "--on must name the two sides"
        ));
    }
    if runtimes.repeat.is_some() {
        return Err(miette!(
            "--repeat does not apply here: a difference is run as often as it takes to confirm it"
        ));
    }
    let subjects = runtimes.open(context, [case], IfMissing::Fail)?;
    interrupt::listen()?;
    Ok(subjects)
}

pub(super) fn compare<'a>(
    subjects: &'a [Subject],
    runtimes: &RuntimeArgs,
    context: &Context,
) -> Result<Comparison<'a>> {
    let options = runtimes.options(Purpose::Check, context);
    Comparison::of(subjects, options.run_options(options.isolation)).map_err(|why| miette!("{why}"))
}
