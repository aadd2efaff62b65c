//! Clocks, polls and timed waits.

use crate::board::Run;
use crate::system::{
    self, CLOCK_MONOTONIC, CLOCK_MONOTONIC_COARSE, CLOCK_REALTIME, Event, MS, SECOND, Timespec,
    real_time,
};
use crate::{addon, guard, libuv, party, stamps, threads};
use std::cell::Cell;
use std::ffi::{c_int, c_long, c_void};

const ETIMEDOUT: c_int = 110;
const CLOCK_MONOTONIC_RAW: c_int = 4;
/// A deadline after this is a date. The monotonic clock would take decades to get there.
const EARLIEST_DATE: i64 = 1_000_000_000 * SECOND;

thread_local! {
    /// Whether the latest reading was of the raw clock. Abseil times the processor by that and a
    /// sleep, whenever one of V8's locks is first contended, and that must move no virtual clock.
    static IS_CALIBRATING: Cell<bool> = const { Cell::new(false) };
}

/// Waits for another thread until a virtual deadline, or for a virtual length of time. `wait` takes
/// the same in real time, and says whether it timed out. Every caller must expect to wake early.
fn timed_wait(
    limit: Timespec,
    is_deadline: bool,
    wait: impl FnOnce(&Timespec) -> bool,
) -> Option<bool> {
    let clock = if limit.nanos() > EARLIEST_DATE { CLOCK_REALTIME } else { CLOCK_MONOTONIC };
    let (nanos, real_nanos) = party::with(|party| {
        let offset = if clock == CLOCK_REALTIME { party.run.board.date_offset.get() } else { 0 };
        let from = if is_deadline { party.clock.precise() + offset * MS } else { 0 };
        let nanos = (limit.nanos() - from).max(0);
        (nanos, party.begin_timed_wait(nanos))
    })?;
    let from = if is_deadline { real_time(clock) } else { 0 };
    let has_timed_out = wait(&Timespec::from_nanos(from.saturating_add(real_nanos)));
    party::with(|party| {
        party.turns.seat.expects_outsider.set(false);
        has_timed_out && party.end_timed_wait(nanos, real_nanos)
    })
}

unsafe fn poll(epoll: c_int, events: *mut Event, room: c_int, timeout: c_int) -> Option<c_int> {
    threads::start_clock();
    party::with(|party| {
        // SAFETY: the caller has room for that many events.
        let events = unsafe { std::slice::from_raw_parts_mut(events, room as usize) };
        party.unweighed(|party| party.poll(epoll, events, timeout)) as c_int
    })
}

unsafe fn futex(arguments: [usize; 6]) -> Option<c_long> {
    const WAIT: usize = 0;
    const WAIT_BITSET: usize = 9;
    let [word, operation, value, limit, other, bits] = arguments;
    let kind = Some(operation & 0x7f).filter(|kind| [WAIT, WAIT_BITSET].contains(kind))?;
    let mut result = 0;
    // SAFETY: the fourth argument of a wait is null or a time. The rest are passed on as they are.
    let has_timed_out = unsafe {
        timed_wait(*(limit as *const Timespec).as_ref()?, kind == WAIT_BITSET, |limit| {
            let limit = std::ptr::from_ref(limit) as usize;
            result =
                system::syscall(system::SYS_FUTEX, [word, operation, value, limit, other, bits]);
            result < 0 && system::errno() == ETIMEDOUT
        })
    }?;
    Some(if has_timed_out || system::errno() != ETIMEDOUT { result } else { 0 })
}

/// A `struct statx_timestamp`.
#[repr(C)]
struct Stamp {
    seconds: i64,
    nanos: u32,
}

/// Gives the four times of a `struct statx` their virtual dates.
unsafe fn translate_stamps(status: *mut u8) {
    const FIRST_TIME: usize = 64;
    const CHANGED: usize = 2;
    // SAFETY: the kernel has just filled them in.
    let times = unsafe { &mut *status.add(FIRST_TIME).cast::<[Stamp; 4]>() };
    let real = |time: &Stamp| Timespec(time.seconds, time.nanos.into()).nanos();
    let (Some(run), changed) = (Run::current(), real(&times[CHANGED])) else { return };
    for time in times {
        let date = stamps::translate(run, real(time), changed);
        if date != real(time) {
            (time.seconds, time.nanos) = (date / SECOND, (date % SECOND) as u32);
        }
    }
}

hooks! {
    // libuv takes the coarse clock for its loop, and for nothing else, if that clock claims 1 ms.
    fn clock_getres(clock: c_int, resolution: *mut Timespec) -> c_int = |real| {
        let result = real(clock, resolution);
        if clock == CLOCK_MONOTONIC_COARSE && !resolution.is_null() && libuv::is_taken_over() {
            resolution.write(Timespec(0, MS));
        }
        result
    };
    fn clock_gettime(clock: c_int, time: *mut Timespec) -> c_int = |real| {
        IS_CALIBRATING.set(clock == CLOCK_MONOTONIC_RAW);
        let nanos = match clock {
            CLOCK_MONOTONIC_COARSE => {
                party::with(|party| party.loop_reading()).or_else(threads::loop_time).map(|ms| ms * MS)
            }
            CLOCK_MONOTONIC => party::with(|party| party.precise_reading()),
            CLOCK_REALTIME => party::with(|party| party.date_reading()),
            _ => None,
        };
        let Some(nanos) = nanos else { return real(clock, time) };
        time.write(Timespec::from_nanos(nanos));
        0
    };
    // This is where `Date` comes from.
    fn gettimeofday(time: *mut Timespec, zone: *mut c_void) -> c_int = |real| {
        let read = |party: &mut party::Party| {
            party.program_reading();
            party.date_reading()
        };
        let Some(nanos) = (!time.is_null()).then(|| party::with(read)).flatten() else {
            return real(time, zone);
        };
        time.write(Timespec(nanos / SECOND, nanos % SECOND / 1000));
        0
    };
    fn nanosleep(length: *const Timespec, rest: *mut Timespec) -> c_int = |real| {
        let ms = (*length).nanos() / MS;
        let sleep = |party: &mut party::Party| {
            if ms == 0 || IS_CALIBRATING.get() {
                return party.turns.keeping_turn(|| real(length, rest));
            }
            party.block(ms);
            0
        };
        party::with(sleep).unwrap_or_else(|| real(length, rest))
    };
    fn epoll_wait(epoll: c_int, events: *mut Event, room: c_int, timeout: c_int) -> c_int = |real| {
        poll(epoll, events, room, timeout).unwrap_or_else(|| real(epoll, events, room, timeout))
    };
    fn epoll_pwait(
        epoll: c_int, events: *mut Event, room: c_int, timeout: c_int, mask: *const c_void
    ) -> c_int = |real| {
        poll(epoll, events, room, timeout).unwrap_or_else(|| real(epoll, events, room, timeout, mask))
    };
    fn pthread_cond_signal(condition: usize) -> c_int = |real| {
        let is_taken = libuv::intercept_probe(condition)
            || libuv::is_pool(condition) && {
                let site = addon::site();
                party::with(|party| party.submit(site)) == Some(true)
            };
        if is_taken { 0 } else { real(condition) }
    };
    fn pthread_cond_timedwait(condition: usize, mutex: usize, until: *const Timespec) -> c_int = |real| {
        timed_wait(*until, true, |until| real(condition, mutex, until) == ETIMEDOUT).map_or_else(
            || real(condition, mutex, until),
            |has_timed_out| if has_timed_out { ETIMEDOUT } else { 0 },
        )
    };
    fn sem_timedwait(semaphore: usize, until: *const Timespec) -> c_int = |real| {
        const EINTR: c_int = 4;
        let mut result = 0;
        let wait = |until: &Timespec| {
            result = real(semaphore, until);
            result < 0 && system::errno() == ETIMEDOUT
        };
        match timed_wait(*until, true, wait) {
            None => return real(semaphore, until),
            Some(false) => system::set_errno(EINTR),
            Some(true) => {}
        }
        result
    };
    // The real one is variadic, which on Linux passes integers just as this takes them.
    fn syscall(
        number: c_long, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize
    ) -> c_long = |real| {
        const ENOSYS: c_int = 38;
        const POLLS_IN_THE_KERNEL: u32 = 2;
        let handled = match number {
            system::SYS_FUTEX => futex([a, b, c, d, e, f]),
            system::SYS_EPOLL_PWAIT | system::SYS_EPOLL_WAIT => {
                poll(a as c_int, b as *mut Event, c as c_int, d as c_int).map(c_long::from)
            }
            system::SYS_STATX => {
                guard::touch(false);
                let result = real(number, a, b, c, d, e, f);
                if result == 0 && libuv::is_taken_over() {
                    translate_stamps(e as *mut u8);
                }
                Some(result)
            }
            // A ring would take file calls past the thread pool.
            system::SYS_IO_URING_SETUP if libuv::is_taken_over() => {
                if (b as *const u32).add(2).read() & POLLS_IN_THE_KERNEL != 0 {
                    libuv::note_io_uring();
                }
                system::set_errno(ENOSYS);
                Some(-1)
            }
            _ => None,
        };
        handled.unwrap_or_else(|| real(number, a, b, c, d, e, f))
    };
}
