//! Input past a limit is refused, under a cap on memory and on processor time.

use crate::sandbox::{Ran, Sandbox};
use loopdiff::internals::file::MAX_FILE_BYTES;

fn run_capped(name: &str, content: impl AsRef<[u8]>) -> Ran {
    let command = format!("ulimit -d 1000000; ulimit -t 60; loopdiff run {name} --on ref:node20");
    Sandbox::new().write(name, content).shell(&command)
}

#[test]
fn a_file_or_a_stream_that_is_too_large_is_refused() {
    run_capped("a.js", vec![b' '; MAX_FILE_BYTES + 1]).exits(2).says("limit of 16 MB");
    Sandbox::new().shell("ulimit -d 1000000; yes | loopdiff run -").exits(2).says("limit of 16 MB");
}

#[test]
fn deep_yaml_is_refused() {
    for nested in
        ["[".repeat(1_000_000), "{a: ".repeat(200_000), format!("\n{}", "- ".repeat(500_000))]
    {
        run_capped("a.yaml", format!("title: a\nclaims: {nested}"))
            .exits(2)
            .says("nested deeper than the limit");
    }
}

#[test]
fn aliases_work_until_they_expand_too_far() {
    let claims = "claims:\n- {says: a, prints: &lines [a]}\n- {says: b, prints: *lines}";
    run_capped("a.yaml", format!("title: a\ncode: console.log('a')\n{claims}"))
        .exits(0)
        .says("b  true on");

    let doubling: String =
        (1..40).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    run_capped("a.yaml", format!("k0: &a0 x\n{doubling}")).exits(2).says("aliases expand");
    let wide =
        format!("title: &a {}\ncode: x\nmask: [{}]", "x".repeat(100_000), "*a,".repeat(100_000));
    run_capped("a.yaml", wide).exits(2).says("aliases expand");
}

#[test]
fn deep_javascript_overflows_no_stack() {
    for code in ["(".repeat(500_000), "!".repeat(500_000), "a=>".repeat(200_000)] {
        run_capped("a.yaml", format!("title: a\ncode: |\n  {code}x"))
            .exits(2)
            .says("a.yaml:3")
            .says("nests more than");
        run_capped("a.js", code + "x").exits(0).says("nests more than");
    }
}
