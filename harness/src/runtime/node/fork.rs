//! The harness's side of the fork server. `harness/fork/addon.rs` is the other side.

use crate::output::Output;
use crate::program::{Program, SourceKind};
use crate::runtime::Fault;
use crate::runtime::process::{
    Core, Deadline, Group, LONGEST_BOOT, Launch, Scratch, Watched, Wiring, Workspace,
    waits_for_a_thread, watch,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, geteuid};
use std::{
    fs,
    io::{self, Read, Write},
    net::Shutdown,
    os::unix::{
        ffi::OsStrExt,
        fs::MetadataExt,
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
/// A fork has none of V8's helper threads. Some versions hand them part of a garbage collection
/// even when single-threaded, so the young generation is made too large for most programs to fill.
const FLAGS: [&str; 2] = ["--single-threaded", "--min-semi-space-size=16"];
/// A fork that is seen waiting for a thread this many times in a row waits for one that it lacks.
const STUCK_AFTER_LOOKS: u32 = 4;

/// Whether a fork ends as a plain process would. A fork has none of Node's helper threads and
/// skips Node's teardown, which is where a late `exitCode` or an unsettled `await` is noticed.
pub fn is_exact(program: &Program, major: u32) -> bool {
    const NEED_A_WHOLE_NODE: [&str; 7] =
        ["exitCode", "pid", "child_process", "cluster", "Worker", "WebAssembly", "Math.random"];
    let may_not_settle =
        major >= 22 && program.kind == SourceKind::Module && program.code.contains("await");
    !may_not_settle && !NEED_A_WHOLE_NODE.iter().any(|word| program.code.contains(word))
}

/// Starts a server on first use and after one has died, and gives up once one fails to start.
#[derive(Default)]
pub struct ForkServer {
    current: Mutex<Option<Arc<Server>>>,
    failure: OnceLock<String>,
}

impl ForkServer {
    /// A server that is ready, unless none can start.
    pub fn running(&self, node: &Launch) -> Option<Arc<Server>> {
        let mut current = self.current.lock().unwrap();
        current.take_if(|server| !server.is_alive());
        if current.is_none() && self.failure.get().is_none() {
            match Server::start(node) {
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
}

impl Server {
    fn start(node: &Launch) -> Result<Self, Fault> {
        if ADDON.is_empty() {
            return Err(Fault("the fork server needs Linux".into()));
        }
        let trial = Program::script("setImmediate(() => console.log('forked'));");
        let (scratch, main) = Scratch::holding(&trial)?;
        require_private(scratch.folder())?;
        let addon = scratch.folder().join("fork.node");
        fs::write(&addon, ADDON)?;
        let socket = scratch.folder().join("socket");
        let listener = UnixListener::bind(&socket)?;

        let preload = Workspace::get()?.root().join("fork.js");
        let launch = node.clone().with(FLAGS).with(["--require"]).with([preload, main]);
        let process = launch.start(&scratch, Wiring::Input(listener.into()))?;
        let server = Self { process, socket, failed: AtomicBool::new(false), scratch };

        let (scratch, file) = Scratch::holding(&trial)?;
        match server.run(&scratch, &file, LONGEST_BOOT) {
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
    pub fn run(&self, scratch: &Scratch, file: &Path, timeout: Duration) -> Result<Output, Fault> {
        let core = Core::acquire();
        let fork = self.fork(scratch, file).map_err(|error| self.died(error))?;
        watch(fork, core, scratch, Deadline::FromLaunch(timeout))
    }

    fn fork(&self, scratch: &Scratch, file: &Path) -> io::Result<Fork<'_>> {
        let mut connection = UnixStream::connect(&self.socket)?;
        connection.set_read_timeout(Some(LONGEST_BOOT))?;
        let output = scratch.output_path();
        let request = [file.as_os_str().as_bytes(), b"\0", output.as_os_str().as_bytes(), b"\0"];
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

/// Native code is loaded from the folder, so nobody else may be able to swap it or one above it.
fn require_private(folder: &Path) -> Result<(), Fault> {
    const OTHERS_WRITE: u32 = 0o022;
    const STICKY: u32 = 0o1000;
    // The workspace admits only its owner, so the folders inside it need no check.
    for ancestor in folder.ancestors().skip(1) {
        let status = fs::metadata(ancestor)?;
        let trusted_owner = [0, geteuid().as_raw()].contains(&status.uid());
        if !trusted_owner || (status.mode() & OTHERS_WRITE != 0 && status.mode() & STICKY == 0) {
            let ancestor = ancestor.display();
            return Err(Fault(format!("other users can write to {ancestor}; change TMPDIR")));
        }
    }
    Ok(())
}
