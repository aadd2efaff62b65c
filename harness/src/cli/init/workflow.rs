//! The GitHub Actions workflow that checks a suite.

use super::origin::Origin;
use crate::text::shell_command;
use serde_json::Value;
use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

const TEMPLATE: &str = include_str!("../../../templates/init/workflow.yaml");
const FILE: &str = ".github/workflows/loopdiff.yml";
const REPORT: &str = "loopdiff-report";

/// A package manager's lock file, and the command that installs from it.
const MANAGERS: [(&str, &str); 4] = [
    ("package-lock.json", "npm ci"),
    ("npm-shrinkwrap.json", "npm ci"),
    ("pnpm-lock.yaml", "npx --yes pnpm install --frozen-lockfile"),
    ("yarn.lock", "npx --yes corepack yarn install --frozen-lockfile"),
];

/// A workflow, and where it belongs.
pub struct Workflow {
    /// Its path from the working directory.
    pub path: PathBuf,
    pub text: String,
    /// The command in it that checks the suite.
    pub check: String,
    /// What a CI machine may be unable to reach.
    pub warning: Option<String>,
}

impl Workflow {
    /// The workflow for the suite in `root`, which exists.
    pub fn new(root: &Path, origin: &Origin) -> io::Result<Self> {
        let here = env::current_dir()?;
        let root = here.join(root).canonicalize()?;
        let repository = root.ancestors().find(|folder| folder.join(".git").exists());
        let top = repository.unwrap_or(if root.starts_with(&here) { &here } else { &root });
        let upwards = || root.ancestors().take_while(|folder| folder.starts_with(top));
        let step = |folder: &Path, command: &str| run_step(below(top, folder), command);

        let locked = upwards().find_map(|folder| {
            let manager = MANAGERS.iter().find(|(lock, _)| folder.join(lock).exists())?;
            Some((folder, manager.1))
        });
        let unlocked =
            || upwards().find(|it| it.join("package.json").exists()).map(|it| (it, "npm install"));
        let mut steps =
            Vec::from_iter(locked.or_else(unlocked).map(|(at, install)| step(at, install)));

        let dependent = upwards().find_map(|folder| Some((folder, dependency(folder)?)));
        let (folder, program, warning) = match dependent {
            Some((folder, wanted)) => {
                let tarball = wanted.strip_prefix("file:").map(|path| folder.join(path));
                let is_outside =
                    |path: &PathBuf| !path.canonicalize().is_ok_and(|it| it.starts_with(top));
                let warning = tarball.filter(is_outside).map(|_| {
                    format!(
                        "package.json takes loopdiff from {wanted}, which is outside the repository"
                    )
                });
                // `--no` keeps npx from fetching a package of that name.
                (folder, "npx --no loopdiff", warning)
            }
            None => {
                let install = origin.install_command();
                steps.push(step(top, &install));
                let warning = format!("the workflow runs `{install}`, which only this machine can");
                (top, "loopdiff", origin.is_local().then_some(warning))
            }
        };
        let suite = below(folder, &root);
        let suite = suite.iter().flat_map(|suite| ["--root", suite]);
        let command = |words: &[&'static str]| {
            format!(
                "{program} {}",
                shell_command(words.iter().map(|word| &**word).chain(suite.clone()))
            )
        };
        let check = command(&["report", "--out", REPORT]);
        steps.extend([step(folder, &command(&["runtimes", "install"])), step(folder, &check)]);

        let report = below(top, &folder.join(REPORT)).unwrap_or_default();
        let summary = shell_command(["cat", &format!("{report}/report.md")])
            + r#" >> "$GITHUB_STEP_SUMMARY""#;
        let node = match upwards().map(|folder| folder.join(".nvmrc")).find(|file| file.exists()) {
            Some(file) => {
                format!("node-version-file: {}", scalar(&below(top, &file).unwrap_or_default()))
            }
            None => "node-version: 26".into(),
        };
        let text = TEMPLATE
            .replace("NODE_VERSION", &node)
            .replace("SUMMARY_COMMAND", &scalar(&summary))
            .replace("REPORT_FOLDER", &scalar(&report))
            .replace("      - STEPS\n", &steps.concat());
        Ok(Self { path: from(&here, top).join(FILE), text, check, warning })
    }
}

/// What the `package.json` in the folder asks for under the name `loopdiff`.
fn dependency(folder: &Path) -> Option<String> {
    let text = fs::read_to_string(folder.join("package.json")).ok()?;
    let manifest: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let kinds = ["devDependencies", "dependencies"];
    kinds.iter().find_map(|kind| Some(manifest[kind]["loopdiff"].as_str()?.into()))
}

/// The way from a folder down to `path`, unless they are the same.
fn below(folder: &Path, path: &Path) -> Option<String> {
    let way = path.strip_prefix(folder).ok()?.to_string_lossy();
    (!way.is_empty()).then(|| way.into_owned())
}

/// The short way from the working directory to a folder.
fn from(here: &Path, folder: &Path) -> PathBuf {
    match (folder.strip_prefix(here), here.strip_prefix(folder)) {
        (Ok(down), _) => down.into(),
        (_, Ok(up)) => up.iter().map(|_| "..").collect(),
        _ => folder.into(),
    }
}

fn run_step(folder: Option<String>, command: &str) -> String {
    let folder = folder.map(|folder| format!("        working-directory: {}\n", scalar(&folder)));
    format!("      - run: {}\n{}", scalar(command), folder.unwrap_or_default())
}

/// Text as one YAML value on one line.
fn scalar(text: &str) -> String {
    let reads_back = serde_yaml::from_str::<Value>(text).is_ok_and(|value| value == text);
    if reads_back { text.into() } else { Value::from(text).to_string() }
}
