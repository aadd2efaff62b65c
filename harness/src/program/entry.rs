//! Makes a program of an entry's text.

use super::source::{Format, Source, declared_kind};
use super::survey::{Survey, Via};
use super::{
    Flaw, FlawKind, Goal, Program, Project, Resolution, SourceKind, check_syntax, is_built_in,
    is_typescript, with_parsed,
};
use crate::file::{BadFile, line_at};
use crate::output::Host;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where an entry's text is, and what it is.
pub struct Entry<'a> {
    /// The text.
    pub text: &'a str,
    /// The file, from whose folder it resolves.
    path: PathBuf,
    kind: SourceKind,
}

/// Links are followed, as Node follows them.
fn real(path: &Path) -> Result<PathBuf, BadFile> {
    Path::new(".").join(path).canonicalize().map_err(|error| BadFile::unreadable(path, &error))
}

impl<'a> Entry<'a> {
    /// The text of a file. Its ending and its package decide its kind, unless it is to be a module.
    pub fn file(text: &'a str, path: &Path, as_module: bool) -> Result<Self, BadFile> {
        let path = real(path)?;
        let declared = declared_kind(&path)?;
        let kind = if as_module { SourceKind::Module } else { declared };
        // An ending of its own makes Node take it for what it is meant to be.
        let is_forced = kind != declared && !is_typescript(&path);
        Ok(Self {
            text,
            path: if is_forced { path.with_added_extension("mjs") } else { path },
            kind,
        })
    }

    /// Code that has no file, and resolves from a folder.
    pub fn inline(text: &'a str, folder: &Path, kind: SourceKind, has_types: bool) -> Self {
        let name = match (kind, has_types) {
            (_, true) => "case.ts",
            (SourceKind::Script, false) => "case.cjs",
            (SourceKind::Module, false) => "case.mjs",
        };
        Self { text, path: real(folder).unwrap_or_else(|_| folder.into()).join(name), kind }
    }

    /// The program that starts in `working_folder`, and what keeps it from loading on every one of the hosts.
    pub fn load(self, working_folder: &Path, hosts: &[Host]) -> (Program, Option<Flaw>) {
        // A shebang becomes a comment, because a runtime's own scripts may be put before it.
        let text =
            self.text.strip_prefix("#!").map_or(self.text.into(), |rest| format!("//{rest}"));
        let source = Source::of(&self.path, &text, self.kind, is_typescript(&self.path));
        let kind = if source.format == Format::Module { SourceKind::Module } else { self.kind };
        let flaw = syntax_flaw(&source, kind);
        let code = source.code.clone();
        let project = real(working_folder).ok().and_then(|folder| Project::around(source, &folder));
        let on_host = |host: &Host| {
            let resolution =
                if *host == Host::Node { Resolution::Node } else { Resolution::Browser };
            project.as_ref()?.graph(resolution).certain_flaw()
        };
        let flaw = flaw
            .or_else(|| hosts.iter().map(on_host).collect::<Option<Vec<_>>>()?.into_iter().next());
        (Program { code, kind, project: project.map(Arc::new), ..Program::default() }, flaw)
    }
}

fn syntax_flaw(source: &Source, kind: SourceKind) -> Option<Flaw> {
    let checked = || {
        let error = check_syntax(&source.code, kind).err()?;
        Some((line_at(source.code.as_bytes(), error.offset), error.message))
    };
    let (line, why) =
        source.error.clone().filter(|_| is_typescript(&source.path)).or_else(checked)?;
    let is_module = matches!(with_parsed(&source.code, Goal::Module, |_| ()), Ok(Ok(())));
    let help = match kind {
        SourceKind::Script if is_module => {
            "if it is an ES module, name it .mjs, pass --module, or add `module: true` to its case"
        }
        _ => "fix it",
    };
    let why = why.split("; if this is").next().unwrap_or_default();
    Some(Flaw {
        file: None,
        line,
        message: format!("the code does not parse: {why}"),
        help: help.into(),
        kind: if source.format == Format::Opaque { FlawKind::Nesting } else { FlawKind::Syntax },
    })
}

impl Program {
    /// A self-contained program for a page. A browser would drop a module that imports one of
    /// Node's without a word.
    pub(super) fn code_in_page(&self) -> String {
        let survey = (self.kind == SourceKind::Module)
            .then(|| with_parsed(&self.code, Goal::Module, Survey::of));
        let requests =
            survey.and_then(|it| it.ok()?.ok()).map(|survey| survey.requests).unwrap_or_default();
        match requests
            .iter()
            .find(|it| it.via == Via::Import && it.is_certain && is_built_in(&it.specifier))
        {
            Some(import) => {
                let message =
                    serde_json::json!(format!("Cannot find module '{}'", import.specifier));
                format!("throw new Error({message});")
            }
            None => self.code.clone(),
        }
    }

    /// The entry's text for Node to load from the project's layout.
    pub fn code_on_node(&self) -> String {
        self.project.as_ref().map_or_else(
            || self.code.clone(),
            |project| {
                let graph = project.graph(Resolution::Node);
                graph.code_on_node(&graph.modules[0], &self.code)
            },
        )
    }

    /// The flaw behind a runtime's complaint that it cannot find a module.
    pub fn flaw_of_missing(&self, name: &str) -> Flaw {
        let known =
            self.project.as_ref().and_then(|it| it.graph(Resolution::Node).flaw_of_missing(name));
        known.unwrap_or_else(|| Flaw {
            file: None,
            line: 1,
            message: format!("cannot find module '{name}'"),
            help: "check the name that the program computes".into(),
            kind: FlawKind::Dependency,
        })
    }
}
