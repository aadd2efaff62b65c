//! Programs that load other files.

use crate::support::profile;
use crate::traces::traces;
use loopdiff::internals::output::Host;
use loopdiff::internals::program::{Entry, Program};
use loopdiff::internals::reference;
use std::fs;

/// A program whose entry is the first file.
fn project(files: &[(&str, &str)]) -> Program {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let entry = Entry::file(files[0].1, &folder.path().join(files[0].0), false).unwrap();
    let (program, _) = entry.load(folder.path(), &[Host::Node, Host::Browser]);
    // Each kind of runtime takes its snapshot while the folder is there.
    for runtime in ["node10", "node20", "chrome"] {
        let _ = reference::ordinary(&program, &profile(runtime));
    }
    program
}

fn printed(program: &Program, runtime: &str) -> String {
    match reference::ordinary(program, &profile(runtime)) {
        Ok(found) => {
            Vec::from_iter(found.set().iter().map(|output| output.lines.join(" "))).join(" | ")
        }
        Err(why) => why.to_string(),
    }
}

const QUEUE: &str = "var hasWorkers = typeof Worker, id = Math.random().toString(36);
    if (typeof process === 'object') require('async_hooks').AsyncResource.prototype;
    exports.soon = async (task) => { await Promise.resolve(); return task(); };
    exports.later = (task) => { setTimeout(task, 30); };";

#[test]
fn a_package_runs_under_the_profiles_rules_whatever_features_it_looks_for() {
    let entry = "const { soon } = require('queue');
        soon(() => console.log(require('./data.json').name));
        Promise.resolve().then(() => console.log('job'));";
    let program = project(&[
        ("main.js", entry),
        ("data.json", r#"{"name": "task"}"#),
        ("node_modules/queue/index.js", QUEUE),
    ]);
    assert_eq!(
        ["node10", "node20", "chrome"].map(|on| printed(&program, on)),
        ["job task", "task job", "task job"]
    );
}

#[test]
fn a_package_is_declined_once_it_uses_what_is_not_modelled() {
    let using = |code| {
        printed(
            &project(&[("main.js", "require('lib')"), ("node_modules/lib/index.js", code)]),
            "node20",
        )
    };
    assert!(using("new (require('stream').Readable)()").contains("stream"));
    assert!(using("console.log(Math.random() < 0.9)").contains("differs in every run"));
    assert!(using("console.log(typeof process.title)").contains("differs in every run"));
}

#[test]
fn modules_may_form_cycles_and_be_imported_later() {
    let program = project(&[
        (
            "main.mjs",
            "import { a } from './a.mjs'; console.log(a()); console.log((await import('./late.mjs')).default);",
        ),
        ("a.mjs", "import { b } from './b.mjs'; export function a() { return b; }"),
        ("b.mjs", "import { a } from './a.mjs'; export const b = typeof a;"),
        ("late.mjs", "export default 'late';"),
    ]);
    for runtime in ["node20", "chrome"] {
        assert_eq!(printed(&program, runtime), "function late");
    }
}

#[test]
fn what_the_loader_does_in_its_own_time_is_declined() {
    let racing = "import('./late.mjs').then(() => console.log('late')); setTimeout(() => console.log('timer'), 2);";
    let program = project(&[("main.js", racing), ("late.mjs", "")]);
    assert!(printed(&program, "node20").contains("differs in every run"));

    let program = project(&[
        ("main.js", "require('./other.js');"),
        ("other.js", "console.log(require('./main.js').soon);"),
    ]);
    assert_eq!(printed(&program, "node10"), "undefined");
    assert!(printed(&program, "node20").contains("a cycle of require"));
}

#[test]
fn a_trace_points_at_the_users_own_line() {
    let program = project(&[
        ("main.js", "require('./src/work.js');"),
        ("src/work.js", "\n\nrequire('queue').later(() => console.log('late'));"),
        ("node_modules/queue/index.js", QUEUE),
    ]);
    let ran = traces(&program, "node20").remove(0).steps.pop().unwrap().ran;
    assert_eq!(
        (ran.file.as_deref(), ran.line, ran.by.as_deref()),
        (Some("src/work.js"), Some(3), Some("queue"))
    );
}
