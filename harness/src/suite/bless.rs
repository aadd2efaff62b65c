//! Works out what the expected files and the known failures should hold, and writes them.

use super::job::Evidence;
use super::sets::complete_prediction;
use super::subject::libuv_of;
use super::{Options, Progress, Purpose, Subject, assemble, gather, run, schedule};
use crate::case::Case;
use crate::corpus::{Corpus, Item};
use crate::expected::{Entry, Expected, Failing, Key, Origin};
use crate::file::{self, BadFile, MAX_FILE_BYTES};
use crate::output::{Libuv, RuntimeName, Set, Source};
use crate::reference::{Profile, Variants};
use crate::results::{CaseResult, Conformance, Problem, Results};
use crate::verdict::Outcome;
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
    /// Whether blessing refused a case.
    pub fn refuses(case: &CaseResult) -> bool {
        case.findings.iter().any(|finding| !finding.problem.is_warning_to_bless())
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
        let conflict = problems.clone().any(|p| !p.is_blessable() && !p.is_warning_to_bless());
        if !conflict && problems.any(Problem::is_blessable) {
            outdated.push(item)
        } else {
            cases.push(result)
        }
    }

    let options = Options { purpose: Purpose::Bless, ..*options };
    let evidence = gather(&outdated, subjects, &options, progress);
    let mut sampled = assemble::results(&evidence, subjects, &options, progress).cases;
    let mut written = record_known_failures(corpus, subjects, &mut sampled)?;
    if !own.is_empty() {
        let rows = evidence.par_chunks(subjects.len()).zip(&sampled);
        let accepted = rows.filter(|(_, result)| !Blessing::refuses(result));
        let saved = accepted.map(|(row, _)| save(row[0].job.item, &updated(row, resample)));
        written
            .extend(cores.install(|| saved.collect::<Result<Vec<_>, _>>())?.into_iter().flatten());
    }
    cases.append(&mut sampled);
    cases.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Blessing { written, results: Results::new(true, checked.runtimes, cases, Vec::new()) })
}

/// Whether the file is for this program and holds the reference's sets, also for other libuvs.
fn is_current(item: &Item, subjects: &[&Subject]) -> bool {
    let Some(expected) = item.expected.as_ref().filter(|file| file.is_for(&item.case)) else {
        return false;
    };
    if item.moved_from.is_some() {
        return false;
    }
    let mut predicted =
        applying(subjects, &item.case).flat_map(|subject| variants(&item.case, subject, None));
    predicted.all(|(key, set)| {
        set.is_none_or(|set| expected.entry(&key).is_some_and(|old| old.same_set(&set)))
    })
}

fn applying<'a>(subjects: &[&'a Subject], case: &Case) -> impl Iterator<Item = &'a Subject> {
    subjects.iter().copied().filter(|subject| case.hosts.contains(&subject.host))
}

/// The reference's complete set, if it has one, for each libuv that the newest release of the
/// subject could be built with. `own` is the subject's own, if that is known.
fn variants(case: &Case, subject: &Subject, own: Option<&Set>) -> BTreeMap<Key, Option<Entry>> {
    let product = subject.product().filter(|_| case.reference);
    let eras =
        if libuv_of(subject.profile).is_some() { Libuv::ERAS.map(Some).into() } else { vec![None] };
    let mut variants = Variants::new(&case.program);
    let mut entry = |libuv: Option<Libuv>| {
        let is_own = subject.newest.is_none() && libuv_of(subject.profile).map(Libuv::era) == libuv;
        if let Some(own) = own.filter(|_| is_own) {
            return Some(Entry::of(own));
        }
        let profile = Profile::of_newest(product?, libuv).ok()?;
        // Most programs cannot tell one libuv from another, which is quicker to confirm than to predict.
        let is_same =
            |own: &&Set| variants.prints_exactly(&profile, &own.outputs.iter().cloned().collect());
        if let Some(own) = own.filter(is_same) {
            return Some(Entry::of(own));
        }
        Some(Entry::of(&complete_prediction(&case.program, &profile)?))
    };
    eras.into_iter().map(|era| (subject.key().on_libuv(era), entry(era))).collect()
}

fn updated(row: &[Evidence], resample: bool) -> Expected {
    let item = row[0].job.item;
    let mut file = item.expected.clone().unwrap_or_default();
    file.adopt(&item.case);
    file.entries.retain(|key, _| match key.runtime() {
        RuntimeName::Real(product) => item.case.hosts.contains(&product.host()),
        _ => true,
    });
    for evidence in row.iter().filter(|it| it.job.applies() && it.job.subject.target.is_none()) {
        let (mut entries, own) = (entries(evidence), evidence.job.subject.key());
        // The reference alone can say nothing about what came from a real runtime.
        let was_real = |old: &Entry| !matches!(old.origin, Origin::Reference | Origin::Case);
        if entries.is_empty() && file.entry(&own).is_some_and(was_real) {
            continue;
        }
        for (key, entry) in &mut entries {
            let has_news = evidence.runs.count() > 0 && (resample || !entry.slow.is_empty());
            let stands = |old: &&Entry| !has_news && old.same_set(entry) && !old.seen.is_empty();
            if let Some(old) = file.entries.get(key).filter(stands) {
                entry.clone_from(old);
            }
        }
        file.entries.retain(|key, _| key.runtime() != own.runtime());
        file.entries.extend(entries);
    }
    file
}

/// A subject's entries: one for its official build, and one for each libuv with another set.
fn entries(Evidence { job, sets, runs, .. }: &Evidence) -> BTreeMap<Key, Entry> {
    let subject = job.subject;
    let seen: Vec<_> = runs.distinct().into_iter().map(|seen| seen.output).collect();
    let variants = variants(&job.item.case, subject, sets.modelled());
    let sampled = Set { source: Source::Samples, outputs: seen.clone(), complete: false };
    let unanswered = sets.answer().or((!seen.is_empty()).then_some(&sampled)).map(Entry::of);
    let mut entries: BTreeMap<_, _> = variants
        .into_iter()
        .filter_map(|(key, entry)| Some((key, entry.or(unanswered.clone())?)))
        .collect();

    let official =
        libuv_of(subject.product().and_then(|product| Profile::of(product.newest()).ok()));
    let plain = subject.key().on_libuv(None);
    let usual = entries.remove(&subject.key().on_libuv(official)).or(entries.remove(&plain));
    let Some(usual) = usual else { return entries };
    entries.retain(|_, entry| !entry.same_set(&usual));
    entries.insert(plain.clone(), usual);
    let at_hand = Some(subject.key()).filter(|key| entries.contains_key(key)).unwrap_or(plain);
    entries.entry(at_hand).and_modify(|entry| {
        if let Some(Outcome::Stalled(_)) = runs.outcome() {
            entry.slow = seen.iter().filter(|it| !entry.outputs.contains(it)).cloned().collect();
        }
        let is_allowed = |output: &_| entry.outputs.contains(output) || entry.slow.contains(output);
        entry.seen = seen.into_iter().filter(is_allowed).collect();
    });
    entries
}

fn save(item: &Item, file: &Expected) -> Result<Option<PathBuf>, BadFile> {
    let text = file.to_yaml();
    if item.moved_from.is_none() && item.expected.as_ref().is_some_and(|old| old.to_yaml() == text)
    {
        return Ok(None);
    }
    if text.len() > MAX_FILE_BYTES {
        return Err(BadFile::new(
            &item.case.path,
            "its outputs are too large for an expected file",
        ));
    }
    file::write_whole(&item.expected_path, text)?;
    Ok(Some(item.expected_path.clone()))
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
            let passed_once = result
                .outputs
                .iter()
                .any(|seen| !seen.unexpected && !seen.undecided && !seen.stalled);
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
