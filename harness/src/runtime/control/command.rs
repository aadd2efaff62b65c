//! A command of the user's, such as `npm test`, with every Node that it starts under control.

use super::{Journal, Plan, Stage, Uncontrolled};
use crate::runtime::Fault;
use crate::runtime::process::{Launch, Scratch, Wiring};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::{fs::symlink, process::ExitStatusExt};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

/// How much of the end of its output is kept.
const KEPT_BYTES: u64 = 64 << 10;
/// A run that prints more is stopped before it fills the disk.
const MOST_BYTES: u64 = 1 << 30;
const LOOK: Duration = Duration::from_millis(25);

/// What to run, in the user's environment.
#[derive(Clone, Debug)]
pub struct Command {
    /// The executable and its arguments.
    pub words: Vec<String>,
    /// Where it runs.
    pub folder: PathBuf,
    /// The binary that `node` is to mean, in place of the one on `PATH`.
    pub node: Option<PathBuf>,
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With this code, which for a signal is 128 more than its number.
    Exited(i32),
    /// It could never finish.
    Hung,
    /// It ran past the limit on real time or on output.
    Stopped,
    /// The caller no longer wanted it.
    Abandoned,
}

/// One run of a command.
#[derive(Clone, Debug)]
pub struct Execution {
    /// How it ended.
    pub ending: Ending,
    /// What the controller saw.
    pub journal: Journal,
    /// The end of what it printed.
    pub printed: String,
}

impl Command {
    /// Runs it once, and copies what it prints to `echo`. No process of it is left afterwards.
    pub fn run(
        &self,
        plan: &Plan,
        timeout: Duration,
        goes_on: &dyn Fn() -> bool,
        mut echo: Option<&mut dyn Write>,
    ) -> Result<Execution, Uncontrolled> {
        Stage::obstacle().map_or(Ok(()), |why| Err(Uncontrolled::NoHold(why)))?;
        let mut run = || {
            let (scratch, stage) = (Scratch::new()?, Stage::for_command(plan, &self.folder)?);
            let launch = stage.control_command(self.launch(&scratch)?);
            let process = launch.start(&scratch, Wiring::None)?;
            let (started, mut output) = (Instant::now(), scratch.output());
            let mut catch_up = || echo.as_mut().map(|echo| io::copy(&mut output, echo).ok());
            let ending = loop {
                if let Some(status) = process.wait(LOOK)? {
                    let signalled = status.signal().map(|signal| 128 + signal);
                    break Ending::Exited(status.code().or(signalled).unwrap_or(1));
                }
                catch_up();
                if !goes_on() {
                    break Ending::Abandoned;
                }
                if started.elapsed() > timeout || scratch.output().metadata()?.len() > MOST_BYTES {
                    break Ending::Stopped;
                }
            };
            drop(process);
            catch_up();
            scratch.check_room()?;
            let journal = stage.journal()?;
            let ending = if journal.hangs() { Ending::Hung } else { ending };
            Ok::<_, io::Error>(Execution { ending, journal, printed: last_bytes(&scratch)? })
        };
        Ok(run().map_err(Fault::from)?)
    }

    fn launch(&self, scratch: &Scratch) -> io::Result<Launch> {
        let mut folders: Vec<_> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        if let Some(node) = &self.node {
            // Its whole folder would hide the user's other commands. An old Node needs its own npm.
            let node = fs::canonicalize(node)?;
            symlink(&node, scratch.folder().join("node"))?;
            for tool in ["npm", "npx"].into_iter().filter(|it| node.with_file_name(it).exists()) {
                symlink(node.with_file_name(tool), scratch.folder().join(tool))?;
            }
            folders.insert(0, scratch.folder().into());
        }
        let path = env::join_paths(folders).map_err(io::Error::other)?;
        let (name, arguments) = self.words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let executable = which::which_in(name, Some(&path), &self.folder)
            .map_err(|_| io::Error::other(format!("there is no command {name}")))?;
        Ok(Launch::new(&executable)
            .with(arguments)
            .in_users_folder(&self.folder)
            .variable("PATH", path))
    }
}

fn last_bytes(scratch: &Scratch) -> io::Result<String> {
    let (mut output, mut bytes) = (scratch.output(), Vec::new());
    output.seek(SeekFrom::Start(output.metadata()?.len().saturating_sub(KEPT_BYTES)))?;
    output.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
