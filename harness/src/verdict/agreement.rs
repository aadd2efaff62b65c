//! Whether two runtimes agree, as far as the evidence shows.

use super::{Runs, Seen, Standing, allows, ran_away};
use crate::output::{Output, Set, Source, same_set};
use crate::results::Verdict;

/// Equal runs that it takes on each side to say that runtimes agree.
const STEADY_TO_AGREE: u32 = 3;
/// The same to say that they diverge. Two samples of one race do so once in 500,000 at most.
pub const STEADY_TO_DIVERGE: u32 = 10;
/// How many outputs of one runtime the other is asked to print, each at the cost of a search.
const WITNESSES: usize = 4;

/// All that is known of one runtime's outputs for one program.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// The set that its runs were held to.
    pub set: Option<&'a Set>,
    /// Its real runs. A reference alone has none.
    pub runs: &'a Runs,
    /// What each of the many runs printed from which the case was blessed.
    pub blessed: Option<&'a Output>,
    /// Whether a search for a schedule that prints the output ends without one.
    pub rules_out: &'a dyn Fn(&Output) -> bool,
}

impl<'a> Side<'a> {
    /// The set, unless a real run contradicts it.
    fn unrefuted(&self) -> Option<&'a Set> {
        self.set.filter(|_| !self.runs.all().any(|seen| seen.standing.fails()))
    }

    /// The set, if the real runs bear it out. Reruns end at the first ordinary output, so they
    /// count as one run.
    fn borne_out(&self) -> Option<&'a Set> {
        let is_ordinary = |seen: &&Seen| seen.standing == Standing::Ordinary;
        let ordinary: u32 = self.runs.all().filter(is_ordinary).map(|seen| seen.count).sum();
        let planned: u32 = self.runs.planned.iter().map(|seen| seen.count).sum();
        let runs = planned + u32::from(!self.runs.reruns.is_empty());
        self.unrefuted()
            .filter(|set| ordinary * 4 >= runs && (runs > 0 || set.source != Source::Samples))
    }

    /// The outputs that stand for the runtime: its set if the runs bear that out, or else the runs'.
    pub fn known(&self) -> Set {
        let seen = self.runs.distinct().into_iter();
        let Some(mut set) = self.borne_out().cloned() else {
            let outputs = seen.map(|seen| seen.output).collect();
            return Set { source: Source::Samples, outputs, complete: false };
        };
        for seen in seen.filter(|seen| seen.standing == Standing::Ordinary) {
            if !allows(&set.outputs, &seen.output) {
                set.outputs.push(seen.output);
            }
        }
        set
    }

    /// The one output of at least that many runs, or of a complete set that has no other.
    fn steady(&self, enough: u32) -> Option<&'a Output> {
        if let Some(Set { complete: true, outputs, .. }) = self.borne_out() {
            return outputs.first().filter(|_| outputs.len() == 1);
        }
        let first = &self.runs.all().next()?.output;
        // Exploring that did not end has spent its whole budget of real runs.
        let is_all_explored =
            |set: &Set| set.source == Source::Explored && set.outputs == [first.clone()];
        let is_backed = self.runs.count() >= enough
            || self.blessed == Some(first)
            || self.set.is_some_and(is_all_explored);
        (is_backed && self.runs.all().all(|seen| seen.output == *first)).then_some(first)
    }

    /// The output of four in five real runs, or else the likeliest of the set.
    pub fn usual(&self) -> Option<Output> {
        let runs = self.runs.count();
        let commonest = self.runs.distinct().into_iter().next();
        let usual =
            commonest.filter(|seen| runs >= STEADY_TO_DIVERGE && seen.count * 5 >= runs * 4);
        usual.map(|seen| seen.output).or_else(|| self.borne_out()?.outputs.first().cloned())
    }

    /// Whether `other` can never print something that this side does.
    fn prints_what_is_ruled_out_by(&self, own: &Set, other: &Self, theirs: &Set) -> bool {
        let is_real = |output: &&Output| {
            own.source.has_schedules() || self.runs.all().any(|seen| seen.output == **output)
        };
        let lacking = own.outputs.iter().filter(is_real);
        let lacking =
            lacking.filter(|output| !ran_away(output) && !theirs.outputs.contains(output));
        other.unrefuted().is_some_and(|set| set.source.has_schedules())
            && lacking.take(WITNESSES).any(other.rules_out)
    }
}

/// Whether two runtimes agree.
pub fn compare(first: &Side, second: &Side) -> Verdict {
    let (ours, theirs) = (first.known(), second.known());
    if ours.complete && theirs.complete {
        let is_equal = same_set(&ours.outputs, &theirs.outputs);
        return if is_equal { Verdict::Agree } else { Verdict::Diverge };
    }
    let steady = |enough| first.steady(enough).zip(second.steady(enough));
    let has_no_race = ours.outputs.len() == 1 && theirs.outputs.len() == 1;
    if has_no_race && steady(STEADY_TO_AGREE).is_some_and(|(a, b)| a == b && !ran_away(a)) {
        return Verdict::Agree;
    }
    let are_apart = |(a, b)| !allows(&theirs.outputs, a) && !allows(&ours.outputs, b);
    let diverges = steady(STEADY_TO_DIVERGE).is_some_and(are_apart)
        || first.prints_what_is_ruled_out_by(&ours, second, &theirs)
        || second.prints_what_is_ruled_out_by(&theirs, first, &ours);
    if diverges { Verdict::Diverge } else { Verdict::Undecided }
}
