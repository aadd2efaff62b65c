//! Finds differences that nobody has written down: it generates programs, compares two sides on
//! each, and shrinks what differs.

mod comparison;
mod finding;
mod generator;
mod grammar;
mod sets;
mod shrink;

pub use comparison::Comparison;
pub use generator::generate;
pub use sets::Pair;

use crate::program::Program;
use crate::results::fuzzing::{Finding, Group, Proof, Summary};
use crate::runtime::Fault;
use comparison::{Charge, Evidence, Look};
use generator::{Apis, apis_in};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, RwLock};
use std::{num::NonZeroUsize, thread, time::Instant};

/// Once so many programs have shrunk to the same APIs and a cause that was already known, others
/// with those APIs join that cause unshrunk.
const MAX_REPEATS: u32 = 2;

/// Hears of a campaign's progress, and can end it.
pub trait Observer: Sync {
    /// Whether to go on.
    fn goes_on(&self) -> bool {
        true
    }

    /// One more program has been compared.
    fn compared(&self) {}

    /// There is a new cause, or a smaller program for a known one.
    fn found(&self, _: &Group) {}
}

impl Observer for () {}

/// Compares the two sides on the programs of `seed` at `indices`.
pub fn fuzz(
    comparison: &Comparison,
    seed: u64,
    indices: impl Iterator<Item = u64> + Send,
    jobs: NonZeroUsize,
    observer: &dyn Observer,
) -> Result<Summary, Fault> {
    let started = Instant::now();
    let summary = Mutex::new(Summary { on: comparison.names().into(), seed, ..Summary::default() });
    let campaign = Campaign {
        comparison,
        observer,
        summary,
        investigating: Mutex::default(),
        machine: RwLock::default(),
        repeats: Mutex::default(),
    };
    // A fault ends the supply of indices, and so every worker.
    let supply = Mutex::new(Ok(indices));
    let next_index = || lock(&supply).as_mut().ok()?.next().filter(|_| observer.goes_on());
    let work = || {
        while let Some(index) = next_index() {
            let outcome = campaign.compare(index, &generate(seed, index, comparison.targets()));
            if let Err(fault) = outcome
                && observer.goes_on()
            {
                *lock(&supply) = Err(fault);
            }
        }
    };
    // Programs mostly sleep, so each core has two under way.
    thread::scope(|scope| (0..2 * jobs.get()).for_each(|_| _ = scope.spawn(work)));
    lock(&supply).as_ref().map_err(Fault::clone)?;
    let summary = lock(&campaign.summary).clone();
    Ok(Summary { seconds: started.elapsed().as_secs_f64(), ..summary })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

struct Campaign<'a> {
    comparison: &'a Comparison<'a>,
    observer: &'a dyn Observer,
    summary: Mutex<Summary>,
    /// Held while a program is shrunk, so that two workers do not shrink the same cause.
    investigating: Mutex<()>,
    /// Held alone while a stall is looked into, so that the other workers do not cause it.
    machine: RwLock<()>,
    /// How often shrinking led to nothing new, by the cause's position and the APIs that were left.
    repeats: Mutex<BTreeMap<(usize, Apis), u32>>,
}

impl Campaign<'_> {
    fn compare(&self, index: u64, program: &Program) -> Result<(), Fault> {
        let shared = self.machine.read();
        let Look { suspicion, unsupported, cut_short } = self.comparison.look(program)?;
        drop(shared);
        if let Some(suspicion) = suspicion.filter(|suspicion| !self.join_known(program, suspicion))
        {
            self.investigate(index, program, suspicion)?;
        }
        let mut summary = lock(&self.summary);
        summary.programs += 1;
        summary.cut_short += u64::from(cut_short);
        if let Some(unsupported) = unsupported {
            *summary.unsupported.entry(unsupported.0).or_default() += 1;
        }
        for api in apis_in(&program.code) {
            *summary.apis.entry(api).or_default() += 1;
        }
        self.observer.compared();
        Ok(())
    }

    /// Counts the program with the findings that account for it, if some do.
    fn join_known(&self, program: &Program, suspicion: &(Charge, Evidence)) -> bool {
        let groups = lock(&self.summary).findings.clone();
        let accounts = |known: &[&Finding]| self.comparison.accounts_for(program, suspicion, known);
        let apis = apis_in(&program.code);
        let is_explained = accounts(&findings_of(&groups));
        let position = if is_explained {
            groups.iter().position(|group| accounts(&[&group.finding]))
        } else {
            let repeats = lock(&self.repeats);
            let resembled = repeats
                .iter()
                .find(|((_, needs), times)| **times >= MAX_REPEATS && needs.is_subset(&apis));
            resembled.map(|((position, _), _)| *position)
        };
        let mut summary = lock(&self.summary);
        match position {
            Some(position) => summary.findings[position].programs += 1,
            None => summary.mixed += u64::from(is_explained),
        }
        is_explained || position.is_some()
    }

    fn investigate(
        &self,
        index: u64,
        program: &Program,
        suspicion: (Charge, Evidence),
    ) -> Result<(), Fault> {
        let _turn = lock(&self.investigating);
        if self.join_known(program, &suspicion) {
            return Ok(());
        }
        let groups = lock(&self.summary).findings.clone();
        let _alone = (suspicion.0.proof == Proof::NeverOrdinary).then(|| self.machine.write());
        let goes_on = || self.observer.goes_on();
        let finding =
            self.comparison.investigate(program, suspicion, &findings_of(&groups), &goes_on)?;
        let mut summary = lock(&self.summary);
        let Some(finding) = finding else {
            summary.not_repeated += u64::from(goes_on());
            return Ok(());
        };
        let rank = |finding: &Finding| (!finding.confirmed, finding.program.code.len());
        let Some(position) =
            summary.findings.iter().position(|group| group.finding.cause == finding.cause)
        else {
            let group = Group { finding, index, programs: 1 };
            self.observer.found(&group);
            summary.findings.push(group);
            return Ok(());
        };
        *lock(&self.repeats).entry((position, apis_in(&finding.program.code))).or_default() += 1;
        let group = &mut summary.findings[position];
        group.programs += 1;
        if rank(&finding) < rank(&group.finding) {
            (group.finding, group.index) = (finding, index);
            self.observer.found(group);
        }
        Ok(())
    }
}

fn findings_of(groups: &[Group]) -> Vec<&Finding> {
    groups.iter().map(|group| &group.finding).collect()
}
