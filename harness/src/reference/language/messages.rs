//! The words of V8 for the errors that the engine itself throws.

use crate::program::{COMMONJS_NAMES, Goal, Parsed, with_parsed};
use crate::reference::Target;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

/// Both engines have the same words for it.
pub(super) const STACK_OVERFLOW: &str = "Maximum call stack size exceeded";

/// V8's message in place of QuickJS's, or none if it is not known. `offset` is where in `source`
/// the error was thrown, unless a built-in or the glue threw it.
pub(super) fn reworded(
    message: &str,
    source: &str,
    offset: Option<u32>,
    target: Target,
) -> Option<String> {
    let major = target.node_major().unwrap_or(u32::MAX);
    match message {
        STACK_OVERFLOW => return Some(message.into()),
        "invalid array length" => return Some("Invalid array length".into()),
        "promise self resolution" => {
            return Some("Chaining cycle detected for promise #<Promise>".into());
        }
        _ => {}
    }
    let offset = offset?;
    let inspect = |read: &dyn Fn(&Parsed) -> Option<String>| {
        with_parsed(source, Goal::Script, read).ok()?.ok()?
    };
    if message == "not a function" {
        return inspect(&|parsed| failed_callee(parsed.program, offset))
            .map(|callee| callee + " is not a function");
    }
    if let Some(name) = message.strip_suffix(" is not defined") {
        // Node adds advice when a module misses a name of CommonJS.
        return (target == Target::Chrome || !COMMONJS_NAMES.contains(&name))
            .then(|| message.into());
    }
    if let Some(name) = message.strip_suffix(" is not initialized").filter(|&name| name != "this") {
        return Some(match major {
            ..=11 => format!("{name} is not defined"),
            _ => format!("Cannot access '{name}' before initialization"),
        });
    }
    if let Some(name) =
        message.strip_prefix('\'').and_then(|rest| rest.strip_suffix("' is read-only"))
    {
        return inspect(&|parsed| {
            assigns_to_constant(parsed, name).then(|| "Assignment to constant variable.".into())
        });
    }
    let (verb, rest) = message.strip_prefix("cannot ")?.split_once(" property '")?;
    let (key, owner) = rest.rsplit_once("' of ").filter(|(key, _)| !key.starts_with("Symbol."))?;
    Some(match (major, verb) {
        (..=15, _) => format!("Cannot {verb} property '{key}' of {owner}"),
        (_, "set") => format!("Cannot set properties of {owner} (setting '{key}')"),
        _ => format!("Cannot read properties of {owner} (reading '{key}')"),
    })
}

fn assigns_to_constant(Parsed { scoping, .. }: &Parsed, name: &str) -> bool {
    scoping.symbol_ids().any(|symbol| {
        scoping.symbol_name(symbol) == name
            && scoping.symbol_flags(symbol).is_const_variable()
            && scoping.get_resolved_references(symbol).any(|reference| reference.is_write())
    })
}

/// QuickJS places a call at the last variable or method name within it, so an inner call can
/// share its place with the calls around it.
struct Suspects {
    offset: u32,
    /// The calls around the offset, outermost first, each with its callee in V8's words.
    calls: Vec<(Span, Option<String>)>,
    /// How many functions beside the offset enclose the node that is being visited.
    bystanders: u32,
    /// What is iterated over. V8 has other words for a call there, which vary with the place.
    iterated: Vec<Span>,
}

fn failed_callee(program: &Program<'_>, offset: u32) -> Option<String> {
    let mut suspects = Suspects { offset, calls: Vec::new(), bystanders: 0, iterated: Vec::new() };
    suspects.visit_program(program);
    let mut callees: Vec<_> = suspects.calls.into_iter().map(|(_, callee)| callee).collect();
    if callees.len() > 1 {
        let surely_exists = |callee: &str| {
            callee.starts_with("__loopdiff")
                || callee.starts_with("console.")
                || callee == "setTimeout"
        };
        callees.retain(|callee| !callee.as_deref().is_some_and(surely_exists));
    }
    let [callee] = <[_; 1]>::try_from(callees).ok()?;
    callee.filter(|callee| !callee.contains("__loopdiff"))
}

impl Suspects {
    /// A call with a name after the offset would have been placed at that name.
    fn clear_calls_around(&mut self, name: Span) {
        if name.start > self.offset {
            self.calls.retain(|(call, _)| !call.contains_inclusive(name));
        }
    }

    fn is_bystander(&self, node: AstKind<'_>) -> bool {
        node.is_function_like()
            && !(node.span().start < self.offset && self.offset < node.span().end)
    }
}

impl<'a> Visit<'a> for Suspects {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.bystanders += u32::from(self.is_bystander(node));
        self.iterated.extend(iterated_by(node).map(|source| source.without_parentheses().span()));
        match node {
            _ if self.bystanders > 0 => {}
            _ if node.is_function_like() => self.calls.clear(),
            AstKind::CallExpression(call) => {
                if (call.span.start..call.span.end).contains(&self.offset) {
                    let is_plain = !self.iterated.contains(&call.span);
                    self.calls.push((call.span, quoted(&call.callee).filter(|_| is_plain)));
                }
                if let Expression::StaticMemberExpression(method) = &call.callee {
                    self.clear_calls_around(method.property.span);
                }
            }
            AstKind::IdentifierReference(name) => self.clear_calls_around(name.span),
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.bystanders -= u32::from(self.is_bystander(node));
    }
}

fn iterated_by<'a>(node: AstKind<'a>) -> Option<&'a Expression<'a>> {
    match node {
        AstKind::SpreadElement(spread) => Some(&spread.argument),
        AstKind::ForOfStatement(statement) => Some(&statement.right),
        AstKind::YieldExpression(yielded) if yielded.delegate => yielded.argument.as_ref(),
        AstKind::VariableDeclarator(declarator) if declarator.id.is_array_pattern() => {
            declarator.init.as_ref()
        }
        AstKind::AssignmentExpression(AssignmentExpression {
            left: AssignmentTarget::ArrayAssignmentTarget(_),
            right,
            ..
        }) => Some(right),
        _ => None,
    }
}

/// An expression as V8 quotes it.
fn quoted(expression: &Expression<'_>) -> Option<String> {
    Some(match expression.without_parentheses() {
        Expression::Identifier(name) => name.name.to_string(),
        Expression::ThisExpression(_) => "this".into(),
        Expression::NumericLiteral(number) if number.value.fract() == 0.0 && number.value < 1e9 => {
            number.value.to_string()
        }
        Expression::StringLiteral(text) => format!("\"{}\"", text.value.as_str()?),
        Expression::NewExpression(_) => "(intermediate value)".into(),
        Expression::CallExpression(call) if !call.optional => quoted(&call.callee)? + "(...)",
        Expression::StaticMemberExpression(member) if !member.optional => {
            format!("{}.{}", quoted(&member.object)?, member.property.name)
        }
        Expression::ComputedMemberExpression(member)
            if !member.optional && !member.expression.is_string_literal() =>
        {
            format!("{}[{}]", quoted(&member.object)?, quoted(&member.expression)?)
        }
        Expression::ArrayExpression(array) => {
            let items = array.elements.iter().map(|item| quoted(item.as_expression()?));
            format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => return None,
    })
}
