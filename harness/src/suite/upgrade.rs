//! What changed since a baseline, and by which rules.

use super::schedule;
use crate::explain;
use crate::output::RuntimeName;
use crate::reference::Profile;
use crate::results::{Change, Results};
use crate::verdict;
use rayon::prelude::*;
use std::{collections::HashMap, num::NonZeroUsize};

/// Gives the results their changes. Fails if the two runs have nothing to compare.
pub fn add_changes(
    results: &mut Results,
    baseline: Results,
    jobs: NonZeroUsize,
) -> Result<(), &'static str> {
    let mut changes = verdict::changes(&baseline, results)?;
    let [old, new] = [&baseline, &*results]
        .map(|it| HashMap::<_, _>::from_iter(it.cases.iter().map(|case| (&case.name, case))));
    let causes = |change: &Change| {
        let (before, after) = (old.get(&change.case)?, new.get(&change.case)?);
        let profiles =
            profile(&baseline, &change.before_on).zip(profile(results, &change.after_on));
        let (first, second) = profiles.filter(|_| before.code == after.code)?;
        Some(explain::causes(&after.program().ok()?, &first, &second))
    };
    let explain = |change: &mut Change| change.causes = causes(change).unwrap_or_default();
    schedule::pool(jobs.get()).install(|| changes.par_iter_mut().for_each(explain));
    (results.changes, results.baseline) = (Some(changes), baseline.runtimes);
    Ok(())
}

/// The profile of a runtime or reference in results, if it has one.
pub(super) fn profile(results: &Results, name: &RuntimeName) -> Option<Profile> {
    let (RuntimeName::Real(product) | RuntimeName::Reference(product)) = *name else { return None };
    Profile::of(results.build_behind(product)).ok()
}
