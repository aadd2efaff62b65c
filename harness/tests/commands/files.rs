//! Files as people save them read like clean ones, and bad ones get file, line and the likely fix.

use crate::sandbox::{AWAIT, REFERENCES, Sandbox, case};
use serde_json::{Value, json};

const CLEAN: &str = "title: 事件循环
hosts: [node]
claims:
  - says: It counts
    about: [node20]
    prints: ['1', '010', '1.0', 'no', 'null', 微任务]
    holds: {node20: always}
code: |
  for (const line of `1
  010`.split('\\n').concat('1.0', 'no', 'null', '微任务')) console.log(line);
";

fn result_of(name: &str, content: &str) -> Value {
    let ran = Sandbox::new()
        .write(name, content)
        .run(&format!("run '{name}' --on ref:node20 --format json"));
    let mut case = ran.exits(0).first_case();
    case["path"].take();
    case
}

#[test]
fn every_way_of_saving_a_case_gives_one_result() {
    let clean = result_of("a.yaml", CLEAN);
    assert_eq!(clean["claims"][0]["holds"], json!({"ref:node20": "always"}));
    let replaced = |old: &str, new: &str| {
        assert!(CLEAN.contains(old), "{old}");
        CLEAN.replace(old, new)
    };
    for variant in [
        format!("\u{feff}{CLEAN}"),
        format!("\u{feff}---\n{CLEAN}---\n").replace('\n', "\r\n"),
        format!("# A remark\n\n---\n{CLEAN}...\n\n"),
        format!("{CLEAN}\n\n"),
        CLEAN.trim_end().into(),
        replaced("\n", "\r"),
        replaced("[node]", "Node"),
        replaced("[node20]", "node 20"),
        replaced("[node20]", "[Node]"),
        replaced("{node20: always}", "{Node 20: Always}"),
        replaced("{node20: always}", "always"),
        replaced("'1', '010', '1.0', 'no', 'null'", "1, 010, 1.0, no, null"),
        replaced(
            "['1', '010', '1.0', 'no', 'null', 微任务]",
            "|\n      1\n      010\n      1.0\n      no\n      null\n      微任务",
        ),
        replaced("title:", "Title:").replace("says:", "SAYS:"),
    ] {
        assert_eq!(result_of("a.yaml", &variant), clean, "{variant}");
    }
    for name in ["a.yml", "a.YAML", "my cases/a.yaml"] {
        assert_eq!(result_of(name, CLEAN), clean, "{name}");
    }
}

#[test]
fn a_suite_that_was_checked_out_with_windows_line_ends_still_passes() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("loopdiff.yaml", format!("On: {REFERENCES}\n"));
    for name in ["cases/t/a.yaml", "expected/t/a.yaml", "loopdiff.yaml"] {
        suite.write(name, format!("\u{feff}{}", suite.read(name).replace('\n', "\r\n")));
    }
    std::fs::rename(suite.path("cases/t/a.yaml"), suite.path("cases/t/a.yml")).unwrap();
    suite.run("check").exits(0).says("ref:node20, ref:chrome");
}

#[test]
fn one_run_reports_every_bad_file_with_its_line_and_fix() {
    let claim = |keys: &str| {
        format!("title: a\ncode: b\nhosts: node\nclaims:\n- says: c\n  prints: []\n  {keys}\n")
            .into_bytes()
    };
    let utf16 = "\u{feff}title: a".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bad: Vec<(Vec<u8>, usize, &str)> = vec![
        (b"code: x\ntitel: a".into(), 2, "did you mean `title`?"),
        (b"title: a\ncode: |\n\tx()".into(), 3, "indent with spaces"),
        (b"title: a\ncode: x\nTitle: b".into(), 3, "duplicate key `Title`, first on line 1"),
        (b"title: a\ncode: x\n---\ntitle: b".into(), 3, "a second YAML document"),
        (b"title: a\ncode: |\n  a();\n  b(;\n".into(), 4, "add `syntax-error: true`"),
        (b"title: a\ncode: log({a: 1})".into(), 2, "as in `code: |`"),
        (b"title: a\ncode:\n".into(), 2, "`code` is empty"),
        (b"title: a\n".into(), 1, "missing field `code`"),
        (b"".into(), 1, "missing field `title`"),
        (b"title: a\ncode: x\nmodule: yes".into(), 3, "write true or false"),
        (b"title: a\ncode: x\nhosts: [nod]".into(), 3, "use node or browser"),
        (b"title: a\ncode: x\nhosts: []".into(), 3, "the list is empty"),
        (b"title: a\ncode: x\nmask: ['(']".into(), 3, "bad regular expression"),
        (b"title: a\ncode: x\noutputs: []".into(), 3, "allows no output"),
        (b"code: x\ntitle: caf\xe9".into(), 2, "save it as UTF-8"),
        ("title:\u{a0}a\ncode: x".into(), 1, "no-break"),
        ("code: x\ntitle：事件\n".into(), 2, "wide colon"),
        (b"```yaml\ntitle: a\ncode: x\n```".into(), 1, "Markdown fence"),
        (utf16, 1, "save it as UTF-8"),
        (claim("holds: {node20: alway}"), 7, "not one of always"),
        (claim("holds: {nod20: always}"), 7, "unknown runtime `nod20`"),
        (claim("holds: {node20: always, node 20: never}"), 7, "duplicate key `node20`"),
        (claim("holds: {chrome: always}"), 7, "never runs on chrome"),
    ];
    let suite = Sandbox::new();
    for (index, (content, ..)) in bad.iter().enumerate() {
        suite.write(&format!("cases/{index}.yaml"), content);
    }
    let ran = suite.run("check").exits(2).says(&format!("{} files cannot be used", bad.len()));
    for (index, (_, line, fix)) in bad.iter().enumerate() {
        let place = format!("{index}.yaml:{line}: ");
        let mut reports = ran.stderr.split("cases/");
        assert!(
            reports.any(|report| report.starts_with(&place) && report.contains(fix)),
            "{place}{fix}\n{}",
            ran.stderr
        );
    }
}

#[test]
fn two_cases_cannot_share_a_name() {
    let suite = Sandbox::blessed(AWAIT, "");
    suite.write("cases/u/A.yml", case(AWAIT, ""));
    suite
        .run("check")
        .exits(2)
        .says("cases/u/A.yml: duplicate case name `A`: cases/t/a.yaml has it too");
}

#[test]
fn a_case_may_mean_not_to_parse() {
    let case = result_of("a.yaml", "title: a\nsyntax-error: true\ncode: b(;");
    assert_eq!(
        case["groups"][0]["outputs"],
        json!([{"lines": ["Uncaught SyntaxError"], "exit": 1}])
    );
}

#[test]
fn a_broken_link_among_the_cases_is_named() {
    let ran = Sandbox::new().shell("mkdir cases && ln -s gone.yaml cases/a.yaml && loopdiff check");
    ran.exits(2).says("cases/a.yaml: it is a broken symbolic link to gone.yaml");
}
