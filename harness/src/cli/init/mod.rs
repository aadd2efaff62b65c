//! `loopdiff init`

mod origin;
mod workflow;

use super::context::Context;
use super::corpus_args::CorpusArgs;
use super::runtime_args::RuntimeArgs;
use super::{Exit, bless, terminal};
use crate::file;
use crate::output::RuntimeName;
use crate::report::text::layout::{CYAN, DIM, GREEN, PLAIN, paint};
use crate::settings::Settings;
use miette::{Result, miette};
use origin::Origin;
use std::{fs, path::Path};
use workflow::Workflow;

const EXAMPLE: &str = "cases/examples/microtask-between-timers.yaml";
const FILES: [(&str, &str); 2] = [
    ("loopdiff.yaml", include_str!("../../../templates/init/settings.yaml")),
    (EXAMPLE, include_str!("../../../templates/init/case.yaml")),
];

/// Start a suite here: a case, the settings and a CI workflow
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The workflow goes into the repository's .github/. No file is overwritten.\n\nExamples:\n  loopdiff init\n  loopdiff init --root tests/event-loop"
)]
pub struct Args {}

pub(super) fn execute(root: &Path) -> Result<Exit> {
    for (name, content) in FILES {
        write_unless_there(&root.join(name), content)?;
    }
    let origin = Origin::of_this_binary();
    let workflow =
        Workflow::new(root, &origin).map_err(|why| miette!("{}: {why}", root.display()))?;
    if write_unless_there(&workflow.path, &workflow.text)? {
        workflow.warning.into_iter().for_each(terminal::note);
    } else if fs::read_to_string(&workflow.path).is_ok_and(|text| !text.contains(&workflow.check)) {
        terminal::note(format!("for it to check this suite, it needs a step `{}`", workflow.check));
    }
    // The references alone bless the example, so that nothing needs to be installed yet.
    let context = Context::find((!root.is_empty()).then_some(root))?;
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

/// Says which it did, and whether it wrote the file.
fn write_unless_there(path: &Path, content: &str) -> Result<bool> {
    let is_there = |ending| path.with_extension(ending).symlink_metadata().is_ok();
    let is_new = !["yaml", "yml"].into_iter().any(is_there);
    if is_new {
        file::write_whole(path, content)?;
    }
    let verb = if is_new { paint(GREEN, "wrote") } else { paint(DIM, "kept") };
    terminal::print_text(false, |printer| {
        writeln!(printer.out, "{verb} {}", paint(PLAIN, path.display()))
    })?;
    Ok(is_new)
}
