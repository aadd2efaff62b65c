//! Looks for a runtime's binary: in its variable, on PATH, in other tools' folders, then in the cache.

mod managers;

use super::identify::{identify, node_behind};
use super::{Info, OpenError, cache};
use crate::output::{Product, RuntimeName};
use crate::text::own_command;
use std::{
    collections::HashSet,
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

/// The variable that gives a product's binary, such as `LOOPDIFF_NODE10`.
pub fn variable(product: Product) -> String {
    format!("LOOPDIFF_{product}").to_uppercase().replace('.', "_")
}

/// The binary that the user has named, in place of any search.
pub fn chosen(product: Product) -> Option<OsString> {
    env::var_os(variable(product)).filter(|value| !value.is_empty())
}

/// Finds the first of the product's binaries that works.
pub fn find(product: Product) -> Result<Info, OpenError> {
    if let Some(value) = chosen(product) {
        let variable = variable(product);
        let unusable = |why| OpenError::Unusable(format!("{variable}={}: {why}", value.display()));
        let path = which::which(&value).map_err(|_| unusable("not an executable file".into()))?;
        return identify(product, &path).map_err(unusable);
    }
    search(product).map_err(|broken| match &broken[..] {
        [] => OpenError::Missing { name: RuntimeName::Real(product) },
        all => OpenError::Unusable(format!(
            "{}. For another {product}, run `{}`",
            all.join(". "),
            own_command(["runtimes", "install", &product.to_string()])
        )),
    })
}

/// The first binary that works, or else what is wrong with each that was found.
pub fn search(product: Product) -> Result<Info, Vec<String>> {
    let on_path = commands(product).iter().flat_map(which::which_all).flatten();
    // A Node on PATH may be of any version, and may be a shim that needs the user's environment.
    let on_path = on_path.flat_map(|path| match product {
        Product::Node(wanted) => node_behind(&path, wanted).map_or(vec![], |node| vec![node, path]),
        _ => vec![path],
    });
    let elsewhere = std::iter::once_with(|| {
        let installed = cache::installation(product).map(|folder| executable_in(&folder, product));
        managers::binaries(product).into_iter().chain(installed)
    });
    let mut tried = HashSet::new();
    let mut broken = Vec::new();
    for path in on_path.chain(elsewhere.flatten()).filter(|path| path.is_file()) {
        if tried.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            match identify(product, &path) {
                Ok(info) => return Ok(info),
                Err(why) => broken.push(format!("{}: {why}", path.display())),
            }
        }
    }
    Err(broken)
}

/// The executable of an installation.
pub fn executable_in(installation: &Path, product: Product) -> PathBuf {
    installation.join("bin").join(commands(product)[0])
}

/// What the product is called, the best first. The headless shell runs a page at half the cost.
fn commands(product: Product) -> &'static [&'static str] {
    match product {
        Product::Node(_) => &["node"],
        Product::Chrome => &[
            "chromium-headless-shell",
            "chrome-headless-shell",
            "google-chrome",
            "google-chrome-stable",
            "chromium",
            "chromium-browser",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
        ],
        Product::Firefox => {
            &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]
        }
        Product::Deno => &["deno"],
        Product::Bun => &["bun"],
    }
}
