//! What `/proc` says of the threads and processes that do not take turns.

use std::fs;

/// The kernel's functions in which a process waits for a child, a pipe or a local socket, and so
/// for others in the run.
const WAITS_FOR_OTHERS: [&str; 6] =
    ["do_wait", "pipe_", "unix_stream", "sigsuspend", "sock_alloc_send", "wait_for_partner"];

/// Those in which it waits for a time or for the network.
const WAITS_BY_ITSELF: [&str; 4] = ["nanosleep", "poll", "select", "accept"];

/// How soon something may answer, from least to most lively.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// It does nothing until another does.
    Passive,
    /// It has ended, and its parent has yet to hear of it.
    Ended,
    /// It sleeps, and may wake by itself.
    Dozing,
    /// It sleeps, but perhaps only for a moment, as while it ends or while the kernel cannot say where.
    Unsure,
    Running,
}

fn read(process: i64, thread: i64, file: &str) -> String {
    fs::read_to_string(format!("/proc/{process}/task/{thread}/{file}")).unwrap_or_default()
}

/// The letter for a thread's state, unless it has ended.
fn state(process: i64, thread: i64) -> Option<char> {
    const NO_DESCRIPTORS_LEFT: i32 = 24;
    let state = match fs::read_to_string(format!("/proc/{process}/task/{thread}/stat")) {
        Err(error) if error.raw_os_error() == Some(NO_DESCRIPTORS_LEFT) => 'S',
        stat => stat.ok()?.rsplit_once(") ")?.1.chars().next()?,
    };
    (!matches!(state, 'Z' | 'X')).then_some(state)
}

pub fn is_alive(process: i64, thread: i64) -> bool {
    state(process, thread).is_some()
}

pub fn is_running(process: i64, thread: i64) -> bool {
    matches!(state(process, thread), Some('R' | 'D'))
}

pub fn threads(process: i64) -> Vec<i64> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// Whether any thread but the excepted ones runs. It looks twice, because one thread may wake
/// another and fall asleep while they are being read.
pub fn has_running_thread(process: i64, is_excepted: impl Fn(i64) -> bool) -> bool {
    let threads = threads(process);
    let twice = threads.iter().chain(threads.iter().rev());
    twice.filter(|&&thread| !is_excepted(thread)).any(|&thread| is_running(process, thread))
}

pub fn children(process: i64, thread: i64) -> Vec<i64> {
    read(process, thread, "children").split_whitespace().flat_map(str::parse).collect()
}

/// Whether a process that has been running for `waited` real milliseconds has had `ms` to compute.
/// On a loaded machine that takes longer, and must not change the schedule.
pub fn has_computed(process: i64, waited: i64, ms: i64) -> bool {
    const MS_PER_TICK: i64 = 10;
    const SLOWEST_MACHINE: i64 = 15;
    let ticks = || {
        let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        Some(user_and_system.flat_map(str::parse::<i64>).sum::<i64>())
    };
    waited > ms && (waited > SLOWEST_MACHINE * ms || ticks().unwrap_or(0) * MS_PER_TICK > ms)
}

pub fn name(process: i64) -> String {
    read(process, process, "comm").trim_end().into()
}

/// The liveliest of a process and its descendants, leaving out those that take turns.
pub fn activity(process: i64, takes_turns: &dyn Fn(i64) -> bool) -> (Activity, i64) {
    if takes_turns(process) {
        return (Activity::Passive, process);
    }
    let threads = threads(process);
    let list = || -> Vec<_> { threads.iter().flat_map(|&it| children(process, it)).collect() };
    let before = list();
    let below = before.iter().map(|&child| activity(child, takes_turns)).max();
    // A child that has just ended has woken its parent, so the parent is read afterwards.
    let waits_for_others = |&thread: &i64| {
        let place = read(process, thread, "wchan");
        WAITS_FOR_OTHERS.iter().any(|function| place.contains(function))
    };
    let is_waiting = threads.iter().any(waits_for_others);
    let own = if threads.len() <= 1 && !is_alive(process, process) {
        Activity::Ended
    } else if has_running_thread(process, |_| false)
        || !is_alive(process, process)
        || list() != before
    {
        Activity::Running
    } else if is_waiting {
        Activity::Passive
    } else if threads.iter().any(waits_for_others) {
        Activity::Running
    } else if WAITS_BY_ITSELF.iter().any(|it| read(process, process, "wchan").contains(it)) {
        Activity::Dozing
    } else {
        Activity::Unsure
    };
    below.into_iter().fold((own, process), Ord::max)
}
