//! Compiles the libraries that are loaded into Node, which the crate embeds.

use std::{env, fs, path::Path, process::Command, time::SystemTime};

/// The source of each, and the name that it is embedded by.
const LIBRARIES: [(&str, &str); 3] = [
    ("harness/fork/addon.rs", "fork.node"),
    ("harness/fork/compact.rs", "compact.so"),
    ("harness/control/lib.rs", "control.so"),
];

fn main() {
    // `include_dir!` does not tell Cargo about new files, so the embedded folders are named too.
    for folder in
        ["harness/control", "harness/fork", "harness/js", "harness/templates", "cases", "expected"]
    {
        println!("cargo::rerun-if-changed={folder}");
    }

    for (source, name) in LIBRARIES {
        compile(source, &Path::new(&variable("OUT_DIR")).join(name));
    }
}

fn variable(name: &str) -> String {
    env::var(name).expect("Cargo sets it")
}

fn compile(source: &str, library: &Path) {
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("CARGO_CFG_TARGET_ENV") != "gnu" {
        fs::write(library, []).expect("the build folder is writable");
        return;
    }
    // This script also runs whenever a case or a script changes, and compiling takes seconds.
    let modified = |path: &Path| path.metadata().and_then(|status| status.modified()).ok();
    let folder = Path::new(source).parent().expect("it is in a folder");
    let inputs = [folder.into(), env::current_exe().expect("this script has a path")];
    if modified(library) > inputs.iter().map(|path| newest(path, &modified)).max().flatten() {
        return;
    }
    let status = Command::new(variable("RUSTC"))
        .args([source, "--edition=2024", "--crate-type=cdylib", "--target", &variable("TARGET")])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=symbols"])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg("-o")
        .arg(library)
        .status();
    assert!(status.expect("rustc starts").success(), "{source} does not compile");
}

fn newest(path: &Path, modified: &dyn Fn(&Path) -> Option<SystemTime>) -> Option<SystemTime> {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.map(|entry| newest(&entry.path(), modified)).fold(modified(path), Ord::max)
}
