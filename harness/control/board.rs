//! The memory that all the processes of a run share: their seats, their clock and the journal.

use crate::plan::Plan;
use crate::system;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::sync::atomic::{AtomicI64, AtomicU8, AtomicU32, Ordering::Relaxed, Ordering::SeqCst};

const SEATS: usize = 512;
/// The file is sparse, so only what is written takes room.
const JOURNAL_BYTES: usize = 64 << 20;

/// A number that any process may read or change. It starts as zero.
#[repr(transparent)]
pub struct Shared(AtomicI64);

impl Shared {
    pub fn get(&self) -> i64 {
        self.0.load(SeqCst)
    }

    pub fn is_set(&self) -> bool {
        self.get() != 0
    }

    pub fn set(&self, value: impl Into<i64>) {
        self.0.store(value.into(), SeqCst);
    }

    /// Returns the value from before.
    pub fn add(&self, amount: i64) -> i64 {
        self.0.fetch_add(amount, SeqCst)
    }

    pub fn raise_to(&self, value: i64) {
        self.0.fetch_max(value, SeqCst);
    }

    /// Changes the value if it is still `from`, and says whether it was.
    pub fn change(&self, from: i64, to: i64) -> bool {
        self.0.compare_exchange(from, to, SeqCst, SeqCst).is_ok()
    }
}

/// What the others know of one party. `turns.rs` says how it is used.
#[repr(C)]
pub struct Seat {
    pub state: Shared,
    pub process: Shared,
    pub thread: Shared,
    /// Its place in the order in which the parties were started.
    pub rank: Shared,
    /// When it wakes by itself.
    pub due: Shared,
    /// Whether something may have happened since it last looked for events.
    pub must_look: Shared,
    /// Whether the clock has reached `due`.
    pub is_woken: Shared,
    pub has_children: Shared,
    /// Whether something that lives in real time may answer it.
    pub expects_outsider: Shared,
    pub bell: AtomicU32,
}

#[repr(C)]
pub struct Board {
    /// Lines of JSON. It comes first, so that the harness reads the file up to the first NUL.
    journal: [AtomicU8; JOURNAL_BYTES],
    journal_length: Shared,
    /// The latest virtual time of any party, in milliseconds on the monotonic clock.
    pub now: Shared,
    /// The latest time that a program's own clock has shown, in nanoseconds.
    pub shown: Shared,
    /// The date, less `now`.
    pub date_offset: Shared,
    /// The first process of the run, which need not be Node.
    pub root: Shared,
    /// One more than the index of the seat whose turn it is.
    pub holder: Shared,
    /// Whether all that runs outside the turns has come to rest since a party last ran.
    pub is_settled: Shared,
    /// Whether it has not, or may wake by itself, so that time must pass at its real pace.
    pub is_paced: Shared,
    /// The real time since which it has been running.
    pub busy_since: Shared,
    /// The real time since which nothing at all could happen.
    pub stuck_since: Shared,
    /// How often in a row, and since when, only timers have ended a sleep.
    pub quiet_wakes: Shared,
    pub quiet_since: Shared,
    /// Whether the run has been found never to finish.
    pub is_over: Shared,
    pub ranks: Shared,
    pub joined: Shared,
    pub seats_used: Shared,
    pub seats: [Seat; SEATS],
    /// Hashes of the latest addresses that the run's processes have bound.
    pub addresses: [Shared; 1024],
    pub address_count: Shared,
    /// The log of `stamps.rs`, and whether a file has been changed under its latest entry.
    pub dates: [[Shared; 2]; 1 << 18],
    pub date_count: Shared,
    pub has_stamped: Shared,
}

/// The run that this process belongs to.
pub struct Run {
    pub folder: PathBuf,
    pub plan: Plan,
    pub board: &'static Board,
}

static CURRENT: RwLock<Option<&'static Run>> = RwLock::new(None);

impl Run {
    /// Makes the process part of the run in that folder.
    pub fn join(folder: &Path) -> Option<&'static Self> {
        *CURRENT.write().ok()? = None;
        let plan = Plan::read(&folder.join("plan"))?;
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(folder.join("board")).ok()?;
        let board: &Board = system::map(&file)?;
        board.root.change(0, std::process::id().into());
        let run = &*Box::leak(Box::new(Self { folder: folder.into(), plan, board }));
        *CURRENT.write().ok()? = Some(run);
        Some(run)
    }

    pub fn current() -> Option<&'static Self> {
        *CURRENT.read().ok()?
    }

    /// Adds an entry to the journal, given its kind and its other JSON members, each after a comma.
    pub fn note(&self, kind: &str, members: fmt::Arguments) {
        let line = format!("{{\"is\":\"{kind}\"{members}}}\n");
        let start = self.board.journal_length.add(line.len() as i64) as usize;
        let room = self.board.journal.get(start..start + line.len()).unwrap_or_default();
        room.iter().zip(line.bytes()).for_each(|(cell, byte)| cell.store(byte, Relaxed));
    }

    /// Notes something that a schedule does not decide.
    pub fn note_outsider(&self, what: &str) {
        self.note("outsider", format_args!(",\"what\":{}", Quoted(what)));
    }
}

/// A JSON string.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' | ..' ' => write!(f, "\\u{:04x}", character as u32)?,
                _ => write!(f, "{character}")?,
            }
        }
        f.write_str("\"")
    }
}
