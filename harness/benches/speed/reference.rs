//! How fast the reference lists a program's outputs.

use crate::measure::{binary, heading, loopdiff, median, plain_node, timed};
use crate::programs::{PRODUCTS, profile, with_timers, write_scripts};
use loopdiff::internals::output::Product;
use loopdiff::internals::program::Program;
use loopdiff::internals::reference;

const SAMPLES: u64 = 200;
/// A search that is cut short is slow, and there are more of those among the larger programs.
const LARGE_SAMPLES: u64 = 20;

pub fn search() {
    // Node's time is that of a program that does not sleep, which is the least that it can take.
    let folder = tempfile::tempdir().unwrap();
    let file = &write_scripts(folder.path(), &[with_timers(0, 0)])[0];
    let node = binary(Product::node(20));
    let plain = median((0..30).map(|_| timed(|| plain_node(&node, file)).0));
    println!("One plain Node 20 run: {plain:.1} ms\n");

    heading(&[
        "Timers",
        "Profile",
        "Median ms",
        "Times faster",
        "Complete",
        "Executions per second",
    ]);
    for (fewest, most) in [(1, 5), (1, 10), (5, 5), (10, 10), (20, 20), (50, 50)] {
        let seeds = 0..if most > 10 { LARGE_SAMPLES } else { SAMPLES };
        let program = |seed| with_timers(seed, fewest + seed as usize % (most - fewest + 1));
        let programs: Vec<Program> = seeds.map(program).collect();
        let size = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        for product in PRODUCTS {
            let list = |program| timed(|| reference::ordinary(program, &profile(product)).unwrap());
            let (times, sets): (Vec<_>, Vec<_>) = programs.iter().map(list).unzip();
            let executions: u32 = sets.iter().map(|set| set.executions).sum();
            let rate = f64::from(executions) * 1e3 / times.iter().sum::<f64>();
            let complete = sets.iter().filter(|set| set.complete).count();
            let share = 100.0 * complete as f64 / sets.len() as f64;
            let time = median(times);
            let ratio = plain / time;
            println!("| {size} | {product} | {time:.2} | {ratio:.1} | {share:.1}% | {rate:.0} |");
        }
    }
}

pub fn latency() {
    let folder = tempfile::tempdir().unwrap();
    let programs: Vec<Program> = (0..50).map(|seed| with_timers(seed, 3)).collect();
    let run = |file| {
        let options = ["run", "--on", "ref:node10,ref:node20,ref:chrome"].map(Into::into);
        timed(|| loopdiff(folder.path(), options.into_iter().chain([file])).run().unwrap()).0
    };
    let times: Vec<f64> = write_scripts(folder.path(), &programs).into_iter().map(run).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("Median {:.1} ms, slowest {slowest:.1} ms", median(times));
}
