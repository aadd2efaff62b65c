//! `check` passes a sound suite, and each planted fault turns it red with its cause.

use crate::sandbox::{AWAIT, RACE, REFERENCES, Sandbox, case, node};
use serde_json::json;

const CLAIM: &str = "claims:
  - says: await is as quick as then
    prints: [resumed, then]
    holds: {node10: never, node20: always, chrome: always}
";

#[test]
fn a_blessed_suite_passes_on_the_real_runtimes_and_nothing_is_written() {
    let suite = Sandbox::blessed(AWAIT, CLAIM);
    let before = suite.files();
    suite
        .run("check")
        .exits(0)
        .says("1 passed")
        .says("await-native")
        .says("Myth: await is as quick");
    assert_eq!(suite.files(), before);
}

#[test]
fn a_changed_program_fails_with_a_diff_and_the_command_that_accepts_it() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.edit("cases/t/a.yaml", "'then'", "'later'");
    let failed = suite.run("check --on node20").exits(1).says("FAIL cases/t/a.yaml");
    let failed = failed.says("the program has changed").says("- then").says("+ later");
    let command =
        failed.stdout.lines().find_map(|line| line.trim().strip_prefix("to accept: ")).unwrap();
    suite.shell(command).exits(0);
    suite.run("check --on node20").exits(0);
    suite.run("check --on ref:chrome").exits(1).says("differs from the one in expected/t/a.yaml");
}

#[test]
fn a_wrong_holds_fails_and_blessing_cannot_erase_it() {
    let suite = Sandbox::blessed(AWAIT, &CLAIM.replace("node10: never", "node10: sometimes"));
    suite.run("bless --resample --on ref:node10").exits(0).says("`holds` is wrong");
    suite.run("check --on ref:node10").exits(1).says("it says sometimes, but the truth is never");
}

#[test]
fn a_missing_file_or_entry_fails_unless_unblessed_runtimes_are_allowed() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.run("check --on ref:node22").exits(1).says("its entry is missing");
    suite.run("check --on ref:node22 --unblessed").exits(0);
    std::fs::remove_file(suite.path("expected/t/a.yaml")).unwrap();
    suite.run("check --on ref:node20").exits(1).says("expected/t/a.yaml is missing");
}

#[test]
fn a_stale_file_fails_even_if_the_outputs_are_the_same() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.edit("cases/t/a.yaml", "(async", "/* new */ (async");
    suite.run("check --on ref:node20").exits(1).says("expected/t/a.yaml is stale");
}

#[test]
fn a_set_that_was_widened_by_hand_fails() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.edit("expected/t/a.yaml", "  outputs:\n", "  outputs:\n  - lines: [anything]\n");
    suite.run("check --on ref:node20").exits(1).says("expected, but gone").says("- anything");
}

#[test]
fn an_orphaned_file_fails_until_it_is_blessed_away() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("expected/t/gone.yaml", suite.read("expected/t/a.yaml"));
    suite.run("check --on ref:node20").exits(1).says("expected/t/gone.yaml is orphaned");
    suite.run("bless --on ref:node20").exits(0).says("removed expected/t/gone.yaml");
    suite.run("check --on ref:node20").exits(0);
}

#[test]
fn node_20_under_the_name_of_node_10_is_refused() {
    let mut suite = Sandbox::blessed(AWAIT, "");
    suite.set("LOOPDIFF_NODE10", node(20));
    suite.run("check --on node10").exits(2).says("LOOPDIFF_NODE10").says("20.");
}

#[test]
fn node_20_that_claims_to_be_node_10_prints_the_impossible_and_cannot_be_blessed() {
    let mut suite = Sandbox::blessed(AWAIT, "");
    suite.wrap_node(
        10,
        &format!("case \"$*\" in *case.js*) exec '{}' \"$@\";; esac", node(20).display()),
    );
    let before = suite.files();
    suite
        .run("check --on node10 --isolation spawn")
        .exits(1)
        .says("node10: printed an output that is impossible");
    suite.run("bless --on node10 --isolation spawn --resample").exits(1).says("REFUSED");
    assert_eq!(suite.files(), before);
}

#[test]
fn a_flipped_rule_fails_against_both_the_file_and_the_real_runtime() {
    let suite = Sandbox::blessed(AWAIT, "");
    let failed = suite.run("check --on node20 --flip await-native").exits(1);
    failed
        .says("ref:node20: its set of outputs differs")
        .says("node20: printed an output that is impossible");
    suite.run("check --flip await-nativ").exits(2).says("did you mean `await-native`");
}

#[test]
fn a_race_passes_whichever_way_it_goes() {
    let suite = Sandbox::blessed(RACE, "hosts: node");
    let case = suite.run("check --on node20 --repeat 50 --format json").exits(0).first_case();
    let counts = case["runtimes"]["node20"]["outputs"].as_array().unwrap().iter();
    assert_eq!(counts.map(|seen| seen["count"].as_u64().unwrap()).sum::<u64>(), 50);
    assert_eq!(case["groups"][0]["outputs"].as_array().unwrap().len(), 2);
}

#[test]
fn a_missing_runtime_matters_only_if_a_case_needs_it() {
    let mut suite = Sandbox::blessed(AWAIT, "hosts: node");
    suite.set("LOOPDIFF_CHROME", "/nowhere/chrome");
    let case = suite.run("check --on ref:node20,chrome --format json").exits(0).first_case();
    assert_eq!(case["runtimes"]["chrome"], json!({"skipped": "the case needs Node"}));
    suite.run("check --on node99").exits(2).says("loopdiff runtimes install node99");
}

#[test]
fn checking_nothing_is_an_error() {
    Sandbox::new().run("check").exits(2).says("there are no cases");
    let suite = Sandbox::blessed("console.log(Math.random() < 2)", "hosts: node");
    suite.run("check t/a nonesuch").exits(2).says("no case matches `nonesuch`");
    suite.run("check --on ref:chrome").exits(2).says("no selected case runs on ref:chrome");
    suite.run("check --on ref:node20").exits(2).says("nothing was checked");
    suite.run("check --shard 2/2").exits(2).says("no case is selected");
    suite.run("check --on chorme").exits(2).says("did you mean `chrome`");
}

#[test]
fn a_path_selects_one_case_from_any_folder_of_the_suite() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("cases/t/a-too.yaml", case(AWAIT, ""));
    suite.shell("cd cases/t && loopdiff check a.yaml --on ref:node20").exits(0).says("1 case");
    suite.run("check t/a --on ref:node20").exits(1).says("2 cases");
}

#[test]
fn a_large_suite_is_summed_up_by_cause() {
    let suite = Sandbox::new();
    for index in 0..40 {
        suite.write(
            &format!("cases/t/await-{index:02}.yaml"),
            case(AWAIT, if index == 0 { CLAIM } else { "" }),
        );
    }
    suite.run(&format!("bless --on {REFERENCES}")).exits(0);
    insta::assert_snapshot!(suite.run(&format!("check --on {REFERENCES}")).exits(0).stdout);
}

#[test]
fn the_built_in_corpus_needs_no_checkout() {
    let ran =
        Sandbox::new().run("check --builtin timers-batching-pinned --on ref:node10,ref:node20");
    ran.exits(0).says("timer-drain");
}
