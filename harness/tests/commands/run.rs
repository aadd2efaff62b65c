//! `run`, and how text reaches a terminal.

use crate::sandbox::{AWAIT, RACE, REFERENCES, Sandbox};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

#[test]
fn json_holds_real_counts_beside_the_reference() {
    let results = Sandbox::with("a.js", AWAIT)
        .run("run a.js --on node10,chrome --repeat 2 --format json")
        .exits(0)
        .json();
    let case = &results["cases"][0];
    assert_eq!(
        [&results["format"], &case["name"], &case["path"]],
        [&json!(1), &json!("a"), &json!("a.js")]
    );
    assert_eq!(
        case["runtimes"]["node10"]["outputs"],
        json!([{"lines": ["then", "resumed"], "exit": 0, "count": 2}])
    );
    assert_eq!(
        case["runtimes"]["ref:chrome"],
        json!({"complete": true, "outputs": [{"lines": ["resumed", "then"], "exit": 0}]})
    );
    assert_eq!(case["divergences"][0]["kind"], "order");
    assert_eq!(case["divergences"][0]["overlap"], false);
}

#[test]
fn the_users_time_zone_reaches_neither_a_runtime_nor_the_reference() {
    let mut sandbox =
        Sandbox::with("a.js", "console.log(new Date(0).getHours(), +new Date(1970, 0));");
    sandbox.set("TZ", "JST-9");
    let results = sandbox.run("run a.js --on node20,chrome --format json").exits(0).json();
    for runtime in ["node20", "ref:node20", "chrome", "ref:chrome"] {
        assert_eq!(results["cases"][0]["runtimes"][runtime]["outputs"][0]["lines"], json!(["0 0"]));
    }
}

#[test]
fn equal_runtimes_share_a_column() {
    insta::assert_snapshot!(
        Sandbox::with("a.js", AWAIT).run(&format!("run a.js --on {REFERENCES}")).exits(0).stdout
    );
}

#[test]
fn the_references_answer_when_no_runtime_is_there() {
    let mut sandbox = Sandbox::with("a.js", AWAIT);
    for name in ["NODE10", "NODE20", "CHROME"] {
        sandbox.set(&format!("LOOPDIFF_{name}"), "/nowhere");
    }
    sandbox.run("run a.js").exits(0).says("ref:node20, ref:chrome").says("LOOPDIFF_CHROME");
    sandbox.run("run a.js --on node20").exits(2);
}

#[test]
fn a_race_is_forked_only_where_its_odds_do_not_matter() {
    let forked = |suite: &Sandbox, command: &str| {
        let case =
            suite.run(&format!("{command} --on node20 --repeat 1 --format json")).first_case();
        case["runtimes"]["node20"]["forked"] == true
    };
    let (steady, racy) = (Sandbox::blessed(AWAIT, ""), Sandbox::blessed(RACE, ""));
    assert!(forked(&steady, "run cases/t/a.yaml") && forked(&racy, "check"));
    assert!(!forked(&racy, "run cases/t/a.yaml") && !forked(&racy, "report"));
    assert!(!forked(&steady, "check --isolation spawn"));
    assert!(!forked(&Sandbox::with("a.js", "Math.random()"), "run a.js"));
}

#[test]
fn unanimous_wants_agreement_and_no_crash() {
    let sandbox = Sandbox::with("a.js", AWAIT);
    sandbox.run("run a.js --unanimous --on ref:node20,ref:chrome").exits(0);
    sandbox.run("run a.js --unanimous --on ref:node10,ref:chrome").exits(1);
    sandbox.run("run -e 'throw 1' --unanimous --on ref:node10,ref:node20").exits(1);
    sandbox.run("run -e 'throw 1' --unanimous --on ref:chrome").exits(1);
}

#[test]
fn programs_come_from_files_standard_input_or_the_command_line() {
    let sandbox =
        Sandbox::with("a.js", "\u{feff}#!/usr/bin/env node\r\nconsole.log(typeof this);\r\n");
    sandbox.write("my module.MJS", "console.log(typeof this)");
    let printed = |command: &str| {
        let ran =
            sandbox.shell(&format!("{command} --on node20 --repeat 1 --format json")).exits(0);
        let runtimes = ran.first_case()["runtimes"].take();
        assert_eq!(
            runtimes["node20"]["outputs"][0]["lines"],
            runtimes["ref:node20"]["outputs"][0]["lines"]
        );
        runtimes["node20"]["outputs"][0]["lines"].clone()
    };
    assert_eq!(printed("loopdiff run a.js"), json!(["object"]));
    assert_eq!(printed("loopdiff run - < a.js"), json!(["object"]));
    assert_eq!(printed("loopdiff run 'my module.MJS'"), json!(["undefined"]));
    assert_eq!(
        printed("loopdiff run --module -e 'console.log(typeof this)'"),
        json!(["undefined"])
    );
    assert_eq!(printed("loopdiff run -e '(' --syntax-error"), json!(["Uncaught SyntaxError"]));
    sandbox.run("run nonesuch.js a.js other.js").exits(2).says("nonesuch.js").says("other.js");
}

#[test]
fn an_endless_program_costs_one_time_limit_and_keeps_its_lines() {
    let ran = Sandbox::with("a.js", "console.log('so far'); for (;;);")
        .run("run a.js --on node20 --timeout 3s --format json");
    let case = ran.exits(0).first_case();
    let stopped = json!([{"lines": ["so far"], "exit": null, "stopped": "timeout", "count": 1}]);
    assert_eq!(case["runtimes"]["node20"]["outputs"], stopped);
}

#[test]
fn escapes_in_a_title_or_an_output_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "title: \"\\e]0;x\\a\"\ncode: console.log('\\x1b[2J\\0')");
    let ran = sandbox.run("run a.yaml --on ref:node20 --color always").exits(0);
    ran.says(r"\x1b]0;x\x07")
        .says(r"\x1b[2J\x00")
        .never_says("\x1b[2J")
        .never_says("\x1b]")
        .never_says("\0");
    sandbox.write("b.yaml", "title: \x1b[2J\ncode: x");
    sandbox.run("check --builtin '\x1b[2J' --color always").exits(2).never_says("\x1b[2J");
    sandbox.run("run b.yaml --color always").exits(2).never_says("\x1b[2J");
}

#[test]
fn chinese_lines_up_in_columns() {
    let script = Sandbox::with("a.js", &AWAIT.replace("'then'", "'微任务先执行了'"));
    let ran = script.run("run a.js --on ref:node10,ref:node20").exits(0);
    let second_column = |text: &str| {
        let rows = ran.stdout.lines().filter_map(|line| line.strip_suffix(text));
        rows.map(UnicodeWidthStr::width).max().unwrap()
    };
    assert_eq!(["ref:node20", "resumed", "微任务先执行了"].map(second_column), [19; 3]);
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let sandbox = Sandbox::with("a.js", AWAIT);
    let is_coloured = |command: &str| {
        sandbox
            .shell(&format!("{command} run a.js --on ref:node20"))
            .exits(0)
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured("loopdiff"));
    assert!(is_coloured("export CLICOLOR_FORCE=1; loopdiff"));
    assert!(!is_coloured("export CLICOLOR_FORCE=1 NO_COLOR=1; loopdiff"));
    assert!(is_coloured("export NO_COLOR=1; loopdiff --color always"));
}

#[test]
fn a_large_set_starts_with_the_lines_that_race() {
    let calls =
        ["a", "b", "c", "d"].map(|name| format!("fs.stat('.', () => console.log('{name}'));\n"));
    let code = format!("const fs = require('fs');\n{}console.log('first');", calls.concat());
    let ran = Sandbox::with("a.js", &code).run("run a.js --on ref:node20").exits(0);
    let (races, _) = ran.stdout.split_once("\n  first").unwrap();
    assert!(
        races.contains("because either piece of I/O may finish first:\n    any two of a (line 2: "),
        "{races}"
    );
}
