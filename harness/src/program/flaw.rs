//! Why a program cannot load on any runtime.

use super::graph::{Graph, Module, Target};
use super::lowering::Destination;
use super::source::{Format, Source, lower};
use super::survey::{Request, Via};
use oxc_resolver::ResolveError;
use std::path::PathBuf;

/// What keeps a program from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The file, unless it is the entry.
    pub file: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub help: String,
    /// Its kind.
    pub kind: FlawKind,
}

/// What kind of thing keeps a program from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// The entry does not parse.
    Syntax,
    /// The entry nests too deeply to tell whether it parses.
    Nesting,
    /// Something that the entry loads is missing or broken.
    Dependency,
}

impl Graph {
    /// The first flaw that running the entry is certain to meet.
    pub(super) fn certain_flaw(&self) -> Option<Flaw> {
        let (mut pending, mut reached) = (vec![0], vec![false; self.modules.len()]);
        while let Some(index) = pending.pop() {
            let module = &self.modules[index];
            if std::mem::replace(&mut reached[index], true) {
                continue;
            }
            if let Some((line, why)) = module.source.error.as_ref().filter(|_| index > 0) {
                return Some(self.flaw(
                    index,
                    *line,
                    format!("it does not parse: {why}"),
                    "fix it",
                ));
            }
            for request in module.source.survey.requests.iter().filter(|it| it.is_certain) {
                match module.target(request.via, &request.specifier) {
                    Some(Target::Missing(why)) => {
                        return Some(self.unresolved(index, request, why));
                    }
                    Some(&Target::Module(next)) => {
                        if let Some(name) = lacking_export(&self.modules[next], request) {
                            let message = format!("'{}' has no export `{name}`", request.specifier);
                            let line = module.source.line_at(request.span.start);
                            return Some(self.flaw(
                                index,
                                line,
                                message,
                                "import a name that it exports",
                            ));
                        }
                        pending.push(next);
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// The flaw behind a runtime's complaint that it cannot find `name`, which may be a whole path.
    pub(super) fn flaw_of_missing(&self, name: &str) -> Option<Flaw> {
        self.modules.iter().enumerate().find_map(|(index, module)| {
            module.source.survey.requests.iter().find_map(|request| {
                let Target::Missing(why) = module.target(request.via, &request.specifier)? else {
                    return None;
                };
                let tail = request.specifier.trim_start_matches(['.', '/']);
                (name.ends_with(tail) || tail.starts_with(name))
                    .then(|| self.unresolved(index, request, why))
            })
        })
    }

    fn flaw(&self, index: usize, line: usize, message: String, help: &str) -> Flaw {
        let file = (index > 0).then(|| self.modules[index].source.path.clone());
        Flaw { file, line, message, help: help.into(), kind: FlawKind::Dependency }
    }

    fn unresolved(&self, index: usize, request: &Request, why: &ResolveError) -> Flaw {
        let Request { specifier, via, span, .. } = request;
        let (source, is_path) = (&self.modules[index].source, specifier.starts_with(['.', '/']));
        let (message, help) = match why {
            ResolveError::Json(bad) => {
                let message = format!("this is not valid JSON: {}", bad.message);
                return Flaw {
                    file: Some(bad.path.clone()),
                    ..self.flaw(index, bad.line, message, "fix it")
                };
            }
            ResolveError::NotFound(_) | ResolveError::ExtensionAlias(..) => (
                format!("cannot find module '{specifier}'"),
                match (is_path, via) {
                    (true, Via::Import) => {
                        "check the path, which in a module needs the file's ending"
                    }
                    (true, Via::Require) => "check the path, which starts at this file's folder",
                    (false, _) => "install the package where this file can find it",
                },
            ),
            other => (
                format!("cannot load '{specifier}': {other}"),
                "check the name against the package's own",
            ),
        };
        self.flaw(index, source.line_at(span.start), message, help)
    }
}

/// A name that the request imports from one of the user's own modules, which does not export it.
fn lacking_export<'a>(Module { source, .. }: &Module, request: &'a Request) -> Option<&'a String> {
    let Source { code, format, .. } = &**source;
    let is_checked =
        *format == Format::Module && !source.is_installed() && !request.names.is_empty();
    let lowered = is_checked.then(|| lower(code, *format, Destination::Linker))??;
    let is_exported =
        |name: &&String| lowered.exports.iter().any(|(exported, _)| exported == *name);
    request.names.iter().find(|name| lowered.stars.is_empty() && !is_exported(name))
}
