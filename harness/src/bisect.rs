//! Finds every Node version at which a program's outputs change.

use crate::corpus::Item;
use crate::explain;
use crate::output::{Output, Product, RuntimeName, same_set};
use crate::reference::{self, Profile};
use crate::results::{Bisection, Problem, RuntimeInfo, VersionChange};
use crate::runtime::Isolation;
use crate::suite::{self, Options, Subject};
use crate::verdict;
use std::slice;

/// Where versions come from.
pub trait Supplier {
    /// A version that is already there.
    fn open(&self, version: Product) -> Result<Subject, String>;

    /// Installs a version and opens it.
    fn install(&self, version: Product) -> Result<Subject, String>;
}

/// What one version printed.
struct Probe {
    info: RuntimeInfo,
    set: Vec<Output>,
    /// Set if `set` is the reference's complete one, which the real runs bore out.
    profile: Option<Profile>,
    /// Whether no two runs printed the same.
    scattered: bool,
}

enum State {
    /// Not installed. It has the reference's set if that is complete.
    Untried(Option<Vec<Output>>),
    Ran(Box<Probe>),
    Unavailable(String),
}

enum Comparison {
    Same,
    Changed,
    Undecided,
}

/// Runs every installed version, and installs those that could hide or narrow a change.
pub fn bisect(
    item: &Item,
    versions: &[Product],
    supplier: &dyn Supplier,
    options: &Options,
) -> Bisection {
    let predicted = |version| {
        reference::ordinary(&item.case.program, &Profile::of(version).ok()?).ok()?.complete_set()
    };
    let first_try = |&version| match supplier.open(version) {
        Ok(subject) => probe(item, &subject, options),
        Err(_) => State::Untried(predicted(version)),
    };
    let mut states: Vec<_> = versions.iter().map(first_try).collect();
    while let Some(index) = next_to_install(&states) {
        let installed = supplier.install(versions[index]);
        states[index] =
            installed.map_or_else(State::Unavailable, |subject| probe(item, &subject, options));
    }
    conclude(item, versions, &states)
}

fn probe(item: &Item, subject: &Subject, options: &Options) -> State {
    let mut results = suite::run(slice::from_ref(item), slice::from_ref(subject), options, &());
    let case = results.cases.remove(0);
    let real = &case.runtimes[&subject.name];
    if let Some(fault) =
        case.findings.iter().find(|found| matches!(found.problem, Problem::Fault { .. }))
    {
        return State::Unavailable(fault.problem.to_string());
    }
    if case.findings.iter().any(|found| matches!(found.problem, Problem::ForkFault { .. })) {
        return probe(item, subject, &Options { isolation: Isolation::Spawn, ..*options });
    }
    let complete =
        subject.reference_name().is_some_and(|name| case.runtimes[&name].complete == Some(true));
    let profile =
        subject.profile.filter(|_| complete && !real.outputs.iter().any(|seen| seen.unexpected));

    State::Ran(Box::new(Probe {
        info: results.runtimes.remove(&subject.name).unwrap_or_default(),
        set: if profile.is_some() { case.groups[0].outputs.clone() } else { real.set() },
        profile,
        scattered: real.outputs.len() > 1 && real.outputs.len() == real.runs() as usize,
    }))
}

/// Sets from the reference are compared whole. Samples prove a change only if they share nothing.
fn compare(before: &Probe, after: &Probe) -> Comparison {
    let overlap = after.set.iter().any(|output| verdict::allows(&before.set, output));
    if same_set(&before.set, &after.set) {
        Comparison::Same
    } else if before.profile.and(after.profile).is_some() {
        Comparison::Changed
    } else if overlap || (before.scattered && after.scattered) {
        Comparison::Undecided
    } else {
        Comparison::Changed
    }
}

fn set_of(state: &State) -> Option<&[Output]> {
    match state {
        State::Untried(set) => set.as_deref(),
        State::Ran(probe) => Some(&probe.set),
        State::Unavailable(_) => None,
    }
}

/// A version is worth installing unless it is predicted to print what both its neighbours print.
/// Once the two sides of each predicted change have run, that holds for all the rest.
fn next_to_install(states: &[State]) -> Option<usize> {
    let obtainable: Vec<_> = states
        .iter()
        .enumerate()
        .filter(|(_, state)| !matches!(state, State::Unavailable(_)))
        .collect();
    let agrees = |set: &[Output], place: Option<usize>| {
        let neighbour = place.and_then(|place| set_of(obtainable.get(place)?.1));
        neighbour.is_some_and(|other| same_set(set, other))
    };
    obtainable.iter().enumerate().find_map(|(place, (index, state))| match state {
        State::Untried(Some(set))
            if agrees(set, place.checked_sub(1)) && agrees(set, Some(place + 1)) =>
        {
            None
        }
        State::Untried(_) => Some(*index),
        _ => None,
    })
}

fn conclude(item: &Item, versions: &[Product], states: &[State]) -> Bisection {
    let mut found = Bisection::default();
    let mut ran = Vec::new();
    for (name, state) in versions.iter().copied().map(RuntimeName::Real).zip(states) {
        match state {
            State::Untried(_) => found.predicted.push(name),
            State::Unavailable(why) => _ = found.unavailable.insert(name, why.clone()),
            State::Ran(probe) => {
                found.versions.insert(name.clone(), probe.info.clone());
                ran.push((name, probe));
            }
        }
    }
    for [(before, old), (after, new)] in ran.array_windows() {
        match compare(old, new) {
            Comparison::Same => {}
            Comparison::Undecided => found.undecided.push((before.clone(), after.clone())),
            Comparison::Changed => {
                let mut difference = verdict::difference((before, &old.set), (after, &new.set));
                if let (Some(first), Some(second)) = (&old.profile, &new.profile) {
                    difference.rules_tried = true;
                    difference.causes = explain::causes(&item.case.program, first, second);
                }
                let (before_outputs, after_outputs) = (old.set.clone(), new.set.clone());
                found.changes.push(VersionChange {
                    before: before.clone(),
                    after: after.clone(),
                    before_outputs,
                    after_outputs,
                    difference,
                });
            }
        }
    }
    found
}
