//! What `/proc` says about processes. Where there is no `/proc`, it says nothing.

use crate::runtime::MAX_MEMORY;
use procfs_core::process::{Stat, StatM};
use procfs_core::{FromRead, LoadAverage};
use rustix::process::Pid;
use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

fn all() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn read(process: Pid, file: &str) -> Vec<u8> {
    fs::read(format!("/proc/{process}/{file}")).unwrap_or_default()
}

fn parsed<T: FromRead>(process: Pid, file: &str) -> Option<T> {
    T::from_file(format!("/proc/{process}/{file}")).ok()
}

/// The processes of a group.
pub fn members(leader: Pid) -> impl Iterator<Item = Pid> {
    [leader].into_iter().chain(younger_than(leader)).filter(move |&process| {
        parsed(process, "stat").is_some_and(|stat: Stat| stat.pgrp == leader.as_raw_pid())
    })
}

fn younger_than(leader: Pid) -> impl Iterator<Item = Pid> {
    let latest = LoadAverage::from_file("/proc/loadavg").map_or(0, |load| load.latest_pid);
    all().filter(move |&process| {
        process != leader
            && may_be_younger(process.as_raw_pid(), leader.as_raw_pid(), latest.cast_signed())
    })
}

/// Descendants that left their group, known by an entry of the environment that they inherited.
pub fn strays(leader: Pid, mark: &OsStr) -> impl Iterator<Item = Pid> {
    let (mark, younger) = (mark.as_bytes(), younger_than(leader));
    younger.filter(move |&process| read(process, "environ").split(|&b| b == 0).any(|v| v == mark))
}

/// Ids rise until the kernel starts again from the lowest, and then any process may be the younger.
fn may_be_younger(process: i32, than: i32, latest: i32) -> bool {
    process > than || latest < than
}

/// Whether the main thread is waiting for something other than a core.
pub fn is_asleep(process: Pid) -> bool {
    parsed(process, "stat").is_some_and(|stat: Stat| stat.state == 'S')
}

/// Whether the memory that the process holds, apart from mapped files, is over the limit.
pub fn uses_too_much_memory(process: Pid) -> bool {
    let pages = parsed(process, "statm").map_or(0, |m: StatM| m.resident.saturating_sub(m.shared));
    pages * rustix::param::page_size() as u64 > MAX_MEMORY
}

/// Whether it is one of the processes in which Chrome or Firefox runs pages.
pub fn hosts_pages(process: Pid) -> bool {
    let command = read(process, "cmdline");
    let mut words = command.split(|&byte| byte == 0 || byte == b' ');
    words.any(|word| word == b"--type=renderer" || word == b"-contentproc")
}

/// Whether the main thread is waiting for another thread, and none is at work.
pub fn waits_for_a_thread(process: Pid) -> bool {
    let is_asleep = |thread: fs::DirEntry| {
        Stat::from_file(thread.path().join("stat")).is_ok_and(|stat| stat.state == 'S')
    };
    String::from_utf8_lossy(&read(process, "wchan")).contains("futex")
        && fs::read_dir(format!("/proc/{process}/task"))
            .into_iter()
            .flatten()
            .flatten()
            .all(is_asleep)
}

#[cfg(test)]
mod tests {
    use super::may_be_younger;

    #[test]
    fn a_low_id_counts_only_once_the_ids_have_wrapped_around() {
        assert!(may_be_younger(32_001, 32_000, 32_002));
        assert!(!may_be_younger(300, 32_000, 32_002));
        assert!(may_be_younger(300, 32_000, 301));
    }
}
