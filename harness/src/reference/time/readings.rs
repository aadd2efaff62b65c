//! The clock that the program reads. It ticks out of step with the loop's, so that a duration on
//! one may differ by a millisecond from the same on the other.

use super::{Instant, MS, Time};
use crate::reference::question::{Purpose, Question, Reading};
use crate::reference::run::{Flow, Halt};

/// How many of the wanted lines one console call may reach into.
const LINES_AHEAD: usize = 4;

/// The readings that the program holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Readings {
    held: Vec<(Reading, Instant)>,
    latest: Option<Instant>,
}

impl Readings {
    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.held.iter_mut().map(|(_, at)| at).chain(&mut self.latest).for_each(visit);
    }

    fn instant(&self, reading: Reading) -> Flow<Instant> {
        let found = self.held.iter().rfind(|&&(held, _)| held == reading);
        found.map(|&(_, at)| at).ok_or(Halt::CutShort)
    }
}

impl Time<'_> {
    /// Takes a reading for the program.
    pub fn show(&mut self, reading: Reading) -> Flow {
        self.read()?;
        self.hold(reading, None)
    }

    fn hold(&mut self, reading: Reading, not_before: Option<Instant>) -> Flow {
        let now = self.now();
        let readings = &mut self.clock.readings;
        let after: Vec<_> =
            [now - MS].into_iter().chain(readings.latest).chain(not_before).collect();
        let at = self.timeline.coarse_reading(&after, now)?;
        readings.held.push((reading, at));
        readings.latest = Some(at);
        Ok(())
    }

    pub fn forget(&mut self, reading: Reading) {
        self.clock.readings.held.retain(|&(held, _)| held != reading);
    }

    /// Takes one of the answers that the schedule allows. `wanted` are the lines that must come next.
    pub fn answer(&mut self, question: &Question, wanted: Option<&[String]>) -> Flow<f64> {
        let readings = &self.clock.readings;
        let (from, to) = (readings.instant(question.from)?, readings.instant(question.to)?);
        let (least, most) = self.timeline.span(from, to)?;
        let whole = |micros: i64| (micros / MS).clamp(0, Question::NEVER);
        let span = (whole(least.saturating_add(MS - 1)), whole(most));
        if span.0 > span.1 {
            return Err(Halt::DeadEnd);
        }
        let (ranges, are_all) = match wanted.filter(|_| question.purpose == Purpose::Printed) {
            Some(lines) => {
                (question.ranges_to_print(span, &lines[..lines.len().min(LINES_AHEAD)]), true)
            }
            None => question.ranges(span),
        };
        if !are_all {
            self.timeline.skipped_branches();
        }
        let (lowest, highest) = self.timeline.pick_range(&ranges)?;
        if !(span.0 <= lowest && lowest <= highest && highest <= span.1) {
            return Err(Halt::DeadEnd);
        }
        self.timeline.require(from + lowest * MS, to)?;
        self.timeline.require(to, from + highest * MS)?;
        Ok(question.answer(lowest))
    }

    /// Keeps the process busy until a comparison turns, and takes its later reading anew.
    pub fn wait_out(&mut self, question: &Question) -> Flow<f64> {
        let (_, last) = question.first_range((0, Question::NEVER));
        if last < Question::NEVER {
            let end = self.clock.readings.instant(question.from)? + (last + 1) * MS;
            self.wait_until(end)?;
            self.forget(question.to);
            self.hold(question.to, Some(end))?;
        }
        Ok(question.answer(Question::NEVER))
    }
}
