//! Corners of each host's API that the corpus leaves out, judged by the real runtimes.
//!
//! A program's name ends in `.node`, `.page` or `.both` before its extension.

use include_dir::{Dir, include_dir};
use loopdiff::output::{Host, Product, Program};
use loopdiff::reference::{self, Possibility, Profile};
use loopdiff::runtime::{self, Isolation, RunOptions};
use std::time::Duration;

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/tests/reference/programs");

fn assert_agrees(product: Product) {
    let real = runtime::open(product).unwrap();
    let profile = Profile::of(product, real.info().libuv).unwrap();
    let other_host = if product.host() == Host::Node { ".page." } else { ".node." };
    let options = RunOptions { timeout: Duration::from_secs(60), isolation: Isolation::Spawn };
    let mut differences = Vec::new();
    for file in PROGRAMS.files() {
        let (name, code) = (file.path().to_str().unwrap(), file.contents_utf8().unwrap());
        if name.contains(other_host) {
            continue;
        }
        let program =
            if name.ends_with(".mjs") { Program::module(code) } else { Program::script(code) };
        let output = real.run(&program, options).unwrap().output;
        match reference::judge(&program, &profile, &output) {
            Ok(Possibility::Possible(_)) => {}
            judged => differences.push(format!("{name}: {judged:?} for {output:?}")),
        }
    }
    assert!(differences.is_empty(), "{product}:\n{}", differences.join("\n"));
}

#[test]
fn node_10() {
    assert_agrees(Product::node(10));
}

#[test]
fn node_20() {
    assert_agrees(Product::node(20));
}

#[test]
fn chrome() {
    assert_agrees(Product::Chrome);
}

#[test]
#[ignore = "needs more Nodes; ci/runtimes runs it"]
fn other_nodes() {
    [11, 12, 18, 22, 24, 26].map(Product::node).into_iter().for_each(assert_agrees);
}
