//! Marks places in the source for the engine. Lines keep their numbers.
//!
//! A clock reading makes the search branch over its values, except in two places that are marked
//! here. In a busy-wait it only decides when the loop ends. And one that is only printed leaves no
//! trace in the program, so values that print the same lead to the same state.

mod survey;

use crate::program::Edits;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AwaitExpression, CallExpression, Expression, ForStatementInit, LabeledStatement, Statement,
    VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use survey::{CLOCKS, Survey};

const PRINTERS: [&str; 4] = ["console.log", "console.info", "console.warn", "console.error"];

/// How far back a reading is looked for.
const MAX_DECLARATIONS: usize = 8;

pub(super) fn instrument(source: String, marks_awaits: bool) -> String {
    let reads_clock = CLOCKS.iter().any(|clock| source.contains(clock));
    if !(reads_clock || marks_awaits) {
        return source;
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, &source, SourceType::script()).parse();
    let semantic = SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic;
    let mut marker =
        Marker { semantic: &semantic, reads_clock, marks_awaits, edits: Edits::default() };
    marker.visit_program(&parsed.program);
    marker.edits.apply(&source)
}

struct Marker<'s, 'a> {
    semantic: &'s Semantic<'a>,
    reads_clock: bool,
    marks_awaits: bool,
    edits: Edits,
}

impl<'s, 'a> Marker<'s, 'a> {
    fn survey(&self, visit: impl FnOnce(&mut Survey<'s, 'a>)) -> Survey<'s, 'a> {
        Survey::of(self.semantic, visit)
    }

    fn is_busy_wait(&self, statement: &Statement<'a>) -> bool {
        let body = match statement {
            Statement::WhileStatement(found) => &found.body,
            Statement::DoWhileStatement(found) => &found.body,
            Statement::ForStatement(found) => &found.body,
            _ => return false,
        };
        let whole = self.survey(|survey| survey.visit_statement(statement));
        // A call in the loop's head may be a helper that reads the clock; the engine checks the rest.
        let may_read = whole.reads_clock || whole.calls_others;
        may_read
            && whole.is_private_to(statement.span())
            && !self.survey(|survey| survey.visit_statement(body)).calls_others
    }

    /// Whether a declaration takes a reading for the statement that ends `region` alone; none if its
    /// variables are used elsewhere.
    fn takes_own_reading(
        &self,
        declaration: &VariableDeclaration<'a>,
        region: Span,
        allows_calls: bool,
    ) -> Option<bool> {
        let survey = self.survey(|survey| survey.visit_variable_declaration(declaration));
        let is_own = survey.is_private_to(region) && (allows_calls || !survey.calls_others);
        is_own.then_some(survey.reads_clock || survey.calls_others)
    }

    /// Where the declaration starts that takes a reading just before `user`, and for it alone.
    fn own_reading_before(
        &self,
        user: Span,
        before: &[Statement<'a>],
        allows_calls: bool,
    ) -> Option<u32> {
        let declarations = before.iter().rev().map_while(|earlier| match earlier {
            Statement::VariableDeclaration(declaration) => Some((
                declaration.span.start,
                self.takes_own_reading(declaration, declaration.span.merge(user), allows_calls)?,
            )),
            _ => None,
        });
        declarations
            .take(MAX_DECLARATIONS)
            .find_map(|(start, is_reading)| is_reading.then_some(start))
    }

    /// Marks a console call whose arguments have no effect, if it or a declaration before it reads the clock.
    fn mark_print(&mut self, call: &CallExpression<'a>, before: &[Statement<'a>]) -> bool {
        if !self.reads_clock
            || !PRINTERS.contains(&call.callee.span().source_text(self.semantic.source_text()))
        {
            return false;
        }
        let arguments = self.survey(|survey| survey.visit_arguments(&call.arguments));
        if arguments.calls_others || !arguments.is_private_to(call.span) {
            return false;
        }
        match self.own_reading_before(call.span, before, false) {
            Some(start) => {
                self.edits.insert(start, ";__loopdiff.beginPrint();");
                self.edits.insert(call.span.start, " __loopdiff.endPrint(");
            }
            None if arguments.reads_clock => {
                self.edits.insert(call.span.start, " __loopdiff.endPrint(__loopdiff.beginPrint(), ")
            }
            None => return false,
        }
        self.edits.insert(call.span.end, ")");
        true
    }

    /// Marks a busy-wait, together with those declarations before it that only set its deadline.
    fn mark_wait(&mut self, wait: &Statement<'a>, before: &[Statement<'a>]) {
        let span = wait.span();
        let starts_in_head = matches!(wait, Statement::ForStatement(found) if matches!(
            &found.init,
            Some(ForStatementInit::VariableDeclaration(head)) if self.takes_own_reading(head, span, true) == Some(true)
        ));
        let own_start = if starts_in_head {
            Some(span.start)
        } else {
            self.own_reading_before(span, before, true)
        };
        match own_start.filter(|&start| start < span.start) {
            Some(start) => {
                self.edits.insert(start, ";__loopdiff.beginWait(true);");
                self.edits.insert(span.start, ";try {");
            }
            None => self.edits.insert(
                span.start,
                format!("try {{ __loopdiff.beginWait({});", own_start.is_some()),
            ),
        }
        self.edits.insert(span.end, "} finally { __loopdiff.endWait(); }");
    }

    fn visit_after(&mut self, statement: &Statement<'a>, before: &[Statement<'a>]) {
        if self.reads_clock && self.is_busy_wait(statement) {
            return self.mark_wait(statement, before);
        }
        let is_marked_print = matches!(statement, Statement::ExpressionStatement(found) if matches!(&found.expression, Expression::CallExpression(call) if self.mark_print(call, before)));
        if !is_marked_print {
            walk::walk_statement(self, statement);
        }
    }
}

impl<'a> Visit<'a> for Marker<'_, 'a> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        for (index, statement) in statements.iter().enumerate() {
            self.visit_after(statement, &statements[..index]);
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.visit_after(statement, &[]);
    }

    fn visit_labeled_statement(&mut self, labeled: &LabeledStatement<'a>) {
        // A `try` between a label and its loop would break `continue`.
        walk::walk_statement(self, &labeled.body);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if !self.mark_print(call, &[]) {
            walk::walk_call_expression(self, call);
        }
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        if !self.marks_awaits {
            return walk::walk_await_expression(self, expression);
        }
        self.edits.insert(expression.span.start, " __loopdiff.resume(__loopdiff.suspend(), ");
        walk::walk_await_expression(self, expression);
        self.edits.insert(expression.span.end, ")");
    }
}
