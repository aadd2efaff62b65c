//! Where the reference has no set, the real Node under control gives one to every command.

use crate::sandbox::{Sandbox, case};
use serde_json::json;

/// Races on the thread pool, in a module that the reference does not model.
const GZIP: &str = "require('zlib').gzip('text', () => console.log('zipped'));
require('zlib').deflate('text', () => console.log('deflated'));
";
const STREAM: &str = "const stream = require('stream').Readable({ read() { this.push(null); } });
stream.on('end', () => console.log('end')).on('close', () => console.log('close')).resume();
";

#[test]
fn a_race_gets_its_whole_set_and_a_verdict() {
    let case = Sandbox::with("a.js", GZIP)
        .run("run a.js --on node10,node20 --format json")
        .exits(0)
        .first_case();
    let outputs = [["zipped", "deflated"], ["deflated", "zipped"]]
        .map(|lines| json!({"lines": lines, "exit": 0}));
    assert_eq!(
        case["runtimes"]["node20"]["explored"],
        json!({"complete": true, "outputs": outputs})
    );
    assert_eq!([&case["verdict"], &case["runtimes"]["node10"]["source"]], ["agree", "explored"]);
}

#[test]
fn a_race_is_blessed_and_its_claims_are_judged() {
    let suite = Sandbox::new();
    let claim = "hosts: node\nclaims: [{says: first, order: [zipped, deflated], holds: sometimes}]";
    suite
        .write("cases/t/a.yaml", case(GZIP, claim))
        .run("bless --on node20")
        .exits(0)
        .never_says("WARNING");
    assert!(suite.read("expected/t/a.yaml").contains("from: explored"));
    suite.run("check --on node20 --repeat 20").exits(0);
    suite.edit("cases/t/a.yaml", "sometimes", "always");
    suite.run("check --on node20").exits(1).says("the truth is sometimes");
}

#[test]
fn a_search_that_does_not_end_pins_the_calm_output_and_the_claims() {
    let code =
        "for (let job = 0; job < 4; job++) require('zlib').gzip('text', () => console.log(job));
console.log('start', Math.random() < 2);";
    let suite = Sandbox::new();
    let claim = "hosts: node\nclaims: [{says: last, order: [start true, 3], holds: always}]";
    suite.write("cases/t/a.yaml", case(code, claim)).run("bless --on node20 --repeat 3").exits(0);
    let expected = suite.read("expected/t/a.yaml");
    assert!(
        expected.contains("from: calm") && expected.matches("- lines:").count() == 1,
        "{expected}"
    );
    suite.run("check --on node20").exits(0);
    suite.edit("cases/t/a.yaml", "start true, 3", "0, 3");
    suite.run("check --on node20").exits(1).says("`holds` is wrong");
}

#[test]
fn a_check_explores_beyond_a_pinned_calm_output_only_for_a_run_that_needs_it() {
    let suite = Sandbox::new();
    let code = "require('stream'); console.log(Math.floor(Math.random() * 4));";
    suite.write("cases/t/a.yaml", case(code, "hosts: node")).run("bless --on node20").exits(0);
    assert!(suite.read("expected/t/a.yaml").contains("from: calm"));
    let checked = suite.run("check --on node20 --repeat 20 --format json").exits(0).json();
    let node = &checked["cases"][0]["runtimes"]["node20"];
    assert_eq!(node["explored"]["outputs"].as_array().unwrap().len(), 1);
    assert!(node["outputs"].as_array().unwrap().len() > 1, "{node:#}");
    assert_eq!(checked["summary"]["stalls"], 0);
}

#[test]
fn a_program_that_writes_elsewhere_is_not_explored_unasked() {
    let sandbox = Sandbox::new();
    let log = sandbox.path("log");
    sandbox.write(
        "a.js",
        format!("require('fs').appendFileSync({:?}, 'x');\n{STREAM}", log.display().to_string()),
    );
    sandbox.run("run a.js --on node20 --repeat 2").exits(0).says("node20 was not explored");
    assert_eq!(sandbox.read("log"), "xx");
}

#[test]
fn an_explored_entry_need_not_speak_for_an_exact_release() {
    let suite = Sandbox::with("a.js", STREAM);
    suite.run("add a.js t/a --on node20").exits(0);
    let results = suite.run("check --on node20 --format json").exits(0).json();
    let release = results["runtimes"]["node20"]["version"].as_str().unwrap();
    suite.edit("expected/t/a.yaml", "close", "shut");
    suite.run("check --on node20 --unblessed").exits(1).says("differs");
    suite.run(&format!("check --on node{release}")).exits(1).says("differs");
    suite.run(&format!("check --on node{release} --unblessed")).exits(0);
}

#[test]
fn two_versions_part_at_a_line_that_one_of_nodes_functions_queued() {
    for command in ["run", "explain", "bisect --no-install"] {
        let ran = Sandbox::with("a.js", STREAM)
            .run(&format!("{command} a.js --on node10,node20"))
            .exits(0);
        ran.says("They part at line 2")
            .says("node10 has ended")
            .says("node20 prints close (line 2: nextTick, by ");
    }
}

#[test]
fn an_explored_schedule_is_explained_and_followed_again() {
    let sandbox = Sandbox::with("a.js", GZIP);
    sandbox
        .run("explain a.js --on node20")
        .exits(0)
        .says("under control")
        .says("of line 2 runs before the ");
    let outputs = |options| {
        let ran = sandbox.run(&format!("explain a.js --on node20 --format json {options}"));
        ran.exits(0).json()["runtimes"][0]["outputs"].take()
    };
    let rare = outputs("")[1].take();
    sandbox.write("saved.json", rare["schedule"].to_string());
    assert_eq!(outputs("--replay saved.json")[0]["output"]["lines"], json!(["deflated", "zipped"]));
}
