//! The ways in which a program reaches code or facts that are not in its source.

use super::{helper, names, refusal};
use crate::program::{Edits, Parsed};
use crate::reference::Target;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};

const GLOBAL_OBJECTS: [&str; 4] = ["global", "globalThis", "self", "window"];

const SHARED_CLASSES: [&str; 9] =
    ["Array", "Function", "Map", "Object", "Reflect", "Set", "String", "WeakMap", "WeakSet"];

/// Sends the text given to `eval` and `Function` through the same preparation as the program. What
/// cannot be exact declines the program when it is reached, and not before.
pub(super) fn rewrite(
    parsed: &Parsed<'_>,
    target: Target,
    has_async_generators: bool,
    edits: &mut Edits,
) {
    Rewriter { scoping: &parsed.scoping, target, has_async_generators, edits }
        .visit_program(parsed.program);
}

struct Rewriter<'r> {
    scoping: &'r Scoping,
    target: Target,
    has_async_generators: bool,
    edits: &'r mut Edits,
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
            let path = format!("{name}{suffix}");
            // The glue keeps its own copy of that one, which polyfills replace to look native.
            let is_used = |key| {
                names::has(self.target, &path, key)
                    && (path.as_str(), key) != ("Function.prototype", "toString")
            };
            member.static_property_name().is_none_or(|key| key.as_str().is_some_and(is_used))
        })
    }

    fn is_global_object(&self, expression: &Expression<'_>) -> bool {
        GLOBAL_OBJECTS.iter().any(|name| self.is_global(expression, name))
    }

    /// Passes an object through a function on its way.
    fn visit_through(&mut self, object: &Expression<'_>, function: &str) {
        self.edits.insert(object.span().start, format!(" {function}(("));
        self.visit_expression(object);
        self.edits.insert(object.span().end, "))");
    }

    fn visit_searched(&mut self, stack: &Expression<'_>) {
        self.visit_through(stack, &(helper("error-stack") + ".searched"));
    }

    fn visit_enumerated(&mut self, object: &Expression<'_>) {
        self.visit_through(object, &(helper("reflection") + ".enumerated"));
    }

    fn visit_unless_async_generator(&mut self, function: &Expression<'_>) {
        self.visit_through(function, &(helper("async-generator-functions") + ".unlessStandIn"));
    }

    fn visit_arguments_of(&mut self, callee: &Expression<'_>, arguments: &[Argument<'_>]) {
        let roles =
            if self.is_global(callee, "RegExp") { &[".pattern", ".flags"][..] } else { &[] };
        for (index, argument) in arguments.iter().enumerate() {
            match argument.as_expression().zip(roles.get(index)) {
                Some((text, role)) => self.visit_through(text, &(helper("regexp") + role)),
                None => self.visit_argument(argument),
            }
        }
    }

    fn redirect_function(&mut self, callee: &Expression<'_>, opener: &str, closer: &str) {
        if self.is_global(callee, "Function") {
            let compile = format!("{opener}{}.compile{closer}", helper("dynamic-code"));
            self.edits.replace(callee.span(), compile);
        }
    }
}

fn is_stack(expression: &Expression<'_>) -> bool {
    matches!(expression, Expression::StaticMemberExpression(member) if member.property.name == "stack" && !member.optional)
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
        if let [argument] = &call.arguments[..]
            && let Some(stack) = argument.as_expression().filter(|value| is_stack(value))
            && matches!(call.callee_name(), Some("exec" | "test"))
        {
            self.visit_expression(&call.callee);
            return self.visit_searched(stack);
        }
        self.redirect_function(&call.callee, "", "");
        self.visit_expression(&call.callee);
        self.visit_arguments_of(&call.callee, &call.arguments);
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        self.visit_for_statement_left(&statement.left);
        self.visit_enumerated(&statement.right);
        self.visit_statement(&statement.body);
    }

    fn visit_object_property_kind(&mut self, property: &ObjectPropertyKind<'a>) {
        match property {
            ObjectPropertyKind::SpreadProperty(spread) => self.visit_enumerated(&spread.argument),
            ObjectPropertyKind::ObjectProperty(property) => {
                if property.shorthand && self.is_global(&property.value, "eval") {
                    self.edits.insert(property.span.start, "eval:");
                }
                self.visit_object_property(property);
            }
            ObjectPropertyKind::MethodProperty(method) => self.visit_object_method_property(method),
        }
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if assignment
            .left
            .as_member_expression()
            .is_some_and(|member| self.is_shared_built_in(member))
        {
            let refusal = refusal("replacing one of the language's methods");
            self.edits.insert(assignment.right.span().start, format!("({refusal}, "));
            self.visit_expression(&assignment.right);
            return self.edits.insert(assignment.right.span().end, ")");
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_unary_expression(&mut self, unary: &UnaryExpression<'a>) {
        match unary.argument.as_member_expression().filter(|_| unary.operator.is_delete()) {
            Some(member) if self.is_global_object(member.object()) => {
                self.visit_through(member.object(), &(helper("reflection") + ".deletable"));
                if let MemberExpression::ComputedMemberExpression(computed) = member {
                    self.visit_expression(&computed.expression);
                }
            }
            _ => walk::walk_unary_expression(self, unary),
        }
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        if self.has_async_generators && binary.operator.is_instance_of() {
            self.visit_unless_async_generator(&binary.left);
            return self.visit_unless_async_generator(&binary.right);
        }
        if binary.operator == BinaryOperator::Exponential {
            self.edits.insert(binary.span.start, format!(" {}.rounded(", helper("numbers")));
            walk::walk_binary_expression(self, binary);
            return self.edits.insert(binary.span.end, ")");
        }
        walk::walk_binary_expression(self, binary);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.redirect_function(&new.callee, "(", ")");
        // What is made a call inside the callee would become the constructor.
        let is_member = new.callee.is_member_expression();
        self.edits.insert(new.callee.span().start, if is_member { "(" } else { "" });
        self.visit_expression(&new.callee);
        self.edits.insert(new.callee.span().end, if is_member { ")" } else { "" });
        self.visit_arguments_of(&new.callee, &new.arguments);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let is_eval = match expression {
            Expression::StaticMemberExpression(member) => {
                member.property.name == "eval" && self.is_global_object(&member.object)
            }
            other => self.is_global(other, "eval"),
        };
        if is_eval {
            return self.edits.replace(expression.span(), helper("dynamic-code") + ".indirect");
        }
        walk::walk_expression(self, expression);
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        match (&member.object, member.property.name.as_str()) {
            (Expression::ImportMeta(_), "url") if self.target != Target::Chrome => {
                self.edits.replace(member.span, "'file:///case/case.mjs'");
            }
            (stack, method) if is_stack(stack) && method != "split" => self.visit_searched(stack),
            (function @ Expression::Identifier(name), "length" | "name")
                if self.is_runtime_function(name) =>
            {
                self.visit_through(function, &(helper("reflection") + ".unlessFunction"));
            }
            (
                function @ (Expression::Identifier(_) | Expression::ParenthesizedExpression(_)),
                "prototype" | "__proto__",
            ) if self.has_async_generators => {
                self.visit_unless_async_generator(function);
            }
            (Expression::FunctionExpression(function), "prototype" | "__proto__")
                if function.r#async && function.generator =>
            {
                self.visit_expression(&member.object);
                let key = format!("[{}]", refusal("the prototype of an async generator"));
                self.edits.replace(Span::new(function.span.end, member.span.end), key);
            }
            _ => walk::walk_static_member_expression(self, member),
        }
    }

    fn visit_import_meta(&mut self, meta: &ImportMeta) {
        self.edits.replace(meta.span, refusal("import.meta"));
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        let keyword = Span::sized(import.span.start, "import".len() as u32);
        self.edits.replace(keyword, refusal("import() of one of Node's modules"));
        walk::walk_import_expression(self, import);
    }
}
