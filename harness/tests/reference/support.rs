//! Short ways to ask the reference.

use loopdiff::internals::corpus::{Corpus, Item};
use loopdiff::internals::output::{Output, Product};
use loopdiff::internals::program::Program;
use loopdiff::internals::reference::{self, Possibility, Profile};
use std::sync::LazyLock;

pub const DEFAULT_RUNTIMES: [&str; 3] = ["node10", "node20", "chrome"];

/// What the programs about sockets and files build on.
pub const PROBES: &str = include_str!("programs/probes.js");

pub static CORPUS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let corpus = Corpus::at(env!("CARGO_MANIFEST_DIR"));
    corpus.list().unwrap().iter().map(|listing| corpus.load(listing).unwrap()).collect()
});

pub fn case(name: &str) -> &'static Item {
    CORPUS.iter().find(|item| item.case.name == name).unwrap_or_else(|| panic!("no case {name}"))
}

pub fn profile(runtime: &str) -> Profile {
    Profile::of(runtime.parse::<Product>().unwrap()).unwrap()
}

/// A script in which `log` prints and `spin` busy-waits.
pub fn script(code: &str) -> Program {
    Program::script(format!(
        "const log = (text) => console.log(text); \
         const spin = (ms) => {{ const end = Date.now() + ms; while (Date.now() < end); }}; {code}"
    ))
}

/// The complete ordinary set, likeliest first, with each output's lines joined by spaces.
pub fn ordinary(runtime: &str, code: &str) -> Vec<String> {
    let prediction = reference::ordinary(&script(code), &profile(runtime)).unwrap();
    assert!(prediction.complete, "{runtime} was cut short on {code}");
    prediction.outputs.iter().map(|predicted| predicted.output.lines.join(" ")).collect()
}

/// The smallest stall with which the program prints these words, one on each line.
pub fn stall(runtime: &str, code: &str, words: &str) -> Option<u32> {
    let output = Output::exited(words.split(' ').map(String::from).collect(), 0);
    match reference::judge(&script(code), &profile(runtime), &output).unwrap() {
        Possibility::Possible(schedule) => Some(schedule.stall_ms),
        Possibility::Impossible => None,
        Possibility::Unknown => panic!("{runtime} was cut short on {code}"),
    }
}

/// Why the reference does not support the program.
pub fn refusal(runtime: &str, code: &str) -> String {
    reference::ordinary(&script(code), &profile(runtime)).map(|found| found.outputs).unwrap_err().0
}
