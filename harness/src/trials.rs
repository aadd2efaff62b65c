//! A suite as a test target, with one trial for each case and runtime, for `cargo test` and nextest.
//!
//! ```toml
//! [[test]]
//! name = "conformance"
//! harness = false
//! ```
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     loopdiff::trials::main(env!("CARGO_MANIFEST_DIR"))
//! }
//! ```

use crate::case::BOTH_HOSTS;
use crate::corpus::{CASES, Corpus, Item, Listing};
use crate::file::{BadFile, BadFiles};
use crate::output::RuntimeName;
use crate::reference::Profile;
use crate::report::text::{Printer, View};
use crate::results::{Invocation, Results};
use crate::settings::Settings;
use crate::suite::{self, Options, Purpose, Request, Subject};
use anstream::StripStream;
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use miette::{GraphicalReportHandler, GraphicalTheme};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;
use std::sync::{Arc, OnceLock};

type Opened = Result<Vec<Subject>, Failed>;

/// What the trials share. The last one to end drops it, which ends the runtimes' processes.
struct Shared {
    corpus: Corpus,
    settings: Settings,
    /// Each runtime is opened by the first trial that needs it.
    runtimes: Vec<(RuntimeName, OnceLock<Opened>)>,
}

/// Runs the suite in `root` as the process's arguments say. Trials are named `topic/name::runtime`.
///
/// The runtimes are those of `loopdiff.yaml`, each with its reference.
pub fn main(root: impl Into<PathBuf>) -> ExitCode {
    let arguments = Arguments::from_args();
    match trials(root.into(), &arguments) {
        Ok(trials) => libtest_mimic::run(&arguments, trials).exit_code(),
        Err(bad) => {
            eprintln!("{}", describe(&bad));
            ExitCode::from(2)
        }
    }
}

/// The trials that [`main`] runs, for a test target that adds its own.
pub fn trials(root: PathBuf, arguments: &Arguments) -> Result<Vec<Trial>, BadFile> {
    let settings = Settings::load(&root)?;
    let corpus = Corpus::at(root);
    let all = corpus.list()?;
    if all.is_empty() {
        return Err(BadFile::new(&corpus.root.join(CASES), "there are no cases here"));
    }
    let runtimes =
        with_references(&settings).into_iter().map(|name| (name, OnceLock::new())).collect();
    let shared = Arc::new(Shared { corpus, settings, runtimes });

    // nextest starts a process for each trial, so an exact name reads only its own case.
    let exact = arguments.filter.as_deref().filter(|_| arguments.exact);
    let mut trials = Vec::new();
    for listing in all
        .iter()
        .filter(|case| exact.is_none_or(|name| name.starts_with(&format!("{}::", case.id))))
    {
        let item = Arc::new(shared.corpus.load(listing));
        for (index, (name, _)) in shared.runtimes.iter().enumerate() {
            let host = shared.settings.host_of(name);
            if item
                .as_ref()
                .as_ref()
                .is_ok_and(|item| host.is_ok_and(|host| !item.case.hosts.contains(&host)))
            {
                continue;
            }
            let (shared, item) = (shared.clone(), item.clone());
            trials.push(Trial::ignorable_test(format!("{}::{name}", listing.id), move || {
                shared.check(item.as_ref().as_ref().map_err(|bad| describe(bad))?, index)
            }));
        }
    }
    trials
        .push(Trial::test("no_duplicates_or_orphans", move || check_layout(&shared.corpus, &all)));
    Ok(trials)
}

fn with_references(settings: &Settings) -> Vec<RuntimeName> {
    let references = settings.on.iter().filter_map(|name| match *name {
        RuntimeName::Real(product) if !settings.targets.contains_key(name) => {
            Profile::of(product).ok().map(|_| RuntimeName::Reference(product))
        }
        _ => None,
    });
    let mut names: Vec<_> = settings.on.iter().cloned().chain(references).collect();
    names.sort();
    names.dedup();
    names
}

impl Shared {
    fn open(&self, name: &RuntimeName) -> Opened {
        let request = Request {
            names: slice::from_ref(name),
            settings: &self.settings,
            hosts: &BOTH_HOSTS,
            flips: &[],
        };
        let mut subjects = Subject::open_all(request)?;
        Subject::read_known_failures(&mut subjects, &self.corpus).map_err(|bad| describe(&bad))?;
        match &subjects[0].missing {
            Some(why) => Err(why.into()),
            None => Ok(subjects),
        }
    }

    fn check(&self, item: &Item, runtime: usize) -> Result<Completion, Failed> {
        let (name, opened) = &self.runtimes[runtime];
        let subjects = opened.get_or_init(|| self.open(name)).as_ref().map_err(Failed::clone)?;
        let options = Options::new(Purpose::Check, &self.settings);
        let mut results = suite::run(slice::from_ref(item), subjects, &options, &());
        if !results.passed() {
            return Err(failures(&mut results, &self.corpus.root, slice::from_ref(name)));
        }
        Ok(results.cases[0].runtimes[name]
            .skipped
            .as_ref()
            .map_or(Completion::Completed, Completion::ignored_with))
    }
}

fn check_layout(corpus: &Corpus, all: &[Listing]) -> Result<(), Failed> {
    BadFiles::gather(corpus.duplicates(all).into_iter().map(Err::<(), _>))
        .map_err(|bad| describe(&bad))?;
    let orphans = corpus.orphans(all).map_err(|bad| describe(&bad))?;
    let findings = orphans.iter().map(|path| Corpus::orphan_finding(path)).collect();
    let mut results = Results::new(true, Default::default(), Vec::new(), findings);
    if results.passed() { Ok(()) } else { Err(failures(&mut results, &corpus.root, &[])) }
}

fn failures(results: &mut Results, root: &Path, on: &[RuntimeName]) -> Failed {
    let shared = vec!["--root".into(), root.to_string_lossy().into_owned()];
    Invocation { on: on.into(), shared, ..Invocation::default() }.suggest(results);
    let mut out = StripStream::new(Vec::new());
    Printer { out: &mut out, view: View::default() }
        .failures(results)
        .expect("memory can be written to");
    String::from_utf8_lossy(&out.into_inner()).into()
}

fn describe(bad: &dyn miette::Diagnostic) -> String {
    let mut text = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
    handler
        .with_wrap_lines(false)
        .with_context_lines(0)
        .render_report(&mut text, bad)
        .expect("memory can be written to");
    text
}
