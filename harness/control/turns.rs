//! The parties of a run, which are Node's main threads and workers, take turns and share a clock.
//!
//! A party keeps the turn until it would sleep. Each of the others then looks for events, and
//! once none has any and all else is at rest, time jumps to the party that is due first. So
//! sleeping costs nothing, and the order of the parties is the same in every run.

use crate::board::{Board, Run, Seat};
use crate::neighbours::{self, Activity};
use crate::system::{self, real_ms};
use std::sync::atomic::Ordering::SeqCst;
use std::{thread, time::Duration};

/// The states of a seat. One that is `AWAY` runs, or is blocked, without the turn.
const FREE: i64 = 0;
const CLAIMED: i64 = 1;
const AWAY: i64 = 2;
const RUNNING: i64 = 3;
const KEEPING: i64 = 4;
const WAITING: i64 = 5;

pub const NEVER: i64 = i64::MAX;
/// For so many milliseconds, what others compute takes no virtual time.
pub const GRACE_MS: i64 = 1000;
/// For so many real milliseconds, one that may only be napping is waited for.
const UNSURE_MS: i64 = 250;
/// A party that computes for longer loses the turn, since another may be waiting to stop it.
const LONGEST_TURN_MS: i64 = 2000;
/// A run in which nothing could happen for so many real milliseconds never finishes.
const STUCK_AFTER_MS: i64 = 300;
const GLANCE: Duration = Duration::from_micros(200);
const LONGEST_GLANCE: Duration = Duration::from_millis(20);

/// What a waiting party is to do.
#[derive(PartialEq)]
pub enum Cue {
    /// Look for events, and go on waiting if there are none.
    Look,
    /// Its time has come.
    Wake,
    /// Say what it waits for, since the run can never finish.
    GiveUp,
}

/// A party's hold on its seat.
pub struct Turns {
    run: &'static Run,
    board: &'static Board,
    pub seat: &'static Seat,
    /// What `Board::holder` is while it has the turn.
    ticket: i64,
}

impl Turns {
    pub fn take_seat(run: &'static Run, rank: i64) -> Option<Self> {
        let board = run.board;
        let (ticket, seat) = (1..).zip(&board.seats).find(|it| it.1.state.change(FREE, CLAIMED))?;
        seat.process.set(std::process::id());
        seat.thread.set(system::thread_id());
        seat.rank.set(rank);
        seat.due.set(0);
        seat.has_children.set(false);
        seat.expects_outsider.set(false);
        board.seats_used.raise_to(ticket);
        seat.state.set(AWAY);
        Some(Self { run, board, seat, ticket })
    }

    fn seats(&self) -> impl Iterator<Item = (i64, &'static Seat)> + use<> {
        let used = &self.board.seats[..self.board.seats_used.get() as usize];
        (1..).zip(used).filter(|(_, seat)| seat.state.get() > CLAIMED)
    }

    fn waiting(&self) -> impl Iterator<Item = (i64, &'static Seat)> + use<> {
        self.seats().filter(|(_, seat)| seat.state.get() == WAITING)
    }

    /// Whether there is another party, or a child that may become one.
    pub fn has_company(&self) -> bool {
        self.seat.has_children.is_set() || self.seats().nth(1).is_some()
    }

    /// Whether the thread is a party of this process.
    pub fn is_party(&self, thread: i64) -> bool {
        self.seats().any(|(_, seat)| seat.thread.get() == thread)
    }

    pub fn has_turn(&self) -> bool {
        self.board.holder.get() == self.ticket
    }

    /// Starts to wait until `due`. The party then follows its cues until it calls `resume`.
    pub fn wait(&self, now: i64, due: i64) {
        self.board.now.raise_to(now);
        self.seat.due.set(due);
        self.seat.is_woken.set(false);
        self.seat.must_look.set(true);
        self.seat.state.set(WAITING);
        self.board.is_settled.set(false);
    }

    pub fn resume(&self) {
        self.board.stuck_since.set(0);
        self.seat.state.set(RUNNING);
    }

    /// Waits for something that is sure to come, so that nobody takes the party for blocked.
    pub fn keeping_turn<T>(&self, wait: impl FnOnce() -> T) -> T {
        let is_kept = self.seat.state.change(RUNNING, KEEPING);
        let result = wait();
        if is_kept {
            self.seat.state.set(RUNNING);
        }
        result
    }

    pub fn next_cue(&self) -> Cue {
        let board = self.board;
        loop {
            self.await_turn();
            if board.is_over.is_set() {
                return Cue::GiveUp;
            }
            if self.seat.is_woken.is_set() {
                return Cue::Wake;
            }
            if !board.is_settled.is_set() {
                board.is_paced.set(self.settle());
                board.is_settled.set(true);
                self.waiting().for_each(|(_, seat)| seat.must_look.set(true));
            }
            let by_rank = |(_, seat): &(i64, &Seat)| seat.rank.get();
            let first = self.waiting().min_by_key(|it| (it.1.due.get(), by_rank(it)));
            let (first, due) = first.map(|it| (it, it.1.due.get())).expect("this party waits");
            let looker = self.waiting().filter(|it| it.1.must_look.is_set()).min_by_key(by_rank);
            let is_paced = board.is_paced.is_set()
                || self.seats().any(|(_, seat)| seat.expects_outsider.is_set());
            match looker.filter(|_| due >= board.now.get()) {
                Some((ticket, _)) if ticket != self.ticket => self.pass_to(ticket),
                Some(_) => {
                    self.seat.must_look.set(false);
                    return Cue::Look;
                }
                None if due > board.now.get() && self.is_held_by_debugger() => self.linger(0),
                None if due <= board.now.get() || (due != NEVER && !is_paced) => {
                    board.now.raise_to(due);
                    first.1.is_woken.set(true);
                    self.pass_to(first.0);
                }
                None if is_paced => self.linger(due - board.now.get()),
                None => self.suspect_hang(),
            }
        }
    }

    fn is_held_by_debugger(&self) -> bool {
        self.run.plan.is_debugged && self.seats().any(|(_, seat)| seat.state.get() == AWAY)
    }

    /// Lets some real time pass, and as much virtual time, up to `most`.
    fn linger(&self, most: i64) {
        let before = real_ms();
        thread::sleep(Duration::from_millis(1));
        self.board.now.add((real_ms() - before).min(most));
        self.board.stuck_since.set(0);
        self.board.is_settled.set(false);
    }

    fn suspect_hang(&self) {
        let board = self.board;
        let is_stirring = self.seats().any(|(_, seat)| self.has_running_thread(seat));
        if is_stirring || self.run.plan.is_debugged || !board.stuck_since.is_set() {
            board.stuck_since.set(real_ms());
        }
        board.is_over.set(real_ms() - board.stuck_since.get() > STUCK_AFTER_MS);
        thread::sleep(Duration::from_millis(2));
        board.is_settled.set(false);
    }

    /// Whether a thread of the seat's process runs, other than a party that waits for its turn.
    fn has_running_thread(&self, seat: &Seat) -> bool {
        let waits = |thread| self.waiting().any(|(_, seat)| seat.thread.get() == thread);
        neighbours::has_running_thread(seat.process.get(), waits)
    }

    /// Waits until all that runs outside the turns is at rest. True if time may not jump after all.
    fn settle(&self) -> bool {
        let board = self.board;
        loop {
            let (activity, process) = self.liveliest_outsider();
            if activity >= Activity::Unsure {
                board.busy_since.change(0, real_ms());
            } else {
                board.busy_since.set(0);
            }
            if activity <= Activity::Ended {
                return activity == Activity::Ended;
            }
            let waited = real_ms() - board.busy_since.get();
            let is_dozing = activity == Activity::Dozing
                || (activity == Activity::Unsure && waited > UNSURE_MS);
            if is_dozing || neighbours::has_computed(process, waited, GRACE_MS) {
                let has_timer = self.waiting().any(|(_, seat)| seat.due.get() != NEVER);
                if has_timer && !board.is_paced.is_set() {
                    self.run.note_outsider(&format!("the process {}", neighbours::name(process)));
                }
                return true;
            }
            // Looking costs processor time, which the one that is awaited needs.
            thread::sleep(
                GLANCE.max(Duration::from_millis(waited as u64) / 16).min(LONGEST_GLANCE),
            );
        }
    }

    fn liveliest_outsider(&self) -> (Activity, i64) {
        let takes_turns = |process| self.seats().any(|(_, seat)| seat.process.get() == process);
        let parents = self.seats().filter(|(_, seat)| seat.has_children.is_set());
        let children = parents
            .flat_map(|(_, seat)| neighbours::children(seat.process.get(), seat.thread.get()));
        let trees = children.chain([self.board.root.get()]);
        let outsider = trees.map(|process| neighbours::activity(process, &takes_turns)).max();
        // An outsider that takes a seat meanwhile is away at first, so the seats are read afterwards.
        let away = self.seats().filter(|(_, seat)| seat.state.get() == AWAY);
        // A process that has yet to reach its program may nap, but is on its way.
        let is_booting = |seat: &Seat| {
            let (process, thread) = (seat.process.get(), seat.thread.get());
            !seat.due.is_set() && process == thread && neighbours::is_alive(process, thread)
        };
        let running = away.filter(|(_, seat)| is_booting(seat) || self.has_running_thread(seat));
        let running = running.map(|(_, seat)| (Activity::Running, seat.process.get()));
        running.chain(outsider).max().expect("there is a root")
    }

    fn pass_to(&self, ticket: i64) {
        if ticket != self.ticket && self.board.holder.change(self.ticket, ticket) && ticket > 0 {
            let bell = &self.board.seats[ticket as usize - 1].bell;
            bell.fetch_add(1, SeqCst);
            system::futex_wake(bell);
        }
    }

    /// Takes the turn from a holder that has died, is blocked, or does not stop computing.
    fn await_turn(&self) {
        let board = self.board;
        let (mut patience, mut began) = (GLANCE, None);
        loop {
            let rings = self.seat.bell.load(SeqCst);
            let ticket = board.holder.get();
            if ticket == self.ticket || board.holder.change(0, self.ticket) {
                return;
            }
            system::futex_wait(&self.seat.bell, rings, patience);
            patience = (patience * 2).min(LONGEST_GLANCE);
            if ticket == 0 || board.holder.get() != ticket {
                continue;
            }
            let holder = &board.seats[ticket as usize - 1];
            let (process, thread) = (holder.process.get(), holder.thread.get());
            let waited = real_ms() - *began.get_or_insert_with(real_ms);
            let is_overdue = neighbours::has_computed(process, waited, LONGEST_TURN_MS);
            let is_in_the_way = || {
                is_overdue
                    || !(neighbours::is_running(process, thread) || self.has_running_thread(holder))
            };
            if !neighbours::is_alive(process, thread) {
                if board.holder.change(ticket, self.ticket) {
                    holder.state.set(FREE);
                    board.is_settled.set(false);
                }
            } else if holder.state.get() == RUNNING
                && is_in_the_way()
                && holder.state.change(RUNNING, AWAY)
            {
                board.is_settled.set(false);
                board.holder.change(ticket, self.ticket);
            }
        }
    }

    /// Gives up the seat. A process that leaves still has to end, so the others settle again.
    pub fn leave(&self) {
        let own = |seat: &Seat| seat.process.get() == self.seat.process.get();
        if self.seat.thread.get() == self.seat.process.get() {
            self.seats().filter(|it| own(it.1)).for_each(|(_, seat)| seat.state.set(FREE));
        }
        self.seat.state.set(FREE);
        self.board.is_settled.set(false);
        self.pass_to(self.waiting().next().map_or(0, |(ticket, _)| ticket));
    }

    /// Ends the process, once every waiting party has had its turn to give up.
    pub fn give_up(&self) -> ! {
        self.seat.state.set(CLAIMED);
        self.pass_to(self.waiting().next().map_or(0, |(ticket, _)| ticket));
        let began = real_ms();
        while self.waiting().next().is_some() && real_ms() - began < GRACE_MS {
            thread::sleep(GLANCE);
        }
        system::_exit(124)
    }
}
