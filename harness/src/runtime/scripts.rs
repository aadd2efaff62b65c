//! The scripts that a user-defined runtime runs before and after each program.

use super::OpenError;
use super::process::{Launch, Workspace};
use crate::file::{BadFile, Text};
use crate::program::Program;
use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
};

/// A script of the user's.
#[derive(Clone, Debug)]
pub struct Script {
    /// Its absolute path, from which Node resolves what it requires.
    pub path: PathBuf,
    /// Its text, for a page.
    pub code: String,
}

/// The scripts around a program. A known runtime has none.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    /// Runs before the program.
    pub before: Option<Script>,
    /// Runs after the program's main body.
    pub after: Option<Script>,
}

impl Scripts {
    /// Reads the scripts.
    pub fn read(before: Option<&Path>, after: Option<&Path>) -> Result<Self, OpenError> {
        let read = |path: &Path| {
            let code = Text::read(path)?.content;
            Ok(Script {
                code,
                path: path.canonicalize().map_err(|e| BadFile::unreadable(path, &e))?,
            })
        };
        let [before, after] = [before, after].map(|path| {
            path.map(read).transpose().map_err(|bad: BadFile| OpenError::Unusable(bad.to_string()))
        });
        Ok(Self { before: before?, after: after? })
    }

    /// Whether programs run on their own.
    pub fn is_empty(&self) -> bool {
        self.before.is_none() && self.after.is_none()
    }

    /// Makes a runtime with Node's API load the scripts, given its option for a preload script.
    pub fn preload(&self, mut launch: Launch, option: &str) -> io::Result<Launch> {
        if self.is_empty() {
            return Ok(launch);
        }
        for (name, script) in [("LOOPDIFF_BEFORE", &self.before), ("LOOPDIFF_AFTER", &self.after)] {
            if let Some(script) = script {
                launch = launch.variable(name, &script.path);
            }
        }
        Ok(launch.with([option]).with([Workspace::get()?.root().join("wrap.js")]))
    }

    /// The program with a last statement that runs `after`, before any tick or microtask.
    pub fn with_call_to_after<'a>(&self, program: &'a Program) -> Cow<'a, Program> {
        let mut program = Cow::Borrowed(program);
        if self.after.is_some() {
            program.to_mut().code.push_str("\n;__loopdiffAfter();\n");
        }
        program
    }
}
