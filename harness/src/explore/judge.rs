//! Whether a real Node can print one given output, and with which stall.

use super::greedy::Greedy;
use super::random::Random;
use super::shrink::{shrink, shrink_stall};
use super::systematic::{Systematic, stall_of};
use super::{Delay, Explorable, Schedule, Strategy, Unexplorable};
use crate::output::Output;
use crate::runtime::control::Plan;
use rustc_hash::FxHashSet;
use std::time::Instant;

/// Longer than any timer can wait.
const ANY_STALL: u32 = u32::MAX;
/// The stalls under which random schedules are tried.
const STALLS: [u32; 4] = [0, 8, 64, 1000];
/// How often a smaller stall is looked for.
const IMPROVEMENTS: usize = 3;
/// Enough for a few lines that are out of place.
const GREEDY_RUNS: u32 = 600;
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

/// The search for one output.
struct Hunt<'a> {
    output: &'a Output,
    /// Its lines that no run has printed yet.
    unseen: FxHashSet<&'a String>,
    deadline: Instant,
}

impl Explorable<'_> {
    /// Decides whether it can print `output`, and with which smallest stall.
    pub fn judge(&self, output: &Output) -> Result<Possibility, Unexplorable> {
        if self.calm.output == *output {
            return Ok(Possibility::Possible(self.calm.journal.schedule(&Schedule::default())));
        }
        let (wanted, runs) = (Some(&output.lines[..]), 3 * self.budget());
        let systematic = |stall_ms| Systematic::new(&self.calm, stall_ms, wanted);
        let mut hunt = Hunt {
            output,
            unseen: output.lines.iter().collect(),
            deadline: Instant::now() + self.patience(),
        };
        self.calm.output.lines.iter().for_each(|line| _ = hunt.unseen.remove(line));
        let mut found = self.find(&mut hunt, &mut systematic(0), runs)?;
        if found.is_none() {
            let mut under_any_stall = systematic(ANY_STALL);
            found = self.find(&mut hunt, &mut under_any_stall, runs)?;
            let is_proof = under_any_stall.has_ended() && !self.is_weighed();
            if found.is_none() && is_proof && Instant::now() < hunt.deadline {
                return Ok(Possibility::Impossible);
            }
        }
        if found.is_none() && hunt.unseen.is_empty() {
            found = self.find(&mut hunt, &mut Greedy::new(&output.lines), GREEDY_RUNS)?;
        }
        // Every stall gets a short try first. A line that none of those prints is not worth more.
        for runs in [runs / 8, runs] {
            for stall_ms in STALLS {
                if found.is_none() {
                    found = self.find(
                        &mut hunt,
                        &mut Random::new(runs.into(), stall_ms, wanted),
                        runs,
                    )?;
                }
            }
            if !hunt.unseen.is_empty() {
                break;
            }
        }
        let Some(found) = found else { return Ok(Possibility::Unknown) };
        let mut best = self.shrink(output, found)?;
        for _ in 0..IMPROVEMENTS {
            let Some(less) = best.stall_ms.checked_sub(1).filter(|&less| less > 0) else { break };
            let Some(better) = self.find(&mut hunt, &mut systematic(less), runs / 8)? else {
                break;
            };
            best = self.shrink(output, better)?;
        }
        Ok(Possibility::Possible(best))
    }

    fn find(
        &self,
        hunt: &mut Hunt,
        strategy: &mut dyn Strategy,
        runs: u32,
    ) -> Result<Option<Schedule>, Unexplorable> {
        let mut found = None;
        let runs = if Instant::now() < hunt.deadline { runs } else { 0 };
        self.follow(strategy, runs, |observation, schedule| {
            observation.output.lines.iter().for_each(|line| _ = hunt.unseen.remove(line));
            found = (observation.output == *hunt.output).then_some(schedule);
            found.is_none() && Instant::now() < hunt.deadline
        })?;
        Ok(found)
    }

    /// The fewest delays, and the smallest stall, with which a schedule still prints its output.
    pub fn shrink(&self, output: &Output, schedule: Schedule) -> Result<Schedule, Unexplorable> {
        let calm = self.calm.journal.schedule(&Schedule::default());
        if self.calm.output == *output {
            return Ok(calm);
        }
        let prints =
            |schedule: &Schedule| Ok(self.run(&Plan::replaying(schedule))?.output == *output);
        // The calm schedule's delays are the program's own work, which no machine can leave out.
        let has = |schedule: &Schedule, work: &Delay| {
            schedule.delays.iter().any(|delay| delay.key == work.key && delay.ms >= work.ms)
        };
        let work: Vec<_> = calm.delays.iter().filter(|work| has(&schedule, work)).collect();
        let shrunk = shrink::<Unexplorable>(schedule, SHRINKING_RUNS, |smaller| {
            Ok(work.iter().all(|work| has(smaller, work)) && prints(smaller)?)
        })?;
        if shrunk.stall_ms == 0 {
            return Ok(shrunk);
        }
        let needed = stall_of(&self.search(Plan::replaying(&shrunk))?, shrunk.stall_ms);
        match needed.map(|stall_ms| Schedule { stall_ms, ..shrunk.clone() }) {
            Some(least) if prints(&least)? => Ok(least),
            _ => shrink_stall(shrunk, prints),
        }
    }
}
