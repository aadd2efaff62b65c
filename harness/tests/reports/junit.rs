use crate::fixture::{self, HOSTILE, HOSTILE_SHOWN};
use loopdiff::internals::report::Format;
use proptest::prelude::*;
use roxmltree::Document;

fn junit(text: &str) -> String {
    fixture::render(&fixture::everything(text), Format::Junit)
}

/// The names of the elements, and every attribute value and text.
fn parsed(xml: &str) -> (Vec<String>, String) {
    let document = Document::parse(xml).unwrap();
    let (mut elements, mut text) = (Vec::new(), String::new());
    for node in document.descendants() {
        if node.is_element() {
            elements.push(node.tag_name().name().to_string());
            text.extend(node.attributes().map(|attribute| attribute.value()));
        } else {
            text.extend(node.text());
        }
    }
    (elements, text)
}

#[test]
fn each_runtime_is_a_suite_and_every_finding_a_failure() {
    insta::assert_snapshot!(junit("sample"));
}

#[test]
fn a_divergence_alone_is_no_failure() {
    let results = fixture::of_cases(true, vec![fixture::batching()]);
    let (elements, text) = parsed(&fixture::render(&results, Format::Junit));
    assert_eq!(elements.iter().filter(|name| *name == "testcase").count(), 4);
    assert!(!elements.contains(&"failure".into()));
    assert!(text.contains("timer-drain"));
}

#[test]
fn hostile_text_is_shown_wherever_plain_text_would_be() {
    let (_, text) = parsed(&junit(HOSTILE));
    assert_eq!(text.matches(HOSTILE_SHOWN).count(), junit("PLAIN").matches("PLAIN").count());
}

proptest! {
    #![proptest_config(fixture::seeded())]

    #[test]
    fn no_text_changes_the_structure(text in fixture::awkward_text()) {
        prop_assert_eq!(parsed(&junit(&text)).0, parsed(&junit("plain")).0);
    }
}
