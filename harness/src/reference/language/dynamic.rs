//! The ways in which a program reaches code or facts that are not in its source.

use super::helper;
use super::names;
use crate::program::{Edits, Parsed};
use crate::reference::{Target, Unsupported};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::GetSpan;

const SHARED_CLASSES: [&str; 9] =
    ["Array", "Function", "Map", "Object", "Reflect", "Set", "String", "WeakMap", "WeakSet"];

/// Sends the text given to `eval` and `Function` through the same preparation as the program.
pub(super) fn rewrite(
    parsed: &Parsed<'_>,
    target: Target,
    edits: &mut Edits,
) -> Result<(), Unsupported> {
    let mut rewriter = Rewriter { scoping: &parsed.scoping, target, edits, refusal: None };
    rewriter.visit_program(parsed.program);
    rewriter.refusal.map_or(Ok(()), |what| Err(Unsupported(what.into())))
}

struct Rewriter<'r> {
    scoping: &'r Scoping,
    target: Target,
    edits: &'r mut Edits,
    refusal: Option<&'static str>,
}

impl Rewriter<'_> {
    fn is_global(&self, expression: &Expression<'_>, name: &str) -> bool {
        matches!(expression, Expression::Identifier(identifier) if self.names_global(identifier, name))
    }

    fn names_global(&self, identifier: &IdentifierReference<'_>, name: &str) -> bool {
        identifier.name == name && !self.scoping.has_binding(identifier.reference_id())
    }

    fn is_runtime_function(&self, identifier: &IdentifierReference<'_>) -> bool {
        identifier.name.starts_with(char::is_lowercase)
            && !self.scoping.has_binding(identifier.reference_id())
            && names::has(self.target, "global", &identifier.name)
    }

    /// Whether it is a method that the glue uses too, as a real runtime's own code may or may not.
    fn is_shared_built_in(&self, member: &MemberExpression<'_>) -> bool {
        let (class, suffix) = match member.object() {
            Expression::StaticMemberExpression(inner) if inner.property.name == "prototype" => {
                (&inner.object, ".prototype")
            }
            other => (other, ""),
        };
        SHARED_CLASSES.iter().filter(|name| self.is_global(class, name)).any(|name| {
            member
                .static_property_name()
                .is_none_or(|key| names::has(self.target, &format!("{name}{suffix}"), key))
        })
    }

    /// Passes the object through a function of `lib/reflection.js`.
    fn visit_checked(&mut self, object: &Expression<'_>, check: &str) {
        self.edits.insert(object.span().start, format!(" {}.{check}((", helper("reflection")));
        self.visit_expression(object);
        self.edits.insert(object.span().end, "))");
    }

    fn redirect_function(&mut self, callee: &Expression<'_>, opener: &str, closer: &str) {
        if self.is_global(callee, "Function") {
            let compile = format!("{opener}{}.compile{closer}", helper("dynamic-code"));
            self.edits.replace(callee.span(), compile);
        }
    }
}

/// The check for the argument of a function that lists properties.
fn listing_check(callee: &Expression<'_>) -> Option<&'static str> {
    let member = callee.as_member_expression()?;
    match (
        member.object().get_identifier_reference()?.name.as_str(),
        member.static_property_name()?,
    ) {
        ("Object", "keys" | "values" | "entries") => Some("enumerated"),
        ("Object", "getOwnPropertyNames" | "getOwnPropertyDescriptors")
        | ("Reflect", "ownKeys") => Some("listedInFull"),
        _ => None,
    }
}

/// Whether the expression is a function literal, or the prototype of one.
fn is_function_like(expression: &Expression<'_>) -> bool {
    match expression.without_parentheses() {
        Expression::CallExpression(call) if call.callee_name() == Some("getPrototypeOf") => {
            call.arguments.iter().filter_map(Argument::as_expression).any(is_function_like)
        }
        other => other.is_function(),
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(text) = call.arguments.first().and_then(Argument::as_expression)
            && self.is_global(&call.callee, "eval")
        {
            self.edits.insert(text.span().start, format!("{}.prepared(", helper("dynamic-code")));
            self.visit_arguments(&call.arguments);
            return self.edits.insert(text.span().end, ")");
        }
        if let Some(object) = call.arguments.first().and_then(Argument::as_expression)
            && let Some(check) = listing_check(&call.callee)
        {
            self.visit_checked(object, check);
            return call.arguments[1..].iter().for_each(|argument| self.visit_argument(argument));
        }
        self.redirect_function(&call.callee, "", "");
        walk::walk_call_expression(self, call);
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        self.visit_for_statement_left(&statement.left);
        self.visit_checked(&statement.right, "enumerated");
        self.visit_statement(&statement.body);
    }

    fn visit_object_property_kind(&mut self, property: &ObjectPropertyKind<'a>) {
        match property {
            ObjectPropertyKind::SpreadProperty(spread) => {
                self.visit_checked(&spread.argument, "enumerated")
            }
            ObjectPropertyKind::ObjectProperty(property) => self.visit_object_property(property),
        }
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if assignment
            .left
            .as_member_expression()
            .is_some_and(|member| self.is_shared_built_in(member))
        {
            self.refusal = Some("replacing one of the language's methods");
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.redirect_function(&new.callee, "(", ")");
        walk::walk_new_expression(self, new);
    }

    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        if self.names_global(identifier, "eval") {
            self.refusal = Some("indirect eval");
        }
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        match (&member.object, member.property.name.as_str()) {
            (Expression::ImportMeta(_), "url") if self.target != Target::Chrome => {
                return self.edits.replace(member.span, "'file:///case/case.mjs'");
            }
            (_, "prepareStackTrace") => self.refusal = Some("Error.prepareStackTrace"),
            (_, "stackTraceLimit") => self.refusal = Some("Error.stackTraceLimit"),
            (
                Expression::StaticMemberExpression(inner),
                "includes" | "indexOf" | "match" | "search",
            ) if inner.property.name == "stack" => {
                self.refusal = Some("searching a stack trace");
            }
            (_, "caller") => self.refusal = Some("a function's caller"),
            (Expression::Identifier(name), "length" | "name") if self.is_runtime_function(name) => {
                self.refusal = Some("the name or length of one of the runtime's functions");
            }
            (_, "eval") => self.refusal = Some("indirect eval"),
            (object, "constructor") if is_function_like(object) => {
                self.refusal = Some("the constructor of a function");
            }
            _ => {}
        }
        walk::walk_static_member_expression(self, member);
    }

    fn visit_import_meta(&mut self, _: &ImportMeta) {
        self.refusal = Some("import.meta");
    }

    fn visit_import_expression(&mut self, _: &ImportExpression<'a>) {
        self.refusal = Some("import()");
    }
}
