//! Programs of many files: packages, TypeScript and fixtures, and what happens when they do not load.

use crate::sandbox::{Sandbox, case, node};
use serde_json::{Value, json};

const QUEUE: &str = "module.exports = (job) => Promise.resolve().then(job);\n";
const USES_QUEUE: &str = "const later = require('./src/queue');
later(() => console.log('job'));
Promise.resolve().then(() => console.log('then'));
";

fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", "{}");
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

/// The lines of the one output that the runtime prints.
fn printed(sandbox: &Sandbox, arguments: &str, runtime: &str) -> Value {
    let ran = sandbox.run(&format!("run {arguments} --on {runtime} --repeat 2 --format json"));
    let mut case = ran.exits(0).first_case();
    assert_eq!(case["findings"], Value::Null, "{runtime}: {case}");
    let outputs = &mut case["runtimes"][runtime]["outputs"];
    assert_eq!(outputs.as_array().map(Vec::len), Some(1), "{runtime}: {outputs}");
    outputs[0]["lines"].take()
}

fn printed_by_plain_node(sandbox: &Sandbox, file: &str) -> Value {
    let ran = sandbox.shell(&format!("'{}' {file}", node(20).display())).exits(0);
    json!(ran.stdout.lines().collect::<Vec<_>>())
}

#[test]
fn files_json_packages_and_cycles_load_everywhere_as_in_node() {
    let sandbox = project(&[
        (
            "my app/main.js",
            "const { a } = require('./a');\nconsole.log(`${a}`, require('./data').n, require('dep'), require.main === module);",
        ),
        ("my app/a.js", "exports.early = 1; exports.a = require('./b') + 1;"),
        ("my app/b/index.js", "module.exports = require('../a').early;"),
        ("my app/data.json", "\u{feff}{\"n\": 3}"),
        ("node_modules/dep/package.json", r#"{"main": "lib/dep.js"}"#),
        ("node_modules/dep/lib/dep.js", "module.exports = process.env.NODE_ENV || 'dep';"),
    ]);
    let plain = printed_by_plain_node(&sandbox, "'my app/main.js'");
    assert_eq!(plain, json!(["2 3 dep true"]));
    for runtime in ["node10", "node20", "chrome"] {
        assert_eq!(printed(&sandbox, "'my app/main.js'", runtime), plain, "{runtime}");
    }
}

#[test]
fn modules_keep_their_order_of_jobs_in_a_page() {
    let sandbox = project(&[
        ("package.json", r#"{"type": "module"}"#),
        ("main.js", "import { count, bump } from './count.js'
            import slow, * as all from './slow.js'
            import shared, { named } from './shared.cjs'
            import './beside.js'
            export function hoisted() { return 'hoisted' }
            bump()
            console.log({ count }.count, slow.name, Object.keys(all).sort().join(), shared.named, named)
            console.log((await import('./late.js')).late)"),
        ("count.js", "import { hoisted } from './main.js'; export let count = 0;
            export function bump() { count += this === undefined ? 1 : 100 }
            let turn = 0; const step = () => { console.log('job', ++turn); if (turn < 5) queueMicrotask(step) }; queueMicrotask(step);"),
        ("slow.js", "export * from './count.js'; console.log('before'); await null; console.log('after'); export default () => {}"),
        ("beside.js", "console.log('beside')"),
        ("shared.cjs", "exports.named = 'named'"),
        ("late.js", "export const late = await 'late'"),
    ]);
    let plain = printed_by_plain_node(&sandbox, "main.js");
    assert!(plain.to_string().contains("1 default bump,count,default named named"), "{plain}");
    assert_eq!(printed(&sandbox, "main.js", "node20"), plain);
    assert_eq!(printed(&sandbox, "main.js", "chrome"), plain);
}

#[test]
fn each_runtime_takes_its_own_condition_of_a_package() {
    let exports =
        r#"{"main": "old.js", "exports": {"browser": "./page.js", "default": "./new.js"}}"#;
    let sandbox = project(&[
        ("main.js", "console.log(require('dep'))"),
        ("node_modules/dep/package.json", exports),
        ("node_modules/dep/old.js", "module.exports = 'old'"),
        ("node_modules/dep/new.js", "module.exports = 'new'"),
        ("node_modules/dep/page.js", "module.exports = 'page'"),
    ]);
    for (runtime, line) in [("node10", "old"), ("node20", "new"), ("chrome", "page")] {
        assert_eq!(printed(&sandbox, "main.js", runtime), json!([line]));
    }
}

#[test]
fn typescript_runs_everywhere_on_its_own_lines() {
    let sandbox = project(&[
        (
            "main.ts",
            "import make, { Level } from './lib.js';\nimport type { Shape } from './types';\n\
            interface Unused {\n  a: 1;\n}\nconst shape: Shape = make(Level.High);\nconsole.log(shape.size);\n",
        ),
        (
            "lib.ts",
            "export enum Level { Low, High }\nclass Box {\n  label: string;\n  constructor(public size: number) {}\n}\n\
            export default (size: Level) => new Box(size);\n",
        ),
        (
            "line.ts",
            "type A = {\n  a: 1;\n};\n\nconsole.log(/:(\\d+):\\d+/.exec(new Error().stack!)![1] as string);",
        ),
    ]);
    for runtime in ["node10", "node20", "chrome"] {
        assert_eq!(printed(&sandbox, "main.ts", runtime), json!(["1"]), "{runtime}");
    }
    assert_eq!(printed(&sandbox, "line.ts", "node10"), json!(["5"]));
    sandbox.write("bad.ts", "let a = 1;\nlet b: = 2;").run("run bad.ts").exits(2).says("bad.ts:2");
}

#[test]
fn each_run_gets_its_own_copy_of_the_fixtures() {
    let sandbox = project(&[
        ("data/count.txt", "0"),
        (
            "main.js",
            "const fs = require('fs'), file = require('path').join(__dirname, 'data', 'count.txt');
            fs.appendFileSync(file, '1'); fs.mkdirSync('made');
            console.log(fs.readFileSync(file, 'utf8'));",
        ),
        ("alone.js", "console.log(require('fs').readdirSync('.').join(), __filename)"),
    ]);
    let before = sandbox.files();
    assert_eq!(printed(&sandbox, "main.js", "node20"), json!(["01"]));
    assert_eq!(printed(&sandbox, "alone.js", "node20"), json!(["case.js /case/case.js"]));
    assert_eq!(sandbox.files(), before);
    sandbox.run("add main.js counts --on node20").exits(0);
    sandbox.shell("cd cases && loopdiff check --on node20").exits(0);
}

#[test]
fn a_workspace_package_loads_once_by_name_or_by_path() {
    let sandbox = project(&[
        ("packages/app/main.js", "console.log(require('@my/lib') === require('../lib'))"),
        ("packages/lib/package.json", "{}"),
        ("packages/lib/index.js", "module.exports = {}"),
    ]);
    sandbox
        .shell("mkdir -p node_modules/@my && ln -s ../../packages/lib node_modules/@my/lib")
        .exits(0);
    for runtime in ["node10", "node20", "chrome"] {
        assert_eq!(
            printed(&sandbox, "packages/app/main.js", runtime),
            json!(["true"]),
            "{runtime}"
        );
    }
}

#[test]
fn a_page_cannot_read_a_file_that_the_program_does_not_import() {
    let code = "require('./used');
        Promise.all(['secret.txt', '/secret.txt', '/case/secret.txt'].map((it) => fetch(it)))
          .then((all) => console.log(all.map((it) => it.status).join()));";
    let sandbox = project(&[("main.js", code), ("used.js", ""), ("secret.txt", "secret")]);
    assert_eq!(printed(&sandbox, "main.js", "chrome"), json!(["404,404,404"]));
}

#[test]
fn a_case_follows_its_library_until_the_order_changes() {
    let suite = project(&[("src/queue.js", QUEUE), ("demo.js", USES_QUEUE)]);
    suite.run("add demo.js queue").exits(0);
    assert_eq!(suite.read("cases/general/queue.yaml"), "title: queue\nfile: ../../demo.js\n");
    suite.write("cases/general/inline.yaml", case(&USES_QUEUE.replace("./", "../../"), ""));
    suite.run("bless").exits(0);

    suite.write("src/queue.js", format!("// Faster now.\n{QUEUE}")).run("check").exits(0);
    suite.write("src/queue.js", QUEUE.replace(".then(", ".then().then("));
    suite.run("check").exits(1).says("2 failed").says("- then").says("+ then");
}

#[test]
fn a_program_that_does_not_load_is_a_bad_file() {
    let sandbox = project(&[
        ("missing.js", "\nrequire('./server');"),
        ("package.js", "\n\nrequire('no-such-package');"),
        ("lazy.js", "setTimeout(() => {\n  require('./server');\n});"),
        ("imports.js", "// A module.\nimport fs from 'fs';"),
        ("nested.js", "require('./unparsed');"),
        ("unparsed.js", "\n\n\nlet = = 1"),
        ("name.mjs", "\nimport { absent } from './other.mjs';"),
        ("other.mjs", "export const present = 1;"),
        ("manifest.js", "require('broken');"),
        ("node_modules/broken/package.json", "{\n\"main\": }"),
        ("prose.md", "# No code\n"),
    ]);
    let before = sandbox.files();
    for (file, place, fix) in [
        ("missing.js", "missing.js:2: cannot find module './server'", "check the path"),
        ("package.js", "package.js:3", "install the package"),
        ("lazy.js", "lazy.js:2: cannot find module './server'", "check the path"),
        ("imports.js", "imports.js:2", "--module"),
        ("nested.js", "unparsed.js:4", "does not parse"),
        ("name.mjs", "name.mjs:2", "has no export `absent`"),
        ("manifest.js", "node_modules/broken/package.json:2", "not valid JSON"),
        ("prose.md", "prose.md:1", "```js"),
    ] {
        for command in [format!("run {file}"), format!("add {file} new")] {
            let ran = sandbox.run(&format!("{command} --on node10,node20"));
            ran.exits(2).says(place).says(fix).never_says("agree");
        }
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_case_may_mean_not_to_load() {
    let suite = project(&[("cases/t/a.yaml", &case("1;\nrequire('./server')", ""))]);
    suite.run("bless --on node20").exits(2).says("cases/t/a.yaml:4").says("load-error: true");
    suite.write("cases/t/a.yaml", case("require('./server')", "load-error: true"));
    suite.run("bless --on node20").exits(0);
    suite.run("check --on node20").exits(0).says("Cannot find module './server'");
}

#[test]
fn what_only_some_runtimes_lack_stays_an_output() {
    let sandbox = project(&[
        ("new.js", "console.log(require('./lib'))"),
        ("lib.js", "module.exports = null?.a"),
        (
            "optional.js",
            "try { require('no-such-package') } catch (error) { console.log(error.code) }",
        ),
    ]);
    assert_eq!(printed(&sandbox, "new.js", "node10"), json!(["Uncaught SyntaxError"]));
    for runtime in ["node20", "chrome"] {
        assert_eq!(printed(&sandbox, "optional.js", runtime), json!(["MODULE_NOT_FOUND"]));
    }
}

#[test]
fn a_url_is_left_to_the_runtime() {
    let sandbox = project(&[
        ("written.js", "import('data:text/javascript,console.log(1)')"),
        ("computed.js", "import('data:text/javascript,' + 'console.log(1)')"),
    ]);
    for file in ["written.js", "computed.js"] {
        for runtime in ["node20", "chrome"] {
            assert_eq!(printed(&sandbox, file, runtime), json!(["1"]), "{file} on {runtime}");
        }
    }
}
