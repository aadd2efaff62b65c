//! The systematic search, by fewest departures from the calm schedule.
//!
//! It is concolic testing (Godefroid, Klarlund and Sen, 2005) with time as the only input. A run's
//! journal shows which comparisons decided its order, such as whether a timer was due at a reading.
//! Each that can go another way on a real machine is solved for the readings that make it do so,
//! and gives one more run. A tick of the clock that changes no comparison is never tried.

mod jobs;
mod path;
mod timers;
mod walk;
mod zone;

use super::{Delay, Schedule, Strategy};
use crate::runtime::control::{Entry, Observation, Plan};
use path::{Branch, Path, Visited};
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use walk::{Ending, Walk};

/// What decides which run comes next.
type Priority = (Reverse<usize>, u32, usize);

/// A run that has yet to be made.
struct Pending {
    path: Rc<Path>,
    branch: Branch,
    /// The turns that jobs and descriptors yield, up to the branch and in it.
    turns: BTreeMap<String, u32>,
    departures: u32,
}

pub(super) struct Systematic<'a> {
    stall_ms: u32,
    /// The lines that the search is after, if it is after one output.
    wanted: Option<&'a [String]>,
    pending: BTreeMap<Priority, Pending>,
    under_way: VecDeque<Pending>,
    visited: Visited,
    count: usize,
    /// Whether some order may lie outside what is searched.
    is_partial: bool,
    /// Whether something took part that no schedule decides.
    has_outsider: bool,
}

impl<'a> Systematic<'a> {
    /// Starts from the calm run.
    pub fn new(calm: &Observation, stall_ms: u32, wanted: Option<&'a [String]>) -> Self {
        let mut search = Self {
            stall_ms,
            wanted,
            pending: BTreeMap::new(),
            under_way: VecDeque::new(),
            visited: Visited::default(),
            count: 0,
            is_partial: false,
            has_outsider: false,
        };
        search.learn(&Plan::default(), calm);
        search
    }

    /// Whether every order within the stall has been run, or cannot give the wanted lines.
    pub fn has_ended(&self) -> bool {
        self.is_exhausted() && !self.has_outsider
    }

    /// Whether every schedule has been run, so that only what no schedule decides can still vary.
    pub fn is_exhausted(&self) -> bool {
        self.pending.is_empty() && !self.is_partial
    }

    /// Whether it may well end within so many more runs.
    pub fn is_nearly_done(&self, runs: u32) -> bool {
        !self.is_partial && self.pending.len() <= runs as usize
    }
}

impl Strategy for Systematic<'_> {
    fn next_plan(&mut self) -> Option<Plan> {
        let (_, next) = self.pending.pop_first()?;
        let (readings, lags) = next.path.solve(&next.branch);
        let turns = next.turns.iter().map(|(key, &turns)| (key.clone(), turns));
        let turns = turns.chain(lags.into_iter().map(|key| (key, 1)));
        let delays = turns.map(|(key, turns)| Delay { key, ms: 0, turns }).collect();
        self.under_way.push_back(next);
        let schedule = Schedule { stall_ms: self.stall_ms, seed: 0, delays };
        Some(Plan { schedule, readings, ..Plan::default() })
    }

    fn learn(&mut self, _: &Plan, observation: &Observation) -> bool {
        let journal = &observation.journal;
        let latest = self.under_way.pop_front();
        self.has_outsider |= journal.entries().any(|entry| matches!(entry, Entry::Outsider { .. }));
        let is_open = |entry: &Entry| matches!(entry, Entry::Seeded | Entry::Overflow);
        self.is_partial |=
            journal.entries().any(is_open) || super::program::is_cut_off(observation);
        if !is_alone(observation) {
            self.is_partial = true;
            return true;
        }
        let followed = latest.as_ref().map(|latest| &latest.branch);
        let hints = self.wanted.map(numbers_in).unwrap_or_default();
        let walk = Walk::new(journal, self.stall_ms.into(), followed, &hints);
        let (path, branches, ending) = walk.finish(Some(&mut self.visited));
        self.is_partial |= ending != Ending::Whole;

        let path = Rc::new(path);
        let agreement = self.wanted.map_or(usize::MAX, |wanted| observation.agreement(wanted));
        let (turns, departures) = latest.map(|it| (it.turns, it.departures)).unwrap_or_default();
        for branch in branches.into_iter().filter(|branch| branch.printed <= agreement) {
            let mut turns = turns.clone();
            branch.yields.iter().for_each(|key| *turns.entry(key.clone()).or_default() += 1);
            // A search for one output goes on from the run that has printed the most of it.
            let progress = if self.wanted.is_some() { branch.printed } else { 0 };
            self.count += 1;
            let pending = Pending { path: path.clone(), branch, turns, departures: departures + 1 };
            self.pending.insert((Reverse(progress), departures, self.count), pending);
        }
        ending != Ending::OutOfBounds
    }
}

/// Whether the run had one event loop, which is all that a journal can be followed for.
fn is_alone(observation: &Observation) -> bool {
    let is_company = |entry: &&Entry| matches!(entry, Entry::Party | Entry::Child);
    observation.journal.entries().filter(is_company).count() == 1
}

/// The whole numbers in some lines, any of which may be a time that the program measured.
fn numbers_in(lines: &[String]) -> Vec<i64> {
    let words = lines.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
    words.filter_map(|word| word.parse::<u32>().ok()).map(i64::from).take(32).collect()
}

/// The smallest stall, up to `most`, within which the run stayed, if that can be told.
pub(super) fn stall_of(observation: &Observation, most: u32) -> Option<u32> {
    let ending =
        |stall: u32| Walk::new(&observation.journal, stall.into(), None, &[]).finish(None).2;
    let is_cut = observation.journal.entries().any(|entry| matches!(entry, Entry::Overflow));
    if is_cut || !is_alone(observation) {
        return None;
    }
    let (mut least, mut enough) = (0, most);
    while least < enough {
        let middle = least.midpoint(enough);
        if ending(middle) == Ending::OutOfBounds {
            least = middle + 1;
        } else {
            enough = middle;
        }
    }
    Some(enough)
}
