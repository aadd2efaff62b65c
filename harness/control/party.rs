//! A thread that runs an event loop under control: Node's main thread, or a worker.

use crate::board::{Quoted, Run};
use crate::choice::{Bounds, Chooser, Hold, Point, Site, hash};
use crate::clock::Clock;
use crate::libuv::{self, Loop};
use crate::pool::Pool;
use crate::sockets::Sockets;
use crate::system::{self, CLOCK_REALTIME, MS, real_ms, real_time};
use crate::threads;
use crate::turns::{Cue, Turns};
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::{env, fmt};

/// What starting a process and a worker takes at least, and how much longer it may take.
const PROCESS_BOOT_MS: i64 = 20;
const WORKER_BOOT_MS: i64 = 10;
const SLOW_BOOT_MS: i64 = 120;
/// A longer journal is of no use to a systematic search.
const MOST_DETAILS: u32 = 3000;

thread_local! {
    static PARTY: Cell<Option<&'static RefCell<Party>>> = const { Cell::new(None) };
}

/// When a process or thread was started, and how many were started before it.
#[derive(Clone, Copy)]
pub struct Birth {
    pub rank: i64,
    pub time: i64,
}

pub struct Party {
    pub run: &'static Run,
    pub turns: Turns,
    pub chooser: Chooser,
    pub clock: Clock,
    pub pool: Pool,
    pub sockets: Sockets,
    pub event_loop: Option<Loop>,
    /// Its rank, as the scope of its points.
    pub name: String,
    /// Until it has booted, it runs beside the others and has no points.
    pub has_booted: bool,
    /// The site of the job whose callback is running, which the next job of its chain shares.
    pub running: Option<Rc<Site>>,
    /// Whether the latest poll was one that only libuv's metrics asked for.
    pub has_skipped_poll: bool,
    /// How many polls in a row have found nothing but a wake-up.
    pub wakes_in_a_row: u32,
    /// The time before which no child that it has started can answer.
    pub children_answer_from: i64,
    /// Whether it has started a thread that may be a worker on its way to a seat.
    pub has_newborn: bool,
    entropy: u64,
    details: u32,
}

/// Calls the function with this thread's party. The controller's own calls into the C library
/// come back here, find the party in use, and so get the real thing.
pub fn with<T>(work: impl FnOnce(&mut Party) -> T) -> Option<T> {
    let errno = system::errno();
    let result = work(&mut *PARTY.get()?.try_borrow_mut().ok()?);
    system::set_errno(errno);
    Some(result)
}

/// Joins the run that the environment names, and takes control if the process is Node.
pub fn start_process() -> Option<()> {
    let run = Run::join(env::var_os("LOOPDIFF_CONTROL")?.as_ref())?;
    if !system::is_node() {
        return None;
    }
    libuv::take_over_pool()?;
    let told = env::var("LOOPDIFF_BIRTH").ok().and_then(|birth| {
        let (rank, time) = birth.split_once(' ')?;
        Some(Birth { rank: rank.parse().ok()?, time: time.parse().ok()? })
    });
    start_clock(run, real_ms());
    seat(run, told.unwrap_or(Birth { rank: 0, time: run.board.now.get() }))
}

fn start_clock(run: &Run, now: i64) {
    if run.board.now.change(0, now) {
        // A run starts on the next whole second, so that the digits below it are always the same.
        let date = (real_time(CLOCK_REALTIME) / MS / 1000 + 1) * 1000;
        run.board.date_offset.set(date + run.plan.shift - now);
    }
}

fn seat(run: &'static Run, birth: Birth) -> Option<()> {
    // Each Node that one shell starts has that shell's rank.
    let place = if threads::birth().is_some() { 0 } else { run.board.joined.add(1) };
    let party = Party {
        run,
        turns: Turns::take_seat(run, birth.rank)?,
        chooser: Chooser::new(run),
        clock: Clock::new(birth.time),
        pool: Pool::default(),
        sockets: Sockets::default(),
        event_loop: None,
        name: birth.rank.to_string(),
        has_booted: false,
        running: None,
        has_skipped_poll: false,
        wakes_in_a_row: 0,
        children_answer_from: 0,
        has_newborn: false,
        entropy: hash(run.plan.seed, format!("{} {place}", birth.rank).as_bytes()),
        details: 0,
    };
    PARTY.set(Some(Box::leak(Box::new(RefCell::new(party)))));
    Some(())
}

/// Makes a fork of a booted Node the first party of a run of its own.
pub fn start_fork(folder: &Path) -> Option<()> {
    let time = with(|party| party.clock.now)?;
    let run = Run::join(folder)?;
    start_clock(run, time);
    threads::forget_all();
    seat(run, Birth { rank: 0, time })
}

/// A seed for V8. Only a worker asks for one on a thread that a party started, so that is how a
/// worker is told from other threads.
pub fn entropy() -> u64 {
    if let (None, Some(run), Some(birth)) = (PARTY.get(), Run::current(), threads::birth()) {
        seat(run, birth);
    }
    let seeded = with(|party| {
        party.entropy = hash(party.entropy, b"");
        party.entropy
    });
    seeded.unwrap_or_else(|| real_time(CLOCK_REALTIME) as u64)
}

/// The thread or the process is ending.
pub fn leave() {
    if with(|party| party.turns.leave()).is_some() {
        PARTY.set(None);
    }
}

impl Party {
    /// The program is about to start.
    pub fn begin(&mut self, event_loop: Loop) {
        self.event_loop = Some(event_loop);
        self.has_booted = true;
        let is_main = self.turns.seat.thread.get() == self.turns.seat.process.get();
        let bounds = Bounds { ms: SLOW_BOOT_MS, can_stall: true, can_yield: false };
        let point = (self.name != "0").then(|| self.point("boot", None, bounds)).flatten();
        let slowness = point.and_then(|point| point.delay).map_or(0, |delay| delay.ms);
        self.pause(if is_main { PROCESS_BOOT_MS } else { WORKER_BOOT_MS } + slowness);
        self.clock.advance_to(self.clock.now + self.run.plan.shift % 7);
        self.clock.begin();
        crate::stamps::note_time(self.run, self.clock.now);
        self.run.note("party", format_args!(""));
    }

    /// The next point of a kind. Its delay, if it has one, is recorded.
    pub fn point(&mut self, kind: &str, site: Option<Rc<Site>>, bounds: Bounds) -> Option<Point> {
        let point =
            self.has_booted.then(|| self.chooser.point(kind, &self.name, site, bounds))??;
        point.delay.inspect(|&delay| self.chooser.record(&point, delay));
        Some(point)
    }

    /// Adds to the journal what only a systematic search needs.
    pub fn detail(&mut self, kind: &str, members: fmt::Arguments) {
        if !self.run.plan.is_verbose || !self.has_booted || self.details > MOST_DETAILS {
            return;
        }
        self.details += 1;
        if self.details > MOST_DETAILS {
            self.run.note("overflow", format_args!(""));
        } else {
            self.run.note(kind, format_args!("{members},\"printed\":{}", system::printed()));
        }
    }

    /// The rank and time for a process or thread that this party starts.
    pub fn give_birth(&self) -> Birth {
        Birth { rank: self.run.board.ranks.add(1) + 1, time: self.clock.now }
    }

    /// Whether there is another party, or a child that may become one, however soon it is asked.
    pub fn has_company(&mut self) -> bool {
        if std::mem::take(&mut self.has_newborn) {
            self.unweighed(|party| party.turns.keeping_turn(|| threads::settle(&party.turns)));
        }
        self.turns.has_company()
    }

    /// Lets the others run until `due`, or until `look` finds something. True if it did.
    pub fn wait(&mut self, due: i64, mut look: impl FnMut(&mut Self) -> bool) -> bool {
        self.declare_outsiders();
        self.turns.wait(self.clock.now, due);
        let has_found = loop {
            match self.turns.next_cue() {
                Cue::GiveUp => self.give_up(),
                Cue::Wake => break false,
                Cue::Look => self.clock.advance_to(self.run.board.now.get().min(due)),
            }
            if look(self) {
                break true;
            }
            if self.turns.seat.expects_outsider.is_set() {
                self.declare_outsiders();
            }
        };
        if !has_found {
            self.clock.advance_to(due);
        }
        self.turns.resume();
        has_found
    }

    /// Tells the others whether something that lives in real time may answer this party.
    fn declare_outsiders(&mut self) {
        let has_busy_threads = self.turns.keeping_turn(|| threads::settle(&self.turns));
        let has_busy_sockets = self.sockets.flush() | self.sockets.reach_outside();
        let expects_outsider = has_busy_threads || has_busy_sockets || self.pool.is_blocked();
        // It may have answered just before it fell silent.
        if self.turns.seat.expects_outsider.is_set() && !expects_outsider {
            self.run.board.is_settled.set(false);
        }
        self.turns.seat.expects_outsider.set(expects_outsider);
    }

    /// Stands still for a while, during which the others run.
    pub fn pause(&mut self, ms: i64) {
        self.unweighed(|party| party.wait(party.clock.now + ms, |_| false));
    }

    /// Waits for the turn, if the party lost it while it was blocked.
    pub fn regain_turn(&mut self) {
        if !self.turns.has_turn() {
            self.pause(0);
        }
    }

    /// Says what keeps the loop alive, and ends the process.
    pub fn give_up(&mut self) -> ! {
        self.run.board.is_over.set(true);
        let handles = self.event_loop.map(Loop::live_handles).unwrap_or_default();
        for (kind, descriptor) in handles {
            let site = crate::choice::label(&self.sockets.site_of(descriptor)).to_owned();
            self.run.note("stuck", format_args!(",\"on\":{},\"site\":{site}", Quoted(&kind)));
        }
        self.run.note("hang", format_args!(""));
        self.turns.give_up()
    }

    /// All that is being held back from the loop.
    pub fn holds(&mut self) -> impl Iterator<Item = &mut Hold> {
        self.pool.holds().chain(self.sockets.holds())
    }

    /// Something has happened, so whatever yielded to it is asked again.
    pub fn stir(&mut self) {
        self.holds().for_each(|hold| hold.has_yielded = false);
    }
}
