//! A program made ready for one profile, shared by all of its executions.

use super::instrument::instrument;
use super::raw::Bytecode;
use crate::output::Host;
use crate::program::{COMMONJS_NAMES, Program, SourceKind};
use crate::reference::language::{Difference, Prepared, builtin_differences, prepare};
use crate::reference::{Profile, Rule, Unsupported};
use rquickjs::{Ctx, Value};
use std::cell::{Cell, OnceCell, RefCell};

pub(in crate::reference) struct Compiled {
    pub profile: Profile,
    pub is_module: bool,
    pub program: Program,
    pub(super) differences: Vec<(&'static str, &'static str, Difference)>,
    /// Picks the values that differ from one real run to the next, such as the date.
    pub(super) salt: u8,
    /// Whether any execution has made such a value.
    pub is_salted: Cell<bool>,
    /// Whether executions note what a trace needs.
    pub(super) traces: bool,
    /// Whether promise continuations carry the state of the code that queued them.
    pub(super) follows_continuations: bool,
    /// None if the profile's runtime refuses the syntax.
    pub(super) source: Option<String>,
    /// The source as the language layer left it.
    prepared: Prepared,
    /// The rules that the glue has asked for in any execution.
    consulted: RefCell<Vec<&'static Rule>>,
    bytecode: OnceCell<Bytecode>,
}

impl Compiled {
    pub fn new(
        program: &Program,
        profile: &Profile,
        salt: u8,
        traces: bool,
    ) -> Result<Self, Unsupported> {
        if program.project.is_some() {
            return Err(Unsupported("a program that loads other files".into()));
        }
        let host = profile.target.host();
        let inherits_priorities = host == Host::Browser
            && ["scheduler", "yield"].iter().all(|word| program.code.contains(word));
        let follows_continuations = traces || inherits_priorities;
        let prepared = prepare(&program.code, program.kind, profile)?;
        let is_module = matches!(prepared, Prepared::Source { kind: SourceKind::Module, .. });
        let source = match &prepared {
            Prepared::SyntaxError => None,
            Prepared::Source { text: body, .. } => Some(instrument(
                match host {
                    _ if is_module => format!("(async function () {{'use strict';{body}\n}})"),
                    Host::Node => {
                        format!("(function ({}) {{{body}\n}})", COMMONJS_NAMES.join(", "))
                    }
                    Host::Browser => body.clone(),
                },
                follows_continuations,
            )),
        };
        Ok(Self {
            profile: *profile,
            is_module,
            program: program.clone(),
            differences: builtin_differences(profile.target, &program.code),
            salt,
            is_salted: Cell::new(false),
            traces,
            follows_continuations,
            source,
            prepared,
            consulted: RefCell::default(),
            bytecode: OnceCell::new(),
        })
    }

    /// Whether every execution so far would have been the same under `other`, which has the same target.
    pub fn also_serves(&self, other: &Profile) -> bool {
        let Program { code, kind, .. } = &self.program;
        self.consulted.borrow().iter().all(|rule| rule.value(other) == rule.value(&self.profile))
            && (other.language == self.profile.language
                || prepare(code, *kind, other).is_ok_and(|prepared| prepared == self.prepared))
    }

    /// The label of a rule's value, for the glue.
    pub(super) fn consult(&self, name: &str) -> Option<&'static str> {
        let rule = Rule::named(name)?;
        let mut consulted = self.consulted.borrow_mut();
        if !consulted.iter().any(|known| known.name == name) {
            consulted.push(rule);
        }
        Some(rule.value(&self.profile).label)
    }

    /// Compiles on first use. The outer error is QuickJS refusing source that the real runtime takes.
    pub(super) fn evaluate<'js>(
        &self,
        ctx: &Ctx<'js>,
    ) -> rquickjs::Result<rquickjs::Result<Value<'js>>> {
        let bytecode = match self.bytecode.get() {
            Some(bytecode) => bytecode,
            None => {
                let source = self.source.as_deref().unwrap_or_default();
                let compiled = Bytecode::compile(ctx, source, self.program.kind.file_name(), true)?;
                self.bytecode.get_or_init(|| compiled)
            }
        };
        Ok(bytecode.evaluate(ctx))
    }
}
