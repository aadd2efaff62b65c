//! One file of a program, as JavaScript.

use super::lowering::{Destination, Lowered};
use super::survey::Survey;
use super::{Goal, SourceKind, SyntaxError, is_typescript, typescript, with_parsed};
use crate::file::{self, BadFile, Text, line_at};
use std::path::{Path, PathBuf};

/// How a file is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// CommonJS.
    CommonJs,
    /// An ES module.
    Module,
    /// JSON.
    Json,
    /// An addon, or anything else that only a real Node can load.
    Opaque,
}

/// One file.
#[derive(Debug)]
pub struct Source {
    /// Its real path. Inline code has one in the folder that it resolves from.
    pub path: PathBuf,
    /// How it is loaded.
    pub format: Format,
    /// Its text. That of TypeScript is JavaScript, in which every line keeps its number.
    pub code: String,
    /// What it asks for.
    pub survey: Survey,
    /// Why no runtime can parse it, and on which line.
    pub error: Option<(usize, String)>,
}

/// The kind of source that Node takes the file for, by its ending or else by the nearest `package.json`.
pub(super) fn declared_kind(path: &Path) -> Result<SourceKind, BadFile> {
    let ends_in = |endings: [&str; 2]| endings.iter().any(|it| file::has_ending(path, it));
    if ends_in(["mjs", "mts"]) || ends_in(["cjs", "cts"]) {
        return Ok(SourceKind::module_if(ends_in(["mjs", "mts"])));
    }
    let Some(manifest) = nearest_manifest(path) else { return Ok(SourceKind::Script) };
    let text = Text::read(&manifest)?;
    let fields: serde_json::Value = serde_json::from_str(&text.content)
        .map_err(|error| text.error_at(error.line(), format!("this is not valid JSON: {error}")))?;
    Ok(SourceKind::module_if(fields["type"] == "module"))
}

/// The `package.json` of the package that a file is part of.
pub(super) fn nearest_manifest(path: &Path) -> Option<PathBuf> {
    let folders = path.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    folders.map(|folder| folder.join("package.json")).find(|manifest| manifest.is_file())
}

impl Source {
    /// Reads a file that another loads. As on current Node, module syntax makes it a module.
    pub(super) fn read(path: &Path, kind: SourceKind) -> Self {
        let blank = |format, code, error| Self {
            path: path.into(),
            format,
            code,
            survey: Survey::default(),
            error,
        };
        let Ok(Text { content, .. }) = Text::read(path) else {
            return blank(Format::Opaque, String::new(), None);
        };
        if file::has_ending(path, "json") {
            let error = serde_json::from_str::<serde::de::IgnoredAny>(&content).err();
            return blank(Format::Json, content, error.map(|it| (it.line(), it.to_string())));
        }
        let source = Self::of(path, &content, kind, is_typescript(path));
        let may_be_a_module = source.error.is_some() && !file::has_ending(path, "cjs");
        let module = may_be_a_module
            .then(|| Self::of(path, &content, SourceKind::Module, is_typescript(path)));
        module.filter(|module| module.error.is_none()).unwrap_or(source)
    }

    /// Makes a source of text. TypeScript's imports become `require` where the file is a script, as
    /// they do under its own compiler.
    pub(super) fn of(path: &Path, text: &str, kind: SourceKind, has_types: bool) -> Self {
        let failed = |code: &str, error: SyntaxError| Self {
            path: path.into(),
            format: format_of(kind),
            code: code.into(),
            survey: Survey::default(),
            error: Some((line_at(code.as_bytes(), error.offset), error.message)),
        };
        if has_types {
            let code = match typescript::strip(text) {
                Ok(code) => code,
                Err(error) => return failed(text, error),
            };
            let module = Self::of(path, &code, SourceKind::Module, false);
            return match &module.survey {
                survey if kind == SourceKind::Module || survey.needs_to_be_a_module => module,
                survey if survey.declares_a_module => {
                    let lowered = lower(&code, Format::Module, Destination::Node);
                    Self::of(path, &lowered.map_or(code, Lowered::into_commonjs), kind, false)
                }
                _ => Self::of(path, &code, kind, false),
            };
        }
        let (format, code) = (format_of(kind), text.to_owned());
        match with_parsed(text, goal_of(format), Survey::of) {
            Ok(Ok(survey)) => Self { path: path.into(), format, code, survey, error: None },
            Ok(Err(error)) => failed(text, error),
            Err(too_deep) => Self { format: Format::Opaque, error: None, ..failed(text, too_deep) },
        }
    }

    /// Whether it is part of an installed package, and not the user's own.
    pub fn is_installed(&self) -> bool {
        self.path.iter().any(|part| part == "node_modules")
    }

    /// The line, counted from 1, that an offset lies on.
    pub fn line_at(&self, offset: u32) -> usize {
        line_at(self.code.as_bytes(), offset as usize)
    }
}

fn format_of(kind: SourceKind) -> Format {
    if kind == SourceKind::Module { Format::Module } else { Format::CommonJs }
}

pub(super) fn goal_of(format: Format) -> Goal {
    if format == Format::Module { Goal::Module } else { Goal::CommonJs }
}

/// The code without module syntax, if it parses.
pub(super) fn lower(code: &str, format: Format, destination: Destination) -> Option<Lowered> {
    with_parsed(code, goal_of(format), |parsed| Lowered::of(parsed, destination)).ok()?.ok()
}
