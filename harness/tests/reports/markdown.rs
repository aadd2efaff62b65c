use crate::fixture::{self, HOSTILE, HOSTILE_SHOWN};
use loopdiff::internals::report::Format;
use loopdiff::internals::results::Results;
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// The document's elements without their text, and its text without the elements.
fn parsed(results: &Results) -> (Vec<String>, String) {
    let markdown = fixture::render(results, Format::Markdown);
    let github = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let (mut structure, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(&markdown, github) {
        match event {
            Event::Text(part) => text += &part,
            Event::Start(Tag::Table(_)) => structure.push("table".into()),
            other => structure.push(format!("{other:?}")),
        }
    }
    (structure, text)
}

#[test]
fn one_program_reads_as_a_bug_report() {
    let results = fixture::of_cases(false, vec![fixture::batching()]);
    insta::assert_snapshot!(fixture::render(&results, Format::Markdown));
}

#[test]
fn a_failed_check_reads_as_a_summary() {
    insta::assert_snapshot!(fixture::render(&fixture::everything("sample"), Format::Markdown));
}

#[test]
fn hostile_text_is_shown_wherever_plain_text_would_be() {
    let (plain_structure, plain_text) = parsed(&fixture::everything("PLAIN"));
    let (structure, text) = parsed(&fixture::everything(HOSTILE));
    assert_eq!(structure, plain_structure);
    assert_eq!(text.matches(HOSTILE_SHOWN).count(), plain_text.matches("PLAIN").count());
}

#[test]
fn a_long_section_is_cut_and_says_so() {
    let results = fixture::of_cases(true, vec![fixture::batching(); 203]);
    let markdown = fixture::render(&results, Format::Markdown);
    let shown = markdown.matches("</details>").count();
    assert!(shown > 100 && markdown.contains(&format!("and {} more", 203 - shown)));
}

#[test]
fn the_largest_report_fits_into_a_summary_on_github() {
    for (text, copies) in [("*".repeat(60_000), 4), ("line\n".repeat(200), 210)] {
        let mut results = fixture::everything(&text);
        let (failing, changes) = (results.cases[2].clone(), results.changes.take().unwrap());
        results.cases.extend(vec![failing; copies]);
        results.changes = Some(vec![changes[0].clone(); copies]);
        for checked in [true, false] {
            let markdown =
                fixture::render(&Results { checked, ..results.clone() }, Format::Markdown);
            assert!(markdown.len() < 1 << 20, "{} bytes", markdown.len());
            assert!(markdown.contains("Nearest expected") && markdown.contains("### Claims"));
        }
    }
}

#[test]
fn an_upgrade_known_failures_and_an_undecided_case_are_told_as_such() {
    let all = [fixture::upgrade(), fixture::known_failures(), fixture::green()];
    insta::assert_snapshot!(
        all.map(|results| fixture::render(&results, Format::Markdown)).join("\n")
    );
}

#[test]
fn a_long_output_is_cut_and_says_so() {
    let markdown = fixture::render(&fixture::flood(), Format::Markdown);
    assert!(markdown.contains("line 500\n[and 2 more lines]\n```"));
}

proptest! {
    #![proptest_config(fixture::seeded())]

    #[test]
    fn no_text_changes_the_structure(text in fixture::awkward_text(), checked: bool) {
        let structure = |text| parsed(&Results { checked, ..fixture::everything(text) }).0;
        prop_assert_eq!(structure(&text), structure("plain"));
    }
}
