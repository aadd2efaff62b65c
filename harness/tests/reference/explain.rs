//! Causes of divergences, and the schedules behind outputs.

use crate::support::{CORPUS, case, profile, script};
use assert_cmd::Command;
use loopdiff::internals::explain::{causes, schedules, usual_causes};
use loopdiff::internals::output::{Output, RuntimeName, same_set};
use loopdiff::internals::program::Program;
use loopdiff::internals::results::DifferenceKind;
use loopdiff::internals::{reference, verdict};

fn rules(program: &Program, first: &str, second: &str) -> Vec<String> {
    causes(program, &profile(first), &profile(second)).into_iter().map(|cause| cause.rule).collect()
}

fn explain(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopdiff"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["explain", "--color", "never"])
        .args(arguments);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn one_rule_explains_each_classic_and_both_explain_their_sum() {
    let (timers, quiz) = (
        &case("timers-batching-pinned").case.program,
        &case("await-versus-then-quiz").case.program,
    );
    assert_eq!(rules(timers, "node10", "node20"), ["timer-drain"]);
    assert_eq!(rules(quiz, "node10", "node20"), ["await-native"]);
    let both = Program::script(format!("{{ {} }} {{ {} }}", quiz.code, timers.code));
    assert_eq!(rules(&both, "node10", "node20"), ["timer-drain", "await-native"]);
    assert_eq!(rules(timers, "chrome", "node10"), ["timer-drain"]);
}

#[test]
fn a_cause_names_the_version_only_between_nodes() {
    let program = &case("await-native-promise").case.program;
    let changed_in =
        |second| causes(program, &profile("node10"), &profile(second)).remove(0).changed_in;
    assert_eq!(changed_in("node20").as_deref(), Some("Node 12"));
    assert_eq!(changed_in("chrome"), None);
}

#[test]
fn a_rule_explains_why_equal_sets_have_other_usual_outputs() {
    let program = script(
        "const start = Date.now(); let beats = 0;
        const timer = setInterval(() => {
          if (++beats < 30) return;
          clearInterval(timer);
          log(Date.now() - start - 600 > 3 ? 'drifted' : 'on time');
        }, 20);",
    );
    let found = usual_causes(&program, &profile("node20"), &profile("chrome"));
    assert_eq!(Vec::from_iter(found.iter().map(|cause| &cause.rule)), ["interval-anchor"]);
}

#[test]
fn no_rule_is_named_for_equal_sets_or_a_missing_api() {
    assert!(rules(&script("setTimeout(log, 1, 'a');"), "node10", "node20").is_empty());
    assert!(rules(&script("queueMicrotask(() => log('a'));"), "node10", "node20").is_empty());
}

#[test]
fn every_divergence_of_order_in_the_corpus_has_a_cause() {
    let mut explained = 0;
    for item in CORPUS.iter() {
        let set = |runtime| -> Option<Vec<Output>> {
            let profile = Some(profile(runtime))
                .filter(|profile| item.case.hosts.contains(&profile.target.host()))?;
            Some(reference::ordinary(&item.case.program, &profile).ok()?.set())
        };
        for (first, second) in [("node10", "node20"), ("node20", "chrome"), ("node10", "chrome")] {
            let Some((one, other)) =
                set(first).zip(set(second)).filter(|(one, other)| !same_set(one, other))
            else {
                continue;
            };
            let names: [RuntimeName; 2] = [first, second].map(|name| name.parse().unwrap());
            if verdict::difference((&names[0], &one), (&names[1], &other)).kind
                == DifferenceKind::Order
            {
                assert!(
                    !rules(&item.case.program, first, second).is_empty(),
                    "{} on {first}, {second}",
                    item.case.name
                );
                explained += 1;
            }
        }
    }
    assert!(explained > 50);
}

#[test]
fn a_trace_shows_what_waits_in_each_queue() {
    let program = Program::script(
        "setTimeout(() => {}, 50);\nprocess.nextTick(() => {});\n(async () => {\nawait 0;\n})();",
    );
    let prediction = reference::ordinary(&program, &profile("node20")).unwrap();
    let trace = schedules(&program, &profile("node20"), &prediction, 1).unwrap().remove(0).trace;
    let waiting: Vec<_> =
        trace.steps[0].waiting.iter().map(|queued| (queued.queue.as_str(), queued.line)).collect();
    assert_eq!(waiting, [("ticks", Some(2)), ("microtasks", Some(4)), ("timers", Some(1))]);
    assert_eq!(trace.steps.iter().map(|step| step.waiting.len()).collect::<Vec<_>>(), [3, 2, 1, 0]);
    assert_eq!(trace.steps[3].time, 50.0);
}

#[test]
fn the_command_shows_a_race_and_its_cause() {
    insta::assert_snapshot!(explain(&[
        "cases/timers/timers-batching.yaml",
        "--on",
        "ref:node10,ref:node20"
    ]));
}

#[test]
fn the_command_says_when_no_rule_explains_a_difference() {
    let text =
        explain(&["-e", "console.log(typeof setImmediate)", "--on", "ref:node20,ref:chrome"]);
    assert!(text.contains("No modelled rule explains it"), "{text}");
}

#[test]
fn the_command_replays_a_saved_schedule() {
    let arguments = ["cases/timers/timers-batching.yaml", "--on", "ref:node10", "--format", "json"];
    let outputs = |text: String| {
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["runtimes"][0]["outputs"].take()
    };
    let rare = outputs(explain(&arguments))[1].take();
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, rare["schedule"].to_string()).unwrap();
    let replayed =
        outputs(explain(&[&arguments[..], &["--replay", saved.path().to_str().unwrap()]].concat()));
    assert_eq!((&replayed[0]["output"], &replayed[0]["steps"]), (&rare["output"], &rare["steps"]));
}
