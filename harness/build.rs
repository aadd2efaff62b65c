//! Compiles the fork server's addon, which the library embeds.

use std::{env, fs, path::Path, process::Command};

const SOURCE: &str = "harness/fork/addon.rs";

fn main() {
    // `include_dir!` does not tell Cargo about new files, so the embedded folders are named too.
    for folder in ["harness/fork", "harness/js", "harness/templates", "cases", "expected"] {
        println!("cargo::rerun-if-changed={folder}");
    }

    let variable = |name| env::var(name).expect("Cargo sets it");
    let addon = Path::new(&variable("OUT_DIR")).join("fork.node");
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("CARGO_CFG_TARGET_ENV") != "gnu" {
        fs::write(addon, []).expect("the build folder is writable");
        return;
    }
    let status = Command::new(variable("RUSTC"))
        .args([SOURCE, "--edition=2024", "--crate-type=cdylib", "--target", &variable("TARGET")])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=symbols"])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg("-o")
        .arg(addon)
        .status();
    assert!(status.expect("rustc starts").success(), "{SOURCE} does not compile");
}
