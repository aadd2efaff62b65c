//! The reference's `fs`, `net` and `http`: their trips to the thread pool, and their limits.

use crate::support::{PROBES, ordinary, refusal};

/// The counts are the fewest turns that the real Nodes take.
#[test]
fn file_calls_take_their_trips() {
    for (node, expected) in [("node10", "3524"), ("node20", "3424"), ("node26", "1111")] {
        let outputs = ordinary(node, include_str!("programs/trips.js"));
        let trips = |output: &String| output.replace(|c: char| !c.is_ascii_digit(), "");
        assert_eq!(Vec::from_iter(outputs.iter().map(trips)), [expected], "{node}");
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
        let why = refusal("node20", &[PROBES, modules, code].concat());
        assert!(why.contains(name), "{code}: {why}");
    }
}
