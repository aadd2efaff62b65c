//! Seeded programs of the kind that people ask about.

use fastrand::Rng;
use loopdiff::internals::output::Product;
use loopdiff::internals::program::Program;
use loopdiff::internals::reference::{self, Profile};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

pub const PRODUCTS: [Product; 3] = [Product::node(10), Product::node(20), Product::Chrome];

/// Delays as they appear in articles and bug reports.
const DELAYS: [u32; 10] = [0, 0, 0, 0, 1, 5, 10, 50, 100, 1000];

pub fn profile(product: Product) -> Profile {
    Profile::of(product).unwrap()
}

struct Writer<'a> {
    random: Rng,
    delays: &'a [u32],
    lines: u32,
}

impl Writer<'_> {
    fn print(&mut self) -> String {
        self.lines += 1;
        format!("console.log('line {}');", self.lines)
    }

    fn job(&mut self) -> String {
        let (first, second) = (self.print(), self.print());
        match self.random.u8(..3) {
            0 => format!("{first} Promise.resolve().then(() => {{ {second} }});"),
            1 => format!("(async () => {{ {first} await null; {second} }})();"),
            _ => format!("Promise.reject().catch(() => {{ {first} }}).then(() => {{ {second} }});"),
        }
    }

    /// Statements that start exactly `timers` timers, a third of them with others inside.
    fn block(&mut self, mut timers: usize) -> String {
        let mut statements = vec![if self.random.bool() { self.job() } else { self.print() }];
        while timers > 0 {
            let nested =
                if self.random.u8(..3) == 0 { self.random.usize(..timers.min(4)) } else { 0 };
            timers -= nested + 1;
            let delay = self.delays[self.random.usize(..self.delays.len())];
            statements.push(format!("setTimeout(() => {{ {} }}, {delay});", self.block(nested)));
        }
        statements.join("\n")
    }
}

/// A program with that many timers, which may race.
pub fn with_timers(seed: u64, timers: usize) -> Program {
    Program::script(
        Writer { random: Rng::with_seed(seed), delays: &DELAYS, lines: 0 }.block(timers),
    )
}

/// Distinct programs, with promises and one to four timers, that have one output on each runtime.
/// Their delays are short, so that a run's time is its overhead rather than its sleep.
pub fn race_free(count: usize) -> Vec<Program> {
    let candidate = |seed| {
        let mut writer = Writer { random: Rng::with_seed(seed), delays: &[0, 0, 1], lines: 0 };
        let timers = writer.random.usize(1..=4);
        [writer.job(), writer.block(timers), writer.job()].join("\n")
    };
    let is_steady = |program: &Program| {
        let set = |product| reference::ordinary(program, &profile(product)).unwrap();
        PRODUCTS.into_iter().map(set).all(|set| set.complete && set.outputs.len() == 1)
    };
    let mut seen = BTreeSet::new();
    let distinct = (0..).map(candidate).filter(|code| seen.insert(code.clone()));
    distinct.map(Program::script).filter(is_steady).take(count).collect()
}

/// Writes each program to a file of its own.
pub fn write_scripts(folder: &Path, programs: &[Program]) -> Vec<PathBuf> {
    let write = |(index, program): (usize, &Program)| {
        let file = folder.join(format!("{index:05}.{}", program.kind.file_name()));
        fs::write(&file, &program.code).unwrap();
        file
    };
    programs.iter().enumerate().map(write).collect()
}
