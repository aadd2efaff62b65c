//! Follows a journal with its readings as variables, and notes where it could branch.

use super::jobs::Jobs;
use super::path::{Branch, Path, Variable, Visited};
use super::timers::{Timers, is_loops_reading};
use super::zone::{Bound, Instant, Zone};
use crate::runtime::control::{Entry, Journal, Reading, Role, kind_of};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// On an idle machine, the most milliseconds that the clock gains between two readings, that it
/// gains in one stretch without sleep, and that a sleep overruns.
pub const STEP: i64 = 1;
const STRETCH: i64 = 2;
pub const OVERSLEEP: i64 = 1;
/// The controller tells of no more of the program's readings in a row, which make a busy-wait.
const BUSY_WAIT: usize = 16;
/// How many successive values of one of the program's readings are tried.
const DENSE_VALUES: i64 = 64;
/// More readings than this in play at once make a search too slow.
const MOST_IN_PLAY: usize = 48;

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// All its branches are known.
    Whole,
    /// Some are left out, or the run did not go the way that it was meant to.
    Partial,
    /// Something in the run took longer than the stall allows.
    OutOfBounds,
}

/// What the next reading, which follows a poll, is bounded by.
pub enum Waking {
    /// The poll did not sleep.
    AtOnce,
    /// It slept until the first of these, which is no later than the second.
    ByTimer(Instant, Instant),
    /// It slept until a job finished, which was between these.
    ByJob(Instant, Instant),
}

pub struct Walk<'a> {
    entries: &'a [(Entry, usize)],
    pub stall: i64,
    /// The branch that the run was meant to take. Those before it are its ancestors' to follow.
    followed: Option<&'a Branch>,
    hints: &'a [i64],
    position: (usize, usize),
    path: Path,
    pub zone: Zone,
    branches: Vec<Branch>,
    ending: Ending,
    /// Whether the rest has been seen before, or cannot be followed.
    pub is_over: bool,
    history: FxHasher,
    printed: usize,

    pub now: Instant,
    /// The latest of the loop's own readings.
    pub cached: Instant,
    /// Where the stretch began, moved on by the time accounted for since; and the same, begun anew
    /// after such time, so that an unused allowance is lost.
    stretch: [Instant; 2],
    pub waking: Waking,
    /// The program's first and latest readings.
    shown: Option<(i64, Instant)>,
    /// The entry after the latest busy-wait, and what its skipped readings allow.
    busy_wait: (usize, i64),
    begins_busy_wait: bool,
    /// Whether the program's latest reading was no part of a busy-wait.
    has_measured: bool,
    /// What the program's clock showed at the end of a busy-wait, until it is read again.
    waited_until: Option<Instant>,
    pub timers: Timers,
    pub jobs: Jobs,
}

impl<'a> Walk<'a> {
    pub fn new(
        journal: &'a Journal,
        stall: i64,
        followed: Option<&'a Branch>,
        hints: &'a [i64],
    ) -> Self {
        let start = Variable { key: String::new(), value: 0, lags: None };
        Self {
            entries: &journal.0,
            stall,
            followed,
            hints,
            position: (0, 0),
            path: Path { variables: vec![start], bounds: Vec::new() },
            zone: Zone::new(),
            branches: Vec::new(),
            ending: Ending::Whole,
            is_over: false,
            history: FxHasher::default(),
            printed: 0,
            now: Instant::START,
            cached: Instant::START,
            stretch: [Instant::START; 2],
            waking: Waking::AtOnce,
            shown: None,
            busy_wait: (0, 0),
            begins_busy_wait: false,
            has_measured: false,
            waited_until: None,
            timers: Timers::default(),
            jobs: Jobs::default(),
        }
    }

    /// Walks to the end, or to a state that has been visited.
    pub fn finish(mut self, mut visited: Option<&mut Visited>) -> (Path, Vec<Branch>, Ending) {
        // A departure is an entry of its own, and must not shift the others.
        let is_event = |(entry, _): &&(Entry, usize)| {
            !matches!(entry, Entry::Delay { .. } | Entry::Late { .. })
        };
        let overshoot = self.entries.iter().filter_map(|(entry, _)| match entry {
            Entry::Delay { key, ms, .. } if kind_of(key) == "spin" => Some(i64::from(*ms)),
            _ => None,
        });
        if overshoot.max() > Some(self.stall) {
            self.fall_short(Ending::OutOfBounds);
        }
        let events: Vec<_> = self.entries.iter().filter(is_event).collect();
        for (index, (entry, printed)) in events.iter().enumerate() {
            self.position = (index, 0);
            if *printed > self.printed {
                self.printed = *printed;
                self.witness(printed);
            }
            let is_libuvs = is_loops_reading(entry) && !self.starts_timer(&events[index + 1..]);
            if is_libuvs || matches!(entry, Entry::Poll { .. }) {
                self.end_pass(&events[index..]);
            }
            let is_landmark = self.step(entry, &events[index + 1..]);
            let in_play = self.in_play();
            self.zone.retain(
                &[&in_play[..], &self.stretch, &[self.cached], &self.timers.passed()].concat(),
            );
            if self.zone.len() > MOST_IN_PLAY {
                self.fall_short(Ending::Partial);
                break;
            }
            if let Some(visited) =
                visited.as_mut().filter(|_| is_landmark && self.is_beyond_branch())
            {
                self.is_over |= !visited.insert(self.state(), self.leads(&in_play));
            }
            if self.is_over {
                break;
            }
        }
        if !self.is_beyond_branch() {
            self.fall_short(Ending::Partial);
        }
        (self.path, self.branches, self.ending)
    }

    /// True at the start of a callback or a sleep, where it is clear what the loop does next.
    fn step(&mut self, entry: &Entry, ahead: &[&(Entry, usize)]) -> bool {
        match entry {
            Entry::Reading(reading) => self.read(reading, ahead),
            Entry::Shown { key, at } if self.position.0 >= self.busy_wait.0 => {
                self.show(key, *at, true);
                self.has_measured = true;
            }
            Entry::Shown { key, at } if std::mem::take(&mut self.begins_busy_wait) => {
                self.begin_busy_wait(key, *at);
            }
            &Entry::Timer { id, ms, start, repeats, reads_per_list } => {
                self.start_timer(id, ms, start, repeats, reads_per_list);
            }
            &Entry::Callback { timer } => return self.call(timer, ahead),
            Entry::Job { key, most } => self.submit(key, *most),
            Entry::HeavyJob { key, least, most } => self.weigh(key, *least, *most),
            Entry::Touch { key, is_taken } => self.touch(key, *is_taken),
            &Entry::Poll { is_busy, spent } => {
                self.poll_jobs(is_busy, spent);
                self.poll_timers(is_busy, spent, ahead);
                self.await_heavy_jobs(self.now + spent);
            }
            &Entry::Offer { ref key, is_asked, is_taken, is_busy } => {
                self.is_over |= !is_asked;
                return self.offer(key, is_taken, is_busy, ahead);
            }
            &Entry::Ready { ref key, is_asked, is_taken, has_batch } => {
                self.is_over |= !is_asked;
                self.ready(key, is_taken, has_batch);
            }
            &Entry::Slept { ms, is_fresh } => {
                self.waited_until = None;
                self.sleep(ms, is_fresh);
            }
            Entry::Overflow => self.is_over = true,
            _ => {}
        }
        false
    }

    fn in_play(&self) -> Vec<Instant> {
        let waking = match self.waking {
            Waking::AtOnce => Vec::new(),
            Waking::ByTimer(earliest, latest) | Waking::ByJob(earliest, latest) => {
                vec![earliest, latest]
            }
        };
        let own = [self.now]
            .into_iter()
            .chain(self.shown.map(|(_, latest)| latest))
            .chain(self.waited_until)
            .chain(waking);
        own.chain(self.timers.instants()).chain(self.jobs.instants()).collect()
    }

    fn state(&self) -> u64 {
        let mut state = self.history.clone();
        self.timers.describe(&mut state);
        self.jobs.describe(&mut state);
        state.finish()
    }

    /// How far each instant can be ahead of each other. The stretch only ever sets upper bounds.
    fn leads(&self, in_play: &[Instant]) -> Vec<i64> {
        let rows = in_play.iter().chain(&self.stretch);
        rows.flat_map(|&first| in_play.iter().map(move |&second| self.zone.lead(first, second)))
            .collect()
    }

    pub fn witness(&mut self, event: impl Hash) {
        event.hash(&mut self.history);
    }

    pub fn value(&self, instant: Instant) -> i64 {
        self.path.variables[instant.reading].value + instant.offset
    }

    pub fn holds(&self, bound: &Bound) -> bool {
        let value = |reading: usize| self.path.variables[reading].value;
        value(bound.first) - value(bound.second) <= bound.most
    }

    pub fn fall_short(&mut self, ending: Ending) {
        self.ending = self.ending.max(ending);
    }

    /// Adds bounds that any run which gets here must meet.
    pub fn require(&mut self, bounds: impl IntoIterator<Item = Bound>) {
        for bound in bounds {
            if self.holds(&bound) && self.zone.require(bound) {
                self.path.bounds.push(bound);
            } else {
                self.fall_short(Ending::OutOfBounds);
                self.is_over = true;
            }
        }
    }

    fn is_beyond_branch(&self) -> bool {
        self.followed.is_none_or(|followed| self.position > followed.position)
    }

    /// One decision: the bounds of the way that the run went, and the other ways, each with its
    /// bounds and what yields in it.
    pub fn decide(
        &mut self,
        taken: Vec<Bound>,
        others: impl IntoIterator<Item = (Vec<Bound>, Option<String>)>,
    ) {
        let history = self.history.finish();
        if let Some(followed) = self.followed.filter(|followed| followed.position == self.position)
        {
            let is_same_start =
                followed.history == history && followed.prefix.0 == self.path.variables.len();
            if !is_same_start || !followed.bounds.iter().all(|bound| self.holds(bound)) {
                self.fall_short(Ending::Partial);
            }
        } else if self.is_beyond_branch() && !self.is_over {
            let (position, printed) = (self.position, self.printed);
            let prefix = (self.path.variables.len(), self.path.bounds.len());
            for (bounds, yields) in others.into_iter().filter(|it| self.zone.allows(&it.0)) {
                self.branches.push(Branch { position, prefix, bounds, yields, history, printed });
            }
        }
        self.require(taken);
        self.position.1 += 1;
    }

    /// A decision between a bound and its opposite. True if the first held.
    pub fn decide_between(&mut self, first: Bound, second: Bound) -> bool {
        let holds = self.holds(&first);
        let (taken, other) = if holds { (first, second) } else { (second, first) };
        self.decide(vec![taken], [(vec![other], None)]);
        holds
    }

    fn variable(&mut self, key: &str, value: i64, lags: Option<usize>) -> Instant {
        let reading = self.path.variables.len();
        self.path.variables.push(Variable { key: key.into(), value, lags });
        self.zone.add(reading);
        Instant { reading, offset: 0 }
    }

    fn read(&mut self, reading: &Reading, ahead: &[&(Entry, usize)]) {
        if self.position.0 < self.busy_wait.0 {
            self.busy_wait.1 += reading.slow;
            return;
        }
        let is_programs = |entry: &Entry| match entry {
            Entry::Reading(reading) => reading.role == Role::Program,
            other => matches!(other, Entry::Shown { .. }),
        };
        let row = ahead.iter().take_while(|it| is_programs(&it.0)).count();
        let starts_timer = self.starts_timer(ahead);
        // A reading that nothing uses may as well leave its tick to the next.
        let is_used = match reading.role {
            Role::Wake => !self.jobs.is_idle(),
            Role::Loop => starts_timer || !self.timers.is_idle(),
            Role::Job | Role::Program => true,
        };
        let slow = reading.slow + std::mem::take(&mut self.busy_wait.1);
        self.advance(reading, slow, if is_used { STEP } else { 0 });
        match reading.role {
            Role::Program if row + 1 >= 2 * BUSY_WAIT => {
                (self.busy_wait.0, self.begins_busy_wait) = (self.position.0 + row + 1, true);
            }
            Role::Program | Role::Job => {}
            Role::Wake => self.cached = self.now,
            Role::Loop => {
                self.cached = self.now;
                self.read_timers(starts_timer, ahead);
            }
        }
    }

    /// Takes a reading, within what an idle machine and the stall allow.
    fn advance(&mut self, reading: &Reading, slow: i64, step: i64) {
        let (before, now) = (self.now, self.variable(&reading.key, reading.at, None));
        let (accounted, stall) = (reading.spent + slow, self.stall);
        self.require([(before + reading.spent + reading.least).no_later_than(now)]);
        self.now = now;
        if reading.spent > 0 {
            self.waited_until = Some(before + reading.spent);
        }
        match std::mem::replace(&mut self.waking, Waking::AtOnce) {
            Waking::AtOnce => {
                self.stretch = self.stretch.map(|start| start + accounted);
                let latest = self.stretch.map(|start| start + STRETCH);
                let latest = latest.into_iter().chain([before + accounted + step]);
                self.require(latest.map(|latest| now.no_later_than(latest + stall)));
                if accounted > 0 {
                    self.stretch[1] = now;
                }
            }
            Waking::ByTimer(earliest, latest) => {
                let latest = latest + slow + OVERSLEEP;
                self.require([earliest.no_later_than(now), now.no_later_than(latest + stall)]);
                self.stretch = [latest, now];
            }
            Waking::ByJob(earliest, latest) => {
                self.require([earliest.no_later_than(now)]);
                let is_overdue = self.zone.lead(before + accounted, latest) > 0;
                let latest =
                    if is_overdue { before + accounted + STEP } else { latest } + OVERSLEEP;
                let alarms = self.timers.deadlines().map(|due| due + accounted + OVERSLEEP);
                let all: Vec<_> = alarms.chain([latest]).collect();
                self.require(all.into_iter().map(|latest| now.no_later_than(latest + stall)));
                self.stretch = [latest, now];
            }
        }
    }

    /// A wait that begins just before the program's clock ticks is a millisecond shorter.
    fn begin_busy_wait(&mut self, key: &str, at: i64) {
        let measures = std::mem::take(&mut self.has_measured);
        let shown = self.show(key, at, measures);
        let lags = self.decide_between(shown.before(self.now), self.now.no_later_than(shown));
        if measures {
            self.witness(lags);
        }
        // A stall at its very end may show in what the program measures, and is left to chance.
        if self.stall > 0 {
            self.fall_short(Ending::Partial);
        }
    }

    /// A reading of the program's own. If it `measures`, it may do anything with the distance from
    /// its last, so each is a branch.
    fn show(&mut self, key: &str, at: i64, measures: bool) -> Instant {
        let shown = self.variable(key, at, Some(self.now.reading));
        self.require([shown.no_later_than(self.now), self.now.no_later_than(shown + 1)]);
        let (first, last) = self.shown.unwrap_or((at, shown));
        self.shown = Some((first, shown));
        let earlier = [Some(last), self.waited_until.take()];
        self.require(earlier.into_iter().flatten().map(|it| it.no_later_than(shown)));
        if !measures || last == shown {
            return shown;
        }
        let exactly = |ms| vec![shown.no_later_than(last + ms), (last + ms).no_later_than(shown)];
        let (least, most) = (-self.zone.lead(last, shown), self.zone.lead(shown, last));
        let dense = least..=most.min(least + DENSE_VALUES);
        if *dense.end() < most && self.is_beyond_branch() {
            self.fall_short(Ending::Partial);
        }
        let (taken, so_far) = (at - self.value(last), self.value(last) - first);
        let hinted = self.hints.iter().flat_map(|&hint| [hint - so_far, hint]);
        let mut values: Vec<_> = Vec::new();
        for ms in hinted.chain(dense).chain((7..13).map(|power| least + (1 << power))) {
            values.extend(Some(ms).filter(|ms| *ms != taken && !values.contains(ms)));
        }
        self.decide(exactly(taken), values.into_iter().map(|ms| (exactly(ms), None)));
        self.witness(taken);
        shown
    }
}
