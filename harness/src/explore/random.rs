//! Random schedules. The controller draws the delays itself, from each run's dice.

use super::{Delay, Schedule, Strategy};
use crate::runtime::control::{Observation, Plan};
use fastrand::Rng;

/// Each run of a sweep delays one in this many of a test's jobs and events.
const SWEEPS: u32 = 8;

/// The random schedule with that number, from 1 on, among those of a seed. The dice's low bits count
/// up, so that the controller goes through its styles in turn, and mirrors each run in the next.
fn random_plan(seed: u64, number: u32, stall_ms: u32) -> Plan {
    let index = u64::from(number - 1);
    let of_pair = Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(index / 2)).u64(..);
    let schedule =
        Schedule { stall_ms, seed: Rng::with_seed(of_pair ^ index).u32(..), delays: Vec::new() };
    Plan { schedule, dice: Some((of_pair << 3) | (index % 8)), ..Plan::default() }
}

/// The same for a command, whose first schedules take turns with those of a sweep.
pub fn command_plan(seed: u64, number: u32, stall_ms: u32) -> Plan {
    let sweeps_before = (number / 2).min(SWEEPS);
    if number.is_multiple_of(2) || sweeps_before == SWEEPS {
        return random_plan(seed, number - sweeps_before, stall_ms);
    }
    let schedule = Schedule { stall_ms, ..Schedule::default() };
    Plan { schedule, sweep: Some((sweeps_before, SWEEPS)), ..Plan::default() }
}

pub(super) struct Random<'a> {
    seed: u64,
    count: u32,
    stall_ms: u32,
    /// The lines that the search is after, if it is after one output.
    wanted: Option<&'a [String]>,
    /// How many bytes of them the best run printed, and what it did until then.
    best: (usize, Schedule),
}

impl<'a> Random<'a> {
    pub fn new(seed: u64, stall_ms: u32, wanted: Option<&'a [String]>) -> Self {
        Self { seed, count: 0, stall_ms, wanted, best: (0, Schedule::default()) }
    }
}

impl Strategy for Random<'_> {
    fn next_plan(&mut self) -> Option<Plan> {
        self.count += 1;
        let mut plan = random_plan(self.seed, self.count, self.stall_ms);
        if self.best.0 > 0 && self.count.is_multiple_of(2) {
            plan.schedule = self.best.1.clone();
        }
        Some(plan)
    }

    /// Half of the later runs start as the one that came nearest to the wanted lines did.
    fn learn(&mut self, plan: &Plan, observation: &Observation) -> bool {
        let agreement = self.wanted.map_or(0, |wanted| observation.agreement(wanted));
        if agreement > self.best.0 {
            let early = observation.journal.delays().into_iter().filter(|it| it.1 <= agreement);
            let delays: Vec<Delay> = early.map(|(delay, _)| delay).collect();
            self.best = (agreement, Schedule { delays, ..plan.schedule });
        }
        true
    }
}
