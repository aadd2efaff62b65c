//! The controller: a library that is preloaded into Node, and decides the few things that make
//! its order vary. Those are the clock's readings, when thread-pool jobs run and are handed back,
//! which ready descriptors a poll sees, and which process or worker runs next.
//!
//! `LOOPDIFF_CONTROL` names a folder. The harness writes the `plan` there, and the controller keeps
//! its `board` there, which ends with the journal of the run. In a program that is not Node, only
//! the guard is at work.
//!
//! The build script compiles this with rustc alone, so it uses no crate.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

#[allow(unsafe_code, reason = "it calls N-API")]
mod addon;
mod board;
mod choice;
mod clock;
mod guard;
#[allow(unsafe_code, reason = "it stands in for functions of the C library")]
mod hooks;
mod jobs;
#[allow(unsafe_code, reason = "it reaches into libuv's queues")]
mod libuv;
mod neighbours;
mod party;
mod plan;
mod poll;
mod pool;
mod sockets;
mod stamps;
#[allow(unsafe_code, reason = "it calls the C library and V8")]
mod system;
mod threads;
mod turns;
