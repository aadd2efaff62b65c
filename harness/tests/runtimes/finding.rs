//! Where runtimes are looked for, and which binaries are refused.

use crate::sandbox::{AWAIT, Sandbox, node};
use std::{fs, os::unix::fs::symlink, path::Path};

/// A machine with an empty PATH, home and cache.
pub fn bare_machine() -> Sandbox {
    let mut machine = Sandbox::new();
    for variable in ["PATH", "HOME", "LOOPDIFF_CACHE"] {
        machine.set(variable, machine.path(&variable.to_lowercase()));
    }
    for variable in ["NVM_DIR", "FNM_DIR", "MISE_DATA_DIR", "VOLTA_HOME"] {
        machine.set(variable, machine.path("nowhere"));
    }
    for variable in
        ["LOOPDIFF_NODE10", "LOOPDIFF_NODE20", "LOOPDIFF_CHROME", "LOOPDIFF_NODE_MIRROR"]
    {
        machine.set(variable, "");
    }
    machine
}

fn link(target: &Path, at: &Path) {
    fs::create_dir_all(at.parent().unwrap()).unwrap();
    let _ = fs::remove_file(at);
    symlink(target, at).unwrap();
}

pub const PRINT_MAJOR: &str =
    "-e \"console.log('major ' + parseInt(process.versions.node) * 2)\" --repeat 1";

#[test]
fn node_is_found_on_path_and_in_each_version_manager() {
    let places = [
        "path/node",
        "home/.nvm/versions/node/v10.24.1/bin/node",
        "home/.local/share/fnm/node-versions/v10.24.1/installation/bin/node",
        "home/.local/share/mise/installs/node/10.24.1/bin/node",
        "home/.volta/tools/image/node/10.24.1/bin/node",
    ];
    for place in places {
        let machine = bare_machine();
        let run = || machine.run(&format!("run --on node10 {PRINT_MAJOR}"));
        run().exits(2).says("loopdiff runtimes install node10");
        link(&node(10), &machine.path(place));
        run().exits(0).says("major 20");
    }
}

#[test]
fn a_binary_that_is_something_else_is_refused() {
    let mut machine = bare_machine();
    machine.set("LOOPDIFF_NODE10", node(20));
    machine.run("run -e 1 --on node10").exits(2).says("LOOPDIFF_NODE10").says("not node10");
    machine.set("LOOPDIFF_NODE10", machine.path("absent"));
    machine.run("run -e 1 --on node10").exits(2).says("not an executable");
    machine.set("LOOPDIFF_CHROME", node(20));
    machine.run("run -e 1 --on chrome").exits(2).says("not chrome");
    machine.set("LOOPDIFF_NODE20_0_1", node(20));
    machine.run("run -e 1 --on node20.0.1").exits(2).says("not node20.0.1");
}

#[test]
fn a_remembered_version_is_dropped_when_the_binary_changes() {
    let mut machine = bare_machine();
    machine.set("LOOPDIFF_NODE20", machine.path("mine"));
    link(&node(20), &machine.path("mine"));
    machine.run("run -e 1 --on node20").exits(0);
    link(&node(10), &machine.path("mine"));
    machine.run("run -e 1 --on node20").exits(2).says("this is Node 10");
}

#[test]
fn a_browser_that_does_not_start_counts_as_missing() {
    let mut suite = Sandbox::blessed(AWAIT, "");
    suite.write_script(
        "chrome",
        "[ \"$1\" = --version ] && exec echo Chromium 1; echo No usable sandbox; exit 1",
    );
    suite.set("LOOPDIFF_CHROME", suite.path("chrome"));
    for command in ["check", "bless --resample", "run -e 1 --on chrome", "add cases/t/a.yaml b"] {
        let ran = suite.run(command).exits(2);
        assert_eq!(
            (ran.stderr.matches("No usable sandbox").count(), &*ran.stdout),
            (1, ""),
            "{command}"
        );
    }
    suite.run("run cases/t/a.yaml").exits(0).says("did not start").says("node20, ref:chrome");
}
