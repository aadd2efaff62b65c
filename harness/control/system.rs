//! Safe forms of the calls into the C library and V8 that the standard library lacks.

use std::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::fs::File;
use std::mem::ManuallyDrop;
use std::net::TcpStream;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::atomic::AtomicU32;
use std::time::Duration;

pub const CLOCK_REALTIME: c_int = 0;
pub const CLOCK_MONOTONIC: c_int = 1;
pub const CLOCK_THREAD_CPUTIME: c_int = 3;
pub const CLOCK_REALTIME_COARSE: c_int = 5;
pub const CLOCK_MONOTONIC_COARSE: c_int = 6;
/// Nanoseconds in a millisecond and in a second.
pub const MS: i64 = 1_000_000;
pub const SECOND: i64 = 1000 * MS;

const IS_X86: bool = cfg!(target_arch = "x86_64");
pub const SYS_FUTEX: c_long = if IS_X86 { 202 } else { 98 };
pub const SYS_EPOLL_PWAIT: c_long = if IS_X86 { 281 } else { 22 };
/// Only x86 has this older call, which libuv made directly before 1.21.
pub const SYS_EPOLL_WAIT: c_long = if IS_X86 { 232 } else { -1 };
pub const SYS_STATX: c_long = if IS_X86 { 332 } else { 291 };
pub const SYS_IO_URING_SETUP: c_long = 425;
const SYS_GETTID: c_long = if IS_X86 { 186 } else { 178 };
const SYS_PROCESS_VM_READV: c_long = if IS_X86 { 310 } else { 270 };

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Timespec(pub i64, pub i64);

impl Timespec {
    pub fn from_nanos(nanos: i64) -> Self {
        Self(nanos / SECOND, nanos % SECOND)
    }

    pub fn nanos(self) -> i64 {
        self.0.saturating_mul(SECOND).saturating_add(self.1)
    }
}

/// A `struct epoll_event`, as libuv fills it in.
#[derive(Clone, Copy, Default)]
#[cfg_attr(target_arch = "x86_64", repr(C, packed))]
#[cfg_attr(not(target_arch = "x86_64"), repr(C))]
pub struct Event {
    flags: u32,
    data: u64,
}

impl Event {
    pub fn descriptor(self) -> c_int {
        self.data as c_int
    }
}

unsafe extern "C" {
    fn dlsym(handle: isize, name: *const c_char) -> *mut c_void;
    fn dlvsym(handle: isize, name: *const c_char, version: *const c_char) -> *mut c_void;
    fn mmap(at: usize, size: usize, rights: c_int, flags: c_int, fd: c_int, from: i64) -> isize;
    fn __errno_location() -> *mut c_int;
    fn setenv(name: *const c_char, value: *const c_char, overwrites: c_int) -> c_int;
    fn ioctl(fd: c_int, request: std::ffi::c_ulong, ...) -> c_int;
    fn unsetenv(name: *const c_char) -> c_int;
    safe fn pthread_sigmask(how: c_int, set: &[u64; 16], old: &mut [u64; 16]) -> c_int;
    pub safe fn _exit(code: c_int) -> !;
}

pub const RTLD_DEFAULT: isize = 0;
pub const RTLD_NEXT: isize = -1;

/// A function of the process, found on first use. Linking to Node's would keep other programs
/// from loading this library. Whoever uses it vouches for the type, and that the function exists.
macro_rules! symbol {
    ($handle:expr, $name:expr, $type:ty) => {{
        use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
        static FOUND: AtomicPtr<std::ffi::c_void> = AtomicPtr::new(std::ptr::null_mut());
        if FOUND.load(Relaxed).is_null() {
            FOUND.store($crate::system::find($handle, concat!($name, "\0")), Relaxed);
        }
        std::mem::transmute::<*mut std::ffi::c_void, $type>(FOUND.load(Relaxed))
    }};
}
pub(crate) use symbol;

/// The address of a symbol, whose name ends in NUL, or null.
pub fn find(handle: isize, name: &str) -> *mut c_void {
    assert!(name.ends_with('\0'));
    // SAFETY: the texts end in NUL.
    unsafe {
        // Before glibc 2.36, `dlsym` would give the condition variables of the year 2002.
        if IS_X86 && name.starts_with("pthread_cond_") {
            return dlvsym(handle, name.as_ptr().cast(), c"GLIBC_2.3.2".as_ptr());
        }
        dlsym(handle, name.as_ptr().cast())
    }
}

/// Whether the process has Node's API for addons, and V8.
pub fn is_node() -> bool {
    let needed = ["napi_module_register\0", "_ZN2v82V816SetEntropySourceEPFbPhmE\0"];
    needed.iter().all(|name| !find(RTLD_DEFAULT, name).is_null())
}

/// Fills `bytes` from an address that may lead nowhere, as far as it can.
pub fn peek(address: usize, bytes: &mut [u8]) {
    let [to, from] = [bytes.as_mut_ptr() as usize, address].map(|start| [start, bytes.len()]);
    let (own, to, from) =
        (std::process::id() as usize, to.as_ptr() as usize, from.as_ptr() as usize);
    // SAFETY: the kernel checks the source, and writes only to the slice.
    unsafe { syscall(SYS_PROCESS_VM_READV, [own, to, 1, from, 1, 0]) };
}

/// False in a sandbox that lets `peek` read nothing.
pub fn can_peek() -> bool {
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let mut copy = [0];
        peek(c"1".as_ptr() as usize, &mut copy);
        copy == *b"1"
    });
    *ANSWER
}

/// The C library's own `syscall`.
///
/// # Safety
/// The arguments must suit the call.
pub unsafe fn syscall(number: c_long, [a, b, c, d, e, f]: [usize; 6]) -> c_long {
    type Call = unsafe extern "C" fn(c_long, ...) -> c_long;
    // SAFETY: that is the function's type.
    unsafe { symbol!(RTLD_NEXT, "syscall", Call)(number, a, b, c, d, e, f) }
}

/// A real clock's reading, in nanoseconds.
pub fn real_time(clock: c_int) -> i64 {
    let mut time = Timespec::default();
    // SAFETY: that is the function's type.
    unsafe {
        symbol!(RTLD_NEXT, "clock_gettime", extern "C" fn(c_int, &mut Timespec))(clock, &mut time);
    }
    time.nanos()
}

/// The real monotonic clock, in milliseconds.
pub fn real_ms() -> i64 {
    real_time(CLOCK_MONOTONIC) / MS
}

pub fn thread_id() -> i32 {
    // SAFETY: the call takes no arguments.
    unsafe { syscall(SYS_GETTID, [0; 6]) as i32 }
}

/// Sleeps while the word holds `value`, until it is woken or the time has passed.
pub fn futex_wait(word: &AtomicU32, value: u32, patience: Duration) {
    let time = Timespec::from_nanos(patience.as_nanos() as i64);
    let arguments = [word.as_ptr() as usize, 0, value as usize, &raw const time as usize, 0, 0];
    // SAFETY: the word and the time outlive the call.
    unsafe { syscall(SYS_FUTEX, arguments) };
}

pub fn futex_wake(word: &AtomicU32) {
    // SAFETY: the call only uses the word's address.
    unsafe { syscall(SYS_FUTEX, [word.as_ptr() as usize, 1, 1, 0, 0, 0]) };
}

/// Asks the kernel which descriptors are ready, without waiting.
pub fn ready_events(epoll: c_int, room: &mut [Event]) -> usize {
    let arguments = [epoll as usize, room.as_mut_ptr() as usize, room.len(), 0, 0, 8];
    // SAFETY: the pointer and the count are those of one slice.
    unsafe { syscall(SYS_EPOLL_PWAIT, arguments) }.max(0) as usize
}

/// Types for which any bytes are a value, and that are only changed through atomics.
///
/// # Safety
/// The type must be made of atomic integers alone.
pub unsafe trait Shareable {}

// SAFETY: all of its fields are atomic integers, or arrays and structs of them.
unsafe impl Shareable for crate::board::Board {}

/// Maps the file for good, as memory that other processes share.
pub fn map<T: Shareable>(file: &File) -> Option<&'static T> {
    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    file.set_len(size_of::<T>() as u64).ok()?;
    // SAFETY: the file is as long as the type, and the mapping is never removed.
    unsafe {
        let start = mmap(0, size_of::<T>(), READ_AND_WRITE, SHARED, file.as_raw_fd(), 0);
        (start != -1).then(|| &*(start as *const T))
    }
}

pub fn errno() -> c_int {
    std::io::Error::last_os_error().raw_os_error().unwrap_or(0)
}

pub fn set_errno(code: c_int) {
    // SAFETY: the location is this thread's own.
    unsafe { *__errno_location() = code };
}

/// Sets or removes a variable. Only for a process that has one thread, at its start or after a fork.
pub fn set_variable(name: &CStr, value: Option<&CStr>) {
    // SAFETY: both texts end in NUL, and no other thread reads the environment.
    unsafe {
        match value {
            Some(value) => setenv(name.as_ptr(), value.as_ptr(), 1),
            None => unsetenv(name.as_ptr()),
        }
    };
}

/// Starts threads that take no signals, since Node expects those on threads of its own.
pub fn without_signals<T>(start: impl FnOnce() -> T) -> T {
    const SET_MASK: c_int = 2;
    let mut before = [0; 16];
    pthread_sigmask(SET_MASK, &[u64::MAX; 16], &mut before);
    let started = start();
    pthread_sigmask(SET_MASK, &before, &mut [0; 16]);
    started
}

/// How many bytes have been written to standard output, which is a file that is appended to.
pub fn printed() -> i64 {
    status_of(1).map_or(0, |status| status.len() as i64)
}

/// What an open descriptor refers to.
pub fn status_of(descriptor: c_int) -> Option<std::fs::Metadata> {
    // SAFETY: the file is never dropped, and a closed descriptor only makes the call fail.
    (descriptor >= 0)
        .then(|| ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))?
        .metadata()
        .ok()
}

/// How many bytes the kernel has yet to send, if the descriptor is a connected TCP socket.
pub fn unsent_bytes(descriptor: c_int) -> Option<c_int> {
    const SIOCOUTQNSD: std::ffi::c_ulong = 0x894b;
    let mut count: c_int = 0;
    // SAFETY: the request writes one integer.
    (unsafe { ioctl(descriptor, SIOCOUTQNSD, &raw mut count) } == 0).then_some(count)
}

/// A descriptor that is known to be open, as a socket.
pub fn as_socket(descriptor: c_int) -> ManuallyDrop<TcpStream> {
    // SAFETY: the stream is never dropped, so the descriptor stays its owner's.
    ManuallyDrop::new(unsafe { TcpStream::from_raw_fd(descriptor) })
}

/// Makes V8 seed each new isolate, and so `Math.random`, with what `party::entropy` gives.
pub fn supply_entropy() {
    extern "C" fn fill(buffer: *mut u8, size: usize) -> bool {
        let bytes = crate::party::entropy().to_le_bytes().into_iter().cycle();
        // SAFETY: V8 passes a buffer of that size.
        (0..size).zip(bytes).for_each(|(index, byte)| unsafe { buffer.add(index).write(byte) });
        true
    }
    type Set = extern "C" fn(extern "C" fn(*mut u8, usize) -> bool);
    // SAFETY: that is the type of `V8::SetEntropySource`, without which there is no party.
    unsafe { symbol!(RTLD_DEFAULT, "_ZN2v82V816SetEntropySourceEPFbPhmE", Set)(fill) };
}

/// Whether V8's own threads owe this thread's isolate an answer, as when they compile WebAssembly.
pub fn engine_owes_an_answer() -> bool {
    type Current = extern "C" fn() -> *mut c_void;
    type Ask = Option<extern "C" fn(*const c_void) -> bool>;
    static ASK: std::sync::OnceLock<Ask> = std::sync::OnceLock::new();
    // SAFETY: those are the types of `Isolate::GetCurrent` and `HasPendingBackgroundTasks`.
    unsafe {
        let find = || symbol!(RTLD_DEFAULT, "_ZN2v87Isolate25HasPendingBackgroundTasksEv", Ask);
        ASK.get_or_init(find).is_some_and(|ask| {
            let isolate = symbol!(RTLD_DEFAULT, "_ZN2v87Isolate10GetCurrentEv", Current)();
            !isolate.is_null() && ask(isolate)
        })
    }
}
