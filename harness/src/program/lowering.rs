//! Turns a module's `import` and `export` into plain code, leaving every line its number.

use super::{Edits, Parsed, survey::awaits};
use crate::text::joined;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::symbol::SymbolId;
use rustc_hash::FxHashMap;
use serde_json::json;

/// The parameter through which a module reaches the linker, `harness/js/program/linker.js`.
pub const LINKER: &str = "__loopdiffModule";
/// Holds a default export that has no name.
const DEFAULT: &str = "__loopdiffDefault";
/// Returns its argument.
const UNBOUND: &str = "__loopdiffUnbound";

/// Where the lowered code will run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// As a file that Node loads, which has `import()` of its own.
    Node,
    /// Under the linker.
    Linker,
    /// Under the linker in a page, which has no `process` to read `NODE_ENV` from.
    Page,
}

/// A source without module syntax.
#[derive(Default)]
pub(super) struct Lowered {
    /// What it imports from, in order. The code calls the Nth `__importN`, and takes its default
    /// export from `__defaultN`.
    pub dependencies: Vec<String>,
    /// Each export's name, and the expression that reads it.
    pub exports: Vec<(String, String)>,
    /// The dependencies whose exports it passes on.
    pub stars: Vec<usize>,
    /// Those whose default export it takes.
    defaults: Vec<usize>,
    /// Whether it has a top-level `await`.
    pub awaits: bool,
    pub body: String,
}

struct Lowerer<'a> {
    lowered: Lowered,
    edits: Edits,
    parsed: &'a Parsed<'a>,
    destination: Destination,
    imports: FxHashMap<SymbolId, String>,
    functions: u32,
}

impl Lowered {
    pub fn of<'a>(parsed: &'a Parsed<'a>, destination: Destination) -> Self {
        let (lowered, edits, imports, functions) = Default::default();
        let mut lowerer = Lowerer { lowered, edits, parsed, destination, imports, functions };
        let program = parsed.program;
        if let Some(hashbang) = &program.hashbang {
            lowerer.edits.replace(hashbang.span, "");
        }
        program.body.iter().for_each(|statement| lowerer.lower_import(statement));
        program.body.iter().for_each(|statement| lowerer.lower_export(statement));
        lowerer.visit_program(program);
        Self { body: lowerer.edits.apply(program.source_text), ..lowerer.lowered }
    }

    /// A CommonJS file, such as TypeScript's own compiler makes.
    pub fn into_commonjs(self) -> String {
        let mut head = String::new();
        let define = |name: &str, value: &str| {
            format!(
                "Object.defineProperty(exports, {name}, {{ enumerable: true, get: function () {{ return {value}; }} }});"
            )
        };
        if !self.exports.is_empty() || !self.stars.is_empty() {
            let own = joined(
                self.exports.iter().map(|(name, value)| define(&json!(name).to_string(), value)),
                " ",
            );
            // A page runs an entry that loads nothing as a plain script.
            head += &format!(
                "if (typeof exports === 'object') {{ Object.defineProperty(exports, '__esModule', {{ value: true }}); {own} }}"
            );
        }
        for (index, specifier) in self.dependencies.iter().enumerate() {
            let (import, default) = (format!("__import{index}"), format!("__default{index}"));
            head += &format!("var {import} = require({});", json!(specifier));
            if self.defaults.contains(&index) {
                head += &format!(
                    "var {default} = {import} && {import}.__esModule ? {import} : {{ default: {import} }};"
                );
            }
            if self.stars.contains(&index) {
                let pass_on = define("key", &format!("{import}[key]"));
                head += &format!(
                    "Object.keys({import}).forEach(function (key) {{ if (key !== 'default' && !(key in exports)) {pass_on} }});"
                );
            }
        }
        format!("'use strict'; {head}{}", self.body_with_helper())
    }

    /// A function for the linker. It stops once its exports can be read, unless it awaits.
    pub fn into_function(self) -> String {
        let getters =
            self.exports.iter().map(|(name, value)| format!("[{}, () => {value}]", json!(name)));
        let mut head = format!("{LINKER}.define([{}]);", joined(getters, ", "));
        for index in 0..self.dependencies.len() {
            head += &format!(
                "const __import{index} = {LINKER}.namespaces[{index}], __default{index} = __import{index};"
            );
        }
        let (keyword, pause) =
            if self.awaits { ("async function", "") } else { ("function*", "yield;") };
        format!(
            "{keyword} ({LINKER}) {{ 'use strict'; {head}{pause}{}\n}}",
            self.body_with_helper()
        )
    }

    fn body_with_helper(&self) -> String {
        match self.dependencies.is_empty() {
            true => self.body.clone(),
            false => format!("function {UNBOUND}(value) {{ return value; }}{}", self.body),
        }
    }
}

impl Lowerer<'_> {
    fn member(&mut self, dependency: usize, name: &str) -> String {
        if name != "default" {
            return format!("__import{dependency}[{}]", json!(name));
        }
        self.lowered.defaults.push(dependency);
        format!("__default{dependency}.default")
    }

    fn depend_on(&mut self, declaration: Span, source: &StringLiteral) -> usize {
        self.edits.replace(declaration, ";");
        self.lowered.dependencies.push(source.value.display().to_string());
        self.lowered.dependencies.len() - 1
    }

    fn lower_import(&mut self, statement: &Statement) {
        match statement {
            Statement::ImportDeclaration(import) => {
                let index = self.depend_on(import.span, &import.source);
                for binding in import.specifiers.iter().flatten() {
                    let value = match binding {
                        ImportDeclarationSpecifier::ImportSpecifier(it) => {
                            self.member(index, &it.imported.name())
                        }
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {
                            self.member(index, "default")
                        }
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                            format!("__import{index}")
                        }
                    };
                    self.imports.insert(binding.local().symbol_id(), value);
                }
            }
            Statement::ExportFromDeclaration(export) => {
                let index = self.depend_on(export.span, &export.source);
                for ExportSpecifier { local, exported, .. } in &export.specifiers {
                    let value = self.member(index, &local.name());
                    self.lowered.exports.push((exported.name().to_string(), value));
                }
            }
            Statement::ExportAllDeclaration(export) => {
                let index = self.depend_on(export.span, &export.source);
                match &export.exported {
                    Some(name) => self
                        .lowered
                        .exports
                        .push((name.name().to_string(), format!("__import{index}"))),
                    None => self.lowered.stars.push(index),
                }
            }
            _ => {}
        }
    }

    fn lower_export(&mut self, statement: &Statement) {
        match statement {
            Statement::ExportNamedDeclaration(export) => {
                self.edits.replace(export.span, ";");
                for ExportSpecifier { local, exported, .. } in &export.specifiers {
                    let imported = match local {
                        ModuleExportName::IdentifierReference(name) => self.imported(name),
                        _ => None,
                    };
                    let value = imported.unwrap_or_else(|| local.name().to_string());
                    self.lowered.exports.push((exported.name().to_string(), value));
                }
            }
            Statement::ExportDeclaration(export) => {
                self.edits
                    .replace(Span::new(export.span.start, export.declaration.span().start), ";");
                let names = match &export.declaration {
                    Declaration::VariableDeclaration(all) => all
                        .declarations
                        .iter()
                        .flat_map(|it| it.id.get_binding_identifiers())
                        .collect(),
                    other => Vec::from_iter(other.id()),
                };
                self.lowered
                    .exports
                    .extend(names.iter().map(|it| (it.name.to_string(), it.name.to_string())));
            }
            Statement::ExportDefaultDeclaration(export) => {
                let name = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                        function.id.as_ref()
                    }
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
                    _ => None,
                };
                let (keywords, value) = (
                    Span::new(export.span.start, export.declaration.span().start),
                    export.declaration.span(),
                );
                if name.is_some() {
                    self.edits.replace(keywords, ";");
                } else {
                    // As a property, a function without a name is called `default`, as it should be.
                    self.edits.replace(keywords, format!("const {DEFAULT} = {{ default: "));
                    self.edits.insert(value.end, " }.default;");
                }
                self.lowered
                    .exports
                    .push(("default".into(), name.map_or(DEFAULT, |it| &it.name).into()));
            }
            _ => {}
        }
    }

    fn imported(&self, name: &IdentifierReference) -> Option<String> {
        let symbol = self.parsed.scoping.get_reference(name.reference_id()).symbol_id()?;
        self.imports.get(&symbol).cloned()
    }

    fn is_node_env(&self, read: &StaticMemberExpression) -> bool {
        let Expression::StaticMemberExpression(env) = &read.object else { return false };
        let is_process = |name: &IdentifierReference| {
            name.name == "process" && !self.parsed.scoping.has_binding(name.reference_id())
        };
        (env.property.name == "env" && read.property.name == "NODE_ENV")
            && env.object.get_identifier_reference().is_some_and(is_process)
    }
}

impl<'a> Visit<'a> for Lowerer<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let is_linked = self.destination != Destination::Node;
        match node {
            AstKind::ImportExpression(import) if is_linked => {
                self.edits.replace(
                    Span::sized(import.span.start, "import".len() as u32),
                    format!("{LINKER}.import"),
                );
            }
            AstKind::ImportMeta(meta) if is_linked => {
                self.edits.replace(meta.span, format!("{LINKER}.meta"))
            }
            AstKind::StaticMemberExpression(read)
                if self.destination == Destination::Page && self.is_node_env(read) =>
            {
                self.edits.replace(read.object.span(), format!("{LINKER}.env"));
            }
            AstKind::ObjectProperty(property) if property.shorthand => {
                let name = property.value.get_identifier_reference();
                if let Some(name) = name.filter(|name| self.imported(name).is_some()) {
                    self.edits.insert(name.span.start, format!("{}: ", name.name));
                }
            }
            AstKind::IdentifierReference(name) => {
                if let Some(value) = self.imported(name) {
                    self.edits.replace(name.span, value);
                }
            }
            _ => self.lowered.awaits |= self.functions == 0 && awaits(node),
        }
        self.functions += u32::from(node.is_function_like());
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.functions -= u32::from(node.is_function_like());
    }

    /// A call of an imported function has no `this`. A parenthesis would join it to the line above.
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Expression::Identifier(name) = &call.callee
            && let Some(value) = self.imported(name)
        {
            self.edits.replace(name.span, format!("{UNBOUND}({value})"));
            return self.visit_arguments(&call.arguments);
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_export_named_declaration(&mut self, _: &ExportNamedDeclaration<'a>) {}
}
