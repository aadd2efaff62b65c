//! A program that reaches beyond its own text: to other files, packages or fixtures.

use super::graph::{Graph, Resolution, Target, is_url};
use super::layout::Layout;
use super::source::{Format, Source};
use super::{fixtures, is_built_in};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// The modules of Node's through which a program gets at files.
const FILE_ACCESS: [&str; 7] =
    ["fs", "fs/promises", "child_process", "worker_threads", "cluster", "module", "test"];

/// An entry in its folder, with all that it loads.
#[derive(Debug)]
pub struct Project {
    entry: Arc<Source>,
    graphs: [OnceLock<Graph>; 4],
    /// Whether it can get at the files around it.
    pub uses_files: bool,
    /// How to set it up in a scratch folder.
    pub layout: Layout,
}

impl Project {
    /// The project around an entry that starts in `working_folder`, unless the entry is self-contained.
    pub(super) fn around(entry: Source, working_folder: &Path) -> Option<Self> {
        let entry = Arc::new(entry);
        let requests = &entry.survey.requests;
        let loads = entry.survey.computes_a_request
            || !requests.iter().all(|it| is_built_in(&it.specifier) || is_url(&it.specifier));
        if !loads && !requests.iter().any(|it| gives_file_access(&it.specifier)) {
            return None;
        }
        let [current, oldest] =
            [Resolution::Node, Resolution::NodeWithoutExports].map(|it| Graph::of(&entry, it));
        let modules = || current.modules.iter().chain(&oldest.modules);
        let uses_files = modules().any(|module| {
            let may_load_anything =
                module.source.survey.computes_a_request || module.source.format == Format::Opaque;
            let mut built_in = module.targets.iter().filter(|(_, it)| **it == Target::BuiltIn);
            built_in.any(|((_, name), _)| gives_file_access(name))
                || (may_load_anything && !module.source.is_installed())
        });
        let own = current
            .modules
            .iter()
            .map(|it| &*it.source)
            .filter(|it| uses_files && !it.is_installed());
        let fixtures = fixtures::named_by(own, working_folder);
        if !loads && fixtures.is_empty() {
            return None;
        }
        let layout =
            Layout::of([&current, &oldest], working_folder, uses_files.then_some(&fixtures));
        let graphs = [current.into(), OnceLock::new(), oldest.into(), OnceLock::new()];
        Some(Self { entry, graphs, uses_files, layout })
    }

    /// The entry and all that it may load by name, as that kind of runtime finds it.
    pub fn graph(&self, resolution: Resolution) -> &Graph {
        self.graphs[resolution as usize].get_or_init(|| Graph::of(&self.entry, resolution))
    }
}

fn gives_file_access(module: &str) -> bool {
    FILE_ACCESS.contains(&module.trim_start_matches("node:"))
}
