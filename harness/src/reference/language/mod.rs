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

pub(super) use builtins::{Difference, builtin_differences};
pub(super) use errors::on_error;
pub(super) use vocabulary::rules_out;

use super::{Profile, Target, Unsupported};
use crate::program::{self, Edits, Goal, Parsed, SourceKind, with_parsed};
use oxc_span::Span;

/// The modules that mend a built-in, for a program that mentions it: the constructor that must
/// have it, the words that mention it, and the module.
const PATCHES: [(Option<&str>, &[&str], &str); 7] = [
    (Some("Array"), &["fromAsync"], "array-from-async"),
    (Some("Promise"), &["any"], "promise-any"),
    (Some("JSON"), &["parse"], "json-parse"),
    (None, &["Proxy"], "proxies"),
    (None, &["stack"], "error-stack"),
    (None, &["sort", "toSorted"], "sort"),
    (None, &["Math", "toString"], "numbers"),
];

/// A program that is ready for the engine.
#[derive(PartialEq, Eq)]
pub(super) enum Prepared {
    /// The profile's runtime refuses the source.
    SyntaxError,
    /// Source for QuickJS. Every line of the original keeps its number.
    Source {
        /// For a module, the body of a strict async function.
        text: String,
        /// How the runtime loads it, which may not be how it was asked to.
        kind: SourceKind,
    },
}

/// Checks the syntax and rewrites what QuickJS would run differently.
pub(super) fn prepare(
    code: &str,
    kind: SourceKind,
    profile: &Profile,
) -> Result<Prepared, Unsupported> {
    let code = code.strip_prefix('\u{feff}').unwrap_or(code);
    let goal = match (kind, profile.target) {
        (SourceKind::Script, Target::Node { .. }) | (_, Target::Node { major: ..=11, .. }) => {
            Goal::CommonJs
        }
        (SourceKind::Script, Target::Chrome) => Goal::Script,
        (SourceKind::Module, _) => Goal::Module,
    };
    let kind = SourceKind::module_if(goal == Goal::Module);
    Ok(rewritten(code, goal, profile)?
        .map_or(Prepared::SyntaxError, |text| Prepared::Source { text, kind }))
}

/// The same for the text given to `eval` or `Function`; none if it does not parse.
pub(super) fn prepare_text(text: &str, profile: &Profile) -> Result<Option<String>, Unsupported> {
    rewritten(text, Goal::Script, profile)
}

/// The source for QuickJS, or none if the runtime cannot parse `code` as `goal`.
fn rewritten(code: &str, goal: Goal, profile: &Profile) -> Result<Option<String>, Unsupported> {
    let node_major = profile.target.node_major();
    let outcome = with_parsed(code, goal, |parsed| {
        program::parses_on(parsed.program, node_major).then(|| rewrite(parsed, profile)).transpose()
    });
    outcome.map_err(|too_deep| Unsupported(too_deep.message))?.unwrap_or_else(|_| {
        // Up to Node 16, such a literal throws only when it is reached.
        let is_late = node_major.is_some_and(|major| major <= 16)
            && program::fails_only_in_a_pattern(code, goal);
        if is_late { Err(Unsupported("an invalid regular expression".into())) } else { Ok(None) }
    })
}

fn rewrite(parsed: &Parsed<'_>, profile: &Profile) -> Result<String, Unsupported> {
    let program = parsed.program;
    let mut edits = Edits::default();
    // The prelude must follow the directives, and precede every other insertion there.
    let start = program.directives.last().map_or(0, |directive| directive.span.end);
    let mut prelude = String::from(";");
    for (owner, words, module) in PATCHES {
        let is_used = |word: &&str| {
            program.source_text.contains(word)
                && owner.is_none_or(|owner| names::has(profile.target, owner, word))
        };
        if words.iter().any(is_used) {
            prelude += &format!("{};", helper(module));
        }
    }
    prelude += &modules::bind_imports(program, profile.target)?;
    if prelude.len() > 1 {
        edits.insert(start, prelude);
    }
    if let Some(hashbang) = &program.hashbang {
        edits.replace(Span::sized(hashbang.span.start, 2), "//");
    }
    closures::rewrite(parsed, &mut edits);
    dynamic::rewrite(parsed, profile.target, &mut edits)?;
    jobs::rewrite(program, profile.language, &mut edits)?;
    modules::remove_declarations(program, &mut edits)?;
    Ok(edits.apply(program.source_text))
}

/// An expression for the exports of a module in `harness/js/reference/lib/`.
fn helper(module: &str) -> String {
    format!("__loopdiff.lib('{module}')")
}
