//! Gives each turn of a loop its own variables. QuickJS parts a closure from the next turn's only
//! where a block ends or is left by `break`, not at `continue` or an exception.

use crate::program::{Edits, Parsed};
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_semantic::Scoping;
use oxc_span::GetSpan;
use oxc_syntax::symbol::SymbolId;
use rustc_hash::FxHashSet;

const REFUSAL: &str = " catch { __loopdiff.unsupported('catching, in a loop, an error from a block whose variables a closure keeps'); } }";

pub(super) fn rewrite(parsed: &Parsed<'_>, edits: &mut Edits) {
    let mut rewriter = Rewriter { scoping: &parsed.scoping, edits, around: Vec::new() };
    rewriter.visit_program(parsed.program);
}

/// What encloses the node that is being visited.
enum Around<'a> {
    Function,
    Label(&'a str),
    /// For a `for (let …;;)`: where its body starts, and whether that has been given a label.
    Loop(Option<(u32, bool)>),
}

struct Rewriter<'r, 'a> {
    scoping: &'r Scoping,
    edits: &'r mut Edits,
    around: Vec<Around<'a>>,
}

/// A class's fields and static blocks run as functions of their own.
fn is_closure(node: AstKind<'_>) -> bool {
    node.is_function_like() || matches!(node, AstKind::ClassBody(_))
}

fn around(node: AstKind<'_>) -> Option<Around<'_>> {
    Some(match node {
        _ if is_closure(node) => Around::Function,
        AstKind::LabeledStatement(labelled) => Around::Label(labelled.label.name.as_str()),
        AstKind::ForStatement(repeat) => {
            let has_own_variables =
                repeat.init.as_ref().is_some_and(|init| init.is_lexical_declaration());
            Around::Loop(has_own_variables.then(|| (repeat.body.span().start, false)))
        }
        _ if node.is_iteration_statement() => Around::Loop(None),
        _ => return None,
    })
}

impl Rewriter<'_, '_> {
    /// Turns it into a `break` out of the loop's body.
    fn lower(&mut self, jump: &ContinueStatement<'_>) {
        let is_loop = |outer: &&mut Around| matches!(outer, Around::Loop(_));
        let target = match &jump.label {
            None => self.around.iter_mut().rfind(is_loop),
            Some(label) => {
                let is_named =
                    |outer: &Around| matches!(outer, Around::Label(name) if label.name == *name);
                let place = self.around.iter().rposition(is_named).unwrap_or_default();
                self.around[place..].iter_mut().find(is_loop)
            }
        };
        if let Some(Around::Loop(Some((body, is_labelled)))) = target {
            if !std::mem::replace(is_labelled, true) {
                self.edits.insert(*body, format!("__loopdiffTurn{body}: "));
            }
            self.edits.replace(jump.span, format!("break __loopdiffTurn{body};"));
        }
    }

    /// Nothing can close a block that an exception has left, so the run is refused if one does.
    fn guard(&mut self, block: &BlockStatement<'_>, clause: Option<&CatchClause<'_>>) {
        let mut in_function =
            self.around.iter().rev().take_while(|outer| !matches!(outer, Around::Function));
        if in_function.any(|outer| matches!(outer, Around::Loop(_)))
            && Captures::any(block, clause, self.scoping)
        {
            self.edits.insert(block.span.start, "{ try ");
            self.edits.insert(block.span.end, REFUSAL);
        }
    }
}

impl<'a> Visit<'a> for Rewriter<'_, 'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::ContinueStatement(jump) => self.lower(jump),
            AstKind::TryStatement(attempt) => {
                self.guard(&attempt.block, None);
                // `finally` can drop an exception by jumping.
                if let (Some(clause), Some(_)) = (&attempt.handler, &attempt.finalizer) {
                    self.guard(&clause.body, Some(clause));
                }
            }
            _ => self.around.extend(around(node)),
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.around.pop_if(|_| around(node).is_some());
    }
}

struct Captures<'s> {
    scoping: &'s Scoping,
    closure_depth: u32,
    declared: FxHashSet<SymbolId>,
    used_by_closures: FxHashSet<SymbolId>,
}

impl<'s> Captures<'s> {
    /// Whether a closure uses a variable of the block, of a block inside it, or of its clause.
    fn any(
        block: &BlockStatement<'_>,
        clause: Option<&CatchClause<'_>>,
        scoping: &'s Scoping,
    ) -> bool {
        let (declared, used_by_closures) = Default::default();
        let mut found = Self { scoping, closure_depth: 0, declared, used_by_closures };
        match clause {
            Some(clause) => found.visit_catch_clause(clause),
            None => found.visit_block_statement(block),
        }
        !found.declared.is_disjoint(&found.used_by_closures)
    }
}

impl<'a> Visit<'a> for Captures<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BindingIdentifier(name) if self.closure_depth == 0 => {
                self.declared.insert(name.symbol_id());
            }
            AstKind::Function(function) if self.closure_depth == 0 && function.is_declaration() => {
                self.declared.extend(function.id.as_ref().map(BindingIdentifier::symbol_id));
            }
            AstKind::IdentifierReference(name) if self.closure_depth > 0 => {
                self.used_by_closures
                    .extend(self.scoping.get_reference(name.reference_id()).symbol_id());
            }
            _ => {}
        }
        self.closure_depth += u32::from(is_closure(node));
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.closure_depth -= u32::from(is_closure(node));
    }
}
