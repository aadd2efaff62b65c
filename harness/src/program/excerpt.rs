//! What a block of code in an article holds besides its program: comments, and calls that print.

use super::nesting;
use crate::file::line_at;
use oxc_allocator::Allocator;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};

/// One comment.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Its text, without the marks around it.
    pub text: String,
    /// Its first line, counted from 1.
    pub line: usize,
    /// Whether it stands on a line of its own, after all the code.
    pub is_at_end: bool,
    /// The call that prints, if one ends on its line or on the line above.
    pub call: Option<PrintCall>,
    /// Whether that is on its line.
    pub is_beside: bool,
}

/// A call of `console` or `alert`.
#[derive(Clone, Debug)]
pub struct PrintCall {
    end: u32,
    /// The strings that its arguments start with.
    pub labels: Vec<String>,
    /// How many of its arguments are no literals.
    pub computed: usize,
}

/// A block that parses as JavaScript or TypeScript.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// Whether it calls anything.
    pub calls: bool,
    /// Its strings and numbers.
    pub literals: Vec<String>,
    /// Its comments.
    pub remarks: Vec<Remark>,
    prints: Vec<PrintCall>,
}

impl Excerpt {
    /// Reads a block, unless it does not parse.
    pub fn of(code: &str) -> Option<Self> {
        let read = || {
            let allocator = Allocator::new();
            let parsed = Parser::new(&allocator, code, SourceType::ts()).parse();
            parsed.diagnostics.is_empty().then(|| Self::of_tree(&parsed.program))
        };
        nesting::with_room(code, read).ok()?
    }

    /// Whether it calls `console` or `alert`.
    pub fn prints(&self) -> bool {
        !self.prints.is_empty()
    }

    fn of_tree(program: &Program) -> Self {
        let (mut excerpt, code) = (Self::default(), program.source_text);
        excerpt.visit_program(program);
        let end_of_code = program.body.last().map_or(0, |last| last.span().end);
        for comment in &program.comments {
            let start = comment.span.start;
            let lines_since =
                |end: u32| Some(code.get(end as usize..start as usize)?.matches('\n').count());
            let call = excerpt
                .prints
                .iter()
                .rfind(|call| lines_since(call.end).is_some_and(|lines| lines <= 1));
            excerpt.remarks.push(Remark {
                text: comment.content_span().source_text(code).into(),
                line: line_at(code.as_bytes(), start as usize),
                is_at_end: end_of_code == 0
                    || lines_since(end_of_code).is_some_and(|lines| lines > 0),
                is_beside: call.is_some_and(|call| lines_since(call.end) == Some(0)),
                call: call.cloned(),
            });
        }
        excerpt
    }
}

impl<'a> Visit<'a> for Excerpt {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::CallExpression(call) => {
                self.calls = true;
                let is_literal =
                    |it: &Argument| it.as_expression().is_some_and(Expression::is_literal);
                let is_console = |it: &MemberExpression| it.object().is_specific_id("console");
                if call.callee.is_specific_id("alert")
                    || call.callee.as_member_expression().is_some_and(is_console)
                {
                    let labels = call.arguments.iter().map_while(|it| match it {
                        Argument::StringLiteral(text) => Some(text.value.display().to_string()),
                        _ => None,
                    });
                    let computed = call.arguments.iter().filter(|it| !is_literal(it)).count();
                    self.prints.push(PrintCall {
                        end: call.span.end,
                        labels: labels.collect(),
                        computed,
                    });
                }
            }
            AstKind::StringLiteral(text) => self.literals.push(text.value.display().to_string()),
            AstKind::TemplateElement(text) => self.literals.push(text.value.raw.to_string()),
            AstKind::NumericLiteral(number) => self.literals.push(number.value.to_string()),
            _ => {}
        }
    }
}
