//! The ECMAScript built-ins in which QuickJS differs from a target.

use super::names;
use crate::program::is_word_character;
use crate::reference::Target;
use rquickjs::{Context, Runtime};
use rustc_hash::FxHashSet;
use std::{collections::BTreeMap, sync::LazyLock};

/// What the engine must do about a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reference) enum Difference {
    /// The target lacks it: delete it.
    Absent,
    /// The target has it, and QuickJS lacks it or behaves otherwise: touching it is unsupported.
    Unmodelled,
}

/// Built-ins that depend on chance, the locale, the garbage collector, threads or stack frames.
const UNMODELLED: &[(&str, &[&str])] = &[
    ("Math", &["random"]),
    ("Atomics", &["wait", "waitAsync"]),
    ("Number.prototype", &["toLocaleString"]),
    ("BigInt.prototype", &["toLocaleString"]),
    ("String.prototype", &["localeCompare"]),
    ("Date.prototype", &["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]),
    ("global", &["FinalizationRegistry", "Intl", "WeakRef", "WebAssembly"]),
];

/// Words by which a program can reach a property whose name it does not spell out.
const REFLECTIVE: &[&str] = &[
    "Function",
    "Reflect",
    "eval",
    "getOwnPropertyDescriptor",
    "getOwnPropertyDescriptors",
    "getOwnPropertyNames",
    "hasOwn",
    "hasOwnProperty",
];

static ENGINE_NAMES: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let context = Runtime::new().and_then(|runtime| Context::full(&runtime));
    let names = context.and_then(|context| {
        context.with(|context| context.eval(include_str!("../../../js/names/builtins.js")))
    });
    names.expect("QuickJS lists its own built-ins")
});

/// The built-ins to delete or trap before `source` runs, as (dotted path from the global object or
/// `global`, name, difference). Globals come last, so that each path still leads somewhere.
pub(in crate::reference) fn builtin_differences(
    target: Target,
    source: &str,
) -> Vec<(&'static str, &'static str, Difference)> {
    let words: FxHashSet<_> = source.split(|c| !is_word_character(c)).collect();
    let reaches_any = computes_names(source) || REFLECTIVE.iter().any(|word| words.contains(word));
    let mut differences = Vec::new();
    for (path, engine_has) in ENGINE_NAMES.iter() {
        let path = path.as_str();
        let is_reached = |name: &&str| reaches_any || words.contains(name);
        // The reference itself uses these two.
        let own = engine_has
            .iter()
            .map(String::as_str)
            .filter(|&name| name != "stack" && name != "prepareStackTrace");
        // A constructor that the target lacks goes as a whole.
        if names::all(target, path).next().is_some() {
            let absent = own.filter(is_reached).filter(|name| !names::has(target, path, name));
            differences.extend(absent.map(|name| (path, name, Difference::Absent)));
        }
        // The host, not the language, supplies the other globals.
        let real = names::all(target, path).filter(|_| path != "global").filter(is_reached);
        let lacking = real.filter(|name| !engine_has.iter().any(|own| own == name));
        let listed = UNMODELLED.iter().filter(|(owner, _)| *owner == path);
        let unmodelled = listed.flat_map(|(_, names)| names.iter().copied()).filter(is_reached);
        let present = unmodelled.filter(|name| names::has(target, path, name));
        differences.extend(lacking.chain(present).map(|name| (path, name, Difference::Unmodelled)));
    }
    differences.sort_by_key(|&(path, name, _)| (path == "global", path, name));
    differences.dedup();
    differences
}

/// Whether the source may hold `a[key]`, `{ [key]: a }`, `key in a` or an escaped name. It errs
/// towards yes, but knows the array literals of ordinary programs.
fn computes_names(source: &str) -> bool {
    let is_member = |(at, _): (usize, &str)| {
        let before = source[..at].trim_end();
        let word = before.rsplit(|c| !is_word_character(c)).next().unwrap_or_default();
        let opens_literal = before.ends_with(['(', '[', ',', '=', ':', ';', '>', '{'])
            || ["of", "return", "const", "let", "var"].contains(&word);
        !opens_literal
    };
    source.match_indices('[').any(is_member)
        || ["]:", " in ", "\\u"].iter().any(|s| source.contains(s))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::Libuv;

    const NODE_10: Target = Target::Node { major: 10, libuv: Libuv(39) };

    #[test]
    fn only_names_within_reach_are_listed() {
        assert_eq!(builtin_differences(NODE_10, "Promise.all([a, b]).then(f)"), []);
        assert_eq!(
            builtin_differences(NODE_10, "Promise.allSettled([Math.random()])"),
            [
                ("Math", "random", Difference::Unmodelled),
                ("Promise", "allSettled", Difference::Absent)
            ]
        );
        assert_eq!(builtin_differences(Target::Chrome, "Promise.allSettled([])"), []);
    }

    #[test]
    fn a_computed_name_reaches_everything() {
        let differences = builtin_differences(NODE_10, "Promise['all' + 'Settled']");
        assert!(differences.contains(&("Promise", "allSettled", Difference::Absent)));
        assert!(differences.contains(&("global", "Intl", Difference::Unmodelled)));
    }
}
