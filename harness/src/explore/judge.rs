//! Whether a real Node can print one given output, and with which stall.

use super::random::Random;
use super::shrink::shrink;
use super::systematic::{Systematic, stall_of};
use super::{Explorable, Schedule, Strategy, Unexplorable};
use crate::output::Output;
use crate::program::Program;
use crate::runtime::control::Plan;
use crate::runtime::{RunOptions, Runtime};

/// Longer than any timer can wait.
const ANY_STALL: u32 = u32::MAX;
/// The stalls under which random schedules are tried.
const STALLS: [u32; 4] = [0, 8, 64, 1000];
/// How often a smaller stall is looked for.
const IMPROVEMENTS: usize = 3;
const SHRINKING_RUNS: u32 = 40;

/// Whether a real Node can print a given output.
#[derive(Clone, Debug)]
pub enum Possibility {
    /// This schedule prints it. The output is ordinary if `stall_ms` is 0.
    Possible(Schedule),
    /// A search under any stall ended without it.
    Impossible,
    /// No schedule was found, but the search did not end.
    Unknown,
}

/// Decides whether the runtime can print `output`, and with which smallest stall.
pub fn judge(
    program: &Program,
    runtime: &dyn Runtime,
    options: RunOptions,
    output: &Output,
) -> Result<Possibility, Unexplorable> {
    Explorable::confined(program, runtime, options)?.judge(output)
}

impl Explorable<'_> {
    /// Decides whether it can print `output`, and with which smallest stall.
    pub fn judge(&self, output: &Output) -> Result<Possibility, Unexplorable> {
        if self.calm.output == *output {
            return Ok(Possibility::Possible(self.calm.journal.schedule(&Schedule::default())));
        }
        let (wanted, runs) = (Some(&output.lines[..]), 3 * self.budget());
        let systematic = |stall_ms| Systematic::new(&self.calm, stall_ms, wanted);
        let mut found = self.find(output, &mut systematic(0), runs)?;
        if found.is_none() {
            let mut under_any_stall = systematic(ANY_STALL);
            found = self.find(output, &mut under_any_stall, runs)?;
            if found.is_none() && under_any_stall.has_ended() {
                return Ok(Possibility::Impossible);
            }
        }
        for stall_ms in STALLS {
            if found.is_none() {
                found = self.find(output, &mut Random::new(0, stall_ms, wanted), runs)?;
            }
        }
        let Some(found) = found else { return Ok(Possibility::Unknown) };
        let mut best = self.shrink(output, found)?;
        for _ in 0..IMPROVEMENTS {
            let Some(less) = best.stall_ms.checked_sub(1).filter(|&less| less > 0) else { break };
            let Some(better) = self.find(output, &mut systematic(less), runs / 8)? else { break };
            best = self.shrink(output, better)?;
        }
        Ok(Possibility::Possible(best))
    }

    fn find(
        &self,
        output: &Output,
        strategy: &mut dyn Strategy,
        runs: u32,
    ) -> Result<Option<Schedule>, Unexplorable> {
        for _ in 0..runs {
            let Some(plan) = strategy.next_plan() else { break };
            let planned = plan.schedule.clone();
            let observation = self.search(plan)?;
            if strategy.learn(&observation) && observation.output == *output {
                return Ok(Some(observation.journal.schedule(&planned)));
            }
        }
        Ok(None)
    }

    /// The fewest delays, and the smallest stall, with which a schedule still prints its output.
    pub fn shrink(&self, output: &Output, schedule: Schedule) -> Result<Schedule, Unexplorable> {
        let calm = self.calm.journal.schedule(&Schedule::default());
        if self.calm.output == *output {
            return Ok(calm);
        }
        let prints =
            |schedule: &Schedule| Ok(self.run(&Plan::replaying(schedule))?.output == *output);
        let shrunk = shrink::<Unexplorable>(schedule, SHRINKING_RUNS, prints)?;
        if shrunk.stall_ms == 0 {
            return Ok(shrunk);
        }
        // What is held back waits for no longer than the stall, so a smaller one is tried out.
        let longest = shrunk.delays.iter().map(|delay| delay.ms).max().unwrap_or(0);
        let needed = stall_of(&self.search(Plan::replaying(&shrunk))?, shrunk.stall_ms);
        let mut stall_ms = needed.unwrap_or(longest.max(1));
        while stall_ms < shrunk.stall_ms && !prints(&Schedule { stall_ms, ..shrunk.clone() })? {
            stall_ms = stall_ms.saturating_mul(2).max(1);
        }
        Ok(Schedule { stall_ms: stall_ms.min(shrunk.stall_ms), ..shrunk })
    }
}
