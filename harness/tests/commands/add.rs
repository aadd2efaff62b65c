//! `add` and `init`: the two ways to start a case.

use crate::sandbox::{AWAIT, RACE, Sandbox};

#[test]
fn a_script_becomes_a_readable_blessed_case() {
    let suite = Sandbox::new();
    suite.write("a.js", "if (true) { \r\n\tconsole.log('a: b');\r\n}");
    suite.run("add a.js '计时器/my case' --on node20").exits(0);
    assert_eq!(
        suite.read("cases/计时器/my case.yaml"),
        "title: my case\ncode: |\n  if (true) { \n  \tconsole.log('a: b');\n  }\n"
    );
    suite.run("check --on node20").exits(0);
}

#[test]
fn a_host_that_lacks_an_api_is_left_out() {
    let suite = Sandbox::new();
    suite.write("a.js", RACE).run("add a.js race --on ref:node20,ref:chrome").exits(0);
    assert!(suite.read("cases/general/race.yaml").contains("hosts: node\n"));
}

#[test]
fn a_name_cannot_leave_its_folder_or_take_another_cases_place() {
    let suite = Sandbox::blessed(AWAIT, "");
    let before = suite.write("a.js", AWAIT).files();
    let absolute = suite.path("absolute").display().to_string();
    for name in ["../x", "t/../../x", &absolute, "..", "t//x", "t/", ".hidden", r"..\x", "", "a\nb"]
    {
        suite
            .run(&format!("add a.js '{name}' --on ref:node20"))
            .exits(2)
            .says("cannot be a case's name");
    }
    suite.run("add a.js other/A --on ref:node20").exits(2).says("already a case t/a");
    assert_eq!(suite.files(), before);
}

#[test]
fn nothing_is_written_for_a_broken_script_or_a_missing_runtime() {
    let suite = Sandbox::new();
    let before = suite.write("broken.js", "\n\nlet = = 1").write("a.js", AWAIT).files();
    suite.run("add broken.js x --on ref:node20").exits(2).says("broken.js:3");
    suite.run("add a.js x --on node99").exits(2);
    assert_eq!(suite.files(), before);
    suite.run("add broken.js x --on ref:node20 --syntax-error").exits(0);
}

#[test]
fn init_starts_a_suite_that_passes_and_overwrites_nothing() {
    let suite = Sandbox::new();
    suite.run("init --root suite").exits(0).says("wrote .github/workflows/loopdiff.yml");
    suite.run("check --root suite").exits(0).says("timer-drain");
    suite.edit("suite/loopdiff.yaml", "10s", "20s");
    let before = suite.files();
    suite.run("init --root suite").exits(0).says("kept suite/loopdiff.yaml");
    assert_eq!(suite.files(), before);
}
