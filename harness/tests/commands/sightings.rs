//! `explain`'s answers to "can this happen?" and "why did it stop?".

use crate::sandbox::{AWAIT, RACE, Ran, Sandbox};

fn saw(code: &str, lines: &str, on: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.js", code)
        .write("saw.txt", lines)
        .run(&format!("explain a.js --saw saw.txt --on {on}"))
}

#[test]
fn an_output_gets_a_schedule_or_the_line_and_rule_in_its_way() {
    insta::assert_snapshot!(saw(AWAIT, "then\nresumed\n", "ref:node10,ref:node20").exits(1).stdout);
    let far_apart =
        "setTimeout(() => console.log('long'), 300); setTimeout(() => console.log('short'), 100);";
    saw(far_apart, "long\nshort", "ref:node20").exits(0).says("if the process stalls for 19");
    saw(RACE, "timeout", "ref:node20")
        .exits(1)
        .says("does not end after these lines. There comes “immediate”");
}

#[test]
fn lines_are_read_as_people_paste_them() {
    for pasted in [
        "\u{feff}immediate\r\ntimeout\r\n\r\n",
        "\n  immediate \n\n  timeout",
        "\x1b[33mimmediate\x1b[0m\ntimeout\n[exit 0]\n",
    ] {
        saw(RACE, pasted, "ref:node20").exits(0);
    }
    saw(RACE, "immediate\ntimeout\n[exit 3]", "ref:node20")
        .exits(1)
        .says("does not end in that way");
    saw("console.log(' a\\n'); process.exitCode = 3", " a\n\n", "ref:node20").exits(0);
}

#[test]
fn the_real_runtime_answers_where_the_reference_does_not() {
    let zips = "for (const name of 'ab') require('zlib').gzip('text', () => console.log(name));";
    saw(zips, "b\na", "node20").exits(0).says("can print this").says("poll");
    saw(zips, "a\na", "node20").exits(1).says("cannot print this").says("Line 2");
    saw("console.log(Math.random() < 2)", "true", "chrome").exits(0).says("a plain run did");
    saw("console.log(Math.random() < 2)", "false", "chrome").exits(1).says("undecided");
}

#[test]
fn an_explanation_ends_with_what_never_ran() {
    let code =
        "setTimeout(() => {}, 50).unref();\n(async () => {\n  await new Promise(() => {});\n})();";
    let sandbox = Sandbox::new();
    let ran = sandbox.write("a.js", code).run("explain a.js --on ref:node20").exits(0);
    ran.says("Never ran: line 3: await").says("Never ran: line 1: setTimeout");
}
