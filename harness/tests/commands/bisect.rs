//! `bisect`, between the two Nodes that the test suite needs anyway.

use crate::sandbox::{AWAIT, Sandbox};
use serde_json::{Value, json};

fn bisect(code: &str) -> Value {
    let sandbox = Sandbox::new();
    let command = "bisect a.js --on node99,node20,node10 --no-install --repeat 4 --format json";
    sandbox.write("a.js", code).run(command).exits(0).json()
}

#[test]
fn a_change_comes_with_its_rule_and_missing_versions_are_listed() {
    let found = bisect(AWAIT);
    let [change] = &found["changes"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!([&change["before"], &change["after"]], ["node10", "node20"]);
    assert_eq!(change["causes"][0]["rule"], "await-native");
    assert!(found["unavailable"]["node99"].is_string());
}

#[test]
fn a_race_or_chance_is_no_change() {
    assert_eq!(bisect(crate::sandbox::RACE)["changes"], json!([]));
    let by_chance = bisect("console.log(Math.random())");
    assert_eq!(
        [&by_chance["changes"], &by_chance["undecided"]],
        [&json!([]), &json!([["node10", "node20"]])]
    );
}

#[test]
fn samples_find_a_change_that_the_reference_does_not_model() {
    let found =
        bisect("console.log(process.versions.v8.length > Math.random(), process.version < 'v2')");
    assert_eq!(found["changes"][0]["after_outputs"][0]["lines"], json!(["true false"]));
}

#[test]
fn the_reference_answers_for_versions_that_are_not_installed() {
    let mut sandbox = Sandbox::new();
    for major in 11..=13 {
        sandbox.set(&format!("LOOPDIFF_NODE{major}"), "/nowhere");
    }
    let ran = sandbox
        .write("a.js", AWAIT)
        .run("bisect a.js --on node10,node11,node12,node13,node20 --no-install");
    ran.exits(0)
        .says("ref:node11 → ref:node12")
        .says("answered by the reference: node11, node12, node13");
}
