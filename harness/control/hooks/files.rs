//! File calls, for the guard and for races with the thread pool.

use super::refused;
use crate::guard::{may_change, may_create, touch};
use crate::stamps::by_hand;
use crate::system::{RTLD_NEXT, Timespec, symbol};
use std::ffi::{CStr, OsStr, c_char, c_int, c_uint};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

type Text = *const c_char;
/// Those of access and of modification, or none for the present time.
type Times<'a> = Option<&'a [Timespec; 2]>;

const HERE: c_int = -100;
/// `O_WRONLY`, `O_RDWR`, `O_CREAT` and `O_TRUNC`.
const WRITES: c_int = 0o1103;
/// `O_CREAT`, and the bit that only `O_TMPFILE` has.
const MAKES: c_int = 0o20000100;

/// The path, as seen from a folder's descriptor.
unsafe fn path_in(folder: c_int, path: Text) -> PathBuf {
    let start =
        if folder == HERE { String::new() } else { format!("/proc/thread-self/fd/{folder}") };
    // SAFETY: a path that is given ends in NUL.
    let path = if path.is_null() { c"" } else { unsafe { CStr::from_ptr(path) } };
    PathBuf::from(start).join(OsStr::from_bytes(path.to_bytes()))
}

unsafe fn may_open(folder: c_int, path: Text, flags: c_int) -> bool {
    if flags & WRITES == 0 {
        touch(false);
        return true;
    }
    // SAFETY: the path is the caller's.
    may_change(&unsafe { path_in(folder, path) }, true)
}

/// Defines stand-ins that go ahead only if their condition holds.
macro_rules! guarded {
    ($($name:ident($($argument:ident: $type:ty),*) if $condition:expr;)+) => {
        hooks! {$(
            fn $name($($argument: $type),*) -> c_int =
                |real| if $condition { real($($argument),*) } else { refused() };
        )+}
    };
}

/// The same for the calls that take a mode after their flags, if they may make a file.
macro_rules! opening {
    ($($name:ident($($argument:ident: $type:ty),*) in $folder:expr, $path:ident;)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type,)* flags: c_int, mut rest: ...) -> c_int {
            type Real = unsafe extern "C" fn($($type,)* c_int, ...) -> c_int;
            // SAFETY: the signature and the caller's duties are those of the C library's function.
            unsafe {
                let mode: c_uint = if flags & MAKES == 0 { 0 } else { rest.next_arg() };
                let real = symbol!(RTLD_NEXT, stringify!($name), Real);
                if may_open($folder, $path, flags) { real($($argument,)* flags, mode) } else { refused() }
            }
        }
    )+};
}

opening! {
    open(path: Text) in HERE, path;
    open64(path: Text) in HERE, path;
    openat(at: c_int, path: Text) in at, path;
    openat64(at: c_int, path: Text) in at, path;
}

guarded! {
    __open_2(path: Text, flags: c_int) if may_open(HERE, path, flags);
    __open64_2(path: Text, flags: c_int) if may_open(HERE, path, flags);
    mkdir(path: Text, mode: c_uint) if may_create(&path_in(HERE, path));
    mkdirat(at: c_int, path: Text, mode: c_uint) if may_create(&path_in(at, path));
    rmdir(path: Text) if may_change(&path_in(HERE, path), false);
    remove(path: Text) if may_change(&path_in(HERE, path), false);
    unlink(path: Text) if may_change(&path_in(HERE, path), false);
    unlinkat(at: c_int, path: Text, flags: c_int) if may_change(&path_in(at, path), false);
    link(from: Text, to: Text) if may_change(&path_in(HERE, to), false);
    symlink(from: Text, to: Text) if may_change(&path_in(HERE, to), false);
    rename(from: Text, to: Text)
        if may_change(&path_in(HERE, from), false) && may_change(&path_in(HERE, to), false);
    renameat2(at: c_int, from: Text, into: c_int, to: Text, flags: c_uint)
        if may_change(&path_in(at, from), false) && may_change(&path_in(into, to), false);
    renameat(at: c_int, from: Text, into: c_int, to: Text)
        if may_change(&path_in(at, from), false) && may_change(&path_in(into, to), false);
    symlinkat(from: Text, into: c_int, to: Text) if may_change(&path_in(into, to), false);
    chmod(path: Text, mode: c_uint) if may_change(&path_in(HERE, path), true);
    fchmodat(at: c_int, path: Text, mode: c_uint, flags: c_int)
        if may_change(&path_in(at, path), true);
    chown(path: Text, user: c_uint, group: c_uint) if may_change(&path_in(HERE, path), true);
}

hooks! {
    fn utimensat(at: c_int, path: Text, times: Times, flags: c_int) -> c_int = |real| {
        let is_allowed = path.is_null() || may_change(&path_in(at, path), flags == 0);
        if is_allowed { real(at, path, times.map(by_hand).as_ref(), flags) } else { refused() }
    };
    fn futimens(file: c_int, times: Times) -> c_int = |real| real(file, times.map(by_hand).as_ref());
    fn mkdtemp(path: Text) -> Text = |real| {
        if may_change(&path_in(HERE, path), false) {
            return real(path);
        }
        refused::<c_int>();
        std::ptr::null()
    };
    fn access(path: Text, mode: c_int) -> c_int = |real| {
        touch(false);
        real(path, mode)
    };
}
