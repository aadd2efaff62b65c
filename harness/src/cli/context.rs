//! The suite that a command works in.

use crate::corpus::CASES;
use crate::settings::{self, Settings};
use crate::text::own_command;
use miette::{Result, miette};
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// A suite's folder and its settings.
pub struct Context {
    /// Empty for the working directory, so that paths below it read as people type them.
    pub root: PathBuf,
    pub settings: Settings,
    /// Whether `--root` was given, so that a suggested command needs it too.
    root_is_given: bool,
}

impl Context {
    pub fn find(given: Option<&Path>) -> Result<Self> {
        if let Some(root) = given.filter(|root| !root.is_dir()) {
            return Err(miette!("--root {} is not a folder", root.display()));
        }
        let root = given.map_or_else(nearest_root, Path::to_owned);
        Ok(Self { settings: Settings::load(&root)?, root, root_is_given: given.is_some() })
    }

    /// The words by which a command finds this suite, from the same working directory.
    pub fn root_option(&self) -> Vec<String> {
        let words = ["--root".into(), self.root.to_string_lossy().into_owned()];
        words.into_iter().filter(|_| self.root_is_given).collect()
    }

    /// A command line that works on this suite.
    pub fn command(&self, words: &[&str]) -> String {
        let root = self.root_option();
        own_command(words.iter().copied().chain(root.iter().map(String::as_str)))
    }
}

fn nearest_root() -> PathBuf {
    let depth = std::env::current_dir().map_or(1, |here| here.ancestors().count());
    let mut upwards =
        (0..depth).map(|levels| PathBuf::from_iter(std::iter::repeat_n("..", levels)));
    // Settings can name commands to run, so those that someone else left in a folder above are not taken.
    let is_mine = |found: Metadata| found.uid() == rustix::process::geteuid().as_raw();
    let is_root = |folder: &PathBuf| {
        let mut marks = [CASES]
            .iter()
            .chain(&settings::FILE_NAMES)
            .filter_map(|name| folder.join(name).metadata().ok())
            .peekable();
        marks.peek().is_some() && (folder.as_os_str().is_empty() || marks.all(is_mine))
    };
    upwards.find(is_root).unwrap_or_default()
}
