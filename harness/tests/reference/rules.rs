//! Each named rule is pinned by a case, and documented.

use crate::support::{DEFAULT_RUNTIMES, case, profile};
use include_dir::{Dir, include_dir};
use loopdiff::internals::explain::{self, Sighting};
use loopdiff::internals::output::{Build, Host, Libuv, Output, Product, Version, same_set};
use loopdiff::internals::reference::{self, NODE_RELEASES, Profile, Rule, Since};
use rayon::prelude::*;
use std::{fmt::Write, fs};

fn node(release: Version, libuv: Option<Libuv>) -> Option<Profile> {
    Profile::of(Build { product: Product::node(release.0), version: Some(release), libuv }).ok()
}

fn set(rule: &Rule, profile: &Profile) -> Option<Vec<Output>> {
    reference::ordinary(&case(rule.case).case.program, profile).ok()?.complete_set()
}

/// The profiles on which a rule's case runs, those of the corpus first.
fn profiles(rule: &Rule) -> impl Iterator<Item = Profile> {
    let others = NODE_RELEASES.into_iter().filter_map(|(_, newest)| node(newest, None));
    DEFAULT_RUNTIMES.map(profile).into_iter().chain(others).filter(|profile| {
        let host = profile.target.host();
        case(rule.case).case.hosts.contains(&host) && (rule.in_pages || host == Host::Node)
    })
}

/// A profile, and an ordinary output that the rule's case has only once the rule is flipped.
fn flipped_output(rule: &Rule) -> Option<(Profile, Output)> {
    profiles(rule).find_map(|profile| {
        let own = set(rule, &profile)?;
        let mut outputs = rule.flipped(profile).filter_map(|flipped| set(rule, &flipped)).flatten();
        Some((profile, outputs.find(|output| !own.contains(output))?))
    })
}

fn each_rule(fault: impl Fn(&Rule) -> Option<String> + Sync) {
    let rules = Vec::from_iter(Rule::all());
    let faults: Vec<_> = rules
        .par_iter()
        .filter_map(|rule| Some(format!("{}: {}", rule.name, fault(rule)?)))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn flipping_any_rule_changes_its_case() {
    each_rule(|rule| {
        let changes = |profile| {
            let own = set(rule, &profile)?;
            rule.flipped(profile)
                .filter_map(|flipped| set(rule, &flipped))
                .find(|other| !same_set(&own, other))
        };
        profiles(rule).find_map(changes).is_none().then(|| "no flip shows".into())
    });
}

#[test]
fn the_output_of_a_flipped_rule_names_it() {
    each_rule(|rule| {
        let program = &case(rule.case).case.program;
        // A flip that only takes outputs away is seen from its other side.
        let (profile, output) = flipped_output(rule)
            .or_else(|| {
                let own = profiles(rule).next()?;
                let outputs = set(rule, &own)?;
                rule.flipped(own).find_map(|flipped| {
                    let fewer = set(rule, &flipped)?;
                    Some((flipped, outputs.iter().find(|output| !fewer.contains(output))?.clone()))
                })
            })
            .unwrap_or_else(|| panic!("no flip of {} shows", rule.name));
        let named = match explain::saw(program, &profile, &output) {
            Ok(Sighting::Impossible(objection)) => objection.rules,
            _ => explain::rules_that_allow(program, &profile, &output),
        };
        (!named.iter().any(|found| found.rule == rule.name)).then(|| format!("{named:?}"))
    });
}

/// The last release of each minor version that has a profile.
fn releases() -> impl Iterator<Item = Version> {
    NODE_RELEASES.into_iter().flat_map(|(oldest, newest)| {
        (oldest.1..newest.1).map(move |minor| Version(oldest.0, minor, 99)).chain([newest])
    })
}

#[test]
fn every_release_answers_for_timers_ticks_and_promises() {
    let program = crate::support::script(
        "setTimeout(log, 9, 'c'); Promise.resolve('b').then(log); process.nextTick(log, 'a');",
    );
    for release in releases() {
        let set = reference::ordinary(&program, &node(release, None).unwrap());
        let lines = set.map(|set| set.outputs[0].output.lines.concat()).map_err(|why| why.0);
        assert_eq!(lines, Ok("abc".into()), "{release}");
    }
}

/// The nearest profiles on either side of a boundary, under which the rule's case is answered.
fn sides(rule: &Rule, since: Since) -> Option<[Profile; 2]> {
    let (after, before): (Vec<_>, Vec<_>) = releases()
        .filter_map(|release| node(release, None))
        .partition(|profile| since.includes(profile.target));
    let is_answered = |profile: &Profile| set(rule, profile).is_some();
    Some([before.into_iter().rfind(is_answered)?, after.into_iter().find(is_answered)?])
}

/// `ci/runtimes` checks the same cases on real releases, which makes these differences real.
#[test]
fn a_rule_shows_in_its_case_at_each_of_its_boundaries() {
    each_rule(|rule| {
        let is_hidden = |&&since: &&Since| {
            sides(rule, since).is_none_or(|[before, after]| {
                let shows = |own: &Profile, other| {
                    set(rule, own)
                        .zip(set(rule, &rule.copied(*own, other)))
                        .is_none_or(|(a, b)| !same_set(&a, &b))
                };
                !shows(&before, &after) && !shows(&after, &before)
            })
        };
        let hidden: Vec<_> = rule.changes.iter().filter(is_hidden).collect();
        (!hidden.is_empty()).then(|| format!("{hidden:?}"))
    });
}

#[test]
fn only_the_wording_of_the_glue_knows_the_version() {
    static GLUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/js/reference");
    let mut folders = vec![&GLUE];
    let mut knowing = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let files =
            folder.files().filter(|file| file.contents_utf8().unwrap().contains("host.major"));
        knowing.extend(files.map(|file| file.path().to_str().unwrap()));
    }
    knowing.sort_unstable();
    assert_eq!(knowing, ["lib/assert.js", "lib/errors.js", "lib/json-parse.js", "lib/wording.js"]);
}

#[test]
fn a_release_has_its_own_rules_or_no_profile() {
    let phase = |release| {
        Rule::named("module-entry-phase").unwrap().value(&node(release, None).unwrap()).label
    };
    let releases = [
        Version(22, 17, 1),
        Version(22, 18, 0),
        Version(23, 11, 1),
        Version(24, 2, 0),
        Version(24, 3, 0),
    ];
    assert_eq!(releases.map(phase), ["poll", "before the loop", "poll", "poll", "before the loop"]);
    assert_eq!(node(Version(20, 99, 0), None), Some(profile("node20")));

    let declined = |product, version| {
        Profile::of(Build { product, version: Some(version), libuv: None }).unwrap_err().0
    };
    assert!(declined(Product::node(14), Version(14, 2, 0)).contains("14.15.0"));
    assert!(declined(Product::Chrome, Version(131, 0, 0)).contains("Chrome 131"));

    let stat = crate::support::script("require('fs').stat('.', log);");
    let why = reference::ordinary(&stat, &node(Version(20, 9, 0), None).unwrap()).unwrap_err();
    assert!(why.0.contains("io_uring"), "{why}");
}

/// Such as `per list; from Node 11: per callback`.
fn values_on_node(rule: &Rule) -> String {
    let at =
        |release, libuv| Profile::new(reference::Target::Node { release, libuv: Libuv(libuv) });
    let mut text = rule.value(&at(Version(10, 0, 0), 0)).label.to_owned();
    for &since in rule.changes {
        let changed = match since {
            Since::Node(release) => at(release, 0),
            Since::Libuv(minor) => at(Version(10, 0, 0), minor),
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
        let on_node = values_on_node(rule);
        let on_chrome = if rule.in_pages { rule.value(&profile("chrome")).label } else { "" };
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

#[test]
fn ci_runs_the_oldest_and_the_newest_release_of_each_major() {
    let listed = include_str!("../../../ci/releases").lines().map(|major| {
        let releases: Vec<_> =
            major.split(' ').map(|release| Version::parse(release).unwrap()).collect();
        (releases[0], releases[releases.len() - 1])
    });
    assert_eq!(Vec::from_iter(listed), NODE_RELEASES);
}
