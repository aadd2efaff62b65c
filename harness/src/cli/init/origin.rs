//! How this binary was installed, so that a workflow can install the same.

use crate::text::{own_command, shell_command};
use serde_json::Value;
use std::{env, fs, path::Path};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where the running loopdiff came from.
pub enum Origin {
    /// An npm package.
    Npm,
    /// A repository, at a commit if that is known.
    Git { url: String, commit: Option<String> },
    /// A registry of crates.
    Registry,
    /// Sources that only this machine is known to have.
    Folder(String),
}

impl Origin {
    pub fn of_this_binary() -> Self {
        if own_command([]).starts_with("npx") {
            return Self::Npm;
        }
        let binary = env::current_exe().unwrap_or_default();
        let built_here = || format!("path+file://{}", env!("CARGO_MANIFEST_DIR"));
        let source = recorded_source(&binary).unwrap_or_else(built_here);
        if let Some(url) = source.strip_prefix("git+") {
            let (url, commit) =
                url.split_once('#').map_or((url, None), |(a, b)| (a, Some(b.into())));
            return Self::Git { url: public(url.split('?').next().unwrap_or(url)), commit };
        }
        let Some(folder) = source.strip_prefix("path+file://") else { return Self::Registry };
        let folder = folder.replace("%20", " ");
        // The checkout's own commit may never have been pushed, but its upstream's was.
        match git(&folder, &["remote", "get-url", "origin"]) {
            Some(url) if Path::new(&folder).join(".git").exists() && url.contains(':') => {
                Self::Git { url: public(&url), commit: git(&folder, &["rev-parse", "@{upstream}"]) }
            }
            _ => Self::Folder(folder),
        }
    }

    /// The command that puts `loopdiff` on PATH.
    pub fn install_command(&self) -> String {
        let release = format!("loopdiff@{VERSION}");
        let source = match self {
            Self::Npm => return shell_command(["npm", "install", "--global", &release]),
            Self::Git { url, commit: Some(commit) } => {
                vec!["--git", url, "--rev", commit, "loopdiff"]
            }
            Self::Git { url, commit: None } => vec!["--git", url, "loopdiff"],
            Self::Registry => vec![release.as_str()],
            Self::Folder(folder) => vec!["--path", folder],
        };
        shell_command(["cargo", "install", "--locked"].into_iter().chain(source))
    }

    /// Whether that command names something that only this machine has.
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Folder(_))
            || matches!(self, Self::Git { url, .. } if url.starts_with("file:"))
    }
}

/// `cargo install` lists each package beside `bin/`, as in `loopdiff 0.1.0 (git+URL#COMMIT)`.
fn recorded_source(binary: &Path) -> Option<String> {
    let record = fs::read(binary.parent()?.with_file_name(".crates2.json")).ok()?;
    let record: Value = serde_json::from_slice(&record).ok()?;
    let source = |key: &String| {
        Some(key.strip_prefix("loopdiff ")?.split_once('(')?.1.strip_suffix(')')?.into())
    };
    record["installs"].as_object()?.keys().find_map(source)
}

fn git(folder: &str, arguments: &[&str]) -> Option<String> {
    duct::cmd("git", arguments).dir(folder).stdin_null().stderr_null().read().ok()
}

/// The address as a CI job can use it: without a password, which would be committed, and without SSH.
fn public(url: &str) -> String {
    let (scheme, rest) = match url.split_once("://") {
        Some(("ssh", rest)) => ("https", rest.to_owned()),
        Some((scheme, rest)) => (scheme, rest.to_owned()),
        None => ("https", url.replacen(':', "/", 1)),
    };
    let (authority, path) = rest.split_once('/').unwrap_or((&rest, ""));
    format!("{scheme}://{}/{path}", authority.rsplit('@').next().unwrap_or(authority))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_loses_its_password_and_its_need_for_keys() {
        for url in ["https://me:secret@host/a/b.git", "git@host:a/b.git", "ssh://git@host/a/b.git"]
        {
            assert_eq!(super::public(url), "https://host/a/b.git");
        }
        assert_eq!(super::public("file:///a/b"), "file:///a/b");
    }
}
