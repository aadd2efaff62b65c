//! The folder through which the harness and the controller speak about one run.

use super::{Journal, Plan};
use crate::runtime::process::{Launch, Scratch, Workspace};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// Empty where the build script has no controller for the platform.
const CONTROLLER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/control.so"));
const LIBRARY: &str = "control.so";

/// For how many virtual milliseconds a program and a command may go on with nothing but timers.
const ENDLESS_AFTER_MS: (u32, u32) = (60_000, 600_000);

/// Holds the plan, and later the journal.
pub struct Stage {
    folder: PathBuf,
    workspace: &'static Path,
}

impl Stage {
    /// Why the controller cannot be loaded on this machine, if it cannot.
    pub fn obstacle() -> Option<String> {
        static OBSTACLE: std::sync::OnceLock<Option<String>> = std::sync::OnceLock::new();
        let find = || match Workspace::get().and_then(|it| it.install(LIBRARY, CONTROLLER)) {
            Err(error) => Some(error.to_string()),
            // The dynamic linker splits its list of libraries at these.
            Ok(path) => (path.to_string_lossy().contains([' ', ':', '"', '\t', '\n']))
                .then(|| "the path of TMPDIR holds a space, a colon or a quote; change it".into()),
        };
        OBSTACLE.get_or_init(find).clone()
    }

    /// `settings` are more lines for the plan.
    pub fn new(plan: &Plan, settings: &str) -> io::Result<Self> {
        let workspace = Workspace::get()?;
        let stage = Self { folder: workspace.fresh_path(), workspace: workspace.root() };
        fs::create_dir(&stage.folder)?;
        fs::write(stage.folder.join("plan"), format!("{plan}{settings}"))?;
        Ok(stage)
    }

    /// For a program that starts at `entry`.
    pub fn for_program(plan: &Plan, scratch: &Scratch, entry: &Path) -> io::Result<Self> {
        let root = scratch.working_folder().display();
        let mut settings = format!("endless-after\t{}\nroot\t{root}\n", ENDLESS_AFTER_MS.0);
        if plan.is_confined {
            for allowed in [scratch.folder(), &scratch.output_path()] {
                settings += &format!("confinement\t{}\n", allowed.display());
            }
        }
        if plan.traces {
            settings += &format!("traces\t{}\n", entry.display());
        }
        Self::new(plan, &settings)
    }

    /// For a command that runs in `folder`.
    pub fn for_command(plan: &Plan, folder: &Path) -> io::Result<Self> {
        let (endless, root) = (ENDLESS_AFTER_MS.1, folder.display());
        Self::new(plan, &format!("keys-by-site\nendless-after\t{endless}\nroot\t{root}\n"))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The script that each Node must load before its program.
    pub fn preload(&self) -> PathBuf {
        self.workspace.join("control.js")
    }

    /// Each variable that puts a Node under control, with the word of it that does so.
    fn words(&self) -> [(&'static str, OsString); 2] {
        let option = OsString::from_iter(["--require=".into(), self.preload().into_os_string()]);
        [("LD_PRELOAD", self.workspace.join(LIBRARY).into()), ("NODE_OPTIONS", option)]
    }

    /// The controller passes these on to a child that is given an environment of its own.
    fn control(&self, launch: Launch) -> Launch {
        let [(_, library), (_, option)] = self.words();
        launch
            .variable("LOOPDIFF_CONTROL", &self.folder)
            .variable("LOOPDIFF_LD_PRELOAD", library)
            .variable("LOOPDIFF_NODE_OPTIONS", option)
    }

    /// Loads the controller into a Node, which is to load the preload by its arguments.
    pub fn control_program(&self, launch: Launch) -> Launch {
        self.control(launch)
            .preload(&self.workspace.join(LIBRARY))
            .variable("LOOPDIFF_IS_PROGRAM", "1")
    }

    /// Loads the controller and the preload into every Node that a command starts.
    pub fn control_command(&self, launch: Launch) -> Launch {
        self.words().into_iter().fold(self.control(launch), |launch, (name, mut value)| {
            value.extend(std::env::var_os(name).into_iter().flat_map(|own| [" ".into(), own]));
            launch.variable(name, value)
        })
    }

    /// What the controller has written, which is nothing if it was never loaded.
    pub fn journal(&self) -> io::Result<Journal> {
        let mut text = Vec::new();
        if let Ok(board) = File::open(self.folder.join("board")) {
            BufReader::new(board).read_until(0, &mut text)?;
        }
        Ok(Journal::parse(&text))
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // What cannot be removed now goes with the workspace.
        let _ = fs::remove_dir_all(&self.folder);
    }
}
