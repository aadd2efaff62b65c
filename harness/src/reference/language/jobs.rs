//! Rewrites `await`, async generators and `for await`, so that each takes V8's number of promise
//! jobs under the profile's rules. The helpers are in `lib/await.js` and its neighbours.

use super::{helper, refusal};
use crate::program::Edits;
use crate::reference::rules::{AwaitNative, LanguageRules};
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

pub(super) fn rewrite(program: &Program<'_>, rules: LanguageRules, edits: &mut Edits) {
    let wraps = rules.await_native == AwaitNative::ThreeJobs;
    Rewriter { edits, wraps, scope: Scope::default(), labelled: None }.visit_program(program);
}

pub(super) fn has_async_generators(program: &Program<'_>) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn enter_node(&mut self, node: AstKind<'a>) {
            self.0 |= matches!(node, AstKind::Function(function) if is_async_generator(function));
        }
    }
    let mut finder = Finder(false);
    finder.visit_program(program);
    finder.0
}

#[derive(Clone, Copy, Default)]
struct Scope {
    /// The innermost function is an async generator.
    is_async_generator: bool,
    /// `super` would be that of an async generator, which moves into a function of its own.
    hides_super: bool,
}

struct Rewriter<'e> {
    edits: &'e mut Edits,
    wraps: bool,
    scope: Scope,
    /// Where the last labelled statement starts, and where its first label does.
    labelled: Option<(u32, u32)>,
}

fn is_async_generator(function: &Function<'_>) -> bool {
    function.r#async && function.generator
}

impl Rewriter<'_> {
    /// The text that opens an `await` here; `))` closes it. It starts with a word, so that it
    /// cannot continue a line that ends without a semicolon.
    fn await_opener(&self) -> String {
        if self.scope.is_async_generator {
            format!("{0}.resumed(yield {0}.awaited(", helper("async-generator"))
        } else if self.wraps {
            format!("await ({}.awaitable(", helper("await"))
        } else {
            "await ((".into()
        }
    }

    fn within(&mut self, scope: Scope, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, scope);
        visit(self);
        self.scope = outer;
    }

    /// Drops `async *` from before a method's key.
    fn plain_method(&mut self, start: u32, key: &PropertyKey<'_>, prefix: &str) {
        let bracket = if key.is_computed() { "[" } else { "" };
        self.edits.replace(Span::new(start, key.span().start), format!("{prefix}{bracket}"));
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    /// An async generator becomes a plain function that hands a synchronous generator, with the
    /// same parameters and body, to the helper.
    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if !is_async_generator(function) {
            return self
                .within(Scope::default(), |this| walk::walk_function(this, function, flags));
        }
        let parameters = function.params.span.start;
        // A method's span starts at its parameters.
        if function.span.start < parameters {
            let name = function.id.as_ref().map_or(parameters, |id| id.span.start);
            self.edits.replace(Span::new(function.span.start, name), "function ");
        }
        let required = function.params.items.iter().take_while(|item| item.initializer.is_none());
        let stand_ins: String =
            required.enumerate().map(|(n, _)| format!("__loopdiff{n},")).collect();
        let strict = if function.has_use_strict_directive() { "'use strict';" } else { "" };
        let start = helper("async-generator");
        self.edits.insert(
            parameters,
            format!("({stand_ins}) {{{strict} return {start}.start(new.target, function* "),
        );
        let scope = Scope { is_async_generator: true, hides_super: true };
        self.within(scope, |this| walk::walk_function(this, function, flags));
        self.edits.insert(function.span.end, ".apply(this, arguments)); }");
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let scope = Scope { is_async_generator: false, ..self.scope };
        self.within(scope, |this| walk::walk_arrow_function_expression(this, arrow));
    }

    fn visit_method_definition(&mut self, method: &MethodDefinition<'a>) {
        if is_async_generator(&method.value) {
            let prefix = if method.r#static { "; static " } else { "; " };
            self.plain_method(method.span.start, &method.key, prefix);
        }
        walk::walk_method_definition(self, method);
    }

    fn visit_object_method_property(&mut self, method: &ObjectMethodProperty<'a>) {
        if is_async_generator(&method.value) {
            self.plain_method(method.span.start, &method.key, "");
        }
        walk::walk_object_method_property(self, method);
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        // The text of a direct `eval` would not be rewritten as part of the generator.
        if self.scope.hides_super && name.name == "eval" {
            self.edits
                .insert(name.span.start, format!("{} ||", refusal("eval in an async generator")));
        }
    }

    fn visit_super(&mut self, keyword: &Super) {
        if self.scope.hides_super {
            self.edits.replace(keyword.span, refusal("super in an async generator"));
        }
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        if declaration.kind.is_await_using() && (self.wraps || self.scope.is_async_generator) {
            let keywords =
                Span::new(declaration.span.start, declaration.declarations[0].span.start);
            self.edits
                .replace(keywords, format!("const __loopdiffUsing = {}, ", refusal("await using")));
        }
        walk::walk_variable_declaration(self, declaration);
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        if !self.wraps && !self.scope.is_async_generator {
            return walk::walk_await_expression(self, expression);
        }
        let keyword = Span::sized(expression.span.start, "await".len() as u32);
        self.edits.replace(keyword, self.await_opener());
        walk::walk_await_expression(self, expression);
        self.edits.insert(expression.span.end, "))");
    }

    fn visit_yield_expression(&mut self, expression: &YieldExpression<'a>) {
        let delegates = expression.delegate && self.scope.is_async_generator;
        let Some(argument) = expression.argument.as_ref().filter(|_| delegates) else {
            return walk::walk_yield_expression(self, expression);
        };
        let opener = format!("yield {}.delegated(", helper("async-generator"));
        self.edits.replace(Span::new(expression.span.start, argument.span().start), opener);
        self.visit_expression(argument);
        self.edits.insert(expression.span.end, ")");
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        if !self.scope.is_async_generator {
            return walk::walk_return_statement(self, statement);
        }
        let keyword_end = statement.span.start + "return".len() as u32;
        let Some(argument) = &statement.argument else {
            let nothing = format!("return {}.NOTHING;", helper("async-generator"));
            return self.edits.replace(statement.span, nothing);
        };
        let opener = format!(" {0}.returned(yield {0}.awaited((", helper("async-generator"));
        self.edits.insert(keyword_end, opener);
        self.visit_expression(argument);
        self.edits.insert(argument.span().end, ")))");
    }

    fn visit_labeled_statement(&mut self, statement: &LabeledStatement<'a>) {
        let earlier = self.labelled.filter(|&(start, _)| start == statement.span.start);
        let first_label = earlier.map_or(statement.span.start, |(_, first)| first);
        self.labelled = Some((statement.body.span().start, first_label));
        walk::walk_labeled_statement(self, statement);
    }

    /// The loop becomes a synchronous one over a single item, inside a loop that awaits each item.
    /// The inner loop keeps the labels, the binding and the body, and tells the helper when
    /// `break`, `return` or an exception leaves it.
    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        if !statement.r#await {
            return walk::walk_for_of_statement(self, statement);
        }
        const LOOP: &str = "__loopdiffLoop";
        let wait = self.await_opener();
        let start = statement.span.start;
        let labels = self.labelled.filter(|&(at, _)| at == start).map_or(start, |(_, first)| first);
        let state = helper("for-await");
        self.edits
            .insert(labels, format!("for (const {LOOP} = {state}.loop(); {LOOP}.goesOn;) try {{ "));
        self.edits.replace(Span::new(start, statement.left.span().start), "for (");
        self.visit_for_statement_left(&statement.left);
        let iterable = statement.right.span();
        let next = format!(" {LOOP}.item({wait}{LOOP}.next({LOOP}.isOpen || {LOOP}.open(");
        self.edits.insert(iterable.start, next);
        self.visit_expression(&statement.right);
        self.edits.insert(iterable.end, ")))))");
        self.visit_statement(&statement.body);
        let closing = format!(
            " }} catch (error) {{ {LOOP}.threw = true; throw error; }} finally {{ \
             try {{ if ({LOOP}.startClosing()) {LOOP}.closed({wait}{LOOP}.closing))); }} \
             catch (error) {{ if (!{LOOP}.threw) throw error; }} }}"
        );
        self.edits.insert(statement.span.end, closing);
    }
}
