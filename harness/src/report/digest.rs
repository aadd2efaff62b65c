//! What many cases have in common: how two runtimes differ, why one does not conform, and what an
//! upgrade changed, each counted by cause.

use crate::output::RuntimeName;
use crate::results::Cause;
use crate::results::{
    CaseResult, Change, Conformance, Difference, DifferenceKind, Results, RuntimeResult, Score,
};
use crate::text::{counted, joined};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Some cases, and their reasons.
pub struct Digest<'a> {
    /// The two runtimes that are compared.
    pub sides: [&'a RuntimeName; 2],
    /// A sentence that counts the cases.
    pub heading: String,
    /// What else there is to say, in sentences.
    pub detail: String,
    /// The commonest first. A case that needs two rules counts under both.
    pub reasons: Vec<Reason<'a>>,
    /// The names of each case's reasons, by the case's index.
    pub cases: HashMap<usize, Vec<String>>,
}

/// A rule, or what can be said where there is none.
pub struct Reason<'a> {
    /// The rule's name, or a few words.
    pub name: String,
    /// How many cases have it.
    pub count: usize,
    /// The rule.
    pub cause: Option<Said<'a>>,
}

/// A cause, and the two runtimes that its sentences speak of.
#[derive(Clone, Copy)]
pub struct Said<'a> {
    /// The subjects of its `first` and `second`.
    pub of: [&'a RuntimeName; 2],
    /// The cause.
    pub cause: &'a Cause,
}

impl<'a> Said<'a> {
    /// Each of the causes, said of the same two runtimes.
    pub fn all(of: [&'a RuntimeName; 2], causes: &'a [Cause]) -> Vec<Self> {
        causes.iter().map(|cause| Self { of, cause }).collect()
    }

    /// The causes of a difference.
    pub fn of(difference: &'a Difference) -> Vec<Self> {
        Self::all([&difference.first, &difference.second], &difference.causes)
    }

    /// The causes of a failure to conform, said of the target and the runtime.
    pub fn of_departure(of: [&'a RuntimeName; 2], result: &'a RuntimeResult) -> Vec<Self> {
        Self::all(of, result.departure.as_ref().map_or(&[], |departure| &departure.causes))
    }

    /// What each side does, and the version that changed it.
    pub fn sentence(&self) -> String {
        let (Cause { first, second, changed_in, .. }, [one, other]) = (self.cause, self.of);
        let changed = changed_in.as_ref().map(|version| format!(" Changed in {version}."));
        format!("{one} {first}; {other} {second}.{}", changed.unwrap_or_default())
    }

    fn is_about(&self, sides: [&RuntimeName; 2]) -> bool {
        sides.iter().all(|side| self.of.contains(side))
    }
}

impl<'a> Digest<'a> {
    fn new(sides: [&'a RuntimeName; 2]) -> Self {
        let (heading, detail, reasons, cases) = Default::default();
        Self { sides, heading, detail, reasons, cases }
    }

    fn add(&mut self, case: Option<usize>, causes: Vec<Said<'a>>, otherwise: &str) {
        let mut found: Vec<_> = causes.into_iter().map(|it| (&*it.cause.rule, Some(it))).collect();
        if found.is_empty() {
            found.push((otherwise, None));
        }
        for &(name, cause) in &found {
            let at = self.reasons.iter().position(|it| it.name == name).unwrap_or_else(|| {
                self.reasons.push(Reason { name: name.into(), count: 0, cause });
                self.reasons.len() - 1
            });
            self.reasons[at].count += 1;
            if cause.is_some_and(|cause| cause.is_about(self.sides)) {
                self.reasons[at].cause = cause;
            }
        }
        self.cases.extend(case.map(|case| (case, found.iter().map(|it| it.0.into()).collect())));
    }

    fn finish(mut self, heading: String, detail: impl IntoIterator<Item = Option<String>>) -> Self {
        self.reasons.sort_by_key(|reason| (reason.cause.is_none(), Reverse(reason.count)));
        Self { heading, detail: joined(detail.into_iter().flatten(), " "), ..self }
    }

    /// A case's causes are found for one runtime of each group, which may not be one of these two.
    pub fn stand_in(&self, reason: &Reason) -> Option<String> {
        let said = reason.cause.filter(|said| !said.is_about(self.sides))?;
        let own = self.sides.into_iter().filter(|side| !said.of.contains(side));
        let others = said.of.into_iter().filter(|name| !self.sides.contains(name));
        let (own, others) = (joined(own, " and "), joined(others, " and "));
        Some(format!("Here the outputs of {own} are those of {others}."))
    }
}

enum Relation<'a> {
    Agree,
    Undecided,
    Diverge(&'a Difference),
}

fn relation<'a>(case: &'a CaseResult, sides: [&RuntimeName; 2]) -> Option<Relation<'a>> {
    let group = |name| case.groups.iter().position(|group| group.runtimes.contains(name));
    let groups = [group(sides[0])?, group(sides[1])?];
    let are_sides = |pair: [&RuntimeName; 2]| sides.iter().all(|side| pair.contains(side));
    let joins_groups = |it: &&'a Difference| {
        let ends = [group(&it.first), group(&it.second)];
        groups[0] != groups[1] && groups.iter().all(|&group| ends.contains(&Some(group)))
    };
    let differences = || case.divergences.iter();
    let own = differences().find(|it| are_sides([&it.first, &it.second]));
    Some(match own.or_else(|| differences().find(joins_groups)) {
        _ if case.undecided.iter().any(|pair| are_sides(pair.each_ref())) => Relation::Undecided,
        Some(difference) => Relation::Diverge(difference),
        None if groups[0] == groups[1] && case.verdict.is_some() => Relation::Agree,
        None => Relation::Undecided,
    })
}

/// What to call a difference that has no cause.
pub fn kind_of(difference: &Difference) -> String {
    match difference.kind {
        kind @ DifferenceKind::MissingApi => kind.to_string(),
        kind if difference.rules_tried => format!("different {kind}, which no rule explains"),
        kind => format!("different {kind}"),
    }
}

/// One digest for each two runtimes that answered the same case.
pub fn pairs(results: &Results) -> Vec<Digest<'_>> {
    let groups = results.cases.iter().flat_map(|case| &case.groups);
    let names = Vec::from_iter(BTreeSet::from_iter(groups.flat_map(|group| &group.runtimes)));
    let all =
        names.iter().enumerate().flat_map(|(at, &a)| names[at + 1..].iter().map(move |&b| [a, b]));
    all.filter_map(|sides| pair(results, sides)).collect()
}

fn pair<'a>(results: &'a Results, sides: [&'a RuntimeName; 2]) -> Option<Digest<'a>> {
    let (mut digest, mut agreed, mut undecided) = (Digest::new(sides), 0, 0);
    for (index, case) in results.cases.iter().enumerate() {
        match relation(case, sides) {
            Some(Relation::Agree) => agreed += 1,
            Some(Relation::Undecided) => undecided += 1,
            Some(Relation::Diverge(found)) => {
                digest.add(Some(index), Said::of(found), &kind_of(found))
            }
            None => {}
        }
    }
    let (diverged, [a, b]) = (digest.cases.len(), sides);
    let all = counted(Some(diverged + agreed + undecided).filter(|&all| all > 0)?, "case");
    let heading = match diverged {
        0 => format!("{a} and {b} agree on {agreed} of {all}"),
        _ => format!("{a} and {b} diverge on {diverged} of {all}"),
    };
    let agreed = (diverged > 0 && agreed > 0).then(|| format!("They agree on {agreed}."));
    Some(
        digest.finish(
            heading,
            [agreed, (undecided > 0).then(|| format!("Undecided on {undecided}."))],
        ),
    )
}

/// One digest for each runtime that should conform to another, of the cases on which it does not.
pub fn misses(results: &Results) -> Vec<Digest<'_>> {
    results.scores.iter().map(|score| missed(results, score)).collect()
}

fn missed<'a>(
    results: &'a Results,
    Score { runtime, target, overall, .. }: &'a Score,
) -> Digest<'a> {
    let (mut digest, mut known) = (Digest::new([target, runtime]), 0);
    for (index, case) in results.cases.iter().enumerate() {
        let Some(result) = case.runtimes.get(runtime) else { continue };
        if let Some(miss @ (Conformance::Fail | Conformance::KnownFailure)) = result.conformance {
            known += usize::from(miss == Conformance::KnownFailure);
            let otherwise = match result.departure.as_ref().map(|departure| departure.kind) {
                Some(kind @ DifferenceKind::MissingApi) => kind.to_string(),
                Some(kind) => format!("different {kind}, with no cause found"),
                None => "no cause found".into(),
            };
            digest.add(Some(index), Said::of_departure(digest.sides, result), &otherwise);
        }
    }
    let new = digest.cases.len() - known;
    let counts = [(new, "new failure"), (known, "known failure")].into_iter().filter(|it| it.0 > 0);
    let counts = joined(counts.map(|(count, noun)| counted(count, noun)), " and ");
    let detail = (!counts.is_empty()).then(|| format!("It has {counts}."));
    digest.finish(format!("{runtime} conforms to {target} on {overall}"), [detail])
}

/// One digest for each runtime of the baseline, and the one that it is compared with.
pub fn changes(results: &Results) -> Vec<Digest<'_>> {
    let indices = results.cases.iter().enumerate().map(|(index, case)| (&case.name, index));
    let indices = HashMap::<_, _>::from_iter(indices);
    let mut by_sides = BTreeMap::<_, Vec<&Change>>::new();
    for change in results.changes.iter().flatten() {
        by_sides.entry([&change.before_on, &change.after_on]).or_default().push(change);
    }
    let digests = by_sides.into_iter().map(|(sides, changes)| {
        let mut digest = Digest::new(sides);
        for change in &changes {
            let case = indices.get(&change.case).copied();
            digest.add(case, Said::all(sides, &change.causes), without_cause(change));
        }
        let with_version = |name: &RuntimeName, version: Option<String>| match version {
            Some(version) if !version.is_empty() => format!("{name} ({version})"),
            _ => name.to_string(),
        };
        let before = with_version(sides[0], results.baseline.get(sides[0]).map(|it| it.versions()));
        let now = with_version(sides[1], results.runtimes.get(sides[1]).map(|it| it.versions()));
        let gone = changes.iter().filter(|it| !indices.contains_key(&it.case)).map(|it| &it.case);
        let gone = Some(joined(gone, ", ")).filter(|names| !names.is_empty());
        let heading = format!("{} changed from {before} to {now}", counted(changes.len(), "case"));
        digest.finish(heading, [gone.map(|names| format!("Not in this run: {names}."))])
    });
    digests.collect()
}

fn without_cause(change: &Change) -> &'static str {
    match change {
        _ if change.before.is_empty() => "did not run before",
        _ if change.after.is_empty() => "did not run now",
        Change { failed_before: false, failed_after: true, .. } => "now fails",
        Change { failed_before: true, failed_after: false, .. } => "no longer fails",
        _ => "other outputs, with no cause found",
    }
}
