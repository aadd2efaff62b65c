//! What happens when the harness, a browser, a tab or a fork server is killed.

#![cfg(target_os = "linux")]

use crate::sandbox::{BINARY, Sandbox};
use crate::subject::{AMPLE, Subject, eventually, parent_of, stat_of};
use loopdiff::internals::output::{Output, Stop};
use loopdiff::internals::program::Program;
use rustix::process::{Pid, Signal, kill_process};
use std::process::{Command, Stdio};
use std::{collections::BTreeSet, env, fs, iter, thread};

fn descendants(ancestor: u32) -> BTreeSet<u32> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let line_of = |process| iter::successors(parent_of(process), |&parent| parent_of(parent));
    all.filter(|&process| line_of(process).any(|parent| parent == ancestor)).collect()
}

fn command_line(process: u32) -> String {
    fs::read_to_string(format!("/proc/{process}/cmdline")).unwrap_or_default()
}

/// The descendants that have used more than a second of a core, as an endless loop soon has.
fn spinning(ancestor: u32) -> impl Iterator<Item = u32> {
    let ticks = |process| stat_of(process).map(|stat| stat.utime);
    let runs_programs = |process| {
        let command = command_line(process);
        command.contains("case.js") || command.contains("=renderer") || command.ends_with("tab\0")
    };
    descendants(ancestor).into_iter().filter(move |&p| runs_programs(p) && ticks(p) > Some(100))
}

fn signal(process: u32, signal: Signal) {
    kill_process(Pid::from_raw(process.cast_signed()).unwrap(), signal).unwrap();
}

fn assert_nothing_outlives_the_harness(code: &str, options: &str, with: Signal) {
    let suite = Sandbox::new();
    fs::create_dir(suite.path("tmp")).unwrap();
    // A shell's background job inherits an ignored SIGINT, which a terminal's Ctrl-C never meets.
    let mut harness = Command::new("env")
        .args(["--default-signal=INT", BINARY])
        .args(["run", "-e", &format!("{code} for (;;);"), "--timeout", "10min"])
        .args(options.split(' '))
        .env("TMPDIR", suite.path("tmp"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the program runs", || spinning(harness.id()).next());
    let started = descendants(harness.id());

    signal(harness.id(), with);
    harness.wait().unwrap();
    eventually("all are gone", || started.iter().all(|&p| parent_of(p).is_none()).then_some(()));
    assert_eq!(fs::read_dir(suite.path("tmp")).unwrap().count(), 0);
}

#[test]
fn killing_the_harness_leaves_no_node() {
    assert_nothing_outlives_the_harness("", "--on node10 --isolation spawn", Signal::KILL);
    assert_nothing_outlives_the_harness("", "--on node20", Signal::INT);
}

#[test]
fn killing_the_harness_leaves_no_child_that_a_case_has_detached() {
    let detach = "require('child_process').spawn('sleep', ['600'], { detached: true });";
    assert_nothing_outlives_the_harness(detach, "--on node20", Signal::KILL);
}

#[test]
fn killing_the_harness_leaves_no_chrome() {
    assert_nothing_outlives_the_harness("", "--on chrome", Signal::KILL);
    assert_nothing_outlives_the_harness("", "--on chrome", Signal::INT);
}

#[test]
#[ignore = "needs Firefox"]
fn killing_the_harness_leaves_no_firefox() {
    assert_nothing_outlives_the_harness("", "--on firefox", Signal::KILL);
}

/// Runs the test in a process of its own, whose descendants are then the test's alone.
fn alone(test: impl FnOnce()) {
    const MARK: &str = "LOOPDIFF_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return test();
    }
    let name = thread::current().name().unwrap().to_owned();
    let rerun = duct::cmd!(env::current_exe().unwrap(), "--exact", name).env(MARK, "1");
    let report = rerun.stderr_to_stdout().unchecked().read().unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// Runs an endless loop, and kills the process that `victim` picks given the one that loops.
fn interrupted(subject: &Subject, victim: impl FnOnce(u32) -> u32) -> Result<Output, String> {
    let endless = Program::script("console.log('before'); for (;;);");
    let result = thread::scope(|scope| {
        let run = scope.spawn(|| subject.attempt(&endless, AMPLE));
        let looping = eventually("the program runs", || spinning(std::process::id()).next());
        signal(victim(looping), Signal::KILL);
        let result = run.join().unwrap();
        eventually("the loop is gone", || parent_of(looping).is_none().then_some(()));
        result
    });
    subject.prints("console.log('next')", &["next"]);
    result.map(|run| run.output).map_err(|fault| fault.0)
}

#[test]
fn a_fork_server_that_dies_is_a_fault_and_is_restarted() {
    alone(|| {
        let subject = Subject::named("node20_fork");
        let fault = interrupted(&subject, |fork| parent_of(fork).unwrap()).unwrap_err();
        assert!(fault.contains("the fork server died"), "{fault}");
        assert_eq!(subject.runtime.notice(), None);
    });
}

#[test]
fn a_browser_that_dies_is_a_fault_and_is_restarted() {
    alone(|| {
        let browser_of = |renderer| {
            let mut ancestors = iter::successors(Some(renderer), |&process| parent_of(process));
            ancestors.find(|&process| !command_line(process).contains("--type=")).unwrap()
        };
        assert_eq!(
            interrupted(&Subject::named("chrome"), browser_of),
            Err("the browser died".into())
        );
    });
}

#[test]
fn the_graphics_driver_is_loaded_outside_the_browsers_own_process() {
    alone(|| {
        let chrome = Subject::named("chrome");
        let webgl = "console.log(Boolean(document.createElement('canvas').getContext('webgl')))";
        chrome.prints(webgl, &["true"]);
        let has_driver = |process: &u32| {
            fs::read_to_string(format!("/proc/{process}/maps"))
                .is_ok_and(|libraries| libraries.contains("swiftshader"))
        };
        let is_browser = |process: &u32| {
            let command = command_line(*process);
            command.contains("--remote-debugging-pipe") && !command.contains("--type=")
        };
        let browser: Vec<_> =
            descendants(std::process::id()).into_iter().filter(is_browser).collect();
        assert!(!browser.is_empty() && !browser.iter().any(has_driver));
    });
}

#[test]
fn a_tab_that_dies_is_a_crash() {
    alone(|| {
        let output = interrupted(&Subject::named("chrome"), |renderer| renderer);
        assert_eq!(output, Ok(Output::stopped(vec!["before".into()], Stop::Crash)));
    });
}
