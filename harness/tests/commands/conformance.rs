//! The user's own runtimes, their scores and their known failures.

use crate::sandbox::{AWAIT, Sandbox, case, node};
use serde_json::json;

const SETTINGS: &str = "on: [patched]
runtimes:
  patched: {base: node20, before: patch.js, conforms-to: node20}
";
const BROKEN_TICKS: &str = "process.nextTick = (...call) => setImmediate(...call);";
const TICK: &str = "Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));";

#[test]
fn a_new_failure_fails_a_known_one_passes_and_a_fixed_one_is_noticed() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("cases/ticks/tick.yaml", case(TICK, "")).run("bless --on ref:node20").exits(0);
    suite.write("loopdiff.yaml", SETTINGS).write("patch.js", BROKEN_TICKS);
    suite.run("check").exits(1).says("patched: does not conform to node20").says("1/2 (50%)");

    suite.run("bless").exits(0).says("wrote known-failures/patched.yaml");
    assert!(suite.read("known-failures/patched.yaml").ends_with("\ntick: always\n"));
    let score = suite.run("check --format json").exits(0).json()["scores"][0].take();
    assert_eq!(
        score["topics"],
        json!({"t": {"passed": 1, "total": 1}, "ticks": {"passed": 0, "total": 1}})
    );

    suite.write("patch.js", "").run("check").exits(1).says("a known failure is fixed");
    suite.run("bless").exits(0);
    suite.run("check").exits(0).says("2/2 (100%)");
}

#[test]
fn a_command_without_a_target_is_blessed_from_its_samples() {
    let suite = Sandbox::new();
    suite.write(
        "loopdiff.yaml",
        format!("runtimes:\n  mine:\n    command: ['{}']", node(20).display()),
    );
    suite.write("cases/t/a.yaml", case(AWAIT, "")).run("bless --on mine --repeat 2").exits(0);
    assert!(suite.read("expected/t/a.yaml").contains("runtimes: mine\n  from: samples"));
    suite.run("check --on mine").exits(0);
}

#[test]
fn settings_that_make_no_sense_are_refused_at_their_line() {
    for (settings, complaint) in [
        ("\ntimeout: soon", ":2: `soon` is not a time"),
        ("\non: [nod20]", ":2: unknown runtime `nod20`; did you mean `node20`?"),
        ("runtimes:\n  a: {}", ":2: a needs `command` or `base`"),
        ("runtimes:\n  a: {command: [x], base: node20}", ":2: give `command` or `base`, not both"),
        ("runtimes:\n  a: {command: [x], before: y.js}", ":2: `before` and `after` need `base`"),
        ("runtimes:\n  a: {base: node20, conforms-to: chrome}", ":2: a cannot conform to chrome"),
        ("runtimes:\n  node20: {command: [x]}", ":2: node20 is built in"),
        ("runtimes:\n  ../a: {command: [x]}", ":2: \"../a\" is not a runtime name"),
        ("runtimes:\n  a:\n    comand: [x]", "did you mean `command`?"),
        ("runtimes:\n  a:\n    command: node --flag", "write a list"),
    ] {
        Sandbox::new().write("loopdiff.yaml", settings).run("run -e 1").exits(2).says(complaint);
    }
}

#[test]
fn a_polyfill_in_a_page_is_scored_against_node() {
    let nested = "setImmediate(() => { console.log('a'); setImmediate(() => console.log('c')); });
setImmediate(() => console.log('b'));";
    let suite = Sandbox::blessed(nested, "hosts: node");
    suite
        .write("cases/t/tick.yaml", case(TICK, "hosts: node"))
        .run("bless --on ref:node20")
        .exits(0);
    suite.write("loopdiff.yaml", SETTINGS.replace("base: node20", "base: chrome"));
    suite.write("patch.js", "self.setImmediate = (callback) => setTimeout(callback);");
    suite.run("check").exits(0).says("1/1 (100%)").says("the case needs Node's process");
    suite.write("patch.js", "self.setImmediate = (callback) => callback();");
    suite.run("check").exits(1).says("0/1 (0%)");
}

#[test]
fn failures_follow_the_score_and_are_grouped_by_rule() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite
        .write("cases/t/b.yaml", case(&AWAIT.replace("then')", "other')"), ""))
        .run("bless --on ref:node20")
        .exits(0);
    suite.write("loopdiff.yaml", "runtimes:\n  old: {base: node10, conforms-to: node20}");
    let ran = suite
        .run("check --on old")
        .exits(1)
        .says("does not conform to node20 in 2 cases\n  await-native");
    assert!(
        ran.stdout.starts_with("Conformance") && ran.stdout.contains("await Promise.resolve()")
    );
    suite
        .shell(ran.stdout.lines().find_map(|line| line.trim().strip_prefix("to accept: ")).unwrap())
        .exits(0);
    let known = suite.run("check --on old --format json").exits(0).first_case();
    assert_eq!(known["runtimes"]["old"]["departure"]["causes"][0]["rule"], "await-native");
}
