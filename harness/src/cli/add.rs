//! `loopdiff add`

use super::context::Context;
use super::runtime_args::{IfMissing, RuntimeArgs, hear_from};
use super::terminal::{self, Bar, TextOrJson};
use super::{Exit, bless, corpus_args::CorpusArgs, input};
use crate::case::{Case, HostName};
use crate::corpus::{CASES, Corpus, Item};
use crate::file::{self, BadFile, Text};
use crate::output::Host;
use crate::program::is_typescript;
use crate::results::CaseResult;
use crate::suite::{self, Options, Purpose, Subject};
use crate::verdict;
use miette::{IntoDiagnostic, Result, miette};
use std::path::{Path, PathBuf};

const DEFAULT_TOPIC: &str = "general";

/// Turn a program, or each block of an article, into a blessed case
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  loopdiff add script.js timers/my-race
  loopdiff add script.js my-race --title 'A timer races an immediate' --hosts node
  loopdiff add article.md tutorial/example")]
pub struct Args {
    /// JavaScript, TypeScript, a .yaml case, a .md article, or - for standard input
    file: PathBuf,
    /// The new case's name, or topic/name; an article's cases get a number after it
    name: String,
    /// What the case shows [default: its name]
    #[arg(long)]
    title: Option<String>,
    /// Where it runs: node, browser [default: both, less one that lacks an API that it uses]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    hosts: Vec<HostName>,
    #[command(flatten)]
    reading: input::Reading,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    runtimes: RuntimeArgs,
}

pub(super) fn execute(args: Args, context: &Context) -> Result<Exit> {
    let (topic, name) = topic_and_name(&args.name)?;
    let mut cases = args.reading.load(&args.file)?;
    for case in &mut cases {
        if case.text.trim().is_empty() && !case.is_excerpt {
            Err(BadFile::new(&args.file, "the script is empty"))?;
        }
        case.hosts.retain(|host| args.hosts.is_empty() || args.hosts.contains(&HostName(*host)));
    }
    // This also finds a missing runtime before anything is written.
    let subjects = args.runtimes.open(context, &cases, IfMissing::Fail)?;
    let options = Options {
        repeat: Some(1),
        explores: false,
        ..args.runtimes.options(Purpose::Show, context)
    };
    let items: Vec<_> = cases.into_iter().map(Item::from).collect();
    let tried = suite::run(&items, &subjects, &options, &Bar::new());
    hear_from(&subjects)?;
    input::require_loaded(&tried)?;

    let (folder, taken) = (context.root.join(CASES).join(topic), Corpus::at(&context.root).list()?);
    let mut ready = Vec::new();
    for (Item { mut case, .. }, tried) in items.into_iter().zip(&tried.cases) {
        if let Some(why) = &tried.skipped {
            terminal::note(format!("{}:{} is left out: {why}", tried.path, case.first_line));
            continue;
        }
        let name =
            if case.is_excerpt { format!("{name}-{}", ready.len() + 1) } else { name.into() };
        if let Some(taken) = taken.iter().find(|case| case.is_named(&name)) {
            return Err(miette!(
                help = "choose another name",
                "there is already a case {}",
                taken.id
            ));
        }
        let is_script = !file::is_yaml(&args.file);
        case.title = args.title.clone().unwrap_or(if is_script && !case.is_excerpt {
            name.clone()
        } else {
            case.title
        });
        if is_script && args.hosts.is_empty() {
            keep_to_able_runtimes(&mut case, tried, &subjects);
        }
        ready.push(moved_to(case, folder.join(format!("{name}.yaml")))?);
    }
    if ready.is_empty() {
        return Err(miette!("no block of {} can run", args.file.display()));
    }
    let mut filters = Vec::new();
    for case in ready {
        file::write_whole(&case.path, case.to_yaml())?;
        terminal::note(format!("the case is {}", case.path.display()));
        filters.push(case.path.to_string_lossy().into_owned());
    }
    let corpus = CorpusArgs::on(args.runtimes);
    bless::execute(bless::Args { filters, resample: true, format: args.format, corpus }, context)
}

/// Splits `topic/name`. No part can lead out of `cases/`, or to a file that listing would skip.
fn topic_and_name(typed: &str) -> Result<(&str, &str)> {
    let id = typed.strip_suffix(".yaml").or(typed.strip_suffix(".yml")).unwrap_or(typed);
    let is_plain = |part: &str| {
        part.starts_with(char::is_alphanumeric)
            && part.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c))
    };
    if !id.split('/').all(is_plain) {
        return Err(miette!(
            help = "write name or topic/name; each starts with a letter or digit, and may also have - _ . and spaces",
            "{typed:?} cannot be a case's name"
        ));
    }
    Ok(id.rsplit_once('/').unwrap_or((DEFAULT_TOPIC, id)))
}

/// The case in its new file. It refers to a program that is more than JavaScript in one file, so
/// that it follows that program's changes.
fn moved_to(case: Case, path: PathBuf) -> Result<Case> {
    let folder = path.parent().expect("it is in a topic's folder");
    let from_folder = |target: &Path| {
        let existing =
            folder.ancestors().find(|it| Path::new(".").join(it).is_dir()).unwrap_or(folder);
        let real = |path: &Path| Path::new(".").join(path).canonicalize();
        let base = real(existing)?.join(folder.strip_prefix(existing).unwrap_or(folder));
        Ok::<_, std::io::Error>(pathdiff::diff_paths(real(target)?, base))
    };
    let is_own_file = !case.is_excerpt && !file::is_yaml(&case.path) && case.path.is_file();
    let is_more = case.program.project.is_some() || is_typescript(&case.path);
    let file = match &case.file {
        Some(file) => Some(case.path.with_file_name(file)),
        None => (is_own_file && is_more).then(|| case.path.clone()),
    };
    let reads = case.program.project.as_ref().filter(|project| project.uses_files);
    let cwd = reads.map(|project| from_folder(&project.layout.working_folder));
    let moved = Case {
        file: file.map(|file| from_folder(&file)).transpose().into_diagnostic()?.flatten(),
        cwd: cwd.transpose().into_diagnostic()?.flatten(),
        source: case.source.clone().or(case
            .is_excerpt
            .then(|| format!("{}, line {}", case.path.display(), case.first_line))),
        path: path.clone(),
        ..case
    };
    if moved.file.is_none() {
        // Code in a case finds its files from the case's folder, so that has to exist.
        if moved.program.project.is_some() {
            std::fs::create_dir_all(folder).into_diagnostic()?;
        }
        Case::from_yaml(Text { path: &path, content: moved.to_yaml() })?;
    }
    Ok(moved)
}

/// Leaves out the host on which every runtime misses something, if on the other some runtime does not.
fn keep_to_able_runtimes(case: &mut Case, tried: &CaseResult, subjects: &[Subject]) {
    let answers = subjects.iter().filter_map(|subject| {
        let group = tried.groups.iter().find(|group| group.runtimes.contains(&subject.label()))?;
        Some((subject, verdict::lacks(&group.outputs).is_empty()))
    });
    let (able, lacking): (Vec<_>, Vec<_>) = answers.partition(|(_, is_able)| *is_able);
    let is_hopeless = |host: &Host| !able.is_empty() && able.iter().all(|(it, _)| it.host != *host);
    let (hopeless, others): (Vec<_>, Vec<_>) =
        lacking.iter().map(|(it, _)| it.host).partition(is_hopeless);
    if let Some(&host) = hopeless.first() {
        let (title, name) = (&case.title, HostName(host));
        terminal::note(format!(
            "{title}: `hosts` leaves out {name}, which lacks an API that the script uses"
        ));
        case.hosts.retain(|other| *other != host);
    }
    for claim in case.claims.iter_mut().filter(|_| !others.is_empty() && !able.is_empty()) {
        claim.narrow_to(able.iter().filter_map(|(subject, _)| subject.product()));
    }
}
