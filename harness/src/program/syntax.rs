//! Parses a program, with the early errors that the specification asks for.

use super::SourceKind;
use super::{features, nesting};
use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::SourceType;

/// The parameters of the function that Node wraps a script in.
pub const COMMONJS_NAMES: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

/// Why a source does not parse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes from the start of the source.
    pub offset: usize,
}

/// The grammar by which a source is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A classic script.
    Script,
    /// The body of Node's module function.
    CommonJs,
    /// An ES module.
    Module,
}

/// A syntax tree, and what its names refer to.
pub struct Parsed<'a> {
    /// The tree.
    pub program: &'a Program<'a>,
    /// Its scopes and symbols.
    pub scoping: Scoping,
}

/// Succeeds if some runtime can parse `code`.
pub fn check_syntax(code: &str, kind: SourceKind) -> Result<(), SyntaxError> {
    let check = |goal| {
        with_parsed(code, goal, |parsed| match features::proposal(parsed.program) {
            Some((message, span)) => Err(SyntaxError { message, offset: span.start as usize }),
            None => Ok(()),
        })
        .and_then(|outcome| outcome?)
    };
    match kind {
        SourceKind::Script => {
            check(Goal::CommonJs).or_else(|error| check(Goal::Script).or(Err(error)))
        }
        SourceKind::Module => check(Goal::Module),
    }
}

/// Parses `code` and hands the tree to `work`. The outer error says that it nests too deeply to
/// tell whether it parses.
pub fn with_parsed<T>(
    code: &str,
    goal: Goal,
    work: impl FnOnce(&Parsed<'_>) -> T,
) -> Result<Result<T, SyntaxError>, SyntaxError> {
    let outcome = nesting::with_room(code, || {
        let allocator = Allocator::new();
        parse(&allocator, code, goal, true).map(|parsed| work(&parsed))
    });
    let message = || format!("the source nests more than {} tokens deep", nesting::MAX_NESTING);
    outcome.map_err(|offset| SyntaxError { message: message(), offset })
}

/// Whether `code`, which does not parse, would do so but for the pattern of a regular expression.
pub fn fails_only_in_a_pattern(code: &str, goal: Goal) -> bool {
    nesting::with_room(code, || parse(&Allocator::new(), code, goal, false).is_ok()) == Ok(true)
}

fn parse<'a>(
    allocator: &'a Allocator,
    code: &'a str,
    goal: Goal,
    parse_regular_expression: bool,
) -> Result<Parsed<'a>, SyntaxError> {
    let source_type = match goal {
        Goal::Script => SourceType::script(),
        Goal::CommonJs => SourceType::cjs(),
        Goal::Module => SourceType::mjs(),
    };
    let options = ParseOptions { parse_regular_expression, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, code, source_type).with_options(options).parse();
    let program = allocator.alloc(parsed.program);
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(program);
    if let Some(error) = parsed.diagnostics.iter().chain(analysed.diagnostics.iter()).next() {
        let offset = error.labels.last().map_or(0, |label| label.offset() as usize);
        return Err(SyntaxError { message: error.message.to_string(), offset });
    }
    let scoping = analysed.semantic.into_scoping();
    if goal == Goal::CommonJs {
        check_wrapper_parameters(&scoping)?;
    }
    Ok(Parsed { program, scoping })
}

/// `let`, `const` and `class` cannot declare the parameters of Node's module function again.
fn check_wrapper_parameters(scoping: &Scoping) -> Result<(), SyntaxError> {
    for symbol in scoping.iter_bindings_in(scoping.root_scope_id()) {
        let (name, flags) = (scoping.symbol_name(symbol), scoping.symbol_flags(symbol));
        let is_lexical = !flags.is_function() && !flags.is_function_scoped_declaration();
        if is_lexical && COMMONJS_NAMES.contains(&name) {
            let offset = scoping.symbol_span(symbol).start as usize;
            return Err(SyntaxError { message: format!("`{name}` is already declared"), offset });
        }
    }
    Ok(())
}
