//! The options that choose and drive runtimes.

use super::context::Context;
use super::terminal;
use crate::case::Case;
use crate::output::{Host, RuntimeName};
use crate::results::Invocation;
use crate::runtime::Isolation;
use crate::settings;
use crate::suite::{Flip, Options, Purpose, Request, Subject};
use crate::text::joined;
use miette::{Result, miette};
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

/// The options of every command that runs programs.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Runtimes")]
pub struct RuntimeArgs {
    /// The runtimes, such as node20,chrome or ref:node10 [default: node10,node20,chrome]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub on: Vec<RuntimeName>,
    /// How often to run each program on each real runtime
    #[arg(long, value_name = "N")]
    pub repeat: Option<NonZeroU32>,
    /// How many cores to use [default: all]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// When to stop a run, such as 500ms or 2s [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = settings::parse_duration)]
    pub timeout: Option<Duration>,
    /// Where each run gets its process from
    #[arg(long, value_enum, value_name = "HOW", default_value_t)]
    isolation: IsolationArg,
    /// Make a rule of the reference wrong, to see that a check can fail
    #[arg(long, value_name = "RULE")]
    pub flip: Vec<Flip>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum IsolationArg {
    /// A fork of a booted runtime, where that cannot change the result
    #[default]
    Fork,
    /// Always a plain process, or a real navigation
    Spawn,
}

/// What to do about a runtime that is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Fail,
    /// Go on with its reference and say so, unless `--on` asked for it.
    GoOnByDefault,
    /// Go on with its reference, which is all that the command needs.
    UseReference,
}

impl RuntimeArgs {
    /// The runtimes that `--on` names, or else the suite's.
    pub fn names<'a>(&'a self, context: &'a Context) -> &'a [RuntimeName] {
        if self.on.is_empty() { &context.settings.on } else { &self.on }
    }

    pub fn options(&self, purpose: Purpose, context: &Context) -> Options {
        let defaults = Options::new(purpose, &context.settings);
        Options {
            repeat: self.repeat.map(NonZeroU32::get),
            jobs: self.jobs.unwrap_or(defaults.jobs),
            timeout: self.timeout.unwrap_or(defaults.timeout),
            isolation: match self.isolation {
                IsolationArg::Fork => Isolation::Fork,
                IsolationArg::Spawn => Isolation::Spawn,
            },
            ..defaults
        }
    }

    /// These options, for a suggested command to repeat.
    pub fn invocation(&self) -> Invocation {
        let option = |name: &str, value: String| [format!("--{name}"), value];
        let timeout = self
            .timeout
            .map(|time| option("timeout", humantime::format_duration(time).to_string()));
        let spawn = matches!(self.isolation, IsolationArg::Spawn)
            .then(|| option("isolation", "spawn".into()));
        let repeat = self.repeat.map(|count| option("repeat", count.to_string()));
        let flips = self.flip.iter().map(|flip| option("flip", flip.to_string()));
        Invocation {
            on: self.on.clone(),
            filters: Vec::new(),
            builtin: false,
            flipped: !self.flip.is_empty(),
            shared: timeout.into_iter().chain(spawn).flatten().collect(),
            rerun: flips.chain(repeat).flatten().collect(),
        }
    }

    /// Opens the runtimes that the cases need, each with its reference.
    pub fn open<'a>(
        &self,
        context: &Context,
        cases: impl IntoIterator<Item = &'a Case>,
        if_missing: IfMissing,
    ) -> Result<Vec<Subject>> {
        let mut hosts: Vec<Host> =
            cases.into_iter().flat_map(|case| case.hosts.iter().copied()).collect();
        hosts.sort();
        hosts.dedup();
        let request = Request {
            names: self.names(context),
            settings: &context.settings,
            hosts: &hosts,
            flips: &self.flip,
        };
        let subjects = Subject::open_all(request).map_err(|why| miette!("{why}"))?;
        if !subjects.iter().any(|subject| hosts.contains(&subject.host)) {
            return Err(miette!(
                help = "see `hosts` in the case",
                "no selected case runs on {}",
                joined(request.names, " or ")
            ));
        }
        if if_missing == IfMissing::UseReference {
            return Ok(subjects);
        }
        let missing: Vec<_> =
            subjects.iter().filter_map(|subject| subject.missing.as_ref()).collect();
        if !missing.is_empty() && (if_missing == IfMissing::Fail || !self.on.is_empty()) {
            return Err(miette!("{}", joined(missing, "\n")));
        }
        missing.iter().for_each(terminal::note);
        Ok(subjects)
    }
}

/// Passes on what the runtimes have to say after their runs. One that did not start is an error.
pub fn hear_from(subjects: &[Subject]) -> Result<()> {
    let runtimes = || subjects.iter().filter_map(|subject| subject.real.as_ref());
    runtimes().filter_map(|real| real.notice()).for_each(terminal::note);
    runtimes().find_map(|real| real.failure_to_start()).map_or(Ok(()), |why| Err(miette!("{why}")))
}
