//! The harness's private temporary folder, and the watchdog that cleans up when the harness dies.

use include_dir::{Dir, include_dir};
use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::process::geteuid;
use std::{
    fs::{self, Permissions},
    io::{self, PipeWriter},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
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

    /// Writes a library into the folder, where it is safe to load it from.
    pub fn install(&self, name: &str, library: &[u8]) -> io::Result<PathBuf> {
        const OTHERS_WRITE: u32 = 0o022;
        const STICKY: u32 = 0o1000;
        if library.is_empty() {
            return Err(io::Error::other("that needs Linux with glibc"));
        }
        // Nobody else may be able to swap the folder or one above it.
        for ancestor in self.root.ancestors() {
            let status = fs::metadata(ancestor)?;
            let is_trusted = [0, geteuid().as_raw()].contains(&status.uid());
            if !is_trusted || (status.mode() & OTHERS_WRITE != 0 && status.mode() & STICKY == 0) {
                let why = format!("other users can write to {}; change TMPDIR", ancestor.display());
                return Err(io::Error::other(why));
            }
        }
        if statvfs(&self.root)?.f_flag.contains(StatVfsMountFlags::NOEXEC) {
            return Err(io::Error::other("TMPDIR is mounted noexec; set TMPDIR to another folder"));
        }
        let path = self.root.join(name);
        if !path.exists() {
            let draft = self.fresh_path();
            fs::write(&draft, library)?;
            // A link leaves in place one that another thread has just made, and may have loaded.
            _ = fs::hard_link(&draft, &path);
        }
        Ok(path)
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
