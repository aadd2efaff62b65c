//! A program as the runtimes see it: an entry and the files that it loads, without a case's title or claims.

mod bundle;
mod edits;
mod entry;
mod excerpt;
mod features;
mod fixtures;
mod flaw;
mod graph;
mod layout;
mod lowering;
mod nesting;
mod project;
mod source;
mod survey;
mod syntax;
mod typescript;

pub use bundle::{LINKER_SOURCE, Linkable};
pub use edits::Edits;
pub use entry::Entry;
pub use excerpt::{Excerpt, Remark};
pub use features::{awaits_at_top_level, parses_on};
pub use flaw::{Flaw, FlawKind};
pub use graph::{Resolution, Target, is_built_in};
pub use layout::Placement;
#[cfg(feature = "internals")]
pub use nesting::MAX_NESTING;
pub use nesting::with_room;
pub use project::Project;
pub use syntax::{
    COMMONJS_NAMES, Goal, Parsed, SyntaxError, check_syntax, fails_only_in_a_pattern, with_parsed,
};
pub use typescript::is_typescript;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// JavaScript to run, and how to run it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The entry's text, as JavaScript.
    pub code: String,
    /// Whether it is a script or an ES module.
    pub kind: SourceKind,
    /// In a browser, send one real mouse click once the page has nothing left to do. The click
    /// lands on the first `<button>` in the document, or else on the `<html>` element.
    pub click: bool,
    /// Hides printed text that varies between runs.
    pub mask: Mask,
    /// What the entry loads or reads; none if it is self-contained.
    pub project: Option<Arc<Project>>,
}

impl Program {
    /// A plain script.
    pub fn script(code: impl Into<String>) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    /// An ES module.
    #[cfg(feature = "internals")]
    pub fn module(code: impl Into<String>) -> Self {
        Self { kind: SourceKind::Module, ..Self::script(code) }
    }
}

/// How a runtime loads the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    /// CommonJS on Node, a classic script in a browser.
    #[default]
    Script,
    /// An ES module.
    Module,
}

impl SourceKind {
    /// A module, or else a script.
    pub fn module_if(is_module: bool) -> Self {
        if is_module { Self::Module } else { Self::Script }
    }

    /// The name of a self-contained program in its scratch folder.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Script => "case.js",
            Self::Module => "case.mjs",
        }
    }
}

/// Regular expressions whose matches become `#` in every printed line.
#[derive(Clone, Debug, Default)]
pub struct Mask(Vec<Regex>);

impl std::str::FromStr for Mask {
    type Err = regex::Error;

    fn from_str(pattern: &str) -> Result<Self, regex::Error> {
        Self::new([pattern])
    }
}

impl Mask {
    /// Compiles the patterns.
    pub fn new<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, regex::Error> {
        let compiled = patterns.into_iter().map(|pattern| Regex::new(pattern.as_ref()));
        compiled.collect::<Result<_, _>>().map(Self)
    }

    /// Adds the patterns of another mask.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// The patterns as they were written.
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Regex::as_str)
    }

    /// The line with every match hidden.
    pub fn apply(&self, line: String) -> String {
        self.0.iter().fold(line, |line, pattern| pattern.replace_all(&line, "#").into_owned())
    }
}
