//! A case: a program, where it can run, and what sources claim about it.

pub mod article;
mod claim;
mod format;
mod scope;

pub use claim::{Claim, Foretold};
pub(crate) use format::CaseFile;
pub(crate) use scope::HostName;
pub use scope::Truth;

use crate::file::BadFile;
use crate::output::{Host, Output, Product};
use crate::program::{Entry, Flaw, FlawKind, Program};
use format::Listed;
use scope::PerRuntime;
use std::path::{Path, PathBuf};

/// Where a case runs unless it says otherwise.
pub const BOTH_HOSTS: [Host; 2] = [Host::Node, Host::Browser];

/// One program to check.
#[derive(Clone, Debug)]
pub struct Case {
    /// The file's name without its ending.
    pub name: String,
    /// Its folder below `cases/`; empty if it has none.
    pub topic: String,
    /// The file.
    pub path: PathBuf,
    /// What it shows.
    pub title: String,
    /// Where it comes from.
    pub source: Option<String>,
    /// More about it, in prose.
    pub about: Option<String>,
    /// Where it can run.
    pub hosts: Vec<Host>,
    /// The program's file, from the case's folder, unless its code is in the case.
    pub file: Option<PathBuf>,
    /// The folder that the program starts in, from the case's folder.
    pub cwd: Option<PathBuf>,
    /// The entry as it was written.
    pub text: String,
    /// The line of the case's own file on which that starts.
    pub first_line: usize,
    /// Whether it is a block of an article, which may be a fragment or be meant for one host.
    pub is_excerpt: bool,
    /// What keeps the program from loading on every runtime.
    pub flaw: Option<Flaw>,
    /// The code, and how to run it.
    pub program: Program,
    /// Whether the reference may answer for it.
    pub reference: bool,
    /// Whether the code is meant not to parse.
    pub syntax_error: bool,
    /// Whether the program is meant not to load.
    pub load_error: bool,
    /// The outputs that its author allows; see [`Case::listed_outputs`].
    pub outputs: Option<PerRuntime<Vec<Listed>>>,
    /// What sources say that it prints.
    pub claims: Vec<Claim>,
}

impl Case {
    /// A bare case for both hosts, named and titled after its path.
    pub fn new(path: impl Into<PathBuf>, program: Program) -> Self {
        let path = path.into();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            title: name.clone(),
            name,
            topic: String::new(),
            path,
            source: None,
            about: None,
            hosts: BOTH_HOSTS.into(),
            file: None,
            cwd: None,
            text: program.code.clone(),
            first_line: 1,
            is_excerpt: false,
            flaw: None,
            program,
            load_error: false,
            reference: true,
            syntax_error: false,
            outputs: None,
            claims: Vec::new(),
        }
    }

    /// A bare case of an entry that starts in `working_folder`.
    pub fn of(path: impl Into<PathBuf>, entry: Entry, working_folder: &Path) -> Self {
        let text = entry.text.to_owned();
        let (program, flaw) = entry.load(working_folder, &BOTH_HOSTS);
        // What nests too deeply for this parser is left to the real runtimes.
        let flaw = flaw.filter(|flaw| flaw.kind != FlawKind::Nesting);
        Self { text, flaw, ..Self::new(path, program) }
    }

    /// Whether failing to load is the point of it.
    pub fn may_not_load(&self) -> bool {
        self.syntax_error || self.load_error
    }

    /// The file and line of a flaw in its program.
    pub fn place_of(&self, flaw: &Flaw) -> (PathBuf, usize) {
        match (&flaw.file, &self.file) {
            (Some(other), _) => {
                let here = std::env::current_dir().unwrap_or_default();
                (other.strip_prefix(here).unwrap_or(other).into(), flaw.line)
            }
            (None, Some(file)) => (self.path.with_file_name(file), flaw.line),
            (None, None) => (self.path.clone(), self.first_line + flaw.line - 1),
        }
    }

    /// Fails if its program cannot load and is not meant not to. `way_out` says how to set the key that means it.
    pub fn require_loading(&self, way_out: impl Fn(&str) -> String) -> Result<(), BadFile> {
        let Some(flaw) = self.flaw.as_ref().filter(|_| !self.may_not_load()) else { return Ok(()) };
        let (path, line) = self.place_of(flaw);
        let bad = BadFile::at(&path, line, &flaw.message);
        let way_out =
            way_out(if flaw.kind == FlawKind::Dependency { "load-error" } else { "syntax-error" });
        Err(bad.help(format!("{}; or, if that is the point, {way_out}", flaw.help)))
    }

    /// Its topic and name, such as `timers/timers-batching`.
    pub fn id(&self) -> String {
        if self.topic.is_empty() {
            self.name.clone()
        } else {
            format!("{}/{}", self.topic, self.name)
        }
    }

    /// The outputs that its author allows on a runtime for which the reference has no answer.
    pub fn listed_outputs(&self, host: Host, product: Option<Product>) -> Option<Vec<Output>> {
        Some(self.outputs.as_ref()?.get(host, product)?.iter().map(Listed::output).collect())
    }
}
