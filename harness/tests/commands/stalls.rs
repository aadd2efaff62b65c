//! Stalls and faults of the fork server, planted with a wrapper around the real Node.

use crate::sandbox::Sandbox;
use serde_json::json;

/// Prints `short, long`, unless the process stalls between the two calls.
const FAR_APART: &str = "setTimeout(() => console.log('long'), 300);
setTimeout(() => console.log('short'), 100);
";

/// A suite whose Node prints `lines` in its first `times` runs.
fn with_planted(lines: &str, times: u32) -> Sandbox {
    let mut suite = Sandbox::blessed(FAR_APART, "");
    let log = suite.path("runs").display().to_string();
    let planted =
        format!("echo >> '{log}'; [ $(wc -l < '{log}') -le {times} ] && exec printf '{lines}'");
    suite.wrap_node(20, &format!("case \"$*\" in *case.js*) {planted};; esac"));
    suite
}

const CHECK: &str = "check --on node20 --isolation spawn";

#[test]
fn a_stall_is_reported_and_rerun_until_an_ordinary_output() {
    let results =
        with_planted(r"long\nshort\n", 3).run(&format!("{CHECK} --format json")).exits(0).json();
    let stall = &results["cases"][0]["runtimes"]["node20"]["outputs"][0];
    assert_eq!(stall["lines"], json!(["long", "short"]));
    assert!((150..=210).contains(&stall["stall_ms"].as_u64().unwrap()), "{stall}");
    assert_eq!(results["summary"]["stalls"], 1);
    assert!(results["summary"]["reruns"].as_u64().unwrap() >= 3);
}

#[test]
fn a_stall_that_persists_fails() {
    with_planted(r"long\nshort\n", 1000).run(CHECK).exits(1).says("persistent stall");
}

#[test]
fn an_impossible_output_fails_whatever_later_runs_print() {
    let suite = with_planted(r"long\n", 1);
    suite.run(&format!("{CHECK} --repeat 3")).exits(1).says("impossible").says("- short");
}

/// A suite whose Node has a global with this descriptor in forks alone.
fn with_planted_in_forks(descriptor: &str) -> Sandbox {
    let mut suite = Sandbox::blessed("console.log(typeof planted)", "");
    let preload = format!("set -- -r '{}' \"$@\"", suite.path("plant.js").display());
    suite.wrap_node(20, &format!("case \"$*\" in *--single-threaded*) {preload};; esac"));
    suite.write(
        "plant.js",
        format!("Object.defineProperty(global, 'planted', {{ {descriptor} }});"),
    );
    suite
}

#[test]
fn what_only_a_fork_prints_is_blamed_on_the_harness() {
    let suite = with_planted_in_forks("value: 1");
    suite.run("check --on node20").exits(1).says("a fault of the harness");
    suite.run(CHECK).exits(0);
}

#[test]
fn a_fork_that_hangs_is_replaced_by_a_plain_run() {
    let suite = with_planted_in_forks("get() { for (;;); }");
    let results = suite.run("check --on node20 --timeout 3s --format json").exits(0).json();
    let real = &results["cases"][0]["runtimes"]["node20"];
    assert_eq!(real["outputs"][0]["lines"], json!(["undefined"]));
    assert_ne!(real["forked"], true);
}

#[test]
fn a_run_that_is_stopped_early_is_told_from_a_wrong_order() {
    let suite = Sandbox::blessed("setTimeout(() => console.log('late'), 60000)", "");
    suite.run("check --on node20 --timeout 300ms").exits(1).says("raise --timeout");
}
