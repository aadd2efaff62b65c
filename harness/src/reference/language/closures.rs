//! Gives each turn of a loop its own variables. QuickJS parts a closure from the next turn's only
//! where a block ends or is left by `break`, not at `continue` or an exception.

use crate::program::{Edits, Parsed};
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};
use oxc_syntax::symbol::SymbolId;
use rustc_hash::FxHashSet;

const REFUSAL: &str = "catching, in a loop, an error from a block whose variables a closure keeps";

pub(super) fn rewrite(parsed: &Parsed<'_>, edits: &mut Edits) {
    let mut rewriter = Rewriter {
        scoping: &parsed.scoping,
        source: parsed.program.source_text,
        edits,
        around: Vec::new(),
        guards: Vec::new(),
    };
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
    source: &'r str,
    edits: &'r mut Edits,
    around: Vec<Around<'a>>,
    /// The text to put before and after some nodes, once the visit reaches them.
    guards: Vec<(Span, String, String)>,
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
    fn visit_guarded(&mut self, span: Span, visit: impl FnOnce(&mut Self)) {
        let Some(index) = self.guards.iter().position(|&(guarded, ..)| guarded == span) else {
            return visit(self);
        };
        let (_, before, after) = self.guards.remove(index);
        self.edits.insert(span.start, before);
        visit(self);
        self.edits.insert(span.end, after);
    }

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

    /// Nothing can close a block that an exception has left. So an exception is caught where it
    /// arises, leaves the block by `break`, and is thrown again. One that gets past that is refused.
    fn guard(&mut self, block: &BlockStatement<'_>, clause: Option<&CatchClause<'_>>) {
        let mut in_function =
            self.around.iter().rev().take_while(|outer| !matches!(outer, Around::Function));
        let keeps = Captures::any(self.scoping, |found| match clause {
            Some(clause) => found.visit_catch_clause(clause),
            None => found.visit_block_statement(block),
        });
        if !keeps || !in_function.any(|outer| matches!(outer, Around::Loop(_))) {
            return;
        }
        let name = format!("__loopdiffThrown{}", block.span.start);
        let end =
            format!(" catch {{ {}; }} if ({name}) throw {name}[0]; }}", super::refusal(REFUSAL));
        self.guards.push((
            block.span,
            format!("{{ let {name}, {name}Value; try {{ {name}: "),
            format!("}}{end}"),
        ));
        if clause.is_none() {
            block.body.iter().for_each(|statement| self.divert(statement, &name));
        }
    }

    /// Makes an exception from a statement leave the labelled block of that name.
    fn divert(&mut self, statement: &Statement<'_>, name: &str) {
        let catch =
            format!("}} catch (__loopdiffError) {{ {name} = [__loopdiffError]; break {name}; }}");
        match statement {
            Statement::VariableDeclaration(declaration) if declaration.kind.is_lexical() => {
                let [VariableDeclarator { id, init: Some(value), .. }] =
                    &declaration.declarations[..]
                else {
                    return;
                };
                let is_plain = id.is_binding_identifier()
                    || !id.span().source_text(self.source).contains(['=', '/']);
                if is_plain
                    && !declaration.kind.is_using()
                    && !value.is_anonymous_function_definition()
                {
                    let head = Span::new(declaration.span.start, value.span().start);
                    let pattern = id.span().source_text(self.source).replace('\n', " ");
                    self.edits.replace(head, format!("try {{ {name}Value = "));
                    let end =
                        format!("{catch} {} {pattern} = {name}Value;", declaration.kind.as_str());
                    self.guards.push((declaration.span, String::new(), end));
                }
            }
            Statement::FunctionDeclaration(_) | Statement::ClassDeclaration(_) => {}
            _ if !Captures::any(self.scoping, |found| found.visit_statement(statement)) => {
                self.guards.push((statement.span(), "try {".into(), catch));
            }
            Statement::BlockStatement(block) => {
                block.body.iter().for_each(|inner| self.divert(inner, name))
            }
            Statement::IfStatement(choice) => {
                let branches = [&choice.consequent].into_iter().chain(&choice.alternate);
                branches.for_each(|branch| self.divert(branch, name));
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Rewriter<'_, 'a> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.visit_guarded(statement.span(), |this| walk::walk_statement(this, statement));
    }

    fn visit_block_statement(&mut self, block: &BlockStatement<'a>) {
        self.visit_guarded(block.span, |this| walk::walk_block_statement(this, block));
    }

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
    /// Whether a closure uses a variable that is declared in what `visit` visits.
    fn any(scoping: &'s Scoping, visit: impl FnOnce(&mut Self)) -> bool {
        let (declared, used_by_closures) = Default::default();
        let mut found = Self { scoping, closure_depth: 0, declared, used_by_closures };
        visit(&mut found);
        // A `var` belongs to the function, and not to any block.
        found.declared.retain(|&symbol| {
            let flags = scoping.symbol_flags(symbol);
            !flags.is_function_scoped_declaration()
                || flags.is_catch_variable()
                || flags.is_function()
        });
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
