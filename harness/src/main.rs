//! The `loopdiff` command.

fn main() -> std::process::ExitCode {
    loopdiff::main()
}
