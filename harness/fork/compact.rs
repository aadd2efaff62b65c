//! Preloaded into the fork server, to keep V8's heap in one part of the address space.
//!
//! V8 asks for each of its pages at a random address, where each needs page tables of its own. A
//! fork would have to copy and later free about a megabyte of those.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
#![allow(unsafe_code, reason = "it stands in for a function of the C library")]

use std::ffi::{c_int, c_long};

const MAP_FIXED: c_int = 0x10;
const MAP_FIXED_NOREPLACE: c_int = 0x10_0000;
const SYS_MMAP: c_long = if cfg!(target_arch = "x86_64") { 9 } else { 222 };
/// A larger mapping is no page of the heap. V8 wants the range for its code near its own.
const LARGEST_PAGE: usize = 4 << 20;

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
}

/// Defines a stand-in that leaves the address of a page to the kernel, as any `mmap` may.
macro_rules! without_hints {
    ($($name:ident)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            at: usize, size: usize, rights: c_int, flags: c_int, file: c_int, offset: i64,
        ) -> c_long {
            let is_hint = flags & (MAP_FIXED | MAP_FIXED_NOREPLACE) == 0 && size < LARGEST_PAGE;
            let [rights, flags, file] = [rights, flags, file].map(c_long::from);
            // SAFETY: the arguments are the caller's, whose duties are those of `mmap`.
            unsafe { syscall(SYS_MMAP, if is_hint { 0 } else { at }, size, rights, flags, file, offset) }
        }
    )+};
}

without_hints!(mmap mmap64);
