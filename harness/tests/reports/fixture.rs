//! Results to render.

use loopdiff::internals::report::{self, Format};
use loopdiff::internals::results::{CaseResult, Results};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, from_value, json};

/// Text that would be markup, or would end the surrounding markup, in some format.
pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)><!--]]>&lt;\"'```|\\*b*[l](u)\
                           </summary></details>\0\x1b[31m\u{202e}事件";
/// The same text as every format should show it.
pub const HOSTILE_SHOWN: &str = "</script><img src=x onerror=alert(1)><!--]]>&lt;\"'```|\\*b*[l](u)\
                                 </summary></details>\\x00\\x1b[31m\\u{202e}事件";

pub fn render(results: &Results, format: Format) -> String {
    let mut bytes = Vec::new();
    report::write(results, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases: 200, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Text that is dense in the characters that formats give a meaning to.
pub fn awkward_text() -> impl Strategy<Value = String> {
    r"x[-a1 !-/:-@\[-`{-~\n\r\t\x00\x1b\u{fffe}\u{2028}事]{0,24}x"
}

fn output(lines: &[&str]) -> Value {
    json!({"lines": lines, "exit": 0})
}

fn seen(lines: &[&str], count: u32) -> Value {
    json!({"lines": lines, "exit": 0, "count": count})
}

/// A reference's output, with a trace in which each line has a step of its own.
fn traced(lines: &[&str]) -> Value {
    let queued = |line: &&str| match line.starts_with("then") {
        true => json!({"queue": "microtasks", "label": "then", "line": 4}),
        false => json!({"queue": "timers", "label": "setTimeout 0 ms", "line": 2}),
    };
    let step = |phase, ran, printed: &[&str], waiting: &[&str]| {
        let waiting = Value::from_iter(waiting.iter().map(queued));
        json!({"time": 1.0, "phase": phase, "ran": ran, "printed": printed, "waiting": waiting})
    };
    let mut steps = vec![step("script", json!({"queue": "script", "label": "main"}), &[], lines)];
    for (index, line) in lines.iter().enumerate() {
        steps.push(step("timers", queued(line), &[line], &lines[index + 1..]));
    }
    let never_ran = json!([{"queue": "awaits", "label": "await", "line": 3, "file": "lib.js"}]);
    let trace =
        json!({"steps": steps, "output": output(lines), "ended": "Idle.", "never_ran": never_ran});
    json!({"lines": lines, "exit": 0, "trace": trace})
}

/// Diverges, races on Node 10, and has a claim that is only sometimes true.
pub fn batching() -> CaseResult {
    let batched = ["timer a", "timer b", "then a", "then b"];
    let mixed = ["timer a", "then a", "timer b", "then b"];
    let case = json!({
        "name": "batching", "path": "cases/timers/batching.yaml", "topic": "timers",
        "title": "Microtasks between two timers",
        "code": "for (const name of ['a', 'b']) {\n  setTimeout(() => {\n    \
                 console.log('timer ' + name);\n    \
                 Promise.resolve().then(() => console.log('then ' + name));\n  }, 0);\n}\n",
        "runtimes": {
            "node10": {"outputs": [seen(&batched, 9), seen(&mixed, 1)], "alone": true, "source": "reference"},
            "node20": {"outputs": [seen(&mixed, 10)], "source": "reference"},
            "ref:node10": {"complete": true, "outputs": [traced(&batched), traced(&mixed)]},
            "ref:node20": {"complete": true, "outputs": [traced(&mixed)]},
        },
        "groups": [
            {"runtimes": ["node10"], "outputs": [output(&batched), output(&mixed)]},
            {"runtimes": ["node20"], "outputs": [output(&mixed)]},
        ],
        "verdict": "diverge",
        "divergences": [{
            "first": "node10", "second": "node20", "overlap": true, "kind": "order", "rules_tried": true,
            "causes": [{
                "rule": "timer-drain", "first": "drains per list", "second": "drains per `setTimeout`",
                "changed_in": "Node 11",
            }],
        }],
        "claims": [{
            "says": "Both timers run first", "about": ["node10"], "prints": batched,
            "holds": {"node10": "sometimes", "node20": "never"}, "myth": true,
        }],
    });
    from_value(case).unwrap()
}

/// Like [`batching`], with 502 lines in its first output.
pub fn flood() -> Results {
    let mut case = batching();
    case.groups[0].outputs[0].lines = (1..=502).map(|number| format!("line {number}")).collect();
    of_cases(false, vec![case])
}

/// Like [`batching`], but Node 20 takes silent steps before its first line.
pub fn with_bookkeeping() -> Results {
    let mut case = batching();
    let reference = case.runtimes.get_mut(&"ref:node20".parse().unwrap()).unwrap();
    let steps = &mut reference.outputs[0].trace.as_mut().unwrap().steps;
    steps.splice(1..1, vec![steps[0].clone(); 3]);
    of_cases(false, vec![case])
}

/// A case on which each runtime prints these lines once.
pub fn printing(name: &str, verdict: Option<&str>, lines: &[(&str, &[&str])]) -> CaseResult {
    let runtimes = lines.iter().map(|(on, lines)| (*on, json!({"outputs": [seen(lines, 1)]})));
    let groups =
        lines.iter().map(|(on, lines)| json!({"runtimes": [on], "outputs": [output(lines)]}));
    let case = json!({
        "name": name, "path": name, "title": name, "code": "0", "verdict": verdict,
        "runtimes": Value::from_iter(runtimes), "groups": Value::from_iter(groups),
    });
    from_value(case).unwrap()
}

/// A check that passes: one case diverges, one is undecided, and one ran on a single runtime.
pub fn green() -> Results {
    let mut unsure =
        printing("unsure", Some("undecided"), &[("node10", &["a"]), ("node20", &["b"])]);
    unsure.undecided = vec![["node10", "node20"].map(|name| name.parse().unwrap())];
    let refusal = from_value(json!({"skipped": "unsupported: Math.random"})).unwrap();
    unsure.runtimes.insert("ref:node20".parse().unwrap(), refusal);
    of_cases(true, vec![batching(), unsure, printing("lonely", None, &[("node20", &["a"])])])
}

/// A check in which the case that diverges fails for another reason, alike on both runtimes.
pub fn red() -> Results {
    let finding = |on| json!({"runtime": on, "kind": "missing-entry", "path": "e.yaml", "command": "loopdiff bless c.yaml"});
    let findings = from_value(json!([finding("node10"), finding("node20")])).unwrap();
    let mut cases = green().cases;
    cases[0].findings = findings;
    of_cases(true, cases)
}

fn timer_drain() -> Value {
    json!({"rule": "timer-drain", "first": "drains late", "second": "drains early", "changed_in": "Node 11"})
}

/// Node 20 against a baseline from Node 10.
pub fn upgrade() -> Results {
    let cases = ["moved", "same"].map(|name| printing(name, None, &[("node20", &["b", "a"])]));
    let mut results = of_cases(true, cases.into());
    results.baseline.extend(results.runtimes.remove_entry(&"node10".parse().unwrap()));
    let change = json!([{
        "case": "moved", "before_on": "node10", "after_on": "node20", "before": [output(&["a", "b"])],
        "after": [output(&["b", "a"])], "failed_before": false, "failed_after": false,
        "causes": [timer_drain()],
    }]);
    results.changes = from_value(change).unwrap();
    results
}

/// A check that passes, because the one failure of the user's own runtime is on record.
pub fn known_failures() -> Results {
    let departure = json!({
        "expected": output(&["a", "b"]), "actual": output(&["b", "a"]), "kind": "order",
        "causes": [timer_drain()],
    });
    let judged = |name, conformance: Value, departure: Value| {
        let mut case = printing(name, None, &[("mine", &["b", "a"])]);
        let result = case.runtimes.values_mut().next().unwrap();
        (result.conformance, result.departure) =
            from_value(json!([conformance, departure])).unwrap();
        case
    };
    let cases = vec![
        judged("off", json!("known-failure"), departure),
        judged("fine", json!("pass"), json!(null)),
    ];
    Results::new(
        true,
        from_value(json!({"mine": {"conforms_to": "node20"}})).unwrap(),
        cases,
        Vec::new(),
    )
}

/// Passes everywhere it runs; the user's own runtime is known to fail it.
fn quiet() -> CaseResult {
    let case = json!({
        "name": "quiet", "path": "cases/basics/quiet.yaml", "topic": "basics",
        "title": "One line", "code": "setImmediate(() => console.log('one'));\n",
        "runtimes": {
            "node10": {"skipped": "the case needs a newer Node"},
            "node20": {"outputs": [seen(&["one"], 1)]},
            "mine": {"outputs": [seen(&["one"], 1)], "conformance": "known-failure"},
        },
        "verdict": "agree",
        "groups": [{"runtimes": ["node20", "mine"], "outputs": [output(&["one"])]}],
    });
    from_value(case).unwrap()
}

/// Fails, with `text` in every place that a user or a program can fill.
fn failing(text: &str) -> CaseResult {
    let crashed = json!({"lines": [text, "late"], "exit": null, "stopped": "crash", "count": 1});
    let case = json!({
        "name": text, "path": text, "topic": text, "title": text, "source": text, "about": text,
        "code": text,
        "runtimes": {
            "node10": {"skipped": text},
            "node20": {"outputs": [crashed]},
            "mine": {"outputs": [seen(&["other"], 1)], "conformance": "pass"},
            "ref:node20": {"complete": false, "outputs": [traced(&[text])]},
        },
        "groups": [
            {"runtimes": ["node20"], "outputs": [output(&[text])]},
            {"runtimes": ["mine"], "outputs": [output(&["other"])]},
        ],
        "verdict": "diverge",
        "divergences": [
            {"first": "node20", "second": "mine", "overlap": false, "kind": "text", "causes": []},
        ],
        "claims": [{
            "says": text, "about": ["node20"], "prints": [text], "holds": {"node20": "never"},
            "myth": true,
        }],
        "findings": [
            {
                "runtime": "node20", "kind": "impossible", "expected": output(&[text]),
                "actual": crashed, "command": text,
            },
            {"kind": "stale-expected", "path": text},
        ],
    });
    from_value(case).unwrap()
}

pub fn of_cases(checked: bool, cases: Vec<CaseResult>) -> Results {
    let runtimes = json!({
        "node10": {"version": "10.22.0", "libuv": "1.39"},
        "node20": {"version": "20.20.2", "libuv": "1.46"},
    });
    Results::new(checked, from_value(runtimes).unwrap(), cases, Vec::new())
}

/// A failed check with every section that a report can have, and `text` wherever text can be.
pub fn everything(text: &str) -> Results {
    let mut runtimes = of_cases(true, Vec::new()).runtimes;
    let mine = json!({"version": text, "conforms_to": "node20"});
    runtimes.insert("mine".parse().unwrap(), from_value(mine).unwrap());
    let orphan = from_value(json!({"kind": "orphaned-expected", "path": text})).unwrap();
    let cases = vec![quiet(), batching(), failing(text)];
    let mut results = Results::new(true, runtimes, cases, vec![orphan]);
    let change = json!({
        "case": text, "before_on": "node10", "after_on": "node20", "before": [output(&["old"])],
        "after": [output(&[text])], "failed_before": false, "failed_after": true,
    });
    results.changes = Some(vec![from_value(change).unwrap()]);
    results
}
