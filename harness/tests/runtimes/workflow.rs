//! The workflow that `init` writes, run step by step in a fresh clone, and the npm launcher.

use crate::sandbox::{BINARY, Sandbox, checkout};
use serde_json::{Value, json};
use std::{env, fs};

const COMMIT: &str =
    "git add --all && git -c user.name=a -c user.email=a@b commit --quiet --message a";

/// A repository in `project/`, with a dependency that only `npm ci` puts in place.
fn project() -> Sandbox {
    let mut machine = Sandbox::new();
    machine.set("npm_config_offline", "true");
    machine.set("npm_config_cache", machine.path("npm-cache"));
    machine.set("GITHUB_STEP_SUMMARY", machine.path("summary.md"));
    machine
        .write("project/.gitignore", "node_modules\n")
        .write("project/package.json", "{}")
        .write("project/vendor/own/package.json", r#"{"name": "own", "version": "1.0.0"}"#);
    machine.shell("cd project && git init --quiet && npm install ./vendor/own").exits(0);
    machine
}

/// Packs the launcher and the binary under test as `scripts/package` does, into `project/vendor/`.
fn pack(machine: &Sandbox) {
    let script = format!(
        "set -e; name=loopdiff-linux-$(node -p process.arch); mkdir -p a/package/bin b
        cp '{BINARY}' a/package/bin; cp -R '{}' b/package
        echo '{{\"name\": \"'$name'\", \"version\": \"1.0.0\"}}' > a/package/package.json
        (cd b/package && npm pkg set version=1.0.0 optionalDependencies.$name=1.0.0)
        tar -C a -cf project/vendor/binary.tar package; tar -C b -cf project/vendor/launcher.tar package",
        checkout().join("npm").display()
    );
    machine.shell(&script).exits(0);
}

/// Commits the project, and runs each command of its workflow in a clone.
fn run_workflow(machine: &Sandbox) {
    machine.shell(&format!("cd project && {COMMIT} && git clone --quiet . ../clone")).exits(0);
    let workflow: Value =
        serde_yaml::from_str(&machine.read("clone/.github/workflows/loopdiff.yml")).unwrap();
    let steps = workflow["jobs"]["check"]["steps"].as_array().unwrap();
    for step in steps {
        let Some(command) = step["run"].as_str() else { continue };
        let folder = step["working-directory"].as_str().unwrap_or(".");
        machine.write("step.sh", command);
        let script = machine.path("step.sh");
        machine.shell(&format!("cd 'clone/{folder}' && bash -e '{}'", script.display())).exits(0);
    }
    assert!(machine.path("clone/node_modules/own").exists());
    assert!(machine.read("summary.md").contains("Passed"));
    let uploaded = steps.last().unwrap()["with"]["path"].as_str().unwrap();
    assert!(machine.path(&format!("clone/{uploaded}/index.html")).exists());
}

#[test]
fn the_workflow_runs_after_an_installation_from_npm() {
    let machine = project();
    pack(&machine);
    machine.shell("cd project && npm install --save-dev ./vendor/*.tar").exits(0);
    let init = machine.shell("cd project && npx loopdiff init --root 'tests/event loop'");
    init.exits(0)
        .says("wrote .github/workflows/loopdiff.yml")
        .says("npx loopdiff check")
        .never_says("note:");
    run_workflow(&machine);

    machine.shell("cd project && npx loopdiff run absent.js").exits(2);
    // The launcher's process is the binary's, so a signal that is sent to it arrives.
    let parent = "const child = require('child_process').spawn(
        'node_modules/.bin/loopdiff', ['run', '-e', 'for (;;);', '--on', 'node20', '--timeout', '1min']);
        child.on('exit', (_, signal) => console.log(signal));
        const look = setInterval(() => {
          if (!require('fs').readlinkSync(`/proc/${child.pid}/exe`).endsWith('/bin/loopdiff')) return;
          clearInterval(look); child.kill('SIGTERM');
        }, 10);";
    machine.write("project/parent.js", parent);
    machine.shell("cd project && node parent.js").exits(0).says("SIGTERM");
    let without_binary =
        "cd project && rm -r node_modules/loopdiff-linux-* && npx loopdiff --version";
    machine.shell(without_binary).exits(2).says("which is not installed");
}

/// Building takes minutes, so a script stands in for `cargo`. `ci/package` runs the real one.
#[test]
fn the_workflow_runs_after_an_installation_from_git() {
    let mut machine = project();
    let source = "git+https://me:secret@example.invalid/loopdiff?branch=main#0123abc";
    machine.write(
        "cargo/.crates2.json",
        json!({"installs": {format!("loopdiff 0.1.0 ({source})"): {}}}).to_string(),
    );
    fs::create_dir(machine.path("cargo/bin")).unwrap();
    fs::copy(BINARY, machine.path("cargo/bin/loopdiff")).unwrap();
    machine
        .shell("mkdir project/src && cd project/src && ../../cargo/bin/loopdiff init")
        .exits(0)
        .says("wrote ../.github/workflows/loopdiff.yml");

    let wanted = "install --locked --git https://example.invalid/loopdiff --rev 0123abc loopdiff";
    let runner = machine.path("runner").display().to_string();
    machine.write_script(
        "runner/cargo",
        &format!("[ \"$*\" = '{wanted}' ] && ln -s '{BINARY}' '{runner}'"),
    );
    machine.set("PATH", format!("{runner}:{}", env::var("PATH").unwrap()));
    run_workflow(&machine);
}

#[test]
fn a_workflow_that_is_kept_is_told_the_step_for_another_suite() {
    let machine = Sandbox::new();
    machine.run("init --root one").exits(0);
    machine.run("init --root one").exits(0).never_says("needs a step");
    machine
        .run("init --root two")
        .exits(0)
        .says("`loopdiff report --out loopdiff-report --root two`");
}
