//! A flaky test under each runner. They come from the repository's `node_modules`.

use crate::sandbox::{Sandbox, checkout};
use serde_json::{Value, json};

const FILES: &str = "const fs = require('fs');

// Calls back with the sizes of the files, in the order of the paths.
exports.sizes = (paths, done) => {
  const sizes = [];
  for (const path of paths) fs.stat(path, (error, stats) => {
    sizes.push(stats.size);
    if (sizes.length === paths.length) done(sizes);
  });
};
";

const REQUIRES: &str = "const assert = require('assert'), { sizes } = require('./src/files.js');";
const TESTS: &str = "
describe('sizes', () => {
  it('keeps the order', async () => {
    assert.strictEqual((await new Promise((done) => sizes(['a', 'b'], done))).join(), '1,3');
  });
  it('outlasts many file calls and a sleep', async () => {
    for (let round = 0; round < 200; round++) await new Promise((done) => sizes(['a'], done));
    await new Promise((done) => setTimeout(done, 1000));
  });
  it('is wrong', () => assert.strictEqual(1, 2));
});";

pub fn project(file: &str, source: &str) -> Sandbox {
    let project = Sandbox::new();
    project.write("src/files.js", FILES).write("a", "1").write("b", "123").write(file, source);
    project.write("package.json", r#"{"scripts": {"test": "mocha sizes.js"}}"#);
    let packages = checkout().join("node_modules");
    assert!(packages.join("mocha").exists(), "run `npm ci` first");
    std::os::unix::fs::symlink(packages, project.path("node_modules")).unwrap();
    project
}

pub fn mocha_project() -> Sandbox {
    project("sizes.js", &format!("{REQUIRES}{TESTS}"))
}

/// The survey of the only Node.
pub fn only_node(mut answer: Value) -> Value {
    answer["runtimes"].as_object_mut().unwrap().values_mut().next().unwrap().take()
}

#[track_caller]
fn assert_names_the_race(project: &Sandbox, command: &str) {
    let explored = project.run(&format!("explore --runs 3 --format json -- {command}")).exits(1);
    let node = only_node(explored.json());
    let tests = node["tests"].as_array().unwrap();
    let health: Vec<_> = tests.iter().map(|test| json!([test["name"], test["health"]])).collect();
    let expected = [
        json!(["sizes is wrong", "broken"]),
        json!(["sizes keeps the order", "flaky"]),
        json!(["sizes outlasts many file calls and a sleep", "passes"]),
    ];
    assert_eq!(health, expected);

    let [calm, racy] = &node["outcomes"].as_array().unwrap()[..] else { panic!("{node:#}") };
    assert_eq!(
        (&calm["failed_tests"], &calm["first_run"]),
        (&json!(["sizes is wrong"]), &json!(1))
    );
    let when = "the fs.stat at src/files.js:6 finishes after the one that follows it";
    let delay = json!({"what": "fs.stat", "at": "src/files.js:6", "ms": 1, "when": when});
    assert_eq!(racy["delays"], json!([delay]));
    let saved = project.read(racy["schedule"].as_str().unwrap());
    assert!(saved.contains("js > sizes keeps the order > src/files.js:6 #1"), "{saved}");
    let replayed = project.run(&format!("replay {}", racy["schedule"]));
    replayed.exits(racy["exit"].as_i64().unwrap() as i32).says("3,1").never_says("note:");
}

#[test]
fn mocha_through_npm() {
    assert_names_the_race(&mocha_project(), "npm test");
}

#[test]
fn jest() {
    let project = project("sizes.test.js", &format!("{REQUIRES}{TESTS}"));
    assert_names_the_race(&project, "node_modules/.bin/jest --cacheDirectory .cache");
}

#[test]
fn vitest() {
    let imports = "import { describe, it } from 'vitest'; import assert from 'assert';
        import { createRequire } from 'module';
        const { sizes } = createRequire(import.meta.url)('./src/files.js');";
    let project = project("sizes.test.mjs", &format!("{imports}{TESTS}"));
    assert_names_the_race(&project, "node_modules/.bin/vitest run --no-cache");
}

#[test]
fn nodes_own_runner() {
    let source = format!("const {{ describe, it }} = require('node:test'); {REQUIRES}{TESTS}");
    assert_names_the_race(&project("sizes.test.js", &source), "node --test");
}

/// Explores `sizes.test.mjs` beside a file that counts its runs, and gives that count.
fn runs_of_another_file(imports: &str, command: &str) -> usize {
    let racy = "import assert from 'assert'; import files from './src/files.js';
        it('keeps the order', async () => {
          assert.strictEqual((await new Promise((done) => files.sizes(['a', 'b'], done))).join(), '1,3');
        });";
    let other = "import fs from 'fs'; it('counts', () => fs.appendFileSync('count', '.'));";
    let project = project("sizes.test.mjs", &format!("{imports}{racy}"));
    project.write("other.test.mjs", format!("{imports}{other}"));
    project.run(&format!("explore --runs 3 -- {command}")).exits(1).says("needs a stall of 1 ms");
    project.read("count").len()
}

#[test]
fn shrinking_runs_the_other_files_only_to_confirm() {
    let jest = "node --experimental-vm-modules node_modules/.bin/jest --cacheDirectory .cache";
    let counts = [
        ("", "node_modules/.bin/mocha *.test.mjs"),
        ("", jest),
        ("import { it } from 'vitest';", "node_modules/.bin/vitest run --no-cache"),
        ("import { it } from 'node:test';", "node --test"),
    ]
    .map(|(imports, command)| runs_of_another_file(imports, command));
    assert_eq!(counts, [3 + 1; 4]);
}

#[test]
fn a_test_that_needs_another_file_is_shrunk_in_the_whole_suite() {
    let source = "it('keeps the order', async () => {
        const found = await new Promise((done) => global.sizes(['a', 'b'], done));
        require('assert').strictEqual(found.join(), '1,3');
    });";
    let project = project("second.js", source);
    project.write(
        "first.js",
        "it('sets up', () => { global.sizes = require('./src/files.js').sizes; });",
    );
    let explored = project.run("explore --runs 3 -- node_modules/.bin/mocha first.js second.js");
    explored.exits(1).says("fs.stat at src/files.js:6").says("needs a stall of 1 ms");
}

#[test]
fn a_test_that_fails_and_leaves_its_server_open_is_one_finding() {
    let source = "it('answers', (done) => {
        const server = require('http').createServer().listen(0, '127.0.0.1');
        const limit = setTimeout(() => { server.close = () => {}; done(new Error('too late')); }, 20);
        require('fs').stat('.', () => { clearTimeout(limit); server.close(); done(); });
    });";
    let explored = project("late.js", source).run("explore --runs 12 -- npx mocha late.js");
    let explored = explored.exits(1).says("fails when the fs.stat at late.js:4").says("│ too late");
    explored.never_says("never finishes").never_says("timed out");
}

#[test]
fn the_delays_of_a_test_with_long_timers_do_not_add_up_to_its_timeout() {
    let source = "it('retries', async () => {
        for (let round = 0; round < 8; round++) {
          await new Promise((done) => setTimeout(done, 1000));
          await require('fs').promises.stat('.');
        }
    }).timeout(8400);";
    let command = "explore --runs 9 -- node_modules/.bin/mocha retries.js";
    project("retries.js", source).run(command).exits(0).says("1 test, 0 flaky");
}

#[test]
fn fake_timers_keep_working() {
    let source = "test('fake', async () => {
        jest.useFakeTimers();
        const [start, fired] = [Date.now(), jest.fn()];
        setTimeout(fired, 5000);
        await require('fs').promises.stat('.');
        expect(fired).not.toHaveBeenCalled();
        jest.advanceTimersByTime(5000);
        expect([fired.mock.calls.length, Date.now() - start]).toEqual([1, 5000]);
    });";
    let command = "explore --runs 3 -- node_modules/.bin/jest --cacheDirectory .cache";
    project("fake.test.js", source).run(command).exits(0).says("1 test, 0 flaky, 0 broken");
}

#[test]
fn an_upgrade_lists_the_tests_that_differ() {
    let source = "const it = (name, holds) => global.it(name, () => require('assert')(holds));
        it('everywhere', true); it('only on 20', process.version.startsWith('v20'));";
    // The mocha of today needs a newer Node than 10, so this stands in for its runner's module.
    let runner = "module.exports = class Runner extends require('events') {};";
    let main = "const runner = new (require('./mocha/lib/runner.js'))();
        global.it = (title, body) => {
          const test = { fullTitle: () => title };
          try { body(); runner.emit('pass', test); } catch (error) { runner.emit('fail', test, error); process.exitCode = 1; }
        };
        require('./tests.js');";
    let project = Sandbox::new();
    project.write("tests.js", source).write("mocha/lib/runner.js", runner).write("main.js", main);
    let explored =
        project.run("explore --runs 2 --on node10,node20 --format json -- node main.js").exits(1);
    let health = json!({"node10": "broken", "node20": "passes"});
    assert_eq!(
        explored.json()["differences"],
        json!([{"name": "only on 20", "file": null, "health": health}])
    );
}
