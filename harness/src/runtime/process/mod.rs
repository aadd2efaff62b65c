//! Child processes that get a clean environment and cannot outlive the harness.

mod cores;
mod scratch;
mod usage;
mod watch;
mod workspace;

pub use cores::Core;
pub use scratch::{Scratch, last_lines};
pub use usage::{hosts_pages, members, uses_too_much_memory, waits_for_a_thread};
pub use watch::{BOOTED, Deadline, LONGEST_BOOT, Watched, run_to_end, watch};
pub use workspace::{FORMATTER, Workspace};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
    os::fd::OwnedFd,
    path::{Path, PathBuf},
    process::ExitStatus,
    time::Duration,
};

/// Marks the processes of a command that keeps the user's home.
const RUN_VARIABLE: &str = "LOOPDIFF_RUN";
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// The child tells the watchdog about itself, on the descriptor that it was given as stderr, so
/// there is no moment at which killing the harness would leave it behind.
const ENLIST: &str = r#"echo "+ $$" >&2; ulimit -c 0; output=$1; shift; exec "$@""#;

/// A command that is ready to start.
#[derive(Clone, Debug)]
pub struct Launch {
    executable: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    /// The user's folder, for a command that also gets the user's environment.
    users_folder: Option<PathBuf>,
}

/// What a child is connected to besides its output file.
pub enum Wiring {
    /// Nothing.
    None,
    /// This as its standard input.
    Input(OwnedFd),
    /// Descriptor 3 to read from and descriptor 4 to write to.
    Pipes(OwnedFd, OwnedFd),
}

impl Launch {
    /// A command without arguments.
    pub fn new(executable: &Path) -> Self {
        let executable = executable.into();
        Self { executable, arguments: Vec::new(), variables: Vec::new(), users_folder: None }
    }

    /// Makes it run in a folder of the user's, and in the user's environment.
    pub fn in_users_folder(self, folder: &Path) -> Self {
        Self { users_folder: Some(folder.into()), ..self }
    }

    /// Adds arguments.
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    /// Sets an environment variable.
    pub fn variable(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name, value.as_ref().into()));
        self
    }

    /// Adds a library to those that the dynamic linker loads first.
    pub fn preload(self, library: &Path) -> Self {
        let mut list = OsString::from(library);
        let earlier = self.variables.iter().rfind(|(name, _)| *name == "LD_PRELOAD");
        list.extend(earlier.into_iter().flat_map(|(_, others)| [" ".as_ref(), others.as_os_str()]));
        self.variable("LD_PRELOAD", list)
    }

    /// Starts it as a process group of its own, with the scratch folder as its home.
    pub fn start(&self, scratch: &Scratch, wiring: Wiring) -> io::Result<Group> {
        let workspace = Workspace::get()?;
        let extra = if matches!(wiring, Wiring::Pipes(..)) { "3<&0 4>&1 </dev/null" } else { "" };
        let script = format!(r#"{ENLIST} {extra} >>"$output" 2>&1"#);
        let mut arguments: Vec<OsString> = vec!["-c".into(), script.into(), "loopdiff".into()];
        arguments.extend([scratch.output_path().into(), self.executable.clone().into()]);
        arguments.extend(self.arguments.iter().cloned());

        let command = duct::cmd("/bin/sh", arguments)
            .dir(self.users_folder.as_deref().unwrap_or(scratch.working_folder()))
            .full_env(self.environment(scratch.folder()))
            .stderr_file(workspace.watchdog().try_clone()?)
            .unchecked();
        let wired = match wiring {
            Wiring::None => command.stdin_null().stdout_null(),
            Wiring::Input(input) => command.stdin_file(input).stdout_null(),
            Wiring::Pipes(input, output) => command.stdin_file(input).stdout_file(output),
        };
        let handle = workspace::in_own_group(&wired).start()?;
        let leader = Pid::from_raw(handle.pids()[0].cast_signed()).expect("a child has an id");
        Ok(Group { handle, leader, mark: self.mark(scratch.folder()), workspace })
    }

    fn environment(&self, home: &Path) -> Vec<(OsString, OsString)> {
        let mut path = OsString::from(self.executable.parent().unwrap_or(Path::new("/bin")));
        path.extend([":", SYSTEM_PATH].map(OsStr::new));
        let clean = [
            ("PATH", path),
            ("HOME", home.into()),
            ("TMPDIR", home.into()),
            ("LANG", "C.UTF-8".into()),
            ("TZ", "UTC".into()),
            ("NO_COLOR", "1".into()),
        ];
        let mut variables: Vec<_> = match self.users_folder {
            Some(_) => std::env::vars_os().chain([(RUN_VARIABLE.into(), home.into())]).collect(),
            None => clean.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        };
        variables.extend(self.variables.iter().map(|(name, value)| (name.into(), value.clone())));
        variables
    }

    /// The entry of its environment by which its descendants are known.
    fn mark(&self, home: &Path) -> OsString {
        let name = if self.users_folder.is_some() { RUN_VARIABLE } else { "HOME" };
        OsString::from_iter([name.as_ref(), "=".as_ref(), home.as_os_str()])
    }
}

/// A running process and its descendants. Dropping it kills them all.
pub struct Group {
    handle: duct::Handle,
    leader: Pid,
    mark: OsString,
    workspace: &'static Workspace,
}

impl Group {
    /// The first process, whose id is also the group's.
    pub fn leader(&self) -> Pid {
        self.leader
    }

    /// How the first process ended, if it does so within `patience`.
    pub fn wait(&self, patience: Duration) -> io::Result<Option<ExitStatus>> {
        Ok(self.handle.wait_timeout(patience)?.map(|output| output.status))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only when what it would end is already gone.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = self.handle.wait();
        for stray in usage::strays(self.leader, &self.mark) {
            let _ = kill_process(stray, Signal::KILL);
        }
        let line = format!("- {}\n", self.leader.as_raw_nonzero());
        let _ = self.workspace.watchdog().write_all(line.as_bytes());
    }
}
