//! The timeline of an exhaustive search: all clock readings that fit the choices so far, held as a
//! difference-bound matrix.

use super::{Branch, FOREVER, Instant, Micros, Timeline};
use crate::reference::question::Range;
use crate::reference::run::{Flow, Halt};
use std::cmp::Reverse;

/// The cost of a comparison grows with the square of the readings that are still needed.
const MAX_READINGS: usize = 320;
const SPARE_READINGS: usize = 4;

/// For each pair of readings, the tightest bound on `a − b`.
#[derive(Clone, Debug)]
pub(in crate::reference) struct Zone {
    bounds: Vec<Micros>,
    stride: usize,
    len: usize,
}

impl Zone {
    /// A zone that holds [`Instant::START`] alone.
    pub fn new() -> Self {
        Self { bounds: vec![0], stride: 1, len: 1 }
    }

    /// The number of cells, a measure of both its memory and the work of changing it.
    pub fn size(&self) -> usize {
        self.bounds.len()
    }

    fn most(&self, a: usize, b: usize) -> Micros {
        self.bounds[a * self.stride + b]
    }

    fn row(&self, a: usize) -> &[Micros] {
        &self.bounds[a * self.stride..][..self.len]
    }

    fn only(&self, kept: &[usize], spare: usize) -> Self {
        let stride = kept.len() + spare;
        let mut zone = Self { bounds: vec![0; stride * stride], stride, len: kept.len() };
        for (row, &a) in zone.bounds.chunks_mut(zone.stride).zip(kept) {
            row.iter_mut().zip(kept).for_each(|(bound, &b)| *bound = self.most(a, b));
        }
        zone
    }

    /// Forgets every reading that `visit` does not reach, and renumbers the others in the order that
    /// it reaches them, so that states with different pasts become comparable.
    ///
    /// A ceiling only bounds later readings from above, so a lower one allows nothing new. Each gets a
    /// reading of its own with no lower bounds, which lets many more zones include one another.
    pub fn retain(
        &self,
        ceilings: &mut [Instant],
        visit: impl FnOnce(&mut dyn FnMut(&mut Instant)),
    ) -> Self {
        let mut renumbered = vec![None; self.len];
        let mut kept: Vec<_> = ceilings.iter().map(|ceiling| ceiling.index()).collect();
        visit(&mut |instant| {
            instant.reading = *renumbered[instant.index()].get_or_insert_with(|| {
                kept.push(instant.index());
                kept.len() as u32 - 1
            });
        });
        let mut zone = self.only(&kept, 0);
        for (index, ceiling) in ceilings.iter_mut().enumerate() {
            for other in (0..zone.len).filter(|&other| other != index) {
                zone.bounds[index * zone.stride + other] += ceiling.offset;
                zone.bounds[other * zone.stride + index] = FOREVER;
            }
            *ceiling = Instant::at(index);
        }
        zone
    }

    /// Whether every valuation of `other`, which has the same readings, is one of this zone too.
    pub fn includes(&self, other: &Self) -> bool {
        (0..self.len)
            .all(|a| self.row(a).iter().zip(other.row(a)).all(|(wide, tight)| wide >= tight))
    }

    /// Adds `a − b ≤ bound`, which must be satisfiable.
    fn tighten(&mut self, a: usize, b: usize, bound: Micros) {
        if self.most(a, b) <= bound {
            return;
        }
        let from_b = self.row(b).to_vec();
        for row in self.bounds.chunks_mut(self.stride).take(self.len) {
            let to_b = row[a] + bound;
            if to_b < row[b] {
                row.iter_mut().zip(&from_b).for_each(|(old, rest)| *old = (*old).min(to_b + rest));
            }
        }
    }

    fn push(&mut self, after: &[Instant], before: &[Instant]) -> Instant {
        let new = self.len;
        if new == self.stride {
            *self = self.only(&(0..new).collect::<Vec<_>>(), SPARE_READINGS);
        }
        for other in 0..new {
            let ahead = before.iter().map(|b| self.most(b.index(), other) + b.offset).min();
            let behind = after.iter().map(|a| self.most(other, a.index()) - a.offset).min();
            self.bounds[new * self.stride + other] = ahead.unwrap_or(FOREVER);
            self.bounds[other * self.stride + new] = behind.unwrap_or(FOREVER);
        }
        self.bounds[new * self.stride + new] = 0;
        self.len += 1;
        Instant::at(new)
    }
}

/// Runs one step of a loop within a zone. It follows `forks` as far as they go, then takes each
/// first branch and notes how many there were.
pub(in crate::reference) struct Explorer<'a> {
    pub zone: Zone,
    /// The choices of this step, for a schedule.
    pub choices: Vec<i64>,
    /// False once a branch was left out.
    pub complete: bool,
    /// For each fork: the branch to take, and the number of branches.
    forks: &'a mut Vec<(usize, usize)>,
    next_fork: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(zone: Zone, forks: &'a mut Vec<(usize, usize)>) -> Self {
        Self { zone, choices: Vec::new(), complete: true, forks, next_fork: 0 }
    }

    /// Moves `forks` on to the next path through the step; false if there is none.
    pub fn advance(forks: &mut Vec<(usize, usize)>) -> bool {
        while let Some((taken, count)) = forks.pop() {
            if taken + 1 < count {
                forks.push((taken + 1, count));
                return true;
            }
        }
        false
    }
}

impl Timeline for Explorer<'_> {
    fn reading(&mut self, after: &[Instant], before: &[Instant]) -> Flow<Instant> {
        if self.zone.len >= MAX_READINGS {
            return Err(Halt::CutShort);
        }
        for &earliest in after {
            before.iter().try_for_each(|&latest| self.require(earliest, latest))?;
        }
        Ok(self.zone.push(after, before))
    }

    fn allows(&self, first: Instant, second: Instant) -> bool {
        self.zone.most(second.index(), first.index()) >= first.offset - second.offset
    }

    fn require(&mut self, first: Instant, second: Instant) -> Flow<()> {
        if !self.allows(first, second) {
            return Err(Halt::DeadEnd);
        }
        self.zone.tighten(first.index(), second.index(), second.offset - first.offset);
        Ok(())
    }

    fn span(&mut self, from: Instant, to: Instant) -> Flow<(Micros, Micros)> {
        let shift = to.offset - from.offset;
        let least = shift - self.zone.most(from.index(), to.index());
        let most = shift + self.zone.most(to.index(), from.index());
        self.choices.extend([least, most]);
        Ok((least, most))
    }

    fn pick(&mut self, branches: &[Branch]) -> Flow<i64> {
        let mut taken = 0;
        if branches.len() > 1 {
            if self.next_fork == self.forks.len() {
                self.forks.push((0, branches.len()));
            }
            taken = self.forks[self.next_fork].0;
            self.next_fork += 1;
        }
        // The likeliest branch goes first, so that a search for one output usually ends early.
        let mut ranked = branches.to_vec();
        ranked.sort_by_key(|branch| Reverse(branch.weight));
        let id = ranked.get(taken).ok_or(Halt::DeadEnd)?.id;
        self.choices.push(id);
        Ok(id)
    }

    fn pick_range(&mut self, ranges: &[Range]) -> Flow<Range> {
        let branches: Vec<_> =
            (0..ranges.len() as i64).map(|id| Branch { id, weight: 1 }).collect();
        let (lowest, highest) = ranges[self.pick(&branches)? as usize];
        self.choices.pop();
        self.choices.extend([lowest, highest]);
        Ok((lowest, highest))
    }

    fn skipped_branches(&mut self) {
        self.complete = false;
    }
}
