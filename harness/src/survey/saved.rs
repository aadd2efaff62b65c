//! Schedules as files, which `replay` runs again.

use super::Sighting;
use crate::case::Case;
use crate::explore::Schedule;
use crate::file::{self, BadFile, Text};
use crate::output::RuntimeName;
use crate::program::{Program, Resolution, SourceKind};
use crate::results::FORMAT;
use crate::results::exploration::Recipe;
use crate::text::shell_command;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const LONGEST_NAME: usize = 80;

/// What a schedule is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Target {
    /// A command.
    Command(Vec<String>),
    /// One program.
    Program {
        /// Its file, if it has one.
        file: Option<PathBuf>,
        /// Its code, if it has none.
        code: Option<String>,
        /// How it is loaded.
        kind: SourceKind,
        /// What is hidden in its lines.
        mask: Vec<String>,
        /// A digest of its code, with that of the files that it loads.
        digest: String,
    },
}

impl Target {
    /// A case's program.
    pub fn of(case: &Case) -> Self {
        let has_file = case.path.is_file() && !case.is_excerpt;
        Self::Program {
            file: has_file.then(|| case.path.clone()),
            code: (!has_file).then(|| case.program.code.clone()),
            kind: case.program.kind,
            mask: case.program.mask.patterns().map(String::from).collect(),
            digest: Self::digest(&case.program),
        }
    }

    /// A digest of the program's code, with that of the files that it loads.
    pub fn digest(program: &Program) -> String {
        let modules = program.project.iter().flat_map(|it| &it.graph(Resolution::Node).modules);
        let texts = modules.map(|module| &module.source.code).chain([&program.code]);
        hex::encode(&texts.fold(Sha256::new(), Sha256::chain_update).finalize()[..8])
    }
}

/// A schedule's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    /// The version of this format: 1.
    pub format: u32,
    /// What it is for.
    pub target: Target,
    /// The folder that it was run in, from the file's own.
    pub folder: PathBuf,
    /// The Node that was asked for. Without one, a command uses its own.
    pub runtime: Option<RuntimeName>,
    /// The version of the Node that it was found on.
    pub version: String,
    /// What to delay.
    pub schedule: Schedule,
    /// What came of it.
    pub outcome: Sighting,
}

impl Saved {
    /// Reads one.
    pub fn read(path: &Path) -> Result<Self, BadFile> {
        let text = Text::read(path)?;
        let not_one = |error: serde_json::Error| {
            let bad = text.error_at(error.line(), format!("this is not a schedule: {error}"));
            bad.help("`loopdiff explore` writes them")
        };
        let value: serde_json::Value = serde_json::from_str(&text.content).map_err(not_one)?;
        if value["format"].as_u64().is_some_and(|format| format != u64::from(FORMAT)) {
            return Err(text.error_at(1, "this schedule is in the format of another loopdiff"));
        }
        serde_json::from_str(&text.content).map_err(not_one)
    }
}

/// The folder that one survey's schedules go into.
pub struct Shelf {
    folder: PathBuf,
    target: Target,
    runtime: Option<RuntimeName>,
    /// Ends each file's name, where several Nodes share the folder.
    suffix: String,
    /// The file of each name that has been saved under.
    files: Mutex<BTreeMap<String, PathBuf>>,
}

impl Shelf {
    /// `is_shared` says that other Nodes' schedules go there too.
    pub fn new(
        folder: &Path,
        target: Target,
        runtime: Option<RuntimeName>,
        is_shared: bool,
    ) -> Self {
        let suffix = runtime.iter().filter(|_| is_shared).map(|name| format!(".{name}")).collect();
        Self { folder: folder.into(), target, runtime, suffix, files: Mutex::default() }
    }

    /// Saves a schedule, in place of an earlier one with the same `id`, in a file called after `name`.
    pub fn save(
        &self,
        (id, name): (&str, &str),
        version: &str,
        schedule: &Schedule,
        outcome: &Sighting,
    ) -> Result<Recipe, BadFile> {
        let path = self.path_for(id, name);
        let saved = Saved {
            format: FORMAT,
            target: self.target.clone(),
            folder: self.way_back(),
            runtime: self.runtime.clone(),
            version: version.into(),
            schedule: schedule.clone(),
            outcome: outcome.clone(),
        };
        let json = serde_json::to_string_pretty(&saved)
            .map_err(|why| BadFile::new(&path, why.to_string()))?;
        file::write_whole(&path, json + "\n")?;
        let path = path.to_string_lossy();
        let replay = Some(shell_command(["loopdiff", "replay", &path]));
        Ok(Recipe {
            schedule: Some(path.into()),
            replay,
            stall_ms: schedule.stall_ms,
            ..Recipe::default()
        })
    }

    fn path_for(&self, id: &str, name: &str) -> PathBuf {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        stem.truncate(stem.floor_char_boundary(LONGEST_NAME));
        let stem = if stem.is_empty() { "test" } else { stem.trim_end_matches('-') };
        let mut files = self.files.lock().expect("no worker panics");
        let numbers =
            std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
        let mut paths =
            numbers.map(|it| self.folder.join(format!("{stem}{it}{}.json", self.suffix)));
        let free = paths.find(|path| !files.values().any(|taken| taken == path));
        files.entry(id.into()).or_insert(free.expect("there is no end of numbers")).clone()
    }

    /// The working folder. It is relative where it can be, so that a schedule fits another checkout.
    fn way_back(&self) -> PathBuf {
        let here = std::env::current_dir().unwrap_or_default();
        let _ = std::fs::create_dir_all(&self.folder);
        let folder = self.folder.canonicalize().unwrap_or_default();
        match folder.strip_prefix(&here) {
            Ok(below) => {
                [".".as_ref()].into_iter().chain(below.iter().map(|_| Path::new(".."))).collect()
            }
            Err(_) => here,
        }
    }
}
