//! `bless` writes only what it must, and always whole files.

use crate::sandbox::{AWAIT, RACE, REFERENCES, Sandbox, case};

const UNMODELLED: &str = "console.log(Math.random() < 2)";
const COIN: &str = "console.log(Math.random() < 0.5 ? 'heads' : 'tails')";

#[test]
fn the_file_groups_equal_runtimes_and_marks_what_was_seen() {
    let suite = Sandbox::new();
    suite
        .write("cases/t/a.yaml", case(AWAIT, ""))
        .run("bless --on node10,node20,ref:chrome")
        .exits(0);
    insta::assert_snapshot!(suite.read("expected/t/a.yaml"));
}

#[test]
fn an_unchanged_suite_keeps_every_byte() {
    let suite = Sandbox::new();
    suite
        .write("cases/t/race.yaml", case(RACE, ""))
        .write("cases/t/sampled.yaml", case(UNMODELLED, ""));
    suite.run("bless --on node20").exits(0).says("2 files written");
    suite.edit("expected/t/race.yaml", "expect:", "# A remark.\nexpect:");
    let before = suite.files();
    suite.run("bless --on node20").exits(0).says("0 files written");
    suite.run("bless --on ref:node20").exits(0).says("0 files written");
    assert_eq!(suite.files(), before);
}

#[test]
fn the_entries_of_other_runtimes_are_kept() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.run("bless --on ref:node22 --resample").exits(0).says("1 file written");
    suite.run(&format!("check --on {REFERENCES},ref:node22")).exits(0);
}

#[test]
fn a_set_that_depends_on_libuv_gets_its_variants() {
    let suite = Sandbox::new();
    let cases = crate::sandbox::checkout().join("cases");
    let rules = loopdiff::internals::reference::Rule::all();
    let mut on_libuv = rules
        .filter(|rule| rule.changes.iter().any(|since| since.to_string().starts_with("libuv")));
    let name = format!("{}.yaml", on_libuv.next().unwrap().case);
    let mut found = walkdir::WalkDir::new(cases).into_iter().map(Result::unwrap);
    let source = found.find(|entry| entry.file_name() == name.as_str()).unwrap();
    suite.write("cases/t/a.yaml", std::fs::read(source.path()).unwrap());
    suite.run("bless --on ref:node20").exits(0);
    assert!(suite.read("expected/t/a.yaml").contains("node20 with libuv"));
    suite.run("check --on node20").exits(0);
}

#[test]
fn each_libuv_of_one_major_is_held_to_its_own_variant() {
    let releases = "ref:node20.1.0,ref:node20.3.0,ref:node20.4.0";
    Sandbox::new().run(&format!("check --builtin lifecycle --on {releases}")).exits(0);
}

#[test]
fn without_a_reference_the_recorded_output_is_the_judge() {
    let suite = Sandbox::new();
    suite.write("cases/t/a.yaml", case(UNMODELLED, "")).run("bless --on chrome").exits(0);
    suite.run("check --on chrome").exits(0);
    suite.edit("expected/t/a.yaml", "true", "false");
    suite.run("check --on chrome").exits(1).says("not among the expected ones");
    suite.run("bless --on chrome").exits(0).says("1 file written");
}

#[test]
fn a_varying_case_is_refused_until_it_lists_all_its_outputs() {
    let suite = Sandbox::new();
    suite
        .write("cases/t/a.yaml", case(COIN, ""))
        .run("bless --on chrome")
        .exits(1)
        .says("its output varies");
    suite
        .write("cases/t/a.yaml", case(COIN, "outputs: [[heads]]"))
        .run("bless --on chrome")
        .exits(1)
        .says("+ tails");
    assert!(!suite.path("expected").exists());
    suite
        .write("cases/t/a.yaml", case(COIN, "outputs: [[heads], [tails]]"))
        .run("bless --on chrome")
        .exits(0);
    suite.run("check --on chrome --repeat 10").exits(0);
}

#[test]
fn a_mask_hides_what_varies() {
    let suite = Sandbox::new();
    suite.write("cases/t/a.yaml", case("console.log('pid', process.pid)", r"mask: ['\d+']"));
    suite.run("bless --on node20 --repeat 3").exits(0);
    assert!(suite.read("expected/t/a.yaml").contains("pid #"));
}

#[test]
fn a_file_that_cannot_be_read_is_replaced_only_on_request() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.edit("expected/t/a.yaml", "expect:", "<<<<<<< ours\nexpect:");
    suite.run("bless --on ref:node20").exits(2).says("expected/t/a.yaml:").says("--resample");
    suite.run("bless --on ref:node20 --resample").exits(0);
    suite.run("check --on ref:node20").exits(0);
}

#[test]
fn a_file_that_blessing_did_not_write_is_not_deleted() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite
        .write("expected/notes.yaml", "mine: true")
        .run("bless --on ref:node20")
        .exits(1)
        .says("KEPT");
    assert_eq!(suite.read("expected/notes.yaml"), "mine: true");
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_leaves_the_old_file() {
    let suite = Sandbox::blessed(AWAIT, "");
    let before = suite.read("expected/t/a.yaml");
    // Past the limit on file size a write fails as on a full disk, or a signal kills the writer.
    let bless = "ulimit -c 0; ulimit -f 0; loopdiff bless --on ref:node22";
    suite
        .shell(&format!("trap '' XFSZ; {bless}"))
        .exits(2)
        .says("expected/t/a.yaml: cannot be written");
    suite.shell(bless).exits(128 + rustix::process::Signal::XFSZ.as_raw());
    assert_eq!(suite.read("expected/t/a.yaml"), before);
    suite.run("check --on ref:node20").exits(0);
}

#[test]
fn blessings_at_once_all_take_effect() {
    let suite = Sandbox::new();
    for index in 0..20 {
        suite.write(&format!("cases/t/a{index}.yaml"), case(AWAIT, ""));
    }
    std::thread::scope(|scope| {
        for name in REFERENCES.split(',') {
            let suite = &suite;
            scope.spawn(move || suite.run(&format!("bless --on {name}")).exits(0));
        }
    });
    suite.run(&format!("check --on {REFERENCES}")).exits(0);
}

#[test]
fn a_flipped_rule_and_the_built_in_corpus_cannot_be_blessed() {
    Sandbox::blessed(AWAIT, "").run("bless --flip await-native").exits(2);
    let empty = Sandbox::new();
    empty.run("bless --builtin --on ref:node20").exits(2).says("read-only");
    assert!(empty.files().is_empty());
}
