//! Comparing what the reference or the case allows with what was blessed.

use super::nearest;
use crate::expected::{Entry, Origin};
use crate::output::Output;
use crate::results::Problem;
use std::{collections::BTreeSet, path::Path};

/// What is wrong with one runtime's entry in an expected file.
///
/// `answer` is the set that the reference or the case gives today, or else why there is none.
/// Without one, only a real runtime needs an entry.
pub fn against_entry(
    entry: Option<&Entry>,
    answer: Result<&Entry, &str>,
    is_real: bool,
    path: &Path,
) -> Option<Problem> {
    let path = || path.display().to_string();
    match (entry, answer) {
        (None, answer) => {
            (answer.is_ok() || is_real).then(|| Problem::MissingEntry { path: path() })
        }
        (Some(entry), Ok(answer)) => {
            set_change(&entry.outputs, &answer.outputs).map(|(expected, actual)| {
                let (added, removed) = (
                    only_in(&answer.outputs, &entry.outputs),
                    only_in(&entry.outputs, &answer.outputs),
                );
                Problem::SetChanged {
                    path: path(),
                    expected: expected.clone(),
                    actual: actual.clone(),
                    added: added.len(),
                    removed: removed.len(),
                }
            })
        }
        (Some(entry), Err(reason)) => match entry.origin {
            Origin::Reference => Some(Problem::ReferenceLost { reason: reason.into() }),
            Origin::Case => Some(Problem::StaleExpected { path: path() }),
            Origin::Samples => None,
        },
    }
}

/// An output of each set that together show best how the sets differ; none if they are equal.
/// Neither set may be empty.
pub fn set_change<'a>(old: &'a [Output], new: &'a [Output]) -> Option<(&'a Output, &'a Output)> {
    match (only_in(old, new).first(), only_in(new, old).first()) {
        (None, None) => None,
        (Some(gone), Some(added)) => Some((gone, added)),
        (Some(gone), None) => Some((gone, nearest(new, gone))),
        (None, Some(added)) => Some((nearest(old, added), added)),
    }
}

fn only_in<'a>(set: &'a [Output], other: &[Output]) -> Vec<&'a Output> {
    let other = BTreeSet::from_iter(other);
    set.iter().filter(|output| !other.contains(output)).collect()
}
