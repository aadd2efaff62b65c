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
    /// Where it stands.
    pub place: Place,
}

/// Where a comment stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On a line of its own, after all the code.
    End,
    /// After a call that prints a literal, on its line.
    AfterLiteral,
    /// After a call that prints something computed, on its line.
    AfterValue,
    /// Anywhere else.
    Elsewhere,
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
    /// The end of each call that prints, and whether all its arguments are literals.
    prints: Vec<(u32, bool)>,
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
            let is_on_its_line =
                |end: u32| end <= start && !code[end as usize..start as usize].contains('\n');
            let place = match excerpt.prints.iter().rfind(|(end, _)| is_on_its_line(*end)) {
                Some((_, true)) => Place::AfterLiteral,
                Some((_, false)) => Place::AfterValue,
                None if end_of_code == 0 => Place::End,
                None if start >= end_of_code && !is_on_its_line(end_of_code) => Place::End,
                None => Place::Elsewhere,
            };
            let text = comment.content_span().source_text(code).into();
            excerpt.remarks.push(Remark {
                text,
                line: line_at(code.as_bytes(), start as usize),
                place,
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
                    self.prints.push((call.span.end, call.arguments.iter().all(is_literal)));
                }
            }
            AstKind::StringLiteral(text) => self.literals.push(text.value.to_string()),
            AstKind::TemplateElement(text) => self.literals.push(text.value.raw.to_string()),
            AstKind::NumericLiteral(number) => self.literals.push(number.value.to_string()),
            _ => {}
        }
    }
}
