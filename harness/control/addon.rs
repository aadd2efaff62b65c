//! The controller as a Node addon, through which `control.js` tells it what only JavaScript sees.

use crate::choice::Site;
use crate::libuv::Loop;
use crate::party;
use crate::system::{RTLD_DEFAULT, symbol};
use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::rc::Rc;

/// One of N-API's opaque pointers. A null value reads as `undefined`.
type Handle = usize;

/// Calls a function of N-API whose arguments are all as wide as a pointer.
macro_rules! napi {
    ($name:ident($($argument:expr),*)) => {
        symbol!(RTLD_DEFAULT, stringify!($name),
            unsafe extern "C" fn($(napi!(@word $argument)),*) -> c_int)($($argument as usize),*)
    };
    (@word $argument:expr) => { usize };
}

thread_local! {
    /// This thread's environment, and its function that describes the caller's site.
    static LOCATOR: Cell<Option<(Handle, Handle)>> = const { Cell::new(None) };
}

/// Node calls this when it loads the addon.
#[unsafe(no_mangle)]
extern "C" fn napi_register_module_v1(env: Handle, exports: Handle) -> Handle {
    /// Node runs JavaScript even after it has freed an addon, as when it writes a worker's coverage.
    extern "C" fn raise(flag: &mut u8) {
        *flag = 1;
    }
    let [mut flag, mut buffer] = [0 as Handle; 2];
    let (name, mut function): (*const c_char, Handle) = (c"tell".as_ptr(), 0);
    // SAFETY: the handles are Node's own, and the name ends in NUL after four bytes.
    unsafe {
        napi!(napi_create_function(env, name, 4, tell as *const (), 0, &raw mut function));
        napi!(napi_set_named_property(env, exports, name, function));
        napi!(napi_create_arraybuffer(env, 1, &raw mut flag, &raw mut buffer));
        napi!(napi_set_named_property(env, exports, c"isGone".as_ptr(), buffer));
        // The reference keeps the buffer for as long as the hook may write to it.
        napi!(napi_create_reference(env, buffer, 1, &raw mut buffer));
        napi!(napi_add_env_cleanup_hook(env, raise as *const (), flag));
    }
    exports
}

fn text(env: Handle, value: Handle) -> String {
    let mut length = 0_usize;
    // SAFETY: the buffer has room for the length that N-API gave, and for a NUL.
    unsafe {
        napi!(napi_get_value_string_utf8(env, value, 0, 0, &raw mut length));
        let mut bytes = vec![0_u8; length + 1];
        napi!(napi_get_value_string_utf8(env, value, bytes.as_mut_ptr(), length + 1, 0));
        String::from_utf8_lossy(&bytes[..length]).into()
    }
}

/// `tell(verb, text, value)`. The verbs are those of `VERBS` in `controller.js`, by position.
extern "C" fn tell(env: Handle, call: Handle) -> Handle {
    let (mut count, mut arguments, mut verb, mut number) =
        (3_usize, [0 as Handle; 3], 0_i64, 0_i64);
    // SAFETY: there is room for the arguments asked for, and N-API checks their types.
    unsafe {
        napi!(napi_get_cb_info(env, call, &raw mut count, arguments.as_mut_ptr(), 0, 0));
        napi!(napi_get_value_int64(env, arguments[0], &raw mut verb));
        napi!(napi_get_value_int64(env, arguments[2], &raw mut number));
    }
    let text = || text(env, arguments[1]);
    match verb {
        0 => party::start_fork(text().as_ref()),
        1 => begin(env, arguments[2]),
        2 => party::with(|party| party.program_reading()),
        3 => party::with(|party| party.clock.slowness += number),
        4 => party::with(|party| party.start_timer(number, Site::parse(&text()))),
        5 => party::with(|party| party.clock.mark = Site::parse(&text())),
        6 => party::with(|party| {
            party.stir();
            party.detail("callback", format_args!("{}", text()));
        }),
        7 => party::with(|party| party.detail("timer", format_args!("{}", text()))),
        8 => party::with(|party| party.note_step(&text())),
        9 => party::with(|party| party.sockets.expect(&text())),
        _ => crate::board::Run::current().map(|run| {
            let text = text();
            let (kind, members) = text.split_at(text.find(',').unwrap_or(text.len()));
            run.note(kind, format_args!("{members}"));
        }),
    };
    0
}

fn begin(env: Handle, locator: Handle) -> Option<()> {
    const FUNCTION: c_int = 7;
    extern "C" fn forget(_: usize) {
        LOCATOR.set(None);
    }
    let (mut event_loop, mut kind, mut reference) = (Loop::NONE, 0 as c_int, 0 as Handle);
    // SAFETY: the handles are Node's own, and the locator is forgotten before they are freed.
    unsafe {
        napi!(napi_get_uv_event_loop(env, &raw mut event_loop));
        napi!(napi_typeof(env, locator, &raw mut kind));
        if kind == FUNCTION {
            napi!(napi_create_reference(env, locator, 1, &raw mut reference));
            napi!(napi_add_env_cleanup_hook(env, forget as *const (), env));
            LOCATOR.set(Some((env, reference)));
        }
    }
    party::with(|party| party.begin(event_loop))
}

/// Where in the user's code the call that is under way comes from.
pub fn site() -> Option<Rc<Site>> {
    let (env, reference) = party::with(|_| LOCATOR.take())??;
    let [mut scope, mut locator, mut answer] = [0 as Handle; 3];
    // SAFETY: libuv is only called on this thread where JavaScript may run. The locator only
    // reads the stack, and is out of its cell meanwhile, so that it is not entered twice.
    let described = unsafe {
        napi!(napi_open_handle_scope(env, &raw mut scope));
        napi!(napi_get_reference_value(env, reference, &raw mut locator));
        let status = napi!(napi_call_function(env, locator, locator, 0, 0, &raw mut answer));
        let described = (status == 0).then(|| text(env, answer));
        napi!(napi_close_handle_scope(env, scope));
        described
    };
    LOCATOR.set(Some((env, reference)));
    Site::parse(&described?)
}
