//! What a source asks to load, by its syntax tree.

use super::Parsed;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

/// How a source asks for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Via {
    /// `require` or `require.resolve`.
    Require,
    /// An `import` or `export` declaration, or `import()`.
    Import,
}

/// One request for a module whose name is written out.
#[derive(Clone, Debug)]
pub struct Request {
    /// The name, such as `./queue.js` or `p-limit`.
    pub specifier: String,
    /// How it is asked for.
    pub via: Via,
    /// The name's place, with its quotes.
    pub span: Span,
    /// Whether running the source always makes the request, and never catches its failure.
    pub is_certain: bool,
    /// The exports that it imports by name.
    pub names: Vec<String>,
}

/// What one source asks for.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Its requests, in the order of the source.
    pub requests: Vec<Request>,
    /// Whether it also requests a module whose name it computes.
    pub computes_a_request: bool,
    /// Whether it has an `import` or `export` declaration.
    pub declares_a_module: bool,
    /// Whether only an ES module can run it: it has `import.meta` or a top-level `await`.
    pub needs_to_be_a_module: bool,
    /// Its strings, any of which may name a file, and whether each may go on in computed text.
    pub strings: Vec<(String, bool)>,
}

struct Surveyor<'a> {
    survey: Survey,
    scoping: &'a oxc_semantic::Scoping,
    /// How many functions, branches and `try` blocks lie around the node.
    guards: u32,
    functions: u32,
}

impl Survey {
    pub(super) fn of(parsed: &Parsed) -> Self {
        let mut surveyor =
            Surveyor { survey: Self::default(), scoping: &parsed.scoping, guards: 0, functions: 0 };
        surveyor.visit_program(parsed.program);
        surveyor.survey
    }
}

fn is_guard(node: AstKind) -> bool {
    use AstKind::*;
    node.is_function_like()
        || node.is_iteration_statement()
        || matches!(node, IfStatement(_) | TryStatement(_) | SwitchStatement(_) | Class(_))
        || matches!(node, ConditionalExpression(_) | LogicalExpression(_) | ReturnStatement(_))
}

fn written_out<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression {
        Expression::StringLiteral(text) => text.value.as_str(),
        Expression::TemplateLiteral(text) => text.single_quasi()?.as_str(),
        _ => None,
    }
}

impl Surveyor<'_> {
    fn declared(&mut self, source: &StringLiteral, names: Vec<String>) {
        let (specifier, span) = (source.value.display().to_string(), source.span);
        self.survey.requests.push(Request {
            specifier,
            via: Via::Import,
            span,
            is_certain: true,
            names,
        });
    }

    fn called(&mut self, name: &Expression, via: Via, is_certain: bool) {
        let Some(specifier) = written_out(name) else {
            self.survey.computes_a_request = true;
            return;
        };
        let (specifier, span) = (specifier.into(), name.span());
        self.survey.requests.push(Request { specifier, via, span, is_certain, names: Vec::new() });
    }

    fn call(&mut self, call: &CallExpression) {
        let first = call.arguments.first().and_then(Argument::as_expression);
        let is_resolve = call.callee.is_specific_member_access("require", "resolve");
        match (&call.callee, first) {
            (Expression::Identifier(callee), Some(name)) if callee.name == "require" => {
                // One that the source declares may be `createRequire`'s, or a bundle's own.
                let is_nodes = !self.scoping.has_binding(callee.reference_id());
                self.called(name, Via::Require, is_nodes && self.guards == 0);
            }
            (_, Some(name)) if is_resolve => self.called(name, Via::Require, false),
            _ => {}
        }
        // As in `path.join(__dirname, '..', 'fixtures', name)`.
        let arguments = call.arguments.iter().map(|it| it.as_expression().and_then(written_out));
        let parts: Vec<_> = arguments.skip_while(Option::is_none).map_while(|part| part).collect();
        self.survey.strings.extend((parts.len() > 1).then(|| (parts.join("/"), false)));
    }
}

impl<'a> Visit<'a> for Surveyor<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.survey.declares_a_module |= node.is_module_declaration();
        match node {
            AstKind::ImportDeclaration(import) => {
                let names = import.specifiers.iter().flatten().filter_map(|it| match it {
                    ImportDeclarationSpecifier::ImportSpecifier(it) => {
                        Some(it.imported.name().to_string())
                    }
                    ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".into()),
                    ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
                });
                self.declared(&import.source, names.collect());
            }
            AstKind::ExportFromDeclaration(export) => {
                let names = export.specifiers.iter().map(|it| it.local.name().to_string());
                self.declared(&export.source, names.collect());
            }
            AstKind::ExportAllDeclaration(export) => self.declared(&export.source, Vec::new()),
            AstKind::ImportExpression(import) => self.called(&import.source, Via::Import, false),
            AstKind::CallExpression(call) => self.call(call),
            AstKind::ImportMeta(_) => self.survey.needs_to_be_a_module = true,
            AstKind::StringLiteral(text) => {
                self.survey.strings.push((text.value.display().to_string(), false))
            }
            AstKind::TemplateElement(text) => {
                self.survey.strings.push((text.value.raw.to_string(), !text.tail))
            }
            AstKind::BinaryExpression(sum) => {
                let last = match &sum.left {
                    Expression::BinaryExpression(inner) => &inner.right,
                    left => left,
                };
                self.survey.strings.extend(written_out(last).map(|text| (text.into(), true)));
            }
            _ => self.survey.needs_to_be_a_module |= self.functions == 0 && awaits(node),
        }
        self.guards += u32::from(is_guard(node));
        self.functions += u32::from(node.is_function_like());
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.guards -= u32::from(is_guard(node));
        self.functions -= u32::from(node.is_function_like());
    }
}

/// Whether the node suspends the function or module around it.
pub(super) fn awaits(node: AstKind) -> bool {
    match node {
        AstKind::ForOfStatement(statement) => statement.r#await,
        _ => matches!(node, AstKind::AwaitExpression(_)),
    }
}
