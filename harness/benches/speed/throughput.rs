//! `loopdiff run` against the fastest other way to run the same programs on the same binary.

use crate::measure::{binary, heading, loopdiff, median, plain_node, timed};
use crate::programs::{PRODUCTS, race_free, write_scripts};
use loopdiff::internals::output::Product;
use rayon::prelude::*;
use serde_json::Value;
use std::path::{Path, PathBuf};

const PROGRAMS: usize = 200;
const ROUNDS: usize = 3;

pub fn against_peers() {
    let folder = tempfile::tempdir().unwrap();
    let files = write_scripts(folder.path(), &race_free(PROGRAMS));
    heading(&["Runtime", "Peer, ms per program", "loopdiff", "Times faster", "Same output"]);
    for product in PRODUCTS {
        let binary = binary(product);
        let (mut theirs, mut ours, mut agreed) = (Vec::new(), Vec::new(), 0);
        for _ in 0..ROUNDS {
            let (their_time, their_outputs) = timed(|| peer(product, &binary, &files));
            let (our_time, our_outputs) = timed(|| ours_on(product, folder.path(), &files));
            theirs.push(their_time / PROGRAMS as f64);
            ours.push(our_time / PROGRAMS as f64);
            agreed += their_outputs.iter().zip(&our_outputs).filter(|(a, b)| a == b).count();
        }
        let (theirs, ours, runs) = (median(theirs), median(ours), PROGRAMS * ROUNDS);
        let ratio = theirs / ours;
        println!("| {product} | {theirs:.1} | {ours:.2} | {ratio:.1} | {agreed} of {runs} |");
    }
}

/// One program per core at a time.
fn peer(product: Product, executable: &Path, files: &[PathBuf]) -> Vec<String> {
    if product != Product::Chrome {
        return files.par_iter().with_max_len(1).map(|file| plain_node(executable, file)).collect();
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/benches/speed/playwright.js");
    let arguments = [script, executable.into()].into_iter().chain(files.iter().cloned());
    serde_json::from_str(&duct::cmd("node", arguments).read().unwrap()).unwrap()
}

fn ours_on(product: Product, folder: &Path, files: &[PathBuf]) -> Vec<String> {
    let name = product.to_string();
    let options = ["run", "--repeat", "1", "--format", "json", "--on", &name].map(PathBuf::from);
    let printed = loopdiff(folder, options.iter().chain(files)).run().unwrap().stdout;
    let results: Value = serde_json::from_slice(&printed).unwrap();
    let text = |case: &Value| {
        let lines = case["runtimes"][&name]["outputs"][0]["lines"].as_array().unwrap();
        lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
    };
    results["cases"].as_array().unwrap().iter().map(text).collect()
}
