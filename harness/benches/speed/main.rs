//! The benchmarks behind `docs/performance.md`. Run them with `scripts/bench [NAME…]`.

mod accuracy;
mod commands;
mod measure;
mod programs;
mod reference;
mod suites;
mod throughput;

use std::process::ExitCode;

const BENCHMARKS: [(&str, fn()); 10] = [
    ("typed", commands::against_release),
    ("commands", commands::by_size),
    ("throughput", throughput::against_peers),
    ("reference", reference::search),
    ("latency", reference::latency),
    ("scale", suites::scale),
    ("schedules", suites::schedules),
    ("steadiness", suites::steadiness),
    ("coverage", accuracy::coverage),
    ("forcing", accuracy::forcing),
];

fn main() -> ExitCode {
    if let Some(suite) = std::env::var_os(commands::SUITE_VARIABLE) {
        return loopdiff::trials::main(suite);
    }
    // Cargo adds `--bench`.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    let names = BENCHMARKS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no benchmark {unknown}; choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
    ExitCode::SUCCESS
}
