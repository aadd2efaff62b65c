//! `loopdiff init`

use super::context::Context;
use super::corpus_args::CorpusArgs;
use super::runtime_args::RuntimeArgs;
use super::{Exit, bless, terminal};
use crate::file;
use crate::output::RuntimeName;
use crate::report::text::layout::{CYAN, DIM, GREEN, PLAIN, paint};
use crate::settings::Settings;
use miette::Result;
use std::path::Path;

const EXAMPLE: &str = "cases/examples/microtask-between-timers.yaml";
const FILES: [(&str, &str); 3] = [
    ("loopdiff.yaml", include_str!("../../templates/init/settings.yaml")),
    (EXAMPLE, include_str!("../../templates/init/case.yaml")),
    (".github/workflows/loopdiff.yml", include_str!("../../templates/init/workflow.yaml")),
];

/// Start a suite here: a case, the settings and a CI workflow
#[derive(Debug, clap::Args)]
#[command(
    after_help = "No file is overwritten.\n\nExamples:\n  loopdiff init\n  loopdiff init --root tests/event-loop"
)]
pub struct Args {}

pub(super) fn execute(root: &Path) -> Result<Exit> {
    for (name, content) in FILES {
        let path = root.join(name);
        let verb = if ["yaml", "yml"]
            .iter()
            .any(|ending| path.with_extension(ending).symlink_metadata().is_ok())
        {
            paint(DIM, "kept")
        } else {
            file::write_whole(&path, content)?;
            paint(GREEN, "wrote")
        };
        terminal::print_text(false, |printer| {
            writeln!(printer.out, "{verb} {}", paint(PLAIN, path.display()))
        })?;
    }
    // The references alone bless the example, so that nothing needs to be installed yet.
    let context = Context::find((root != "").then_some(root))?;
    let defaults = Settings::default();
    let mut runtimes = RuntimeArgs::default();
    runtimes.on = defaults
        .on
        .iter()
        .filter_map(|name| defaults.product_behind(name))
        .map(RuntimeName::Reference)
        .collect();
    let example = bless::Args {
        filters: vec![EXAMPLE.trim_end_matches(".yaml").into()],
        corpus: CorpusArgs::on(runtimes),
        ..Default::default()
    };
    let exit = bless::execute(example, &context)?;
    let [install, check] =
        [&["runtimes", "install"][..], &["check"]].map(|words| paint(CYAN, context.command(words)));
    terminal::print_text(false, |printer| {
        writeln!(printer.out, "\nNext:\n  {install}\n  {check}")
    })?;
    Ok(exit)
}
