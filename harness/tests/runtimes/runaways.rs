//! A runaway program ends as a named result, keeps its lines, and does the next one no harm.

use crate::subject::{AMPLE, Subject, eventually, lines, parent_of};
use loopdiff::internals::output::{MAX_BYTES, MAX_LINES, Output, Stop};
use loopdiff::internals::program::Program;
use std::time::Duration;

on!([node10, node10_fork, node20, node20_fork, chrome, chrome_fork, firefox, deno, bun]:
    endless_programs_time_out, a_hang_loses_no_line, floods_are_cut_off, memory_hogs_are_stopped, deep_recursion_throws);
on!([node10, node10_fork, node20, node20_fork, deno, bun]: exit_keeps_every_line, a_signal_is_a_crash);
on!([node10, node20_fork, deno, bun]: children_do_not_survive);
on!([chrome, chrome_fork, firefox]: dialogs_and_navigation_stop_the_page);

#[track_caller]
fn assert_stops(subject: &Subject, code: &str, timeout: Duration, why: Stop) {
    let program = Program::script(format!("console.log('before'); {code}"));
    let output = subject.attempt(&program, timeout).unwrap().output;
    assert_eq!(output, Output::stopped(lines(&["before"]), why), "{code}");
    assert_unharmed(subject);
}

#[track_caller]
fn assert_unharmed(subject: &Subject) {
    subject.prints("setTimeout(() => console.log('next'))", &["next"]);
}

fn endless_programs_time_out(subject: &Subject) {
    let chain = "(function again() { Promise.resolve().then(() => { again(); }); })()";
    for endless in ["for (;;);", chain, "setInterval(() => {}, 1)"] {
        assert_stops(subject, endless, Duration::from_secs(1), Stop::Timeout);
    }
}

fn a_hang_loses_no_line(subject: &Subject) {
    let program = Program::script("for (let n = 0; n < 2500; n++) console.log(n); for (;;);");
    let output = subject.attempt(&program, Duration::from_secs(4)).unwrap().output;
    assert_eq!((output.lines.len(), output.stopped), (2500, Some(Stop::Timeout)));
}

fn floods_are_cut_off(subject: &Subject) {
    let many = subject.run("for (let n = 0; ; n++) console.log(String(n));");
    assert_eq!((many.stopped, many.lines.len()), (Some(Stop::OutputLimit), MAX_LINES));
    assert!(many.lines.iter().enumerate().all(|(n, line)| *line == n.to_string()));

    let long = subject.run("for (;;) console.log('x'.repeat(1e6));");
    assert_eq!(long.stopped, Some(Stop::OutputLimit));
    assert_eq!(long.lines.join("\n").len(), MAX_BYTES);
    assert_unharmed(subject);
}

fn memory_hogs_are_stopped(subject: &Subject) {
    // Typed arrays are outside the engine's own limit. The bound keeps a failing test harmless.
    let hog =
        "const kept = []; for (;;) if (kept.length < 100) kept.push(new Uint8Array(1e7).fill(1));";
    assert_stops(subject, hog, AMPLE, Stop::MemoryLimit);
}

fn deep_recursion_throws(subject: &Subject) {
    let output = subject.run("console.log('before'); setTimeout(function f() { return 1 + f(); })");
    let [before, error] = &output.lines[..] else { panic!("{output:?}") };
    assert_eq!(before, "before");
    let names = ["Uncaught RangeError: Maximum call stack", "Uncaught InternalError: too much"];
    assert!(names.iter().any(|name| error.starts_with(name)), "{error}");
    assert_unharmed(subject);
}

fn exit_keeps_every_line(subject: &Subject) {
    let output = subject.run("for (let n = 0; n < 4000; n++) console.log(n); process.exit(3);");
    assert_eq!((output.lines.len(), output.exit), (4000, Some(3)));
    assert_unharmed(subject);
}

fn a_signal_is_a_crash(subject: &Subject) {
    assert_stops(subject, "process.kill(process.pid, 'SIGKILL'); for (;;);", AMPLE, Stop::Crash);
}

fn children_do_not_survive(subject: &Subject) {
    let output = subject.run(
        "for (const detached of [false, true]) {
            const child = require('child_process').spawn('sleep', ['600'], { detached, stdio: 'inherit' });
            console.log(child.pid);
        }
        process.exit(0);",
    );
    assert_eq!((output.lines.len(), output.exit), (2, Some(0)));
    for child in output.lines.iter().map(|id| id.parse().unwrap()) {
        eventually("the child is gone", || parent_of(child).is_none().then_some(()));
    }
}

fn dialogs_and_navigation_stop_the_page(subject: &Subject) {
    for dialog in ["prompt('hi'); console.log('after')", "setTimeout(confirm)"] {
        assert_stops(subject, dialog, AMPLE, Stop::Dialog);
    }
    for navigation in ["location.href = '/ping'", "location.reload()", "close()"] {
        assert_stops(subject, navigation, AMPLE, Stop::Navigation);
    }
}
