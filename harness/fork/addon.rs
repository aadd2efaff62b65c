//! The fork server: a Node addon that forks the booted process once for each request.
//!
//! Standard input is a listening socket. A client sends the path of an output file and four
//! more for `fork.js`, each ended by NUL, and receives the fork's id and later its wait status, as native
//! 32-bit integers. A client that hangs up has its fork killed.
//!
//! The build script compiles this with rustc alone, so it uses no crate.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![allow(unsafe_code, reason = "all that it does is call Node and the C library")]

mod node;
mod server;
mod system;

use node::{Call, Env, Value};
use std::sync::atomic::{AtomicI32, Ordering};

static EXIT_CODE: AtomicI32 = AtomicI32::new(0);

/// Node calls this when it loads the addon.
#[unsafe(no_mangle)]
extern "C" fn napi_register_module_v1(env: Env, exports: Value) -> Value {
    env.export(exports, c"serve", serve);
    env.export(exports, c"setExitCode", set_exit_code);
    env.export(exports, c"exit", exit);
    exports
}

/// Serves for ever. Returns only in a fork, with the paths for `fork.js` between NULs.
extern "C" fn serve(env: Env, _: Call) -> Value {
    let paths = server::serve().unwrap_or_else(|error| {
        eprintln!("{error}");
        system::exit_now(1)
    });
    env.adopt_loop();
    env.on_teardown(leave);
    env.string(&paths)
}

extern "C" fn set_exit_code(env: Env, call: Call) -> Value {
    EXIT_CODE.store(env.integer_argument(call), Ordering::Relaxed);
    Value::UNDEFINED
}

extern "C" fn exit(env: Env, call: Call) -> Value {
    system::exit_now(env.integer_argument(call))
}

/// Node's own teardown would wait for threads that a fork does not have.
extern "C" fn leave(_: usize) {
    system::exit_now(EXIT_CODE.load(Ordering::Relaxed))
}
