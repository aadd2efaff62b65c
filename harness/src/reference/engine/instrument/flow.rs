//! Follows clock readings through a program's variables, parameters and results.
//!
//! An expression is *lazy* if it may give a reading that has no value yet. Only what is followed
//! here holds one: anywhere else, it gets its value first.

use super::survey::{function_of, names_of, returns_directly, symbol_of};
use oxc_ast::{AstKind, ast::*};
use oxc_semantic::{AstNode, Semantic};
use oxc_span::{GetSpan, Span};
use oxc_syntax::symbol::SymbolId;
use rustc_hash::{FxHashMap, FxHashSet};

/// Methods that may read a clock, whatever their object. `lib/readings.js` sees whether they do.
const CLOCK_METHODS: [&str; 4] = ["now", "hrtime", "bigint", "uptime"];
const LAZY_METHODS: [&str; 6] = ["getTime", "valueOf", "toFixed", "toString", "padStart", "padEnd"];

pub(super) struct Flow<'s, 'a> {
    semantic: &'s Semantic<'a>,
    variables: FxHashSet<SymbolId>,
    /// The functions whose results are lazy, by span.
    results: FxHashSet<Span>,
    /// The functions that are only ever called by name.
    only_called: FxHashSet<Span>,
    /// Each lazy variable that is read, by where it is read.
    reads: FxHashMap<Span, SymbolId>,
}

fn is_in_optional_chain(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::CallExpression(call) => call.optional || is_in_optional_chain(&call.callee),
        Expression::Super(_) => true,
        other => other
            .as_member_expression()
            .is_some_and(|member| member.optional() || is_in_optional_chain(member.object())),
    }
}

/// Whether the node may take a reading.
pub(super) fn is_source(node: AstKind<'_>) -> bool {
    match node {
        AstKind::CallExpression(call) => {
            matches!(names_of(&call.callee), Some((owner, name)) if !owner.is_empty() && CLOCK_METHODS.contains(&name))
        }
        AstKind::NewExpression(new) => {
            new.arguments.is_empty() && new.callee.is_specific_id("Date")
        }
        _ => false,
    }
}

impl<'s, 'a> Flow<'s, 'a> {
    pub fn of(semantic: &'s Semantic<'a>) -> Self {
        let (variables, results, only_called, reads) = Default::default();
        let mut flow = Self { semantic, variables, results, only_called, reads };
        let scoping = semantic.scoping();
        let is_opaque = |node: &AstNode| matches!(node.kind(), AstKind::WithStatement(_));
        if scoping.scope_flags(scoping.root_scope_id()).contains_direct_eval()
            || semantic.nodes().iter().any(is_opaque)
        {
            return flow;
        }
        flow.only_called =
            scoping.symbol_ids().filter_map(|name| flow.if_only_called(name)).collect();
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, flow.variables.len() + flow.results.len()) != known {
            semantic.nodes().iter().for_each(|node| flow.follow(node));
        }
        for &symbol in &flow.variables {
            let reads = semantic.symbol_references(symbol).filter(|found| found.is_read());
            flow.reads.extend(reads.map(|found| (semantic.reference_span(found), symbol)));
        }
        flow
    }

    /// A page's top-level `var` or function is also a property of its window.
    fn is_global(&self, symbol: SymbolId) -> bool {
        let scoping = self.semantic.scoping();
        let flags = scoping.symbol_flags(symbol);
        scoping.symbol_scope_id(symbol) == scoping.root_scope_id()
            && (flags.is_function_scoped_declaration() || flags.is_function())
    }

    fn if_only_called(&self, symbol: SymbolId) -> Option<Span> {
        let function =
            function_of(self.semantic, symbol).filter(|&found| returns_directly(found))?;
        let is_expression = matches!(function, AstKind::Function(found) if found.is_expression() && found.id.is_some());
        let is_call = |reference: &oxc_semantic::Reference| {
            matches!(self.semantic.nodes().parent_kind(reference.node_id()), AstKind::CallExpression(call)
                if !call.optional && call.callee.span() == self.semantic.reference_span(reference))
        };
        (!is_expression && self.semantic.symbol_references(symbol).all(is_call))
            .then(|| function.span())
    }

    fn admit(&mut self, symbol: SymbolId) {
        let mut references = self.semantic.symbol_references(symbol);
        if !self.is_global(symbol) && !references.any(|found| found.is_read() && found.is_write()) {
            self.variables.insert(symbol);
        }
    }

    fn follow(&mut self, node: &AstNode<'a>) {
        match node.kind() {
            AstKind::VariableDeclarator(variable)
                if variable.init.as_ref().is_some_and(|value| self.is_lazy(value)) =>
            {
                plain_names(&variable.id).into_iter().flatten().for_each(|name| self.admit(name));
            }
            AstKind::AssignmentExpression(assignment) if self.is_lazy(&assignment.right) => {
                self.assigned(assignment).into_iter().for_each(|name| self.admit(name));
            }
            AstKind::CallExpression(call) => {
                for (index, argument) in call.arguments.iter().enumerate() {
                    if argument.as_expression().is_some_and(|value| self.is_lazy(value)) {
                        self.parameter(call, index).into_iter().for_each(|name| self.admit(name));
                    }
                }
            }
            AstKind::ReturnStatement(ReturnStatement { argument: Some(value), .. })
                if self.is_lazy(value) =>
            {
                let mut outer = self.semantic.nodes().ancestor_kinds(node.id());
                let function = outer.find(|kind| kind.is_function_like()).map(|kind| kind.span());
                self.results.extend(function.filter(|span| self.only_called.contains(span)));
            }
            AstKind::ArrowFunctionExpression(arrow)
                if self.only_called.contains(&arrow.span)
                    && arrow.get_expression().is_some_and(|value| self.is_lazy(value)) =>
            {
                self.results.insert(arrow.span);
            }
            _ => {}
        }
    }

    fn assigned(&self, assignment: &AssignmentExpression<'a>) -> Option<SymbolId> {
        match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(name)
                if assignment.operator.is_assign() =>
            {
                symbol_of(self.semantic, name)
            }
            _ => None,
        }
    }

    fn callee(&self, call: &CallExpression<'a>) -> Option<AstKind<'a>> {
        function_of(
            self.semantic,
            symbol_of(self.semantic, call.callee.get_identifier_reference()?)?,
        )
    }

    /// The parameter that alone gets an argument of a call.
    fn parameter(&self, call: &CallExpression<'a>, index: usize) -> Option<SymbolId> {
        let function = self.callee(call)?;
        let parameters = match function {
            AstKind::Function(function) => &function.params,
            AstKind::ArrowFunctionExpression(arrow) => &arrow.params,
            _ => return None,
        };
        let scoping = self.semantic.scoping();
        let mut all = scoping.root_unresolved_references().get("arguments").into_iter().flatten();
        let is_inside = |&id: &_| {
            function
                .span()
                .contains_inclusive(self.semantic.reference_span(scoping.get_reference(id)))
        };
        if all.any(is_inside) || call.arguments.iter().any(Argument::is_spread) {
            return None;
        }
        Some(parameters.items.get(index)?.pattern.get_binding_identifier()?.symbol_id())
    }

    pub fn takes_argument(&self, call: &CallExpression<'a>, index: usize) -> bool {
        self.parameter(call, index).is_some_and(|name| self.variables.contains(&name))
    }

    pub fn takes_assignment(&self, assignment: &AssignmentExpression<'a>) -> bool {
        self.assigned(assignment).is_some_and(|name| self.variables.contains(&name))
    }

    pub fn takes_binding(&self, pattern: &BindingPattern<'a>) -> bool {
        plain_names(pattern)
            .is_some_and(|names| names.iter().all(|name| self.variables.contains(name)))
    }

    pub fn has_lazy_result(&self, function: Span) -> bool {
        self.results.contains(&function)
    }

    /// Whether `region` reads a lazy variable that is declared elsewhere.
    pub fn is_read_from_outside(&self, region: Span) -> bool {
        self.reads.iter().any(|(&read, &symbol)| {
            region.contains_inclusive(read)
                && !region.contains_inclusive(self.semantic.scoping().symbol_span(symbol))
        })
    }

    pub fn has_lazy_argument(&self, call: &CallExpression<'a>) -> bool {
        call.arguments.iter().filter_map(Argument::as_expression).any(|value| self.is_lazy(value))
    }

    /// Whether it calls one of the built-ins that `lib/readings.js` has lazy forms of.
    pub fn is_lazy_built_in(&self, call: &CallExpression<'a>) -> bool {
        let Some(names) = names_of(&call.callee) else { return false };
        let is_lazy = match (names, &call.callee) {
            (("Math", "round" | "floor" | "ceil" | "trunc") | ("", "Number" | "String"), _) => {
                self.has_lazy_argument(call)
            }
            ((_, name), Expression::StaticMemberExpression(method)) => {
                CLOCK_METHODS.contains(&name)
                    || LAZY_METHODS.contains(&name) && self.is_lazy(&method.object)
            }
            _ => false,
        };
        is_lazy && !call.optional && !is_in_optional_chain(&call.callee)
    }

    pub fn is_lazy(&self, expression: &Expression<'a>) -> bool {
        use BinaryOperator::{Addition, Division, Multiplication, Subtraction};
        match expression {
            Expression::Identifier(name) => {
                symbol_of(self.semantic, name).is_some_and(|name| self.variables.contains(&name))
            }
            Expression::ParenthesizedExpression(inner) => self.is_lazy(&inner.expression),
            Expression::NewExpression(new) => is_source(AstKind::NewExpression(new)),
            Expression::CallExpression(call) => {
                self.is_lazy_built_in(call)
                    || self
                        .callee(call)
                        .is_some_and(|function| self.has_lazy_result(function.span()))
            }
            Expression::BinaryExpression(binary) => {
                matches!(binary.operator, Addition | Subtraction | Multiplication | Division)
                    && (self.is_lazy(&binary.right) || self.is_lazy(&binary.left))
            }
            Expression::UnaryExpression(unary) => {
                unary.operator == UnaryOperator::UnaryPlus && self.is_lazy(&unary.argument)
            }
            Expression::AssignmentExpression(assignment) => {
                self.takes_assignment(assignment) && self.is_lazy(&assignment.right)
            }
            Expression::TemplateLiteral(text) => {
                text.expressions.iter().any(|part| self.is_lazy(part))
            }
            Expression::ComputedMemberExpression(member) => {
                !member.optional
                    && member.expression.is_number_literal()
                    && self.is_lazy(&member.object)
            }
            _ => false,
        }
    }
}

/// The variables of `name` or `[seconds, nanoseconds]`.
fn plain_names(pattern: &BindingPattern<'_>) -> Option<Vec<SymbolId>> {
    let plain = |pattern: &BindingPattern| match pattern {
        BindingPattern::BindingIdentifier(name) => Some(name.symbol_id()),
        _ => None,
    };
    match pattern {
        BindingPattern::ArrayPattern(list) if list.rest.is_none() => {
            list.elements.iter().filter_map(|it| it.as_binding_pattern()).map(plain).collect()
        }
        other => Some(vec![plain(other)?]),
    }
}
