//! `explore FILE`, `replay`, traces, and the comparison with the reference.

use crate::runners::only_node;
use crate::sandbox::{RACE, Sandbox};
use crate::support::{Node, OPTIONS};
use loopdiff::internals::explore::{Delay, Explorable, Schedule};
use loopdiff::internals::output::Product;
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::control::Plan;
use serde_json::json;

#[test]
fn each_output_has_a_schedule_that_replays() {
    let project = Sandbox::new();
    project.write("race.js", RACE);
    let node = only_node(project.run("explore race.js --on node10 --format json").exits(0).json());
    assert_eq!(
        (&node["complete"], &node["outcomes"][1]["delays"][0]["ms"]),
        (&json!(true), &json!(1))
    );
    for (number, lines) in [(1, "immediate\ntimeout\n"), (2, "timeout\nimmediate\n")] {
        let replayed = project.run(&format!("replay schedules/race-{number}.json")).exits(0);
        assert_eq!((&replayed.stdout[..], &replayed.stderr[..]), (lines, ""));
    }
    project.edit("race.js", "'timeout'", "'timer'");
    project
        .run("replay schedules/race-2.json")
        .exits(0)
        .says("the program has changed")
        .says("timer");
}

#[test]
fn a_worker_that_is_still_starting_takes_its_turn_in_every_replay() {
    let code = "new (require('worker_threads').Worker)('', { eval: true }).on('online', () => console.log('online'));
        setImmediate(() => console.log('immediate'));";
    let (program, node) = (Program::script(code), Node::new(20));
    let explorable = Explorable::confined(&program, &*node.0, OPTIONS).unwrap();
    let delays = vec![Delay { key: "pause 0 #1".into(), ms: 32, turns: 0 }];
    let plan = Plan::replaying(&Schedule { stall_ms: 32, seed: 0, delays });
    for _ in 0..20 {
        assert_eq!(explorable.run(&plan).unwrap().output.lines, ["online", "immediate"]);
    }
}

#[test]
fn a_stall_finds_the_failing_order() {
    let project = Sandbox::new();
    project.write(
        "config.js",
        "let config = null;
        require('fs').readFile(__filename, () => { config = 1; });
        setTimeout(() => require('assert').strictEqual(config, 1), 40);",
    );
    project.run("explore config.js --on node20").exits(0).says("1 output; the search ended");
    project.run("explore config.js --on node20 --stall 50ms").exits(1).says("needs a stall of");
    project.run("replay schedules/config-2.json").exits(1).says("AssertionError");
}

#[test]
fn a_trace_says_who_queued_each_line() {
    let code = "const { Readable } = require('stream');
        setTimeout(() => console.log('timer'), 3600e3);
        new Readable({ read() { this.push(null); } }).on('end', () => console.log('end')).resume();";
    let (program, node) = (Program::script(code), Node::new(20));
    let explorable = Explorable::confined(&program, &*node.0, OPTIONS).unwrap();
    let trace = explorable.trace(&Schedule::default()).unwrap();
    let printing = trace.steps.iter().filter(|step| !step.printed.is_empty());
    let told: Vec<_> = printing
        .map(|it| (&it.printed[0][..], &it.phase[..], it.time, it.ran.line, it.ran.by.as_deref()))
        .collect();
    assert_eq!(
        told,
        [
            ("end", "script", 0.0, Some(3), Some("endReadable")),
            ("timer", "timers", 3600e3, Some(2), None)
        ]
    );
}

#[test]
fn a_trace_has_the_lines_of_the_untraced_run() {
    let code = "setImmediate(() => console.log(Reflect.ownKeys(Promise.resolve()).length));";
    let (program, node) = (Program::script(code), Node::new(20));
    let explorable = Explorable::confined(&program, &*node.0, OPTIONS).unwrap();
    let steps = explorable.trace(&Schedule::default()).unwrap().steps;
    let last = steps.last().unwrap();
    assert_eq!((&last.phase[..], &last.printed[..]), ("check", &["0".into()][..]));
}

#[test]
fn the_explored_and_the_predicted_sets_agree_unless_a_rule_is_wrong() {
    let project = Sandbox::new();
    let found =
        project.run("fuzz --on node20 --explore --seed 1 --count 4 --format json").exits(0).json();
    assert_eq!((&found["compared"], &found["differences"]), (&json!(4), &json!([])));

    let node = Node::new(20);
    let code = "for (const name of 'ab') setTimeout(() => process.nextTick(console.log, name) || console.log(0));";
    let profile = loopdiff::internals::reference::Profile::of(Product::node(10)).unwrap();
    let pair =
        loopdiff::internals::fuzz::Pair { node: &*node.0, profile: &profile, options: OPTIONS };
    let difference = pair.compare(&Program::script(code)).unwrap().unwrap().difference.unwrap();
    assert!(difference.is_ruled_out, "{difference:?}");
}

#[test]
fn shrink_compares_explored_sets() {
    let project = Sandbox::new();
    project.write(
        "a.js",
        "console.log('start');
        require('zlib');
        (async () => { await Promise.resolve(); console.log('resumed'); })();
        Promise.resolve().then(() => console.log(typeof require('zlib').gzip));",
    );
    let finding = project.run("shrink a.js --on node10,node20 --format json").exits(1).json();
    assert_eq!(finding["proof"], "explored");
    assert!(!finding["code"].as_str().unwrap().contains("start"), "{finding}");
}
