//! A program's modules as functions for the linker, `harness/js/program/linker.js`.

use super::graph::{Module, Resolution, Target};
use super::lowering::{Destination, LINKER};
use super::source::{Format, lower};
use super::survey::Via;
use super::{COMMONJS_NAMES, Program, Project, SourceKind};
use crate::text::joined;
use serde_json::{Map, Value, json};

/// Declares the function `link`.
pub const LINKER_SOURCE: &str = include_str!("../../js/program/linker.js");
const PAGE_HOST: &str = include_str!("../../js/program/page-host.js");

/// One module, as the linker takes it.
pub struct Linkable {
    /// All of its record but the body: where it is, and where its requests lead.
    pub description: Value,
    /// A function expression in which each line keeps its number; none if the source is not
    /// JavaScript that parses.
    pub body: Option<String>,
}

impl Project {
    /// A module of the graph for a resolution, with `code` as its text.
    pub fn linkable(&self, module: &Module, code: &str, resolution: Resolution) -> Linkable {
        let targets = |wanted| {
            let found = module.targets.iter().filter(|((via, _), _)| *via == wanted);
            Map::from_iter(found.filter_map(|((_, specifier), target)| match target {
                Target::Module(index) => Some((specifier.clone(), json!(index))),
                Target::Empty => Some((specifier.clone(), Value::Null)),
                Target::BuiltIn | Target::Missing(_) => None,
            }))
        };
        let (format, path) = (module.source.format, self.layout.printed(&module.source.path));
        let mut description = json!({
            "path": path.to_string_lossy(),
            "requires": targets(Via::Require),
            "imports": targets(Via::Import),
        });
        let is_page = resolution == Resolution::Browser;
        let lowered =
            || lower(code, format, if is_page { Destination::Page } else { Destination::Linker });
        let wrapped = |body: &str| {
            // Bundlers give packages `global` too.
            let extra = if is_page && module.source.is_installed() { ", global" } else { "" };
            format!(
                "function ({}, {LINKER}{extra}) {{ return function () {{{body}\n}}; }}",
                joined(COMMONJS_NAMES, ", ")
            )
        };
        let body = match format {
            Format::Opaque => None,
            Format::Json => {
                Some(wrapped(&format!("module.exports = JSON.parse({});", json!(code))))
            }
            Format::CommonJs => lowered().map(|lowered| wrapped(&lowered.body)),
            Format::Module => lowered().map(|lowered| {
                description["dependencies"] = json!(lowered.dependencies);
                description["stars"] = json!(lowered.stars);
                description["awaits"] = json!(lowered.awaits);
                lowered.into_function()
            }),
        };
        Linkable { description, body }
    }
}

impl Program {
    /// The scripts that run it in a page, in order, each with a file name. They hold all that it
    /// imports, so a page needs no access to any file.
    pub fn page_scripts(&self) -> Vec<(&'static str, String, SourceKind)> {
        let name = self.kind.file_name();
        let Some(project) = &self.project else {
            return vec![(name, self.code_in_page(), self.kind)];
        };
        let modules = &project.graph(Resolution::Browser).modules;
        let mut awaits = false;
        let records = modules.iter().enumerate().map(|(index, module)| {
            let code = if index == 0 { &self.code } else { &module.source.code };
            let Linkable { description, body } =
                project.linkable(module, code, Resolution::Browser);
            awaits |= description["awaits"] == true;
            format!("{{ ...{description}, body: {} }}", body.as_deref().unwrap_or("null"))
        });
        let records = joined(records, ",\n");
        let linked = format!(
            "const __loopdiffMain = ((modules) => {{\n{LINKER_SOURCE}\n{PAGE_HOST}\nreturn link(modules, pageHost);\n}})([\n{records}]);"
        );
        let wait = if awaits && self.kind == SourceKind::Module { "await " } else { "" };
        vec![
            ("modules.js", linked, SourceKind::Script),
            (name, format!("{wait}__loopdiffMain();"), self.kind),
        ]
    }
}
