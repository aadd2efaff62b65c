//! What passes between a loop and the engine.
//!
//! The loop sends [`Action`]s and gets back [`Effect`]s. An effect returns nothing to the program,
//! so the program's state depends on the sequence of actions alone, never on the schedule behind it.

use super::question::{Question, Reading};
use super::time::Micros;
use crate::output::Stop;

/// A function that the program has handed to the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Callback(pub u32);

/// Something that the loop has the engine do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    /// Run the program's body.
    Main,
    Call(Callback),
    /// Run microtasks until none is left or one throws.
    Microtasks,
    /// Report the error that the previous action threw.
    Uncaught,
    /// Answer the question at which the previous action stopped, with the bits of a number.
    Answer(u64),
}

/// How an action ended.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Outcome {
    Returned,
    Threw,
    /// The program needs to know the time, and only the loop does.
    Asks(Question),
    /// The caller's deadline has passed.
    OutOfTime,
    Exited(i32),
    Stopped(Stop),
    Unsupported(String),
}

/// A moment in a program's life that the glue can ask to be called at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hook {
    /// Ticks and microtasks have run, and there are rejections to look at.
    Rejections,
    /// Nothing is left to do: Node's `beforeExit`, or the moment to click on a page.
    Quiet,
    /// The process is about to exit by itself.
    Exit,
}

/// A browser task's priority, highest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Priority(pub u8);

impl Priority {
    /// Timers, messages and most other tasks. `browser/scheduler.js` numbers the others.
    pub const NORMAL: Self = Self(3);
}

/// What a poll can find a socket to be, in the order in which libuv attends to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Readiness {
    Readable,
    HungUp,
    Writable,
}

/// A request to start or restart a timer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimerRequest {
    pub callback: Callback,
    /// Milliseconds as the program gave them, before any rule applies.
    pub delay: f64,
    pub repeats: bool,
    pub keeps_alive: bool,
    /// Whether it has a libuv timer of its own.
    pub private: bool,
}

/// Something that the program did.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Effect {
    Print(String),
    /// The real runtime may take up to this long here.
    Slow(Micros),
    /// Another millisecond's worth of small steps has been done.
    Work,
    /// The program blocked for a time in this range.
    Block {
        least: Micros,
        most: Micros,
    },
    /// The program reads the clock.
    Reading(Reading),
    /// The program will not ask about this reading again.
    Forget(Reading),

    Timer(TimerRequest),
    Immediate(Callback),
    Tick(Callback),
    /// A browser's task.
    Task {
        callback: Callback,
        priority: Priority,
        delay: Micros,
    },
    /// The rest of the running task, after a microtask checkpoint.
    Continue(Callback),
    Frame(Callback),
    /// Part of the running or next frame, after its `Frame` callbacks.
    Layout(Callback),
    Idle(Callback),
    /// Withdraws a timer, immediate, task, frame, idle callback or socket event.
    Cancel(Callback),
    /// Says whether a timer or immediate keeps the process alive.
    Ref {
        callback: Callback,
        keeps_alive: bool,
    },

    /// Work for the thread pool or the network, that takes so many trips. In a page, one without
    /// trips is for the parser.
    Request {
        callback: Callback,
        trips: u8,
    },
    /// An event on a loopback socket.
    Socket {
        callback: Callback,
        socket: u32,
        readiness: Readiness,
    },
    /// libuv wants more events of a socket, which is new to it or not.
    Watch {
        socket: u32,
        is_new: bool,
    },
    /// A callback for libuv's pending phase, and whether this libuv has one right after each poll too.
    Pending {
        callback: Callback,
        follows_poll: bool,
    },
    /// A handle has begun to close.
    /// Without a callback, no drain follows its closing.
    Close(Option<Callback>),
    /// One more, or one fewer, open handle keeps the process alive.
    Hold(bool),
    /// `getLibuvNow`, for a timer of Node's own that the program never hears from.
    ReadClock,

    /// Opens a port, or says whether it delivers messages.
    Port {
        port: u32,
        is_started: bool,
    },
    /// A message for a port. An urgent one is delivered even if the port is not started.
    Message {
        port: u32,
        callback: Callback,
        urgent: bool,
    },
    PortClosed(u32),

    /// Asks for a call at that moment: once for rejections, and each time for the others.
    Hook(Hook, Callback),
    /// The running drain ends here, although it may have left work.
    EndDrain,
}
