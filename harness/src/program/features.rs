//! The first Node major version that parses each piece of newer syntax.

use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use std::collections::HashSet;

/// The version of syntax that the parser accepts and no runtime does.
const PROPOSAL: u32 = u32::MAX;

struct Newest {
    major: u32,
    span: Span,
    function_depth: u32,
    awaits: bool,
}

fn newest(program: &Program<'_>) -> Newest {
    let mut newest = Newest { major: 0, span: Span::default(), function_depth: 0, awaits: false };
    newest.visit_program(program);
    newest
}

/// Whether a Node major version, or else current Chrome, knows all of the program's syntax.
pub fn parses_on(program: &Program<'_>, node_major: Option<u32>) -> bool {
    newest(program).major <= node_major.unwrap_or(PROPOSAL - 1)
}

/// Whether a module has an `await` outside its functions.
pub fn awaits_at_top_level(program: &Program<'_>) -> bool {
    newest(program).awaits
}

/// A complaint about syntax that no runtime has.
pub fn proposal(program: &Program<'_>) -> Option<(String, Span)> {
    let Newest { major, span, .. } = newest(program);
    (major == PROPOSAL).then(|| ("no runtime has this syntax yet".into(), span))
}

fn first_major(node: AstKind<'_>, is_top_level: bool) -> u32 {
    match node {
        AstKind::PropertyDefinition(_) => 12,
        AstKind::NumericLiteral(number) if number.raw.is_some_and(|raw| raw.contains('_')) => 12,
        AstKind::BigIntLiteral(number) if number.raw.is_some_and(|raw| raw.contains('_')) => 12,
        AstKind::ChainExpression(_) => 14,
        AstKind::LogicalExpression(logical) if logical.operator.is_coalesce() => 14,
        AstKind::MethodDefinition(method) if method.key.is_private_identifier() => 14,
        AstKind::AwaitExpression(_) if is_top_level => 14,
        AstKind::ForOfStatement(statement) if statement.r#await && is_top_level => 14,
        AstKind::AssignmentExpression(assignment) if assignment.operator.is_logical() => 15,
        AstKind::StaticBlock(_) | AstKind::PrivateInExpression(_) => 16,
        AstKind::RegExpLiteral(literal) => first_major_of_regex(&literal.regex),
        AstKind::VariableDeclaration(declaration) if declaration.kind.is_using() => 24,
        AstKind::Decorator(_) | AstKind::AccessorProperty(_) => PROPOSAL,
        _ => 0,
    }
}

/// Whether a pattern has a group such as `(?i:…)`.
fn has_modifiers(pattern: &str) -> bool {
    let (mut rest, mut is_in_class) = (pattern.as_bytes(), false);
    loop {
        rest = match rest {
            [] => return false,
            [b'(', b'?', b'i' | b'm' | b's' | b'-', ..] if !is_in_class => return true,
            [b'\\', _, after @ ..] => after,
            [byte, after @ ..] => {
                is_in_class = *byte == b'[' || is_in_class && *byte != b']';
                after
            }
        };
    }
}

/// Whether two of a pattern's groups have one name.
fn repeats_a_name(pattern: &str) -> bool {
    let mut seen = HashSet::new();
    let groups = pattern.split("(?<").skip(1).filter(|rest| !rest.starts_with(['=', '!']));
    groups.filter_map(|rest| rest.split_once('>')).any(|(name, _)| !seen.insert(name))
}

fn first_major_of_regex(regex: &RegExp<'_>) -> u32 {
    if has_modifiers(&regex.pattern.text) || repeats_a_name(&regex.pattern.text) {
        23
    } else if regex.flags.contains(RegExpFlags::V) {
        20
    } else if regex.flags.contains(RegExpFlags::D) {
        16
    } else {
        0
    }
}

impl<'a> Visit<'a> for Newest {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.awaits |= self.function_depth == 0 && super::survey::awaits(node);
        let major = first_major(node, self.function_depth == 0);
        if major > self.major {
            (self.major, self.span) = (major, node.span());
        }
        self.function_depth += u32::from(node.is_function_like());
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.function_depth -= u32::from(node.is_function_like());
    }
}
