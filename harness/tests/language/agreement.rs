//! Programs without races, whose one predicted output the real runtime must print.

use include_dir::{Dir, include_dir};
use loopdiff::output::{Host, Program};
use loopdiff::reference::{Profile, ordinary};
use loopdiff::runtime::{Isolation, RunOptions, open};
use std::time::Duration;

/// Those whose names start with `node-` need Node.
static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/tests/language/programs");

fn agrees_with(name: &str) {
    let runtime = open(name.parse().unwrap()).unwrap();
    let profile = Profile::of(name.parse().unwrap(), runtime.info().libuv).unwrap();
    let options = RunOptions { timeout: Duration::from_secs(60), isolation: Isolation::Spawn };
    for file in PROGRAMS.files() {
        let (path, code) = (file.path().to_str().unwrap(), file.contents_utf8().unwrap());
        if path.starts_with("node-") && runtime.info().host != Host::Node {
            continue;
        }
        let program =
            if path.ends_with(".mjs") { Program::module(code) } else { Program::script(code) };
        let prediction =
            ordinary(&program, &profile).unwrap_or_else(|why| panic!("{path} on {name}: {why}"));
        let predicted: Vec<_> =
            prediction.outputs.into_iter().map(|predicted| predicted.output).collect();
        assert_eq!(predicted, [runtime.run(&program, options).unwrap().output], "{path} on {name}");
    }
}

#[test]
fn programs_print_as_on_node_10() {
    agrees_with("node10");
}

#[test]
fn programs_print_as_on_node_20() {
    agrees_with("node20");
}

#[test]
fn programs_print_as_on_chrome() {
    agrees_with("chrome");
}

#[test]
#[ignore = "needs more runtimes; `ci/runtimes` runs it"]
fn programs_print_as_on_other_nodes() {
    ["node11", "node12", "node18", "node22", "node24", "node26"].into_iter().for_each(agrees_with);
}
