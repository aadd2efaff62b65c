//! A suite's folders: `cases/`, `expected/` and `known-failures/`.

mod select;

pub use select::{Selection, Shard};

use crate::case::Case;
use crate::expected::{Expected, KnownFailures};
use crate::file::{self, BadFile, BadFiles, Text};
use crate::output::RuntimeName;
use crate::results::{Finding, Problem};
use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The folder of cases.
pub const CASES: &str = "cases";
/// The folder of expected files.
pub const EXPECTED: &str = "expected";
/// The folder of known failures, one file for each runtime.
pub const KNOWN_FAILURES: &str = "known-failures";

static BUILT_IN_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static BUILT_IN_EXPECTED: Dir = include_dir!("$CARGO_MANIFEST_DIR/expected");

/// The cases of a suite, and what is recorded about them.
#[derive(Clone, Debug)]
pub struct Corpus {
    /// The folder that holds the three others. It is empty for the working directory.
    pub root: PathBuf,
    /// Whether cases and expected files are those inside the binary. Known failures never are.
    pub built_in: bool,
}

/// A file below `cases/` or `expected/` that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    /// Its topic and name, such as `timers/timers-batching`.
    pub id: String,
    relative: PathBuf,
}

impl Listing {
    fn new(relative: &Path) -> Self {
        Self { id: relative.with_extension("").to_string_lossy().into(), relative: relative.into() }
    }

    /// Whether the case has this name, whatever its topic or letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.topic_and_name().1.to_lowercase() == name.to_lowercase()
    }

    fn topic_and_name(&self) -> (&str, &str) {
        self.id.rsplit_once('/').unwrap_or(("", &self.id))
    }
}

/// A case, and its expected file if it has one.
#[derive(Clone, Debug)]
pub struct Item {
    /// The case.
    pub case: Case,
    /// Where its expected file belongs.
    pub expected_path: PathBuf,
    /// What that file holds.
    pub expected: Option<Expected>,
    /// Where that file still lies, if the case has been moved or renamed.
    pub moved_from: Option<PathBuf>,
}

impl Item {
    /// Takes the file that the case left behind when it was moved or renamed, if it has none.
    pub fn reclaim(&mut self, orphans: &[(PathBuf, Expected)]) {
        let name = self.expected_path.file_name().unwrap_or_default();
        let has_name =
            |path: &Path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let own = (orphans.iter().find(|(path, _)| has_name(path)))
            .or_else(|| orphans.iter().find(|(_, file)| file.is_for(&self.case)));
        if let Some((path, file)) = own.filter(|_| self.expected.is_none()) {
            (self.moved_from, self.expected) = (Some(path.clone()), Some(file.clone()));
        }
    }
}

impl From<Case> for Item {
    fn from(case: Case) -> Self {
        Self { case, expected_path: PathBuf::new(), expected: None, moved_from: None }
    }
}

impl Corpus {
    /// The corpus in a folder.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), built_in: false }
    }

    /// Every case, in the order of their ids.
    pub fn list(&self) -> Result<Vec<Listing>, BadFile> {
        self.files_in(CASES)
    }

    /// Reads a case and its expected file.
    pub fn load(&self, listing: &Listing) -> Result<Item, BadFile> {
        self.with_expected(self.load_case(listing)?)
    }

    /// Reads many, and reports every bad file among them and every name that `all` has twice.
    pub fn load_all(
        &self,
        chosen: &[Listing],
        all: &[Listing],
        load: impl Fn(&Listing) -> Result<Item, BadFile> + Sync,
    ) -> Result<Vec<Item>, BadFiles> {
        let loaded: Vec<_> = chosen.par_iter().map(&load).collect();
        BadFiles::gather(loaded.into_iter().chain(self.duplicates(all).into_iter().map(Err)))
    }

    /// Reads a case alone.
    pub fn load_case(&self, listing: &Listing) -> Result<Case, BadFile> {
        let path = self.path_of(CASES, &listing.relative);
        let text =
            self.read(CASES, &path)?.ok_or_else(|| BadFile::new(&path, "the file is gone"))?;
        Ok(Case { topic: listing.topic_and_name().0.into(), ..Case::from_yaml(text)? })
    }

    /// The case with what is recorded about it.
    pub fn with_expected(&self, case: Case) -> Result<Item, BadFile> {
        let item = self.without_expected(case);
        let text = self.read(EXPECTED, &item.expected_path)?;
        let expected = text.map(Expected::from_yaml).transpose().map_err(|bad| {
            bad.help("restore the file, or write it anew with `loopdiff bless --resample`")
        })?;
        Ok(Item { expected, ..item })
    }

    /// The case as if it had never been blessed.
    pub fn without_expected(&self, case: Case) -> Item {
        let expected_path = self.path_of(EXPECTED, format!("{}.yaml", case.id()).as_ref());
        Item { case, expected_path, expected: None, moved_from: None }
    }

    /// An error for each case that has the name of an earlier one, whatever its topic or letter case.
    pub fn duplicates(&self, all: &[Listing]) -> Vec<BadFile> {
        let mut first_with_name = HashMap::new();
        let twins = all.iter().filter_map(|listing| {
            let name = listing.topic_and_name().1;
            let first = *first_with_name.entry(name.to_lowercase()).or_insert(listing);
            (first != listing).then(|| {
                let first = self.path_of(CASES, &first.relative);
                let message =
                    format!("duplicate case name `{name}`: {} has it too", first.display());
                BadFile::new(&self.path_of(CASES, &listing.relative), message)
                    .help("rename one of the two")
            })
        });
        twins.collect()
    }

    /// The expected files that belong to none of `all`.
    pub fn orphans(&self, all: &[Listing]) -> Result<Vec<PathBuf>, BadFile> {
        let owned: HashSet<PathBuf> =
            all.iter().map(|case| format!("{}.yaml", case.id).into()).collect();
        let files = self.files_in(EXPECTED)?.into_iter().map(|listing| listing.relative);
        Ok(files
            .filter(|file| !owned.contains(file))
            .map(|file| self.path_of(EXPECTED, &file))
            .collect())
    }

    /// The finding for one of [`Self::orphans`].
    pub fn orphan_finding(path: &Path) -> Finding {
        Problem::OrphanedExpected { path: path.display().to_string() }.into()
    }

    /// Where a runtime's known failures are recorded.
    pub fn known_failures_path(&self, runtime: &RuntimeName) -> PathBuf {
        self.root.join(KNOWN_FAILURES).join(format!("{runtime}.yaml"))
    }

    /// A runtime's known failures; none if there is no file.
    pub fn known_failures(&self, runtime: &RuntimeName) -> Result<KnownFailures, BadFile> {
        let path = self.known_failures_path(runtime);
        Text::read_if_present(&path)?
            .map_or_else(|| Ok(KnownFailures::default()), KnownFailures::from_yaml)
    }

    fn path_of(&self, folder: &str, relative: &Path) -> PathBuf {
        if self.built_in {
            Path::new(folder).join(relative)
        } else {
            self.root.join(folder).join(relative)
        }
    }

    fn read<'a>(&self, folder: &str, path: &'a Path) -> Result<Option<Text<'a>>, BadFile> {
        if !self.built_in {
            return Text::read_if_present(path);
        }
        let file =
            path.strip_prefix(folder).ok().and_then(|relative| built_in(folder).get_file(relative));
        file.map(|file| Text::read_from(path, file.contents())).transpose()
    }

    fn files_in(&self, folder: &str) -> Result<Vec<Listing>, BadFile> {
        let files = if self.built_in {
            files_inside(built_in(folder))
        } else {
            files_on_disk(&self.root.join(folder))?
        };
        let mut listings: Vec<_> = files
            .iter()
            .filter(|path| file::is_yaml(path))
            .map(|path| Listing::new(path))
            .collect();
        listings.sort();
        Ok(listings)
    }
}

fn built_in(folder: &str) -> &'static Dir<'static> {
    if folder == CASES { &BUILT_IN_CASES } else { &BUILT_IN_EXPECTED }
}

fn files_inside(folder: &Dir) -> Vec<PathBuf> {
    let own = folder.files().map(|file| file.path().to_owned());
    own.chain(folder.dirs().flat_map(files_inside)).collect()
}

/// The files below a folder, without hidden ones such as an editor's locks and unfinished writes.
fn files_on_disk(folder: &Path) -> Result<Vec<PathBuf>, BadFile> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
            }
            Err(error) if !error.path().is_some_and(is_hidden) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let target = std::fs::read_link(&path).ok().filter(|_| !path.exists());
                return Err(match target {
                    Some(target) => BadFile::new(
                        &path,
                        format!("it is a broken symbolic link to {}", target.display()),
                    )
                    .help("restore what it points to, or delete it"),
                    None => BadFile::unreadable(&path, &error.into()),
                });
            }
            _ => {}
        }
    }
    Ok(files)
}
