//! Makes a program smaller, by edits to its syntax tree, for as long as it stays interesting.

use crate::program::{Goal, Parsed, Program, SourceKind, with_parsed};
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// What keeps a program alive, each with what lets it end. A program that never ends costs a whole
/// timeout, so no edit may remove the second and keep the first.
const PAIRS: [(&str, &str); 5] = [
    ("setInterval(", "clearInterval("),
    ("onmessage", ".close("),
    ("onmessage", "postMessage("),
    (".listen(", ".close("),
    ("createServer((", "connect("),
];

/// The smallest program that `is_interesting` accepts, of those that edits lead to from `program`.
/// It only sees programs that parse and use no new undeclared name.
pub fn shrink(
    program: &Program,
    goes_on: &dyn Fn() -> bool,
    is_interesting: impl Fn(&Program) -> bool,
) -> Program {
    let mut best = program.clone();
    let Some(mut survey) = Survey::of(&best) else { return best };
    let mut tried = FxHashSet::default();
    let (mut next, mut has_shrunk) = (0, false);
    while goes_on() {
        let Some(edit) = survey.edits.get(next) else {
            if !has_shrunk {
                break;
            }
            (next, has_shrunk) = (0, false);
            continue;
        };
        let candidate = Program { code: edit.apply(&best.code), ..best.clone() };
        let is_new = tried.insert(fingerprint(&candidate.code));
        let accepted = (is_new && !may_hang(&best.code, &candidate.code))
            .then(|| Survey::of(&candidate))
            .flatten()
            .filter(|smaller| {
                smaller.undeclared.is_subset(&survey.undeclared) && is_interesting(&candidate)
            });
        match accepted {
            Some(smaller) => (best, survey, has_shrunk) = (candidate, smaller, true),
            None => next += 1,
        }
    }
    best
}

fn may_hang(before: &str, after: &str) -> bool {
    let removed = |text| before.matches(text).count().saturating_sub(after.matches(text).count());
    let is_excused =
        |ender| PAIRS.iter().any(|&(starter, other)| other == ender && removed(starter) > 0);
    PAIRS.iter().any(|&(starter, ender)| {
        after.contains(starter) && removed(ender) > 0 && !is_excused(ender)
    })
}

/// Whether a condition counts or compares, as one does that ends a recursion.
fn is_bound(test: &Expression<'_>) -> bool {
    match test {
        Expression::LogicalExpression(logical) => {
            is_bound(&logical.left) || is_bound(&logical.right)
        }
        other => {
            matches!(other, Expression::BinaryExpression(binary) if binary.operator.is_compare())
        }
    }
}

fn fingerprint(code: &str) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, code)
}

/// What takes the place of a stretch of the source.
#[derive(Clone, Copy)]
enum Replacement {
    Nothing,
    Part(Span),
    Text(&'static str),
}

struct Edit(Span, Replacement);

impl Edit {
    fn saving(&self) -> u32 {
        self.0.size().saturating_sub(match self.1 {
            Replacement::Nothing => 0,
            Replacement::Part(part) => part.size(),
            Replacement::Text(text) => text.len() as u32,
        })
    }

    fn apply(&self, code: &str) -> String {
        let (before, after) = (&code[..self.0.start as usize], &code[self.0.end as usize..]);
        match self.1 {
            Replacement::Nothing if before.is_empty() => after.trim_start().into(),
            Replacement::Nothing if after.starts_with(char::is_whitespace) => {
                before.trim_end().to_owned() + after
            }
            Replacement::Nothing => [before, after].concat(),
            Replacement::Part(part) => [before, part.source_text(code), after].concat(),
            Replacement::Text(text) => [before, text, after].concat(),
        }
    }
}

/// The ways to make one program smaller, the boldest first.
#[derive(Default)]
struct Survey {
    edits: Vec<Edit>,
    undeclared: FxHashSet<String>,
    /// The statements around the node that is being visited.
    enclosing: Vec<Span>,
    /// The conditions that end loops and recursions, within which nothing is edited.
    fixed: Vec<Span>,
    /// Where the last callee is, which no plain value can replace.
    callee: Span,
}

impl Survey {
    fn of(program: &Program) -> Option<Self> {
        let goals: &[_] = match program.kind {
            SourceKind::Script => &[Goal::CommonJs, Goal::Script, Goal::Module],
            SourceKind::Module => &[Goal::Module],
        };
        goals.iter().find_map(|&goal| with_parsed(&program.code, goal, Self::of_tree).ok()?.ok())
    }

    fn of_tree(parsed: &Parsed<'_>) -> Self {
        let undeclared = parsed.scoping.root_unresolved_references().keys();
        let mut survey = Self {
            undeclared: undeclared.map(|name| name.to_string()).collect(),
            ..Self::default()
        };
        survey.visit_program(parsed.program);
        let comments = parsed.program.comments.iter();
        survey.edits.extend(comments.map(|comment| Edit(comment.span, Replacement::Nothing)));
        let is_fixed =
            |edit: &Edit| survey.fixed.iter().any(|fixed| fixed.contains_inclusive(edit.0));
        survey.edits.retain(|edit| edit.saving() > 0 && !is_fixed(edit));
        survey.edits.sort_by_key(|edit| Reverse(edit.saving()));
        survey
    }

    fn keep_only(&mut self, whole: Span, part: Span) {
        self.edits.push(Edit(whole, Replacement::Part(part)));
    }

    /// Drops each item of a list that commas separate.
    fn drop_each<T: GetSpan>(&mut self, items: &[T]) {
        for (at, item) in items.iter().enumerate() {
            let span = match (items.get(at + 1), at.checked_sub(1)) {
                (Some(next), _) => Span::new(item.span().start, next.span().start),
                (None, Some(previous)) => Span::new(items[previous].span().end, item.span().end),
                (None, None) => item.span(),
            };
            self.edits.push(Edit(span, Replacement::Text("")));
        }
    }

    /// Drops the whole list, each half, each quarter and so on; or puts it in its statement's place.
    fn drop_runs<T: GetSpan>(&mut self, items: &[T]) {
        let span_of = |run: &[T]| run[0].span().merge(run[run.len() - 1].span());
        let lengths = std::iter::successors(Some(items.len()), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        });
        for run in lengths.filter(|&length| length > 0).flat_map(|length| items.chunks(length)) {
            self.edits.push(Edit(span_of(run), Replacement::Nothing));
        }
        if let (Some(&statement), false) = (self.enclosing.last(), items.is_empty()) {
            self.keep_only(statement, span_of(items));
        }
    }

    fn simplify_call(&mut self, call: &CallExpression<'_>) {
        self.callee = call.callee.span();
        self.drop_each(&call.arguments);
        if let Some(member) = call.callee.as_member_expression()
            && !member.object().is_identifier_reference()
        {
            self.keep_only(call.span, member.object().span());
        }
        for argument in &call.arguments {
            self.keep_only(call.span, argument.span());
        }
    }
}

impl<'a> Visit<'a> for Survey {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        self.drop_runs(statements);
        for statement in statements {
            self.enclosing.push(statement.span());
            self.visit_statement(statement);
            self.enclosing.pop();
        }
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        let whole = node.span();
        let starts_callee = whole.start == self.callee.start;
        match node {
            AstKind::CallExpression(call) => self.simplify_call(call),
            AstKind::ArrayExpression(array) => self.drop_each(&array.elements),
            AstKind::ObjectExpression(object) => self.drop_each(&object.properties),
            AstKind::VariableDeclaration(declaration) => self.drop_each(&declaration.declarations),
            AstKind::FormalParameters(parameters) => self.drop_each(&parameters.items),
            AstKind::ClassBody(class) => self.drop_runs(&class.body),
            AstKind::IfStatement(choice) if is_bound(&choice.test) => {
                self.fixed.push(choice.test.span())
            }
            AstKind::IfStatement(choice) => self.keep_only(whole, choice.consequent.span()),
            AstKind::ForStatement(repeat) => {
                self.fixed.push(Span::new(whole.start, repeat.body.span().start))
            }
            AstKind::WhileStatement(repeat) => self.fixed.push(repeat.test.span()),
            AstKind::AwaitExpression(awaited) => self.keep_only(whole, awaited.argument.span()),
            AstKind::AssignmentExpression(assignment) => {
                self.keep_only(whole, assignment.right.span())
            }
            AstKind::ConditionalExpression(choice) => {
                self.keep_only(whole, choice.consequent.span());
                self.keep_only(whole, choice.alternate.span());
            }
            AstKind::LogicalExpression(logical) => {
                self.keep_only(whole, logical.left.span());
                self.keep_only(whole, logical.right.span());
            }
            AstKind::ArrowFunctionExpression(arrow) => {
                if let ArrowFunctionBody::FunctionBody(body) = &arrow.body
                    && let [Statement::ExpressionStatement(only)] = &body.statements[..]
                {
                    self.keep_only(body.span, only.expression.span());
                }
            }
            _ => {}
        }
        let is_value = matches!(
            node,
            AstKind::CallExpression(_)
                | AstKind::NewExpression(_)
                | AstKind::ParenthesizedExpression(_)
                | AstKind::NumericLiteral(_)
        );
        if is_value && !starts_callee {
            self.edits.push(Edit(whole, Replacement::Text("0")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(code: &str, is_interesting: impl Fn(&str) -> bool) -> String {
        shrink(&Program::script(code), &|| true, |program| is_interesting(&program.code)).code
    }

    #[test]
    fn a_statement_is_lifted_out_of_its_callbacks() {
        let code = "// note\nfirst();\nsetTimeout(() => { try { second(); wanted(1, 2); } finally {} }, 10);\n";
        assert_eq!(shrunk(code, |code| code.contains("wanted(")), "wanted();\n");
    }

    #[test]
    fn a_declaration_stays_while_its_name_is_used() {
        let code = "let kept = 1, other = 2;\nwanted(kept);\n";
        assert_eq!(
            shrunk(code, |code| code.contains("wanted(kept")),
            "let kept = 1;\nwanted(kept);\n"
        );
    }

    #[test]
    fn what_ends_a_program_goes_only_with_what_keeps_it_alive() {
        let code = "const id = setInterval(() => { clearInterval(id); wanted(); });";
        assert!(
            shrunk(code, |code| code.contains("setInterval(()") && code.contains("wanted"))
                .contains("clearInterval")
        );
        assert_eq!(shrunk(code, |code| code.contains("wanted()")), "wanted();");
    }

    #[test]
    fn source_that_does_not_parse_is_left_alone() {
        assert_eq!(shrunk("first(; second();", |_| true), "first(; second();");
    }
}
