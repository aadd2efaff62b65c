//! `report`: shards, saved results and baselines.

use crate::sandbox::{AWAIT, REFERENCES, Sandbox, case};

#[test]
fn merged_shards_equal_one_whole_run() {
    let suite = Sandbox::new();
    for index in 0..7 {
        suite.write(&format!("cases/t{}/a{index}.yaml", index % 2), case(AWAIT, ""));
    }
    suite.run(&format!("bless --on {REFERENCES}")).exits(0);
    suite.write("expected/orphan.yaml", "");
    let check = format!("check --on {REFERENCES} --format json");
    for shard in 1..=3 {
        suite.write(
            &format!("{shard}.json"),
            suite.run(&format!("{check} --shard {shard}/3")).stdout,
        );
    }
    let merged = suite.run("report 3.json 1.json 2.json --format json").exits(1).json();
    assert_eq!(merged, suite.run(&check).json());
    suite.run("report 3.json 2.json").exits(1).says("only shard 2/3 and 3/3");
    suite.run("report 1.json 1.json").exits(2).says("is also in 1.json");
}

#[test]
fn the_page_gets_traces_even_from_results_that_were_saved_without() {
    let suite = Sandbox::blessed(AWAIT, "");
    let saved = suite.run("check --on ref:node20 --format json").exits(0).never_says("\"steps\"");
    suite.write("saved.json", saved.stdout);
    suite.run("report saved.json --out out").exits(0).says("out/index.html");
    assert!(suite.read("out/index.html").contains("\"steps\""));
    assert!(
        suite.read("out/junit.xml").contains("<testcase")
            && suite.read("out/report.md").contains("Passed")
    );
    suite.run("report out/results.json --format json --traces").exits(0).says("\"steps\"");
}

#[test]
fn a_baseline_shows_what_an_upgrade_changed() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite
        .write("cases/t/same.yaml", case("console.log(1)", ""))
        .run(&format!("bless --on {REFERENCES}"))
        .exits(0);
    suite.write("before.json", suite.run("check --on ref:node10 --format json").stdout);
    let upgraded = suite.run("report --on ref:node20 --baseline before.json").exits(0);
    upgraded.says("1 change").says("a has other outputs on ref:node20 than on ref:node10");
    suite.run("report --on ref:node10 --baseline before.json").exits(0).says("0 changes");
    suite
        .run("report --on ref:node20,ref:chrome --baseline before.json")
        .exits(2)
        .says("none of this run's runtimes");
}

#[test]
fn other_json_is_refused_by_name() {
    let suite = Sandbox::new();
    suite.write("other.json", "{\n\"a\": 1}").write("later.json", r#"{"format": 2, "cases": []}"#);
    suite.run("report other.json later.json").exits(2).says("other.json:2").says("format 2");
}
