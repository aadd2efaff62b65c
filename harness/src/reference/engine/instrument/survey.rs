//! Finds out whether a piece of code does anything but look at the clock.

use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Semantic;
use oxc_span::{GetSpan, Span};
use oxc_syntax::{scope::ScopeFlags, symbol::SymbolId};

const PURE_GLOBALS: [&str; 4] = ["Number", "BigInt", "String", "parseInt"];
const PURE_METHODS: [&str; 6] = ["getTime", "padEnd", "padStart", "toFixed", "toString", "valueOf"];

/// How many of the program's own functions are followed into, in all.
const MAX_HELPERS: u8 = 8;

/// The variable that a name refers to; none for a global.
pub(super) fn symbol_of(
    semantic: &Semantic<'_>,
    name: &IdentifierReference<'_>,
) -> Option<SymbolId> {
    semantic.scoping().get_reference(name.reference_id()).symbol_id()
}

/// The last two names of a callee such as `process.hrtime.bigint`. A lone name has an empty owner.
pub(super) fn names_of<'a>(callee: &Expression<'a>) -> Option<(&'a str, &'a str)> {
    match callee {
        Expression::Identifier(name) => Some(("", name.name.as_str())),
        Expression::StaticMemberExpression(member) => {
            let owner = names_of(&member.object).map_or("(…)", |(_, name)| name);
            Some((owner, member.property.name.as_str()))
        }
        _ => None,
    }
}

/// The function that a variable stands for, if it never stands for anything else.
pub(super) fn function_of<'a>(semantic: &Semantic<'a>, symbol: SymbolId) -> Option<AstKind<'a>> {
    let scoping = semantic.scoping();
    if scoping.symbol_is_mutated(symbol) || !scoping.symbol_redeclarations(symbol).is_empty() {
        return None;
    }
    match semantic.symbol_declaration(symbol).kind() {
        function @ AstKind::Function(_) => Some(function),
        AstKind::VariableDeclarator(variable) if variable.id.is_binding_identifier() => {
            match variable.init.as_ref()? {
                Expression::FunctionExpression(function) => Some(AstKind::Function(function)),
                Expression::ArrowFunctionExpression(arrow) => {
                    Some(AstKind::ArrowFunctionExpression(arrow))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether a call of the function gives what its `return` does.
pub(super) fn returns_directly(function: AstKind<'_>) -> bool {
    match function {
        AstKind::Function(function) => !function.r#async && !function.generator,
        AstKind::ArrowFunctionExpression(arrow) => !arrow.r#async,
        _ => false,
    }
}

/// How a piece of code changes a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// It declares it, or gives it a value that does not depend on the old one.
    Sets,
    Counts,
    Accumulates,
}

/// What a piece of code does.
pub(super) struct Survey<'s, 'a> {
    semantic: &'s Semantic<'a>,
    pub reads_clock: bool,
    pub awaits: bool,
    /// Whether it may have an effect: it calls what is not known, holds a function, or assigns to
    /// anything but a declared variable.
    is_opaque: bool,
    changes: Vec<(SymbolId, Change)>,
    /// The variables that it reads, and whether each reading can decide what it does next.
    reads: Vec<(SymbolId, bool)>,
    only_accumulates: bool,
    /// Whether to leave out the branches that end the loop or the function.
    pub skips_exits: bool,
    /// The call by which a function queues itself again. Only the way to it counts.
    pub requeue: Option<Span>,
    helpers_left: u8,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub fn of(semantic: &'s Semantic<'a>, visit: impl FnOnce(&mut Self)) -> Self {
        let mut survey = Self {
            semantic,
            reads_clock: false,
            awaits: false,
            is_opaque: false,
            changes: Vec::new(),
            reads: Vec::new(),
            only_accumulates: false,
            skips_exits: false,
            requeue: None,
            helpers_left: MAX_HELPERS,
        };
        visit(&mut survey);
        survey
    }

    fn is_read_outside(&self, symbol: SymbolId, region: Span) -> bool {
        self.semantic.symbol_references(symbol).any(|reference| {
            reference.is_read()
                && !region.contains_inclusive(self.semantic.reference_span(reference))
        })
    }

    fn is_declared_in(&self, symbol: SymbolId, region: Span) -> bool {
        region.contains_inclusive(self.semantic.scoping().symbol_span(symbol))
    }

    /// Whether it has no effect, and nothing that it writes is read outside `region`.
    pub fn is_private_to(&self, region: Span) -> bool {
        !self.is_opaque
            && !self.awaits
            && !self.changes.iter().any(|&(symbol, _)| self.is_read_outside(symbol, region))
    }

    /// If running `turn` over and over can end only by the clock, and leaves no trace but a count:
    /// the names of the counters. `whole` also holds what runs between two turns.
    pub fn counters_if_idle(&self, turn: Span, whole: Span) -> Option<Vec<&'s str>> {
        let mut counters = Vec::new();
        for &(symbol, change) in &self.changes {
            let is_var =
                self.semantic.scoping().symbol_flags(symbol).is_function_scoped_declaration();
            let starts_anew = self.is_declared_in(symbol, turn)
                && (!is_var || self.changes.contains(&(symbol, Change::Sets)));
            if change == Change::Sets || starts_anew {
                continue;
            }
            if self.reads.contains(&(symbol, true)) {
                return None;
            }
            if self.is_read_outside(symbol, whole)
                || self.skips_exits && self.is_read_in_exit(symbol)
            {
                (change == Change::Counts).then_some(())?;
                counters.push(self.semantic.scoping().symbol_name(symbol));
            }
        }
        (self.reads_clock && !self.is_opaque).then_some(counters)
    }

    fn is_read_in_exit(&self, symbol: SymbolId) -> bool {
        let only_read = self.semantic.symbol_references(symbol).filter(|found| !found.is_write());
        only_read.count() > self.reads.iter().filter(|&&(read, _)| read == symbol).count()
    }

    fn note_call(&mut self, callee: &Expression<'a>) {
        let own = callee.get_identifier_reference().and_then(|name| symbol_of(self.semantic, name));
        match (own, names_of(callee)) {
            (Some(symbol), _) => self.is_opaque |= self.follow_helper(symbol).is_none(),
            (_, Some(("Date" | "performance", "now") | ("", "Date") | ("hrtime", "bigint")))
            | (_, Some(("process", "hrtime" | "uptime"))) => self.reads_clock = true,
            (_, Some(("Math", _) | ("Promise", "resolve"))) => {}
            (_, Some(("", name))) => self.is_opaque |= !PURE_GLOBALS.contains(&name),
            // The language layer wraps what is awaited.
            (_, Some(("__loopdiff", "lib") | ("(…)", "awaitable"))) => {}
            (_, Some((_, name))) => self.is_opaque |= !PURE_METHODS.contains(&name),
            (_, None) => self.is_opaque = true,
        }
    }

    /// Surveys one of the program's functions. None unless all that it does is work out a value.
    fn follow_helper(&mut self, symbol: SymbolId) -> Option<()> {
        let helpers_left = self.helpers_left.checked_sub(1)?;
        let function =
            function_of(self.semantic, symbol).filter(|&found| returns_directly(found))?;
        let body = Self::of(self.semantic, |body| {
            body.helpers_left = helpers_left;
            body.visit_inside(function);
        });
        self.helpers_left = body.helpers_left;
        self.reads_clock |= body.reads_clock;
        self.reads.extend(body.reads.iter().map(|&(symbol, _)| (symbol, true)));
        let is_local = |&(written, _): &_| self.is_declared_in(written, function.span());
        (!body.is_opaque && body.changes.iter().all(is_local)).then_some(())
    }

    pub fn visit_inside(&mut self, function: AstKind<'a>) {
        match function {
            AstKind::Function(function) => {
                walk::walk_function(self, function, ScopeFlags::Function)
            }
            AstKind::ArrowFunctionExpression(arrow) => {
                walk::walk_arrow_function_expression(self, arrow);
            }
            _ => self.is_opaque = true,
        }
    }

    fn leads_to_requeue(&self, span: Span) -> bool {
        self.requeue.is_some_and(|call| span.contains_inclusive(call))
    }

    fn change(&mut self, target: Option<&SimpleAssignmentTarget<'a>>, change: Change) {
        let symbol = match target {
            Some(SimpleAssignmentTarget::AssignmentTargetIdentifier(name)) => {
                symbol_of(self.semantic, name)
            }
            _ => None,
        };
        self.is_opaque |= symbol.is_none();
        self.changes.extend(symbol.map(|symbol| (symbol, change)));
    }

    /// Visits an expression whose value goes nowhere.
    fn visit_unused(&mut self, expression: &Expression<'a>) {
        let outer = std::mem::replace(&mut self.only_accumulates, true);
        self.visit_expression(expression);
        self.only_accumulates = outer;
    }
}

fn is_exit(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::BlockStatement(block) => block.body.last().is_some_and(is_exit),
        Statement::BreakStatement(_) | Statement::ReturnStatement(_) => true,
        _ => false,
    }
}

impl<'a> Visit<'a> for Survey<'_, 'a> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        for statement in statements {
            self.visit_statement(statement);
            if matches!(statement, Statement::IfStatement(choice)
                if self.leads_to_requeue(choice.consequent.span()) && is_exit(&choice.consequent))
            {
                break;
            }
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        // A `break` in these does not end the wait.
        let is_nested = statement.is_iteration_statement()
            || matches!(statement, Statement::SwitchStatement(_) | Statement::LabeledStatement(_));
        let outer = self.skips_exits;
        self.skips_exits &= !is_nested;
        walk::walk_statement(self, statement);
        self.skips_exits = outer;
    }

    fn visit_if_statement(&mut self, choice: &IfStatement<'a>) {
        self.visit_expression(&choice.test);
        for branch in [&choice.consequent].into_iter().chain(&choice.alternate) {
            let is_aside =
                self.leads_to_requeue(choice.span) || self.skips_exits && is_exit(branch);
            if !is_aside || self.leads_to_requeue(branch.span()) {
                self.visit_statement(branch);
            }
        }
    }

    fn visit_conditional_expression(&mut self, choice: &ConditionalExpression<'a>) {
        let outer = std::mem::replace(&mut self.only_accumulates, false);
        self.visit_expression(&choice.test);
        self.only_accumulates = outer;
        for branch in [&choice.consequent, &choice.alternate] {
            if !self.leads_to_requeue(choice.span) || self.leads_to_requeue(branch.span()) {
                self.visit_expression(branch);
            }
        }
    }

    fn visit_expression_statement(&mut self, statement: &ExpressionStatement<'a>) {
        self.visit_unused(&statement.expression);
    }

    fn visit_for_statement(&mut self, repeat: &ForStatement<'a>) {
        repeat.init.iter().for_each(|init| self.visit_for_statement_init(init));
        repeat.test.iter().for_each(|test| self.visit_expression(test));
        repeat.update.iter().for_each(|update| self.visit_unused(update));
        self.visit_statement(&repeat.body);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if self.requeue != Some(call.span) {
            self.note_call(&call.callee);
            walk::walk_call_expression(self, call);
        }
    }

    fn visit_new_expression(&mut self, call: &NewExpression<'a>) {
        self.note_call(&call.callee);
        walk::walk_new_expression(self, call);
    }

    fn visit_update_expression(&mut self, update: &UpdateExpression<'a>) {
        let counts = update.operator == UpdateOperator::Increment;
        self.change(
            Some(&update.argument),
            if counts { Change::Counts } else { Change::Accumulates },
        );
        if !self.only_accumulates {
            self.reads.extend(self.changes.last().map(|&(symbol, _)| (symbol, true)));
        }
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let value = Self::of(self.semantic, |value| value.visit_expression(&assignment.right));
        let is_fresh = |&(read, _): &_| !self.semantic.scoping().symbol_is_mutated(read);
        let change = match assignment.operator {
            AssignmentOperator::Assign if value.reads.iter().all(is_fresh) => Change::Sets,
            AssignmentOperator::Addition if assignment.right.is_number_value(1.0) => Change::Counts,
            _ => Change::Accumulates,
        };
        self.change(assignment.left.as_simple_assignment_target(), change);
        if !self.only_accumulates && change != Change::Sets {
            self.reads.extend(self.changes.last().map(|&(symbol, _)| (symbol, true)));
        }
        self.visit_expression(&assignment.right);
    }

    fn visit_simple_assignment_target(&mut self, _: &SimpleAssignmentTarget<'a>) {
        self.is_opaque = true;
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        let steers = !self.only_accumulates;
        self.reads.extend(symbol_of(self.semantic, name).map(|symbol| (symbol, steers)));
    }

    fn visit_binding_identifier(&mut self, name: &BindingIdentifier<'a>) {
        self.changes.push((name.symbol_id(), Change::Sets));
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::AwaitExpression(wait) => {
                // Anything that is named may be a promise that waits for the loop.
                let operand =
                    Self::of(self.semantic, |found| found.visit_expression(&wait.argument));
                self.is_opaque |= !operand.reads.is_empty();
                self.awaits = true;
            }
            Expression::YieldExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_)
            | Expression::TaggedTemplateExpression(_) => self.is_opaque = true,
            _ => {}
        }
        if !self.is_opaque {
            walk::walk_expression(self, expression);
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {
        self.is_opaque = true;
    }
}
