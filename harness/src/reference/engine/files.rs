//! The files of a program that loads some, from the snapshot that its project took.

use super::compiled::Unit;
use super::instrument::names_yield;
use crate::program::{Linkable, Program, Project, Resolution, Target as Destination};
use crate::reference::language::prepare_text;
use crate::reference::rules::AwaitNative;
use crate::reference::{Profile, Target, Unsupported};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// All that the rewriting of a file depends on.
type Variant = (usize, Target, AwaitNative, bool);

struct File {
    /// As a real run prints it.
    path: PathBuf,
    is_installed: bool,
    /// A function for the linker, unless the file is no JavaScript that parses.
    body: Option<String>,
}

pub(in crate::reference) struct Files {
    /// What the linker knows of each, as JSON.
    pub descriptions: String,
    /// Whether one of them has a top-level `await`.
    pub awaits: bool,
    files: Vec<File>,
    names_yield: OnceLock<bool>,
    units: Mutex<FxHashMap<Variant, Result<Arc<Unit>, Unsupported>>>,
}

fn resolution_of(target: Target) -> Resolution {
    let has = |name| target.has_trait(name) == Some(true);
    match target {
        Target::Chrome => Resolution::Browser,
        _ if has("it ignores exports") => Resolution::NodeWithoutExports,
        _ if has("it ignores module-sync") => Resolution::NodeWithoutModuleSync,
        _ => Resolution::Node,
    }
}

impl Files {
    /// They are kept for as long as the project is, since every search and trace needs the same.
    pub fn of(program: &Program, project: &Arc<Project>, target: Target) -> Arc<Self> {
        type Known = (Weak<Project>, Resolution, String, Arc<Files>);
        static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());
        let resolution = resolution_of(target);
        let mut known = KNOWN.lock().expect("no panic holds it");
        known.retain(|(project, ..)| project.strong_count() > 0);
        let is_same = |(own, by, code, _): &&Known| {
            own.as_ptr() == Arc::as_ptr(project) && *by == resolution && *code == program.code
        };
        if let Some((.., files)) = known.iter().find(is_same) {
            return Arc::clone(files);
        }
        let files = Arc::new(Self::new(&program.code, project, resolution));
        known.push((Arc::downgrade(project), resolution, program.code.clone(), Arc::clone(&files)));
        files
    }

    fn new(entry: &str, project: &Project, resolution: Resolution) -> Self {
        let modules = project.graph(resolution).modules.iter().enumerate();
        let (descriptions, files): (Vec<Value>, _) = modules
            .map(|(index, module)| {
                let code = if index == 0 { entry } else { &module.source.code };
                let Linkable { mut description, body } = project.linkable(module, code, resolution);
                let missing = module.targets.iter().filter(|(_, found)| matches!(found, Destination::Missing(error) if matches!(**error, oxc_resolver::ResolveError::NotFound(_))));
                description["missing"] = json!(Vec::from_iter(missing.map(|((_, name), _)| name)));
                let path = project.layout.printed(&module.source.path);
                (description, File { path, is_installed: index > 0 && module.source.is_installed(), body })
            })
            .unzip();
        let awaits = descriptions.iter().any(|description| description["awaits"] == true);
        let (names_yield, units) = Default::default();
        Self { descriptions: json!(descriptions).to_string(), awaits, files, names_yield, units }
    }

    pub(super) fn names_yield(&self) -> bool {
        let mut bodies = self.files.iter().filter_map(|file| file.body.as_ref());
        *self.names_yield.get_or_init(|| bodies.any(|body| names_yield(&format!("({body})"))))
    }

    /// A file's path from the entry's folder.
    pub fn name_of(&self, file: usize) -> String {
        let path = &self.files[file].path;
        let folders = self.files[0].path.ancestors().skip(1).enumerate();
        let mut relative = folders.filter_map(|(up, folder)| {
            Some(Path::new(&"../".repeat(up)).join(path.strip_prefix(folder).ok()?))
        });
        relative.next().unwrap_or(path.clone()).display().to_string()
    }

    /// The installed package that a file is part of.
    pub fn package_of(&self, file: usize) -> Option<String> {
        let path = self.files.get(file).filter(|file| file.is_installed)?.path.to_string_lossy();
        let inside = path.rsplit("node_modules/").next()?;
        let parts = if inside.starts_with('@') { 2 } else { 1 };
        Some(inside.split('/').take(parts).collect::<Vec<_>>().join("/"))
    }

    pub(super) fn unit(
        &self,
        file: usize,
        profile: &Profile,
        marks_awaits: bool,
    ) -> Result<Arc<Unit>, Unsupported> {
        let mut units = self.units.lock().expect("no panic holds it");
        let variant = (file, profile.target, profile.language.await_native, marks_awaits);
        let prepare = || {
            let body = self.files[file]
                .body
                .as_ref()
                .map(|body| prepare_text(&format!("({body})"), profile));
            let unreadable = || {
                Unsupported(format!(
                    "{}, which this runtime cannot run as JavaScript",
                    self.name_of(file)
                ))
            };
            Ok(Unit::new(body.transpose()?.flatten().ok_or_else(unreadable)?, marks_awaits))
        };
        units.entry(variant).or_insert_with(prepare).clone()
    }
}
