//! Runaway programs, and names that the reference does not model.

use crate::support::{ordinary, profile, refusal, script};
use loopdiff::internals::output::Stop;
use loopdiff::internals::reference;
use std::time::Duration;

fn assert_stops(runtime: &str, code: &str, why: Stop) {
    let prediction =
        reference::ordinary(&script(&format!("log('before'); {code}")), &profile(runtime)).unwrap();
    let output = &prediction.outputs[0].output;
    assert_eq!((output.lines[0].as_str(), output.stopped), ("before", Some(why)), "{code}");
    assert!(!prediction.complete, "{code}");
    assert_eq!(ordinary(runtime, "log('next');"), ["next"]);
}

#[test]
fn an_endless_loop_times_out_even_where_the_interrupt_is_swallowed() {
    assert_stops(
        "node20",
        "for (;;) try { new Promise(() => { for (;;); }); } catch (error) {}",
        Stop::Timeout,
    );
}

#[test]
fn endless_chains_time_out() {
    assert_stops(
        "chrome",
        "(function again() { Promise.resolve().then(again); })();",
        Stop::Timeout,
    );
    assert_stops("node10", "(function again() { process.nextTick(again); })();", Stop::Timeout);
    assert_stops("node20", "(function again() { setImmediate(again); })();", Stop::Timeout);
    assert_stops("node20", "setInterval(() => {}, 1000);", Stop::Timeout);
    assert_stops(
        "chrome",
        "(function again() { requestAnimationFrame(again); })();",
        Stop::Timeout,
    );
}

#[test]
fn the_work_of_built_ins_counts_towards_the_limit() {
    assert_stops(
        "node20",
        "const a = new Array(1e6).fill(0); for (;;) a.indexOf(1);",
        Stop::Timeout,
    );
    assert_stops("node20", "const a = new ArrayBuffer(1e7); for (;;) a.slice();", Stop::Timeout);
}

#[test]
fn loading_and_replaying_count_towards_the_limit() {
    let executions = |prelude: &str| {
        let race = "for (let n = 0; n < 8; n++) require('fs').stat('.', () => log('done ' + n));";
        let found = reference::ordinary(&script(&format!("{prelude} {race}")), &profile("node20"));
        found.ok().filter(|found| !found.complete).unwrap().executions
    };
    let plain = executions("");
    assert!(executions("require('assert'); require('util'); require('events');") < plain * 9 / 10);
    assert!(executions("for (let n = 0; n < 2000; n++) process.nextTick(() => {});") < plain / 6);
}

#[test]
fn a_search_is_cut_short_at_the_deadline() {
    let ordinary = || reference::ordinary(&script("setTimeout(log, 1, 'a');"), &profile("node20"));
    assert!(!reference::within(Duration::ZERO, ordinary).unwrap().complete);
    assert!(reference::within(Duration::MAX, ordinary).unwrap().complete);
}

#[test]
fn a_flood_and_a_hog_stop_even_inside_a_try() {
    assert_stops("node20", "for (;;) try { log('line'); } catch (error) {}", Stop::OutputLimit);
    let hog = "const kept = []; try { for (;;) kept.push(new ArrayBuffer(1e7)); } catch (error) { log('caught'); }";
    assert_stops("chrome", hog, Stop::MemoryLimit);
}

#[test]
fn recursion_goes_about_as_deep_as_on_v8_and_then_throws() {
    let depth = "const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));";
    assert_eq!(ordinary("node20", &format!("{depth} log(depth(7000));")), ["7000"]);
    assert_eq!(
        ordinary("node20", &format!("{depth} depth(-1);")),
        ["Uncaught RangeError: Maximum call stack size exceeded"]
    );
}

#[test]
fn a_process_that_nothing_can_wake_is_known_to_time_out() {
    let program = script("new MessageChannel().port1.onmessage = log;");
    let prediction = reference::ordinary(&program, &profile("node20")).unwrap();
    assert_eq!(
        (prediction.outputs[0].output.stopped, prediction.complete),
        (Some(Stop::Timeout), true)
    );
}

#[test]
fn a_thousand_timers_get_their_likeliest_output_though_the_search_is_cut_short() {
    let program = script("for (let n = 0; n < 1000; n++) setTimeout(log, 0, n);");
    let prediction = reference::ordinary(&program, &profile("node20")).unwrap();
    assert!(
        prediction.outputs[0].output.lines.iter().cloned().eq((0..1000).map(|n| n.to_string()))
    );
    assert!(!prediction.complete);
}

#[test]
fn touching_an_unmodelled_name_is_unsupported_even_inside_a_try() {
    let names = [
        ("node20", "Math.random()", "Math.random"),
        ("node20", "require('stream')", "the stream module"),
        ("node20", "process.memoryUsage()", "process.memoryUsage"),
        ("node10", "setTimeout(log, 1)._idleStart", "Timeout._idleStart"),
        ("node20", "'I'.toLocaleLowerCase('tr')", "the letter case of a locale"),
        ("node10", "new RegExp('a', 'd')", "the d flag in a RegExp on this release"),
        ("node18", "RegExp('a', 'v')", "the v flag in a RegExp on this release"),
        ("node10", "RegExp('\\n')", "a line end in a RegExp on this release"),
        ("node20", "RegExp('(?i:a)')", "modifiers or a repeated name in a RegExp on this release"),
        (
            "node10",
            "log(new BigInt64Array(1))",
            "printing a typed array of BigInts on this release",
        ),
        ("chrome", "typeof Worker", "Worker"),
        ("chrome", "confirm('hello')", "confirm"),
        ("chrome", "document.cookie", "document.cookie"),
        ("chrome", "addEventListener('resize', log)", "the resize event"),
    ];
    for (runtime, code, name) in names {
        assert_eq!(
            refusal(runtime, &format!("try {{ new Promise(() => {code}); }} catch (error) {{}}")),
            name
        );
    }
}

#[test]
fn a_name_that_the_runtime_lacks_is_absent() {
    assert_eq!(
        ordinary("node10", "log(typeof MessageChannel); log(process.nothing); Worker;"),
        ["undefined undefined Uncaught ReferenceError: Worker is not defined"]
    );
    assert_eq!(
        ordinary("chrome", "log(typeof setImmediate + typeof process + typeof require);"),
        ["undefinedundefinedundefined"]
    );
}

#[test]
fn a_failed_call_that_is_iterated_over_has_no_known_message() {
    let uses =
        ["[...a.b()]", "for (const c of a.b());", "const [c] = (a.b())", "let c; [c] = a.b()"];
    for used in uses {
        let code = format!("const a = {{}}; {used};");
        assert_eq!(refusal("node20", &code), "the message of this TypeError", "{used}");
    }
}

#[test]
fn groups_may_share_a_name_from_node_23_on() {
    let code = "log(/(?<a>x)|(?<a>y)/.test('y'));";
    assert_eq!(ordinary("node22", code), ["Uncaught SyntaxError"]);
    assert_eq!(ordinary("node23", code), ["true"]);
}
