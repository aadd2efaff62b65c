//! Lowers `import` and `export`, so that a module can run as the body of an async function.

use super::names;
use crate::program::Edits;
use crate::reference::{Target, Unsupported};
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

/// The statements that bind the module's imports, to be run before the rest of it.
pub(super) fn bind_imports(program: &Program<'_>, target: Target) -> Result<String, Unsupported> {
    let bindings = program.body.iter().filter_map(|statement| match statement {
        Statement::ImportDeclaration(import) => Some(bind(import, target)),
        _ => None,
    });
    bindings.collect()
}

/// Nothing imports the program, so its exports are ordinary declarations.
pub(super) fn remove_declarations(
    program: &Program<'_>,
    edits: &mut Edits,
) -> Result<(), Unsupported> {
    for statement in &program.body {
        match statement {
            Statement::ImportDeclaration(import) => edits.replace(import.span, ";"),
            Statement::ExportNamedDeclaration(export) => edits.replace(export.span, ";"),
            Statement::ExportDeclaration(export) => {
                edits.replace(Span::sized(export.span.start, "export".len() as u32), ";");
            }
            Statement::ExportDefaultDeclaration(export) => lower_default(export, edits),
            Statement::ExportAllDeclaration(_) | Statement::ExportFromDeclaration(_) => {
                return Err(Unsupported("export from".into()));
            }
            _ => {}
        }
    }
    Ok(())
}

fn lower_default(export: &ExportDefaultDeclaration<'_>, edits: &mut Edits) {
    let has_name = match &export.declaration {
        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.is_some(),
        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.is_some(),
        _ => false,
    };
    let keywords = Span::new(export.span.start, export.declaration.span().start);
    edits.replace(keywords, if has_name { ";" } else { "const __loopdiffDefault = " });
    edits.insert(export.span.end, ";");
}

fn bind(import: &ImportDeclaration<'_>, target: Target) -> Result<String, Unsupported> {
    let specifier = &import.source.value.display().to_string();
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    // `import` took the prefix before `require` did.
    let is_built_in = names::has(target, "require", name);
    if !is_built_in || import.with_clause.is_some() || import.phase.is_some() {
        return Err(Unsupported(format!("import of '{specifier}'")));
    }
    let exports = format!("__loopdiff.require('{name}')");
    let mut statements = format!("{exports};");
    for binding in import.specifiers.iter().flatten() {
        let member = match binding {
            ImportDeclarationSpecifier::ImportSpecifier(named)
                if named.imported.name() != "default" =>
            {
                let member = named.imported.name();
                if !names::has(target, &format!("require:{name}"), &member) {
                    return Err(Unsupported(format!("import of {member} from '{specifier}'")));
                }
                format!(".{member}")
            }
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(namespace) => {
                let namespace_of = super::helper("reflection") + ".namespaceOf";
                statements +=
                    &format!("const {} = {namespace_of}({exports});", namespace.local.name);
                continue;
            }
            _ => String::new(),
        };
        statements += &format!("const {} = {exports}{member};", binding.local().name);
    }
    Ok(statements)
}
