//! `loopdiff bisect`

use super::Exit;
use super::context::Context;
use super::input::OneProgram;
use super::runtime_args::RuntimeArgs;
use super::terminal::{self, TextOrJson};
use crate::bisect::{self, Supplier};
use crate::output::{Host, Product, RuntimeName};
use crate::reference::NODE_MAJORS;
use crate::runtime;
use crate::settings::Settings;
use crate::suite::{Flip, Purpose, Request, Subject};
use miette::{Result, miette};

/// Find the Node versions at which a program's outputs change
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Without --on, every Node from 10 to 26 is in question. Those that are installed are run, and \
those that could hide a change are installed. The reference answers for the rest.

Examples:
  loopdiff bisect script.js
  loopdiff bisect script.js --on node16,node18,node20 --format json"
)]
pub struct Args {
    #[command(flatten)]
    program: OneProgram,
    /// Use only the versions that are already installed
    #[arg(long)]
    no_install: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

struct Installer<'a> {
    may_install: bool,
    flips: &'a [Flip],
}

impl Supplier for Installer<'_> {
    fn open(&self, name: RuntimeName) -> Result<Subject, String> {
        let (names, settings) = (&[name], &Settings::default());
        let subject = Subject::open_all(Request {
            names,
            settings,
            hosts: &[Host::Node],
            flips: self.flips,
        })?
        .remove(0);
        match &subject.missing {
            Some(why) => Err(why.to_string()),
            None => Ok(subject),
        }
    }

    fn install(&self, version: Product) -> Result<Subject, String> {
        if self.may_install {
            runtime::install(version, &|step| terminal::note(step))
                .map_err(|why| why.to_string())?;
        }
        self.open(RuntimeName::Real(version))
    }
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let case = args.program.load()?;
    if !case.hosts.contains(&Host::Node) {
        return Err(miette!("{} does not run on Node", case.path.display()));
    }
    let named = args.runtimes.on.iter().map(|name| match name {
        RuntimeName::Real(version @ Product::Node(_)) => Ok(*version),
        other => Err(miette!("bisect compares real Node versions, and {other} is not one")),
    });
    let mut versions = named.collect::<Result<Vec<_>>>()?;
    if versions.is_empty() {
        versions.extend(NODE_MAJORS.map(Product::node));
    }
    versions.sort();
    versions.dedup();
    let installer = Installer { may_install: !args.no_install, flips: &args.runtimes.flip };
    let found = bisect::bisect(
        &case.into(),
        &versions,
        &installer,
        &args.runtimes.options(Purpose::Show, context),
    );
    if found.versions.len() + found.predicted.len() < 2 {
        let reasons = found.unavailable.values().map(|why| format!("\n{why}")).collect::<String>();
        return Err(miette!("bisect needs at least two Node versions{reasons}"));
    }
    args.format.print(&found, |printer| printer.bisection(&found))?;
    Ok(Exit::Fine)
}
