//! The copy of a project that one run gets, so that it disturbs neither other runs nor the original.

use super::graph::{Graph, Module, Target};
use super::source::{Format, Source, goal_of, nearest_manifest};
use super::survey::Survey;
use super::{Edits, is_typescript, with_parsed};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// How much is copied for each run, beyond the modules. The rest is linked.
const MAX_COPIES: usize = 400;
const MAX_COPIED_BYTES: u64 = 16 << 20;

/// What stands at one path of the copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// A folder.
    Folder,
    /// A file with this text.
    Text(String),
    /// A copy of the original.
    Copy,
    /// A symbolic link to this path.
    Link(PathBuf),
}

/// The copy of a project. All paths are the originals'.
#[derive(Debug, Default)]
pub struct Layout {
    /// The folder that the scratch folder stands for.
    pub root: PathBuf,
    /// Where the program starts.
    pub working_folder: PathBuf,
    /// Where the entry goes.
    pub entry: PathBuf,
    /// Everything else, each folder before its contents.
    pub placements: BTreeMap<PathBuf, Placement>,
}

/// Node loads only JavaScript, and knows a format by the file's ending.
fn path_on_node(source: &Source) -> PathBuf {
    match source.format {
        _ if !is_typescript(&source.path) => source.path.clone(),
        Format::Module => source.path.with_added_extension("mjs"),
        _ => source.path.with_added_extension("cjs"),
    }
}

impl Graph {
    /// A module's code with a path in place of each specifier that only TypeScript can resolve.
    pub(super) fn code_on_node(&self, module: &Module, code: &str) -> String {
        let source = &module.source;
        let path_to = |target: &Target| {
            let Target::Module(index) = *target else { return None };
            let other = &self.modules[index].source;
            let is_typed = is_typescript(&source.path) || is_typescript(&other.path);
            let folder = source.path.parent().filter(|_| is_typed && !other.is_installed())?;
            Some(Path::new(".").join(pathdiff::diff_paths(path_on_node(other), folder)?))
        };
        let mut edits = Edits::default();
        if module.targets.values().any(|target| path_to(target).is_some())
            && let Ok(Ok(survey)) = with_parsed(code, goal_of(source.format), Survey::of)
        {
            for request in survey.requests {
                if let Some(path) = module.target(request.via, &request.specifier).and_then(path_to)
                {
                    edits.replace(
                        request.span,
                        serde_json::json!(path.to_string_lossy()).to_string(),
                    );
                }
            }
        }
        edits.apply(code)
    }
}

impl Layout {
    /// `fixtures` is absent for a program that cannot get at files, and so needs only its modules.
    pub(super) fn of(
        graphs: [&Graph; 2],
        working_folder: &Path,
        fixtures: Option<&Vec<PathBuf>>,
    ) -> Self {
        let entry = path_on_node(&graphs[0].modules[0].source);
        let mut layout = Self { working_folder: working_folder.into(), entry, ..Self::default() };
        let mut folders = BTreeSet::from([working_folder.to_owned()]);
        let mut has_workspace = false;
        for graph in graphs.into_iter().rev() {
            let is_own = |index: usize| index == 0 || !graph.modules[index].source.is_installed();
            for (index, module) in
                graph.modules.iter().enumerate().filter(|(index, _)| is_own(*index))
            {
                let source = &module.source;
                let placement = match source.format {
                    Format::Opaque => Placement::Copy,
                    _ => Placement::Text(graph.code_on_node(module, &source.code)),
                };
                layout.placements.extend((index > 0).then(|| (path_on_node(source), placement)));
                let manifest = nearest_manifest(&source.path);
                folders.extend(
                    [Some(&source.path), manifest.as_ref()]
                        .into_iter()
                        .filter_map(|it| Some(it?.parent()?.into())),
                );
                layout.placements.extend(manifest.map(|manifest| (manifest, Placement::Copy)));
                has_workspace |= module.targets.iter().any(|((_, name), target)| {
                    !name.starts_with(['.', '/'])
                        && matches!(*target, Target::Module(it) if is_own(it))
                });
            }
        }
        let above: BTreeSet<_> = folders.iter().flat_map(|folder| folder.ancestors()).collect();
        for packages in
            above.into_iter().map(|folder| folder.join("node_modules")).filter(|it| it.is_dir())
        {
            layout.link_packages(&packages, has_workspace);
        }
        if let Some(fixtures) = fixtures {
            layout.copy(fixtures, &folders);
        }
        layout.close(&folders);
        layout
    }

    /// A workspace's relative links are made anew, so that they lead into the copy and no module loads twice.
    fn link_packages(&mut self, path: &Path, has_workspace: bool) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if has_workspace && (name == "node_modules" || name.starts_with('@')) {
            entries(path).for_each(|package| self.link_packages(&package, true));
        } else {
            let own = fs::read_link(path).ok().filter(|_| has_workspace);
            self.placements
                .insert(path.into(), Placement::Link(own.unwrap_or_else(|| path.into())));
        }
    }

    /// Copies the fixtures and then what lies in the folders, the nearest first, until the limits.
    fn copy(&mut self, fixtures: &[PathBuf], folders: &BTreeSet<PathBuf>) {
        let needed: BTreeSet<_> =
            (fixtures.iter().chain(self.placements.keys()).filter_map(|it| it.parent()))
                .chain(folders.iter().map(PathBuf::as_path))
                .flat_map(Path::ancestors)
                .map(Path::to_owned)
                .collect();
        let around = fixtures
            .iter()
            .filter_map(|it| it.parent())
            .chain(folders.iter().map(PathBuf::as_path));
        let neighbours = BTreeSet::from_iter(around).into_iter().flat_map(entries).collect();
        let (mut copies, mut bytes) = (0, 0);
        let waves: [VecDeque<_>; 2] = [fixtures.iter().cloned().collect(), neighbours];
        for mut pending in waves {
            while let Some(path) = pending.pop_front() {
                let is_linked =
                    |it: &Path| matches!(self.placements.get(it), Some(Placement::Link(_)));
                let is_placed =
                    self.placements.contains_key(&path) || path.ancestors().any(is_linked);
                let Some(found) = fs::metadata(&path).ok().filter(|_| !is_placed) else { continue };
                let fits = copies < MAX_COPIES && bytes + found.len() <= MAX_COPIED_BYTES;
                let opens = found.is_dir() && fits && is_worth_copying(&path, &found, fixtures);
                let placement = if needed.contains(&path) || opens {
                    pending.extend(entries(&path));
                    Placement::Folder
                } else if found.is_file() && fits && fs::File::open(&path).is_ok() {
                    bytes += found.len();
                    Placement::Copy
                } else {
                    Placement::Link(path.clone())
                };
                copies += 1;
                self.placements.insert(path, placement);
            }
        }
    }

    /// Finds the root, and adds the folders that lead from it to everything else.
    fn close(&mut self, folders: &BTreeSet<PathBuf>) {
        self.placements.remove(&self.entry);
        let mut all = folders.clone();
        all.extend(self.placements.keys().filter_map(|path| Some(path.parent()?.to_owned())));
        let holds_all = |root: &&Path| all.iter().all(|folder| folder.starts_with(root));
        self.root = self.working_folder.ancestors().find(holds_all).unwrap_or("/".as_ref()).into();
        for folder in
            all.iter().flat_map(|it| it.ancestors()).filter(|it| it.starts_with(&self.root))
        {
            self.placements.insert(folder.into(), Placement::Folder);
        }
        self.placements.remove(&self.root);
    }

    /// A path as a program prints it.
    pub fn printed(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root)
            .map_or_else(|_| path.into(), |inner| Path::new("/case").join(inner))
    }
}

/// Whether a folder is small and part of the project, unlike `.git`, packages or another file system.
fn is_worth_copying(folder: &Path, found: &Metadata, fixtures: &[PathBuf]) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_hidden = name.starts_with('.') && !fixtures.iter().any(|it| it == folder);
    let is_mounted = fs::metadata(folder.join("..")).is_ok_and(|above| above.dev() != found.dev());
    let is_small = || folder.read_dir().is_ok_and(|mut inside| inside.nth(MAX_COPIES).is_none());
    !is_hidden && !is_mounted && name != "node_modules" && !folder.is_symlink() && is_small()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    BTreeSet::from_iter(found).into_iter()
}
