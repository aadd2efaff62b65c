//! Where runtimes are looked for, and which binaries are refused.

use crate::sandbox::{AWAIT, Sandbox, node};
use loopdiff::internals::{output::Product, runtime};
use std::{fs, os::unix::fs::symlink, path::Path};

/// A machine with an empty PATH, home and cache.
pub fn bare_machine() -> Sandbox {
    let mut machine = Sandbox::new();
    for variable in ["PATH", "HOME", "LOOPDIFF_CACHE"] {
        machine.set(variable, machine.path(&variable.to_lowercase()));
    }
    let places = "NVM_DIR FNM_DIR MISE_DATA_DIR VOLTA_HOME ASDF_DATA_DIR XDG_DATA_HOME XDG_CONFIG_HOME \
        XDG_CACHE_HOME PLAYWRIGHT_BROWSERS_PATH PUPPETEER_CACHE_DIR LOOPDIFF_NODE10 LOOPDIFF_NODE20 \
        LOOPDIFF_CHROME LOOPDIFF_FIREFOX CHROME_DEVEL_SANDBOX";
    places.split(' ').for_each(|variable| machine.set(variable, ""));
    // Neither is an address, so no test can download from the real ones.
    for variable in ["LOOPDIFF_NODE_MIRROR", "LOOPDIFF_CHROME_MIRROR"] {
        machine.set(variable, "/no-mirror");
    }
    machine
}

/// A script that starts the real Chrome.
pub fn chrome_launcher() -> String {
    let chrome = runtime::open(Product::Chrome).unwrap();
    format!("exec '{}' \"$@\"", chrome.info().path.display())
}

/// A script that gives Chrome's version, and otherwise fails as Chrome does on Ubuntu.
const WITHOUT_SANDBOX: &str =
    "[ \"$1\" = --version ] && exec echo Chromium 1; echo No usable sandbox; exit 1";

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
        "home/.asdf/installs/nodejs/10.24.1/bin/node",
        "data/fnm/node-versions/v10.24.1/installation/bin/node",
        "data/mise/installs/node/10.24.1/bin/node",
    ];
    for place in places {
        let mut machine = bare_machine();
        machine.set("XDG_DATA_HOME", machine.path("data"));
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
    suite.write_script("chrome", WITHOUT_SANDBOX);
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
    let refusal = suite.run("runtimes install chrome").exits(2).says("CHROME_DEVEL_SANDBOX");
    refusal.never_says("runtimes install");
}

#[test]
fn a_browser_is_found_where_playwright_and_puppeteer_keep_theirs() {
    let places = [
        "home/.cache/ms-playwright/chromium_headless_shell-1140/chrome-linux/headless_shell",
        "home/.cache/ms-playwright/chromium-1260/chrome-linux64/chrome",
        "home/.cache/puppeteer/chrome-headless-shell/linux-131.0.1/chrome-headless-shell-linux64/chrome-headless-shell",
    ];
    for place in places {
        let machine = bare_machine();
        machine.write_script(place, &chrome_launcher());
        machine.write_script(&place.replace("-1", "-"), "exit 1");
        machine.run("runtimes install chrome").exits(0).says(place);
    }
}

#[test]
fn a_browser_that_cannot_start_gives_way_to_the_next() {
    let machine = bare_machine();
    machine.write_script("path/chromium-headless-shell", WITHOUT_SANDBOX);
    machine.write_script("path/google-chrome", "exec /snap/bin/chromium \"$@\"");
    machine.run("run -e 1 --on chrome").exits(2).says("it has no sandbox").says("it is a snap");
    machine.write_script("path/chromium", &chrome_launcher());
    machine.run("run -e 'console.log(6 * 7)' --on chrome --repeat 1").exits(0).says("42");
}

#[test]
fn chrome_is_told_of_the_users_sandbox_helper() {
    let mut machine = bare_machine();
    let needs_helper = "[ \"$1\" = --version ] || [ \"$CHROME_DEVEL_SANDBOX\" = /mine ] || exit 1";
    machine.write_script(
        "path/chromium",
        &format!("{needs_helper}\nunset CHROME_DEVEL_SANDBOX\n{}", chrome_launcher()),
    );
    machine.run("run -e 1 --on chrome").exits(2);
    machine.set("CHROME_DEVEL_SANDBOX", "/mine");
    machine.run("run -e 1 --on chrome --repeat 1").exits(0);
}

/// It is the full browser that minds, which `ci/runtimes` tests.
#[test]
fn chrome_starts_in_a_deep_temporary_folder() {
    let mut machine = Sandbox::new();
    let deep = "deep".repeat(30);
    fs::create_dir(machine.path(&deep)).unwrap();
    machine.set("TMPDIR", machine.path(&deep));
    machine.run("run -e 'console.log(6 * 7)' --on chrome --repeat 1").exits(0).says("42");
}

#[test]
fn a_node_that_needs_the_users_variables_is_refused_and_a_shim_is_followed() {
    let mut machine = bare_machine();
    let needy =
        "[ -n \"$LD_LIBRARY_PATH\" ] || { echo error while loading shared libraries; exit 127; }";
    machine.write_script("path/node", &format!("{needy}\nexec '{}' \"$@\"", node(20).display()));
    machine.set("LD_LIBRARY_PATH", machine.path("libraries"));
    machine.run(&format!("run --on node20 {PRINT_MAJOR}")).exits(0).says("major 40");

    machine.set("LOOPDIFF_NODE20", machine.path("path/node"));
    let ran = machine.run("run -e 1 --on node20").exits(2);
    assert_eq!(ran.says("shared libraries").says("LD_LIBRARY_PATH").stdout, "");
}

#[test]
fn an_answer_given_to_the_user_does_not_vouch_for_a_clean_start() {
    let mut machine = bare_machine();
    // It names itself as the executable, as a binary does, and so its answer is remembered.
    let needy = r#"[ -n "$LD_LIBRARY_PATH" ] || { echo no shared libraries; exit 127; }
        echo "{\"version\":\"20.1.0\",\"libuv\":44,\"files\":[\"$0\"]}""#;
    machine.write_script("path/node", needy);
    machine.set("LD_LIBRARY_PATH", machine.path("libraries"));
    machine.run("run -e 1 --on node20").exits(2).says("it does not start").says("LD_LIBRARY_PATH");
}
