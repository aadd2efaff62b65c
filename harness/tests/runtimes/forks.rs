//! The short cuts are taken where they can be, and given up where they cannot.

use crate::sandbox::{AWAIT, Sandbox};
use crate::subject::{AMPLE, Subject};
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::{Isolation, RunOptions};
use std::{fs, os::unix::fs::PermissionsExt, thread};

on!([node10_fork, node20_fork, chrome_fork]: the_short_cut_is_taken, runs_at_once_stay_apart);
on!([node10_fork, node20_fork, node16_fork, node26_fork]: collecting_garbage_hangs_nothing);

fn collecting_garbage_hangs_nothing(subject: &Subject) {
    let churn = "let kept = []; for (let n = 0; n < 3e6; n++) kept[n % 1e5] = { n: [n] };";
    subject.prints(&format!("{churn} require('fs').stat('.', () => console.log('end'))"), &["end"]);
}

on!([node10_fork, node20_fork]: a_fatal_error_keeps_the_exit_code_that_was_set);

fn a_fatal_error_keeps_the_exit_code_that_was_set(subject: &Subject) {
    let code = "process.on('exit', () => { throw new Error('no'); }); process.exit(3);";
    let run = subject.attempt(&Program::script(code), AMPLE).unwrap();
    assert_eq!((run.isolation, run.output.exit), (Isolation::Fork, Some(3)));
    let handled = "process.exitCode = 4; process.on('uncaughtException', () => {});
        process.on('exit', () => { throw new Error('no'); });";
    assert_eq!(subject.run(handled).exit, Some(4));
}

fn the_short_cut_is_taken(subject: &Subject) {
    let run = subject.attempt(&Program::script("console.log(1)"), AMPLE).unwrap();
    assert_eq!((run.isolation, subject.runtime.notice()), (Isolation::Fork, None));
}

fn runs_at_once_stay_apart(subject: &Subject) {
    thread::scope(|scope| {
        for worker in 0..4 {
            scope.spawn(move || {
                for name in (0..10).map(|round| format!("{worker}.{round}")) {
                    let print = format!("console.log('{name}')");
                    subject
                        .prints(&format!("{print}; setTimeout(() => {print}, 5)"), &[&name, &name]);
                }
            });
        }
    });
}

#[test]
fn a_program_that_needs_a_whole_node_gets_one() {
    let code = "const { Worker } = require('worker_threads');
        new Worker('throw new Error(`no`)', { eval: true }).on('error', (e) => console.log(e.message));";
    let run = Subject::named("node20_fork").attempt(&Program::script(code), AMPLE).unwrap();
    assert_eq!((run.isolation, run.output.lines), (Isolation::Spawn, vec!["no".into()]));
}

#[test]
fn what_a_program_does_decides_about_the_fork_and_not_its_words() {
    let subject = Subject::named("node20_fork");
    let isolation = |code: &str| subject.attempt(&Program::script(code), AMPLE).unwrap().isolation;
    assert_eq!(
        isolation("require('cluster'); console.log('Worker pid Math.random')"),
        Isolation::Fork
    );
    for hidden in [
        "Math['ran' + 'dom']()",
        "require('child_' + 'process').exec('true')",
        "require('child_' + 'process').execSync('true')",
    ] {
        assert_eq!(isolation(hidden), Isolation::Spawn, "{hidden}");
    }
}

on!([node20_fork, node26_fork]: a_fork_is_a_process_of_its_own);

fn a_fork_is_a_process_of_its_own(subject: &Subject) {
    let code = "const { readlinkSync, statSync } = require('fs');
        const age = performance.now(), start = Date.now() - age, written = statSync(__filename).mtimeMs;
        console.log(process.pid === Number(readlinkSync('/proc/self')), start > written - 2);
        process.on('exit', async () => { await null; process.exitCode = 4; });";
    let spawned = RunOptions { timeout: AMPLE, isolation: Isolation::Spawn };
    let plain = subject.runtime.run(&Program::script(code), spawned).unwrap().output;
    let run = subject.attempt(&Program::script(code), AMPLE).unwrap();
    assert_eq!((run.isolation, &run.output.lines[0][..]), (Isolation::Fork, "true true"));
    assert_eq!(run.output, plain);
}

#[track_caller]
fn assert_falls_back(suite: &Sandbox, why: &str) {
    suite.write("a.js", AWAIT);
    let ran = suite.run("run a.js --on node20 --repeat 3 --format json").exits(0).says(why);
    assert_eq!(ran.stderr.matches("plain processes").count(), 1, "{}", ran.stderr);
    assert_eq!(ran.first_case()["runtimes"]["node20"]["outputs"][0]["count"], 3);
}

#[test]
fn a_server_that_cannot_start_is_mentioned_once() {
    let mut suite = Sandbox::new();
    suite.wrap_node(20, "case \"$*\" in *--single-threaded*) echo 'not today'; exit 9 ;; esac");
    assert_falls_back(&suite, "not today");
}

#[test]
fn the_addon_is_not_loaded_from_under_a_folder_that_others_can_write() {
    let mut suite = Sandbox::new();
    fs::create_dir(suite.path("open")).unwrap();
    fs::set_permissions(suite.path("open"), fs::Permissions::from_mode(0o777)).unwrap();
    suite.set("TMPDIR", suite.path("open"));
    assert_falls_back(&suite, "other users can write");
}
