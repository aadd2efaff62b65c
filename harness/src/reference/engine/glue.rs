//! The JavaScript in `harness/js/` that gives a program its host's API. Each file is compiled once
//! per process, when a program first needs it.

use super::link::Link;
use super::raw::Bytecode;
use crate::program::LINKER_SOURCE;
use crate::reference::{Target, language::adjustments};
use include_dir::{Dir, include_dir};
use rquickjs::{Ctx, Error, Function, Result};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

static FOLDERS: [(&str, Dir); 2] = [
    ("reference", include_dir!("$CARGO_MANIFEST_DIR/harness/js/reference")),
    ("format", include_dir!("$CARGO_MANIFEST_DIR/harness/js/format")),
];

struct Module {
    source: Cow<'static, str>,
    bytecode: OnceLock<Bytecode>,
}

static MODULES: LazyLock<FxHashMap<String, Module>> = LazyLock::new(|| {
    let mut modules = FxHashMap::default();
    let mut folders: Vec<_> = FOLDERS.iter().map(|(root, folder)| (root, folder)).collect();
    while let Some((root, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (root, inner)));
        for file in folder.files() {
            let module = Module {
                source: file.contents_utf8().unwrap_or_default().into(),
                bytecode: OnceLock::new(),
            };
            modules.insert(format!("{root}/{}", file.path().display()), module);
        }
    }
    let source = format!("{LINKER_SOURCE}\nmodule.exports = link;").into();
    modules.insert("program/linker.js".into(), Module { source, bytecode: OnceLock::new() });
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

/// A file as a function of `require`, `module`, `exports` and `host`.
pub(super) fn load<'js>(ctx: &Ctx<'js>, link: &Link, path: &str) -> Result<Function<'js>> {
    let module = MODULES.get(path).ok_or(Error::Unknown)?;
    link.0.borrow_mut().count_loading(module.source.len());
    let compile = || {
        let source = format!("(function (require, module, exports, host) {{{}\n}})", module.source);
        Bytecode::compile(ctx, &source, path, false)
    };
    Bytecode::cached(&module.bytecode, compile)?.evaluate(ctx)?.get()
}

/// The function that gives the language's built-ins the names that the target's have.
pub(super) fn adjuster<'js>(ctx: &Ctx<'js>, target: Target) -> Result<Function<'js>> {
    static ADJUSTERS: LazyLock<Mutex<FxHashMap<Target, Arc<OnceLock<Bytecode>>>>> =
        LazyLock::new(Mutex::default);
    let cell = Arc::clone(ADJUSTERS.lock().expect("no panic holds it").entry(target).or_default());
    let compile = || Bytecode::compile(ctx, &adjustments(target), "adjustments", false);
    Bytecode::cached(&cell, compile)?.evaluate(ctx)?.get()
}
