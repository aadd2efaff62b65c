//! Corners that the corpus leaves out, judged by the real runtimes as `check` judges a case.
//!
//! A program whose name has `.node.` or `.page.` in it runs on that host alone.

use crate::support::PROBES;
use include_dir::{Dir, include_dir};
use loopdiff::internals::case::{BOTH_HOSTS, Case};
use loopdiff::internals::corpus::Item;
use loopdiff::internals::output::{Host, RuntimeName};
use loopdiff::internals::program::{Program, SourceKind};
use loopdiff::internals::results::RuntimeResult;
use loopdiff::internals::runtime::Isolation;
use loopdiff::internals::settings::Settings;
use loopdiff::internals::suite::{self, Options, Purpose, Request, Subject};
use std::time::Duration;

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/tests/reference/programs");

fn items(folder: &str, prelude: &str, host: Host) -> Vec<Item> {
    let other_host = if host == Host::Node { ".page." } else { ".node." };
    let items = PROGRAMS.get_dir(folder).unwrap().files().filter_map(|file| {
        let name = file.path().to_str().filter(|name| !name.contains(other_host))?;
        let kind = SourceKind::module_if(name.ends_with(".mjs"));
        let code = [prelude, file.contents_utf8().unwrap()].concat();
        Some(Case::new(name, Program { kind, ..Program::script(code) }).into())
    });
    items.collect()
}

/// What is wrong with each program that the reference does not predict exactly.
fn disagreements(runtime: &str) -> Vec<String> {
    let name: RuntimeName = runtime.parse().unwrap();
    let settings = Settings { timeout: Duration::from_secs(60), ..Settings::default() };
    let request = Request { names: &[name], settings: &settings, hosts: &BOTH_HOSTS, flips: &[] };
    let subjects = Subject::open_all(request).unwrap();
    assert!(subjects[0].missing.is_none(), "{:?}", subjects[0].missing);
    let options = Options {
        isolation: Isolation::Spawn,
        unblessed: true,
        ..Options::new(Purpose::Check, &settings)
    };
    let mut found = Vec::new();
    let mut check = |folder, prelude, is_tight: fn(&RuntimeResult) -> bool| {
        let items = items(folder, prelude, subjects[0].host);
        for case in suite::run(&items, &subjects, &options, &()).cases {
            let predicted = &case.runtimes[&subjects[0].reference_name().unwrap()];
            if predicted.complete != Some(true) || !is_tight(predicted) || case.failed() {
                found
                    .push(format!("{} on {runtime}: {predicted:?} {:?}", case.path, case.findings));
            }
        }
    };
    check("hosts", "", |_| true);
    check("language", "", |set| set.outputs.len() == 1);
    check("io", PROBES, |set| matches!(&set.outputs[..], [only] if only.output.exit == Some(0)));
    found
}

fn assert_agrees(runtimes: &[&str]) {
    let found: Vec<_> = runtimes.iter().copied().flat_map(disagreements).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn node_10() {
    assert_agrees(&["node10"]);
}

#[test]
fn node_20() {
    assert_agrees(&["node20"]);
}

#[test]
fn chrome() {
    assert_agrees(&["chrome"]);
}

#[test]
#[ignore = "needs the newest release of more Nodes; `ci/runtimes` runs it"]
fn other_nodes() {
    assert_agrees(&["node11", "node12", "node18", "node22", "node24", "node26"]);
}
