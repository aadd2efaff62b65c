//! Users' files: reading them as people save them, saying where they are wrong, and writing them whole.

mod error;
pub(crate) mod lenient;
mod outline;
mod yaml;

pub use error::{BadFile, BadFiles};
pub(crate) use yaml::{Document, to_yaml};

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The largest case, script, expected file or settings file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// A text file, with no byte-order mark and with `\n` for every line end.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    /// The name to show in messages.
    pub path: &'a Path,
    /// The contents.
    pub content: String,
}

impl<'a> Text<'a> {
    /// Reads a file.
    pub fn read(path: &'a Path) -> Result<Self, BadFile> {
        Self::read_from(path, File::open(path).map_err(|error| BadFile::unreadable(path, &error))?)
    }

    /// Reads a file, unless there is none.
    pub fn read_if_present(path: &'a Path) -> Result<Option<Self>, BadFile> {
        let present = path.try_exists().map_err(|error| BadFile::unreadable(path, &error))?;
        present.then(|| Self::read(path)).transpose()
    }

    /// Reads from anywhere, under the name `path`.
    pub fn read_from(path: &'a Path, reader: impl Read) -> Result<Self, BadFile> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| BadFile::unreadable(path, &error))? > MAX_FILE_BYTES {
            let message =
                format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
            return Err(BadFile::new(path, message));
        }
        // UTF-16 without a byte-order mark is valid UTF-8, but for its NULs.
        let wide = bytes.iter().take(2).position(|&byte| byte == 0);
        let text = wide.map_or_else(|| str::from_utf8(&bytes).map_err(|e| e.valid_up_to()), Err);
        let text = text.map_err(|valid| {
            let line = line_at(&bytes, valid);
            BadFile::new(path, "the file's encoding is not UTF-8")
                .on_line(line)
                .help("save it as UTF-8")
        })?;
        let content = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path, content })
    }

    /// An error on a line of this file, counted from 1.
    pub fn error_at(&self, line: usize, message: impl Into<String>) -> BadFile {
        let line = line.clamp(1, self.content.lines().count().max(1));
        BadFile::new(self.path, message).on_line(line).quoting(self.line(line))
    }

    fn line(&self, number: usize) -> &str {
        self.content.lines().nth(number.saturating_sub(1)).unwrap_or_default()
    }
}

/// The line, counted from 1, that a byte offset lies on.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// Whether the path ends in `.yaml` or `.yml`, in any letter case.
pub fn is_yaml(path: &Path) -> bool {
    has_ending(path, "yaml") || has_ending(path, "yml")
}

/// Whether the path has this ending, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Writes a file so that it is always whole: the old one, or the new one. Creates its folder.
pub fn write_whole(path: &Path, content: impl AsRef<[u8]>) -> Result<(), BadFile> {
    let write = || -> io::Result<()> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
        fs::create_dir_all(folder)?;
        // Opened by hand, because a temporary file is otherwise private to its owner.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(content.as_ref())?;
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| BadFile::new(path, format!("cannot be written: {error}")))
}
