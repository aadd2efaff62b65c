//! Marks busy-wait loops and, where needed, `await`s in the source. Lines keep their numbers.
//!
//! A clock reading inside a busy-wait only decides when the loop ends, so it need not branch. That
//! holds if the loop does nothing else that the program can see later.

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AwaitExpression, BindingIdentifier, CallExpression, Expression, ForStatementInit, Function,
    IdentifierReference, LabeledStatement, NewExpression, SimpleAssignmentTarget, Statement,
    VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::{scope::ScopeFlags, symbol::SymbolId};

const CLOCKS: [&str; 3] = ["Date", "performance", "hrtime"];
const PURE_CALLS: [&str; 3] = ["Math.", "Number", "BigInt"];

pub(super) fn instrument(source: String, marks_awaits: bool) -> String {
    let reads_clock = CLOCKS.iter().any(|clock| source.contains(clock));
    if !(reads_clock || marks_awaits) {
        return source;
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, &source, SourceType::script()).parse();
    let semantic = SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic;
    let mut marker = Marker {
        source: &source,
        semantic: &semantic,
        reads_clock,
        marks_awaits,
        insertions: Vec::new(),
    };
    marker.visit_program(&parsed.program);

    marker.insertions.sort_by_key(|&(offset, _)| offset);
    let (mut marked, mut copied) = (String::new(), 0);
    for (offset, text) in marker.insertions {
        marked.extend([&source[copied..offset as usize], &text]);
        copied = offset as usize;
    }
    marked + &source[copied..]
}

struct Marker<'s, 'a> {
    source: &'s str,
    semantic: &'s Semantic<'a>,
    reads_clock: bool,
    marks_awaits: bool,
    insertions: Vec<(u32, String)>,
}

/// What a piece of code does.
struct Survey<'s, 'a> {
    source: &'s str,
    semantic: &'s Semantic<'a>,
    reads_clock: bool,
    calls_others: bool,
    /// Whether it awaits, holds a function or assigns to anything but a declared variable.
    is_opaque: bool,
    /// The variables that it declares or assigns to.
    writes: Vec<SymbolId>,
}

impl Survey<'_, '_> {
    fn note_call(&mut self, callee: &Expression) {
        let text = callee.span().source_text(self.source);
        if CLOCKS.iter().any(|clock| text.contains(clock)) {
            self.reads_clock = true;
        } else if !PURE_CALLS.iter().any(|pure| text.starts_with(pure)) {
            self.calls_others = true;
        }
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.semantic.scoping().get_reference(name.reference_id()).symbol_id()
    }

    /// Whether nothing that it writes is read outside `region`.
    fn is_private_to(&self, region: Span) -> bool {
        let uses = self.writes.iter().flat_map(|&symbol| self.semantic.symbol_references(symbol));
        let mut reads = uses.filter(|reference| reference.is_read());
        !self.is_opaque
            && reads
                .all(|reference| region.contains_inclusive(self.semantic.reference_span(reference)))
    }
}

impl<'a> Visit<'a> for Survey<'_, 'a> {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.note_call(&call.callee);
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, call: &NewExpression<'a>) {
        self.note_call(&call.callee);
        walk::walk_new_expression(self, call);
    }

    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name)
                if self.symbol(name).is_some() =>
            {
                self.writes.extend(self.symbol(name));
            }
            _ => self.is_opaque = true,
        }
    }

    fn visit_binding_identifier(&mut self, name: &BindingIdentifier<'a>) {
        self.writes.push(name.symbol_id());
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        use Expression::{ArrowFunctionExpression, AwaitExpression, YieldExpression};
        self.is_opaque |= matches!(
            expression,
            AwaitExpression(_) | YieldExpression(_) | ArrowFunctionExpression(_)
        );
        walk::walk_expression(self, expression);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {
        self.is_opaque = true;
    }
}

impl<'s, 'a> Marker<'s, 'a> {
    fn survey(&self, visit: impl FnOnce(&mut Survey<'s, 'a>)) -> Survey<'s, 'a> {
        let Self { source, semantic, .. } = *self;
        let mut survey = Survey {
            source,
            semantic,
            reads_clock: false,
            calls_others: false,
            is_opaque: false,
            writes: Vec::new(),
        };
        visit(&mut survey);
        survey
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

    /// Whether a declaration takes a reading for the busy-wait that ends `region` alone; none if its
    /// variables are used elsewhere.
    fn takes_own_reading(
        &self,
        declaration: &VariableDeclaration<'a>,
        region: Span,
    ) -> Option<bool> {
        let survey = self.survey(|survey| survey.visit_variable_declaration(declaration));
        survey.is_private_to(region).then_some(survey.reads_clock || survey.calls_others)
    }

    /// Marks a busy-wait, together with those declarations before it that only set its deadline.
    fn mark_wait(&mut self, wait: &Statement<'a>, before: &[Statement<'a>]) {
        let span = wait.span();
        let mut own_start = match wait {
            Statement::ForStatement(found) => match &found.init {
                Some(ForStatementInit::VariableDeclaration(head))
                    if self.takes_own_reading(head, span) == Some(true) =>
                {
                    Some(span.start)
                }
                _ => None,
            },
            _ => None,
        };
        for earlier in before.iter().rev() {
            let Statement::VariableDeclaration(declaration) = earlier else { break };
            let is_reading = self.takes_own_reading(declaration, earlier.span().merge(span));
            if own_start.is_some() || is_reading.is_none() {
                break;
            }
            own_start = (is_reading == Some(true)).then_some(earlier.span().start);
        }
        match own_start.filter(|&start| start < span.start) {
            Some(start) => self.insertions.extend([
                (start, ";__loopdiff.beginWait(true);".into()),
                (span.start, ";try {".into()),
            ]),
            None => self.insertions.push((
                span.start,
                format!("try {{ __loopdiff.beginWait({});", own_start.is_some()),
            )),
        }
        self.insertions.push((span.end, "} finally { __loopdiff.endWait(); }".into()));
    }

    fn visit_after(&mut self, statement: &Statement<'a>, before: &[Statement<'a>]) {
        if self.reads_clock && self.is_busy_wait(statement) {
            self.mark_wait(statement, before);
        } else {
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

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        let marks = self.marks_awaits;
        self.insertions.extend(
            marks.then(|| {
                (expression.span.start, " __loopdiff.resume(__loopdiff.suspend(), ".into())
            }),
        );
        walk::walk_await_expression(self, expression);
        self.insertions.extend(marks.then(|| (expression.span.end, ")".into())));
    }
}
