//! The folders in which other tools keep the Nodes and browsers that they have installed.

use crate::output::{NodeVersion, Product};
use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// A tool's folder.
struct Home {
    /// The variable that moves it.
    variable: &'static str,
    /// Its usual places, from the user's home folder.
    usual: &'static [&'static str],
}

/// Each variable moves what is usually in that folder.
const XDG: [(&str, &str); 3] = [
    ("XDG_DATA_HOME", ".local/share"),
    ("XDG_CONFIG_HOME", ".config"),
    ("XDG_CACHE_HOME", ".cache"),
];

impl Home {
    fn folders(&self) -> Vec<PathBuf> {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let mut folders = Vec::from_iter(set(self.variable));
        for usual in self.usual.iter().map(Path::new) {
            let moved =
                |(variable, base)| Some(set(variable)?.join(usual.strip_prefix(base).ok()?));
            folders.extend(XDG.into_iter().filter_map(moved));
            folders.extend(dirs::home_dir().map(|home| home.join(usual)));
        }
        folders
    }
}

/// A version manager's folder, the folder inside with one entry per Node, and each one's binary.
const NODE_MANAGERS: [(Home, &str, &str); 5] = [
    (Home { variable: "NVM_DIR", usual: &[".nvm", ".config/nvm"] }, "versions/node", "bin/node"),
    (
        Home {
            variable: "FNM_DIR",
            usual: &[".local/share/fnm", ".fnm", "Library/Application Support/fnm"],
        },
        "node-versions",
        "installation/bin/node",
    ),
    (
        Home { variable: "MISE_DATA_DIR", usual: &[".local/share/mise"] },
        "installs/node",
        "bin/node",
    ),
    (Home { variable: "VOLTA_HOME", usual: &[".volta"] }, "tools/image/node", "bin/node"),
    (
        Home { variable: "ASDF_DATA_DIR", usual: &[".asdf", ".local/share/asdf"] },
        "installs/nodejs",
        "bin/node",
    ),
];

const PLAYWRIGHT: Home = Home {
    variable: "PLAYWRIGHT_BROWSERS_PATH",
    usual: &[".cache/ms-playwright", "Library/Caches/ms-playwright"],
};
const PUPPETEER: Home = Home { variable: "PUPPETEER_CACHE_DIR", usual: &[".cache/puppeteer"] };

/// The product's binaries that other tools hold, the best first.
pub fn binaries(product: Product) -> Vec<PathBuf> {
    match product {
        Product::Node(version) => nodes(version),
        Product::Chrome => {
            let shells =
                browsers(&[PLAYWRIGHT, PUPPETEER], &["chrome-headless-shell", "headless_shell"]);
            [shells, browsers(&[PLAYWRIGHT, PUPPETEER], &["chrome"])].concat()
        }
        // Playwright's Firefox is a patched one.
        Product::Firefox => browsers(&[PUPPETEER], &["firefox"]),
        Product::Deno | Product::Bun => Vec::new(),
    }
}

fn nodes(wanted: NodeVersion) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (home, versions, binary) in &NODE_MANAGERS {
        for folder in home.folders() {
            for entry in fs::read_dir(folder.join(versions)).into_iter().flatten().flatten() {
                let name = format!("node{}", entry.file_name().display());
                if let Ok(Product::Node(version)) = name.parse()
                    && (version == wanted
                        || wanted.release.is_none() && version.major == wanted.major)
                {
                    found.push((Reverse(version), entry.path().join(binary)));
                }
            }
        }
    }
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

/// Both tools have changed their folders' names over time, but not the executables' or their depth.
fn browsers(homes: &[Home], names: &[&str]) -> Vec<PathBuf> {
    let in_folder = |folder| {
        let entries = WalkDir::new(folder).min_depth(3).max_depth(4).into_iter().flatten();
        let named = entries.filter(|entry| names.iter().any(|name| entry.file_name() == *name));
        let mut found: Vec<_> = named.map(|entry| entry.into_path()).collect();
        found.sort_by_cached_key(|path| Reverse(numbers(path)));
        found
    };
    homes.iter().flat_map(Home::folders).flat_map(in_folder).collect()
}

/// The numbers in a path, by which `chromium-1260` is newer than `chromium-999`.
fn numbers(path: &Path) -> Vec<u64> {
    let text = path.to_string_lossy();
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
