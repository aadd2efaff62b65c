//! The commands that people type, with their defaults.

use crate::measure::{binary, heading, loopdiff, median, timed};
use crate::suites::generated;
use loopdiff::internals::output::Product;
use std::{env, fs, path::Path};

/// Makes this benchmark act as the test target of the suite in that folder.
pub const SUITE_VARIABLE: &str = "LOOPDIFF_BENCH_SUITE";
/// A command is timed three times, unless that would take longer than this many seconds.
const PATIENCE: f64 = 6.0;

const RACE: &str = "cases/timers/timers-batching.yaml";
const PROMISE: &str = "Promise.resolve().then(() => console.log(1))";
const TIMER: &str = "setTimeout(() => console.log(1), 3000)";

/// The seconds that a command takes. Exit code 1 is a finding, and as much work as 0.
fn seconds(command: &duct::Expression) -> f64 {
    let (time, output) =
        timed(|| command.stdout_capture().stderr_capture().unchecked().run().unwrap());
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {complaint}");
    time / 1e3
}

fn steadied(time: impl Fn() -> f64) -> f64 {
    let first = time();
    if first * 3.0 > PATIENCE { first } else { median([first, time(), time()]) }
}

/// Each command beside the last release, both on that release's corpus. `scripts/bench` builds it.
pub fn against_release() {
    let release = env::var("LOOPDIFF_RELEASE").expect("scripts/bench sets it");
    let (release, ours) = (Path::new(&release), Path::new(env!("CARGO_BIN_EXE_loopdiff")));
    let typed: [&[&str]; 7] = [
        &["run", RACE],
        &["run", "-e", PROMISE],
        &["run", "-e", TIMER],
        &["check"],
        &["report", "--out", "report"],
        &["bless", "--resample"],
        &["bisect", RACE],
    ];
    heading(&["Command", "The release, seconds", "Now", "Times faster"]);
    for words in typed {
        let time = |binary: &Path| {
            let suite = tempfile::tempdir().unwrap();
            duct::cmd!("cp", "-R", release.join("cases"), release.join("expected"), suite.path())
                .run()
                .unwrap();
            seconds(&duct::cmd(binary, words).dir(suite.path()))
        };
        let [then, now] =
            [&*release.join("target/release/loopdiff"), ours].map(|it| steadied(|| time(it)));
        println!("| `{}` | {then:.2} | {now:.2} | {:.1} |", words.join(" "), then / now);
    }
    let plain = seconds(&duct::cmd!(binary(Product::node(20)), "-e", TIMER));
    println!("\nPlain Node 20 runs that timer in {plain:.2} s.");
}

/// Every command on a small and a large input.
pub fn by_size() {
    heading(&["Command", "Small input, seconds", "Large input"]);
    let row = |name: &str, commands: [duct::Expression; 2]| {
        let [small, large] = commands.map(|command| steadied(|| seconds(&command)));
        println!("| {name} | {small:.2} | {large:.2} |");
    };

    let suites = [10, 1_000].map(generated);
    for words in
        [&["check"][..], &["report", "--out", "report"], &["bless"], &["bless", "--resample"]]
    {
        row(
            &format!("`{}`", words.join(" ")),
            suites.each_ref().map(|suite| loopdiff(suite.path(), words)),
        );
    }
    let test_target =
        |suite: &Path| duct::cmd!(env::current_exe().unwrap()).env(SUITE_VARIABLE, suite);
    row("The test target", suites.each_ref().map(|suite| test_target(suite.path())));

    let project = project();
    let on_programs: [&[&str]; 7] = [
        &["run"],
        &["explain"],
        &["explain", "--saw", "saw.txt"],
        &["explore"],
        &["force"],
        &["bisect", "--no-install"],
        &["shrink", "--on", "node10,node20"],
    ];
    for words in on_programs {
        let on = |file| loopdiff(project.path(), words.iter().chain([&file]));
        row(&format!("`{}`", words.join(" ")), [on("snippet.js"), on("package.js")]);
    }
    let add = |file| {
        let clear = "rm -rf cases expected && exec \"$0\" add \"$1\" added";
        duct::cmd!("sh", "-c", clear, env!("CARGO_BIN_EXE_loopdiff"), file).dir(project.path())
    };
    row("`add`", [add("snippet.js"), add("package.js")]);
    let node = binary(Product::node(20));
    let explore = |tests| {
        loopdiff(
            project.path(),
            ["explore", "--runs", "10", "--", node.to_str().unwrap(), "--test", tests],
        )
    };
    row("`explore --runs 10 -- node --test`", [explore("test/0.test.js"), explore("test")]);
}

/// A snippet, the same beside a package of some 60 files, and 20 files of 10 tests each.
fn project() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(project.path().join(name), text).unwrap();
    let packages = Path::new(env!("CARGO_MANIFEST_DIR")).join("node_modules");
    std::os::unix::fs::symlink(packages, project.path().join("node_modules")).unwrap();
    let snippet = "setTimeout(() => console.log('timer'), 5);
(async () => { await Promise.resolve(); console.log('resumed'); })();
Promise.resolve().then(() => console.log('then'));\n";
    write("snippet.js", snippet);
    write("package.js", &format!("require('ajv');\n{snippet}"));
    write("saw.txt", "then\nresumed\ntimer\n");
    fs::create_dir(project.path().join("test")).unwrap();
    let tests = "const { test } = require('node:test');
for (let index = 0; index < 10; index++) {
  test(`reads ${index}`, async () => {
    await require('fs/promises').readFile(__filename);
    await new Promise((resolve) => setTimeout(resolve, 20));
  });
}\n";
    (0..20).for_each(|index| write(&format!("test/{index}.test.js"), tests));
    project
}
