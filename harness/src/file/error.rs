//! Errors that point into a file.

use crate::text::{counted, visible};
use miette::{Diagnostic, LabeledSpan, SourceCode};
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// How much of a line, or of a message that quotes one, is shown.
const MAX_QUOTED_CHARS: usize = 300;

/// What is wrong with a file, where, and the likely fix.
#[derive(Clone, Debug, thiserror::Error)]
pub struct BadFile {
    path: PathBuf,
    line: Option<usize>,
    message: String,
    help: Option<String>,
    /// The offending line, after enough empty ones to give it its number.
    quoted: Option<String>,
}

fn clipped(text: &str) -> String {
    let mut clipped: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    if clipped.len() < text.len() {
        clipped.push('…');
    }
    visible(&clipped).into_owned()
}

impl BadFile {
    /// An error about a whole file.
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        Self { path: path.into(), line: None, message: message.into(), help: None, quoted: None }
    }

    /// An error on a line of a file, which is quoted if it can be read.
    pub fn at(path: &Path, line: usize, message: &str) -> Self {
        let quoted = super::Text::read(path).map(|text| text.error_at(line, message));
        quoted.unwrap_or_else(|_| Self::new(path, message).on_line(line))
    }

    /// A file that cannot be read.
    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be read: {error}"))
    }

    /// Adds the likely fix.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds the line, counted from 1.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn quoting(self, text: &str) -> Self {
        let padding = "\n".repeat(self.line.unwrap_or(1) - 1);
        Self { quoted: (!text.trim().is_empty()).then(|| padding + &clipped(text)), ..self }
    }
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", visible(&self.path.to_string_lossy()), clipped(&self.message))
    }
}

impl Diagnostic for BadFile {
    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(visible(self.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.quoted.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let quoted = self.quoted.as_ref()?;
        let start = quoted.len() - quoted.trim_start().len();
        Some(Box::new([LabeledSpan::underline(start..quoted.len())].into_iter()))
    }
}

/// Every bad file of one run.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{} cannot be used", counted(.0.len(), "file"))]
pub struct BadFiles(#[related] pub Vec<BadFile>);

impl BadFiles {
    /// All the values, or else all the errors.
    pub fn gather<T>(
        results: impl IntoIterator<Item = Result<T, BadFile>>,
    ) -> Result<Vec<T>, Self> {
        let mut errors = Vec::new();
        let values = results.into_iter().filter_map(|r| r.map_err(|bad| errors.push(bad)).ok());
        let values = values.collect();
        if errors.is_empty() { Ok(values) } else { Err(Self(errors)) }
    }
}

impl From<BadFile> for BadFiles {
    fn from(bad: BadFile) -> Self {
        Self(vec![bad])
    }
}
