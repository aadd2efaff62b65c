//! `fuzz` and `shrink`.

use crate::sandbox::{AWAIT, RACE, Sandbox};
use serde_json::Value;

const NOISE: &str = "// Neither of these matters.
function unused(a, b) { return [a, b].map(String); }
setTimeout(() => { for (const word of ['x', 'y']) console.log(word); }, 1);
";

/// On a loaded machine even a long run of stalls can happen, so those findings are left out.
fn impossible_outputs(summary: &Value) -> Vec<&Value> {
    let findings = summary["findings"].as_array().unwrap();
    findings.iter().filter(|finding| finding["proof"] == "impossible").collect()
}

#[test]
fn a_seeded_run_finds_each_reference_right() {
    for runtime in ["node10", "node20", "chrome"] {
        let summary = Sandbox::new()
            .run(&format!("fuzz --on {runtime} --seed 1 --count 40 --format json"))
            .json();
        assert!(impossible_outputs(&summary).is_empty(), "{:#}", summary["findings"]);
        assert_eq!(summary["programs"], 40);
        assert_eq!(summary["unsupported"], serde_json::json!({}), "{runtime}");
        assert!(summary["apis"]["setTimeout"].as_u64() > Some(0));
    }
}

#[test]
fn a_flipped_rule_is_found_named_shrunk_and_saved() {
    let sandbox = Sandbox::new();
    let command =
        "fuzz --on node20 --flip await-native --seed 1 --count 40 --out cases/found --format json";
    let summary = sandbox.run(command).exits(1).json();
    let [finding] = impossible_outputs(&summary)[..] else { panic!("{summary:#}") };
    assert_eq!(finding["cause"], "await-native");
    assert!(finding["code"].as_str().unwrap().lines().count() <= 8);
    let saved = "cases/found/node20-ref-node20-await-native.yaml";
    sandbox
        .run(&format!("run {saved} --on ref:node10,ref:node20 --unanimous"))
        .exits(1)
        .says("await-native");
}

#[test]
fn shards_share_the_programs_of_a_seed() {
    let run = |shard| {
        let command =
            format!("fuzz --on ref:node24,ref:node25 --seed 3 --count 9 {shard} --format json");
        let summary = Sandbox::new().run(&command).json();
        [&summary["programs"], &summary["apis"]["setTimeout"]]
            .map(|count| count.as_u64().unwrap_or(0))
    };
    let (first, second) = (run("--shard 1/2"), run("--shard 2/2"));
    assert_eq!([first[0], second[0]], [5, 4]);
    assert_eq!(run("")[1], first[1] + second[1]);
}

#[test]
fn an_interrupted_run_keeps_its_findings() {
    let sandbox = Sandbox::new();
    let script = r#""$0" fuzz --on ref:node10,ref:node20 --seed 1 --time 10m & fuzzer=$!
        until ls findings/*.yaml >/dev/null 2>&1 || ! kill -0 $fuzzer; do sleep 0.1; done
        kill -INT $fuzzer; wait $fuzzer"#;
    sandbox.shell(script).exits(1).says("seed 1").says("findings/ref-node10-ref-node20-");
}

#[test]
fn shrinking_leaves_only_the_difference() {
    let sandbox = Sandbox::new();
    sandbox.write("long.js", [NOISE, AWAIT].concat());
    let finding = sandbox
        .run("shrink long.js --on node10,node20 --out short.yaml --format json")
        .exits(1)
        .json();
    assert_eq!(finding["rules"], serde_json::json!(["await-native"]));
    assert_eq!(finding["code"], AWAIT);
    assert!(sandbox.read("short.yaml").contains("await Promise.resolve()"));
    sandbox.run("shrink long.js --on node10,node20 --out short.yaml").exits(2).says("new file");
}

#[test]
fn a_race_is_no_difference() {
    let sandbox = Sandbox::new();
    sandbox
        .write("race.js", RACE)
        .run("shrink race.js --on node10,node20")
        .exits(0)
        .says("no difference");
}

#[test]
fn two_sides_are_needed() {
    Sandbox::new().run("fuzz").exits(2).says("--on");
    Sandbox::new().run("fuzz --on ref:node20").exits(2).says("two runtimes");
}

#[test]
fn a_shrunk_finding_is_still_impossible_on_the_other_side() {
    use loopdiff::internals::output::{Output, RuntimeName};
    use loopdiff::internals::program::Program;
    use loopdiff::internals::reference::{Possibility, Profile, judge};

    let ran =
        Sandbox::new().run("fuzz --on ref:node10,ref:node20 --seed 1 --count 300 --format json");
    let summary: serde_json::Value = serde_json::from_str(&ran.exits(1).stdout).unwrap();
    let findings = summary["findings"].as_array().unwrap();
    assert!(findings.len() > 5);
    for finding in findings {
        let [(_, printed), (other, _)]: [(RuntimeName, Output); 2] =
            serde_json::from_value(finding["outputs"].clone()).unwrap();
        let RuntimeName::Reference(product) = other else { panic!("{other} is no reference") };
        let program = Program::script(finding["code"].as_str().unwrap());
        let judged = judge(&program, &Profile::of(product).unwrap(), &printed);
        assert!(matches!(judged, Ok(Possibility::Impossible)), "{}", program.code);
    }
}
