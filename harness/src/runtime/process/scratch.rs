//! The folder in which one run finds its program.

use super::Workspace;
use crate::program::{Placement, Program, Project};
use crate::runtime::transcript::Location;
use rustix::process::Resource;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

/// A folder for one run or one long-lived process, and beside it the file for what that prints.
///
/// Stdout and stderr share that one regular file: on a pipe, Node loses their order, and drops
/// lines at `process.exit()`.
pub struct Scratch {
    folder: PathBuf,
    working_folder: PathBuf,
    location: Location,
    output: File,
}

impl Scratch {
    /// An empty folder.
    pub fn new() -> io::Result<Self> {
        let folder = Workspace::get()?.fresh_path();
        fs::create_dir(&folder)?;
        let output = File::options().read(true).append(true).create(true).open(output_of(&folder));
        Ok(Self {
            working_folder: folder.clone(),
            location: Location::of(&folder.to_string_lossy()),
            folder,
            output: output?,
        })
    }

    /// A folder that holds only the program, with its own copy of what that loads, and the entry's path.
    pub fn holding(program: &Program) -> io::Result<(Self, PathBuf)> {
        let mut scratch = Self::new()?;
        let mut file = scratch.folder.join(program.kind.file_name());
        if let Some(Project { layout, .. }) = program.project.as_deref() {
            let copy_of =
                |path: &Path| scratch.folder.join(path.strip_prefix(&layout.root).unwrap_or(path));
            for (original, placement) in &layout.placements {
                place(placement, original, &copy_of(original))?;
            }
            (file, scratch.working_folder) =
                (copy_of(&layout.entry), copy_of(&layout.working_folder));
            // Node names an installed package by its real path.
            let packages = layout.placements.keys().filter(|path| path.ends_with("node_modules"));
            let texts = |path: &PathBuf| {
                (path.display().to_string(), layout.printed(path).display().to_string())
            };
            scratch
                .location
                .0
                .extend(packages.filter(|it| it.parent() != Some("/".as_ref())).map(texts));
        }
        fs::write(&file, program.code_on_node())?;
        Ok((scratch, file))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where the program starts.
    pub fn working_folder(&self) -> &Path {
        &self.working_folder
    }

    /// The paths that a program may print for the folder.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The output file, open for reading.
    pub fn output(&self) -> &File {
        &self.output
    }

    /// The path of the output file.
    pub fn output_path(&self) -> PathBuf {
        output_of(&self.folder)
    }

    /// Fails if the disk is full, since a runtime drops what it cannot write without a word.
    pub fn check_room(&self) -> io::Result<()> {
        const BLOCK: u64 = 4096;
        let space = rustix::fs::fstatvfs(&self.output)?;
        let limit = rustix::process::getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
        if space.f_blocks > 0 && space.f_bavail * space.f_frsize < BLOCK
            || self.output.metadata()?.len() >= limit
        {
            let folder = std::env::temp_dir();
            return Err(io::Error::other(format!(
                "there is no room left in {}; free some, or set TMPDIR",
                folder.display()
            )));
        }
        Ok(())
    }

    /// The last lines printed.
    pub fn last_words(&self) -> String {
        last_lines(&String::from_utf8_lossy(&fs::read(self.output_path()).unwrap_or_default()))
    }
}

fn place(placement: &Placement, original: &Path, copy: &Path) -> io::Result<()> {
    match placement {
        Placement::Folder => fs::create_dir(copy),
        Placement::Text(text) => fs::write(copy, text),
        Placement::Link(target) => symlink(target, copy),
        // A neighbour of the program may be another program's passing file.
        Placement::Copy if !original.exists() => Ok(()),
        Placement::Copy => fs::copy(original, copy).map(drop),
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
