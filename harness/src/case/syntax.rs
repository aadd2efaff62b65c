//! Whether any runtime could parse a case's code.

use crate::output::{Program, SourceKind};
use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

/// Why code does not parse.
pub struct SyntaxError {
    /// The line of the code, counted from 1.
    pub line: usize,
    /// The parser's complaint.
    pub message: String,
    /// Whether it would parse as an ES module.
    pub parses_as_module: bool,
}

pub fn first_error(program: &Program) -> Option<SyntaxError> {
    let (offset, message) = parse(&program.code, program.kind)?;
    Some(SyntaxError {
        line: 1 + program.code.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
        message,
        parses_as_module: parse(&program.code, SourceKind::Module).is_none(),
    })
}

fn parse(code: &str, kind: SourceKind) -> Option<(usize, String)> {
    let source_type = match kind {
        SourceKind::Script => SourceType::cjs(),
        SourceKind::Module => SourceType::mjs(),
    };
    let allocator = Allocator::default();
    let options = ParseOptions { parse_regular_expression: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, code, source_type).with_options(options).parse();
    let error = parsed.diagnostics.first().cloned().or_else(|| {
        let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        checked.diagnostics.first().cloned()
    })?;
    let offset = error.labels.iter().map(|label| label.offset() as usize).max().unwrap_or(0);
    Some((offset, error.message.to_string()))
}
