//! Random schedules. The controller draws the delays itself, from each run's dice.

use super::{Delay, Schedule, Strategy};
use crate::runtime::control::{Observation, Plan};
use fastrand::Rng;

/// The random schedule with that number, among those of a seed.
pub fn random_plan(seed: u64, index: u32, stall_ms: u32) -> Plan {
    let mut random = Rng::with_seed(
        Rng::with_seed(seed).u64(..) ^ Rng::with_seed(index.into()).u64(..).rotate_left(1),
    );
    let schedule = Schedule { stall_ms, seed: random.u32(..), delays: Vec::new() };
    Plan { schedule, dice: Some(random.u64(..)), ..Plan::default() }
}

pub(super) struct Random<'a> {
    seed: u64,
    count: u32,
    stall_ms: u32,
    /// The lines that the search is after, if it is after one output.
    wanted: Option<&'a [String]>,
    /// How many bytes of them the best run printed, and what it did until then.
    best: (usize, Schedule),
    latest: Schedule,
}

impl<'a> Random<'a> {
    pub fn new(seed: u64, stall_ms: u32, wanted: Option<&'a [String]>) -> Self {
        let calm = Schedule::default();
        Self { seed, count: 0, stall_ms, wanted, best: (0, calm.clone()), latest: calm }
    }
}

impl Strategy for Random<'_> {
    fn next_plan(&mut self) -> Option<Plan> {
        self.count += 1;
        let mut plan = random_plan(self.seed, self.count, self.stall_ms);
        if self.best.0 > 0 && self.count.is_multiple_of(2) {
            plan.schedule = self.best.1.clone();
        }
        self.latest = plan.schedule.clone();
        Some(plan)
    }

    /// Half of the later runs start as the one that came nearest to the wanted lines did.
    fn learn(&mut self, observation: &Observation) -> bool {
        let agreement = self.wanted.map_or(0, |wanted| observation.agreement(wanted));
        if agreement > self.best.0 {
            let early = observation.journal.delays().into_iter().filter(|it| it.1 <= agreement);
            let delays: Vec<Delay> = early.map(|(delay, _)| delay).collect();
            self.best = (agreement, Schedule { delays, ..self.latest });
        }
        true
    }
}
