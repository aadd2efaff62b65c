//! The corpus as a test suite: one trial for each case and runtime.

fn main() -> std::process::ExitCode {
    loopdiff::trials::main(env!("CARGO_MANIFEST_DIR"))
}
