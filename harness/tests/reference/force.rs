//! Steering real runtimes.

use assert_cmd::Command;
use serde_json::Value;

/// Enough for a machine that is busy with other tests.
const ATTEMPTS: &str = "400";

fn force(arguments: &[&str], exit: i32) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopdiff"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["force", "--format", "json"])
        .args(arguments);
    let answer: Value =
        serde_json::from_slice(&command.assert().code(exit).get_output().stdout).unwrap();
    assert_eq!(answer["runtimes"][0]["steered"], true);
    answer["runtimes"][0]["outputs"].as_array().unwrap().clone()
}

#[test]
fn node_10_prints_both_orders_of_timer_batching() {
    let outputs =
        force(&["cases/timers/timers-batching.yaml", "--on", "node10", "--attempts", ATTEMPTS], 0);
    assert_eq!(
        outputs.iter().map(|output| &output["lines"][1]).collect::<Vec<_>>(),
        ["timer b", "then a"]
    );
}

#[test]
fn a_saved_program_prints_an_order_that_needs_a_long_stall() {
    let code =
        "setTimeout(() => console.log('slow'), 200);\nsetTimeout(() => console.log('fast'), 100);";
    let folder = tempfile::tempdir().unwrap();
    for runtime in ["node20", "chrome"] {
        let outputs = force(
            &["-e", code, "--on", runtime, "--possible", "--out", folder.path().to_str().unwrap()],
            0,
        );
        assert!(outputs[1]["stall_ms"].as_u64().unwrap() > 90);
        let mut plain = Command::new(env!("CARGO_BIN_EXE_loopdiff"));
        plain.args([
            "run",
            outputs[1]["saved"].as_str().unwrap(),
            "--on",
            runtime,
            "--isolation",
            "spawn",
            "--format",
            "json",
        ]);
        let results: Value = serde_json::from_slice(&plain.output().unwrap().stdout).unwrap();
        assert_eq!(
            results["cases"][0]["runtimes"][runtime]["outputs"][0]["lines"],
            serde_json::json!(["slow", "fast"])
        );
    }
}

#[test]
fn an_output_of_a_wrong_model_is_not_reproduced() {
    let arguments = [
        "cases/timers/timers-batching-pinned.yaml",
        "--on",
        "node20",
        "--flip",
        "timer-drain",
        "--attempts",
        "6",
    ];
    let outputs = force(&arguments, 1);
    assert_eq!(outputs[0]["reproduced"], false);
}

#[test]
fn a_program_without_a_prediction_is_forced_by_schedules_that_replay() {
    let code = "require('zlib').gzip('', () => console.log('gzip')); setTimeout(() => console.log('timer'), 900);";
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let outputs = force(&["-e", code, "--on", "node20", "--possible", "--out", out], 0);
    assert!(outputs[1]["stall_ms"].as_u64().unwrap() > 800);
    assert_eq!(outputs[1].get("saved"), None);
    let mut replay = Command::new(env!("CARGO_BIN_EXE_loopdiff"));
    replay.args(["replay", outputs[1]["schedule"].as_str().unwrap()]);
    replay.assert().success().stdout("timer\ngzip\n");
}
