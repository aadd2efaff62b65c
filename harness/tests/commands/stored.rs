//! What users stored keeps opening. `format-1/` was written by commit 21c9eec, and is never regenerated.

use crate::sandbox::{Sandbox, checkout};
use serde_json::{Value, json};

fn format_1() -> Sandbox {
    let (suite, folder) = (Sandbox::new(), checkout().join("harness/tests/commands/format-1"));
    suite.shell(&format!("cp -R '{}/.' .", folder.display())).exits(0);
    suite
}

#[test]
fn cases_expected_files_known_failures_and_settings_pass_unchanged() {
    let suite = format_1();
    let before = suite.files();
    suite.run("check").exits(0).says("6 cases").says("known failure");
    suite.run("bless --on node10,node20,chrome").exits(0).says("0 files written");
    assert_eq!(suite.files(), before);
}

#[track_caller]
fn assert_holds(now: &Value, stored: &Value, path: &str) {
    match stored {
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, it)| assert_holds(&now[key], it, &format!("{path}.{key}")));
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            (0..)
                .zip(items)
                .for_each(|(at, it)| assert_holds(&now[at], it, &format!("{path}[{at}]")));
        }
        _ => assert_eq!(now, stored, "{path}"),
    }
}

#[test]
fn results_open_whole() {
    let suite = format_1();
    for (file, exit) in [("saved/passed.json", 0), ("saved/failed.json", 1)] {
        let mut stored: Value = serde_json::from_str(&suite.read(file)).unwrap();
        // Merging puts the cases in order.
        stored["cases"].as_array_mut().unwrap().sort_by_key(|case| case["name"].to_string());
        assert_holds(
            &suite.run(&format!("report {file} --format json")).exits(exit).json(),
            &stored,
            file,
        );
        suite.run(&format!("report {file} --baseline {file} --out out")).exits(exit);
    }
}

#[test]
fn a_schedule_replays_or_says_that_it_does_not_fit() {
    let suite = format_1();
    let replay = |case| {
        suite.run(&format!(
            "explain cases/t/{case}.yaml --on ref:node10 --replay saved/schedule.json --format json"
        ))
    };
    let lines =
        replay("timers-batching").exits(0).json()["runtimes"][0]["outputs"][0]["output"]["lines"]
            .take();
    assert_eq!(lines, json!(["timer a", "then a", "timer b", "then b"]));
    replay("tick").exits(2).says("does not fit");
}
