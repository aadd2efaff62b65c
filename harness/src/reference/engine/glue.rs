//! The JavaScript in `harness/js/` that gives a program its host's API. Each file is compiled once
//! per process, when a program first needs it.

use super::raw::Bytecode;
use include_dir::{Dir, include_dir};
use rquickjs::{Ctx, Function, Result};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

static FOLDERS: [(&str, Dir); 2] = [
    ("reference", include_dir!("$CARGO_MANIFEST_DIR/harness/js/reference")),
    ("format", include_dir!("$CARGO_MANIFEST_DIR/harness/js/format")),
];

struct Module {
    source: &'static str,
    bytecode: OnceLock<Bytecode>,
}

static MODULES: LazyLock<FxHashMap<String, Module>> = LazyLock::new(|| {
    let mut modules = FxHashMap::default();
    let mut folders: Vec<_> = FOLDERS.iter().map(|(root, folder)| (root, folder)).collect();
    while let Some((root, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (root, inner)));
        for file in folder.files() {
            let module = Module {
                source: file.contents_utf8().unwrap_or_default(),
                bytecode: OnceLock::new(),
            };
            modules.insert(format!("{root}/{}", file.path().display()), module);
        }
    }
    modules
});

/// The path of the file that `from` requires as `relative`.
pub(super) fn resolve(from: &str, relative: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// A file as a function of `require`, `module`, `exports` and `host`; none if there is no such file.
pub(super) fn load<'js>(ctx: &Ctx<'js>, path: &str) -> Result<Option<Function<'js>>> {
    let Some(module) = MODULES.get(path) else { return Ok(None) };
    let bytecode = match module.bytecode.get() {
        Some(bytecode) => bytecode,
        None => {
            let source =
                format!("(function (require, module, exports, host) {{{}\n}})", module.source);
            let compiled = Bytecode::compile(ctx, &source, path, false)?;
            module.bytecode.get_or_init(|| compiled)
        }
    };
    bytecode.evaluate(ctx)?.get()
}
