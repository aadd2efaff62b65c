//! The Linux calls that the standard library does not wrap.

use std::ffi::{c_int, c_long, c_short, c_ulong};
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

const POLLIN: c_short = 1;
const SIGKILL: c_int = 9;
const PR_SET_PDEATHSIG: c_int = 1;
const MADV_DOFORK: c_int = 11;
const SYS_PIDFD_OPEN: c_long = 434;

#[repr(C)]
struct PollFd {
    descriptor: c_int,
    wanted: c_short,
    happened: c_short,
}

unsafe extern "C" {
    safe fn _exit(code: c_int) -> !;
    safe fn kill(process: c_int, signal: c_int) -> c_int;
    safe fn waitpid(process: c_int, status: &mut c_int, options: c_int) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn fork() -> c_int;
    fn madvise(start: usize, length: usize, advice: c_int) -> c_int;
    fn poll(descriptors: *mut PollFd, count: c_ulong, timeout: c_int) -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Ends the process without running any destructor.
pub fn exit_now(code: i32) -> ! {
    _exit(code)
}

/// A child that has not been waited for.
pub struct Child {
    /// Its process id.
    pub id: i32,
    /// Becomes readable when it ends.
    pub ended: OwnedFd,
}

impl Child {
    /// Kills it unless it has ended, and returns its wait status.
    pub fn reap(&self) -> i32 {
        let mut status = 0;
        kill(self.id, SIGKILL);
        while waitpid(self.id, &mut status, 0) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        status
    }
}

/// Returns the child in the parent, and nothing in the child, which dies with its parent.
pub fn split() -> io::Result<Option<Child>> {
    // SAFETY: Node runs single-threaded, so its other threads are parked and hold no lock.
    let id = checked(unsafe { fork() })?;
    if id == 0 {
        // SAFETY: this option takes one integer.
        checked(unsafe { prctl(PR_SET_PDEATHSIG, SIGKILL as c_ulong) })?;
        return Ok(None);
    }
    // SAFETY: the call takes two integers and returns a descriptor that nothing else owns.
    let ended = unsafe { OwnedFd::from_raw_fd(checked(syscall(SYS_PIDFD_OPEN, id, 0) as c_int)?) };
    Ok(Some(Child { id, ended }))
}

/// Lets forks inherit a mapping. The kernel refuses for a few of its own, which they get anyway.
pub fn share_with_forks(mapping: &Range<usize>) {
    // SAFETY: the advice changes no memory.
    unsafe { madvise(mapping.start, mapping.len(), MADV_DOFORK) };
}

/// Makes standard input (0), output (1) or error (2) refer to the file.
pub fn redirect(standard: c_int, to: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the standard descriptor stays open, so whoever uses it holds no dangling one.
    checked(unsafe { dup2(to.as_raw_fd(), standard) }).map(drop)
}

/// Waits until some of the descriptors can be read or have been closed, and says which.
pub fn wait_for<'a>(descriptors: impl Iterator<Item = BorrowedFd<'a>>) -> io::Result<Vec<bool>> {
    let entry = |fd: BorrowedFd| PollFd { descriptor: fd.as_raw_fd(), wanted: POLLIN, happened: 0 };
    let mut entries: Vec<PollFd> = descriptors.map(entry).collect();
    // SAFETY: the pointer and the count are those of one vector.
    match checked(unsafe { poll(entries.as_mut_ptr(), entries.len() as c_ulong, -1) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(entries.iter().map(|entry| entry.happened != 0).collect()),
    }
}
