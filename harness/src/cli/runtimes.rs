//! `loopdiff runtimes`

use super::Exit;
use super::context::Context;
use super::terminal::{self, TextOrJson};
use crate::case::BOTH_HOSTS;
use crate::output::{Product, RuntimeName};
use crate::reference::NODE_MAJORS;
use crate::report::text::layout::{self, BOLD, Cell, DIM, PLAIN, YELLOW};
use crate::results::RuntimeInfo;
use crate::runtime::{self, OpenError};
use crate::suite::{Request, Subject};
use crate::text::joined;
use miette::{Result, miette};
use serde::Serialize;

/// List or install runtimes
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff runtimes
  loopdiff runtimes install
  loopdiff runtimes install node22 node18.20.4 deno")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// What to print
    #[arg(long, global = true, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Install runtimes, unless they are already there
    Install {
        /// The runtimes [default: node10, node20 and chrome, or `on` in loopdiff.yaml]
        #[arg(value_name = "NAME", value_delimiter = ',')]
        names: Vec<RuntimeName>,
    },
}

#[derive(Serialize)]
struct Listed {
    name: RuntimeName,
    #[serde(flatten)]
    info: RuntimeInfo,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let defaults = &context.settings.on;
    let (listed, failures) = match &args.action {
        None => (list(&every_name(context), defaults, context)?, Vec::new()),
        Some(Action::Install { names }) => {
            let names = if names.is_empty() { defaults } else { names };
            let (mut present, mut failures) = (Vec::new(), Vec::new());
            for name in names {
                context.settings.host_of(name).map_err(|why| miette!("{why}"))?;
                let installed = context
                    .settings
                    .product_behind(name)
                    .map(|product| runtime::install(product, &|step| terminal::note(step)));
                match installed {
                    Some(Err(why)) => failures.push(why),
                    _ => present.push(name.clone()),
                }
            }
            // A failed one would be listed with the advice to install it.
            (list(&present, &[], context)?, failures)
        }
    };
    args.format.print(&listed, |printer| {
        layout::table(&listed.iter().map(row).collect::<Vec<_>>(), 0, printer.out)
    })?;
    if failures.is_empty() { Ok(Exit::Fine) } else { Err(miette!("{}", joined(failures, "\n"))) }
}

fn every_name(context: &Context) -> Vec<RuntimeName> {
    let others = [Product::Chrome, Product::Firefox, Product::Deno, Product::Bun];
    let known = NODE_MAJORS.map(Product::node).chain(others).map(RuntimeName::Real);
    let own = context.settings.definitions.keys().cloned().map(RuntimeName::Custom);
    let mut names: Vec<_> = known.chain(own).chain(context.settings.on.iter().cloned()).collect();
    names.sort();
    names
}

/// The runtimes among `names`. A Node that is merely not installed is left out, unless it is `wanted`.
fn list(names: &[RuntimeName], wanted: &[RuntimeName], context: &Context) -> Result<Vec<Listed>> {
    let request = Request { names, settings: &context.settings, hosts: &BOTH_HOSTS, flips: &[] };
    let subjects = Subject::open_all(request).map_err(|why| miette!("{why}"))?;
    let mut infos = Subject::infos(&subjects);
    let is_noise = |subject: &Subject| {
        let absent = matches!(subject.missing, Some(OpenError::Missing { .. }));
        absent
            && matches!(subject.product(), Some(Product::Node(_)))
            && !wanted.contains(&subject.name)
    };
    let listed = subjects.iter().filter(|subject| !is_noise(subject)).map(|subject| Listed {
        name: subject.name.clone(),
        info: infos.remove(&subject.name).unwrap_or_default(),
        path: subject.real.as_ref().map(|real| real.info().path.display().to_string()),
    });
    Ok(listed.collect())
}

fn row(listed: &Listed) -> Vec<Cell> {
    let (state, detail) = match &listed.info.missing {
        Some(why) => (Cell::new(YELLOW, "missing"), why.as_str()),
        None => {
            (Cell::new(PLAIN, listed.info.versions()), listed.path.as_deref().unwrap_or("built in"))
        }
    };
    vec![Cell::new(BOLD, &listed.name), state, Cell::new(DIM, detail)]
}
