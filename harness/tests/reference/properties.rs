//! What must hold of the explorer on every generated program.

use crate::support::{DEFAULT_RUNTIMES, profile};
use loopdiff::internals::fuzz::generate;
use loopdiff::internals::program::Program;
use loopdiff::internals::reference::{self, Possibility, Profile, Schedule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn generated() -> impl Strategy<Value = (Program, Profile)> {
    (0..1_000_000u64, prop::sample::select(&DEFAULT_RUNTIMES[..])).prop_map(|(index, runtime)| {
        let profile = profile(runtime);
        (generate(1, index, [profile.target; 2]), profile)
    })
}

/// Nested statements that never involve time.
fn timeless(statements: &'static [&'static str]) -> impl Strategy<Value = String> {
    let leaf = any::<u8>().prop_map(|label| format!("console.log('{label}');"));
    leaf.prop_recursive(4, 24, 4, move |inner| {
        let nested = (prop::sample::select(statements), inner)
            .prop_map(|(outer, body)| outer.replace("BODY", &body));
        prop::collection::vec(nested, 1..4).prop_map(|statements| statements.concat())
    })
}

const ON_NODE: &[&str] = &[
    "process.nextTick(() => { BODY });",
    "setImmediate(() => { BODY });",
    "Promise.resolve().then(() => { BODY });",
    "(async () => { await Promise.resolve(); BODY })();",
];
const IN_A_PAGE: &[&str] = &[
    "queueMicrotask(() => { BODY });",
    "scheduler.postTask(() => { BODY }, { priority: 'background' });",
    "scheduler.postTask(() => { BODY });",
    "{ const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { BODY }; port2.postMessage(0); }",
];

fn assert_has_one_output(code: &str, runtime: &str) {
    let possible = reference::possible(&Program::script(code), &profile(runtime)).unwrap();
    assert_eq!((possible.outputs.len(), possible.complete), (1, true), "{code}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The set also holds what the sampled runs printed, so this ties their clock to the explorer's.
    #[test]
    fn each_ordinary_output_is_found_again_without_a_stall((program, profile) in generated()) {
        let Ok(prediction) = reference::ordinary(&program, &profile) else { return Ok(()) };
        prop_assert!(!prediction.outputs.is_empty());
        for predicted in prediction.outputs.iter().take(8) {
            let judged = reference::judge(&program, &profile, &predicted.output).unwrap();
            prop_assert!(matches!(judged, Possibility::Possible(Schedule { stall_ms: 0, .. })), "{}", program.code);
        }
    }

    #[test]
    fn a_saved_schedule_replays_to_its_output_on_a_clock_that_never_goes_back((program, profile) in generated()) {
        let Ok(prediction) = reference::ordinary(&program, &profile) else { return Ok(()) };
        for predicted in prediction.outputs.iter().take(4) {
            let saved = serde_json::to_string(&predicted.schedule).unwrap();
            let trace = reference::replay(&program, &profile, &serde_json::from_str(&saved).unwrap()).unwrap();
            prop_assert_eq!(&trace.output, &predicted.output);
            prop_assert!(trace.steps.iter().flat_map(|step| &step.printed).eq(&trace.output.lines), "{}", program.code);
            prop_assert!(trace.steps.is_sorted_by(|first, second| first.time <= second.time), "{}", program.code);
        }
    }

    #[test]
    fn an_output_with_a_line_too_many_is_never_possible((program, profile) in generated()) {
        let Ok(prediction) = reference::ordinary(&program, &profile) else { return Ok(()) };
        let mut output = prediction.outputs[0].output.clone();
        output.lines.insert(output.lines.len() / 2, "never printed".into());
        prop_assert!(!matches!(reference::judge(&program, &profile, &output), Ok(Possibility::Possible(_))));
    }

    #[test]
    fn a_node_program_without_time_has_exactly_one_output(code in timeless(ON_NODE)) {
        assert_has_one_output(&code, "node10");
        assert_has_one_output(&code, "node20");
    }

    #[test]
    fn a_page_without_time_has_exactly_one_output(code in timeless(IN_A_PAGE)) {
        assert_has_one_output(&code, "chrome");
    }
}

#[test]
fn a_schedule_of_another_program_is_refused() {
    let race = Program::script("setTimeout(() => {}); setImmediate(() => {});");
    for choices in [vec![], vec![7, 7, 7], vec![i64::MAX; 9], vec![i64::MIN; 9]] {
        assert!(
            reference::replay(&race, &profile("node20"), &Schedule { stall_ms: 0, choices })
                .is_err()
        );
    }
}
