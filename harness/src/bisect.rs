//! Finds every Node version at which a program's outputs change.

use crate::corpus::Item;
use crate::output::{Output, Product, RuntimeName, Source, same_set};
use crate::reference::{self, Profile};
use crate::results::{Bisection, CaseResult, Problem, Verdict, VersionChange};
use crate::runtime::Isolation;
use crate::suite::{self, Neighbours, Options, Subject};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Where versions come from.
pub trait Supplier: Sync {
    /// A real version that is already there, or a reference.
    fn open(&self, name: RuntimeName) -> Result<Subject, String>;

    /// Installs a version and opens it.
    fn install(&self, version: Product) -> Result<Subject, String>;
}

/// Runs every installed version, installs those that could hide or narrow a change, and lets the
/// reference answer for the rest.
pub fn bisect(
    item: &Item,
    versions: &[Product],
    supplier: &dyn Supplier,
    options: &Options,
) -> Bisection {
    let predict = |&version: &Product| {
        let profile = Profile::of(version).ok().filter(|_| item.case.reference)?;
        reference::within(options.timeout, || reference::ordinary(&item.case.program, &profile))
            .ok()?
            .complete_set()
    };
    let predicted: Vec<_> = versions.par_iter().map(predict).collect();
    let search = |trusts_reference: bool, options: &Options| {
        let installed: Vec<_> =
            versions.par_iter().map(|it| supplier.open(RuntimeName::Real(*it))).collect();
        let (mut subjects, mut unavailable) = (Vec::new(), BTreeMap::new());
        for (index, (&version, real)) in versions.iter().zip(installed).enumerate() {
            let is_wanted = !trusts_reference || could_change(&predicted, index);
            let real =
                real.or_else(|why| if is_wanted { supplier.install(version) } else { Err(why) });
            let stand_in = || {
                let is_predicted = trusts_reference && predicted[index].is_some();
                is_predicted.then(|| supplier.open(RuntimeName::Reference(version)).ok())?
            };
            let real = real.map_err(|why| {
                unavailable.extend(is_wanted.then_some((RuntimeName::Real(version), why)))
            });
            subjects.extend(real.ok().or_else(stand_in));
        }
        let (case, neighbours) = suite::compare_neighbours(item, &subjects, options);
        (conclude(&subjects, &case, neighbours, unavailable), case)
    };
    let (found, case) = search(true, options);
    // A version that belies its reference leaves no prediction to be trusted.
    let is_belied = case.runtimes.iter().any(|(name, result)| {
        let position = versions.iter().position(|version| RuntimeName::Real(*version) == *name);
        position.is_some_and(|index| predicted[index].is_some())
            && result.source == Some(Source::Samples)
    });
    if is_belied {
        search(false, &Options { isolation: Isolation::Spawn, ..*options }).0
    } else {
        found
    }
}

/// Whether a version is at an end of the range, or not predicted to print what both its neighbours print.
fn could_change(predicted: &[Option<Vec<Output>>], index: usize) -> bool {
    let set = |index: Option<usize>| predicted.get(index?)?.as_deref();
    let agrees = |other| set(Some(index)).zip(set(other)).is_some_and(|(a, b)| same_set(a, b));
    !agrees(index.checked_sub(1)) || !agrees(Some(index + 1))
}

fn conclude(
    subjects: &[Subject],
    case: &CaseResult,
    neighbours: Vec<Neighbours>,
    unavailable: BTreeMap<RuntimeName, String>,
) -> Bisection {
    let mut found =
        Bisection { unavailable, versions: Subject::infos(subjects), ..Bisection::default() };
    for finding in case.findings.iter().filter(|it| matches!(it.problem, Problem::Fault { .. })) {
        found
            .unavailable
            .extend(finding.runtime.clone().map(|name| (name, finding.problem.to_string())));
    }
    found
        .versions
        .retain(|name, info| info.version.is_some() && !found.unavailable.contains_key(name));
    let references = subjects.iter().filter(|subject| subject.is_reference());
    found.predicted = references.filter_map(Subject::product).map(RuntimeName::Real).collect();
    for Neighbours { verdict, difference, outputs: [before_outputs, after_outputs] } in neighbours {
        let (before, after) = (difference.first.clone(), difference.second.clone());
        match verdict {
            Verdict::Agree => {}
            Verdict::Undecided => found.undecided.push((before, after)),
            Verdict::Diverge => {
                found.changes.push(VersionChange {
                    before,
                    after,
                    before_outputs,
                    after_outputs,
                    difference,
                });
            }
        }
    }
    found
}
