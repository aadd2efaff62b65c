//! No command says more than its evidence shows.

use crate::sandbox::{AWAIT, RACE, REFERENCES, Ran, Sandbox, case, checkout};
use serde_json::{Value, json};

/// Blocks between two timers in a way that no model can know the length of.
const SLOW: &str = "setTimeout(() => console.log('slow'), 20);
require('util').inspect(1);
setTimeout(() => console.log('fast'), 0);";
const STRAY: &str = "case \"$*\" in *case.js*|*case.mjs*) [ -e \"$0.planted\" ] || { : > \"$0.planted\"; echo stray; };; esac";

fn run(code: &str, options: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", code).run(&format!("run a.js {options}"))
}

fn verdict(code: &str, options: &str) -> Value {
    run(code, &format!("{options} --format json")).exits(0).first_case()["verdict"].take()
}

#[test]
fn a_stray_line_in_one_run_fails_a_program_that_reads_the_clock() {
    let code = "const start = Date.now();
setTimeout(() => console.log(Date.now() - start >= 0 ? 'done' : 'never'), 1);";
    let mut suite = Sandbox::blessed(code, "");
    suite.wrap_node(20, STRAY);
    suite.run("check --on node20 --isolation spawn").exits(1).says("impossible");
    suite.run("check --on node20 --isolation spawn").exits(0);
}

#[test]
fn a_stray_line_fails_every_node_case_of_the_corpus() {
    let mut suite = Sandbox::new();
    // Only a case's first plain run gets the line, so a rerun would pass.
    let plant = r#"for file; do :; done
case "$file" in *case.js|*case.mjs) [ -n "$LD_PRELOAD" ] || ! mkdir "$0.$(cksum < "$file")" 2>/dev/null || echo stray;; esac"#;
    suite.wrap_node(20, plant);
    let root = checkout().display();
    let results = suite
        .run(&format!("check --root '{root}' --on node20 --isolation spawn --format json"))
        .exits(1)
        .json();
    let ran = results["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["runtimes"]["node20"]["skipped"].is_null());
    let (passed, failed): (Vec<_>, Vec<_>) = ran.partition(|case| case["findings"].is_null());
    assert_eq!(Vec::from_iter(passed.iter().map(|case| &case["name"])), Vec::<&Value>::new());
    assert!(failed.len() > 180, "{}", failed.len());
}

#[test]
fn real_runs_outvote_equal_sets() {
    let code = "setTimeout(() => console.log('slow'), 20);
new Array(3e6).fill('abc').join().length;
setTimeout(() => console.log('fast'), 0);";
    assert_eq!(verdict(code, "--on node20,chrome"), "diverge");
    run(code, "--on node20,chrome --unanimous").exits(1).never_says("runtimes agree");
    let suite = Sandbox::new();
    suite.write("a.js", code).run("add a.js slow --on node20,chrome").exits(0);
    suite.run("check --on node20,chrome").exits(0).says("1 divergent");
}

#[test]
fn a_slow_program_is_blessed_without_loosening_another() {
    let mut suite = Sandbox::blessed(SLOW, "hosts: node");
    suite.write("cases/t/b.yaml", case(SLOW, "hosts: node")).run("bless --on ref:node20").exits(0);
    suite.write("block.js", "require('util').inspect = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);");
    suite.wrap_node(20, &format!("set -- -r '{}' \"$@\"", suite.path("block.js").display()));
    let on = "--on node20 --isolation spawn";
    suite.run(&format!("bless cases/t/a.yaml {on}")).exits(0).says("its own work is slow");
    assert!(suite.read("expected/t/a.yaml").contains("slow: true"));
    suite.run(&format!("check {on}")).exits(1).says("FAIL cases/t/b.yaml").says("1 passed");
}

#[test]
fn what_was_seen_is_never_folded_away() {
    let mut sandbox = Sandbox::new();
    let calls = (1..=4).map(|n| format!("require('fs').stat('.', () => console.log({n}));"));
    sandbox.write("a.js", calls.collect::<String>());
    sandbox.wrap_node(20, r"case $* in *case.js*) exec printf '4\n3\n2\n1\n';; esac");
    sandbox.run("run a.js --on node20").exits(0).says("4\n  3\n  2\n  1\n  (seen on node20)");
}

#[test]
fn noise_is_no_divergence() {
    let code = "for (const name of ['a', 'b', 'c']) setTimeout(() => console.log(name), Math.random() * 10);";
    assert_ne!(verdict(code, "--on node10,node20"), "diverge");
    run(code, "--on node20,chrome").exits(0).says("Undecided between node20 and chrome");
}

#[test]
fn no_rule_is_blamed_or_cleared_where_none_was_tried() {
    let ran = run("console.log(Math.random() < 2, typeof window)", "--on node20,chrome");
    ran.exits(0).says("print different text").never_says("No modelled rule");
}

#[test]
fn equal_sets_with_opposite_usual_outputs_say_so() {
    let code = "const start = Date.now();
let beats = 0;
const timer = setInterval(() => {
  if (++beats < 30) return;
  clearInterval(timer);
  console.log(Date.now() - start - 600 > 3 ? 'drifted' : 'on time');
}, 20);";
    run(code, "--on node20,chrome")
        .exits(0)
        .says("node20 usually prints “drifted”")
        .says("interval-anchor");
}

#[test]
fn a_count_is_a_frequency_only_if_the_runs_were_alone() {
    let is_alone = |options| run(RACE, options).first_case()["runtimes"]["node20"]["alone"] == true;
    assert!(is_alone("--on node20 --repeat 3 --format json"));
    run(RACE, "--on node20 --repeat 3").says("/3)");
    assert!(!is_alone("--on node20 --format json"));
    run(RACE, "--on node20").says("(seen on node20)").never_says("/1)");
}

#[test]
fn masks_apply_to_claims_and_order_claims_skip_lines() {
    let claims = "mask: ['\\d+ ms']
claims:
  - {says: whole, prints: [took 12 ms, a, b], holds: always}
  - {says: apart, order: [took 99 ms, b], holds: always}
  - {says: reversed, order: [b, a], holds: never}
  - {says: absent, order: [a, c], holds: never}
";
    let suite =
        Sandbox::blessed("['took 12 ms', 'a', 'b'].forEach((line) => console.log(line))", claims);
    suite.run("check --on node20").exits(0).says("Claim: whole").says("Myth: reversed");
    let masked = run("console.log('pid', process.pid)", r"--on node20 --mask '\d+' --format json")
        .first_case();
    assert_eq!(masked["groups"][0]["outputs"], json!([{"lines": ["pid #"], "exit": 0}]));
}

#[test]
fn a_case_can_do_without_the_reference() {
    let suite = Sandbox::new();
    suite.write("cases/t/a.yaml", case(AWAIT, "reference: false"));
    suite.run("bless --on chrome").exits(0);
    suite.run("check --on chrome --flip await-native").exits(0).says("reference: false");
}

#[test]
fn a_broken_script_around_a_runtime_is_one_error() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("broken.js", "throw new Error('no')");
    for base in ["node20", "chrome"] {
        suite.write(
            "loopdiff.yaml",
            format!("runtimes:\n  mine: {{base: {base}, before: broken.js, conforms-to: {base}}}"),
        );
        suite
            .run("check --on mine")
            .exits(2)
            .says("broken.js")
            .says("Error: no")
            .never_says("FAIL");
    }
}

#[test]
fn blessing_one_runtime_leaves_the_others_stale() {
    let suite = Sandbox::new();
    let code = "console.log(Math.random() < 2)";
    suite.write("cases/t/a.yaml", case(code, "")).run("bless --on node20,chrome").exits(0);
    suite.edit("cases/t/a.yaml", "< 2", "< 3");
    suite.run("bless --on node20").exits(0);
    suite.run("check --on node20").exits(0);
    suite.run("check --on chrome").exits(1).says("is stale");
    suite.run("bless --on chrome").exits(0);
    suite.run("check --on node20,chrome").exits(0);
}

#[test]
fn a_moved_or_renamed_case_keeps_its_entries() {
    let suite = Sandbox::blessed(AWAIT, "");
    let blessed = suite.read("expected/t/a.yaml");
    for (from, to, filter) in [("t/a", "u/a", ""), ("u/a", "u/b", "u/b")] {
        suite.shell(&format!("mkdir -p cases/u && mv cases/{from}.yaml cases/{to}.yaml")).exits(0);
        suite.run(&format!("bless {filter} --on ref:node20")).exits(0);
        assert_eq!(suite.read(&format!("expected/{to}.yaml")), blessed);
        suite.run(&format!("check --on {REFERENCES}")).exits(0);
    }
}

#[test]
fn a_run_that_was_cut_off_is_not_blessed() {
    let suite = Sandbox::new();
    let endless = "console.log(Math.random() < 2); setInterval(() => {}, 1000)";
    suite.write("cases/t/a.yaml", case(endless, ""));
    suite.run("bless --on node20 --timeout 300ms").exits(1).says("timed out").says("REFUSED");
    // Past the limit on file size a write fails as on a full disk.
    suite.write("cases/t/a.yaml", case("console.log('x'.repeat(7e6), Math.random() < 2)", ""));
    suite
        .shell("trap '' XFSZ; ulimit -f 8000; loopdiff bless --on node20")
        .exits(1)
        .says("no room left");
    assert!(!suite.path("expected").exists());
}

#[test]
fn no_format_passes_with_a_shard_missing() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write(
        "1.json",
        suite.run("check --on ref:node20 --shard 1/2 --format json").exits(0).stdout,
    );
    suite.run("report 1.json --out out").exits(1).says("only shard 1/2");
    for file in ["index.html", "report.md", "junit.xml", "results.json"] {
        let text = suite.read(&format!("out/{file}"));
        assert!(!text.contains("Passed") && text.contains("shard"), "{file}");
    }
}

#[test]
fn the_headline_names_what_ran_what_did_not_and_what_changed() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("cases/t/page.yaml", case("console.log(1)", "hosts: browser"));
    suite.run(&format!("bless --on {REFERENCES}")).exits(0);
    suite.write("before.json", suite.run("check --on ref:node10 --format json").stdout);
    let ran = suite.run("report --on ref:node20 --baseline before.json --format markdown").exits(0);
    ran.says("Passed: 1 case on ref:node20; 1 skipped; 1 changed since the baseline")
        .never_says("agree");
}

/// Runs every command that the failure prints. A rerun fails in the same way, and a blessing mends.
#[track_caller]
fn paste(suite: &Sandbox, command: &str) {
    let findings = |ran: Ran| {
        let results = ran.json();
        let of_cases = results["cases"].as_array().unwrap().iter().map(|case| &case["findings"]);
        let all = of_cases.chain([&results["findings"]]).filter_map(Value::as_array).flatten();
        all.map(|it| (it["kind"].clone(), it["command"].as_str().unwrap().to_owned()))
            .collect::<Vec<_>>()
    };
    let found = findings(suite.run(&format!("{command} --format json")).exits(1));
    assert!(!found.is_empty());
    let (blessings, reruns): (Vec<_>, Vec<_>) =
        found.iter().partition(|it| it.1.starts_with("loopdiff bless"));
    for finding in &reruns {
        let again = findings(suite.shell(&format!("{} --format json", finding.1)).exits(1));
        assert!(again.contains(finding), "{finding:?} is not in {again:?}");
    }
    blessings.iter().for_each(|(_, command)| _ = suite.shell(command).exits(0));
    suite.run(command).exits(i32::from(!reruns.is_empty()));
}

#[test]
fn every_suggested_command_repeats_its_failure_or_mends_it() {
    let mut suite = Sandbox::blessed(AWAIT, "");
    paste(&suite, "check --on node20 --flip await-native");
    paste(&suite, "check --on ref:node20 --flip await-native");
    paste(&suite, "check --builtin await-versus-then-quiz --on ref:node20 --flip await-native");
    paste(&suite, "check --builtin await-versus-then-quiz --on ref:node22");
    paste(&suite, "check --on ref:node22");
    suite.edit("cases/t/a.yaml", "'then'", "'later'");
    suite.write(
        "expected/t/gone.yaml",
        suite.read("expected/t/a.yaml").replace("program: ", "program: a"),
    );
    paste(&suite, "check --on ref:node20 --root .");

    suite.write("patch.js", "console.log('patched')");
    suite.write(
        "loopdiff.yaml",
        "runtimes:\n  mine: {base: node20, before: patch.js, conforms-to: node20}",
    );
    paste(&suite, "check --builtin await-versus-then-quiz --on mine,ref:node20");

    suite.write("cases/u/new case.yaml", case("console.log(1)", ""));
    let count_run = "n=1; until mkdir \"$0.$n\" 2>/dev/null; do n=$((n + 1)); done";
    suite.wrap_node(
        20,
        &format!("case $* in *case.js*) {count_run}; [ $((n % 4)) = 0 ] && echo stray;; esac"),
    );
    paste(&suite, "check new --on node20 --unblessed --repeat 4 --jobs 1 --isolation spawn");
}
