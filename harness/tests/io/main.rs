//! The reference's `fs`, `net` and `http`, against real Nodes.

use include_dir::{Dir, include_dir};
use loopdiff::output::{Output, Program};
use loopdiff::reference::{Possibility, Profile, judge, ordinary};
use loopdiff::runtime::{Isolation, RunOptions, open};
use std::time::Duration;

/// Programs without timers or races, so that only a kernel that delivers late can change their output.
static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/tests/io/programs");
const STALLS_IN_A_ROW: usize = 3;

fn profile(name: &str) -> Profile {
    Profile::of(name.parse().unwrap(), None).unwrap()
}

fn only_output(program: &Program, profile: &Profile, name: &str) -> Output {
    let mut prediction = ordinary(program, profile).unwrap_or_else(|why| panic!("{name}: {why}"));
    assert!(prediction.complete && prediction.outputs.len() == 1, "{name}: {prediction:?}");
    prediction.outputs.remove(0).output
}

fn agrees_with(node: &str) {
    let runtime = open(node.parse().unwrap()).unwrap();
    let profile = Profile::of(node.parse().unwrap(), runtime.info().libuv).unwrap();
    let options = RunOptions { timeout: Duration::from_secs(60), isolation: Isolation::Spawn };
    for file in PROGRAMS.files() {
        let name = format!("{} on {node}", file.path().display());
        let program =
            Program::script([include_str!("probes.js"), file.contents_utf8().unwrap()].concat());
        let predicted = only_output(&program, &profile, &name);
        assert_eq!(predicted.exit, Some(0), "{name} must run to its end");
        for run in 1.. {
            let real = runtime.run(&program, options).unwrap().output;
            let may_have_stalled = real != predicted
                && run < STALLS_IN_A_ROW
                && matches!(judge(&program, &profile, &real), Ok(Possibility::Possible(_)));
            if !may_have_stalled {
                assert_eq!(predicted, real, "{name}");
                break;
            }
        }
    }
}

#[test]
fn events_come_as_on_node_10() {
    agrees_with("node10");
}

#[test]
fn events_come_as_on_node_20() {
    agrees_with("node20");
}

#[test]
#[ignore = "needs more runtimes; `ci/runtimes` runs it"]
fn events_come_as_on_other_nodes() {
    ["node11", "node12", "node18", "node22", "node24", "node26"].into_iter().for_each(agrees_with);
}

/// The counts are the fewest turns that the real Nodes take.
#[test]
fn file_calls_take_their_trips() {
    let program = Program::script(include_str!("trips.js"));
    for (node, expected) in [("node10", "3524"), ("node20", "3424"), ("node26", "1111")] {
        let lines = only_output(&program, &profile(node), node).lines;
        let trips: String = lines.iter().filter_map(|line| line.chars().last()).collect();
        assert_eq!(trips, expected, "{node}");
    }
}

#[test]
fn what_cannot_be_known_is_unsupported_by_name() {
    let refusals = [
        ("fs.writeFile('a', '1', () => {}); fs.readFile('a', () => {})", "race on a"),
        ("fs.mkdir('a', () => {}); fs.readdirSync('.')", "race on ."),
        (
            "fs.writeFile('a', '1', () => {}); fs.writeFile('a', '2', () => {}); process.on('exit', () => fs.readFileSync('a'))",
            "two calls wrote",
        ),
        ("fs.readFileSync('/etc/hosts')", "the file /etc/hosts"),
        ("fs.createReadStream(__filename)", "fs.createReadStream"),
        ("fs.statSync(__filename).mtime", "Stats.mtime"),
        ("net.connect(80, 'example.com')", "the host example.com"),
        (
            "const s = net.createServer().listen(0); console.log(s.address().port); s.close()",
            "differs in every run",
        ),
        ("new net.Socket().on('readable', () => {})", "the readable event"),
        ("http.createServer().keepAliveTimeout = 1", "keepAliveTimeout"),
        (
            "overTcp({ peer: (s) => s.on('data', () => s.write('a')), client(s) { s.write('a'); s.once('data', () => { s.write('b'); s.write('c'); }); } })",
            "Nagle",
        ),
    ];
    let modules = "const [fs, net, http] = ['fs', 'net', 'http'].map((name) => require(name));";
    for (code, name) in refusals {
        let program = Program::script([include_str!("probes.js"), modules, code].concat());
        let why = ordinary(&program, &profile("node20")).expect_err(code).to_string();
        assert!(why.contains(name), "{code}: {why}");
    }
}
