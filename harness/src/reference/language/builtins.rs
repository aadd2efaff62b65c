//! The ECMAScript built-ins in which QuickJS differs from a target.

use super::names;
use crate::reference::Target;
use rquickjs::{Context, Runtime};
use std::{collections::BTreeMap, sync::LazyLock};

/// Built-ins that depend on chance, the locale, the garbage collector, threads or stack frames.
const UNMODELLED: &[(&str, &[&str])] = &[
    ("Atomics", &["wait", "waitAsync"]),
    ("Number.prototype", &["toLocaleString"]),
    ("BigInt.prototype", &["toLocaleString"]),
    ("String.prototype", &["localeCompare"]),
    ("Date.prototype", &["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]),
    ("global", &["FinalizationRegistry", "Intl", "WeakRef", "WebAssembly"]),
];

static ENGINE_NAMES: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let context = Runtime::new().and_then(|runtime| Context::full(&runtime));
    let names = context.and_then(|context| {
        context.with(|context| context.eval(include_str!("../../../js/names/builtins.js")))
    });
    names.expect("QuickJS lists its own built-ins")
});

/// The glue uses these three, and makes them look as they should.
const KEPT: [&str; 3] = ["stack", "prepareStackTrace", "caller"];

/// A function that deletes the built-ins that the target lacks, and traps those that QuickJS lacks
/// or has otherwise. It takes the global object, `trap`, and the engine's own `getOwnPropertyNames`.
pub(in crate::reference) fn adjustments(target: Target) -> String {
    let (mut statements, mut on_global) = (String::new(), String::new());
    for (path, engine_has) in ENGINE_NAMES.iter() {
        let path = path.as_str();
        let is_global = path == "global";
        let (owner, written) =
            if is_global { ("global", &mut on_global) } else { (path, &mut statements) };
        // A constructor that the target lacks goes as a whole.
        let is_there = path == "Iterator.prototype" || names::all(target, path).next().is_some();
        let own = engine_has.iter().map(String::as_str).filter(|name| !KEPT.contains(name));
        for name in own.filter(|name| is_there && !names::has(target, path, name)) {
            *written += &format!("delete {owner}[{name:?}];");
        }
        let listed =
            UNMODELLED.iter().filter(|(owner, _)| *owner == path).flat_map(|(_, names)| *names);
        let listed: Vec<_> = listed.copied().collect();
        let mut real: Vec<_> = names::all(target, path).collect();
        real.sort_unstable();
        for name in real {
            // The host, not the language, supplies the other globals.
            let differs = match engine_has.iter().any(|own| own == name) {
                true => names::is_in_doubt(target, path, name) && !KEPT.contains(&name),
                false => !is_global,
            };
            if differs || listed.contains(&name) {
                let label = if is_global { name.into() } else { format!("{path}.{name}") };
                *written += &format!("trap({owner}, {name:?}, {label:?});");
            }
        }
    }
    // A well-known symbol of the engine's own `Symbol` can be neither deleted nor trapped.
    let copy = if statements.contains("delete Symbol[") || statements.contains("trap(Symbol,") {
        include_str!("../../../js/reference/symbol.js")
    } else {
        ""
    };
    // Globals come last, so that each path still leads somewhere.
    format!("(function (global, trap, ownNames) {{ {{ {copy}\n}} {statements}{on_global} }})")
}
