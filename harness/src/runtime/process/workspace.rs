//! The harness's private temporary folder, and the watchdog that cleans up when the harness dies.

use crate::output::Program;
use include_dir::{Dir, include_dir};
use std::{
    fs::{self, File, Permissions},
    io::{self, PipeWriter},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

static PRELOADS: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/js/drivers/node");

/// The console formatter, which pages and Node's preload script share with the reference.
pub const FORMATTER: &str = include_str!("../../../js/format/format.js");

/// One per harness process.
pub struct Workspace {
    root: PathBuf,
    watchdog: PipeWriter,
    names: AtomicU64,
}

impl Workspace {
    /// The workspace, made on first use.
    pub fn get() -> io::Result<&'static Self> {
        static WORKSPACE: OnceLock<io::Result<Workspace>> = OnceLock::new();
        WORKSPACE.get_or_init(Self::create).as_ref().map_err(|error| {
            let parent = std::env::temp_dir();
            io::Error::other(format!("cannot work in {}: {error}", parent.display()))
        })
    }

    fn create() -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("loopdiff-").permissions(private).tempdir()?;
        let root = folder.path().canonicalize()?;
        let (input, watchdog) = io::pipe()?;
        let script = include_str!("watchdog.sh");
        let command = duct::cmd!("/bin/sh", "-c", script, "loopdiff-watchdog", &root);
        let silent = command.stdin_file(input).stdout_null().stderr_null();
        in_own_group(&silent.dir("/").full_env([("PATH", super::SYSTEM_PATH)])).start()?;
        let _removed_by_the_watchdog = folder.keep();

        // Without this, a package.json above the temporary folder would decide what `.js` means.
        fs::write(root.join("package.json"), r#"{"type": "commonjs"}"#)?;
        fs::write(root.join("format.js"), FORMATTER)?;
        PRELOADS.extract(&root)?;
        Ok(Self { root, watchdog, names: AtomicU64::new(0) })
    }

    /// The folder, which also holds the scripts of `harness/js/drivers/node`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A path in the folder that has not been given out before.
    pub fn fresh_path(&self) -> PathBuf {
        self.root.join(format!("{:08}", self.names.fetch_add(1, Ordering::Relaxed)))
    }

    pub(super) fn watchdog(&self) -> &PipeWriter {
        &self.watchdog
    }
}

pub(super) fn in_own_group(command: &duct::Expression) -> duct::Expression {
    command.before_spawn(|command| {
        command.process_group(0);
        Ok(())
    })
}

/// A folder for one run or one long-lived process, and beside it the file for what that prints.
///
/// Stdout and stderr share that one regular file: on a pipe, Node loses their order, and drops
/// lines at `process.exit()`.
pub struct Scratch {
    folder: PathBuf,
    output: File,
}

impl Scratch {
    /// An empty folder.
    pub fn new() -> io::Result<Self> {
        let folder = Workspace::get()?.fresh_path();
        fs::create_dir(&folder)?;
        let output = File::options().read(true).append(true).create(true).open(output_of(&folder));
        Ok(Self { folder, output: output? })
    }

    /// A folder that holds only the program, and the program's path.
    pub fn holding(program: &Program) -> io::Result<(Self, PathBuf)> {
        let scratch = Self::new()?;
        let file = scratch.folder.join(program.kind.file_name());
        fs::write(&file, &program.code)?;
        Ok((scratch, file))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder as a program prints it.
    pub fn location(&self) -> String {
        self.folder.to_string_lossy().into_owned()
    }

    /// The output file, open for reading.
    pub fn output(&self) -> &File {
        &self.output
    }

    /// The path of the output file.
    pub fn output_path(&self) -> PathBuf {
        output_of(&self.folder)
    }

    /// The last lines printed.
    pub fn last_words(&self) -> String {
        last_lines(&String::from_utf8_lossy(&fs::read(self.output_path()).unwrap_or_default()))
    }
}

/// The end of what a failed process printed, on one line that follows a message.
pub fn last_lines(printed: &str) -> String {
    let lines: Vec<&str> = printed.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(5)..].iter().flat_map(|line| ["; ", line.trim()]).collect()
}

fn output_of(folder: &Path) -> PathBuf {
    folder.with_added_extension("out")
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed now goes with the workspace.
        let _ = fs::remove_dir_all(&self.folder);
        let _ = fs::remove_file(self.output_path());
    }
}
