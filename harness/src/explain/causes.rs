//! Why two runtimes differ: the smallest set of rules that turns one's outputs into the other's.

use crate::output::{Host, Output};
use crate::program::Program;
use crate::reference::{self, Profile, Rule, Variants};
use crate::results::Cause;
use std::collections::BTreeSet;

/// The smallest set of rules that turns the ordinary set under `first` into that under `second`.
/// Empty if the sets are equal, or if no modelled rule explains the difference.
pub fn causes(program: &Program, first: &Profile, second: &Profile) -> Vec<Cause> {
    let set = |profile| reference::ordinary(program, profile).ok()?.complete_set();
    let sets = set(first).zip(set(second));
    sets.map_or_default(|(ours, theirs)| causes_of_sets(program, (first, &ours), (second, &theirs)))
}

/// The same, where the two complete sets are known.
pub fn causes_of_sets(
    program: &Program,
    (first, first_set): (&Profile, &[Output]),
    (second, second_set): (&Profile, &[Output]),
) -> Vec<Cause> {
    let [first_set, second_set] = [first_set, second_set].map(|set| set.iter().cloned().collect());
    if first_set == second_set {
        return Vec::new();
    }
    // A loop does not implement every value of the other loop's rules, so both directions are tried.
    let mut directions = [
        Direction::new(program, (first, &first_set), (second, &second_set)),
        Direction::new(program, (second, &second_set), (first, &first_set)),
    ];
    let rules = smallest(&differing(first, second), |rules| {
        directions.iter_mut().any(|direction| direction.is_reached_by(rules))
    });
    rules.into_iter().map(|rule| describe(rule, first, second)).collect()
}

/// For equal sets: the smallest set of rules that turns the likeliest output under `first` into
/// that under `second`. Empty if those are the same, or if no modelled rule explains it.
pub fn usual_causes(program: &Program, first: &Profile, second: &Profile) -> Vec<Cause> {
    let usual = |profile: &Profile| reference::usual(program, profile);
    let goals = [usual(second), usual(first)];
    if goals[0] == goals[1] || goals.contains(&None) {
        return Vec::new();
    }
    let rules = smallest(&differing(first, second), |rules| {
        usual(&mixed(first, second, rules)) == goals[0]
            || usual(&mixed(second, first, rules)) == goals[1]
    });
    rules.into_iter().map(|rule| describe(rule, first, second)).collect()
}

fn differing(first: &Profile, second: &Profile) -> Vec<&'static Rule> {
    let on_node = [first, second].iter().all(|profile| profile.target.host() == Host::Node);
    let shared = Rule::all().filter(|rule| on_node || rule.in_pages);
    shared.filter(|rule| rule.value(first) != rule.value(second)).collect()
}

/// `profile`, with some rules taken from `other`.
fn mixed(profile: &Profile, other: &Profile, rules: &[&Rule]) -> Profile {
    rules.iter().fold(*profile, |mixed, rule| rule.copied(mixed, other))
}

type Side<'a> = (&'a Profile, &'a BTreeSet<Output>);

struct Direction<'a> {
    variants: Variants<'a>,
    from: &'a Profile,
    to: &'a Profile,
    goal: &'a BTreeSet<Output>,
}

impl<'a> Direction<'a> {
    fn new(program: &'a Program, (from, own): Side<'a>, (to, goal): Side<'a>) -> Self {
        let mut variants = Variants::new(program);
        // This shows which rules the program meets, and the others need not be tried.
        variants.prints_exactly(from, own);
        Self { variants, from, to, goal }
    }

    fn is_reached_by(&mut self, rules: &[&Rule]) -> bool {
        let flipped = mixed(self.from, self.to, rules);
        !self.variants.is_like_first(&flipped) && self.variants.prints_exactly(&flipped, self.goal)
    }
}

/// A sufficient subset from which nothing can be left out, and that no single item or pair beats.
/// Later items are left out first.
fn smallest<T: Copy>(all: &[T], mut suffices: impl FnMut(&[T]) -> bool) -> Vec<T> {
    if let Some(&only) = all.iter().find(|&&item| suffices(&[item])) {
        return vec![only];
    }
    if !suffices(all) {
        return Vec::new();
    }
    let mut kept = all.to_vec();
    let mut length = usize::MAX;
    while kept.len() < std::mem::replace(&mut length, kept.len()) {
        for index in (0..kept.len()).rev() {
            let item = kept.remove(index);
            if kept.is_empty() || !suffices(&kept) {
                kept.insert(index, item);
            }
        }
    }
    let mut pairs = (0..all.len())
        .flat_map(|first| (first + 1..all.len()).map(move |second| vec![all[first], all[second]]));
    if kept.len() > 2 { pairs.find(|pair| suffices(pair)).unwrap_or(kept) } else { kept }
}

fn describe(rule: &Rule, first: &Profile, second: &Profile) -> Cause {
    let same_host = first.target.host() == second.target.host();
    let change = rule
        .changes
        .iter()
        .rfind(|since| same_host && since.includes(first.target) != since.includes(second.target));
    Cause {
        rule: rule.name.into(),
        first: rule.value(first).sentence.into(),
        second: rule.value(second).sentence.into(),
        changed_in: change.map(ToString::to_string),
    }
}
