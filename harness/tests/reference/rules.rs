//! Each named rule is pinned by a case, and documented.

use crate::support::{DEFAULT_RUNTIMES, case, profile};
use loopdiff::internals::expected::Key;
use loopdiff::internals::output::{Build, Libuv, Product, RuntimeName, same_set};
use loopdiff::internals::reference::{self, NODE_MAJORS, Profile, Rule, Since};

use std::{fmt::Write, fs};

/// Whether `check` would fail the rule's case on a reference with this profile.
fn fails(rule: &Rule, runtime: &str, profile: &Profile) -> bool {
    let item = case(rule.case);

    let key =
        Key::of(&RuntimeName::Real(runtime.parse().unwrap())).on_libuv(profile.target.libuv());
    let Some(entry) = item.expected.as_ref().unwrap().entry(&key) else { return false };
    let Ok(prediction) = reference::ordinary(&item.case.program, profile) else { return false };
    !same_set(&entry.outputs, &prediction.set())
}

#[test]
fn flipping_any_rule_fails_its_case() {
    let is_pinned = |rule: &&Rule| {
        DEFAULT_RUNTIMES.into_iter().any(|runtime| {
            assert!(!fails(rule, runtime, &profile(runtime)), "{} fails unflipped", rule.case);
            rule.flipped(profile(runtime)).any(|flipped| fails(rule, runtime, &flipped))
        })
    };
    let loose: Vec<_> = Rule::all().filter(|rule| !is_pinned(rule)).map(|rule| rule.name).collect();
    assert!(loose.is_empty(), "no case pins {loose:?}");
}

/// Such as `10–11: per list; 12+: per callback`.
fn values_on_node(rule: &Rule) -> String {
    let node = |major, libuv| {
        Profile::of(Build { libuv: Some(Libuv(libuv)), ..Product::node(major).into() }).unwrap()
    };
    let first = *NODE_MAJORS.start();
    let mut text = rule.value(&node(first, 0)).label.to_owned();
    for &since in rule.changes {
        let changed = match since {
            Since::Node(major, _) => node(major, 0),
            Since::Libuv(minor) => node(first, minor),
        };
        write!(text, "; from {since}: {}", rule.value(&changed).label).unwrap();
    }
    text
}

#[test]
fn the_table_of_rules_is_that_of_the_code() {
    let mut table =
        "| Rule | Question | Node 10 and later | Chrome | Case |\n|---|---|---|---|---|\n"
            .to_owned();
    for rule in Rule::all() {
        let (on_node, on_chrome) = (values_on_node(rule), rule.value(&profile("chrome")).label);
        let link = format!("[{}](../cases/{}.yaml)", rule.case, case(rule.case).case.id());
        writeln!(table, "| `{}` | {} | {on_node} | {on_chrome} | {link} |", rule.name, rule.about)
            .unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    let page = fs::read_to_string(path).unwrap();
    let start = page.find("| Rule |").unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, [&page[..start], &table, &page[end..]].concat()).unwrap();
    } else {
        assert!(page[start..end] == table, "run `UPDATE_DOCS=1 cargo test --test reference table`");
    }
}
