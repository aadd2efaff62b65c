//! The files and folders beside a program that its strings name.

use super::source::Source;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// Longer text is not a path.
const MAX_PATH_BYTES: usize = 255;

/// Those that exist, from a source's own folder or from the working folder.
pub(super) fn named_by<'a>(
    sources: impl Iterator<Item = &'a Source>,
    working_folder: &Path,
) -> Vec<PathBuf> {
    let mut found = BTreeSet::new();
    for source in sources {
        let folders = BTreeSet::from_iter(source.path.parent().into_iter().chain([working_folder]));
        let is_specifier =
            |text: &str| source.survey.requests.iter().any(|it| it.specifier == text);
        let strings = BTreeSet::from_iter(&source.survey.strings);
        for (text, goes_on) in strings.into_iter().filter(|it| it.0.len() <= MAX_PATH_BYTES) {
            // A slash at the start follows `__dirname`. A folder that has no name is no fixture.
            let path = Path::new(text.trim_start_matches('/'));
            if !is_specifier(text)
                && path.components().any(|part| matches!(part, Component::Normal(_)))
            {
                found.extend(
                    folders.iter().flat_map(|folder| matches(&tidy(&folder.join(path)), *goes_on)),
                );
            }
        }
    }
    found.into_iter().collect()
}

/// The path, or with `goes_on` every neighbour whose name starts as the path's does. Cases are
/// neighbours of inline code, and no fixtures of it.
fn matches(path: &Path, goes_on: bool) -> Vec<PathBuf> {
    let (Some(folder), Some(start)) = (path.parent().filter(|_| goes_on), path.file_name()) else {
        return Vec::from_iter(path.exists().then(|| path.into()));
    };
    let neighbours = folder.read_dir().into_iter().flatten().flatten();
    let named = neighbours
        .filter(|it| it.file_name().as_encoded_bytes().starts_with(start.as_encoded_bytes()));
    named.map(|it| it.path()).filter(|it| !crate::file::is_yaml(it)).collect()
}

/// The path without `..`.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            part => tidy.push(part),
        }
        tidy
    })
}
