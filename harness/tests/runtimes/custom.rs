//! Runtimes that the user defines.

use crate::sandbox::{Sandbox, checkout, node};
use crate::subject::{Subject, lines};
use loopdiff::internals::output::{Host, Output};
use loopdiff::internals::runtime::{Definition, Isolation, open_custom};
use std::fs;

fn subject(definition: &Definition) -> Subject {
    Subject { runtime: open_custom("mine", definition).unwrap(), isolation: Isolation::Fork }
}

fn command(folder: &Sandbox, arguments: &[&str]) -> Definition {
    Definition::Command { arguments: lines(arguments), root: folder.path(""), host: Host::Node }
}

fn wrapped(folder: &Sandbox, base: &str) -> Subject {
    let [before, after] = ["before.cjs", "after.cjs"].map(|name| Some(folder.path(name)));
    subject(&Definition::Wrapped { base: base.parse().unwrap(), before, after })
}

#[test]
fn a_command_gets_its_arguments_as_they_are_written() {
    let folder = Sandbox::new();
    folder.write("my tools/echo.sh", "printf '%s\\n' \"$@\"; exit 5");
    let with = |arguments| subject(&command(&folder, arguments)).run("");
    let placed = with(&["sh", "my tools/echo.sh", "--in={file}", "$HOME; *"]);
    assert_eq!(placed, Output::exited(lines(&["--in=/case/case.js", "$HOME; *"]), 5));
    assert_eq!(with(&["sh", "my tools/echo.sh", "run"]).lines, ["run", "/case/case.js"]);
}

#[test]
fn a_command_that_starts_node_words_errors_as_node_does() {
    let output = subject(&command(&Sandbox::new(), &[node(20).to_str().unwrap()])).run("throw 1");
    assert_eq!(output, Output::exited(lines(&["Uncaught 1"]), 1));
}

#[test]
fn a_missing_command_or_script_is_named() {
    let folder = Sandbox::new();
    let refusal = |definition| open_custom("mine", &definition).err().unwrap().to_string();
    assert!(refusal(command(&folder, &["./absent"])).contains("./absent"));
    let before = Some(folder.path("absent.js"));
    let base = "node20".parse().unwrap();
    assert!(refusal(Definition::Wrapped { base, before, after: None }).contains("absent.js"));
}

fn assert_scripts_can_fake_the_clock(base: &str) {
    let folder = Sandbox::new();
    let clock = "const due = []; global.setTimeout = (f) => due.push(f); exports.due = due;";
    folder.write("node_modules/clock/index.js", clock);
    folder.write("before.cjs", "require('clock'); console.log('before');");
    folder.write("after.cjs", "require('clock').due.forEach((callback) => callback());");
    wrapped(&folder, base).prints(
        "Promise.resolve().then(() => console.log('job'));
        setTimeout(() => console.log('a day later'), 864e5); // no line end",
        &["before", "a day later", "job"],
    );
}

#[test]
fn scripts_around_node_can_require_the_users_packages() {
    assert_scripts_can_fake_the_clock("node10");
    assert_scripts_can_fake_the_clock("node20");
}

#[test]
#[ignore = "needs Bun"]
fn scripts_around_bun_can_require_the_users_packages() {
    assert_scripts_can_fake_the_clock("bun");
}

#[test]
#[ignore = "needs Deno"]
fn scripts_around_deno_can_require_the_users_packages() {
    assert_scripts_can_fake_the_clock("deno");
}

#[test]
fn a_page_with_a_fake_clock_still_finishes() {
    let folder = Sandbox::new();
    folder.write("before.cjs", "const due = []; setTimeout = (f) => due.push(f);");
    folder.write("after.cjs", "due.forEach((callback) => callback());");
    wrapped(&folder, "chrome").prints("setTimeout(() => console.log('later'), 864e5)", &["later"]);
}

#[test]
#[ignore = "needs `npm ci`"]
fn the_documented_fake_timers_are_scored() {
    let example = checkout().join("docs/examples/fake-timers");
    let manual = fs::read_to_string(checkout().join("docs/runtimes.md")).unwrap();
    assert!(manual.contains(&fs::read_to_string(example.join("loopdiff.yaml")).unwrap()));
    let check = |case| {
        let root = example.display();
        Sandbox::new().run(&format!("check {case} --builtin --on fake-timers --root '{root}'"))
    };
    check("timers-batching-pinned").exits(0).says("1/1");
    check("zero-delay-floor").exits(1).says("0/1");
}
