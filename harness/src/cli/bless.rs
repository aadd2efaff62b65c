//! `loopdiff bless`

use super::Exit;
use super::context::Context;
use super::corpus_args::{Chosen, CorpusArgs};
use super::runtime_args::hear_from;
use super::terminal::{Bar, TextOrJson};
use crate::corpus::Corpus;
use crate::expected::Expected;
use crate::file::{BadFile, Text};
use crate::report::text::Printer;
use crate::report::text::layout::{GREEN, PLAIN, RED, YELLOW, paint};
use crate::suite::{self, Blessing, Options, Purpose};
use crate::text::counted;
use miette::{Result, miette};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Write the expected files, and the known failures of runtimes that should conform
#[derive(Debug, Default, clap::Args)]
#[command(after_help = "Examples:
  loopdiff bless
  loopdiff bless timers-batching --resample
  loopdiff bless --on node22")]
pub struct Args {
    /// Parts of topic/name, or paths of case files [default: every case]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Also rewrite cases that pass, and expected files that cannot be read
    #[arg(long)]
    pub resample: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub corpus: CorpusArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    if !args.corpus.runtimes.flip.is_empty() {
        return Err(miette!("--flip makes the reference wrong, so nothing can be blessed with it"));
    }
    let corpus = args.corpus.corpus(context)?;
    let _turn = wait_for_turn(&corpus.root)?;
    let Chosen { mut items, subjects, orphans } =
        args.corpus.choose(&corpus, args.filters, context, |listing| {
            let case = corpus.load_case(listing)?;
            corpus.with_expected(case.clone()).or_else(|bad| {
                if args.resample { Ok(corpus.without_expected(case)) } else { Err(bad) }
            })
        })?;
    if let Some(own) = subjects.iter().find(|subject| corpus.built_in && subject.target.is_none()) {
        return Err(miette!(
            help = "name only runtimes that conform to another with --on",
            "the built-in corpus is read-only, so {} cannot be blessed",
            own.name
        ));
    }
    // Only a file that blessing wrote is taken over or deleted by it.
    let read =
        |path: PathBuf| Some((path.clone(), Text::read(&path).and_then(Expected::from_yaml).ok()?));
    let left_behind: Vec<_> =
        corpus.orphans(&corpus.list()?)?.into_iter().filter_map(read).collect();
    items.iter_mut().for_each(|item| item.reclaim(&left_behind));
    let moves: Vec<_> = items
        .iter()
        .filter_map(|item| Some((item.moved_from.clone()?, item.expected_path.clone())))
        .collect();

    let defaults = args.corpus.runtimes.options(Purpose::Bless, context);
    let options = Options { explains: args.format == TextOrJson::Json, ..defaults };
    let mut blessing =
        suite::bless(&corpus, items, &subjects, &options, args.resample, &Bar::new())?;
    hear_from(&subjects)?;
    super::input::require_loaded(&blessing.results)?;

    let is_taken = |path: &PathBuf| moves.iter().any(|(from, _)| from == path);
    let moved = moves.iter().filter(|(_, to)| blessing.written.contains(to)).map(|(from, _)| from);
    let needless: BTreeSet<_> =
        orphans.iter().filter(|path| !is_taken(path)).chain(moved).cloned().collect();
    let is_removed = |path: &PathBuf| {
        left_behind.iter().any(|(ours, _)| ours == path) && fs::remove_file(path).is_ok()
    };
    let (removed, foreign): (Vec<_>, Vec<_>) = needless.into_iter().partition(is_removed);
    blessing.results.findings.extend(foreign.iter().map(|path| Corpus::orphan_finding(path)));

    args.format.print(&blessing.results, |printer| describe(&blessing, &removed, printer))?;
    Ok(Exit::fine_if(foreign.is_empty() && !blessing.results.cases.iter().any(Blessing::refuses)))
}

/// Two blessings at once would each drop the entries that the other adds.
fn wait_for_turn(root: &Path) -> Result<File, BadFile> {
    let root = root.join(".");
    let locked = File::open(&root).and_then(|folder| folder.lock().map(|()| folder));
    locked.map_err(|error| BadFile::new(&root, format!("cannot be locked: {error}")))
}

fn describe(blessing: &Blessing, removed: &[PathBuf], printer: &mut Printer) -> io::Result<()> {
    let Blessing { written, results } = blessing;
    for (verb, paths) in [("wrote", &written[..]), ("removed", removed)] {
        paths.iter().try_for_each(|path| {
            writeln!(printer.out, "{} {}", paint(GREEN, verb), paint(PLAIN, path.display()))
        })?;
    }
    for case in results.cases.iter().filter(|case| case.failed()) {
        let label = if Blessing::refuses(case) {
            paint(RED.bold(), "REFUSED")
        } else {
            paint(YELLOW.bold(), "WARNING")
        };
        printer.failure(&label, case)?;
    }
    for finding in &results.findings {
        writeln!(
            printer.out,
            "{} {}; delete it yourself",
            paint(RED.bold(), "KEPT"),
            paint(PLAIN, finding)
        )?;
    }
    printer.scores(results)?;
    let refused = results.cases.iter().filter(|case| Blessing::refuses(case)).count();
    let (cases, written) = (counted(results.cases.len(), "case"), counted(written.len(), "file"));
    writeln!(printer.out, "{cases}: {written} written, {refused} refused")
}
