//! Cuts a schedule down to the fewest and shortest delays that still have their effect.

use super::{Delay, Schedule};
use std::collections::BTreeSet;

/// Tries schedules until it has had its runs. Each later one then counts as having failed.
struct Trials<F> {
    holds: F,
    runs_left: u32,
    best: Schedule,
}

impl<E, F: FnMut(&Schedule) -> Result<bool, E>> Trials<F> {
    /// Keeps the candidate if it has the effect.
    fn adopt(&mut self, candidate: Schedule) -> Result<bool, E> {
        if self.runs_left == 0 || candidate == self.best {
            return Ok(false);
        }
        self.runs_left -= 1;
        let holds = (self.holds)(&candidate)?;
        if holds {
            self.best = candidate;
        }
        Ok(holds)
    }

    fn adopt_delays(&mut self, delays: impl IntoIterator<Item = Delay>) -> Result<bool, E> {
        self.adopt(Schedule { delays: delays.into_iter().collect(), ..self.best })
    }

    /// Delta debugging (Zeller and Hildebrandt, 2002), on complements alone.
    fn drop_delays(&mut self) -> Result<(), E> {
        let mut size = self.best.delays.len().div_ceil(2);
        while size > 0 {
            let mut start = 0;
            while start < self.best.delays.len() {
                let mut rest = self.best.delays.clone();
                rest.drain(start..(start + size).min(rest.len()));
                if !self.adopt_delays(rest)? {
                    start += size;
                } else if size >= self.best.delays.len() && size > 1 {
                    break;
                }
            }
            size = if size == 1 { 0 } else { size.min(self.best.delays.len()).div_ceil(2) };
        }
        Ok(())
    }

    /// Finds the least value from `least` on for a field. Most races need very little.
    fn lower(&mut self, least: u32, field: impl Fn(&mut Schedule) -> &mut u32) -> Result<(), E> {
        let (mut value, mut lowest, mut enough) = (least, least, *field(&mut self.best));
        while lowest < enough {
            let mut candidate = self.best.clone();
            *field(&mut candidate) = value;
            if self.adopt(candidate)? {
                enough = value;
            } else {
                lowest = value + 1;
            }
            value = lowest.midpoint(enough);
        }
        Ok(())
    }
}

/// The schedule with the smallest stall that covers its delays, and for which `holds` stays true.
/// What yields a turn waits for no longer than the stall, so that has to be tried out.
pub fn shrink_stall<E>(
    schedule: Schedule,
    holds: impl FnMut(&Schedule) -> Result<bool, E>,
) -> Result<Schedule, E> {
    let least = schedule.delays.iter().map(|delay| delay.ms.max(1)).max().unwrap_or(0);
    if schedule.delays.iter().all(|delay| delay.turns == 0) {
        return Ok(Schedule { stall_ms: least.min(schedule.stall_ms), ..schedule });
    }
    let mut trials = Trials { holds, runs_left: u32::BITS + 1, best: schedule };
    trials.lower(least, |schedule| &mut schedule.stall_ms)?;
    Ok(trials.best)
}

/// The smallest schedule found in `runs` runs for which `holds` is true, as it is for this one.
pub fn shrink<E>(
    schedule: Schedule,
    runs: u32,
    holds: impl FnMut(&Schedule) -> Result<bool, E>,
) -> Result<Schedule, E> {
    let mut trials = Trials { holds, runs_left: runs, best: schedule };
    trials.drop_delays()?;
    trials.adopt(Schedule { seed: 0, ..trials.best.clone() })?;
    // Delays that race each other cannot be lowered one at a time, but may only need their order.
    let lengths = BTreeSet::from_iter(trials.best.delays.iter().map(|delay| delay.ms));
    let ranked = |delay: &Delay| Delay {
        ms: lengths.range(1..=delay.ms.max(1)).count().min(delay.ms as usize) as u32,
        ..delay.clone()
    };
    trials.adopt_delays(trials.best.delays.iter().map(ranked).collect::<Vec<_>>())?;
    for index in 0..trials.best.delays.len() {
        trials.lower(1, |schedule| &mut schedule.delays[index].ms)?;
        trials.lower(1, |schedule| &mut schedule.delays[index].turns)?;
    }
    if trials.best.delays.len() > 1 {
        trials.drop_delays()?;
    }
    Ok(trials.best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::convert::Infallible;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn only_the_needed_delays_stay_at_their_least(
            needed in prop::collection::btree_map(0..200_u32, 1..90_u32, 0..4),
        ) {
            let delay = |key: u32, ms| Delay { key: key.to_string(), ms, turns: 0 };
            let least: Vec<_> = needed.iter().map(|(&key, &ms)| delay(key, ms)).collect();
            let all = (0..200).map(|key| delay(key, 90)).collect();
            let covers = |it: &Delay, by: &Delay| it.key == by.key && it.ms <= by.ms;
            let shrunk = shrink(Schedule { stall_ms: 90, seed: 7, delays: all }, 200, |schedule| {
                let is_met = |it| schedule.delays.iter().any(|by| covers(it, by));
                Ok::<_, Infallible>(least.iter().all(is_met))
            });
            prop_assert_eq!(shrunk, Ok(Schedule { stall_ms: 90, seed: 0, delays: least }));
        }
    }
}
