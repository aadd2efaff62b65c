//! File times. The kernel stamps files with the real date, so the run keeps a log of what the
//! virtual date was at each of the kernel's ticks, and translates the stamps that a program reads.

use crate::board::{Board, Run, Shared};
use crate::system::{CLOCK_REALTIME_COARSE, MS, real_time};
use std::{thread, time::Duration};

/// Changes that are further apart in virtual time than this many milliseconds get stamps of their own.
const SAME_MOMENT_MS: i64 = 10;

/// The latest entry of the log, which holds the real and the virtual date.
fn latest(board: &Board) -> Option<&[Shared; 2]> {
    board.dates.get((board.date_count.get() as usize).checked_sub(1)?)
}

/// The clock has moved.
pub fn note_time(run: &Run, now: i64) {
    let board = run.board;
    board.date.set(now + board.date_offset.get());
    log(board);
}

fn log(board: &Board) {
    let tick = real_time(CLOCK_REALTIME_COARSE);
    match latest(board) {
        Some([real, _]) if real.get() >= tick && board.has_stamped.is_set() => {}
        Some([real, date]) if real.get() >= tick => date.set(board.date.get()),
        _ => {
            // Once the log is full, its last entry follows the clock.
            let index = (board.date_count.get() as usize).min(board.dates.len() - 1);
            board.dates[index][0].set(tick);
            board.dates[index][1].set(board.date.get());
            board.has_stamped.set(false);
            board.date_count.raise_to(index as i64 + 1);
        }
    }
}

/// A file is about to be changed. If another was changed in this tick, long ago in virtual time,
/// the tick is waited out.
pub fn note_change(run: &Run) {
    let board = run.board;
    let is_taken = |[real, date]: &[Shared; 2]| {
        board.has_stamped.is_set()
            && board.date.get() - date.get() > SAME_MOMENT_MS
            && real.get() == real_time(CLOCK_REALTIME_COARSE)
    };
    while latest(board).is_some_and(is_taken) {
        thread::sleep(Duration::from_micros(250));
    }
    if board.date.is_set() {
        log(board);
        board.has_stamped.set(true);
    }
}

/// The virtual date of a stamp in nanoseconds, given the file's time of change. One from before
/// the run stays, and so does one that was set by hand, which libuv does in whole microseconds.
pub fn translate(run: &Run, stamp: i64, changed: i64) -> i64 {
    let dates = &run.board.dates[..run.board.date_count.get() as usize];
    let is_by_hand = stamp % 1000 == 0 && stamp != changed;
    match dates[..dates.partition_point(|[real, _]| real.get() <= stamp)].last() {
        // The fraction keeps two stamps apart that the kernel has kept apart.
        Some([real, date]) if !is_by_hand => date.get() * MS + (stamp - real.get()) / 64 % (MS / 2),
        _ => stamp,
    }
}
