//! A case: a program, where it can run, and what sources claim about it.

mod claim;
mod format;
mod scope;

pub use claim::{Claim, Foretold};
pub(crate) use format::CaseFile;
pub(crate) use scope::HostName;
pub use scope::Truth;

use crate::file::{Text, line_at};
use crate::output::{Host, Output, Product};
use crate::program::{Program, SourceKind, check_syntax};
use format::Listed;
use scope::PerRuntime;
use std::path::PathBuf;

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
    /// The code, and how to run it.
    pub program: Program,
    /// Whether the reference may answer for it.
    pub reference: bool,
    /// Whether the code is meant not to parse.
    pub syntax_error: bool,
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
            program,
            reference: true,
            syntax_error: false,
            outputs: None,
            claims: Vec::new(),
        }
    }

    /// Makes a case of JavaScript. Code that does not parse is a program like any other here.
    pub fn from_script(text: Text, kind: SourceKind) -> Self {
        let mut code = text.content;
        // A shebang becomes a comment, because a runtime's own scripts may be put before it.
        if code.starts_with("#!") {
            code.replace_range(..2, "//");
        }
        Self::new(text.path, Program { kind, ..Program::script(code) })
    }

    /// If no runtime can parse its code and it does not mean that: the line of the code, and why.
    pub fn unmeant_syntax_error(&self) -> Option<(usize, String)> {
        let Program { code, kind, .. } = &self.program;
        let error = check_syntax(code, *kind).err().filter(|_| !self.syntax_error)?;
        Some((line_at(code.as_bytes(), error.offset), error.message))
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
