//! The choosing of cases that `check`, `bless` and `report` share.

use super::context::Context;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar};
use crate::corpus::{CASES, Corpus, Item, Listing, Selection, Shard};
use crate::file::BadFile;
use crate::results::{Invocation, Results};
use crate::suite::{self, Options, Subject};
use miette::{Result, miette};
use std::path::PathBuf;

/// The options that choose a corpus, a share of it and the runtimes.
#[derive(Debug, Default, clap::Args)]
pub struct CorpusArgs {
    /// Take only the Ith of N equal shares of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Use the corpus inside this binary in place of cases/ and expected/
    #[arg(long)]
    pub builtin: bool,
    #[command(flatten)]
    pub runtimes: RuntimeArgs,
}

/// Cases that are ready to run.
pub struct Chosen {
    pub items: Vec<Item>,
    pub subjects: Vec<Subject>,
    /// The expected files without a case, if the selection answers for them.
    pub orphans: Vec<PathBuf>,
}

impl CorpusArgs {
    /// The whole of the suite's own corpus.
    pub fn on(runtimes: RuntimeArgs) -> Self {
        Self { runtimes, ..Self::default() }
    }

    /// The suite's corpus. One that has no cases, and only tests conformance, gets the built-in one.
    pub fn corpus(&self, context: &Context) -> Result<Corpus> {
        let cases = context.root.join(CASES);
        let conforming = self
            .runtimes
            .names(context)
            .iter()
            .any(|name| context.settings.targets.contains_key(name));
        let built_in = self.builtin || !cases.is_dir();
        if built_in && !self.builtin {
            if !conforming {
                return Err(miette!(
                    help = "start a suite with `loopdiff init`, name one with --root, or use loopdiff's own cases with --builtin",
                    "there are no cases: {} is not a folder",
                    cases.display()
                ));
            }
            terminal::note(format!(
                "{} is not a folder, so the built-in cases are used",
                cases.display()
            ));
        }
        Ok(Corpus { root: context.root.clone(), built_in })
    }

    /// Reads the selected cases with `load`, and opens the runtimes that they need.
    pub fn choose(
        &self,
        corpus: &Corpus,
        filters: Vec<String>,
        context: &Context,
        load: impl Fn(&Listing) -> Result<Item, BadFile> + Sync,
    ) -> Result<Chosen> {
        let selection = Selection { filters, shard: self.shard };
        let all = corpus.list()?;
        let chosen = selection.choose(&all).map_err(|why| miette!("{why}"))?;
        let items = corpus.load_all(&chosen, &all, load)?;
        let orphans = if selection.covers_orphans() { corpus.orphans(&all)? } else { Vec::new() };
        let mut subjects =
            self.runtimes.open(context, items.iter().map(|item| &item.case), IfMissing::Fail)?;
        Subject::read_known_failures(&mut subjects, corpus)?;
        Ok(Chosen { items, subjects, orphans })
    }

    pub fn check(
        &self,
        filters: Vec<String>,
        options: &Options,
        context: &Context,
    ) -> Result<Results> {
        let corpus = self.corpus(context)?;
        let Chosen { items, subjects, orphans } =
            self.choose(&corpus, filters.clone(), context, |case| corpus.load(case))?;
        let mut results = suite::run(&items, &subjects, options, &Bar::new());
        hear_from(&subjects)?;
        super::input::require_loaded(&results)?;
        results.shards.extend(self.shard.map(|shard| shard.to_string()));
        results.findings.extend(orphans.iter().map(|path| Corpus::orphan_finding(path)));
        if results.passed() && results.summary.skipped == results.summary.cases {
            let reasons = results.cases.iter().flat_map(|case| case.runtimes.values());
            let reason =
                reasons.filter_map(|result| result.skipped.as_deref()).next().unwrap_or_default();
            return Err(miette!("nothing was checked: every selected case was skipped ({reason})"));
        }
        let mut invocation =
            Invocation { filters, builtin: corpus.built_in, ..self.runtimes.invocation() };
        invocation.rerun.extend(options.unblessed.then(|| "--unblessed".into()));
        invocation.shared.extend(context.root_option());
        invocation.suggest(&mut results);
        Ok(results)
    }
}
