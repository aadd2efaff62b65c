//! The harness's side of the fork server. `harness/fork/addon.rs` is the other side.

use crate::output::{Output, Stop, Version};
use crate::program::Program;
use crate::runtime::control::{Plan, Stage};
use crate::runtime::process::{
    Core, Deadline, Group, LONGEST_BOOT, Launch, Scratch, Watched, Wiring, Workspace,
    waits_for_a_thread, watch,
};
use crate::runtime::{Fault, Info};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal};
use std::{
    io::{self, Read, Write},
    net::Shutdown,
    os::unix::{
        ffi::OsStrExt,
        net::{UnixListener, UnixStream},
        process::ExitStatusExt,
    },
    path::{Path, PathBuf},
    process::ExitStatus,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// Empty where the build script has no addon for the platform.
const ADDON: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fork.node"));
const COMPACT_HEAP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/compact.so"));
/// A fork has none of V8's helper threads. Some versions hand them part of a garbage collection
/// even when single-threaded, so the young generation is made too large for most programs to fill.
const FLAGS: [&str; 2] = ["--single-threaded", "--min-semi-space-size=16"];
/// From this version on, each fork would compile anew the functions that booting has made warm.
const NO_BASELINE: (Version, &str) = (Version(16, 0, 0), "--no-sparkplug");
/// A fork that is seen waiting for a thread this many times in a row waits for one that it lacks.
const STUCK_AFTER_LOOKS: u32 = 4;

/// What a fork prints when it finds that only a whole Node can run the program: `fork.js` has the
/// traps. Node itself warns of an `await` that never settles, and then needs its teardown.
const UNFORKABLE: [&str; 2] = ["\u{1e}whole\u{1e}", "Warning: Detected unsettled top-level await"];

/// Whether a plain process must decide. Being a fork may also be what made it hang or crash.
pub fn is_doubtful(output: &Output) -> bool {
    matches!(output.stopped, Some(Stop::Timeout | Stop::Crash))
        || output.lines.iter().any(|line| UNFORKABLE.iter().any(|mark| line.starts_with(mark)))
}

/// Starts a server on first use and after one has died, and gives up once one fails to start.
#[derive(Default)]
pub struct ForkServer {
    is_controlled: bool,
    current: Mutex<Option<Arc<Server>>>,
    failure: OnceLock<String>,
}

impl ForkServer {
    /// One whose forks run under the controller.
    pub fn controlled() -> Self {
        Self { is_controlled: true, ..Self::default() }
    }

    /// A server that is ready, unless none can start.
    pub fn running(&self, node: &Launch, info: &Info) -> Option<Arc<Server>> {
        let mut current = self.current.lock().unwrap();
        current.take_if(|server| !server.is_alive());
        if current.is_none() && self.failure.get().is_none() {
            match Server::start(node, info, self.is_controlled) {
                Ok(server) => *current = Some(Arc::new(server)),
                Err(Fault(why)) => _ = self.failure.set(why),
            }
        }
        current.clone()
    }

    /// Why no server could start.
    pub fn failure(&self) -> Option<&String> {
        self.failure.get()
    }
}

/// A Node that has booted, and forks once for each connection to its socket.
pub struct Server {
    process: Group,
    socket: PathBuf,
    failed: AtomicBool,
    scratch: Scratch,
    _stage: Option<Stage>,
}

impl Server {
    fn start(node: &Launch, info: &Info, is_controlled: bool) -> Result<Self, Fault> {
        let workspace = Workspace::get()?;
        workspace.install("fork.node", ADDON)?;
        workspace.install("compact.so", COMPACT_HEAP)?;
        let trial = Program::script("setImmediate(() => console.log('forked'));");
        let (scratch, main) = Scratch::holding(&trial)?;
        let calm_stage = || is_controlled.then(|| Stage::new(&Plan::default(), "")).transpose();
        let socket = scratch.folder().join("socket");
        let listener = UnixListener::bind(&socket)?;

        let preload = workspace.root().join("fork.js");
        let stage = calm_stage()?;
        let has_baseline = Version::parse(&info.version) >= Some(NO_BASELINE.0);
        let launch = node.clone().with(FLAGS).with(has_baseline.then_some(NO_BASELINE.1));
        let launch = launch.with(["--require"]).with([preload, main]);
        // The path is from the scratch folder, since the linker would split a whole one at a space.
        let launch = launch.preload("../compact.so".as_ref());
        let launch = stage.iter().fold(launch, |launch, stage| stage.control_program(launch));
        let process = launch.start(&scratch, Wiring::Input(listener.into()))?;
        let server = Self { process, socket, failed: false.into(), scratch, _stage: stage };

        let (scratch, file) = Scratch::holding(&trial)?;
        match server.run(&scratch, &file, calm_stage()?.as_ref(), LONGEST_BOOT) {
            Ok(output) if output == Output::exited(vec!["forked".into()], 0) => Ok(server),
            Ok(_) => Err(Fault(format!("a trial fork went wrong{}", scratch.last_words()))),
            Err(fault) => Err(fault),
        }
    }

    fn is_alive(&self) -> bool {
        !self.failed.load(Ordering::Relaxed)
            && matches!(self.process.wait(Duration::ZERO), Ok(None))
    }

    /// Runs the file, which is in the scratch folder, as the main script of a new fork. One that
    /// gets stuck ends as a crash.
    pub fn run(
        &self,
        scratch: &Scratch,
        file: &Path,
        stage: Option<&Stage>,
        timeout: Duration,
    ) -> Result<Output, Fault> {
        let core = Core::share();
        let (output, control) = (scratch.output_path(), stage.map_or("".as_ref(), Stage::folder));
        let paths = [&output, file, scratch.folder(), scratch.working_folder(), control];
        let fork = self.fork(paths).map_err(|error| self.died(error))?;
        watch(fork, core, scratch, Deadline::FromLaunch(timeout))
    }

    fn fork(&self, paths: [&Path; 5]) -> io::Result<Fork<'_>> {
        let mut connection = UnixStream::connect(&self.socket)?;
        connection.set_read_timeout(Some(LONGEST_BOOT))?;
        let request = paths.map(|path| [path.as_os_str().as_bytes(), b"\0"].concat());
        connection.write_all(&request.concat())?;
        let id = Pid::from_raw(read_number(&connection)?).ok_or(io::ErrorKind::InvalidData)?;
        Ok(Fork { server: self, connection, id, looks_blocked: 0 })
    }

    fn died(&self, error: io::Error) -> Fault {
        self.failed.store(true, Ordering::Relaxed);
        Fault(format!("the fork server died ({error}){}", self.scratch.last_words()))
    }
}

/// A running fork. The server sends its id, then its wait status, and kills it if we hang up.
struct Fork<'a> {
    server: &'a Server,
    connection: UnixStream,
    id: Pid,
    looks_blocked: u32,
}

impl Watched for Fork<'_> {
    fn id(&self) -> Pid {
        self.id
    }

    fn ending(&mut self, patience: Duration) -> Result<Option<ExitStatus>, Fault> {
        let patience = Timespec::try_from(patience).ok();
        match poll(&mut [PollFd::new(&self.connection, PollFlags::IN)], patience.as_ref()) {
            Ok(0) | Err(rustix::io::Errno::INTR) => {
                self.looks_blocked =
                    if waits_for_a_thread(self.id) { self.looks_blocked + 1 } else { 0 };
                let killed = ExitStatus::from_raw(Signal::KILL.as_raw());
                Ok((self.looks_blocked >= STUCK_AFTER_LOOKS).then_some(killed))
            }
            _ => read_number(&self.connection)
                .map(|status| Some(ExitStatus::from_raw(status)))
                .map_err(|error| self.server.died(error)),
        }
    }
}

impl Drop for Fork<'_> {
    fn drop(&mut self) {
        // The server closes the connection once the fork is gone, so nothing is printed later.
        let _ = self.connection.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self.connection, &mut io::sink());
    }
}

fn read_number(mut connection: &UnixStream) -> io::Result<i32> {
    let mut bytes = [0; 4];
    connection.read_exact(&mut bytes)?;
    Ok(i32::from_ne_bytes(bytes))
}
