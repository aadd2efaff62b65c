//! A search for one output that needs no model of the run, and so works beside workers and children.
//! It adds one delay at a time, and keeps each with which more of the output is printed.

use super::{Delay, Schedule, Strategy};
use crate::runtime::control::{Entry, Observation, Plan, kind_of};

/// The delays that are tried if the likeliest does not do. Zero lets one other thing go first.
const DELAYS_MS: [u32; 5] = [0, 2, 16, 128, 1024];
/// How many of the points before the first wrong line are tried, of readings and of the rest.
const LATEST_POINTS: usize = 16;

pub(super) struct Greedy<'a> {
    wanted: &'a [String],
    /// The most of those lines that a run has printed.
    progress: Option<usize>,
    /// What to try next comes last.
    untried: Vec<Schedule>,
}

impl<'a> Greedy<'a> {
    pub fn new(wanted: &'a [String]) -> Self {
        Self { wanted, progress: None, untried: vec![Schedule::default()] }
    }

    /// For how long the run's first wrong line must wait to come after the one that belongs there.
    fn lead(&self, observation: &Observation, wrong: usize) -> Option<u32> {
        let points = observation.journal.0.iter().filter_map(|(entry, printed)| match entry {
            Entry::Point { at, .. } => Some((*at, *printed)),
            _ => None,
        });
        let points: Vec<_> = points.collect();
        let time_of = |line| {
            let before = points.partition_point(|it| observation.lines_within(it.1).len() <= line);
            Some(points.get(before).or(points.last())?.0)
        };
        let right = self.wanted.get(wrong)?;
        let further = observation.output.lines[wrong..].iter().position(|line| line == right)?;
        u32::try_from(time_of(wrong + further)? - time_of(wrong)? + 1).ok()
    }

    /// The points that can still change the run's first wrong line, the likeliest first.
    fn points<'b>(&self, observation: &'b Observation) -> Vec<&'b str> {
        let agreement = observation.agreement(self.wanted);
        let keys = observation.journal.0.iter().rev().filter_map(|(entry, printed)| match entry {
            Entry::Point { key, .. } if *printed <= agreement => Some(key.as_str()),
            _ => None,
        });
        let (readings, others): (Vec<_>, Vec<_>) = keys.partition(|key| kind_of(key) == "clock");
        [others, readings]
            .into_iter()
            .flat_map(|keys| keys.into_iter().take(LATEST_POINTS))
            .collect()
    }
}

impl Strategy for Greedy<'_> {
    fn next_plan(&mut self) -> Option<Plan> {
        Some(Plan { schedule: self.untried.pop()?, lists_points: true, ..Plan::default() })
    }

    fn learn(&mut self, plan: &Plan, observation: &Observation) -> bool {
        let pairs = observation.output.lines.iter().zip(self.wanted);
        let progress = pairs.take_while(|(printed, wanted)| printed == wanted).count();
        if Some(progress) > self.progress {
            let (best, points) = (&plan.schedule, self.points(observation));
            let delayed = |key: &str, ms: u32| {
                let mut delays = best.delays.clone();
                delays.retain(|delay| delay.key != key);
                delays.push(Delay { key: key.into(), ms, turns: u32::from(ms == 0) });
                Schedule { stall_ms: best.stall_ms.max(ms), delays, ..*best }
            };
            let lengths = self.lead(observation, progress).into_iter().chain(DELAYS_MS);
            let tries = lengths.flat_map(|ms| points.iter().map(move |key| (key, ms)));
            self.untried = tries.rev().map(|(key, ms)| delayed(key, ms)).collect();
            self.progress = Some(progress);
        }
        true
    }
}
