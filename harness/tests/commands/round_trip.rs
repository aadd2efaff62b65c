//! Whatever is written can be read back.

use loopdiff::internals::case::Case;
use loopdiff::internals::expected::{Entry, Expected, Key, Origin};
use loopdiff::internals::file::Text;
use loopdiff::internals::output::{Libuv, Output, Stop};
use loopdiff::internals::program::Program;
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;

fn text(content: &str) -> Text<'static> {
    Text::read_from("a.yaml".as_ref(), content.as_bytes()).unwrap()
}

/// Text that YAML could take for something else.
fn awkward() -> impl Strategy<Value = String> {
    let pieces = [
        "", " ", "\t", "\r", "\0", "\x1b[1m", "\u{85}", "\u{2028}", "\u{feff}", "---", "...", "#",
        ": ", "- ", "null", "~", "010", "1.0", "no", "'", "\"", "\\", "*a", "&a", "|", "[", "{",
        "A", "微", "🙂",
    ];
    prop_oneof![vec(select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat()), ".{0,6}"]
}

fn output() -> impl Strategy<Value = Output> {
    let stop = select(vec![None, None, Some(Stop::Timeout), Some(Stop::OutputLimit)]);
    (vec(awkward(), 0..3), -1..2, stop).prop_map(|(lines, code, stop)| match stop {
        Some(why) => Output::stopped(lines, why),
        None => Output::exited(lines, code),
    })
}

fn key() -> impl Strategy<Value = Key> {
    let name = select(vec!["node10", "node20", "chrome", "mine", "null"]);
    (name, proptest::option::of(0..60u32))
        .prop_map(|(name, libuv)| Key::of(&name.parse().unwrap()).on_libuv(libuv.map(Libuv)))
}

/// A file in which runtimes often share a set, and differ in what they have seen of it.
fn expected() -> impl Strategy<Value = Expected> {
    let origin = select(vec![
        Origin::Reference,
        Origin::Explored,
        Origin::Calm,
        Origin::Case,
        Origin::Samples,
    ]);
    let choices = btree_map(key(), (0..2usize, origin, 0..3usize), 0..5);
    ("[0-9a-f]{12}", vec(btree_set(output(), 1..4), 2), choices).prop_map(
        |(program, sets, choices)| {
            let entry = |(set, origin, seen): (usize, Origin, usize)| Entry {
                origin,
                slow: Vec::new(),
                older_program: (seen == 2).then(|| "0123456789ab".into()),
                outputs: sets[set].iter().cloned().collect(),
                seen: BTreeSet::from_iter(sets[set].iter().take(seen).cloned()),
            };
            Expected {
                program,
                entries: choices.into_iter().map(|(key, choice)| (key, entry(choice))).collect(),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 500, ..Default::default() })]

    #[test]
    fn an_expected_file_reads_back_equal(expected in expected()) {
        let written = expected.to_yaml();
        prop_assert_eq!(Expected::from_yaml(text(&written)).unwrap(), expected, "{}", written);
    }

    #[test]
    fn a_case_keeps_its_code(indent in "[ \t\n]{0,2}", lines in vec(awkward(), 0..4), title in awkward()) {
        let escaped = lines.join("\n").replace("*/", "");
        let case = Case { title: format!("a{title}a"), ..Case::new("a.yaml", Program::script(format!("{indent}/*{escaped} */\n"))) };
        let read = Case::from_yaml(text(&case.to_yaml())).unwrap();
        prop_assert_eq!((read.title, read.program.code), (case.title, case.program.code));
    }
}
