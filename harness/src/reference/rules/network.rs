//! Rules of `net` and `http`, which only their JavaScript reads.

use super::Since::{Libuv, Node};
use super::{Rule, Since, Target, Value, node};
use crate::output::Version;

rules! {
    NetworkRules in network;

    /// When does a socket's `end()` reach the kernel?
    "socket-shutdown" socket_shutdown: SocketShutdown {
        AfterWrite = "next poll, or pending phase after a write", "shuts a socket down in the pending phase after a write, and otherwise in the next poll";
        NextPoll = "next poll", "shuts a socket down when a poll next finds it writable";
        Pending = "pending phase", "shuts a socket down in a pending phase, which also follows each poll";
    }
    node: AfterWrite, Libuv(42) => NextPoll, Libuv(44) => Pending;
    case: "socket-both-end";

    /// When is the end of a socket read, once both sides have ended?
    "socket-hang-up" socket_hang_up: SocketHangUp {
        SamePoll = "with the last data", "reads the end of a socket with its last data, once both sides have ended";
        NextPoll = "a poll later", "reads the end of a socket a poll after its last data";
    }
    node: SamePoll, Libuv(52) => NextPoll;
    case: "socket-half-open";

    /// How many waiting connections does one poll accept?
    "accept-batch" accept_batch: AcceptBatch {
        All = "all", "accepts all waiting connections in one poll";
        One = "one", "accepts one connection per poll";
    }
    node: All, Libuv(45) => One;
    case: "accept-two-connections";

    /// What ends and destroys a socket whose peer has ended?
    "socket-teardown" socket_teardown: SocketTeardown {
        OnceUnwritable = "`net`, once it is not writable", "destroys a socket as soon as it has read the end and is no longer writable";
        ByNet = "`net`, after `end` and `finish`", "ends and destroys a socket at once, from its `end` and `finish` events";
        ByStream = "the stream, from ticks", "ends and destroys a socket from ticks of its stream";
    }
    node: OnceUnwritable, node(12, 0) => ByNet, node(15, 0) => ByStream;
    case: "socket-destroyed-at-end";

    /// How do writes to a socket call back?
    "socket-write-tick" socket_write_tick: SocketWriteTick {
        Each = "a tick each", "calls each write to a socket back from a tick of its own";
        Shared = "a shared tick", "calls writes in a row that have the same callback back from one tick";
        SharedIfAny = "a shared tick, if they have a callback", "queues no tick for a write to a socket that has no callback";
    }
    node: Each, node(12, 0) => Shared, node(20, 0) => SharedIfAny;
    case: "socket-write-callbacks";

    /// Can a destroyed socket still emit `end`?
    "destroyed-socket-end" destroyed_socket_end: DestroyedSocketEnd {
        Emits = "yes", "emits the `end` of a socket that has been destroyed";
        UntilTick = "until its next tick", "emits no `end` once a destroyed socket has had a tick";
        NotAfterError = "the same, and not after an error", "emits no `end` of a socket that an error has destroyed";
    }
    node: Emits, node(14, 0) => UntilTick, node(17, 0) => NotAfterError;
    case: "socket-destroyed-before-end";

    /// Does the global HTTP agent keep its connections alive?
    "http-keep-alive" http_keep_alive: HttpKeepAlive {
        Closes = "no", "closes the connection after each request of the global agent";
        KeepsAlive = "yes", "keeps the connections of the global agent alive";
    }
    node: Closes, node(19, 0) => KeepsAlive;
    case: "http-request-life";

    /// Does closing an HTTP server close its idle connections?
    "http-close-idle" http_close_idle: HttpCloseIdle {
        Leaves = "no", "leaves idle connections open when an HTTP server closes";
        Closes = "yes", "closes idle connections when an HTTP server closes";
    }
    node: Leaves, node(18, 19) => Closes, Node(Version(18, 20, 3)) => Leaves, node(19, 0) => Closes;
    case: "http-close-with-idle-connection";

    /// Which idle connection does an HTTP agent take?
    "http-agent-order" http_agent_order: HttpAgentOrder {
        Oldest = "the oldest", "sends a request on the connection that has been idle longest";
        Newest = "the newest", "sends a request on the connection that was used last";
    }
    node: Oldest, node(14, 17) => Newest;
    case: "http-agent-order";

    /// What does an HTTP agent do with an idle connection that the server ends?
    "http-idle-end" http_idle_end: HttpIdleEnd {
        Ends = "ends it", "ends an idle connection that the server has ended, and then closes it";
        Destroys = "destroys it", "destroys at once an idle connection that the server has ended";
    }
    node: Ends, node(22, 24) => Destroys, node(23, 0) => Ends, node(24, 24) => Destroys, node(25, 0) => Ends, node(26, 6) => Destroys;
    case: "http-close-with-idle-connection";

    /// Is a request written before or after its `socket` event?
    "http-request-flush" http_request_flush: HttpRequestFlush {
        Before = "before", "writes a request before its `socket` event";
        After = "after", "writes a request after its `socket` event";
    }
    node: Before, node(14, 0) => After;
    case: "http-kept-alive-life";

    /// Does a request on a kept-alive connection emit `close`?
    "http-kept-close" http_kept_close: HttpKeptClose {
        Never = "no", "emits no `close` for a request whose connection is kept alive";
        AfterEnd = "yes", "emits `close` for a kept-alive request, a tick after its response ends";
    }
    node: Never, node(14, 0) => AfterEnd;
    case: "http-kept-alive-life";

    /// When does an incoming HTTP message emit `close`?
    "http-close" http_close: HttpClose {
        OnlyAborted = "with its connection", "emits `close` for a server's request and response only if their connection is lost";
        AtFinish = "when the response finishes", "emits a request's `close` when its response finishes";
        AtEnd = "with its `end`", "emits a request's `close` with its `end`, once the response has finished";
        TickAfterEnd = "a tick after its `end`", "destroys an HTTP message once it has been read, so its `close` comes a tick after its `end`";
        TwoTicksAfterEnd = "two ticks after its `end`", "destroys an HTTP message once it has been read, so its `close` comes two ticks after its `end`";
    }
    node: OnlyAborted, node(11, 0) => AtFinish, node(12, 0) => AtEnd, node(16, 0) => TickAfterEnd, node(17, 0) => TwoTicksAfterEnd, node(24, 24) => TickAfterEnd, node(25, 0) => TwoTicksAfterEnd, node(26, 11) => TickAfterEnd;
    case: "http-request-life";

    /// What follows `aborted` on a response that is cut off?
    "http-aborted" http_aborted: HttpAborted {
        EndsFirst = "`end`, then `close`", "emits `end` and then `close` for a response that is cut off";
        Closes = "`close`, or `error` a tick later", "emits no `end` for a response that is cut off";
        ClosesLater = "`error` two ticks later", "takes two ticks to destroy an HTTP message that is cut off";
    }
    node: EndsFirst, node(13, 0) => Closes, node(17, 0) => ClosesLater;
    case: "http-response-cut-off";

    /// When does a request that nobody reads emit `end`?
    "http-unread-end" http_unread_end: HttpUnreadEnd {
        AfterResume = "after it is resumed", "resumes a request that nobody reads, and so ends it two ticks after the response";
        NextTick = "a tick after the response", "ends a request that nobody reads a tick after the response";
    }
    node: AfterResume, node(24, 24) => NextTick, node(25, 0) => AfterResume, node(26, 11) => NextTick;
    case: "http-request-life";

    /// When does an HTTP message of known length emit `finish`?
    "http-finish" http_finish: HttpFinish {
        NextTick = "a tick after `end()`", "emits `finish` a tick after `end()` of an HTTP message of known length";
        AfterWrite = "after the write", "emits `finish` when the last write of an HTTP message calls back";
    }
    node: NextTick, node(12, 0) => AfterWrite;
    case: "http-write-then-end";

    /// Does the callback of an HTTP message's `end()` come before its `finish` listeners?
    "http-end-callback" http_end_callback: HttpEndCallback {
        AsListener = "no", "calls the callback of `end()` as one more `finish` listener";
        First = "yes", "calls the callback of `end()` before the `finish` listeners";
    }
    node: AsListener, node(24, 24) => First, node(25, 0) => AsListener, node(26, 11) => First;
    case: "http-request-life";

    /// When does an HTTP server start the timer that checks its connections, and so read the loop's clock?
    "http-check-timer" http_check_timer: HttpCheckTimer {
        Never = "never", "starts no timer for an HTTP server";
        WhenMade = "when it is made", "refreshes the loop's clock when an HTTP server is made";
        WhenListening = "when it listens", "refreshes the loop's clock when an HTTP server begins to listen";
    }
    node: Never, node(18, 0) => WhenMade, node(18, 19) => WhenListening, node(19, 0) => WhenMade, node(20, 6) => WhenListening;
    case: "http-server-reads-the-clock";

    /// Do the chunks of an HTTP body arrive as they were written?
    "http-chunks" http_chunks: HttpChunks {
        Apart = "yes", "emits `data` for each write to an HTTP body";
        JoinedByTick = "those of one tick join", "makes one chunk of the writes of one tick to an HTTP body";
        JoinedByRead = "those that arrive together join", "emits one `data` for the chunks of an HTTP body that arrive together";
    }
    node: Apart, node(24, 24) => JoinedByTick, node(25, 0) => Apart, node(26, 11) => JoinedByTick, node(26, 15) => JoinedByRead;
    case: "http-write-then-end";
}
