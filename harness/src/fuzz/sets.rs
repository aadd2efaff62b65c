//! Compares the set that the reference predicts with the one that exploring the real Node finds.
//! The two are derived independently, so each is the other's test.

use super::{Observer, generate, lock, shrink::shrink};
use crate::explore::{self, Explorable, Limits, Unexplorable};
use crate::output::Output;
use crate::program::Program;
use crate::reference::{self, Profile};
use crate::results::sets::{SetComparison, SetDifference};
use crate::runtime::{RunOptions, Runtime};
use std::{num::NonZeroUsize, sync::Mutex, thread, time::Instant};

/// The most runs for one program.
const RUNS: u32 = 1000;

/// A real Node and its reference.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// The Node.
    pub node: &'a dyn Runtime,
    /// Its reference's profile.
    pub profile: &'a Profile,
    /// How to do each run.
    pub options: RunOptions,
}

/// The two sets of one program.
pub struct Sets {
    /// Whether the search on the real Node ended.
    pub has_ended: bool,
    /// Whether the reference's did too.
    pub have_both_ended: bool,
    /// An output that one side has and the other's whole set lacks, a ruled-out one if there is one.
    pub difference: Option<SetDifference>,
}

impl Pair<'_> {
    /// None if either side has no set for the program.
    pub fn compare(&self, program: &Program) -> Result<Option<Sets>, Unexplorable> {
        let Ok(prediction) = reference::ordinary(program, self.profile) else { return Ok(None) };
        let explorable = match Explorable::confined(program, self.node, self.options) {
            Ok(explorable) => explorable,
            Err(why @ (Unexplorable::NoHold(_) | Unexplorable::Fault(_))) => return Err(why),
            Err(_) => return Ok(None),
        };
        let exploration = explorable.explore(Limits { runs: Some(RUNS), ..Limits::default() })?;
        let (predicted, explored) = (prediction.set(), exploration.set());
        let difference = |output: &Output, is_explored, is_ruled_out| SetDifference {
            index: 0,
            code: program.code.clone(),
            output: output.clone(),
            is_explored,
            is_ruled_out,
            saved: None,
        };
        let mut differences = Vec::new();
        for output in explored.iter().filter(|output| !predicted.contains(output)) {
            let verdict = reference::judge(program, self.profile, output);
            let is_ruled_out = matches!(verdict, Ok(reference::Possibility::Impossible));
            differences.extend(
                (is_ruled_out || prediction.complete)
                    .then(|| difference(output, true, is_ruled_out)),
            );
        }
        // Judging takes many runs, so only one such output is.
        if let Some(output) =
            predicted.iter().find(|it| exploration.complete && !explored.contains(it))
        {
            let is_ruled_out =
                matches!(explorable.judge(output)?, explore::Possibility::Impossible);
            differences.push(difference(output, false, is_ruled_out));
        }
        Ok(Some(Sets {
            has_ended: exploration.complete,
            have_both_ended: exploration.complete && prediction.complete,
            difference: differences.into_iter().min_by_key(|difference| !difference.is_ruled_out),
        }))
    }

    /// The smallest program on which the same side still has an output that the other rules out.
    fn shrunk(
        &self,
        program: &Program,
        found: SetDifference,
        observer: &dyn Observer,
    ) -> SetDifference {
        let contradiction = |program: &Program| {
            let difference = self.compare(program).ok()??.difference?;
            (difference.is_ruled_out && difference.is_explored == found.is_explored)
                .then_some(difference)
        };
        let smallest = shrink(program, &|| observer.goes_on(), |it| contradiction(it).is_some());
        contradiction(&smallest).unwrap_or(found)
    }

    /// Compares the sets of the programs of `seed` at `indices`.
    pub fn fuzz(
        &self,
        seed: u64,
        indices: impl Iterator<Item = u64> + Send,
        jobs: NonZeroUsize,
        observer: &dyn Observer,
    ) -> Result<SetComparison, Unexplorable> {
        let (started, supply) = (Instant::now(), Mutex::new(indices));
        let next_index = || lock(&supply).next().filter(|_| observer.goes_on());
        let compare = |index| {
            let program = generate(seed, index, [self.profile.target; 2]);
            let mut sets = self.compare(&program)?;
            if let Some(Sets { difference, .. }) = &mut sets {
                let shrunk = |it: SetDifference| {
                    if it.is_ruled_out { self.shrunk(&program, it, observer) } else { it }
                };
                *difference = difference.take().map(|it| SetDifference { index, ..shrunk(it) });
            }
            observer.compared();
            Ok::<_, Unexplorable>(sets)
        };
        let work = || std::iter::from_fn(next_index).map(compare).collect::<Result<Vec<_>, _>>();
        let shares: Result<Vec<_>, _> = thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|worker| worker.join().expect("no worker panics")).collect()
        });
        let all: Vec<Option<Sets>> = shares?.into_iter().flatten().collect();
        let count =
            |test: fn(&Sets) -> bool| all.iter().flatten().filter(|sets| test(sets)).count() as u64;
        let mut differences: Vec<_> =
            all.iter().flatten().filter_map(|it| it.difference.clone()).collect();
        differences.sort_by_key(|difference| difference.index);
        Ok(SetComparison {
            on: self.node.info().name.clone(),
            seed,
            seconds: started.elapsed().as_secs_f64(),
            programs: all.len() as u64,
            compared: count(|_| true),
            ended: count(|sets| sets.has_ended),
            both_ended: count(|sets| sets.have_both_ended),
            equal: count(|sets| sets.have_both_ended && sets.difference.is_none()),
            differences,
        })
    }
}
