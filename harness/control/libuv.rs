//! libuv's loops and thread pool, from the inside.
//!
//! Most Nodes link libuv statically, so its functions cannot be replaced. But it signals a
//! condition variable for each job that it queues. That signal is swallowed, so that the pool's
//! threads sleep on, and the job is taken out of the queue. The offsets below are those of fields
//! in `uv.h`, which libuv 1.x cannot move.

use crate::jobs::Kind;
use crate::system::{self, RTLD_DEFAULT, symbol};
use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const LOOP_QUEUE: usize = 120;
const LOOP_MUTEX: usize = 136;
const LOOP_ASYNC: usize = LOOP_MUTEX + if cfg!(target_arch = "x86_64") { 40 } else { 48 };
/// Where the `uv__work` lies in a name lookup, a `uv_work_t` and a `uv_fs_t`.
const IN_LOOKUP: usize = 72;
const IN_WORK: usize = 88;
const IN_FS: usize = 336;

#[repr(C)]
struct Link {
    next: *mut Link,
    previous: *mut Link,
}

type Done = unsafe extern "C" fn(*mut Work, c_int);

/// A `struct uv__work`.
#[repr(C)]
struct Work {
    work: Option<unsafe extern "C" fn(*mut Work)>,
    done: Done,
    event_loop: *mut u8,
    link: Link,
}

unsafe extern "C" {
    fn pthread_mutex_lock(mutex: *mut u8) -> c_int;
    fn pthread_mutex_unlock(mutex: *mut u8) -> c_int;
}

/// Calls one of libuv's functions, which every Node has.
macro_rules! uv {
    ($name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {
        symbol!(RTLD_DEFAULT, stringify!($name), unsafe extern "C" fn($($type),*) -> $result)(
            $($argument),*
        )
    };
}

/// Leaves the link as an empty ring.
unsafe fn unlink(link: *mut Link) {
    // SAFETY: the caller has the right to change the ring.
    unsafe {
        (*(*link).previous).next = (*link).next;
        (*(*link).next).previous = (*link).previous;
        link.write(Link { next: link, previous: link });
    }
}

unsafe fn append(head: *mut Link, link: *mut Link) {
    // SAFETY: the caller has the right to change the ring.
    unsafe {
        link.write(Link { next: head, previous: (*head).previous });
        (*(*head).previous).next = link;
        (*head).previous = link;
    }
}

fn work_of(link: *mut Link) -> *mut Work {
    link.wrapping_byte_sub(std::mem::offset_of!(Work, link)).cast()
}

/// Node's `ThreadPoolWork` points to its name just after its `uv_work_t`. An addon has anything there.
fn kind_of_work(end_of_request: usize) -> Kind {
    let (mut address, mut name) = ([0; size_of::<usize>()], [0; 24]);
    system::peek(end_of_request, &mut address);
    system::peek(usize::from_ne_bytes(address), &mut name);
    CStr::from_bytes_until_nul(&name).map_or(Kind::WORK, Kind::of_work)
}

/// The addresses of libuv's private variables.
#[derive(Clone, Copy)]
struct Queues {
    condition: usize,
    jobs: usize,
    /// Name lookups wait in a queue of their own, for which a marker stands among the jobs.
    lookups: usize,
    marker: usize,
}

static QUEUES: OnceLock<Queues> = OnceLock::new();
static WANTS_IO_URING: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The job that is being submitted to find the queues, and then the signal and queue that it met.
    static PROBE: Cell<*mut Link> = const { Cell::new(null_mut()) };
    static FOUND: Cell<Option<[usize; 3]>> = const { Cell::new(None) };
}

/// Finds the pool's queues by submitting jobs of our own.
pub fn take_over_pool() -> Option<()> {
    const SIZE: &CStr = c"UV_THREADPOOL_SIZE";
    extern "C" fn nothing() {}
    let zeroed = || Box::leak(Box::new([0_u64; 512])).as_mut_ptr().cast::<u8>();
    let size = std::env::var_os("UV_THREADPOOL_SIZE").map(|size| CString::new(size.into_vec()));
    system::set_variable(SIZE, Some(c"1"));
    // SAFETY: until the pool's thread is idle there is no signal, and it runs the job itself. The
    // stand-in for a loop has all that it then touches: a mutex, a queue, and a pending wake-up.
    let found = system::without_signals(|| unsafe {
        let stand_in = zeroed();
        let finished = stand_in.add(LOOP_QUEUE).cast::<Link>();
        finished.write(Link { next: finished, previous: finished });
        stand_in.add(LOOP_ASYNC).write_bytes(1, 128);
        let probe = |offset: usize, submit: &dyn Fn(*mut u8) -> c_int| {
            let request = zeroed();
            PROBE.set(&raw mut (*request.add(offset).cast::<Work>()).link);
            submit(request);
            PROBE.set(null_mut());
            FOUND.take()
        };
        let queue_work = |request| {
            uv!(uv_queue_work(stand_in => *mut u8, request => *mut u8,
                nothing => extern "C" fn(), 0 => usize) -> c_int)
        };
        let [condition, jobs, _] = (0..2000).find_map(|attempt| {
            // In a plain sleep, the process would be taken for one that lives in real time.
            std::thread::park_timeout(std::time::Duration::from_micros(20 * attempt));
            probe(IN_WORK, &queue_work)
        })?;
        let loopback: [u8; 16] = [2, 0, 0, 0, 127, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
        let [_, lookups, marker] = probe(IN_LOOKUP, &|request| {
            uv!(uv_getnameinfo(stand_in => *mut u8, request => *mut u8, nothing => extern "C" fn(),
                loopback.as_ptr() => *const u8, 3 => c_int) -> c_int)
        })?;
        Some(Queues { condition, jobs, lookups, marker })
    });
    system::set_variable(SIZE, size.and_then(Result::ok).as_deref());
    QUEUES.set(found?).ok()
}

/// Takes our own job back, if the signal is for that. True if so.
pub fn intercept_probe(condition: usize) -> bool {
    thread_local!(static JOBS: Cell<*mut Link> = const { Cell::new(null_mut()) });
    let link = PROBE.get();
    // SAFETY: libuv signals with the pool's mutex held, after it has queued the job at the end.
    unsafe {
        if link.is_null() || (*link).next.is_null() {
            return false;
        }
        let queue = (*link).next;
        unlink(link);
        if JOBS.get().is_null() {
            JOBS.set(queue);
        }
        let marker = if JOBS.get() == queue { queue } else { (*JOBS.get()).previous };
        if marker != queue {
            unlink(marker);
        }
        FOUND.set(Some([condition, queue as usize, marker as usize]));
    }
    true
}

pub fn is_taken_over() -> bool {
    QUEUES.get().is_some()
}

pub fn is_pool(condition: usize) -> bool {
    QUEUES.get().is_some_and(|queues| queues.condition == condition)
}

/// libuv has asked for the ring through which it would make file calls, and has been refused.
pub fn note_io_uring() {
    WANTS_IO_URING.store(true, Relaxed);
}

/// The most milliseconds that a file call takes on an idle machine. A ring's thread wakes slowly.
pub fn longest_file_call() -> i64 {
    if WANTS_IO_URING.load(Relaxed) { 20 } else { 3 }
}

/// A `uv_loop_t` that belongs to this thread.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Loop(*mut u8);

impl Loop {
    pub const NONE: Self = Self(null_mut());

    /// The loop of the main thread.
    pub fn main() -> Self {
        // SAFETY: that is the function's type. Node has made the loop by the time it has a job.
        unsafe { uv!(uv_default_loop() -> Self) }
    }

    pub fn epoll(self) -> c_int {
        // SAFETY: the loop is alive.
        unsafe { uv!(uv_backend_fd(self => Self) -> c_int) }
    }

    /// For how many milliseconds after its latest reading it may wait. Negative for no limit.
    pub fn timeout(self) -> i64 {
        // SAFETY: the loop is alive.
        unsafe { uv!(uv_backend_timeout(self => Self) -> c_int) }.into()
    }

    /// Whether it has callbacks to run without waiting.
    pub fn is_busy(self) -> bool {
        self.timeout() == 0
    }

    /// The kind and descriptor of each handle that keeps it alive.
    pub fn live_handles(self) -> Vec<(String, c_int)> {
        type Handles = Vec<(String, c_int)>;
        extern "C" fn visit(handle: *mut c_void, found: &mut Handles) {
            // SAFETY: libuv passes a live handle, and names its kind with a static text.
            unsafe {
                if uv!(uv_is_active(handle => *mut c_void) -> c_int) != 0
                    && uv!(uv_has_ref(handle => *mut c_void) -> c_int) != 0
                {
                    let mut descriptor = -1;
                    uv!(uv_fileno(handle => *mut c_void, &mut descriptor => &mut c_int) -> c_int);
                    let kind = uv!(uv_handle_get_type(handle => *mut c_void) -> c_int);
                    let name = uv!(uv_handle_type_name(kind => c_int) -> *const c_char);
                    found.push((CStr::from_ptr(name).to_string_lossy().into(), descriptor));
                }
            }
        }
        let mut found = Vec::new();
        // SAFETY: the loop is alive, and the callback's argument is of the type that it takes.
        unsafe {
            uv!(uv_walk(self => Self, visit => extern "C" fn(*mut c_void, &mut Handles),
                &mut found => &mut Handles) -> ());
        }
        found
    }
}

/// A job that was taken from the pool. libuv keeps it alive until its callback has run.
pub struct Request {
    work: *mut Work,
    /// The head of a ring that holds it until it starts, so that `uv_cancel` works as ever.
    ring: Box<Link>,
    pub kind: Kind,
}

/// The part of a job that may run on another thread.
pub struct Task(*mut Work);

// SAFETY: libuv itself would run it on another thread.
unsafe impl Send for Task {}

impl Task {
    pub fn run(self) {
        // SAFETY: the job is alive, and only this task runs it.
        unsafe { (*self.0).work.take().inspect(|work| work(self.0)) };
    }
}

/// A job's callback, which is to be called on its loop.
pub struct Callback(*mut Work, Done);

impl Callback {
    pub fn call(self) {
        // SAFETY: the job has run, and this is the only call, as libuv would make it.
        unsafe { self.1(self.0, 0) };
    }
}

impl Request {
    /// Takes the job for which the pool is being signalled, unless it is for another loop.
    pub fn take(is_ours: impl Fn(Loop) -> bool) -> Option<Self> {
        let queues = QUEUES.get()?;
        // SAFETY: libuv signals with the pool's mutex held. The last link is a job's, or that of a
        // static message to exit, before which lies no pointer to our loop.
        unsafe {
            let last = (*(queues.jobs as *mut Link)).previous;
            let is_lookup = last as usize == queues.marker;
            let link = if is_lookup { (*(queues.lookups as *mut Link)).previous } else { last };
            let work = work_of(link);
            if last as usize == queues.jobs || !is_ours(Loop((*work).event_loop)) {
                return None;
            }
            unlink(last);
            unlink(link);
            let mut ring = Box::new(Link { next: null_mut(), previous: null_mut() });
            let head = &raw mut *ring;
            head.write(Link { next: head, previous: head });
            append(head, link);

            let field = |offset| work.byte_sub(offset).cast::<usize>().read();
            let is_work = field(IN_WORK - 64) == (*work).event_loop as usize;
            let kind = if is_lookup {
                Kind::LOOKUP
            } else if is_work {
                kind_of_work(work as usize + size_of::<Work>())
            } else {
                Kind::of_file_call(field(IN_FS - 64) as u32 as usize)
            };
            Some(Self { work, ring, kind })
        }
    }

    pub fn event_loop(&self) -> Loop {
        // SAFETY: the job is alive.
        Loop(unsafe { (*self.work).event_loop })
    }

    /// Whether `uv_cancel` has taken it. libuv may then have freed it.
    pub fn is_cancelled(&self) -> bool {
        // SAFETY: libuv changes the ring only on this thread.
        std::ptr::eq(unsafe { (&raw const self.ring.next).read_volatile() }, &*self.ring)
    }

    /// Whether it can wait for something other than a disk or a processor.
    pub fn may_block(&self) -> bool {
        let is_plain = |status: std::fs::Metadata| status.is_file() || status.is_dir();
        // SAFETY: these are the path and the descriptor of a `uv_fs_t` whose call uses them.
        unsafe {
            let request = self.work.byte_sub(IN_FS);
            match self.kind.0 {
                "open" => {
                    let path = CStr::from_ptr(request.byte_add(104).cast::<*const c_char>().read());
                    let path = std::ffi::OsString::from_vec(path.to_bytes().into());
                    !std::fs::metadata(path).map_or(true, is_plain)
                }
                "read" | "write" => {
                    let descriptor = request.byte_add(280).cast::<c_int>().read();
                    !system::status_of(descriptor).is_none_or(is_plain)
                }
                _ => self.kind.is_opaque(),
            }
        }
    }

    /// From now on it cannot be cancelled.
    pub fn start(&mut self) -> Task {
        // SAFETY: the job is alive, and in our own ring.
        unsafe { unlink(&raw mut (*self.work).link) };
        Task(self.work)
    }

    /// The callback of a job that has run.
    pub fn finish(self) -> Callback {
        // SAFETY: the job is alive.
        Callback(self.work, unsafe { (*self.work).done })
    }
}

impl Callback {
    /// Wakes the job's loop, which then calls `pool::serve_batch` in place of this callback.
    pub fn announce(&self) {
        unsafe extern "C" fn serve(_: *mut Work, _: c_int) {
            crate::pool::serve_batch();
        }
        // SAFETY: this does what a thread of the pool does with a job that it has run.
        unsafe {
            let event_loop = (*self.0).event_loop;
            (*self.0).done = serve;
            pthread_mutex_lock(event_loop.add(LOOP_MUTEX));
            append(event_loop.add(LOOP_QUEUE).cast(), &raw mut (*self.0).link);
            pthread_mutex_unlock(event_loop.add(LOOP_MUTEX));
            uv!(uv_async_send(event_loop.add(LOOP_ASYNC) => *mut u8) -> c_int);
        }
    }
}
