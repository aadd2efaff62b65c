//! Timing, and tables in Markdown.

use loopdiff::internals::output::Product;
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Instant,
};

/// The binary under test, in a folder.
pub fn loopdiff(
    folder: &Path,
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> duct::Expression {
    duct::cmd(env!("CARGO_BIN_EXE_loopdiff"), arguments).dir(folder).stdout_capture()
}

/// The binary that loopdiff uses for a product, so that a peer can use the same.
pub fn binary(product: Product) -> PathBuf {
    loopdiff::internals::runtime::open(product).unwrap().info().path.clone()
}

/// What `node FILE` prints. It gets no variables, since some slow its start.
pub fn plain_node(node: &Path, file: &Path) -> String {
    duct::cmd!(node, file).full_env([("TZ", "UTC")]).read().unwrap()
}

/// How many milliseconds the work takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64() * 1e3, result)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
