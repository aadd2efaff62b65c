//! Exploring a command: its outcomes, its limits and its reports.

use crate::runners::{mocha_project, only_node};
use crate::sandbox::{BINARY, Sandbox};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Exits with 3 if a file call takes longer than 20 ms.
const IMPATIENT: &str = "const limit = setTimeout(() => process.exit(3), 20);
require('fs').stat('.', () => clearTimeout(limit));";

#[test]
fn without_a_runner_outcomes_are_exit_codes() {
    let project = Sandbox::with("main.js", IMPATIENT);
    let node =
        only_node(project.run("explore --runs 12 --format json -- node main.js").exits(1).json());
    let exits: Vec<_> = node["outcomes"].as_array().unwrap().iter().map(|it| &it["exit"]).collect();
    assert_eq!(exits, [0, 3]);
    assert_eq!(node["outcomes"][1]["stall_ms"], 20);
    project.run("replay schedules/exit-code-3.json").exits(3);
    project.shell("cd / && loopdiff replay \"$OLDPWD/schedules/exit-code-3.json\"").exits(3);
}

#[test]
fn a_race_that_needs_just_one_slow_call_is_found_under_any_seed() {
    let code = "(async () => {
          const slow = [];
          for (let call = 1; call <= 5; call++) {
            const before = Date.now();
            await require('fs').promises.stat('.');
            if (Date.now() - before > 0) slow.push(`${call}: ${Date.now() - before}`);
          }
          process.exit(slow.join() === '3: 100' ? 3 : 0);
        })();";
    let project = Sandbox::with("main.js", code);
    for seed in 0..3 {
        let command = format!("explore --runs 6 --seed {seed} -- node main.js");
        project.run(&command).exits(1).says("the fs.stat at main.js:5 takes 100 ms");
    }
}

#[test]
fn time_stands_still_while_another_process_changes_a_file() {
    let parent = "require('child_process').fork('child.js').on('exit', process.exit);
        setInterval(() => {}, 500);";
    let child = "const fs = require('fs');
        (async () => {
          for (let round = 0; round < 20; round++) {
            await new Promise((resolve) => setTimeout(resolve, 100));
            const before = Date.now();
            await (round % 2 ? fs.promises.mkdir : fs.mkdirSync)('lock');
            if (Math.abs(fs.statSync('lock').mtimeMs - before) > 20) process.exit(3);
            fs.rmdirSync('lock');
          }
          process.exit(0);
        })();";
    let project = Sandbox::with("main.js", parent);
    project.write("child.js", child).run("explore --runs 1 -- node main.js").exits(0);
}

#[test]
fn a_process_that_was_blocked_while_time_jumped_stamps_files_with_its_own_date() {
    let parent = "require('child_process').fork('child.js').on('exit', process.exit);
        setTimeout(() => require('fs').writeFileSync('pipe', 'go'), 25000);";
    let child = "const fs = require('fs');
        fs.readFileSync('pipe');
        setTimeout(() => {
          fs.mkdirSync('made');
          process.exit(Math.abs(fs.statSync('made').mtimeMs - Date.now()) > 20 ? 3 : 0);
        }, 100);";
    let project = Sandbox::with("main.js", parent);
    project.write("child.js", child);
    project.shell("mkfifo pipe && loopdiff explore --runs 1 -- node main.js").exits(0);
}

#[test]
fn a_late_or_early_timer_never_sets_one_process_behind_another() {
    let parent = "require('fs').writeFileSync('date', '0');
        for (const child of ['a.js', 'b.js']) require('child_process').fork(child).on('exit', (code) => code && process.exit(code));";
    let child = "const fs = require('fs');
        (async () => {
          for (let round = 0; round < 20; round++) {
            await new Promise((resolve) => setTimeout(resolve, 50));
            if (Number(fs.readFileSync('date', 'utf8')) > Date.now()) process.exit(3);
            fs.writeFileSync('date', String(Date.now()));
          }
        })();";
    let project = Sandbox::with("main.js", parent);
    project
        .write("a.js", child)
        .write("b.js", child)
        .run("explore --runs 9 -- node main.js")
        .exits(0);
}

#[test]
fn a_project_inside_node_modules_is_still_the_users_own() {
    let project = mocha_project();
    let script = "mkdir -p p/node_modules/it && cp -r src a b sizes.js p/node_modules/it
        mocha=$PWD/node_modules/.bin/mocha && cd p/node_modules/it
        loopdiff explore --runs 3 -- \"$mocha\" sizes.js";
    project.shell(script).exits(1).says("fs.stat at src/files.js:6");
}

#[test]
fn delays_stay_within_the_stall_and_a_pass_leaves_no_file() {
    let project = Sandbox::with("main.js", IMPATIENT);
    project.run("explore --runs 12 --stall 5ms -- node main.js").exits(0).says("12 runs");
    assert!(!project.path("schedules").exists());
}

#[test]
fn a_schedule_that_no_longer_fits_says_so() {
    let project = Sandbox::with("main.js", IMPATIENT);
    project.run("explore --runs 12 -- node main.js").exits(1);
    project.write("main.js", "require('fs').statSync('.');");
    project.run("replay schedules/exit-code-3.json").exits(0).says("no longer fits");
    project
        .write("bad.json", "{\n\"format\": 1,\n")
        .run("replay bad.json")
        .exits(2)
        .says("bad.json:");
}

#[test]
fn a_run_that_can_never_finish_says_what_it_waits_for() {
    let project =
        Sandbox::with("main.js", "\nrequire('net').createServer().listen(0, '127.0.0.1');");
    let node = only_node(
        project.run("explore --runs 1 --format json -- sh -c 'node main.js; :'").exits(1).json(),
    );
    assert_eq!(
        node["outcomes"][0]["waits_for"],
        json!(["a socket from the net.listen at main.js:2"])
    );
    project.write("main.js", "require('http').createServer().listen(0, '127.0.0.1');");
    project.run("explore --runs 1 -- npx -c 'node main.js'").exits(1).says("waits for a socket");
    // Its garbage makes V8 wake the loop again and again.
    project.write("main.js", "setInterval(() => (global.kept = Array(3000).fill(0)), 5000);");
    let explored = project.run("explore --runs 1 --timeout 60s -- node main.js");
    explored.exits(1).says("a timer that keeps coming back");
}

#[test]
fn a_command_gets_the_users_environment_and_leaves_no_process() {
    let mut project = Sandbox::with("main.js", 
        "const child = require('child_process').spawn('sleep', ['1000'], { detached: true, stdio: 'ignore' });
        child.unref();
        require('fs').writeFileSync('seen', `${process.env.FLAVOUR} ${global.preloaded} ${child.pid}`);",
    );
    project.write("own.js", "global.preloaded = true;");
    project.set("FLAVOUR", "mint");
    project.set("NODE_OPTIONS", "--require ./own.js");
    project.run("explore --runs 1 -- node main.js").exits(0);
    let seen = project.read("seen");
    let stray = seen.strip_prefix("mint true ").unwrap();
    // A killed process has no command line, even before it has been reaped.
    while !std::fs::read(format!("/proc/{stray}/cmdline")).unwrap_or_default().is_empty() {
        let status = std::fs::read_to_string(format!("/proc/{stray}/status")).unwrap_or_default();
        assert!(!status.contains("State:\tS"), "{status}");
    }
}

#[test]
fn a_test_may_replace_the_process_object() {
    let code = "global.process = {}; setTimeout(() => {}, 1); setImmediate(() => {});";
    Sandbox::with("main.js", code).run("explore --runs 2 -- node main.js").exits(0);
}

#[test]
fn a_worker_can_be_ended_while_coverage_is_on() {
    let mut project = Sandbox::with(
        "main.js",
        "const { Worker, isMainThread, parentPort } = require('worker_threads');
        if (isMainThread) new Worker(__filename).on('message', function () { this.terminate(); });
        else setInterval(() => parentPort.postMessage(0), 5);",
    );
    project.set("NODE_V8_COVERAGE", project.path("coverage"));
    project.run("explore --runs 2 -- node main.js").exits(0);
}

#[test]
fn a_command_without_node_is_an_error() {
    Sandbox::new().run("explore -- true").exits(2).says("started no Node");
    Sandbox::new().run("explore -- no-such-command").exits(2).says("there is no command");
    Sandbox::new().run("explore --on chrome -- node").exits(2).says("only a real Node");
}

#[test]
fn shards_share_out_the_random_schedules() {
    let project = Sandbox::with("main.js", IMPATIENT);
    let failures = |shard: &str| {
        let node = only_node(
            project.run(&format!("explore --runs 13 {shard} --format json -- node main.js")).json(),
        );
        (node["runs"].as_u64().unwrap() - 1, node["outcomes"][1]["count"].as_u64().unwrap_or(0))
    };
    let (all, first, second) =
        (failures("--jobs 2"), failures("--shard 1/2"), failures("--shard 2/2"));
    assert!(all.1 > 0);
    assert_eq!((first.0 + second.0, first.1 + second.1), all);
}

#[test]
fn ctrl_c_keeps_what_was_found() {
    let project = Sandbox::with("main.js", IMPATIENT);
    let mut command = Command::new(BINARY);
    command.args(["explore", "--time", "1h", "--format", "json", "--", "node", "main.js"]);
    let mut child = command
        .current_dir(project.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first_line =
        BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(first_line.contains("exit code 3"), "{first_line}");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let node = only_node(serde_json::from_slice(&output.stdout).unwrap());
    assert_eq!((output.status.code(), &node["outcomes"][1]["exit"]), (Some(1), &json!(3)));
    project.run("replay schedules/exit-code-3.json").exits(3);
}

#[test]
fn a_late_socket_is_named_by_the_line_that_opened_it() {
    let project = Sandbox::with(
        "main.js",
        "const net = require('net'), server = net.createServer((peer) => peer.end('hello'));
        server.listen(0, '127.0.0.1', () => {
          const limit = setTimeout(() => process.exit(3), 20);
          net.connect(server.address().port, '127.0.0.1').on('data', () => process.exit(0));
        });",
    );
    let node =
        only_node(project.run("explore --runs 12 --format json -- node main.js").exits(1).json());
    let at = node["outcomes"][1]["delays"][0]["at"].as_str().unwrap();
    assert!(["main.js:2", "main.js:3", "main.js:4"].contains(&at), "{node:#}");
    let late = json!({"key": "ready main.js > main.js:4 #1", "ms": 30});
    project
        .write("late.json", schedule_for(&late))
        .run("replay late.json")
        .exits(3)
        .never_says("no longer fits");
}

fn schedule_for(delay: &Value) -> String {
    let schedule = json!({"stall_ms": 30, "delays": [delay]});
    let (target, outcome) =
        (json!({"command": ["node", "main.js"]}), json!({"lines": [], "exit": 0}));
    json!({"format": 1, "target": target, "folder": ".", "version": "", "schedule": schedule, "outcome": outcome}).to_string()
}

#[test]
fn a_breakpoint_moves_no_timer() {
    let project = Sandbox::with(
        "main.js",
        "const limit = setTimeout(() => process.exit(3), 100);
        require('child_process').fork('child.js').on('exit', () => clearTimeout(limit));",
    );
    project.write("child.js", "require('fs').stat('.', () => { debugger; });");
    project
        .write("s.json", schedule_for(&json!({"key": "stat child.js > child.js:1 #1", "ms": 1})));
    let mut command = Command::new(BINARY);
    command.args(["replay", "s.json", "--inspect-brk=0"]).current_dir(project.path(""));
    let mut replay = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(replay.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address =
        lines.find_map(|line| Some(line.strip_prefix("Debugger listening on ")?.to_owned()));
    let (mut debugger, _) = tungstenite::connect(address.unwrap()).unwrap();
    let request = |method: &str| json!({"id": 1, "method": method}).to_string().into();
    debugger.send(request("Debugger.enable")).unwrap();
    debugger.send(request("Runtime.runIfWaitingForDebugger")).unwrap();
    while !debugger.read().unwrap().to_string().contains("Debugger.paused") {}
    std::thread::sleep(std::time::Duration::from_millis(400));
    drop(debugger);
    assert_eq!(replay.wait().unwrap().code(), Some(0));
}

#[test]
fn junit_and_markdown_name_the_race_and_keep_text_as_text() {
    let project = mocha_project();
    project.edit("sizes.js", "is wrong", "<b>`is`\\x1b & wrong");
    let explore = |format| {
        project
            .run(&format!("explore --runs 3 --format {format} -- node_modules/.bin/mocha sizes.js"))
            .exits(1)
    };
    let junit = explore("junit").stdout;
    let document = roxmltree::Document::parse(&junit).unwrap();
    let failures = document.descendants().filter(|node| node.has_tag_name("failure"));
    let failures: Vec<_> = failures
        .map(|it| (it.parent().unwrap().attribute("name").unwrap(), it.attribute("type").unwrap()))
        .collect();
    assert_eq!(
        failures,
        [("sizes <b>`is`\\x1b & wrong", "broken"), ("sizes keeps the order", "flaky")]
    );
    explore("markdown")
        .says("### flaky: sizes keeps the order")
        .says("fs.stat at src/files.js:6")
        .never_says("<b>");
}
