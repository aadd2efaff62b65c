//! What `/proc` says about processes. Where there is no `/proc`, it says nothing.

use crate::runtime::MAX_MEMORY;
use rustix::process::Pid;
use std::{fs, os::unix::ffi::OsStrExt, path::Path};

fn all() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn read(process: Pid, file: &str) -> Vec<u8> {
    fs::read(format!("/proc/{}/{file}", process.as_raw_nonzero())).unwrap_or_default()
}

/// A field of `stat`, counted from the one after the command's name.
fn stat(process: Pid, field: usize) -> Option<String> {
    let stat = read(process, "stat");
    Some(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(field)?.into())
}

/// The processes of a group.
pub fn members(leader: Pid) -> impl Iterator<Item = Pid> {
    let group = Some(leader.as_raw_nonzero().to_string());
    all().filter(move |&process| stat(process, 2) == group)
}

/// Descendants that left their group, known by the home folder that they inherited.
pub fn strays(leader: Pid, home: &Path) -> impl Iterator<Item = Pid> {
    let mark = [b"HOME=", home.as_os_str().as_bytes()].concat();
    let younger = all().filter(move |process| process.as_raw_nonzero() > leader.as_raw_nonzero());
    younger.filter(move |&process| read(process, "environ").split(|&b| b == 0).any(|v| v == mark))
}

/// Whether the main thread is waiting for something other than a core.
pub fn is_asleep(process: Pid) -> bool {
    stat(process, 0).is_some_and(|state| state == "S")
}

/// Whether the memory that the process holds, apart from mapped files, is over the limit.
pub fn uses_too_much_memory(process: Pid) -> bool {
    let status = read(process, "status");
    let kibibytes = String::from_utf8_lossy(&status).lines().find_map(|line| {
        line.strip_prefix("RssAnon:")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    kibibytes.is_some_and(|size| size << 10 > MAX_MEMORY)
}

/// Whether it is one of the processes in which Chrome or Firefox runs pages.
pub fn hosts_pages(process: Pid) -> bool {
    let command = read(process, "cmdline");
    let mut words = command.split(|&byte| byte == 0 || byte == b' ');
    words.any(|word| word == b"--type=renderer" || word == b"-contentproc")
}

/// Whether the main thread is waiting for another thread.
pub fn waits_for_a_thread(process: Pid) -> bool {
    String::from_utf8_lossy(&read(process, "wchan")).contains("futex")
}
