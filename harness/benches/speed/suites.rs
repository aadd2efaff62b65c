//! Whole checks: how they grow with the suite, and whether load makes them fail.

use crate::measure::{heading, loopdiff, median, timed};
use crate::programs::race_free;
use serde_json::{Value, json};
use std::{fs, path::Path, time::Duration};

const CHECKS: usize = 25;
const BUSY_PROCESSES: usize = 4;

/// A blessed suite of that many race-free cases.
pub fn generated(size: usize) -> tempfile::TempDir {
    let suite = tempfile::tempdir().unwrap();
    let topic = suite.path().join("cases/generated");
    fs::create_dir_all(&topic).unwrap();
    for (index, program) in race_free(size).iter().enumerate() {
        let case = json!({"title": "Generated", "code": program.code});
        fs::write(topic.join(format!("case-{index}.yaml")), case.to_string()).unwrap();
    }
    let bless = ["bless", "--on", "ref:node10,ref:node20,ref:chrome"];
    loopdiff(suite.path(), bless).run().unwrap();

    suite
}

pub fn scale() {
    heading(&["Cases", "Seconds", "ms per case", "Peak memory of the harness, MB"]);
    for size in [1_000, 3_000, 10_000] {
        let suite = generated(size);
        let (time, kibibytes) = timed(|| peak_memory(&loopdiff(suite.path(), ["check"])));
        let (seconds, each) = (time / 1e3, time / size as f64);
        println!("| {size} | {seconds:.1} | {each:.1} | {} |", kibibytes * 1024 / 1_000_000);
    }
}

/// A race of more orders than any search ends, under ever more schedules.
pub fn schedules() {
    let folder = tempfile::tempdir().unwrap();
    let race =
        "for (let job = 0; job < 12; job++) require('fs').stat('.', () => console.log(job % 2));";
    fs::write(folder.path().join("race.js"), race).unwrap();
    heading(&["Schedules", "Seconds", "ms per schedule", "Peak memory of the harness, MB"]);
    for runs in [500, 1_500, 5_000] {
        let explore =
            ["explore", "race.js", "--on", "node20", "--time", "1h", "--runs", &runs.to_string()];
        let (time, kibibytes) = timed(|| peak_memory(&loopdiff(folder.path(), explore)));
        let (seconds, each) = (time / 1e3, time / f64::from(runs));
        println!("| {runs} | {seconds:.1} | {each:.1} | {} |", kibibytes * 1024 / 1_000_000);
    }
}

/// The command's own peak, in KiB. `getrusage` would count the browser too.
fn peak_memory(command: &duct::Expression) -> u64 {
    let running = command.start().unwrap();
    let status = format!("/proc/{}/status", running.pids()[0]);
    let read = || {
        let status = fs::read_to_string(&status).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let mut peak = 0;
    while running.wait_timeout(Duration::from_millis(20)).unwrap().is_none() {
        peak = read().unwrap_or(peak);
    }
    peak
}

pub fn steadiness() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    heading(&[
        "Busy processes",
        "Checks",
        "Failed",
        "Stall reruns",
        "Median seconds",
        "Planted fault",
    ]);
    for busy in [0, BUSY_PROCESSES] {
        // Each spins for as long as this process lives, at most.
        let spin = || duct::cmd!("sh", "-c", "while kill -0 $PPID; do :; done").start().unwrap();
        let load: Vec<_> = (0..busy).map(|_| spin()).collect();
        let (mut failed, mut reruns, mut times) = (0, 0, Vec::new());
        for round in 0..CHECKS {
            let check = loopdiff(checkout, ["check", "--format", "json"]).unchecked();
            let (time, check) = timed(|| check.run().unwrap());
            times.push(time / 1e3);
            reruns += count_reruns(&serde_json::from_slice(&check.stdout).unwrap());
            if !check.status.success() {
                failed += 1;
                let saved = checkout.join(format!("target/failed-check-{busy}-{round}.json"));
                fs::write(&saved, check.stdout).unwrap();
                eprintln!("a check failed; see `loopdiff report {}`", saved.display());
            }
        }
        let planted = ["check", "timers-batching", "--flip", "timer-drain"];
        let planted = loopdiff(checkout, planted).unchecked().run().unwrap().status.code();
        let verdict = if planted == Some(1) { "caught" } else { "missed" };
        load.iter().for_each(|process| process.kill().unwrap());
        println!("| {busy} | {CHECKS} | {failed} | {reruns} | {:.1} | {verdict} |", median(times));
    }
}

fn count_reruns(results: &Value) -> u64 {
    let cases = results["cases"].as_array().unwrap().iter();
    let runs = cases.flat_map(|case| case["runtimes"].as_object().unwrap().values());
    runs.filter_map(|result| result["reruns"].as_u64()).sum()
}
