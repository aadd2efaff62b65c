//! Finds out whether a piece of code can let a clock reading escape.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, CallExpression, Expression, Function, IdentifierReference, NewExpression,
    SimpleAssignmentTarget,
};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Semantic;
use oxc_span::{GetSpan, Span};
use oxc_syntax::{scope::ScopeFlags, symbol::SymbolId};

pub(super) const CLOCKS: [&str; 3] = ["Date", "performance", "hrtime"];
const PURE_GLOBALS: [&str; 5] = ["Math.", "Number", "BigInt", "String", "parseInt"];
const PURE_METHODS: [&str; 6] =
    [".getTime", ".padEnd", ".padStart", ".toFixed", ".toString", ".valueOf"];

/// How many of the program's own functions are followed into, in all.
const MAX_HELPERS: u8 = 8;

/// What a piece of code does.
pub(super) struct Survey<'s, 'a> {
    semantic: &'s Semantic<'a>,
    pub reads_clock: bool,
    /// Whether it calls something that may have an effect.
    pub calls_others: bool,
    /// Whether it awaits, holds a function or assigns to anything but a declared variable.
    is_opaque: bool,
    /// The variables that it declares or assigns to.
    writes: Vec<SymbolId>,
    helpers_left: u8,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub fn of(semantic: &'s Semantic<'a>, visit: impl FnOnce(&mut Self)) -> Self {
        let mut survey = Self {
            semantic,
            reads_clock: false,
            calls_others: false,
            is_opaque: false,
            writes: Vec::new(),
            helpers_left: MAX_HELPERS,
        };
        visit(&mut survey);
        survey
    }

    /// Whether nothing that it writes is read outside `region`.
    pub fn is_private_to(&self, region: Span) -> bool {
        let uses = self.writes.iter().flat_map(|&symbol| self.semantic.symbol_references(symbol));
        let mut reads = uses.filter(|reference| reference.is_read());
        !self.is_opaque
            && reads
                .all(|reference| region.contains_inclusive(self.semantic.reference_span(reference)))
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.semantic.scoping().get_reference(name.reference_id()).symbol_id()
    }

    fn note_call(&mut self, callee: &Expression<'a>) {
        let text = callee.span().source_text(self.semantic.source_text());
        if let Some(symbol) = callee.get_identifier_reference().and_then(|name| self.symbol(name)) {
            self.calls_others |= self.follow_helper(symbol).is_none();
        } else if CLOCKS.iter().any(|clock| text.split(['.', ' ', '(']).any(|word| word == *clock))
        {
            self.reads_clock = true;
        } else {
            self.calls_others |= !PURE_GLOBALS.iter().any(|name| text.starts_with(name))
                && !PURE_METHODS.iter().any(|name| text.ends_with(name));
        }
    }

    /// Surveys one of the program's functions. None unless all that it does is work out a value.
    fn follow_helper(&mut self, symbol: SymbolId) -> Option<()> {
        let helpers_left = self
            .helpers_left
            .checked_sub(1)
            .filter(|_| !self.semantic.scoping().symbol_is_mutated(symbol))?;
        let declaration = self.semantic.symbol_declaration(symbol).kind();
        let mut body = Self::of(self.semantic, |body| body.helpers_left = helpers_left);
        match declaration {
            AstKind::Function(function) => body.visit_plain_function(function)?,
            AstKind::VariableDeclarator(variable) => match variable.init.as_ref()? {
                Expression::FunctionExpression(function) => body.visit_plain_function(function)?,
                Expression::ArrowFunctionExpression(arrow) if !arrow.r#async => {
                    walk::walk_arrow_function_expression(&mut body, arrow)
                }
                _ => return None,
            },
            _ => return None,
        }
        self.helpers_left = body.helpers_left;
        self.reads_clock |= body.reads_clock;
        let is_local = |&written: &SymbolId| {
            declaration.span().contains_inclusive(self.semantic.scoping().symbol_span(written))
        };
        (!body.calls_others && !body.is_opaque && body.writes.iter().all(is_local)).then_some(())
    }

    fn visit_plain_function(&mut self, function: &Function<'a>) -> Option<()> {
        (!function.r#async && !function.generator)
            .then(|| walk::walk_function(self, function, ScopeFlags::Function))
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
