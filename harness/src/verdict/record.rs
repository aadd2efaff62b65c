//! Comparing today's set with what was blessed.

use super::nearest;
use crate::expected::{Entry, Origin};
use crate::output::{Output, Set, Source};
use crate::results::Problem;
use std::{collections::BTreeSet, path::Path};

/// What is wrong with one runtime's entry in an expected file.
///
/// `answer` is the set that the reference, exploring or the case gives today. `silence` is why the
/// runtime's reference gave none. Without an answer, only a real runtime needs an entry.
pub fn against_entry(
    entry: Option<&Entry>,
    answer: Option<&Set>,
    silence: Option<&str>,
    is_real: bool,
    path: &Path,
) -> Option<Problem> {
    let path = || path.display().to_string();
    let Some(entry) = entry else {
        return (answer.is_some() || is_real).then(|| Problem::MissingEntry { path: path() });
    };
    let problem = match (answer, entry.origin) {
        (Some(answer), _) => {
            let now = comparable(entry, answer);
            set_change(&entry.outputs, now).map(|(expected, actual)| Problem::SetChanged {
                path: path(),
                expected: expected.clone(),
                actual: actual.clone(),
                added: only_in(now, &entry.outputs).len(),
                removed: only_in(&entry.outputs, now).len(),
            })
        }
        (None, Origin::Reference) => {
            silence.map(|reason| Problem::ReferenceLost { reason: reason.into() })
        }
        (None, Origin::Case) => Some(Problem::StaleExpected { path: path() }),
        (None, Origin::Explored | Origin::Calm | Origin::Samples) => None,
    };
    problem
        .or_else(|| entry.older_program.as_ref().map(|_| Problem::StaleExpected { path: path() }))
}

/// The part of today's set that an entry speaks of.
fn comparable<'a>(entry: &'a Entry, now: &'a Set) -> &'a [Output] {
    let is_within = |part, whole| only_in(part, whole).is_empty();
    let agrees = match entry.origin {
        Origin::Calm if !now.complete => return &now.outputs[..1],
        _ if now.source == Source::Case => false,
        // What was sampled or listed never claimed to be the whole set.
        Origin::Samples | Origin::Calm => is_within(&entry.outputs, &now.outputs),
        Origin::Case => {
            is_within(&entry.outputs, &now.outputs) || is_within(&now.outputs, &entry.outputs)
        }
        Origin::Reference | Origin::Explored => {
            !now.complete && is_within(&now.outputs, &entry.outputs)
        }
    };
    if agrees { &entry.outputs } else { &now.outputs }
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
