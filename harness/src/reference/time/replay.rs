//! The timeline of a saved schedule. It follows the choices, then finds clock readings that fit them.

use super::{Branch, Instant, Micros, Timeline};
use crate::reference::question::Range;
use crate::reference::run::{Event, Flow, Halt};

pub(in crate::reference) struct Replay<'a> {
    choices: std::slice::Iter<'a, i64>,
    readings: usize,
    /// Pairs of which the first is no later than the second.
    orderings: Vec<(Instant, Instant)>,
    journal: Vec<(Event, Instant)>,
}

impl<'a> Replay<'a> {
    pub fn new(choices: &'a [i64]) -> Self {
        Self { choices: choices.iter(), readings: 1, orderings: Vec::new(), journal: Vec::new() }
    }

    fn next_choice(&mut self) -> Flow<i64> {
        self.choices.next().copied().ok_or(Halt::CutShort)
    }

    pub fn is_used_up(&self) -> bool {
        self.choices.len() == 0
    }

    /// The earliest time of each event, or none if the choices contradict each other.
    pub fn solve(&self) -> Option<Vec<(Event, Micros)>> {
        let mut times = vec![0; self.readings];
        let settled = (0..=self.readings).any(|_| {
            let mut moved = false;
            for (first, second) in &self.orderings {
                let earliest = times[first.index()] + first.offset - second.offset;
                if times[second.index()] < earliest {
                    times[second.index()] = earliest;
                    moved = true;
                }
            }
            !moved
        });
        let time_of = |at: Instant| times[at.index()] + at.offset - times[0];
        settled.then(|| self.journal.iter().map(|&(event, at)| (event, time_of(at))).collect())
    }
}

impl Timeline for Replay<'_> {
    fn reading(&mut self, after: &[Instant], before: &[Instant]) -> Flow<Instant> {
        let new = Instant::at(self.readings);
        self.readings += 1;
        self.orderings.extend(after.iter().map(|&earliest| (earliest, new)));
        self.orderings.extend(before.iter().map(|&latest| (new, latest)));
        Ok(new)
    }

    fn allows(&self, _: Instant, _: Instant) -> bool {
        true
    }

    fn require(&mut self, first: Instant, second: Instant) -> Flow<()> {
        self.orderings.push((first, second));
        Ok(())
    }

    fn span(&mut self, _: Instant, _: Instant) -> Flow<(Micros, Micros)> {
        Ok((self.next_choice()?, self.next_choice()?))
    }

    fn pick_range(&mut self, _: &[Range]) -> Flow<Range> {
        Ok((self.next_choice()?, self.next_choice()?))
    }

    fn note(&mut self, event: Event, at: Instant) {
        self.journal.push((event, at));
    }

    fn pick(&mut self, branches: &[Branch]) -> Flow<i64> {
        let id = self.next_choice()?;
        if branches.iter().any(|branch| branch.id == id) { Ok(id) } else { Err(Halt::DeadEnd) }
    }
}
