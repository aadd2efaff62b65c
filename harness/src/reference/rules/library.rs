//! Rules of Node's library, which only its JavaScript reads. A page has none of it.

use super::{Rule, Since, Target, Value, node};

rules! {
    LibraryRules in library;

    /// When does the promise of `events.once` settle?
    "events-once" events_once: EventsOnce {
        AtOnce = "at once", "settles the promise of `events.once` as the event is emitted";
        ThroughAnother = "through another", "settles the promise of `events.once` through a second promise, some jobs later";
    }
    node: AtOnce, node(14, 17) => ThroughAnother;
    case: "events-once-jobs";

    /// How many trips to the thread pool does `readFile` of a small file take?
    "readfile-trips" readfile_trips: ReadfileTrips {
        FourOrFive = "4, as a promise 5", "reads a small file in four thread-pool trips, or five as a promise";
        Four = "4", "reads a small file in four thread-pool trips";
        One = "1", "reads a small file in one thread-pool trip";
    }
    node: FourOrFive, node(14, 18) => Four, node(26, 8) => One;
    case: "fs-turns";

    /// Where `readFile` takes one trip, how many does it take to refuse a folder?
    "readfile-folder-trips" readfile_folder_trips: ReadfileFolderTrips {
        AsForFile = "as for a file", "refuses a folder in as many thread-pool trips as it reads a file";
        Three = "3", "refuses a folder in three thread-pool trips";
    }
    node: AsForFile, node(26, 14) => Three;
    case: "readfile-folder-turns";

    /// How many trips to the thread pool does `writeFile` of a small file take?
    "writefile-trips" writefile_trips: WritefileTrips {
        Three = "3", "writes a small file in three thread-pool trips";
        One = "1", "writes a small file in one thread-pool trip";
    }
    node: Three, node(26, 9) => One;
    case: "writefile-turns";

    /// Can a timer be cleared by its number?
    "timer-number" timer_number: TimerNumber {
        Lacks = "no", "gives a timer no number to clear it by";
        Has = "yes", "turns a timer into a number that `clearTimeout` takes";
    }
    node: Lacks, node(12, 19) => Has, node(13, 0) => Lacks, node(14, 0) => Has;
    case: "clear-timer-by-number";

    /// What does a promise of `timers/promises` do with a delay that is no number?
    "promise-timer-delay" promise_timer_delay: PromiseTimerDelay {
        Converts = "converts it", "converts the delay of a promised timer to a number";
        Rejects = "rejects", "rejects a promised timer whose delay is no number";
    }
    node: Converts, node(20, 18) => Rejects, node(21, 0) => Converts, node(22, 8) => Rejects;
    case: "promise-timer-text-delay";

    /// Does the first use of `queueMicrotask` give a warning?
    "queue-microtask-warning" queue_microtask_warning: QueueMicrotaskWarning {
        Silent = "no", "has `queueMicrotask` without a warning";
        Warns = "yes", "warns that `queueMicrotask` is experimental";
    }
    node: Warns, node(12, 0) => Silent;
    case: "queue-microtask-is-not-a-tick";

    /// Does `promisify` warn of a function that returns a promise?
    "promisify-warning" promisify_warning: PromisifyWarning {
        Silent = "no", "promisifies a function that returns a promise silently";
        Warns = "yes", "warns when a promisified function returns a promise";
    }
    node: Silent, node(21, 0) => Warns;
    case: "promisify-async-function";

    /// Is `uncaughtExceptionMonitor` emitted?
    "exception-monitor" exception_monitor: ExceptionMonitor {
        Lacks = "no", "has no `uncaughtExceptionMonitor` event";
        Emits = "yes", "emits `uncaughtExceptionMonitor` before `uncaughtException`";
    }
    node: Lacks, node(12, 17) => Emits;
    case: "exception-monitor";

    /// What becomes of the other rejections when an `unhandledRejection` listener throws?
    "rejection-listener-throw" rejection_listener_throw: RejectionListenerThrow {
        Keeps = "reported later", "keeps the other unhandled rejections for the next drain when a listener throws";
        Drops = "dropped", "drops the other unhandled rejections when a listener throws";
    }
    node: Keeps, node(20, 15) => Drops, node(21, 0) => Keeps, node(22, 2) => Drops;
    case: "rejection-listener-throws";

    /// When do the ticks of a `rejectionHandled` listener run?
    "rejection-handled-drain" rejection_handled_drain: RejectionHandledDrain {
        Deferred = "after the next callback", "holds the ticks of a `rejectionHandled` listener until the next callback";
        AtOnce = "at once", "runs the ticks of a `rejectionHandled` listener in the same drain";
    }
    node: Deferred, node(12, 0) => AtOnce;
    case: "rejection-handled-tick";

    /// How many promise jobs pass between the failure of an ES module and its report?
    "module-failure-jobs" module_failure_jobs: ModuleFailureJobs {
        Two = "2", "reports the failure of an ES module after two promise jobs";
        Three = "3", "reports the failure of an ES module after three promise jobs";
        Four = "4", "reports the failure of an ES module after four promise jobs";
        Six = "6", "reports the failure of an ES module after six promise jobs";
        Eight = "8", "reports the failure of an ES module after eight promise jobs";
    }
    node: Two, node(14, 0) => Three, node(16, 0) => Eight, node(17, 0) => Six, node(18, 0) => Three, node(22, 0) => Four,
        node(26, 12) => Three, node(26, 13) => Four, node(26, 14) => Three;
    case: "esm-failure-jobs";

    /// What does a top-level `await` that never settles print?
    "unsettled-await" unsettled_await: UnsettledAwait {
        Silent = "nothing", "exits silently with code 13 when a top-level `await` never settles";
        Warns = "a warning", "warns of a top-level `await` that never settles";
    }
    node: Silent, node(22, 0) => Warns;
    case: "esm-unsettled-await";

    /// When is the error of a port's listener raised?
    "port-listener-throw" port_listener_throw: PortListenerThrow {
        AtOnce = "at once", "raises the error of a port's listener at once, and skips the other listeners";
        FromTick = "from a tick", "raises the error of a port's listener from a tick, after the other listeners";
    }
    node: AtOnce, node(16, 0) => FromTick;
    case: "port-listener-throws";
}
