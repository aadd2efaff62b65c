//! Looks for a runtime's binary: in its variable, on PATH, in version managers, then in the cache.

use super::{Info, OpenError, cache, identify::identify};
use crate::output::{NodeVersion, Product, RuntimeName};
use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

/// Where a version manager keeps its Nodes.
struct Manager {
    /// The variable that moves its folder.
    variable: &'static str,
    /// Its usual folders, from the home folder.
    homes: &'static [&'static str],
    /// The folder inside that has one entry per version.
    versions: &'static str,
    /// The executable inside such an entry.
    binary: &'static str,
}

const MANAGERS: [Manager; 4] = [
    Manager {
        variable: "NVM_DIR",
        homes: &[".nvm", ".config/nvm"],
        versions: "versions/node",
        binary: "bin/node",
    },
    Manager {
        variable: "FNM_DIR",
        homes: &[".local/share/fnm", ".fnm", "Library/Application Support/fnm"],
        versions: "node-versions",
        binary: "installation/bin/node",
    },
    Manager {
        variable: "MISE_DATA_DIR",
        homes: &[".local/share/mise"],
        versions: "installs/node",
        binary: "bin/node",
    },
    Manager {
        variable: "VOLTA_HOME",
        homes: &[".volta"],
        versions: "tools/image/node",
        binary: "bin/node",
    },
];

/// The variable that gives a product's binary, such as `LOOPDIFF_NODE10`.
pub fn variable(product: Product) -> String {
    format!("LOOPDIFF_{product}").to_uppercase().replace('.', "_")
}

/// Finds the product's binary and asks it what it is.
pub fn find(product: Product) -> Result<Info, OpenError> {
    let variable = variable(product);
    if let Some(value) = env::var_os(&variable).filter(|value| !value.is_empty()) {
        let unusable = |why| OpenError::Unusable(format!("{variable}={}: {why}", value.display()));
        let path = which::which(&value).map_err(|_| unusable("not an executable file".into()))?;
        return identify(product, &path).map(|info| Info { path, ..info }).map_err(unusable);
    }
    let managed = match product {
        Product::Node(version) => managed_nodes(version),
        _ => Vec::new(),
    };
    let on_path = commands(product).iter().flat_map(which::which_all).flatten();
    let installed = cache::installation(product).map(|folder| executable_in(&folder, product));
    let candidates = on_path.chain(managed).chain(installed).filter(|path| path.is_file());
    candidates
        .filter_map(|path| identify(product, &path).ok())
        .next()
        .ok_or(OpenError::Missing { name: RuntimeName::Real(product) })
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

/// The Nodes of one major version that version managers hold, the newest first.
fn managed_nodes(wanted: NodeVersion) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for manager in &MANAGERS {
        let usual = manager.homes.iter().filter_map(|home| Some(dirs::home_dir()?.join(home)));
        for home in env::var_os(manager.variable).map(PathBuf::from).into_iter().chain(usual) {
            for entry in fs::read_dir(home.join(manager.versions)).into_iter().flatten().flatten() {
                let name = format!("node{}", entry.file_name().display());
                if let Ok(Product::Node(version)) = name.parse()
                    && version.major == wanted.major
                {
                    found.push((Reverse(version), entry.path().join(manager.binary)));
                }
            }
        }
    }
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}
