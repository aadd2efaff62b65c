//! The start and end of processes and threads.

use crate::party::{self, Birth};
use crate::system::set_variable;
use crate::threads::Inheritance;
use std::cell::Cell;
use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

/// No child answers sooner than this many milliseconds after it was started.
const FIRST_ANSWER_MS: i64 = 2;
/// How many microseconds starting a process can take its parent.
const SPAWNING: i64 = 10_000;

#[used]
#[unsafe(link_section = ".init_array")]
static START: extern "C" fn() = start;

#[used]
#[unsafe(link_section = ".fini_array")]
static END: extern "C" fn() = end;

/// Each variable that puts a process under control, with the word of it that does so.
static CONTROLS: OnceLock<Vec<(&str, String)>> = OnceLock::new();

thread_local! {
    static CHILD: Cell<Option<Birth>> = const { Cell::new(None) };
}

extern "C" fn start() {
    if party::start_process().is_some() {
        let word = |name| Some((name, std::env::var(format!("LOOPDIFF_{name}")).ok()?));
        CONTROLS
            .get_or_init(|| ["LD_PRELOAD", "NODE_OPTIONS"].into_iter().flat_map(word).collect());
    }
}

extern "C" fn end() {
    party::leave();
}

fn set(name: &str, value: impl Into<OsString>) {
    if let (Ok(name), Ok(value)) = (CString::new(name), CString::new(value.into().into_vec())) {
        set_variable(&name, Some(&value));
    }
}

/// Keeps a child under control, even if its parent gave it an environment of its own.
fn pass_control_on(Birth { rank, time }: Birth) {
    set("LOOPDIFF_BIRTH", format!("{rank} {time}"));
    party::with(|party| set("LOOPDIFF_CONTROL", &party.run.folder));
    for (name, word) in CONTROLS.get().into_iter().flatten() {
        set(&format!("LOOPDIFF_{name}"), word);
        let value = std::env::var(name).unwrap_or_default();
        if !value.contains(word) {
            set(name, format!("{word} {value}").trim_end());
        }
    }
}

type Body = unsafe extern "C" fn(*mut c_void) -> *mut c_void;

unsafe extern "C" fn run_thread(start: *mut c_void) -> *mut c_void {
    // SAFETY: `pthread_create` below boxed these for this call alone.
    unsafe {
        let (inheritance, body, argument) = *Box::<(Inheritance, Body, _)>::from_raw(start.cast());
        inheritance.run(|| body(argument))
    }
}

hooks! {
    fn fork() -> c_int = |real| {
        CHILD.set(party::with(|party| {
            party.turns.seat.has_children.set(true);
            party.children_answer_from = party.clock.now + FIRST_ANSWER_MS;
            party.clock.slowness += SPAWNING;
            party.run.note("child", format_args!(""));
            party.give_birth()
        }));
        let child = real();
        if child != 0 {
            CHILD.set(None);
        }
        child
    };
    fn execvp(file: *const c_char, arguments: *const *const c_char) -> c_int = |real| {
        CHILD.take().into_iter().for_each(pass_control_on);
        real(file, arguments)
    };
    fn pthread_create(
        thread: *mut c_void, options: *const c_void, body: Body, argument: *mut c_void
    ) -> c_int = |real| {
        let Some(inheritance) = Inheritance::of_this_thread() else {
            return real(thread, options, body, argument);
        };
        let start = Box::into_raw(Box::new((inheritance, body, argument)));
        let error = real(thread, options, run_thread, start.cast());
        if error != 0 {
            inheritance.announce(None);
        }
        error
    };
}
