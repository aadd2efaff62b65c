//! The lines that a program could print at all, going by the text around what it fills in.
//!
//! Under a long enough stall a program may count turns of the loop for ever, so that no search ends.
//! A line that none of its console calls can print is impossible all the same.

use crate::program::{Goal, Program, SourceKind, with_parsed};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use regex::RegexSet;

const PRINTERS: [&str; 5] = ["log", "info", "warn", "error", "debug"];

/// The names through which a program can print in another way, or make code.
const OTHER_WAYS: [&str; 14] = [
    "Function",
    "alert",
    "console",
    "constructor",
    "eval",
    "global",
    "globalThis",
    "process",
    "self",
    "stack",
    "stderr",
    "stdout",
    "window",
    "writeSync",
];

const ANYTHING: &str = ".*";

/// Whether some line is none that the program, or its runtime, could print.
pub(in crate::reference) fn rules_out(program: &Program, lines: &[String]) -> bool {
    let goal = if program.kind == SourceKind::Module { Goal::Module } else { Goal::CommonJs };
    let patterns = with_parsed(&program.code, goal, |parsed| {
        let mut found = Patterns(vec!["(?:Uncaught|Warning:) .*".into()]);
        found.visit_program(parsed.program);
        RegexSet::new(found.0.iter().map(|pattern| format!("(?s)^{pattern}$")))
    });
    program.project.is_none()
        && program.mask.patterns().next().is_none()
        && matches!(patterns, Ok(Ok(Ok(patterns))) if !lines.iter().all(|line| patterns.is_match(line)))
}

struct Patterns(Vec<String>);

/// None unless the value is sure to be a string, since an object may take many lines.
fn pattern_of(value: &Expression<'_>) -> Option<String> {
    let literal = |text: Option<&str>| {
        text.filter(|text| !text.contains('%')).map_or(ANYTHING.into(), regex::escape)
    };
    match value.without_parentheses() {
        Expression::StringLiteral(text) => Some(literal(text.value.as_str())),
        Expression::TemplateLiteral(text) => {
            let parts = text
                .quasis
                .iter()
                .map(|part| literal(part.value.cooked.and_then(|it| it.as_str())));
            Some(parts.collect::<Vec<_>>().join(ANYTHING))
        }
        Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
            let parts = [&sum.left, &sum.right].map(pattern_of);
            let is_text = parts.iter().any(Option::is_some);
            is_text.then(|| parts.map(|part| part.unwrap_or(ANYTHING.into())).concat())
        }
        Expression::ConditionalExpression(choice) => Some(format!(
            "(?:{}|{})",
            pattern_of(&choice.consequent)?,
            pattern_of(&choice.alternate)?
        )),
        _ => None,
    }
}

impl Patterns {
    fn allow_all_if(&mut self, is_open: bool) {
        self.0.extend(is_open.then(|| ANYTHING.into()));
    }
}

impl<'a> Visit<'a> for Patterns {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if PRINTERS.iter().any(|name| call.callee.is_specific_member_access("console", name)) {
            let parts = call.arguments.iter().map(|argument| pattern_of(argument.as_expression()?));
            let parts = parts.collect::<Option<Vec<_>>>();
            self.0.push(parts.map_or(ANYTHING.into(), |parts| parts.join(" ")));
            return self.visit_arguments(&call.arguments);
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        self.allow_all_if(OTHER_WAYS.contains(&member.property.name.as_str()));
        if !member.object.is_specific_id("process") {
            self.visit_expression(&member.object);
        }
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        self.allow_all_if(OTHER_WAYS.contains(&name.name.as_str()));
    }

    fn visit_identifier_name(&mut self, name: &IdentifierName<'a>) {
        self.allow_all_if(OTHER_WAYS.contains(&name.name.as_str()));
    }

    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        self.allow_all_if(
            text.value.contains('\n') || OTHER_WAYS.iter().any(|way| text.value == *way),
        );
    }

    fn visit_template_element(&mut self, part: &TemplateElement<'a>) {
        self.allow_all_if(part.value.cooked.is_none_or(|text| text.contains('\n')));
    }
}
