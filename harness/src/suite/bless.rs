//! Works out what the expected files and the known failures should hold, and writes them.

use super::cell::ordinary_set;
use super::subject::libuv_of;
use super::{Options, Progress, Purpose, Subject, run, schedule};
use crate::case::Case;
use crate::corpus::{Corpus, Item};
use crate::expected::{Entry, Expected, Failing, Key, Origin, fingerprint};
use crate::file::{self, BadFile, MAX_FILE_BYTES};
use crate::output::{Build, Libuv, RuntimeName};
use crate::reference::Profile;
use crate::results::{CaseResult, Conformance, Problem, Results, RuntimeResult};
use rayon::prelude::*;
use std::{collections::BTreeMap, path::PathBuf};

/// What `bless` did.
#[derive(Debug)]
pub struct Blessing {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// The cases. Their findings are what blessing cannot mend.
    pub results: Results,
}

impl Blessing {
    /// Whether blessing refused a case. A wrong `holds` is no reason: it is for `check` to fail.
    pub fn refuses(case: &CaseResult) -> bool {
        case.findings.iter().any(|finding| !matches!(finding.problem, Problem::WrongHolds { .. }))
    }
}

/// Blesses the items. One that passes is left as it is, unless `resample` is set.
pub fn bless(
    corpus: &Corpus,
    items: Vec<Item>,
    subjects: &[Subject],
    options: &Options,
    resample: bool,
    progress: &dyn Progress,
) -> Result<Blessing, BadFile> {
    let cores = schedule::pool(options.jobs.get());
    let own: Vec<_> = subjects.iter().filter(|subject| subject.target.is_none()).collect();
    let (current, mut outdated): (Vec<_>, Vec<_>) = cores
        .install(|| items.into_par_iter().partition(|item| !resample && is_current(item, &own)));

    let checked =
        run(&current, subjects, &Options { purpose: Purpose::Check, ..*options }, progress);
    let mut cases = Vec::new();
    for (item, result) in current.into_iter().zip(checked.cases) {
        // An impossible output stays a refusal, whatever more samples would print.
        let mut problems = result.findings.iter().map(|finding| &finding.problem);
        let conflict =
            problems.clone().any(|p| !p.is_blessable() && !matches!(p, Problem::WrongHolds { .. }));
        if !conflict && problems.any(Problem::is_blessable) {
            outdated.push(item)
        } else {
            cases.push(result)
        }
    }

    let mut sampled =
        run(&outdated, subjects, &Options { purpose: Purpose::Bless, ..*options }, progress).cases;
    let mut written = record_known_failures(corpus, subjects, &mut sampled)?;
    if !own.is_empty() {
        let accepted =
            outdated.par_iter().zip(&sampled).filter(|(_, result)| !Blessing::refuses(result));
        let saved =
            accepted.map(|(item, result)| save(item, &updated(item, result, &own, resample)));
        written
            .extend(cores.install(|| saved.collect::<Result<Vec<_>, _>>())?.into_iter().flatten());
    }
    cases.append(&mut sampled);
    cases.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Blessing { written, results: Results::new(true, checked.runtimes, cases, Vec::new()) })
}

/// Whether the file is for this program and holds the reference's sets, also for other libuvs.
fn is_current(item: &Item, subjects: &[&Subject]) -> bool {
    let Some(expected) = item.expected.as_ref().filter(|file| file.is_for(&item.case.program))
    else {
        return false;
    };
    let mut predicted =
        applying(subjects, &item.case).flat_map(|subject| variants(&item.case, subject));
    predicted.all(|(key, set)| {
        set.is_none_or(|set| expected.entry(&key).is_some_and(|old| old.same_set(&set)))
    })
}

fn applying<'a>(subjects: &[&'a Subject], case: &Case) -> impl Iterator<Item = &'a Subject> {
    subjects.iter().copied().filter(|subject| case.hosts.contains(&subject.host))
}

/// The reference's complete set, if it has one, for each libuv that the subject could be built with.
fn variants(case: &Case, subject: &Subject) -> BTreeMap<Key, Option<Entry>> {
    let eras =
        if libuv_of(subject.profile).is_some() { Libuv::ERAS.map(Some).into() } else { vec![None] };
    let set = |era| {
        ordinary_set(
            &case.program,
            &Profile::of(Build { libuv: era, ..subject.product()?.into() }).ok()?,
        )
        .ok()
    };
    eras.into_iter().map(|era| (subject.key().on_libuv(era), set(era))).collect()
}

fn updated(item: &Item, result: &CaseResult, subjects: &[&Subject], resample: bool) -> Expected {
    let mut file = item.expected.clone().unwrap_or_default();
    let keep_marks = !resample && file.is_for(&item.case.program);
    file.program = fingerprint(&item.case.program);
    file.entries.retain(|key, _| match key.runtime() {
        RuntimeName::Real(product) => item.case.hosts.contains(&product.host()),
        _ => true,
    });
    for subject in applying(subjects, &item.case) {
        let mut entries = entries(
            &item.case,
            subject,
            result.runtimes.get(&subject.name).filter(|_| subject.real.is_some()),
        );
        // The reference alone can say nothing about what was sampled from a real runtime.
        let sampled = file.entry(&subject.key()).is_some_and(|old| old.origin == Origin::Samples);
        if entries.is_empty() && sampled {
            continue;
        }
        for (key, entry) in &mut entries {
            if let Some(old) = file
                .entries
                .get(key)
                .filter(|old| keep_marks && old.same_set(entry) && !old.seen.is_empty())
            {
                entry.clone_from(old);
            }
        }
        file.entries.retain(|key, _| key.runtime() != subject.key().runtime());
        file.entries.extend(entries);
    }
    file
}

/// A subject's entries: one for its official build, and one for each libuv with another set.
fn entries(case: &Case, subject: &Subject, real: Option<&RuntimeResult>) -> BTreeMap<Key, Entry> {
    let seen = real.map(RuntimeResult::set).unwrap_or_default();
    let listed = case
        .listed_outputs(subject.host, subject.product())
        .map(|set| Entry::new(Origin::Case, set));
    let variants = variants(case, subject);
    let sampled = (!seen.is_empty()).then(|| Entry::new(Origin::Samples, seen.clone()));
    let unanswered = listed.or_else(|| variants[&subject.key()].clone()).or(sampled);
    let mut sets: BTreeMap<_, _> = variants
        .into_iter()
        .filter_map(|(key, set)| Some((key, set.or(unanswered.clone())?)))
        .collect();

    let official = libuv_of(subject.product().and_then(|product| Profile::of(product).ok()));
    let Some(usual) = sets.remove(&subject.key().on_libuv(official)) else { return sets };
    sets.retain(|_, set| !set.same_set(&usual));
    sets.insert(subject.key().on_libuv(None), usual);
    let at_hand = Some(subject.key())
        .filter(|key| sets.contains_key(key))
        .unwrap_or(subject.key().on_libuv(None));
    sets.entry(at_hand).and_modify(|set| {
        set.seen = seen.into_iter().filter(|o| set.outputs.contains(o)).collect()
    });
    sets
}

fn save(item: &Item, file: &Expected) -> Result<Option<PathBuf>, BadFile> {
    let text = file.to_yaml();
    if item.expected.as_ref().is_some_and(|old| old.to_yaml() == text) {
        return Ok(None);
    }
    if text.len() > MAX_FILE_BYTES {
        return Err(BadFile::new(
            &item.case.path,
            "its outputs are too large for an expected file",
        ));
    }
    file::write_whole(&item.expected_path, text).map(|()| Some(item.expected_path.clone()))
}

/// Turns each failure to conform into a known one.
fn record_known_failures(
    corpus: &Corpus,
    subjects: &[Subject],
    cases: &mut [CaseResult],
) -> Result<Vec<PathBuf>, BadFile> {
    let mut written = Vec::new();
    for (name, target) in subjects.iter().filter_map(|s| Some((&s.name, s.target.as_ref()?))) {
        let mut known = target.known.clone();
        for case in cases.iter_mut() {
            case.findings
                .retain(|finding| !matches!(finding.problem, Problem::Nonconforming { .. }));
            let Some(result) = case.runtimes.get_mut(name).filter(|r| r.conformance.is_some())
            else {
                continue;
            };
            let failed = result.conformance == Some(Conformance::Fail);
            let passed_once = result.outputs.iter().any(|seen| !seen.unexpected && !seen.stalled);
            known.set(
                &case.name,
                failed.then_some(if passed_once { Failing::Sometimes } else { Failing::Always }),
            );
            if failed {
                result.conformance = Some(Conformance::KnownFailure);
            }
        }
        if known != target.known {
            let path = corpus.known_failures_path(name);
            file::write_whole(&path, known.to_yaml())?;
            written.push(path);
        }
    }
    Ok(written)
}
