//! Marks places in the source for the engine. Lines keep their numbers.
//!
//! Arithmetic on clock readings becomes calls of `lib/readings.js`, which puts off giving them a
//! value. Waits for the clock are marked, and for a trace so is each `await`.

mod flow;
mod survey;
mod waits;

use crate::program::{Edits, with_room};
use flow::Flow;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::scope::ScopeFlags;

const READINGS: &str = "__loopdiff.readings";

pub(super) fn instrument(source: String, marks_awaits: bool) -> String {
    let edits = with_room(&source, || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &source, SourceType::script()).parse();
        let semantic =
            SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic;
        if !marks_awaits && !semantic.nodes().iter().any(|node| flow::is_source(node.kind())) {
            return Edits::default();
        }
        let mut marker = Marker {
            semantic: &semantic,
            flow: Flow::of(&semantic),
            marks_awaits,
            returns_lazily: false,
            turn: None,
            edits: Edits::default(),
        };
        marker.visit_program(&parsed.program);
        marker.edits
    });
    edits.unwrap_or_default().apply(&source)
}

/// Whether a source has a member or a key named `yield`, as one that uses `scheduler.yield` does.
pub(super) fn names_yield(source: &str) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn visit_identifier_name(&mut self, name: &IdentifierName<'a>) {
            self.0 |= name.name == "yield";
        }

        fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
            self.0 |= text.value == "yield";
        }
    }
    let mut finder = Finder(false);
    let _ = with_room(source, || {
        finder.visit_program(
            &Parser::new(&Allocator::default(), source, SourceType::unambiguous()).parse().program,
        );
    });
    finder.0
}

struct Marker<'s, 'a> {
    semantic: &'s Semantic<'a>,
    flow: Flow<'s, 'a>,
    marks_awaits: bool,
    /// Whether the innermost function's result is lazy.
    returns_lazily: bool,
    /// The body of the wait that is being visited, and the statement that must end it.
    turn: Option<(Span, String)>,
    edits: Edits,
}

impl<'a> Marker<'_, 'a> {
    /// Makes what `visit` visits the arguments of a function of `lib/readings.js`.
    fn within(&mut self, function: &str, span: Span, visit: impl FnOnce(&mut Self)) {
        self.edits.insert(span.start, format!(" {READINGS}.{function}("));
        visit(self);
        self.edits.insert(span.end, ")");
    }

    fn operate(&mut self, binary: &BinaryExpression<'a>) {
        self.within("operate", binary.span, |this| {
            this.visit_lazily(&binary.left);
            let between = Span::new(binary.left.span().end, binary.right.span().start);
            this.edits.replace(between, format!(", '{}', ", binary.operator.as_str()));
            this.visit_lazily(&binary.right);
        });
    }

    /// Has `lib/readings.js` choose between the callee and its lazy form.
    fn call_lazily(&mut self, call: &CallExpression<'a>) {
        self.within("callee", call.callee.span(), |this| match &call.callee {
            Expression::StaticMemberExpression(method) => {
                this.visit_lazily(&method.object);
                let name = Span::new(method.object.span().end, method.span.end);
                this.edits.replace(name, format!(", '{}'", method.property.name));
            }
            other => this.visit_expression(other),
        });
        call.arguments.iter().for_each(|argument| self.visit_argument_as(argument, true));
    }

    fn visit_argument_as(&mut self, argument: &Argument<'a>, may_be_lazy: bool) {
        match argument.as_expression().filter(|_| may_be_lazy) {
            Some(value) => self.visit_lazily(value),
            None => self.visit_argument(argument),
        }
    }

    /// Visits an expression in a place that can take a reading without a value.
    fn visit_lazily(&mut self, expression: &Expression<'a>) {
        if !self.flow.is_lazy(expression) {
            return walk::walk_expression(self, expression);
        }
        match expression {
            Expression::ParenthesizedExpression(inner) => self.visit_lazily(&inner.expression),
            Expression::NewExpression(new) => {
                self.edits.replace(new.span, format!(" {READINGS}.newDate(Date)"));
            }
            Expression::CallExpression(call) if self.flow.is_lazy_built_in(call) => {
                self.call_lazily(call);
            }
            Expression::BinaryExpression(binary) => self.operate(binary),
            Expression::UnaryExpression(plus) => self.within("plus", plus.span, |this| {
                this.edits.replace(Span::sized(plus.span.start, 1), "");
                this.visit_lazily(&plus.argument);
            }),
            Expression::AssignmentExpression(assignment) => self.visit_lazily(&assignment.right),
            Expression::TemplateLiteral(text) => {
                self.edits.insert(text.span.start, format!(" {READINGS}.template"));
                text.expressions.iter().for_each(|part| self.visit_lazily(part));
            }
            Expression::ComputedMemberExpression(member) => {
                self.within("indexed", member.object.span(), |this| {
                    this.visit_lazily(&member.object)
                });
            }
            _ => walk::walk_expression(self, expression),
        }
    }

    fn visit_after(&mut self, statement: &Statement<'a>, before: &[Statement<'a>]) {
        let span = statement.span();
        let end_of_turn = self.turn.take_if(|(body, _)| *body == span).map(|(_, end)| end);
        if end_of_turn.is_some() {
            self.edits.insert(span.start, "{");
        }
        if let Some(start) = self.start_of_private_wait(statement, before) {
            self.mark_private_wait(start, span, |this| walk::walk_statement(this, statement));
        } else {
            self.visit_unlabelled(statement);
        }
        end_of_turn.into_iter().for_each(|end| self.edits.insert(span.end, end + "}"));
    }

    fn visit_unlabelled(&mut self, statement: &Statement<'a>) {
        if let Some(turn) = self.end_of_turn(statement) {
            self.turn = Some(turn);
        }
        walk::walk_statement(self, statement);
    }

    fn in_function(&mut self, span: Span, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.returns_lazily, self.flow.has_lazy_result(span));
        visit(self);
        self.returns_lazily = outer;
    }
}

impl<'a> Visit<'a> for Marker<'_, 'a> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        // A wait begins ahead of the declarations before it, so those marks are made first.
        for (index, statement) in statements.iter().enumerate() {
            let start = self.start_of_private_wait(statement, &statements[..index]);
            if let Some(start) = start.filter(|&start| start < statement.span().start) {
                self.edits.insert(start, ";__loopdiff.beginWait();");
            }
        }
        for (index, statement) in statements.iter().enumerate() {
            self.visit_after(statement, &statements[..index]);
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.visit_after(statement, &[]);
    }

    fn visit_labeled_statement(&mut self, labeled: &LabeledStatement<'a>) {
        // A `try` between a label and its loop would break `continue`.
        self.visit_unlabelled(&labeled.body);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.flow.is_lazy(expression) {
            self.within("force", expression.span(), |this| this.visit_lazily(expression));
        } else {
            walk::walk_expression(self, expression);
        }
    }

    fn visit_expression_statement(&mut self, statement: &ExpressionStatement<'a>) {
        self.visit_lazily(&statement.expression);
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        let compares = binary.operator.is_compare() || binary.operator.is_equality();
        if compares && (self.flow.is_lazy(&binary.left) || self.flow.is_lazy(&binary.right)) {
            self.operate(binary);
        } else {
            walk::walk_binary_expression(self, binary);
        }
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        match &variable.init {
            Some(value) if self.flow.takes_binding(&variable.id) && self.flow.is_lazy(value) => {
                if variable.id.is_binding_identifier() {
                    self.visit_lazily(value);
                } else {
                    self.within("indexed", value.span(), |this| this.visit_lazily(value));
                }
            }
            _ => walk::walk_variable_declarator(self, variable),
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if let Expression::Identifier(name) = &property.value
            && property.shorthand
            && self.flow.is_lazy(&property.value)
        {
            self.edits.insert(property.span.start, format!("{}:", name.name));
        }
        walk::walk_object_property(self, property);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        // A call there would become the constructor.
        let is_wrapped = self.flow.is_lazy(&new.callee);
        self.edits.insert(new.callee.span().start, if is_wrapped { "(" } else { "" });
        self.visit_expression(&new.callee);
        self.edits.insert(new.callee.span().end, if is_wrapped { ")" } else { "" });
        self.visit_arguments(&new.arguments);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.in_function(function.span, |this| walk::walk_function(this, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.in_function(arrow.span, |this| {
            let Some(result) = arrow.get_expression() else {
                return walk::walk_arrow_function_expression(this, arrow);
            };
            this.visit_formal_parameters(&arrow.params);
            if this.returns_lazily {
                this.visit_lazily(result)
            } else {
                this.visit_expression(result)
            }
        });
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        match &statement.argument {
            Some(result) if self.returns_lazily => self.visit_lazily(result),
            _ => walk::walk_return_statement(self, statement),
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(around) = self.around_requeue(call) {
            self.edits.insert(call.span.start, around);
            return self.edits.insert(call.span.end, ")");
        }
        let may_print = matches!(&call.callee, Expression::StaticMemberExpression(method)
            if !call.optional && !method.optional && method.object.is_specific_id("console"));
        if may_print && self.flow.has_lazy_argument(call) {
            return self.call_lazily(call);
        }
        match &call.callee {
            // An element that is called needs its object.
            Expression::ComputedMemberExpression(member) => {
                self.visit_computed_member_expression(member);
            }
            callee => self.visit_expression(callee),
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            self.visit_argument_as(argument, self.flow.takes_argument(call, index));
        }
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        if !self.marks_awaits {
            return walk::walk_await_expression(self, expression);
        }
        let keyword = Span::sized(expression.span.start, "await".len() as u32);
        self.edits.replace(keyword, " __loopdiff.resume(__loopdiff.held = __loopdiff.suspend(");
        walk::walk_await_expression(self, expression);
        self.edits.insert(expression.span.end, "), await __loopdiff.held.value)");
    }
}
