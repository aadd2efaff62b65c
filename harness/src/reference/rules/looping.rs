//! Rules of the event loop.

use super::Since::Libuv;
use super::{Rule, Since, Target, Value, node};

rules! {
    LoopRules in looping;

    /// When do ticks and microtasks run among timers that are due together?
    "timer-drain" timer_drain: TimerDrain {
        PerList = "per list", "runs ticks and microtasks only after all due timers of one duration";
        PerCallback = "per callback", "runs ticks and microtasks after each timer";
    }
    node: PerList, node(11, 0) => PerCallback;
    chrome: PerCallback;
    case: "timers-batching-pinned";

    /// When do ticks and microtasks run among immediates?
    "immediate-drain" immediate_drain: ImmediateDrain {
        PerBatch = "per batch", "runs ticks and microtasks only after the whole batch of immediates";
        PerCallback = "per callback", "runs ticks and microtasks after each immediate";
    }
    node: PerBatch, node(11, 0) => PerCallback;
    chrome: PerCallback;
    case: "drain-between-immediates";

    /// In which order do overdue timers run?
    "timer-order" timer_order: TimerOrder {
        ByList = "by list", "runs all due timers of one duration before those of the next";
        ByDeadline = "by deadline", "runs overdue timers in the order of their deadlines";
    }
    node: ByList;
    chrome: ByDeadline;
    case: "timer-list-order-late-loop";

    /// How long does a 0 ms timer wait?
    "zero-delay" zero_delay: ZeroDelay {
        OneMs = "1 ms", "turns a delay below 1 ms into 1 ms";
        Undelayed = "no wait", "queues a 0 ms timer at once";
    }
    node: OneMs;
    chrome: Undelayed;
    case: "zero-delay-floor";

    /// What becomes of a delay above 2^31 − 1?
    "delay-overflow" delay_overflow: DelayOverflow {
        OneMs = "1 ms", "warns of a delay that overflows 32 bits and turns it into 1 ms";
        Wraps = "wraps", "wraps a delay that overflows 32 bits";
    }
    node: OneMs;
    chrome: Wraps;
    case: "delay-overflow";

    /// Do negative and NaN delays give a warning?
    "delay-warning" delay_warning: DelayWarning {
        Silent = "no", "accepts negative and NaN delays silently";
        Warns = "once each", "warns of the first negative delay and the first NaN delay";
    }
    node: Silent, node(23, 0) => Warns;
    chrome: Silent;
    case: "delay-warning";

    /// What becomes of a fractional delay?
    "delay-fraction" delay_fraction: DelayFraction {
        OwnList = "own list", "keeps a separate timer list for each fractional delay";
        Truncated = "truncated", "drops the fraction of a delay";
    }
    node: OwnList, node(11, 0) => Truncated;
    chrome: Truncated;
    case: "delay-fraction-list";

    /// Are deeply nested timers slowed down?
    "nesting-clamp" nesting_clamp: NestingClamp {
        Never = "no", "never slows nested timers down";
        FromSeventh = "4 ms from the 7th", "makes the seventh and later nested timers wait at least 4 ms";
    }
    node: Never;
    chrome: FromSeventh;
    case: "nesting-clamp";

    /// Can a timer that is due later go first?
    "timer-leeway" timer_leeway: TimerLeeway {
        Never = "no", "gives a long timer no leeway";
        ForLongTimers = "8 ms, from 32 ms", "ranks timers of 32 ms or more, and other delayed tasks, as if they were due 8 ms later";
    }
    node: Never;
    chrome: ForLongTimers;
    case: "long-timer-leeway";

    /// How often is the clock read while timers run?
    "timer-clock-read" timer_clock_read: TimerClockRead {
        PerList = "per list", "gives each timer list its own libuv timer and a fresh clock reading";
        PerPass = "per pass", "reads the clock once for a whole pass over the timers";
    }
    node: PerList, node(11, 0) => PerPass;
    chrome: PerPass;
    case: "timer-clock-read-per-list";

    /// Can timers that become due during the timers phase run in that phase?
    "timers-reentry" timers_reentry: TimersReentry {
        Reenters = "yes", "looks for due timers again after each libuv timer that it runs";
        CollectsOnce = "no", "collects the due libuv timers once per timers phase";
    }
    node: Reenters, Libuv(48) => CollectsOnce;
    chrome: CollectsOnce;
    case: "timer-phase-reentry-from-tick";

    /// Where in a turn does the loop test whether it is still alive?
    "liveness-test" liveness_test: LivenessTest {
        BeforeTimers = "before timers", "decides whether to exit just before the timers phase";
        AfterTimers = "after timers", "decides whether to exit just after the timers phase";
    }
    node: BeforeTimers, Libuv(45) => AfterTimers;
    chrome: AfterTimers;
    case: "unref-immediate-after-later-timers";

    /// Does a loop that nothing keeps alive run the timers that are due?
    "dead-loop-timers" dead_loop_timers: DeadLoopTimers {
        Skipped = "no", "runs no timer if nothing keeps the loop alive when it starts";
        Run = "yes", "runs the timers that are due even if nothing keeps the loop alive when it starts";
    }
    node: Skipped, Libuv(45) => Run, Libuv(46) => Skipped;
    case: "unref-work-alone";

    /// From when does a sleeping poll count the time until the next timer?
    "poll-timeout" poll_timeout: PollTimeout {
        Cached = "the last reading", "oversleeps by as long as callbacks have run since it last read the clock";
        Fresh = "now", "reads the clock before it sleeps until the next timer";
    }
    node: Cached, node(12, 19) => Fresh, node(13, 0) => Cached, node(14, 0) => Fresh;
    chrome: Fresh;
    case: "slow-callback-delays-wake-up";

    /// From when is an interval's next run counted?
    "interval-anchor" interval_anchor: IntervalAnchor {
        LastStart = "last start", "counts an interval's period from the start of its last run";
        FixedGrid = "fixed grid", "keeps an interval on its original beat";
    }
    node: LastStart;
    chrome: FixedGrid;
    case: "interval-late-first-run";

    /// When is an interval's next run queued?
    "interval-rearm" interval_rearm: IntervalRearm {
        AfterCallback = "after the callback", "queues an interval's next run after its callback";
        BeforeCallback = "before the callback", "queues an interval's next run before its callback";
    }
    node: AfterCallback;
    chrome: BeforeCallback;
    case: "interval-rearm-after-callback";

    /// When is an interval due again if its callback outlasts the period?
    "interval-overrun" interval_overrun: IntervalOverrun {
        FromEnd = "from the end", "makes an interval that overran due 1 ms after its callback ends";
        FromStart = "from the start", "keeps the deadline of an interval that overran";
    }
    node: FromEnd, node(11, 0) => FromStart;
    chrome: FromStart;
    case: "interval-overrun";

    /// Does an interval survive a handled throw?
    "interval-after-throw" interval_after_throw: IntervalAfterThrow {
        Dead = "no", "stops an interval whose callback throws";
        Continues = "yes", "keeps an interval whose callback throws";
    }
    node: Dead, node(11, 0) => Continues;
    chrome: Continues;
    case: "throw-in-interval-handled";

    /// Where does an unref'd timer wait?
    "unref-timer-handle" unref_timer_handle: UnrefTimerHandle {
        Private = "own libuv timer", "moves an unref'd timer to a libuv timer of its own";
        InList = "in its list", "leaves an unref'd timer in its list";
    }
    node: Private, node(11, 0) => InList;
    chrome: InList;
    case: "unref-timer-own-handle";

    /// Does a fired timer that `refresh()` revives keep the process alive?
    "refresh-revival" refresh_revival: RefreshRevival {
        Refd = "yes", "stays alive for a fired timer that `refresh()` revives";
        Unrefd = "no", "does not stay alive for a fired timer that `refresh()` revives";
    }
    node: Refd, node(11, 0) => Unrefd, node(12, 16) => Refd;
    chrome: Refd;
    case: "refresh-after-fire-keeps-alive";

    /// When do ticks and microtasks run after a handled throw in the main script?
    "drain-after-main-throw" drain_after_main_throw: DrainAfterMainThrow {
        Deferred = "after the next callback", "holds ticks and microtasks until the next callback when the main script throws";
        AtOnce = "at once", "runs ticks and microtasks at once when the main script throws";
    }
    node: Deferred, node(12, 16) => AtOnce;
    chrome: AtOnce;
    case: "throw-in-main-handled";

    /// Do ticks and microtasks that a throw left behind run on entering the check phase?
    "drain-on-check-entry" drain_on_check_entry: DrainOnCheckEntry {
        Skips = "no", "runs the first immediate before ticks and microtasks that a throw left behind";
        Drains = "yes", "runs ticks and microtasks that a throw left behind before the first immediate";
    }
    node: Skips, node(12, 19) => Drains, node(13, 0) => Skips, node(14, 0) => Drains, node(26, 4) => Skips;
    chrome: Skips;
    case: "throw-in-io-handled";

    /// What does an uncaught error do?
    "uncaught-error" uncaught_error: UncaughtError {
        Fatal = "ends the process", "exits with code 1 on an uncaught error";
        Reported = "is reported", "reports an uncaught error and goes on";
    }
    node: Fatal;
    chrome: Reported;
    case: "throw-in-timer-unhandled";

    /// What does an unhandled rejection do?
    "rejection-default" rejection_default: RejectionDefault {
        Warns = "warns", "warns of an unhandled rejection once ticks and microtasks have run, and goes on";
        Fatal = "ends the process", "raises an unhandled rejection as an uncaught error";
        Task = "event in a task", "reports an unhandled rejection in a later task, and goes on";
    }
    node: Warns, node(15, 0) => Fatal;
    chrome: Task;
    case: "promise-rejected-by-timer";

    /// Does an ES module's body run inside a microtask?
    "entry-in-microtask" entry_in_microtask: EntryInMicrotask {
        Never = "no", "runs a module's body like a script's, so its ticks precede its promise reactions";
        ForModules = "yes", "runs a module's body inside a microtask, so its promise reactions precede its ticks";
        IfItAwaits = "if it has a top-level `await`", "runs a module's body like a script's, unless it has a top-level `await`";
    }
    node: Never, node(12, 0) => ForModules, node(26, 12) => IfItAwaits, node(26, 13) => ForModules, node(26, 14) => IfItAwaits;
    chrome: Never;
    case: "esm-entry";

    /// In which phase does an ES module's body run?
    "module-entry-phase" module_entry_phase: ModuleEntryPhase {
        BeforeLoop = "before the loop", "runs a module's body before the first timers phase";
        Poll = "poll", "runs a module's body in a poll phase, so its immediates precede its timers";
    }
    node: BeforeLoop, node(12, 0) => Poll, node(22, 18) => BeforeLoop, node(23, 0) => Poll, node(24, 3) => BeforeLoop;
    chrome: BeforeLoop;
    case: "esm-entry-phase";

    /// How many of a port's messages are delivered at a time?
    "port-delivery" port_delivery: PortDelivery {
        WholeQueue = "the whole queue", "empties each port's queue in one go, oldest port first";
        OnePerTask = "one per task", "delivers one message per task";
    }
    node: WholeQueue;
    chrome: OnePerTask;
    case: "port-creation-order";

    /// Is there a limit to the messages that one port delivers per turn?
    "port-batch-limit" port_batch_limit: PortBatchLimit {
        Unlimited = "no", "delivers a port's messages for as long as new ones arrive";
        Thousand = "1000", "lets the loop go on after a thousand messages of one port";
    }
    node: Unlimited, node(12, 0) => Thousand;
    chrome: Thousand;
    case: "port-batch-limit";

    /// Does the first `console.log` take long enough for timers to become due?
    "first-log" first_log: FirstLog {
        Slow = "up to 20 ms", "sets up stdout in the first `console.log`, which takes milliseconds";
        Fast = "no", "prints the first line as fast as any other";
    }
    node: Slow;
    chrome: Fast;
    case: "first-log-is-slow";

    /// What picks the next callback?
    "event-loop" event_loop: EventLoop {
        Phases = "phases", "cycles through timers, poll and check phases on a clock of whole milliseconds";
        TaskQueues = "task queues", "runs the oldest task of the highest priority, on a clock finer than a millisecond";
    }
    node: Phases;
    chrome: TaskQueues;
    case: "timeout-two-vs-one";
}
