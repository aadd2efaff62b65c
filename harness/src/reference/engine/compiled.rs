//! A program made ready for one profile, shared by all of its executions.

use super::files::Files;
use super::instrument::instrument;
use super::raw::Bytecode;
use crate::output::Host;
use crate::program::{COMMONJS_NAMES, Program, SourceKind};
use crate::reference::language::{Prepared, entry_kind, prepare};
use crate::reference::{Profile, Rule, Unsupported};
use rquickjs::{Ctx, Value};
use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock};

/// The engine knows each of a program's files by this and its number. The entry's is 0.
pub(in crate::reference) const FILE_PREFIX: &str = "program:";

/// One file as the engine runs it.
pub(in crate::reference) struct Unit {
    pub source: String,
    bytecode: OnceLock<Bytecode>,
}

impl Unit {
    pub(super) fn new(source: String, marks_awaits: bool) -> Arc<Self> {
        Arc::new(Self { source: instrument(source, marks_awaits), bytecode: OnceLock::new() })
    }

    /// Compiles on first use. The outer error is QuickJS refusing source that the real runtime takes.
    pub(super) fn evaluate<'js>(
        &self,
        ctx: &Ctx<'js>,
        file: usize,
    ) -> rquickjs::Result<rquickjs::Result<Value<'js>>> {
        let name = format!("{FILE_PREFIX}{file}");
        Ok(Bytecode::cached(&self.bytecode, || Bytecode::compile(ctx, &self.source, &name, true))?
            .evaluate(ctx))
    }
}

enum Code {
    /// The profile's runtime refuses the entry's syntax.
    Refused,
    Alone(Arc<Unit>, Prepared),
    Linked(Arc<Files>),
}

pub(in crate::reference) struct Compiled {
    pub profile: Profile,
    pub is_module: bool,
    /// Whether one of its modules has a top-level `await`.
    pub awaits: bool,
    pub program: Program,
    /// 0 or 1. It picks the values that the reference cannot know, such as the date. A program that
    /// meets one is searched under both, and declined if its outputs differ.
    pub(super) variant: u8,
    /// Whether any execution has made such a value.
    pub has_varied: Cell<bool>,
    /// Whether executions note what a trace needs.
    pub(super) traces: bool,
    /// Whether promise continuations carry the state of the code that queued them.
    pub(super) follows_continuations: bool,
    code: Code,
    /// The rules that the glue has asked for in any execution.
    consulted: RefCell<Vec<&'static Rule>>,
}

impl Compiled {
    pub fn new(
        program: &Program,
        profile: &Profile,
        variant: u8,
        traces: bool,
    ) -> Result<Self, Unsupported> {
        let host = profile.target.host();
        let files =
            program.project.as_ref().map(|project| Files::of(program, project, profile.target));
        let may_yield = || {
            files.as_ref().map_or_else(
                || super::instrument::names_yield(&program.code),
                |files| files.names_yield(),
            )
        };
        let follows_continuations = traces || host == Host::Browser && may_yield();
        let (code, kind) = match files {
            Some(files) => match entry_kind(&program.code, program.kind, profile.target)? {
                Some(kind) if kind != program.kind => {
                    return Err(Unsupported("an ES module that is run as a script".into()));
                }
                Some(kind) => (Code::Linked(files), kind),
                None => (Code::Refused, program.kind),
            },
            None => match prepare(&program.code, program.kind, profile)? {
                Prepared::SyntaxError => (Code::Refused, SourceKind::Script),
                ref prepared @ Prepared::Source { text: ref body, kind, .. } => {
                    let source = match (kind, host) {
                        (SourceKind::Module, _) => {
                            format!("(async function () {{'use strict';{body}\n}})")
                        }
                        (_, Host::Node) => {
                            format!("(function ({}) {{{body}\n}})", COMMONJS_NAMES.join(", "))
                        }
                        (_, Host::Browser) => body.clone(),
                    };
                    (Code::Alone(Unit::new(source, follows_continuations), prepared.clone()), kind)
                }
            },
        };
        let awaits = match &code {
            Code::Alone(_, Prepared::Source { awaits, .. }) => *awaits,
            Code::Linked(files) => kind == SourceKind::Module && files.awaits,
            _ => false,
        };
        Ok(Self {
            awaits,
            profile: *profile,
            is_module: kind == SourceKind::Module,
            program: program.clone(),
            variant,
            has_varied: Cell::new(false),
            traces,
            follows_continuations,
            code,
            consulted: RefCell::default(),
        })
    }

    pub(super) fn parses(&self) -> bool {
        !matches!(self.code, Code::Refused)
    }

    /// The files of a program that loads some.
    pub fn files(&self) -> Option<&Files> {
        if let Code::Linked(files) = &self.code { Some(files) } else { None }
    }

    /// The names of the window that a page's script declares again.
    pub(super) fn redeclared(&self) -> Vec<String> {
        match &self.code {
            Code::Alone(_, Prepared::Source { redeclared, .. }) => redeclared.clone(),
            _ => Vec::new(),
        }
    }

    pub fn unit(&self, file: usize) -> Result<Arc<Unit>, Unsupported> {
        match &self.code {
            Code::Alone(unit, _) => Ok(Arc::clone(unit)),
            Code::Linked(files) => files.unit(file, &self.profile, self.follows_continuations),
            Code::Refused => Err(Unsupported("a program that does not parse".into())),
        }
    }

    /// Whether a file is part of an installed package, and not the user's own.
    pub fn is_installed(&self, file: usize) -> bool {
        self.files().is_some_and(|files| files.package_of(file).is_some())
    }

    /// Whether every execution so far would have been the same under `other`, which has the same target.
    pub fn also_serves(&self, other: &Profile) -> bool {
        let Program { code, kind, .. } = &self.program;
        let is_rewritten_alike = || match &self.code {
            Code::Alone(_, own) => {
                prepare(code, *kind, other).is_ok_and(|prepared| prepared == *own)
            }
            Code::Linked(_) => other.language.await_native == self.profile.language.await_native,
            Code::Refused => true,
        };
        self.consulted.borrow().iter().all(|rule| rule.value(other) == rule.value(&self.profile))
            && (other.language == self.profile.language || is_rewritten_alike())
    }

    /// Whether a rule has one of these values, for the glue; none if the rule or a value is unknown.
    pub(super) fn follows(&self, name: &str, values: &[String]) -> Option<bool> {
        let rule = Rule::named(name)?;
        let mut consulted = self.consulted.borrow_mut();
        if !consulted.iter().any(|known| known.name == name) {
            consulted.push(rule);
        }
        let are_known = values.iter().all(|id| rule.values.iter().any(|value| value.id == id));
        are_known.then(|| values.iter().any(|id| id == rule.value(&self.profile).id))
    }
}
