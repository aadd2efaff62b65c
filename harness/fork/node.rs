//! The few functions of N-API and libuv that the addon needs. Node's executable provides them.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

/// Only Node makes one, and passes it to a callback on its main thread, where it is valid.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env(*mut c_void);

/// A JavaScript value, valid until the callback returns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value(*mut c_void);

/// The arguments of the current call.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Call(*mut c_void);

type Callback = extern "C" fn(Env, Call) -> Value;

unsafe extern "C" {
    fn napi_create_function(
        env: Env,
        name: *const c_char,
        length: usize,
        callback: Callback,
        data: usize,
        result: &mut Value,
    ) -> c_int;
    fn napi_set_named_property(env: Env, on: Value, name: *const c_char, value: Value) -> c_int;
    fn napi_create_string_utf8(env: Env, text: *const u8, size: usize, result: &mut Value)
    -> c_int;
    fn napi_get_cb_info(
        env: Env,
        call: Call,
        count: &mut usize,
        arguments: &mut Value,
        this: *mut Value,
        data: *mut usize,
    ) -> c_int;
    fn napi_get_value_int32(env: Env, value: Value, result: &mut i32) -> c_int;
    fn napi_add_env_cleanup_hook(env: Env, hook: extern "C" fn(usize), data: usize) -> c_int;
    fn napi_get_uv_event_loop(env: Env, result: &mut *mut c_void) -> c_int;
    fn uv_loop_fork(event_loop: *mut c_void) -> c_int;
    fn uv_update_time(event_loop: *mut c_void);
}

impl Value {
    /// N-API reads a null result as `undefined`.
    pub const UNDEFINED: Self = Self(null_mut());
}

impl Env {
    /// Adds a function to the addon's exports.
    pub fn export(self, exports: Value, name: &CStr, callback: Callback) {
        let mut function = Value::UNDEFINED;
        // SAFETY: the handles are Node's own, and the name ends in NUL after that many bytes.
        unsafe {
            let length = name.count_bytes();
            napi_create_function(self, name.as_ptr(), length, callback, 0, &mut function);
            napi_set_named_property(self, exports, name.as_ptr(), function);
        }
    }

    /// A JavaScript string.
    pub fn string(self, text: &[u8]) -> Value {
        let mut string = Value::UNDEFINED;
        // SAFETY: the pointer and the length are those of one slice.
        unsafe { napi_create_string_utf8(self, text.as_ptr(), text.len(), &mut string) };
        string
    }

    /// The call's first argument, or 0 if that is no number.
    pub fn integer_argument(self, call: Call) -> i32 {
        let (mut argument, mut integer) = (Value::UNDEFINED, 0);
        // SAFETY: there is room for the one argument asked for, and N-API skips null results.
        unsafe {
            napi_get_cb_info(self, call, &mut 1, &mut argument, null_mut(), null_mut());
            napi_get_value_int32(self, argument, &mut integer);
        }
        integer
    }

    /// Runs the hook when the loop has ended, before Node's own hooks.
    pub fn on_teardown(self, hook: extern "C" fn(usize)) {
        // SAFETY: the hook ignores its data, and the addon is never unloaded.
        unsafe { napi_add_env_cleanup_hook(self, hook, 0) };
    }

    /// Gives a fork kernel objects of its own for the loop, and the present time.
    pub fn adopt_loop(self) {
        let mut event_loop = null_mut();
        // SAFETY: the loop is Node's, belongs to this thread and has not started to run.
        unsafe {
            assert_eq!(napi_get_uv_event_loop(self, &mut event_loop), 0);
            assert_eq!(uv_loop_fork(event_loop), 0);
            uv_update_time(event_loop);
        }
    }
}
