//! Marks code that does nothing but wait for the clock, so that its turns need not be run.

use super::survey::{Survey, function_of, names_of, returns_directly, symbol_of};
use super::{Marker, READINGS};
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

/// How far back a reading is looked for.
const MAX_DECLARATIONS: usize = 8;

fn body_of<'l, 'a>(repeat: &'l Statement<'a>) -> Option<&'l Statement<'a>> {
    match repeat {
        Statement::WhileStatement(found) => Some(&found.body),
        Statement::DoWhileStatement(found) => Some(&found.body),
        Statement::ForStatement(found) => Some(&found.body),
        _ => None,
    }
}

/// The start of a call that says that a turn is over. It gives its last argument.
fn again(kind: &str, site: Span, counters: &[&str]) -> String {
    let count = |name| format!("{name} = {READINGS}.counted({name}), ");
    format!(
        " {READINGS}.again('{kind}', {}, {}",
        site.start,
        String::from_iter(counters.iter().map(count))
    )
}

impl<'s, 'a> Marker<'s, 'a> {
    fn survey_loop(&self, repeat: &Statement<'a>, skips_exits: bool) -> Survey<'s, 'a> {
        Survey::of(self.semantic, |survey| {
            survey.skips_exits = skips_exits;
            oxc_ast_visit::walk::walk_statement(survey, repeat);
        })
    }

    /// Whether a declaration takes a reading; none if its variables are used outside `region`.
    fn takes_own_reading(
        &self,
        declaration: &VariableDeclaration<'a>,
        region: Span,
    ) -> Option<bool> {
        let survey =
            Survey::of(self.semantic, |survey| survey.visit_variable_declaration(declaration));
        survey.is_private_to(region).then_some(survey.reads_clock)
    }

    /// Where the declaration starts that takes a reading for this loop alone.
    fn own_start(&self, repeat: &Statement<'a>, before: &[Statement<'a>]) -> Option<u32> {
        let span = repeat.span();
        if let Statement::ForStatement(found) = repeat
            && let Some(ForStatementInit::VariableDeclaration(head)) = &found.init
            && self.takes_own_reading(head, span) == Some(true)
        {
            return Some(span.start);
        }
        let declarations = before.iter().rev().map_while(|earlier| match earlier {
            Statement::VariableDeclaration(found) => {
                Some((found.span.start, self.takes_own_reading(found, found.span.merge(span))?))
            }
            _ => None,
        });
        declarations.take(MAX_DECLARATIONS).find_map(|(start, reads)| reads.then_some(start))
    }

    /// Where a busy-wait starts that shares no reading and no variable with the rest of the program.
    pub(super) fn start_of_private_wait(
        &self,
        repeat: &Statement<'a>,
        before: &[Statement<'a>],
    ) -> Option<u32> {
        let (body, span) = (body_of(repeat)?, repeat.span());
        let survey = self.survey_loop(repeat, false);
        survey.counters_if_idle(body.span(), span).filter(|_| survey.is_private_to(span))?;
        let start = self.own_start(repeat, before)?;
        let region = Span::new(start, span.end);
        (!self.flow.is_read_from_outside(region)).then_some(start)
    }

    /// Within such a wait the clock just runs, and the loop learns only how long it took.
    pub(super) fn mark_private_wait(
        &mut self,
        start: u32,
        repeat: Span,
        visit: impl FnOnce(&mut Self),
    ) {
        let opener = if start < repeat.start { ";try {" } else { "try { __loopdiff.beginWait();" };
        self.edits.insert(repeat.start, opener);
        visit(self);
        self.edits.insert(repeat.end, "} finally { __loopdiff.endWait(); }");
    }

    /// If the loop is some other wait: its body, and the statement that must end each turn.
    pub(super) fn end_of_turn(&self, repeat: &Statement<'a>) -> Option<(Span, String)> {
        let body = body_of(repeat)?.span();
        let survey = self.survey_loop(repeat, true);
        let counters = survey.counters_if_idle(body, repeat.span())?;
        let kind = if survey.awaits { "microtasks" } else { "loop" };
        Some((body, format!(";{}0);", again(kind, body, &counters))))
    }

    /// If this call is how a function waits, by queueing itself again: the call to put around it.
    pub(super) fn around_requeue(&self, call: &CallExpression<'a>) -> Option<String> {
        let [Argument::Identifier(callback)] = &call.arguments[..] else { return None };
        let kind = match (names_of(&call.callee)?, &call.callee) {
            (("process", "nextTick"), _) => "ticks",
            (("", "queueMicrotask"), _) => "microtasks",
            ((_, "then"), Expression::StaticMemberExpression(then))
                if matches!(&then.object, Expression::CallExpression(made)
                    if made.arguments.is_empty() && names_of(&made.callee) == Some(("Promise", "resolve"))) =>
            {
                "microtasks"
            }
            _ => return None,
        };
        let function = function_of(self.semantic, symbol_of(self.semantic, callback)?)?;
        let has_parameters = match function {
            AstKind::Function(function) => function.params.has_parameter(),
            AstKind::ArrowFunctionExpression(arrow) => arrow.params.has_parameter(),
            _ => true,
        };
        let span = function.span();
        if has_parameters || !returns_directly(function) || !span.contains_inclusive(call.span) {
            return None;
        }
        let survey = Survey::of(self.semantic, |survey| {
            (survey.skips_exits, survey.requeue) = (true, Some(call.span));
            survey.visit_inside(function);
        });
        Some(again(kind, call.span, &survey.counters_if_idle(span, span)?))
    }
}
