//! Strips TypeScript's types, lowers no syntax, and leaves each token on its line.

use super::{SyntaxError, nesting};
use oxc_allocator::Allocator;
use oxc_ast::ast::{ClassBody, ClassElement, PropertyKey, TemplateElement};
use oxc_ast_visit::{Visit, VisitMut, walk_mut};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use oxc_transformer::{TransformOptions, Transformer};
use std::path::Path;

/// Whether the file's ending is one of TypeScript's.
pub fn is_typescript(path: &Path) -> bool {
    ["ts", "mts", "cts"].iter().any(|ending| crate::file::has_ending(path, ending))
}

/// The JavaScript in a TypeScript source.
pub(super) fn strip(source: &str) -> Result<String, SyntaxError> {
    let too_deep = |offset| SyntaxError { message: "the source nests too deeply".into(), offset };
    nesting::with_room(source, || transform(source)).map_err(too_deep)?
}

fn transform(source: &str) -> Result<String, SyntaxError> {
    let (allocator, path) = (Allocator::new(), Path::new("source.ts"));
    let mut parsed = Parser::new(&allocator, source, SourceType::ts()).parse();
    if let Some(error) = parsed.diagnostics.iter().next() {
        let offset = error.labels.last().map_or(0, |label| label.offset() as usize);
        return Err(SyntaxError { message: error.message.to_string(), offset });
    }
    let analysis = SemanticBuilder::new().with_enum_eval(true).build(&parsed.program);
    let scoping = analysis.semantic.into_scoping();
    let mut options = TransformOptions::default();
    // A field that only declares a type would be syntax that Node 10 lacks.
    options.typescript.remove_class_fields_without_initializer = true;
    Transformer::new(&allocator, path, &options).build_with_scoping(scoping, &mut parsed.program);
    ParameterFields.visit_program(&mut parsed.program);
    parsed.program.hashbang = None;

    let printed = Codegen::new()
        .with_options(CodegenOptions {
            comments: CommentOptions::disabled(),
            source_map_path: Some(path.into()),
            ..CodegenOptions::default()
        })
        .build(&parsed.program);
    let tokens = printed.map.iter().flat_map(|map| map.get_tokens());
    let origins = tokens.map(|it| (it.get_dst_line(), it.get_dst_col(), it.get_src_line()));
    Ok(on_original_lines(&printed.code, &template_lines(&printed.code), origins))
}

/// Drops the empty field that the transformer declares for each parameter property.
struct ParameterFields;

impl<'a> VisitMut<'a> for ParameterFields {
    fn visit_class_body(&mut self, class: &mut ClassBody<'a>) {
        class.body.retain(|element| {
            !matches!(element, ClassElement::PropertyDefinition(field)
                if field.value.is_none() && matches!(field.key, PropertyKey::StaticIdentifier(_)))
        });
        walk_mut::walk_class_body(self, class);
    }
}

/// The offsets of the line ends that are part of a template's text.
fn template_lines(code: &str) -> Vec<usize> {
    let allocator = Allocator::new();
    let parsed = Parser::new(&allocator, code, SourceType::unambiguous()).parse();
    let mut texts = TemplateTexts(Vec::new());
    texts.visit_program(&parsed.program);
    let ends = |span: oxc_span::Span| {
        span.source_text(code).match_indices('\n').map(move |(at, _)| span.start as usize + at)
    };
    let mut offsets: Vec<_> = texts.0.into_iter().flat_map(ends).collect();
    offsets.sort_unstable();
    offsets
}

struct TemplateTexts(Vec<oxc_span::Span>);

impl<'a> Visit<'a> for TemplateTexts {
    fn visit_template_element(&mut self, text: &TemplateElement<'a>) {
        self.0.push(text.span);
    }
}

/// Lays generated code out anew. It has no comments and ends each statement, so its own line ends
/// can go. `origins` gives the line and column of each token, and its line in the source.
fn on_original_lines(
    code: &str,
    template_lines: &[usize],
    origins: impl Iterator<Item = (u32, u32, u32)>,
) -> String {
    let mut origins = origins.peekable();
    let mut laid_out = String::with_capacity(code.len());
    let (mut line, mut column, mut written_lines) = (0, 0, 0);
    for (offset, c) in code.char_indices() {
        while let Some((.., original)) = origins.next_if(|it| (it.0, it.1) <= (line, column)) {
            // Elsewhere a line end could become a semicolon, as it does after `return`.
            let may_break = laid_out.trim_end().chars().next_back().is_none_or(|last| {
                ";{}([,.=?:>&|".contains(last) || (last == ')' && !"=+-".contains(c))
            });
            if may_break && original > written_lines {
                laid_out += &"\n".repeat((original - written_lines) as usize);
                written_lines = original;
            }
        }
        column += c.len_utf16() as u32;
        if c == '\n' {
            (line, column) = (line + 1, 0);
        }
        let is_layout = c == '\n' && template_lines.binary_search(&offset).is_err();
        written_lines += u32::from(c == '\n' && !is_layout);
        laid_out.push(if is_layout { ' ' } else { c });
    }
    laid_out
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn each_call_stays_on_its_line_and_each_template_whole() {
        let source = "interface A {\n  a: 1\n}\nenum B { x, y }\nfunction f<T>(a: T): T {\n  return (\n    a\n  );\n}\n\
            const text = `a${f(\n1)}(\n${2}`;\nf<number>(1)!\n  .then(() => line14())\n  .then(() => {\n    line16();\n  });\n";
        let stripped = strip(source).unwrap();
        let line_of = |call| stripped.lines().position(|line| line.contains(call)).unwrap() + 1;
        assert_eq!([line_of("line14"), line_of("line16")], [14, 16], "{stripped}");
        assert!(stripped.contains("return a;") && stripped.contains("}(\n${2}`"), "{stripped}");
    }
}
