//! Makes QuickJS speak the JavaScript of a profile's V8: its syntax, its built-ins, its error
//! messages and its count of promise jobs.

mod builtins;
mod closures;
mod dynamic;
mod errors;
mod jobs;
mod messages;
mod modules;
pub(super) mod names;
mod vocabulary;

pub(super) use builtins::adjustments;
pub(super) use errors::on_error;
pub(super) use vocabulary::rules_out;

use super::{Profile, Target, Unsupported};
use crate::program::{self, Edits, Goal, Parsed, SourceKind, with_parsed};
use oxc_span::Span;

/// A program that is ready for the engine.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Prepared {
    /// The profile's runtime refuses the source.
    SyntaxError,
    /// Source for QuickJS. Every line of the original keeps its number.
    Source {
        /// For a module, the body of a strict async function.
        text: String,
        /// How the runtime loads it, which may not be how it was asked to.
        kind: SourceKind,
        /// The names of the window that a page's script declares again with `var`.
        redeclared: Vec<String>,
        /// Whether it has a top-level `await`.
        awaits: bool,
    },
}

/// The names of a window that no script can declare again, but with `var`.
const UNFORGEABLE: [&str; 4] = ["document", "location", "top", "window"];

/// The grammar by which a runtime reads an entry. Before Node 12 a module is a script like any other.
fn goal_of(kind: SourceKind, target: Target) -> Goal {
    match (kind, target.node_major()) {
        (SourceKind::Script, Some(_)) | (_, Some(..=11)) => Goal::CommonJs,
        (SourceKind::Script, None) => Goal::Script,
        (SourceKind::Module, _) => Goal::Module,
    }
}

/// Checks the syntax of an entry that loads no file, and rewrites what QuickJS would run differently.
pub(super) fn prepare(
    code: &str,
    kind: SourceKind,
    profile: &Profile,
) -> Result<Prepared, Unsupported> {
    let code = code.strip_prefix('\u{feff}').unwrap_or(code);
    let goal = goal_of(kind, profile.target);
    let prepared = parsed(code, goal, profile.target, |parsed| {
        let scoping = &parsed.scoping;
        let globals = scoping.iter_bindings_in(scoping.root_scope_id()).filter(|&symbol| {
            goal == Goal::Script
                && names::has(profile.target, "global", scoping.symbol_name(symbol))
        });
        let (kept, replaced): (Vec<_>, Vec<_>) = globals.partition(|&symbol| {
            let flags = scoping.symbol_flags(symbol);
            flags.is_function_scoped_declaration() && !flags.is_function()
        });
        if replaced.iter().any(|&symbol| UNFORGEABLE.contains(&scoping.symbol_name(symbol))) {
            return Ok(Prepared::SyntaxError);
        }
        Ok(Prepared::Source {
            text: rewrite(parsed, goal, profile)?,
            kind: SourceKind::module_if(goal == Goal::Module),
            awaits: goal == Goal::Module && program::awaits_at_top_level(parsed.program),
            redeclared: kept.iter().map(|&symbol| scoping.symbol_name(symbol).into()).collect(),
        })
    })?;
    prepared.unwrap_or(Ok(Prepared::SyntaxError))
}

/// How a runtime loads an entry that loads other files; none if it does not parse there.
pub(super) fn entry_kind(
    code: &str,
    kind: SourceKind,
    target: Target,
) -> Result<Option<SourceKind>, Unsupported> {
    let goal = match goal_of(kind, target) {
        Goal::Script => Goal::CommonJs,
        goal => goal,
    };
    parsed(code, goal, target, |_| SourceKind::module_if(goal == Goal::Module))
}

/// The same as [`prepare`] for the text given to `eval` or `Function`, or for a module that has been
/// made a function; none if it does not parse.
pub(super) fn prepare_text(text: &str, profile: &Profile) -> Result<Option<String>, Unsupported> {
    parsed(text, Goal::Script, profile.target, |parsed| rewrite(parsed, Goal::Script, profile))?
        .transpose()
}

/// What `work` makes of the tree, or none if the runtime cannot parse `code` as `goal`.
fn parsed<T>(
    code: &str,
    goal: Goal,
    target: Target,
    work: impl FnOnce(&Parsed<'_>) -> T,
) -> Result<Option<T>, Unsupported> {
    const GAP: &str = "an invalid regular expression";
    let outcome = with_parsed(code, goal, |parsed| {
        program::parses_on(parsed.program, target.node_major()).then(|| work(parsed))
    });
    outcome.map_err(|too_deep| Unsupported(too_deep.message))?.or_else(|_| {
        // There such a literal throws only when it is reached.
        let is_late =
            target.has_trait(GAP) == Some(true) && program::fails_only_in_a_pattern(code, goal);
        if is_late { Err(Unsupported(GAP.into())) } else { Ok(None) }
    })
}

fn rewrite(parsed: &Parsed<'_>, goal: Goal, profile: &Profile) -> Result<String, Unsupported> {
    let mut edits = Edits::default();
    closures::rewrite(parsed, &mut edits);
    let source = parsed.program.source_text;
    let text = edits.apply(source);
    if text == source {
        return rewrite_expressions(parsed, profile);
    }
    // Those edits go around whole statements, and so must not mix with the ones inside them.
    let again = with_parsed(&text, goal, |parsed| rewrite_expressions(parsed, profile));
    again.and_then(|parsed| parsed).map_err(|error| Unsupported(error.message))?
}

fn rewrite_expressions(parsed: &Parsed<'_>, profile: &Profile) -> Result<String, Unsupported> {
    let program = parsed.program;
    let mut edits = Edits::default();
    // The prelude must follow the directives, and precede every other insertion there.
    let start = program.directives.last().map_or(0, |directive| directive.span.end);
    let has_async_generators = jobs::has_async_generators(program);
    let mut prelude = modules::bind_imports(program, profile.target)?;
    if has_async_generators {
        prelude += &format!("{};", helper("async-generator-functions"));
    }
    if !prelude.is_empty() {
        edits.insert(start, format!(";{prelude}"));
    }
    if let Some(hashbang) = &program.hashbang {
        edits.replace(Span::sized(hashbang.span.start, 2), "//");
    }
    dynamic::rewrite(parsed, profile.target, has_async_generators, &mut edits);
    jobs::rewrite(program, profile.language, &mut edits);
    modules::remove_declarations(program, &mut edits)?;
    Ok(edits.apply(program.source_text))
}

/// An expression that declines the program, if it is ever reached.
fn refusal(what: &str) -> String {
    format!(" __loopdiff.unsupported({what:?})")
}

/// An expression for the exports of a module in `harness/js/reference/lib/`.
fn helper(module: &str) -> String {
    format!("__loopdiff.lib('{module}')")
}
