//! File times. The kernel stamps files with the real date, so the run keeps a log of the real
//! moments at which the virtual date changed, and translates the stamps that a program reads.

use crate::board::{Board, Run, Shared};
use crate::system::{CLOCK_REALTIME, CLOCK_REALTIME_COARSE, MS, SECOND, Timespec, real_time};
use std::thread;

/// A stamp may be this many virtual milliseconds early, as it may be with the kernel's own ticks.
const EARLIEST_MS: i64 = 10;

/// The entries so far, each a real moment and the virtual date from then on.
fn log(board: &Board) -> &[[Shared; 2]] {
    &board.dates[..board.date_count.get() as usize]
}

fn entry_at(board: &Board, stamp: i64) -> Option<&[Shared; 2]> {
    let log = log(board);
    log[..log.partition_point(|[real, _]| real.get() <= stamp)].last()
}

/// The clock may have moved. That of a party which was blocked while time jumped is behind the others'.
pub fn note_time(run: &Run, now: i64) {
    let (board, date) = (run.board, now + run.board.date_offset.get());
    match log(board).last() {
        Some([_, latest]) if (0..=EARLIEST_MS).contains(&(latest.get() - date)) => {}
        // Nothing can have been stamped under an entry that the kernel's tick has yet to reach.
        Some([real, latest])
            if !board.has_stamped.is_set() && real.get() > real_time(CLOCK_REALTIME_COARSE) =>
        {
            latest.set(date);
        }
        _ => {
            // Once the log is full, its last entry follows the clock.
            let index = log(board).len().min(board.dates.len() - 1);
            board.dates[index][0].set(real_time(CLOCK_REALTIME));
            board.dates[index][1].set(date);
            board.has_stamped.set(false);
            board.date_count.raise_to(index as i64 + 1);
        }
    }
}

/// A file is about to be changed. If the kernel's tick still stands for another virtual date,
/// it is waited out.
pub fn note_change(run: &Run) {
    let board = run.board;
    let Some([real, latest]) = log(board).last() else { return };
    let (real, latest) = (real.get(), latest.get());
    let is_behind = |tick| {
        tick < real
            && entry_at(board, tick).is_none_or(|it| (latest - it[1].get()).abs() > EARLIEST_MS)
    };
    // A thread that slept here would be taken for blocked, and time would go on without it.
    while is_behind(real_time(CLOCK_REALTIME_COARSE)) {
        thread::yield_now();
    }
    board.has_stamped.set(true);
}

/// Times that a program sets, in the whole microseconds by which they are told from the kernel's.
/// Only some versions of libuv round them so.
pub fn by_hand(times: &[Timespec; 2]) -> [Timespec; 2] {
    times.map(|Timespec(seconds, nanos)| match nanos {
        0..SECOND => Timespec(seconds, ((nanos + 500) / 1000 * 1000).min(SECOND - 1000)),
        // `UTIME_NOW` and `UTIME_OMIT` are larger.
        _ => Timespec(seconds, nanos),
    })
}

/// The virtual date of a stamp in nanoseconds, given the file's time of change. One from before
/// the run stays, and so does one that was set by hand.
pub fn translate(run: &Run, stamp: i64, changed: i64) -> i64 {
    let is_by_hand = stamp % 1000 == 0 && stamp != changed;
    match entry_at(run.board, stamp) {
        // The fraction keeps two stamps apart that the kernel has kept apart.
        Some([real, date]) if !is_by_hand => date.get() * MS + (stamp - real.get()) / 64 % (MS / 2),
        _ => stamp,
    }
}
