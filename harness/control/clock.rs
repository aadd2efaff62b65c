//! A party's virtual clock. Computing takes no time; sleeping, busy-waiting and delays do.

use crate::board::Quoted;
use crate::choice::{Bounds, Site};
use crate::party::Party;
use crate::plan::Delay;
use crate::system::{self, CLOCK_THREAD_CPUTIME, MS, real_time};
use crate::{neighbours, stamps, threads};
use std::rc::Rc;

/// How many milliseconds an idle machine's clock gains in one stretch without sleep.
const STRETCH_MS: i64 = 2;
/// So many of the program's readings in a row can each be delayed. More make a busy-wait.
const DISTINCT_READINGS: i64 = 16;
/// V8 reads the precise clock too. Only this many readings in a row can be nothing but a busy-wait.
const UNANNOUNCED_READINGS: i64 = 200_000;
/// Node 10 spins on the clock for a fraction of a millisecond. After so many readings in a row,
/// each takes so many microseconds.
const IDLE_READINGS: i64 = 12;
const SPIN: i64 = 250;
/// The first line that Node prints can take this many microseconds.
const FIRST_PRINT: i64 = 20_000;
/// A timer of so many milliseconds is taken for a timeout.
const LONG_TIMER_MS: i64 = 1000;

#[derive(Default)]
pub struct Clock {
    /// Milliseconds on the monotonic clock.
    pub now: i64,
    /// The loop's latest reading.
    cached: i64,
    /// Nanoseconds more, which only the precise clocks show.
    fraction: i64,
    /// How many milliseconds the program's clocks are behind the loop's, with which they do not tick.
    lag: i64,
    /// The program's latest reading, and whether it has yet to be taken.
    shown: i64,
    is_announced: bool,
    /// When the program began.
    origin: i64,
    /// Readings are counted from the latest poll, so that V8's own wake-ups do not shift them all.
    pub polls: u64,
    /// Microseconds that the loop's turns have typically taken, and that no reading has shown yet.
    pub drift: i64,
    /// Microseconds that first uses since the latest reading may have taken.
    pub slowness: i64,
    /// Milliseconds of busy-waiting since the latest reading.
    pub spent: i64,
    stretch_left: i64,
    /// How often the loop has read the clock since it last polled or started a timer.
    idle_readings: i64,
    readings_in_a_row: i64,
    unannounced_readings: i64,
    has_printed: bool,
    processor_time: i64,
    /// What the loop's next reading is for, if not for its timers.
    pub next_role: Option<Role>,
    /// The latest thing that the program started, after which the process may stall.
    pub mark: Option<Rc<Site>>,
    /// The deadlines of timers that are to fire late, or early by the program's clocks.
    odd_timers: Vec<(i64, Delay)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It follows a poll that only libuv's metrics asked for.
    Unused,
    Wake,
    Loop,
    Job,
    Program,
}

/// From how many milliseconds of processor time on, the least and most that a computation counts
/// as. The classes are wide, so that a program falls into the same one in every run.
const WEIGHTS: [(i64, (i64, i64)); 3] = [(400, (250, 15_000)), (40, (25, 1500)), (10, (5, 150))];

pub fn weight(processor_ms: i64) -> Option<(i64, i64)> {
    WEIGHTS.iter().find(|(from, _)| processor_ms >= *from).map(|(_, weight)| *weight)
}

/// The most that a computation may take of which a schedule gives the least.
pub fn most_with(least: i64) -> i64 {
    WEIGHTS.iter().find(|(_, weight)| least >= weight.0).map_or(0, |(_, weight)| weight.1)
}

impl Clock {
    pub fn new(now: i64) -> Self {
        Self { now, stretch_left: STRETCH_MS, ..Self::default() }
    }

    pub fn begin(&mut self) {
        (self.origin, self.slowness, self.spent) = (self.now, 0, 0);
        self.processor_time = real_time(CLOCK_THREAD_CPUTIME);
    }

    pub fn advance_to(&mut self, time: i64) {
        if time > self.now {
            (self.now, self.fraction) = (time, 0);
        }
    }

    /// How many milliseconds have passed since the loop's latest reading.
    pub fn staleness(&self) -> i64 {
        self.now - self.cached
    }

    /// The loop has been idle.
    pub fn rest(&mut self) {
        self.stretch_left = STRETCH_MS;
    }

    /// The loop has slept until a timer was due. True if it has overslept.
    pub fn wake(&mut self) -> bool {
        (self.drift, self.lag) = (0, 0);
        let now = self.now;
        for (_, delay) in self.odd_timers.extract_if(.., |(deadline, _)| *deadline <= now) {
            self.now += delay.ms;
            self.lag = delay.turns.min(1);
        }
        self.now > now
    }

    /// Nanoseconds on the monotonic clock.
    pub fn precise(&self) -> i64 {
        self.now * MS + self.fraction
    }

    fn show(&mut self) -> i64 {
        self.shown = self.shown.max(self.precise() - self.lag * MS);
        self.shown
    }
}

impl Party {
    /// Does something of the controller's own, whose processor time is not the program's.
    pub fn unweighed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let clock = self.run.plan.is_verbose.then_some(CLOCK_THREAD_CPUTIME);
        let used = clock.map_or(0, real_time) - self.clock.processor_time;
        let result = work(self);
        self.clock.processor_time = clock.map_or(0, real_time) - used;
        result
    }

    /// A reading of the coarse clock, which only libuv takes, in milliseconds.
    pub fn loop_reading(&mut self) -> i64 {
        if !self.has_booted {
            // Node has just set its own source, and has yet to make an isolate.
            system::supply_entropy();
        } else if let role @ (Role::Loop | Role::Wake) =
            self.clock.next_role.take().unwrap_or(Role::Loop)
        {
            self.clock.idle_readings =
                if role == Role::Loop { self.clock.idle_readings + 1 } else { 0 };
            self.clock.drift += if self.clock.idle_readings > IDLE_READINGS { SPIN } else { 0 };
            self.tick(role);
        }
        self.clock.cached = self.clock.now;
        self.clock.now
    }

    /// A point at which the clock may have moved.
    pub fn tick(&mut self, role: Role) {
        self.regain_turn();
        let plan = &self.run.plan;
        let clock = &mut self.clock;
        if role != Role::Program {
            (clock.readings_in_a_row, clock.unannounced_readings) = (0, 0);
        }
        if !plan.keys_by_site && !clock.has_printed && system::printed() > 1 {
            clock.has_printed = true;
            clock.slowness += FIRST_PRINT;
        }
        let slow = (std::mem::take(&mut clock.slowness) + 999) / 1000;
        let drift = clock.drift / 1000;
        clock.drift %= 1000;
        let mut work = None;
        if plan.is_verbose {
            let before =
                std::mem::replace(&mut clock.processor_time, real_time(CLOCK_THREAD_CPUTIME));
            work = weight((clock.processor_time - before) / MS - 2 * slow - clock.spent);
        }
        let (least, most) = work.filter(|_| plan.weighs_work).unwrap_or_default();

        let ms = clock.stretch_left.min(1) + slow + most;
        let scope = format!("{}.{}", self.name, clock.polls);
        let site = if plan.keys_by_site { clock.mark.take() } else { clock.mark.clone() };
        let bounds = Bounds { ms, can_stall: true, can_yield: false };
        let point = self.chooser.point("clock", &scope, site, bounds);
        let chosen = point.as_ref().and_then(|point| {
            let pinned = plan.readings.get(&point.key).map(|at| clock.origin + at - clock.now);
            pinned.or(point.delay.map(|delay| delay.ms))
        });
        let gain = chosen.unwrap_or(drift).max(least);
        if let Some(point) = point.as_ref().filter(|_| gain != drift) {
            self.chooser.record(point, Delay { ms: gain, turns: 0 });
        }
        clock.stretch_left = (clock.stretch_left - (gain - drift - slow - most).max(0)).max(0);
        clock.advance_to(clock.now + gain);

        let (at, spent) = (clock.now - clock.origin, std::mem::take(&mut clock.spent));
        let role = ["", "wake", "loop", "job", "program"][role as usize];
        let key = Quoted(point.as_ref().map_or("", |point| &point.key));
        let (is_heavy, slow) = (work.is_some(), slow + most + drift);
        self.detail(
            "reading",
            format_args!(
                ",\"key\":{key},\"role\":\"{role}\",\"at\":{at},\"spent\":{spent},\
                 \"least\":{least},\"slow\":{slow},\"is_heavy\":{is_heavy}"
            ),
        );
        if gain > 0 && self.has_company() {
            self.pause(0);
        }
        stamps::note_time(self.run, self.clock.now);
    }

    /// The program is about to read one of its clocks.
    pub fn program_reading(&mut self) {
        self.clock.readings_in_a_row += 1;
        self.clock.unannounced_readings = 0;
        let count = self.clock.readings_in_a_row;
        if self.has_booted && count <= DISTINCT_READINGS && !self.run.plan.keys_by_site {
            self.tick(Role::Program);
            let point =
                self.point("lag", None, Bounds { ms: 0, can_stall: false, can_yield: true });
            self.clock.lag = point.as_ref().map_or(0, |point| point.delay.is_some().into());
            let at = self.clock.show() / MS - self.clock.origin;
            let key = Quoted(point.as_ref().map_or("", |point| &point.key));
            self.detail("shown", format_args!(",\"key\":{key},\"at\":{at}"));
        }
        self.spin(match count {
            ..2000 => 1000 + self.run.plan.shift % 7,
            2000..20_000 => 20_000,
            20_000.. => 250_000,
        });
        self.clock.is_announced = true;
    }

    /// A reading of the precise monotonic clock, in nanoseconds.
    pub fn precise_reading(&mut self) -> i64 {
        if std::mem::take(&mut self.clock.is_announced) {
            // The parties share a machine, so one whose clock lags cannot show what has passed for another.
            let (shown, latest) = (self.clock.show(), &self.run.board.shown);
            if !self.has_booted {
                return shown;
            }
            latest.raise_to(shown);
            return latest.get();
        }
        self.clock.unannounced_readings += 1;
        if self.clock.unannounced_readings > UNANNOUNCED_READINGS {
            self.spin(20_000);
        }
        self.clock.precise()
    }

    /// The date, in nanoseconds.
    pub fn date_reading(&mut self) -> i64 {
        self.precise_reading() + self.run.board.date_offset.get() * MS
    }

    fn spin(&mut self, nanos: i64) {
        self.clock.fraction += nanos;
        if self.clock.fraction >= MS {
            // A process that stalls in a busy-wait goes past its end, which it may go on to measure.
            let bounds = Bounds { ms: 0, can_stall: true, can_yield: false };
            let delay = self.point("spin", None, bounds).and_then(|point| point.delay);
            self.block(1 + delay.map_or(0, |delay| delay.ms));
        }
    }

    /// Time passes while the thread does not return to its loop.
    pub fn block(&mut self, ms: i64) {
        self.clock.spent += ms;
        self.run_jobs();
        if self.has_booted && self.has_company() {
            self.pause(ms);
        } else {
            self.clock.advance_to(self.clock.now + ms);
        }
        stamps::note_time(self.run, self.clock.now);
    }

    /// How many real nanoseconds to wait for another thread, in place of `nanos` virtual ones.
    pub fn begin_timed_wait(&mut self, nanos: i64) -> i64 {
        let may_be_answered = threads::has_other_party(&self.turns) || !self.has_booted;
        self.turns.seat.expects_outsider.set(may_be_answered);
        if may_be_answered { nanos } else { nanos.min(MS) }
    }

    /// Whether a wait that timed out after `waited` counts as having lasted `nanos`.
    pub fn end_timed_wait(&mut self, nanos: i64, waited: i64) -> bool {
        let process = self.turns.seat.process.get();
        let is_party = |thread| self.turns.is_party(thread);
        let is_over = waited >= nanos || !neighbours::has_running_thread(process, is_party);
        if is_over {
            self.block(nanos / MS + i64::from(nanos % MS > 0));
        }
        is_over
    }

    /// Adds an event of the tracer's to the journal, with the time and the place in the output.
    pub fn note_step(&self, members: &str) {
        let (at, printed) = (self.clock.now - self.clock.origin, system::printed());
        self.run.note("step", format_args!("{members},\"at\":{at},\"printed\":{printed}"));
    }

    /// The program has started a timer.
    pub fn start_timer(&mut self, ms: i64, site: Option<Rc<Site>>) {
        self.clock.idle_readings = 0;
        if ms >= LONG_TIMER_MS {
            self.chooser.renew_credit();
        }
        if self.run.plan.keys_by_site {
            // A turn makes it early. Elsewhere the points of the readings cover both.
            let bounds = Bounds { ms: 0, can_stall: true, can_yield: true };
            let delay = self.point("timer", site.clone(), bounds).and_then(|point| point.delay);
            self.clock.odd_timers.extend(delay.map(|delay| (self.clock.now + ms, delay)));
        }
        self.clock.mark = site;
    }
}
